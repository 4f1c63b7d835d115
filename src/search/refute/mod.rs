//! Finds certificates that there is no tour.

mod cut_vertex;
mod obstruction;
mod prove;
mod separator;
mod simplify;

pub(super) use obstruction::{count, cover, obstruct};
pub(super) use prove::{Trial, confirm, confirm_no_other, prove, prove_simply, refute_clauses, try_recipe};
pub(super) use separator::plainest;

impl super::Work {
    pub(crate) fn plainest(&self, proof: crate::NoTour) -> crate::Result<crate::NoTour> {
        plainest(proof, self)
    }

    pub(crate) fn refute_clauses(&self, clauses: crate::check::Clauses) -> crate::Result<()> {
        refute_clauses(clauses, &self.watch)
    }
}

//! Finds certificates that there is no tour.

mod cut_vertex;
mod obstruction;
mod prove;
mod relaxation;
mod separator;
mod simplify;

pub(super) use obstruction::{count, cover, obstruct};
pub(crate) use prove::refute_clauses;
pub(super) use prove::{Trial, confirm, confirm_no_other, prove, prove_simply, try_recipe};
pub(super) use relaxation::relax;
pub(crate) use separator::plainest;

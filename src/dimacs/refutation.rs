//! Checks an outside solver's refutation of an exported CNF.

use std::io::Read;

use super::{CnfFile, Export, steps};
use crate::text::quoted;
use crate::watch::Watch;
use crate::{Encoding, Error, Result, Solver, check};

impl Solver {
    /// Succeeds if the CNF is the formula that its comments name, and the proof refutes it. The proof is LRAT, as
    /// text or binary, plain or compressed by gzip or xz. It may have RAT steps and new variables.
    ///
    /// Then the question has no tour, unless the encoding is wrong. A certificate from [`Self::solve`] does not rest
    /// on any encoding.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the CNF was altered or the proof cannot be read; [`Error::Faults`] if it does not hold.
    pub fn check_refutation(&self, cnf: CnfFile, proof: impl Read) -> Result<()> {
        let watch = self.watch();
        let steps = steps::read(proof, cnf.clauses.len())?;
        cnf.confirm(&watch)?;
        watch.report(format_args!("checking the proof"))?;
        check::rat_refutation(cnf.clauses, steps, &watch)
    }
}

impl CnfFile {
    /// Fails unless the clauses are, one by one, those that the comments name.
    fn confirm(&self, watch: &Watch) -> Result<()> {
        let (name, revision) = (&self.comments.encoding, self.comments.revision);
        let Some(encoding) =
            name.parse().ok().filter(|&encoding: &Encoding| (1..=encoding.revision()).contains(&revision))
        else {
            return Err(Error::Input(format!(
                "this release cannot rebuild revision {revision} of the encoding {}, so it cannot confirm the CNF; \
                 use the release that wrote it, or encode and solve again",
                quoted(name)
            )));
        };
        let altered = |how: String| {
            Error::Input(format!(
                "the CNF is not what its comments say, so refuting it shows nothing: {how}; encode and solve again"
            ))
        };
        let mut export = Export::new(self.question(), encoding, revision, watch)?;
        if let Some(seed) = self.comments.seed {
            export = export.shuffled(seed)?;
        }
        let (found, due) = (self.clauses.len() as u64, export.clause_count());
        if found != due {
            return Err(altered(format!("it has {found} clauses in place of {due}")));
        }
        let mut place = 0;
        export.for_each_clause(|clause| {
            place += 1;
            if clause == self.clauses.get(place - 1) { Ok(()) } else { Err(altered(format!("clause {place} differs"))) }
        })
    }
}

//! A solver's refutation as the two files that outside checkers read.

use std::io::{BufWriter, Write};

use itertools::Itertools;

use crate::check::certificate::Refutation;
use crate::check::{Certificate, Formula};
use crate::watch::Watch;
use crate::{Error, NoTour, Result};

impl NoTour {
    /// Whether the proof is a SAT solver's refutation, and not a counting argument.
    pub fn is_refutation(&self) -> bool {
        self.refutation().is_ok()
    }

    /// Writes, as DIMACS, the clauses that a refutation refutes. Every tour would satisfy them.
    ///
    /// # Errors
    ///
    /// Unless [`Self::is_refutation`].
    pub fn write_formula(&self, out: impl Write) -> Result<()> {
        let recipe = &self.refutation()?.formula;
        let clauses = Formula::new(self.question(), recipe, &Watch::default())?.clauses;
        let mut out = BufWriter::new(out);
        writeln!(out, "c knightsat proof formula {} for {:#}", recipe.version, self.question())?;
        writeln!(out, "c `knightsat verify answer.json` rebuilds it and checks the proof")?;
        writeln!(out, "p cnf {} {}", clauses.variables, clauses.len())?;
        clauses.iter().try_for_each(|clause| writeln!(out, "{}", clause.iter().chain(&[0]).format(" ")))?;
        Ok(out.flush()?)
    }

    /// Writes a refutation as text LRAT.
    ///
    /// # Errors
    ///
    /// Unless [`Self::is_refutation`].
    pub fn write_lrat(&self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        self.refutation()?.proof.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        Ok(out.flush()?)
    }

    fn refutation(&self) -> Result<&Refutation> {
        match self.certificate() {
            Certificate::Refutation(refutation) => Ok(refutation),
            _ => Err(Error::Options("this proof is a counting argument, and has no formula; solve with --pure".into())),
        }
    }
}

//! An account of the work that one search did.

use std::fmt;
use std::time::Duration;

/// What did the work, and how much of it. Display it for a line on each; the wording may change between releases.
#[derive(Clone, Debug, Default)]
pub struct Stats {
    finished_by: Option<&'static str>,
    pub(super) formula: Option<String>,
    pub(super) solver_calls: usize,
    pub(super) cuts: usize,
    pub(super) windows: usize,
    pub(super) proof_clauses: usize,
    pub(super) pushes: usize,
    pub(super) paths: usize,
    pub(super) splices: usize,
    pub(super) reroutes: usize,
    pub(super) rearrangements: usize,
    pub(super) blocks_solved: usize,
    pub(super) blocks_placed: usize,
    pub(crate) time: Duration,
}

impl Stats {
    /// Whether the whole board went to a SAT solver. Counting and flow may answer before any runs, even one that was
    /// asked for by name.
    pub fn solver_ran(&self) -> bool {
        self.formula.is_some()
    }

    pub(super) fn finish(&mut self, by: &'static str) {
        self.finished_by = Some(by);
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "answered by: {}", self.finished_by.unwrap_or("nothing"))?;
        if let Some(formula) = &self.formula {
            writeln!(f, "whole-board formula: {formula}")?;
        }
        let counts = [
            ("SAT solver calls", self.solver_calls),
            ("cuts", self.cuts),
            ("windows", self.windows),
            ("clauses in proof formulas", self.proof_clauses),
            ("pushes of flow", self.pushes),
            ("augmenting paths", self.paths),
            ("splices", self.splices),
            ("reroutes", self.reroutes),
            ("rearrangements toward clues", self.rearrangements),
            ("blocks solved", self.blocks_solved),
            ("blocks placed", self.blocks_placed),
        ];
        for (what, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            writeln!(f, "{what}: {count}")?;
        }
        write!(f, "time: {:.3} s", self.time.as_secs_f64())
    }
}

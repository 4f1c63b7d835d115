//! All in which the local search differs from goal to goal. The figures were found by trial, on sides of 8 to 98.

use super::graph::PROHIBITIVE;
use crate::Goal;

/// In cells, turns or crossings. The graph has the price of each link and says what is a turn.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    pub(super) crossing: f32,
    /// For two loose cells: about what the link between them would cost, so that a cut gains nothing as a rule.
    pub(super) gap: f32,
    /// For each row and column between them.
    pub(super) pull: f32,
    /// The first temperature and the last.
    pub(super) hot: f32,
    pub(super) cold: f32,
    /// After so many steps, loose ends that have not met are called back.
    pub(super) patience: u64,
}

impl Costs {
    pub(super) fn of(goal: Goal) -> Self {
        match goal {
            Goal::Longest => Self { crossing: 0.0, gap: -1.0, pull: 0.05, hot: 0.35, cold: 0.17, patience: 10_000 },
            Goal::Uncrossed => {
                Self { crossing: PROHIBITIVE, gap: -1.0, pull: 0.05, hot: 0.8, cold: 0.45, patience: 1500 }
            }
            Goal::Turns => Self { crossing: 0.0, gap: 2.0, pull: 0.01, hot: 0.48, cold: 0.24, patience: 6000 },
            Goal::Crossings => Self { crossing: 1.0, gap: 4.0, pull: 0.0, hot: 0.95, cold: 0.32, patience: 1800 },
        }
    }
}

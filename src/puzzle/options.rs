//! What kind of puzzles to make.

use std::str::FromStr;

use strum::{Display, VariantArray};

use crate::text::by_name;
use crate::{Error, Result};

/// A puzzle's level. It parses from, and displays as, its name in lower case.
///
/// Two rules set it, applied until nothing changes. A number can stand on a cell only if the numbers before and after it
/// can stand a move away. A number with one cell left, or a cell with one number left, is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// It shows 1, lacks no more than four numbers in a row, and the rules finish it.
    Easy,
    /// It shows 1 and the rules finish it, but not if any other clue is dropped.
    Medium,
    /// The rules do not finish it.
    Hard,
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(name, "a difficulty", Self::VARIANTS).map_err(Error::Options)
    }
}

/// What [`Solver::puzzles`](crate::Solver::puzzles) is to make. The default is one puzzle with no clue to spare.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PuzzleOptions {
    pub(super) difficulty: Option<Difficulty>,
    pub(super) clues: Option<usize>,
    pub(super) count: Option<usize>,
}

impl PuzzleOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The level of each puzzle.
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }

    /// How many clues each has, with the question's own but without its pins.
    pub fn clues(self, clues: usize) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// How many different puzzles to make.
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }
}

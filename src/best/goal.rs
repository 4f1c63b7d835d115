//! What makes one path better than another.

use std::str::FromStr;

use strum::{Display, VariantArray};

use crate::text::by_name;
use crate::{Error, Question, Result, check};

/// The most cells on which the local search runs.
pub(super) const MAX_SEARCH_AREA: usize = 250_000;

/// What [`Solver::best`](crate::Solver::best) strives for. It parses from, and displays as, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Goal {
    /// A path, or for a closed question a cycle, through the most cells.
    Longest,
    /// The same, with no two moves crossing.
    Uncrossed,
    /// A tour with the fewest cells at which it does not go straight on.
    Turns,
    /// A tour with the fewest pairs of moves that cross.
    Crossings,
}

impl Goal {
    /// Whether the path may leave cells out. Its value is then its cells, and more is better; otherwise less is.
    pub(crate) fn skips_cells(self) -> bool {
        match self {
            Self::Longest | Self::Uncrossed => true,
            Self::Turns | Self::Crossings => false,
        }
    }

    pub(crate) fn beats(self, value: usize, other: usize) -> bool {
        if self.skips_cells() { value > other } else { value < other }
    }

    /// Fails if the goal has no meaning for the question, or the board is too large for it.
    pub(crate) fn admit(self, question: &Question) -> Result<()> {
        if self.skips_cells() && (question.has_magic_rows() || question.has_magic_columns()) {
            return Err(Error::Options(format!(
                "magic sums need a number on every cell, and the goal {self} leaves cells out; drop one of the two"
            )));
        }
        if self == Self::Longest {
            return Ok(());
        }
        if question.wrap().is_some() {
            return Err(Error::Options(format!(
                "the goal {self} needs moves that are straight lines, so it has no meaning on a board that wraps; \
                 leave the edges unjoined"
            )));
        }
        let most = if self == Self::Turns { MAX_SEARCH_AREA } else { check::max_crossings_area(question) };
        if question.area() > most {
            return Err(Error::Limit(format!(
                "for this piece, the goal {self} is limited to boards of {most} cells; ask about a smaller one"
            )));
        }
        Ok(())
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        by_name(name, "a goal", Self::VARIANTS).map_err(Error::Options)
    }
}

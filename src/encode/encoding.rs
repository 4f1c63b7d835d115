//! The encodings by name, and what each can express.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::{Error, Question, Result};

/// A way to write a question as CNF. Each has a page in `encodings/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// A variable for "v follows u". It allows subtours, which a search cuts off one by one.
    Successor,
    /// A variable for each move without its direction. It allows subtours too.
    Edge,
    /// A variable for "this cell has that number". It takes every question.
    Step,
}

impl Encoding {
    const ALL: [Self; 3] = [Self::Successor, Self::Edge, Self::Step];

    fn name(self) -> &'static str {
        match self {
            Self::Successor => "successor",
            Self::Edge => "edge",
            Self::Step => "step",
        }
    }

    /// The fastest one for a search that can cut off subtours.
    pub(crate) fn for_search(question: &Question) -> Self {
        [Self::Edge, Self::Successor]
            .into_iter()
            .find(|encoding| encoding.admit(question).is_ok())
            .unwrap_or(Self::Step)
    }

    /// Fails, and names one that can, unless this encoding can express the question.
    pub(crate) fn admit(self, question: &Question) -> Result<()> {
        let (what, able) = if self != Self::Step && question.has_inner_clues() {
            ("clues", Self::Step)
        } else if self == Self::Edge && !question.moves().is_empty() {
            ("the direction of a move", Self::Successor)
        } else {
            return Ok(());
        };
        Err(Error::Options(format!("the encoding {self} cannot express {what}; use --encoding {able}")))
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|encoding| encoding.name() == name);
        found.ok_or_else(|| Error::Options(format!("{name:?} is not an encoding; use {}", Self::ALL.iter().join(", "))))
    }
}

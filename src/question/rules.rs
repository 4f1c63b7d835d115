//! The rules that a question may vary: which edges join, and which turn keeps the diagram.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// Which edges of the board are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The left edge to the right.
    Cylinder,
    /// The left edge to the right, and the top to the bottom.
    Torus,
}

/// The turn that leaves a closed tour's diagram unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// By 180 degrees.
    Half,
    /// By 90 degrees.
    Quarter,
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Half => "half",
            Self::Quarter => "quarter",
        })
    }
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a way to wrap", [Self::Cylinder, Self::Torus])
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        by_name(text, "a symmetry", [Self::Half, Self::Quarter])
    }
}

fn by_name<T: fmt::Display + Copy>(text: &str, what: &str, all: [T; 2]) -> Result<T> {
    let found = all.into_iter().find(|one| one.to_string().eq_ignore_ascii_case(text));
    found.ok_or_else(|| Error::Question(format!("{text:?} is not {what}; use {} or {}", all[0], all[1])))
}

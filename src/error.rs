//! Everything that can go wrong, as one type.

use std::{fmt, io};

use itertools::Itertools;

use crate::Cell;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no result. A question without a tour is not an error: see [`Answer`].
///
/// [`Answer`]: crate::Answer
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The question is malformed: a pin on a hole, say, or a board without cells.
    #[error("{0}")]
    Question(String),
    /// The options have no meaning together, or for this question.
    #[error("{0}")]
    Options(String),
    /// The input cannot be read, or could mean two things.
    #[error("{0}")]
    Input(String),
    /// A stated limit is passed.
    #[error("{0}")]
    Limit(String),
    /// A tour or a certificate was read, and it is wrong.
    #[error("{}", .0.iter().join("\n"))]
    Faults(Vec<Fault>),
    /// The work ended before it had a result.
    #[error("{1}")]
    Incomplete(Cause, String),
    /// A SAT solver could not be run, or gave a wrong result.
    #[error("{0}")]
    Solver(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The checker rejected what the search found.
    #[error("this is a bug in knightsat; please report it with the question: {0}")]
    Bug(String),
}

impl Error {
    pub(crate) fn fault(message: impl Into<String>) -> Self {
        Self::Faults(vec![Fault::new(None, message)])
    }

    pub(crate) fn undecided(reason: impl Into<String>) -> Self {
        Self::Incomplete(Cause::Undecided, reason.into())
    }

    /// A fault in something that the search made is not the user's.
    pub(crate) fn blame_search(self) -> Self {
        match self {
            Self::Faults(_) => Self::Bug(self.to_string()),
            other => other,
        }
    }
}

/// What ended the work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The time allowed ran out.
    Timeout,
    /// A [`Stop`](crate::Stop) was raised.
    Stopped,
    /// Going on would have taken too much memory.
    Memory,
    /// The chosen method cannot decide this question.
    Undecided,
}

/// One thing that is wrong with a tour or a certificate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    cell: Option<Cell>,
    message: String,
}

impl Fault {
    pub(crate) fn new(cell: Option<Cell>, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { cell, message }
    }

    /// The cell at fault, if there is one.
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

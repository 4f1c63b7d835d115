//! The exit codes.

use knightsat::{Error, Verdict};

use super::terminal::{Terminal, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    /// A tour, a valid file, or a finished count or survey.
    Yes = 0,
    /// It is proved that there is no tour, or `verify` found a fault.
    No = 1,
    Failure = 2,
    Unknown = 3,
    Interrupted = 130,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Tour => Self::Yes,
            Verdict::None => Self::No,
            Verdict::Unknown => Self::Unknown,
        }
    }
}

impl Exit {
    pub(super) fn report(error: &anyhow::Error, terminal: &Terminal) -> Self {
        let (exit, tone, label) = match error.downcast_ref() {
            Some(Error::Incomplete(..)) => (Self::Unknown, Tone::Unsure, "unknown"),
            _ => (Self::Failure, Tone::Bad, "error"),
        };
        terminal.say(tone, label, format_args!("{error:#}"));
        exit
    }
}

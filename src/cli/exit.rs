//! The exit codes, and how a failure is told.

use std::fmt::Display;

use knightsat::{Cause, Error, Verdict};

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
        let message = format_args!("{error:#}");
        if let Some(&Error::Incomplete(cause, _)) = error.downcast_ref() {
            terminal.say(Tone::Unsure, "unknown", with_cure(message, cause));
            return Self::Unknown;
        }
        terminal.say(Tone::Bad, "error", message);
        Self::Failure
    }
}

/// The library says why its work ended, but knows no flags. This adds the flag that would help.
pub(super) fn with_cure(reason: impl Display, cause: Cause) -> String {
    match cause {
        Cause::Timeout => format!("{reason}; allow more with --timeout"),
        _ => reason.to_string(),
    }
}

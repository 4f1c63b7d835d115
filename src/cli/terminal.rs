//! Standard error: messages, the progress line, and Ctrl-C.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use knightsat::{Solver, Stop};

use super::Exit;

/// Work that ends sooner shows no progress line.
const PATIENCE: Duration = Duration::from_secs(1);

/// How long work may take to clean up after Ctrl-C. Only a blocked read or write takes longer.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Terminal {
    stop: Stop,
    progress: Option<ProgressBar>,
}

#[derive(Clone, Copy)]
pub(super) enum Tone {
    Bad,
    Unsure,
    Plain,
}

impl Terminal {
    pub(super) fn new() -> Self {
        let stop = Stop::new();
        let progress = std::io::stderr().is_terminal().then(ProgressBar::hidden);
        let (flag, line) = (stop.clone(), progress.clone());
        // Without a handler Ctrl-C still ends the process, so a failure here is no reason to stop.
        let _ = ctrlc::set_handler(move || {
            flag.raise();
            line.iter().for_each(ProgressBar::finish_and_clear);
            std::thread::sleep(GRACE);
            std::process::exit(Exit::Interrupted as i32);
        });
        Self { stop, progress }
    }

    pub(super) fn stop(&self) -> &Stop {
        &self.stop
    }

    /// A solver that heeds Ctrl-C and, on a terminal, shows its progress.
    pub(super) fn solver(&self) -> Solver {
        let solver = Solver::new().stop(&self.stop);
        let Some(line) = self.show_progress("starting").cloned() else { return solver };
        solver.on_progress(move |progress| line.set_message(progress.to_string()))
    }

    /// Says what is going on, if it goes on for long.
    pub(super) fn show_progress(&self, message: &'static str) -> Option<&ProgressBar> {
        let line = self.progress.as_ref()?;
        line.set_style(ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}").expect("the template is valid"));
        line.set_message(message);
        let delayed = line.clone();
        std::thread::spawn(move || {
            std::thread::sleep(PATIENCE);
            if !delayed.is_finished() {
                delayed.set_draw_target(ProgressDrawTarget::stderr());
                delayed.enable_steady_tick(Duration::from_millis(100));
            }
        });
        Some(line)
    }

    /// Takes the progress line away for good, before something else is printed.
    pub(super) fn hide_progress(&self) {
        self.progress.iter().for_each(ProgressBar::finish_and_clear);
    }

    pub(super) fn say(&self, tone: Tone, label: &str, message: impl Display) {
        let colour = match tone {
            Tone::Bad => Some(AnsiColor::Red.into()),
            Tone::Unsure => Some(AnsiColor::Yellow.into()),
            Tone::Plain => None,
        };
        let style = Style::new().bold().fg_color(colour);
        self.note(format_args!("{style}{label}:{style:#} {message}"));
    }

    pub(super) fn note(&self, message: impl Display) {
        self.hide_progress();
        // If standard error is closed, there is nobody to tell.
        let _ = writeln!(anstream::stderr(), "{message}");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.hide_progress();
    }
}

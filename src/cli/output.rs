//! Where a result goes: to standard output, or to a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::Args;
use knightsat::{Error, Format, Stop};

use super::Terminal;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// grid, moves, algebraic, csv, json, svg or png [default: by the file's extension, or else grid]
    #[arg(long, short)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

impl OutputArgs {
    pub(super) fn format(&self) -> Format {
        self.format.or(self.destination.output.as_deref().map(Format::from_path)).unwrap_or(Format::Grid)
    }

    pub(super) fn open<'t>(&self, terminal: &'t Terminal) -> Result<Output<'t>> {
        let output = self.destination.open(terminal)?;
        ensure!(
            self.format() != Format::Png || !output.is_terminal(),
            "a PNG would garble the terminal; write it to a file with -o"
        );
        Ok(output)
    }
}

/// For a result that has one format only.
#[derive(Args, Default)]
pub(super) struct Destination {
    /// Write the result to this file, whole or not at all
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print no result; it is still found and checked
    #[arg(long, short)]
    quiet: bool,
}

impl Destination {
    /// Call this before the long work, so that a bad path fails at once.
    pub(super) fn open<'t>(&self, terminal: &'t Terminal) -> Result<Output<'t>> {
        match self.output.as_deref().filter(|&path| path != "-") {
            Some(path) => Output::file(path, terminal),
            None => Ok(Output { target: (!self.quiet).then_some(Target::Standard), terminal }),
        }
    }
}

pub(super) struct Output<'t> {
    target: Option<Target>,
    terminal: &'t Terminal,
}

enum Target {
    Standard,
    File(AtomicWriteFile, PathBuf),
    /// Such as /dev/null or a named pipe, which must be written and not replaced.
    Device(File),
}

impl<'t> Output<'t> {
    pub(super) fn file(path: &Path, terminal: &'t Terminal) -> Result<Self> {
        let target = if path.metadata().is_ok_and(|found| !found.is_file()) {
            File::create(path).map(Target::Device)
        } else {
            // Write through a symbolic link, not over it.
            AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))
                .map(|file| Target::File(file, path.into()))
        };
        Ok(Self { target: Some(target.with_context(|| format!("cannot write {}", path.display()))?), terminal })
    }

    /// Whether anybody will see the result.
    pub(super) fn is_wanted(&self) -> bool {
        self.target.is_some()
    }

    fn is_terminal(&self) -> bool {
        matches!(self.target, Some(Target::Standard)) && io::stdout().is_terminal()
    }

    /// A file appears only if `write` succeeds. A reader that has gone away is no error.
    pub(super) fn write(self, write: impl FnOnce(&mut dyn Write) -> knightsat::Result<()>) -> Result<()> {
        if self.is_terminal() {
            self.terminal.hide_progress();
        }
        let stop = self.terminal.stop();
        let pour = |sink: &mut dyn Write| match write(&mut Stoppable { sink, stop }).and_then(|()| Ok(sink.flush()?)) {
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            Err(Error::Io(error)) => Err(error).context("cannot write the result"),
            other => Ok(other?),
        };
        match self.target {
            None => Ok(()),
            Some(Target::Standard) => pour(&mut io::stdout().lock()),
            Some(Target::Device(mut device)) => pour(&mut device),
            Some(Target::File(mut file, path)) => {
                pour(&mut file)?;
                file.commit().with_context(|| format!("cannot write {}", path.display()))
            }
        }
    }

    /// Writes a line of text.
    pub(super) fn line(self, text: impl std::fmt::Display) -> Result<()> {
        self.write(|out| Ok(writeln!(out, "{text}")?))
    }
}

struct Stoppable<'a> {
    sink: &'a mut dyn Write,
    stop: &'a Stop,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stop.is_raised() { Err(io::Error::other("interrupted")) } else { self.sink.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

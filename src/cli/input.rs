//! Reads a file or standard input, and names it in any error.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// `-` is standard input.
pub(super) fn read<T>(path: &Path, reader: impl FnOnce(Box<dyn Read>) -> knightsat::Result<T>) -> Result<T> {
    if path == "-" {
        return reader(Box::new(io::stdin().lock())).context("standard input");
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    reader(Box::new(file)).with_context(|| path.display().to_string())
}

/// Reads, and tells the user of each thing that may have been meant otherwise.
pub(super) fn read_with_notes<T>(
    path: &Path,
    reader: impl FnOnce(Box<dyn Read>) -> knightsat::Result<(T, Vec<String>)>,
) -> Result<T> {
    let (content, notes) = read(path, reader)?;
    for note in notes {
        // If standard error is closed, there is nobody to tell.
        let _ = writeln!(io::stderr(), "note: {note}");
    }
    Ok(content)
}

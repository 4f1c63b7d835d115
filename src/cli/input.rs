//! Reads a file or standard input, and names it in any error.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use knightsat::{QuestionBuilder, Reader};

/// `-` is standard input.
pub(super) fn read<T>(path: &Path, reader: impl FnOnce(Box<dyn Read>) -> knightsat::Result<T>) -> Result<T> {
    if path == "-" {
        return reader(Box::new(io::stdin().lock())).context("standard input");
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    reader(Box::new(file)).with_context(|| path.display().to_string())
}

/// Reads a board, and tells the user of each mark that may have been meant otherwise.
pub(super) fn board(path: &Path, reader: &Reader) -> Result<QuestionBuilder> {
    let (board, notes) = read(path, |file| reader.board_with_notes(file))?;
    for note in notes {
        // If standard error is closed, there is nobody to tell.
        let _ = writeln!(io::stderr(), "note: {note}");
    }
    Ok(board)
}

//! Reads a file or standard input, and names it in any error.

use std::fs::File;
use std::io::{self, Read};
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

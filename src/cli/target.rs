//! What a path to write to really is: a file, a device, or one of the process's own streams.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::drafts::Draft;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Target {
    StandardOutput(io::Stdout),
    StandardError(io::Stderr),
    File(Draft),
    /// Such as /dev/null or a named pipe, which must be written and not replaced.
    Device(File),
}

impl Target {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let path = follow_links(path)?;
        ensure!(!names_folder(&path), "that names a folder; add the name of a file");
        let found = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !is_descriptor(&path) => {
                return Ok(Self::File(Draft::open(&path)?));
            }
            found => found?,
        };
        if is_descriptor(&path) && path.ends_with("1") {
            return Ok(Self::StandardOutput(io::stdout()));
        }
        if is_descriptor(&path) && path.ends_with("2") {
            return Ok(Self::StandardError(io::stderr()));
        }
        ensure!(!found.permissions().readonly(), "it is read-only; make it writable, or choose another name");
        // Renaming over a file asks for no permission to write it. Opening it does, and changes nothing.
        let opened = File::options().append(true).open(&path)?;
        if found.is_file() && !is_descriptor(&path) {
            Ok(Self::File(Draft::open(&path)?))
        } else {
            Ok(Self::Device(opened))
        }
    }

    pub(super) fn sink(&mut self) -> &mut dyn Write {
        match self {
            Self::StandardOutput(stream) => stream,
            Self::StandardError(stream) => stream,
            Self::File(draft) => draft,
            Self::Device(device) => device,
        }
    }

    pub(super) fn is_terminal(&self) -> bool {
        match self {
            Self::StandardOutput(stream) => stream.is_terminal(),
            Self::StandardError(stream) => stream.is_terminal(),
            Self::File(_) => false,
            Self::Device(device) => device.is_terminal(),
        }
    }
}

/// Where a write through symbolic links lands, even if nothing is there yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() || is_descriptor(&path) {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    bail!("its symbolic links go round in a circle")
}

/// Whether it stands for a stream that is already open, as /dev/fd/1 does. The file behind that is not ours to replace.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| folder.ends_with("fd") && (folder.starts_with("/proc") || folder == *"/dev/fd"))
}

/// `Path` overlooks a final `/` or `/.`, so this reads the text.
fn names_folder(path: &Path) -> bool {
    path.is_dir() || matches!(path.to_string_lossy().rsplit(path::is_separator).next(), Some("" | "." | ".."))
}

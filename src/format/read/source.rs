//! Tells a file's kind from its first bytes, and turns bytes into text.

use std::io::{Cursor, Read};

use crate::text::decoded;
use crate::{Error, Format, Result};

const HEAD_BYTES: u64 = 4096;

pub(super) type Stream<'a> = Box<dyn Read + 'a>;

/// A whole file. Text is UTF-8 here, however it was saved.
pub(super) enum Source<'a> {
    Png(Stream<'a>),
    Json(Stream<'a>),
    Text(Stream<'a>),
}

impl<'a> Source<'a> {
    pub(super) fn open(file: &'a mut dyn Read, format: Option<Format>) -> Result<Self> {
        let (head, bytes) = peek(file)?;
        if format.map_or(head.starts_with(b"\x89PNG"), |format| format == Format::Png) {
            return Ok(Self::Png(bytes));
        }
        if format.map_or(head.starts_with(b"%PDF"), |format| format == Format::Pdf) {
            return Err(Error::Input("a PDF cannot be read; save the tour or board as json or grid".into()));
        }
        let (head, text) = peek(decoded(bytes))?;
        let head = String::from_utf8_lossy(&head);
        if head.is_empty() {
            return Err(Error::Input("the file is empty".into()));
        }
        if head.contains('\0') {
            return Err(Error::Input(
                "the file is not plain text; save it as text or CSV, in UTF-8 or with a byte-order mark".into(),
            ));
        }
        if format.map_or(head.contains("<svg"), |format| format == Format::Svg) {
            return Err(Error::Input("an SVG picture cannot be read; save the tour or board as json or grid".into()));
        }
        let is_json = format.map_or_else(|| is_saved_json(&head), |format| format == Format::Json);
        Ok(if is_json { Self::Json(text) } else { Self::Text(text) })
    }
}

/// Other JSON, such as a bare array of rows, is read as pasted text.
fn is_saved_json(head: &str) -> bool {
    let keys = [r#""version""#, r#""question""#, r#""verdict""#, r#""certificate""#];
    let needed = if head.trim_start().starts_with('{') { 1 } else { 2 };
    keys.iter().filter(|&key| head.contains(key)).count() >= needed
}

/// The first bytes, and the stream with them still in it.
fn peek<'a>(mut stream: impl Read + 'a) -> Result<(Vec<u8>, Stream<'a>)> {
    let mut head = Vec::new();
    stream.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

/// All of a stream that must be held at once.
pub(super) fn whole(stream: Stream) -> Result<Vec<u8>> {
    const MAX_MEGABYTES: u64 = 128;
    let mut bytes = Vec::new();
    stream.take(MAX_MEGABYTES * 1_000_000 + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_MEGABYTES * 1_000_000 {
        return Err(Error::Limit(format!(
            "the board file is past the limit of {MAX_MEGABYTES} MB; give a larger board as a size and its holes"
        )));
    }
    Ok(bytes)
}

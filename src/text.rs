//! Text from outside: how it is decoded, how a name is looked up, and how a message quotes it.

use std::fmt::Display;
use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use itertools::Itertools;

pub(crate) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// The file in UTF-8, whichever byte-order mark it was saved with.
pub(crate) fn decoded<R: Read>(file: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(file)
}

/// The one of `all` that displays as the text, in either case; or else a message that says what it is not.
pub(crate) fn by_name<T: Display + Copy>(text: &str, what: &str, all: &[T]) -> Result<T, String> {
    let found = all.iter().copied().find(|one| one.to_string().eq_ignore_ascii_case(text));
    found.ok_or_else(|| format!("{text:?} is not {what}; use one of {}", all.iter().format(", ")))
}

/// The start of a word or a line, quoted and escaped.
pub(crate) fn quoted(text: &str) -> String {
    quoted_up_to(text, 24)
}

pub(crate) fn quoted_up_to(text: &str, longest: usize) -> String {
    let start: String = text.chars().take(longest).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

//! Splits a pasted tour into tokens. It keeps what can matter, and drops spaces, commas, rules and frames.

use std::io::Read;
use std::ops::Range;

use super::source::Stream;
use super::words::{self, Mark};
use super::{at_line, comment_args};
use crate::{Error, Result};

/// How much is read at a time, and so the longest word or comment.
const CHUNK_BYTES: u64 = 1 << 16;
/// The most text that may pass without a cell in it.
const MAX_GAP_BYTES: usize = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Number(u32),
    /// A cell in chess notation.
    Square {
        file: u32,
        rank: u32,
    },
    Mark(Mark),
    /// Two letters or more.
    Word,
    /// A lone letter, or a mix such as `6O` or `0.25`: it may be a misprint.
    Scrap,
    Open,
    Close,
    /// May end a heading, as in `Path:` or `tour =`.
    Colon,
    /// Ends a row if the whole grid is on one line.
    Divider,
    Newline,
}

impl Kind {
    pub(super) fn number(self) -> Option<u32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// Whether it is sure to stand for something: a number, a square, or a mark that is never decoration.
    pub(super) fn is_entry(self) -> bool {
        match self {
            Self::Number(_) | Self::Square { .. } => true,
            Self::Mark(mark) => !mark.may_be_decoration(),
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) line: u32,
    start: u32,
    end: u32,
}

impl Token {
    /// Where it stands in the text.
    pub(super) fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A part of a file, with its tokens.
pub(super) struct Page<'a> {
    pub(super) text: String,
    pub(super) tokens: Vec<Token>,
    /// The arguments in the comments so far.
    pub(super) args: Vec<String>,
    rest: Stream<'a>,
    /// Read, but not yet tokenized.
    pending: Vec<u8>,
    gap: usize,
    line: u32,
}

impl<'a> Page<'a> {
    pub(super) fn new(rest: Stream<'a>) -> Self {
        Self { text: String::new(), tokens: Vec::new(), args: Vec::new(), rest, pending: Vec::new(), gap: 0, line: 1 }
    }

    pub(super) fn spelling(&self, token: &Token) -> &str {
        &self.text[token.bytes()]
    }

    /// Forgets the first `count` tokens.
    pub(super) fn turn(&mut self, count: usize) {
        let passed = self.tokens.get(count).map_or(self.text.len() as u32, |token| token.start);
        self.text.drain(..passed as usize);
        self.tokens.drain(..count);
        for token in &mut self.tokens {
            (token.start, token.end) = (token.start - passed, token.end - passed);
        }
    }

    /// Appends the next chunk, and says whether there are more. The file's last token is a newline.
    pub(super) fn read_more(&mut self) -> Result<bool> {
        let mut bytes = std::mem::take(&mut self.pending);
        let more = self.rest.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)? as u64 == CHUNK_BYTES;
        if more {
            // A line feed before all else keeps comments and CRLF whole.
            let last_of = |marks: &[u8]| bytes.iter().rposition(|byte| marks.contains(byte));
            let too_long = || Error::Limit(format!("line {}: a word is past the limit of 64 kB", self.line));
            let cut = last_of(b"\n").or_else(|| last_of(b" \t\r,;|")).ok_or_else(too_long)?;
            self.pending = bytes.split_off(cut + 1);
        } else {
            bytes.push(b'\n');
        }
        let known = self.tokens.len();
        self.tokenize(str::from_utf8(&bytes).map_err(|error| at_line(self.line as usize, error))?);
        let has_cell = self.tokens[known..].iter().any(|token| token.kind.is_entry());
        self.gap = if has_cell { 0 } else { self.gap + bytes.len() };
        if self.gap > MAX_GAP_BYTES {
            return Err(Error::Limit(format!("line {}: the file is past the limit of 4 MB without a cell", self.line)));
        }
        Ok(more)
    }

    fn tokenize(&mut self, chunk: &str) {
        let offset = self.text.len();
        self.text.push_str(chunk);
        let bytes = chunk.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let (kind, length) = match byte {
                b' ' => (None, 1),
                b'\r' if bytes[at..].starts_with(b"\r\n") => (None, 1),
                b'\n' | b'\r' | b',' | b'\t' | b';' | b'|' => {
                    if ends_empty_field(&self.text[..offset + at], char::from(byte)) {
                        self.push(Kind::Mark(Mark::EmptyField), offset + at, 0);
                    }
                    match byte {
                        b'\n' | b'\r' => (Some(Kind::Newline), 1),
                        b';' | b'|' => (Some(Kind::Divider), 1),
                        _ => (None, 1),
                    }
                }
                b'[' | b'(' | b'{' => (Some(Kind::Open), 1),
                b']' | b')' | b'}' => (Some(Kind::Close), 1),
                b':' | b'=' => (Some(Kind::Colon), 1),
                b'/' => (Some(Kind::Divider), 1),
                b'%' if self.tokens.last().is_none_or(|last| last.kind == Kind::Newline) => {
                    let length = chunk[at..].find(['\r', '\n']).unwrap_or(chunk.len() - at);
                    self.args.extend(comment_args(&chunk[at + 1..at + length]));
                    (None, length)
                }
                // A terminal's colour code.
                b'\x1b' => (None, 1 + bytes[at..].iter().take(24).position(|&byte| byte == b'm').unwrap_or(0)),
                0xe2 if chunk[at..].starts_with('│') && ends_empty_field(&chunk[..at], '│') => {
                    (Some(Kind::Mark(Mark::EmptyField)), '│'.len_utf8())
                }
                _ => words::plain(&bytes[at..]).unwrap_or_else(|| words::first(&chunk[..at], &chunk[at..])),
            };
            if let Some(kind) = kind {
                self.push(kind, offset + at, length);
                self.line = self.line.saturating_add(u32::from(kind == Kind::Newline));
            }
            at += length;
        }
    }

    #[inline]
    fn push(&mut self, kind: Kind, start: usize, length: usize) {
        self.tokens.push(Token { kind, line: self.line, start: start as u32, end: (start + length) as u32 });
    }
}

/// Whether nothing stands in the field that `end`, a separator or a line break, closes.
#[inline]
fn ends_empty_field(before: &str, end: char) -> bool {
    if before.as_bytes().last().is_some_and(u8::is_ascii_digit) {
        return false;
    }
    let before = before.strip_suffix('\r').filter(|_| end == '\n').unwrap_or(before).trim_end_matches(' ');
    let previous = before.strip_suffix("\"\"").unwrap_or(before).chars().next_back().unwrap_or('\n');
    match (previous, end) {
        ('\n' | '\r', ',' | ';' | '\t') | (',' | ';' | '\t', '\n' | '\r') => true,
        (_, '\n' | '\r') => false,
        _ => previous == end,
    }
}

//! The one tokenizer for tours as text. It keeps what can matter, and drops spaces, commas, rules and frames.

use std::io::Read;

use super::source::Stream;
use super::{at_line, comment_args, whole_number};
use crate::question::parse_chess;
use crate::{Error, Result};

/// How much is read at a time, and so the longest word or comment.
const CHUNK_BYTES: u64 = 1 << 16;
/// The most text that may pass without a cell in it.
const MAX_GAP_BYTES: usize = 4_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(u32),
    Hole,
    /// A cell in chess notation.
    Square {
        file: u32,
        rank: u32,
    },
    Word(Box<str>),
    Open,
    Close,
    /// A mark that ends a row if the whole grid is on one line.
    Divider,
    Newline,
}

impl Token {
    /// Whether it can stand for a cell, or for half of one.
    pub(super) fn is_item(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Hole | Self::Square { .. })
    }
}

pub(super) struct Tokenizer<'a> {
    text: Stream<'a>,
    /// Read, but not yet tokenized.
    pending: Vec<u8>,
    gap: usize,
    line: usize,
    /// The arguments in the comments so far.
    pub(super) args: Vec<String>,
}

impl<'a> Tokenizer<'a> {
    pub(super) fn new(text: Stream<'a>) -> Self {
        Self { text, pending: Vec::new(), gap: 0, line: 1, args: Vec::new() }
    }

    /// Appends the tokens of the next chunk, and says whether there are more. The last token is a newline.
    pub(super) fn read_more(&mut self, tokens: &mut Vec<Token>) -> Result<bool> {
        let mut bytes = std::mem::take(&mut self.pending);
        let more = self.text.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)? as u64 == CHUNK_BYTES;
        if more {
            // A line feed before all else keeps comments and CRLF whole.
            let last_of = |marks: &[u8]| bytes.iter().rposition(|byte| marks.contains(byte));
            let too_long = || Error::Limit(format!("line {}: a word is past the limit of 64 kB", self.line));
            let cut = last_of(b"\n").or_else(|| last_of(b" \t\r,;|")).ok_or_else(too_long)?;
            self.pending = bytes.split_off(cut + 1);
        } else {
            bytes.push(b'\n');
        }
        let known = tokens.len();
        self.tokenize(str::from_utf8(&bytes).map_err(|error| at_line(self.line, error))?, tokens);
        self.gap = if tokens[known..].iter().any(Token::is_item) { 0 } else { self.gap + bytes.len() };
        if self.gap > MAX_GAP_BYTES {
            return Err(Error::Limit(format!("line {}: the file is past the limit of 4 MB without a cell", self.line)));
        }
        Ok(more)
    }

    fn tokenize(&mut self, text: &str, tokens: &mut Vec<Token>) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let mut length = 1;
            match byte {
                b' ' | b',' => {}
                b'\r' if bytes[at..].starts_with(b"\r\n") => {}
                b'\n' | b'\r' => {
                    self.line += 1;
                    tokens.push(Token::Newline);
                }
                b'[' | b'(' | b'{' => tokens.push(Token::Open),
                b']' | b')' | b'}' => tokens.push(Token::Close),
                b';' | b'|' | b'/' => tokens.push(Token::Divider),
                b'%' if tokens.last().is_none_or(|last| *last == Token::Newline) => {
                    length = text[at..].find(['\r', '\n']).unwrap_or(text.len() - at);
                    self.args.extend(comment_args(&text[at + 1..at + length]));
                }
                // A terminal's colour code.
                b'\x1b' => length += bytes[at..].iter().take(24).position(|&byte| byte == b'm').unwrap_or(0),
                // The sign before a move's number.
                b'#' if bytes.get(at + 1).is_some_and(u8::is_ascii_digit) => {}
                b'#' => {
                    length = bytes[at..].iter().take_while(|&&byte| byte == b'#').count();
                    // A hole may be as wide as the numbers; a longer run is a rule.
                    tokens.extend((length <= 4).then_some(Token::Hole));
                }
                _ => {
                    let token;
                    (token, length) = plain_item(&bytes[at..]).unwrap_or_else(|| word(&text[..at], &text[at..]));
                    tokens.extend(token);
                }
            }
            at += length;
        }
    }
}

/// The quick way for what fills a large file: a number or a square in lower case, before a separator.
#[inline]
fn plain_item(bytes: &[u8]) -> Option<(Option<Token>, usize)> {
    let (mut file, mut number, mut at) = (0, 0, 0);
    while let letter @ b'a'..=b'z' = *bytes.get(at).filter(|_| at < 6)? {
        (file, at) = (file * 26 + u32::from(letter - b'a') + 1, at + 1);
    }
    let letters = at;
    while let digit @ b'0'..=b'9' = *bytes.get(at).filter(|_| at - letters < 9)? {
        (number, at) = (number * 10 + u32::from(digit - b'0'), at + 1);
    }
    let token = if letters == 0 { Token::Number(number) } else { Token::Square { file, rank: number } };
    (at > letters && matches!(bytes[at], b' ' | b',' | b'\n')).then_some((Some(token), at))
}

/// The token that `text` starts with, if its first character means anything, and the bytes to pass.
fn word(before: &str, text: &str) -> (Option<Token>, usize) {
    let mut marks = text.chars();
    let (first, next) = (marks.next().expect("there is text left"), marks.next().unwrap_or(' '));
    // A sign or a dot that stands for a cell must not vanish as a separator.
    let stands_apart = !before.ends_with(|mark: char| is_letter(mark) || "-.)]}".contains(mark));
    let starts_word = match first {
        '-' => stands_apart && next.is_ascii_digit(),
        '.' => stands_apart && next != '.',
        _ => is_letter(first),
    };
    if !starts_word {
        return (None, first.len_utf8());
    }
    let word = &text[..word_length(text)];
    match whole_number(word).map(Token::Number).or_else(|| square(word)) {
        Some(item) => (Some(item), word.len()),
        None => (Some(Token::Word(word.into())), word.len() + subscripts_length(&text[word.len()..])),
    }
}

fn is_letter(mark: char) -> bool {
    mark.is_alphanumeric() || matches!(mark, '×' | '?')
}

/// A point or a sign belongs to a number only before more digits: `58.0` and `5.8e+01`, but not `1.d4`.
fn word_length(text: &str) -> usize {
    let is_number = text.starts_with(char::is_numeric);
    let goes_on = |at: usize, mark: char| match mark {
        '.' | '+' => {
            let follows = mark == '.' || text[..at].ends_with(['e', 'E']);
            is_number && follows && text[at + 1..].starts_with(char::is_numeric)
        }
        _ => is_letter(mark),
    };
    text.char_indices().skip(1).find(|&(at, mark)| !goes_on(at, mark)).map_or(text.len(), |(at, _)| at)
}

/// The `[8][8]` of `int board[8][8]`.
fn subscripts_length(text: &str) -> usize {
    let mut rest = text;
    while let Some(after) =
        rest.strip_prefix('[').and_then(|rest| rest.trim_start_matches(char::is_numeric).strip_prefix(']'))
    {
        rest = after;
    }
    text.len() - rest.len()
}

/// `d4`, `D4`, `Nd4` or `Nxd4`, but not `Sheet1`.
fn square(word: &str) -> Option<Token> {
    let after_piece = ["Nx", "N", "Kt", "S"].iter().filter_map(|piece| word.strip_prefix(piece));
    let mut names = after_piece.filter(|name| matches!(name.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]));
    let name = names.next().unwrap_or(word);
    let is_mixed = name.contains(char::is_uppercase) && name.contains(char::is_lowercase);
    parse_chess(name).filter(|_| !is_mixed).map(|(file, rank)| Token::Square { file, rank })
}

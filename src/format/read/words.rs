//! What one word of a pasted tour is: a number, a square, a mark, or prose.

use itertools::Itertools;

use super::tokens::Kind;
use super::whole_number;
use crate::question::parse_chess;

/// What stands in a grid in place of a number, from the surest hole to the surest unvisited cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Mark {
    Hash,
    /// `--`, `__`, `x` and the like.
    Stroke,
    /// A gap among aligned numbers.
    Blank,
    EmptyField,
    /// `.`, `?`, `null` and the like.
    Dot,
    /// `-1`.
    Negative,
}

impl Mark {
    /// Whether it is also used between the numbers, or around them.
    pub(super) fn may_be_decoration(self) -> bool {
        matches!(self, Self::Stroke | Self::EmptyField)
    }

    fn of(word: &str) -> Option<Self> {
        if word.strip_prefix(['-', '−']).and_then(whole_number).is_some() {
            return Some(Self::Negative);
        }
        if ["_", "None", "null", "nil", "nan", "NaN", "NA"].contains(&word) {
            return Some(Self::Dot);
        }
        // A mark may be as wide as the numbers; a longer run is a rule, or an ellipsis.
        match (word.chars().all_equal_value().ok()?, word.chars().count()) {
            ('#', ..=4) => Some(Self::Hash),
            ('-' | '–' | '—' | '_' | 'x' | 'X' | '*' | '■' | '█', ..=4) => Some(Self::Stroke),
            ('.' | '·' | '?' | '□', ..=2) => Some(Self::Dot),
            _ => None,
        }
    }
}

/// The quick way for what fills a large file: a number or a square in lower case, before a separator.
#[inline]
pub(super) fn plain(bytes: &[u8]) -> Option<(Option<Kind>, usize)> {
    let (mut file, mut number, mut at) = (0, 0, 0);
    while at < 6
        && let letter @ b'a'..=b'z' = *bytes.get(at)?
    {
        (file, at) = (file * 26 + u32::from(letter - b'a') + 1, at + 1);
    }
    let letters = at;
    while at - letters < 9
        && let digit @ b'0'..=b'9' = *bytes.get(at)?
    {
        (number, at) = (number * 10 + u32::from(digit - b'0'), at + 1);
    }
    let kind = if letters == 0 { Kind::Number(number) } else { Kind::Square { file, rank: number } };
    (at > letters && matches!(bytes.get(at)?, b' ' | b',' | b'\n')).then_some((Some(kind), at))
}

/// The token that `text` starts with, if its first character means anything, and the bytes to pass.
pub(super) fn first(before: &str, text: &str) -> (Option<Kind>, usize) {
    let is_border = |mark: char| mark.is_whitespace() || ",;|│║\"'[({<>".contains(mark);
    if before.chars().next_back().is_none_or(is_border) {
        let head = &text[..text.floor_char_boundary(32)];
        let word = head.split(|mark| is_border(mark) || "])}".contains(mark)).next().unwrap_or(head);
        if let Some(mark) = Mark::of(word) {
            return (Some(Kind::Mark(mark)), word.len());
        }
        // A spreadsheet's error, such as #DIV/0!.
        if word.starts_with('#') && word.contains(['/', '!']) {
            return (Some(Kind::Scrap), word.len());
        }
        if let Some(length) = timestamp_length(head) {
            return (None, length);
        }
    }
    if !text.starts_with(is_letter) {
        return (None, text.ceil_char_boundary(1));
    }
    if let Some(length) = run_together_length(before, text) {
        return (square(&text[..length]), length);
    }
    let word = &text[..word_length(text)];
    let is_prose = word.chars().all(char::is_alphabetic) && word.chars().nth(1).is_some();
    let other = if is_prose { Kind::Word } else { Kind::Scrap };
    (whole_number(word).map(Kind::Number).or_else(|| square(word)).or(Some(other)), word.len())
}

fn is_letter(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '×'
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

/// The length of a date or a time of day.
fn timestamp_length(text: &str) -> Option<usize> {
    const SHAPES: [&str; 7] =
        ["0000-00-00T00:00:00", "0000-00-00", "0000/00/00", "00/00/0000", "00:00:00,000", "00:00:00", "0:00:00"];
    let fits = |(shape, byte): (u8, u8)| if shape == b'0' { byte.is_ascii_digit() } else { byte == shape };
    let shape = SHAPES.iter().find(|shape| shape.len() <= text.len() && shape.bytes().zip(text.bytes()).all(fits))?;
    let rest = text[shape.len()..].trim_start_matches(|mark: char| mark.is_ascii_digit() || ".:+Z".contains(mark));
    Some(text.len() - rest.len())
}

/// The length of the first square in `A3B1D2`.
fn run_together_length(before: &str, text: &str) -> Option<usize> {
    let length = |text: &str| {
        let rank = text.strip_prefix(|mark: char| mark.is_ascii_alphabetic())?;
        Some(1 + rank.bytes().take_while(u8::is_ascii_digit).count()).filter(|length| (2..=3).contains(length))
    };
    let first = length(text)?;
    (length(&text[first..]).is_some() || before.ends_with(char::is_numeric)).then_some(first)
}

/// `d4`, `D4`, `Nd4` or `Nxd4`, but not `Sheet1`.
fn square(word: &str) -> Option<Kind> {
    let after_piece = ["Nx", "N", "Kt", "S"].iter().filter_map(|piece| word.strip_prefix(piece));
    let mut names = after_piece.filter(|name| matches!(name.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..]));
    let name = names.next().unwrap_or(word);
    if name.contains(char::is_uppercase) && name.contains(char::is_lowercase) {
        return None;
    }
    parse_chess(name).map(|(file, rank)| Kind::Square { file, rank })
}

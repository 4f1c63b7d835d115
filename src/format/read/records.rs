//! The ways to cut a page into records, each of which may be a row of a grid or a cell of a list.

use std::ops::Range;

use itertools::Itertools;

use super::tokens::{Kind, Page};
use super::words::Mark;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    /// A record is a line.
    Lines,
    /// The same, where strokes and empty fields are places and not decoration.
    MarkedLines,
    /// The same, where blanks between aligned numbers are places.
    AlignedLines,
    /// What stands between a pair of innermost brackets.
    Brackets,
    /// What stands between semicolons, bars or slashes.
    Dividers,
    /// Each square in chess notation.
    Squares,
    /// So many numbers at a time.
    Every(usize),
}

pub(super) struct Record<'a> {
    /// Indices of tokens. There is one at least.
    pub(super) entries: Vec<usize>,
    /// The prose that introduces it, such as `Start` or `Move`.
    pub(super) lead: Option<&'a str>,
}

impl Record<'_> {
    pub(super) fn span(&self) -> Range<usize> {
        self.entries[0]..self.entries[self.entries.len() - 1] + 1
    }
}

impl Cut {
    /// Of two readings that are equally good, the one by the earlier cut is taken.
    pub(super) const ALL: [Self; 9] = [
        Self::Lines,
        Self::MarkedLines,
        Self::Squares,
        Self::Brackets,
        Self::Dividers,
        Self::Every(2),
        Self::Every(3),
        Self::Every(1),
        Self::AlignedLines,
    ];

    pub(super) fn records<'a>(self, page: &'a Page) -> Vec<Record<'a>> {
        let (mut records, mut entries, mut is_open) = (Vec::new(), Vec::new(), false);
        for line in lines(page) {
            let is_word = |&at: &usize| page.tokens[at].kind == Kind::Word;
            let mut lead = line.clone().find(is_word).map(|at| page.spelling(&page.tokens[at]));
            let known = records.len();
            for at in without_heading(page, line) {
                let kind = page.tokens[at].kind;
                if self.takes(kind) {
                    entries.push(at);
                } else if self.ends_at(kind) {
                    if self.accepts(page, &entries, at, is_open) {
                        let length = self.length().unwrap_or(entries.len());
                        // What is left over stands in front, where a label would.
                        let whole = entries[entries.len() % length..].chunks(length);
                        records.extend(whole.map(|entries| Record { entries: entries.to_vec(), lead }));
                    }
                    entries.clear();
                    is_open = kind == Kind::Open;
                }
                if kind == Kind::Word && entries.is_empty() && !is_open && records.len() > known {
                    lead = Some(page.spelling(&page.tokens[at]));
                }
            }
        }
        records
    }

    fn length(self) -> Option<usize> {
        match self {
            Self::Squares => Some(1),
            Self::Every(length) => Some(length),
            _ => None,
        }
    }

    fn takes(self, kind: Kind) -> bool {
        match (self, kind) {
            (Self::Squares, _) | (_, Kind::Square { .. }) => {
                self == Self::Squares && matches!(kind, Kind::Square { .. })
            }
            (Self::Every(2..), Kind::Mark(_)) => false,
            (Self::MarkedLines, Kind::Mark(_)) => true,
            (Self::AlignedLines | Self::Brackets, Kind::Mark(mark)) => mark != Mark::EmptyField,
            _ => kind.is_entry(),
        }
    }

    fn ends_at(self, kind: Kind) -> bool {
        match self {
            Self::Lines | Self::MarkedLines | Self::AlignedLines => kind == Kind::Newline,
            Self::Brackets => matches!(kind, Kind::Open | Kind::Close),
            Self::Dividers => matches!(kind, Kind::Divider | Kind::Newline),
            Self::Squares | Self::Every(_) => {
                matches!(kind, Kind::Word | Kind::Scrap | Kind::Open | Kind::Close | Kind::Newline)
            }
        }
    }

    /// Whether the entries, which token `end` ends, make records.
    fn accepts(self, page: &Page, entries: &[usize], end: usize, is_open: bool) -> bool {
        let Some(&first) = entries.first() else { return false };
        let is_rule = |&at: &usize| page.spelling(&page.tokens[at]).starts_with("---");
        let has_prose = || page.tokens[first.saturating_sub(1)..end].iter().any(|token| token.kind == Kind::Word);
        match self {
            Self::Brackets => is_open && page.tokens[end].kind == Kind::Close,
            // Neither a misprint nor a title is a row with blanks.
            Self::AlignedLines
                if page.tokens[first..end].iter().any(|token| token.kind == Kind::Scrap) || has_prose() =>
            {
                false
            }
            _ => !entries.iter().all(is_rule),
        }
    }
}

/// The tokens of each line, with its newline.
pub(super) fn lines(page: &Page) -> impl Iterator<Item = Range<usize>> {
    let ends = page.tokens.iter().positions(|token| token.kind == Kind::Newline).map(|newline| newline + 1);
    std::iter::once(0).chain(ends).tuple_windows().map(|(start, end)| start..end)
}

/// A line without a heading such as `Tour 1 of 8:`, which starts with a word and has fewer numbers than the rest.
fn without_heading(page: &Page, line: Range<usize>) -> Range<usize> {
    let tokens = &page.tokens[line.clone()];
    let Some(colon) = tokens.iter().position(|token| token.kind == Kind::Colon) else { return line };
    let entries = |part: Range<usize>| tokens[part].iter().filter(|token| token.kind.is_entry()).count();
    let word = tokens[..colon].iter().position(|token| token.kind == Kind::Word);
    let is_heading = word.is_some_and(|word| entries(0..word) == 0) && entries(0..colon) <= entries(colon..line.len());
    if is_heading { line.start + colon..line.end } else { line }
}

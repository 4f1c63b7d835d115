//! Finds the rows of a pasted tour among its titles, brackets and line breaks.

use itertools::Itertools;

use super::tokens::Token;

/// A line with words and this many items is a part of the tour, as in `Path: d4 b3 a1 ...`.
const LONG_LINE: usize = 8;
/// So is one whose first word opens this many lines, as in `Move 1: 5,4`.
const REPEATED: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) line: usize,
    /// Numbers, holes and squares.
    pub(super) items: Vec<Token>,
    /// A word among them, which may be a misprinted item.
    pub(super) stray: Option<Box<str>>,
}

struct Line<'a> {
    number: usize,
    tokens: &'a [Token],
    /// Whether a bracket is open at its start or at its end.
    in_brackets: bool,
}

pub(super) fn rows(tokens: &[Token]) -> Vec<Row> {
    let lines = without_titles(lines(tokens));
    let tokens = || lines.iter().flat_map(|line| line.tokens);
    let groups = tokens().filter(|token| token.is_item() || matches!(token, Token::Open | Token::Close));
    let groups = groups.tuple_windows().filter(|&(a, b, c)| a.is_item() && b.is_item() && *c == Token::Close);
    let by_brackets = groups.count() > 1 && tokens().contains(&Token::Open);
    let has_neighbours = |line: &Line| line.tokens.iter().tuple_windows().any(|(a, b)| a.is_item() && b.is_item());
    let by_dividers = !by_brackets
        && lines.iter().all(has_neighbours)
        && (lines.len() == 1 || lines.iter().all(|line| line.in_brackets));

    let (mut rows, mut row, mut depth) = (Vec::new(), Row::default(), 0_usize);
    for line in &lines {
        for token in line.tokens {
            let mut ends_row = false;
            match token {
                Token::Open => depth += 1,
                Token::Close => (ends_row, depth) = (by_brackets && depth > 0, depth.saturating_sub(1)),
                Token::Divider => ends_row = by_dividers,
                Token::Newline => ends_row = !by_brackets || depth == 0,
                Token::Word(word) => row.stray = Some(word.clone()),
                item => {
                    row.line = line.number;
                    row.items.push(item.clone());
                }
            }
            if ends_row {
                rows.extend(Some(std::mem::take(&mut row)).filter(|row| !row.items.is_empty()));
            }
        }
    }
    rows.extend(Some(row).filter(|row| !row.items.is_empty()));
    rows
}

/// The lines that hold items or brackets.
fn lines(tokens: &[Token]) -> Vec<Line<'_>> {
    let mut depth = 0_usize;
    let lines = tokens.split_inclusive(|token| *token == Token::Newline).zip(1..).map(|(tokens, number)| {
        let before = depth;
        let count = |wanted: Token| tokens.iter().filter(|&token| *token == wanted).count();
        depth = (depth + count(Token::Open)).saturating_sub(count(Token::Close));
        (Line { number, tokens, in_brackets: before.max(depth) > 0 }, before != depth)
    });
    lines.filter(|(line, nests)| *nests || line.item_count() > 0).map(|(line, _)| line).collect()
}

/// Drops the lines of prose above and below the tour. Prose within it stays, to be named if it does harm.
fn without_titles(mut lines: Vec<Line>) -> Vec<Line> {
    let openings = lines.iter().filter_map(Line::first_word).counts();
    let widths = lines.iter().map(Line::item_count).counts();
    let width = widths.into_iter().max_by_key(|&(width, lines)| (lines, width)).map_or(0, |(width, _)| width);
    let is_body = |line: &Line| {
        let Some(opening) = line.first_word() else { return true };
        let (items, words) = (line.item_count(), line.words().count());
        let is_long = items >= LONG_LINE.max(2 * words);
        // Letters label rows and stand for holes; they make no title.
        let is_lettered = items > 2 && line.words().all(|word| word.chars().count() == 1);
        // One word before a row, or misprinted in it.
        let is_row = words == 1 && width > 3 && (width - 1..=width).contains(&items);
        line.in_brackets || is_long || is_lettered || is_row || openings[opening] >= REPEATED
    };
    let body = lines.iter().position(is_body).zip(lines.iter().rposition(is_body));
    body.map_or_else(Vec::new, |(first, last)| lines.drain(first..=last).collect())
}

impl<'a> Line<'a> {
    fn item_count(&self) -> usize {
        self.tokens.iter().filter(|token| token.is_item()).count()
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.tokens.iter().filter_map(|token| if let Token::Word(word) = token { Some(&**word) } else { None })
    }

    fn first_word(&self) -> Option<&'a str> {
        self.words().next()
    }
}

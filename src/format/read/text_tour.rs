//! Reads a tour from text. A short file may be laid out in any way; a long one is streamed, and must be bare.

use itertools::Itertools;

use super::labels::{by_move_ends, by_move_numbers, distinct_share, strip_grid};
use super::layout::{self, Row};
use super::listing::{Kind, Listing};
use super::source::Stream;
use super::tokens::{Token, Tokenizer};
use super::{Reader, at_line, quoted};
use crate::question::file_name;
use crate::{Error, Format, Result, Tour};

/// A file with more tokens is long.
const MAX_SHORT_TOKENS: usize = 1_000_000;
/// With a larger share of distinct numbers, a file is a grid and not a list of pairs.
const GRID_SHARE: f64 = 0.6;

pub(super) fn read(text: Stream, reader: &Reader) -> Result<Tour> {
    let (mut tokenizer, mut tokens) = (Tokenizer::new(text), Vec::new());
    let mut more = true;
    while more && tokens.len() <= MAX_SHORT_TOKENS {
        more = tokenizer.read_more(&mut tokens)?;
    }
    let stated = reader.format.map(|format| match format {
        Format::Moves => Kind::Pairs,
        Format::Algebraic => Kind::Squares,
        _ => Kind::Grid,
    });
    let listing = if more { streamed(tokens, &mut tokenizer, stated)? } else { pasted(tokens, stated, reader)? };
    listing.check(reader, &tokenizer.args)
}

fn pasted(mut tokens: Vec<Token>, stated: Option<Kind>, reader: &Reader) -> Result<Listing> {
    let without_titles = || layout::rows(&tokens).into_iter().flat_map(|row| row.items).collect_vec();
    let is_chess = stated.map_or_else(|| is_chess(&without_titles()), |kind| kind == Kind::Squares);
    for token in &mut tokens {
        // Among numbers, c1 or int64 is a word like any other.
        if let (Token::Square { file, rank }, false) = (&token, is_chess) {
            *token = Token::Word(format!("{}{rank}", file_name(*file)).into());
        }
    }
    let rows = layout::rows(&tokens);
    let items = rows.iter().flat_map(|row| row.items.iter().cloned()).collect_vec();
    if is_chess {
        let mut squares = by_move_numbers(&items, 1).unwrap_or(items);
        squares.retain(|item| matches!(item, Token::Square { .. }));
        return gather_list(Kind::Squares, squares);
    }

    let has_holes = items.contains(&Token::Hole);
    let given = reader.question.as_ref().and_then(|board| reader.asked(board.clone()).ok());
    let is_pair_a_row = !has_holes
        && rows.iter().all(|row| row.items.len() == 2)
        && (distinct_share(&items) <= GRID_SHARE || given.is_some_and(|board| board.cell_count() == rows.len()));
    let numbered = by_move_numbers(&items, 2).filter(|_| !is_pair_a_row);
    let grid = strip_grid(rows.clone());
    // A list has a repeat in some wide row, if only in 1,1. Several grids, one under another, have none.
    let is_wide_and_distinct = |row: &Row| row.items.len() > 2 && distinct_share(&row.items) == 1.0;
    let is_grid = has_holes
        || distinct_share(grid.iter().flat_map(|row| &row.items)) > GRID_SHARE
        || (numbered.is_none() && grid.iter().all(is_wide_and_distinct));
    if stated.map_or(is_grid && !is_pair_a_row, |kind| kind == Kind::Grid) {
        return gather(Kind::Grid, &grid);
    }

    if numbered.is_none() {
        // Row by row first, so that half a pair is named with its line.
        gather(Kind::Pairs, &rows)?;
    }
    let mut pairs = numbered.unwrap_or(items);
    if names_column_first(&tokens) {
        pairs.chunks_mut(2).for_each(<[Token]>::reverse);
    }
    gather_list(Kind::Pairs, pairs)
}

/// Whether the squares are too many to be mere headings of columns.
fn is_chess(tokens: &[Token]) -> bool {
    let squares = tokens.iter().filter(|token| matches!(token, Token::Square { .. })).count();
    5 * squares > 3 * tokens.iter().filter(|token| matches!(token, Token::Number(_))).count()
}

/// Whether a heading or a key says that each pair is a column and then a row.
fn names_column_first(tokens: &[Token]) -> bool {
    let place = |names: &[&str]| {
        tokens.iter().position(|token| matches!(token, Token::Word(word) if names.contains(&&*word.to_lowercase())))
    };
    place(&["col", "column"]).zip(place(&["row"])).is_some_and(|(col, row)| col < row)
}

fn gather(kind: Kind, rows: &[Row]) -> Result<Listing> {
    let mut listing = Listing::new(kind);
    for row in rows {
        row.items.iter().try_for_each(|item| listing.push(item, row.line))?;
        listing.end_row(row.line, row.stray.as_deref().or(rows[0].stray.as_deref()))?;
    }
    Ok(listing)
}

fn gather_list(kind: Kind, items: Vec<Token>) -> Result<Listing> {
    let items = by_move_ends(&items, if kind == Kind::Pairs { 2 } else { 1 }).unwrap_or(items);
    gather(kind, &[Row { items, ..Row::default() }])
}

/// Reads on from the first tokens, which show the file's kind.
fn streamed(mut tokens: Vec<Token>, tokenizer: &mut Tokenizer, stated: Option<Kind>) -> Result<Listing> {
    let kind = stated.unwrap_or_else(|| match is_chess(&tokens) {
        true => Kind::Squares,
        false if distinct_share(&tokens) > GRID_SHARE => Kind::Grid,
        false => Kind::Pairs,
    });
    refuse_repetition(&tokens, kind)?;
    let (mut listing, mut line, mut more) = (Listing::new(kind), 1, true);
    while !tokens.is_empty() || more {
        for token in &tokens {
            match token {
                Token::Newline | Token::Close => {
                    listing.end_row(line, None)?;
                    line += usize::from(*token == Token::Newline);
                }
                Token::Open | Token::Divider => {}
                Token::Word(word) => {
                    let cure = "a file this long must hold the tour alone, without titles or labels";
                    return Err(at_line(line, format!("{} is not a cell; {cure}", quoted(word))));
                }
                item => listing.push(item, line)?,
            }
        }
        tokens.clear();
        more = more && tokenizer.read_more(&mut tokens)?;
    }
    Ok(listing)
}

/// Refuses a long file that starts by saying the same again and again, as no tour does: it may never end.
fn refuse_repetition(tokens: &[Token], kind: Kind) -> Result<()> {
    let values = tokens.iter().flat_map(|token| match *token {
        Token::Number(number) if kind != Kind::Squares => [Some(number), None],
        Token::Square { file, rank } => [Some(file), Some(rank)],
        _ => [None, None],
    });
    let mut pairs: Vec<(u32, u32)> = values.flatten().tuples().collect();
    let count = pairs.len();
    pairs.sort_unstable();
    pairs.dedup();
    if 2 * pairs.len() < count {
        return Err(Error::Input("this long file repeats itself from its start, so it is not one tour".into()));
    }
    Ok(())
}

//! Reads a tour from text. A short file may be laid out in any way; a long one is streamed, and must be bare.

use itertools::Itertools;

use super::labels::{distinct_share, strip_grid, strip_move_numbers};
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
    if stated.map_or_else(|| is_chess(&tokens), |kind| kind == Kind::Squares) {
        return gather(Kind::Squares, &layout::rows(&tokens));
    }
    // Among numbers, c1 or int64 is a word like any other.
    for token in &mut tokens {
        if let Token::Square { file, rank } = *token {
            *token = Token::Word(format!("{}{rank}", file_name(file)).into());
        }
    }
    let rows = layout::rows(&tokens);
    let share = |rows: &[Row]| distinct_share(rows.iter().flat_map(|row| &row.items));
    let has_holes = rows.iter().any(|row| row.items.contains(&Token::Hole));
    let fills_board = || reader.question.as_ref().and_then(|board| reader.asked(board.clone()).ok());
    let is_pairs = !has_holes
        && rows.iter().all(|row| row.items.len() == 2)
        && (share(&rows) <= GRID_SHARE || fills_board().is_some_and(|board| board.cell_count() == rows.len()));

    if stated != Some(Kind::Pairs) && (stated.is_some() || !is_pairs) {
        let grid = strip_grid(rows.clone());
        let is_wide = grid.iter().all(|row| row.items.len() > 3) && grid.len() > 1;
        if stated.is_some() || has_holes || share(&grid) > GRID_SHARE || (is_wide && is_far_numbered(&grid)) {
            return gather(Kind::Grid, &grid);
        }
    }
    let items = rows.iter().flat_map(|row| row.items.iter().cloned()).collect_vec();
    let mut rows = match strip_move_numbers(&items).filter(|_| !is_pairs) {
        Some(items) => vec![Row { items, ..Row::default() }],
        None => rows,
    };
    if names_column_first(&tokens) {
        rows.iter_mut().flat_map(|row| row.items.chunks_mut(2)).for_each(<[Token]>::reverse);
    }
    gather(Kind::Pairs, &rows)
}

/// Whether the squares are too many to be mere headings of columns.
fn is_chess(tokens: &[Token]) -> bool {
    let squares = tokens.iter().filter(|token| matches!(token, Token::Square { .. })).count();
    2 * squares > tokens.iter().filter(|token| matches!(token, Token::Number(_))).count()
}

/// Whether there are more different numbers than pairs on a board of this many cells would have.
fn is_far_numbered(rows: &[Row]) -> bool {
    let count = rows.iter().map(|row| row.items.len()).sum::<usize>() as f64;
    let share = distinct_share(rows.iter().flat_map(|row| &row.items));
    share > 0.25
        && count >= 16.0
        && rows.iter().map(|row| row.items.len()).all_equal()
        && share * count > rows.len() as f64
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

/// Reads on from the first tokens, which show the file's kind.
fn streamed(mut tokens: Vec<Token>, tokenizer: &mut Tokenizer, stated: Option<Kind>) -> Result<Listing> {
    let kind = stated.unwrap_or_else(|| match is_chess(&tokens) {
        true => Kind::Squares,
        false if distinct_share(tokens.iter()) > GRID_SHARE => Kind::Grid,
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

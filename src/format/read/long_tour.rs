//! Streams one bare tour of any length.

use itertools::Itertools;

use super::grid::Grid;
use super::list::{List, Spelling};
use super::readings::Reading;
use super::tokens::{Kind, Page};
use super::{admit_marked, at_line, quoted};
use crate::{Cell, Format, Result};

/// The first page has more tokens than this, and later ones need far less room.
const KEPT_TOKENS: usize = 500_000;

/// Whether the page says the same again and again, as one tour does not.
pub(super) fn repeats(page: &Page, format: Option<Format>) -> bool {
    let values = match format_of(page, format) {
        Format::Moves => numbers(page).tuples().collect_vec(),
        Format::Algebraic => squares(page).collect(),
        _ => numbers(page).map(|number| (number, 0)).collect(),
    };
    values.len() > 2 * values.iter().sorted_unstable().dedup().count()
}

/// Reads on from the first page, which shows the tour's form.
pub(super) fn read(page: &mut Page, format: Option<Format>) -> Result<Reading> {
    let format = format_of(page, format);
    let spelling = if format == Format::Algebraic { Spelling::Chess } else { Spelling::Pair };
    let (mut grid, mut list) = (Grid::default(), List::new(Vec::new(), spelling, 1));
    // The places of a grid's finished rows, and the first half of a pair.
    let (mut finished, mut row) = (0, None);
    let (mut marks, mut more) = (0, true);
    while more || !page.tokens.is_empty() {
        for token in &page.tokens {
            let fail = |message: String| Err(at_line(token.line as usize, message));
            match (format, token.kind) {
                (Format::Grid, Kind::Number(_)) => grid.push(token.kind)?,
                (Format::Moves, Kind::Number(number)) => match row.take() {
                    Some(row) => list.trail.push(Cell::new(row, number))?,
                    None => row = Some(number),
                },
                (Format::Algebraic, Kind::Square { file, rank }) => list.trail.push(Cell::new(rank, file))?,
                (Format::Grid, Kind::Mark(mark)) if !mark.may_be_decoration() => {
                    marks += 1;
                    admit_marked(marks)?;
                    grid.push(token.kind)?;
                }
                (_, Kind::Newline | Kind::Close) if row.is_some() => {
                    return fail("a row has no column after it".into());
                }
                (Format::Grid, Kind::Newline | Kind::Close) if grid.places.len() > finished => {
                    let found = grid.places.len() - finished;
                    if finished > 0 && found != grid.width {
                        return fail(format!("this row has {found} numbers, but the first has {}", grid.width));
                    }
                    (grid.width, finished) = (found, grid.places.len());
                }
                (_, Kind::Word | Kind::Scrap | Kind::Square { .. }) => {
                    let cure = "a tour this long must stand alone in its file, without titles or labels";
                    return fail(format!("{} is not a cell; {cure}", quoted(page.spelling(token))));
                }
                _ => {}
            }
        }
        let is_first_page = page.tokens.len() > KEPT_TOKENS;
        page.turn(page.tokens.len());
        if is_first_page {
            page.tokens.shrink_to_fit();
            page.text.shrink_to_fit();
        }
        more = more && page.read_more()?;
    }
    match (grid.width, list.trail.len()) {
        (0, 0) => Err(at_line(1, "the file holds no tour")),
        (0, _) => Ok(Reading::List(list)),
        _ => Ok(Reading::Grid(grid)),
    }
}

/// Grid, moves or algebraic.
fn format_of(page: &Page, stated: Option<Format>) -> Format {
    const SAMPLE: usize = 100_000;
    match stated {
        Some(format @ (Format::Moves | Format::Algebraic)) => format,
        Some(_) => Format::Grid,
        None if 2 * squares(page).count() > numbers(page).count() => Format::Algebraic,
        None => {
            // A grid's numbers all differ, and a list of pairs has each twice at least.
            let sample = numbers(page).take(SAMPLE).sorted_unstable().collect_vec();
            if 5 * sample.iter().dedup().count() >= 3 * sample.len() { Format::Grid } else { Format::Moves }
        }
    }
}

fn numbers(page: &Page) -> impl Iterator<Item = u32> {
    page.tokens.iter().filter_map(|token| token.kind.number())
}

fn squares(page: &Page) -> impl Iterator<Item = (u32, u32)> {
    page.tokens.iter().filter_map(|token| match token.kind {
        Kind::Square { file, rank } => Some((file, rank)),
        _ => None,
    })
}

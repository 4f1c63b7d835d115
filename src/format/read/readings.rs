//! The ways to read a block: as a grid, with or without labels on its sides, or as a list of cells.

use itertools::{Itertools, iproduct};

use super::columns::columns;
use super::fit::{Fit, Setting};
use super::grid::Grid;
use super::list::{List, Spelling};
use super::records::{Cut, Record};
use super::tokens::{Kind, Page, Token};
use super::words::Mark;
use crate::{Cell, Format};

/// A longer record is no cell of a list.
const WIDEST_CELL: usize = 8;
/// The most columns of labels on one side of a grid.
const MAX_LABELS: usize = 3;
/// So many records show a pattern.
const SAMPLE: usize = 16;

pub(super) enum Reading {
    Grid(Grid),
    List(List),
}

impl Reading {
    pub(super) fn fit(&self, setting: &Setting) -> Fit {
        match self {
            Self::Grid(grid) => grid.fit(setting),
            Self::List(list) => list.fit(setting),
        }
    }
}

/// The readings that the format allows, those that leave out least first.
pub(super) fn of(page: &Page, records: &[Record], cut: Cut, setting: &Setting) -> Vec<Reading> {
    let allows = |format| match setting.format {
        Some(stated @ (Format::Moves | Format::Algebraic)) => stated == format,
        Some(_) => format == Format::Grid,
        None => true,
    };
    let mut readings = Vec::new();
    if allows(Format::Grid) {
        let tables = table(page, records, cut, setting).into_iter().flat_map(|table| grids(&table));
        // One row of another length is damage, unless the count is whole as it stands.
        let usual_rows = records.iter().counts_by(|record| record.entries.len()).into_values().max().unwrap_or(0);
        let is_shaped = |grid: &Grid| usual_rows + 1 != records.len() || grid.is_gapless();
        readings.extend(tables.filter(is_shaped).map(Reading::Grid));
    }
    let spellings = match cut {
        Cut::Squares if allows(Format::Algebraic) => vec![Spelling::Chess],
        Cut::Squares | Cut::MarkedLines | Cut::AlignedLines => Vec::new(),
        _ if !allows(Format::Moves) || records[0].entries.len() > WIDEST_CELL => Vec::new(),
        _ if setting.board.is_some() && setting.format.is_none() => vec![Spelling::Pair, Spelling::Index],
        _ => vec![Spelling::Pair],
    };
    for (spelling, offset) in iproduct!(spellings, 0..records[0].entries.len()) {
        readings.extend(list(page, records, spelling, offset).map(Reading::List));
    }
    readings
}

/// The block as rows of equal length.
fn table(page: &Page, records: &[Record], cut: Cut, setting: &Setting) -> Option<Vec<Vec<Kind>>> {
    let rows = records.iter().map(|record| record.entries.iter().map(|&at| page.tokens[at].kind).collect_vec());
    match cut {
        Cut::Lines | Cut::MarkedLines | Cut::Brackets | Cut::Dividers => Some(rows.collect()),
        Cut::Every(1) => {
            let board = setting.board.as_ref().filter(|board| board.area() == records.len())?;
            let places = rows.concat();
            let strays =
                places.iter().filter(|place| place.number().is_some_and(|number| number as usize > board.area()));
            (strays.count() < 3).then(|| places.chunks(board.cols() as usize).map(<[Kind]>::to_vec).collect())
        }
        Cut::Squares | Cut::Every(_) => None,
        Cut::AlignedLines => {
            let columns = columns(&records.iter().map(|record| characters(page, record)).collect_vec())?;
            let width = columns.iter().flatten().max()? + 1;
            let filled = columns.iter().map(Vec::len).sum::<usize>();
            let spread = |(row, columns): (Vec<Kind>, &Vec<usize>)| {
                let mut places = vec![Kind::Mark(Mark::Blank); width];
                row.into_iter().zip(columns).for_each(|(kind, &column)| places[column] = kind);
                places
            };
            (filled + 1..=8 * filled)
                .contains(&(width * records.len()))
                .then(|| rows.zip(&columns).map(spread).collect())
        }
    }
}

/// The characters of its line that each entry covers.
fn characters(page: &Page, record: &Record) -> Vec<std::ops::Range<usize>> {
    let mut passed =
        page.text[..page.tokens[record.entries[0]].bytes().start].rfind(['\r', '\n']).map_or(0, |at| at + 1);
    let mut column = 0;
    let mut advance = |to: usize| {
        column += page.text[std::mem::replace(&mut passed, to)..to].chars().count();
        column
    };
    record
        .entries
        .iter()
        .map(|&at| page.tokens[at].bytes())
        .map(|bytes| advance(bytes.start)..advance(bytes.end))
        .collect()
}

/// The table as it is, and without each choice of the outer rows and columns that may be labels.
fn grids(table: &[Vec<Kind>]) -> Vec<Grid> {
    // A row of labels may have corners.
    let is_heading = |row: &[Kind]| {
        let numbers = row.iter().copied().filter(|kind| matches!(kind, Kind::Number(_))).collect_vec();
        table.len() > 2
            && numbers.len() > 1
            && numbers.len() + 2 >= row.len()
            && step(numbers).is_some_and(|by| by != 0)
    };
    let (top, bottom) = (is_heading(&table[0]), is_heading(&table[table.len() - 1]));
    let mut grids = Vec::new();
    for (top, bottom) in iproduct!(0..=usize::from(top), 0..=usize::from(bottom)) {
        let (rows, width) = (&table[top..table.len() - bottom], table[0].len());
        let is_label = |&col: &usize| {
            let column = rows.iter().map(|row| row[col]);
            let is_all = |kind| column.clone().all(|other| other == kind);
            let is_margin = [Mark::Hash, Mark::Stroke, Mark::EmptyField].map(Kind::Mark).into_iter().any(is_all);
            is_margin || (step(column.clone()).is_some() && !is_all(Kind::Number(0)))
        };
        let left = (0..width).take(MAX_LABELS).take_while(is_label).count();
        let right = (0..width).rev().take(MAX_LABELS).take_while(is_label).count();
        for (left, right) in iproduct!(0..=left, 0..=right).filter(|(left, right)| left + right + 2 <= width.max(2)) {
            grids.push(Grid::new(rows.iter().flat_map(|row| &row[left..width - right]), width - left - right));
        }
    }
    grids
}

/// The step of numbers that count up or down, or stay the same.
fn step(kinds: impl IntoIterator<Item = Kind>) -> Option<i64> {
    let numbers: Vec<u32> = kinds.into_iter().map(Kind::number).collect::<Option<_>>()?;
    let steps = numbers.iter().tuple_windows().map(|(&a, &b)| i64::from(b) - i64::from(a));
    steps.dedup().exactly_one().ok().filter(|step| step.abs() <= 1)
}

/// The list whose cells stand at `offset` in each record.
fn list(page: &Page, records: &[Record], spelling: Spelling, offset: usize) -> Option<List> {
    let length = if spelling == Spelling::Pair { 2 } else { 1 };
    let places: Vec<&[usize]> =
        records.iter().map(|record| record.entries.get(offset..offset + length)).collect::<Option<_>>()?;
    let kind = |at: usize| page.tokens[at].kind;
    // Beside a cell, a column that counts holds the numbers of the moves.
    let counts = |part: usize| step(places.iter().map(|place| kind(place[part]))) == Some(1);
    if records[0].entries.len() > length && records.len() > 3 && (0..length).any(counts) {
        return None;
    }
    // Where a record names both ends of a move, neither may go unchecked.
    let starts = 0..=records[0].entries.len() - length;
    let names =
        |record: &Record, start: usize| record.entries[start..start + length].iter().map(|&at| kind(at)).collect_vec();
    let is_chain = |(from, to): (usize, usize)| {
        let joints = records.iter().tuple_windows().take(SAMPLE).filter(|(a, b)| names(a, to) == names(b, from));
        to >= from + length && 4 * joints.count() > 3 * records.len().clamp(2, SAMPLE)
    };
    if iproduct!(starts.clone(), starts).any(is_chain) {
        return None;
    }
    let cell = |place: &&[usize]| match (kind(place[0]), kind(place[length - 1])) {
        (Kind::Square { file, rank }, _) => Some(Cell::new(rank, file)),
        (Kind::Number(row), Kind::Number(col)) => Some(Cell::new(row, col)),
        _ => None,
    };
    let mut cells: Vec<Cell> = places.iter().map(cell).collect::<Option<_>>()?;

    let before = places.iter().map(|place| next_number(page.tokens[..place[0]].iter().rev()));
    let after = places.iter().map(|place| next_number(page.tokens[place[length - 1] + 1..].iter()));
    let order = move_numbers(before).or_else(|| move_numbers(after));
    if let Some(order) = &order {
        cells = order.iter().zip(cells).sorted().map(|(_, cell)| cell).collect();
    }
    let first = order.and_then(|order| order.into_iter().min()).unwrap_or(1);
    let is_column_first = spelling == Spelling::Pair && names_column_first(page, records[0].span().end);
    Some(List::new(joined(cells), if is_column_first { Spelling::ColumnFirst } else { spelling }, first))
}

/// The first entry of these tokens, if it is a number and on the same line.
fn next_number<'a>(tokens: impl Iterator<Item = &'a Token>) -> Option<u32> {
    tokens.map(|token| token.kind).find(|&kind| kind.is_entry() || kind == Kind::Newline)?.number()
}

/// The numbers, if they are a count from 0 or 1 in any order.
fn move_numbers(numbers: impl Iterator<Item = Option<u32>>) -> Option<Vec<u32>> {
    let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
    let sorted = numbers.iter().copied().sorted().collect_vec();
    (sorted.len() > 2 && sorted[0] <= 1 && step(sorted.into_iter().map(Kind::Number)) == Some(1)).then_some(numbers)
}

/// Where each move is given by its two ends, as in `d4-b3 b3-a1`, names each joint once.
fn joined(cells: Vec<Cell>) -> Vec<Cell> {
    let joints = cells[1..].iter().tuples().filter(|(to, from)| to == from).count();
    if 4 * joints < cells.len() { cells } else { cells.into_iter().dedup().collect() }
}

/// Whether a heading or a key, shortly before token `end`, says that a pair is a column and then a row.
fn names_column_first(page: &Page, end: usize) -> bool {
    let words = page.tokens[end.saturating_sub(16)..end].iter().rev().filter(|token| token.kind == Kind::Word);
    let words = words.map(|token| page.spelling(token).to_lowercase()).collect_vec();
    let distance = |names: &[&str]| words.iter().position(|word| names.contains(&word.as_str()));
    distance(&["col", "column"]).zip(distance(&["row"])).is_some_and(|(col, row)| col > row)
}

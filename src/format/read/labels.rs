//! Removes the items that are no part of a tour: labels of rows and columns, numbers of moves, and repeated ends.

use itertools::{Itertools, chain};

use super::layout::Row;
use super::tokens::Token;

/// A grid without its size above it and the labels on its sides.
pub(super) fn strip_grid(mut rows: Vec<Row>) -> Vec<Row> {
    if let [size, first, ..] = &rows[..] {
        let sides = [rows.len() - 1, first.items.len()].map(|side| Token::Number(side as u32));
        if first.items.len() > 2 && size.items.iter().dedup().eq(sides.iter().dedup()) && size.items.len() <= 2 {
            rows.remove(0);
        }
    }
    // Labels repeat numbers of the tour. Without repeats, a row that counts is the tour's own.
    if distinct_share(rows.iter().flat_map(|row| &row.items)) == 1.0 {
        return rows;
    }
    if rows.len() > 1 && counts(rows[0].items.iter()) {
        rows.remove(0);
    }
    if rows.len() > 1 && counts(rows[rows.len() - 1].items.iter()) {
        rows.pop();
    }
    if rows.iter().all(|row| row.items.len() > 1) && counts(rows.iter().map(|row| &row.items[0])) {
        rows.iter_mut().for_each(|row| drop(row.items.remove(0)));
    }
    if rows.iter().all(|row| row.items.len() > 1) && counts(rows.iter().filter_map(|row| row.items.last())) {
        rows.iter_mut().for_each(|row| drop(row.items.pop()));
    }
    rows
}

/// The cells of a list in which each, of `size` items, has its number before or after it: in the numbers' order.
pub(super) fn by_move_numbers(items: &[Token], size: usize) -> Option<Vec<Token>> {
    let records = items.chunks(size + 1);
    if records.len() < 3 || !items.len().is_multiple_of(size + 1) {
        return None;
    }
    [(0, 1), (size, 0)].into_iter().find_map(|(number_at, cell_at)| {
        let sorted = records.clone().sorted_by_key(|record| value(&record[number_at])).collect_vec();
        let cells = sorted.iter().flat_map(|record| &record[cell_at..][..size]);
        counts(sorted.iter().map(|record| &record[number_at])).then(|| cells.cloned().collect())
    })
}

/// The cells of a list that gives each move's two ends, as in `d4-b3 b3-a1`.
pub(super) fn by_move_ends(items: &[Token], size: usize) -> Option<Vec<Token>> {
    let cells = items.chunks(size).collect_vec();
    let is_chain =
        cells.len() > 3 && cells.len().is_multiple_of(2) && cells[1..].iter().tuples().all(|(to, from)| to == from);
    is_chain.then(|| chain(cells.first(), cells.iter().skip(1).step_by(2)).copied().flatten().cloned().collect())
}

/// How many of the numbers differ, as a share of all. A grid has 1, and a list of pairs a half at most.
pub(super) fn distinct_share<'a>(items: impl IntoIterator<Item = &'a Token>) -> f64 {
    let mut numbers = items.into_iter().filter_map(value).collect_vec();
    let count = numbers.len();
    numbers.sort_unstable();
    numbers.dedup();
    if count == 0 { 1.0 } else { numbers.len() as f64 / count as f64 }
}

/// Whether the items count up from 0 or 1, or down to it.
fn counts<'a>(items: impl Iterator<Item = &'a Token>) -> bool {
    let Some(numbers) = items.map(value).collect::<Option<Vec<u32>>>() else { return false };
    let steps = numbers.iter().tuple_windows().map(|(&a, &b)| i64::from(b) - i64::from(a));
    matches!(steps.dedup().exactly_one(), Ok(1 | -1)) && numbers.iter().any(|&number| number <= 1)
}

fn value(item: &Token) -> Option<u32> {
    if let Token::Number(number) = item { Some(*number) } else { None }
}

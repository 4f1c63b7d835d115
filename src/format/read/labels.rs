//! Removes the numbers that are no part of a tour: labels of rows and columns, and the numbers of moves.

use itertools::Itertools;

use super::layout::Row;
use super::tokens::Token;

/// A grid without its size above it and the labels on its sides.
pub(super) fn strip_grid(mut rows: Vec<Row>) -> Vec<Row> {
    if let [size, body @ ..] = &rows[..] {
        let (height, width) = (body.len(), body.first().map_or(0, |row| row.items.len()));
        let [height, width] = [height, width].map(|side| Token::Number(side as u32));
        let is_size = size.items == [height.clone(), width.clone()] || (height == width && size.items == [height]);
        if is_size && body[0].items.len() > 2 {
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

/// The pairs of a list whose every pair has its number before it, or after it.
pub(super) fn strip_move_numbers(items: &[Token]) -> Option<Vec<Token>> {
    let is_numbered = |&place: &usize| items.len().is_multiple_of(3) && counts(items.iter().skip(place).step_by(3));
    let place = [0, 2].into_iter().find(is_numbered).filter(|_| items.len() > 6)?;
    Some(items.iter().enumerate().filter(|(at, _)| at % 3 != place).map(|(_, item)| item.clone()).collect())
}

/// How many of the numbers differ, as a share of all. A grid has 1, and a list of pairs a half at most.
pub(super) fn distinct_share<'a>(items: impl Iterator<Item = &'a Token>) -> f64 {
    let mut numbers = items.filter_map(value).collect_vec();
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

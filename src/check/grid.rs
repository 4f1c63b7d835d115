//! Checks that a grid of numbers draws a path, and names each number that is repeated, missing or out of reach.

use itertools::Itertools;

use super::Faults;
use crate::{Cell, Question, Result};

/// Stands in a grid where no number does.
pub(crate) const HOLE: u32 = u32::MAX;
/// More faults of one kind than are ever reported.
const ENOUGH: usize = 64;

/// The cells in the order of their numbers, given a number for each index of the board.
pub(crate) fn grid(question: &Question, numbers: &[u32]) -> Result<impl Iterator<Item = Cell>> {
    let mut faults = Faults::default();
    check_numbers(question, numbers, &mut faults)?;
    faults.finish()?;
    let mut indices = vec![0; question.cell_count()];
    for (&number, index) in numbers.iter().zip(0_u32..).filter(|&(&number, _)| number != HOLE) {
        indices[number as usize - 1] = index;
    }
    Ok(indices.into_iter().map(|index| question.cell_at(index as usize)))
}

/// Every number once, and the holes where the board has them. Returns the numbers that are wrong or missing.
fn check_numbers(question: &Question, numbers: &[u32], faults: &mut Faults) -> Result<Vec<u32>> {
    let last = question.cell_count() as u32;
    let mut seen = vec![0_u64; last as usize / 64 + 1];
    let (mut misprinted, mut repeated) = (Vec::new(), Vec::new());
    for (index, &number) in numbers.iter().enumerate() {
        let (word, bit) = (number as usize / 64, 1 << (number % 64));
        let cell = || question.cell_at(index);
        match (number, question.is_hole(index)) {
            (HOLE, true) => {}
            (HOLE, false) => faults.add(cell(), format!("{} is a cell of the board, but has no number", cell()))?,
            (_, true) => faults.add(cell(), format!("{number} is at {}, which is a hole", cell()))?,
            _ if !(1..=last).contains(&number) => {
                misprinted.push(number);
                faults
                    .add(cell(), format!("{number} at {} is out of range: the numbers run from 1 to {last}", cell()))?;
            }
            _ if seen[word] & bit == 0 => seen[word] |= bit,
            _ if repeated.len() < ENOUGH && !repeated.contains(&number) => repeated.push(number),
            _ => {}
        }
    }
    let missing = (1..=last).filter(|&number| seen[number as usize / 64] >> (number % 64) & 1 == 0);
    let missing = missing.take(ENOUGH).collect_vec();
    for (number, cells) in &places(question, numbers, repeated.iter().copied()).into_iter().chunk_by(|place| place.0) {
        let cells = cells.map(|place| place.1).collect_vec();
        let (cell, cure) =
            match cells.iter().find_map(|&cell| Some((cell, fitting(question, numbers, cell, &missing)?))) {
                Some((cell, fitting)) => (cell, format!("; {cell} should hold {fitting}")),
                None => (cells[1], String::new()),
            };
        faults.add(cell, format!("{number} is repeated, at {}{cure}", cells.iter().take(4).format(" and ")))?;
    }
    for number in &missing {
        faults.add(None, format!("{number} is missing"))?;
    }
    misprinted.extend(repeated.into_iter().chain(missing));
    Ok(misprinted)
}

/// A missing number whose neighbours in the count are both a move from the cell.
fn fitting(question: &Question, numbers: &[u32], cell: Cell, missing: &[u32]) -> Option<u32> {
    let is_near = |number| {
        !(1..=question.cell_count()).contains(&(number as usize))
            || question.neighbours(cell).any(|other| numbers[question.index(other)] == number)
    };
    missing.iter().copied().find(|number| is_near(number - 1) && is_near(number + 1))
}

/// Where each of a few numbers stands, by rising number: four places each at most.
fn places(question: &Question, numbers: &[u32], wanted: impl Iterator<Item = u32>) -> Vec<(u32, Cell)> {
    let wanted = wanted.sorted().dedup().collect_vec();
    let mut found = vec![Vec::new(); wanted.len()];
    for (index, number) in numbers.iter().enumerate().take_while(|_| !wanted.is_empty()) {
        if let Some(at) = wanted.binary_search(number).ok().filter(|&at| found[at].len() < 4) {
            found[at].push((*number, question.cell_at(index)));
        }
    }
    found.concat()
}

//! The part of the proof formula that counts steps between clues: a variable for "this cell has that number".

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Formula;
use super::certificate::Recipe;
use crate::watch::Watch;
use crate::{Cell, Error, Question, Result};

/// The most pairs of a cell and a number that are considered.
const MAX_CANDIDATES: usize = 500_000;

/// The cells, row by row, that can have each number: for the numbers of the `clues`, and for those in each gap of at
/// most `reach` moves from a clue to the next or to a free end.
pub(crate) fn candidates(question: &Question, clues: &[(Cell, u32)], reach: u32) -> Result<BTreeMap<u32, Vec<Cell>>> {
    let mut found: BTreeMap<_, _> = clues.iter().map(|&(cell, number)| (number, vec![cell])).collect();
    let (Some(&first), Some(&last)) = (clues.first(), clues.last()) else { return Ok(found) };
    let count = question.cell_count() as i64;
    // A gap runs from a clue, so many moves forwards or backwards, perhaps to a given cell.
    let between = clues.iter().tuple_windows().map(|(&from, to)| (from, i64::from(to.1 - from.1), Some(to.0)));
    let outer = if question.is_closed() {
        vec![(last, count + i64::from(first.1) - i64::from(last.1), Some(first.0))]
    } else {
        vec![(first, 1 - i64::from(first.1), None), (last, count - i64::from(last.1), None)]
    };
    let taken: FxHashSet<Cell> = clues.iter().map(|clue| clue.0).collect();
    let mut size = 0;
    for ((from, number), moves, to) in between.chain(outer).filter(|gap| gap.1.abs() <= i64::from(reach)) {
        let mut layers = vec![vec![from]];
        for _ in i64::from(to.is_some())..moves.abs() {
            let near = layers[layers.len() - 1].iter().flat_map(|&cell| question.neighbours(cell));
            layers.push(near.filter(|cell| !taken.contains(cell)).sorted_unstable().dedup().collect());
            size += 1 + layers[layers.len() - 1].len();
            if size > MAX_CANDIDATES {
                return Err(Error::Limit(format!(
                    "the clues leave over {MAX_CANDIDATES} ways to put a number on a cell; give more clues, or a smaller board"
                )));
            }
        }
        let mut after = to.map(|cell| vec![cell]);
        for (distance, mut layer) in layers.into_iter().enumerate().skip(1).rev() {
            if let Some(after) = &mut after {
                layer.retain(|&cell| question.neighbours(cell).any(|next| after.binary_search(&next).is_ok()));
                after.clone_from(&layer);
            }
            found.insert(((i64::from(number) - 1 + moves.signum() * distance as i64) % count + 1) as u32, layer);
        }
    }
    Ok(found)
}

pub(super) fn add(formula: &mut Formula, recipe: &Recipe, watch: &Watch) -> Result<()> {
    let question = formula.question;
    let kept: FxHashSet<u32> = recipe.clues.iter().copied().collect();
    let clues = question.numbered().into_iter().filter(|clue| kept.contains(&clue.1)).collect_vec();
    let layers = candidates(question, &clues, recipe.reach)?;

    // Each number is on one cell.
    let mut variables = FxHashMap::default();
    let mut by_cell: BTreeMap<Cell, Vec<i32>> = BTreeMap::new();
    for (&number, cells) in &layers {
        let own = cells.iter().map(|_| formula.clauses.new_variable()).collect_vec();
        for (&cell, &variable) in cells.iter().zip(&own) {
            variables.insert((cell, number), variable);
            by_cell.entry(cell).or_default().push(variable);
        }
        formula.clauses.add_at_most_one(&own);
        formula.clauses.add(own);
    }

    // Each cell has one number at most, and one at least if all numbers are counted.
    by_cell.values().for_each(|own| formula.clauses.add_at_most_one(own));
    for cell in question.cells().take_while(|_| layers.len() == question.cell_count()) {
        formula.clauses.add(by_cell.remove(&cell).unwrap_or_default());
    }

    // From each number a move leads to the next, and one came from the last.
    for (&number, cells) in &layers {
        watch.check()?;
        let next = if question.is_closed() && number as usize == question.cell_count() { 1 } else { number + 1 };
        let Some(next_cells) = layers.get(&next) else { continue };
        let near = |cell, number| {
            let variables = &variables;
            question.neighbours(cell).sorted().filter_map(move |other| variables.get(&(other, number)).copied())
        };
        for &cell in next_cells {
            formula.clauses.add(std::iter::once(-variables[&(cell, next)]).chain(near(cell, number)));
        }
        for &cell in cells {
            let here = variables[&(cell, number)];
            formula.clauses.add(std::iter::once(-here).chain(near(cell, next)));
            for to in question.neighbours(cell).sorted() {
                let Some(arc) = formula.arc(question.index(cell), question.index(to)) else { continue };
                let there = variables.get(&(to, next)).copied();
                formula.clauses.add([-here, -arc].into_iter().chain(there));
                if let Some(there) = there {
                    formula.clauses.add([-here, -there, arc]);
                }
            }
        }
    }
    Ok(())
}

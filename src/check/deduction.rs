//! Replays the two rules by which a person solves a puzzle. Neither ever rules out the place that a number has in some
//! solution, so a puzzle that they finish has no second one.

use itertools::Itertools;

use super::Board;
use crate::{Cell, Question};

/// Whether the rules leave one cell for each number.
pub(crate) fn is_deducible(puzzle: &Question) -> bool {
    let board = Board::new(puzzle);
    let moves = |index| board.neighbours(puzzle.cell_at(index)).map(|to: Cell| puzzle.index(to)).collect_vec();
    let moves = (0..puzzle.area()).map(moves).collect_vec();
    let count = puzzle.cell_count();
    let mut places = Places { of_number: vec![None; count], owners: vec![None; puzzle.area()] };
    for (cell, number) in puzzle.numbered() {
        places.keep(number as usize - 1, vec![puzzle.index(cell)]);
    }
    let pairs = (0..count).circular_tuple_windows().take(count - usize::from(!puzzle.is_closed())).collect_vec();
    let both_ways = pairs.iter().copied().chain(pairs.iter().rev().map(|&(number, next)| (next, number))).collect_vec();
    loop {
        let before = places.of_number.clone();
        for &(number, beside) in &both_ways {
            if let Some(cells) = &places.of_number[number] {
                let a_move_away = cells.iter().flat_map(|&cell| &moves[cell]).copied();
                places.keep(beside, a_move_away.sorted_unstable().dedup().collect());
            }
        }
        places.place_lone_numbers();
        if places.of_number == before {
            return before.iter().all(|cells| cells.as_ref().is_some_and(|cells| cells.len() == 1));
        }
    }
}

/// Numbers count from 0 here, and cells are indices.
struct Places {
    /// The cells, rising, on which each number can stand; none while it can stand anywhere.
    of_number: Vec<Option<Vec<usize>>>,
    /// The number that has been placed on each cell.
    owners: Vec<Option<usize>>,
}

impl Places {
    /// The number can stand only on these rising cells. If one of them is left, it is placed.
    fn keep(&mut self, number: usize, mut cells: Vec<usize>) {
        let so_far = &self.of_number[number];
        cells.retain(|&cell| so_far.as_ref().is_none_or(|so_far| so_far.binary_search(&cell).is_ok()));
        cells.retain(|&cell| self.owners[cell].is_none_or(|owner| owner == number));
        if let [cell] = cells[..] {
            self.owners[cell] = Some(number);
        }
        self.of_number[number] = Some(cells);
    }

    /// Places each number that is the only one left for some cell.
    fn place_lone_numbers(&mut self) {
        let mut numbers_of = vec![Vec::new(); self.owners.len()];
        for (number, cells) in self.of_number.iter().enumerate() {
            let Some(cells) = cells else { return };
            cells.iter().for_each(|&cell| numbers_of[cell].push(number));
        }
        for (cell, numbers) in numbers_of.iter().enumerate() {
            if let [number] = numbers[..] {
                self.keep(number, vec![cell]);
            }
        }
    }
}

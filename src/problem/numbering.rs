//! From a cycle through every vertex to the numberings of it that meet the problem's demands.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Demand, Link, Problem, Vertex};

/// The cells of a cycle, read in one direction from one of them.
#[derive(Clone, Copy)]
pub(crate) struct Numbering<'a> {
    cells: &'a [Vertex],
    is_reversed: bool,
    /// How many cells are passed before number 1.
    shift: usize,
}

impl Numbering<'_> {
    /// The cell that has this number, counted from 0.
    #[inline]
    fn at(self, number: usize) -> Vertex {
        let count = self.cells.len();
        let place = if self.shift + number < count { self.shift + number } else { self.shift + number - count };
        self.cells[if self.is_reversed { count - 1 - place } else { place }]
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Vertex> + Clone {
        (0..self.cells.len()).map(move |number| self.at(number))
    }
}

impl Problem {
    /// One numbering for each direction that has any. A cycle through the ends begins with the start and finishes with
    /// the end. It must be symmetric already, if that is demanded.
    pub(crate) fn numberings<'a>(&self, cycle: &'a [Vertex]) -> impl Iterator<Item = Numbering<'a>> {
        let cells = if self.is_closed() { cycle } else { &cycle[1..cycle.len() - 1] };
        let directions = if cells.len() > 1 { &[false, true][..] } else { &[false] };
        directions.iter().filter_map(move |&is_reversed| {
            let unshifted = Numbering { cells, is_reversed, shift: 0 };
            self.shifts(unshifted)
                .map(|shift| Numbering { shift, ..unshifted })
                .find(|&numbering| self.is_met_by(numbering))
        })
    }

    /// The places at which the numbers might begin.
    fn shifts(&self, unshifted: Numbering) -> std::ops::Range<usize> {
        let count = self.cell_count();
        match self.clues().first() {
            _ if !self.is_closed() => 0..1,
            Some(clue) => {
                let place = unshifted.cells().take_while(|&cell| cell != clue.cell).count();
                let shift = (place + count + 1 - clue.number as usize) % count;
                shift..shift + 1
            }
            None if self.has_sums() => 0..count,
            None => 0..1,
        }
    }

    fn is_met_by(&self, numbering: Numbering) -> bool {
        self.demands().iter().all(|demand| match demand {
            Demand::Numbers(clues) => clues.iter().all(|clue| numbering.at(clue.number as usize - 1) == clue.cell),
            Demand::Directions(arcs) => {
                let wanted: FxHashSet<Link> = arcs.iter().copied().collect();
                let made = numbering.cells().chain(self.is_closed().then(|| numbering.at(0))).tuple_windows();
                made.filter(|arc| wanted.contains(arc)).count() == arcs.len()
            }
            Demand::Symmetry(_) => true,
            Demand::EndsApart => !self.a_leap_from(numbering.at(0)).contains(&numbering.at(self.cell_count() - 1)),
            Demand::EqualSums(sets) => {
                let mut numbers = vec![0; self.bound()];
                numbering.cells().zip(1_u64..).for_each(|(cell, number)| numbers[cell as usize] = number);
                sets.iter().map(|set| set.iter().map(|&cell| numbers[cell as usize]).sum::<u64>()).all_equal()
            }
        })
    }
}

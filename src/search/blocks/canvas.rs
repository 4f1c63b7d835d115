//! The board on which blocks are stamped and joined, a byte a cell.

use itertools::Itertools;

use super::chain::Leg;
use super::patterns::Patterns;
use super::tiling::{Block, Tiling};
use crate::watch::Watch;
use crate::{Cell, Error, Question, Result, Tour};

pub(super) struct Canvas<'a> {
    question: &'a Question,
    /// For each cell, a bit for each direction in which it is joined.
    joins: Vec<u8>,
    ends: [Cell; 2],
}

impl<'a> Canvas<'a> {
    /// With a chain of blocks on it.
    pub(super) fn new(question: &'a Question, tiling: &Tiling, legs: &[Leg], patterns: &mut Patterns) -> Result<Self> {
        let mut joins = Vec::new();
        joins.try_reserve_exact(question.area()).map_err(|_| {
            Error::Limit(format!(
                "there is no memory for {} cells, a byte each; ask about a smaller board",
                question.area()
            ))
        })?;
        joins.resize(question.area(), 0);
        let mut canvas = Self { question, joins, ends: [legs[0][0], legs[legs.len() - 1][1]] };
        for &leg in legs {
            let block = tiling.block(tiling.place_of(leg[0]));
            canvas.stamp(block, patterns.get(block, Some(leg))?.expect("the chain found it"));
        }
        legs.iter().tuple_windows().for_each(|(before, after)| canvas.toggle(before[1], after[0]));
        Ok(canvas)
    }

    pub(super) fn stamp(&mut self, block: Block, pattern: &[u8]) {
        let rows = self.joins[self.question.index(block.cell_at(0))..].chunks_mut(self.question.cols() as usize);
        for (row, joins) in rows.zip(pattern.chunks(block.cols as usize)) {
            row[..joins.len()].copy_from_slice(joins);
        }
    }

    /// Splices a block's cycle to what a neighbouring block holds. `hint` keeps the index and the direction of the
    /// last move that served: between two blocks like those, it serves again.
    pub(super) fn splice(&mut self, block: Block, neighbour: Block, hint: &mut (usize, usize)) -> bool {
        let directions = self.question.piece().leaps().len();
        let all = (0..block.area()).flat_map(|index| (0..directions).map(move |direction| (index, direction)));
        let found = std::iter::once(*hint).chain(all).find(|&(index, direction)| {
            let a = block.cell_at(index % block.area());
            self.question.piece().leap(a, direction).is_some_and(|c| neighbour.contains(c) && self.exchange(a, c))
        });
        found.inspect(|&found| *hint = found).is_some()
    }

    /// Replaces a-b and c-d by a-c and b-d, if there are such cells.
    fn exchange(&mut self, a: Cell, c: Cell) -> bool {
        let pairs = self.partners(a).find_map(|b| Some(b).zip(self.partners(c).find(|&d| self.question.is_move(b, d))));
        pairs
            .inspect(|&(b, d)| {
                [(a, b), (c, d), (a, c), (b, d)].into_iter().for_each(|(from, to)| self.toggle(from, to))
            })
            .is_some()
    }

    fn partners(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + use<'a> {
        let (piece, joins) = (self.question.piece(), self.joins[self.question.index(cell)]);
        // A cell has two moves at most: its lowest bit and its highest.
        [joins.trailing_zeros(), joins.ilog2()].into_iter().filter_map(move |way| piece.leap(cell, way as usize))
    }

    fn toggle(&mut self, from: Cell, to: Cell) {
        self.question.piece().toggle(&mut self.joins, self.question, from, to);
    }

    pub(super) fn into_tour(self, watch: &Watch) -> Result<Tour> {
        watch.report(format_args!("checking the tour"))?;
        Tour::from_joins(self.question, self.joins, self.ends, watch).map_err(Error::blame_search)
    }
}

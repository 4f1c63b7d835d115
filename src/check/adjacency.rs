//! The checker's own account of a board: which cells are a leap apart, their colours, and where a symmetry takes them.
//! It follows the definitions word for word, and shares no table with the search.

use itertools::{Itertools, iproduct};

use crate::{Cell, Question, Symmetry, Wrap};

pub(crate) struct Adjacency<'q> {
    question: &'q Question,
    leaps: &'q [(u32, u32)],
    wrap: Option<Wrap>,
    /// Each leap in each of its directions, as a change of row and of column.
    changes: Vec<(i64, i64)>,
}

impl<'q> Adjacency<'q> {
    pub(super) fn new(question: &'q Question) -> Self {
        let leaps = question.piece().leaps();
        let either_way_round = leaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let changes = iproduct!(either_way_round, [1, -1], [1, -1])
            .map(|((down, right), down_sign, right_sign)| (i64::from(down) * down_sign, i64::from(right) * right_sign));
        Self { question, leaps, wrap: question.wrap(), changes: changes.sorted().dedup().collect() }
    }

    #[inline]
    fn landing(&self, cell: Cell, (down, right): (i64, i64)) -> Option<Cell> {
        let (rows, cols) = (i64::from(self.question.rows()), i64::from(self.question.cols()));
        // From 0, so that wrapping is a remainder.
        let (mut row, mut col) = (i64::from(cell.row) - 1 + down, i64::from(cell.col) - 1 + right);
        if let Some(wrap) = self.wrap {
            let seams_crossed = col.div_euclid(cols);
            col = col.rem_euclid(cols);
            if matches!(wrap, Wrap::Mobius | Wrap::Klein) && seams_crossed % 2 != 0 {
                row = rows - 1 - row;
            }
            if matches!(wrap, Wrap::Torus | Wrap::Klein) {
                row = row.rem_euclid(rows);
            }
        }
        if !(0..rows).contains(&row) || !(0..cols).contains(&col) {
            return None;
        }
        Some(Cell::new(row as u32 + 1, col as u32 + 1)).filter(|&to| to != cell && self.question.contains(to))
    }

    /// The other cells that are a leap away, each once.
    #[inline]
    pub(crate) fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.changes.iter().enumerate().filter_map(move |(place, &change)| {
            let to = self.landing(cell, change)?;
            let lands_there_too = |&earlier: &(i64, i64)| self.landing(cell, earlier) == Some(to);
            let is_repeat = self.wrap.is_some() && self.changes[..place].iter().any(lands_there_too);
            (!is_repeat).then_some(to)
        })
    }

    /// Whether two cells of the board are a leap apart.
    #[inline(always)]
    pub(crate) fn is_leap(&self, from: Cell, to: Cell) -> bool {
        self.leaps.contains(&legs(from, to)) || self.is_leap_across_an_edge(from, to)
    }

    #[cold]
    fn is_leap_across_an_edge(&self, from: Cell, to: Cell) -> bool {
        self.changes.iter().any(|&change| self.landing(from, change) == Some(to))
    }

    /// Whether every move joins cells of different colours.
    pub(crate) fn alternates(&self) -> bool {
        let (rows_are_even, cols_are_even) =
            (self.question.rows().is_multiple_of(2), self.question.cols().is_multiple_of(2));
        // Turning an even number of rows upside down changes their colours, and so does going round an odd side.
        let seams_keep_colours = match self.wrap {
            None => true,
            Some(Wrap::Cylinder) => cols_are_even,
            Some(Wrap::Torus) => rows_are_even && cols_are_even,
            Some(Wrap::Mobius) => rows_are_even != cols_are_even,
            Some(Wrap::Klein) => rows_are_even && !cols_are_even,
        };
        seams_keep_colours && self.leaps.iter().all(|(a, b)| a % 2 != b % 2)
    }

    /// How many cells have each colour.
    pub(super) fn colour_counts(&self) -> [usize; 2] {
        let mut counts = [self.question.area().div_ceil(2), self.question.area() / 2];
        self.question.holes().iter().for_each(|hole| counts[hole.colour()] -= 1);
        counts
    }

    /// Where a symmetry of the board takes a cell.
    pub(super) fn image(&self, symmetry: Symmetry, Cell { row, col }: Cell) -> Cell {
        let (from_bottom, from_right) = (self.question.rows() + 1 - row, self.question.cols() + 1 - col);
        match symmetry {
            Symmetry::Half => Cell::new(from_bottom, from_right),
            Symmetry::Quarter => Cell::new(col, from_bottom),
            Symmetry::Mirror => Cell::new(row, from_right),
            Symmetry::Flip => Cell::new(from_bottom, col),
            Symmetry::Diagonal => Cell::new(col, row),
            Symmetry::Antidiagonal => Cell::new(from_right, from_bottom),
        }
    }
}

/// How far two cells are apart each way, the lesser first.
#[inline(always)]
pub(super) fn legs(from: Cell, to: Cell) -> (u32, u32) {
    let (down, right) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    (down.min(right), down.max(right))
}

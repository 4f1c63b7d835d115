//! A board cut into blocks.

use crate::{Cell, Question};

/// A rectangle of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Block {
    /// How many rows lie above it.
    pub(super) above: u32,
    /// How many columns lie to its left.
    pub(super) before: u32,
    pub(super) rows: u32,
    pub(super) cols: u32,
}

impl Block {
    pub(super) fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        cell.row.wrapping_sub(self.above + 1) < self.rows && cell.col.wrapping_sub(self.before + 1) < self.cols
    }

    /// The cell at an index, row by row.
    pub(super) fn cell_at(self, index: usize) -> Cell {
        Cell::new(self.above + index as u32 / self.cols + 1, self.before + index as u32 % self.cols + 1)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(move |index| self.cell_at(index))
    }

    /// The inverse of [`Self::local`].
    pub(super) fn on_board(self, cell: Cell) -> Cell {
        Cell::new(cell.row + self.above, cell.col + self.before)
    }

    /// What the cell would be if the block were the whole board.
    pub(super) fn local(self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.above, cell.col - self.before)
    }
}

/// Bands of rows crossed with bands of columns. A block's *place* is its cell on the coarse board that they make.
pub(super) struct Tiling {
    /// How many rows lie above each band, and then the board's height.
    row_edges: Vec<u32>,
    col_edges: Vec<u32>,
}

impl Tiling {
    /// Equal blocks, whose sides divide the board's.
    pub(super) fn even(question: &Question, (rows, cols): (u32, u32)) -> Self {
        let edges = |side: u32, band: u32| (0..=side).step_by(band as usize).collect();
        Self { row_edges: edges(question.rows(), rows), col_edges: edges(question.cols(), cols) }
    }

    /// Blocks with sides from 6 to 13, mostly 8. Odd bands go through `cell`, so every other block has as many cells of each colour.
    pub(super) fn around(question: &Question, cell: Cell) -> Self {
        let edges = |side: u32, through: u32| {
            let widened = (8..).step_by(8).map(|edge| edge + u32::from(side % 2 == 1 && edge >= through));
            std::iter::once(0).chain(widened.take_while(|edge| edge + 6 <= side)).chain([side]).collect()
        };
        Self { row_edges: edges(question.rows(), cell.row), col_edges: edges(question.cols(), cell.col) }
    }

    /// The size of the coarse board.
    pub(super) fn size(&self) -> (u32, u32) {
        (self.row_edges.len() as u32 - 1, self.col_edges.len() as u32 - 1)
    }

    pub(super) fn has(&self, place: Cell) -> bool {
        let (rows, cols) = self.size();
        (1..=rows).contains(&place.row) && (1..=cols).contains(&place.col)
    }

    pub(super) fn len(&self) -> usize {
        (self.row_edges.len() - 1) * (self.col_edges.len() - 1)
    }

    pub(super) fn block(&self, place: Cell) -> Block {
        let band = |edges: &[u32], at: u32| (edges[at as usize - 1], edges[at as usize] - edges[at as usize - 1]);
        let ((above, rows), (before, cols)) = (band(&self.row_edges, place.row), band(&self.col_edges, place.col));
        Block { above, before, rows, cols }
    }

    pub(super) fn place_of(&self, cell: Cell) -> Cell {
        let band = |edges: &[u32], at: u32| edges.partition_point(|&edge| edge < at) as u32;
        Cell::new(band(&self.row_edges, cell.row), band(&self.col_edges, cell.col))
    }
}

//! The eight ways to turn or mirror a board.

use itertools::iproduct;

use crate::{Cell, Error, Question, Result, Wrap};

/// First rows and columns change places, or not; then each may be read backwards.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub(crate) transposes: bool,
    /// Of the rows, and of the columns.
    pub(crate) flips: [bool; 2],
}

impl Motion {
    /// All eight, beginning with the one that moves nothing.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let either = [false, true];
        iproduct!(either, either, either).map(|(transposes, rows, cols)| Self { transposes, flips: [rows, cols] })
    }

    /// Where a cell of the question's board goes.
    pub(crate) fn apply(self, question: &Question, cell: Cell) -> Cell {
        let ((rows, cols), (row, col)) = (self.swap(question.rows(), question.cols()), self.swap(cell.row, cell.col));
        Cell::new(if self.flips[0] { rows + 1 - row } else { row }, if self.flips[1] { cols + 1 - col } else { col })
    }

    fn swap(self, down: u32, across: u32) -> (u32, u32) {
        if self.transposes { (across, down) } else { (down, across) }
    }
}

impl Question {
    /// The same question on the board as it lies after the motion.
    pub(crate) fn moved(&self, motion: Motion) -> Result<Self> {
        if motion.transposes && self.wrap() == Some(Wrap::Cylinder) {
            return Err(Error::Options(
                "a cylinder cannot lie on its side, since only columns wrap; turn it by 180".into(),
            ));
        }
        let mut asked = self.to_builder();
        (asked.rows, asked.cols) = motion.swap(self.rows(), self.cols());
        let pins = asked.start.iter_mut().chain(&mut asked.end);
        let clues = asked.clues.iter_mut().map(|(cell, _)| cell);
        let moves = asked.moves.iter_mut().flat_map(|(from, to)| [from, to]);
        pins.chain(&mut asked.holes).chain(clues).chain(moves).for_each(|cell| *cell = motion.apply(self, *cell));
        asked.build()
    }
}

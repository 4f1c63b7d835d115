//! Turns a builder into a question, or says what is malformed.

use std::sync::Arc;

use itertools::Itertools;

use super::{MAX_AREA, Piece, Question, Validated};
use crate::{Cell, Error, QuestionBuilder, Result, Symmetry, Wrap};

macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(Error::Question(format!($($message)+)));
        }
    };
}

impl QuestionBuilder {
    /// Validates the question. One that is well formed may still have no tour.
    ///
    /// # Errors
    ///
    /// [`Error::Question`] if it is malformed; [`Error::Limit`] past a thousand million cells.
    pub fn build(self) -> Result<Question> {
        let leaper = self.leaper;
        self.build_for(&[leaper])
    }

    /// As [`Self::build`], for a piece that moves as any of the `leapers`.
    pub(crate) fn build_for(mut self, leapers: &[(u32, u32)]) -> Result<Question> {
        let (rows, cols) = (self.rows, self.cols);
        require!(rows > 0 && cols > 0, "a {rows}x{cols} board has no cells; give it a row and a column at least");
        if u64::from(rows) * u64::from(cols) > MAX_AREA as u64 {
            return Err(too_large(&format!("{rows}x{cols}")));
        }
        require!(self.leaper != (0, 0), "the leaper 0,0 does not move; the knight is 1,2");
        self.holes.sort_unstable();
        self.holes.dedup();
        self.moves.sort_unstable();
        self.moves.dedup();
        self.clues.sort_unstable_by_key(|&(cell, number)| (number, cell));

        let mut hole_bits = Vec::new();
        for &hole in &self.holes {
            self.require_in_rectangle("the hole", hole)?;
            let index = (hole.row - 1) as usize * cols as usize + (hole.col - 1) as usize;
            hole_bits.resize(index / 64 + 1, 0);
            hole_bits[index / 64] |= 1 << (index % 64);
        }
        let piece = Piece::new(leapers, rows, cols, self.wrap);
        let question = Question(Arc::new(Validated { asked: self, piece, hole_bits }));
        require!(question.cell_count() > 0, "the board is all holes; leave it a cell at least");
        question.validate_pins()?;
        question.validate_clues()?;
        question.validate_moves()?;
        question.validate_symmetry()?;
        Ok(question)
    }

    fn require_in_rectangle(&self, role: &str, cell: Cell) -> Result<()> {
        let (rows, cols) = (self.rows, self.cols);
        require!(
            (1..=rows).contains(&cell.row) && (1..=cols).contains(&cell.col),
            "{role} {cell} is off the board, whose cells run from 1,1 to {rows},{cols}"
        );
        Ok(())
    }
}

pub(super) fn too_large(size: &str) -> Error {
    Error::Limit(format!("a {size} board is past the limit of {MAX_AREA} cells; ask about a smaller one"))
}

impl Question {
    pub(crate) fn require_cell(&self, role: &str, cell: Cell) -> Result<()> {
        self.0.asked.require_in_rectangle(role, cell)?;
        require!(self.contains(cell), "{role} {cell} is on a hole; choose another cell");
        Ok(())
    }

    fn validate_pins(&self) -> Result<()> {
        self.start().map_or(Ok(()), |cell| self.require_cell("the start", cell))?;
        self.end().map_or(Ok(()), |cell| self.require_cell("the end", cell))?;
        if let Some((start, end)) = self.start().zip(self.end()) {
            require!(
                start != end || self.cell_count() == 1,
                "the start and the end are both {start}; for a tour that returns there, use --closed and --start alone"
            );
        }
        Ok(())
    }

    fn validate_clues(&self) -> Result<()> {
        let last = self.cell_count();
        for &(cell, number) in self.clues() {
            self.require_cell("the clue at", cell)?;
            require!(
                (1..=last).contains(&(number as usize)),
                "the clue {number} at {cell} is out of range; this board's numbers run from 1 to {last}"
            );
        }
        for (a, b) in self.clues().iter().tuple_windows() {
            require!(a.1 != b.1, "the clue {} is given twice, at {} and {}; keep one", a.1, a.0, b.0);
        }
        for (a, b) in self.clues().iter().sorted().tuple_windows() {
            require!(a.0 != b.0, "the cell {} is given two clues, {} and {}; keep one", a.0, a.1, b.1);
        }
        Ok(())
    }

    fn validate_moves(&self) -> Result<()> {
        let (a, b) = self.leaper();
        for &(from, to) in self.moves() {
            self.require_cell("the move from", from)?;
            self.require_cell("the move to", to)?;
            require!(
                self.is_move(from, to),
                "the piece cannot move from {from} to {to}; it goes {a} one way and {b} the other"
            );
        }
        Ok(())
    }

    fn validate_symmetry(&self) -> Result<()> {
        let Some(symmetry) = self.symmetry() else { return Ok(()) };
        require!(self.is_closed(), "a symmetry is asked of closed tours only; add --closed");
        if symmetry == Symmetry::Quarter {
            require!(self.rows() == self.cols(), "a quarter turn needs a square board; try --symmetry half");
            require!(
                self.wrap() != Some(Wrap::Cylinder),
                "a cylinder has no quarter turn; try --symmetry half, or --wrap torus"
            );
        }
        for &hole in self.holes() {
            let image = self.turned(hole);
            require!(
                !self.contains(image),
                "the board lacks that symmetry: a {symmetry} turn takes the hole {hole} to the cell {image}; make that a hole too"
            );
        }
        Ok(())
    }
}

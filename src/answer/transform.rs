//! The same tour, turned, mirrored, reversed or renumbered. Its question follows it.

use crate::question::{Motion, Rule};
use crate::{Cell, Error, QuestionBuilder, Result, Symmetry, Tour};

impl Tour {
    /// The tour turned clockwise by 90, 180 or 270 degrees.
    ///
    /// # Errors
    ///
    /// For any other angle, and for a quarter turn of a board whose rows do not wrap as its columns do.
    pub fn rotate(&self, degrees: u32) -> Result<Self> {
        let (transposes, flips) = match degrees {
            90 => (true, [false, true]),
            180 => (false, [true, true]),
            270 => (true, [true, false]),
            _ => return Err(Error::Options(format!("a tour turns by 90, 180 or 270 degrees, not {degrees}"))),
        };
        self.moved(Motion { transposes, flips })
    }

    /// The tour with left and right exchanged.
    pub fn mirror(&self) -> Result<Self> {
        self.moved(Symmetry::Mirror.into())
    }

    /// The tour from its last cell to its first.
    pub fn reverse(&self) -> Result<Self> {
        let mut asked = self.question().to_builder();
        asked.rules = asked.rules.iter().filter_map(|rule| rule.reversed(self.question())).collect();
        Self::new(&asked.build()?, self.cells().rev())
    }

    /// The same closed tour, in the same direction, with 1 on this cell.
    ///
    /// # Errors
    ///
    /// If the tour does not close, or the cell is not on it.
    pub fn starting_at(&self, cell: impl Into<Cell>) -> Result<Self> {
        let cell = cell.into();
        self.renumbered(cell, 0, |asked| asked.start(cell))
    }

    /// The same closed tour, in the same direction, with the last number on this cell.
    ///
    /// # Errors
    ///
    /// If the tour does not close, or the cell is not on it.
    pub fn ending_at(&self, cell: impl Into<Cell>) -> Result<Self> {
        let cell = cell.into();
        self.renumbered(cell, 1, |asked| asked.end(cell))
    }

    pub(crate) fn moved(&self, motion: Motion) -> Result<Self> {
        let question = self.question();
        Self::new(&question.moved(motion)?, self.cells().map(|cell| motion.apply(question, cell)))
    }

    /// Starts `past` moves after `cell`.
    fn renumbered(&self, cell: Cell, past: usize, pin: impl Fn(QuestionBuilder) -> QuestionBuilder) -> Result<Self> {
        self.question().require_cell("the cell", cell)?;
        let count = self.question().cell_count();
        let shift = (self.cells().take_while(|&other| other != cell).count() + past) % count;
        if shift == 0 {
            return Self::new(&pin(self.question().to_builder()).build()?, self.cells());
        }
        if !self.is_closed() {
            let (start, end) = (self.question().name(self.start()), self.question().name(self.end()));
            return Err(Error::Options(format!(
                "this tour cannot be renumbered: it does not close, as its end {end} is not a move from its start \
                 {start}; solve for a tour with that cell pinned instead"
            )));
        }
        let mut asked = self.question().to_builder().closed();
        asked.rules.retain(|rule| rule.survives_renumbering());
        for &(cell, number) in self.question().clues() {
            asked = asked.clue(cell, ((number as usize - 1 + count - shift) % count + 1) as u32);
        }
        let (start, end) = (self.start(), self.end());
        asked.rules.retain(|&rule| rule != Rule::forbid(start, end));
        Self::new(&pin(asked).build()?, self.cells().skip(shift).chain(self.cells().take(shift)))
    }
}

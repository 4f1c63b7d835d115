//! The same tour, turned, mirrored, reversed or renumbered. Its question follows it.

use crate::{Cell, Error, QuestionBuilder, Result, Tour, Wrap};

impl Tour {
    /// The tour turned clockwise by 90, 180 or 270 degrees.
    ///
    /// # Errors
    ///
    /// For any other angle, and for a quarter turn of a cylinder, whose rows would have to wrap.
    pub fn rotate(&self, degrees: u32) -> Result<Self> {
        let (rows, cols) = (self.question().rows(), self.question().cols());
        match degrees {
            90 | 270 if self.question().wrap() == Some(Wrap::Cylinder) => Err(Error::Options(format!(
                "a cylinder cannot be turned by {degrees} degrees, since only its columns wrap; 180 works"
            ))),
            90 => self.moved((cols, rows), |cell| Cell::new(cell.col, rows + 1 - cell.row)),
            180 => self.moved((rows, cols), |cell| Cell::new(rows + 1 - cell.row, cols + 1 - cell.col)),
            270 => self.moved((cols, rows), |cell| Cell::new(cols + 1 - cell.col, cell.row)),
            _ => Err(Error::Options(format!("a tour turns by 90, 180 or 270 degrees, not {degrees}"))),
        }
    }

    /// The tour with left and right exchanged.
    pub fn mirror(&self) -> Result<Self> {
        let (rows, cols) = (self.question().rows(), self.question().cols());
        self.moved((rows, cols), |cell| Cell::new(cell.row, cols + 1 - cell.col))
    }

    /// The tour from its last cell to its first.
    pub fn reverse(&self) -> Result<Self> {
        let mut asked = self.question().to_builder();
        let last = self.question().cell_count() as u32;
        (asked.start, asked.end) = (asked.end, asked.start);
        asked.clues.iter_mut().for_each(|(_, number)| *number = last + 1 - *number);
        asked.moves.iter_mut().for_each(|(from, to)| std::mem::swap(from, to));
        Self::new(&asked.build()?, self.cells_backwards())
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

    fn moved(&self, size: (u32, u32), place: impl Fn(Cell) -> Cell + Copy) -> Result<Self> {
        let mut asked = self.question().to_builder();
        (asked.rows, asked.cols) = size;
        let pins = asked.start.iter_mut().chain(&mut asked.end);
        let clues = asked.clues.iter_mut().map(|(cell, _)| cell);
        let moves = asked.moves.iter_mut().flat_map(|(from, to)| [from, to]);
        pins.chain(&mut asked.holes).chain(clues).chain(moves).for_each(|cell| *cell = place(*cell));
        Self::new(&asked.build()?, self.cells().map(place))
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
            let (start, end) = (self.start(), self.end());
            return Err(Error::Options(format!(
                "this tour cannot be renumbered: it does not close, as its end {end} is not a move from its start \
                 {start}; solve for a tour with that --start or --end instead"
            )));
        }
        let mut asked = self.question().to_builder().closed();
        (asked.start, asked.end) = (None, None);
        for (_, number) in &mut asked.clues {
            *number = ((*number as usize - 1 + count - shift) % count + 1) as u32;
        }
        Self::new(&pin(asked).build()?, self.cells().skip(shift).chain(self.cells().take(shift)))
    }
}

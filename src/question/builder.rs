//! A question under construction.

use super::KNIGHT;
use crate::{Cell, Symmetry, Wrap};

/// A question that is not yet validated. It has a method for each argument on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct QuestionBuilder {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    pub(crate) closed: bool,
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    pub(crate) holes: Vec<Cell>,
    pub(crate) clues: Vec<(Cell, u32)>,
    pub(crate) moves: Vec<(Cell, Cell)>,
    pub(crate) leaper: (u32, u32),
    pub(crate) wrap: Option<Wrap>,
    pub(crate) symmetry: Option<Symmetry>,
}

impl QuestionBuilder {
    pub(super) fn new(rows: u32, cols: u32) -> Self {
        Self {
            rows,
            cols,
            closed: false,
            start: None,
            end: None,
            holes: Vec::new(),
            clues: Vec::new(),
            moves: Vec::new(),
            leaper: KNIGHT,
            wrap: None,
            symmetry: None,
        }
    }

    /// Any path through all cells will do, whether or not its ends are a move apart. This is the default.
    pub fn open(self) -> Self {
        Self { closed: false, ..self }
    }

    /// The last cell must be a move away from the first.
    pub fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    /// Pins the cell numbered 1.
    pub fn start(self, cell: impl Into<Cell>) -> Self {
        Self { start: Some(cell.into()), ..self }
    }

    /// Pins the cell numbered last.
    pub fn end(self, cell: impl Into<Cell>) -> Self {
        Self { end: Some(cell.into()), ..self }
    }

    /// Leaves a cell out.
    pub fn hole(mut self, cell: impl Into<Cell>) -> Self {
        self.holes.push(cell.into());
        self
    }

    /// Gives a cell its number.
    pub fn clue(mut self, cell: impl Into<Cell>, number: u32) -> Self {
        self.clues.push((cell.into(), number));
        self
    }

    /// The tour must make this move, in this direction.
    pub fn with_move(mut self, from: impl Into<Cell>, to: impl Into<Cell>) -> Self {
        self.moves.push((from.into(), to.into()));
        self
    }

    /// Another piece: one that leaps `a` cells along one side and `b` along the other.
    pub fn leaper(self, a: u32, b: u32) -> Self {
        Self { leaper: (a.min(b), a.max(b)), ..self }
    }

    /// Joins edges of the board.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap: Some(wrap), ..self }
    }

    /// The closed tour's diagram, without its direction, must be unchanged by this turn.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// The same board and piece, with nothing asked of the tour.
    pub(crate) fn board_only(self) -> Self {
        let Self { rows, cols, holes, leaper, wrap, .. } = self;
        Self { holes, leaper, wrap, ..Self::new(rows, cols) }
    }
}

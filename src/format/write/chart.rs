//! A board as text for the eye: a character a cell, with its rows and columns numbered.

use std::fmt;

use rustc_hash::FxHashSet;

use super::digit_count;
use crate::{Cell, NoTour, Question};

/// The longest side of a diagram that still fits a terminal.
const MAX_DIAGRAM_SIDE: u32 = 30;

impl NoTour {
    /// The board as lines of text, with an `X` on each of the [marked cells](Self::marked_cells).
    /// There is none if no cell is marked, or if a side is longer than 30.
    pub fn diagram(&self) -> Option<String> {
        let question = self.question();
        if question.rows().max(question.cols()) > MAX_DIAGRAM_SIDE {
            return None;
        }
        let marked: FxHashSet<Cell> = self.marked_cells().collect();
        let mark = |cell| if marked.contains(&cell) { 'X' } else { '.' };
        (!marked.is_empty()).then(|| chart(question, mark).to_string())
    }
}

pub(super) fn chart(board: &Question, mark: impl Fn(Cell) -> char) -> impl fmt::Display {
    let (margin, width) = (digit_count(board.rows() as usize), digit_count(board.cols() as usize));
    fmt::from_fn(move |f| {
        write!(f, "{:margin$} ", "")?;
        (1..=board.cols()).try_for_each(|col| write!(f, " {col:width$}"))?;
        for row in 1..=board.rows() {
            write!(f, "\n{row:margin$} ")?;
            for cell in (1..=board.cols()).map(|col| Cell::new(row, col)) {
                write!(f, " {:>width$}", if board.contains(cell) { mark(cell) } else { '#' })?;
            }
        }
        writeln!(f)
    })
}

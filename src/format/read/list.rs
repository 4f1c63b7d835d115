//! A list of cells as a file has it, and where it puts them on the board.

use itertools::Itertools;

use super::fit::{Fit, Setting};
use super::text_tour::Ask;
use crate::answer::Trail;
use crate::format::report::{Report, Speech};
use crate::{Cell, Notation, Question, Result};

/// How a list names a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    /// A row and a column.
    Pair,
    ColumnFirst,
    /// Held as rank and file.
    Chess,
    /// One number, counted row by row. Held as both row and column.
    Index,
}

pub(super) struct List {
    /// The cells as written.
    pub(super) trail: Trail,
    spelling: Spelling,
    /// The number of its first cell.
    first: u32,
}

/// The board that a list is on, and how to read its cells there.
#[derive(Clone, Copy)]
struct Frame {
    rows: u32,
    cols: u32,
    spelling: Spelling,
    /// What it calls the first row, column or index.
    origin: u32,
}

impl List {
    pub(super) fn new(cells: Vec<Cell>, spelling: Spelling, first: u32) -> Self {
        Self { trail: Trail::of(cells.into_iter()).unwrap_or_default(), spelling, first }
    }

    pub(super) fn fit(&self, setting: &Setting) -> Fit {
        let frame = self.frame(setting.board.as_ref());
        let cells = self.trail.cells().map(|cell| frame.place(cell)).collect_vec();
        let count = cells.len() - usize::from(self.returns());
        let size = setting.board.as_ref().map_or(frame.area(), Question::cell_count);
        let steps = cells.iter().copied().tuple_windows();
        // A far misprint must not make the board too large to judge on.
        let [rows, cols] = [frame.rows, frame.cols].map(|side| side.min(count as u32 + 1000));
        let moves = setting.count_moves(rows, cols, steps);
        let is_on_board = setting.board.is_some() && cells.iter().all(|&cell| frame.spans(cell));
        let is_compact = || self.frame(None).area() <= 2 * count;
        Fit {
            shape: None,
            cells: count,
            steps: cells.len().saturating_sub(1),
            moves,
            flaws: count - cells.iter().sorted_unstable().dedup().count(),
            is_dense: match self.spelling {
                Spelling::Chess => self.frame(None).area() <= 64 * count,
                // Any numbers at all can be indices.
                Spelling::Index => count == 1 || 2 * moves >= count,
                _ => is_on_board || is_compact(),
            },
            is_exact: count == size,
            is_sorted: self.trail.cells().is_sorted(),
        }
    }

    /// Whether it comes back to its first cell, which says that it is closed.
    fn returns(&self) -> bool {
        self.trail.len() > 3 && self.trail.ends().is_some_and(|[first, last]| first == last)
    }

    /// The given board in the reading that puts most cells on it, or else the rectangle that the list spans.
    fn frame(&self, board: Option<&Question>) -> Frame {
        let Some(board) = board else {
            let (mut least, mut most) = (Cell::new(u32::MAX, u32::MAX), Cell::new(0, 0));
            for cell in self.trail.cells() {
                least = Cell::new(least.row.min(cell.row), least.col.min(cell.col));
                most = Cell::new(most.row.max(cell.row), most.col.max(cell.col));
            }
            // One 0 in a list that fills its board from 1 is a misprint.
            let area = u64::from(most.row) * u64::from(most.col);
            let is_full = (1..=self.trail.len() as u64).contains(&area) && least != Cell::new(0, 0);
            let from_zero = self.spelling != Spelling::Chess && least.row.min(least.col) == 0 && !is_full;
            let [rows, cols] = [most.row, most.col].map(|side| side.saturating_add(from_zero.into()));
            let (rows, cols) = if self.spelling == Spelling::ColumnFirst { (cols, rows) } else { (rows, cols) };
            return Frame { rows, cols, spelling: self.spelling, origin: u32::from(!from_zero) };
        };
        let frame = |spelling, origin| Frame { rows: board.rows(), cols: board.cols(), spelling, origin };
        let strays = |frame: &Frame| self.trail.cells().filter(|&cell| !board.contains(frame.place(cell))).count();
        let frames = match self.spelling {
            Spelling::Chess => return frame(Spelling::Chess, 1),
            Spelling::Pair => vec![Spelling::Pair, Spelling::ColumnFirst],
            spelling => vec![spelling],
        };
        let frames = frames.into_iter().flat_map(|spelling| [frame(spelling, 1), frame(spelling, 0)]);
        let tried = frames.map(|frame| (strays(&frame), frame)).take_while_inclusive(|&(strays, _)| strays > 0);
        let (_, best) = tried.min_by_key(|&(strays, _)| strays).expect("there is a frame");
        best
    }

    pub(super) fn check(self, ask: &Ask) -> Result<Report> {
        let frame = self.frame(ask.setting.board.as_ref());
        let mut question = ask.question(Question::board(frame.rows, frame.cols))?;
        let returns = self.returns() && self.trail.len() > question.cell_count();
        if returns {
            question = question.to_builder().closed().build()?;
        }
        let length = self.trail.len() - usize::from(returns);
        let trail = Trail::of(self.trail.cells().take(length).map(|cell| frame.place(cell)))?;
        let speech = Speech { notation: Some(frame.notation()), first: self.first };
        drop(self);
        let is_short = length < question.cell_count();
        let mut report = Report::of_trail(question, trail, speech)?;
        if (report.is_unfinished() || (ask.is_beginning && is_short)) && ask.setting.board.is_none() {
            report.note("a list does not show its board, which was taken to be the rectangle that it spans; if it is another, give it");
        }
        Ok(report)
    }
}

impl Frame {
    #[inline]
    fn place(&self, written: Cell) -> Cell {
        let [row, col] = [written.row, written.col].map(|part| part.saturating_add(1 - self.origin));
        match self.spelling {
            Spelling::Pair => Cell::new(row, col),
            Spelling::ColumnFirst => Cell::new(col, row),
            Spelling::Chess => Cell::new(self.rows.wrapping_add(1).wrapping_sub(row), col),
            Spelling::Index if row == 0 => Cell::new(0, self.cols),
            Spelling::Index => Cell::new((row - 1) / self.cols + 1, (row - 1) % self.cols + 1),
        }
    }

    fn notation(&self) -> Notation {
        let from_zero = self.origin == 0;
        match self.spelling {
            Spelling::Pair if from_zero => Notation::PairsFromZero,
            Spelling::Pair => Notation::Pairs,
            Spelling::ColumnFirst => Notation::ColumnFirst { from_zero },
            Spelling::Chess => Notation::Chess,
            Spelling::Index => Notation::Indices { from_zero },
        }
    }

    fn area(&self) -> usize {
        (self.rows as usize).saturating_mul(self.cols as usize)
    }

    fn spans(&self, cell: Cell) -> bool {
        (1..=self.rows).contains(&cell.row) && (1..=self.cols).contains(&cell.col)
    }
}

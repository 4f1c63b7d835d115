//! The one model of a picture: a board, marks on its cells, a path and a caption.

use std::io::Write;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::canvas::{Canvas, Figure};
use super::marks::{self, Mark, Marking};
use super::pages::Pages;
use super::path::{self, Step};
use super::{animation, board, moves, rules};
use crate::{Cell, Error, Format, Look, Question, Result, Style, Verdict};

/// More numbers than these fit on no page.
const MAX_NUMBERS_AREA: usize = 10_000;

/// The board shows its question's clues and rules without being told.
#[must_use]
pub(crate) struct Drawing {
    board: Question,
    /// By rising number.
    steps: Vec<Step>,
    is_closed: bool,
    markings: Vec<Marking>,
    traced: Vec<(Cell, Cell)>,
    has_chess_labels: bool,
    pub(super) title: String,
    pub(super) note: String,
}

impl Drawing {
    /// Refuses a board that is too large to draw, before a path through it is collected.
    pub(crate) fn new(board: &Question, title: impl Into<String>) -> Result<Self> {
        super::admit(board)?;
        // Sums stand where the chess labels would, and past z those take two letters.
        let has_sums = board.has_magic_rows() || board.has_magic_columns();
        Ok(Self {
            board: board.clone(),
            steps: Vec::new(),
            is_closed: false,
            markings: Vec::new(),
            traced: Vec::new(),
            has_chess_labels: !has_sums && board.rows().max(board.cols()) <= 26,
            title: title.into(),
            note: String::new(),
        })
    }

    /// The smaller words under the title.
    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// A path, numbered from 1. It need not visit every cell.
    pub(crate) fn path(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.numbers(cells.into_iter().zip(1..))
    }

    /// A path as someone numbered it, which may skip or repeat numbers and cells, and make illegal moves.
    pub(crate) fn numbers(self, numbers: impl IntoIterator<Item = (Cell, u32)>) -> Self {
        let steps = numbers.into_iter().map(|(cell, number)| Step { cell, number });
        let steps = steps.filter(|step| self.board.spans(step.cell)).sorted_by_key(|step| step.number).collect();
        Self { steps, ..self }
    }

    /// Whether a move leads from the path's last cell back to its first.
    pub(crate) fn closed(self, is_closed: bool) -> Self {
        Self { is_closed, ..self }
    }

    /// Marks cells. The key under the caption gives the `meaning`, unless that is empty or there are no cells.
    pub(crate) fn mark(mut self, mark: Mark, meaning: &str, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = cells.into_iter().filter(|&cell| self.board.spans(cell)).sorted().dedup().collect_vec();
        if !cells.is_empty() {
            self.markings.push(Marking { mark, meaning: meaning.to_owned(), cells });
        }
        self
    }

    /// Marks the cells that the path leaves out.
    pub(crate) fn mark_skipped(self) -> Self {
        let visited: FxHashSet<Cell> = self.steps.iter().map(|step| step.cell).collect();
        let skipped = self.board.cells().filter(|cell| !visited.contains(cell)).collect_vec();
        self.mark(Mark::Skipped, "left out", skipped)
    }

    /// A tick where there is a tour, which the key explains as `good`; a cross where there is none; else a query.
    pub(crate) fn verdicts(self, good: &str, verdicts: &[(Cell, Verdict)]) -> Self {
        let cells = |wanted| verdicts.iter().filter(move |&&(_, verdict)| verdict == wanted).map(|&(cell, _)| cell);
        let decided =
            self.mark(Mark::Good, good, cells(Verdict::Tour)).mark(Mark::Bad, "no tour", cells(Verdict::None));
        decided.mark(Mark::Unknown, "unknown", cells(Verdict::Unknown))
    }

    /// Thin lines for moves that belong to no path.
    pub(super) fn trace(self, traced: Vec<(Cell, Cell)>) -> Self {
        Self { traced, ..self }
    }

    pub(super) fn without_chess_labels(self) -> Self {
        Self { has_chess_labels: false, ..self }
    }

    pub(crate) fn write(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        look.admit(format)?;
        let title = look.caption(&self.title, "").map_or(self.title.as_str(), |(title, _)| title);
        Pages::fitted(title, self.paint(look)?).write(format, out)
    }

    /// Paints each layer over the last.
    pub(super) fn paint(&self, look: &Look) -> Result<Figure> {
        let style = look.style.unwrap_or(Style::Colour);
        if style == Style::Numbers && self.board.area() > MAX_NUMBERS_AREA {
            return Err(Error::Limit(format!(
                "the style numbers is limited to {MAX_NUMBERS_AREA} cells; use the style lines, or the format grid"
            )));
        }
        let mut canvas = Canvas::new(&self.board, style);
        let visited: FxHashSet<Cell> = self.steps.iter().map(|step| step.cell).collect();
        let mut clues = self.board.numbered();
        clues.retain(|(cell, _)| !visited.contains(cell));
        let taken = visited.into_iter().chain(clues.iter().map(|&(cell, _)| cell)).collect();

        board::cells(&mut canvas);
        marks::tints(&mut canvas, &self.markings);
        board::lines(&mut canvas);
        moves::traced(&mut canvas, &self.traced);
        marks::symbols(&mut canvas, &self.markings, &taken);
        rules::paint(&mut canvas, &self.steps, |cell| taken.contains(&cell));
        path::clues(&mut canvas, &clues);
        path::paint(&mut canvas, &self.steps, self.is_closed, look.is_animated);
        if look.is_animated {
            animation::walker(&mut canvas, &self.steps, self.is_closed);
        }
        if !look.omits_labels {
            board::labels(&mut canvas);
            if self.has_chess_labels {
                board::chess_labels(&mut canvas);
            }
        }
        if let Some((title, note)) = look.caption(&self.title, &self.note) {
            canvas.caption(title, note);
            path::key(&mut canvas, &self.steps);
            marks::key(&mut canvas, &self.markings);
        }
        Ok(canvas.finish())
    }
}

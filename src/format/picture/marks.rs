//! Draws what stands on cells: clues and pins, an obstruction, and the verdicts of a survey.

use itertools::Itertools;

use super::sheet::{CELL, INK, PAPER, Pen, Sheet, centre, stroke};
use super::{board, font, moves};
use crate::check::Certificate;
use crate::{Cell, NoTour, Question, Verdict};

pub(super) const CLUE_TINT: &str = "#f7d774";
const MARKED_TINT: &str = "#f0b5a8";
const MARKED: &str = "#b5281d";
const MOVE: &str = "#4a6fa5";
const TOUR_TINT: &str = "#3d8f73";
const NO_TOUR: &str = "#a89c84";

/// On a larger board, lines for an obstruction's moves are a tangle.
const MAX_TRACED_CELLS: usize = 200;
/// The most marked cells whose own moves can be followed by eye.
const MAX_TRACED_MARKS: usize = 8;

const CROSS: &str = "m-13-13l26 26m0-26l-26 26";
const TICK: &str = "m-18 1l12 13l24-27";
/// Round ends make a disc of this.
const DOT: &str = "v.1";

/// The clues, and the pins as the first and the last number.
pub(super) fn clues(sheet: &mut Sheet, question: &Question) {
    let numbered = question.numbered();
    if !sheet.cells_are_legible() {
        board::tint(sheet, numbered.iter().map(|clue| clue.0), INK);
    } else {
        let widest = font::width(&question.cell_count().to_string(), 1.0);
        let pen = Pen { size: (0.72 * CELL / widest).min(0.36 * CELL), weight: 0.125, colour: INK };
        for (cell, number) in numbered.into_iter().unique_by(|clue| clue.0) {
            sheet.text(&number.to_string(), centre(cell), pen);
        }
    }
    moves::demanded(sheet, question);
}

/// The marked cells, with the moves that show why they matter. Returns what those moves are, if any are drawn.
pub(super) fn obstruction(sheet: &mut Sheet, proof: &NoTour) -> Option<&'static str> {
    let question = proof.question();
    let marked = proof.marked_cells().sorted().collect_vec();
    let is_marked = |cell: Cell| marked.binary_search(&cell).is_ok();
    let is_legible = sheet.cells_are_legible();
    board::tint(sheet, marked.iter().copied(), if is_legible { MARKED_TINT } else { MARKED });

    let (shown, meaning) = match proof.certificate() {
        Certificate::Separator { .. } if question.cell_count() <= MAX_TRACED_CELLS => {
            (question.cells().filter(|&cell| !is_marked(cell)).collect(), "The lines are the moves that remain.")
        }
        Certificate::NoCover { .. } if marked.len() <= MAX_TRACED_MARKS => {
            (marked.clone(), "The lines are the marked cells' moves.")
        }
        _ => (Vec::new(), ""),
    };
    let all_moves = shown.iter().flat_map(|&from| question.neighbours(from).map(move |to| (from, to)));
    let traced = all_moves.filter(|&(from, to)| is_marked(from) || (from < to && !is_marked(to))).collect_vec();
    sheet.add_lines([stroke(moves::lines(question, traced.iter().copied()), MOVE, 2.5)]);

    let numbered = question.numbered().into_iter().map(|clue| clue.0).sorted().collect_vec();
    let is_free = |cell: &Cell| numbered.binary_search(cell).is_err();
    let reached = shown.iter().copied().chain(traced.iter().map(|made| made.1)).filter(|&cell| !is_marked(cell));
    sheet.add(stroke(symbols(reached.filter(is_free), DOT), MOVE, 15.0));
    if is_legible {
        sheet.add(stroke(symbols(marked.iter().copied().filter(is_free), CROSS), MARKED, 6.0));
    }
    (!traced.is_empty()).then_some(meaning)
}

/// A tick on green where there is a tour, and a cross where there is none.
pub(super) fn verdicts(sheet: &mut Sheet, verdicts: &[(Cell, Verdict)]) {
    let cells = |wanted| verdicts.iter().filter(move |entry| entry.1 == wanted).map(|entry| entry.0);
    board::tint(sheet, cells(Verdict::Unknown), CLUE_TINT);
    if !sheet.cells_are_legible() {
        return board::tint(sheet, cells(Verdict::Tour), TOUR_TINT);
    }
    sheet.add(stroke(symbols(cells(Verdict::Tour), DOT), TOUR_TINT, 0.74 * CELL));
    sheet.add(stroke(symbols(cells(Verdict::Tour), TICK), PAPER, 7.0));
    sheet.add(stroke(symbols(cells(Verdict::None), CROSS), NO_TOUR, 4.5));
    for cell in cells(Verdict::Unknown) {
        sheet.text("?", centre(cell), Pen { size: 0.4 * CELL, weight: 0.13, colour: INK });
    }
}

/// The same strokes from the centre of each cell.
fn symbols(cells: impl Iterator<Item = Cell>, strokes: &str) -> String {
    cells.map(centre).map(|(x, y)| format!("M{x} {y}{strokes}")).collect()
}

//! The drawing of each thing that has a picture.

use std::io::Write;

use itertools::Itertools;

use super::{Draw, Drawing, Look, Mark, caption, rules, sheet};
use crate::check::Certificate;
use crate::{Answer, Cell, CellSurvey, Format, NoTour, Question, Result, SizeSurvey, Tour};

/// On a larger board, lines for an obstruction's moves are a tangle.
const MAX_TRACED_CELLS: usize = 200;
/// The most marked cells whose own moves can be followed by eye.
const MAX_TRACED_MARKS: usize = 8;

impl Draw for Answer {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        let question = self.question();
        let drawing = match self {
            Self::Tour(found) => tour(found)?,
            Self::None(proof) => obstruction(proof)?,
            Self::Unknown(_) => {
                let title = format!("Is there {}{}?", caption::a_subject(question), caption::pins(question));
                Drawing::new(question, title)?.note("The search ended without an answer.")
            }
        };
        drawing.write(format, look, out)
    }
}

impl Draw for Tour {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        tour(self)?.write(format, look, out)
    }
}

impl Draw for Question {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        look.admit_still("a board")?;
        puzzle(self)?.write(format, look, out)
    }
}

impl Draw for [Question] {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        let puzzles: Vec<_> = self.iter().map(puzzle).try_collect()?;
        sheet::write(&puzzles, "Puzzle", format, look, out)
    }
}

impl Draw for [Tour] {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        let solutions: Vec<_> = self.iter().map(|solution| Ok(tour(solution)?.note(""))).collect::<Result<_>>()?;
        sheet::write(&solutions, "Solution", format, look, out)
    }
}

impl Draw for CellSurvey {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        look.admit_still("a survey")?;
        let (question, verb) = (self.question(), if self.of_ends { "end" } else { "start" });
        let title = format!("Where {}{} can {verb}", caption::a_subject(question), caption::pins(question));
        Drawing::new(question, title)?
            .note(caption::tally(self.verdicts(), "cells"))
            .verdicts(&format!("a tour {verb}s here"), self.verdicts())
            .write(format, look, out)
    }
}

impl Draw for SizeSurvey {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        look.admit_still("a survey")?;
        let question = self.question();
        let table = Question::board(question.rows(), question.cols()).build()?;
        let verdicts = self.verdicts().iter().map(|&(size, verdict)| (Cell::from(size), verdict)).collect_vec();
        let (surface, sought) = (caption::surface(question), caption::with_article(&caption::sought(question)));
        Drawing::new(&table, format!("Sizes of {surface} with {sought}{}", caption::pins(question)))?
            .note(format!("Rows down, columns across: {}", caption::tally(&verdicts, "sizes")))
            .verdicts("this size has a tour", &verdicts)
            .without_chess_labels()
            .write(format, look, out)
    }
}

fn puzzle(question: &Question) -> Result<Drawing> {
    Ok(Drawing::new(question, format!("Find {}", caption::a_subject(question)))?.note(caption::task(question)))
}

fn tour(tour: &Tour) -> Result<Drawing> {
    let question = tour.question();
    let [start, end] = [tour.start(), tour.end()].map(|cell| question.name(cell));
    Ok(Drawing::new(question, caption::capitalised(&caption::a_subject(question)))?
        .note(format!("From {start} to {end}\n{}", rules::explained(question)))
        .path(tour.cells())
        .closed(question.is_closed())
        .mark(Mark::Clue, "a clue", question.clues().iter().map(|&(cell, _)| cell)))
}

/// The marked cells, with the moves that show why they matter.
fn obstruction(proof: &NoTour) -> Result<Drawing> {
    let question = proof.question();
    let drawing = Drawing::new(question, format!("No {}{}", caption::subject(question), caption::pins(question)))?;
    let marked = proof.marked_cells().sorted().collect_vec();
    let is_marked = |cell: Cell| marked.binary_search(&cell).is_ok();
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
    let reached = shown.iter().copied().chain(traced.iter().map(|&(_, to)| to)).filter(|&cell| !is_marked(cell));
    Ok(drawing
        .note(if traced.is_empty() { proof.reason().to_owned() } else { format!("{} {meaning}", proof.reason()) })
        .mark(Mark::Reached, "", reached)
        .mark(Mark::Fault, "", marked)
        .trace(traced))
}

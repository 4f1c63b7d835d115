//! Pictures: one drawing, written as SVG or rendered from that as PNG.

mod board;
mod caption;
mod font;
mod marks;
mod moves;
mod sheet;
mod tour;

use std::io::{self, Write};

use itertools::Itertools;
use resvg::{tiny_skia, usvg};

use sheet::Sheet;

use super::write::Out;
use crate::{Answer, Cell, CellSurvey, Error, Format, Question, Result, SizeSurvey};

const MAX_AREA: usize = 250_000;
const MAX_SIDE: u32 = 1000;

pub(super) fn admit(question: &Question) -> Result<()> {
    let (rows, cols) = (question.rows(), question.cols());
    if question.area() > MAX_AREA || rows.max(cols) > MAX_SIDE {
        return Err(Error::Limit(format!(
            "a picture of {rows}x{cols} is past the limit of {MAX_AREA} cells and {MAX_SIDE} a side; use a text format"
        )));
    }
    Ok(())
}

pub(super) struct Picture(svg::Document);

impl Picture {
    pub(super) fn of_answer(answer: &Answer) -> Result<Self> {
        let question = answer.question();
        let (subject, pins) = (caption::subject(question), caption::pins(question));
        Self::of_board(question, true, |sheet| match answer {
            Answer::Tour(found) => {
                board::tint(sheet, question.clues().iter().map(|clue| clue.0), marks::CLUE_TINT);
                board::outline(sheet, question);
                tour::path(sheet, found);
                let clues = if question.clues().is_empty() { "" } else { ", with the clues in yellow" };
                sheet.caption(&format!("A {subject}"), &format!("From {} to {}{clues}", found.start(), found.end()));
                tour::key(sheet, found);
            }
            Answer::None(proof) => {
                let lines = marks::obstruction(sheet, proof).unwrap_or_default();
                board::outline(sheet, question);
                marks::clues(sheet, question);
                sheet.caption(&format!("No {subject}{pins}"), &format!("{} {lines}", proof.reason()));
            }
            Answer::Unknown(_) => {
                board::outline(sheet, question);
                marks::clues(sheet, question);
                sheet.caption(&format!("Is there a {subject}{pins}?"), "The search ended without an answer.");
            }
        })
    }

    pub(super) fn of_question(question: &Question) -> Result<Self> {
        Self::of_board(question, true, |sheet| {
            board::outline(sheet, question);
            marks::clues(sheet, question);
            sheet.caption(&format!("Find a {}", caption::subject(question)), &caption::task(question));
        })
    }

    pub(super) fn of_cells(survey: &CellSurvey) -> Result<Self> {
        let question = survey.question();
        Self::of_board(question, true, |sheet| {
            marks::verdicts(sheet, survey.verdicts());
            board::outline(sheet, question);
            let verb = if survey.of_ends { "end" } else { "start" };
            let title = format!("Where a {}{} can {verb}", caption::subject(question), caption::pins(question));
            sheet.caption(&title, &caption::tally(survey.verdicts(), "cells"));
        })
    }

    pub(super) fn of_sizes(survey: &SizeSurvey) -> Result<Self> {
        let question = survey.question();
        let table = Question::board(question.rows(), question.cols()).build()?;
        let verdicts = survey.verdicts().iter().map(|&(size, verdict)| (Cell::from(size), verdict)).collect_vec();
        Self::of_board(&table, false, |sheet| {
            marks::verdicts(sheet, &verdicts);
            board::outline(sheet, &table);
            let (surface, sought) = (caption::surface(question), caption::sought(question));
            let title = format!("Sizes of {surface} with a {sought}{}", caption::pins(question));
            sheet.caption(&title, &format!("Rows down, columns across: {}", caption::tally(&verdicts, "sizes")));
        })
    }

    fn of_board(board: &Question, with_chess_names: bool, draw: impl FnOnce(&mut Sheet)) -> Result<Self> {
        admit(board)?;
        let mut sheet = Sheet::new(board);
        board::chequer(&mut sheet, board);
        board::coordinates(&mut sheet, board);
        if with_chess_names {
            board::chess_coordinates(&mut sheet, board);
        }
        draw(&mut sheet);
        Ok(Self(sheet.finish()))
    }

    pub(super) fn write(self, format: Format, out: &mut Out) -> Result<()> {
        match format {
            Format::Png => Ok(self.render(out)?),
            _ => Ok(writeln!(out, "{}", self.0)?),
        }
    }

    fn render(self, out: &mut Out) -> io::Result<()> {
        let tree = usvg::Tree::from_str(&self.0.to_string(), &Default::default(), &Default::default())
            .map_err(io::Error::other)?;
        let size = tree.size().to_int_size();
        let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).expect("an admitted picture has a size");
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
        out.write_all(&pixels.encode_png().map_err(io::Error::other)?)
    }
}

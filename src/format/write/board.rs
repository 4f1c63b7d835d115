//! Writes a question as a board file.

use std::io::Write;

use super::{Out, Style, buffered, json_line, table, tours_only};
use crate::{Draw, Format, Look, Question, Result};

impl Question {
    /// Writes a board file that [`Reader::board`](crate::Reader::board) reads as this question, or draws the
    /// board with its clues. This is how a puzzle is printed.
    ///
    /// # Errors
    ///
    /// For the two formats that list a tour's cells; if writing fails, or [`Format::admit`] refuses the board.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        let largest_clue = self.clues().last().map_or(0, |clue| clue.1 as usize);
        buffered(out, |out| match format {
            Format::Grid => board_file(self, Style::aligned(largest_clue), out),
            // An empty field could not be told from a spreadsheet's padding.
            Format::Csv => board_file(self, Style { blank: ".", ..Style::CSV }, out),
            Format::Json => json_line(self, out, |_| Ok(())),
            Format::Svg | Format::Png | Format::Pdf => self.draw(format, &Look::new(), out),
            Format::Moves | Format::Algebraic => Err(tours_only(format, "a board")),
        })
    }
}

fn board_file(question: &Question, style: Style, out: &mut Out) -> Result<()> {
    let mut numbers = vec![0; question.area()];
    for &(cell, number) in question.clues() {
        numbers[question.index(cell)] = number;
    }
    writeln!(out, "% knightsat {}", question.rule_args())?;
    table(question, &numbers, style, out)
}

//! Writes and draws puzzles.

use std::io::Write;

use itertools::Itertools;

use crate::{Answer, Draw, Format, Look, Puzzles, Question, Result, Tour};

impl Puzzles {
    /// Writes each puzzle as a [board file](Question::write), with a blank line between two, or as a line of JSON.
    /// A picture of several is a sheet.
    ///
    /// # Errors
    ///
    /// As [`Question::write`].
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        if format.is_picture() {
            return self.draw(format, &Look::new(), out);
        }
        self.write_each(format, out, |solution, out| match format {
            Format::Json => solution.question().write(format, out),
            _ => with_pins_as_clues(solution.question())?.write(format, out),
        })
    }

    /// Writes the solutions in the same way, in any format.
    ///
    /// # Errors
    ///
    /// If writing fails, or [`Format::admit`] refuses the board.
    pub fn write_solutions(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        match self.solutions() {
            [only] if format.is_picture() => only.draw(format, look, out),
            several if format.is_picture() => several.draw(format, look, out),
            _ => self.write_each(format, out, |tour, out| Answer::Tour(tour.clone()).write(format, out)),
        }
    }

    fn write_each<W: Write>(
        &self,
        format: Format,
        mut out: W,
        write: impl Fn(&Tour, &mut W) -> Result<()>,
    ) -> Result<()> {
        for (place, solution) in self.solutions().iter().enumerate() {
            if place > 0 && format != Format::Json {
                writeln!(out)?;
            }
            write(solution, &mut out)?;
        }
        Ok(())
    }
}

impl Draw for Puzzles {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        match &self.solutions().iter().map(|solution| solution.question().clone()).collect_vec()[..] {
            [only] => only.draw(format, look, out),
            several => several.draw(format, look, out),
        }
    }
}

/// Whoever solves a puzzle looks at its grid, and not at the line above.
fn with_pins_as_clues(puzzle: &Question) -> Result<Question> {
    puzzle.numbered().into_iter().fold(puzzle.to_builder(), |asked, (cell, number)| asked.clue(cell, number)).build()
}

//! Writes and draws the best path for a goal.

use std::io::{self, Write};

use super::answer::{cells_as, json_cells};
use super::{Out, buffered, json_line};
use crate::format::picture::{Drawing, Mark, caption};
use crate::{Best, Draw, Format, Goal, Look, Result};

impl Best {
    /// Writes the path as [`Answer::write`](crate::Answer::write) does a tour, with `.` in a grid for a cell that is
    /// left out. Only JSON holds the goal and the bound too, and can be read back as a result.
    ///
    /// # Errors
    ///
    /// If writing fails, or [`Format::admit`] refuses the board.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        buffered(out, |out| match format {
            Format::Svg | Format::Png | Format::Pdf => self.draw(format, &Look::new(), out),
            Format::Json => json_line(self.question(), out, |out| self.json_keys(out)),
            _ => cells_as(format, self.question(), self.cells(), out),
        })
    }

    fn json_keys(&self, out: &mut Out) -> io::Result<()> {
        write!(out, r#","goal":"{}","value":{},"moves":{}"#, self.goal(), self.value(), self.move_count())?;
        write!(out, r#","bound":{},"basis":"{}""#, self.bound(), self.basis())?;
        if let Some(certificate) = self.certificate() {
            out.write_all(br#","bound_certificate":"#)?;
            serde_json::to_writer(&mut *out, certificate)?;
        }
        if self.goal() == Goal::Longest {
            out.write_all(br#","left_out":"#)?;
            json_cells(self.left_out(), out)?;
        }
        out.write_all(br#","path":"#)?;
        json_cells(self.cells(), out)
    }
}

impl Draw for Best {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        let question = self.question();
        let found = if self.is_optimal() { "" } else { " found" };
        let (path, place) = (caption::sought_as(question, "path"), caption::place(question));
        let subject = match self.goal() {
            Goal::Longest => format!("The longest {path}{found} on {place}"),
            Goal::Uncrossed => format!("The longest uncrossed {path}{found} on {place}"),
            goal => format!("The fewest {goal}{found} in {}", caption::a_subject(question)),
        };
        let drawing = Drawing::new(question, subject + &caption::pins(question))?
            .note(format!("{self}\n{}", caption::explained(question)))
            .path(self.cells())
            .closed(question.is_closed())
            .mark(Mark::Clue, "a clue", question.clues().iter().map(|&(cell, _)| cell));
        // An uncrossed path leaves out so many that marks would hide it.
        let drawing = if self.goal() == Goal::Longest { drawing.mark_skipped() } else { drawing };
        drawing.write(format, look, out)
    }
}

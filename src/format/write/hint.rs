//! Writes and draws a hint.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;

use super::chart::{MAX_DIAGRAM_SIDE, chart};
use super::{Out, buffered, json_line};
use crate::answer::words;
use crate::format::picture::{Drawing, Mark};
use crate::{Cell, Draw, Error, Format, Hint, Look, Result, Verdict};

/// How the text shows a next cell, and what that means.
const SIGNS: [(Verdict, char, &str); 3] =
    [(Verdict::Tour, '+', "leads to a tour"), (Verdict::None, 'x', "no tour"), (Verdict::Unknown, '?', "unknown")];

impl Hint {
    /// Writes the position with its next cells and the reason: as text for [`Format::Grid`], as JSON, or as a picture.
    ///
    /// # Errors
    ///
    /// For any other format; if writing fails, or [`Format::admit`] refuses the board.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        buffered(out, |out| match format {
            Format::Grid => Ok(text(self, out)?),
            Format::Json => json_line(self.question(), out, |out| json_keys(self, out)),
            Format::Svg | Format::Png | Format::Pdf => self.draw(format, &Look::new(), out),
            _ => Err(Error::Options(format!("a hint has no format {format}; use grid, json, svg, png or pdf"))),
        })
    }

    /// The cell with which the tour was lost.
    fn losing_cell(&self) -> Option<Cell> {
        Some(self.beginning()[self.lost_at()?.checked_sub(1)?])
    }
}

impl Draw for Hint {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        let is_complete = self.verdict() == Verdict::Tour && self.next().is_empty();
        let title = if self.verdict() == Verdict::None { "No tour begins like this" } else { "Where next?" };
        Drawing::new(self.question(), if is_complete { "A tour" } else { title })?
            .note(self.reason())
            .path(self.beginning().iter().copied())
            .closed(is_complete && self.question().is_closed())
            .mark(Mark::Reached, "named in the reason", self.marked_cells().iter().copied())
            .verdicts("leads to a tour", self.next())
            .mark(Mark::Fault, "the tour was lost here", self.losing_cell())
            .write(format, look, out)
    }
}

fn json_keys(hint: &Hint, out: &mut Out) -> io::Result<()> {
    let pair = |cell: &Cell| [cell.row, cell.col];
    let next = hint.next().iter().map(|(cell, verdict)| json!({"cell": pair(cell), "verdict": verdict.to_string()}));
    let keys = [
        ("beginning", json!(hint.beginning().iter().map(pair).collect_vec())),
        ("verdict", json!(hint.verdict().to_string())),
        ("next", next.collect()),
        ("lost_at", json!(hint.lost_at())),
        ("reason", json!(hint.reason())),
        ("marked", json!(hint.marked_cells().iter().map(pair).collect_vec())),
    ];
    keys.iter().try_for_each(|(key, value)| write!(out, r#","{key}":{value}"#))
}

fn text(hint: &Hint, out: &mut Out) -> io::Result<()> {
    let question = hint.question();
    let has_board = question.rows().max(question.cols()) <= MAX_DIAGRAM_SIDE;
    if has_board {
        board(hint, out)?;
    }
    let mut key = Vec::new();
    for (wanted, sign, meaning) in SIGNS {
        let cells = hint.next().iter().filter(|&&(_, verdict)| verdict == wanted).map(|&(cell, _)| cell).collect_vec();
        if !cells.is_empty() {
            key.push(format!("{sign}  {meaning}: {}\n", words::cells(question, cells)));
        }
    }
    if has_board {
        key.extend(hint.losing_cell().map(|_| "!  the tour was lost here\n".to_owned()));
        if hint.marked_cells().iter().any(|&cell| Some(cell) != hint.losing_cell()) {
            key.push("*  named in the reason\n".to_owned());
        }
    }
    if !key.is_empty() {
        writeln!(out, "{}", key.concat())?;
    }
    writeln!(out, "{}", hint.reason())
}

/// A sign stands before a number, or in place of a free cell's dot.
fn board(hint: &Hint, out: &mut Out) -> io::Result<()> {
    let question = hint.question();
    let played = hint.beginning().iter().copied().zip(1..);
    let numbers: FxHashMap<Cell, u32> = question.numbered().into_iter().chain(played).collect();
    let marked: FxHashSet<Cell> = hint.marked_cells().iter().copied().collect();
    let shown = |cell| {
        let mut signs = String::new();
        if hint.losing_cell() == Some(cell) {
            signs.push('!');
        } else if marked.contains(&cell) {
            signs.push('*');
        }
        signs.extend(
            SIGNS.iter().filter(|&&(verdict, ..)| hint.next().contains(&(cell, verdict))).map(|(_, sign, _)| sign),
        );
        match numbers.get(&cell) {
            Some(&number) => format!("{signs}{}", question.shown(number)),
            None if signs.is_empty() => ".".to_owned(),
            None => signs,
        }
    };
    writeln!(out, "{}", chart(question, shown))
}

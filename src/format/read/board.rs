//! Reads a board from text: a line for each row, and a mark for each cell or hole.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::division::{Division, is_same};
use super::rows::{self, Row};
use super::source::{Stream, whole};
use super::{Reader, admit_marked, asp, at_line, comment_args, quoted, whole_number};
use crate::{Cell, Error, Format, Question, QuestionBuilder, Result};

const NAME_THE_MARK: &str = "name the mark of a cell with --cell-char, which makes holes of the rest";

/// What the rows have said so far.
#[derive(Default)]
struct Drawing<'a> {
    rows: u32,
    cols: u32,
    holes: Vec<Cell>,
    clues: Vec<(Cell, u32)>,
    start_mark: Option<String>,
    starts: Vec<Cell>,
    /// For each letter or digit that became a hole, its cell if it stands only once.
    letters: BTreeMap<&'a str, Option<Cell>>,
}

pub(super) fn read(text: Stream, reader: &Reader, notes: &mut Vec<String>) -> Result<QuestionBuilder> {
    if let Some(format @ (Format::Moves | Format::Algebraic)) = reader.format {
        return Err(Error::Options(format!("a board is read as grid, csv, json or png, not as {format}")));
    }
    let bytes = whole(text)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')));
    let own: String = reader.cell_mark.iter().flat_map(|mark| mark.chars()).chain(reader.start_char).collect();
    let comment = |line| comment_in(line).filter(|comment| !own.contains('%') || comment.contains("knightsat"));
    let content = lines.clone().filter(|&(_, line)| comment(line).is_none());

    let first = content.clone().find(|(_, line)| !line.trim().is_empty() && !line.starts_with("```"));
    let mut board = if first.is_some_and(|(_, line)| asp::is_facts(line)) {
        asp::read(content.filter(|(_, line)| !line.starts_with("```")))?
    } else {
        drawn(rows::find(content, &own)?, reader, notes)?
    };
    for (number, line) in lines {
        if let Some(comment) = comment(line) {
            board = board.args(comment_args(comment)).map_err(|error| at_line(number, error))?;
        }
    }
    Ok(board)
}

fn comment_in(line: &str) -> Option<&str> {
    let start = line.find("% knightsat -").unwrap_or(0);
    line[start..].trim_start().trim_start_matches(['"', ',', ';']).strip_prefix('%')
}

fn drawn(mut rows: Vec<Row>, reader: &Reader, notes: &mut Vec<String>) -> Result<QuestionBuilder> {
    let cell_mark = reader.cell_mark.as_deref();
    // Only where an empty field is a cell can separators at the end of a line be more than padding.
    let has_dots = rows.iter().any(|row| row.text.split([',', ';', '\t', '|', '"', ' ']).any(|mark| mark == "."));
    let has_fields = rows.iter().any(|row| row.text.contains([',', ';', '\t', '|']));
    let is_padded = cell_mark.is_some() || has_dots || !has_fields || rows.iter().any(|row| row.text.contains(".."));
    let separators = |rows: &[Row]| rows.iter().map(|row| row.text.matches([',', ';']).count()).sum::<usize>();
    let separators_as_saved = separators(&rows);
    if is_padded {
        let is_padding = |mark: char| {
            (mark.is_whitespace() || ",;".contains(mark)) && !cell_mark.is_some_and(|cell| cell.contains(mark))
        };
        rows.iter_mut().for_each(|row| row.text = row.text.trim_end_matches(is_padding).trim_end_matches(",\"\""));
        rows = without_empty(rows);
    }
    if rows.is_empty() {
        return Err(Error::Input(
            "the file has no rows; write a line for each, of . for a cell and # for a hole".into(),
        ));
    }

    let texts = rows.iter().map(|row| row.text).collect_vec();
    let mut drawing = Drawing { start_mark: reader.start_char.map(String::from), ..Drawing::default() };
    let division = cell_mark.map_or_else(|| Division::of_plain(&texts), |cell| Division::of_marked(&texts, cell));
    match cell_mark {
        Some(cell) => drawing.add_marked(&rows, &division, cell, notes)?,
        None => drawing.add_plain(&rows, &division, is_padded)?,
    }
    let size = format!("{}x{}", drawing.rows, drawing.cols);
    let has_empty_field = rows.iter().enumerate().any(|(at, row)| division.marks(at, row.text).any(str::is_empty));
    if cell_mark.is_none() && has_empty_field && matches!(division, Division::Fields(_)) {
        notes.push(format!(
            "each empty field is a cell, so the board is {size}; if not, write . for each cell and # for each hole"
        ));
    } else if cell_mark.is_none() && separators(&rows) < separators_as_saved {
        notes.push(format!(
            "empty fields that end a row were passed over, so the board is {size}; if they are cells, write . in each"
        ));
    }
    let blanks = rows.iter().skip(1).map(|row| row.blanks);
    if let (None, Some(place)) = (cell_mark, blanks.clone().position_max().filter(|_| !blanks.clone().all_equal())) {
        let line = rows[place + 1].line;
        notes.push(format!(
            "the blank line above line {line} was passed over, so the board is {size}; if it parts two boards, keep one"
        ));
    }
    drawing.finish(notes)
}

/// Counts each empty row as a blank line above the next.
fn without_empty(rows: Vec<Row>) -> Vec<Row> {
    let absorb = |above: Row<'_>| above.blanks + 1;
    let rows = rows.into_iter().coalesce(|above, row| match above.text {
        "" => Ok(Row { blanks: row.blanks + absorb(above), ..row }),
        _ => Err((above, row)),
    });
    rows.filter(|row| !row.text.is_empty()).collect()
}

impl<'a> Drawing<'a> {
    /// Rows of `.`, `#` and clues, all of one length.
    fn add_plain(&mut self, rows: &[Row], division: &Division, is_padded: bool) -> Result<()> {
        let is_joined = matches!(division, Division::Characters);
        let blanks_before = |row: &Row| division.marks(0, row.text).take_while(|mark| mark.trim().is_empty()).count();
        let margin = match division {
            Division::Fields(_) if is_padded => rows.iter().map(blanks_before).min().unwrap_or(0),
            _ => 0,
        };
        for (at, row) in rows.iter().enumerate() {
            let mut cell = Cell::new(at as u32 + 1, 0);
            for mark in division.marks(at, if is_joined { row.text.trim_start() } else { row.text }).skip(margin) {
                cell.col += 1;
                match (mark, whole_number(mark)) {
                    _ if self.start_mark.as_deref() == Some(mark) => self.starts.push(cell),
                    (".", _) => {}
                    ("", _) if matches!(division, Division::Fields(_)) => {}
                    ("#", _) => self.holes.push(cell),
                    (_, Some(number @ 1..)) if !is_joined => self.clues.push((cell, number)),
                    _ => return Err(unknown_mark(row.line, mark, is_joined)),
                }
                admit_marked(self.holes.len() + self.clues.len() + self.starts.len())?;
            }
            if at > 0 && cell.col != self.cols {
                let (found, first, wanted) = (cell.col, rows[0].line, self.cols);
                let cause = format!("this row has {found} marks, but line {first} has {wanted}");
                let cure = if is_padded { ", or make holes of what is missing with --cell-char ." } else { "" };
                return Err(at_line(row.line, format!("{cause}; give every row a mark for each column{cure}")));
            }
            (self.rows, self.cols) = (cell.row, cell.col);
        }
        if self.has_one_number_for_a_mark() {
            let (cell, number) = self.clues[1];
            let cause = format!("{number} stands more than once, so it is no clue");
            return Err(at_line(rows[cell.row as usize - 1].line, format!("{cause}; {NAME_THE_MARK}")));
        }
        Ok(())
    }

    /// Rows on which `cell_mark` is a cell, a number that stands apart a clue, and all else a hole.
    fn add_marked(
        &mut self,
        rows: &[Row<'a>],
        division: &'a Division,
        cell_mark: &str,
        notes: &mut Vec<String>,
    ) -> Result<()> {
        let is_joined = matches!(division, Division::Characters);
        if matches!(division, Division::Unclear)
            || (is_joined && rows.iter().any(|row| row.text.trim_start_matches('\t').contains('\t')))
        {
            return Err(Error::Input(
                "the marks do not line up in columns; write a mark for each hole too, such as #".into(),
            ));
        }
        let widths = rows.iter().enumerate().map(|(at, row)| division.marks(at, row.text).count());
        self.cols = widths.max().unwrap_or(0) as u32;
        let is_double_spaced = rows.len() > 2 && rows[1..].iter().all(|row| row.blanks > 0);
        let mut has_cell = false;
        for (at, row) in rows.iter().enumerate() {
            let blanks = if at == 0 || is_double_spaced { 0 } else { row.blanks };
            if blanks > 0 && notes.is_empty() {
                notes
                    .push(format!("a blank line above line {} is a row of holes; take it out if it is none", row.line));
            }
            for _ in 0..blanks {
                self.add_row(std::iter::empty(), cell_mark, is_joined)?;
            }
            has_cell |= self.add_row(division.marks(at, row.text), cell_mark, is_joined)?;
        }
        if !has_cell {
            let mark = quoted(cell_mark);
            return Err(Error::Input(format!("the file has no {mark} that stands by itself; {NAME_THE_MARK}")));
        }
        if self.has_one_number_for_a_mark() {
            notes.push(format!("{} stands more than once, so it was read as a hole and not a clue", self.clues[0].1));
            self.holes.extend(self.clues.drain(..).map(|(cell, _)| cell));
        }
        Ok(())
    }

    /// Returns whether the row has the mark of a cell.
    fn add_row(&mut self, marks: impl Iterator<Item = &'a str>, cell_mark: &str, is_joined: bool) -> Result<bool> {
        self.rows += 1;
        let mut has_cell = false;
        for (col, mark) in (1..=self.cols).zip(marks.chain(std::iter::repeat(""))) {
            let cell = Cell::new(self.rows, col);
            if self.start_mark.as_deref() == Some(mark) {
                self.starts.push(cell);
            } else if is_same(mark, cell_mark) {
                has_cell = true;
            } else if let (Some(number @ 1..), false) = (whole_number(mark), is_joined) {
                self.clues.push((cell, number));
            } else {
                self.holes.push(cell);
                if mark.chars().exactly_one().is_ok_and(|mark| mark.is_alphanumeric() || "@♘♞".contains(mark)) {
                    self.letters.entry(mark).and_modify(|only| *only = None).or_insert(Some(cell));
                }
            }
            admit_marked(self.holes.len() + self.clues.len() + self.starts.len())?;
        }
        Ok(has_cell)
    }

    /// Whether what looks like clues is one number again and again, as on a board of 0 and 1.
    fn has_one_number_for_a_mark(&self) -> bool {
        self.clues.len() > 1 && self.clues.iter().map(|(_, number)| number).all_equal()
    }

    fn finish(self, notes: &mut Vec<String>) -> Result<QuestionBuilder> {
        let mut board = Question::board(self.rows, self.cols);
        board.holes = self.holes;
        board = self.clues.into_iter().fold(board, |board, (cell, number)| board.clue(cell, number));
        let Some(mark) = self.start_mark else {
            for (mark, cell) in self.letters.into_iter().filter_map(|(mark, only)| Some((mark, only?))).take(3) {
                let or_title = if cell.row == 1 { "; if its line is a title, take that out" } else { "" };
                notes.push(format!(
                    "{mark} at {cell} was read as a hole; if it is the start, add --start-char {mark}{or_title}"
                ));
            }
            return Ok(board);
        };
        match self.starts[..] {
            [start] => Ok(board.start(start)),
            _ => Err(Error::Input(format!(
                "the mark of the start must stand once, but {mark:?} stands {} times",
                self.starts.len()
            ))),
        }
    }
}

fn unknown_mark(line: usize, mark: &str, is_joined: bool) -> Error {
    let mark = if mark.trim().is_empty() { "a blank".to_owned() } else { quoted(mark) };
    let clues = if is_joined { "clues need spaces between all marks" } else { "clues count from 1" };
    at_line(
        line,
        format!(
            "{mark} is not a mark: . is a cell, # a hole, and {clues}. If the file has other marks, \
             {NAME_THE_MARK}, or that of the start with --start-char"
        ),
    )
}

//! Reads a board from text: a line for each row, with its marks side by side, apart, or as CSV.

use std::cmp::Ordering;

use itertools::Itertools;

use super::source::{Stream, whole};
use super::{admit_marked, asp, at_line, comment_args, quoted, whole_number};

use crate::{Cell, Error, Format, Question, QuestionBuilder, Result};

/// How a line divides into marks.
#[derive(Clone, Copy, PartialEq)]
enum Division {
    Characters,
    Words,
    Fields(char),
}

pub(super) fn read(text: Stream, format: Option<Format>, cell_char: Option<char>) -> Result<QuestionBuilder> {
    if let Some(format @ (Format::Moves | Format::Algebraic)) = format {
        return Err(Error::Options(format!("a board is read as grid, csv, json or png, not as {format}")));
    }
    let bytes = whole(text)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines = (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')));
    let comment = |line| comment_in(line).filter(|_| cell_char != Some('%') || line.contains("knightsat"));
    // Excel's first line may name its separator, and Markdown fences a board.
    let is_wrapping = |line: &str| line.starts_with("sep=") || line.starts_with("```");
    let rows = lines.clone().filter(|&(_, line)| comment(line).is_none() && !is_wrapping(line));

    let mut board = match (rows.clone().find(|(_, line)| !line.trim().is_empty()), cell_char) {
        (Some((_, first)), _) if asp::is_facts(first) => asp::read(rows)?,
        (_, Some(mark)) => drawn(rows, mark, format == Some(Format::Csv))?,
        (_, None) => marked(rows)?,
    };
    for (number, line) in lines {
        if let Some(comment) = comment(line) {
            board = board.args(comment_args(comment)).map_err(|error| at_line(number, error))?;
        }
    }
    Ok(board)
}

fn comment_in(line: &str) -> Option<&str> {
    line.trim_start().trim_start_matches('"').strip_prefix('%')
}

/// A board of `.`, `#` and clues.
fn marked<'a>(lines: impl Iterator<Item = (usize, &'a str)> + Clone) -> Result<QuestionBuilder> {
    let division = Division::of(lines.clone().map(|(_, line)| line));
    // Where cells are dots, separators at the end of a line are only padding.
    let has_dots = lines.clone().any(|(_, line)| line.contains('.') && division.marks(line).contains("."));
    let is_padding = |mark: char| match division {
        Division::Fields(separator) if mark == separator => has_dots,
        _ => mark.is_whitespace(),
    };
    let rows = lines.map(|(number, line)| (number, line.trim_end_matches(is_padding)));

    let (mut board, mut first_line) = (Question::board(0, 0), 0);
    for (line, text) in rows.filter(|(_, text)| !text.is_empty()) {
        let mut cell = Cell::new(board.rows + 1, 0);
        for mark in division.marks(if division == Division::Characters { text.trim_start() } else { text }) {
            cell.col += 1;
            match mark {
                "." | "" => {}
                "#" => add_hole(&mut board, cell)?,
                _ => {
                    let clue = whole_number(mark).filter(|&number| number > 0 && division != Division::Characters);
                    add_clue(&mut board, cell, clue.ok_or_else(|| unknown_mark(line, mark, division))?)?;
                }
            }
        }
        if board.rows == 0 {
            (board.cols, first_line) = (cell.col, line);
        }
        let cure = match cell.col.cmp(&board.cols) {
            Ordering::Equal => None,
            _ if division == Division::Characters => {
                Some("fill the short row, or make its end holes with --cell-char .")
            }
            _ => Some("give every row a mark for each column"),
        };
        if let Some(cure) = cure {
            let (found, wanted) = (cell.col, board.cols);
            return Err(at_line(
                line,
                format!("this row has {found} marks, but line {first_line} has {wanted}; {cure}"),
            ));
        }
        board.rows += 1;
    }
    if board.rows == 0 {
        return Err(Error::Input(
            "the file has no rows; write a line for each, of . for a cell and # for a hole".into(),
        ));
    }
    Ok(board)
}

/// A board on which `cell_char` is a cell and all else a hole. Blank lines count between rows only.
fn drawn<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
    cell_char: char,
    is_csv: bool,
) -> Result<QuestionBuilder> {
    let lines = lines.map(|(_, line)| line.trim_end_matches(|mark: char| mark.is_whitespace() && mark != cell_char));
    let lines = lines.skip_while(|line| line.is_empty());
    let division = if is_csv { Division::of(lines.clone()) } else { Division::Characters };
    let cell_mark = cell_char.to_string();
    if !lines.clone().any(|line| line.contains(cell_char)) {
        return Err(Error::Input(format!("the file has no {cell_char:?}; give --cell-char the mark of its cells")));
    }
    let filled = lines.clone().zip(1..).filter(|(line, _)| !line.is_empty());
    let (rows, cols) = filled.fold((0, 0), |(_, cols), (line, row)| (row, division.marks(line).count().max(cols)));

    let mut board = Question::board(rows, cols as u32);
    for (line, row) in lines.zip(1..=rows) {
        let mut marks = division.marks(line);
        for col in 1..=board.cols {
            if marks.next() != Some(&cell_mark) {
                add_hole(&mut board, Cell::new(row, col))?;
            }
        }
    }
    Ok(board)
}

impl Division {
    fn of<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Self {
        let has = |mark: char| lines.clone().any(|line| line.contains(mark));
        if let Some(separator) = [',', ';'].into_iter().find(|&mark| has(mark)) {
            return Self::Fields(separator);
        }
        if has('\t') && !has('.') {
            return Self::Fields('\t');
        }
        let mut lines = lines.map(str::trim);
        // A board of one column has its marks apart, though there is no space to show it.
        let is_one_mark = |line: &str| line.len() <= 1 || line.bytes().all(|byte| byte.is_ascii_digit());
        let is_column = lines.clone().all(is_one_mark) && lines.clone().any(|line| line.len() == 1);
        let is_apart = |line: &str| line.split_whitespace().nth(1).is_some();
        let is_joined = |line: &str| ["..", ".#", "#."].iter().any(|pair| line.contains(pair));
        if is_column || (lines.clone().any(is_apart) && !lines.any(is_joined)) { Self::Words } else { Self::Characters }
    }

    fn marks<'a>(self, line: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Characters => Box::new(line.split_inclusive(|_| true)),
            Self::Words => Box::new(line.split_whitespace()),
            Self::Fields(separator) => {
                Box::new(line.split(separator).map(|field| field.trim().trim_matches('"').trim()))
            }
        }
    }
}

fn add_hole(board: &mut QuestionBuilder, cell: Cell) -> Result<()> {
    board.holes.push(cell);
    admit_marked(board.holes.len() + board.rules.len())
}

fn add_clue(board: &mut QuestionBuilder, cell: Cell, number: u32) -> Result<()> {
    board.rules.push(crate::question::Rule::Clue { number, cell });
    admit_marked(board.holes.len() + board.rules.len())
}

fn unknown_mark(line: usize, mark: &str, division: Division) -> Error {
    let flags = if division == Division::Characters { "--cell-char" } else { "--input-format csv --cell-char" };
    let clues =
        if division == Division::Characters { "clues need spaces between all marks" } else { "clues count from 1" };
    at_line(
        line,
        format!(
            "{} is not a mark: . is a cell, # a hole, {clues}, and a title starts with %. \
             If the file has other marks, name the one for a cell with {flags}",
            quoted(mark)
        ),
    )
}

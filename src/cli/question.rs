//! The arguments that every question takes. The library reads their values, as it does in a board file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use knightsat::{Answer, Format, Question, QuestionBuilder, Reader};

use super::input;

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(super) struct QuestionArgs {
    /// Rows by columns, as in 8x16; one number is a square
    #[arg(conflicts_with = "board", help_heading = None)]
    size: Option<String>,
    /// A shaped board, a puzzle or a saved answer, in place of the size; - is standard input
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Read the board one character a column: this one is a cell, and all else a hole
    #[arg(long, value_name = "C", requires = "board", allow_hyphen_values = true)]
    cell_char: Option<char>,
    /// Settle a file that could be two things: grid, moves, algebraic, csv, json or png
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<Format>,
    /// Any path through all cells (the default)
    #[arg(long, conflicts_with = "closed")]
    open: bool,
    /// The last cell is a move away from the first
    #[arg(long)]
    closed: bool,
    /// The cell numbered 1: ROW,COL from 1,1 at the top left, or chess notation from a1 at the bottom left
    #[arg(long, value_name = "CELL")]
    pub(super) start: Option<String>,
    /// The cell numbered last
    #[arg(long, value_name = "CELL")]
    pub(super) end: Option<String>,
    /// Leave a cell out (repeats)
    #[arg(long, value_name = "CELL")]
    hole: Vec<String>,
    /// That cell is numbered N (repeats)
    #[arg(long, value_name = "CELL=N")]
    clue: Vec<String>,
    /// The tour makes this move, in this direction (repeats)
    #[arg(long = "move", value_name = "CELL:CELL")]
    moves: Vec<String>,
    /// Another piece; the knight is 1,2
    #[arg(long, value_name = "A,B")]
    leaper: Option<String>,
    /// Join the left edge to the right, or also the top to the bottom
    #[arg(long, value_parser = ["cylinder", "torus"])]
    wrap: Option<String>,
    /// The closed tour's diagram is unchanged by this turn
    #[arg(long, value_parser = ["half", "quarter"])]
    symmetry: Option<String>,
}

impl QuestionArgs {
    pub(super) fn question(&self) -> Result<Question> {
        let board =
            self.board(self.reader())?.context("there is no board; give a size such as 8x8, or --board FILE")?;
        Ok(board.args(self.words())?.build()?)
    }

    /// A saved or pasted answer, checked against as much of a question as was given.
    pub(super) fn answer_in(&self, path: &Path) -> Result<Answer> {
        let mut reader = self.reader().args(self.words());
        if let Some(board) = self.board(Reader::new())? {
            reader = reader.question(board);
        }
        input::read(path, |file| reader.answer(file))
    }

    fn reader(&self) -> Reader {
        self.input_format.into_iter().fold(Reader::new(), Reader::format)
    }

    fn board(&self, reader: Reader) -> Result<Option<QuestionBuilder>> {
        let reader = self.cell_char.into_iter().fold(reader, Reader::cell_char);
        match (&self.size, &self.board) {
            (Some(size), _) => Ok(Some(size.parse()?)),
            (None, Some(path)) => input::read(path, |file| reader.board(file)).map(Some),
            (None, None) => Ok(None),
        }
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        let switches = [("--open", self.open), ("--closed", self.closed)];
        let options = [
            ("--start", self.start.as_slice()),
            ("--end", self.end.as_slice()),
            ("--hole", &self.hole),
            ("--clue", &self.clue),
            ("--move", &self.moves),
            ("--leaper", self.leaper.as_slice()),
            ("--wrap", self.wrap.as_slice()),
            ("--symmetry", self.symmetry.as_slice()),
        ];
        let pairs = options.into_iter().flat_map(|(flag, values)| values.iter().flat_map(move |value| [flag, value]));
        switches.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).chain(pairs)
    }
}

//! The arguments that every question takes. The library reads their values, as it does in a board file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use knightsat::{Answer, Format, Question, QuestionBuilder, Reader};

use super::input;
use super::rules::RuleArgs;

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
    #[command(flatten)]
    pub(super) rules: RuleArgs,
}

impl QuestionArgs {
    pub(super) fn question(&self) -> Result<Question> {
        let board =
            self.board(self.reader())?.context("there is no board; give a size such as 8x8, or --board FILE")?;
        Ok(board.args(self.rules.words())?.build()?)
    }

    /// A saved or pasted answer, checked against as much of a question as was given.
    pub(super) fn answer_in(&self, path: &Path) -> Result<Answer> {
        let mut reader = self.reader().args(self.rules.words());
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
            (Some(size), _) => match size.parse() {
                Err(_) if Path::new(size).is_file() => bail!("{size} is a file, and not a size; put --board before it"),
                board => Ok(Some(board?)),
            },
            (None, Some(path)) => input::read(path, |file| reader.board(file)).map(Some),
            (None, None) => Ok(None),
        }
    }
}

//! A question as JSON, both ways. Every JSON file holds one.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::question::KNIGHT;
use crate::{Cell, Error, Question, QuestionBuilder, Result};

/// The version of the JSON formats.
pub(crate) const VERSION: u32 = 1;

type Pair = (u32, u32);

/// An unknown key is refused: it would be a part of the question that no check has seen.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedQuestion {
    rows: u32,
    cols: u32,
    #[serde(default)]
    closed: bool,
    start: Option<Pair>,
    end: Option<Pair>,
    #[serde(default)]
    holes: Vec<Pair>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clues: Vec<SavedClue>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<(Pair, Pair)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaper: Option<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedClue {
    cell: Pair,
    number: u32,
}

impl SavedQuestion {
    pub(crate) fn new(question: &Question) -> Self {
        let pair = |cell: Cell| (cell.row, cell.col);
        Self {
            rows: question.rows(),
            cols: question.cols(),
            closed: question.is_closed(),
            start: question.start().map(pair),
            end: question.end().map(pair),
            holes: question.holes().iter().copied().map(pair).collect(),
            clues: question.clues().iter().map(|&(cell, number)| SavedClue { cell: pair(cell), number }).collect(),
            moves: question.moves().iter().map(|&(from, to)| (pair(from), pair(to))).collect(),
            leaper: Some(question.leaper()).filter(|&leaper| leaper != KNIGHT),
            wrap: question.wrap().map(|wrap| wrap.to_string()),
            symmetry: question.symmetry().map(|symmetry| symmetry.to_string()),
        }
    }

    pub(super) fn into_builder(self) -> Result<QuestionBuilder> {
        let (a, b) = self.leaper.unwrap_or(KNIGHT);
        Ok(QuestionBuilder {
            closed: self.closed,
            start: self.start.map(Cell::from),
            end: self.end.map(Cell::from),
            holes: self.holes.into_iter().map_into().collect(),
            clues: self.clues.into_iter().map(|clue| (clue.cell.into(), clue.number)).collect(),
            moves: self.moves.into_iter().map(|(from, to)| (from.into(), to.into())).collect(),
            wrap: self.wrap.map(|name| name.parse()).transpose()?,
            symmetry: self.symmetry.map(|name| name.parse()).transpose()?,
            ..Question::board(self.rows, self.cols).leaper(a, b)
        })
    }
}

/// The question as one line of JSON.
pub(crate) fn question_to_json(question: &Question) -> String {
    serde_json::to_string(&SavedQuestion::new(question)).expect("numbers and names are always JSON")
}

/// Reads what [`question_to_json`] wrote.
pub(crate) fn question_from_json(text: &str) -> Result<Question> {
    let saved: SavedQuestion =
        serde_json::from_str(text).map_err(|error| Error::Input(format!("the saved question is damaged: {error}")))?;
    saved.into_builder()?.build()
}

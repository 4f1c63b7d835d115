//! A question as JSON, both ways. Every JSON file holds one.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::question::Rule;
use crate::{Cell, Error, Piece, Question, QuestionBuilder, Result, Symmetry, Wrap};

/// The latest version of the formats that hold a question. Every earlier one is read too.
pub(crate) const LATEST_VERSION: u32 = 2;

impl Question {
    /// The earliest version of the formats that can hold this question, which is the one that it is saved in.
    pub(crate) fn format_version(&self) -> u32 {
        let is_in_version_1 = |rule: &Rule| match rule {
            Rule::Start(_) | Rule::End(_) | Rule::Move(..) | Rule::Clue { .. } => true,
            Rule::Symmetry(symmetry) => self.is_closed() && matches!(symmetry, Symmetry::Half | Symmetry::Quarter),
            Rule::Link(..) | Rule::Forbid(..) | Rule::Unclosable | Rule::Magic(_) => false,
        };
        let board_is_in_version_1 = self.leaps().len() == 1 && !self.wrap().is_some_and(Wrap::is_twisted);
        if board_is_in_version_1 && self.rules().iter().all(is_in_version_1) { 1 } else { 2 }
    }
}

type Pair = (u32, u32);

/// An unknown key is refused: it would be a part of the question that no check has seen.
#[derive(Default, Serialize, Deserialize)]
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    links: Vec<(Pair, Pair)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forbidden: Vec<(Pair, Pair)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaper: Option<Pair>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    piece: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrap: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unclosable: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    magic: Vec<String>,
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
        let mut saved = Self {
            rows: question.rows(),
            cols: question.cols(),
            closed: question.is_closed(),
            holes: question.holes().iter().copied().map(pair).collect(),
            wrap: question.wrap().map(|wrap| wrap.to_string()),
            ..Self::default()
        };
        match question.leaps() {
            _ if question.piece().is_knight() => {}
            &[leap] => saved.leaper = Some(leap),
            leaps => saved.piece = leaps.to_vec(),
        }
        for &rule in question.rules() {
            match rule {
                Rule::Start(cell) => saved.start = Some(pair(cell)),
                Rule::End(cell) => saved.end = Some(pair(cell)),
                Rule::Move(from, to) => saved.moves.push((pair(from), pair(to))),
                Rule::Link(a, b) => saved.links.push((pair(a), pair(b))),
                Rule::Forbid(a, b) => saved.forbidden.push((pair(a), pair(b))),
                Rule::Symmetry(symmetry) => saved.symmetry = Some(symmetry.to_string()),
                Rule::Unclosable => saved.unclosable = true,
                Rule::Magic(lines) => saved.magic.push(lines.to_string()),
                Rule::Clue { number, cell } => saved.clues.push(SavedClue { cell: pair(cell), number }),
            }
        }
        saved
    }

    pub(super) fn into_builder(self) -> Result<QuestionBuilder> {
        // Naming every key makes a new one that is not read back an error of the compiler.
        let Self {
            rows,
            cols,
            closed,
            start,
            end,
            holes,
            clues,
            moves,
            links,
            forbidden,
            leaper,
            piece,
            wrap,
            symmetry,
            unclosable,
            magic,
        } = self;
        let mut asked = Question::board(rows, cols);
        asked.closed = closed;
        asked.holes = holes.into_iter().map_into().collect();
        asked.wrap = wrap.map(|name| name.parse()).transpose()?;
        match (leaper, piece.is_empty()) {
            (None, true) => {}
            (None, false) => asked.piece = Piece::new(piece),
            (Some(leap), true) => asked.piece = Piece::new([leap]),
            (Some(_), false) => return Err(Error::Input("the question has a leaper and a piece; keep one".into())),
        }
        let rules = &mut asked.rules;
        rules.extend(start.map(|cell| Rule::Start(cell.into())));
        rules.extend(end.map(|cell| Rule::End(cell.into())));
        rules.extend(clues.into_iter().map(|clue| Rule::Clue { number: clue.number, cell: clue.cell.into() }));
        rules.extend(moves.into_iter().map(|(from, to)| Rule::Move(from.into(), to.into())));
        rules.extend(links.into_iter().map(|(a, b)| Rule::link(a.into(), b.into())));
        rules.extend(forbidden.into_iter().map(|(a, b)| Rule::forbid(a.into(), b.into())));
        rules.extend(symmetry.map(|name| name.parse().map(Rule::Symmetry)).transpose()?);
        rules.extend(unclosable.then_some(Rule::Unclosable));
        for lines in magic {
            rules.push(Rule::Magic(lines.parse()?));
        }
        Ok(asked)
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

//! The readers. A file is recognised by its content, and every answer is checked on the way in.

mod asp;
mod bitmap;
mod board;
mod labels;
mod layout;
mod listing;
mod saved;
mod source;
mod text_tour;
mod tokens;

use std::io::Read;

use itertools::{Itertools, chain};
use source::Source;

use crate::watch::Watch;
use crate::{Answer, Cause, Error, Format, NoTour, Question, QuestionBuilder, Result, Tour, Unknown};

/// Reads boards and answers, as this crate writes them and as people save or paste them.
///
/// ```
/// use knightsat::{Reader, Verdict};
///
/// let board = Reader::new().args(["--closed"]).board("...\n.#.\n...\n".as_bytes())?.build()?;
/// assert_eq!(board.to_string(), "3x3 --closed --hole 2,2");
///
/// let answer = Reader::new().question(board.to_builder()).answer("a1 c2 a3 b1 c3 a2 c1 b3".as_bytes())?;
/// assert_eq!(answer.verdict(), Verdict::Tour);
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    format: Option<Format>,
    cell_char: Option<char>,
    question: Option<QuestionBuilder>,
    args: Vec<String>,
}

impl Reader {
    /// A reader that takes everything from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Settles a file that could be two things.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Reads a board as one character a column: this one is a cell, and all else a hole.
    pub fn cell_char(self, mark: char) -> Self {
        Self { cell_char: Some(mark), ..self }
    }

    /// The question that an answer must answer, in place of the one that its file states or implies.
    pub fn question(self, question: QuestionBuilder) -> Self {
        Self { question: Some(question), ..self }
    }

    /// Adds [arguments](QuestionBuilder::args) to the question, whether that was given or is the file's own.
    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.args.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    /// Reads a board file, a puzzle, CSV, ASP facts, a black and white PNG, or the question in a JSON file.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the file is unreadable or ambiguous; [`Error::Limit`] if it is too large.
    pub fn board(&self, mut file: impl Read) -> Result<QuestionBuilder> {
        let board = match Source::open(&mut file, self.format)? {
            Source::Png(bytes) => bitmap::read(bytes)?,
            Source::Json(text) => saved::read(text)?.question,
            Source::Text(text) => board::read(text, self.format, self.cell_char)?,
        };
        board.args(&self.args)
    }

    /// Reads and checks a JSON answer, or a tour as a grid or a list.
    ///
    /// # Errors
    ///
    /// [`Error::Faults`] if the answer is wrong, or not to the question given; [`Error::Input`] if the file
    /// is unreadable or ambiguous; [`Error::Limit`] if it is too large.
    pub fn answer(&self, mut file: impl Read) -> Result<Answer> {
        match Source::open(&mut file, self.format)? {
            Source::Png(_) => Err(Error::Input("a picture is not read as an answer; save it as json or grid".into())),
            Source::Json(text) => self.saved_answer(saved::read(text)?),
            Source::Text(text) => text_tour::read(text, self).map(Answer::Tour),
        }
    }

    /// The question to check against, if the file's own is `own`.
    fn asked(&self, own: QuestionBuilder) -> Result<Question> {
        self.question.clone().unwrap_or(own).args(&self.args)?.build()
    }

    fn saved_answer(&self, saved: saved::Saved) -> Result<Answer> {
        let asked = self.asked(saved.question.clone())?;
        let own = saved.question.build()?;
        let mismatch = || Error::fault(format!("the file answers {own:#}, which is not {asked:#}"));
        let board = |question: &Question| question.to_builder().board_only();
        match saved.evidence {
            saved::Evidence::Tour(_) if board(&own) != board(&asked) => Err(mismatch()),
            saved::Evidence::Tour(trail) => Tour::new(&asked, trail.cells()).map(Answer::Tour),
            saved::Evidence::Missing(cause) => Err(Error::Input(cause)),
            _ if own != asked => Err(mismatch()),
            saved::Evidence::None(certificate) => NoTour::new(&own, certificate, &Watch::default()).map(Answer::None),
            saved::Evidence::Unknown(reason) => Ok(Answer::Unknown(Unknown::new(&own, Cause::Undecided, reason))),
        }
    }
}

/// Refuses a file that marks too many holes and clues: each takes many times the memory of its mark.
fn admit_marked(count: usize) -> Result<()> {
    const MAX_MARKED: usize = 25_000_000;
    if count > MAX_MARKED {
        return Err(Error::Limit(format!("the file is past the limit of {MAX_MARKED} holes and clues")));
    }
    Ok(())
}

/// The arguments in a comment such as `% knightsat --closed`, given without its `%`.
fn comment_args(comment: &str) -> Vec<String> {
    // A spreadsheet splits the line at the comma in a cell, and saves it with separators and quotes of its own.
    let pieces = comment.split(|mark: char| mark.is_whitespace() || ",;\"".contains(mark));
    let mut words = pieces.filter(|piece| !piece.is_empty()).map(str::to_owned).coalesce(|word, next| {
        let is_one_pair = word.ends_with(char::is_numeric) && next.starts_with(char::is_numeric);
        if is_one_pair { Ok(format!("{word},{next}")) } else { Err((word, next)) }
    });
    match (words.next(), words.next()) {
        (Some(name), Some(flag)) if name == "knightsat" && flag.starts_with('-') => chain([flag], words).collect(),
        _ => Vec::new(),
    }
}

/// A whole number as any program prints one: `58`, `058`, `58.0` or `5.8e+01`.
fn whole_number(word: &str) -> Option<u32> {
    let value: f64 = word.parse().ok().filter(|_| word.starts_with(char::is_numeric))?;
    (f64::from(value as u32) == value).then_some(value as u32)
}

/// The start of a user's text, quoted and escaped for a message.
fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

fn at_line(line: usize, message: impl std::fmt::Display) -> Error {
    Error::Input(format!("line {line}: {message}"))
}

//! The readers. A file is recognised by its content, and every answer is checked on the way in.

mod asp;
mod best;
mod bitmap;
mod blocks;
mod board;
mod columns;
mod damage;
mod division;
mod fit;
mod grid;
mod list;
mod long_tour;
mod objects;
mod readings;
mod records;
mod rows;
mod saved;
mod source;
mod text_tour;
mod tokens;
mod words;

use std::io::Read;

use itertools::{Itertools, chain};
use source::Source;

use super::report::{Path, Report, Speech};
use crate::text::quoted;
use crate::watch::Watch;
use crate::{Answer, Cause, Cell, Error, Format, NoTour, Question, QuestionBuilder, Result, Unknown};

type Beginning = (QuestionBuilder, Vec<Cell>);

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
    cell_mark: Option<String>,
    start_char: Option<char>,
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

    /// [`cell_mark`](Self::cell_mark) for one character.
    pub fn cell_char(self, mark: char) -> Self {
        self.cell_mark(mark)
    }

    /// On a board, this mark is a cell and all else a hole. Where marks stand apart, it may be longer than a
    /// character, and other numbers from 1 are clues.
    pub fn cell_mark(self, mark: impl Into<String>) -> Self {
        Self { cell_mark: Some(mark.into()), ..self }
    }

    /// On a board, this character is a cell, and the start.
    pub fn start_char(self, mark: char) -> Self {
        Self { start_char: Some(mark), ..self }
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
    pub fn board(&self, file: impl Read) -> Result<QuestionBuilder> {
        self.board_with_notes(file).map(|(board, _)| board)
    }

    /// The [`board`](Self::board), and a note on each mark that may have been meant otherwise. Show these to the user.
    ///
    /// # Errors
    ///
    /// As for [`board`](Self::board).
    pub fn board_with_notes(&self, mut file: impl Read) -> Result<(QuestionBuilder, Vec<String>)> {
        let mut notes = Vec::new();
        let board = match Source::open(&mut file, self.format)? {
            Source::Png(bytes) => bitmap::read(bytes)?,
            Source::Json(text) => {
                let mut first = None;
                saved::read(text, |saved| match first.get_or_insert_with(|| saved.question.clone()) {
                    first if *first == saved.question => Ok(()),
                    _ => Err(Error::Input("the file holds several questions; keep one".into())),
                })?;
                first.expect("a file that was read holds an object")
            }
            Source::Text(text) => board::read(text, self, &mut notes)?,
        };
        Ok((board.args(&self.args)?, notes))
    }

    /// Reads and checks every tour and certificate in a file. There is a report for each, and one at least.
    ///
    /// ```
    /// use knightsat::Reader;
    ///
    /// let reports = Reader::new().verify("1 4 . .\n. . 2 .\n3 . . .\n".as_bytes())?;
    /// assert!(reports[0].is_unfinished());
    /// assert_eq!(reports[0].cells().len(), 4);
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if the file is unreadable or ambiguous; [`Error::Limit`] if it is too large. A fault is no error.
    pub fn verify(&self, file: impl Read) -> Result<Vec<Report>> {
        self.reports(file, false)
    }

    /// Reads and checks a file's one answer: in JSON, or a tour as a grid or a list.
    ///
    /// # Errors
    ///
    /// [`Error::Faults`] if the answer is wrong, unfinished, or not to the question given; [`Error::Input`] if the
    /// file is unreadable or ambiguous, or holds several answers; [`Error::Limit`] if it is too large.
    pub fn answer(&self, file: impl Read) -> Result<Answer> {
        Report::only(self.verify(file)?)?.into_answer()
    }

    /// Reads an unfinished tour in any form: the question, whose board is the file's own unless one was given,
    /// and the cells so far. These are a legal path, but need not obey the question's rules.
    ///
    /// # Errors
    ///
    /// As for [`answer`](Self::answer), but that a tour may stop early.
    pub fn beginning(&self, file: impl Read) -> Result<(QuestionBuilder, Vec<Cell>)> {
        self.beginning_with_notes(file).map(|(beginning, _)| beginning)
    }

    /// The [`beginning`](Self::beginning), and a note if its board was guessed. Show these to the user.
    ///
    /// # Errors
    ///
    /// As for [`beginning`](Self::beginning).
    pub fn beginning_with_notes(&self, file: impl Read) -> Result<(Beginning, Vec<String>)> {
        let report = Report::only(self.reports(file, true)?)?;
        let (question, cells) = (report.question().to_builder(), report.cells());
        if report.is_legal_path() {
            return Ok(((question, cells), report.notes().map(str::to_owned).collect()));
        }
        report.into_answer()?;
        Err(Error::Input("the file holds no tour to begin with".into()))
    }

    fn reports(&self, mut file: impl Read, is_beginning: bool) -> Result<Vec<Report>> {
        const MAX_REPORTS: usize = 1_000_000;
        let mut reports = Vec::new();
        let mut take = |report| {
            if reports.len() == MAX_REPORTS {
                return Err(Error::Limit(format!("the file is past the limit of {MAX_REPORTS} tours")));
            }
            reports.push(report);
            Ok(())
        };
        match Source::open(&mut file, self.format)? {
            Source::Png(_) => Err(Error::Input("a picture is not read as an answer; save it as json or grid".into())),
            Source::Json(text) => saved::read(text, |saved| take(self.check_saved(saved)?)),
            Source::Text(text) => text_tour::read(text, self, is_beginning, &mut take),
        }?;
        Ok(reports)
    }

    /// The question to check against, if the file's own is `own`.
    fn builder(&self, own: QuestionBuilder) -> Result<QuestionBuilder> {
        self.question.clone().unwrap_or(own).args(&self.args)
    }

    fn check_saved(&self, saved: saved::Saved) -> Result<Report> {
        let asked = self.builder(saved.question.clone())?.build()?;
        let own = saved.question.build()?;
        let mismatch = || Error::fault(format!("the file answers {own:#}, which is not {asked:#}"));
        let board = |question: &Question| question.to_builder().board_only();
        let answer = match saved.evidence {
            saved::Evidence::Tour(_) if board(&own) != board(&asked) => Err(mismatch()),
            saved::Evidence::Tour(trail) => return Report::of_trail(asked, trail, Speech::PLAIN),
            saved::Evidence::Missing(cause) => Err(Error::Input(cause)),
            _ if own != asked => Err(mismatch()),
            saved::Evidence::Best(saved) => return Report::of_best(asked, saved.check(&own)),
            saved::Evidence::None(certificate) => NoTour::new(&own, certificate, &Watch::default()).map(Answer::None),
            saved::Evidence::Unknown(reason) => Ok(Answer::Unknown(Unknown::new(&own, Cause::Undecided, reason))),
        };
        Report::new(asked, Path::Nothing, answer)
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
        let ends_in_a_pair = word.rsplit([':', '+']).next().is_some_and(|last| last.contains(','));
        let is_one_pair = !ends_in_a_pair && word.ends_with(char::is_numeric) && next.starts_with(char::is_numeric);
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

fn lacks(key: &str) -> String {
    format!("the JSON has no \"{key}\"")
}

fn at_line(line: usize, message: impl std::fmt::Display) -> Error {
    Error::Input(format!("line {line}: {message}"))
}

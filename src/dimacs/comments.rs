//! The comments of an exported CNF, both ways. `docs/dimacs.md` describes the format.

use std::io::{self, Write};

use crate::format::json::{LATEST_VERSION, question_from_json, question_to_json};
use crate::problem::{Link, Vertex};
use crate::sat::text::{Line, split_word};
use crate::{Cell, Encoding, Error, Question, Result};

/// The names of the two vertices that close an open tour.
const ENDS: [&str; 2] = ["start", "end"];

/// What the comments say.
#[derive(Clone, Debug)]
pub(super) struct Comments {
    pub(super) question: Question,
    /// A later release may have encodings that this one lacks.
    pub(super) encoding: String,
    pub(super) revision: u32,
    /// Of the shuffle, if there was one.
    pub(super) seed: Option<u64>,
    /// The variables that draw the tour.
    pub(super) links: Vec<(i32, Link)>,
}

pub(super) fn write(
    out: &mut impl Write,
    question: &Question,
    (encoding, revision): (Encoding, u32),
    seed: Option<u64>,
    links: impl Iterator<Item = (i32, Link)>,
) -> io::Result<()> {
    writeln!(out, "c knightsat format {}", question.format_version())?;
    writeln!(out, "c question {}", question_to_json(question))?;
    writeln!(out, "c encoding {encoding} revision {revision}")?;
    if let Some(seed) = seed {
        writeln!(out, "c shuffled with seed {seed}")?;
    }
    writeln!(out, "c This is the question {question:#}.")?;
    writeln!(
        out,
        "c {}",
        if encoding.is_complete() { "Every model is a tour." } else { "A model may have subtours." }
    )?;
    writeln!(out, "c `knightsat decode THIS_FILE SOLVER_OUTPUT` prints it as a numbered board.")?;
    let way = if encoding == Encoding::Edge { "one way or the other between A and B" } else { "from A to B" };
    writeln!(out, "c By `move V A B`, the variable V is true when the tour goes {way}.")?;
    writeln!(out, "c A cell is ROW,COL from 1,1 at the top left. An open tour is closed through `end` and `start`.")?;
    if encoding.is_complete() {
        writeln!(out, "c The other variables rule out subtours; see encodings/{encoding}.md in knightsat.")?;
    }
    let name = |vertex: Vertex| match (vertex as usize).checked_sub(question.area()) {
        Some(end) => ENDS[end].to_owned(),
        None => question.cell_at(vertex as usize).to_string(),
    };
    links.into_iter().try_for_each(|(variable, (a, b))| writeln!(out, "c move {variable} {} {}", name(a), name(b)))
}

/// Gathers [`Comments`] line by line. Any line that it does not know is for people.
#[derive(Default)]
pub(super) struct Gathered {
    is_ours: bool,
    question: Option<Question>,
    encoding: Option<(String, u32)>,
    seed: Option<u64>,
    links: Vec<(i32, Link)>,
}

impl Gathered {
    /// Takes in a comment, without its `c`.
    pub(super) fn add(&mut self, comment: &str, line: Line) -> Result<()> {
        if let ("question", json) = split_word(comment)
            && json.starts_with('{')
        {
            let question = question_from_json(json).map_err(|error| line.error(format!("is of no use: {error}")))?;
            return match self.question.replace(question) {
                None => Ok(()),
                Some(_) => Err(line.error("holds a second question; keep one formula in a file")),
            };
        }
        let words: Vec<_> = comment.split_whitespace().collect();
        let damaged = || line.error("is a damaged comment; write the file again with `knightsat encode`");
        match words[..] {
            ["knightsat", "format", format] if matches!(format.parse(), Ok(1..=LATEST_VERSION)) => self.is_ours = true,
            ["knightsat", "format", _] => {
                return Err(
                    line.error(format!("names a format past {LATEST_VERSION}; use a later release of knightsat"))
                );
            }
            ["encoding", name, "revision", revision] => {
                self.encoding = Some((name.to_owned(), revision.parse().map_err(|_| damaged())?));
            }
            ["shuffled", "with", "seed", seed] if let Ok(seed) = seed.parse() => self.seed = Some(seed),
            ["move", variable, a, b] if let Ok(variable @ 1..) = variable.parse() => {
                let vertex = |name| self.question.as_ref().and_then(|question| vertex(question, name));
                self.links.push((variable, vertex(a).zip(vertex(b)).ok_or_else(damaged)?));
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Comments> {
        match self {
            Self { is_ours: true, question: Some(question), encoding: Some((encoding, revision)), seed, links } => {
                Ok(Comments { question, encoding, revision, seed, links })
            }
            _ => Err(Error::Input(
                "the comments that say which question this is are missing; give the CNF as `knightsat encode` wrote it"
                    .into(),
            )),
        }
    }
}

fn vertex(question: &Question, name: &str) -> Option<Vertex> {
    let index = match ENDS.iter().position(|&end| end == name) {
        Some(end) => (!question.is_closed()).then_some(question.area() + end)?,
        None => question.index(Cell::parse(name, question.rows()).ok().filter(|&cell| question.contains(cell))?),
    };
    Some(index as Vertex)
}

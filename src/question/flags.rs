//! A question as command-line words, both ways. Board files carry these words too.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::cell::parse_pair;
use super::{KNIGHT, validate};
use crate::{Cell, Error, Question, QuestionBuilder, Result};

/// Reads a size: `8x16`, or `8` for a square.
impl FromStr for QuestionBuilder {
    type Err = Error;

    fn from_str(size: &str) -> Result<Self> {
        let (rows, cols) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
        let side = |text: &str| match text.trim() {
            "" => Err(not_a_size(size)),
            digits if digits.bytes().all(|digit| digit.is_ascii_digit()) => {
                digits.parse().map_err(|_| validate::too_large(size))
            }
            _ => Err(not_a_size(size)),
        };
        Ok(Question::board(side(rows)?, side(cols)?))
    }
}

fn not_a_size(text: &str) -> Error {
    Error::Question(format!(
        "{text:?} is not a size; write ROWSxCOLS as in 8x16, or one number for a square (a file goes after --board)"
    ))
}

impl QuestionBuilder {
    /// Adds arguments as the command line spells them. A later pin or rule replaces an earlier one.
    ///
    /// ```
    /// use knightsat::Question;
    ///
    /// let typed = Question::board(8, 8).args(["--closed", "--start", "a1"])?.build()?;
    /// assert_eq!(typed, Question::board(8, 8).closed().start((8, 1)).build()?);
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut words = words.into_iter().map(|word| word.as_ref().to_owned());
        while let Some(word) = words.next() {
            let (flag, attached) = word.split_once('=').map_or((&*word, None), |(flag, value)| (flag, Some(value)));
            let mut value = || {
                let value = attached.map(str::to_owned).or_else(|| words.next());
                value.ok_or_else(|| Error::Question(format!("{flag} needs a value after it")))
            };
            let rows = self.rows;
            self = match flag {
                "--open" if attached.is_none() => self.open(),
                "--closed" if attached.is_none() => self.closed(),
                "--start" => self.start(Cell::parse(&value()?, rows)?),
                "--end" => self.end(Cell::parse(&value()?, rows)?),
                "--hole" => self.hole(Cell::parse(&value()?, rows)?),
                "--clue" => self.typed_clue(&value()?)?,
                "--move" => self.typed_move(&value()?)?,
                "--leaper" => self.typed_leaper(&value()?)?,
                "--wrap" => self.wrap(value()?.parse()?),
                "--symmetry" => self.symmetry(value()?.parse()?),
                _ => {
                    return Err(Error::Question(format!(
                        "{word:?} is no part of a question; those are --open, --closed, --start, --end, --hole, \
                         --clue, --move, --leaper, --wrap and --symmetry"
                    )));
                }
            };
        }
        Ok(self)
    }

    fn typed_clue(self, text: &str) -> Result<Self> {
        let parts = text.split_once('=').and_then(|(cell, number)| Some((cell, number.trim().parse().ok()?)));
        let (cell, number) = parts.ok_or_else(|| misspelt(text, "a clue", "CELL=NUMBER, as in 2,3=17"))?;
        let cell = Cell::parse(cell, self.rows)?;
        Ok(self.clue(cell, number))
    }

    fn typed_move(self, text: &str) -> Result<Self> {
        let (from, to) = text.split_once(':').ok_or_else(|| misspelt(text, "a move", "CELL:CELL, as in 1,1:2,3"))?;
        let (from, to) = (Cell::parse(from, self.rows)?, Cell::parse(to, self.rows)?);
        Ok(self.with_move(from, to))
    }

    fn typed_leaper(self, text: &str) -> Result<Self> {
        let (a, b) = parse_pair(text).ok_or_else(|| misspelt(text, "a leaper", "A,B, as in 1,2 for the knight"))?;
        Ok(self.leaper(a, b))
    }
}

fn misspelt(text: &str, what: &str, form: &str) -> Error {
    Error::Question(format!("{text:?} is not {what}; write {form}"))
}

impl Question {
    /// The arguments that a grid cannot show: all but the size, the holes and the clues.
    pub(crate) fn rule_args(&self) -> String {
        let mut args = vec![if self.is_closed() { "--closed" } else { "--open" }.to_owned()];
        args.extend(self.start().map(|cell| format!("--start {cell}")));
        args.extend(self.end().map(|cell| format!("--end {cell}")));
        args.extend(self.moves().iter().map(|(from, to)| format!("--move {from}:{to}")));
        args.extend(Some(self.leaper()).filter(|&leaper| leaper != KNIGHT).map(|(a, b)| format!("--leaper {a},{b}")));
        args.extend(self.wrap().map(|wrap| format!("--wrap {wrap}")));
        args.extend(self.symmetry().map(|symmetry| format!("--symmetry {symmetry}")));
        args.join(" ")
    }
}

/// The command-line arguments. With `{:#}`, a long list of holes or clues is counted instead.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const LONGEST_LIST: usize = 6;
        write!(f, "{}x{} {}", self.rows(), self.cols(), self.rule_args())?;
        let mut counted = Vec::new();
        if f.alternate() && self.holes().len() > LONGEST_LIST {
            counted.push(format!("{} holes", self.holes().len()));
        } else {
            self.holes().iter().try_for_each(|hole| write!(f, " --hole {hole}"))?;
        }
        if f.alternate() && self.clues().len() > LONGEST_LIST {
            counted.push(format!("{} clues", self.clues().len()));
        } else {
            self.clues().iter().try_for_each(|(cell, number)| write!(f, " --clue {cell}={number}"))?;
        }
        if counted.is_empty() { Ok(()) } else { write!(f, " with {}", counted.iter().format(" and ")) }
    }
}

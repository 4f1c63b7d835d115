//! Reads an exported CNF back.

use std::io::Read;

use super::comments::{Comments, Gathered};
use super::packed::unpacked;
use crate::check::Clauses;
use crate::encode::require_one_formula;
use crate::sat::text::{Line, Lines, split_word};
use crate::{Error, Question, Result};

/// Well past what any encoding reaches within the limit on clauses.
const MAX_VARIABLES: u32 = 100_000_000;

/// A CNF that this release or an earlier one exported, read back so that a solver's result can be decoded.
///
/// ```
/// use knightsat::{CnfFile, Question, Solver, Verdict};
///
/// let mut dimacs = Vec::new();
/// Solver::new().encode(&Question::board(4, 4).build()?)?.write(&mut dimacs)?;
/// let answer = CnfFile::read(&dimacs[..])?.decode("s UNSATISFIABLE".as_bytes())?;
/// // That is only the solver's word.
/// assert_eq!(answer.verdict(), Verdict::Unknown);
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CnfFile {
    pub(super) comments: Comments,
    pub(super) clauses: Clauses,
}

impl CnfFile {
    /// Reads the comments and the clauses, plain or compressed by gzip or xz. Clauses that were added since do no harm
    /// to decoding.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] if it is not DIMACS, is cut short, or lacks the comments.
    pub fn read(file: impl Read) -> Result<Self> {
        let mut lines = Lines::new(unpacked(file)?);
        let mut gathered = Gathered::default();
        let (variables, promised) = loop {
            let line = lines.next()?.ok_or_else(|| Error::Input(format!("there is no `p cnf` line; {WANTED}")))?;
            match split_word(line.text) {
                ("c", comment) => gathered.add(comment, line)?,
                ("p", sizes) => break header(sizes, line)?,
                ("", _) => {}
                (first, _) if first.starts_with('c') => {}
                _ => return Err(line.error(format!("is neither a comment nor `p cnf`; {WANTED}"))),
            }
        };
        let comments = gathered.finish()?;
        require_one_formula(&comments.question)?;
        if comments.links.iter().any(|&(variable, _)| variable > variables) {
            return Err(Error::Input(format!("the comments name more variables than `p cnf` does; {WANTED}")));
        }

        let (mut clauses, mut clause) = (Clauses::default(), Vec::new());
        clauses.variables = variables;
        while let Some(line) = lines.next()? {
            for literal in line.literals(if line.text.starts_with('c') { "" } else { line.text }, variables) {
                match literal? {
                    0 => clauses.add(clause.drain(..)),
                    literal => clause.push(literal),
                }
            }
        }
        if clauses.len() < promised || !clause.is_empty() {
            let found = clauses.len();
            return Err(Error::Input(format!("the file is cut short, after {found} of {promised} clauses; {WANTED}")));
        }
        Ok(Self { comments, clauses })
    }

    /// The question that the comments name.
    pub fn question(&self) -> &Question {
        &self.comments.question
    }
}

const WANTED: &str = "give the file that `knightsat encode` wrote";

/// The numbers of variables and of clauses.
fn header(sizes: &str, line: Line) -> Result<(i32, usize)> {
    match sizes.split_whitespace().collect::<Vec<_>>()[..] {
        ["cnf", variables, clauses]
            if let (Ok(variables @ ..=MAX_VARIABLES), Ok(clauses)) = (variables.parse(), clauses.parse()) =>
        {
            Ok((variables as i32, clauses))
        }
        _ => Err(line.error(format!("is not `p cnf VARIABLES CLAUSES`, with {MAX_VARIABLES} variables at most"))),
    }
}

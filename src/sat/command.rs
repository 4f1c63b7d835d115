//! Any DIMACS solver, as a program that is given all the clauses afresh for each solve.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::{fmt, iter};

use super::output::{Outcome, read_outcome};
use super::text::{mirrored, write_clause};
use super::varisat::disguised;
use super::{Model, Sat, process};
use crate::check::Clauses;
use crate::watch::Watch;
use crate::{Error, Result};

const CNF: &str = "{cnf}";
const MODEL: &str = "{model}";

/// An external solver's command line. [`Backend::command`](super::Backend::command) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverCommand {
    program: String,
    args: Vec<String>,
}

impl SolverCommand {
    pub(super) fn parse(line: &str) -> Result<Self> {
        let fail = |fault| Error::Options(format!("the solver command {fault}; write it as in 'cadical -q'"));
        let mut words = shlex::split(line).ok_or_else(|| fail("has a quotation that does not end"))?.into_iter();
        Ok(Self { program: words.next().ok_or_else(|| fail("is empty"))?, args: words.collect() })
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.args.iter().any(|arg| arg.contains(placeholder))
    }

    fn with_paths(&self, cnf: &Path, model: &Path) -> std::process::Command {
        let mut command = std::process::Command::new(&self.program);
        let filled = |arg: &String| arg.replace(CNF, &cnf.to_string_lossy()).replace(MODEL, &model.to_string_lossy());
        command.args(self.args.iter().map(filled)).args((!self.mentions(CNF)).then_some(cnf));
        command
    }
}

/// The words, quoted as a shell would need them.
impl fmt::Display for SolverCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = iter::once(&self.program).chain(&self.args).map(String::as_str);
        f.write_str(&shlex::Quoter::new().allow_nul(true).join(words).map_err(|_| fmt::Error)?)
    }
}

pub(super) struct External {
    command: SolverCommand,
    clauses: Clauses,
    /// DIMACS has no first guess. But most solvers try "all false" early, so the guess is disguised as that.
    guess: Model,
    watch: Watch,
}

impl External {
    pub(super) fn new(command: &SolverCommand, guess: Model, watch: &Watch) -> Self {
        Self { command: command.clone(), clauses: Clauses::default(), guess, watch: watch.clone() }
    }

    fn in_file(&self, literal: i32) -> i32 {
        mirrored(disguised(&self.guess, literal), self.clauses.variables)
    }

    fn write_cnf(&self, path: &Path) -> Result<()> {
        let mut out = BufWriter::new(File::create(path)?);
        writeln!(out, "p cnf {} {}", self.clauses.variables, self.clauses.len())?;
        for (turn, clause) in self.clauses.iter().enumerate() {
            self.watch.tick(turn)?;
            write_clause(&mut out, clause.iter().map(|&literal| self.in_file(literal)))?;
        }
        Ok(out.flush()?)
    }

    fn failure(&self, fault: impl fmt::Display) -> Error {
        Error::Solver(format!("the solver {:?} {fault}", self.command.program))
    }

    fn run(&self) -> Result<Outcome> {
        let folder = tempfile::Builder::new().prefix("knightsat-").tempdir().map_err(|error| {
            self.failure(format!("needs a temporary folder: {error}; set TMPDIR to one that can be written"))
        })?;
        let (cnf, model) = (folder.path().join("formula.cnf"), folder.path().join("model"));
        self.write_cnf(&cnf)?;
        let ending = process::run(self.command.with_paths(&cnf, &model), folder.path(), &self.watch);
        let ending =
            ending.map_err(|error| if let Error::Solver(fault) = error { self.failure(fault) } else { error })?;
        let Ok(result) = File::open(if self.command.mentions(MODEL) { &model } else { &ending.output }) else {
            return Err(self.failure(format!("wrote no file at {MODEL}. {ending}")));
        };
        read_outcome(result, self.clauses.variables).map_err(|error| {
            let hint = format!("A solver that writes a result file is run as in 'minisat {CNF} {MODEL}'");
            self.failure(format!("gave output of no use: {error}\n{ending}. {hint}"))
        })
    }
}

impl Sat for External {
    fn add_clause(&mut self, clause: &[i32]) -> Result<()> {
        self.clauses.variables = clause.iter().map(|literal| literal.abs()).fold(self.clauses.variables, i32::max);
        self.clauses.add(clause.iter().copied());
        self.watch.tick(self.clauses.len())
    }

    fn solve(&mut self) -> Result<Option<Model>> {
        let said = match self.run()? {
            Outcome::Satisfiable(assignment) => assignment.into_model(),
            Outcome::Unsatisfiable => return Ok(None),
            Outcome::Unknown => return Err(Error::undecided(self.failure("gave up; allow it more").to_string())),
        };
        let model: Model =
            (1..=self.clauses.variables).filter(|&variable| said.satisfies(self.in_file(variable))).collect();
        match self.clauses.iter().position(|clause| !clause.iter().any(|&literal| model.satisfies(literal))) {
            Some(place) => Err(self.failure(format!("gave a model that falsifies clause {}; try another", place + 1))),
            None => Ok(Some(model)),
        }
    }
}

//! `knightsat encode`.

use anyhow::{Result, ensure};
use clap::Args;
use itertools::Itertools;
use knightsat::{Encoding, Solver};

use super::options::TimeLimit;
use super::output::Destination;
use super::question::QuestionArgs;
use super::{Exit, Terminal};

const EXAMPLES: &str = "\
Examples:
  knightsat encode 20x20 --closed -o 20.cnf
  cadical 20.cnf | knightsat decode 20.cnf -
  knightsat encode 5x200 --closed --encoding lfsr -o strip.cnf";

/// Write a question as DIMACS CNF, whose models are its tours
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Encode {
    /// One of --list [default: the fastest to solve that fits the question]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Allow the encodings successor and edge, whose models may have subtours
    #[arg(long, requires = "encoding")]
    relaxed: bool,
    /// Print the complete encodings, and nothing else
    #[arg(long, exclusive = true)]
    list: bool,
    #[command(flatten)]
    limit: TimeLimit,
    /// Say on standard error which encoding it is, and how large
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    destination: Destination,
}

impl Encode {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit> {
        let complete = Encoding::all().filter(|encoding| encoding.is_complete());
        let output = self.destination.open_for(|extension| extension == "cnf", terminal)?;
        if self.list {
            output.line(complete.map(|encoding| format!("{encoding:12} {}", encoding.summary())).join("\n"))?;
            return Ok(Exit::Yes);
        }
        if let Some(encoding) = self.encoding {
            ensure!(
                encoding.is_complete() || self.relaxed,
                "the encoding {encoding} alone allows subtours; use one of its complete forms ({}), or add --relaxed",
                complete.format(", ")
            );
            ensure!(!encoding.is_complete() || !self.relaxed, "the encoding {encoding} is complete; drop --relaxed");
        }
        let question = self.question.question()?;
        let export = self.encoding.into_iter().fold(terminal.solver(), Solver::encoding).encode(&question)?;
        output.write(|out| export.write(out))?;
        if self.stats {
            let (encoding, variables, clauses) = (export.encoding(), export.variable_count(), export.clause_count());
            terminal.note(format_args!("encoding: {encoding}\nvariables: {variables}\nclauses: {clauses}"));
        }
        Ok(Exit::Yes)
    }
}

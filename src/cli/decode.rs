//! `knightsat decode`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use knightsat::CnfFile;

use super::options::TimeLimit;
use super::output::OutputArgs;
use super::solve::present;
use super::terminal::Tone;
use super::{Exit, Terminal, input};

const EXAMPLES: &str = "\
Examples:
  cadical 20.cnf | knightsat decode 20.cnf -
  minisat 20.cnf model.txt; knightsat decode 20.cnf model.txt -o tour.svg
  cadical --lrat --no-binary 3x8.cnf proof.lrat; knightsat decode 3x8.cnf --proof proof.lrat";

/// Turn a solver's output into a numbered board, or check its refutation
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Decode {
    /// The file that `encode` wrote
    cnf: PathBuf,
    /// What the solver printed, or MiniSat's result file; - is standard input
    model: Option<PathBuf>,
    /// Check this refutation, in text LRAT, and exit 1 if it holds
    #[arg(long, value_name = "LRAT", conflicts_with_all = ["model", "format", "output"])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    output: OutputArgs,
}

impl Decode {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit> {
        let Some(result) = self.proof.as_ref().or(self.model.as_ref()) else {
            bail!("there is nothing to decode; give the solver's output after the CNF, or its proof with --proof");
        };
        ensure!(self.cnf != *"-" || result != "-", "only one file can be standard input; save the other");
        let (format, output) = (self.output.format(), self.output.open(terminal)?);
        let solver = terminal.solver();
        let cnf = input::read(&self.cnf, CnfFile::read)?;
        let question = cnf.question().clone();
        if self.proof.is_none() {
            format.admit(&question)?;
            return present(&input::read(result, |model| cnf.decode(model))?, format, output, terminal);
        }
        input::read(result, |proof| solver.check_refutation(cnf, proof))?;
        if output.is_wanted() {
            let finding = format_args!("the CNF is the formula of {question:#}, and the proof refutes it");
            terminal.say(Tone::Unsure, "no tour", finding);
        }
        Ok(Exit::No)
    }
}

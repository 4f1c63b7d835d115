//! `knightsat puzzle`.

use anyhow::{Result, ensure};
use clap::Args;
use knightsat::{Answer, Format};

use super::options::EffortArgs;
use super::output::OutputArgs;
use super::question::QuestionArgs;
use super::{Exit, Terminal, solve};

const EXAMPLES: &str = "\
Examples:
  knightsat puzzle 8x8 --seed 7 -o puzzle.txt
  knightsat solve --board puzzle.txt
  knightsat puzzle 6x6 --closed --clues 15 -o puzzle.png";

/// Make a grid of clues that exactly one numbering completes
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Puzzle {
    /// Keep this many clues, for an easier puzzle [default: none that could be dropped]
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

impl Puzzle {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit> {
        let question = self.question.question()?;
        let (format, output) = (self.output.format(), self.output.open(terminal)?);
        ensure!(
            !matches!(format, Format::Moves | Format::Algebraic),
            "a puzzle has no moves; use grid, csv, json, svg, png or pdf"
        );
        format.admit(&question)?;
        match self.effort.timed(terminal, |solver| solver.puzzle(&question, self.clues))? {
            Answer::Tour(solution) => {
                let puzzle = solution.question();
                output.draw_or_write(puzzle, format, |out| puzzle.write(format, out))?;
                Ok(Exit::Yes)
            }
            other => solve::present(&other, format, output, terminal),
        }
    }
}

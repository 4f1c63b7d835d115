//! `knightsat hint`.

use anyhow::{Result, ensure};
use clap::Args;
use knightsat::Format;

use super::options::EffortArgs;
use super::output::OutputArgs;
use super::question::QuestionArgs;
use super::{Exit, Terminal};

const EXAMPLES: &str = "\
Examples:
  knightsat hint 8x8 --begin 'a1 b3 c5'
  knightsat hint --begin-file so-far.txt --closed
  knightsat hint --board puzzle.txt --begin-file so-far.txt -o hint.png";

/// Say where an unfinished tour can go on, or where it was lost
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Hint {
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

impl Hint {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit> {
        let (question, beginning) = self.question.question_and_beginning()?;
        let (format, output) = (self.output.format(), self.output.open(terminal)?);
        ensure!(
            !matches!(format, Format::Moves | Format::Algebraic | Format::Csv),
            "a hint has no format {format}; use grid, json, svg, png or pdf"
        );
        format.admit(&question)?;
        let hint = self.effort.timed(terminal, |solver| solver.hint(&question, &beginning))?;
        output.draw_or_write(&hint, format, |out| hint.write(format, out))?;
        Ok(hint.verdict().into())
    }
}

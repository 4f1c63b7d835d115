//! `knightsat count`.

use anyhow::{Result, ensure};
use clap::Args;
use knightsat::Convention;

use super::options::EffortArgs;
use super::output::OutputArgs;
use super::question::QuestionArgs;
use super::terminal::Tone;
use super::{Exit, Terminal};

const EXAMPLES: &str = "\
Examples:
  knightsat count 6x6 --closed
  knightsat count 5x5 --start 1,1
  knightsat count 3x4 --directed";

/// Count the tours, exactly
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Count {
    /// Count each direction that obeys the question, and not each diagram once
    #[arg(long)]
    directed: bool,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

pub(super) fn convention(directed: bool) -> Convention {
    if directed { Convention::Directed } else { Convention::Diagrams }
}

impl Count {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit> {
        let question = self.question.question()?;
        let (format, output) = (self.output.format(), self.output.open(terminal)?);
        ensure!(!format.is_picture(), "a count has no picture; use --format json, or none");
        let count = self.effort.timed(terminal, |solver| solver.count(&question, convention(self.directed)))?;
        if output.is_wanted() {
            let how = if self.directed {
                "directed (a tour and its reverse are two)"
            } else {
                "as undirected diagrams (a tour and its reverse are one; see --directed)"
            };
            let also = if question.is_closed() { ", wherever they start" } else { ", with those that could be closed" };
            terminal.say(Tone::Plain, "counted", format_args!("the tours of {question:#}{also}, {how}"));
        }
        output.write(|out| count.write(format, out))?;
        Ok(Exit::Yes)
    }
}

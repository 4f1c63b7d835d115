//! `knightsat verify`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use knightsat::{Answer, Error};

use super::output::Destination;
use super::question::QuestionArgs;
use super::terminal::Tone;
use super::{Exit, Terminal};

const EXAMPLES: &str = "\
Examples:
  knightsat verify tour.txt
  knightsat verify tour.txt 8x8 --closed --start a1
  knightsat solve 4x12 --closed --format json | knightsat verify - --expect none";

/// Check a saved answer, a numbered grid or a list of moves, and say which question it answers
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Verify {
    /// The tour or the certificate; - is standard input
    file: PathBuf,
    /// Fail unless the file has this verdict
    #[arg(long)]
    expect: Option<Expected>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    question: QuestionArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Expected {
    Tour,
    None,
}

impl Verify {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit> {
        let output = self.destination.open(terminal)?;
        terminal.show_progress("checking");
        let answer = match self.question.answer_in(&self.file) {
            Ok(answer) => answer,
            Err(error) => {
                let Some(Error::Faults(faults)) = error.downcast_ref() else { return Err(error) };
                faults.iter().for_each(|fault| terminal.say(Tone::Bad, "fault", fault));
                return Ok(Exit::No);
            }
        };
        match judge(&answer, self.expect) {
            Ok(finding) => {
                output.line(format_args!("{finding}\nquestion: {:#}", answer.question())).map(|()| Exit::Yes)
            }
            Err(fault) => {
                terminal.say(Tone::Bad, "fault", fault);
                Ok(Exit::No)
            }
        }
    }
}

fn judge(answer: &Answer, expected: Option<Expected>) -> Result<String, &'static str> {
    match (answer, expected) {
        (Answer::Unknown(_), _) => Err("the answer is \"unknown\", which shows nothing; solve again with more time"),
        (Answer::Tour(_), Some(Expected::None)) => Err("the file holds a tour, but a proof of none was expected"),
        (Answer::None(_), Some(Expected::Tour)) => Err("the file proves that there is no tour, but one was expected"),
        (Answer::None(proof), _) => Ok(format!("valid: there is no tour. {}", proof.reason())),
        (Answer::Tour(tour), _) => {
            let kind = if tour.is_closed() { "a closed" } else { "an open" };
            Ok(format!("valid: {kind} tour from {} to {}", tour.start(), tour.end()))
        }
    }
}

//! `knightsat survey`.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use knightsat::{Format, Solver, Verdict};

use super::options::EffortArgs;
use super::output::OutputArgs;
use super::question::QuestionArgs;
use super::terminal::Tone;
use super::{Exit, Terminal};

const EXAMPLES: &str = "\
Examples:
  knightsat survey starts 5x5
  knightsat survey ends 3x8 --start 1,1
  knightsat survey sizes 12x12 --closed -o sizes.svg";

/// Map which starts, which ends or which sizes have a tour
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Survey {
    subject: Subject,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    effort: EffortArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Subject {
    /// Every cell as the start
    Starts,
    /// Every cell as the end
    Ends,
    /// Every size up to the given one
    Sizes,
}

impl Survey {
    pub(super) fn run(self, terminal: &Terminal) -> Result<Exit> {
        let question = self.question.question()?;
        let (format, output) = (self.output.format(), self.output.open(terminal)?);
        ensure!(
            !matches!(format, Format::Moves | Format::Algebraic),
            "a survey has no moves; use grid, csv, json, svg, png or pdf"
        );
        format.admit(&question)?;
        let unknown = if self.subject == Subject::Sizes {
            let survey = self.effort.timed(terminal, |solver| solver.survey_sizes(&question))?;
            output.draw_or_write(&survey, format, |out| survey.write(format, out))?;
            count_unknown(survey.verdicts()) - survey.unfit().len()
        } else {
            let run = if self.subject == Subject::Starts { Solver::survey_starts } else { Solver::survey_ends };
            let survey = self.effort.timed(terminal, |solver| run(solver, &question))?;
            output.draw_or_write(&survey, format, |out| survey.write(format, out))?;
            count_unknown(survey.verdicts())
        };
        if unknown == 0 {
            return Ok(Exit::Yes);
        }
        terminal.say(Tone::Unsure, "unknown", format_args!("time or memory ran out with {unknown} still open"));
        Ok(Exit::Unknown)
    }
}

fn count_unknown<T>(verdicts: &[(T, Verdict)]) -> usize {
    verdicts.iter().filter(|(_, verdict)| *verdict == Verdict::Unknown).count()
}

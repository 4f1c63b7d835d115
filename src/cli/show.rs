//! `knightsat show`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use knightsat::{Answer, Cell, Report, Tour};

use super::output::OutputArgs;
use super::question::QuestionArgs;
use super::terminal::Tone;
use super::{Exit, Terminal, input, solve};

const EXAMPLES: &str = "\
Here --start and --end renumber a closed tour. The changes are made in the order rotate, mirror, reverse, renumber.

Examples:
  knightsat show tour.txt --start a1
  knightsat show tour.txt --rotate 90 --format algebraic
  knightsat show answer.json -o answer.png";

/// Print a tour again: turned, mirrored, reversed, renumbered or in another format
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Show {
    /// The tour; - is standard input
    file: PathBuf,
    /// Turn the board clockwise
    #[arg(long, value_name = "DEGREES", value_parser = PossibleValuesParser::new(["90", "180", "270"]).try_map(|text| text.parse::<u32>()))]
    rotate: Option<u32>,
    /// Exchange left and right
    #[arg(long)]
    mirror: bool,
    /// Number the tour from its last cell to its first
    #[arg(long)]
    reverse: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    question: QuestionArgs,
}

impl Show {
    pub(super) fn run(mut self, terminal: &Terminal) -> Result<Exit> {
        let output = self.output.open(terminal)?;
        let pins = ["start", "end"].map(|pin| self.question.rules.take(pin));
        ensure!(pins.contains(&None), "a tour is renumbered by one cell; give --start or --end, not both");
        terminal.show_progress("reading");
        let reader = self.question.answer_reader()?;
        let report = input::read(&self.file, |file| Report::only(reader.verify(file)?))?;
        report.notes().for_each(|note| terminal.say(Tone::Plain, "note", note));
        let answer = match report.into_answer().with_context(|| self.file.display().to_string())? {
            Answer::Tour(tour) => Answer::Tour(self.changed(tour, pins)?),
            _ if self.rotate.is_some() || self.mirror || self.reverse || pins != [None, None] => {
                bail!("{} holds no tour to turn or renumber; show it as it is", self.file.display())
            }
            other => other,
        };
        self.output.format().admit(answer.question())?;
        solve::present(&answer, self.output.format(), output, terminal)
    }

    fn changed(&self, mut tour: Tour, [start, end]: [Option<String>; 2]) -> Result<Tour> {
        if let Some(degrees) = self.rotate {
            tour = tour.rotate(degrees)?;
        }
        if self.mirror {
            tour = tour.mirror()?;
        }
        if self.reverse {
            tour = tour.reverse()?;
        }
        let cell = |text: String| Cell::parse(&text, tour.question().rows());
        Ok(match (start, end) {
            (Some(start), _) => tour.starting_at(cell(start)?)?,
            (_, Some(end)) => tour.ending_at(cell(end)?)?,
            _ => tour,
        })
    }
}

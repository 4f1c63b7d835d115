//! The library's table of a question's arguments, as options of the command.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use knightsat::Argument;

/// So many of the arguments, which come commonest first, stand at the top of the help.
const COMMON: usize = 7;

/// The pairs of arguments that say the opposite, or the same thing twice.
const RIVALS: [(&str, &str); 2] = [("open", "closed"), ("leaper", "piece")];

/// The arguments that were given, each by its name and with its value if it takes one.
pub(super) struct RuleArgs(Vec<(&'static str, Option<String>)>);

impl RuleArgs {
    /// As [`knightsat::QuestionBuilder::args`] takes them.
    pub(super) fn words(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, value)| match value {
            Some(value) => format!("--{name}={value}"),
            None => format!("--{name}"),
        })
    }

    /// Takes an argument's value out of the question, for a command that gives it a meaning of its own.
    pub(super) fn take(&mut self, wanted: &str) -> Option<String> {
        let place = self.0.iter().position(|(name, _)| *name == wanted)?;
        let (_, value) = self.0.remove(place);
        value
    }
}

fn option(argument: Argument) -> Arg {
    let mut option = Arg::new(argument.name()).long(argument.name()).help(argument.help());
    if let Some((_, rival)) = RIVALS.into_iter().find(|&(name, _)| name == argument.name()) {
        option = option.conflicts_with(rival);
    }
    match argument.value() {
        None => option.action(ArgAction::SetTrue),
        Some(value) if argument.repeats() => {
            option.value_name(value).action(ArgAction::Append).help(format!("{} (repeats)", argument.help()))
        }
        Some(value) => option.value_name(value),
    }
}

impl Args for RuleArgs {
    fn augment_args(command: Command) -> Command {
        let heading = |place| if place < COMMON { "Question" } else { "Other pieces and rules" };
        let options =
            Argument::all().enumerate().map(|(place, argument)| option(argument).help_heading(heading(place)));
        options.fold(command, Command::arg)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for argument in Argument::all() {
            let name = argument.name();
            if argument.value().is_some() {
                let values = matches.get_many::<String>(name).into_iter().flatten();
                given.extend(values.map(|value| (name, Some(value.clone()))));
            } else if matches.get_flag(name) {
                given.push((name, None));
            }
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

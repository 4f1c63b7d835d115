//! The words under a picture.

use itertools::Itertools;

use crate::question::KNIGHT;
use crate::{Cell, Question, Verdict, Wrap};

/// What is sought, as in "closed knight's tour".
pub(super) fn sought(question: &Question) -> String {
    let tour = match question.leaper() {
        KNIGHT => "knight's tour".to_owned(),
        (a, b) => format!("tour by the {a},{b} leaper"),
    };
    let symmetry = question.symmetry().map(|symmetry| format!(" with {symmetry}-turn symmetry")).unwrap_or_default();
    format!("{}{tour}{symmetry}", if question.is_closed() { "closed " } else { "" })
}

/// As in "board" or "torus".
pub(super) fn surface(question: &Question) -> String {
    question.wrap().as_ref().map_or("board".to_owned(), Wrap::to_string)
}

/// What is sought and where, as in "closed knight's tour of the 8×8 board".
pub(super) fn subject(question: &Question) -> String {
    let holes = match question.holes().len() {
        0 => String::new(),
        1 => " with a hole".to_owned(),
        count => format!(" with {count} holes"),
    };
    format!("{} of the {}×{} {}{holes}", sought(question), question.rows(), question.cols(), surface(question))
}

/// The pins, as in " from 1,1 to 8,8".
pub(super) fn pins(question: &Question) -> String {
    let pins = [("from", question.start()), ("to", question.end())];
    pins.into_iter().filter_map(|(word, cell)| Some(format!(" {word} {}", cell?))).collect()
}

/// How a puzzle is solved.
pub(super) fn task(question: &Question) -> String {
    let last = question.cell_count();
    let closing = if question.is_closed() { format!(", and {last} a move from 1") } else { String::new() };
    let arrows = if question.moves().is_empty() { "" } else { " Follow the arrows." };
    format!("Number the cells from 1 to {last}, each a move from the one before{closing}.{arrows}")
}

/// How many of a survey's `things` have each verdict.
pub(super) fn tally(verdicts: &[(Cell, Verdict)], things: &str) -> String {
    let counts = verdicts.iter().counts_by(|entry| entry.1);
    let unknown =
        counts.get(&Verdict::Unknown).map(|count| format!("; {count} unknown, in yellow")).unwrap_or_default();
    format!("{} of {} {things}, in green{unknown}.", counts.get(&Verdict::Tour).unwrap_or(&0), verdicts.len())
}

//! The words under a picture.

use itertools::Itertools;

use super::board::enclosed_holes;
use crate::{Cell, Question, Verdict, Wrap};

/// What is sought, as in "closed knight's tour".
pub(crate) fn sought(question: &Question) -> String {
    let tour = match question.leaper() {
        (1, 2) => "knight's tour".to_owned(),
        (a, b) => format!("tour by the {a},{b} leaper"),
    };
    let symmetry = question.symmetry().map(|symmetry| format!(" with {symmetry}-turn symmetry")).unwrap_or_default();
    format!("{}{tour}{symmetry}", if question.is_closed() { "closed " } else { "" })
}

/// As in "board" or "torus".
pub(crate) fn surface(question: &Question) -> String {
    question.wrap().as_ref().map_or("board".to_owned(), Wrap::to_string)
}

/// As in "the 8×8 board with 2 holes", or "a board of 48 cells" for one that is no rectangle.
pub(crate) fn place(question: &Question) -> String {
    let (holes, surface) = (question.holes().len(), surface(question));
    if holes > 0 && enclosed_holes(question).len() < holes {
        return format!("a {surface} of {}", counted(question.cell_count(), "cell"));
    }
    let with_holes = if holes == 0 { String::new() } else { format!(" with {}", counted(holes, "hole")) };
    format!("the {}×{} {surface}{with_holes}", question.rows(), question.cols())
}

/// What is sought and where, as in "closed knight's tour of the 8×8 board".
pub(crate) fn subject(question: &Question) -> String {
    format!("{} of {}", sought(question), place(question))
}

/// The subject after "a" or "an".
pub(crate) fn a_subject(question: &Question) -> String {
    with_article(&subject(question))
}

pub(crate) fn with_article(words: &str) -> String {
    format!("{} {words}", if words.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

pub(crate) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("one {noun}") } else { format!("{count} {noun}s") }
}

/// The pins, as in " from 1,1 to 8,8".
pub(crate) fn pins(question: &Question) -> String {
    let pins = [("from", question.start()), ("to", question.end())];
    pins.into_iter().filter_map(|(word, cell)| Some(format!(" {word} {}", cell?))).collect()
}

/// How a puzzle is solved.
pub(crate) fn task(question: &Question) -> String {
    let last = question.cell_count();
    let closing = if question.is_closed() { format!(", and {last} a move from 1") } else { String::new() };
    let arrows = if question.moves().is_empty() { "" } else { " Follow the arrows." };
    format!("Number the cells from 1 to {last}, each a move from the one before{closing}.{arrows}")
}

/// How many of a survey's `things` have each verdict.
pub(crate) fn tally(verdicts: &[(Cell, Verdict)], things: &str) -> String {
    let counts = verdicts.iter().counts_by(|&(_, verdict)| verdict);
    let unknown = counts.get(&Verdict::Unknown).map(|count| format!("; {count} unknown")).unwrap_or_default();
    format!("{} of {} {things}{unknown}", counts.get(&Verdict::Tour).unwrap_or(&0), verdicts.len())
}

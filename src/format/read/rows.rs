//! Finds the rows of a board among titles, fences and the punctuation of source code.

use itertools::Itertools;

use super::{admit_marked, whole_number};
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) text: &'a str,
    /// The blank lines just above it.
    pub(super) blanks: usize,
}

/// `own` is the marks that the user has named, which are never punctuation or prose.
pub(super) fn find<'a>(lines: impl Iterator<Item = (usize, &'a str)>, own: &str) -> Result<Vec<Row<'a>>> {
    let (mut rows, mut blanks) = (Vec::new(), 0);
    for (line, text) in lines {
        let is_blank = text.chars().all(|mark| mark.is_whitespace() && mark != '\t' && !own.contains(mark));
        if is_blank {
            blanks += 1;
        } else if let Some(text) = unwrapped(text, own) {
            rows.push(Row { line, text, blanks: std::mem::take(&mut blanks) });
            admit_marked(rows.len())?;
        }
    }
    refuse_graph(&rows)?;
    // Prose among the rows stays, to be named as a mark that is none.
    let is_row = |row: &Row| !is_prose(row.text, own);
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    let title_length = rows.iter().take(rows.len().div_ceil(2)).rposition(|row| !is_row(row));
    let is_padding =
        |row: &Row| row.text.trim_matches(|mark: char| mark.is_whitespace() || ",;\"".contains(mark)).is_empty();
    if let Some(last) = title_length.filter(|&last| rows[..last].iter().all(|row| !is_row(row) || is_padding(row))) {
        rows.drain(..=last);
    }
    rows.drain(..rows.iter().take_while(|row| !is_row(row)).count());
    if states_size(&rows) {
        rows.remove(0);
    }
    Ok(rows)
}

/// The row in a line such as `["..#"],` or `| . | # |`. A fence, a rule or a lone bracket has none.
fn unwrapped<'a>(line: &'a str, own: &str) -> Option<&'a str> {
    let is_among = |marks: &'static str| move |mark: char| marks.contains(mark) && !own.contains(mark);
    let bare = line.trim();
    let is_rule = ["==", "+-", "|-", "| --- ", "|:"].iter().any(|rule| bare.starts_with(rule))
        && bare.chars().all(is_among("=+-|: "));
    let is_brackets = bare.contains(is_among("[]{}")) && bare.chars().all(is_among("[]{}(),; "));
    // Excel's first line may name its separator.
    if is_rule || is_brackets || bare.starts_with("```") || bare.starts_with("sep=") || bare == "\x1a" {
        return None;
    }
    if bare.starts_with(is_among("|")) && bare.ends_with('|') && bare.len() > 1 {
        return Some(&bare[1..bare.len() - 1]);
    }
    let mut text = line;
    if bare.starts_with(is_among("[{(")) {
        text = bare.trim_start_matches(is_among("[{(")).trim_end_matches(is_among("]}),;"));
    }
    let quoted = text.trim().trim_end_matches([',', ';', '+', ' ']).strip_prefix(is_among("\"'"));
    let inner = quoted.and_then(|rest| rest.strip_suffix(['"', '\'']));
    Some(inner.filter(|inner| !inner.is_empty() && !inner.contains(['"', '\''])).unwrap_or(text))
}

/// Whether a line is words: it has more letters than marks of a board, and several kinds of them.
fn is_prose(line: &str, own: &str) -> bool {
    let letters = line.chars().filter(|&mark| mark.is_alphabetic() && !own.contains(mark));
    let marks = line.chars().filter(|&mark| ".#".contains(mark) || (own.contains(mark) && !mark.is_alphabetic()));
    let is_size = |word: &str| {
        word.split_once(['x', '×'])
            .is_some_and(|(rows, cols)| [rows, cols].iter().all(|side| whole_number(side).is_some_and(|side| side > 1)))
    };
    let kinds = letters.clone().unique().take(3).count();
    // A remark may follow a row.
    let opening = line.chars().take_while(|&mark| !mark.is_alphabetic() || own.contains(mark));
    let opens_as_row = opening.filter(|&mark| ".,;".contains(mark) || own.contains(mark)).nth(2).is_some();
    (kinds == 3 && !opens_as_row && letters.count() > marks.count())
        || is_size(line.trim_matches(|mark: char| !mark.is_alphanumeric()))
}

/// Whether the first row is the board's size, as a program's input has it.
fn states_size(rows: &[Row]) -> bool {
    let [first, second, ..] = rows else { return false };
    let sides: Option<Vec<u32>> = first.text.split_whitespace().map(whole_number).collect();
    let is_wider = second.text.trim().len() > first.text.trim().len() + 1 || second.text.contains("..");
    sides.is_some_and(|sides| sides.len() <= 2 && sides.contains(&(rows.len() as u32 - 1)) && rows.len() > 3)
        && is_wider
        && second.text.split_whitespace().count() != first.text.split_whitespace().count().max(2)
}

fn refuse_graph(rows: &[Row]) -> Result<()> {
    const OPENINGS: [&str; 10] =
        ["p edge ", "p col ", "p sp ", "p tw ", "EDGE_DATA", "NODE_COORD", "graph {", "digraph ", "edge(", "arc("];
    let is_named = rows.iter().any(|row| OPENINGS.iter().any(|opening| row.text.trim_start().starts_with(opening)));
    let edge = |row: &Row| {
        let words = row.text.trim().trim_start_matches("e ").split([' ', '\t', ',', '-', '>', ';']);
        words.filter(|word| !word.is_empty()).map(whole_number).collect_tuple().and_then(|(from, to)| from.zip(to))
    };
    // Two columns of clues would have no number twice.
    let edges = rows.iter().skip(1).map(edge).collect::<Option<Vec<_>>>().unwrap_or_default();
    let vertices = edges.iter().flat_map(|&(from, to)| [from, to]).unique().count();
    if is_named || (vertices > 4 && vertices <= edges.len() + 1 && edges.iter().all(|(from, to)| from != to)) {
        return Err(Error::Input(
            "this is a graph, not a board; write a line for each row, of . for a cell and # for a hole".into(),
        ));
    }
    Ok(())
}

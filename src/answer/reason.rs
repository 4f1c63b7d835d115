//! What the checker found, in a sentence or two, and the cells that those speak of.

use itertools::Itertools;

use crate::check::certificate::{Refutation, TurnFault, Weights};
use crate::check::{CellBox, Colour, Finding, Region};
use crate::{Cell, Question};

/// More cells than this are counted, not listed.
const LONGEST_LIST: usize = 8;

pub(super) fn explain(question: &Question, finding: &Finding) -> (String, Region) {
    let nothing = Region::default();
    match *finding {
        Finding::TooFewToClose => {
            (format!("A closed tour needs three cells, and this board has {}.", question.cell_count()), nothing)
        }
        Finding::Clash([a, b]) => (clash(a, b), Region::listing([a.0, b.0].into_iter().dedup())),
        Finding::ColourCounts => colour_counts(question),
        Finding::WrongColour(clue) => (wrong_colour(question, clue), Region::listing([clue.0])),
        Finding::ColoursDisagree([a, b]) => (colours_disagree(a, b), Region::listing([a.0, b.0])),
        Finding::Turn(ref fault) => (turn(question, fault), nothing),
        Finding::Separator { cells, pieces, most } => separator(question, cells, pieces, most),
        Finding::NoCover { weights, shortfall } => no_cover(question, weights, shortfall),
        Finding::Island { cells } => {
            let reason = format!(
                "However each cell is given its two moves, none of them leaves {}. A tour would have to.",
                name(question, cells)
            );
            (reason, cells.clone())
        }
        Finding::Refutation(saved) => refutation(question, saved),
    }
}

fn clash((a, m): (Cell, u32), (b, n): (Cell, u32)) -> String {
    if m == n {
        format!("The number {m} cannot be on both {a} and {b}.")
    } else if a == b {
        format!("The cell {a} cannot be both {m} and {n}.")
    } else if m > n {
        format!("The tour cannot close: its end {a} is not a move from its start {b}.")
    } else {
        format!("The clues {m} at {a} and {n} at {b} follow each other, but are not a move apart.")
    }
}

fn colour_counts(question: &Question) -> (String, Region) {
    let [even, odd] = question.colour_counts();
    let reason = format!(
        "Every move changes colour, and {} of one colour cannot alternate with {} of the other{}.",
        counted(even.max(odd), "cell"),
        even.min(odd),
        if question.is_closed() { " in a closed tour" } else { "" }
    );
    (reason, Region::board(question, Some(Colour::BOTH[usize::from(odd > even)])))
}

fn wrong_colour(question: &Question, (cell, number): (Cell, u32)) -> String {
    let [even, odd] = question.colour_counts();
    format!(
        "Every move changes colour, so the {} cells of one colour take the odd numbers and the {} of the other the \
         even ones. {cell} has the wrong colour for {number}.",
        even.max(odd),
        even.min(odd)
    )
}

fn colours_disagree((a, m): (Cell, u32), (b, n): (Cell, u32)) -> String {
    let (wanted, found) =
        if a.colour() == b.colour() { ("different colours", "the same") } else { ("one colour", "different ones") };
    format!("Every move changes colour, so {m} and {n} must be on {wanted}, but {a} and {b} have {found}.")
}

fn turn(question: &Question, fault: &TurnFault) -> String {
    let turn = question.symmetry().map(|symmetry| symmetry.to_string()).unwrap_or_default();
    match *fault {
        TurnFault::Uneven => format!(
            "A {turn} turn would have to shift every cell along the tour, but it leaves the centre cell where it is."
        ),
        TurnFault::Parity(shift) => {
            let (by_moves, by_turn) = if shift % 2 == 0 { ("keep", "changes") } else { ("change", "keeps") };
            format!(
                "A {turn} turn would have to shift the tour along itself by {shift} moves. So many moves {by_moves} \
                 a cell's colour, but the turn {by_turn} it."
            )
        }
    }
}

fn separator(question: &Question, cells: &Region, pieces: usize, most: usize) -> (String, Region) {
    if cells.cells(question).next().is_some() {
        let reason = format!(
            "Remove {} and the board falls into {}, but what is left of {} can reach only {most}.",
            name(question, cells),
            counted(pieces, "piece"),
            match question.ends() {
                _ if question.is_closed() => "a closed tour",
                [None, None] => "a tour",
                _ => "a tour with these ends",
            }
        );
        return (reason, cells.clone());
    }
    match question.cells().find(|&cell| question.neighbours(cell).next().is_none()) {
        Some(cell) => (format!("No move leads to the cell {cell}."), Region::listing([cell])),
        None => (format!("The board falls into {pieces} pieces with no move between them."), Region::default()),
    }
}

fn no_cover(question: &Question, weights: &Weights, shortfall: i128) -> (String, Region) {
    let with_sign = |sign: i32| {
        let parts = weights.cells.iter().filter(|part| part.weight.signum() == sign);
        Region(parts.flat_map(|part| part.cells.0.iter().copied()).collect())
    };
    let (starved, giving) = (with_sign(1), with_sign(-1));
    let count = starved.cells(question).count();
    let is_plain = weights.cells.iter().all(|part| matches!(part.weight, 1 | -1))
        && [weights.start, weights.end].iter().all(|weight| matches!(weight, 0 | -1))
        && shortfall <= 2 * count as i128;
    let supply = 2 * count as i128 - shortfall;
    let ends = if question.is_closed() { "" } else { ", counting an end of the tour as a move" };
    let reason = if count == 0 && weights.start <= 0 && weights.end <= 0 {
        format!("More than two moves are required at {}{ends}.", name(question, &giving))
    } else if !is_plain {
        format!("The cells cannot all have two moves{ends}: a weighted count of the moves falls {shortfall} short.")
    } else if count == 1 {
        format!("Every cell needs two moves{ends}, but {} can have only {supply}.", name(question, &starved))
    } else {
        format!(
            "Every cell needs two moves{ends}. That makes {} for {}, but their neighbours can give only {supply}.",
            2 * count,
            name(question, &starved)
        )
    };
    (reason, if count == 0 { giving } else { starved })
}

fn refutation(question: &Question, saved: &Refutation) -> (String, Region) {
    let proof = format!("The SAT solver's refutation has {}.", counted(saved.proof.len(), "step"));
    let kept = saved.formula.clues.iter().sorted().collect_vec();
    let clues = question.numbered().into_iter().filter(|clue| kept.binary_search(&&clue.1).is_ok()).collect_vec();
    let moves = question.moves();
    let (claim, marked) = if !clues.is_empty() {
        let named = match clues.len() {
            1 => format!("{} at {}", clues[0].1, clues[0].0),
            count @ ..=12 => {
                let each = listed(clues.iter().map(|(cell, number)| format!("{number} at {cell}")));
                format!("{} {each}", if count == 2 { "both" } else { "all of" })
            }
            count => format!("all of {count} of the clues, from {} to {}", clues[0].1, clues[count - 1].1),
        };
        let also = if moves.is_empty() { "" } else { ", and the moves that were asked for" };
        (format!("No tour has {named}{also}."), Region::listing(clues.iter().map(|clue| clue.0)))
    } else if saved.formula.directed && (1..=LONGEST_LIST).contains(&moves.len()) {
        let named = listed(moves.iter().map(|(from, to)| format!("{from}:{to}")));
        let cells = moves.iter().flat_map(|&(from, to)| [from, to]).unique();
        (format!("No tour obeys {named} in the given direction."), Region::listing(cells))
    } else if saved.formula.cells.cells(question).count() < question.cell_count() {
        (format!("No tour can get through {}.", name(question, &saved.formula.cells)), saved.formula.cells.clone())
    } else {
        (
            "Every way to choose the moves strands a cell, closes a cycle too early or breaks a rule.".into(),
            Region::default(),
        )
    };
    (format!("{claim} {proof}"), marked)
}

/// "the cell 1,2", "the cells 1,2 and 3,4", or a count and where they lie.
fn name(question: &Question, region: &Region) -> String {
    let cells = region.cells(question);
    match (cells.clone().count(), &region.0[..]) {
        (1, _) => format!("the cell {}", listed(cells)),
        (..=LONGEST_LIST, _) => format!("the cells {}", listed(cells.sorted())),
        (count, &[CellBox { rows, cols, colour }]) => {
            let like = colour.and(cells.min()).map(|cell| format!(" that have the colour of {cell}"));
            format!(
                "the {count} cells in {} and {}{}",
                span("row", rows),
                span("column", cols),
                like.unwrap_or_default()
            )
        }
        (count, _) => format!("a set of {count} cells ({}, ...)", cells.k_smallest(3).join("; ")),
    }
}

fn span(noun: &str, [first, last]: [u32; 2]) -> String {
    if first == last { format!("{noun} {first}") } else { format!("{noun}s {first} to {last}") }
}

/// Semicolons part the items, since a cell has a comma of its own.
fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    let mut items = items.map(|item| item.to_string()).collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join("; ")) }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

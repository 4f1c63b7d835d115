//! The arguments that need only the question: clashes, colours, and the arithmetic of turns.

use itertools::Itertools;

use super::certificate::{Finding, TurnFault};
use crate::{Cell, Question, Symmetry};

pub(super) fn clash(question: &Question) -> Option<Finding<'static>> {
    if question.is_closed() && question.cell_count() < 3 {
        return Some(Finding::TooFewToClose);
    }
    let numbered = question.numbered();
    let closing = numbered
        .last()
        .zip(numbered.first())
        .filter(|(last, first)| question.is_closed() && first.1 == 1 && last.1 as usize == question.cell_count());
    let shared_number = numbered.iter().tuple_windows().find(|(a, b)| a.1 == b.1);
    let shared_cell = numbered.iter().sorted().tuple_windows().find(|(a, b)| a.0 == b.0);
    let consecutive = numbered.iter().tuple_windows().filter(|(a, b)| a.1 + 1 == b.1);
    let broken = consecutive.chain(closing).find(|(a, b)| !question.is_move(a.0, b.0));
    shared_number.or(shared_cell).or(broken).map(|(&a, &b)| Finding::Clash([a, b]))
}

pub(super) fn colours(question: &Question) -> Option<Finding<'static>> {
    if !question.piece().changes_colour() {
        return None;
    }
    let [even, odd] = question.colour_counts();
    if even.abs_diff(odd) > usize::from(!question.is_closed()) {
        return Some(Finding::ColourCounts);
    }
    let numbered = question.numbered();
    let wanted = first_colour(question)?;
    let wrong = *numbered.iter().find(|&&clue| first_colour_by(clue) != wanted)?;
    Some(if even == odd { Finding::ColoursDisagree([numbered[0], wrong]) } else { Finding::WrongColour(wrong) })
}

/// The colour that number 1 must have if every move changes colour: the commoner one, or else by the first clue.
pub(super) fn first_colour(question: &Question) -> Option<usize> {
    let [even, odd] = question.colour_counts();
    if even != odd {
        return Some(usize::from(odd > even));
    }
    question.numbered().first().copied().map(first_colour_by)
}

fn first_colour_by((cell, number): (Cell, u32)) -> usize {
    cell.colour() ^ ((number as usize - 1) % 2)
}

/// A turn that keeps a cycle either shifts it along itself or, if it is a half turn, may reverse it.
pub(super) fn turn(question: &Question) -> Option<Finding<'static>> {
    let symmetry = question.symmetry()?;
    let alternates = question.piece().changes_colour();
    let corner = Cell::new(1, 1);
    let swaps_colours = question.turned(corner).colour() != corner.colour();
    let order = match symmetry {
        Symmetry::Quarter => 4,
        // A reversal keeps the centre and a move, or two moves. It swaps the ends of a move that it keeps.
        Symmetry::Half if alternates && !swaps_colours => 2,
        Symmetry::Half => return None,
    };
    // The centre is the only cell that a turn can keep, and then the others come in whole orbits.
    if !question.cell_count().is_multiple_of(order) {
        return Some(Finding::Turn(TurnFault::Uneven));
    }
    let shift = question.cell_count() / order;
    (alternates && swaps_colours != (shift % 2 == 1)).then_some(Finding::Turn(TurnFault::Parity(shift)))
}

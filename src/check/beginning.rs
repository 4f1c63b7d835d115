//! What is left to ask once a tour has begun. `docs/commands.md` says what a hint rests on.

use rustc_hash::FxHashMap;

use crate::question::Rule;
use crate::{Cell, Question, Result};

/// A cell of the beginning with its number, and a clue or a pin that claims one of the two for something else.
pub(crate) fn contradiction(question: &Question, beginning: &[Cell]) -> Option<[(Cell, u32); 2]> {
    let played: FxHashMap<Cell, u32> = beginning.iter().copied().zip(1..).collect();
    question.numbered().into_iter().find_map(|clue @ (cell, number)| {
        let on_its_cell = played.get(&cell).map(|&played| (cell, played));
        let with_its_number = beginning.get(number as usize - 1).map(|&played| (played, number));
        let made = on_its_cell.or(with_its_number)?;
        (made != clue).then_some([made, clue])
    })
}

/// A question that the rest of every tour with this beginning answers: if it has no tour, none begins so.
///
/// The rest is an open tour from the last cell so far, and the earlier ones are holes. That of a closed tour ends on the
/// first cell. Rules that speak of more than the rest are left out, so a tour of it need not obey the whole question.
/// The beginning has two cells at least, and no [`contradiction`].
pub(crate) fn rest(question: &Question, beginning: &[Cell]) -> Result<Question> {
    let played: FxHashMap<Cell, u32> = beginning.iter().copied().zip(1..).collect();
    let (first, last, length) = (beginning[0], beginning[beginning.len() - 1], beginning.len() as u32);
    let is_free = |cell: Cell| !played.contains_key(&cell);
    let is_left = |cell: Cell| is_free(cell) || cell == last || (cell == first && question.is_closed());

    let mut rest = question.to_builder().board_only().start(last);
    rest.holes.extend(beginning.iter().filter(|&&cell| !is_left(cell)));
    if question.is_closed() {
        rest = rest.end(first);
    }
    let renumbered = |cell, number: u32| Rule::Clue { number: number + 1 - length, cell };
    let is_a_clue =
        |end| question.clues().iter().any(|&(cell, number)| cell == end || number == question.last_number());
    rest.rules.extend(question.rules().iter().filter_map(|&rule| match rule {
        Rule::Clue { number, cell } => is_free(cell).then(|| renumbered(cell, number)),
        Rule::End(cell) => (is_free(cell) && !is_a_clue(cell)).then(|| renumbered(cell, question.last_number())),
        Rule::Move(a, b) | Rule::Link(a, b) | Rule::Forbid(a, b) => {
            (is_left(a) && is_left(b) && (is_free(a) || is_free(b))).then_some(rule)
        }
        Rule::Start(_) | Rule::Symmetry(_) | Rule::Unclosable | Rule::Magic(_) => None,
    }));
    rest.build()
}

//! Checks a path that is offered for a goal, and works out its value.

use super::tour::{Faults, Walk, tour};
use super::{figure, rules};
use crate::watch::Watch;
use crate::{Cell, Error, Goal, Question, Result};

/// The path's value. Fails with every fault of the path.
pub(crate) fn path(
    question: &Question,
    goal: Goal,
    cells: impl Iterator<Item = Cell> + Clone,
    watch: &Watch,
) -> Result<usize> {
    if goal.skips_cells() {
        skipping(question, cells.clone(), watch)?;
    } else {
        tour(question, cells.clone(), watch)?;
    }
    let is_closed = question.is_closed();
    match goal {
        Goal::Longest => Ok(cells.count()),
        Goal::Uncrossed => {
            let mut faults = Faults::default();
            for [one, other] in figure::crossings(cells.clone(), is_closed) {
                let [a, b, c, d] = [one.0, one.1, other.0, other.1].map(|cell| question.name(cell));
                faults.add(one.0, format!("the move between {a} and {b} crosses that between {c} and {d}"))?;
            }
            faults.finish().map(|()| cells.count())
        }
        Goal::Turns => Ok(figure::turns(cells, is_closed)),
        Goal::Crossings => Ok(figure::crossings(cells, is_closed).len()),
    }
}

/// Every rule binds a path that leaves cells out as it binds a tour. The end is the path's own last cell.
fn skipping(question: &Question, cells: impl Iterator<Item = Cell> + Clone, watch: &Watch) -> Result<()> {
    let mut faults = Faults::default();
    let walk = Walk::check(question, cells.clone(), &mut faults, watch)?;
    if walk.length == 0 {
        return Err(Error::fault("the path has no cell"));
    }
    walk.check_closing(&mut faults)?;
    rules::check(&walk, cells, true, &mut faults)?;
    if let (Some(end), Some([_, last])) = (question.end(), walk.ends)
        && last != end
    {
        faults.add(last, format!("the path ends at {}, but must at {}", question.name(last), question.name(end)))?;
    }
    for &(cell, number) in question.clues().iter().filter(|&&(_, number)| number > walk.length) {
        faults.add(cell, format!("the path ends before the clue {number} at {}", question.name(cell)))?;
    }
    faults.finish()
}

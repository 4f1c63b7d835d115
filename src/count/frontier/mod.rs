//! Counts the tours of a narrow board without listing them, by dynamic programming over a frontier.
//!
//! The cells take turns to choose their moves. Two sets of choices have the same completions if they
//! leave the same frontier cells full and pair the same ones as the ends of paths, so only that
//! state is kept, with the number of ways to reach it. The work is linear in the board's length
//! (but for the length of the numbers) and exponential in its width.

mod budget;
mod layer;
mod state;
mod step;
mod sweep;
mod tally;

use num_bigint::BigUint;

use crate::watch::Watch;
use crate::{Question, Result};
use budget::Budget;
use layer::Layer;
use sweep::Sweep;

/// The bytes that the states may take. With the tables beside them, a count stays under 4 GB.
const MEMORY_LIMIT: usize = 3_500_000_000;

/// How many diagrams make all the question's required moves and, if open, end at its pinned ends.
/// Direction, other clues and symmetry are not enforced. `None` if the frontier is too wide for a state.
pub(crate) fn count(question: &Question, watch: &Watch) -> Result<Option<BigUint>> {
    count_within(question, &Budget::new(MEMORY_LIMIT), watch)
}

fn count_within(question: &Question, budget: &Budget, watch: &Watch) -> Result<Option<BigUint>> {
    let cells = question.cell_count();
    if cells == 1 {
        return Ok(Some(BigUint::from(!question.is_closed())));
    }
    let problem = crate::problem::Problem::new(question, crate::problem::Ends::Reversible, watch)?;
    let Some(sweep) = Sweep::narrowest(question, &problem, watch)? else { return Ok(None) };
    let mut layer = Layer::start(sweep.start(), budget)?;
    let mut steps = sweep.zip(1..).peekable();
    while layer.states() > 0
        && let Some((step, turn)) = steps.next()
    {
        watch.report(format_args!("counting: cell {turn} of {cells}, {} states", layer.states()))?;
        let changed_next = steps.peek().map(|(next, _)| next.changed()).unwrap_or_default();
        layer = layer.advance(&step, changed_next, budget, watch)?;
    }
    Ok(Some(layer.total()))
}

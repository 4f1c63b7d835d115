//! The best path on a narrow board, exactly: one sweep over the whole of it, which keeps for each state the best
//! way there in place of the number of ways.

mod gains;
mod pairs;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use super::frontier::{Budget, Degrees, Layer, Route, Sweep};
use super::lowering::{Gates, Lowering, Unmet};
use super::network::{Network, Node, Wanted};
use crate::problem::{Problem, Vertex};
use crate::watch::Watch;
use crate::{Cause, Error, Result};
use gains::{Gains, NO_GAIN};
use pairs::Pairs;

/// What is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// A path, or a cycle if the problem is closed, through most cells.
    Longest,
    /// The same, with no two moves crossing.
    Uncrossed,
    /// A tour with fewest turns.
    Turns,
    /// A tour with fewest pairs of moves that cross.
    Crossings,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Optimum {
    /// Nothing beats this path. Its cells are in order, and it has not been checked.
    Found { cells: Vec<Vertex>, value: usize },
    /// Nothing beats the known value or, without one, there is no path of two cells or more.
    NothingBetter,
    /// The frontier is too wide, the states too many, or a demand is more than a sweep can heed.
    Unfit,
}

/// No layer takes more memory than this, however many states are allowed.
const MOST_BYTES: usize = 1 << 31;

/// The best path, if it beats the `known` value and can be found among so many `states`, over all steps together.
/// Where cells may be skipped, the problem must let the ends lie [anywhere](crate::problem::Ends::Anywhere).
pub(crate) fn optimum(
    problem: &Problem,
    aim: Aim,
    known: Option<usize>,
    states: usize,
    watch: &Watch,
) -> Result<Optimum> {
    let cells = problem.cell_count();
    // Each state holds a bit for each link, so a long board is as costly as a wide one.
    if cells.saturating_mul(cells) / 64 > states || !is_heeded(problem, aim) {
        return Ok(Optimum::Unfit);
    }
    let lowering = Lowering::new(problem);
    let network = if aim.may_skip() {
        let through = problem.clues().first().map(|clue| lowering.node(clue.cell));
        lowering.network(Gates::One, Wanted::Cycles { through })
    } else {
        lowering.network(Gates::TwoIfApart, Wanted::Tours)
    };
    // A value is this much more than the gain, or than its negative.
    let ends = if problem.is_closed() { 0 } else { 2 };
    let (sign, offset) = match aim {
        Aim::Longest | Aim::Uncrossed => (1, -ends / 2),
        Aim::Turns => (-1, cells as i64 - ends),
        Aim::Crossings => (-1, 0),
    };
    let to_beat = known.map_or(-NO_GAIN / 2, |known| sign * (known as i64 - offset));
    if network.is_plainly_impossible() {
        return Ok(Optimum::NothingBetter);
    }
    let Some(route) = Route::whole(&network, watch)? else { return Ok(Optimum::Unfit) };
    let places = lowering.cells.iter().map(|&cell| problem.place(cell)).collect_vec();
    let Some(pairs) = Pairs::new(&network, &places, &route, aim) else { return Ok(Optimum::Unfit) };
    let last = match sweep(&network, &route, &pairs, to_beat, states, watch) {
        Err(Error::Incomplete(Cause::Memory, _)) | Ok(None) => return Ok(Optimum::Unfit),
        Err(error) => return Err(error),
        Ok(Some(last)) => last,
    };
    let cycles = last.groups().filter(|group| group.pattern().degrees == Degrees::CLOSED);
    let Some(best) = cycles.flat_map(|group| group.values()).max_by(|a, b| a.iter().rev().cmp(b.iter().rev())) else {
        return Ok(Optimum::NothingBetter);
    };
    let value = (sign * (best[best.len() - 1] as i64 - NO_GAIN) + offset) as usize;
    let path = walk(&network, |link| best[link / 64] >> (link % 64) & 1 == 1);
    let path = numbered(problem, path.into_iter().map(|node| lowering.cells[node]).collect());
    Ok(Optimum::Found { cells: path, value })
}

impl Aim {
    fn may_skip(self) -> bool {
        matches!(self, Self::Longest | Self::Uncrossed)
    }
}

/// Whether the links say all that the problem demands.
fn is_heeded(problem: &Problem, aim: Aim) -> bool {
    let Some(unmet) = Unmet::of(problem) else { return false };
    // Where cells may be skipped, numbers count from the first cell, and the last number stands for the end.
    let mut clues = problem.clues().iter().zip(1..);
    let are_from_first =
        clues.all(|(clue, place)| clue.number == place || clue.number as usize == problem.cell_count());
    let is_barred_by_links = problem.pins().into_iter().flatten().count() == 1;
    unmet.symmetry.is_none() && (!unmet.ends_apart || is_barred_by_links) && (are_from_first || !aim.may_skip())
}

/// The layer after the last step, unless the states are too many.
fn sweep(
    network: &Network,
    route: &Route,
    pairs: &Pairs,
    to_beat: i64,
    mut states: usize,
    watch: &Watch,
) -> Result<Option<Layer>> {
    let (mut sweep, budget) = (Sweep::new(network, &route.ranks), Budget::new(MOST_BYTES));
    let mut layer = Layer::start(NO_GAIN as u64, &budget)?;
    let steps = route.steps.iter().enumerate().map(|(turn, links)| {
        let step = sweep.step(links);
        (step, Gains::new(network, &sweep, pairs, turn, links, to_beat))
    });
    let mut steps = steps.peekable();
    while let Some((step, gains)) = steps.next() {
        let touched_next = steps.peek().map_or(0, |(next, _)| next.touched);
        layer = layer.advance(&step, touched_next, &gains, &budget, watch)?;
        let Some(left) = states.checked_sub(layer.states) else { return Ok(None) };
        states = left;
    }
    Ok(Some(layer))
}

/// The cells of the cycle that the chosen links form. If it has gates, it begins and ends at those.
fn walk(network: &Network, is_chosen: impl Fn(usize) -> bool) -> Vec<Node> {
    let chosen_at = |node| network.links_at(node).iter().copied().filter(|&link| is_chosen(link));
    let first = network.nodes().rfind(|&node| chosen_at(node).next().is_some()).expect("a cycle has links");
    let (mut nodes, mut node, mut came_by) = (Vec::new(), first, None);
    while came_by.is_none() || node != first {
        nodes.push(node);
        let link = chosen_at(node).find(|&link| Some(link) != came_by).expect("a node of a cycle has two links");
        (node, came_by) = (network.link(link).other(node), Some(link));
    }
    nodes.retain(|&node| network.is_cell(node));
    nodes
}

/// The path, read in the direction and from the cell that the clues or a required move's direction demand.
fn numbered(problem: &Problem, mut cells: Vec<Vertex>) -> Vec<Vertex> {
    let count = cells.len();
    let place = |number: u32| if number as usize == problem.cell_count() { count - 1 } else { number as usize - 1 };
    for _ in 0..2 {
        cells.reverse();
        if let (true, Some(clue)) = (problem.is_closed(), problem.clues().first()) {
            let now = cells.iter().take_while(|&&cell| cell != clue.cell).count();
            cells.rotate_left((now + count - place(clue.number) % count) % count);
        }
        let is_made = |arc: &(Vertex, Vertex)| {
            cells
                .iter()
                .copied()
                .circular_tuple_windows::<(_, _)>()
                .take(count - usize::from(!problem.is_closed()))
                .contains(arc)
        };
        if problem.clues().iter().all(|clue| cells.get(place(clue.number)) == Some(&clue.cell))
            && problem.arcs().iter().all(is_made)
        {
            break;
        }
    }
    cells
}

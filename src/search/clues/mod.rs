//! A tour through clues, at a cost that follows their gaps and not the board.
//!
//! It begins with a cycle that passes the clues in their order, but whose gaps have the wrong lengths, or some of whose
//! steps are no moves. Steering puts both right.

mod anchors;
mod line;
mod routes;
mod steer;

use anchors::Anchors;
use line::Line;

use super::flow::{Flow, find_cover};
use super::{Cover, Judge, Work, mend};
use crate::problem::{Problem, Vertex};
use crate::{Answer, Result};

/// Routes are laid again if they leave no cover: this often, and on a large board until so many cells were covered.
const MOST_ROUTINGS: usize = 20;
const ROUTING_CELLS: usize = 400_000;

/// Steers a cycle through every vertex briefly, if it passes the clues in their order already.
pub(super) fn steer_cycle(problem: &Problem, cycle: Vec<Vertex>, work: &mut Work) -> Result<Option<Vec<Vertex>>> {
    let Some(anchors) = Anchors::choose(problem, work) else { return Ok(None) };
    let Some(line) = Line::in_order(problem, &anchors, cycle) else { return Ok(None) };
    steer::steer(line, 1, work)
}

/// The stage. Each attempt begins afresh, and steers with this much patience.
pub(super) fn route(attempts: usize, patience: usize, judge: &Judge, work: &mut Work) -> Result<Option<Answer>> {
    // Steering must be free to break the links that every cover has, on its way to a better line.
    let unsettled = judge.unsettled_problem()?;
    for attempt in 0..attempts {
        work.watch.report(format_args!("leading the tour through its clues: attempt {}", attempt + 1))?;
        let narrowed = unsettled.symmetry().map(|_| mend::narrowed(&unsettled, attempt, work));
        let problem = narrowed.as_ref().unwrap_or(&unsettled);
        let Some(anchors) = Anchors::choose(problem, work) else { continue };
        let Some(line) = first_line(problem, &anchors, work)? else { continue };
        if let Some(cycle) = steer::steer(line, patience, work)?
            && let Some(tour) = judge.tour_along(problem, &cycle)?
        {
            return Ok(work.answered("a cycle steered through the clues", Some(Answer::Tour(tour))));
        }
    }
    Ok(None)
}

/// A cycle along short routes between the anchors; or, where those leave no cover, any cycle with the anchors put in.
fn first_line<'a>(problem: &'a Problem, anchors: &'a Anchors, work: &mut Work) -> Result<Option<Line<'a>>> {
    for _ in 0..(ROUTING_CELLS / problem.cell_count()).clamp(2, MOST_ROUTINGS) {
        if let Some(routed) = routes::required_in(problem, anchors, work)
            && let Some(mut cover) = any_cover(&routed, work)?
            // While the routes are held, the other cells go to the gap that has none, and a tight gap stays short.
            && (mend::into_one_cycle(&routed, &mut cover, 1, work)? || mend::into_one_cycle(problem, &mut cover, 1, work)?)
            && let Some(line) = Line::in_order(problem, anchors, cover.cycles(problem).swap_remove(0))
        {
            return Ok(Some(line));
        }
    }
    if problem.symmetry().is_some() {
        return Ok(None);
    }
    let Some(mut cover) = any_cover(problem, work)? else { return Ok(None) };
    if !mend::into_one_cycle(problem, &mut cover, 4, work)? {
        return Ok(None);
    }
    Ok(Line::with_anchors_put_in(problem, anchors, cover.cycles(problem).swap_remove(0)))
}

fn any_cover(problem: &Problem, work: &mut Work) -> Result<Option<Cover>> {
    Ok(match find_cover(problem, problem.symmetry().is_some(), work)? {
        Flow::Cover(cover) => Some(cover),
        Flow::Starved(_) => None,
    })
}

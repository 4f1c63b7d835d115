//! From a cover to a tour without SAT: splice, and reroute. Each keeps the required links, or gives up.

mod narrow;
mod reroute;
mod splice;
mod strands;

pub(super) use narrow::{narrowed, stage as narrowed_stage};

use super::{Cover, Judge, Known, Work, clues};
use crate::problem::{Problem, Vertex};
use crate::{Answer, Result};

pub(super) fn stage(known: &mut Known, judge: &Judge, work: &mut Work) -> Result<Option<Answer>> {
    let Some(cover) = &mut known.cover else { return Ok(None) };
    answer(&known.problem, cover, 1, judge, work)
}

/// [`into_tour`], checked.
pub(super) fn answer(
    problem: &Problem,
    cover: &mut Cover,
    patience: usize,
    judge: &Judge,
    work: &mut Work,
) -> Result<Option<Answer>> {
    let Some(cycle) = into_tour(problem, cover, patience, work)? else { return Ok(None) };
    Ok(work.answered("flow, splicing and rerouting", judge.tour_along(problem, &cycle)?.map(Answer::Tour)))
}

/// The cycle that a complete cover can be made into with this much patience, if it meets the demands. The cover keeps
/// what was gained.
pub(super) fn into_tour(
    problem: &Problem,
    cover: &mut Cover,
    patience: usize,
    work: &mut Work,
) -> Result<Option<Vec<Vertex>>> {
    if !into_one_cycle(problem, cover, patience, work)? {
        return Ok(None);
    }
    let meets_demands = |cycle: &Vec<Vertex>| problem.numberings(cycle).next().is_some();
    let cycle = cover.cycles(problem).swap_remove(0);
    if meets_demands(&cycle) {
        return Ok(Some(cycle));
    }
    Ok(clues::steer_cycle(problem, cycle, work)?.filter(meets_demands))
}

/// Whether a complete cover could be made one cycle with this much patience.
pub(super) fn into_one_cycle(problem: &Problem, cover: &mut Cover, patience: usize, work: &mut Work) -> Result<bool> {
    Ok(splice::splice(problem, cover, work)? == 1 || reroute::reroute(problem, cover, patience, work)?)
}

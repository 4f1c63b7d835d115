//! For demands that rerouting cannot work toward: makes the choices that meet them, and mends what is left.

use itertools::Itertools;

use crate::problem::{Demand, Link, Permutation, Problem};
use crate::search::flow::{Flow, find_cover};
use crate::search::{Judge, Known, Work};
use crate::{Answer, Result};

const ATTEMPTS: usize = 6;

pub(in crate::search) fn stage(known: &mut Known, judge: &Judge, work: &mut Work) -> Result<Option<Answer>> {
    if known.cover.is_none() && known.problem.alternates() {
        return Ok(None);
    }
    for attempt in 0..ATTEMPTS {
        let problem = narrowed(&known.problem, attempt, work);
        if let Flow::Cover(mut cover) = find_cover(&problem, problem.symmetry().is_some(), work)?
            && let Some(answer) = super::answer(&problem, &mut cover, 4 << (attempt / 2), judge, work)?
        {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

/// Every tour of it is one of the problem's, but not the other way round.
pub(in crate::search) fn narrowed(problem: &Problem, attempt: usize, work: &mut Work) -> Problem {
    let mut narrowed = problem.clone();
    for demand in problem.demands() {
        match demand {
            Demand::Symmetry(images) => choose_turning_points(&mut narrowed, images, attempt, work),
            Demand::EndsApart => choose_ends_apart(&mut narrowed, work),
            Demand::Numbers(_) | Demand::Directions(_) | Demand::EqualSums(_) => {}
        }
    }
    narrowed
}

/// A symmetry that reverses a cycle turns round at two places, each a vertex that it keeps or a link that it reverses.
/// One that shifts the cycle has none. Rerouting cannot change which it is, so this chooses.
fn choose_turning_points(problem: &mut Problem, images: &Permutation, attempt: usize, work: &mut Work) {
    let is_kept = |vertex| images.image(vertex) == vertex;
    let reversed = problem.links().filter(|&(a, b)| images.image(a) == b && images.image(b) == a);
    let (required, mut free): (Vec<Link>, Vec<Link>) = reversed.partition(|&link| problem.is_required(link));
    let settled = required.len() + problem.vertices().filter(|&vertex| is_kept(vertex)).count();
    // With a reversed link, the symmetry changes colours; a shift by an even number of moves would not.
    let may_shift = settled == 0 && !(problem.alternates() && problem.cell_count().is_multiple_of(4));
    let wanted = if may_shift && attempt.is_multiple_of(2) { 0 } else { 2_usize.saturating_sub(settled) };
    work.random.shuffle(&mut free);
    let mut dropped = free.split_off(wanted.min(free.len()));
    free.into_iter().for_each(|link| problem.require(link));
    dropped.extend(problem.links().filter(|&(a, b)| is_kept(a) && is_kept(b) && !problem.is_required((a, b))));
    problem.remove(&dropped);
}

/// Pins the start, and keeps the end away from it. With a pin, the lowering has done that.
fn choose_ends_apart(problem: &mut Problem, work: &mut Work) {
    let (Some([start, end]), [None, None]) = (problem.ends(), problem.pins()) else { return };
    let firsts = problem.neighbours(start).filter(|&first| problem.is_cell(first)).collect_vec();
    let Some(first) = work.random.choice(firsts) else { return };
    let near = problem.a_leap_from(first).flat_map(|last| problem.orbit((last, end))).collect_vec();
    problem.remove(&near);
    problem.orbit((first, start)).collect_vec().into_iter().for_each(|link| problem.require(link));
}

//! Tours whose lines have one sum, by backtracking. Clause learning cannot add, and finds no magic 8x8 in minutes.

mod halves;
mod sums;
mod walk;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Judge, Known, Work, refute};
use crate::problem::{Link, Problem, Vertex};
use crate::{Answer, Result};
use sums::Sums;
use walk::{Ending, Walk};

/// The cells that the first round may enter. Each later round may enter four times as many.
const FIRST_ALLOWANCE: u64 = 20_000;

/// Tries two shortcuts and the whole search in turn, with ever more effort. Only the whole search can run out, and
/// then the solver proves what it has found.
pub(super) fn stage(known: &Known, judge: &Judge, work: &mut Work) -> Result<Option<Answer>> {
    let problem = &known.problem;
    let mut allowance = FIRST_ALLOWANCE;
    let (mut in_fours, mut in_halves) = (sums::suits_fours(problem), halves::suits(problem));
    loop {
        work.watch.report(format_args!("looking for equal sums, in up to {allowance} steps"))?;
        let mut ending = Ending::Exhausted;
        if in_fours {
            ending = search(problem, true, allowance, work)?;
            in_fours = ending == Ending::Tired;
        }
        if in_halves && !matches!(ending, Ending::Found(_)) {
            ending = halves::search(problem, allowance, work)?;
            in_halves = ending == Ending::Tired;
        }
        if !matches!(ending, Ending::Found(_)) {
            ending = search(problem, false, allowance, work)?;
        }
        let answer = match ending {
            Ending::Found(path) => judge.tour_along(problem, &as_cycle(problem, &path))?.map(Answer::Tour),
            Ending::Exhausted => Some(Answer::None(refute::confirm(known, &[], judge, work)?)),
            Ending::Tired => {
                allowance = allowance.saturating_mul(4);
                continue;
            }
        };
        return Ok(work.answered("backtracking, with bounds on the sums", answer));
    }
}

fn search(problem: &Problem, in_fours: bool, allowance: u64, work: &mut Work) -> Result<Ending> {
    let firsts = match problem.ends() {
        Some([start, _]) => problem.neighbours(start).filter(|&first| problem.is_cell(first)).collect_vec(),
        None => problem.cells().collect(),
    };
    let walk = Walk { problem, cells: &problem.cells().collect_vec(), firsts: &firsts, closes: problem.is_closed() };
    walk.run(&mut Sums::new(problem, in_fours), allowance, work)
}

fn as_cycle(problem: &Problem, path: &[Vertex]) -> Vec<Vertex> {
    problem.ends().map_or_else(|| path.to_vec(), |[start, end]| [&[start], path, &[end]].concat())
}

/// Whether a path through all cells meets everything that the search does not heed on its way.
fn is_tour(problem: &Problem, path: &[Vertex]) -> bool {
    let cycle = as_cycle(problem, path);
    let made: FxHashSet<Link> =
        cycle.iter().copied().circular_tuple_windows().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
    made.iter().all(|&link| problem.has(link) && problem.orbit(link).all(|image| made.contains(&image)))
        && problem.required_links().all(|link| made.contains(&link))
        && problem.numberings(&cycle).next().is_some()
}

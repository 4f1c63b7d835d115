//! On a board four wide, a knight finishes one half of the cells before it enters the other, and no sum says anything
//! until both are done. So the halves are walked apart, and meet by a hash that is linear in the sums.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::walk::{Ending, Guide, Walk};
use crate::Result;
use crate::problem::{Problem, Vertex};
use crate::search::Work;

/// A step here costs about this much less than one that looks at the sums.
const CHEAPER_BY: u64 = 8;

/// The hashes of the first half then take some hundreds of megabytes.
const MOST_STEPS: u64 = 400_000_000;

pub(super) fn suits(problem: &Problem) -> bool {
    let (rows, cols) = problem.extent();
    rows.min(cols) == 4 && problem.alternates() && !problem.is_closed() && problem.clues().is_empty()
}

/// Keeps the weighted sum of a path's numbers, and shows each whole path's sum and last cell to a function.
struct Weighing<'a, F> {
    weights: &'a [u64],
    sum: u64,
    is_sought: F,
}

impl<F: FnMut(u64, Vertex) -> bool> Guide for Weighing<'_, F> {
    fn enter(&mut self, path: &[Vertex]) -> bool {
        self.sum = self.sum.wrapping_add(self.term(path));
        true
    }

    fn leave(&mut self, path: &[Vertex]) {
        self.sum = self.sum.wrapping_sub(self.term(path));
    }

    fn accepts(&mut self, path: &[Vertex]) -> bool {
        (self.is_sought)(self.sum, path[path.len() - 1])
    }
}

impl<F> Weighing<'_, F> {
    fn term(&self, path: &[Vertex]) -> u64 {
        self.weights[path[path.len() - 1] as usize].wrapping_mul(path.len() as u64)
    }
}

pub(super) fn search(problem: &Problem, allowance: u64, work: &mut Work) -> Result<Ending> {
    let allowance = allowance.saturating_mul(CHEAPER_BY);
    if allowance > MOST_STEPS {
        return Ok(Ending::Exhausted);
    }
    let (rows, _) = problem.extent();
    let is_outer = |cell| [1, 4].contains(&if rows == 4 { problem.place(cell).row } else { problem.place(cell).col });
    let (first, second): (Vec<_>, Vec<_>) =
        problem.cells().partition(|&cell| is_outer(cell) == (problem.colour(cell) == 0));

    // The second half is walked back from the last number, so the first must outweigh it by a known amount.
    let (mut weights, mut lead) = (vec![0_u64; problem.bound()], 0_u64);
    for (line, share) in problem.equal_sums().flat_map(|lines| lines.iter().map(|line| (line, problem.share(lines)))) {
        let weight = work.random.u64(..);
        line.iter().for_each(|&cell| weights[cell as usize] = weights[cell as usize].wrapping_add(weight));
        lead = lead.wrapping_add(weight.wrapping_mul(share.unwrap_or(0)));
    }
    let past_last = problem.cell_count() as u64 + 1;
    second.iter().for_each(|&cell| lead = lead.wrapping_sub(weights[cell as usize].wrapping_mul(past_last)));

    // With one seed, the first half's paths come in the same order both times.
    let seed = work.random.u64(..);
    let walk = |cells: &[Vertex], is_sought: &mut dyn FnMut(u64, Vertex) -> bool| {
        let firsts = cells.iter().copied().filter(|&cell| is_outer(cell)).collect_vec();
        let mut guide = Weighing { weights: &weights, sum: 0, is_sought };
        Walk { problem, cells, firsts: &firsts, closes: false }.run(
            &mut guide,
            allowance,
            &mut Work::new(seed, work.watch.clone()),
        )
    };
    let hash = |sum: u64, last: Vertex| sum.wrapping_add(last.into());
    let (mut seen, mut wanted) = (FxHashSet::default(), None);
    let first_ending = walk(&first, &mut |sum, last| {
        seen.insert(hash(sum, last));
        false
    })?;
    let second_ending = walk(&second, &mut |sum, last| {
        wanted =
            problem.moves(last).map(|before| hash(sum.wrapping_add(lead), before)).find(|hash| seen.contains(hash));
        wanted.is_some()
    })?;
    let Ending::Found(tail) = second_ending else {
        return Ok(if first_ending == Ending::Tired { first_ending } else { second_ending });
    };
    let Ending::Found(mut path) = walk(&first, &mut |sum, last| Some(hash(sum, last)) == wanted)? else {
        return Ok(Ending::Tired);
    };
    path.extend(tail.into_iter().rev());
    Ok(if super::is_tour(problem, &path) { Ending::Found(path) } else { Ending::Tired })
}

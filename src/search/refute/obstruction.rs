//! The stages that find reasons for no tour without SAT, the simplest first.

use itertools::Itertools;

use super::cut_vertex;
use crate::check::{Certificate, Region};
use crate::problem::{Link, Problem, Vertex};
use crate::search::flow::{self, Flow};
use crate::search::{Judge, Known, Work};
use crate::{Answer, NoTour, Result};

/// Clashes, colours and the arithmetic of symmetry and of sums, which need no graph.
pub(in crate::search) fn count(judge: &Judge, work: &mut Work) -> Result<Option<Answer>> {
    let proof = judge.first_valid([Certificate::Clash, Certificate::Colours, Certificate::Turn, Certificate::Sums])?;
    Ok(work.answered("counting, without a search", proof.map(Answer::None)))
}

/// Finds a cover, or the reason that there is none.
pub(in crate::search) fn cover(known: &mut Known, judge: &Judge, work: &mut Work) -> Result<Option<Answer>> {
    let weights = match flow::find_cover(&known.problem, false, work)? {
        Flow::Starved(weights) => weights,
        Flow::Cover(cover) => {
            known.cover = Some(cover);
            return Ok(None);
        }
    };
    let starved = judge.first_valid([Certificate::NoCover { weights: judge.weights(&weights) }])?;
    let proof = match starved {
        // A cell without any move is better named as that.
        Some(proof) if has_one_cell_with_a_move(&proof, &known.problem) => Some(proof),
        starved => separation(&known.problem, judge, work)?.or(starved),
    };
    Ok(work.answered("flow, which found no cover", proof.map(Answer::None)))
}

fn has_one_cell_with_a_move(proof: &NoTour, problem: &Problem) -> bool {
    proof.marked_cells().exactly_one().is_ok_and(|cell| problem.move_count(problem.vertex(cell)) > 0)
}

/// A board in pieces, or one that a single cell holds together.
fn separation(problem: &Problem, judge: &Judge, work: &Work) -> Result<Option<NoTour>> {
    if let Some(proof) = judge.first_valid([Certificate::Separator { cells: Region::default() }])? {
        return Ok(Some(proof));
    }
    let cell = cut_vertex::find(problem, &work.watch)?;
    judge.first_valid(cell.map(|cell| Certificate::Separator { cells: judge.region(&[cell]) }))
}

/// Drops the links that lie in no cover and requires those in all, then sees whether the board still holds together.
pub(in crate::search) fn obstruct(known: &mut Known, judge: &Judge, work: &mut Work) -> Result<Option<Answer>> {
    let Known { problem, cover: Some(cover), weights } = known else { return Ok(None) };
    work.watch.report(format_args!("looking for an obstruction"))?;
    let mut proof = separation(problem, judge, work)?;
    if proof.is_none() {
        let potentials = flow::potentials(problem, cover, &work.watch)?;
        if settle(problem, &potentials) {
            work.watch.check()?;
            proof = island(problem, &potentials, judge)?;
            *weights = proof.is_none().then(|| judge.weights(&potentials));
        }
    }
    Ok(work.answered("an obstruction in the graph", proof.map(Answer::None)))
}

/// Returns whether the potentials settled any link.
fn settle(problem: &mut Problem, potentials: &[i32]) -> bool {
    let weight = |&(a, b): &Link| potentials[a as usize] + potentials[b as usize];
    let settled = problem.links().filter(|link| weight(link) != 0 && !problem.is_required(*link));
    let (in_all, in_none): (Vec<_>, Vec<_>) = settled.partition(|link| weight(link) > 0);
    problem.remove(&in_none);
    in_all.iter().for_each(|&link| problem.require(link));
    !in_all.is_empty() || !in_none.is_empty()
}

/// The smallest piece, if the settled links leave several, or a separator that explains it more simply.
fn island(problem: &Problem, potentials: &[i32], judge: &Judge) -> Result<Option<NoTour>> {
    let smallest = problem.pieces(&[]).min_by_key(Vec::len);
    let Some(island) = smallest.filter(|piece| piece.len() < problem.cell_count()) else { return Ok(None) };
    let separators = separators_near(problem, &island).into_iter().map(|cells| judge.region(&cells));
    if let Some(proof) = judge.first_valid(separators.map(|cells| Certificate::Separator { cells }))? {
        return Ok(Some(proof));
    }
    judge.certify(Certificate::Island { cells: judge.region(&island), weights: judge.weights(potentials) }).map(Some)
}

/// Each of an island's colours, and each side of its shore, smallest first.
fn separators_near(problem: &Problem, island: &[Vertex]) -> Vec<Vec<Vertex>> {
    let mut inside = vec![false; problem.bound()];
    island.iter().for_each(|&cell| inside[cell as usize] = true);
    let outside = |cell| problem.a_leap_from(cell).filter(|&to| !inside[to as usize]);
    let (even, odd) = island.iter().partition(|&&cell| problem.colour(cell) == 0);
    let shore = island.iter().copied().filter(|&cell| outside(cell).next().is_some()).collect();
    let far_shore = island.iter().flat_map(|&cell| outside(cell)).sorted_unstable().dedup().collect();
    [shore, far_shore, even, odd].into_iter().sorted_by_key(Vec::len).collect()
}

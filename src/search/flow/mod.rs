//! Finds a cover as a maximum flow: a greedy start, aimed paths, pushes, then augmenting paths in phases. Clause
//! learning cannot count, so this does the counting for it.

mod paths;
mod push;
mod residual;
mod shortage;

use itertools::Itertools;

pub(super) use paths::{Bounds, Paths};
pub(super) use residual::potentials;
pub(crate) use shortage::{shortage, subtours};

use super::Work;
use super::cover::{Change, Cover};
use crate::Result;
use crate::problem::{Problem, Vertex};

/// So few lacks do not hem each other in.
const FEW_LACKS: usize = 16;

/// How many phases in a row may find no path, on a board where that does not show that there is none.
const MOST_STALLS: usize = 4;

/// How the search for a cover ended.
pub(crate) enum Flow {
    Cover(Cover),
    /// A weight for each vertex. If the graph has two colours, they prove that there is no cover.
    Starved(Vec<i32>),
}

/// With `symmetric`, the cover has the problem's symmetry, and a failure proves nothing.
pub(crate) fn find_cover(problem: &Problem, symmetric: bool, work: &mut Work) -> Result<Flow> {
    work.watch.report(format_args!("giving every cell two moves"))?;
    if let Some(weights) = dead_ends(problem) {
        return Ok(Flow::Starved(weights));
    }
    let mut cover = match Cover::of(problem, problem.required_links()) {
        Ok(cover) => cover,
        Err(crowded) => return Ok(Flow::Starved(weigh(problem, [], &[crowded]))),
    };
    cover.symmetric = symmetric;
    fill_greedily(problem, &mut cover, work)?;
    let mut paths = Paths::new(problem);
    let lacking = fill(problem, &mut cover, &mut paths, work)?;
    if lacking.is_empty() {
        return Ok(Flow::Cover(cover));
    }
    smallest_starved_set(problem, &mut cover, &mut paths, &lacking, work).map(Flow::Starved)
}

/// What one scan shows: a cell with fewer than two links, or three with one move each, of which only two can be ends.
fn dead_ends(problem: &Problem) -> Option<Vec<i32>> {
    let dead_ends = problem.cells().filter(|&cell| problem.move_count(cell) < 2).take(3).collect_vec();
    if let Some(&cell) = dead_ends.iter().find(|&&cell| problem.neighbours(cell).count() < 2) {
        return Some(weigh(problem, [cell], &[]));
    }
    (dead_ends.len() == 3).then(|| weigh(problem, dead_ends, problem.ends().as_ref().map_or(&[], |ends| ends)))
}

/// Each cell in turn takes the later neighbours that can least afford to be passed over.
fn fill_greedily(problem: &Problem, cover: &mut Cover, work: &mut Work) -> Result<()> {
    let mut chances = vec![0_u8; problem.bound()];
    problem.cells().for_each(|cell| chances[cell as usize] = problem.move_count(cell) as u8);
    let mut ranked = Vec::new();
    for cell in problem.cells() {
        work.watch.tick(cell as usize)?;
        ranked.clear();
        let mut luck = work.random.u64(..);
        for to in problem.moves(cell).filter(|&to| to > cell) {
            chances[to as usize] -= 1;
            if cover.missing(to) > 0 {
                luck = luck.rotate_left(8);
                let to_spare = i16::from(chances[to as usize]) - i16::from(cover.missing(to));
                ranked.push((to_spare, luck as u8, to));
            }
        }
        ranked.sort_unstable();
        for &(_, _, to) in &ranked {
            if cover.missing(cell) == 0 {
                break;
            }
            cover.change(problem, [Change::Added((cell, to))]);
        }
        cover.journal.clear();
    }
    Ok(())
}

/// Augments while it can, and returns the vertices that still lack a link.
pub(super) fn fill(problem: &Problem, cover: &mut Cover, paths: &mut Paths, work: &mut Work) -> Result<Vec<Vertex>> {
    let find_lacking = |cover: &Cover| problem.vertices().filter(|&vertex| cover.missing(vertex) > 0).collect_vec();
    let (mut lacking, (rows, cols)) = (find_lacking(cover), problem.extent());
    if problem.alternates() && !cover.symmetric && lacking.len() > FEW_LACKS {
        // Aiming pays if there is room for each lack to cross the board on a line of its own.
        if lacking.len() <= rows.min(cols) as usize {
            pair_off(problem, cover, paths, &lacking, work)?;
            lacking.retain(|&vertex| cover.missing(vertex) > 0);
        }
        if lacking.len() > FEW_LACKS {
            push::push(problem, cover, work)?;
            // Pushes move lacks to other cells.
            lacking = find_lacking(cover);
        }
    }
    let mut stalls = 0;
    while !lacking.is_empty() && stalls <= if problem.alternates() { 0 } else { MOST_STALLS } {
        // Without two colours, a tree can wall its root in. So after a stall, half of the lacks only wait to be found.
        let roots = match stalls {
            0 => lacking.clone(),
            _ => work.random.choose_multiple(lacking.iter().copied(), lacking.len().div_ceil(2)),
        };
        let flipped = paths.augment(problem, cover, &roots, Bounds::NONE, &work.watch)?;
        stalls = if flipped == 0 { stalls + 1 } else { stalls.min(1) };
        work.stats.paths += flipped;
        cover.journal.clear();
        lacking.retain(|&vertex| cover.missing(vertex) > 0);
        work.watch.report(format_args!("giving every cell two moves: {} to go", lacking.len()))?;
    }
    Ok(lacking)
}

/// Aims from each lacking cell at one of the other colour, until that has cost as much as a search of the board.
fn pair_off(
    problem: &Problem,
    cover: &mut Cover,
    paths: &mut Paths,
    lacking: &[Vertex],
    work: &mut Work,
) -> Result<()> {
    let cells = lacking.iter().copied().filter(|&vertex| problem.is_cell(vertex));
    let (roots, mut goals): (Vec<_>, Vec<_>) = cells.partition(|&cell| problem.colour(cell) == 0);
    let mut allowance = problem.bound();
    for root in roots.into_iter().rev() {
        while cover.missing(root) > 0 {
            while goals.pop_if(|goal| cover.missing(*goal) == 0).is_some() {}
            let Some(&goal) = goals.last() else { return Ok(()) };
            if !paths.aim(problem, cover, (root, goal), allowance, &work.watch)? {
                return Ok(());
            }
            allowance = allowance.saturating_sub(paths.outer().len());
            work.stats.paths += 1;
            cover.journal.clear();
        }
    }
    Ok(())
}

/// All that one lacking vertex reaches is starved. A small set of cells alone makes the plainest reason.
fn smallest_starved_set(
    problem: &Problem,
    cover: &mut Cover,
    paths: &mut Paths,
    lacking: &[Vertex],
    work: &mut Work,
) -> Result<Vec<i32>> {
    let mut size = 2;
    while size < 8 * problem.bound() {
        let tries = lacking.len().min(2 + 4 * problem.bound() / size);
        for root in work.random.choose_multiple(lacking.iter().copied(), tries) {
            paths.augment(problem, cover, &[root], Bounds { size, keep: None }, &work.watch)?;
            // Round an odd cycle, a search can come to a lacking vertex by a path that cannot be flipped.
            let is_closed_in =
                paths.outer().len() < size && paths.inner().iter().all(|&inner| cover.missing(inner) == 0);
            if is_closed_in && paths.outer().all(|vertex| problem.is_cell(vertex)) {
                return Ok(weigh(problem, paths.outer(), paths.inner()));
            }
        }
        size *= 4;
    }
    paths.augment(problem, cover, lacking, Bounds::NONE, &work.watch)?;
    Ok(weigh(problem, paths.outer(), paths.inner()))
}

/// The flow's dual: 1 on the vertices that need links, and -1 on those that could give them.
fn weigh(problem: &Problem, needing: impl IntoIterator<Item = Vertex>, giving: &[Vertex]) -> Vec<i32> {
    let mut weights = vec![0; problem.bound()];
    needing.into_iter().for_each(|vertex| weights[vertex as usize] += 1);
    giving.iter().for_each(|&vertex| weights[vertex as usize] -= 1);
    weights
}

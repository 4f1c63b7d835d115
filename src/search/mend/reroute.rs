//! For a cycle that will not splice: force one link out of it, and restore the cover along the shortest alternating
//! path. The change stays unless it makes more cycles, so a stubborn cycle wanders until it finds a place to merge.

use itertools::Itertools;

use super::strands::Strands;
use crate::Result;
use crate::problem::{Problem, Vertex};
use crate::search::Work;
use crate::search::cover::{Change, Cover};
use crate::search::flow::{Bounds, Paths};

/// How many vertices the shortest searches visit. One in 2^k may visit 2^k times as many.
const SHORTEST_SEARCH: usize = 64;

/// What an attempt costs apart from its search, in vertices visited.
const ATTEMPT_COST: usize = 20;

/// Returns whether one cycle is left. It gives up after work in proportion to `patience` without a gain.
pub(super) fn reroute(problem: &Problem, cover: &mut Cover, patience: usize, work: &mut Work) -> Result<bool> {
    let (mut strands, mut on_cycles) = Strands::new(problem, cover, &work.watch)?;
    let mut paths = Paths::new(problem);
    let (mut attempts, mut wasted) = (0_usize, 0);
    while strands.cycles > 1 && wasted < patience * (8_000 + 1_000 * strands.cycles + problem.bound() / 4) {
        work.watch.report(format_args!("rerouting {} cycles", strands.cycles))?;
        let mut roots =
            on_cycles.drain(..).map(|vertex| strands.locate(vertex).0).sorted_unstable().dedup().collect_vec();
        let longest = roots.iter().position_max_by_key(|&root| strands.size(root)).expect("there are cycles");
        on_cycles.push(roots.swap_remove(longest));
        for vertex in roots {
            on_cycles.push(vertex);
            attempts += 1;
            work.watch.tick_slowly(attempts)?;
            wasted += ATTEMPT_COST;
            let limit = SHORTEST_SEARCH << work.random.u32(..).trailing_zeros();
            let Some(link) = way_out(problem, cover, &mut strands, vertex, work) else { continue };
            let forced = force(problem, cover, &mut paths, link, limit, work)?;
            wasted += paths.outer().len();
            let before = strands.cycles;
            if forced && keep_unless_worse(cover, &mut strands) {
                work.stats.reroutes += 1;
                wasted = if strands.cycles < before { 0 } else { wasted };
                on_cycles.extend(cover.journal.drain(..).map(|change| change.link().0));
            }
            cover.undo_to(0);
        }
    }
    Ok(strands.cycles == 1)
}

/// A link from somewhere on a vertex's cycle, nearly always to another cycle.
fn way_out(
    problem: &Problem,
    cover: &Cover,
    strands: &mut Strands,
    vertex: Vertex,
    work: &mut Work,
) -> Option<(Vertex, Vertex)> {
    let (root, _) = strands.locate(vertex);
    let a = Some(strands.vertex_at(root, work.random.u32(..strands.size(root)))).filter(|&a| problem.is_cell(a))?;
    let c = work.random.choice(problem.neighbours(a).filter(|&c| !cover.has((a, c))).collect_vec())?;
    (strands.locate(c).0 != root || work.random.u8(..8) == 0).then_some((a, c))
}

/// Whether the cover is complete again, with the link in it. The journal has the changes either way.
fn force(
    problem: &Problem,
    cover: &mut Cover,
    paths: &mut Paths,
    (a, c): (Vertex, Vertex),
    limit: usize,
    work: &mut Work,
) -> Result<bool> {
    let [Some(b), Some(d)] = [a, c].map(|vertex| {
        work.random
            .choice(cover.partners(vertex).filter(|&partner| !problem.is_required((vertex, partner))).collect_vec())
    }) else {
        return Ok(false);
    };
    if !cover.change(problem, [Change::Removed((a, b)), Change::Removed((c, d)), Change::Added((a, c))]) {
        return Ok(false);
    }
    // The lesser is a cell if either is, and a search from a cell can stay local.
    paths.augment(problem, cover, &[b.min(d)], Bounds { size: limit, keep: Some((a, c)) }, &work.watch)?;
    let is_whole = |change: &Change| <[Vertex; 2]>::from(change.link()).iter().all(|&end| cover.missing(end) == 0);
    Ok(cover.journal.iter().all(is_whole))
}

fn keep_unless_worse(cover: &Cover, strands: &mut Strands) -> bool {
    let before = strands.cycles;
    cover.journal.iter().for_each(|&change| strands.apply(change));
    let is_worse = strands.cycles > before;
    if is_worse {
        cover.journal.iter().rev().for_each(|change| strands.apply(change.undone()));
    }
    !is_worse
}

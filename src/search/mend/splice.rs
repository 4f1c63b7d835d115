//! Two cycles with links a-b and c-d, where a-c and b-d are links too, become one.

use itertools::Itertools;

use crate::Result;
use crate::problem::{Problem, Vertex};
use crate::search::Work;
use crate::search::cover::{Change, Cover};
use crate::search::disjoint_sets::DisjointSets;

const UNLABELLED: u32 = u32::MAX;

/// Splices wherever it can, and returns the number of cycles left.
pub(super) fn splice(problem: &Problem, cover: &mut Cover, work: &mut Work) -> Result<usize> {
    let (mut labels, mut cycles) = (vec![UNLABELLED; problem.bound()], 0);
    for first in problem.vertices() {
        work.watch.tick(first as usize)?;
        if labels[first as usize] == UNLABELLED {
            cover.cycle(first).for_each(|vertex| labels[vertex as usize] = cycles as u32);
            cycles += 1;
        }
    }
    let mut merged = DisjointSets::new(cycles);
    work.watch.report(format_args!("splicing {cycles} cycles"))?;
    // A splice and its mirror image together may cut as much as they join.
    if cover.symmetric {
        return Ok(cycles);
    }
    for a in problem.vertices() {
        work.watch.tick(a as usize)?;
        if cycles == 1 {
            break;
        }
        let own = merged.root(labels[a as usize]);
        for c in problem.neighbours(a).filter(|&c| c > a) {
            let other = merged.root(labels[c as usize]);
            if other != own && exchange(problem, cover, a, c) {
                merged.unite(own, other);
                cycles -= 1;
                work.stats.splices += 1;
            }
        }
    }
    cover.journal.clear();
    Ok(cycles)
}

fn exchange(problem: &Problem, cover: &mut Cover, a: Vertex, c: Vertex) -> bool {
    cover.partners(a).cartesian_product(cover.partners(c)).any(|(b, d)| {
        let changes = [Change::Removed((a, b)), Change::Removed((c, d)), Change::Added((a, c)), Change::Added((b, d))];
        problem.has((b, d)) && cover.change(problem, changes)
    })
}

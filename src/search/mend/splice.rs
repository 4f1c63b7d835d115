//! Two cycles with links a-b and c-d, where a-c and b-d are links too, become one.

use itertools::Itertools;

use crate::Result;
use crate::problem::{Problem, Vertex};
use crate::search::Work;
use crate::search::cover::{Change, Cover};

const UNLABELLED: u32 = u32::MAX;

/// Which cycle each vertex is on, as a union-find over the cycles that there were at first.
struct Labels {
    of_vertex: Vec<u32>,
    merged_into: Vec<u32>,
}

impl Labels {
    fn root(&mut self, vertex: Vertex) -> u32 {
        let mut label = self.of_vertex[vertex as usize];
        while self.merged_into[label as usize] != label {
            self.merged_into[label as usize] = self.merged_into[self.merged_into[label as usize] as usize];
            label = self.merged_into[label as usize];
        }
        label
    }
}

/// Splices wherever it can, and returns the number of cycles left.
pub(super) fn splice(problem: &Problem, cover: &mut Cover, work: &mut Work) -> Result<usize> {
    let mut labels = Labels { of_vertex: vec![UNLABELLED; problem.bound()], merged_into: Vec::new() };
    for first in problem.vertices() {
        work.watch.tick(first as usize)?;
        if labels.of_vertex[first as usize] == UNLABELLED {
            let label = labels.merged_into.len() as u32;
            cover.cycle(first).for_each(|vertex| labels.of_vertex[vertex as usize] = label);
            labels.merged_into.push(label);
        }
    }
    let mut cycles = labels.merged_into.len();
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
        let own = labels.root(a);
        for c in problem.neighbours(a).filter(|&c| c > a) {
            let other = labels.root(c);
            if other != own && exchange(problem, cover, a, c) {
                labels.merged_into[other as usize] = own;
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

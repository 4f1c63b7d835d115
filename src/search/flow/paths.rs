//! Augmenting paths: from a vertex that lacks a link to another, by links that are in turn outside and inside the cover.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Result;
use crate::problem::{Link, Problem, Vertex};
use crate::search::cover::{Change, Cover};
use crate::watch::Watch;

const UNSEEN: Vertex = Vertex::MAX;

/// What a search for paths must keep within.
#[derive(Clone, Copy)]
pub(in crate::search) struct Bounds {
    /// The most outer vertices that it grows from.
    pub(in crate::search) size: usize,
    /// A link that must stay in the cover.
    pub(in crate::search) keep: Option<Link>,
}

impl Bounds {
    pub(super) const NONE: Self = Self { size: usize::MAX, keep: None };
}

/// A search forest. An *outer* vertex would lack a link if the path to it were flipped; an *inner* one would
/// have one too many. A vertex may be both.
pub(in crate::search) struct Paths {
    inner_parent: Vec<Vertex>,
    outer_parent: Vec<Vertex>,
    /// Each outer vertex with its root, as they were reached.
    outer: Vec<(Vertex, Vertex)>,
    inner: Vec<Vertex>,
}

impl Paths {
    pub(in crate::search) fn new(problem: &Problem) -> Self {
        let unseen = vec![UNSEEN; problem.bound()];
        Self { inner_parent: unseen.clone(), outer_parent: unseen, outer: Vec::new(), inner: Vec::new() }
    }

    /// Grows a tree from each root, breadth first, and flips the paths that it finds. Returns how many it flipped.
    pub(in crate::search) fn augment(
        &mut self,
        problem: &Problem,
        cover: &mut Cover,
        roots: &[Vertex],
        Bounds { size, keep }: Bounds,
        watch: &Watch,
    ) -> Result<usize> {
        self.plant(roots);
        let (mut flipped, mut next) = (0, 0);
        while next < self.outer.len().min(size) {
            let (from, root) = self.outer[next];
            next += 1;
            watch.tick(next)?;
            // A free end has half the board for neighbours, which only a search of the whole board can afford.
            if cover.missing(root) > 0 && (problem.is_cell(from) || size >= problem.bound()) {
                flipped += usize::from(self.grow(problem, cover, (from, root), keep));
            }
        }
        Ok(flipped)
    }

    /// Grows one tree, always where it is closest to the goal, until it flips a path or has `size` outer vertices.
    /// On open ground that visits a thin band, where a breadth-first tree visits a disc.
    pub(super) fn aim(
        &mut self,
        problem: &Problem,
        cover: &mut Cover,
        (root, goal): Link,
        size: usize,
        watch: &Watch,
    ) -> Result<bool> {
        self.plant(&[root]);
        let mut closest = BinaryHeap::from([(Reverse(0), root)]);
        while let Some((_, from)) = closest.pop().filter(|_| self.outer.len() < size) {
            let known = self.outer.len();
            watch.tick(known - closest.len())?;
            if self.grow(problem, cover, (from, root), None) {
                return Ok(true);
            }
            let reached = self.outer[known..].iter().map(|&(cell, _)| cell).filter(|&cell| problem.is_cell(cell));
            // Floats that are not negative are in the order of their bits.
            closest.extend(reached.map(|cell| (Reverse(problem.leaps_between((cell, goal)).to_bits()), cell)));
        }
        Ok(false)
    }

    fn plant(&mut self, roots: &[Vertex]) {
        self.outer.drain(..).for_each(|(vertex, _)| self.outer_parent[vertex as usize] = UNSEEN);
        self.inner.drain(..).for_each(|vertex| self.inner_parent[vertex as usize] = UNSEEN);
        for &root in roots {
            self.outer_parent[root as usize] = root;
            self.outer.push((root, root));
        }
    }

    /// Flips a path that ends beside an outer vertex and says so, or else extends the tree from there.
    #[inline]
    fn grow(
        &mut self,
        problem: &Problem,
        cover: &mut Cover,
        (from, root): (Vertex, Vertex),
        keep: Option<Link>,
    ) -> bool {
        if problem.neighbours(from).any(|to| cover.missing(to) > 0 && self.flip(problem, cover, from, to)) {
            return true;
        }
        for to in problem.neighbours(from) {
            if self.inner_parent[to as usize] != UNSEEN || cover.has((from, to)) {
                continue;
            }
            self.inner_parent[to as usize] = from;
            self.inner.push(to);
            for beyond in cover.partners(to) {
                let is_kept = keep == Some((to, beyond)) || keep == Some((beyond, to));
                if self.outer_parent[beyond as usize] == UNSEEN && !is_kept && !problem.is_required((to, beyond)) {
                    self.outer_parent[beyond as usize] = to;
                    self.outer.push((beyond, root));
                }
            }
        }
        false
    }

    /// Fails if an earlier flip has spoilt the path, or if it uses a link twice, as it may around an odd cycle.
    fn flip(&self, problem: &Problem, cover: &mut Cover, outer: Vertex, last: Vertex) -> bool {
        if cover.has((outer, last)) {
            return false;
        }
        let step_back = |outer: Vertex| {
            let inner = self.outer_parent[outer as usize];
            (inner != outer).then(|| (outer, inner, self.inner_parent[inner as usize]))
        };
        let steps = std::iter::successors(step_back(outer), |&(_, _, before)| step_back(before));
        let removed = steps.clone().map(|(outer, inner, _)| Change::Removed((outer, inner)));
        let added = steps.map(|(_, inner, before)| Change::Added((inner, before)));
        cover.change(problem, removed.chain(added).chain([Change::Added((outer, last))]))
    }

    /// The outer vertices of the last forest.
    pub(in crate::search) fn outer(&self) -> impl ExactSizeIterator<Item = Vertex> {
        self.outer.iter().map(|&(vertex, _)| vertex)
    }

    pub(super) fn inner(&self) -> &[Vertex] {
        &self.inner
    }
}

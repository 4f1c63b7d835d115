//! A problem's links as tables, with all that a goal needs to know of each.

use rustc_hash::FxHashMap;

use crate::problem::{Line, Problem, Vertex};
use crate::watch::Watch;
use crate::{Goal, Result};

/// A link in one direction. The arcs `2 * link` and `2 * link + 1` are each other's reverse.
pub(super) type Arc = u32;
pub(super) type Link = u32;

/// The link 0 stands for none.
pub(super) const NO_ARC: Arc = 0;

/// A cost that no temperature overcomes.
pub(super) const PROHIBITIVE: f32 = 1000.0;

pub(super) struct Graph<'a> {
    pub(super) problem: &'a Problem,
    /// For each vertex, the arcs that leave it.
    pub(super) arcs: Vec<Vec<Arc>>,
    /// For each arc, where it leads.
    pub(super) targets: Vec<Vertex>,
    /// For each arc, a number for its direction whose negative is that of the opposite one; or 0 if it makes no turn.
    headings: Vec<i64>,
    /// For each link, what it costs by itself.
    pub(super) prices: Vec<f32>,
    /// For each link, those that cross it, if that matters.
    pub(super) crossers: Vec<Vec<Link>>,
    /// For each link, its image under the symmetry, or itself.
    pub(super) images: Vec<Link>,
    /// The moves between cells that are far from any edge, hole or forbidden move: each neighbour has every move.
    pub(super) inner_links: Vec<Link>,
    /// For each cell, its row and column.
    pub(super) places: Vec<(f32, f32)>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(problem: &'a Problem, goal: Goal, watch: &Watch) -> Result<Self> {
        let mut graph = Self {
            problem,
            arcs: vec![Vec::new(); problem.bound()],
            targets: vec![0; 2],
            headings: vec![0; 2],
            prices: vec![0.0],
            crossers: Vec::new(),
            images: vec![0],
            inner_links: if goal.skips_cells() { Vec::new() } else { inner_links(problem) },
            places: Vec::new(),
        };
        for (a, b) in problem.links() {
            let arc = graph.targets.len() as Arc;
            graph.arcs[a as usize].push(arc);
            graph.arcs[b as usize].push(arc + 1);
            graph.targets.extend([b, a]);
            let is_move = problem.is_cell(b);
            let heading = if is_move && goal == Goal::Turns { problem.line((a, b)).heading() } else { 0 };
            graph.headings.extend([heading, -heading]);
            let gain = if is_move && goal.skips_cells() { 1.0 } else { 0.0 };
            graph.prices.push(if problem.is_required((a, b)) { -PROHIBITIVE } else { -gain });
            graph.images.push(arc / 2);
        }
        if let Some(symmetry) = problem.symmetry() {
            let numbers: FxHashMap<_, _> = problem.links().zip(1..).collect();
            for (&link, &number) in &numbers {
                let (a, b) = symmetry.link_image(link);
                graph.images[number as usize] = numbers[&(a.min(b), a.max(b))];
            }
        }
        let places = (0..problem.bound() as Vertex).filter(|&vertex| problem.is_cell(vertex));
        graph.places = places.map(|cell| problem.place(cell)).map(|cell| (cell.row as f32, cell.col as f32)).collect();
        graph.crossers = vec![Vec::new(); graph.prices.len()];
        if matches!(goal, Goal::Uncrossed | Goal::Crossings) {
            let moves = (1..).zip(problem.links()).filter(|&(_, (_, b))| problem.is_cell(b));
            problem.for_each_pair(moves, Line::crosses, watch, |[one, other]| {
                graph.crossers[one].push(other as Link);
                graph.crossers[other].push(one as Link);
            })?;
        }
        Ok(graph)
    }

    /// The lesser vertex first.
    #[inline]
    pub(super) fn vertices(&self, link: Link) -> [Vertex; 2] {
        [self.targets[2 * link as usize + 1], self.targets[2 * link as usize]]
    }

    /// The arc from one vertex to another.
    pub(super) fn arc(&self, from: Vertex, to: Vertex) -> Option<Arc> {
        let found = |from: Vertex, to| self.arcs[from as usize].iter().find(|&&arc| self.targets[arc as usize] == to);
        // An end has far more arcs than a cell.
        if from < to { found(from, to).copied() } else { found(to, from).map(|arc| arc ^ 1) }
    }

    /// Whether these two arcs from one vertex make a turn there.
    #[inline]
    pub(super) fn turn(&self, [one, other]: [Arc; 2]) -> bool {
        let (one, other) = (self.headings[one as usize], self.headings[other as usize]);
        (one != 0) & (other != 0) & (one != -other)
    }
}

fn inner_links(problem: &Problem) -> Vec<Link> {
    let is_inner = |vertex| problem.is_cell(vertex) && problem.moves(vertex).all(|to| problem.has_every_move(to));
    problem.links().zip(1..).filter(|&((a, b), _)| is_inner(a) && is_inner(b)).map(|(_, link)| link).collect()
}

//! Two links at each vertex: a cover. It is a tour once it is a single cycle.

use crate::graph::{Graph, Link, Vertex};

const NOBODY: Vertex = Vertex::MAX;

/// A link that was added, or one that was removed.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Added(Link),
    Removed(Link),
}

impl Change {
    pub(super) fn link(self) -> Link {
        let (Self::Added(link) | Self::Removed(link)) = self;
        link
    }

    pub(super) fn undone(self) -> Self {
        match self {
            Self::Added(link) => Self::Removed(link),
            Self::Removed(link) => Self::Added(link),
        }
    }
}

/// A cover, or a part of one: at most two links at each vertex.
#[derive(Clone)]
pub(crate) struct Cover {
    /// The second is filled only if the first is.
    partners: Vec<[Vertex; 2]>,
    /// Whether a link comes and goes with its images under the question's symmetry.
    pub(super) symmetric: bool,
    /// The changes that can still be undone.
    pub(super) journal: Vec<Change>,
}

impl Cover {
    /// Fails with a vertex that would have more than two of the links.
    pub(super) fn of(graph: &Graph, links: impl Iterator<Item = Link>) -> Result<Self, Vertex> {
        let mut cover = Self { partners: vec![[NOBODY; 2]; graph.bound()], symmetric: false, journal: Vec::new() };
        for (a, b) in links {
            if let Some(full) = [a, b].into_iter().find(|&vertex| cover.missing(vertex) == 0) {
                return Err(full);
            }
            cover.apply(Change::Added((a, b)));
        }
        Ok(cover)
    }

    /// The cover, if the links are exactly two at each vertex.
    pub(crate) fn complete(graph: &Graph, links: impl Iterator<Item = Link>) -> Option<Self> {
        Self::of(graph, links).ok().filter(|cover| graph.vertices().all(|vertex| cover.missing(vertex) == 0))
    }

    #[inline]
    pub(super) fn partners(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone + use<> {
        self.partners[vertex as usize].into_iter().filter(|&partner| partner != NOBODY)
    }

    /// How many more links the vertex needs.
    #[inline]
    pub(super) fn missing(&self, vertex: Vertex) -> u8 {
        let [first, second] = self.partners[vertex as usize];
        u8::from(first == NOBODY) + u8::from(second == NOBODY)
    }

    #[inline]
    pub(super) fn has(&self, (a, b): Link) -> bool {
        self.partners[a as usize].contains(&b)
    }

    /// Makes all the changes, in order, or none if one cannot be made.
    #[inline]
    pub(super) fn change(&mut self, graph: &Graph, changes: impl IntoIterator<Item = Change>) -> bool {
        let mark = self.journal.len();
        let done = changes.into_iter().all(|change| self.change_orbit(graph, change));
        if !done {
            self.undo_to(mark);
        }
        done
    }

    #[inline]
    fn change_orbit(&mut self, graph: &Graph, change: Change) -> bool {
        let first = change.link();
        let mut link = first;
        loop {
            let (change, possible) = match change {
                Change::Added(_) => {
                    (Change::Added(link), !self.has(link) && self.missing(link.0) * self.missing(link.1) > 0)
                }
                Change::Removed(_) => (Change::Removed(link), self.has(link) && !graph.is_required(link)),
            };
            if !possible {
                return false;
            }
            self.apply(change);
            self.journal.push(change);
            if self.symmetric {
                link = graph.turned(link);
            }
            if link == first || link == (first.1, first.0) {
                return true;
            }
        }
    }

    /// Undoes changes until the journal is this long.
    pub(super) fn undo_to(&mut self, mark: usize) {
        while let Some(&change) = self.journal[mark..].last() {
            self.journal.pop();
            self.apply(change.undone());
        }
    }

    #[inline]
    fn apply(&mut self, change: Change) {
        let (a, b) = change.link();
        for (vertex, partner) in [(a, b), (b, a)] {
            let [first, second] = self.partners[vertex as usize];
            self.partners[vertex as usize] = match change {
                Change::Added(_) => [partner, first],
                Change::Removed(_) => [if first == partner { second } else { first }, NOBODY],
            };
        }
    }

    /// The cycle of a complete cover that goes through `first`, from there.
    pub(crate) fn cycle(&self, first: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        let mut before = self.partners[first as usize][1];
        std::iter::successors(Some(first), move |&vertex| {
            let [one, other] = self.partners[vertex as usize];
            let next = one ^ other ^ std::mem::replace(&mut before, vertex);
            (next != first).then_some(next)
        })
    }

    /// The cycles of a complete cover, shortest first. One through the ends goes from the end to the start.
    pub(crate) fn cycles(&self, graph: &Graph) -> Vec<Vec<Vertex>> {
        let mut seen = vec![false; graph.bound()];
        let mut cycles = Vec::new();
        for first in graph.ends().map(|[start, _]| start).into_iter().chain(graph.vertices()) {
            if !seen[first as usize] {
                let mut cycle: Vec<_> = self.cycle(first).inspect(|&vertex| seen[vertex as usize] = true).collect();
                if !graph.is_cell(cycle[1]) && !graph.is_cell(first) {
                    cycle[1..].reverse();
                }
                cycles.push(cycle);
            }
        }
        cycles.sort_by_key(Vec::len);
        cycles
    }
}

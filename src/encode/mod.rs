//! From a graph to clauses, and from a model back to links. There is a file for each encoding.

mod cnf;
mod edge;
mod encoding;
mod step;
mod successor;
mod variables;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub(crate) use cnf::Cnf;
pub use encoding::Encoding;
use variables::LinkNumbers;

use crate::graph::{Graph, Link, Vertex};
use crate::sat::Model;
use crate::{Result, Tour};

/// One graph in one encoding.
pub(crate) struct Encoder<'g> {
    graph: &'g Graph,
    encoding: Encoding,
    numbers: LinkNumbers,
}

impl<'g> Encoder<'g> {
    pub(crate) fn new(graph: &'g Graph, encoding: Encoding) -> Self {
        Self { graph, encoding, numbers: LinkNumbers::new(graph) }
    }

    pub(crate) fn write(&self, cnf: &mut Cnf) -> Result<()> {
        let (graph, numbers) = (self.graph, &self.numbers);
        match self.encoding {
            Encoding::Edge => edge::write(graph, numbers, cnf),
            Encoding::Successor => successor::write(graph, numbers, cnf),
            Encoding::Step => successor::write(graph, numbers, cnf).and_then(|()| step::write(graph, numbers, cnf)),
        }
    }

    /// The variable that is true when the tour goes from one vertex to the other.
    fn variable(&self, (from, to): Link) -> i32 {
        if self.encoding == Encoding::Edge { self.numbers.edge(from, to) } else { self.numbers.arc(from, to) }
    }

    /// The links that a model uses.
    pub(crate) fn links(&self, model: &Model) -> impl Iterator<Item = Link> {
        let is_used = |&(a, b): &Link| model.satisfies(self.variable((a, b))) || model.satisfies(self.variable((b, a)));
        self.numbers.links().iter().copied().filter(is_used)
    }

    /// The values that draw these cycles.
    pub(crate) fn guess(&self, cycles: &[Vec<Vertex>]) -> Model {
        let arcs = cycles.iter().flat_map(|cycle| cycle.iter().copied().circular_tuple_windows());
        arcs.filter(|&arc| self.graph.has(arc)).map(|arc| self.variable(arc)).collect()
    }

    /// The clauses that say "some move leaves these cells".
    pub(crate) fn cut(&self, cells: &[Vertex]) -> Vec<Vec<i32>> {
        let inside: FxHashSet<Vertex> = cells.iter().copied().collect();
        let links = cells.iter().flat_map(|&from| self.graph.neighbours(from).map(move |to| (from, to)));
        let leaving = links.filter(|(_, to)| self.graph.is_cell(*to) && !inside.contains(to)).collect_vec();
        let [outward, inward] = self.both_ways(&leaving);
        match self.graph.ends() {
            _ if self.encoding == Encoding::Edge => vec![outward],
            None => vec![outward, inward],
            // The cells may hold an end of the tour.
            Some(_) => vec![[outward, inward].concat()],
        }
    }

    /// The clauses that rule out a tour's diagram.
    pub(crate) fn ban(&self, tour: &Tour) -> Vec<Vec<i32>> {
        let closing = self.graph.question().is_closed().then(|| tour.start());
        let moves = tour.cells().chain(closing).map(|cell| self.graph.vertex(cell)).tuple_windows().collect_vec();
        let negated = |variables: Vec<i32>| variables.into_iter().map(|variable| -variable).collect();
        self.both_ways(&moves).into_iter().dedup().map(negated).collect()
    }

    fn both_ways(&self, links: &[Link]) -> [Vec<i32>; 2] {
        let forward = links.iter().map(|&link| self.variable(link));
        [forward.collect(), links.iter().map(|&(from, to)| self.variable((to, from))).collect()]
    }
}

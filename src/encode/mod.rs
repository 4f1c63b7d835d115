//! From a graph to clauses, and from a model back to links. There is a file for each encoding.

mod cnf;
mod crt;
mod edge;
mod elimination;
mod encoding;
mod lfsr;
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
use crate::{Error, Result, Tour};

/// A larger formula is of no use: this is a gigabyte of DIMACS, and several in a solver.
const MAX_CLAUSES: u64 = 50_000_000;

/// Fails if a formula of about this many clauses is too large.
fn admit_size(encoding: Encoding, clauses: u64) -> Result<()> {
    if clauses <= MAX_CLAUSES {
        return Ok(());
    }
    let smaller = if encoding == Encoding::Elimination { Encoding::Lfsr.to_string() } else { "edge --relaxed".into() };
    Err(Error::Limit(format!(
        "the encoding {encoding} takes some {} million clauses for this question, and the limit is {} million; \
         --encoding {smaller} is smaller, and `solve` with --method auto goes much further",
        clauses.div_ceil(1_000_000),
        MAX_CLAUSES / 1_000_000
    )))
}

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
        let rule_out_subtours = match self.encoding {
            Encoding::Edge => return edge::write(graph, numbers, cnf),
            Encoding::Successor => return successor::write(graph, numbers, cnf),
            Encoding::Elimination => elimination::write,
            Encoding::Lfsr => lfsr::write,
            Encoding::Crt => crt::write,
            Encoding::Step => step::write,
        };
        successor::write(graph, numbers, cnf)?;
        rule_out_subtours(graph, numbers, cnf)
    }

    /// What the variables mean, from the first on: the link that each draws, in its direction if it has one.
    pub(crate) fn meanings(&self) -> impl Iterator<Item = Link> {
        let ways = if self.encoding == Encoding::Edge { 1 } else { 2 };
        self.numbers.links().iter().flat_map(move |&(a, b)| [(a, b), (b, a)].into_iter().take(ways))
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
        let moves = tour.moves().map(|(from, to)| (self.graph.vertex(from), self.graph.vertex(to))).collect_vec();
        let negated = |variables: Vec<i32>| variables.into_iter().map(|variable| -variable).collect();
        self.both_ways(&moves).into_iter().dedup().map(negated).collect()
    }

    fn both_ways(&self, links: &[Link]) -> [Vec<i32>; 2] {
        let forward = links.iter().map(|&link| self.variable(link));
        [forward.collect(), links.iter().map(|&(from, to)| self.variable((to, from))).collect()]
    }
}

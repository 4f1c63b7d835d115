//! Reasons for no tour that the graph shows without SAT, the simplest first.

use itertools::Itertools;

use super::spread::spread;
use super::{boxes, cut_vertex};
use crate::check::certificate::Weights;
use crate::check::{Certificate, Region};
use crate::graph::{Graph, Vertex};
use crate::search::{Cover, Search, flow};
use crate::{Error, NoTour, Result};

/// What all covers have in common.
pub(in crate::search) enum Insight {
    NoTour(NoTour),
    /// The weights that settled some links, which a refutation may lean on.
    Settled(Option<Weights>),
}

impl Search<'_> {
    /// The proof, if the checker accepts this guess at one.
    fn attempt(&self, certificate: Certificate) -> Result<Option<NoTour>> {
        match NoTour::new(self.question, certificate, &self.watch) {
            Err(Error::Faults(_)) => Ok(None),
            checked => checked.map(Some),
        }
    }

    fn first_valid(&self, guesses: impl IntoIterator<Item = Certificate>) -> Result<Option<NoTour>> {
        guesses.into_iter().find_map(|guess| self.attempt(guess).transpose()).transpose()
    }

    /// What needs no graph. A pure search goes without.
    pub(in crate::search) fn plain_obstruction(&self) -> Result<Option<NoTour>> {
        let guesses = [Certificate::Clash, Certificate::Colours, Certificate::Turn];
        self.first_valid(guesses.into_iter().filter(|_| !self.options.pure))
    }

    /// A board in pieces, or one that a single cell holds together.
    fn separation(&self, graph: &Graph) -> Result<Option<NoTour>> {
        if let Some(proof) = self.attempt(Certificate::Separator { cells: Region::default() })? {
            return Ok(Some(proof));
        }
        let cell = cut_vertex::find(graph, &self.watch)?;
        self.first_valid(cell.map(|cell| Certificate::Separator { cells: boxes::region(graph, &[cell]) }))
    }

    /// For a graph in which no cover was found.
    pub(in crate::search) fn starvation(&self, graph: &Graph, weights: &[i32]) -> Result<Option<NoTour>> {
        let starved = self.attempt(Certificate::NoCover { weights: boxes::weights(graph, weights) })?;
        if starved.as_ref().is_some_and(|proof| proof.marked_cells().take(2).count() == 1) {
            return Ok(starved);
        }
        Ok(self.separation(graph)?.or(starved))
    }

    /// Drops the links that lie in no cover and requires those in all, then sees whether the board still holds together.
    pub(in crate::search) fn settle(&self, graph: &mut Graph, cover: &Cover) -> Result<Insight> {
        self.watch.report(format_args!("looking for an obstruction"))?;
        if let Some(proof) = self.separation(graph)? {
            return Ok(Insight::NoTour(proof));
        }
        let potentials = flow::potentials(graph, cover, &self.watch)?;
        let weight = |&(a, b): &(Vertex, Vertex)| potentials[a as usize] + potentials[b as usize];
        let settled = graph.links().filter(|link| weight(link) != 0 && !graph.is_required(*link));
        let (in_all, in_none): (Vec<_>, Vec<_>) = settled.partition(|link| weight(link) > 0);
        if in_all.is_empty() && in_none.is_empty() {
            return Ok(Insight::Settled(None));
        }
        graph.remove(&in_none);
        in_all.into_iter().for_each(|link| graph.require(link));
        self.watch.check()?;
        let weights = || boxes::weights(graph, &potentials);
        let Some(island) = smallest_island(graph) else { return Ok(Insight::Settled(Some(weights()))) };
        let separators = separators_near(graph, &island).into_iter().map(|cells| boxes::region(graph, &cells));
        let proof = match self.first_valid(separators.map(|cells| Certificate::Separator { cells }))? {
            Some(proof) => proof,
            None => self.certify(Certificate::Island { cells: boxes::region(graph, &island), weights: weights() })?,
        };
        Ok(Insight::NoTour(proof))
    }
}

/// The cells of the smallest piece, if the graph's moves leave several.
fn smallest_island(graph: &Graph) -> Option<Vec<Vertex>> {
    let mut seen = vec![false; graph.bound()];
    let pieces =
        graph.cells().map(|seed| spread(graph, [seed], usize::MAX, &mut seen)).filter(|piece| !piece.is_empty());
    pieces.min_by_key(Vec::len).filter(|piece| piece.len() < graph.question().cell_count())
}

/// The sets that may explain an island more simply, smallest first: each of its colours, and each side of its shore.
fn separators_near(graph: &Graph, island: &[Vertex]) -> Vec<Vec<Vertex>> {
    let question = graph.question();
    let mut inside = vec![false; graph.bound()];
    island.iter().for_each(|&cell| inside[cell as usize] = true);
    let outside =
        |cell| question.neighbours(graph.cell(cell)).map(|to| graph.vertex(to)).filter(|&to| !inside[to as usize]);
    let (even, odd) = island.iter().partition(|&&cell| graph.cell(cell).colour() == 0);
    let shore = island.iter().copied().filter(|&cell| outside(cell).next().is_some()).collect();
    let far_shore = island.iter().flat_map(|&cell| outside(cell)).sorted_unstable().dedup().collect();
    [shore, far_shore, even, odd].into_iter().sorted_by_key(Vec::len).collect()
}

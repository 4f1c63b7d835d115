//! From a cover to a tour without SAT: splice, reroute, and steer. Each keeps the question's constraints or gives up.

mod reroute;
mod splice;
mod steer;
mod strands;

use super::{Cover, Search, numbering};
use crate::graph::Graph;
use crate::{Result, Tour};

impl Search<'_> {
    /// The tour that a complete cover can be made into with this much patience, if any. The cover keeps what was gained.
    pub(super) fn mend(&mut self, graph: &Graph, cover: &mut Cover, patience: usize) -> Result<Option<Tour>> {
        if self.splice(graph, cover)? > 1 && !self.reroute(graph, cover, patience)? {
            return Ok(None);
        }
        self.watch.report(format_args!("checking the tour"))?;
        let cycle = cover.cycles(graph).swap_remove(0);
        if let Some(tour) = numbering::first(graph, &cycle, &self.watch)? {
            return Ok(Some(tour));
        }
        match self.steer(graph, cycle)? {
            Some(steered) => numbering::first(graph, &steered, &self.watch),
            None => Ok(None),
        }
    }
}

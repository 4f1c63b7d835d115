//! Symmetric tours without SAT: a cover whose links come and go with their images, rerouted into one cycle.

use itertools::Itertools;

use super::{Flow, Search};
use crate::graph::Graph;
use crate::{Result, Symmetry, Tour};

const ATTEMPTS: usize = 4;

impl Search<'_> {
    pub(super) fn symmetric_tour(&mut self, graph: &Graph) -> Result<Option<Tour>> {
        let graph = with_central_links_chosen(graph);
        for attempt in 0..ATTEMPTS {
            if let Flow::Cover(mut cover) = self.find_cover(&graph, true)?
                && let Some(tour) = self.mend(&graph, &mut cover, 4 << attempt)?
            {
                return Ok(Some(tour));
            }
        }
        Ok(None)
    }
}

/// A half turn that reverses a tour keeps two of its links, or one and the centre; one that shifts it keeps none.
/// Rerouting cannot change which it is, so this chooses: a shift, unless the count of cells forbids it.
fn with_central_links_chosen(graph: &Graph) -> Graph {
    let question = graph.question();
    let mut chosen = graph.clone();
    if question.symmetry() != Some(Symmetry::Half) {
        return chosen;
    }
    let central = graph.links().filter(|&(a, b)| graph.turned((a, b)) == (b, a));
    let (required, free): (Vec<_>, Vec<_>) = central.partition(|&link| graph.is_required(link));
    let shift_keeps_colours = question.piece().changes_colour() && question.cell_count().is_multiple_of(4);
    let wanted: usize = match question.cell_count() % 2 {
        1 => 1,
        _ if shift_keeps_colours || !required.is_empty() => 2,
        _ => 0,
    };
    let mut free = free.into_iter();
    free.by_ref().take(wanted.saturating_sub(required.len())).for_each(|link| chosen.require(link));
    chosen.remove(&free.collect_vec());
    chosen
}

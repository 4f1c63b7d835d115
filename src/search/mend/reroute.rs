//! For a cycle that will not splice: force one link out of it, and restore the cover along the shortest alternating
//! path. The change stays unless it makes more cycles, so a stubborn cycle wanders until it finds a place to merge.

use itertools::Itertools;

use super::strands::Strands;
use crate::Result;
use crate::graph::{Graph, Vertex};
use crate::search::Search;
use crate::search::cover::{Change, Cover};
use crate::search::flow::Paths;

/// How many vertices the shortest searches visit. One in 2^k may visit 2^k times as many.
const SHORTEST_SEARCH: usize = 64;

/// What an attempt costs apart from its search, in vertices visited.
const ATTEMPT_COST: usize = 20;

impl Search<'_> {
    /// Returns whether one cycle is left. It gives up after work in proportion to `patience` without a gain.
    pub(super) fn reroute(&mut self, graph: &Graph, cover: &mut Cover, patience: usize) -> Result<bool> {
        let (mut strands, mut on_cycles) = Strands::new(graph, cover, &self.watch)?;
        let mut paths = Paths::new(graph);
        let (mut attempts, mut wasted) = (0_usize, 0);
        while strands.cycles > 1 && wasted < patience * (8_000 + 1_000 * strands.cycles + graph.bound() / 4) {
            self.watch.report(format_args!("rerouting {} cycles", strands.cycles))?;
            let mut roots =
                on_cycles.drain(..).map(|vertex| strands.locate(vertex).0).sorted_unstable().dedup().collect_vec();
            let longest = roots.iter().position_max_by_key(|&root| strands.size(root)).expect("there are cycles");
            on_cycles.push(roots.swap_remove(longest));
            for vertex in roots {
                on_cycles.push(vertex);
                attempts += 1;
                self.watch.tick(attempts << 6 | 63)?;
                wasted += ATTEMPT_COST;
                let limit = SHORTEST_SEARCH << self.random.u32(..).trailing_zeros();
                let Some(link) = self.way_out(graph, cover, &mut strands, vertex) else { continue };
                let forced = self.force(graph, cover, &mut paths, link, limit)?;
                wasted += paths.outer().len();
                let before = strands.cycles;
                if forced && keep_unless_worse(cover, &mut strands) {
                    self.stats.reroutes += 1;
                    wasted = if strands.cycles < before { 0 } else { wasted };
                    on_cycles.extend(cover.journal.drain(..).filter_map(|change| match change {
                        Change::Added((vertex, _)) => Some(vertex),
                        Change::Removed(_) => None,
                    }));
                }
                cover.undo_to(0);
            }
        }
        Ok(strands.cycles == 1)
    }

    /// A link from somewhere on a vertex's cycle, nearly always to another cycle.
    fn way_out(
        &mut self,
        graph: &Graph,
        cover: &Cover,
        strands: &mut Strands,
        vertex: Vertex,
    ) -> Option<(Vertex, Vertex)> {
        let (root, _) = strands.locate(vertex);
        let a = Some(strands.vertex_at(root, self.random.u32(..strands.size(root)))).filter(|&a| graph.is_cell(a))?;
        let c = self.random.choice(graph.neighbours(a).filter(|&c| !cover.has((a, c))).collect_vec())?;
        (strands.locate(c).0 != root || self.random.u8(..8) == 0).then_some((a, c))
    }

    /// Whether the cover is complete again, with the link in it. The journal has the changes either way.
    fn force(
        &mut self,
        graph: &Graph,
        cover: &mut Cover,
        paths: &mut Paths,
        (a, c): (Vertex, Vertex),
        limit: usize,
    ) -> Result<bool> {
        let [Some(b), Some(d)] = [a, c].map(|vertex| {
            self.random
                .choice(cover.partners(vertex).filter(|&partner| !graph.is_required((vertex, partner))).collect_vec())
        }) else {
            return Ok(false);
        };
        let opened = cover.change(graph, [Change::Removed((a, b)), Change::Removed((c, d)), Change::Added((a, c))]);
        // The lesser is a cell if either is, and a search from a cell can stay local.
        paths.augment(graph, cover, &[b.min(d)][..usize::from(opened)], (Some((a, c)), limit), &self.watch)?;
        Ok(opened && cover.missing(b) == 0 && cover.missing(d) == 0)
    }
}

fn keep_unless_worse(cover: &Cover, strands: &mut Strands) -> bool {
    let before = strands.cycles;
    cover.journal.iter().for_each(|&change| strands.apply(change));
    let is_worse = strands.cycles > before;
    if is_worse {
        cover.journal.iter().rev().for_each(|change| strands.apply(change.undone()));
    }
    !is_worse
}

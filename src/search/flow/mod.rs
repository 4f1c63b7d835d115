//! Finds a cover as a maximum flow: a greedy start, then augmenting paths in phases. Clause learning cannot count, so
//! this does the counting for it.

mod paths;
mod residual;

use itertools::Itertools;

pub(super) use paths::Paths;
pub(super) use residual::potentials;

use super::Search;
use super::cover::{Change, Cover};
use crate::Result;
use crate::graph::{Graph, Vertex};

/// How the search for a cover ended.
pub(super) enum Flow {
    Cover(Cover),
    /// A weight for each vertex. If the graph has two colours, they prove that there is no cover.
    Starved(Vec<i32>),
}

impl Search<'_> {
    pub(super) fn find_cover(&mut self, graph: &Graph, symmetric: bool) -> Result<Flow> {
        self.watch.report(format_args!("giving every cell two moves"))?;
        let mut cover = match Cover::of(graph, graph.required_links()) {
            Ok(cover) => cover,
            Err(crowded) => return Ok(Flow::Starved(weigh(graph, [], &[crowded]))),
        };
        cover.symmetric = symmetric;
        self.fill_greedily(graph, &mut cover)?;
        let mut paths = Paths::new(graph);
        let lacking = self.fill(graph, &mut cover, &mut paths)?;
        if lacking.is_empty() {
            return Ok(Flow::Cover(cover));
        }
        self.smallest_starved_set(graph, &mut cover, &mut paths, &lacking).map(Flow::Starved)
    }

    /// Each cell in turn takes the later neighbours that can least afford to be passed over.
    fn fill_greedily(&mut self, graph: &Graph, cover: &mut Cover) -> Result<()> {
        let cells = graph.cells();
        let mut chances = vec![0_i8; graph.bound()];
        cells.clone().for_each(|cell| {
            chances[cell as usize] = graph.neighbours(cell).filter(|&to| graph.is_cell(to)).count() as i8
        });
        let mut ranked = Vec::new();
        for cell in cells {
            self.watch.tick(cell as usize)?;
            ranked.clear();
            let mut luck = self.random.u64(..);
            for to in graph.neighbours(cell).filter(|&to| to > cell && graph.is_cell(to)) {
                chances[to as usize] -= 1;
                if cover.missing(to) > 0 {
                    luck = luck.rotate_left(8);
                    ranked.push((chances[to as usize] - cover.missing(to) as i8, luck as u8, to));
                }
            }
            ranked.sort_unstable();
            for &(_, _, to) in &ranked {
                if cover.missing(cell) == 0 {
                    break;
                }
                cover.change(graph, [Change::Added((cell, to))]);
            }
            cover.journal.clear();
        }
        Ok(())
    }

    /// Augments while it can, and returns the vertices that still lack a link.
    pub(super) fn fill(&mut self, graph: &Graph, cover: &mut Cover, paths: &mut Paths) -> Result<Vec<Vertex>> {
        let mut lacking = graph.vertices().filter(|&vertex| cover.missing(vertex) > 0).collect_vec();
        while !lacking.is_empty() {
            let flipped = paths.augment(graph, cover, &lacking, (None, usize::MAX), &self.watch)?;
            if flipped == 0 {
                break;
            }
            self.stats.paths += flipped;
            self.pair_off(graph, cover, paths, &lacking)?;
            cover.journal.clear();
            lacking.retain(|&vertex| cover.missing(vertex) > 0);
            self.watch.report(format_args!("giving every cell two moves: {} to go", lacking.len()))?;
        }
        Ok(lacking)
    }

    /// Holes leave lacking cells of one colour in a crowd, far from those of the other. A phase then searches the whole
    /// board for a few paths, as the trees hem each other in. So as much work again goes into aiming at one cell at a time.
    fn pair_off(&mut self, graph: &Graph, cover: &mut Cover, paths: &mut Paths, lacking: &[Vertex]) -> Result<()> {
        let mut budget = paths.outer().len();
        let cells = lacking.iter().copied().filter(|&vertex| graph.is_cell(vertex));
        let (roots, mut goals): (Vec<_>, Vec<_>) = cells.partition(|&cell| graph.cell(cell).colour() == 0);
        for root in roots.into_iter().rev() {
            while cover.missing(root) > 0 && budget > 0 {
                while goals.pop_if(|goal| cover.missing(*goal) == 0).is_some() {}
                let Some(&goal) = goals.last() else { return Ok(()) };
                let flipped = paths.aim(graph, cover, (root, graph.cell(goal)), budget, &self.watch)?;
                budget = budget.saturating_sub(paths.outer().len());
                if !flipped {
                    break;
                }
                self.stats.paths += 1;
            }
        }
        Ok(())
    }

    /// All that one lacking vertex reaches is starved. A small set of cells alone makes the plainest reason.
    fn smallest_starved_set(
        &mut self,
        graph: &Graph,
        cover: &mut Cover,
        paths: &mut Paths,
        lacking: &[Vertex],
    ) -> Result<Vec<i32>> {
        for limit in
            std::iter::successors(Some(2), |limit| Some(limit * 4)).take_while(|&limit| limit < 8 * graph.bound())
        {
            let tries = lacking.len().min(2 + 4 * graph.bound() / limit);
            for root in self.random.choose_multiple(lacking.iter().copied(), tries) {
                paths.augment(graph, cover, &[root], (None, limit), &self.watch)?;
                if paths.outer().len() < limit && paths.outer().all(|vertex| graph.is_cell(vertex)) {
                    return Ok(weigh(graph, paths.outer(), paths.inner()));
                }
            }
        }
        paths.augment(graph, cover, lacking, (None, usize::MAX), &self.watch)?;
        Ok(weigh(graph, paths.outer(), paths.inner()))
    }
}

/// The flow's dual: 1 on the vertices that need links, and -1 on those that could give them.
fn weigh(graph: &Graph, needing: impl IntoIterator<Item = Vertex>, giving: &[Vertex]) -> Vec<i32> {
    let mut weights = vec![0; graph.bound()];
    needing.into_iter().for_each(|vertex| weights[vertex as usize] += 1);
    giving.iter().for_each(|&vertex| weights[vertex as usize] -= 1);
    weights
}

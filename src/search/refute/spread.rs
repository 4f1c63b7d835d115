//! Breadth-first search over the cells of a graph.

use itertools::Itertools;

use crate::graph::{Graph, Vertex};

/// Up to `size` cells that were not yet `seen`, by rising number of moves from the seeds.
pub(super) fn spread(
    graph: &Graph,
    seeds: impl IntoIterator<Item = Vertex>,
    size: usize,
    seen: &mut [bool],
) -> Vec<Vertex> {
    let mut claim = |vertex: Vertex| graph.is_cell(vertex) && !std::mem::replace(&mut seen[vertex as usize], true);
    let mut cells = seeds.into_iter().filter(|&seed| claim(seed)).collect_vec();
    let mut next = 0;
    while next < cells.len() && cells.len() < size {
        cells.extend(graph.neighbours(cells[next]).filter(|&to| claim(to)));
        next += 1;
    }
    cells.truncate(size);
    cells
}

//! Breadth-first search over the cells of a problem.

use itertools::Itertools;

use super::{Problem, Vertex};

/// Up to `size` cells that were not yet `seen`, by rising number of moves from the seeds.
pub(crate) fn flood(
    problem: &Problem,
    seeds: impl IntoIterator<Item = Vertex>,
    size: usize,
    seen: &mut [bool],
) -> Vec<Vertex> {
    let mut claim = |vertex: Vertex| problem.is_cell(vertex) && !std::mem::replace(&mut seen[vertex as usize], true);
    let mut cells = seeds.into_iter().filter(|&seed| claim(seed)).collect_vec();
    let mut next = 0;
    while next < cells.len() && cells.len() < size {
        cells.extend(problem.moves(cells[next]).filter(|&to| claim(to)));
        next += 1;
    }
    cells.truncate(size);
    cells
}

impl Problem {
    /// The `size` cells that are the fewest moves from the seeds.
    pub(crate) fn surroundings(&self, seeds: impl IntoIterator<Item = Vertex>, size: usize) -> Vec<Vertex> {
        flood(self, seeds, size, &mut vec![false; self.bound()])
    }

    /// The sets of cells that moves hold together, once the `removed` cells are gone.
    pub(crate) fn pieces(&self, removed: &[Vertex]) -> impl Iterator<Item = Vec<Vertex>> + use<'_> {
        let mut seen = vec![false; self.bound()];
        removed.iter().for_each(|&cell| seen[cell as usize] = true);
        self.cells().map(move |seed| flood(self, [seed], usize::MAX, &mut seen)).filter(|piece| !piece.is_empty())
    }
}

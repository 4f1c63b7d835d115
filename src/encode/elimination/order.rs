//! The order in which vertices are eliminated. It decides the formula's size, and nothing else.

use itertools::Itertools;

use crate::Cell;
use crate::graph::{Graph, Vertex};

/// A vertex's place in an order, from 0.
pub(super) type Rank = u32;

const AXES: [fn(Cell) -> u32; 2] = [|cell| cell.row, |cell| cell.col];

pub(super) struct Order<'g> {
    graph: &'g Graph,
    /// By vertex.
    ranks: Vec<Rank>,
}

impl<'g> Order<'g> {
    /// Nested dissection or, if that is smaller, as on a strip, a sweep along the longer side. With it comes the
    /// number of detours that it bridges.
    pub(super) fn best(graph: &'g Graph) -> (Self, u64) {
        let question = graph.question();
        let mut cells = graph.cells().collect_vec();
        let mut last_first = Vec::new();
        dissect(graph, cells.clone(), &mut vec![false; graph.bound()], &mut last_first);
        let dissection = Self::new(graph, last_first.into_iter().rev());
        let size = dissection.detours().sum();

        let along = AXES[usize::from(question.cols() > question.rows())];
        cells.sort_by_key(|&cell| along(graph.cell(cell)));
        let sweep = Self::new(graph, cells.into_iter());
        let smaller = sweep.detours().try_fold(0, |sum, detours| Some(sum + detours).filter(|&sum| sum < size));
        smaller.map_or((dissection, size), |smaller| (sweep, smaller))
    }

    /// The ends come last, since a free one is linked to half the board or more.
    fn new(graph: &'g Graph, cells: impl Iterator<Item = Vertex>) -> Self {
        let mut ranks = vec![0; graph.bound()];
        cells
            .chain(graph.ends().into_iter().flatten())
            .zip(0..)
            .for_each(|(vertex, rank)| ranks[vertex as usize] = rank);
        Self { graph, ranks }
    }

    pub(super) fn rank(&self, vertex: Vertex) -> Rank {
        self.ranks[vertex as usize]
    }

    /// For each rank, its *front*: the later ones, rising, to which it is linked or bridged when its turn comes.
    pub(super) fn fronts(&self) -> impl Iterator<Item = Vec<Rank>> {
        let mut pending = vec![Vec::new(); self.graph.vertex_count()];
        for vertex in self.graph.vertices() {
            let near = self.graph.neighbours(vertex).map(|other| self.rank(other));
            pending[self.rank(vertex) as usize] = near.filter(|&rank| rank > self.rank(vertex)).sorted().collect();
        }
        (0..pending.len()).map(move |rank| {
            let front = std::mem::take(&mut pending[rank]);
            // The next to go inherits the rest, and hands them on in its turn.
            if let Some((&next, rest)) = front.split_first() {
                let heir = &mut pending[next as usize];
                *heir = heir.iter().merge(rest).copied().dedup().collect();
            }
            front
        })
    }

    /// For each rank, the ways into it and out again.
    fn detours(&self) -> impl Iterator<Item = u64> {
        self.fronts().map(|front| (front.len() as u64).pow(2))
    }
}

/// Lists the cells that keep two halves apart, and then does the same in each half.
fn dissect(graph: &Graph, cells: Vec<Vertex>, listed: &mut [bool], list: &mut Vec<Vertex>) {
    let halves = AXES.into_iter().filter_map(|axis| {
        let place = |cell: Vertex| axis(graph.cell(cell));
        let (least, most) = cells.iter().map(|&cell| place(cell)).minmax().into_option().filter(|(a, b)| a < b)?;
        // The separator comes out of the first half, which is therefore the larger.
        let middle = (least + most).div_ceil(2).min(most - 1);
        let is_beyond = |other: Vertex| graph.is_cell(other) && !listed[other as usize] && place(other) > middle;
        let (near, far): (Vec<_>, Vec<_>) = cells.iter().partition(|&&cell| place(cell) <= middle);
        let (separator, near): (Vec<_>, Vec<_>) = near.iter().partition(|&&cell| graph.neighbours(cell).any(is_beyond));
        Some((separator, near, far))
    });
    let Some((separator, near, far)) = halves.min_by_key(|(separator, ..)| separator.len()) else {
        return list.extend(cells);
    };
    separator.iter().for_each(|&cell| listed[cell as usize] = true);
    list.extend(separator);
    dissect(graph, far, listed, list);
    dissect(graph, near, listed, list);
}

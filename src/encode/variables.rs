//! The variables for links, with which every encoding begins.

use itertools::Itertools;

use crate::problem::{Link, Problem, Vertex};

/// Numbers the links of a graph from 0, by earlier vertex and then by later.
pub(super) struct LinkNumbers {
    /// Each with its lesser vertex first.
    links: Vec<Link>,
    /// For each vertex, its place in the order.
    ranks: Vec<u32>,
    /// For each rank, the number of its first link to a later one.
    first: Vec<u32>,
}

impl LinkNumbers {
    pub(super) fn by_rows(problem: &Problem) -> Self {
        Self::new(problem, (0..problem.bound() as u32).collect())
    }

    /// A solver that takes the links in this order ends in a corner. By rows it ends along a whole edge, where many
    /// cells are short of moves at once.
    pub(super) fn by_diagonals(problem: &Problem) -> Self {
        let diagonal = |cell| problem.place(cell).row + problem.place(cell).col;
        let vertices =
            problem.cells().sorted_by_key(|&cell| diagonal(cell)).chain(problem.ends().into_iter().flatten());
        let mut ranks = vec![0; problem.bound()];
        vertices.zip(0..).for_each(|(vertex, rank)| ranks[vertex as usize] = rank);
        Self::new(problem, ranks)
    }

    fn new(problem: &Problem, ranks: Vec<u32>) -> Self {
        let in_order = |&(a, b): &Link| {
            let (a, b) = (ranks[a as usize], ranks[b as usize]);
            (a.min(b), a.max(b))
        };
        let links = problem.links().sorted_unstable_by_key(in_order).collect_vec();
        let mut first = Vec::with_capacity(problem.bound());
        for (number, (earlier, _)) in links.iter().map(in_order).enumerate() {
            first.resize(earlier as usize + 1, number as u32);
        }
        Self { links, ranks, first }
    }

    pub(super) fn links(&self) -> &[Link] {
        &self.links
    }

    /// Every link between cells, both ways.
    pub(super) fn moves(&self, problem: &Problem) -> impl Iterator<Item = Link> {
        self.links.iter().filter(|link| problem.is_cell(link.1)).flat_map(|&(a, b)| [(a, b), (b, a)])
    }

    fn number(&self, a: Vertex, b: Vertex) -> i32 {
        let link = (a.min(b), a.max(b));
        let first = self.first[self.ranks[a as usize].min(self.ranks[b as usize]) as usize] as usize;
        (first + self.links[first..].iter().position(|&other| other == link).expect("the graph has the link")) as i32
    }

    /// In an undirected encoding, the variable for "the tour has this link".
    pub(super) fn edge(&self, a: Vertex, b: Vertex) -> i32 {
        self.number(a, b) + 1
    }

    /// In a directed encoding, the variable for "`to` follows `from`".
    pub(super) fn arc(&self, from: Vertex, to: Vertex) -> i32 {
        2 * self.number(from, to) + 1 + i32::from(from > to)
    }
}

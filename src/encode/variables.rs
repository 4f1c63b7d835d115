//! The variables for links, with which every encoding begins.

use crate::problem::{Link, Problem, Vertex};

/// Numbers the links of a graph from 0, by lesser vertex and then by greater.
pub(super) struct LinkNumbers {
    links: Vec<Link>,
    /// For each vertex, the number of its first link to a greater one.
    first: Vec<u32>,
}

impl LinkNumbers {
    pub(super) fn new(problem: &Problem) -> Self {
        let mut links: Vec<Link> = problem.links().collect();
        links.sort_unstable();
        let mut first = Vec::with_capacity(problem.bound());
        for (number, &(lesser, _)) in links.iter().enumerate() {
            first.resize(lesser as usize + 1, number as u32);
        }
        Self { links, first }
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
        let first = self.first[link.0 as usize] as usize;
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

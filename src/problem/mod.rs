//! A question, lowered to a graph in which a tour is a cycle through every vertex, and to what that cycle must obey.
//!
//! A cell's vertex is its index. An open tour has two more, the start and the end, which are linked to each other and
//! to the cells where they may lie. A *link* is any edge: a move, or one of these.

mod demand;
mod flood;
mod line;
mod lower;
mod masks;
mod numbering;
mod steps;

use std::sync::Arc;

pub(crate) use demand::{Clue, Demand, Permutation};
pub(crate) use line::Line;
pub(crate) use lower::Ends;
use masks::Masks;
pub(crate) use numbering::Numbering;

use crate::{Cell, Question};

pub(crate) type Vertex = u32;
pub(crate) type Link = (Vertex, Vertex);

#[derive(Clone)]
pub(crate) struct Problem {
    /// Only for where a vertex lies, and where a direction leads on a wrapped board.
    board: Question,
    area: Vertex,
    /// A cell's links: a bit for each direction, then one each for the start and the end.
    links: Masks,
    /// Likewise, the links of every tour.
    required: Masks,
    first_end_bit: u32,
    /// What each direction adds to a vertex, unless the board wraps.
    strides: Option<Vec<i32>>,
    /// The neighbours of the start and of the end.
    beside_ends: Vec<Vec<Vertex>>,
    alternates: bool,
    may_lack_a_direction: bool,
    demands: Arc<[Demand]>,
}

impl Problem {
    /// One more than the greatest vertex. A hole has a number, but is no vertex.
    pub(crate) fn bound(&self) -> usize {
        self.area as usize + self.beside_ends.len()
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.board.cell_count()
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.cell_count() + self.beside_ends.len()
    }

    pub(crate) fn vertices(&self) -> impl Iterator<Item = Vertex> + Clone {
        (0..self.bound() as Vertex).filter(|&vertex| !self.board.is_hole(vertex as usize))
    }

    /// The vertices but the ends, rising.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Vertex> + Clone {
        self.vertices().take_while(|&vertex| self.is_cell(vertex))
    }

    /// The start and the end of an open tour.
    pub(crate) fn ends(&self) -> Option<[Vertex; 2]> {
        (!self.is_closed()).then_some([self.area, self.area + 1])
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.beside_ends.is_empty()
    }

    /// Whether some tours are cycles of this graph in reverse only. See [`Ends::Reversible`].
    pub(crate) fn may_lack_a_direction(&self) -> bool {
        self.may_lack_a_direction
    }

    #[inline]
    pub(crate) fn is_cell(&self, vertex: Vertex) -> bool {
        vertex < self.area
    }

    pub(crate) fn vertex(&self, cell: Cell) -> Vertex {
        self.board.index(cell) as Vertex
    }

    /// Where a cell's vertex lies: for an answer, and for guessing what is near it.
    #[inline]
    pub(crate) fn place(&self, cell: Vertex) -> Cell {
        self.board.cell_at(cell as usize)
    }

    /// The greatest row and column that a place can have.
    pub(crate) fn extent(&self) -> (u32, u32) {
        (self.board.rows(), self.board.cols())
    }

    /// Whether every move joins cells of different colours.
    pub(crate) fn alternates(&self) -> bool {
        self.alternates
    }

    pub(crate) fn colour(&self, cell: Vertex) -> usize {
        self.place(cell).colour()
    }

    /// Roughly how many leaps two vertices are apart, as the crow flies. An end is close to every cell.
    #[inline]
    pub(crate) fn leaps_between(&self, (a, b): Link) -> f32 {
        if !self.is_cell(a.max(b)) {
            return 0.0;
        }
        self.board.directions().leaps_between(self.place(a), self.place(b))
    }

    #[inline]
    pub(crate) fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        let (mask, listed) = match vertex.checked_sub(self.area) {
            None => (self.links.get(vertex), &[][..]),
            Some(end) => (0, &self.beside_ends[end as usize][..]),
        };
        set_bits(mask).map(move |bit| self.across(vertex, bit)).chain(listed.iter().copied())
    }

    /// The neighbours of a cell that are cells.
    #[inline]
    pub(crate) fn moves(&self, cell: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        set_bits(self.move_mask(cell)).map(move |bit| self.across(cell, bit))
    }

    #[inline]
    pub(crate) fn move_count(&self, cell: Vertex) -> usize {
        self.move_mask(cell).count_ones() as usize
    }

    /// Whether the piece can go from the cell in each of its directions.
    pub(crate) fn has_every_move(&self, cell: Vertex) -> bool {
        self.move_count(cell) == self.first_end_bit as usize
    }

    #[inline]
    fn move_mask(&self, cell: Vertex) -> u64 {
        self.links.get(cell) & ((1 << self.first_end_bit) - 1)
    }

    /// One of a vertex's neighbours, if it has any.
    #[inline]
    pub(crate) fn random_neighbour(&self, vertex: Vertex, random: &mut fastrand::Rng) -> Option<Vertex> {
        if !self.is_cell(vertex) {
            return random.choice(&self.beside_ends[(vertex - self.area) as usize]).copied();
        }
        let mask = self.links.get(vertex);
        let bit = set_bits(mask).nth(random.u32(..mask.count_ones().max(1)) as usize)?;
        Some(self.across(vertex, bit))
    }

    /// The cells that are a leap from a cell, even where that move is forbidden or has been dropped.
    pub(crate) fn a_leap_from(&self, cell: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        self.board.neighbours(self.place(cell)).map(|to| self.vertex(to))
    }

    /// The neighbours one by one, for a search that cannot keep an iterator. The cursor starts at 0.
    #[inline(always)]
    pub(crate) fn next_neighbour(&self, vertex: Vertex, cursor: &mut u32) -> Option<Vertex> {
        if !self.is_cell(vertex) {
            *cursor += 1;
            return self.beside_ends[(vertex - self.area) as usize].get(*cursor as usize - 1).copied();
        }
        let ahead = self.links.get(vertex) >> *cursor;
        if ahead == 0 {
            return None;
        }
        *cursor += ahead.trailing_zeros() + 1;
        Some(self.across(vertex, *cursor - 1))
    }

    #[inline(always)]
    fn across(&self, cell: Vertex, bit: u32) -> Vertex {
        match &self.strides {
            _ if bit >= self.first_end_bit => self.area + bit - self.first_end_bit,
            Some(strides) => cell.wrapping_add_signed(strides[bit as usize]),
            None => self.across_wrapped(cell, bit),
        }
    }

    #[inline(never)]
    fn across_wrapped(&self, cell: Vertex, bit: u32) -> Vertex {
        self.vertex(self.board.directions().leap(self.place(cell), bit as usize).expect("the cell has that link"))
    }

    /// The bit, of those in a cell's mask, that leads to another vertex.
    #[inline]
    fn bit(&self, masks: &Masks, cell: Vertex, to: Vertex) -> Option<u32> {
        set_bits(masks.get(cell)).find(|&bit| self.across(cell, bit) == to)
    }

    #[inline]
    pub(crate) fn has(&self, (a, b): Link) -> bool {
        if self.is_cell(a.min(b)) { self.bit(&self.links, a.min(b), a.max(b)).is_some() } else { a != b }
    }

    /// Whether every tour has this link of the graph.
    #[inline]
    pub(crate) fn is_required(&self, (a, b): Link) -> bool {
        !self.is_cell(a.min(b)) || self.bit(&self.required, a.min(b), a.max(b)).is_some()
    }

    /// Every link once, lesser vertex first.
    pub(crate) fn links(&self) -> impl Iterator<Item = Link> {
        self.vertices().flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    pub(crate) fn required_links(&self) -> impl Iterator<Item = Link> {
        let at_cell = move |cell| set_bits(self.required.get(cell)).map(move |bit| (cell, self.across(cell, bit)));
        self.cells().flat_map(at_cell).filter(|(a, b)| a < b).chain(self.ends().map(Link::from))
    }

    pub(crate) fn require(&mut self, (a, b): Link) {
        for (from, to) in [(a, b), (b, a)] {
            if self.is_cell(from)
                && let Some(bit) = self.bit(&self.links, from, to)
            {
                self.required.set(from, self.required.get(from) | 1 << bit);
            }
        }
    }

    pub(crate) fn remove(&mut self, links: &[Link]) {
        for (from, to) in links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            if self.is_cell(from)
                && let Some(bit) = self.bit(&self.links, from, to)
            {
                self.links.set(from, self.links.get(from) & !(1 << bit));
                self.required.set(from, self.required.get(from) & !(1 << bit));
            }
        }
        for (beside, bit) in self.beside_ends.iter_mut().zip(self.first_end_bit..) {
            beside.retain(|&vertex| vertex >= self.area || self.links.get(vertex) >> bit & 1 == 1);
        }
    }
}

#[inline(always)]
fn set_bits(mut mask: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

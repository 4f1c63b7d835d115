//! A question as a graph in which a tour is a cycle through every vertex.
//!
//! A cell's vertex is its index. An open tour has two more, the start and the end, which are linked to each other and
//! to the cells where they may lie. A *link* is any edge: a move, or one of these.

use crate::check::{self, End, MAX_GRAPH_AREA};
use crate::watch::Watch;
use crate::{Cell, Error, Question, Result};

pub(crate) type Vertex = u32;
pub(crate) type Link = (Vertex, Vertex);

/// A cell's links are bits: one for each direction, then one each for the start and the end.
const FIRST_END_BIT: u32 = 8;

#[derive(Clone)]
pub(crate) struct Graph {
    question: Question,
    area: Vertex,
    links: Vec<u16>,
    /// The links of every tour, as bits too.
    required: Vec<u16>,
    /// What each direction adds to a vertex; none on a wrapped board, where that depends on the cell.
    strides: Option<[i32; 8]>,
    /// The neighbours of the start and of the end.
    beside_ends: Vec<Vec<Vertex>>,
}

impl Graph {
    /// The graph whose ends lie only on the colours that counting allows. Unless it is `directed`, it may hold a tour
    /// in reverse only.
    pub(crate) fn new(question: &Question, directed: bool, watch: &Watch) -> Result<Self> {
        Self::with_ends(question, &check::ends(question, directed), watch)
    }

    /// The graph without any counting: an end that is not pinned may lie anywhere.
    pub(crate) fn uncounted(question: &Question, watch: &Watch) -> Result<Self> {
        let ends = question.ends().map(|pin| pin.map_or(End::Anywhere, End::At));
        Self::with_ends(question, if question.is_closed() { &[] } else { &ends }, watch)
    }

    fn with_ends(question: &Question, ends: &[End], watch: &Watch) -> Result<Self> {
        if question.area() > MAX_GRAPH_AREA {
            return Err(Error::Limit(format!(
                "past {MAX_GRAPH_AREA} cells, only a knight's tour of a whole board with both sides of 6 or more, \
                 and no rule but its pins, can be found; ask about a smaller board"
            )));
        }
        let (piece, area) = (question.piece(), question.area() as Vertex);
        let mut graph = Self {
            question: question.clone(),
            area,
            links: vec![0; question.area()],
            required: vec![0; question.area()],
            strides: question.wrap().is_none().then(|| std::array::from_fn(|direction| piece.stride(direction))),
            beside_ends: (0..ends.len()).map(|end| vec![area + 1 - end as Vertex]).collect(),
        };
        for cell in question.cells() {
            let index = question.index(cell);
            watch.tick(index)?;
            let lands = |&direction: &usize| piece.leap(cell, direction).is_some_and(|to| question.contains(to));
            let mut bits = (0..piece.leaps().len()).filter(lands).fold(0, |bits, direction| bits | 1 << direction);
            for (end, place) in ends.iter().enumerate().filter(|(_, place)| place.admits(cell)) {
                bits |= 1 << (FIRST_END_BIT as usize + end);
                graph.beside_ends[end].push(index as Vertex);
                graph.required[index] |= u16::from(*place == End::At(cell)) << (FIRST_END_BIT as usize + end);
            }
            graph.links[index] = bits;
        }
        for (a, b) in question.required_moves() {
            graph.require((graph.vertex(a), graph.vertex(b)));
        }
        Ok(graph)
    }

    pub(crate) fn question(&self) -> &Question {
        &self.question
    }

    /// One more than the greatest vertex. A hole has a number, but is no vertex.
    pub(crate) fn bound(&self) -> usize {
        self.area as usize + self.beside_ends.len()
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.question.cell_count() + self.beside_ends.len()
    }

    pub(crate) fn vertices(&self) -> impl Iterator<Item = Vertex> + Clone {
        (0..self.bound() as Vertex).filter(|&vertex| !self.question.is_hole(vertex as usize))
    }

    /// The vertices but the ends, rising.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Vertex> + Clone {
        self.vertices().take_while(|&vertex| self.is_cell(vertex))
    }

    /// The start and the end of an open tour.
    pub(crate) fn ends(&self) -> Option<[Vertex; 2]> {
        (!self.beside_ends.is_empty()).then_some([self.area, self.area + 1])
    }

    #[inline]
    pub(crate) fn is_cell(&self, vertex: Vertex) -> bool {
        vertex < self.area
    }

    pub(crate) fn vertex(&self, cell: Cell) -> Vertex {
        self.question.index(cell) as Vertex
    }

    pub(crate) fn cell(&self, vertex: Vertex) -> Cell {
        self.question.cell_at(vertex as usize)
    }

    #[inline]
    pub(crate) fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone {
        let mut cursor = 0;
        std::iter::from_fn(move || self.next_neighbour(vertex, &mut cursor))
    }

    /// The neighbours one by one, for a search that cannot keep an iterator. The cursor starts at 0.
    #[inline(always)]
    pub(crate) fn next_neighbour(&self, vertex: Vertex, cursor: &mut u32) -> Option<Vertex> {
        let Some(&bits) = self.links.get(vertex as usize) else {
            *cursor += 1;
            return self.beside_ends[(vertex - self.area) as usize].get(*cursor as usize - 1).copied();
        };
        let ahead = bits >> *cursor;
        (ahead != 0).then(|| {
            *cursor += ahead.trailing_zeros() + 1;
            self.across(vertex, *cursor - 1)
        })
    }

    #[inline]
    fn across(&self, vertex: Vertex, bit: u32) -> Vertex {
        match &self.strides {
            _ if bit >= FIRST_END_BIT => self.area + bit - FIRST_END_BIT,
            Some(strides) => vertex.wrapping_add_signed(strides[bit as usize]),
            None => self.vertex(self.question.piece().leap(self.cell(vertex), bit as usize).expect("it has the link")),
        }
    }

    /// The bit that a cell has for its link to another vertex, or 0.
    #[inline]
    fn bit(&self, cell: Vertex, to: Vertex) -> u16 {
        let mut cursor = 0;
        while let Some(neighbour) = self.next_neighbour(cell, &mut cursor) {
            if neighbour == to {
                return 1 << (cursor - 1);
            }
        }
        0
    }

    #[inline]
    pub(crate) fn has(&self, (a, b): Link) -> bool {
        if self.is_cell(a.min(b)) { self.bit(a.min(b), a.max(b)) != 0 } else { a != b }
    }

    /// Whether every tour has this link of the graph.
    #[inline]
    pub(crate) fn is_required(&self, (a, b): Link) -> bool {
        self.required.get(a.min(b) as usize).is_none_or(|&bits| bits != 0 && bits & self.bit(a.min(b), a.max(b)) != 0)
    }

    /// Every link once, lesser vertex first.
    pub(crate) fn links(&self) -> impl Iterator<Item = Link> {
        self.vertices().flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)))
    }

    pub(crate) fn required_links(&self) -> impl Iterator<Item = Link> {
        let holders = self.vertices().filter(|&a| self.required.get(a as usize) != Some(&0));
        let links = holders.flat_map(|a| self.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)));
        links.filter(|&link| self.is_required(link))
    }

    pub(crate) fn require(&mut self, (a, b): Link) {
        for (from, to) in [(a, b), (b, a)] {
            if self.is_cell(from) {
                self.required[from as usize] |= self.bit(from, to);
            }
        }
    }

    pub(crate) fn remove(&mut self, links: &[Link]) {
        for (from, to) in links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            if self.is_cell(from) {
                self.links[from as usize] &= !self.bit(from, to);
            }
        }
        for (beside, bit) in self.beside_ends.iter_mut().zip(FIRST_END_BIT..) {
            beside.retain(|&vertex| self.links.get(vertex as usize).is_none_or(|bits| bits >> bit & 1 == 1));
        }
    }

    /// Where the question's symmetry takes a link.
    pub(crate) fn turned(&self, (a, b): Link) -> Link {
        let turned = |vertex| self.vertex(self.question.turned(self.cell(vertex)));
        (turned(a), turned(b))
    }
}

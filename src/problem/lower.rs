//! From a question to its problem. This is where rules become links and demands.

use std::sync::Arc;

use itertools::Itertools;

use super::{Clue, Demand, Link, Masks, Problem, Vertex};
use crate::question::{Lines, MAX_GRAPH_AREA, Rule};
use crate::watch::Watch;
use crate::{Error, Question, Result};

/// Where an end of an open tour may lie, if it is not pinned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    /// On any cell.
    Anywhere,
    /// On the colours that counting allows.
    Counted,
    /// The same; and if nothing decides, the start has the colour of 1,1, as the start of a tour or of its reverse does.
    Reversible,
}

impl Problem {
    pub(crate) fn new(question: &Question, ends: Ends, watch: &Watch) -> Result<Self> {
        if question.area() > MAX_GRAPH_AREA {
            return Err(Error::Limit(format!(
                "past {MAX_GRAPH_AREA} cells, only a knight's tour of a whole board with both sides of 6 or more, \
                 and no rule but its pins, can be found; ask about a smaller board"
            )));
        }
        let mut problem = Self::of_moves(question, watch)?;
        let (mut required, mut forbidden, mut demands) = (Vec::new(), Vec::new(), Vec::new());
        let (mut clues, mut arcs) = (Vec::new(), Vec::new());
        let link = |a, b| (problem.vertex(a), problem.vertex(b));
        for &rule in question.rules() {
            match rule {
                Rule::Start(cell) => clues.push(Clue { number: 1, cell: problem.vertex(cell) }),
                Rule::End(cell) => clues.push(Clue { number: question.last_number(), cell: problem.vertex(cell) }),
                Rule::Clue { number, cell } => clues.push(Clue { number, cell: problem.vertex(cell) }),
                Rule::Move(from, to) => arcs.push(link(from, to)),
                Rule::Link(a, b) => required.push(link(a, b)),
                Rule::Forbid(a, b) => forbidden.push(link(a, b)),
                Rule::Symmetry(symmetry) => demands.extend(problem.permutation(symmetry.into()).map(Demand::Symmetry)),
                Rule::Unclosable => demands.push(Demand::EndsApart),
                Rule::Magic(lines) => demands.push(Demand::EqualSums(problem.lines(lines))),
            }
        }
        let symmetry = demands.iter().find(|demand| matches!(demand, Demand::Symmetry(_)));
        if let (Some(Demand::Symmetry(images)), false) = (symmetry, question.is_closed()) {
            // The symmetry reverses an open tour.
            let image =
                |clue: &Clue| Clue { number: question.last_number() + 1 - clue.number, cell: images.image(clue.cell) };
            clues.extend(clues.iter().map(image).collect_vec());
        }
        clues.sort_unstable();
        clues.dedup();
        required.extend(&arcs);
        demands.extend((!clues.is_empty()).then_some(Demand::Numbers(clues)));
        demands.extend((!arcs.is_empty()).then_some(Demand::Directions(arcs)));
        problem.demands = demands.into();

        required.extend(problem.moves_between_clues());
        if !question.is_closed() {
            required.extend(problem.link_the_ends(ends));
        }
        problem.settle(&required, &forbidden);
        Ok(problem)
    }

    /// With every move of the piece, and nothing else.
    fn of_moves(question: &Question, watch: &Watch) -> Result<Self> {
        let (directions, area) = (question.directions(), question.area() as Vertex);
        let first_end_bit = directions.len() as u32;
        let end_count = if question.is_closed() { 0 } else { 2 };
        let masks = || Masks::new(question.area(), (first_end_bit + end_count).max(1));
        let mut links = masks();
        for cell in question.cells() {
            watch.tick(question.index(cell))?;
            let landings = directions.landings(cell).filter(|&(_, to)| !question.is_hole(question.index(to)));
            links.set(question.index(cell) as Vertex, landings.fold(0, |mask, (direction, _)| mask | 1 << direction));
        }
        Ok(Self {
            board: question.clone(),
            area,
            links,
            required: masks(),
            first_end_bit,
            strides: directions.strides(),
            beside_ends: (0..end_count).map(|end| vec![area + 1 - end]).collect(),
            alternates: directions.change_colour(),
            may_lack_a_direction: false,
            demands: Arc::new([]),
        })
    }

    fn lines(&self, lines: Lines) -> Vec<Vec<Vertex>> {
        let by_line = self.cells().into_group_map_by(|&cell| lines.of(self.place(cell)));
        by_line.into_iter().sorted().map(|(_, cells)| cells).collect()
    }

    /// Clues that follow each other but are no move apart are left to whatever reads their numbers.
    fn moves_between_clues(&self) -> Vec<Link> {
        let mut moves = Vec::new();
        for (clue, next) in self.clues().iter().tuple_windows() {
            if clue.number + 1 == next.number {
                moves.push((clue.cell, next.cell));
            }
        }
        if let ([Some(first), Some(last)], true) = (self.pins(), self.is_closed()) {
            moves.push((last, first));
        }
        moves.retain(|&link| self.has(link));
        moves
    }

    /// Links the start and the end to the cells where they may lie, and returns the links to the pins.
    fn link_the_ends(&mut self, ends: Ends) -> Vec<Link> {
        let mut first_colour = None;
        if self.alternates && ends != Ends::Anywhere {
            first_colour = self.first_colour();
            self.may_lack_a_direction = first_colour.is_none() && ends == Ends::Reversible;
            if self.may_lack_a_direction {
                first_colour = Some(0);
            }
        }
        let colours = [first_colour, first_colour.map(|colour| colour ^ ((self.cell_count() - 1) % 2))];
        let (board, pins) = (self.board.clone(), self.pins());
        for (end, bit) in (0..2).zip(self.first_end_bit..) {
            let barred = match pins[1 - end] {
                Some(other) if board.is_unclosable() => self.a_leap_from(other).collect(),
                _ => Vec::new(),
            };
            let coloured = board.cells().filter(|cell| colours[end].is_none_or(|colour| cell.colour() == colour));
            let free = coloured.map(|cell| board.index(cell) as Vertex).filter(|cell| !barred.contains(cell));
            match pins[end] {
                Some(pin) => self.beside_ends[end].push(pin),
                None => self.beside_ends[end].extend(free),
            }
            for &cell in &self.beside_ends[end][1..] {
                self.links.set(cell, self.links.get(cell) | 1 << bit);
            }
        }
        pins.into_iter().zip(self.area..).filter_map(|(pin, end)| Some((pin?, end))).collect()
    }

    /// The colour of number 1, if the counts or a clue decide it.
    fn first_colour(&self) -> Option<usize> {
        let odd_holes = self.board.holes().iter().filter(|hole| hole.colour() == 1).count();
        let odd = self.area as usize / 2 - odd_holes;
        if 2 * odd != self.cell_count() {
            return Some(usize::from(2 * odd > self.cell_count()));
        }
        self.clues().first().map(|clue| self.colour(clue.cell) ^ ((clue.number as usize - 1) % 2))
    }

    /// Each link brings its images with it.
    fn settle(&mut self, required: &[Link], forbidden: &[Link]) {
        let with_images = |links: &[Link]| links.iter().flat_map(|&link| self.orbit(link)).collect_vec();
        let (required, mut forbidden) = (with_images(required), with_images(forbidden));
        if let (Some(_), Some(ends)) = (self.symmetry(), self.ends()) {
            let at_ends = ends.into_iter().flat_map(|end| self.neighbours(end).map(move |cell| (cell, end)));
            forbidden.extend(at_ends.filter(|&link| !self.orbit(link).all(|image| self.has(image))));
        }
        self.remove(&forbidden);
        let (possible, impossible): (Vec<Link>, Vec<Link>) = required.iter().partition(|&&link| self.has(link));
        possible.into_iter().for_each(|link| self.require(link));
        // A cell that must have a link that it may not have is left with none, so there is no cycle through it.
        let stranded = impossible.into_iter().map(|(a, b)| a.min(b));
        let lost = stranded.flat_map(|cell| self.neighbours(cell).map(move |to| (cell, to)));
        self.remove(&lost.flat_map(|link| self.orbit(link)).collect_vec());
    }
}

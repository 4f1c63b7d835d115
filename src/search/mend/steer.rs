//! Bends a tour toward its clues and the directions of its moves, by reversing stretches of it.
//!
//! This is annealing. It suits a few clues far apart, which is where the step encoding is at its worst.

use itertools::Itertools;

use crate::Result;
use crate::graph::{Graph, Vertex};
use crate::search::Search;

/// Past this many wishes the clues are dense, and SAT is the better tool.
const MOST_WISHES: usize = 64;

/// A tour in a list whose first and last vertices stay: the ends, or one cell of a closed tour twice.
struct Line {
    vertices: Vec<Vertex>,
    places: Vec<usize>,
    clues: Vec<(Vertex, usize)>,
    moves: Vec<(Vertex, Vertex)>,
}

impl Line {
    /// How far the tour would be from the question if the stretch `from..=to` were reversed.
    fn distance(&self, from: usize, to: usize) -> f64 {
        let place = |vertex: Vertex| match self.places[vertex as usize] {
            place if (from..=to).contains(&place) => from + to - place,
            place => place,
        };
        let length = self.vertices.len() - 1;
        let astray: f64 = self.clues.iter().map(|&(cell, wanted)| (place(cell).abs_diff(wanted) as f64).sqrt()).sum();
        let backwards = self.moves.iter().filter(|&&(a, b)| (place(a) + 1) % length != place(b)).count();
        astray + 2.0 * backwards as f64
    }

    fn reverse(&mut self, from: usize, to: usize) {
        self.vertices[from..=to].reverse();
        (from..=to).for_each(|place| self.places[self.vertices[place] as usize] = place);
    }
}

impl Search<'_> {
    /// The vertices of a cycle through them all, as [`Cover::cycles`] lists them, in an order that obeys the question.
    ///
    /// [`Cover::cycles`]: crate::search::Cover::cycles
    pub(super) fn steer(&mut self, graph: &Graph, cycle: Vec<Vertex>) -> Result<Option<Vec<Vertex>>> {
        let question = graph.question();
        if question.symmetry().is_some() || question.clues().len() + question.moves().len() > MOST_WISHES {
            return Ok(None);
        }
        self.watch.report(format_args!("steering the tour toward its clues"))?;
        let mut line = lay_out(graph, cycle);
        let last = line.vertices.len() - 2;
        let mut distance = line.distance(0, 0);
        let turns = 300 * last.max(100);
        for turn in 0..turns {
            self.watch.tick(turn)?;
            if distance == 0.0 {
                line.vertices.truncate(graph.vertex_count());
                return Ok(Some(line.vertices));
            }
            // Replace the links a-b and c-d, in the tour's order, by a-c and b-d.
            let b = self.random.usize(1..=last);
            let Some(d) = graph.neighbours(line.vertices[b]).nth(self.random.usize(..8)) else { continue };
            let Some(c) = line.places[d as usize].checked_sub(1).or(question.is_closed().then_some(last)) else {
                continue;
            };
            let (from, to) = if b <= c { (b, c) } else { (c + 1, b - 1) };
            let [a, b, c, d] = [from - 1, from, to, to + 1].map(|place| line.vertices[place]);
            if from >= to
                || !graph.has((a, c))
                || !graph.has((b, d))
                || graph.is_required((a, b))
                || graph.is_required((c, d))
            {
                continue;
            }
            let after = line.distance(from, to);
            // A reversal that gains nothing is made less often the longer it takes.
            let chance = ((distance - after) / 0.5).exp() * 200.0 / (to - from) as f64;
            if after < distance || self.random.f64() < chance {
                line.reverse(from, to);
                distance = after;
                self.stats.reversals += 1;
            }
        }
        Ok(None)
    }
}

fn lay_out(graph: &Graph, mut vertices: Vec<Vertex>) -> Line {
    let question = graph.question();
    let numbered = question.numbered();
    let mut first_number = 0;
    if question.is_closed() {
        if let Some(&(cell, number)) = numbered.first() {
            let place = vertices.iter().position(|&vertex| vertex == graph.vertex(cell)).unwrap_or(0);
            vertices.rotate_left(place);
            first_number = number as usize;
        }
        vertices.push(vertices[0]);
    }
    let mut places = vec![0; graph.bound()];
    vertices.iter().enumerate().rev().for_each(|(place, &vertex)| places[vertex as usize] = place);
    let clues = numbered.iter().map(|&(cell, number)| (graph.vertex(cell), number as usize - first_number)).collect();
    let moves = question.moves().iter().map(|&(from, to)| (graph.vertex(from), graph.vertex(to))).collect_vec();
    Line { vertices, places, clues, moves }
}

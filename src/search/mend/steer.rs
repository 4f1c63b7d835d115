//! Bends a tour toward its clues and the directions of its moves, by reversing stretches of it.
//!
//! This is annealing. It suits a few clues far apart, which is where the step encoding is at its worst.

use crate::Result;
use crate::problem::{Clue, Problem, Vertex};
use crate::search::Work;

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

/// The vertices of a cycle through them all, as [`Cover::cycles`] lists them, in an order that obeys the question.
///
/// [`Cover::cycles`]: crate::search::Cover::cycles
pub(super) fn steer(problem: &Problem, cycle: Vec<Vertex>, work: &mut Work) -> Result<Option<Vec<Vertex>>> {
    let wishes = problem.clues().len() + problem.arcs().len();
    if problem.symmetry().is_some() || !(1..=MOST_WISHES).contains(&wishes) {
        return Ok(None);
    }
    work.watch.report(format_args!("steering the tour toward its clues"))?;
    let mut line = lay_out(problem, cycle);
    let last = line.vertices.len() - 2;
    let mut distance = line.distance(0, 0);
    let turns = 300 * last.max(100);
    for turn in 0..turns {
        work.watch.tick(turn)?;
        if distance == 0.0 {
            line.vertices.truncate(problem.vertex_count());
            return Ok(Some(line.vertices));
        }
        // Replace the links a-b and c-d, in the tour's order, by a-c and b-d.
        let b = work.random.usize(1..=last);
        let Some(d) = problem.neighbours(line.vertices[b]).nth(work.random.usize(..problem.most_moves().max(1))) else {
            continue;
        };
        let Some(c) = line.places[d as usize].checked_sub(1).or(problem.is_closed().then_some(last)) else {
            continue;
        };
        let (from, to) = if b <= c { (b, c) } else { (c + 1, b - 1) };
        let [a, b, c, d] = [from - 1, from, to, to + 1].map(|place| line.vertices[place]);
        if from >= to
            || !problem.has((a, c))
            || !problem.has((b, d))
            || problem.is_required((a, b))
            || problem.is_required((c, d))
        {
            continue;
        }
        let after = line.distance(from, to);
        // A reversal that gains nothing is made less often the longer it takes.
        let chance = ((distance - after) / 0.5).exp() * 200.0 / (to - from) as f64;
        if after < distance || work.random.f64() < chance {
            line.reverse(from, to);
            distance = after;
            work.stats.reversals += 1;
        }
    }
    Ok(None)
}

fn lay_out(problem: &Problem, mut vertices: Vec<Vertex>) -> Line {
    let mut first_number = 0;
    if problem.is_closed() {
        if let Some(&Clue { number, cell }) = problem.clues().first() {
            let place = vertices.iter().position(|&vertex| vertex == cell).unwrap_or(0);
            vertices.rotate_left(place);
            first_number = number as usize;
        }
        vertices.push(vertices[0]);
    }
    let mut places = vec![0; problem.bound()];
    vertices.iter().enumerate().rev().for_each(|(place, &vertex)| places[vertex as usize] = place);
    let clues = problem.clues().iter().map(|clue| (clue.cell, clue.number as usize - first_number)).collect();
    let moves = problem.arcs().to_vec();
    Line { vertices, places, clues, moves }
}

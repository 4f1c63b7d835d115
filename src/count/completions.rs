//! Lists the completions of a grid of clues, depth first: far faster than SAT, unless the search goes astray.
//!
//! The numbers that are missing form gaps. Each turn fills the end of a gap that has the fewest cells to choose from,
//! and a branch ends as soon as a free cell has fewer than two neighbours left.

use std::collections::VecDeque;

use itertools::Itertools;

use super::Convention;
use crate::Result;
use crate::problem::{Problem, Vertex};
use crate::watch::Watch;

/// The distances between all cells are kept.
const MOST_CELLS: usize = 32 * 32;

/// The search gives way to SAT once it has looked at this many gaps, and at so many more for each tour found, which
/// takes about as long as SAT would.
const FIRST_EFFORT: usize = 4_000_000;
const EFFORT_FOR_A_TOUR: usize = 20_000;

/// Gives `visit` the cells of each tour in order. Returns whether that was all; if not, another search must start anew.
pub(super) fn list(
    problem: &Problem,
    convention: Convention,
    watch: &Watch,
    visit: &mut dyn FnMut(&[Vertex]) -> Result<()>,
) -> Result<bool> {
    let clues = problem.clues();
    let are_distinct =
        clues.iter().map(|clue| clue.cell).all_unique() && clues.iter().map(|clue| clue.number).all_unique();
    if (clues.is_empty() && problem.is_closed())
        || !are_distinct
        || problem.symmetry().is_some()
        || !(3..=MOST_CELLS).contains(&problem.cell_count())
        || problem.bound() > 4 * MOST_CELLS
    {
        return Ok(false);
    }
    let mut search = Search::new(problem, convention, watch, visit);
    search.fill()?;
    Ok(search.effort_left > 0)
}

/// The places in the order of two vertices between which nothing is placed yet.
type Gap = [usize; 2];

struct Search<'a> {
    problem: &'a Problem,
    convention: Convention,
    watch: &'a Watch,
    visit: &'a mut dyn FnMut(&[Vertex]) -> Result<()>,
    neighbours: Vec<Vec<usize>>,
    /// The fewest moves between two vertices, over cells without a clue.
    distances: Vec<Vec<u16>>,
    /// From the start to the end, or from the first clue round to itself.
    order: Vec<Vertex>,
    gaps: Vec<Gap>,
    is_free: Vec<bool>,
    /// How many of the gaps' ends each vertex is.
    open_sides: Vec<u8>,
    /// How many of its neighbours are free, or ends of a gap.
    options: Vec<usize>,
    effort_left: usize,
    turns: usize,
    found: usize,
}

impl<'a> Search<'a> {
    fn new(
        problem: &'a Problem,
        convention: Convention,
        watch: &'a Watch,
        visit: &'a mut dyn FnMut(&[Vertex]) -> Result<()>,
    ) -> Self {
        let (clues, bound) = (problem.clues(), problem.bound());
        let (skipped, [first, last]) =
            problem.ends().map_or_else(|| (clues[0].number, [clues[0].cell; 2]), |ends| (0, ends));
        let mut order = vec![first; problem.cell_count() + 1 + usize::from(!problem.is_closed())];
        let inner = clues.iter().map(|clue| ((clue.number - skipped) as usize, clue.cell));
        let placed = [(0, first)].into_iter().chain(inner).chain([(order.len() - 1, last)]).dedup().collect_vec();
        let (mut is_free, mut open_sides) = (vec![false; bound], vec![0; bound]);
        problem.cells().for_each(|cell| is_free[cell as usize] = true);
        for &(place, vertex) in &placed {
            (order[place], is_free[vertex as usize]) = (vertex, false);
        }
        let gaps = placed.iter().map(|&(place, _)| place).tuple_windows().filter(|(low, high)| high - low > 1);
        let gaps = gaps.map(Gap::from).collect_vec();
        gaps.iter().flatten().for_each(|&place| open_sides[order[place] as usize] += 1);
        let neighbours_of = |vertex| problem.neighbours(vertex).map(|to| to as usize).collect_vec();
        let neighbours = (0..bound as Vertex).map(neighbours_of).collect_vec();
        let options =
            neighbours.iter().map(|near| near.iter().filter(|&&to| is_free[to] || open_sides[to] > 0).count());
        Self {
            options: options.collect(),
            distances: (0..bound).map(|from| distances(from, &neighbours, &is_free)).collect(),
            effort_left: FIRST_EFFORT,
            turns: 0,
            found: 0,
            problem,
            convention,
            watch,
            visit,
            neighbours,
            order,
            gaps,
            is_free,
            open_sides,
        }
    }

    fn fill(&mut self) -> Result<()> {
        self.effort_left = self.effort_left.saturating_sub(self.gaps.len());
        self.turns += 1;
        if self.turns.is_multiple_of(1 << 14) {
            self.watch.report(format_args!("listing tours: {} so far", self.found))?;
        }
        let open = self.gaps.iter().positions(|[low, high]| high - low > 1);
        let ends = open.flat_map(|gap| [(gap, 0), (gap, 1)]);
        let tightness =
            |&(gap, side): &(usize, usize)| (self.candidates(gap, side).count(), self.gaps[gap][1] - self.gaps[gap][0]);
        let Some((gap, side)) = ends.min_by_key(tightness) else { return self.finish() };
        let before = self.gaps[gap];
        for cell in self.candidates(gap, side).collect_vec() {
            if self.effort_left == 0 {
                break;
            }
            let place = if side == 0 { before[0] + 1 } else { before[1] - 1 };
            (self.order[place], self.gaps[gap][side]) = (cell as Vertex, place);
            (self.is_free[cell], self.open_sides[cell]) = (false, 1);
            // The last cell of a gap leaves none of its three vertices an end of it.
            let passed = [before[side], place, before[1 - side]].map(|place| self.order[place] as usize);
            let passed = if before[1] - before[0] == 2 { &passed[..] } else { &passed[..1] };
            let mut is_hopeful = true;
            passed.iter().for_each(|&vertex| is_hopeful &= self.close_side(vertex));
            if is_hopeful {
                self.fill()?;
            }
            passed.iter().for_each(|&vertex| self.reopen_side(vertex));
            (self.is_free[cell], self.open_sides[cell]) = (true, 0);
        }
        self.gaps[gap] = before;
        Ok(())
    }

    /// The cells that may come next at one end of a gap.
    fn candidates(&self, gap: usize, side: usize) -> impl Iterator<Item = usize> {
        let gap = self.gaps[gap];
        let (tip, moves_left) = (self.order[gap[side]] as usize, gap[1] - gap[0] - 1);
        let distances = &self.distances[self.order[gap[1 - side]] as usize];
        let free = self.neighbours[tip].iter().copied().filter(|&cell| self.is_free[cell]);
        // A cell with two neighbours left must have them both.
        let forced = if self.open_sides[tip] == 1 { free.clone().find(|&cell| self.options[cell] == 2) } else { None };
        free.filter(move |&cell| {
            forced.is_none_or(|forced| forced == cell) && usize::from(distances[cell]) <= moves_left
        })
    }

    /// Takes a link of a placed vertex, and tells whether its free neighbours still have two neighbours each.
    fn close_side(&mut self, vertex: usize) -> bool {
        self.open_sides[vertex] -= 1;
        let mut is_hopeful = true;
        if self.open_sides[vertex] == 0 {
            for &cell in &self.neighbours[vertex] {
                self.options[cell] -= 1;
                is_hopeful &= self.options[cell] >= 2 || !self.is_free[cell];
            }
        }
        is_hopeful
    }

    fn reopen_side(&mut self, vertex: usize) {
        if self.open_sides[vertex] == 0 {
            self.neighbours[vertex].iter().for_each(|&cell| self.options[cell] += 1);
        }
        self.open_sides[vertex] += 1;
    }

    /// Visits the cycle's tours, if it obeys the rest of the problem and has not been found in the other direction.
    fn finish(&mut self) -> Result<()> {
        let (problem, order) = (self.problem, &self.order);
        let last = order.len() - 1;
        let mut places = vec![0; problem.bound()];
        order.iter().enumerate().for_each(|(place, &vertex)| places[vertex as usize] = place);
        let is_reversible = problem.clues().iter().all(|clue| (2 * places[clue.cell as usize]).is_multiple_of(last));
        let is_made = |(a, b): (Vertex, Vertex)| {
            let apart = places[a as usize].abs_diff(places[b as usize]);
            apart == 1 || !problem.is_cell(a) || (problem.is_closed() && apart == last - 1)
        };
        if (is_reversible && order[1] > order[last - 1])
            || !order.iter().tuple_windows().all(|(&a, &b)| problem.has((a, b)))
            || !problem.required_links().all(is_made)
        {
            return Ok(());
        }
        let cycle = if problem.is_closed() { &order[..last] } else { order };
        for numbering in problem.numberings(cycle).take(if self.convention == Convention::Directed { 2 } else { 1 }) {
            (self.visit)(&numbering.cells().collect_vec())?;
            self.found += 1;
            self.effort_left += EFFORT_FOR_A_TOUR;
        }
        Ok(())
    }
}

fn distances(from: usize, neighbours: &[Vec<usize>], is_free: &[bool]) -> Vec<u16> {
    let (mut distances, mut queue) = (vec![u16::MAX; neighbours.len()], VecDeque::from([from]));
    distances[from] = 0;
    while let Some(vertex) = queue.pop_front() {
        for &to in &neighbours[vertex] {
            if is_free[to] && distances[to] == u16::MAX {
                distances[to] = distances[vertex] + 1;
                queue.push_back(to);
            }
        }
    }
    distances
}

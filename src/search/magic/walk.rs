//! Walks every path through a set of cells, depth first, as far as a guide allows.

use itertools::Itertools;

use crate::Result;
use crate::problem::{Problem, Vertex};
use crate::search::Work;

pub(super) trait Guide {
    /// The path has gained its last cell. Says whether to go on from there.
    fn enter(&mut self, path: &[Vertex]) -> bool;

    /// The path is about to lose its last cell, whatever [`Self::enter`] said.
    fn leave(&mut self, path: &[Vertex]);

    /// Says whether a path through all the cells is the one that was sought.
    fn accepts(&mut self, path: &[Vertex]) -> bool;
}

#[derive(PartialEq)]
pub(super) enum Ending {
    Found(Vec<Vertex>),
    Exhausted,
    /// The allowance ran out.
    Tired,
}

pub(super) struct Walk<'a> {
    pub(super) problem: &'a Problem,
    pub(super) cells: &'a [Vertex],
    pub(super) firsts: &'a [Vertex],
    pub(super) closes: bool,
}

impl Walk<'_> {
    /// Each first cell gets an equal share of the allowance, which is in cells entered.
    pub(super) fn run(&self, guide: &mut impl Guide, allowance: u64, work: &mut Work) -> Result<Ending> {
        let mut neighbours = vec![Vec::new(); self.problem.bound()];
        for &cell in self.cells {
            neighbours[cell as usize] = self.problem.moves(cell).filter(|to| self.cells.contains(to)).collect_vec();
            work.random.shuffle(&mut neighbours[cell as usize]);
        }
        let ways = neighbours.iter().map(Vec::len).collect();
        let is_free = vec![true; neighbours.len()];
        let mut walker =
            Walker { walk: self, neighbours: &neighbours, ways, is_free, path: Vec::new(), steps_left: 0, work };
        let mut ending = Ending::Exhausted;
        for &first in self.firsts {
            walker.steps_left = 1 + allowance / self.firsts.len() as u64;
            if walker.extend(first, None, guide)? {
                return Ok(Ending::Found(walker.path));
            }
            if walker.steps_left == 0 {
                ending = Ending::Tired;
            }
        }
        Ok(ending)
    }
}

struct Walker<'a> {
    walk: &'a Walk<'a>,
    neighbours: &'a [Vec<Vertex>],
    /// For each cell, its neighbours that are free, or that a closed tour returns to.
    ways: Vec<usize>,
    is_free: Vec<bool>,
    path: Vec<Vertex>,
    steps_left: u64,
    work: &'a Work,
}

impl Walker<'_> {
    /// Says whether the path was found. `last` is a cell that has been left with one way in, and so must end it.
    fn extend(&mut self, cell: Vertex, last: Option<Vertex>, guide: &mut impl Guide) -> Result<bool> {
        if self.steps_left == 0 {
            return Ok(false);
        }
        self.steps_left -= 1;
        self.work.watch.tick(self.steps_left as usize)?;
        self.path.push(cell);
        if guide.enter(&self.path) {
            let is_whole = self.path.len() == self.walk.cells.len();
            if (is_whole && guide.accepts(&self.path))
                || (!is_whole && last != Some(cell) && self.go_on(cell, last, guide)?)
            {
                return Ok(true);
            }
        }
        guide.leave(&self.path);
        self.path.pop();
        Ok(false)
    }

    fn go_on(&mut self, cell: Vertex, last: Option<Vertex>, guide: &mut impl Guide) -> Result<bool> {
        let neighbours = &self.neighbours[cell as usize];
        let closed_off = usize::from(!self.walk.closes || self.path.len() > 1);
        self.is_free[cell as usize] = false;
        neighbours.iter().for_each(|&near| self.ways[near as usize] -= closed_off);
        for &next in neighbours {
            if !self.is_free[next as usize] {
                continue;
            }
            let is_passed_over =
                |&&near: &&Vertex| near != next && self.is_free[near as usize] && self.ways[near as usize] < 2;
            let mut dead_ends = neighbours.iter().filter(is_passed_over).copied().chain(last).dedup();
            let (last, another) = (dead_ends.next(), dead_ends.next());
            if another.is_none() && !(self.walk.closes && last.is_some()) && self.extend(next, last, guide)? {
                return Ok(true);
            }
        }
        neighbours.iter().for_each(|&near| self.ways[near as usize] += closed_off);
        self.is_free[cell as usize] = true;
        Ok(false)
    }
}

//! The steps that a worm can take, and what each costs.

use super::{LUCKS, Worm};
use crate::best::graph::{Arc, NO_ARC};
use crate::problem::Vertex;

pub(super) struct Step {
    pub(super) added: Arc,
    pub(super) removed: Arc,
    /// The new head.
    pub(super) next: Vertex,
}

impl Worm<'_> {
    /// Takes a link out of the cycle, if luck allows, and returns its vertices.
    pub(super) fn cut(&mut self) -> Option<[Vertex; 2]> {
        let dice = self.random.u64(..);
        let tail = match self.graph.problem.ends() {
            // Most that can happen to an open path happens at its ends.
            Some(ends) if dice >> 12 & 3 == 0 => ends[(dice >> 14 & 1) as usize],
            _ => self.cycle[(((dice >> 32) * self.cycle.len() as u64) >> 32) as usize],
        };
        let arc = self.diagram.held(tail)[(dice >> 15 & 1) as usize];
        let head = self.graph.targets[arc as usize];
        let saved = self.price(arc) + self.turn(self.diagram.held(head)) + self.turn(self.diagram.held(tail));
        if !self.allows(self.tension(head, tail, self.costs.pull) - saved, dice) {
            return None;
        }
        self.diagram.remove(arc / 2);
        Some([head, tail]).filter(|ends| ends.iter().all(|&end| self.diagram.is_loose(end)))
    }

    /// A random step of the head, if luck allows it.
    #[inline(always)]
    pub(super) fn propose(&self, head: Vertex, tail: Vertex, pull: f32, dice: u64) -> Option<Step> {
        let (graph, is_cell) = (self.graph, |vertex| self.graph.problem.is_cell(vertex));
        let arcs = &graph.arcs[head as usize];
        let arc = arcs[(((dice >> 31) * arcs.len() as u64) >> 32) as usize];
        let (to, [own, _]) = (graph.targets[arc as usize], self.diagram.held(head));
        let there = self.diagram.held(to);
        let onward = self.price(arc) + self.turn([own, arc]);
        let (step, cost) = if arc == own {
            // It draws back.
            if !self.record.goal.skips_cells() || to == tail || !is_cell(to) {
                return None;
            }
            (Step { added: NO_ARC, removed: own, next: to }, self.tension(to, tail, pull) - self.price(own))
        } else if there[0] == NO_ARC {
            // It goes on to a new cell.
            (Step { added: arc, removed: NO_ARC, next: to }, onward + self.tension(to, tail, pull))
        } else if there[1] == NO_ARC {
            // It meets the tail.
            (Step { added: arc, removed: NO_ARC, next: to }, onward + self.turn([there[0], arc ^ 1]))
        } else {
            // It takes the place of a link, whose other vertex is the head then.
            let side = (dice >> 12 & 1) as usize;
            let (removed, next) = (there[side], graph.targets[there[side] as usize]);
            if next == tail || !is_cell(to) || !is_cell(next.min(tail)) {
                return None;
            }
            let saved = self.price(removed) + self.turn(there) + self.turn(self.diagram.held(next));
            let spent = onward + self.turn([there[1 - side], arc ^ 1]) + self.tension(next, tail, pull);
            (Step { added: arc, removed, next }, spent - saved)
        };
        self.allows(cost - self.tension(head, tail, pull), dice).then_some(step)
    }

    #[inline(always)]
    fn allows(&self, cost: f32, dice: u64) -> bool {
        cost <= self.temperature * self.lucks[dice as usize % LUCKS]
    }

    #[inline(always)]
    fn price(&self, arc: Arc) -> f32 {
        self.prices[arc as usize / 2] + self.costs.crossing * f32::from(self.diagram.crossed(arc / 2))
    }

    #[inline(always)]
    fn turn(&self, arcs: [Arc; 2]) -> f32 {
        f32::from(u8::from(self.graph.turn(arcs)))
    }

    /// What it costs that these two are loose. The start or the end can be linked to any cell, and so costs nothing.
    #[inline(always)]
    fn tension(&self, head: Vertex, tail: Vertex, pull: f32) -> f32 {
        match [head, tail].map(|vertex| self.graph.places.get(vertex as usize)) {
            [Some((row, col)), Some((tail_row, tail_col))] => {
                self.costs.gap + pull * ((row - tail_row).abs() + (col - tail_col).abs())
            }
            _ => 0.0,
        }
    }
}

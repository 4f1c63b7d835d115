//! The order of the cells, and the frontier that it makes: the cells to come that are a move from one gone by.

use itertools::Itertools;

use super::state::{SLOTS, Slot, State};
use super::step::{Outlook, Scarce, Step};
use crate::problem::{Problem, Vertex};
use crate::watch::Watch;
use crate::{Cell, Question, Result};

#[derive(Clone, Copy)]
enum Order {
    ByRows,
    ByColumns,
}

impl Order {
    /// The cell, or hole, whose turn this is.
    fn cell(self, question: &Question, turn: usize) -> Cell {
        match self {
            Self::ByRows => question.cell_at(turn),
            Self::ByColumns => Cell::new(turn as u32 % question.rows() + 1, turn as u32 / question.rows() + 1),
        }
    }

    fn precedes(self, a: Cell, b: Cell) -> bool {
        match self {
            Self::ByRows => (a.row, a.col) < (b.row, b.col),
            Self::ByColumns => (a.col, a.row) < (b.col, b.row),
        }
    }
}

/// The steps of a count. They are made as they are needed, since a board may be very long.
pub(super) struct Sweep<'a> {
    question: &'a Question,
    problem: &'a Problem,
    order: Order,
    /// The vertices off the board that close an open tour into a cycle. They hold the first slots throughout.
    gates: Vec<Vertex>,
    /// The frontier cell in each slot.
    slots: Vec<Option<Cell>>,
    turn: usize,
    /// How many cells have been given a slot.
    met: usize,
}

impl<'a> Sweep<'a> {
    /// The sweep with the narrowest frontier, if a state can hold that.
    pub(super) fn narrowest(question: &'a Question, problem: &'a Problem, watch: &Watch) -> Result<Option<Self>> {
        let mut fitting = Vec::new();
        for order in [Order::ByRows, Order::ByColumns] {
            fitting.extend(Self::new(question, problem, order).width(watch)?.map(|width| (width, order)));
        }
        Ok(fitting.into_iter().min_by_key(|&(width, _)| width).map(|(_, order)| Self::new(question, problem, order)))
    }

    fn new(question: &'a Question, problem: &'a Problem, order: Order) -> Self {
        // Each diagram must close in one way only, so ends that nothing tells apart share a gate.
        let beside = |&end: &Vertex| problem.neighbours(end).skip(1).collect_vec();
        let gates = problem.ends().into_iter().flatten().unique_by(beside).collect_vec();
        let slots = vec![None; gates.len()];
        Self { question, problem, order, gates, slots, turn: 0, met: 0 }
    }

    /// The state before the first step.
    pub(super) fn start(&self) -> State {
        if self.gates.len() == 2 { State::default().with_path(0, 1) } else { State::default() }
    }

    /// The most slots in use at once and, to break ties, their sum over the steps; `None` if too many.
    fn width(mut self, watch: &Watch) -> Result<Option<(usize, usize)>> {
        let mut sum = 0;
        for turn in 0.. {
            watch.tick(turn)?;
            if self.advance().is_none() {
                break;
            }
            if self.slots.len() > SLOTS {
                return Ok(None);
            }
            sum += self.frontier().count();
        }
        Ok(Some((self.slots.len(), sum)))
    }

    /// Brings the next cell's later neighbours onto the frontier, and takes the cell off it.
    fn advance(&mut self) -> Option<(Slot, Cell)> {
        let (question, problem, order) = (self.question, self.problem, self.order);
        self.turn = (self.turn..question.area()).find(|&turn| question.contains(order.cell(question, turn)))? + 1;
        let cell = order.cell(question, self.turn - 1);
        let slot = self.seat(cell);
        for neighbour in problem
            .moves(problem.vertex(cell))
            .map(|to| problem.place(to))
            .filter(|&neighbour| order.precedes(cell, neighbour))
        {
            self.seat(neighbour);
        }
        self.slots[slot] = None;
        Some((slot, cell))
    }

    /// The cell's slot, which is the first free one if it had none.
    fn seat(&mut self, cell: Cell) -> Slot {
        self.slot_of(cell).unwrap_or_else(|| {
            let free = (self.gates.len()..self.slots.len()).find(|&slot| self.slots[slot].is_none());
            let slot = free.unwrap_or_else(|| {
                self.slots.push(None);
                self.slots.len() - 1
            });
            self.slots[slot] = Some(cell);
            self.met += 1;
            slot
        })
    }

    fn slot_of(&self, cell: Cell) -> Option<Slot> {
        self.slots.iter().position(|&seated| seated == Some(cell))
    }

    fn frontier(&self) -> impl Iterator<Item = (Slot, Cell)> {
        self.slots.iter().enumerate().filter_map(|(slot, &cell)| Some((slot, cell?)))
    }

    /// The slots of the gates and frontier cells that the cell may be joined to.
    fn targets(&self, cell: Cell) -> impl Iterator<Item = Slot> {
        let gates = self.gates.iter().positions(move |gate| self.problem.has((*gate, self.problem.vertex(cell))));
        gates.chain(
            self.problem
                .moves(self.problem.vertex(cell))
                .map(|to| self.problem.place(to))
                .filter_map(|neighbour| self.slot_of(neighbour)),
        )
    }

    /// Those of the targets that it must be joined to.
    fn required_targets(&self, cell: Cell) -> impl Iterator<Item = Slot> {
        let is_required =
            move |other: Cell| self.problem.is_required((self.problem.vertex(cell), self.problem.vertex(other)));
        let gates =
            self.gates.iter().positions(move |&gate| self.problem.is_required((gate, self.problem.vertex(cell))));
        gates.chain(self.frontier().filter(move |&(_, other)| is_required(other)).map(|(slot, _)| slot))
    }

    fn outlook(&self, gone: Cell) -> Outlook {
        let is_beyond = |&cell: &Cell| self.order.precedes(gone, cell) && self.slot_of(cell).is_none();
        let scarce = self.frontier().filter_map(|(slot, cell)| {
            let beyond = self
                .problem
                .moves(self.problem.vertex(cell))
                .map(|to| self.problem.place(to))
                .filter(is_beyond)
                .count();
            (beyond < 2).then(|| Scarce { slot, near: self.targets(cell).collect(), beyond })
        });
        Outlook {
            occupied: (0..self.gates.len()).chain(self.frontier().map(|(slot, _)| slot)).collect(),
            scarce: scarce.collect(),
            all_met: self.met == self.question.cell_count(),
        }
    }
}

impl Iterator for Sweep<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (slot, cell) = self.advance()?;
        let (targets, required) = (self.targets(cell).collect_vec(), self.required_targets(cell).collect_vec());
        Some(Step::new(slot, &targets, &required, self.outlook(cell)))
    }
}

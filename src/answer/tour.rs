//! A checked tour, held in a byte a cell.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::walk::Walk;
use crate::watch::Watch;
use crate::{Cell, Error, Question, Result, check};

/// A tour that has been checked against its question. Cloning one is cheap.
#[derive(Clone)]
pub struct Tour {
    question: Question,
    /// For each cell, a bit for each direction in which the path joins it to another.
    joins: Arc<Vec<u8>>,
    first: Cell,
    last: Cell,
}

impl Tour {
    /// Checks that `cells`, in this order, answer the question.
    ///
    /// # Errors
    ///
    /// [`Error::Faults`](crate::Error::Faults), with each fault and its cell.
    pub fn new<I>(question: &Question, cells: I) -> Result<Self>
    where
        I: IntoIterator<Item = Cell, IntoIter: Clone>,
    {
        Self::from_cells(question, cells.into_iter(), &Watch::default())
    }

    pub(crate) fn from_cells(
        question: &Question,
        cells: impl Iterator<Item = Cell> + Clone,
        watch: &Watch,
    ) -> Result<Self> {
        check::tour(question, cells.clone(), watch)?;
        let first = cells.clone().next().expect("a checked tour has a cell");
        let (mut joins, mut last) = (vec![0; question.area()], first);
        for (from, to) in cells.tuple_windows() {
            question.piece().toggle(&mut joins, question, from, to);
            last = to;
        }
        Ok(Self { question: question.clone(), joins: Arc::new(joins), first, last })
    }

    /// Checks the path that the `joins` draw from `first` to `last`, without copying it.
    pub(crate) fn from_joins(question: &Question, joins: Vec<u8>, ends: [Cell; 2], watch: &Watch) -> Result<Self> {
        let [first, last] = ends;
        let tour = Self { question: question.clone(), joins: Arc::new(joins), first, last };
        if check::tour(question, tour.cells(), watch)? != Some(last) {
            return Err(Error::fault(format!("the tour does not end at {last}")));
        }
        Ok(tour)
    }

    /// The question that this tour answers.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The cells in the order of their numbers.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.walk_from(self.first)
    }

    /// The moves in order, and the one that closes the tour if its question asks for that.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells().chain(self.question.is_closed().then_some(self.first)).tuple_windows()
    }

    pub(crate) fn cells_backwards(&self) -> impl Iterator<Item = Cell> + Clone {
        self.walk_from(self.last)
    }

    /// The cell numbered 1.
    pub fn start(&self) -> Cell {
        self.first
    }

    /// The cell numbered last.
    pub fn end(&self) -> Cell {
        self.last
    }

    /// Whether the last cell is a move away from the first, whether or not the question asked for that.
    pub fn is_closed(&self) -> bool {
        self.question.cell_count() >= 3 && self.question.is_move(self.last, self.first)
    }

    fn walk_from(&self, cell: Cell) -> Walk<'_> {
        Walk::new(&self.question, &self.joins, cell)
    }
}

impl PartialEq for Tour {
    fn eq(&self, other: &Self) -> bool {
        self.question == other.question && self.cells().eq(other.cells())
    }
}

impl Eq for Tour {}

impl fmt::Debug for Tour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tour({:#}, from {} to {})", self.question, self.first, self.last)
    }
}

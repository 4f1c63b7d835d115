//! Checks that a sequence of cells is a tour that obeys a question.

use std::fmt;

use itertools::Itertools;

use crate::watch::Watch;
use crate::{Cell, Error, Fault, Question, Result};

/// After this many, more faults tell a reader nothing new.
const MAX_FAULTS: usize = 50;

/// Collects faults, and fails as soon as there are enough.
#[derive(Default)]
pub(crate) struct Faults(Vec<Fault>);

impl Faults {
    #[cold]
    pub(crate) fn add(&mut self, cell: impl Into<Option<Cell>>, message: String) -> Result<()> {
        if self.0.len() == MAX_FAULTS {
            self.0.push(Fault::new(None, "and more faults after these"));
            return Err(Error::Faults(std::mem::take(&mut self.0)));
        }
        self.0.push(Fault::new(cell.into(), message));
        Ok(())
    }

    // These two take their numbers by value, so that the loop over a huge tour can keep them in registers.
    #[cold]
    fn add_at(&mut self, number: usize, cell: Cell, fault: fmt::Arguments) -> Result<()> {
        self.add(cell, format!("{number} is at {cell}, {fault}"))
    }

    #[cold]
    fn add_leap(&mut self, number: usize, from: Cell, to: Cell) -> Result<()> {
        self.add(to, format!("{} at {from} to {number} at {to} is not a move", number - 1))
    }

    pub(crate) fn finish(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Error::Faults(self.0)) }
    }
}

/// Fails with every fault of the sequence, or returns its last cell.
pub(crate) fn tour(
    question: &Question,
    cells: impl Iterator<Item = Cell> + Clone,
    watch: &Watch,
) -> Result<Option<Cell>> {
    let mut faults = Faults::default();
    let last = check_path(question, cells.clone(), &mut faults, watch)?;
    if faults.0.is_empty() && (!question.moves().is_empty() || question.symmetry().is_some()) {
        check_diagram(question, cells, &mut faults)?;
    }
    faults.finish().map(|()| last)
}

/// Every cell once, a move at a time, with the right numbers on the pins and the clues.
fn check_path(
    question: &Question,
    cells: impl Iterator<Item = Cell>,
    faults: &mut Faults,
    watch: &Watch,
) -> Result<Option<Cell>> {
    let mut visited = vec![0_u64; question.area().div_ceil(64)];
    let numbered = question.numbered();
    let mut clues = &numbered[..];
    let (mut first, mut last, mut number, mut distinct) = (None, None, 0, 0);
    for cell in cells {
        number += 1;
        watch.tick(number)?;
        while let [(wanted, at), later @ ..] = clues
            && *at as usize == number
        {
            clues = later;
            if cell != *wanted {
                faults.add_at(number, cell, format_args!("but must be at {wanted}"))?;
            }
        }
        if !question.contains(cell) {
            let place = if question.spans(cell) { "on a hole" } else { "off the board" };
            faults.add_at(number, cell, format_args!("which is {place}"))?;
            last = None;
            continue;
        }
        let index = question.index(cell);
        if visited[index / 64] >> (index % 64) & 1 == 1 {
            faults.add_at(number, cell, format_args!("which was visited before"))?;
        } else {
            visited[index / 64] |= 1 << (index % 64);
            distinct += 1;
        }
        match last {
            Some(from) if !question.is_move(from, cell) => {
                faults.add_leap(number, from, cell)?;
            }
            Some(_) => {}
            None => first = first.or(Some(cell)),
        }
        last = Some(cell);
    }
    if distinct < question.cell_count() {
        for cell in question.cells() {
            let index = question.index(cell);
            if visited[index / 64] >> (index % 64) & 1 == 0 {
                faults.add(cell, format!("{cell} is never visited"))?;
            }
        }
    }
    match first.zip(last).filter(|_| question.is_closed()) {
        Some(_) if number < 3 => faults.add(None, "a closed tour needs three cells at least".into()),
        Some((first, last)) if !question.is_move(last, first) => {
            let count = number;
            faults.add(last, format!("the tour does not close: {count} at {last} to 1 at {first} is not a move"))
        }
        _ => Ok(()),
    }?;
    Ok(last)
}

/// The moves that were asked for, and the symmetry, of a path that is otherwise right.
fn check_diagram(question: &Question, cells: impl Iterator<Item = Cell> + Clone, faults: &mut Faults) -> Result<()> {
    let closing = cells.clone().next().filter(|_| question.is_closed());
    let made = cells.chain(closing).tuple_windows();
    let mut leaves_by = vec![None; question.area()];
    let direction = |from, to| question.piece().direction(from, to).map(|direction| direction as u8);
    for (from, to) in made.clone() {
        leaves_by[question.index(from)] = direction(from, to);
    }
    let makes = |from, to| direction(from, to).is_some_and(|way| leaves_by[question.index(from)] == Some(way));
    for &(from, to) in question.moves() {
        if !makes(from, to) {
            faults.add(from, format!("the tour does not make the move from {from} to {to}"))?;
        }
    }
    for (from, to) in made {
        let (a, b) = (question.turned(from), question.turned(to));
        if !makes(a, b) && !makes(b, a) {
            faults.add(from, format!("the move from {from} to {to} has no image between {a} and {b}"))?;
        }
    }
    Ok(())
}

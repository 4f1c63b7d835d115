//! Cells as a file lists them, not yet checked, in about a byte each.

use crate::question::MAX_AREA;
use crate::{Cell, Error, Result};

/// The longest step, along either side, that fits half a byte.
const REACH: u32 = 7;
/// Stands for a longer step, to the next of the `far` cells.
const FAR: u8 = u8::MAX;

/// A sequence of pairs, each stored as the step from the one before.
pub(super) struct Trail {
    steps: Vec<u8>,
    far: Vec<Cell>,
    last: Cell,
}

impl Default for Trail {
    fn default() -> Self {
        Self { steps: Vec::new(), far: Vec::new(), last: Cell::new(0, 0) }
    }
}

impl Trail {
    #[inline]
    pub(super) fn push(&mut self, cell: Cell) -> Result<()> {
        let down = cell.row.wrapping_sub(self.last.row).wrapping_add(REACH);
        let right = cell.col.wrapping_sub(self.last.col).wrapping_add(REACH);
        self.last = cell;
        if down.max(right) <= 2 * REACH {
            return push_within_limit(&mut self.steps, (down << 4 | right) as u8);
        }
        push_within_limit(&mut self.far, cell)?;
        push_within_limit(&mut self.steps, FAR)
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn last(&self) -> Cell {
        self.last
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let along = |at: u32, step: u8| at.wrapping_add(step.into()).wrapping_sub(REACH);
        let (mut far, mut at) = (self.far.iter(), Cell::new(0, 0));
        self.steps.iter().map(move |&step| {
            at = match step {
                FAR => *far.next().expect("each far step has its cell"),
                _ => Cell::new(along(at.row, step >> 4), along(at.col, step & 15)),
            };
            at
        })
    }
}

/// Adds a cell's entry to a list that grows with the file, and fails where `push` would abort.
#[inline]
pub(super) fn push_within_limit<T>(list: &mut Vec<T>, entry: T) -> Result<()> {
    if list.len() == list.capacity() || list.len() == MAX_AREA {
        grow(list)?;
    }
    list.push(entry);
    Ok(())
}

#[cold]
fn grow<T>(list: &mut Vec<T>) -> Result<()> {
    if list.len() == MAX_AREA {
        return Err(Error::Limit(format!("the file is past the limit of {MAX_AREA} cells")));
    }
    let out_of_memory = |_| Error::Limit("the file holds more cells than fit in memory".into());
    list.try_reserve_exact(list.len() / 4 + 64).map_err(out_of_memory)
}

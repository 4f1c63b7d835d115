//! Follows a path that is held in a byte a cell. On a huge board, this loop and the checker's take most of the time.

use crate::{Cell, Question};

/// What a leap in one direction does.
#[derive(Clone, Copy, Default)]
struct Leap {
    down: i32,
    right: i32,
    stride: i32,
    /// All directions but the one that leads back, as bits.
    onward: u8,
}

#[derive(Clone)]
pub(super) struct Walk<'a> {
    joins: &'a [u8],
    leaps: [Leap; 8],
    size: (u32, u32),
    cell: Cell,
    /// The cell's. Keeping it saves a multiplication between one move and the next.
    index: usize,
    onward: u8,
    left: usize,
}

impl<'a> Walk<'a> {
    /// `joins` has, for each cell, a bit for each direction in which the path joins it to another.
    pub(super) fn new(question: &Question, joins: &'a [u8], from: Cell) -> Self {
        let (piece, mut leaps) = (question.piece(), [Leap::default(); 8]);
        for (direction, &(down, right)) in piece.leaps().iter().enumerate() {
            let onward = !(1 << piece.opposite(direction));
            leaps[direction] = Leap { down: down as i32, right: right as i32, stride: piece.stride(direction), onward };
        }
        let (size, left) = ((question.rows(), question.cols()), question.cell_count());
        Self { joins, leaps, size, cell: from, index: question.index(from), onward: !0, left }
    }

    #[inline(always)]
    fn wrap_round(&mut self) {
        let (rows, cols) = self.size;
        self.cell = Cell::new((self.cell.row - 1) % rows + 1, (self.cell.col - 1) % cols + 1);
        self.index = (self.cell.row - 1) as usize * cols as usize + (self.cell.col - 1) as usize;
    }
}

impl Iterator for Walk<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        self.left = self.left.checked_sub(1)?;
        let Cell { row, col } = self.cell;
        let ways = self.joins.get(self.index)? & self.onward;
        let leap = self.leaps.get(ways.trailing_zeros() as usize).copied().unwrap_or_default();
        self.cell = Cell::new(row.wrapping_add_signed(leap.down), col.wrapping_add_signed(leap.right));
        (self.index, self.onward) = (self.index.wrapping_add_signed(leap.stride as isize), leap.onward);
        if self.cell.row > self.size.0 || self.cell.col > self.size.1 {
            std::hint::cold_path();
            self.wrap_round();
        }
        Some(Cell { row, col })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

//! How the piece moves on one board: at most eight directions, so that a byte holds a cell's moves.

use itertools::Itertools;

use crate::{Cell, Question, Wrap};

/// Stands in the unused places of the table; no two cells are this far apart.
const NO_LEAP: (i64, i64) = (i64::MAX, i64::MAX);

/// The distinct leaps of a piece on a board. Along a side that wraps, a leap is reduced to
/// `0..side`, so that two cells are joined at most once, and never a cell to itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    /// The one leap, shorter leg first, unless the board wraps. Testing for it takes no search among the directions.
    plain_leap: Option<(u32, u32)>,
    leaps: [(i64, i64); 8],
    opposites: [u8; 8],
    directions: usize,
    size: (i64, i64),
    wraps: (bool, bool),
    changes_colour: bool,
}

impl Piece {
    /// The piece that makes each of the `leapers`' moves, of which there must be eight at most.
    pub(super) fn new(leapers: &[(u32, u32)], rows: u32, cols: u32, wrap: Option<Wrap>) -> Self {
        let size = (i64::from(rows), i64::from(cols));
        let wraps = (wrap == Some(Wrap::Torus), wrap.is_some());
        let reduce = |(down, right): (i64, i64)| {
            let down = if wraps.0 { down.rem_euclid(size.0) } else { down };
            (down, if wraps.1 { right.rem_euclid(size.1) } else { right })
        };
        let distinct = leapers
            .iter()
            .flat_map(|&(a, b)| [(i64::from(a), i64::from(b)), (i64::from(b), i64::from(a))])
            .flat_map(|(a, b)| [(a, b), (a, -b), (-a, b), (-a, -b)])
            .map(reduce)
            .filter(|&leap| leap != (0, 0) && leap.0.abs() < size.0 && leap.1.abs() < size.1)
            .sorted()
            .dedup()
            .collect_vec();
        let (mut leaps, mut opposites) = ([NO_LEAP; 8], [0; 8]);
        for (direction, &(down, right)) in distinct.iter().enumerate() {
            leaps[direction] = (down, right);
            opposites[direction] = distinct.partition_point(|&leap| leap < reduce((-down, -right))) as u8;
        }
        let odd_seam = (wraps.0 && rows % 2 == 1) || (wraps.1 && cols % 2 == 1);
        let changes_colour = !odd_seam && leapers.iter().all(|(a, b)| (a ^ b) & 1 == 1);
        let plain_leap = leapers.iter().copied().exactly_one().ok().filter(|_| wrap.is_none());
        Self { plain_leap, leaps, opposites, directions: distinct.len(), size, wraps, changes_colour }
    }

    /// Each direction's change of row and of column.
    pub(crate) fn leaps(&self) -> &[(i64, i64)] {
        &self.leaps[..self.directions]
    }

    /// What a direction adds to a cell's index, unless it crosses an edge that wraps.
    pub(crate) fn stride(&self, direction: usize) -> i32 {
        self.leaps().get(direction).map_or(0, |&(down, right)| (down * self.size.1 + right) as i32)
    }

    /// The direction that undoes this one.
    #[inline]
    pub(crate) fn opposite(&self, direction: usize) -> usize {
        self.opposites[direction].into()
    }

    /// Whether every move joins cells of different colours.
    pub(crate) fn changes_colour(&self) -> bool {
        self.changes_colour
    }

    /// Where a leap from `cell` lands, if on the rectangle.
    #[inline]
    pub(crate) fn leap(&self, cell: Cell, direction: usize) -> Option<Cell> {
        let along = |at: u32, by: i64, side: i64, wraps: bool| {
            let to = i64::from(at) + by;
            let to = if wraps && to > side { to - side } else { to };
            (1..=side).contains(&to).then_some(to as u32)
        };
        let (down, right) = self.leaps[direction];
        let row = along(cell.row, down, self.size.0, self.wraps.0)?;
        Some(Cell::new(row, along(cell.col, right, self.size.1, self.wraps.1)?))
    }

    /// Whether two cells of the rectangle are a leap apart.
    #[inline(always)]
    pub(super) fn joins(&self, from: Cell, to: Cell) -> bool {
        let Some(leap) = self.plain_leap else {
            std::hint::cold_path();
            return self.direction(from, to).is_some();
        };
        let (down, right) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        (down.min(right), down.max(right)) == leap
    }

    /// The direction that leads from one cell of the rectangle to another, if any does.
    #[inline]
    pub(crate) fn direction(&self, from: Cell, to: Cell) -> Option<usize> {
        let along = |from: u32, to: u32, side: i64, wraps: bool| {
            let by = i64::from(to) - i64::from(from);
            if wraps && by < 0 { by + side } else { by }
        };
        let down = along(from.row, to.row, self.size.0, self.wraps.0);
        let right = along(from.col, to.col, self.size.1, self.wraps.1);
        self.leaps.iter().position(|&leap| leap == (down, right))
    }

    /// Adds or removes a move in a drawing on `board` that has, for each cell, a bit for each direction.
    #[inline]
    pub(crate) fn toggle(&self, joins: &mut [u8], board: &Question, from: Cell, to: Cell) {
        let direction = self.direction(from, to).expect("the cells are a move apart");
        joins[board.index(from)] ^= 1 << direction;
        joins[board.index(to)] ^= 1 << self.opposite(direction);
    }
}

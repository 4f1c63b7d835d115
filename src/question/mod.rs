//! What is asked: a board, a piece, and what the tour must obey. Validated once, plain data afterwards.

mod builder;
mod cell;
mod flags;
mod motion;
mod piece;
mod rules;
mod validate;

use std::sync::Arc;

use itertools::Itertools;

pub use builder::QuestionBuilder;
pub use cell::Cell;
pub(crate) use cell::{file_name, parse_chess};
pub(crate) use motion::Motion;
pub(crate) use piece::Piece;
pub use rules::{Symmetry, Wrap};

/// The most cells, holes included, that a board may have.
pub(crate) const MAX_AREA: usize = 1_000_000_000;

pub(crate) const KNIGHT: (u32, u32) = (1, 2);

/// A well-formed question about tours. Cloning one is cheap, and it displays as its command-line arguments.
///
/// ```
/// use knightsat::Question;
///
/// let question = Question::board(5, 6).start((1, 1)).end((5, 6)).build()?;
/// assert_eq!(question.to_string(), "5x6 --open --start 1,1 --end 5,6");
/// # Ok::<(), knightsat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question(Arc<Validated>);

#[derive(Debug, PartialEq, Eq)]
struct Validated {
    /// With its lists sorted and free of repeats.
    asked: QuestionBuilder,
    piece: Piece,
    /// A bit for each index up to the last hole's.
    hole_bits: Vec<u64>,
}

impl Question {
    /// Begins a question: an open knight's tour of a whole board of this size.
    pub fn board(rows: u32, cols: u32) -> QuestionBuilder {
        QuestionBuilder::new(rows, cols)
    }

    /// This question again, to be changed.
    pub fn to_builder(&self) -> QuestionBuilder {
        self.0.asked.clone()
    }

    /// The board's height.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.0.asked.rows
    }

    /// The board's width.
    #[inline]
    pub fn cols(&self) -> u32 {
        self.0.asked.cols
    }

    /// Whether the last cell must be a move away from the first.
    pub fn is_closed(&self) -> bool {
        self.0.asked.closed
    }

    /// The cell that must be numbered 1.
    pub fn start(&self) -> Option<Cell> {
        self.0.asked.start
    }

    /// The cell that must be numbered last.
    pub fn end(&self) -> Option<Cell> {
        self.0.asked.end
    }

    /// The cells that are left out, row by row.
    pub fn holes(&self) -> &[Cell] {
        &self.0.asked.holes
    }

    /// The cells whose numbers are given, by rising number.
    pub fn clues(&self) -> &[(Cell, u32)] {
        &self.0.asked.clues
    }

    /// The moves that the tour must make, each from and to.
    pub fn moves(&self) -> &[(Cell, Cell)] {
        &self.0.asked.moves
    }

    /// The piece's leap, shorter leg first: `(1, 2)` for the knight.
    pub fn leaper(&self) -> (u32, u32) {
        self.0.asked.leaper
    }

    /// Which edges of the board are joined.
    pub fn wrap(&self) -> Option<Wrap> {
        self.0.asked.wrap
    }

    /// The turn that must leave the diagram unchanged.
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.0.asked.symmetry
    }

    /// How many cells a tour visits.
    pub fn cell_count(&self) -> usize {
        self.area() - self.holes().len()
    }

    /// Whether the cell is on the board and no hole.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.spans(cell) && !self.is_hole(self.index(cell))
    }

    /// The cells and the holes together.
    pub(crate) fn area(&self) -> usize {
        self.rows() as usize * self.cols() as usize
    }

    /// Whether the cell lies in the board's rectangle.
    #[inline]
    pub(crate) fn spans(&self, cell: Cell) -> bool {
        cell.row.wrapping_sub(1) < self.rows() && cell.col.wrapping_sub(1) < self.cols()
    }

    /// A cell's place in the rectangle, row by row, from 0.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.row - 1) as usize * self.cols() as usize + (cell.col - 1) as usize
    }

    #[inline]
    pub(crate) fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index as u32 / self.cols() + 1, index as u32 % self.cols() + 1)
    }

    #[inline]
    pub(crate) fn is_hole(&self, index: usize) -> bool {
        self.0.hole_bits.get(index / 64).is_some_and(|bits| bits >> (index % 64) & 1 == 1)
    }

    /// Every cell, row by row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let row_cells = |row| (1..=self.cols()).map(move |col| Cell::new(row, col));
        (1..=self.rows()).flat_map(row_cells).filter(|&cell| self.contains(cell))
    }

    #[inline]
    pub(crate) fn piece(&self) -> &Piece {
        &self.0.piece
    }

    /// Whether two cells of the board are a move apart.
    #[inline(always)]
    pub(crate) fn is_move(&self, from: Cell, to: Cell) -> bool {
        self.piece().joins(from, to)
    }

    /// The cells that are a move away.
    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        (0..self.piece().leaps().len())
            .filter_map(move |direction| self.piece().leap(cell, direction))
            .filter(|&to| !self.is_hole(self.index(to)))
    }

    /// Where the symmetry's turn takes a cell; without a symmetry, nowhere else.
    #[inline]
    pub(crate) fn turned(&self, cell: Cell) -> Cell {
        match self.symmetry() {
            None => cell,
            Some(Symmetry::Half) => Cell::new(self.rows() + 1 - cell.row, self.cols() + 1 - cell.col),
            Some(Symmetry::Quarter) => Cell::new(cell.col, self.rows() + 1 - cell.row),
        }
    }

    /// The clues, and the pins as clues for the first and the last number, by rising number.
    pub(crate) fn numbered(&self) -> Vec<(Cell, u32)> {
        let pins = [self.start().zip(Some(1)), self.end().zip(Some(self.cell_count() as u32))];
        let all = pins.into_iter().flatten().chain(self.clues().iter().copied());
        all.sorted_by_key(|&(cell, number)| (number, cell)).dedup().collect()
    }

    /// The cells that must be first and last, by a pin or by a clue.
    pub(crate) fn ends(&self) -> [Option<Cell>; 2] {
        let clue = |clue: Option<&(Cell, u32)>, wanted| clue.filter(|clue| clue.1 == wanted).map(|clue| clue.0);
        let first = self.start().or(clue(self.clues().first(), 1));
        [first, self.end().or(clue(self.clues().last(), self.cell_count() as u32))]
    }

    /// Whether a clue says more than a pin could.
    pub(crate) fn has_inner_clues(&self) -> bool {
        let [first, last] = self.ends();
        let pins = [first.zip(Some(1)), last.zip(Some(self.cell_count() as u32))];
        self.clues().iter().any(|&clue| !pins.contains(&Some(clue)))
    }

    /// Whether it takes more than the diagram and its ends to obey the question.
    pub(crate) fn is_ordered(&self) -> bool {
        self.has_inner_clues() || !self.moves().is_empty()
    }

    /// The most moves from a pin or a clue to the next, or to a free end.
    pub(crate) fn longest_gap(&self) -> u32 {
        let numbers = self.numbered().into_iter().map(|(_, number)| number).collect_vec();
        let (Some(first), Some(last)) = (numbers.first(), numbers.last()) else { return 0 };
        let (head, tail) = (first - 1, self.cell_count() as u32 - last);
        let outer = if self.is_closed() { head + tail + 1 } else { head.max(tail) };
        numbers.iter().tuple_windows().map(|(a, b)| b - a).fold(outer, u32::max)
    }

    /// The moves that every tour makes one way or the other, lesser cell first: those asked for,
    /// those between cells with consecutive numbers, and their images under the symmetry.
    pub(crate) fn required_moves(&self) -> Vec<(Cell, Cell)> {
        let numbered = self.numbered();
        let consecutive = numbered.iter().tuple_windows().filter(|(a, b)| a.1 + 1 == b.1);
        let [first, last] = self.ends();
        let turn = |&(a, b): &(Cell, Cell)| Some((self.turned(a), self.turned(b)));
        consecutive
            .map(|(a, b)| (a.0, b.0))
            .chain(last.zip(first).filter(|_| self.is_closed()))
            .chain(self.moves().iter().copied())
            .filter(|&(a, b)| self.is_move(a, b))
            .flat_map(|pair| std::iter::successors(Some(pair), turn).take(4))
            .map(|(a, b)| (a.min(b), a.max(b)))
            .sorted()
            .dedup()
            .collect()
    }

    /// How many cells have each colour.
    pub(crate) fn colour_counts(&self) -> [usize; 2] {
        let mut counts = [self.area().div_ceil(2), self.area() / 2];
        self.holes().iter().for_each(|hole| counts[hole.colour()] -= 1);
        counts
    }
}

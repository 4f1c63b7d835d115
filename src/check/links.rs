//! The graph that certificates speak of. Its vertices are the cells' indices and, for an open tour, the start and the
//! end. Its links are the moves, and those from the start and the end to the cells where they may lie.

use super::board::Board;
use crate::{Cell, Question};

/// Where an end of an open tour may lie.
enum End {
    At(Cell),
    Free {
        colour: Option<usize>,
        /// The cells that are a leap from the other end's pin, if the tour is unclosable.
        barred: Vec<Cell>,
    },
}

impl End {
    fn may_be_at(&self, cell: Cell) -> bool {
        match self {
            Self::At(pin) => *pin == cell,
            Self::Free { colour, barred } => {
                colour.is_none_or(|colour| cell.colour() == colour) && !barred.contains(&cell)
            }
        }
    }
}

pub(super) struct Links<'q> {
    pub(super) board: Board<'q>,
    /// The start is vertex `area`, and the end the next. A closed tour has neither.
    ends: Vec<End>,
    /// The links of every tour, sorted, each with its lesser vertex first.
    pub(super) required: Vec<(usize, usize)>,
}

impl<'q> Links<'q> {
    /// An argument that is not `directed` may reverse the tour, and so put its start on the colour of 1,1 when nothing
    /// else decides.
    pub(super) fn new(question: &'q Question, directed: bool) -> Self {
        let board = Board::new(question);
        let ends = if question.is_closed() { Vec::new() } else { ends(&board, directed) };
        let moves = board.required.iter().map(|&(a, b)| (question.index(a), question.index(b)));
        let pins = ends.iter().zip(question.area()..).filter_map(|(end, vertex)| match end {
            End::At(pin) => Some((question.index(*pin), vertex)),
            End::Free { .. } => None,
        });
        let mut required: Vec<_> = moves.chain(pins).collect();
        required.sort_unstable();
        Self { board, ends, required }
    }

    /// The vertices for the start and the end, if the tour is open.
    pub(super) fn ends(&self) -> std::ops::Range<usize> {
        self.board.question.area()..self.board.question.area() + self.ends.len()
    }

    /// The vertices that a cell is linked to.
    pub(super) fn from(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let ends = self.ends.iter().zip(self.ends()).filter(move |(end, _)| end.may_be_at(cell));
        self.board.neighbours(cell).map(|to| self.board.question.index(to)).chain(ends.map(|(_, vertex)| vertex))
    }

    pub(super) fn is_required(&self, a: usize, b: usize) -> bool {
        self.required.binary_search(&(a.min(b), a.max(b))).is_ok()
    }
}

fn ends(board: &Board, directed: bool) -> Vec<End> {
    let first_colour = match board.first_colour() {
        _ if !board.adjacency.alternates() => None,
        None if !directed => Some(0),
        decided => decided,
    };
    let last_colour = first_colour.map(|colour| colour ^ ((board.question.cell_count() - 1) % 2));
    let end = |pin: Option<Cell>, colour, other_pin: Option<Cell>| match (pin, other_pin) {
        (Some(pin), _) => End::At(pin),
        (None, Some(other)) if board.question.is_unclosable() => {
            End::Free { colour, barred: board.adjacency.around(other).collect() }
        }
        (None, _) => End::Free { colour, barred: Vec::new() },
    };
    let [first, last] = board.pins;
    vec![end(first, first_colour, last), end(last, last_colour, first)]
}

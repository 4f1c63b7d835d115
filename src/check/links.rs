//! The graph that certificates speak of. Its vertices are the cells' indices and, for an open tour, the start and the
//! end. Its links are the moves, and those from the start and the end to the cells where they may lie.

use super::plain::first_colour;
use crate::{Cell, Question};

/// Where an end of an open tour may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    At(Cell),
    OnColour(usize),
    Anywhere,
}

impl End {
    pub(crate) fn admits(self, cell: Cell) -> bool {
        match self {
            Self::At(pin) => pin == cell,
            Self::OnColour(colour) => cell.colour() == colour,
            Self::Anywhere => true,
        }
    }
}

/// Where the start and the end may lie: nowhere, if the tour is closed. An argument that is not `directed` may
/// reverse the tour, and so put its start on the colour of 1,1 when nothing else decides.
pub(crate) fn ends(question: &Question, directed: bool) -> Vec<End> {
    if question.is_closed() {
        return Vec::new();
    }
    let first = first_colour(question).or((!directed).then_some(0)).filter(|_| question.piece().changes_colour());
    let last = first.map(|colour| colour ^ ((question.cell_count() - 1) % 2));
    let place = |(pin, colour): (Option<Cell>, Option<usize>)| {
        pin.map(End::At).or(colour.map(End::OnColour)).unwrap_or(End::Anywhere)
    };
    question.ends().into_iter().zip([first, last]).map(place).collect()
}

pub(super) struct Links<'q> {
    pub(super) question: &'q Question,
    /// The start is vertex `area`, and the end the next.
    pub(super) ends: Vec<End>,
    /// The links of every tour, sorted, each with its lesser vertex first.
    pub(super) required: Vec<(usize, usize)>,
}

impl<'q> Links<'q> {
    pub(super) fn new(question: &'q Question, directed: bool) -> Self {
        let ends = ends(question, directed);
        let moves = question.required_moves().into_iter().map(|(a, b)| (question.index(a), question.index(b)));
        let pins = ends.iter().zip(question.area()..).filter_map(|(end, vertex)| match end {
            End::At(pin) => Some((question.index(*pin), vertex)),
            _ => None,
        });
        let mut required: Vec<_> = moves.chain(pins).collect();
        required.sort_unstable();
        Self { question, ends, required }
    }

    /// The vertices that a cell is linked to.
    pub(super) fn from(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let ends = self.ends.iter().zip(self.question.area()..).filter(move |(end, _)| end.admits(cell));
        self.question.neighbours(cell).map(|to| self.question.index(to)).chain(ends.map(|(_, vertex)| vertex))
    }

    pub(super) fn is_required(&self, a: usize, b: usize) -> bool {
        self.required.binary_search(&(a.min(b), a.max(b))).is_ok()
    }
}

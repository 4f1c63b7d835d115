//! An open tour as a closed one: a cycle that leaves the board at one end and returns at the other.

use crate::{Cell, Question};

/// A vertex off the board, and the cells that it may be joined to.
#[derive(Clone, Copy)]
pub(super) enum Gate {
    Pin(Cell),
    Colour(usize),
    Anywhere,
}

impl Gate {
    /// The gates through which each diagram closes in exactly one way: none for a closed tour; two,
    /// joined to each other, if a pin or the colours tell the ends apart; else one that takes both ends.
    pub(super) fn all(question: &Question) -> Vec<Self> {
        if question.is_closed() {
            return Vec::new();
        }
        let alternates = question.piece().changes_colour();
        let is_even = question.cell_count().is_multiple_of(2);
        let [first_colour, second_colour] = question.colour_counts();
        match question.ends() {
            [Some(first), Some(last)] => vec![Self::Pin(first), Self::Pin(last)],
            [Some(pin), None] | [None, Some(pin)] => {
                let other = if alternates { Self::Colour(pin.colour() ^ usize::from(is_even)) } else { Self::Anywhere };
                vec![Self::Pin(pin), other]
            }
            [None, None] if !alternates => vec![Self::Anywhere],
            [None, None] if is_even => vec![Self::Colour(0), Self::Colour(1)],
            [None, None] => vec![Self::Colour(usize::from(second_colour > first_colour))],
        }
    }

    pub(super) fn admits(self, cell: Cell) -> bool {
        match self {
            Self::Pin(pin) => pin == cell,
            Self::Colour(colour) => cell.colour() == colour,
            Self::Anywhere => true,
        }
    }

    pub(super) fn requires(self, cell: Cell) -> bool {
        matches!(self, Self::Pin(pin) if pin == cell)
    }
}

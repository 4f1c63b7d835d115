//! What the moves chosen so far look like from the frontier, packed into one integer.

/// A place in a [`State`]. A cell keeps its slot for as long as it is on the frontier.
pub(super) type Slot = usize;

/// How many slots a state has.
pub(super) const SLOTS: usize = 25;

const BITS: usize = 5;
const UNTOUCHED: usize = 0;
const FULL: usize = (1 << BITS) - 1;

/// A set of slots, as the lowest bit of each one's field.
#[derive(Clone, Copy, Default)]
pub(super) struct Slots(u128);

impl Slots {
    const ALL: Self = Self(((1 << (SLOTS * BITS)) - 1) / FULL as u128);
}

impl FromIterator<Slot> for Slots {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        Self(slots.into_iter().fold(0, |set, slot| set | 1 << (slot * BITS)))
    }
}

/// The chosen moves form paths. A slot's field says that its cell is on none ([`UNTOUCHED`]), is
/// inside one ([`FULL`]), or is an end of one, and then it holds one more than the other end's slot.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct State(u128);

/// What comes of joining two cells.
pub(super) enum Joined {
    Path(State),
    Cycle(State),
}

impl State {
    pub(super) fn from_words([low, high]: [u64; 2]) -> Self {
        Self(u128::from(high) << 64 | u128::from(low))
    }

    pub(super) fn to_words(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    /// How many more moves the cell needs.
    pub(super) fn need(self, slot: Slot) -> usize {
        match self.field(slot) {
            UNTOUCHED => 2,
            FULL => 0,
            _ => 1,
        }
    }

    /// Adds a move between two cells, unless one of them is full.
    #[inline]
    pub(super) fn join(self, a: Slot, b: Slot) -> Option<Joined> {
        let (far_a, far_b) = (self.far_end(a)?, self.far_end(b)?);
        let filled = self.with(a, FULL).with(b, FULL);
        // An untouched cell is its own far end, so it does not stay full.
        Some(if far_a == b { Joined::Cycle(filled) } else { Joined::Path(filled.with_path(far_a, far_b)) })
    }

    /// Makes two cells the ends of one path.
    pub(super) fn with_path(self, a: Slot, b: Slot) -> Self {
        self.with(a, b + 1).with(b, a + 1)
    }

    /// Frees a slot for another cell.
    pub(super) fn without(self, slot: Slot) -> Self {
        self.with(slot, UNTOUCHED)
    }

    /// How many of these cells can take another move.
    pub(super) fn free_among(self, slots: Slots) -> usize {
        (slots.0 & !self.full()).count_ones() as usize
    }

    /// A number that tells how many moves each cell has, apart from those `ignored`, and nothing else.
    pub(super) fn degrees(self, ignored: Slots) -> u128 {
        let touched = (0..BITS).fold(0, |any, bit| any | self.0 >> bit);
        let kept = Slots::ALL.0 & !ignored.0;
        (touched & kept) + (self.full() & kept)
    }

    /// The lowest bit of each field tells whether it is full; the others mean nothing.
    fn full(self) -> u128 {
        (0..BITS).fold(!0, |all, bit| all & self.0 >> bit)
    }

    fn far_end(self, slot: Slot) -> Option<Slot> {
        match self.field(slot) {
            UNTOUCHED => Some(slot),
            FULL => None,
            other => Some(other - 1),
        }
    }

    fn field(self, slot: Slot) -> usize {
        (self.0 >> (slot * BITS)) as usize & FULL
    }

    fn with(self, slot: Slot, field: usize) -> Self {
        Self(self.0 & !((FULL as u128) << (slot * BITS)) | (field as u128) << (slot * BITS))
    }
}

//! One step of the sweep: a cell chooses its moves to later cells, and leaves the frontier.

use itertools::Itertools;

use super::state::{Joined, Slot, Slots, State};
use crate::Result;

/// A state has fewer than 2 to this power predecessors: a cell has ten moves at most, so 56 choices,
/// and a choice can be undone in no more ways than there are slots.
pub(super) const GROWTH_BITS: usize = 11;

/// A frontier cell that may run short of moves.
pub(super) struct Scarce {
    pub(super) slot: Slot,
    /// Its neighbours on the frontier.
    pub(super) near: Slots,
    /// How many neighbours it has beyond the frontier.
    pub(super) beyond: usize,
}

/// The frontier as a step leaves it.
pub(super) struct Outlook {
    pub(super) occupied: Slots,
    pub(super) scarce: Vec<Scarce>,
    /// Whether no cell lies beyond the frontier.
    pub(super) all_met: bool,
}

/// The rule that takes each state to its successors.
pub(super) struct Step {
    slot: Slot,
    changed: Slots,
    /// Whether the cell may make no move.
    may_pass: bool,
    /// The pairs to join if the cell needs one move, and if it needs two. To make two moves is
    /// to join two neighbours, since the cell between them is then forgotten.
    joins: [Vec<(Slot, Slot)>; 2],
    outlook: Outlook,
}

impl Step {
    /// The step of the cell in `slot`, which may move to any of `targets` and must to all of `required`.
    pub(super) fn new(slot: Slot, targets: &[Slot], required: &[Slot], outlook: Outlook) -> Self {
        let obeys = |&(a, b): &(Slot, Slot)| required.iter().all(|&target| target == a || target == b);
        let one_move = targets.iter().map(|&target| (slot, target)).filter(obeys).collect();
        let two_moves = targets.iter().copied().array_combinations().map(|[a, b]| (a, b)).filter(obeys).collect();
        let changed = targets.iter().copied().chain([slot]).collect();
        Self { slot, changed, may_pass: required.is_empty(), joins: [one_move, two_moves], outlook }
    }

    /// The cells whose number of moves this step can change.
    pub(super) fn changed(&self) -> Slots {
        self.changed
    }

    /// Visits the state that each choice of moves leads to.
    #[inline]
    pub(super) fn for_each_successor(&self, state: State, mut visit: impl FnMut(State) -> Result<()>) -> Result<()> {
        let need = state.need(self.slot);
        if need == 0 {
            return if self.may_pass { visit(state.without(self.slot)) } else { Ok(()) };
        }
        self.joins[need - 1].iter().try_for_each(|&(a, b)| match state.join(a, b) {
            Some(Joined::Cycle(next)) if !self.is_tour(next) => Ok(()),
            Some(Joined::Path(next) | Joined::Cycle(next)) => visit(next.without(self.slot)),
            None => Ok(()),
        })
    }

    /// Whether a successor leaves some cell fewer moves than it needs.
    #[inline]
    pub(super) fn is_dead_end(&self, state: State) -> bool {
        self.outlook.scarce.iter().any(|cell| state.need(cell.slot) > cell.beyond + state.free_among(cell.near))
    }

    /// Whether a cycle that has just closed left no cell out.
    fn is_tour(&self, state: State) -> bool {
        self.outlook.all_met && state.free_among(self.outlook.occupied) == 0
    }
}

//! Adds up the ways to reach each state. A number is a run of 64-bit limbs, the lowest first.

use rustc_hash::FxHashMap;

use super::budget::refused;
use super::state::State;
use crate::Result;

/// A sum for each state, all of the same length.
pub(super) struct Tally {
    limbs: usize,
    /// Where each state's sum starts.
    places: FxHashMap<State, usize>,
    sums: Vec<u64>,
}

impl Tally {
    pub(super) fn new(limbs: usize) -> Self {
        Self { limbs, places: FxHashMap::default(), sums: Vec::new() }
    }

    /// Makes room, so that adding this many states cannot run out of memory.
    #[inline]
    pub(super) fn reserve(&mut self, states: usize) -> Result<()> {
        self.places.try_reserve(states).map_err(refused)?;
        self.sums.try_reserve(states * self.limbs).map_err(refused)
    }

    #[inline]
    pub(super) fn add(&mut self, state: State, ways: &[u64]) -> Result<()> {
        self.reserve(1)?;
        let place = *self.places.entry(state).or_insert_with(|| {
            self.sums.extend((0..self.limbs).map(|_| 0));
            self.sums.len() - self.limbs
        });
        let mut carry = false;
        for (index, limb) in self.sums[place..place + self.limbs].iter_mut().enumerate() {
            (*limb, carry) = limb.carrying_add(ways.get(index).copied().unwrap_or(0), carry);
        }
        assert!(!carry, "a sum outgrew its limbs");
        Ok(())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (State, &[u64])> {
        self.places.iter().map(|(&state, &place)| (state, &self.sums[place..place + self.limbs]))
    }
}

/// How many bits the number takes.
pub(super) fn bit_length(number: &[u64]) -> usize {
    number.iter().rposition(|&limb| limb != 0).map_or(0, |top| top * 64 + number[top].ilog2() as usize + 1)
}

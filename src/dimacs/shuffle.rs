//! The same formula in another order, to tell a solver's strength from its luck.
//!
//! A saved proof numbers the clauses, so what a seed gives must never change. Hence the generator is spelled out here.

use crate::check::Clauses;

pub(super) struct Shuffle {
    pub(super) seed: u64,
    /// Each variable's new name, less 1, by its old one, less 1.
    variables: Vec<u32>,
    /// The old places of the clauses, in their new order.
    places: Vec<u32>,
    clauses: Clauses,
}

impl Shuffle {
    pub(super) fn new(seed: u64, clauses: Clauses) -> Self {
        let mut random = SplitMix64 { state: seed };
        let variables = random.permutation(clauses.variables as u32);
        Self { seed, variables, places: random.permutation(clauses.len() as u32), clauses }
    }

    pub(super) fn renamed(&self, literal: i32) -> i32 {
        (self.variables[literal.unsigned_abs() as usize - 1] as i32 + 1) * literal.signum()
    }

    /// In their new order, but with the variables' old names.
    pub(super) fn clauses(&self) -> impl Iterator<Item = &[i32]> {
        self.places.iter().map(|&place| self.clauses.get(place as usize))
    }
}

struct SplitMix64 {
    state: u64,
}

impl SplitMix64 {
    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// By Fisher and Yates.
    fn permutation(&mut self, length: u32) -> Vec<u32> {
        let mut order: Vec<u32> = (0..length).collect();
        for last in (1..order.len()).rev() {
            order.swap(last, (self.next() % (last as u64 + 1)) as usize);
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first value is the generator's published one.
    #[test]
    fn a_seed_gives_what_it_always_gave() {
        assert_eq!(SplitMix64 { state: 0 }.next(), 0xe220_a839_7b1d_cdaf);
        let mut clauses = Clauses::default();
        clauses.variables = 5;
        (1..=5).for_each(|variable| clauses.add([-variable]));
        let shuffle = Shuffle::new(7, clauses);
        let units: Vec<_> = shuffle.clauses().map(|clause| (clause[0], shuffle.renamed(clause[0]))).collect();
        assert_eq!(units, [(-3, -4), (-1, -5), (-4, -1), (-2, -2), (-5, -3)]);
    }
}

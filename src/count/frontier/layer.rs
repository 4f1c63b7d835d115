//! All the states between two steps, each with the number of ways to reach it.
//!
//! A step changes the degrees of few cells, so states that differ in the degree of any other cell
//! have no successor in common. A layer is cut into shards by those degrees. Each shard is then
//! advanced by itself: on any core, in a table that fits the cache, and freed as soon as it is read.

use std::hash::BuildHasher;
use std::{mem, thread};

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::budget::Budget;
use super::state::{Slots, State};
use super::step::{GROWTH_BITS, Step};
use super::tally::{Tally, bit_length};
use crate::Result;
use crate::watch::Watch;

const STATE_WORDS: usize = 2;
const PAGE_WORDS: usize = 1 << 9;
/// The mean size to aim at. It is well below the cache's, since some shards are fifty times the mean.
const SHARD_WORDS: usize = 1 << 12;
/// Each worker leaves a half-filled page in each shard, so these two bound the waste.
const MOST_SHARDS: usize = 1 << 13;
const MOST_WORKERS: usize = 8;
/// Freeing more pages than this takes a noticeable time.
const MANY_PAGES: usize = 1 << 15;

/// Pages of records, each record a state followed by the limbs of its number.
type Shard = Vec<Vec<u64>>;

pub(super) struct Layer {
    shards: Vec<Shard>,
    limbs: usize,
    states: usize,
    /// The length of the largest number.
    bits: usize,
}

impl Layer {
    /// One state, reached in one way.
    pub(super) fn start(state: State, budget: &Budget) -> Result<Self> {
        let mut layer = Self::empty(1, 1);
        layer.push(state, &[1], Slots::default(), budget)?;
        Ok(layer)
    }

    fn empty(shards: usize, limbs: usize) -> Self {
        Self { shards: vec![Shard::new(); shards], limbs, states: 0, bits: 0 }
    }

    pub(super) fn states(&self) -> usize {
        self.states
    }

    /// The ways to reach any state.
    pub(super) fn total(&self) -> BigUint {
        let number =
            |limbs: &[u64]| BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect());
        self.shards.iter().flatten().flat_map(|page| records(page, self.limbs)).map(|(_, ways)| number(ways)).sum()
    }

    /// The layer after `step`, in shards for a step that will change the cells `changed_next`.
    pub(super) fn advance(mut self, step: &Step, changed_next: Slots, budget: &Budget, watch: &Watch) -> Result<Self> {
        let limbs = (self.bits + GROWTH_BITS).div_ceil(64);
        let shards = (self.states * (STATE_WORDS + limbs) / SHARD_WORDS).next_power_of_two().min(MOST_SHARDS);
        let tally_successors = |shard: Shard| -> Result<Tally> {
            let mut tally = Tally::new(limbs);
            // A guess at the number of successors, which spares most of the rehashing.
            tally.reserve(shard.iter().map(|page| 2 * records(page, self.limbs).len()).sum())?;
            for page in shard {
                watch.check()?;
                for (state, ways) in records(&page, self.limbs) {
                    step.for_each_successor(state, |successor| tally.add(successor, ways))?;
                }
                budget.give_back(page);
            }
            Ok(tally)
        };
        let advance_share = |share: &mut [Shard]| {
            let mut next = Self::empty(shards, limbs);
            for shard in share {
                for (turn, (state, ways)) in tally_successors(mem::take(shard))?.iter().enumerate() {
                    watch.tick(turn)?;
                    if !step.is_dead_end(state) {
                        next.push(state, ways, changed_next, budget)?;
                    }
                }
            }
            Ok(next)
        };
        let share = self.shards.len().div_ceil(crate::parallel::workers().min(MOST_WORKERS));
        let parts = self.shards.par_chunks_mut(share).map(advance_share);
        parts.try_reduce(|| Self::empty(shards, limbs), |a, b| Ok(a.merge(b)))
    }

    #[inline]
    fn push(&mut self, state: State, ways: &[u64], changed_next: Slots, budget: &Budget) -> Result<()> {
        let index = FxBuildHasher.hash_one(state.degrees(changed_next)) as usize & (self.shards.len() - 1);
        let words = STATE_WORDS + self.limbs;
        let shard = &mut self.shards[index];
        let page = match shard.last_mut() {
            Some(page) if page.len() + words <= page.capacity() => page,
            _ => shard.push_mut(budget.take(PAGE_WORDS.max(words))?),
        };
        page.extend(state.to_words());
        page.extend(ways.iter().copied());
        self.states += 1;
        self.bits = self.bits.max(bit_length(ways));
        Ok(())
    }

    /// Unites two workers' parts of a layer, which have no state in common.
    fn merge(mut self, mut other: Self) -> Self {
        self.shards.iter_mut().zip(&mut other.shards).for_each(|(shard, pages)| shard.append(pages));
        self.states += other.states;
        self.bits = self.bits.max(other.bits);
        self
    }
}

impl Drop for Layer {
    /// A count that is cut short must not overrun its deadline while it frees gigabytes.
    fn drop(&mut self) {
        if self.shards.iter().map(Vec::len).sum::<usize>() > MANY_PAGES {
            let shards = mem::take(&mut self.shards);
            // If no thread is to be had, the pages are freed here.
            drop(thread::Builder::new().spawn(move || drop(shards)));
        }
    }
}

fn records(page: &[u64], limbs: usize) -> impl ExactSizeIterator<Item = (State, &[u64])> {
    let records = page.chunks_exact(STATE_WORDS + limbs);
    records.map(|record| (State::from_words([record[0], record[1]]), &record[STATE_WORDS..]))
}

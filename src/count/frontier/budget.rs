//! The memory that a count may take.

use std::collections::TryReserveError;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Cause, Error, Result};

/// The system is asked for this much to spare, since most allocations abort when they fail.
const SPARE_BYTES: usize = 64 << 20;

/// Hands out pages of words up to a limit.
pub(super) struct Budget {
    limit: usize,
    used: AtomicUsize,
    /// The use at which the system is next asked whether it has memory to spare.
    next_probe: AtomicUsize,
}

impl Budget {
    pub(super) fn new(bytes: usize) -> Self {
        Self { limit: bytes, used: AtomicUsize::new(0), next_probe: AtomicUsize::new(SPARE_BYTES / 4) }
    }

    /// An empty page with room for this many words.
    pub(super) fn take(&self, words: usize) -> Result<Vec<u64>> {
        let mut page = Vec::new();
        page.try_reserve_exact(words).map_err(refused)?;
        let used = self.used.fetch_add(bytes(&page), Relaxed) + bytes(&page);
        if used > self.limit {
            return Err(out_of_memory(&format!("its limit of {:.1} GB", self.limit as f64 / 1e9)));
        }
        if used > self.next_probe.load(Relaxed) {
            self.next_probe.store(used + SPARE_BYTES / 4, Relaxed);
            black_box(&mut Vec::<u8>::new()).try_reserve_exact(SPARE_BYTES).map_err(refused)?;
        }
        Ok(page)
    }

    pub(super) fn give_back(&self, page: Vec<u64>) {
        self.used.fetch_sub(bytes(&page), Relaxed);
    }
}

fn bytes(page: &Vec<u64>) -> usize {
    page.capacity() * size_of::<u64>()
}

pub(super) fn refused(_: TryReserveError) -> Error {
    out_of_memory("the system allows")
}

fn out_of_memory(limit: &str) -> Error {
    let message = format!("the count needs more memory than {limit}; try a narrower board, or ask more of the tour");
    Error::Incomplete(Cause::Memory, message)
}

//! Work on all cores or, without the feature `parallel`, on the caller's thread alone.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::Result;

/// How many pieces of work can go on at once.
pub(crate) fn workers() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// The result of `work` for each item, in order, or an error. Items are handed out one by one, so each should be
/// worth a thread's while.
pub(crate) fn try_map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> Result<R> + Sync) -> Result<Vec<R>> {
    #[cfg(feature = "parallel")]
    let items = items.into_par_iter().with_max_len(1);
    #[cfg(not(feature = "parallel"))]
    let items = items.into_iter();
    items.map(&work).collect()
}

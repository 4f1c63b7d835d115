//! Counting tours.

mod frontier;

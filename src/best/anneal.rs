//! Runs worms side by side, from hot to cold, and again from the best that any has found.

use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use super::costs::Costs;
use super::graph::Graph;
use super::record::Record;
use super::worm::Worm;
use crate::problem::Vertex;
use crate::search::Work;
use crate::watch::Watch;
use crate::{Error, Goal, Result, parallel};

/// How many worms a fixed effort has. It is the same on any machine, so that the result is.
const FIXED_WORMS: usize = 4;

/// The steps between two looks at the clock and the temperature.
const STRIDE: u64 = 10_000;

/// The best cycle of one worm.
struct Find {
    value: usize,
    steps: u64,
    cycle: Vec<Vertex>,
}

/// How many steps a cooling should have. A longer one finds no more on so many cells than several of these do.
pub(super) fn full_length(goal: Goal, cells: usize) -> u64 {
    let cells = cells as u64;
    match goal {
        Goal::Longest => cells * cells.min(20) * 1000,
        // These need a pattern to form across the whole board.
        Goal::Uncrossed | Goal::Turns | Goal::Crossings => cells * cells * 1500,
    }
}

/// One cooling of each worm, in so many steps or in the time that is left.
pub(super) fn anneal(record: &mut Record, graph: &Graph, steps: u64, work: &mut Work) -> Result<()> {
    let worms = if work.watch.time_left().is_some() { parallel::workers() } else { FIXED_WORMS };
    let seeds = (0..worms).map(|_| work.random.u64(..)).collect();
    // Who reaches the bound in the fewest steps wins, and not who does so first.
    let steps_to_bound = AtomicU64::new(u64::MAX);
    let finds = parallel::try_map(seeds, |seed| Ok(cool(graph, record, seed, steps, &steps_to_bound, &work.watch)))?;
    for find in finds.into_iter().flatten().sorted_by_key(|find| find.steps) {
        let cells = record.numbering(&find.cycle).ok_or_else(|| Error::Bug("the local search broke a rule".into()))?;
        record.offer(cells.into_iter())?;
    }
    work.watch.check()
}

fn cool(
    graph: &Graph,
    record: &Record,
    seed: u64,
    steps: u64,
    steps_to_bound: &AtomicU64,
    watch: &Watch,
) -> Option<Find> {
    let (Costs { hot, cold, .. }, time) = (Costs::of(record.goal), watch.time_left());
    let (mut worm, mut best) = (Worm::new(graph, record, seed), None::<Find>);
    while worm.steps < steps.min(steps_to_bound.load(Ordering::Relaxed)) {
        let so_far = best.iter().map(|find| find.value).chain(record.value());
        let heard = match so_far.reduce(|own, other| if record.goal.beats(own, other) { own } else { other }) {
            Some(value) => watch.report(format_args!("best so far: {value}; bound: {}", record.bound())),
            None => watch.report(format_args!("looking for a path that obeys the rules")),
        };
        if heard.is_err() {
            break;
        }
        let time_used = time.zip(watch.time_left()).map_or(0.0, |(time, left)| 1.0 - left.div_duration_f32(time));
        worm.temperature = hot * (cold / hot).powf(time_used.max(worm.steps as f32 / steps as f32));
        let pause = worm.steps + STRIDE;
        while worm.steps < pause {
            worm.crawl();
            if let Some(value) = worm.value()
                && best.as_ref().is_none_or(|find| record.goal.beats(value, find.value))
            {
                best = Some(Find { value, steps: worm.steps, cycle: worm.cycle.clone() });
                if value == record.bound() {
                    steps_to_bound.fetch_min(worm.steps, Ordering::Relaxed);
                    return best;
                }
            }
        }
    }
    best
}

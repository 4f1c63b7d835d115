//! Narrows a refutation down to the few clues that clash.

use super::{Trial, try_recipe};
use crate::check::Region;
use crate::check::certificate::Recipe;
use crate::problem::Problem;
use crate::search::{Judge, Work};
use crate::{Error, Result};

/// What each simpler recipe may cost the solver.
const EFFORT: u64 = 100_000;

/// How many clauses all of them together may have. Past that, a longer list of clues is the lesser evil.
const MOST_CLAUSES: usize = 2_500_000;

/// Leaves out of a refuted recipe what it does not need.
pub(super) fn simplify(problem: &Problem, recipe: &mut Recipe, judge: &Judge, work: &mut Work) -> Result<()> {
    let allowance = work.stats.proof_clauses + MOST_CLAUSES;
    let mut adopt_if_refuted = |recipe: &mut Recipe, mut simpler: Recipe| {
        if work.stats.proof_clauses > allowance {
            return Ok(false);
        }
        work.watch.report(format_args!("finding the clues that clash, among {}", recipe.clues.len()))?;
        let is_refuted = match try_recipe(problem, &mut simpler, None, Some(EFFORT), judge, work) {
            Err(Error::Limit(_)) => false,
            trial => matches!(trial?, Trial::Refuted),
        };
        if is_refuted {
            *recipe = simpler;
        }
        Ok::<_, Error>(is_refuted)
    };
    // With a short reach, dropping clues drops their steps too, so the formula shrinks as it goes.
    let longest = recipe.reach;
    for reach in [1, 2, 4, 8, 16, 32].into_iter().filter(|&reach| reach < longest).chain([longest]) {
        let steps_alone = Recipe { cells: Region::default(), weights: None, cuts: Vec::new(), reach, ..recipe.clone() };
        if adopt_if_refuted(recipe, steps_alone)? || adopt_if_refuted(recipe, Recipe { reach, ..recipe.clone() })? {
            break;
        }
    }
    let mut width = recipe.clues.len();
    while width > 0 {
        let mut from = 0;
        while from < recipe.clues.len() {
            let mut simpler = recipe.clone();
            simpler.clues.drain(from..recipe.clues.len().min(from + width));
            from += if adopt_if_refuted(recipe, simpler)? { 0 } else { width };
        }
        width /= 2;
    }
    Ok(())
}

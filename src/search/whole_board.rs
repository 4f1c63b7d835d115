//! The last stage: the cut loop on the whole board as one CNF.

use super::cut_loop::{CutLoop, Round};
use super::{Cover, Judge, Known, Work, mend, refute};
use crate::encode::{Cnf, Encoder};
use crate::problem::{Problem, Vertex};
use crate::sat::{Model, Varisat};
use crate::{Answer, Backend, Encoding, Error, Result};

pub(super) struct SatOptions {
    pub(super) encoding: Encoding,
    pub(super) backend: Backend,
    /// Whether a model of several cycles is spliced and rerouted, as well as cut off.
    pub(super) mends_models: bool,
    /// With this, the solver is varisat, and is undecided once it has spent so much.
    pub(super) effort: Option<u64>,
}

pub(super) fn solve(known: &Known, options: &SatOptions, judge: &Judge, work: &mut Work) -> Result<Answer> {
    let problem = &known.problem;
    let mut cut_loop = start(known, options, work)?;
    for round in 1_usize.. {
        work.watch.report(format_args!("SAT round {round}, after {} cuts", cut_loop.cuts.len()))?;
        let (by, cycle) = match cut_loop.round(work)? {
            Round::Unsatisfiable => break,
            Round::Whole(cover) => ("the SAT solver's model", only_cycle(problem, &cover)?),
            Round::Cut(_) if !options.mends_models => continue,
            Round::Cut(mut cover) => {
                let patience = if round.is_power_of_two() { 4 * round } else { 0 };
                let Some(cycle) = mend::into_tour(problem, &mut cover, patience, work)? else { continue };
                ("the SAT solver's model, spliced and rerouted", cycle)
            }
        };
        work.stats.finish(by);
        return judge.tour_along(problem, &cycle)?.map(Answer::Tour).ok_or_else(misfit);
    }
    let cuts = std::mem::take(&mut cut_loop.cuts);
    drop(cut_loop);
    let proof = refute::confirm(known, &cuts, judge, work)?;
    work.stats.finish("the SAT solver's refutation");
    Ok(Answer::None(proof))
}

/// A solver that holds the clauses, and tries the cover first.
pub(super) fn start<'a>(known: &'a Known, options: &SatOptions, work: &mut Work) -> Result<CutLoop<'a, Encoder<'a>>> {
    let (problem, SatOptions { encoding, backend, .. }) = (&known.problem, options);
    work.watch.report(format_args!("writing clauses"))?;
    let encoder = Encoder::new(problem, *encoding);
    let guess = match &known.cover {
        // A cover knows nothing of clues, and would lead the solver astray.
        Some(cover) if !problem.has_inner_clues() => encoder.guess(&cover.cycles(problem)),
        _ => Model::default(),
    };
    let mut sat = match options.effort {
        None => backend.start(guess, &work.watch)?,
        effort => Box::new(Varisat::new(guess, effort, &work.watch)),
    };
    let mut sink = |clause: &[i32]| sat.add_clause(clause);
    let mut cnf = Cnf::new(&mut sink);
    encoder.write(&mut cnf)?;
    work.stats.formula =
        Some(format!("{encoding}, {} variables and {} clauses, for {backend}", cnf.variables, cnf.clauses));
    Ok(CutLoop::new(problem, encoder, sat))
}

/// The cycle of a model that has no subtour.
pub(super) fn only_cycle(problem: &Problem, cover: &Cover) -> Result<Vec<Vertex>> {
    cover.cycles(problem).pop().filter(|cycle| cycle.len() == problem.vertex_count()).ok_or_else(misfit)
}

pub(super) fn misfit() -> Error {
    Error::Bug("a model of the formula is not a tour".into())
}

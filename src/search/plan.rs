//! Which stages a question goes through, and in which order. `docs/architecture.md` describes each.

use super::whole_board::{self, SatOptions};
use super::{Judge, Known, Work, blocks, mend, refute, windows};
use crate::encode::require_one_formula;
use crate::problem::{Ends, Problem};
use crate::{Answer, Cause, Encoding, Error, Method, Question, Result, Solver};

/// Up to this many cells, SAT on the whole board is as quick as anything.
const SMALL_BOARD: usize = 16 * 16;

/// Past this many cells, counting every step is slow, and a clash of clues is first looked for close to them.
const MANY_STEPS: usize = 30 * 30;

/// A way to answer that needs no graph, and so has no limit but memory for the tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shortcut {
    Count,
    Stamp,
    BlockAfterBlock,
}

/// A way to answer, or to learn what later stages can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Cover,
    Mend,
    MendNarrowed,
    Obstruct,
    ClashOfClues,
    Windows,
}

/// The shortcuts, then the stages, and last the cut loop on the whole board, which alone is complete.
pub(crate) struct Plan<'a> {
    question: &'a Question,
    options: &'a Solver,
    method: Method,
    shortcuts: Vec<Shortcut>,
    stages: Vec<Stage>,
}

/// What comes of all but the cut loop.
pub(super) enum Prepared {
    Answered(Answer),
    Open(Box<Known>),
}

impl<'a> Plan<'a> {
    pub(crate) fn new(question: &'a Question, options: &'a Solver) -> Result<Self> {
        let method = options.method_for(question)?;
        let (shortcuts, stages) = match method {
            Method::Sat if options.pure => (Vec::new(), Vec::new()),
            Method::Sat => (vec![Shortcut::Count], vec![Stage::Cover, Stage::Obstruct]),
            Method::Blocks => (vec![Shortcut::Count, Shortcut::BlockAfterBlock], Vec::new()),
            Method::Auto => (vec![Shortcut::Count, Shortcut::Stamp], auto_stages(question)),
        };
        Ok(Self { question, options, method, shortcuts, stages })
    }

    /// A tour or a proof. All else is an error.
    pub(crate) fn run(&self, work: &mut Work) -> Result<Answer> {
        let judge = Judge::new(self.question, &work.watch);
        let known = match self.prepare(&judge, work)? {
            Prepared::Answered(answer) => return Ok(answer),
            Prepared::Open(known) => known,
        };
        let answer = require_one_formula(self.question)
            .and_then(|()| whole_board::solve(&known, &self.sat_options(), &judge, work));
        match answer {
            // Nobody asked for a formula, so its limit is not the user's error.
            Err(Error::Limit(_)) if self.method == Method::Auto => Err(Error::Incomplete(
                Cause::Memory,
                "neither a tour nor an obstruction was found, and the question is too large for one CNF".into(),
            )),
            answer => answer,
        }
    }

    pub(super) fn prepare(&self, judge: &Judge, work: &mut Work) -> Result<Prepared> {
        let question = self.question;
        for shortcut in &self.shortcuts {
            let answer = match shortcut {
                Shortcut::Count => refute::count(judge, work)?,
                Shortcut::Stamp => blocks::stamp(question, work)?.map(Answer::Tour),
                Shortcut::BlockAfterBlock => {
                    Some(Answer::Tour(blocks::block_after_block(question, self.options, work)?))
                }
            };
            if let Some(answer) = answer {
                return Ok(Prepared::Answered(answer));
            }
        }
        if self.method == Method::Sat {
            require_one_formula(question)?;
        }
        let ends = if self.options.pure { Ends::Anywhere } else { Ends::Reversible };
        let mut known = Known::new(Problem::new(question, ends, &work.watch)?);
        for stage in &self.stages {
            let run = match stage {
                Stage::Cover => refute::cover,
                Stage::Mend => mend::stage,
                Stage::MendNarrowed => mend::narrowed_stage,
                Stage::Obstruct => refute::obstruct,
                Stage::ClashOfClues => windows::clash_of_clues,
                Stage::Windows => windows::widen,
            };
            if let Some(answer) = run(&mut known, judge, work)? {
                return Ok(Prepared::Answered(answer));
            }
        }
        if question.is_ordered() && known.problem.may_lack_a_direction() {
            // Clauses about order need both directions of every tour.
            known.problem = Problem::new(question, Ends::Counted, &work.watch)?;
        }
        Ok(Prepared::Open(Box::new(known)))
    }

    pub(super) fn sat_options(&self) -> SatOptions {
        let Solver { encoding, backend, pure, .. } = self.options;
        SatOptions {
            encoding: encoding.unwrap_or(Encoding::for_search(self.question, *pure)),
            backend: backend.clone().unwrap_or_default(),
            mends_models: !pure,
        }
    }
}

fn auto_stages(question: &Question) -> Vec<Stage> {
    let (cells, is_symmetric) = (question.cell_count(), question.symmetry().is_some());
    let is_large = cells > SMALL_BOARD;
    let wanted = [
        (Stage::Cover, true),
        // On a small board too, mending suits sparse clues and symmetry far better than SAT does.
        (Stage::Mend, !is_symmetric && (is_large || question.has_inner_clues())),
        (Stage::MendNarrowed, is_symmetric || (is_large && question.is_unclosable())),
        (Stage::Obstruct, true),
        (Stage::ClashOfClues, question.is_ordered() && cells > MANY_STEPS),
        (Stage::Windows, is_large && !is_symmetric && !question.is_ordered()),
    ];
    wanted.into_iter().filter_map(|(stage, is_wanted)| is_wanted.then_some(stage)).collect()
}

//! Finds a tour or a certificate. Flow does the counting, splicing does the bulk, and SAT does the rest.

mod blocks;
mod cover;
mod cut_loop;
mod flow;
mod listing;
mod mend;
pub(crate) mod numbering;
mod puzzle;
mod refute;
mod stats;
mod symmetric;

pub(crate) use cover::Cover;
use cut_loop::{CutLoop, Round};
use flow::Flow;
use refute::Insight;
pub use stats::Stats;

use crate::check::MAX_FORMULA_CELLS;
use crate::check::certificate::Weights;
use crate::graph::Graph;
use crate::watch::Watch;
use crate::{Answer, Cause, Error, Method, Question, Result, Solver};

/// Up to this many cells, `auto` gives the whole board to SAT.
const SMALL_BOARD: usize = 16 * 16;

/// Past this many cells, counting every step is slow, and a clash of clues is first looked for close to them.
const MANY_STEPS: usize = 30 * 30;

/// One search for one question.
pub(crate) struct Search<'a> {
    question: &'a Question,
    options: &'a Solver,
    watch: Watch,
    random: fastrand::Rng,
    pub(crate) stats: Stats,
}

/// What is known when the whole board goes to SAT.
struct Groundwork {
    graph: Graph,
    /// The solver's first guess.
    cover: Option<Cover>,
    weights: Option<Weights>,
}

/// The groundwork, unless laying it answered the question.
enum Prepared {
    Answered(Answer),
    Ready(Box<Groundwork>),
}

impl<'a> Search<'a> {
    pub(crate) fn new(question: &'a Question, options: &'a Solver, watch: Watch) -> Self {
        Self { question, options, watch, random: fastrand::Rng::with_seed(options.seed), stats: Stats::default() }
    }

    /// A tour or a proof. All else is [`Error::Incomplete`].
    pub(crate) fn run(&mut self) -> Result<Answer> {
        let method = self.options.method_for(self.question)?;
        if let Some(proof) = self.plain_obstruction()? {
            self.stats.finish("counting, without a search");
            return Ok(Answer::None(proof));
        }
        match method {
            Method::Blocks => return self.block_after_block().map(Answer::Tour),
            Method::Sat => cut_loop::admit(self.question)?,
            Method::Auto => {
                if let Some(tour) = self.stamp()? {
                    return Ok(Answer::Tour(tour));
                }
            }
        }
        // On a small board too, mending suits sparse clues and symmetry far better than SAT does.
        let suits_mending = self.question.cell_count() > SMALL_BOARD
            || self.question.has_inner_clues()
            || self.question.symmetry().is_some();
        match self.prepare(method == Method::Auto && suits_mending)? {
            Prepared::Answered(answer) => Ok(answer),
            Prepared::Ready(_) if self.question.cell_count() > MAX_FORMULA_CELLS => Err(Error::Incomplete(
                Cause::Memory,
                "neither a tour nor an obstruction was found, and the board is too large for one CNF; try another --seed".into(),
            )),
            Prepared::Ready(groundwork) => self.solve_whole(*groundwork),
        }
    }

    /// Finds a cover and what all covers share. With `mending`, it tries all that is cheaper than one whole CNF.
    fn prepare(&mut self, mending: bool) -> Result<Prepared> {
        let question = self.question;
        if self.options.pure {
            let graph = Graph::uncounted(question, &self.watch)?;
            return Ok(Prepared::Ready(Box::new(Groundwork { graph, cover: None, weights: None })));
        }
        let mut graph = Graph::new(question, false, &self.watch)?;
        let mut cover = match self.find_cover(&graph, false)? {
            Flow::Cover(cover) => Some(cover),
            Flow::Starved(weights) => match self.starvation(&graph, &weights)? {
                Some(proof) => return Ok(self.answered("flow, which found no cover", Answer::None(proof))),
                None => None,
            },
        };
        let mended = match &mut cover {
            Some(_) if mending && question.symmetry().is_some() => self.symmetric_tour(&graph)?,
            Some(cover) if mending => self.mend(&graph, cover, 1)?,
            _ => None,
        };
        if let Some(tour) = mended {
            return Ok(self.answered("flow, splicing and rerouting", Answer::Tour(tour)));
        }
        let weights = match cover.as_ref().map(|cover| self.settle(&mut graph, cover)).transpose()? {
            Some(Insight::NoTour(proof)) => {
                return Ok(self.answered("an obstruction in the graph", Answer::None(proof)));
            }
            Some(Insight::Settled(weights)) => weights,
            None => None,
        };
        if question.is_ordered() {
            if mending
                && question.cell_count() > MANY_STEPS
                && let Some(proof) = self.local_clash(&graph)?
            {
                return Ok(self.answered("the SAT solver's refutation of a window", Answer::None(proof)));
            }
            graph = Graph::new(question, true, &self.watch)?;
            cover = cover.filter(|_| !question.has_inner_clues());
        } else if let Some(cover) = cover.as_mut().filter(|_| mending && question.symmetry().is_none())
            && let Some(answer) = self.widen(&graph, cover, &weights)?
        {
            return Ok(Prepared::Answered(answer));
        }
        Ok(Prepared::Ready(Box::new(Groundwork { graph, cover, weights })))
    }

    fn answered(&mut self, by: &'static str, answer: Answer) -> Prepared {
        self.stats.finish(by);
        Prepared::Answered(answer)
    }

    fn solve_whole(&mut self, Groundwork { graph, cover, weights }: Groundwork) -> Result<Answer> {
        let mut cut_loop = CutLoop::new(self, &graph, cover.as_ref())?;
        for round in 1_usize.. {
            self.watch.report(format_args!("SAT round {round}, after {} cuts", cut_loop.cuts.len()))?;
            let (by, tour) = match cut_loop.round(self)? {
                Round::Unsatisfiable => break,
                Round::Tour(tour) => ("the SAT solver's model", Some(tour)),
                Round::Cycles(_) if self.options.pure => continue,
                Round::Cycles(mut cover) => {
                    let patience = if round.is_power_of_two() { 4 * round } else { 0 };
                    ("the SAT solver's model, spliced and rerouted", self.mend(&graph, &mut cover, patience)?)
                }
            };
            if let Some(tour) = tour {
                self.stats.finish(by);
                return Ok(Answer::Tour(tour));
            }
        }
        let cuts = std::mem::take(&mut cut_loop.cuts);
        drop(cut_loop);
        let proof = self.confirm(&cuts, weights, cover.as_ref())?;
        self.stats.finish("the SAT solver's refutation");
        Ok(Answer::None(proof))
    }
}

//! SAT on the cells near the trouble alone. If they cannot be toured, neither can the board; if they can, the model
//! shows a way to mend the cover there.

use itertools::Itertools;

use super::spread::spread;
use super::{Trial, boxes};
use crate::check::MAX_FORMULA_CELLS;
use crate::check::certificate::{Recipe, Weights};
use crate::graph::{Graph, Link, Vertex};
use crate::search::cover::Change;
use crate::search::flow::Paths;
use crate::search::{Cover, Search};
use crate::{Answer, Error, NoTour, Result};

/// The cells and the solver's effort in the first window. Both double with each round.
const FIRST_SIZE: usize = 150;
const FIRST_EFFORT: u64 = 400_000;

impl Search<'_> {
    /// Alternates windows with rerouting, until a window would be most of the board.
    pub(in crate::search) fn widen(
        &mut self,
        graph: &Graph,
        cover: &mut Cover,
        weights: &Option<Weights>,
    ) -> Result<Option<Answer>> {
        for round in 0.. {
            if let Some(tour) = self.mend(graph, cover, 4 << round)? {
                self.stats.finish("flow, splicing and rerouting");
                return Ok(Some(Answer::Tour(tour)));
            }
            let size = FIRST_SIZE << round;
            if size > self.question.cell_count().min(MAX_FORMULA_CELLS) {
                break;
            }
            let mut cycles = cover.cycles(graph);
            cycles.pop();
            let window = surroundings(graph, cycles.into_iter().flatten().take(size / 2), size);
            self.stats.windows += 1;
            self.watch.report(format_args!("solving a window of {} cells", window.len()))?;
            let mut recipe = self.recipe(boxes::region(graph, &window), weights.clone());
            match self.try_recipe(&mut recipe, Some(cover), Some(FIRST_EFFORT << round))? {
                Trial::Refuted => {
                    self.stats.finish("the SAT solver's refutation of a window");
                    return Ok(Some(Answer::None(self.prove(recipe, Some(cover))?)));
                }
                Trial::Satisfied(links) => self.impose(graph, cover, &links)?,
                Trial::Open => {}
            }
        }
        Ok(None)
    }

    /// Puts the links into the cover, and restores it around them.
    fn impose(&mut self, graph: &Graph, cover: &mut Cover, links: &[Link]) -> Result<()> {
        let (mut trial, mut holding) = (cover.clone(), graph.clone());
        let (present, absent): (Vec<Link>, Vec<Link>) = links.iter().partition(|&&link| trial.has(link));
        present.into_iter().for_each(|link| holding.require(link));
        for (a, b) in absent {
            for end in [a, b] {
                if trial.missing(end) == 0 {
                    trial.partners(end).any(|partner| trial.change(&holding, [Change::Removed((end, partner))]));
                }
            }
            if trial.change(&holding, [Change::Added((a, b))]) {
                holding.require((a, b));
            }
        }
        let mut paths = Paths::new(graph);
        if self.fill(&holding, &mut trial, &mut paths)?.is_empty()
            || self.fill(graph, &mut trial, &mut paths)?.is_empty()
        {
            *cover = trial;
        }
        Ok(())
    }

    /// Refutes clues and moves that clash close to each other, on a board where all the steps would be too many.
    pub(in crate::search) fn local_clash(&mut self, graph: &Graph) -> Result<Option<NoTour>> {
        let question = self.question;
        let marked =
            question.numbered().into_iter().map(|clue| clue.0).chain(question.moves().iter().map(|step| step.0));
        let marked = marked.map(|cell| graph.vertex(cell)).unique().take(MAX_FORMULA_CELLS / 100).collect_vec();
        let window = surroundings(graph, marked.iter().copied(), FIRST_SIZE + 40 * marked.len());
        for reach in [4, 16, 64] {
            let mut recipe = Recipe { reach, ..self.recipe(boxes::region(graph, &window), None) };
            match self.try_recipe(&mut recipe, None, Some(FIRST_EFFORT)) {
                Ok(Trial::Refuted) => return self.prove_simply(recipe, None).map(Some),
                Ok(_) | Err(Error::Limit(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}

/// The `size` cells that are the fewest moves from the seeds.
fn surroundings(graph: &Graph, seeds: impl Iterator<Item = Vertex>, size: usize) -> Vec<Vertex> {
    spread(graph, seeds, size, &mut vec![false; graph.bound()])
}

//! Finds certificates that there is no tour.

mod boxes;
mod clues;
mod cut_vertex;
mod obstruction;
mod prove;
mod spread;
mod window;

use itertools::Itertools;

pub(super) use obstruction::Insight;
use prove::Trial;

use super::{Cover, Search};
use crate::check::certificate::{Recipe, Weights};
use crate::check::{FORMULA_VERSION, Region};
use crate::graph::Vertex;
use crate::{Error, NoTour, Result};

impl Search<'_> {
    /// The recipe for these cells with all that the question says about them.
    pub(super) fn recipe(&self, cells: Region, weights: Option<Weights>) -> Recipe {
        // A closing move that the piece cannot make is no link, so only the steps can speak of it.
        let directed = self.question.is_ordered()
            || (self.options.pure && self.question.is_closed() && !self.question.ends().contains(&None));
        let clues = self.question.numbered().into_iter().map(|(_, number)| number).dedup();
        let clues = clues.filter(|_| directed).collect();
        let reach = if self.question.has_inner_clues() { self.question.longest_gap() } else { 1 };
        Recipe { version: FORMULA_VERSION, cells, weights, directed, clues, reach, cuts: Vec::new() }
    }

    /// Confirms a solver's word that the whole board, with these cuts, is unsatisfiable.
    pub(super) fn confirm(
        &mut self,
        cuts: &[Vec<Vertex>],
        weights: Option<Weights>,
        cover: Option<&Cover>,
    ) -> Result<NoTour> {
        let mut recipe = self.recipe(Region::board(self.question, None), weights);
        let cell = |&vertex: &Vertex| self.question.cell_at(vertex as usize);
        recipe.cuts = cuts.iter().map(|cut| cut.iter().map(cell).map(|cell| (cell.row, cell.col)).collect()).collect();
        self.watch.report(format_args!("confirming that there is no tour"))?;
        match self.try_recipe(&mut recipe, cover, None)? {
            Trial::Refuted => self.prove_simply(recipe, cover),
            _ => Err(Error::undecided("the SAT solver says that there is no tour, but that could not be confirmed")),
        }
    }

    fn prove_simply(&mut self, mut recipe: Recipe, cover: Option<&Cover>) -> Result<NoTour> {
        if !recipe.clues.is_empty() {
            self.simplify(&mut recipe)?;
        }
        self.prove(recipe, cover)
    }
}

//! The proof formula: clauses that every tour satisfies. Saved proofs number its variables and clauses, so version 1
//! must never change. `docs/proofs.md` spells it out.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::certificate::Recipe;
use super::links::Links;
use super::weights::Weighing;
use super::{Clauses, steps};
use crate::watch::Watch;
use crate::{Cell, Error, Question, Result};

pub(crate) const FORMULA_VERSION: u32 = 1;

/// The most cells that a recipe may list: their clauses take about 400 MB.
pub(crate) const MAX_FORMULA_CELLS: usize = 250_000;

pub(crate) struct Formula<'q> {
    pub(super) question: &'q Question,
    pub(crate) clauses: Clauses,
    /// The links that touch a listed cell, lesser vertex first. The first is variable 1, and so on.
    pub(crate) links: Vec<(usize, usize)>,
    variables: FxHashMap<(usize, usize), i32>,
    listed: Vec<Cell>,
    /// The variables for directions come after this one.
    before_arcs: i32,
}

impl<'q> Formula<'q> {
    pub(crate) fn new(question: &'q Question, recipe: &Recipe, watch: &Watch) -> Result<Self> {
        if recipe.version != FORMULA_VERSION {
            return Err(Error::Input(format!("proof formula {} needs a later knightsat", recipe.version)));
        }
        if !recipe.directed && !recipe.clues.is_empty() {
            return Err(Error::fault("a formula with clues must be directed"));
        }
        recipe.cells.members(question)?;
        let listed = recipe.cells.cells(question).take(MAX_FORMULA_CELLS + 1).sorted().collect_vec();
        if listed.len() > MAX_FORMULA_CELLS {
            return Err(Error::Limit(format!("a proof formula may list {MAX_FORMULA_CELLS} cells at most")));
        }
        let (clauses, links, variables) = Default::default();
        let mut formula = Self { question, clauses, links, variables, listed, before_arcs: 0 };
        let graph = Links::new(question, recipe.directed);
        let weighing = recipe.weights.as_ref().map(|weights| Weighing::new(&graph, weights, watch)).transpose()?;
        formula.add_cells(&graph, watch)?;
        formula.add_ends(&graph);
        formula.add_settled_links(&graph, weighing.as_ref());
        formula.add_symmetry();
        if recipe.directed {
            formula.add_directions(&graph);
            steps::add(&mut formula, recipe, watch)?;
        }
        for cut in &recipe.cuts {
            let clause = formula.cut(cut)?;
            formula.clauses.add(clause);
        }
        Ok(formula)
    }

    /// The clause "some move leaves these cells".
    pub(crate) fn cut(&self, cells: &[(u32, u32)]) -> Result<Vec<i32>> {
        let cells = cells.iter().map(|&cell| Cell::from(cell));
        let inside: FxHashSet<Cell> = cells.clone().collect();
        if inside.len() != cells.len() || !(1..self.question.cell_count()).contains(&inside.len()) {
            return Err(Error::fault("a cut must name some of the cells, each once, and not all"));
        }
        if let Some(stray) = cells.clone().find(|cell| self.listed.binary_search(cell).is_err()) {
            return Err(Error::fault(format!("a cut names {stray}, which the formula does not list")));
        }
        let moves = cells.flat_map(|from| self.question.neighbours(from).map(move |to| (from, to)));
        let leaving = moves.filter(|(_, to)| !inside.contains(to));
        Ok(leaving.filter_map(|(from, to)| self.link(self.question.index(from), self.question.index(to))).collect())
    }

    fn link(&self, a: usize, b: usize) -> Option<i32> {
        self.variables.get(&(a.min(b), a.max(b))).copied()
    }

    /// The variable for "the tour goes from one vertex to the other", if their link has one.
    pub(super) fn arc(&self, from: usize, to: usize) -> Option<i32> {
        self.link(from, to).map(|link| self.before_arcs + 2 * link - i32::from(from < to))
    }

    /// Each listed cell has exactly two links.
    fn add_cells(&mut self, graph: &Links, watch: &Watch) -> Result<()> {
        for (turn, &cell) in self.listed.iter().enumerate() {
            watch.tick(turn)?;
            let from = self.question.index(cell);
            let own = graph.from(cell).sorted().map(|to| {
                let link = (from.min(to), from.max(to));
                *self.variables.entry(link).or_insert_with(|| {
                    self.links.push(link);
                    self.clauses.new_variable()
                })
            });
            let own = own.collect_vec();
            if own.is_empty() {
                self.clauses.add([]);
            }
            for &left_out in &own {
                self.clauses.add(own.iter().copied().filter(|&link| link != left_out));
            }
            for [a, b, c] in own.iter().array_combinations() {
                self.clauses.add([-a, -b, -c]);
            }
        }
        Ok(())
    }

    /// Each end has one link at most, and one at least if all cells are listed.
    fn add_ends(&mut self, graph: &Links) {
        for end in (self.question.area()..).take(graph.ends.len()) {
            let own = self.listed.iter().filter_map(|&cell| self.link(self.question.index(cell), end)).collect_vec();
            self.clauses.add_at_most_one(&own);
            if self.listed.len() == self.question.cell_count() {
                self.clauses.add(own);
            }
        }
    }

    fn add_settled_links(&mut self, graph: &Links, weighing: Option<&Weighing>) {
        for (&(a, b), link) in self.links.iter().zip(1..) {
            if graph.is_required(a, b) {
                self.clauses.add([link]);
            } else if let Some(used) = weighing.and_then(|weighing| weighing.settles(graph, a, b)) {
                self.clauses.add([if used { link } else { -link }]);
            }
        }
    }

    /// A move brings its image with it.
    fn add_symmetry(&mut self) {
        let question = self.question;
        let turned = |vertex| question.index(question.turned(question.cell_at(vertex)));
        for (&(a, b), link) in self.links.iter().zip(1..).filter(|_| question.symmetry().is_some()) {
            if let Some(image) = self.link(turned(a), turned(b)).filter(|&image| image != link) {
                self.clauses.add([-link, image]);
            }
        }
    }

    /// A link goes one way; each listed cell is left and entered; the moves that were asked for are made.
    fn add_directions(&mut self, graph: &Links) {
        let question = self.question;
        self.before_arcs = self.clauses.variables;
        for (&(_, greater), link) in self.links.iter().zip(1..) {
            let (up, down) = (self.clauses.new_variable(), self.clauses.new_variable());
            self.clauses.add([-link, up, down]);
            for clause in [[-up, link], [-down, link], [-up, -down]] {
                self.clauses.add(clause);
            }
            if greater >= question.area() {
                self.clauses.add([if greater == question.area() { -up } else { -down }]);
            }
        }
        for &cell in &self.listed {
            let (here, others) = (question.index(cell), graph.from(cell).sorted().collect_vec());
            self.clauses.add(others.iter().filter_map(|&to| self.arc(here, to)).collect_vec());
            self.clauses.add(others.iter().filter_map(|&from| self.arc(from, here)).collect_vec());
        }
        for &(from, to) in question.moves() {
            if let Some(arc) = self.arc(question.index(from), question.index(to)) {
                self.clauses.add([arc]);
            }
        }
    }
}

//! Refutations by the solver. They are of the checker's own formula, so a bug in an encoding cannot certify anything.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::check::certificate::{Recipe, Refutation};
use crate::check::{Certificate, Formula};
use crate::graph::{Link, Vertex};
use crate::sat::{self, Model, Sat, Varisat};
use crate::search::{Cover, Search};
use crate::{Cause, Error, NoTour, Result};

/// What the solver made of a recipe.
pub(in crate::search) enum Trial {
    /// With the cuts that the recipe has gained, it is unsatisfiable.
    Refuted,
    /// These links satisfy it, without a subtour among the listed cells.
    Satisfied(Vec<Link>),
    /// The effort ran out.
    Open,
}

fn guess(formula: &Formula, cover: Option<&Cover>) -> Model {
    let is_used = |&(a, b): &(usize, usize)| cover.is_some_and(|cover| cover.has((a as Vertex, b as Vertex)));
    formula.links.iter().positions(is_used).map(|place| place as i32 + 1).collect()
}

impl Search<'_> {
    /// Runs the cut loop on a recipe's formula.
    pub(in crate::search) fn try_recipe(
        &mut self,
        recipe: &mut Recipe,
        cover: Option<&Cover>,
        effort: Option<u64>,
    ) -> Result<Trial> {
        let formula = Formula::new(self.question, recipe, &self.watch)?;
        self.stats.proof_clauses += formula.clauses.len();
        let mut solver = Varisat::new(guess(&formula, cover), effort, &self.watch);
        formula.clauses.iter().try_for_each(|clause| solver.add_clause(clause))?;
        loop {
            self.stats.solver_calls += 1;
            let model = match solver.solve() {
                Ok(Some(model)) => model,
                Ok(None) => return Ok(Trial::Refuted),
                Err(Error::Incomplete(Cause::Undecided, _)) => return Ok(Trial::Open),
                Err(error) => return Err(error),
            };
            let used = formula.links.iter().zip(1..).filter(|&(_, variable)| model.satisfies(variable));
            let links = used.map(|(&(a, b), _)| (a as Vertex, b as Vertex)).collect_vec();
            let known = recipe.cuts.len();
            for cells in self.pieces(&links) {
                // The checker refuses a piece that reaches past the listed cells, or that is the whole board.
                if let Ok(clause) = formula.cut(&cells) {
                    solver.add_clause(&clause)?;
                    recipe.cuts.push(cells);
                    self.stats.cuts += 1;
                }
            }
            if recipe.cuts.len() == known {
                return Ok(Trial::Satisfied(links));
            }
        }
    }

    /// The sets of cells that the moves among some links hold together.
    fn pieces(&self, links: &[Link]) -> Vec<Vec<(u32, u32)>> {
        let is_cell = |vertex: Vertex| (vertex as usize) < self.question.area();
        let mut unvisited: FxHashMap<Vertex, Vec<Vertex>> = FxHashMap::default();
        for (from, to) in links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|&(from, _)| is_cell(from)) {
            unvisited.entry(from).or_default().push(to);
        }
        let pieces = links.iter().map(|&(seed, _)| {
            let (mut piece, mut stack) = (Vec::new(), vec![seed]);
            while let Some(vertex) = stack.pop() {
                if let Some(partners) = unvisited.remove(&vertex) {
                    let cell = self.question.cell_at(vertex as usize);
                    piece.push((cell.row, cell.col));
                    stack.extend(partners);
                }
            }
            piece
        });
        pieces.filter(|piece| !piece.is_empty()).collect()
    }

    /// Proves a refuted recipe again in a fresh solver, keeping only the cuts and the steps that the proof uses.
    pub(in crate::search) fn prove(&mut self, mut recipe: Recipe, cover: Option<&Cover>) -> Result<NoTour> {
        self.watch.report(format_args!("writing the proof"))?;
        let formula = Formula::new(self.question, &recipe, &self.watch)?;
        self.stats.solver_calls += 1;
        let proof = sat::prove(&formula.clauses, &guess(&formula, cover), &self.watch)?;
        let first_cut = formula.clauses.len() - recipe.cuts.len();
        let mut kept = proof.used();
        kept[..first_cut].fill(true);
        recipe.cuts =
            recipe.cuts.into_iter().zip(&kept[first_cut..]).filter_map(|(cut, &kept)| kept.then_some(cut)).collect();
        self.certify(Certificate::Refutation(Refutation { formula: recipe, proof: proof.lines(&kept) }))
    }

    pub(super) fn certify(&self, certificate: Certificate) -> Result<NoTour> {
        NoTour::new(self.question, certificate, &self.watch).map_err(Error::blame_search)
    }
}

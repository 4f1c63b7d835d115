//! The whole board as one CNF: solve, cut off each subtour of the model, and solve again. This loop alone is complete.

use itertools::Itertools;

use super::{Cover, Search, numbering};
use crate::check::MAX_FORMULA_CELLS;
use crate::encode::{Cnf, Encoder};
use crate::graph::{Graph, Vertex};
use crate::sat::{Model, Sat};
use crate::{Encoding, Error, Question, Result, Tour};

pub(super) struct CutLoop<'g> {
    graph: &'g Graph,
    encoder: Encoder<'g>,
    sat: Box<dyn Sat>,
    /// The cells of each cut so far.
    pub(super) cuts: Vec<Vec<Vertex>>,
}

/// What one call of the solver gave.
pub(super) enum Round {
    /// The model is a tour.
    Tour(Tour),
    /// The model is a cover of several cycles, which have now been cut off.
    Cycles(Cover),
    Unsatisfiable,
}

/// Fails if the board is too large to be one CNF.
pub(super) fn admit(question: &Question) -> Result<()> {
    if question.cell_count() > MAX_FORMULA_CELLS {
        return Err(Error::Limit(format!(
            "one CNF for the whole board takes {MAX_FORMULA_CELLS} cells at most, and this board has {}; \
             `solve` with --method auto goes further",
            question.cell_count()
        )));
    }
    Ok(())
}

impl<'g> CutLoop<'g> {
    pub(super) fn new(search: &mut Search, graph: &'g Graph, guess: Option<&Cover>) -> Result<Self> {
        admit(graph.question())?;
        let encoding = search.options.encoding.unwrap_or(Encoding::for_search(graph.question(), search.options.pure));
        let backend = search.options.backend.clone().unwrap_or_default();
        search.watch.report(format_args!("writing clauses"))?;
        let encoder = Encoder::new(graph, encoding);
        let guess = guess.map_or_else(Model::default, |cover| encoder.guess(&cover.cycles(graph)));
        let mut sat = backend.start(guess, &search.watch)?;
        let mut sink = |clause: &[i32]| sat.add_clause(clause);
        let mut cnf = Cnf::new(&mut sink);
        encoder.write(&mut cnf)?;
        search.stats.formula =
            Some(format!("{encoding}, {} variables and {} clauses, for {backend}", cnf.variables, cnf.clauses));
        Ok(Self { graph, encoder, sat, cuts: Vec::new() })
    }

    pub(super) fn round(&mut self, search: &mut Search) -> Result<Round> {
        let graph = self.graph;
        search.stats.solver_calls += 1;
        let Some(model) = self.sat.solve()? else { return Ok(Round::Unsatisfiable) };
        let misfit = || Error::Solver("the SAT solver's model does not satisfy the formula".into());
        let mut cover = Cover::complete(graph, self.encoder.links(&model)).ok_or_else(misfit)?;
        cover.symmetric = graph.question().symmetry().is_some();
        let mut cycles = cover.cycles(graph);
        if let [cycle] = &cycles[..] {
            return numbering::first(graph, cycle, &search.watch)?.map(Round::Tour).ok_or_else(misfit);
        }
        // Of two cycles, each has the other's cut.
        if cycles.len() == 2 {
            cycles.pop();
        }
        for cycle in cycles {
            let cells = cycle.into_iter().filter(|&vertex| graph.is_cell(vertex)).collect_vec();
            self.encoder.cut(&cells).iter().try_for_each(|clause| self.sat.add_clause(clause))?;
            self.cuts.push(cells);
            search.stats.cuts += 1;
        }
        Ok(Round::Cycles(cover))
    }

    /// No later model has this tour's diagram.
    pub(super) fn ban(&mut self, tour: &Tour) -> Result<()> {
        self.encoder.ban(tour).iter().try_for_each(|clause| self.sat.add_clause(clause))
    }
}

//! Makes a puzzle: number every cell of a tour, then drop each clue without which the tour is still the only one.

use itertools::Itertools;

use super::Search;
use crate::check::certificate::Recipe;
use crate::check::{self, Formula, Region};
use crate::sat::{self, Model, Sat, Varisat};
use crate::{Answer, Cell, Error, Question, Result, Tour};

const MAX_CELLS: usize = 50 * 50;

/// How often the clues are dropped in a new order, to get down to the number that was asked for.
const ATTEMPTS: usize = 8;

impl Search<'_> {
    pub(crate) fn puzzle(&mut self, wanted: Option<usize>) -> Result<Answer> {
        let (cells, given) = (self.question.cell_count(), self.question.clues().len());
        if cells > MAX_CELLS {
            return Err(Error::Limit(format!("a puzzle has {MAX_CELLS} cells at most, and this board has {cells}")));
        }
        if wanted.is_some_and(|wanted| !(given..=cells).contains(&wanted)) {
            return Err(Error::Options(format!("this puzzle can have from {given} to {cells} clues; change --clues")));
        }
        let tour = match self.run()? {
            Answer::Tour(tour) => tour,
            other => return Ok(other),
        };
        let mut fewest = cells;
        for _ in 0..ATTEMPTS {
            let puzzle = self.thin_out(&tour, wanted.unwrap_or(0))?;
            if wanted.is_none_or(|wanted| puzzle.clues().len() == wanted) {
                self.prove_unique(&puzzle, &tour)?;
                return Tour::new(&puzzle, tour.cells()).map(Answer::Tour);
            }
            fewest = fewest.min(puzzle.clues().len());
        }
        Err(Error::undecided(format!(
            "no puzzle with fewer than {fewest} clues was found; ask for more, or try another --seed"
        )))
    }

    fn thin_out(&mut self, tour: &Tour, floor: usize) -> Result<Question> {
        let mut droppable = tour.cells().zip(1..).filter(|clue| !self.question.clues().contains(clue)).collect_vec();
        self.random.shuffle(&mut droppable);
        let mut puzzle = self.question.to_builder();
        puzzle.clues.extend(&droppable);
        for (turn, &clue) in droppable.iter().enumerate() {
            if puzzle.clues.len() <= floor {
                break;
            }
            let (left, to_try) = (puzzle.clues.len(), droppable.len() - turn);
            self.watch.report(format_args!("dropping clues: {left} left, {to_try} to try"))?;
            let mut sparser = puzzle.clone();
            sparser.clues.retain(|&other| other != clue);
            if !self.has_rival(&sparser.clone().build()?, clue)? {
                puzzle = sparser;
            }
        }
        puzzle.build()
    }

    /// With the clue there was one tour, so any other has its number elsewhere.
    fn has_rival(&mut self, question: &Question, dropped: (Cell, u32)) -> Result<bool> {
        if question.numbered().is_empty() {
            // Steps are counted from a clue or a pin, so the last one stays.
            return Ok(true);
        }
        let formula = self.all_steps(question)?;
        let mut solver = Varisat::new(Model::default(), None, &self.watch);
        solver.add_clause(&[-formula.numbers[&dropped]])?;
        formula.clauses.iter().try_for_each(|clause| solver.add_clause(clause))?;
        let Some(model) = solver.solve()? else { return Ok(false) };
        let numbered = formula.numbers.iter().filter(|&(_, &variable)| model.satisfies(variable));
        let rival = numbered.map(|(&clue, _)| clue).sorted_by_key(|&(_, number)| number).map(|(cell, _)| cell);
        Tour::new(question, rival).map(|_| true).map_err(Error::blame_search)
    }

    fn prove_unique(&self, puzzle: &Question, tour: &Tour) -> Result<()> {
        self.watch.report(format_args!("proving that there is one solution"))?;
        let mut formula = self.all_steps(puzzle)?;
        formula.clauses.add(formula.other_than(tour.cells()));
        let proof = sat::prove(&formula.clauses, &Model::default(), &self.watch)?;
        let mut kept = proof.used();
        kept[..formula.clauses.len()].fill(true);
        check::refutation(formula.clauses, proof.lines(&kept).iter().map(Ok), &self.watch).map_err(Error::blame_search)
    }

    fn all_steps<'q>(&self, question: &'q Question) -> Result<Formula<'q>> {
        let clues = question.numbered().into_iter().map(|(_, number)| number).collect();
        let recipe =
            Recipe { directed: true, clues, reach: u32::MAX, ..self.recipe(Region::board(question, None), None) };
        Formula::new(question, &recipe, &self.watch)
    }
}

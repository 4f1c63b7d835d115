//! Makes a puzzle: number every cell of a tour, then drop each clue without which the tour is still the only one.

use itertools::Itertools;

use super::{Judge, Plan, Work, refute};
use crate::check::Formula;
use crate::check::certificate::Recipe;
use crate::problem::{Ends, Problem};
use crate::question::Rule;
use crate::sat::{Model, Sat, Varisat};
use crate::{Answer, Cell, Error, Question, Result, Solver, Tour};

const MAX_CELLS: usize = 50 * 50;

/// How often the clues are dropped in a new order, to get down to the number that was asked for.
const ATTEMPTS: usize = 8;

pub(crate) fn puzzle(question: &Question, options: &Solver, wanted: Option<usize>, work: &mut Work) -> Result<Answer> {
    let (cells, given) = (question.cell_count(), question.clues().len());
    if cells > MAX_CELLS {
        return Err(Error::Limit(format!("a puzzle has {MAX_CELLS} cells at most, and this board has {cells}")));
    }
    if wanted.is_some_and(|wanted| !(given..=cells).contains(&wanted)) {
        return Err(Error::Options(format!("this puzzle can have from {given} to {cells} clues")));
    }
    let tour = match Plan::new(question, options)?.run(work)? {
        Answer::Tour(tour) => tour,
        other => return Ok(other),
    };
    let mut fewest = cells;
    for _ in 0..ATTEMPTS {
        let puzzle = thin_out(&tour, wanted.unwrap_or(0), work)?;
        if wanted.is_none_or(|wanted| puzzle.clues().len() == wanted) {
            prove_unique(&puzzle, &tour, work)?;
            return Tour::new(&puzzle, tour.cells()).map(Answer::Tour);
        }
        fewest = fewest.min(puzzle.clues().len());
    }
    Err(Error::undecided(format!(
        "no puzzle with fewer than {fewest} clues was found; ask for more, or try another seed"
    )))
}

fn thin_out(tour: &Tour, floor: usize, work: &mut Work) -> Result<Question> {
    let question = tour.question();
    let mut droppable = tour.cells().zip(1..).filter(|clue| !question.clues().contains(clue)).collect_vec();
    work.random.shuffle(&mut droppable);
    let mut puzzle = question.to_builder();
    puzzle.rules.extend(droppable.iter().map(|&(cell, number)| Rule::Clue { number, cell }));
    let mut left = question.cell_count();
    for (turn, &clue) in droppable.iter().enumerate() {
        if left <= floor {
            break;
        }
        let to_try = droppable.len() - turn;
        work.watch.report(format_args!("dropping clues: {left} left, {to_try} to try"))?;
        let mut sparser = puzzle.clone();
        sparser.rules.retain(|&other| other != Rule::Clue { number: clue.1, cell: clue.0 });
        if !has_rival(&sparser.clone().build()?, clue, work)? {
            left -= 1;
            puzzle = sparser;
        }
    }
    puzzle.build()
}

/// With the clue there was one tour, so any other has its number elsewhere.
fn has_rival(question: &Question, dropped: (Cell, u32), work: &Work) -> Result<bool> {
    if question.numbered().is_empty() {
        // Steps are counted from a clue or a pin, so the last one stays.
        return Ok(true);
    }
    let formula = all_steps(question, work)?;
    let mut solver = Varisat::new(Model::default(), None, &work.watch);
    solver.add_clause(&[-formula.numbers[&dropped]])?;
    formula.clauses.iter().try_for_each(|clause| solver.add_clause(clause))?;
    let Some(model) = solver.solve()? else { return Ok(false) };
    let numbered = formula.numbers.iter().filter(|&(_, &variable)| model.satisfies(variable));
    let rival = numbered.map(|(&clue, _)| clue).sorted_by_key(|&(_, number)| number).map(|(cell, _)| cell);
    Tour::new(question, rival).map(|_| true).map_err(Error::blame_search)
}

fn prove_unique(puzzle: &Question, tour: &Tour, work: &Work) -> Result<()> {
    work.watch.report(format_args!("proving that there is one solution"))?;
    let mut formula = all_steps(puzzle, work)?;
    formula.clauses.add(formula.other_than(tour.cells()));
    refute::refute_clauses(formula.clauses, &work.watch)
}

fn all_steps<'q>(question: &'q Question, work: &Work) -> Result<Formula<'q>> {
    let (problem, judge) = (Problem::new(question, Ends::Counted, &work.watch)?, Judge::new(question, &work.watch));
    let clues = problem.clues().iter().map(|clue| clue.number).collect();
    judge.formula(&Recipe {
        directed: true,
        clues,
        reach: u32::MAX,
        ..judge.recipe(&problem, judge.whole_board(), None)
    })
}

//! On top of the successor variables, one for "this cell has that number". See `encodings/step.md`.

use itertools::Itertools;

use super::{Cnf, LinkNumbers, sums};
use crate::problem::{Clue, Problem, Vertex};
use crate::{Error, Result};

/// Without a clue every cell may have any number, and this many cells make half a million variables.
const MAX_CELLS_WITHOUT_CLUES: usize = 700;

/// The most pairs of a cell and a number that are considered.
const MAX_CANDIDATES: usize = 500_000;

/// The cells that can have one number, rising, and the variable of the first.
struct Layer {
    cells: Vec<Vertex>,
    first: i32,
}

impl Layer {
    fn variable(&self, cell: Vertex) -> Option<i32> {
        self.cells.binary_search(&cell).ok().map(|place| self.first + place as i32)
    }

    fn variables(&self) -> impl Iterator<Item = (Vertex, i32)> {
        self.cells.iter().copied().zip(self.first..)
    }
}

pub(super) fn write(problem: &Problem, numbers: &LinkNumbers, revision: u32, cnf: &mut Cnf) -> Result<()> {
    let mut layers = Vec::new();
    for cells in candidates(problem)? {
        let first = cnf.variables + 1;
        cnf.variables += cells.len() as i32;
        layers.push(Layer { cells, first });
    }

    let mut by_cell = vec![Vec::new(); problem.bound()];
    for (layer, number) in layers.iter().zip(1..) {
        cnf.exactly_one(&layer.variables().map(|(_, variable)| variable).collect_vec())?;
        layer.variables().for_each(|(cell, variable)| by_cell[cell as usize].push((number, variable)));
    }
    for cell in problem.cells() {
        cnf.exactly_one(&by_cell[cell as usize].iter().map(|&(_, variable)| variable).collect_vec())?;
    }
    for &Clue { number, cell } in problem.clues() {
        cnf.clause(layers[number as usize - 1].variable(cell).as_slice())?;
    }

    let closing = if problem.is_closed() { layers.first() } else { None };
    for (before, after) in layers.iter().chain(closing).tuple_windows() {
        follow(problem, before, after, |from, to| numbers.arc(from, to), true, cnf)?;
        follow(problem, after, before, |to, from| numbers.arc(from, to), revision == 1, cnf)?;
    }
    if let Some([start, end]) = problem.ends() {
        for (cell, variable) in layers[0].variables() {
            let arc = problem.has((start, cell)).then(|| numbers.arc(start, cell));
            cnf.clause(&arc.into_iter().chain([-variable]).collect_vec())?;
        }
        for (cell, variable) in layers[layers.len() - 1].variables() {
            let arc = problem.has((cell, end)).then(|| numbers.arc(cell, end));
            cnf.clause(&arc.into_iter().chain([-variable]).collect_vec())?;
        }
    }
    if problem.has_sums() {
        sums::write(problem, &by_cell, cnf)?;
    }
    Ok(())
}

/// Each cell of one layer has a neighbour in the other, and the tour's `arc` between them says which. The clauses
/// by which two cells imply their arc are the same from either side, so `implies_arcs` is needed for one only.
fn follow(
    problem: &Problem,
    this: &Layer,
    other: &Layer,
    arc: impl Fn(Vertex, Vertex) -> i32,
    implies_arcs: bool,
    cnf: &mut Cnf,
) -> Result<()> {
    let mut some_neighbour = Vec::new();
    for (cell, here) in this.variables() {
        some_neighbour.clear();
        some_neighbour.push(-here);
        for neighbour in problem.neighbours(cell) {
            match other.variable(neighbour) {
                Some(there) => {
                    cnf.clause(&[-here, -arc(cell, neighbour), there])?;
                    if implies_arcs {
                        cnf.clause(&[-here, -there, arc(cell, neighbour)])?;
                    }
                    some_neighbour.push(there);
                }
                None => cnf.clause(&[-here, -arc(cell, neighbour)])?,
            }
        }
        cnf.clause(&some_neighbour)?;
    }
    Ok(())
}

/// For each number, the cells within reach of the clues before and after it.
fn candidates(problem: &Problem) -> Result<Vec<Vec<Vertex>>> {
    let mut clues = problem.clues().to_vec();
    if clues.is_empty() && problem.is_closed() && !problem.has_sums() {
        // Such a tour can be renumbered to start anywhere.
        clues.extend(problem.cells().next().map(|cell| Clue { number: 1, cell }));
    }
    if !clues.is_empty() {
        return candidates_between(problem, &clues);
    }
    if problem.cell_count() > MAX_CELLS_WITHOUT_CLUES {
        let cure = if problem.has_sums() { "give clues, or a smaller board" } else { "choose another encoding" };
        return Err(Error::Limit(format!(
            "without clues or pins the step encoding takes {MAX_CELLS_WITHOUT_CLUES} cells at most; {cure}"
        )));
    }
    let beyond = |layer: &[Vertex]| {
        let near = layer.iter().flat_map(|&vertex| problem.neighbours(vertex));
        near.filter(|&vertex| problem.is_cell(vertex)).sorted_unstable().dedup().collect_vec()
    };
    let first = problem.ends().map_or_else(|| problem.cells().collect(), |[start, _]| beyond(&[start]));
    Ok(std::iter::successors(Some(first), |layer| Some(beyond(layer))).take(problem.cell_count()).collect())
}

fn candidates_between(problem: &Problem, clues: &[Clue]) -> Result<Vec<Vec<Vertex>>> {
    let (mut layers, mut is_free) = (vec![Vec::new(); problem.cell_count()], vec![true; problem.bound()]);
    for clue in clues {
        layers[clue.number as usize - 1] = vec![clue.cell];
        is_free[clue.cell as usize] = false;
    }
    let mut allowance = MAX_CANDIDATES;
    for gap in problem.gaps(clues) {
        let found = problem.candidates(gap, |cell| is_free[cell as usize], &mut allowance).ok_or_else(|| {
            Error::Limit(format!(
                "the clues leave over {MAX_CANDIDATES} ways to put a number on a cell; give more clues, or a smaller board"
            ))
        })?;
        for (cells, moves) in found.into_iter().zip(1..) {
            layers[problem.number_in(gap, moves) as usize - 1] = cells;
        }
    }
    Ok(layers)
}

//! On top of the successor variables, one for "this cell has that number". See `encodings/step.md`.

use itertools::Itertools;

use super::{Cnf, LinkNumbers};
use crate::graph::{Graph, Vertex};
use crate::{Error, Result, check};

/// Without a clue every cell may have any number, and this many cells make half a million variables.
const MAX_CELLS_WITHOUT_CLUES: usize = 700;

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

pub(super) fn write(graph: &Graph, numbers: &LinkNumbers, cnf: &mut Cnf) -> Result<()> {
    let question = graph.question();
    let mut layers = Vec::new();
    for cells in candidates(graph)? {
        let first = cnf.variables + 1;
        cnf.variables += cells.len() as i32;
        layers.push(Layer { cells, first });
    }

    let mut by_cell = vec![Vec::new(); question.area()];
    for layer in &layers {
        cnf.exactly_one(&layer.variables().map(|(_, variable)| variable).collect_vec())?;
        layer.variables().for_each(|(cell, variable)| by_cell[cell as usize].push(variable));
    }
    question.cells().try_for_each(|cell| cnf.exactly_one(&by_cell[question.index(cell)]))?;
    for (cell, number) in question.numbered() {
        cnf.clause(layers[number as usize - 1].variable(graph.vertex(cell)).as_slice())?;
    }

    let closing = layers.first().filter(|_| question.is_closed());
    for (before, after) in layers.iter().chain(closing).tuple_windows() {
        follow(graph, before, after, |from, to| numbers.arc(from, to), cnf)?;
        follow(graph, after, before, |to, from| numbers.arc(from, to), cnf)?;
    }
    if let Some([start, end]) = graph.ends() {
        for (cell, variable) in layers[0].variables() {
            let arc = graph.has((start, cell)).then(|| numbers.arc(start, cell));
            cnf.clause(&arc.into_iter().chain([-variable]).collect_vec())?;
        }
        for (cell, variable) in layers[layers.len() - 1].variables() {
            let arc = graph.has((cell, end)).then(|| numbers.arc(cell, end));
            cnf.clause(&arc.into_iter().chain([-variable]).collect_vec())?;
        }
    }
    Ok(())
}

/// Each cell of one layer has a neighbour in the other, and the tour's `arc` between them says which.
fn follow(
    graph: &Graph,
    this: &Layer,
    other: &Layer,
    arc: impl Fn(Vertex, Vertex) -> i32,
    cnf: &mut Cnf,
) -> Result<()> {
    let mut some_neighbour = Vec::new();
    for (cell, here) in this.variables() {
        some_neighbour.clear();
        some_neighbour.push(-here);
        for neighbour in graph.neighbours(cell) {
            match other.variable(neighbour) {
                Some(there) => {
                    cnf.clause(&[-here, -arc(cell, neighbour), there])?;
                    cnf.clause(&[-here, -there, arc(cell, neighbour)])?;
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
fn candidates(graph: &Graph) -> Result<Vec<Vec<Vertex>>> {
    let question = graph.question();
    let mut clues = question.numbered();
    if clues.is_empty() && question.is_closed() {
        // A closed tour can be renumbered to start anywhere.
        clues.extend(question.cells().next().zip(Some(1)));
    }
    if !clues.is_empty() {
        let layers = check::candidates(question, &clues, u32::MAX)?.into_values();
        return Ok(layers.map(|cells| cells.into_iter().map(|cell| graph.vertex(cell)).collect()).collect());
    }
    if question.cell_count() > MAX_CELLS_WITHOUT_CLUES {
        return Err(Error::Limit(format!(
            "without clues or pins the step encoding takes {MAX_CELLS_WITHOUT_CLUES} cells at most; choose another encoding"
        )));
    }
    let beyond = |layer: &[Vertex]| {
        let near = layer.iter().flat_map(|&vertex| graph.neighbours(vertex));
        near.filter(|&vertex| graph.is_cell(vertex)).sorted_unstable().dedup().collect_vec()
    };
    let first = graph.ends().map(|[start, _]| beyond(&[start]));
    Ok(std::iter::successors(first, |layer| Some(beyond(layer))).take(question.cell_count()).collect())
}

//! From a cycle through every vertex to the tours that number it.

use crate::graph::{Graph, Vertex};
use crate::watch::Watch;
use crate::{Cell, Error, Question, Result, Tour};

/// The tour that follows the cycle one way or the other, if either obeys the question. A cycle through the ends
/// begins with the start and finishes with the end.
pub(crate) fn first(graph: &Graph, cycle: &[Vertex], watch: &Watch) -> Result<Option<Tour>> {
    let question = graph.question();
    let path = if question.is_closed() { cycle } else { &cycle[1..cycle.len() - 1] };
    let cells = path.iter().map(|&vertex| graph.cell(vertex));
    match one_way(question, cells.clone(), watch)? {
        None => one_way(question, cells.rev(), watch),
        tour => Ok(tour),
    }
}

/// The tour through the cells in this direction, if it obeys the question.
pub(super) fn one_way(
    question: &Question,
    cells: impl Iterator<Item = Cell> + Clone,
    watch: &Watch,
) -> Result<Option<Tour>> {
    // The first clue fixes where a closed tour begins.
    let shift = question.numbered().first().filter(|_| question.is_closed()).map_or(0, |&(clue, number)| {
        let place = cells.clone().take_while(|&cell| cell != clue).count();
        (place + question.cell_count() + 1 - number as usize) % question.cell_count()
    });
    match Tour::from_cells(question, cells.clone().skip(shift).chain(cells.take(shift)), watch) {
        Err(Error::Faults(_)) => Ok(None),
        checked => checked.map(Some),
    }
}

//! From a cycle through every vertex to the tours that number it.

use itertools::Either;

use crate::graph::{Graph, Vertex};
use crate::watch::Watch;
use crate::{Error, Result, Tour};

/// The tour that follows the cycle one way or the other, if either obeys the question. A cycle through the ends
/// begins with the start and finishes with the end.
pub(crate) fn first(graph: &Graph, cycle: &[Vertex], watch: &Watch) -> Result<Option<Tour>> {
    match one_way(graph, cycle, false, watch)? {
        None => one_way(graph, cycle, true, watch),
        tour => Ok(tour),
    }
}

pub(super) fn one_way(graph: &Graph, cycle: &[Vertex], backwards: bool, watch: &Watch) -> Result<Option<Tour>> {
    let question = graph.question();
    let path = if question.is_closed() { cycle } else { &cycle[1..cycle.len() - 1] };
    let vertices = if backwards { Either::Left(path.iter().rev()) } else { Either::Right(path.iter()) };
    // The first clue fixes where a closed tour begins.
    let shift = question.numbered().first().filter(|_| question.is_closed()).map_or(0, |&(cell, number)| {
        let place = vertices.clone().take_while(|&&vertex| vertex != graph.vertex(cell)).count();
        (place + path.len() + 1 - number as usize) % path.len()
    });
    let cells = vertices.clone().skip(shift).chain(vertices.take(shift)).map(|&vertex| graph.cell(vertex));
    match Tour::from_cells(question, cells, watch) {
        Err(Error::Faults(_)) => Ok(None),
        checked => checked.map(Some),
    }
}

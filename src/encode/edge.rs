//! A variable for each link, and exactly two at each vertex. See `encodings/edge.md`.

use itertools::Itertools;

use super::{Cnf, LinkNumbers};
use crate::Result;
use crate::graph::Graph;

pub(super) fn write(graph: &Graph, numbers: &LinkNumbers, cnf: &mut Cnf) -> Result<()> {
    cnf.variables = numbers.links().len() as i32;
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for vertex in graph.vertices() {
        own.clear();
        if !graph.is_cell(vertex) {
            own.extend(graph.neighbours(vertex).filter(|&to| graph.is_cell(to)).map(|to| numbers.edge(vertex, to)));
            cnf.exactly_one(&own)?;
            continue;
        }
        own.extend(graph.neighbours(vertex).map(|to| numbers.edge(vertex, to)));
        if own.is_empty() {
            cnf.clause(&[])?;
        }
        for &left_out in &own {
            others.clear();
            others.extend(own.iter().filter(|&&edge| edge != left_out));
            cnf.clause(&others)?;
        }
        own.iter().array_combinations().try_for_each(|[a, b, c]| cnf.clause(&[-a, -b, -c]))?;
    }
    graph.required_links().try_for_each(|(a, b)| cnf.clause(&[numbers.edge(a, b)]))?;

    let question = graph.question();
    if let ([Some(first), Some(last)], true) = (question.ends(), question.is_closed())
        && !question.is_move(last, first)
    {
        cnf.clause(&[])?;
    }
    for &(a, b) in numbers.links().iter().filter(|_| question.symmetry().is_some()) {
        let (c, d) = graph.turned((a, b));
        let image = graph.has((c, d)).then(|| numbers.edge(c, d));
        cnf.clause(&image.into_iter().chain([-numbers.edge(a, b)]).collect_vec())?;
    }
    Ok(())
}

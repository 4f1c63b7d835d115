//! A variable for "v follows u", with exactly one in and one out at each vertex. See `encodings/successor.md`.

use itertools::Itertools;

use super::{Cnf, LinkNumbers};
use crate::Result;
use crate::graph::{Graph, Link};

pub(super) fn write(graph: &Graph, numbers: &LinkNumbers, cnf: &mut Cnf) -> Result<()> {
    cnf.variables = 2 * numbers.links().len() as i32;
    let mut own = Vec::new();
    for vertex in graph.vertices() {
        for outward in [true, false] {
            own.clear();
            let arc = |other| if outward { numbers.arc(vertex, other) } else { numbers.arc(other, vertex) };
            own.extend(graph.neighbours(vertex).map(arc));
            cnf.exactly_one(&own)?;
        }
    }
    let either_way = |(a, b): Link| [numbers.arc(a, b), numbers.arc(b, a)];
    numbers.links().iter().try_for_each(|&link| cnf.clause(&either_way(link).map(|arc| -arc)))?;
    graph.required_links().try_for_each(|link| cnf.clause(&either_way(link)))?;

    let question = graph.question();
    let closing = match (graph.ends(), question.ends()) {
        (Some([start, end]), _) => Some((end, start)),
        (None, [first, last]) => last.zip(first).map(|(last, first)| (graph.vertex(last), graph.vertex(first))),
    };
    for (from, to) in question.moves().iter().map(|&(from, to)| (graph.vertex(from), graph.vertex(to))).chain(closing) {
        cnf.clause(graph.has((from, to)).then(|| numbers.arc(from, to)).as_slice())?;
    }

    // The turn may reverse the tour, so it ties links and not their directions.
    for &link in numbers.links().iter().filter(|_| question.symmetry().is_some()) {
        let image = Some(graph.turned(link)).filter(|&image| graph.has(image)).into_iter().flat_map(either_way);
        for arc in either_way(link) {
            cnf.clause(&image.clone().chain([-arc]).collect_vec())?;
        }
    }
    Ok(())
}

//! A variable for "v follows u", with exactly one in and one out at each vertex. See `encodings/successor.md`.

use itertools::Itertools;

use super::{Cnf, LinkNumbers};
use crate::Result;
use crate::problem::{Demand, Link, Problem};

pub(super) fn write(problem: &Problem, numbers: &LinkNumbers, cnf: &mut Cnf) -> Result<()> {
    cnf.variables = 2 * numbers.links().len() as i32;
    let mut own = Vec::new();
    for vertex in problem.vertices() {
        for outward in [true, false] {
            own.clear();
            let arc = |other| if outward { numbers.arc(vertex, other) } else { numbers.arc(other, vertex) };
            own.extend(problem.neighbours(vertex).map(arc));
            cnf.exactly_one(&own)?;
        }
    }
    let either_way = |(a, b): Link| [numbers.arc(a, b), numbers.arc(b, a)];
    numbers.links().iter().try_for_each(|&link| cnf.clause(&either_way(link).map(|arc| -arc)))?;
    problem.required_links().try_for_each(|link| cnf.clause(&either_way(link)))?;

    let closing = match (problem.ends(), problem.pins()) {
        (Some([start, end]), _) => Some((end, start)),
        (None, [first, last]) => last.zip(first),
    };
    for (from, to) in problem.arcs().iter().copied().chain(closing) {
        cnf.clause(problem.has((from, to)).then(|| numbers.arc(from, to)).as_slice())?;
    }

    for demand in problem.demands() {
        match demand {
            // The symmetry may reverse the tour, so it ties links and not their directions.
            Demand::Symmetry(images) => {
                for &link in numbers.links() {
                    let image = images.link_image(link);
                    let image = if problem.has(image) { either_way(image).to_vec() } else { Vec::new() };
                    for arc in either_way(link) {
                        cnf.clause(&image.iter().copied().chain([-arc]).collect_vec())?;
                    }
                }
            }
            Demand::EndsApart => {
                for [(start, first), (last, end)] in super::closable_ends(problem) {
                    cnf.clause(&[-numbers.arc(start, first), -numbers.arc(last, end)])?;
                }
            }
            // The directions are above, and numbers are for the encodings that build on this one.
            Demand::Directions(_) | Demand::Numbers(_) | Demand::EqualSums(_) => {}
        }
    }
    Ok(())
}

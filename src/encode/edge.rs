//! A variable for each link, and exactly two at each vertex. See `encodings/edge.md`.

use super::{Cnf, LinkNumbers};
use crate::Result;
use crate::problem::{Demand, Problem};

pub(super) fn write(problem: &Problem, numbers: &LinkNumbers, cnf: &mut Cnf) -> Result<()> {
    cnf.variables = numbers.links().len() as i32;
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for vertex in problem.vertices() {
        own.clear();
        if !problem.is_cell(vertex) {
            own.extend(problem.neighbours(vertex).filter(|&to| problem.is_cell(to)).map(|to| numbers.edge(vertex, to)));
            cnf.exactly_one(&own)?;
            continue;
        }
        own.extend(problem.neighbours(vertex).map(|to| numbers.edge(vertex, to)));
        if own.is_empty() {
            cnf.clause(&[])?;
        }
        for &left_out in &own {
            others.clear();
            others.extend(own.iter().filter(|&&edge| edge != left_out));
            cnf.clause(&others)?;
        }
        cnf.at_most_two(&own)?;
    }
    problem.required_links().try_for_each(|(a, b)| cnf.clause(&[numbers.edge(a, b)]))?;

    if let ([Some(first), Some(last)], true) = (problem.pins(), problem.is_closed())
        && !problem.has((last, first))
    {
        cnf.clause(&[])?;
    }
    for demand in problem.demands() {
        match demand {
            Demand::Symmetry(images) => {
                for &(a, b) in numbers.links() {
                    match images.link_image((a, b)) {
                        (c, d) if problem.has((c, d)) => cnf.clause(&[numbers.edge(c, d), -numbers.edge(a, b)])?,
                        _ => cnf.clause(&[-numbers.edge(a, b)])?,
                    }
                }
            }
            Demand::EndsApart => {
                for [(start, first), (last, end)] in super::closable_ends(problem) {
                    cnf.clause(&[-numbers.edge(start, first), -numbers.edge(last, end)])?;
                }
            }
            // The pins are links; `Encoding::require_able` refuses the rest.
            Demand::Numbers(_) | Demand::Directions(_) | Demand::EqualSums(_) => {}
        }
    }
    Ok(())
}

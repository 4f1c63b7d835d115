//! Positions as Chinese remainders, which no subtour can bring round all at once. See `encodings/crt.md`.

use itertools::Itertools;

use super::{Cnf, Encoding, LinkNumbers, require_size};
use crate::Result;
use crate::problem::{Problem, Vertex};

const PRIMES: [u32; 7] = [2, 3, 5, 7, 11, 13, 17];

/// The fewest primes that tell this many positions apart.
fn moduli(positions: usize) -> &'static [u32] {
    let enough = (1..=PRIMES.len()).find(|&count| PRIMES[..count].iter().product::<u32>() as usize >= positions);
    &PRIMES[..enough.expect("all of them outlast the largest formula")]
}

pub(super) fn write(problem: &Problem, numbers: &LinkNumbers, cnf: &mut Cnf) -> Result<()> {
    let count = problem.cell_count() as u32;
    let cells = problem.cells();
    let mut known = problem.clues().iter().map(|clue| (clue.cell, clue.number - 1)).collect_vec();
    let mut root = None;
    if problem.is_closed() {
        // A closed tour is broken at one cell, and counted from there.
        let (cell, offset) = *known.first().unwrap_or(&(cells.clone().next().expect("a board has a cell"), 0));
        known.iter_mut().for_each(|(_, position)| *position -= offset);
        known.push((cell, 0));
        root = Some(cell);
    }

    let moduli = moduli(count as usize);
    let each_way: u32 = moduli.iter().sum();
    require_size(Encoding::Crt, cnf.clauses + 2 * numbers.links().len() as u64 * u64::from(each_way))?;
    for &modulus in moduli {
        let first = cnf.variables_by_cell(problem, modulus as usize);
        let at = |cell: Vertex, position: u32| first(cell) + (position % modulus) as i32;
        for cell in cells.clone() {
            cnf.exactly_one(&(0..modulus).map(|position| at(cell, position)).collect_vec())?;
        }
        known.iter().try_for_each(|&(cell, position)| cnf.clause(&[at(cell, position)]))?;
        if let Some([start, _]) = problem.ends() {
            for cell in problem.neighbours(start).filter(|&vertex| problem.is_cell(vertex)) {
                cnf.clause(&[-numbers.arc(start, cell), at(cell, 0)])?;
            }
        }
        for (from, to) in numbers.moves(problem).filter(|&(_, to)| Some(to) != root) {
            let arc = numbers.arc(from, to);
            (0..modulus).try_for_each(|position| cnf.clause(&[-arc, -at(from, position), at(to, position + 1)]))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::question::MAX_FORMULA_CELLS;

    #[test]
    fn the_remainders_outlast_the_longest_subtour() {
        let comes_round = |moduli: &[u32]| (1..).find(|length| moduli.iter().all(|modulus| length % modulus == 0));
        let periods = (0..=PRIMES.len()).map(|count| comes_round(&PRIMES[..count]).unwrap()).collect_vec();
        for cells in 1..=MAX_FORMULA_CELLS {
            assert!(periods[moduli(cells).len()] as usize >= cells, "{cells}");
        }
    }
}

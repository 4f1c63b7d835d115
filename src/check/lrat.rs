//! Checks a refutation in text LRAT whose steps hold by unit propagation.

use rustc_hash::FxHashMap;

use super::Clauses;
use crate::watch::Watch;
use crate::{Error, Result};

/// Fails unless the lines derive the empty clause from the formula, whose clauses are numbered from 1.
pub(crate) fn refutation(
    formula: Clauses,
    lines: impl Iterator<Item = Result<impl AsRef<str>>>,
    watch: &Watch,
) -> Result<()> {
    let falsified = vec![false; 2 * formula.variables as usize + 2];
    let mut checker = Checker { given: formula.len(), clauses: formula, lemmas: FxHashMap::default(), falsified };
    for (place, line) in lines.enumerate() {
        watch.check()?;
        match checker.step(line?.as_ref()) {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(fault) => return Err(Error::fault(format!("line {} of the proof {fault}", place + 1))),
        }
    }
    Err(Error::fault("the proof ends before it reaches the empty clause"))
}

struct Checker {
    clauses: Clauses,
    given: usize,
    /// From a lemma's number to its place among the clauses.
    lemmas: FxHashMap<i64, usize>,
    /// By [`slot`]; all false between steps.
    falsified: Vec<bool>,
}

fn slot(literal: i32) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}

impl Checker {
    /// Whether the line derives the empty clause.
    fn step(&mut self, line: &str) -> Result<bool, &'static str> {
        let words = line.split_ascii_whitespace();
        // Keeping a deleted clause is sound, since every clause here follows from the formula.
        if matches!(words.clone().next(), None | Some("c")) || words.clone().nth(1) == Some("d") {
            return Ok(false);
        }
        let numbers: Vec<i64> = words.map(str::parse).collect::<Result<_, _>>().map_err(|_| "is not all numbers")?;
        let parts: Vec<_> = numbers[1..].split(|&number| number == 0).collect();
        let [lemma, hints, []] = parts[..] else { return Err("is not NUMBER LITERALS 0 HINTS 0") };
        let is_new = |literal: &i64| literal.unsigned_abs() > self.clauses.variables as u64;
        if lemma.iter().any(is_new) || hints.iter().any(|&hint| hint < 0) {
            return Err("has a new variable or a RAT hint, which are not checked; run the solver without factoring");
        }
        if numbers[0] <= self.given as i64 {
            return Err("takes the number of a given clause");
        }
        let mut trail: Vec<i32> = lemma.iter().map(|&literal| literal as i32).collect();
        self.propagate(&mut trail, hints)?;
        trail.iter().for_each(|&literal| self.falsified[slot(literal)] = false);
        self.lemmas.insert(numbers[0], self.clauses.len());
        self.clauses.add(trail.drain(..lemma.len()));
        Ok(lemma.is_empty())
    }

    /// With the trail's literals false, each hint must force a literal, until one has none left.
    fn propagate(&mut self, trail: &mut Vec<i32>, hints: &[i64]) -> Result<(), &'static str> {
        trail.iter().for_each(|&literal| self.falsified[slot(literal)] = true);
        for &hint in hints {
            let place = if (1..=self.given as i64).contains(&hint) {
                hint as usize - 1
            } else {
                *self.lemmas.get(&hint).ok_or("cites a clause that is not there")?
            };
            let mut open = self.clauses.get(place).iter().filter(|&&literal| !self.falsified[slot(literal)]);
            let Some(&forced) = open.next() else { return Ok(()) };
            if open.any(|&other| other != forced) {
                return Err("cites a clause that forces nothing");
            }
            self.falsified[slot(-forced)] = true;
            trail.push(-forced);
        }
        Err("does not follow from the clauses that it cites")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(proof: &str) -> bool {
        let mut formula = Clauses::default();
        formula.variables = 2;
        [[1, 2], [1, -2], [-1, 2], [-1, -2]].into_iter().for_each(|clause| formula.add(clause));
        refutation(formula, proof.lines().map(Ok), &Watch::default()).is_ok()
    }

    #[test]
    fn accepts_a_refutation() {
        assert!(accepts("5 1 0 1 2 0\n5 d 1 2 0\n\n6 0 5 3 4 0"));
    }

    #[test]
    fn rejects_what_is_not_one() {
        let wrong = [
            "",
            "5 1 0 1 2 0",
            "5 0 0",
            "5 0 1 2 3 4 0",
            "5 1 0 1 0\n6 0 5 3 4 0",
            "5 1 0 1 2 0\n6 0 7 3 4 0",
            "5 1 0 1 2 0\n6 0 5 3 4",
            "5 1 0 -1 2 0\n6 0 5 3 4 0",
            "4 1 0 1 2 0\n6 0 4 3 4 0",
            "5 0 5 0",
            "5 3 0 1 2 0",
            "5 -9223372036854775808 0 1 2 0",
            "0",
            "five",
        ];
        for proof in wrong {
            assert!(!accepts(proof), "{proof}");
        }
    }
}

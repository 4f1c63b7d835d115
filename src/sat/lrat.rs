//! A solver's refutation, trimmed to the steps that it uses and written as text LRAT.

use itertools::Itertools;

/// A clause's place counts first the given clauses, then the lemmas.
pub(crate) struct Proof {
    given: usize,
    lemmas: Vec<Lemma>,
}

struct Lemma {
    literals: Box<[i32]>,
    /// The places of the clauses that it follows from.
    hints: Box<[usize]>,
}

impl Proof {
    pub(super) fn new(given: usize) -> Self {
        Self { given, lemmas: Vec::new() }
    }

    /// Returns the lemma's place.
    pub(super) fn add(
        &mut self,
        lemma: impl IntoIterator<Item = i32>,
        hints: impl IntoIterator<Item = usize>,
    ) -> usize {
        self.lemmas.push(Lemma { literals: lemma.into_iter().collect(), hints: hints.into_iter().collect() });
        self.given + self.lemmas.len() - 1
    }

    /// For each place, whether the first empty lemma rests on it.
    pub(crate) fn used(&self) -> Vec<bool> {
        let mut used = vec![false; self.given + self.lemmas.len()];
        if let Some(last) = self.lemmas.iter().position(|lemma| lemma.literals.is_empty()) {
            used[self.given + last] = true;
        }
        for (place, lemma) in self.lemmas.iter().enumerate().rev() {
            if used[self.given + place] {
                lemma.hints.iter().for_each(|&hint| used[hint] = true);
            }
        }
        used
    }

    /// The lines of the lemmas that are `kept`, numbered for a formula that has only the given clauses that are.
    pub(crate) fn lines(&self, kept: &[bool]) -> Vec<String> {
        let running_count = |count: &mut usize, &kept: &bool| {
            *count += usize::from(kept);
            Some(*count)
        };
        let numbers = kept.iter().scan(0, running_count).collect_vec();
        let lemmas = self.lemmas.iter().zip(self.given..).filter(|&(_, place)| kept[place]);
        let line = |(lemma, place): (&Lemma, usize)| {
            let hints = lemma.hints.iter().map(|&hint| numbers[hint]).chain([0]);
            format!("{} {} {}", numbers[place], lemma.literals.iter().chain(&[0]).format(" "), hints.format(" "))
        };
        lemmas.map(line).collect()
    }
}

//! Clauses in one flat list. Literals are DIMACS numbers.

/// A list of clauses, and how many variables they may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses {
    pub(crate) variables: i32,
    literals: Vec<i32>,
    ends: Vec<usize>,
}

impl Clauses {
    pub(crate) fn new_variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    pub(crate) fn add(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
    }

    /// A ladder: after each literal but the last, a new variable says "this one or an earlier".
    pub(super) fn add_at_most_one(&mut self, literals: &[i32]) {
        let mut earlier: Option<i32> = None;
        for pair in literals.windows(2) {
            let so_far = self.new_variable();
            self.add([-pair[0], so_far]);
            if let Some(earlier) = earlier.replace(so_far) {
                self.add([-earlier, so_far]);
            }
            self.add([-so_far, -pair[1]]);
        }
    }

    /// A ladder with two rails: after each literal, new variables say "one so far" and "two so far".
    pub(super) fn add_at_most_two(&mut self, literals: &[i32]) {
        let mut earlier: Option<(i32, i32)> = None;
        for &literal in literals {
            let (one, two) = (self.new_variable(), self.new_variable());
            self.add([-literal, one]);
            if let Some((one_before, two_before)) = earlier.replace((one, two)) {
                self.add([-one_before, one]);
                self.add([-two_before, two]);
                self.add([-literal, -one_before, two]);
                self.add([-literal, -two_before]);
            }
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The clause at this place, from 0.
    pub(crate) fn get(&self, place: usize) -> &[i32] {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start..self.ends[place]]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[i32]> {
        (0..self.len()).map(|place| self.get(place))
    }
}

//! Counting and listing tours.

mod frontier;

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::question::Rule;
use crate::{Answer, NoTour, Question, Result, Solver, Tour, search};

/// When two tours are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// A diagram counts once if some numbering of it obeys the question, so a tour and its reverse are one.
    Diagrams,
    /// A diagram counts once for each direction that obeys the question.
    Directed,
}

/// An exact number of tours, however large. Display it for its digits.
#[derive(Clone, Debug)]
pub struct Count {
    pub(crate) question: Question,
    pub(crate) convention: Convention,
    tours: BigUint,
}

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.tours).try_into().ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.tours.fmt(f)
    }
}

impl Solver {
    /// Counts the tours: over a frontier where the board is narrow, and otherwise by listing them.
    ///
    /// ```
    /// use knightsat::{Convention, Question, Solver};
    ///
    /// let count = Solver::new().count(&Question::board(5, 6).closed().build()?, Convention::Diagrams)?;
    /// assert_eq!(count.to_u128(), Some(8));
    /// # Ok::<(), knightsat::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Incomplete`](crate::Error::Incomplete) if time or memory runs out: there is no partial count.
    pub fn count(&self, question: &Question, convention: Convention) -> Result<Count> {
        let watch = self.watch();
        let counted = |tours| Count { question: question.clone(), convention, tours };
        if let Answer::None(_) = search::decide(question, self, &watch)? {
            return Ok(counted(BigUint::ZERO));
        }
        if let Some(directions) = directions_of_each_diagram(question)
            && let Some(diagrams) = frontier::count(question, &watch)?
        {
            return Ok(counted(if convention == Convention::Directed { diagrams * directions } else { diagrams }));
        }
        let mut tours = BigUint::ZERO;
        search::list(question, self, convention, &watch, &mut |_| {
            tours += 1_u8;
            ControlFlow::Continue(())
        })?;
        Ok(counted(tours))
    }

    /// Gives `visit` each tour that [`Self::count`] counts, until it breaks. If there is not one, returns the proof.
    ///
    /// # Errors
    ///
    /// [`Error::Incomplete`](crate::Error::Incomplete) if time or memory runs out before the list does.
    pub fn for_each_tour(
        &self,
        question: &Question,
        convention: Convention,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Result<Option<NoTour>> {
        search::list(question, self, convention, &self.watch(), &mut visit)
    }
}

/// The frontier knows of ends and required moves, but of no direction, number or symmetry. Where that is enough,
/// this is how many directions of each diagram obey the question.
fn directions_of_each_diagram(question: &Question) -> Option<u8> {
    // One clue on a closed tour only says where to begin.
    let numbers_matter = question.numbered().len() > usize::from(question.is_closed());
    let is_unheeded = |rule: &Rule| matches!(rule, Rule::Symmetry(_) | Rule::Unclosable | Rule::Magic(_));
    if question.rules().iter().any(is_unheeded) || (numbers_matter && question.has_inner_clues()) {
        return None;
    }
    match usize::from(numbers_matter) + question.moves().len() {
        0 if question.cell_count() > 1 => Some(2),
        0 | 1 => Some(1),
        _ => None,
    }
}

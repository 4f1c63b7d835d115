//! Counting and listing tours.

mod completions;
mod diagrams;
mod frontier;
mod lowering;
mod network;
mod optimum;
mod quotient;

use std::fmt;
use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;
use sysinfo::System;

pub(crate) use optimum::{Optimum, optimum};

use crate::problem::{Ends, Problem};
use crate::question::Motion;
use crate::watch::Watch;
use crate::{Answer, Cause, Cell, Error, NoTour, Question, Result, Solver, Tour, search};

/// When two tours are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// A diagram counts once if some numbering of it obeys the question, so a tour and its reverse are one.
    Diagrams,
    /// A diagram counts once for each direction that obeys the question.
    Directed,
    /// Diagrams that a rotation or reflection of the board takes into each other count once. Only those rotations and
    /// reflections are used that leave the question as it is.
    UpToSymmetry,
}

impl Convention {
    /// The motions that make two diagrams one.
    fn motions(self, question: &Question) -> Vec<Motion> {
        match self {
            Self::Diagrams | Self::Directed => Motion::all().take(1).collect(),
            Self::UpToSymmetry => question.symmetries_kept(),
        }
    }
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
    /// [`Error::Incomplete`] if time or [memory](Self::memory) runs out: there is no partial count.
    pub fn count(&self, question: &Question, convention: Convention) -> Result<Count> {
        let watch = self.watch();
        let counted = |tours| Count { question: question.clone(), convention, tours };
        if let Answer::None(_) = search::decide(question, self, &watch)? {
            return Ok(counted(BigUint::ZERO));
        }
        let problem = Problem::new(question, Ends::Reversible, &watch)?;
        let motions = convention.motions(question);
        let memory = self.memory.unwrap_or_else(half_the_memory);
        if let Some(tours) = diagrams::count(&problem, convention, &motions, memory, &watch)? {
            return Ok(counted(tours));
        }
        self.count_one_by_one(question, convention, &watch).map(|tours| counted(tours.into()))
    }

    fn count_one_by_one(&self, question: &Question, convention: Convention, watch: &Watch) -> Result<u64> {
        let motions = convention.motions(question);
        let mut tours = 0;
        let mut count = || {
            let problem = Problem::new(question, Ends::Counted, watch)?;
            let is_complete = completions::list(&problem, convention, watch, &mut |cells| {
                let tour = Tour::from_cells(question, cells.iter().map(|&cell| problem.place(cell)), watch);
                tours += u64::from(stands_for_its_images(&tour.map_err(Error::blame_search)?, &motions));
                Ok(())
            })?;
            if !is_complete {
                tours = 0;
                search::list(question, self, convention, watch, &mut |tour| {
                    tours += u64::from(stands_for_its_images(&tour, &motions));
                    ControlFlow::Continue(())
                })?;
            }
            Ok(())
        };
        match count() {
            Err(Error::Incomplete(Cause::Timeout, _)) => Err(Error::Incomplete(
                Cause::Timeout,
                format!(
                    "time ran out after {tours} tours; on so wide a board or with these rules they are counted one by \
                     one, so more time helps only if there are not many more"
                ),
            )),
            done => done.map(|()| tours),
        }
    }

    /// Gives `visit` each tour that [`Self::count`] counts, until it breaks. If there is not one, returns the proof.
    ///
    /// # Errors
    ///
    /// [`Error::Incomplete`] if time or memory runs out before the list does.
    pub fn for_each_tour(
        &self,
        question: &Question,
        convention: Convention,
        mut visit: impl FnMut(Tour) -> ControlFlow<()>,
    ) -> Result<Option<NoTour>> {
        let motions = convention.motions(question);
        search::list(question, self, convention, &self.watch(), &mut |tour| {
            if stands_for_its_images(&tour, &motions) { visit(tour) } else { ControlFlow::Continue(()) }
        })
    }
}

/// Whether no motion takes the tour's diagram to a lesser one. The first motion moves nothing.
fn stands_for_its_images(tour: &Tour, motions: &[Motion]) -> bool {
    let diagram = |motion: &Motion| -> Vec<(Cell, Cell)> {
        let closing = tour.question().is_closed().then(|| tour.start());
        let moved = tour.cells().chain(closing).map(|cell| motion.apply(tour.question(), cell));
        moved.tuple_windows().map(|(a, b)| (a.min(b), a.max(b))).sorted_unstable().collect()
    };
    motions.len() == 1 || motions.iter().map(diagram).position_min() == Some(0)
}

/// Of the machine or its container; 2 GB where that cannot be told.
fn half_the_memory() -> usize {
    let Ok(mut system) = System::new() else { return 2 << 30 };
    system.refresh_memory();
    let bytes = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    usize::try_from(bytes / 2).unwrap_or(usize::MAX / 2)
}

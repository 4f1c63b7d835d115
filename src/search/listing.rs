//! Every tour, one after another: each that the cut loop finds is banned, until the formula has no model.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{CutLoop, Groundwork, Prepared, Round, Search, cut_loop, numbering};
use crate::{Answer, Cause, Convention, Error, Method, NoTour, Result, Tour};

/// On smaller boards the solver finds the next tour sooner than splicing does.
const MENDING_PAYS: usize = 100;

/// The solver keeps a literal for each move of each tour. This many take about 2 GB.
const MOST_MOVES_KEPT: usize = 200_000_000;

impl Search<'_> {
    /// Visits the tours until `visit` breaks. If there is not one, returns the proof.
    pub(crate) fn list(
        &mut self,
        convention: Convention,
        visit: &mut dyn FnMut(Tour) -> ControlFlow<()>,
    ) -> Result<Option<NoTour>> {
        if self.options.method_for(self.question)? == Method::Blocks {
            return Err(Error::Options("tours are listed by SAT, and not with --method blocks".into()));
        }
        if let Some(proof) = self.plain_obstruction()? {
            return Ok(Some(proof));
        }
        cut_loop::admit(self.question)?;
        let Groundwork { graph, cover, weights } = match self.prepare(false)? {
            Prepared::Ready(groundwork) => *groundwork,
            Prepared::Answered(Answer::None(proof)) => return Ok(Some(proof)),
            Prepared::Answered(_) => unreachable!("without mending, only an obstruction answers"),
        };
        let mending = !self.options.pure && self.question.cell_count() > MENDING_PAYS;
        let mut cut_loop = CutLoop::new(self, &graph, cover.as_ref())?;
        let (mut diagrams, mut fingerprints) = (0, FxHashSet::default());
        loop {
            self.watch.report(format_args!("listing tours: {diagrams} so far"))?;
            let found = match cut_loop.round(self)? {
                Round::Unsatisfiable if diagrams == 0 => {
                    return self.confirm(&cut_loop.cuts, weights, cover.as_ref()).map(Some);
                }
                Round::Unsatisfiable => return Ok(None),
                Round::Tour(tour) => Some(tour),
                // Splicing does not know which tours are banned.
                Round::Cycles(mut cover) if mending => {
                    self.mend(&graph, &mut cover, 1)?.filter(|tour| !fingerprints.contains(&fingerprint(tour)))
                }
                Round::Cycles(_) => None,
            };
            let Some(tour) = found else { continue };
            diagrams += 1;
            if diagrams * self.question.cell_count() > MOST_MOVES_KEPT {
                return Err(Error::Incomplete(
                    Cause::Memory,
                    "there are more tours than can be listed in memory".into(),
                ));
            }
            fingerprints.extend(mending.then(|| fingerprint(&tour)));
            cut_loop.ban(&tour)?;
            let reverse = match convention {
                Convention::Directed if self.question.cell_count() > 1 => {
                    numbering::one_way(self.question, tour.cells_backwards(), &self.watch)?
                }
                _ => None,
            };
            if std::iter::once(tour).chain(reverse).try_for_each(&mut *visit).is_break() {
                return Ok(None);
            }
        }
    }
}

/// The same for every numbering of a diagram.
fn fingerprint(tour: &Tour) -> u64 {
    tour.moves().map(|(a, b)| FxBuildHasher.hash_one((a.min(b), a.max(b))).wrapping_pow(3)).fold(0, u64::wrapping_add)
}

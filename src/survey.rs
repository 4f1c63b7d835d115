//! Answers a family of questions: each cell as a pin, or each size up to a largest.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::{Itertools, iproduct};

use crate::question::Motion;
use crate::search::Search;
use crate::watch::Watch;
use crate::{CellSurvey, Error, Question, QuestionBuilder, Result, SizeSurvey, Solver, Verdict, Wrap, parallel};

/// The most cells, or sizes, that a survey has.
const MAX_SURVEY: usize = 1_000_000;

impl Solver {
    /// From which cells a tour starts. What time does not allow is [`Verdict::Unknown`].
    ///
    /// # Errors
    ///
    /// If the question pins its start, or has more than a million cells.
    pub fn survey_starts(&self, question: &Question) -> Result<CellSurvey> {
        self.survey_cells(question, false)
    }

    /// On which cells a tour ends. What time does not allow is [`Verdict::Unknown`].
    ///
    /// # Errors
    ///
    /// If the question pins its end, or has more than a million cells.
    pub fn survey_ends(&self, question: &Question) -> Result<CellSurvey> {
        self.survey_cells(question, true)
    }

    /// Which boards, up to the question's size, have a tour. Each is the top left part of the question's board;
    /// one that lacks a pin, a clue, a move or the symmetry has none.
    ///
    /// # Errors
    ///
    /// If that is more than a million sizes.
    pub fn survey_sizes(&self, question: &Question) -> Result<SizeSurvey> {
        admit(question)?;
        let names_no_cell =
            question.holes().is_empty() && question.numbered().is_empty() && question.moves().is_empty();
        let may_transpose = names_no_cell && question.wrap() != Some(Wrap::Cylinder);
        let representative = |(rows, cols): (u32, u32)| {
            if may_transpose && cols < rows && rows <= question.cols() { (cols, rows) } else { (rows, cols) }
        };
        let cropped = |(rows, cols)| {
            let mut asked = QuestionBuilder { rows, cols, ..question.to_builder() };
            asked.holes.retain(|hole| hole.row <= rows && hole.col <= cols);
            asked
        };
        let sizes = iproduct!(1..=question.rows(), 1..=question.cols()).collect();
        Ok(SizeSurvey {
            question: question.clone(),
            verdicts: self.decide_all(sizes, representative, cropped, &self.watch())?,
        })
    }

    fn survey_cells(&self, question: &Question, of_ends: bool) -> Result<CellSurvey> {
        admit(question)?;
        let (pin, flag) = if of_ends { (question.end(), "--end") } else { (question.start(), "--start") };
        if pin.is_some() {
            return Err(Error::Options(format!("this survey tries every cell as {flag}, so leave {flag} out")));
        }
        let watch = self.watch();
        // A closed tour can be renumbered from any cell, though opening it could break a move that was asked for.
        let may_renumber = question.numbered().is_empty() && (question.is_closed() || question.moves().is_empty());
        let shared = if may_renumber && self.decide(question.to_builder().closed(), &watch)? == Verdict::Tour {
            Some(Verdict::Tour)
        } else {
            Some(self.decide(question.to_builder(), &watch)?).filter(|&verdict| verdict == Verdict::None)
        };
        let verdicts = if let Some(verdict) = shared {
            question.cells().map(|cell| (cell, verdict)).collect()
        } else {
            let symmetries = Motion::all()
                .filter(|&motion| question.moved(motion).is_ok_and(|moved| moved == *question))
                .collect_vec();
            let representative =
                |cell| symmetries.iter().map(|motion| motion.apply(question, cell)).fold(cell, Ord::min);
            let pinned =
                |cell| if of_ends { question.to_builder().end(cell) } else { question.to_builder().start(cell) };
            self.decide_all(question.cells().collect(), representative, pinned, &watch)?
        };
        Ok(CellSurvey { question: question.clone(), of_ends, verdicts })
    }

    /// Solves the question of each representative, on all cores, and gives its verdict to all that it stands for.
    fn decide_all<T: Copy + Ord + Send + Sync>(
        &self,
        items: Vec<T>,
        representative: impl Fn(T) -> T,
        question: impl Fn(T) -> QuestionBuilder + Sync,
        watch: &Watch,
    ) -> Result<Vec<(T, Verdict)>> {
        let distinct = items.iter().map(|&item| representative(item)).sorted_unstable().dedup().collect_vec();
        let done = AtomicUsize::new(0);
        let decide = |item: T| match watch.report(format_args!(
            "surveying: {} of {}",
            done.fetch_add(1, Ordering::Relaxed),
            distinct.len()
        )) {
            Ok(()) => self.decide(question(item), &watch.silent()),
            Err(_) => Ok(Verdict::Unknown),
        };
        let verdicts: Vec<Verdict> = parallel::try_map(distinct.clone(), decide)?;
        let verdict = |item| verdicts[distinct.partition_point(|&other| other < representative(item))];
        Ok(items.into_iter().map(|item| (item, verdict(item))).collect())
    }

    fn decide(&self, question: QuestionBuilder, watch: &Watch) -> Result<Verdict> {
        match question.build().and_then(|question| Search::new(&question, self, watch.clone()).run()) {
            Ok(answer) => Ok(answer.verdict()),
            // The question asks for what this board lacks, or for one cell as both ends.
            Err(Error::Question(_)) => Ok(Verdict::None),
            Err(Error::Incomplete(..) | Error::Limit(_)) => Ok(Verdict::Unknown),
            Err(error) => Err(error),
        }
    }
}

fn admit(question: &Question) -> Result<()> {
    if question.area() > MAX_SURVEY {
        return Err(Error::Limit(format!(
            "a survey takes a board of {MAX_SURVEY} cells at most; ask about a smaller one"
        )));
    }
    Ok(())
}

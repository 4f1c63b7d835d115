//! A big plain rectangle in linear time: a chain of blocks from the start to the end, with closed blocks spliced on.

use itertools::{Either, Itertools, iproduct};

use super::canvas::Canvas;
use super::chain::Chain;
use super::is_bare;
use super::patterns::Patterns;
use super::tiling::Tiling;
use crate::question::KNIGHT;
use crate::search::Search;
use crate::{Cell, Question, Result, Tour};

/// On a smaller board, a cover is found sooner than the blocks are solved.
const STAMPING_PAYS: usize = 100_000;

/// A seam without a splice is rare, and other patterns cure it.
const ATTEMPTS: usize = 8;

impl Search<'_> {
    /// The tour, if the board is one for stamping and its colours allow one.
    pub(in crate::search) fn stamp(&mut self) -> Result<Option<Tour>> {
        let question = self.question;
        if !is_bare(question)
            || question.leaper() != KNIGHT
            || question.rows().min(question.cols()) < 6
            || question.area() < STAMPING_PAYS
        {
            return Ok(None);
        }
        (0..ATTEMPTS).find_map(|_| self.stamp_between(choose_ends(question)).transpose()).transpose()
    }

    fn stamp_between(&mut self, [start, end]: [Cell; 2]) -> Result<Option<Tour>> {
        let question = self.question;
        let tiling = Tiling::around(question, start);
        let (first, last) = (tiling.place_of(start), tiling.place_of(end));
        // Down or up the start's band of columns, then along the end's band of rows.
        let spine = between(first.row, last.row).map(|row| Cell::new(row, first.col));
        let order = spine.chain(between(first.col, last.col).map(|col| Cell::new(last.row, col))).dedup().collect_vec();
        let mut patterns = Patterns::new(question, &[], self.random.u64(..), &self.watch);
        let chain = Chain { question, tiling: &tiling, order: Some(&order), end: Some(end) };
        let Some(legs) = chain.from(start, &mut patterns, &self.watch)? else { return Ok(None) };
        self.watch.report(format_args!("stamping {} blocks", tiling.len()))?;
        let mut canvas = Canvas::new(question, &tiling, &legs, &mut patterns)?;

        let is_within = |at: u32, a: u32, b: u32| (a.min(b)..=a.max(b)).contains(&at);
        let is_on_chain = |place: &Cell| {
            (place.col == first.col && is_within(place.row, first.row, last.row))
                || (place.row == last.row && is_within(place.col, first.col, last.col))
        };
        let others =
            iproduct!(1..=tiling.size().0, 1..=tiling.size().1).map(Cell::from).filter(|place| !is_on_chain(place));
        for (turn, place) in others.clone().enumerate() {
            self.watch.tick(turn)?;
            let Some(pattern) = patterns.get(tiling.block(place), None)? else { return Ok(None) };
            canvas.stamp(tiling.block(place), pattern);
        }
        // Each joins its neighbour toward the spine, or along the spine toward the chain. That makes a tree.
        let mut hint = (0, 0);
        for (turn, place) in others.enumerate() {
            self.watch.tick(turn)?;
            let toward = |from: u32, to: u32| if from < to { from + 1 } else { from - 1 };
            let neighbour = match place {
                Cell { row, col } if col == first.col => Cell::new(toward(row, first.row), col),
                Cell { row, col } => Cell::new(row, toward(col, first.col)),
            };
            if !canvas.splice(tiling.block(place), tiling.block(neighbour), &mut hint) {
                return Ok(None);
            }
        }
        self.stats.blocks_solved += patterns.solved();
        (self.stats.blocks_placed, self.stats.splices) = (tiling.len(), tiling.len() - legs.len());
        self.stats.finish("blocks solved by SAT, stamped and spliced");
        canvas.into_tour(&self.watch).map(Some)
    }
}

fn between(from: u32, to: u32) -> impl Iterator<Item = u32> {
    if from <= to { Either::Left(from..=to) } else { Either::Right((to..=from).rev()) }
}

/// Pins a free end close to the other: a move away if the board has an even number of cells, else on the same colour.
fn choose_ends(question: &Question) -> [Cell; 2] {
    let step = |at: u32, by: u32| if at > by { at - by } else { at + by };
    let near = |cell: Cell| Cell::new(step(cell.row, 1), step(cell.col, 2 - question.area() as u32 % 2));
    match question.ends() {
        [Some(start), Some(end)] => [start, end],
        [None, Some(end)] => [near(end), end],
        [start, None] => {
            let start = start.unwrap_or(Cell::new(1, 1));
            [start, near(start)]
        }
    }
}

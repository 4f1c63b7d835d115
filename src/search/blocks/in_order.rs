//! Tours that finish each block before they enter the next, as in Wu and Li's paper. See `docs/paper.md`.

use itertools::Itertools;

use super::canvas::Canvas;
use super::chain::Chain;
use super::is_bare;
use super::patterns::Patterns;
use super::tiling::Tiling;
use crate::question::Motion;
use crate::search::Search;
use crate::{Answer, Cell, Error, Question, QuestionBuilder, Result, Solver, Tour, check};

const DEFAULT_BLOCK: (u32, u32) = (8, 8);
const MAX_BLOCKS: usize = 20_000_000;

/// How the knight may go from block to block: across sides only, or across corners too.
const ACROSS_SIDES: &[(u32, u32)] = &[(0, 1)];
const ACROSS_CORNERS: &[(u32, u32)] = &[(0, 1), (1, 1)];

impl Search<'_> {
    pub(in crate::search) fn block_after_block(&mut self) -> Result<Tour> {
        let question = self.question;
        let tiling = self.tiling()?;
        let cannot =
            |why: &str| Error::undecided(format!("{why}. That is no proof that there is no tour: try --method auto"));
        let choices = end_choices(question, &tiling);
        if choices.is_empty() {
            return Err(cannot("a tour that finishes each block before the next cannot start and end in one block"));
        }
        self.stats.finish("block after block");
        let Some(original) = &self.options.block_tour else {
            let found = self.through_blocks(&tiling, &[], &choices)?;
            return found.ok_or_else(|| cannot("no way through the blocks was found, finishing each before the next"));
        };
        let copies: Vec<Tour> = Motion::all().map(|motion| original.moved(motion)).try_collect()?;
        let copies =
            copies.into_iter().filter(|copy| copy.question().rows() == original.question().rows()).collect_vec();
        // Turned and mirrored copies come in only if the tour as it stands will not do.
        let found = [&copies[..1], &copies]
            .into_iter()
            .find_map(|copies| self.through_blocks(&tiling, copies, &choices).transpose());
        found.transpose()?.ok_or_else(|| {
            cannot("no way was found to join renumbered copies of that tour, as the knight leaves each one a move from where it came in")
        })
    }

    fn tiling(&self) -> Result<Tiling> {
        let question = self.question;
        if !is_bare(question) {
            return Err(Error::Options(
                "--method blocks takes pins, but no holes, clues, moves, wrapping or symmetry; use --method auto"
                    .into(),
            ));
        }
        let mut size = self.options.block.unwrap_or(DEFAULT_BLOCK);
        if let Some(tour) = &self.options.block_tour {
            let own = tour.question();
            size = (own.rows(), own.cols());
            if !tour.is_closed() || !own.holes().is_empty() || own.wrap().is_some() || own.leaper() != question.leaper()
            {
                return Err(Error::Options(
                    "--block-tour needs a closed tour of a whole rectangle, by the same piece".into(),
                ));
            }
            if self.options.block.is_some_and(|block| block != size) {
                return Err(Error::Options(format!("the block tour is {}x{}; leave --block out", size.0, size.1)));
            }
        }
        let block = Question::board(size.0, size.1).build()?;
        if !question.rows().is_multiple_of(size.0) || !question.cols().is_multiple_of(size.1) {
            return Err(Error::undecided(format!(
                "blocks of {}x{} do not tile the board; choose a --block whose sides divide its sides, or --method auto",
                size.0, size.1
            )));
        }
        if question.area() / block.area() > MAX_BLOCKS {
            return Err(Error::Limit(format!("that is more than {MAX_BLOCKS} blocks; choose a larger --block")));
        }
        Ok(Tiling::even(question, size))
    }

    /// Tries orders that are tours of the coarse board, and then looks for an order as it goes.
    fn through_blocks(
        &mut self,
        tiling: &Tiling,
        originals: &[Tour],
        choices: &[[Option<Cell>; 2]],
    ) -> Result<Option<Tour>> {
        let question = self.question;
        let mut patterns = Patterns::new(question, originals, self.random.u64(..), &self.watch);
        let start_place = check::ends(&question.to_builder().open().build()?, true)[0];
        for crossing in [Some(ACROSS_SIDES), Some(ACROSS_CORNERS), Some(ACROSS_CORNERS), None] {
            for (places, alike) in
                &choices.iter().chunk_by(|ends| ends.map(|end| end.map(|cell| tiling.place_of(cell))))
            {
                let order = match crossing {
                    Some(crossing) => match self.order_of_blocks(tiling, crossing, places)? {
                        None => continue,
                        found => found,
                    },
                    None => None,
                };
                let first =
                    order.as_ref().map(|order| order[0]).or(places[0]).unwrap_or_else(|| far_corner(tiling, places[1]));
                for &[pin, end] in alike {
                    let chain = Chain { question, tiling, order: order.as_deref(), end };
                    let is_start = |&cell: &Cell| pin.map_or(start_place.admits(cell), |pin| pin == cell);
                    for start in tiling.block(first).cells().filter(is_start) {
                        self.watch.report(format_args!("leading the knight through {} blocks", tiling.len()))?;
                        if let Some(legs) = chain.from(start, &mut patterns, &self.watch)? {
                            (self.stats.blocks_solved, self.stats.blocks_placed) = (patterns.solved(), legs.len());
                            return Canvas::new(question, tiling, &legs, &mut patterns)?
                                .into_tour(&self.watch)
                                .map(Some);
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// The order of the blocks is itself a tour: of the coarse board, by a piece that steps to a neighbour.
    fn order_of_blocks(
        &mut self,
        tiling: &Tiling,
        crossing: &[(u32, u32)],
        [start, end]: [Option<Cell>; 2],
    ) -> Result<Option<Vec<Cell>>> {
        let (rows, cols) = tiling.size();
        if crossing == ACROSS_SIDES && start.is_none_or(|place| place == Cell::new(1, 1)) && end.is_none() {
            let back_and_forth =
                |row: u32| (1..=cols).map(move |col| Cell::new(row, if row % 2 == 1 { col } else { cols + 1 - col }));
            return Ok(Some((1..=rows).flat_map(back_and_forth).collect()));
        }
        let coarse = QuestionBuilder { start, end, ..Question::board(rows, cols).leaper(0, 1) }.build_for(crossing)?;
        match Search::new(&coarse, &Solver::new().seed(self.random.u64(..)), self.watch.silent()).run()? {
            Answer::Tour(tour) => Ok(Some(tour.cells().collect())),
            _ => Ok(None),
        }
    }
}

/// A corner of the coarse board that does not hold the end.
fn far_corner(tiling: &Tiling, end: Option<Cell>) -> Cell {
    if end == Some(Cell::new(1, 1)) { tiling.size().into() } else { Cell::new(1, 1) }
}

/// The start and the end, where they are to be pinned. A closed tour pins both, to each move that could close it.
fn end_choices(question: &Question, tiling: &Tiling) -> Vec<[Option<Cell>; 2]> {
    let around = |cell: Cell| question.neighbours(cell).map(Some);
    let mut choices = match question.ends() {
        [Some(start), None] if question.is_closed() => around(start).map(|end| [Some(start), end]).collect(),
        [None, Some(end)] if question.is_closed() => around(end).map(|start| [start, Some(end)]).collect(),
        [None, None] if question.is_closed() => tiling
            .block(Cell::new(1, 1))
            .cells()
            .flat_map(|start| around(start).map(move |end| [Some(start), end]))
            .collect(),
        pins => vec![pins],
    };
    let places = |ends: &[Option<Cell>; 2]| ends.map(|end| end.map(|cell| tiling.place_of(cell)));
    choices.retain(|ends| tiling.len() == 1 || !matches!(places(ends), [Some(first), Some(last)] if first == last));
    choices.sort_by_key(places);
    choices
}

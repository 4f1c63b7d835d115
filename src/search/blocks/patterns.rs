//! Tours of single blocks. Each distinct one is found once, and kept.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::tiling::Block;
use crate::search::Search;
use crate::watch::Watch;
use crate::{Answer, Cell, Method, Question, Result, Solver, Tour};

/// A block's size, and its own cells by which the tour enters and leaves; without those, the tour is closed.
type Key = (u32, u32, Option<[Cell; 2]>);

pub(super) struct Patterns<'a> {
    board: &'a Question,
    /// Closed tours to renumber. Without any, SAT solves each block.
    originals: &'a [Tour],
    solver: Solver,
    watch: Watch,
    /// For each cell of the block, row by row, a bit for each direction in which it is joined.
    known: FxHashMap<Key, Option<Vec<u8>>>,
}

impl<'a> Patterns<'a> {
    pub(super) fn new(board: &'a Question, originals: &'a [Tour], seed: u64, watch: &Watch) -> Self {
        let solver = Solver::new().method(Method::Sat).seed(seed);
        Self { board, originals, solver, watch: watch.silent(), known: FxHashMap::default() }
    }

    /// How many blocks SAT has found a tour of.
    pub(super) fn solved(&self) -> usize {
        if self.originals.is_empty() { self.known.values().flatten().count() } else { 0 }
    }

    /// A tour of the block from one of the board's cells to another or, without those, a closed one.
    pub(super) fn get(&mut self, block: Block, ends: Option<[Cell; 2]>) -> Result<Option<&[u8]>> {
        let key = (block.rows, block.cols, ends.map(|ends| ends.map(|cell| block.local(cell))));
        if !self.known.contains_key(&key) {
            let pattern = self.find(key)?.map(|tour| self.joins(&tour, ends.is_none()));
            self.known.insert(key, pattern);
        }
        Ok(self.known[&key].as_deref())
    }

    fn find(&self, (rows, cols, ends): Key) -> Result<Option<Tour>> {
        let (a, b) = self.board.leaper();
        let block = Question::board(rows, cols).leaper(a, b);
        let question = match ends {
            None => block.closed(),
            Some([entry, exit]) if entry == exit && rows * cols > 1 => return Ok(None),
            Some([entry, exit]) if self.originals.is_empty() => block.start(entry).end(exit),
            Some([entry, exit]) => return self.renumbered(entry, exit),
        };
        match Search::new(&question.build()?, &self.solver, self.watch.clone()).run()? {
            Answer::Tour(tour) => Ok(Some(tour)),
            _ => Ok(None),
        }
    }

    fn renumbered(&self, entry: Cell, exit: Cell) -> Result<Option<Tour>> {
        for original in self.originals.iter().filter(|tour| tour.question().is_move(entry, exit)) {
            for (from, to) in [(entry, exit), (exit, entry)] {
                let copy = original.starting_at(from)?;
                if copy.end() == to {
                    return Ok(Some(copy));
                }
            }
        }
        Ok(None)
    }

    fn joins(&self, tour: &Tour, closed: bool) -> Vec<u8> {
        let mut joins = vec![0; tour.question().area()];
        for (from, to) in tour.cells().chain(closed.then(|| tour.start())).tuple_windows() {
            self.board.piece().toggle(&mut joins, tour.question(), from, to);
        }
        joins
    }
}

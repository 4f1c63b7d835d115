//! The families of constraints that restate a question. Nothing here counts or reasons.

use itertools::{Itertools, chain};
use rustc_hash::{FxHashMap, FxHashSet};

use super::script::{Equation, Family, Id, Script, Variable, count};
use crate::check::Board;
use crate::{Cell, Question};

const DEGREE: Family = "\
degree: each cell, row by row, has two moves; an end of an open tour counts as one.
  move_R_C_S_D: the tour makes the move between R,C and S,D, one way or the other.
  start_R_C, end_R_C: R,C is the first cell, or the last.";
const PATH_DEGREE: Family = "\
degree: each cell, row by row, has two moves if it is visited, and else none; an end of an open path counts as one.
  move_R_C_S_D: the path makes the move between R,C and S,D, one way or the other.
  start_R_C, end_R_C, visit_R_C: R,C is the first cell, or the last, or any cell of the path.";
const ENDS: Family = "ends: there is one start, and one end.";
const PINS: Family = "pins: the cells that are given the first number and the last, or their images under a symmetry.";
const REQUIRED: Family = "\
required: the moves that are asked for or join consecutive clues, and their images under a symmetry.";
const FORBIDDEN: Family = "forbidden: the moves that are forbidden, and their images under a symmetry.";
const UNCLOSABLE: Family = "unclosable: the start and the end are not a leap apart.";
const SYMMETRY: Family =
    "symmetry: a move brings its image with it. The image of the start is the end, and vice versa.";
const CUT: Family = "cut: of a set that has some cells and not all, one of the moves that leave it is made.";

pub(super) struct Model<'q> {
    pub(super) question: &'q Question,
    pub(super) board: Board<'q>,
    pub(super) script: Script,
    pub(super) degrees: FxHashMap<Cell, Equation>,
    /// For the start and the end, if the tour is open.
    pub(super) ends: Vec<Equation>,
    pub(super) pins: FxHashMap<Variable, Id>,
}

impl<'q> Model<'q> {
    /// The degrees, the ends and the forbidden moves. The arguments state the other families that they use.
    fn new(question: &'q Question, skips_cells: bool) -> Self {
        let (script, degrees, ends, pins) = Default::default();
        let mut model = Self { question, board: Board::new(question), script, degrees, ends, pins };
        model.script.comment(&format!("knightsat's model of the question {question:#}"));
        for cell in question.cells() {
            let links = count(model.links(cell));
            let degree = if skips_cells {
                model.script.exactly(PATH_DEGREE, links.plus(-2, [Variable::Visit(cell)]), 0)
            } else {
                model.script.exactly(DEGREE, links, 2)
            };
            model.degrees.insert(cell, degree);
        }
        model.state_ends();
        // A path that leaves cells out may lie on a mirror's axis, and then the mirror does not reverse it.
        model.state_pins(&if skips_cells { question.numbered() } else { model.board.numbered.clone() });
        for (a, b) in model.moves().into_iter().filter(|&(a, b)| model.board.is_forbidden(a, b)) {
            model.script.clause(FORBIDDEN, [!Variable::between(a, b)]);
        }
        model
    }

    pub(super) fn of_paths(question: &'q Question) -> Self {
        Self::new(question, true)
    }

    pub(super) fn of_tours(question: &'q Question) -> Self {
        let mut model = Self::new(question, false);
        for &(a, b) in &model.board.required {
            model.script.clause(REQUIRED, [Variable::between(a, b)]);
        }
        if question.is_unclosable() {
            for (a, b) in model.moves() {
                model.script.clause(UNCLOSABLE, [!Variable::Start(a), !Variable::End(b)]);
                model.script.clause(UNCLOSABLE, [!Variable::Start(b), !Variable::End(a)]);
            }
        }
        model
    }

    /// The cells that are a leap away, forbidden or not.
    pub(super) fn around(&self, cell: Cell) -> Vec<Cell> {
        self.board.adjacency.around(cell).sorted().collect()
    }

    /// Each once, with its lesser cell first.
    pub(super) fn moves(&self) -> Vec<(Cell, Cell)> {
        let moves = self.question.cells().flat_map(|a| self.around(a).into_iter().map(move |b| (a, b)));
        moves.filter(|(a, b)| a < b).collect()
    }

    pub(super) fn ends_at(&self, cell: Cell) -> Vec<Variable> {
        if self.question.is_closed() { Vec::new() } else { vec![Variable::Start(cell), Variable::End(cell)] }
    }

    fn links(&self, cell: Cell) -> Vec<Variable> {
        chain(self.around(cell).into_iter().map(|to| Variable::between(cell, to)), self.ends_at(cell)).collect()
    }

    fn state_ends(&mut self) {
        if !self.question.is_closed() {
            for end in [Variable::Start, Variable::End] {
                self.ends.push(self.script.exactly(ENDS, count(self.question.cells().map(end)), 1));
            }
        }
    }

    fn state_pins(&mut self, numbered: &[(Cell, u32)]) {
        if self.question.is_closed() {
            return;
        }
        for &(cell, number) in numbered {
            for (pin, pinned) in [(Variable::Start(cell), 1), (Variable::End(cell), self.question.last_number())] {
                if number == pinned {
                    self.pins.insert(pin, self.script.clause(PINS, [pin]));
                }
            }
        }
    }

    pub(super) fn state_symmetry(&mut self) {
        if self.board.symmetry.is_none() {
            return;
        }
        for (a, b) in self.moves() {
            let (c, d) = (self.board.image(a), self.board.image(b));
            let image = self.board.adjacency.is_leap(c, d).then(|| Variable::between(c, d).into());
            self.script.clause(SYMMETRY, chain([!Variable::between(a, b)], image));
        }
        for cell in self.question.cells() {
            for (end, other) in self.ends_at(cell).into_iter().zip([Variable::End, Variable::Start]) {
                self.script.clause(SYMMETRY, [!end, other(self.board.image(cell)).into()]);
            }
        }
    }

    pub(super) fn state_cut(&mut self, cells: &[Cell]) -> Id {
        let inside: FxHashSet<Cell> = cells.iter().copied().collect();
        let moves = cells.iter().flat_map(|&from| self.around(from).into_iter().map(move |to| (from, to)));
        let leaving = moves.filter(|(_, to)| !inside.contains(to)).map(|(a, b)| Variable::between(a, b)).collect_vec();
        self.script.clause(CUT, leaving)
    }
}

//! Gathers a tour's items as compactly as their kind allows, and hands them to the checker.

use super::tokens::Token;
use super::{Reader, admit_marked, at_line, quoted};
use crate::answer::{Trail, push_within_limit};
use crate::check::{self, HOLE};
use crate::watch::Watch;
use crate::{Cell, Error, Fault, Question, QuestionBuilder, Result, Tour};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Grid,
    Pairs,
    Squares,
}

pub(super) struct Listing {
    kind: Kind,
    /// A grid's numbers, or the first half of a pair.
    numbers: Vec<u32>,
    /// A list's cells as written: squares as rank and file.
    trail: Trail,
    /// The grid's width and the line that set it.
    width: Option<(usize, usize)>,
    rows: usize,
    holes: usize,
}

impl Listing {
    pub(super) fn new(kind: Kind) -> Self {
        Self { kind, numbers: Vec::new(), trail: Trail::default(), width: None, rows: 0, holes: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, item: &Token, line: usize) -> Result<()> {
        match (self.kind, item) {
            (Kind::Grid, &Token::Number(number)) => push_within_limit(&mut self.numbers, number.min(HOLE - 1)),
            (Kind::Grid, Token::Hole) => {
                self.holes += 1;
                admit_marked(self.holes)?;
                push_within_limit(&mut self.numbers, HOLE)
            }
            (Kind::Pairs, &Token::Number(number)) => match self.numbers.pop() {
                Some(row) => self.trail.push(Cell::new(row, number)),
                None => push_within_limit(&mut self.numbers, number),
            },
            (Kind::Squares, &Token::Square { file, rank }) => self.trail.push(Cell::new(rank, file)),
            // The numbers of the moves, as in `#1 d4` or `1. d4`.
            (Kind::Squares, _) => Ok(()),
            (Kind::Grid, _) => {
                Err(at_line(line, "a grid holds numbers and # only; a list needs --input-format algebraic"))
            }
            (Kind::Pairs, _) => Err(at_line(line, "a list of moves holds pairs of numbers only, as in 2,3")),
        }
    }

    /// Ends a row, in which `stray` was a word.
    #[inline]
    pub(super) fn end_row(&mut self, line: usize, stray: Option<&str>) -> Result<()> {
        let found = self.numbers.len() - self.rows * self.width.map_or(0, |(width, _)| width);
        if found == 0 {
            return Ok(());
        }
        let (width, first_line) = *self.width.get_or_insert((found, line));
        let cause = match self.kind {
            Kind::Grid if found == width => {
                self.rows += 1;
                return Ok(());
            }
            Kind::Grid => format!("this row has {found} numbers, but the one on line {first_line} has {width}"),
            _ => "a row has no column after it".to_owned(),
        };
        let stray = stray.map_or_else(String::new, |word| format!(" ({} is not a number)", quoted(word)));
        Err(at_line(
            line,
            format!("{cause}{stray}; write a number for each cell and # for each hole, or ROW,COL a line"),
        ))
    }

    /// Checks the tour. `args` are those in the file's comments.
    pub(super) fn check(self, reader: &Reader, args: &[String]) -> Result<Tour> {
        let asked = |own: QuestionBuilder| reader.asked(own.args(args)?);
        match self.width {
            Some((width, _)) => check_grid(self.numbers, width, asked),
            None if self.trail.len() > 0 => check_list(&self.trail, self.kind, asked),
            None => Err(Error::Input(
                "the file holds no tour: neither a grid of numbers nor a list of cells; a board goes after --board"
                    .into(),
            )),
        }
    }
}

fn check_grid(
    mut numbers: Vec<u32>,
    width: usize,
    asked: impl Fn(QuestionBuilder) -> Result<Question>,
) -> Result<Tour> {
    let (rows, cols) = ((numbers.len() / width) as u32, width as u32);
    let mut own = Question::board(rows, cols);
    let holes = (0..).zip(&numbers).filter(|&(_, &number)| number == HOLE);
    own.holes = holes.map(|(index, _)| Cell::new(index / cols + 1, index % cols + 1)).collect();
    let cell_count = (numbers.len() - own.holes.len()) as u32;
    let question = asked(own)?;

    let largest = numbers.iter().copied().filter(|&number| number != HOLE).max().unwrap_or(0);
    let zeros = numbers.iter().filter(|&&number| number == 0).count() as u32;
    if zeros > 1 && largest == cell_count - zeros {
        return Err(Error::Input(format!("0 stands on {zeros} cells; if it marks the holes, write # for each")));
    }
    if numbers.iter().filter(|&&number| number == largest).count() * largest as usize == cell_count as usize {
        refuse_several(cell_count as usize, largest as usize)?;
    }
    let from_zero = zeros > 0 && !numbers.contains(&cell_count);
    if from_zero {
        numbers.iter_mut().filter(|number| **number < HOLE - 1).for_each(|number| *number += 1);
    }
    let is_line = rows.min(cols) == 1 && cell_count > 2;
    let checked = if (rows, cols) == (question.rows(), question.cols()) {
        check::grid(&question, &numbers).and_then(|cells| Tour::from_cells(&question, cells, &Watch::default()))
    } else {
        Err(Error::fault(format!("the grid is {rows}x{cols}, which is not {question:#}")))
    };
    match checked {
        Err(Error::Faults(_))
            if is_line && (question.rows().min(question.cols()) > 1 || question.directions().len() == 0) =>
        {
            Err(Error::Input(format!(
                "the {cell_count} numbers stand in one line, so they could be a grid's rows run together or a list \
                 of cells; give each row a line, or each cell as ROW,COL"
            )))
        }
        Err(Error::Faults(mut faults)) if from_zero => {
            faults.push(Fault::new(None, "the file counts from 0, so its numbers are one less than these"));
            Err(Error::Faults(faults))
        }
        other => other,
    }
}

fn check_list(trail: &Trail, kind: Kind, asked: impl Fn(QuestionBuilder) -> Result<Question>) -> Result<Tour> {
    let [first, last] = trail.ends().expect("the list has a cell");
    let (mut least, mut most) = (last, last);
    for cell in trail.cells() {
        least = Cell::new(least.row.min(cell.row), least.col.min(cell.col));
        most = Cell::new(most.row.max(cell.row), most.col.max(cell.col));
    }
    let shift = u32::from(kind == Kind::Pairs && least == Cell::new(0, 0));
    let mut question = asked(Question::board(most.row.saturating_add(shift), most.col.saturating_add(shift)))?;
    refuse_several(trail.len(), question.cell_count())?;
    // A list that comes back to its first cell says that it is closed, and must be.
    let returns = trail.len() > 3 && trail.len() > question.cell_count() && first == last;
    if returns {
        question = question.to_builder().closed().build()?;
    }
    let rows = question.rows();
    let place = move |cell: Cell| match kind {
        Kind::Squares => Cell::new((rows + 1).saturating_sub(cell.row), cell.col),
        _ => Cell::new(cell.row.saturating_add(shift), cell.col.saturating_add(shift)),
    };
    Tour::new(&question, trail.cells().take(trail.len() - usize::from(returns)).map(place))
}

/// Refuses `found` cells that would make several tours of `each` cells.
fn refuse_several(found: usize, each: usize) -> Result<()> {
    if each > 2 && found > each && found.is_multiple_of(each) {
        return Err(Error::Input(format!("the file seems to hold {} tours; keep one a file", found / each)));
    }
    Ok(())
}

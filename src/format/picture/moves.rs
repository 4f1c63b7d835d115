//! Draws moves as lines. A move that wraps leaves by one edge and enters by the other.

use std::fmt::Write;

use itertools::{Itertools, iproduct};

use super::sheet::{CELL, INK, Sheet, centre, stroke};
use crate::{Cell, Question, Wrap};

/// The lines of these moves, as SVG path data.
pub(super) fn lines(board: &Question, moves: impl Iterator<Item = (Cell, Cell)>) -> String {
    let (mut data, mut pen) = (String::new(), None);
    for (from, to) in moves {
        let (down, right) = leap(board, from, to);
        let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
        let (dx, dy) = (right as f32 * CELL, down as f32 * CELL);
        // The line once from each copy of its first cell, on the boards laid around this one.
        for start in iproduct!([x, to_x - dx].into_iter().dedup(), [y, to_y - dy].into_iter().dedup()) {
            if pen != Some(start) {
                let _ = write!(data, "M{} {}", start.0, start.1);
            }
            let _ = write!(data, "l{dx} {dy}");
            pen = Some((start.0 + dx, start.1 + dy));
        }
    }
    data
}

/// How far a move goes down and right: the piece's own leap if it crosses each seam once at most, else the shortest.
fn leap(board: &Question, from: Cell, to: Cell) -> (i64, i64) {
    let ways = |from: u32, to: u32, side: u32, wraps: bool| {
        let (by, side) = (i64::from(to) - i64::from(from), i64::from(side));
        [by, by - side * by.signum()].into_iter().take(1 + usize::from(wraps))
    };
    let down = ways(from.row, to.row, board.rows(), board.wrap() == Some(Wrap::Torus));
    let right = ways(from.col, to.col, board.cols(), board.wrap().is_some());
    let rank = |&(down, right): &(i64, i64)| {
        let (a, b) = (down.unsigned_abs() as u32, right.unsigned_abs() as u32);
        ((a.min(b), a.max(b)) != board.leaper(), a + b)
    };
    down.cartesian_product(right).min_by_key(rank).expect("there is a way")
}

/// Arrows for the moves that the question demands.
pub(super) fn demanded(sheet: &mut Sheet, question: &Question) {
    let head = |&(from, to): &(Cell, Cell)| {
        let ((down, right), (x, y)) = (leap(question, from, to), centre(to));
        let back = (-down as f32).atan2(-right as f32);
        let [a, b] = [back - 0.45, back + 0.45].map(|angle| (x + 20.0 * angle.cos(), y + 20.0 * angle.sin()));
        format!("M{:.0} {:.0}L{x} {y}L{:.0} {:.0}", a.0, a.1, b.0, b.1)
    };
    let heads: String = question.moves().iter().map(head).collect();
    sheet.add(stroke(heads, INK, 3.5));
    sheet.add_lines([stroke(lines(question, question.moves().iter().copied()), INK, 3.5)]);
}

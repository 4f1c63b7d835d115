//! Draws the chequered board: its cells, its outline and its coordinates.

use std::fmt::Write;

use itertools::iproduct;
use svg::node::element::Path;

use super::font;
use super::sheet::{CELL, PAPER, PENCIL, Pen, Sheet, centre, rectangle, stroke};
use crate::question::file_name;
use crate::{Cell, Question, Wrap};

const LIGHT: &str = "#f8f2e4";
const DARK: &str = "#e7dcc4";
const EDGE: &str = "#8c8069";
const CHESS_LABEL: &str = "#b0a58e";

pub(super) fn chequer(sheet: &mut Sheet, board: &Question) {
    sheet.add(rectangle((0.0, 0.0), sheet.extent, LIGHT));
    // The dark cells of a row are the dashes of one wide line. As in chess, a1 is dark.
    let rows = (1..=board.rows()).map(|row| {
        let (_, y) = centre(Cell::new(row, 1));
        format!("M{} {y}H{}", ((board.rows() - row) % 2) as f32 * CELL, sheet.extent.0)
    });
    let dark = stroke(rows.collect(), DARK, CELL).set("stroke-dasharray", CELL).set("stroke-linecap", "butt");
    sheet.add(dark);
    tint(sheet, board.holes().iter().copied(), PAPER);
}

/// Fills whole cells with a colour.
pub(super) fn tint(sheet: &mut Sheet, cells: impl Iterator<Item = Cell>, colour: &str) {
    let square = |cell: Cell| {
        let (x, y) = centre(cell);
        format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x - CELL / 2.0, y - CELL / 2.0)
    };
    let squares: String = cells.map(square).collect();
    if !squares.is_empty() {
        sheet.add(Path::new().set("d", squares).set("fill", colour));
    }
}

/// A line wherever a cell meets a hole or the edge. An edge that is joined to another is dotted.
pub(super) fn outline(sheet: &mut Sheet, board: &Question) {
    let (mut walls, mut seams) = (String::new(), String::new());
    let (rows_wrap, cols_wrap) = (board.wrap() == Some(Wrap::Torus), board.wrap().is_some());
    for (row, col) in iproduct!(0..=board.rows(), 0..=board.cols()) {
        // The two lines that end at this cell's bottom right corner.
        let below = (Cell::new(row + 1, col), 'h', rows_wrap && row % board.rows() == 0);
        let beside = (Cell::new(row, col + 1), 'v', cols_wrap && col % board.cols() == 0);
        for (other, along, is_seam) in [below, beside] {
            if board.contains(Cell::new(row, col)) != board.contains(other) {
                let lines = if is_seam { &mut seams } else { &mut walls };
                let _ = write!(lines, "M{} {}{along}-{CELL}", col as f32 * CELL, row as f32 * CELL);
            }
        }
    }
    let width = (sheet.small / 7.0).min(CELL / 6.0);
    sheet.add(stroke(walls, EDGE, width));
    sheet.add(stroke(seams, EDGE, width).set("stroke-dasharray", vec![CELL / 40.0, CELL / 10.0]));
}

/// Rows on the left and columns on top: every one, or every fifth or tenth where all would not fit.
pub(super) fn coordinates(sheet: &mut Sheet, board: &Question) {
    let (size, gap) = (sheet.small, 1.1 * sheet.small);
    let pen = Pen { size, weight: 0.11, colour: PENCIL };
    let needed = font::width(&board.rows().max(board.cols()).to_string(), size) + 1.2 * size;
    let step = [1, 5, 10, 20, 50].into_iter().find(|&step| step as f32 * CELL >= needed).unwrap_or(100);
    let labelled = |side: u32| (1..=side).filter(move |&at| at == 1 || at % step == 0);
    for (row, name) in labelled(board.rows()).map(|row| (row, row.to_string())) {
        sheet.text(&name, (-gap - font::width(&name, size) / 2.0, centre(Cell::new(row, 1)).1), pen);
    }
    for col in labelled(board.cols()) {
        sheet.text(&col.to_string(), (centre(Cell::new(1, col)).0, -gap - size / 2.0), pen);
    }
}

/// Chess notation, fainter, on the other two sides, while the files are single letters.
pub(super) fn chess_coordinates(sheet: &mut Sheet, board: &Question) {
    if board.rows().max(board.cols()) > 26 {
        return;
    }
    let (size, gap, (right, bottom)) = (sheet.small, 1.1 * sheet.small, sheet.extent);
    let pen = Pen { size, weight: 0.11, colour: CHESS_LABEL };
    for (row, name) in (1..=board.rows()).zip((1..=board.rows()).rev().map(|rank| rank.to_string())) {
        sheet.text(&name, (right + gap + font::width(&name, size) / 2.0, centre(Cell::new(row, 1)).1), pen);
    }
    for col in 1..=board.cols() {
        sheet.text(&file_name(col), (centre(Cell::new(1, col)).0, bottom + gap + size / 3.0), pen);
    }
}

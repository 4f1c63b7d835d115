//! The sheet that a picture is drawn on: shapes, lettering, the caption, and the SVG around them.

use std::collections::BTreeSet;

use svg::node::element::{Circle, ClipPath, Definitions, Group, Path, Rectangle, Title, Use};
use svg::{Document, Node};

use super::font;
use crate::{Cell, Question};

/// A cell's side, in the drawing's units. The board's top left corner is the origin.
pub(super) const CELL: f32 = 100.0;

pub(super) const PAPER: &str = "#ffffff";
pub(super) const INK: &str = "#23262f";
pub(super) const PENCIL: &str = "#6d6a66";

pub(super) type Point = (f32, f32);

pub(super) fn centre(cell: Cell) -> Point {
    ((cell.col as f32 - 0.5) * CELL, (cell.row as f32 - 0.5) * CELL)
}

pub(super) fn disc((x, y): Point, radius: f32, fill: &str) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", fill)
}

pub(super) fn rectangle((x, y): Point, (width, height): Point, fill: &str) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("fill", fill)
}

pub(super) fn stroke(data: String, colour: &str, width: f32) -> Path {
    Path::new().set("d", data).set("stroke", colour).set("stroke-width", width)
}

/// How text is set: the height of its capitals, the thickness of its strokes as a share of that, and its colour.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub(super) size: f32,
    pub(super) weight: f32,
    pub(super) colour: &'a str,
}

pub(super) struct Sheet {
    /// The board's width and height.
    pub(super) extent: Point,
    /// The size of small lettering, which grows with the board so as to look the same on every sheet.
    pub(super) small: f32,
    drawing: Group,
    characters: BTreeSet<char>,
    title: String,
    bottom: f32,
}

impl Sheet {
    pub(super) fn new(board: &Question) -> Self {
        let extent = (board.cols() as f32 * CELL, board.rows() as f32 * CELL);
        // A strip's lettering must not dwarf it.
        let scale = extent.0.max(extent.1).min(4.0 * extent.0.min(extent.1));
        let small = (7.0 + scale / 130.0).max(extent.0.max(extent.1) / 500.0).round();
        let drawing = Group::new().set("fill", "none").set("stroke-linecap", "round").set("stroke-linejoin", "round");
        Self {
            extent,
            small,
            drawing,
            characters: BTreeSet::new(),
            title: String::new(),
            bottom: extent.1 + 3.0 * small,
        }
    }

    /// Whether a symbol in a cell can be made out. If not, the whole cell takes its colour.
    pub(super) fn cells_are_legible(&self) -> bool {
        self.small <= 0.6 * CELL
    }

    pub(super) fn add(&mut self, shape: impl Node) {
        self.drawing.append(shape);
    }

    /// Adds lines that are cut off at the board's edge.
    pub(super) fn add_lines(&mut self, lines: impl IntoIterator<Item = Path>) {
        let clipped = Group::new().set("clip-path", format!("url(#{})", self.clip_id()));
        self.add(lines.into_iter().fold(clipped, Group::add));
    }

    /// The size is in the name, so that pictures of different boards can share a web page.
    fn clip_id(&self) -> String {
        format!("board-{}-{}", self.extent.0, self.extent.1)
    }

    /// Sets a line of text with its middle on a point.
    pub(super) fn text(&mut self, text: &str, (x, y): Point, pen: Pen) {
        let (left, top) = (x - font::width(text, pen.size) / 2.0, y - pen.size / 2.0);
        let place = format!("translate({left:.1} {top:.1}) scale({:.3})", pen.size / font::HEIGHT);
        let line = Group::new().set("transform", place).set("aria-label", text).set("stroke", pen.colour);
        let mut line = line.set("stroke-width", format!("{:.2}", pen.weight * font::HEIGHT));
        let mut pen_at = 0.0;
        for character in text.chars() {
            if character != ' ' {
                self.characters.insert(character);
                line.append(
                    Use::new().set("href", format!("#{}", glyph_id(character))).set("x", format!("{pen_at:.1}")),
                );
            }
            pen_at += font::glyph(character).0 + font::TRACKING;
        }
        self.add(line);
    }

    /// Writes a title and a note under the board.
    pub(super) fn caption(&mut self, title: &str, note: &str) {
        self.title = title.to_owned();
        self.bottom += self.small;
        let pens = [
            Pen { size: 1.35 * self.small, weight: 0.125, colour: INK },
            Pen { size: 0.95 * self.small, weight: 0.105, colour: PENCIL },
        ];
        for (text, pen) in [title, note].into_iter().zip(pens) {
            for line in font::wrap(text, pen.size, self.text_width()) {
                let middle = self.next_line(1.9 * pen.size);
                self.text(&line, middle, pen);
            }
            self.bottom += 0.3 * pen.size;
        }
    }

    /// Makes room under all that is drawn, and returns its middle.
    pub(super) fn next_line(&mut self, height: f32) -> Point {
        self.bottom += height;
        (self.extent.0 / 2.0, self.bottom - height / 2.0)
    }

    fn text_width(&self) -> f32 {
        self.extent.0.max(32.0 * self.small)
    }

    pub(super) fn finish(self) -> Document {
        // About 2000 pixels a side, and more where the lettering or the moves would blur.
        let longer_side = self.extent.0.max(self.extent.1);
        let cell_pixels = (CELL * (2000.0 / longer_side).max(10.0 / self.small)).clamp(10.0, 140.0).floor();
        // Margins of whole pixels keep the cells' edges sharp.
        let pixels = |length: f32| (length * cell_pixels / CELL).ceil();
        let side = pixels((self.text_width() - self.extent.0) / 2.0 + 6.0 * self.small);
        let top = pixels(5.0 * self.small);
        let (width, height) = (pixels(self.extent.0) + 2.0 * side, top + pixels(self.bottom + 2.5 * self.small));
        let view = [-side, -top, width, height].map(|length| length * CELL / cell_pixels);

        let glyph = |&character: &char| Path::new().set("id", glyph_id(character)).set("d", font::glyph(character).1);
        let clip = ClipPath::new().set("id", self.clip_id()).add(rectangle((0.0, 0.0), self.extent, PAPER));
        Document::new()
            .set("width", width)
            .set("height", height)
            .set("viewBox", view.to_vec())
            .set("role", "img")
            .add(Title::new(self.title))
            .add(self.characters.iter().map(glyph).fold(Definitions::new().add(clip), Definitions::add))
            .add(rectangle((view[0], view[1]), (view[2], view[3]), PAPER))
            .add(self.drawing)
    }
}

fn glyph_id(character: char) -> String {
    format!("g{}", u32::from(character))
}

//! Lettering. It stays text, so an SVG is set in the viewer's font and widths here are estimates, on the wide side.

use svg::node::element::Text;

use super::shapes::Point;

/// The first is built in for PNG and PDF, and the second has much the same widths.
pub(super) const FONT_FAMILY: &str = "'DejaVu Sans',Verdana,sans-serif";
/// The height of a digit, as a share of the font's size.
const DIGIT_HEIGHT: f32 = 0.73;

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) size: f32,
    pub(super) is_bold: bool,
    pub(super) colour: &'static str,
}

impl Pen {
    pub(super) fn plain(size: f32, colour: &'static str) -> Self {
        Self { size, is_bold: false, colour }
    }

    pub(super) fn bold(size: f32, colour: &'static str) -> Self {
        Self { size, is_bold: true, colour }
    }

    /// This pen, or a smaller one if the text would be wider than `room`.
    pub(super) fn fitting(self, text: &str, room: f32) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    /// A line of text with its middle on a point.
    pub(super) fn write(self, text: &str, middle: Point) -> Text {
        let tenths = |length: f32| (10.0 * length).round() / 10.0;
        let baseline = middle.y + DIGIT_HEIGHT * self.size / 2.0;
        let placed = Text::new(printable(text)).set("x", tenths(middle.x)).set("y", tenths(baseline));
        let line = placed.set("font-size", tenths(self.size)).set("fill", self.colour);
        if self.is_bold { line.set("font-weight", "bold") } else { line }
    }

    pub(super) fn width(self, text: &str) -> f32 {
        let share_of_size = |character: char| match character {
            ' ' | ',' | '.' | ':' | ';' | '\'' | 'i' | 'j' | 'l' => 0.32,
            'f' | 'r' | 't' => 0.41,
            'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.98,
            // From here on are the square scripts of East Asia, and emoji.
            '\u{2e80}'.. => 1.0,
            _ if character.is_uppercase() => 0.76,
            _ if character.is_ascii() => 0.636,
            _ => 0.68,
        };
        let weight = if self.is_bold { 1.1 } else { 1.0 };
        weight * self.size * text.chars().map(share_of_size).sum::<f32>()
    }

    /// The text as lines that fit in `room`: broken at spaces, or anywhere in a script that has none.
    pub(super) fn wrap(self, text: &str, room: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for character in printable(paragraph).chars() {
                line.push(character);
                if self.width(line.trim_end()) > room {
                    let cut = line.rfind(' ').map_or(line.len() - character.len_utf8(), |space| space + 1);
                    let rest = line.split_off(cut);
                    lines.push(line.trim_end().to_owned());
                    line = rest;
                }
            }
            lines.push(line);
        }
        lines.retain(|line| !line.trim().is_empty());
        lines
    }
}

/// The text with a space for each character that XML cannot hold.
pub(super) fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'), " ")
}

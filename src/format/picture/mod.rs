//! Pictures. Whatever is drawn becomes a [`Drawing`], which is painted as SVG; PNG and PDF are made from that.

mod animation;
mod board;
mod canvas;
pub(crate) mod caption;
mod drawing;
#[cfg(any(feature = "png", feature = "pdf"))]
mod fonts;
mod look;
mod marks;
mod moves;
mod pages;
mod path;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod raster;
mod report;
mod rules;
mod shapes;
mod sheet;
mod subjects;
mod text;

use std::io::Write;

pub(crate) use drawing::Drawing;
pub use look::{Look, Style};
pub(crate) use marks::Mark;

use crate::{Error, Format, Question, Result};

const MAX_AREA: usize = 250_000;
const MAX_SIDE: u32 = 1000;

/// What has a picture. A slice of questions is drawn as A4 sheets of puzzles, and one of tours as their solutions.
///
/// ```
/// use knightsat::{Draw, Format, Look, Question, Solver, Style};
///
/// let answer = Solver::new().solve(&Question::board(5, 5).build()?)?;
/// let mut svg = Vec::new();
/// answer.draw(Format::Svg, &Look::new().style(Style::Print).title("Ход конём"), &mut svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains("Ход конём"));
/// # Ok::<(), knightsat::Error>(())
/// ```
pub trait Draw {
    /// Writes the picture as SVG, PNG or PDF.
    ///
    /// # Errors
    ///
    /// For any other format; if writing fails; if [`Format::admit`] or [`Look::admit`] refuses; and for
    /// [`Style::Numbers`] on more than 10,000 cells.
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()>;
}

pub(super) fn admit(question: &Question) -> Result<()> {
    let (rows, cols) = (question.rows(), question.cols());
    if question.area() > MAX_AREA || rows.max(cols) > MAX_SIDE {
        return Err(Error::Limit(format!(
            "a picture of {rows}x{cols} is past the limit of {MAX_AREA} cells and {MAX_SIDE} a side; use a text format"
        )));
    }
    Ok(())
}

/// Refuses a format that is no picture, or that this build leaves out.
pub(super) fn admit_format(format: Format) -> Result<()> {
    let is_built = match format {
        Format::Svg => true,
        Format::Png => cfg!(feature = "png"),
        Format::Pdf => cfg!(feature = "pdf"),
        _ => return Err(Error::Options(format!("the format {format} is no picture; use svg, png or pdf"))),
    };
    if !is_built {
        return Err(Error::Options(format!(
            "this build of knightsat lacks the cargo feature \"{format}\"; turn it on, or use the format svg"
        )));
    }
    Ok(())
}

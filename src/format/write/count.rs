//! Writes a count.

use std::io::Write;

use super::{buffered, json_line};
use crate::{Convention, Count, Error, Format, Result};

impl Count {
    /// Writes the number alone or, as JSON, with what was counted.
    ///
    /// # Errors
    ///
    /// For a picture, or if writing fails.
    pub fn write(&self, format: Format, out: impl Write) -> Result<()> {
        let directed = self.convention == Convention::Directed;
        let classes = if self.convention == Convention::UpToSymmetry { r#","up_to_symmetry":true"# } else { "" };
        buffered(out, |out| match format {
            Format::Json => {
                json_line(&self.question, out, |out| write!(out, r#","directed":{directed}{classes},"count":"{self}""#))
            }
            Format::Svg | Format::Png | Format::Pdf => {
                Err(Error::Options("a count has no picture; use grid or json".into()))
            }
            _ => Ok(writeln!(out, "{self}")?),
        })
    }
}

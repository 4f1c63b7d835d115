//! Writes a count.

use std::io::Write;

use super::json::{VERSION, question_to_json};
use crate::{Convention, Count, Error, Format, Result};

impl Count {
    /// Writes the number alone or, as JSON, with what was counted.
    ///
    /// # Errors
    ///
    /// For a picture, or if writing fails.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        let (question, directed) = (question_to_json(&self.question), self.convention == Convention::Directed);
        Ok(match format {
            Format::Json => {
                writeln!(out, r#"{{"version":{VERSION},"question":{question},"directed":{directed},"count":"{self}"}}"#)
            }
            Format::Svg | Format::Png => return Err(Error::Options("a count has no picture; use grid or json".into())),
            _ => writeln!(out, "{self}"),
        }?)
    }
}

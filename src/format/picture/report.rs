//! The drawing of a tour that is unfinished or faulty.

use std::io::Write;

use itertools::Itertools;

use super::{Draw, Drawing, Look, Mark, caption};
use crate::answer::words::counted;
use crate::{Fault, Format, Report, Result};

/// More would crowd the caption. All are marked on the board.
const MAX_WORDED_FAULTS: usize = 4;

/// What is valid is drawn as its answer. A faulty certificate has no picture, and gives its faults as the error.
impl Draw for Report {
    fn draw(&self, format: Format, look: &Look, out: impl Write) -> Result<()> {
        if let Some(best) = self.best() {
            return best.draw(format, look, out);
        }
        let question = self.question();
        let kind = if self.is_unfinished() { "An unfinished" } else { "A faulty" };
        let drawing = Drawing::new(question, format!("{kind} {}", caption::subject(question)))?;
        let numbered = self.numbered();
        if self.is_valid() || numbered.is_empty() {
            return self.clone().into_answer()?.draw(format, look, out);
        }
        // The faults count as the file does, so the picture must.
        let as_in_file = |(cell, number)| Some((cell, u32::try_from(question.shown(number)).ok()?));
        let drawing = drawing.numbers(numbered.into_iter().filter_map(as_in_file));
        let drawing = if self.is_unfinished() {
            drawing.note(format!("{} to go", counted(question.cell_count() - self.cells().len(), "cell")))
        } else {
            drawing.note(worded(self.faults())).mark(Mark::Fault, "", self.faults().iter().filter_map(Fault::cell))
        };
        drawing.write(format, look, out)
    }
}

fn worded(faults: &[Fault]) -> String {
    let mut lines =
        faults.iter().take(MAX_WORDED_FAULTS).map(|fault| caption::capitalised(&fault.to_string())).collect_vec();
    if faults.len() > MAX_WORDED_FAULTS {
        lines.push("There are more faults".into());
    }
    lines.join("\n")
}

//! What the page is told of any result.

use knightsat::{Answer, Cell, Draw, Format, Look, Question, Report, Result};
use serde::Serialize;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Reply {
    /// As the command spells it.
    pub(crate) question: String,
    pub(crate) cell_count: usize,
    pub(crate) svg: String,
    /// The result as a file: the library's JSON, or a formula in DIMACS.
    pub(crate) file: String,
    /// The result in the library's words.
    pub(crate) lines: Vec<String>,
    /// The legal next cells of a position, the tour that a hint found, or the path in a file.
    pub(crate) cells: Vec<(u32, u32)>,
}

impl Reply {
    pub(crate) fn new(
        question: &Question,
        subject: &impl Draw,
        look: &Look,
        write: impl FnOnce(Format, &mut Vec<u8>) -> Result<()>,
    ) -> Result<Self> {
        Ok(Self {
            question: question.to_string(),
            cell_count: question.cell_count(),
            svg: text(|out| subject.draw(Format::Svg, look, out))?,
            file: text(|out| write(Format::Json, out))?,
            ..Self::default()
        })
    }

    pub(crate) fn of_board(question: &Question, look: &Look) -> Result<Self> {
        Self::new(question, question, look, |format, out| question.write(format, out))
    }

    pub(crate) fn of_answer(answer: &Answer, look: &Look) -> Result<Self> {
        let reply = Self::new(answer.question(), answer, look, |format, out| answer.write(format, out))?;
        Ok(match answer {
            Answer::Tour(_) => reply,
            Answer::None(proof) => reply.saying([proof.reason()]),
            Answer::Unknown(unknown) => reply.saying([unknown.reason()]),
        })
    }

    pub(crate) fn of_report(report: &Report, look: &Look) -> Result<Self> {
        let write = |_, out: &mut Vec<u8>| report.write_json(out);
        // A faulty certificate has no picture.
        if !report.is_valid() && report.cells().is_empty() {
            return Self::new(report.question(), report.question(), look, write);
        }
        Self::new(report.question(), report, look, write)
    }

    pub(crate) fn saying(mut self, lines: impl IntoIterator<Item = impl ToString>) -> Self {
        self.lines.extend(lines.into_iter().map(|line| line.to_string()));
        self
    }

    pub(crate) fn with_cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { cells: cells.into_iter().map(|cell| (cell.row, cell.col)).collect(), ..self }
    }
}

pub(crate) fn text(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes).expect("SVG, JSON and DIMACS are UTF-8"))
}

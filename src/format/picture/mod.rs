//! Pictures.

use super::write::Out;
use crate::{Answer, CellSurvey, Error, Format, Question, Result, SizeSurvey};

pub(super) struct Picture;

pub(super) fn admit(_: &Question) -> Result<()> {
    Err(Error::Options("pictures are not drawn yet".into()))
}

impl Picture {
    pub(super) fn of_answer(answer: &Answer) -> Result<Self> {
        Self::of_question(answer.question())
    }
    pub(super) fn of_question(question: &Question) -> Result<Self> {
        admit(question).map(|()| Self)
    }
    pub(super) fn of_cells(survey: &CellSurvey) -> Result<Self> {
        Self::of_question(survey.question())
    }
    pub(super) fn of_sizes(survey: &SizeSurvey) -> Result<Self> {
        Self::of_question(survey.question())
    }
    pub(super) fn write(self, _: Format, _: &mut Out) -> Result<()> {
        Ok(())
    }
}

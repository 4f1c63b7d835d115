//! Knight's tours with checkable answers: a numbered board, or a proof that there is none.

mod answer;
mod check;
mod count;
mod error;
mod question;
mod watch;

pub use answer::{Answer, CellSurvey, NoTour, SizeSurvey, Tour, Unknown, Verdict};
pub use error::{Cause, Error, Fault, Result};
pub use question::{Cell, Question, QuestionBuilder, Symmetry, Wrap};
pub use watch::{Progress, Stop};

//! A checked proof that a question has no tour.

mod dead_ends;

use std::sync::Arc;

use super::reason;
use crate::check::{self, Certificate};
use crate::watch::Watch;
use crate::{Cell, Question, Result};

/// A proof that a question has no tour: a certificate that has been checked, and what it says in words.
#[derive(Clone, Debug)]
pub struct NoTour {
    question: Question,
    certificate: Arc<Certificate>,
    reason: String,
    marked: check::Region,
}

impl NoTour {
    /// Checks the certificate. The reason is drawn from what the checker found, so it is as true as the verdict.
    pub(crate) fn new(question: &Question, certificate: Certificate, watch: &Watch) -> Result<Self> {
        let finding = check::certificate(question, &certificate, watch)?;
        let (reason, marked) =
            dead_ends::explain(question, &finding).unwrap_or_else(|| reason::explain(question, &finding));
        Ok(Self { question: question.clone(), certificate: Arc::new(certificate), reason, marked })
    }

    /// A guess at a certificate, from the cells that have too few moves to be passed through.
    pub(crate) fn guess_from_dead_ends(question: &Question) -> Option<Certificate> {
        dead_ends::certificate(question)
    }

    /// The question that has no tour.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// Why there is none, in a sentence or two.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The cells that the reason speaks of, if it speaks of any.
    pub fn marked_cells(&self) -> impl Iterator<Item = Cell> {
        self.marked.cells(&self.question)
    }

    pub(crate) fn certificate(&self) -> &Certificate {
        &self.certificate
    }
}

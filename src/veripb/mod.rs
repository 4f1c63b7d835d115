//! Certificates as a pseudo-Boolean model and a proof, for the outside checker VeriPB.
//!
//! Nothing here is trusted. The model restates the question for a reader to audit, and VeriPB checks the rest.

mod bound;
mod counting;
mod model;
mod order;
mod refutation;
mod script;
mod sums;

use itertools::Itertools;

use self::model::Model;
use self::script::{Script, Terms};
use crate::check::{self, BoundCertificate, Certificate};
use crate::watch::Watch;
use crate::{Best, Error, Goal, NoTour, Question, Result};

/// A knight's model takes about 250 bytes a cell.
const MAX_CELLS: usize = 250_000;

const ARITHMETIC: &str = "the proof is plain arithmetic, on a symmetry or on magic sums";

/// The two files that [VeriPB](https://gitlab.com/MIAOresearch/software/VeriPB) 3 checks.
#[derive(Clone, Debug)]
pub struct VeriPb {
    model: String,
    proof: String,
}

impl VeriPb {
    /// The question as constraints in OPB format, in families that its comments explain.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// The proof that the model has no solution.
    pub fn proof(&self) -> &str {
        &self.proof
    }

    /// Unit propagation must now find a contradiction.
    fn conclude(mut script: Script) -> Self {
        let contradiction = script.propagate(Terms::default());
        let proof = format!(
            "pseudo-Boolean proof version 3.0\n{}output NONE ;\nconclusion UNSAT : {contradiction} ;\n\
             end pseudo-Boolean proof ;\n",
            script.proof
        );
        Self { model: script.model, proof }
    }
}

impl NoTour {
    /// The proof in the form that VeriPB checks.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the board has more than 250,000 cells, or if the proof is arithmetic on a symmetry or on
    /// magic sums.
    pub fn to_veripb(&self) -> Result<VeriPb> {
        no_tour(self.question(), self.certificate()).map(VeriPb::conclude)
    }
}

impl Best {
    /// The proof that no path beats the bound, in the form that VeriPB checks. If the bound rests on there being no
    /// tour, it is the proof of that.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if the bound has no certificate or is 0, and as for [`NoTour::to_veripb`].
    pub fn to_veripb(&self) -> Result<VeriPb> {
        let (question, bound) = (self.question(), self.bound());
        require_size(question)?;
        let script = match self.certificate() {
            None => return Err(Error::Limit("the bound rests on an exhaustive search, which leaves no proof".into())),
            Some(_) if bound == 0 => return Err(Error::Limit("a bound of 0 needs no proof".into())),
            Some(BoundCertificate::Cells) if self.goal() == Goal::Turns => bound::fewest_turns(question, bound),
            Some(BoundCertificate::Cells) => bound::most_cells(question, &[], bound),
            Some(BoundCertificate::Weights { weights }) => bound::most_cells(question, weights, bound),
            Some(BoundCertificate::NoTour { certificate }) => no_tour(question, certificate)?,
        };
        Ok(VeriPb::conclude(script))
    }
}

fn require_size(question: &Question) -> Result<()> {
    if question.area() > MAX_CELLS {
        return Err(Error::Limit(format!("the board has over {MAX_CELLS} cells, the limit of a model for VeriPB")));
    }
    Ok(())
}

/// The checker must have accepted the certificate.
fn no_tour(question: &Question, certificate: &Certificate) -> Result<Script> {
    require_size(question)?;
    let mut model = Model::of_tours(question);
    // The proof formula has the empty clause for a clash, so a refutation of it shows nothing.
    let is_clash = check::certificate(question, &Certificate::Clash, &Watch::default()).is_ok();
    match if is_clash { &Certificate::Clash } else { certificate } {
        Certificate::Clash => {
            model.state_numbers(&model.board.numbered.clone(), 0, false)?;
        }
        Certificate::Colours => model.derive_colours(false),
        Certificate::Turn | Certificate::Sums => return Err(Error::Limit(ARITHMETIC.into())),
        Certificate::Separator { cells } => model.derive_separator(cells),
        Certificate::NoCover { weights } => {
            model.derive_free_ends(true);
            model.derive_weights(weights);
        }
        Certificate::Island { cells, weights } => {
            model.state_cut(&cells.cells(question).collect_vec());
            model.derive_free_ends(true);
            model.derive_weights(weights);
        }
        Certificate::Refutation(refutation) => model.derive_refutation(refutation)?,
    }
    Ok(model.script)
}

#[cfg(test)]
mod tests;

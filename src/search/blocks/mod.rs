//! Tours of big rectangles from tours of small ones.

mod canvas;
mod chain;
mod in_order;
mod patterns;
mod stamp;
mod tiling;

use crate::Question;

/// Whether the question asks nothing of a whole rectangle but its ends.
fn is_bare(question: &Question) -> bool {
    question.holes().is_empty() && !question.is_ordered() && question.wrap().is_none() && question.symmetry().is_none()
}

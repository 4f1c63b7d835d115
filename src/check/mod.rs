//! Checks tours and certificates. It shares the question with the search and nothing else.

mod certificate;
mod grid;
mod region;
mod tour;

pub(crate) use certificate::{Certificate, Finding};
pub(crate) use grid::{HOLE, grid};
pub(crate) use region::Region;
pub(crate) use tour::{Faults, tour};

use crate::watch::Watch;
use crate::{Question, Result};

pub(crate) fn certificate<'a>(_: &Question, _: &'a Certificate, _: &Watch) -> Result<Finding<'a>> {
    unimplemented!()
}

//! A question as a DIMACS file for any solver, and the way back from the solver's output.
//!
//! A file's comments hold all that decoding needs, so it stays decodable whatever becomes of its encoding.

mod comments;
mod decode;
mod export;
mod file;
mod refutation;

pub use export::Export;
pub use file::CnfFile;

//! `knightsat._native`: the library, as thinly as Python can call it. `knightsat/_native.pyi` has its types.

mod outcome;
mod reading;
mod solving;
mod task;

use knightsat::{Argument, Cause, Encoding, Error};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arguments, complete_encodings,
        outcome::{Outcome, format_of},
        reading::{Draft, Reader, decode},
        solving::{Listing, Solver},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Each argument of a question: its name, the form of its value, whether it repeats, and what it means.
#[pyfunction]
fn arguments() -> Vec<(&'static str, Option<&'static str>, bool, &'static str)> {
    Argument::all().map(|argument| (argument.name(), argument.value(), argument.repeats(), argument.help())).collect()
}

#[pyfunction]
fn complete_encodings() -> Vec<String> {
    Encoding::all().filter(|encoding| encoding.is_complete()).map(|encoding| encoding.to_string()).collect()
}

fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Io(error) => error.into(),
        Error::Incomplete(Cause::Timeout, _) => PyTimeoutError::new_err(message),
        Error::Incomplete(Cause::Memory, _) => PyMemoryError::new_err(message),
        Error::Incomplete(..) | Error::Solver(_) | Error::Bug(_) => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

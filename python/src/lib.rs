//! The module `satdoku._native`, through which the Python package calls the library.
//!
//! Grids cross as bytes, one to a cell, and nested results as the JSON that the commands print. The
//! Python files beside this crate give them the shapes and the names that users see.

mod audit;
mod bulk;
mod errors;
mod formula;
mod generate;
mod puzzle;
mod questions;
mod stream;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        audit::{audit, audit_encoder},
        bulk::{Rows, canonical_many, check_many, grade_many, rate_many, shuffle_many},
        formula::{decode, dimacs, encode},
        generate::generate,
        puzzle::{Options, Puzzle},
        questions::{
            check, count, diagnose, explain, forced_cells, lesson_page, prove, rate, solve,
            step_picture, verify_files, verify_folder,
        },
        stream::{Stream, hints, solutions},
    };

    #[pyfunction]
    fn version() -> &'static str {
        env!("CARGO_PKG_VERSION")
    }

    /// Runs the `satdoku` command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| satdoku::cli::main(&arguments))
    }
}

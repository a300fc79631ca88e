//! A puzzle's clauses, for another SAT solver, and the way back from that solver's model.

use pyo3::prelude::*;
use satdoku::{
    Dimacs, Numbering,
    cnf::{Comments, DimacsError},
};

use crate::{
    errors::{bad_input, parse, stopped},
    puzzle::{Puzzle, numbers},
    work::{abandonably, patiently, time_limit},
};

/// The keyword arguments of `encode`.
#[derive(FromPyObject)]
pub struct Style {
    encoding: String,
    at_most_one: String,
    numbering: String,
    simplify: bool,
}

/// Has `export` make something of the formula.
fn export<T: Send + 'static>(
    py: Python<'_>,
    style: &Style,
    timeout: Option<f64>,
    export: impl FnOnce(Dimacs) -> Result<T, DimacsError> + Send + 'static,
) -> PyResult<T> {
    let mut dimacs = Dimacs::default();
    dimacs.encoding = parse("encoding", &style.encoding)?;
    dimacs.at_most_one = parse("at_most_one", &style.at_most_one)?;
    dimacs.numbering = parse("numbering", &style.numbering)?;
    dimacs.simplify = style.simplify;
    dimacs.timeout = time_limit(timeout)?;
    abandonably(py, timeout, || export(dimacs))?.map_err(|error| match error {
        DimacsError::Stopped(stop) => stopped(stop),
        other => bad_input(other),
    })
}

#[pyfunction]
pub fn encode(
    py: Python<'_>,
    puzzle: &Puzzle,
    style: Style,
    timeout: Option<f64>,
) -> PyResult<Vec<Vec<i64>>> {
    let puzzle = puzzle.whole()?.clone();
    export(py, &style, timeout, move |dimacs| dimacs.literals(&puzzle))
}

#[pyfunction]
pub fn dimacs(py: Python<'_>, puzzle: &Puzzle, style: Style, comments: &str) -> PyResult<String> {
    let comments: Comments = parse("comments", comments)?;
    let mut text = puzzle.record.unapplied_as_dimacs_comments().into_bytes();
    let puzzle = puzzle.whole()?.clone();
    let text = export(py, &style, None, move |mut dimacs| {
        dimacs.comments = comments;
        dimacs.write(&puzzle, &mut text)?;
        Ok(text)
    })?;
    String::from_utf8(text).map_err(bad_input)
}

/// The solution in a model.
#[pyfunction]
pub fn decode(py: Python<'_>, puzzle: &Puzzle, style: Style, model: Vec<i64>) -> PyResult<Vec<u8>> {
    let numbering: Numbering = parse("numbering", &style.numbering)?;
    let puzzle = puzzle.whole()?;
    let grid = numbering.decode_model(&model, puzzle.shape()).map_err(bad_input)?;
    let judged = patiently(py, None, |solver| solver.judge(puzzle, &grid))?.map_err(stopped)?;
    judged.map_err(|violation| bad_input(format!("the model is no solution: {violation}")))?;
    Ok(numbers(&grid))
}

//! Audits of somebody's clauses, and of a Python function that writes them.

use std::sync::{Arc, mpsc};

use pyo3::prelude::*;
use satdoku::{
    Auditor, Shape, Stop,
    cnf::Program,
    report::{Audit, Remedy},
};
use serde_json::json;

use crate::{
    errors::{bad_input, parse_optional},
    puzzle::{Options, Puzzle},
    work::{PATIENCE, patiently, serving},
};

/// The keyword arguments that both audits take.
#[derive(FromPyObject)]
pub struct Task<'py> {
    puzzle: Option<PyRef<'py, Puzzle>>,
    options: PyRef<'py, Options>,
    numbering: Option<String>,
    variables: Option<String>,
    timeout: Option<f64>,
}

impl Task<'_> {
    fn auditor(&self) -> PyResult<Auditor> {
        let options = &self.options.0;
        let mut auditor = Auditor::default();
        auditor.numbering = parse_optional("numbering", self.numbering.as_deref())?;
        auditor.map = parse_optional("variables", self.variables.as_deref())?;
        auditor.shape = options.shape;
        if let Some(layout) = &options.layout {
            let grid = options.shape.unwrap_or(Shape::CLASSIC);
            auditor.shape = Some(grid.with_layout(layout).map_err(bad_input)?);
        }
        match &self.puzzle {
            Some(puzzle) => auditor.puzzle = Some(puzzle.whole()?.clone()),
            None => auditor.lines = options.lines.clone(),
        }
        Ok(auditor)
    }
}

/// The audit as JSON, and as a report.
fn told(mut audit: Audit, is_of_program: bool) -> (String, String) {
    if let Some(error) = &mut audit.error {
        *error += match audit.remedy {
            Some(Remedy::StateShape) => "; if it is one, give box= too",
            Some(Remedy::StateNumberingAndShape) => {
                "; if it is one, give numbering= and box=, or variables="
            }
            _ => "",
        };
    }
    let mut text = audit.to_text(is_of_program);
    for problem in audit.error.iter().cloned().chain(audit.stop.as_ref().map(Stop::to_string)) {
        text += &format!("{problem}\n");
    }
    (json!(audit).to_string(), text)
}

#[pyfunction]
pub fn audit(py: Python<'_>, dimacs: &str, task: Task<'_>) -> PyResult<(String, String)> {
    let mut auditor = task.auditor()?;
    patiently(py, task.timeout.or(Some(PATIENCE)), |solver| {
        auditor.solver = solver;
        told(auditor.audit(dimacs), false)
    })
}

/// A test puzzle's rows, and where to send its formula or a sentence on how the function failed.
type Call = (Vec<Vec<u32>>, mpsc::Sender<Result<String, String>>);

/// The digits in each row, with 0 for an empty cell.
fn rows_of(puzzle: &satdoku::Puzzle) -> Vec<Vec<u32>> {
    let mut rows = vec![Vec::new(); puzzle.shape().rows()];
    for cell in puzzle.shape().cells() {
        let digit = puzzle.givens().get(cell);
        rows[cell.row() - 1].push(digit.map_or(0, |digit| digit.get().into()));
    }
    rows
}

/// `encoder` takes rows, and returns whether it succeeded, with DIMACS or else what went wrong. It
/// is called on the caller's thread, where Ctrl-C and a debugger can reach it.
#[pyfunction]
pub fn audit_encoder(
    py: Python<'_>,
    encoder: Py<PyAny>,
    task: Task<'_>,
) -> PyResult<(String, String)> {
    let mut auditor = task.auditor()?;
    let serve = |(rows, reply): Call| {
        let (is_sound, text): (bool, String) =
            Python::attach(|py| encoder.call1(py, (rows,))?.extract(py))?;
        let _ = reply.send(if is_sound { Ok(text) } else { Err(text) });
        Ok(())
    };
    serving(py, task.timeout.or(Some(PATIENCE)), serve, |solver, calls| {
        let program = Program::of_function(Arc::new(move |puzzle: &satdoku::Puzzle| {
            let (reply, replies) = mpsc::channel();
            // Nobody answers once the caller has been interrupted.
            let _ = calls.send((rows_of(puzzle), reply));
            replies.recv().unwrap_or_else(|_| Err(Stop::Cancelled.to_string()))
        }));
        auditor.solver = solver;
        told(auditor.audit_program(&program), true)
    })
}

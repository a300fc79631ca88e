//! The questions about one puzzle that have one answer.

use std::{collections::BTreeMap, path::PathBuf};

use pyo3::{exceptions::PyOSError, prelude::*, pybacked::PyBackedStr};
use satdoku::{
    Batch, Certificate, Encoding, Lesson, Level, Setter, Solver, Stop, Verdict,
    cnf::{CertificateError, Focus, Strategy},
    internal::Stated,
    report::{Claim, Explanation, Improper},
};
use serde_json::json;

use crate::{
    errors::{advised, bad_input, parse, parse_optional, stopped},
    puzzle::{Puzzle, numbers},
    work::{abandonably, briefly, patiently},
};

type Grids = Vec<Vec<u8>>;

/// A result can say that time ran out, but not that the puzzle was refused.
fn refuse_too_large(stop: Option<&Stop>) -> PyResult<()> {
    match stop {
        Some(Stop::TooLarge) => Err(stopped(Stop::TooLarge)),
        _ => Ok(()),
    }
}

#[derive(IntoPyObject)]
pub struct Checked {
    /// The verdict by the rules that were applied.
    verdict: &'static str,
    /// Up to two solutions.
    solutions: Grids,
    stated_solution_ok: Option<bool>,
    stated_solution_fault: Option<String>,
}

#[pyfunction]
pub fn check(py: Python<'_>, puzzle: &Puzzle, timeout: Option<f64>) -> PyResult<Checked> {
    let (answer, stated) = briefly(py, puzzle.applied(), timeout, |solver| {
        let batch = Batch::new(solver);
        let answer = batch.check([puzzle.applied()]).remove(0);
        let stated = Stated::judge(batch.solver(), &puzzle.record, answer.solution(), advised);
        (answer, stated)
    })?;
    refuse_too_large(answer.stop())?;
    Ok(Checked {
        verdict: answer.verdict().name(),
        solutions: answer.solutions().map(numbers).collect(),
        stated_solution_ok: stated.is_right(),
        stated_solution_fault: stated.fault().map(str::to_owned),
    })
}

#[pyfunction]
pub fn solve(py: Python<'_>, puzzle: &Puzzle, timeout: Option<f64>) -> PyResult<Option<Vec<u8>>> {
    let applied = puzzle.applied();
    let answer =
        briefly(py, applied, timeout, |solver| Batch::new(solver).check([applied]).remove(0))?;
    if puzzle.record.is_partial() {
        // As on the command line, a stated solution that is the only one stands by itself.
        let stated = puzzle.record.stated_solution().and_then(Result::ok);
        if answer.verdict() != Verdict::Unique || stated.as_ref() != answer.solution() {
            puzzle.whole()?;
        }
    }
    match (answer.solution(), answer.stop()) {
        (None, Some(stop)) => Err(stopped(stop.clone())),
        (solution, _) => Ok(solution.map(numbers)),
    }
}

#[pyfunction]
pub fn forced_cells(
    py: Python<'_>,
    puzzle: &Puzzle,
    level: &str,
    timeout: Option<f64>,
) -> PyResult<Option<Vec<u8>>> {
    let level: Level = parse("by", level)?;
    let puzzle = puzzle.whole()?;
    let forced = briefly(py, puzzle, timeout, |solver| {
        Batch::new(solver).forced([puzzle], level).remove(0)
    })?;
    match forced.stop {
        Some(stop) => Err(stopped(stop)),
        None => Ok(forced.grid.as_ref().map(numbers)),
    }
}

/// How many solutions were found, and whether that is all of them.
#[pyfunction]
pub fn count(
    py: Python<'_>,
    puzzle: &Puzzle,
    limit: Option<u64>,
    timeout: Option<f64>,
) -> PyResult<(u64, bool)> {
    let puzzle = puzzle.whole()?;
    let count =
        patiently(py, timeout, |solver| Batch::new(solver).count([puzzle], limit).remove(0))?;
    match count.stop {
        Some(stop) => Err(stopped(stop)),
        None => Ok((count.found, count.complete)),
    }
}

#[pyfunction]
pub fn rate(
    py: Python<'_>,
    puzzle: &Puzzle,
    timeout: Option<f64>,
) -> PyResult<(f64, &'static str)> {
    let puzzle = puzzle.whole()?;
    let rating =
        briefly(py, puzzle, timeout, |solver| Batch::new(solver).rate([puzzle]).remove(0))?;
    let rating = rating.map_err(|improper| match improper {
        Improper::Stopped(stop) => stopped(stop),
        _ => bad_input(format!("{improper}, and so no rating")),
    })?;
    Ok((rating.get(), rating.difficulty().name()))
}

/// The fields of the diagnosis as JSON, and its sentences.
#[pyfunction]
pub fn diagnose(
    py: Python<'_>,
    puzzle: &Puzzle,
    attempt: Option<&Puzzle>,
    clues: Vec<PyBackedStr>,
    timeout: Option<f64>,
) -> PyResult<(String, Vec<String>)> {
    let kinds = clues.iter().map(|kind| parse("clues", kind)).collect::<PyResult<_>>()?;
    let symbols = puzzle.record.symbols();
    let puzzle = puzzle.whole()?;
    let attempt = attempt.map(Puzzle::applied);
    if attempt.is_some_and(|attempt| !attempt.shape().has_cells_of(puzzle.shape())) {
        return Err(bad_input("the attempt must have the puzzle's size"));
    }
    let diagnosis = patiently(py, timeout, |solver| {
        let setter = Setter::new(solver).offering(kinds);
        match attempt {
            Some(attempt) => setter.diagnose_attempt(puzzle, attempt),
            None => setter.diagnose(puzzle),
        }
    })?;
    refuse_too_large(diagnosis.stop.as_ref())?;
    let mut sentences = diagnosis.explain(puzzle, symbols, false).sentences;
    if let Some(mistakes) = &diagnosis.mistakes {
        sentences.extend(Explanation::of_mistakes(mistakes.as_deref(), symbols).sentences);
    }
    let texts = sentences.into_iter().map(|sentence| sentence.text).collect();
    Ok((json!(diagnosis.to_fields(symbols)).to_string(), texts))
}

/// Works out a lesson, and has `tell` make something of it.
fn with_lesson<T: Send>(
    py: Python<'_>,
    puzzle: &Puzzle,
    (encoding, search): (&str, Option<&str>),
    timeout: Option<f64>,
    tell: impl FnOnce(&Lesson<'_>) -> T + Send,
) -> PyResult<T> {
    let encoding: Encoding = parse("encoding", encoding)?;
    let search: Option<Strategy> = parse_optional("search", search)?;
    let symbols = puzzle.record.symbols();
    let puzzle = puzzle.whole()?;
    patiently(py, timeout, |solver: Solver| {
        let lesson = Lesson::with_search(puzzle, symbols, encoding, search, &solver.started());
        refuse_too_large(lesson.stop())?;
        Ok(tell(&lesson))
    })?
}

/// The lesson as text, and as JSON.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    puzzle: &Puzzle,
    encoding: &str,
    search: Option<&str>,
    focus: &str,
    timeout: Option<f64>,
) -> PyResult<(String, String)> {
    let focus: Focus = parse("focus", focus)?;
    if let Focus::Cell(cell) = focus {
        puzzle.check_cell(cell)?;
    }
    with_lesson(py, puzzle, (encoding, search), timeout, |lesson| {
        let text = lesson.to_text_with_advice(focus, "focus=\"everything\" tells them");
        (text, json!(lesson).to_string())
    })
}

#[pyfunction]
pub fn lesson_page(
    py: Python<'_>,
    puzzle: &Puzzle,
    encoding: &str,
    search: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<String> {
    let title = puzzle.record.title();
    with_lesson(py, puzzle, (encoding, search), timeout, |lesson| lesson.to_html(title))
}

/// The picture of the step of the hints that has this text.
#[pyfunction]
pub fn step_picture(
    py: Python<'_>,
    puzzle: &Puzzle,
    attempt: Option<&Puzzle>,
    text: &str,
) -> PyResult<Option<String>> {
    patiently(py, None, |solver| {
        let Puzzle { record } = puzzle;
        let position = attempt.map(Puzzle::applied).or(record.position().ok());
        let mut hints = solver.hints(puzzle.applied(), position, record.symbols()).ok()?;
        hints.by_ref().map_while(Result::ok).find(|step| step.text == text)?;
        hints.to_svg(record.caption())
    })
}

/// What a certificate claims: its verdict, and its puzzle as a rules file.
fn claimed(claim: &Claim) -> (&'static str, String) {
    (claim.verdict.name(), claim.to_rules())
}

fn of_certificate(error: CertificateError) -> PyErr {
    match error {
        CertificateError::Io { .. } | CertificateError::Occupied(_) => {
            PyOSError::new_err(error.to_string())
        }
        _ => bad_input(error),
    }
}

type Files = BTreeMap<String, Vec<u8>>;

/// The verdict, the solutions and the files of a certificate, which is saved if there is a folder.
#[pyfunction]
pub fn prove(
    py: Python<'_>,
    puzzle: &Puzzle,
    folder: Option<PathBuf>,
    timeout: Option<f64>,
) -> PyResult<(&'static str, Grids, Files)> {
    let unapplied = puzzle.record.unapplied();
    let puzzle = puzzle.whole()?;
    let prove = |solver| Certificate::prove_without(unapplied, puzzle, &solver);
    let certificate = patiently(py, timeout, prove)?.map_err(stopped)?;
    if let Some(folder) = folder {
        py.detach(|| certificate.save(folder)).map_err(of_certificate)?;
    }
    let Claim { verdict, solutions, .. } = certificate.claim();
    let files = certificate.files().into_iter().map(|(name, bytes)| (name.to_owned(), bytes));
    Ok((verdict.name(), solutions.iter().map(numbers).collect(), files.collect()))
}

#[pyfunction]
pub fn verify_files(
    py: Python<'_>,
    files: Files,
    timeout: Option<f64>,
) -> PyResult<(&'static str, String)> {
    let verified = abandonably(py, timeout, || satdoku::verify_files(&Vec::from_iter(files)))?;
    Ok(claimed(&verified.map_err(of_certificate)?))
}

#[pyfunction]
pub fn verify_folder(
    py: Python<'_>,
    folder: PathBuf,
    timeout: Option<f64>,
) -> PyResult<(&'static str, String)> {
    let verified = abandonably(py, timeout, || satdoku::verify(folder))?;
    Ok(claimed(&verified.map_err(of_certificate)?))
}

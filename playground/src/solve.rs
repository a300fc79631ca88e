//! The verdict, the forced cells and the diagnosis. All go by the rules that were applied, and the
//! page knows from reading the puzzle whether those are all.

use satdoku::{Level, Setter, Solver, Stop, internal::indices, report::Finding};
use serde_json::{Value, json};

use crate::{
    document::Document,
    reply::Reply,
    scene::{digits_of, marks_of},
};

pub fn check(document: &Document) -> Reply {
    let answer = Solver::new().check(&document.sheet()?.puzzle).known()?;
    let solutions = Vec::from_iter(answer.solutions().map(digits_of));
    Ok(json!({ "verdict": answer.verdict(), "solutions": solutions }))
}

/// The candidates that a level leaves, or `null` if it finds a contradiction.
pub fn forced(document: &Document, level: &str) -> Reply {
    let level: Level = level.parse()?;
    let forced = Solver::new().candidates(&document.sheet()?.puzzle, level);
    finished(forced.stop.as_ref())?;
    Ok(json!(forced.candidates.as_ref().map(marks_of)))
}

/// The diagnosis in sentences, and the cells of the clues that conflict.
pub fn diagnose(document: &Document) -> Reply {
    let sheet = document.sheet()?;
    let diagnosis = Setter::new(Solver::new()).diagnose(&sheet.puzzle);
    finished(diagnosis.stop.as_ref())?;
    let told = diagnosis.explain(&sheet.puzzle, sheet.symbols(), sheet.record().is_partial());
    let sentences = told.sentences.iter().map(|sentence| sentence.text.as_str());
    let conflict = match diagnosis.finding {
        Finding::Unsolvable { .. } => indices(sheet.puzzle.shape(), told.cells.iter().copied()),
        _ => Vec::new(),
    };
    Ok(json!({ "sentences": Value::from_iter(sentences), "conflict": conflict }))
}

/// The page sets no time limit, so work stops only for a reason that it must show as an error.
fn finished(stop: Option<&Stop>) -> Result<(), Stop> {
    stop.cloned().map_or(Ok(()), Err)
}

//! The library's side of the playground. The page's worker passes a request in as JSON, and gets
//! JSON back.
//!
//! Nothing is kept between requests, so the page can stop any work by ending the worker.

mod learn;
mod save;
mod solve;
mod source;

use std::time::Duration;

use satdoku::{Auditor, Dimacs, Encoding, Solver, io::TextEncoding};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use source::{Reply, Source, failure};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    /// The text of the bytes that come with the request.
    Text,
    Read(Source),
    Edit {
        source: Source,
        cell: usize,
        digit: Option<usize>,
    },
    Check {
        source: Source,
    },
    Forced {
        source: Source,
        level: String,
    },
    Diagnose {
        source: Source,
    },
    Save {
        source: Source,
        kind: save::Kind,
    },
    Hint {
        source: Source,
        number: usize,
    },
    Trace {
        setup: learn::Setup,
        strategy: String,
        moves: Vec<String>,
    },
    WrongGrid(learn::Setup),
    Clauses {
        setup: learn::Setup,
        variable: usize,
    },
    Audit {
        formula: String,
        source: Option<Source>,
    },
    FaultyFormula,
}

/// Answers one request. A failure is an object with `error`, and for a fault in the text its
/// `place`.
#[wasm_bindgen]
pub fn answer(request: &str, bytes: &[u8]) -> String {
    let reply =
        serde_json::from_str(request).map_err(Box::from).and_then(|request| reply(request, bytes));
    reply.unwrap_or_else(|error| failure(&*error)).to_string()
}

fn reply(request: Request, bytes: &[u8]) -> Reply {
    match request {
        Request::Text => Ok(json!({ "text": TextEncoding::default().read_whole(bytes)? })),
        Request::Read(source) => solve::read(&source),
        Request::Edit { source, cell, digit } => solve::edit(&source, cell, digit),
        Request::Check { source } => solve::check(&source),
        Request::Forced { source, level } => solve::forced(&source, &level),
        Request::Diagnose { source } => solve::diagnose(&source),
        Request::Save { source, kind } => save::save(&source, kind),
        Request::Hint { source, number } => solve::hint(&source, number),
        Request::Trace { setup, strategy, moves } => setup.trace(&strategy, &moves),
        Request::WrongGrid(setup) => {
            let solver = Solver::new().timeout(Duration::from_secs(20));
            setup.with(solver, |experiment| Ok(experiment.wrong_grid()?))
        }
        Request::Clauses { setup, variable } => {
            setup.with(Solver::new(), |experiment| Ok(experiment.clauses_with(variable)?))
        }
        Request::Audit { formula, source } => audit(&formula, source.as_ref()),
        Request::FaultyFormula => faulty_formula(),
    }
}

fn audit(formula: &str, source: Option<&Source>) -> Reply {
    let mut auditor = Auditor::default();
    let wanted = source.map(Source::puzzle).transpose()?;
    auditor.puzzle = wanted.as_ref().map(|(puzzle, _)| puzzle.clone());
    let mut audit = auditor.audit(formula);
    if let Some((_, record)) = &wanted {
        audit.qualify(record);
    }
    let mut board = None;
    if let Some(givens) = audit.puzzle.clone() {
        // The board shows the file's givens, with the wanted rules if those are for such a grid.
        let ruled = auditor.puzzle.and_then(|puzzle| puzzle.with_givens(givens.clone()).ok());
        let shown = ruled.unwrap_or_else(|| givens.into());
        board = Some(satdoku::internal::board(&shown, &satdoku::Symbols::NUMBERS));
    }
    Ok(json!({ "audit": audit, "accepted": audit.accepts, "board": board }))
}

/// A 4x4 formula with a common slip: the boxes are forgotten.
fn faulty_formula() -> Reply {
    let mut dimacs = Dimacs::default();
    dimacs.encoding = Encoding::Efficient;
    let mut clauses = dimacs.clauses(&"1...............".parse()?)?;
    clauses.retain(|clause| !clause.says.starts_with("box"));
    let mut text = format!("c A 4x4 with a slip in it.\np cnf 64 {}\n", clauses.len());
    for clause in &clauses {
        for literal in &clause.literals {
            text += &format!("{literal} ");
        }
        text += "0\n";
    }
    Ok(json!({ "text": text }))
}

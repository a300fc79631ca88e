//! The library's side of the playground. The page's worker passes a request in as JSON, and gets
//! JSON back. `web/questions.d.ts` has the fields of each request and reply.
//!
//! Nothing is kept between requests, so the page can stop any work by ending the worker.

mod audit;
mod clues;
mod comments;
mod document;
mod file;
mod learn;
mod play;
mod reply;
mod save;
mod scene;
mod set;
mod solve;

use satdoku::{
    Encoding, ReadOptions, Reader,
    internal::palette,
    io::{Remedy, TextEncoding},
    rules::LayoutName,
};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use document::Document;
use reply::{Reply, failure};

/// A text area with more characters than this makes the page slow.
const LONGEST_TEXT: usize = 4_000_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    /// The text of the bytes that come with the request.
    Open {},
    /// What the page offers in its lists.
    Choices {},
    Read {
        document: Document,
    },
    File {
        document: Document,
    },
    Compose(set::Pointing),
    Check {
        document: Document,
    },
    Forced {
        document: Document,
        level: String,
    },
    Diagnose {
        document: Document,
    },
    Mistakes(play::Game),
    Hint(play::Game),
    Outline(learn::Search),
    Trace {
        search: learn::Search,
        page: usize,
    },
    WrongGrid(learn::Setup),
    Constraints {
        setup: learn::Setup,
        variable: usize,
    },
    Audit(audit::Request),
    FaultyFormula {},
    Save(save::Request),
}

/// Answers one request, with an object that has a `value` or else a `failure`.
#[wasm_bindgen]
pub fn answer(request: &str, bytes: &[u8]) -> String {
    let request = serde_json::from_str(request).map_err(Box::from);
    let outcome = match request.and_then(|request| reply(request, bytes)) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "failure": failure(&*error) }),
    };
    outcome.to_string()
}

fn reply(request: Request, bytes: &[u8]) -> Reply {
    match request {
        Request::Open {} => open(bytes),
        Request::Choices {} => Ok(
            json!({ "tools": palette(), "layouts": LayoutName::ALL, "encodings": Encoding::ALL }),
        ),
        Request::Read { document } => set::read(&document),
        Request::File { document } => Ok(file::whole_text(&document)?.into()),
        Request::Compose(pointing) => pointing.compose(),
        Request::Check { document } => solve::check(&document),
        Request::Forced { document, level } => solve::forced(&document, &level),
        Request::Diagnose { document } => solve::diagnose(&document),
        Request::Mistakes(game) => game.mistakes(),
        Request::Hint(game) => game.hint(),
        Request::Outline(search) => search.outline(),
        Request::Trace { search, page } => search.trace(page),
        Request::WrongGrid(setup) => setup.wrong_grid(),
        Request::Constraints { setup, variable } => setup.constraints_with(variable),
        Request::Audit(request) => request.audit(),
        Request::FaultyFormula {} => audit::faulty_formula(),
        Request::Save(request) => request.save(),
    }
}

/// Decodes a file, and tells what kind of thing it holds.
fn open(bytes: &[u8]) -> Reply {
    let text = TextEncoding::default().read_whole(bytes)?;
    if text.len() > LONGEST_TEXT {
        return Err("this page takes up to 4 MB of text; the command line takes more".into());
    }
    let first = Reader::new(text.as_bytes(), ReadOptions::default()).next();
    let kind = match first.map(|record| record?.into_puzzle()) {
        Some(Ok(_)) => "puzzle",
        Some(Err(error)) if error.remedies().contains(&Remedy::SolveTheFormula) => "formula",
        _ => "unclear",
    };
    Ok(json!({ "text": text, "kind": kind }))
}

//! The files and the link that the Solve view can save.

use satdoku::{
    Dimacs, Encoding, Lesson, Solver,
    io::{self, Handout},
};
use serde::Deserialize;
use serde_json::json;

use crate::source::{Reply, Source};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Dimacs,
    Svg,
    Lesson,
    Link,
}

/// The text to save, as `out`, and any `warnings` about it.
pub fn save(source: &Source, kind: Kind) -> Reply {
    let (puzzle, record) = source.puzzle()?;
    let symbols = record.symbols();
    let solver = Solver::new();
    let mut warnings = Vec::new();
    let out = match kind {
        Kind::Dimacs => {
            let mut out = record.unapplied_as_dimacs_comments().into_bytes();
            Dimacs::default().write(&puzzle, &mut out)?;
            String::from_utf8(out)?
        }
        Kind::Svg => io::picture(&puzzle, puzzle.givens(), symbols, record.caption())?,
        Kind::Lesson => {
            let lesson = Lesson::new(&puzzle, symbols, Encoding::default(), &solver);
            let proviso = record.is_partial().then(|| {
                let parts = record.unapplied_in_brief();
                format!("Worked out by the rules applied. Not applied: {parts}")
            });
            match lesson.page_and_stop(record.title(), proviso.as_deref()) {
                (page, None) => page,
                (_, Some(stop)) => return Err(stop.into()),
            }
        }
        Kind::Link => {
            let handout = Handout::new(&puzzle, puzzle.givens(), Some(&record), &solver)?;
            let fpuzzles = handout.to_fpuzzles()?;
            let caveats = handout.caveat().into_iter().chain(&fpuzzles.caveat);
            warnings.extend(caveats.map(ToString::to_string));
            fpuzzles.to_link()
        }
    };
    Ok(json!({ "out": out, "warnings": warnings }))
}

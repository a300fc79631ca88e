//! The files and the link that the page can save.

use satdoku::{Dimacs, Lesson, Solver, internal::picture_with_notes, io::Handout};
use serde::Deserialize;
use serde_json::json;

use crate::{
    document::{Document, Sheet},
    file,
    reply::{Outcome, Reply},
    scene::Scene,
};

#[derive(Deserialize)]
pub struct Request {
    document: Document,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Kind {
    File,
    Dimacs { encoding: String },
    Picture { scene: Scene },
    Lesson { encoding: String, strategy: Option<String> },
    Link,
}

impl Request {
    /// The `text` to save, and any `warnings` about it.
    pub fn save(&self) -> Reply {
        let mut warnings = Vec::new();
        let sheet = || self.document.sheet();
        let text = match &self.kind {
            Kind::File => file::whole_text(&self.document)?,
            Kind::Dimacs { encoding } => dimacs(&sheet()?, encoding)?,
            Kind::Picture { scene } => picture(&sheet()?, scene)?,
            Kind::Lesson { encoding, strategy } => {
                lesson(&sheet()?, encoding, strategy.as_deref())?
            }
            Kind::Link => link(&sheet()?, &mut warnings)?,
        };
        Ok(json!({ "text": text, "warnings": warnings }))
    }
}

fn dimacs(sheet: &Sheet, encoding: &str) -> Outcome<String> {
    let mut dimacs = Dimacs::default();
    dimacs.encoding = encoding.parse()?;
    let mut out = sheet.record().unapplied_as_dimacs_comments().into_bytes();
    dimacs.write(&sheet.puzzle, &mut out)?;
    Ok(String::from_utf8(out)?)
}

fn picture(sheet: &Sheet, scene: &Scene) -> Outcome<String> {
    let notes = scene.to_notes(sheet.puzzle.shape())?;
    Ok(picture_with_notes(&sheet.puzzle, &notes, sheet.symbols(), sheet.record().caption())?)
}

fn lesson(sheet: &Sheet, encoding: &str, strategy: Option<&str>) -> Outcome<String> {
    let record = sheet.record();
    let strategy = strategy.map(str::parse).transpose()?;
    let solver = Solver::new();
    let lesson =
        Lesson::with_search(&sheet.puzzle, sheet.symbols(), encoding.parse()?, strategy, &solver);
    let proviso = record.is_partial().then(|| {
        format!("Worked out by the rules applied. Not applied: {}", record.unapplied_in_brief())
    });
    match lesson.page_and_stop(record.title(), proviso.as_deref()) {
        (page, None) => Ok(page),
        (_, Some(stop)) => Err(stop.into()),
    }
}

fn link(sheet: &Sheet, warnings: &mut Vec<String>) -> Outcome<String> {
    let puzzle = &sheet.puzzle;
    let handout = Handout::new(puzzle, puzzle.givens(), Some(&sheet.original), &Solver::new())?;
    let fpuzzles = handout.to_fpuzzles()?;
    let caveats = handout.caveat().into_iter().chain(&fpuzzles.caveat);
    warnings.extend(caveats.map(ToString::to_string));
    Ok(fpuzzles.to_link())
}

//! Reads the puzzle that is on screen, and writes the line of a clue that a setter points at.

use satdoku::{
    Puzzle, Record,
    internal::{board, boxes_beside, palette, rules_for_players},
    rules::{Digits, Marks},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    document::{Document, Sheet},
    reply::{Outcome, Reply, failure},
    scene::{cell_at, digits_of, marks_of},
};

/// How many puzzles the text has, and the one on screen or why it cannot be read.
pub fn read(document: &Document) -> Reply {
    let entries = document.entries()?;
    let sheet = document.chosen(&entries).and_then(|entry| document.sheet_of(entry));
    Ok(match sheet.and_then(|sheet| describe(&sheet, document)) {
        Ok(sheet) => json!({ "count": entries.len(), "sheet": sheet }),
        Err(error) => json!({ "count": entries.len(), "failure": failure(&*error) }),
    })
}

fn describe(sheet: &Sheet, document: &Document) -> Reply {
    let record = sheet.record();
    let position = sheet.original.position().map_err(Clone::clone)?;
    Ok(json!({
        "board": board(&sheet.puzzle, sheet.symbols()),
        "marks": pencil_marks(&sheet.puzzle),
        "clues": sheet.clues,
        "title": record.title(),
        "author": record.author(),
        "variants": sheet.puzzle.rules_in_brief(),
        "rules": rules_for_players(&sheet.puzzle),
        "warnings": warnings(sheet, document)?,
        "unapplied": record.unapplied(),
        "isPartial": record.is_partial(),
        "isEdited": sheet.is_edited(),
        "text": sheet.text,
        "savedGame": saved_game(position, &sheet.original),
    }))
}

/// The digits of each cell whose pencil marks exclude some.
fn pencil_marks(puzzle: &Puzzle) -> Vec<Vec<usize>> {
    let shape = puzzle.shape();
    let shown = |cell| {
        let digits = puzzle.marks().map(|marks| marks.get(cell));
        digits.filter(|&digits| digits != shape.all_digits()).unwrap_or(Digits::NONE)
    };
    marks_of(&Marks::from_fn(shape, shown))
}

fn saved_game(position: &Puzzle, record: &Record) -> Value {
    if record.puzzle().is_ok_and(|puzzle| puzzle == position) {
        return Value::Null;
    }
    json!({ "digits": digits_of(position.givens()), "marks": pencil_marks(position) })
}

/// The warnings about the puzzle as it now is, and those about how its text was read.
fn warnings(sheet: &Sheet, document: &Document) -> Outcome<Vec<String>> {
    let messages = |record: &Record| -> Vec<String> {
        record.other_warnings().iter().map(|warning| warning.message().to_owned()).collect()
    };
    let mut warnings = messages(&sheet.original);
    if !sheet.is_edited() {
        return Ok(warnings);
    }
    // What a rules file of the unedited puzzle would bring too is about clues that may have gone.
    if !warnings.is_empty()
        && let Ok(read) = sheet.original.puzzle()
    {
        let unedited = document.read(&sheet.original.to_rules(read, sheet.symbols()))?;
        let about_clues = Vec::from_iter(unedited.iter().flat_map(messages));
        warnings.retain(|warning| !about_clues.contains(warning));
    }
    warnings.extend(messages(sheet.record()));
    Ok(warnings)
}

/// A tool of the palette, and the cells that it is used on.
#[derive(Deserialize)]
pub struct Pointing {
    document: Document,
    keyword: String,
    parameter: String,
    cells: Vec<usize>,
}

impl Pointing {
    /// The lines to add, and the numbers of those that they take the place of.
    pub fn compose(&self) -> Reply {
        let Sheet { puzzle, clues, .. } = self.document.sheet()?;
        let shape = puzzle.shape();
        let tool = palette().into_iter().find(|tool| tool.keyword == self.keyword);
        let tool = tool.ok_or("there is no such rule")?;
        let cells = self.cells.iter().map(|&cell| cell_at(shape, cell));
        let cells = cells.collect::<Outcome<Vec<_>>>()?;
        let mut added = Vec::new();
        let mut replaced = Vec::new();
        // Regions cannot overlap, and a puzzle has either boxes or regions.
        if tool.keyword == "region" {
            added = boxes_beside(&cells, &puzzle);
            replaced = clues.overlapping(tool.keyword, &self.cells);
        }
        added.push(tool.line(&self.parameter, &cells, shape)?);
        Ok(json!({ "added": added, "replaced": replaced }))
    }
}

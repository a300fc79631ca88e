//! Writes a document back as one text, with as little changed as its format allows.

use satdoku::{Puzzle, internal::is_header};

use crate::{
    document::{Document, Entry},
    reply::Outcome,
};

/// The text with the edits made. Givens are changed in place where each puzzle stands on a line.
/// Any other edit makes a rules file of the text.
pub fn whole_text(document: &Document) -> Outcome<String> {
    let entries = document.entries()?;
    if entries.iter().all(|entry| entry.edits.is_none()) {
        return Ok(document.text.clone());
    }
    match in_place(document, &entries) {
        Some(text) => Ok(text),
        None => entries.iter().map(|entry| as_rules_file(document, entry)).collect(),
    }
}

fn as_rules_file(document: &Document, entry: &Entry<'_>) -> Outcome<String> {
    let is_rules_file = entry.lines.iter().any(|line| is_header(line));
    if is_rules_file && entry.edits.is_none() {
        return Ok(entry.lines.join("\n") + "\n");
    }
    if entry.record.puzzle().is_err() {
        return Ok(entry.lines.iter().map(|line| format!("# unreadable: {line}\n")).collect());
    }
    Ok(document.sheet_of(entry)?.text)
}

/// The text with the givens of each edited puzzle replaced, if it then reads as it should.
fn in_place(document: &Document, entries: &[Entry<'_>]) -> Option<String> {
    let mut lines = Vec::from_iter(document.text.split_inclusive('\n').map(str::to_owned));
    let mut wanted = Vec::new();
    for entry in entries {
        let read = entry.record.puzzle().ok();
        if entry.edits.is_none() {
            wanted.push(read.cloned());
            continue;
        }
        let sheet = document.sheet_of(entry).ok()?;
        if !sheet.clues.to_comments(&sheet.puzzle).ok()?.is_empty() {
            return None;
        }
        let spelt = |puzzle: &Puzzle, blank: &str| -> String {
            let digits = puzzle.shape().cells().map(|cell| puzzle.givens().get(cell));
            let symbol = |digit| sheet.symbols().spell(digit);
            digits.map(|digit| digit.map_or(blank.to_owned(), symbol)).collect()
        };
        let read = read?;
        let line = lines.get_mut((entry.record.line() as usize).checked_sub(1)?)?;
        let blank = [".", "0"].into_iter().find(|blank| line.contains(&spelt(read, blank)))?;
        *line = line.replacen(&spelt(read, blank), &spelt(&sheet.puzzle, blank), 1);
        wanted.push(Some(sheet.puzzle));
    }
    let text = lines.concat();
    let records = document.read(&text).ok()?;
    let found = records.into_iter().map(|record| record.into_puzzle().ok());
    found.eq(wanted).then_some(text)
}

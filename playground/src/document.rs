//! The document that the page has open: a text exactly as it came, and a setter's edits beside it.
//!
//! An edit never rewrites the text. So nothing that the text holds can be lost, be it a title, a
//! rule that was not applied, a comment or another puzzle.

use std::collections::BTreeMap;

use satdoku::{Puzzle, ReadError, ReadOptions, Reader, Record, Symbols, internal::is_header};
use serde::Deserialize;

use crate::{
    clues::{Clues, Edits},
    comments::{annotate, comment_in},
    reply::Outcome,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Document {
    pub text: String,
    /// Which of the text's puzzles is on screen, from 0.
    pub index: usize,
    /// Whether the user wants verdicts without the parts that were not applied.
    is_vouched: bool,
    /// By the index of their puzzle.
    edits: BTreeMap<usize, Edits>,
}

/// One record of the text, which may be a bad one.
pub struct Entry<'a> {
    pub record: Record,
    /// The lines of the text that belong to it.
    pub lines: Vec<&'a str>,
    pub edits: Option<&'a Edits>,
}

/// A puzzle with its edits.
pub struct Sheet {
    pub puzzle: Puzzle,
    pub clues: Clues,
    /// The puzzle as a rules file of its own.
    pub text: String,
    /// The record as it came, which alone has drawings and a saved game.
    pub original: Record,
    /// What reading `text` gives, if there are edits. The page goes by its warnings and unapplied
    /// parts, so that it says just what will be said of the saved file.
    reread: Option<Record>,
}

impl Document {
    pub fn read(&self, text: &str) -> Result<Vec<Record>, ReadError> {
        let mut options = ReadOptions::default();
        options.ignore_unknown = self.is_vouched;
        Reader::new(text.as_bytes(), options).collect()
    }

    pub fn entries(&self) -> Outcome<Vec<Entry<'_>>> {
        let mut lines = Vec::from_iter(self.text.lines());
        let mut entries = Vec::new();
        for (index, record) in self.read(&self.text)?.into_iter().enumerate().rev() {
            let start = if index == 0 { 0 } else { start_of(&record, &lines) };
            let edits = self.edits.get(&index).filter(|edits| !edits.is_empty());
            entries.push(Entry { record, lines: lines.split_off(start), edits });
        }
        entries.reverse();
        Ok(entries)
    }

    /// The entry that is on screen.
    pub fn chosen<'a, 'b>(&self, entries: &'a [Entry<'b>]) -> Outcome<&'a Entry<'b>> {
        let Some(entry) = entries.get(self.index) else {
            let number = self.index.saturating_add(1);
            return Err(format!("there is no puzzle {number}, but only {}", entries.len()).into());
        };
        Ok(entry)
    }

    /// The puzzle that is on screen.
    pub fn sheet(&self) -> Outcome<Sheet> {
        self.sheet_of(self.chosen(&self.entries()?)?)
    }

    pub fn sheet_of(&self, entry: &Entry<'_>) -> Outcome<Sheet> {
        let original = entry.record.clone();
        let read = entry.record.puzzle().map_err(Clone::clone)?;
        let mut clues = Clues::of(read, entry.lines.iter().filter_map(|line| comment_in(line)));
        let mut puzzle = read.clone();
        if let Some(edits) = entry.edits {
            clues.edit(edits, read);
            puzzle = clues.to_puzzle(read)?;
        }
        let bare = original.to_rules(&puzzle, original.symbols());
        let mut text = annotate(&bare, &entry.lines, &original);
        for comment in clues.to_comments(read)? {
            text += &(comment + "\n");
        }
        let reread = if entry.edits.is_some() { self.read(&text)?.pop() } else { None };
        Ok(Sheet { puzzle, clues, text, original, reread })
    }
}

/// The index of a record's first line. Comments just above a puzzle are about it, unless it has a
/// header for them to stand under.
fn start_of(record: &Record, lines: &[&str]) -> usize {
    let first = (record.line() as usize).saturating_sub(1).min(lines.len());
    if lines.get(first).is_none_or(|line| is_header(line)) {
        return first;
    }
    first - lines[..first].iter().rev().take_while(|line| line.starts_with('#')).count()
}

impl Sheet {
    /// The record whose title, warnings and unapplied parts go with the puzzle.
    pub fn record(&self) -> &Record {
        self.reread.as_ref().unwrap_or(&self.original)
    }

    pub fn symbols(&self) -> &Symbols {
        self.original.symbols()
    }

    pub fn is_edited(&self) -> bool {
        self.reread.is_some()
    }
}

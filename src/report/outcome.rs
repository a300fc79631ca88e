//! The [`Outcome`] trait, which a result implements so that it can be printed in every format.
//!
//! This module also has the loop that goes through a job's records, prints each puzzle's result,
//! and reports the records that could not be read.

use std::mem;

use serde::Serialize;
use serde_json::json;

use super::{
    Failure, Format, advice,
    gist::Gist,
    inputs::Chunk,
    page::{Page, rules_applied},
};
use crate::{
    format::{ReadError, Record},
    puzzle::{Puzzle, Symbols},
    sat::Stop,
};

/// A command's result for one puzzle. Its JSON comes from `Serialize`, and the other formats from
/// these methods.
pub trait Outcome: Serialize {
    /// The names of its fields, which head its CSV columns.
    const COLUMNS: &str;

    /// The text of each of those columns.
    fn cells(&self, symbols: &Symbols) -> Vec<String>;

    /// Adds the result to the totals, and gives the notes and warnings that go with it in every
    /// format.
    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle);

    /// Why the work on it stopped early, if it did.
    fn stop(&self) -> Option<&Stop> {
        None
    }

    /// What it claims, which must be qualified if the puzzle was read only in part.
    fn gist(&self) -> Gist {
        Gist::Other
    }

    /// Whether its text for people has a sentence for that.
    fn words_its_gist(&self) -> bool {
        false
    }

    /// Tries the fast path for JSON and CSV, [`Page::write_plain`], and returns whether it wrote
    /// the result.
    fn write_plain(&self, _: &mut Page<'_>, _: &Puzzle) -> bool {
        false
    }

    /// Writes it in a format other than JSON and CSV.
    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle);
}

/// The result of a command that only shows the puzzle.
impl Outcome for () {
    const COLUMNS: &str = "";

    fn cells(&self, _: &Symbols) -> Vec<String> {
        Vec::new()
    }

    fn remark(&self, _: &mut Page<'_>, _: &Puzzle) {}

    fn gist(&self) -> Gist {
        Gist::Nothing
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.puzzle(puzzle);
    }
}

impl<'a> Page<'a> {
    #[inline]
    pub fn print(&mut self, puzzle: &Puzzle, result: &impl Outcome) {
        if let Some(Stop::TooLarge) = result.stop() {
            return self.too_large();
        }
        result.remark(self, puzzle);
        if self.is_partial() {
            return self.print_partial(puzzle, result);
        }
        match self.format() {
            Format::Json | Format::Csv if result.write_plain(self, puzzle) => {}
            Format::Json => self.json_line(Some(puzzle), result),
            Format::Csv => {
                self.open_row(Some(puzzle));
                self.close_row(result.cells(self.symbols), 0, String::new(), Gist::Nothing);
            }
            _ => result.text(self, puzzle),
        }
    }

    pub fn json_line(&mut self, puzzle: Option<&Puzzle>, result: impl Serialize) {
        let warnings = mem::take(&mut self.warnings);
        self.json(puzzle, result, &warnings);
        self.out.push(b'\n');
    }

    /// Reports each bad record of a chunk, and has `answer` print each puzzle's result.
    #[inline]
    pub fn each(&mut self, chunk: &'a Chunk, mut answer: impl FnMut(&mut Self, &Record, &Puzzle)) {
        self.totals.is_lossy |= chunk.has_skipped_text;
        let usual_line = match self.format() {
            Format::Json => 440,
            Format::Csv => 190,
            _ => 92,
        };
        self.out.reserve(usual_line * chunk.records.len());
        let has_fields = self.format().has_fields();
        let is_rules = self.format() == Format::Rules;
        let passes_text_on =
            has_fields || self.format().keeps_rules() || self.format().is_picture();
        for (index, record) in (chunk.first_index..).zip(&chunk.records) {
            self.begin(index, Some(record), record.symbols());
            for warning in record.other_warnings() {
                self.warn(&advice::warning(warning));
            }
            self.totals.has_undecodable_text |= passes_text_on && record.has_undecodable_text();
            self.totals.is_lossy |= self.layout.replaces_input && !self.keeps_all_of(record);
            match record.puzzle() {
                Ok(puzzle) => {
                    if puzzle.is_variant() && !has_fields && !is_rules {
                        rules_applied(puzzle).inspect(|rules| self.note(rules));
                    }
                    answer(self, record, puzzle);
                }
                Err(error) => self.invalid(error),
            }
        }
    }

    /// Whether all that the record holds survives in this format.
    fn keeps_all_of(&self, record: &Record) -> bool {
        let has_text =
            record.title().or(record.author()).is_some() || !record.unapplied().is_empty();
        (self.format().has_fields() || record.columns().len() <= 1)
            && (self.format().keeps_rules() || !has_text)
            && !record.notes.as_ref().is_some_and(|notes| notes.has_unread_parts)
            && (self.format().keeps_rules() || !record.puzzle().is_ok_and(Puzzle::is_variant))
    }

    /// A puzzle whose rules need too large a formula is a bad record.
    #[cold]
    pub fn too_large(&mut self) {
        self.invalid(&ReadError::of_record(self.record.map_or(1, Record::line), Stop::TooLarge));
    }

    #[cold]
    pub fn invalid(&mut self, error: &ReadError) {
        self.fail(Failure::in_input(self.source, error));
        self.totals.invalid += 1;
        self.totals.is_lossy = true;
        match self.format() {
            Format::Json => {
                self.json_line(None, json!({ "verdict": "invalid", "error": advice::error(error) }))
            }
            Format::Csv => {
                let cells = self
                    .layout
                    .columns
                    .results
                    .iter()
                    .map(|&name| if name == "verdict" { "invalid" } else { "" });
                self.open_row(None);
                self.close_row(
                    cells.map(str::to_owned).collect(),
                    0,
                    advice::error(error),
                    Gist::Nothing,
                );
            }
            _ => self.no_grid("invalid"),
        }
    }
}

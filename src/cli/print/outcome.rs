//! The [`Outcome`] trait, through which a result is printed in every format.
//!
//! This module also has the loop that goes through a job's records, prints each puzzle's result,
//! and reports the records that could not be read.

use satdoku::{Puzzle, Record, Stop, Symbols};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Field, Format, Gist, Heading, Page};
use crate::cli::{advice, message::Failure, records::Chunk};

/// How the command line prints one of the library's results.
pub trait Outcome {
    /// The names of its fields.
    const HEADING: Heading;

    /// Whether its JSON is just its fields, and those need no escapes. See `plain.rs`.
    const IS_PLAIN: bool = false;

    /// Whether its text for people says by itself that the puzzle was read only in part.
    const TELLS_OF_UNAPPLIED: bool = false;

    /// The value of each field in the heading.
    fn fields(&self, symbols: &Symbols) -> impl IntoIterator<Item = Field<'_>>;

    /// Its JSON, which a result with nested data takes from the library instead.
    fn json(&self, symbols: &Symbols) -> impl Serialize {
        Fields { result: self, symbols }
    }

    /// Why the work on it stopped early, if it did.
    fn stop(&self) -> Option<&Stop> {
        None
    }

    /// What it claims, which must be qualified if the puzzle was read only in part.
    fn gist(&self) -> Gist {
        Gist::Other
    }

    /// Adds the result to the totals, and gives the notes and warnings that go with it in every
    /// format.
    fn remark(&self, _page: &mut Page<'_>, _puzzle: &Puzzle) {}

    /// Writes it in a format other than JSON and CSV.
    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle);
}

/// Serialises the fields of a result under the names in its heading.
struct Fields<'a, 's, T: ?Sized> {
    result: &'a T,
    symbols: &'s Symbols,
}

impl<T: Outcome + ?Sized> Serialize for Fields<'_, '_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = T::HEADING.names.iter().zip(self.result.fields(self.symbols));
        serializer.collect_map(fields.filter(|(_, value)| !matches!(value, Field::Absent)))
    }
}

/// The result of a command that only shows the puzzle.
pub struct Shown;

impl Outcome for Shown {
    const HEADING: Heading = Heading::NONE;

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        []
    }

    fn gist(&self) -> Gist {
        Gist::Nothing
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.puzzle(puzzle);
    }
}

impl<'a> Page<'a> {
    #[inline]
    pub fn print<T: Outcome>(&mut self, puzzle: &Puzzle, result: &T) {
        if let Some(Stop::TooLarge) = result.stop() {
            self.refuse_record(Stop::TooLarge);
            return;
        }
        result.remark(self, puzzle);
        if self.is_partial() {
            self.qualify(result.gist(), T::TELLS_OF_UNAPPLIED && self.format() == Format::Grid);
        }
        if !self.format().has_fields() {
            result.text(self, puzzle);
        } else if T::IS_PLAIN && self.is_plain(puzzle) {
            self.write_plain(puzzle, T::HEADING.names, result.fields(self.symbols));
        } else {
            self.write_fields(puzzle, result);
        }
    }

    fn write_fields(&mut self, puzzle: &Puzzle, result: &impl Outcome) {
        let symbols = self.symbols;
        if self.format() == Format::Csv {
            self.open_row(Some(puzzle));
            let fields = result.fields(symbols).into_iter();
            let cells = fields.map(|field| field.into_text(symbols)).collect();
            self.close_row(cells, 0, String::new(), result.gist());
        } else if self.is_partial() {
            self.json_line(Some(puzzle), result.gist().fields(result.json(symbols)));
        } else {
            self.json_line(Some(puzzle), result.json(symbols));
        }
    }

    /// Reports each bad record of a chunk, and has `answer` print each puzzle's result.
    #[inline]
    pub fn each(&mut self, chunk: &'a Chunk, mut answer: impl FnMut(&mut Self, &Record, &Puzzle)) {
        let format = self.format();
        let usual_line = match format {
            Format::Json => 440,
            Format::Csv => 190,
            _ => 92,
        };
        self.out.reserve(usual_line * chunk.records.len());
        self.totals.is_lossy |= chunk.has_skipped_text;
        let lists_rules = format.has_fields() || format == Format::Rules;
        let passes_text_on = format.has_fields() || format.keeps_rules() || format.is_picture();
        for (index, record) in (chunk.first_index..).zip(&chunk.records) {
            self.begin(index, Some(record), record.symbols());
            for warning in record.other_warnings() {
                self.warn(&advice::warning(warning));
            }
            self.totals.has_undecodable_text |= passes_text_on && record.has_undecodable_text();
            self.totals.is_lossy |= self.layout.replaces_input && !self.keeps_all_of(record);
            match record.puzzle() {
                Ok(puzzle) => {
                    if puzzle.is_variant()
                        && !lists_rules
                        && let Some(note) = advice::rules_applied(puzzle)
                    {
                        self.note(&note);
                    }
                    answer(self, record, puzzle);
                }
                Err(error) => self.invalid(Failure::of_reading(error)),
            }
        }
    }

    /// Whether all that the record holds survives in this format.
    fn keeps_all_of(&self, record: &Record) -> bool {
        let has_columns = record.columns().len() > 1;
        if record.has_unread_parts() || (has_columns && !self.format().has_fields()) {
            return false;
        }
        let has_credits = record.title().is_some() || record.author().is_some();
        let has_rules = record.puzzle().is_ok_and(Puzzle::is_variant);
        let is_only_grid = !has_credits && !has_rules && record.unapplied().is_empty();
        is_only_grid || self.format().keeps_rules()
    }

    /// Reports the current record as a bad one, because the command cannot take its puzzle.
    #[cold]
    pub fn refuse_record(&mut self, problem: impl std::fmt::Display) {
        let line = self.record.map_or(1, Record::line);
        self.invalid(Failure::of_record(line, problem));
    }

    #[cold]
    fn invalid(&mut self, failure: Failure) {
        let error = failure.text.clone();
        self.fail(failure.in_input(self.source));
        self.totals.invalid += 1;
        self.totals.is_lossy = true;
        match self.format() {
            Format::Json => self.json_line(None, json!({ "verdict": "invalid", "error": error })),
            Format::Csv => {
                let cell =
                    |&name: &&str| String::from(if name == "verdict" { "invalid" } else { "" });
                let cells = self.layout.columns.results.iter().map(cell).collect();
                self.open_row(None);
                self.close_row(cells, 0, error, Gist::Nothing);
            }
            _ => self.no_grid("invalid"),
        }
    }
}

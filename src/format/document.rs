//! Holds what the readers of formats with several lines share.
//!
//! Such a reader takes its lines from an [`Input`]. If its format embeds a grid that people lay out
//! freely, the input reads that too, so that no format has to guess.

use super::{Draft, Passage, ReadError, limits, rules::Settings};

/// The rest of the input, and the means to read a grid in any layout.
pub trait Input {
    /// The next line, which stays in the input.
    fn peek(&mut self) -> Result<Option<Passage>, ReadError>;

    /// Takes the next line.
    fn next(&mut self) -> Result<Option<Passage>, ReadError>;

    /// The boxes, symbols and digits that the caller has stated for every puzzle.
    fn settings(&self) -> Settings;

    /// Reads a puzzle on one line. The text is a slice of `passage`.
    fn read_cells(&mut self, text: &str, passage: &Passage) -> Result<Draft, ReadError>;

    /// Reads the grid that the lines start with, if they start with one.
    fn read_grid(&self, lines: &[&Passage], settings: Settings)
    -> Result<Option<Drawn>, ReadError>;
}

/// A grid that was read from the first of some lines.
pub struct Drawn {
    pub record: Draft,
    pub line_count: usize,
}

/// Collects the records of a passage that holds many, and gives each its line number.
pub struct Collector<'a> {
    passage: &'a Passage,
    pub records: &'a mut Vec<Draft>,
    /// The byte at which the latest record starts. Counting lines on from there avoids a scan of
    /// the whole passage for each record.
    offset: usize,
    /// The line on which the latest record starts.
    line: u64,
    errors: usize,
}

impl<'a> Collector<'a> {
    pub fn new(passage: &'a Passage, records: &'a mut Vec<Draft>) -> Self {
        Self { passage, records, offset: 0, line: passage.line, errors: 0 }
    }

    /// Adds what was read at `start`, a slice of the passage.
    ///
    /// # Errors
    /// If too many records are bad to go on.
    pub fn push(&mut self, start: &str, read: Result<Draft, ReadError>) -> Result<(), ReadError> {
        let offset = self.passage.offset_of(start).max(self.offset);
        let passed = &self.passage[self.offset..offset];
        self.line += memchr::memchr_iter(b'\n', passed.as_bytes()).count() as u64;
        self.offset = offset;

        let record = Draft::or_invalid(self.line, read);
        if record.puzzle().is_err() {
            self.errors += 1;
        }
        self.records.push(record);
        if self.errors >= limits::ERRORS_PER_DOCUMENT {
            let problem = format!("giving up after {} bad records in one document", self.errors);
            return Err(self.passage.error(start, problem));
        }
        Ok(())
    }
}

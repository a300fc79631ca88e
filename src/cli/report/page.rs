//! One job's share of the output, and the messages that go with it.

use std::mem;

use satdoku::{Puzzle, ReadError, Record, Symbols};

use super::{Field, Format, Layout, Subject, rules_applied};
use crate::{
    input::{BadInput, Chunk},
    status::{Status, Totals},
    terminal,
};

/// Output that is ready to be written.
#[derive(Default)]
pub struct Sheet {
    pub out: Vec<u8>,
    pub messages: String,
    pub totals: Totals,
}

/// A puzzle and where it stands in the input.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub index: u64,
    pub source: &'a str,
    /// `None` for a puzzle that was made here.
    pub record: Option<&'a Record>,
    pub symbols: &'a Symbols,
}

pub struct Page<'a> {
    pub layout: &'a Layout,
    pub out: Vec<u8>,
    pub totals: Totals,
    messages: String,
    /// The current entry's warnings, which JSON and CSV repeat.
    pub(super) warnings: Vec<String>,
    emit: &'a mut dyn FnMut(Sheet, usize),
}

impl<'a> Page<'a> {
    pub fn new(layout: &'a Layout, emit: &'a mut dyn FnMut(Sheet, usize)) -> Self {
        Self { layout, out: Vec::new(), totals: Totals::default(), messages: String::new(), warnings: Vec::new(), emit }
    }

    #[inline]
    pub fn format(&self) -> Format {
        self.layout.format
    }

    /// Passes on what has been written so far.
    pub fn send(&mut self) {
        let (out, messages) = (mem::take(&mut self.out), mem::take(&mut self.messages));
        let bytes = out.capacity() + messages.capacity();
        (self.emit)(Sheet { out, messages, totals: mem::take(&mut self.totals) }, bytes);
    }

    /// Reports each bad record of a chunk, and has `report` report each puzzle.
    #[inline]
    pub fn each(&mut self, chunk: &Chunk, mut report: impl FnMut(&mut Self, Entry<'_>, &Puzzle)) {
        const USUAL_LINE: usize = 92;
        self.out.reserve(USUAL_LINE * chunk.records.len());
        for (index, record) in (chunk.first_index..).zip(&chunk.records) {
            let entry = Entry { index, source: &chunk.source, record: Some(record), symbols: record.symbols() };
            self.begin(entry);
            record.warnings().iter().for_each(|warning| self.warn(entry, warning));
            self.totals.is_lossy |= self.layout.replaces_input && !self.format().keeps_all_of(record);
            match record.puzzle() {
                Ok(puzzle) => {
                    if puzzle.is_variant() && !self.format().has_fields() && self.format() != Format::Rules {
                        rules_applied(puzzle).inspect(|rules| self.note(entry, rules));
                    }
                    report(self, entry, puzzle);
                }
                Err(error) => self.invalid(entry, error),
            }
        }
    }

    /// Starts an entry, with an empty line before it in the formats that take several lines.
    #[inline]
    pub fn begin(&mut self, entry: Entry<'_>) {
        self.totals.records += 1;
        self.warnings.clear();
        let is_block = matches!(self.format(), Format::Grid | Format::Candidates | Format::Rules);
        if is_block && entry.index > 1 && self.layout.report.subject != Subject::Word {
            self.out.push(b'\n');
        }
    }

    #[inline]
    pub fn line(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
        self.out.push(b'\n');
    }

    pub fn warn(&mut self, entry: Entry<'_>, text: &str) {
        self.messages += &terminal::warning_line(&self.about(entry, text));
        self.warnings.push(text.to_owned());
    }

    pub fn note(&mut self, entry: Entry<'_>, text: &str) {
        self.messages += &terminal::note_line(&self.about(entry, text));
    }

    /// Says that there is no solution, and names the givens if they clash.
    pub fn note_no_solution(&mut self, entry: Entry<'_>, puzzle: &Puzzle) {
        match puzzle.clash() {
            Some(clash) => self.note(entry, &format!("no solution: {}", clash.describe(entry.symbols))),
            None if self.layout.several => {}
            None => self.note(entry, "no solution; `satdoku diagnose` tells why"),
        }
    }

    /// Marks the result as incomplete, and says what it still tells.
    pub fn time_ran_out(&mut self, entry: Entry<'_>, consequence: &str) {
        self.totals.raise(Status::TimedOut);
        self.warn(entry, &format!("incomplete: time ran out, {consequence}"));
    }

    /// Makes this the last page of the run.
    pub fn stop(&mut self, status: Status) {
        self.totals.raise(status);
        self.totals.is_stopped = true;
    }

    fn fail(&mut self, error: &anyhow::Error) {
        self.messages += &terminal::error_lines(error);
        self.totals.raise(Status::Failed);
    }

    pub fn input_failed(&mut self, error: &anyhow::Error) {
        self.fail(error);
        self.totals.is_cut_short = true;
    }

    fn about(&self, entry: Entry<'_>, text: &str) -> String {
        match entry.record.filter(|_| self.layout.several) {
            Some(record) => format!("{}: line {}: {text}", entry.source, record.line()),
            None => text.to_owned(),
        }
    }

    #[cold]
    fn invalid(&mut self, entry: Entry<'_>, error: &ReadError) {
        self.fail(&BadInput { name: entry.source.into(), error: error.clone() }.into());
        self.totals.invalid += 1;
        self.totals.is_lossy = true;
        if self.format().has_fields() {
            self.fields(entry, None, &[("verdict", Field::of("invalid")), ("error", Field::of(error.to_string()))]);
        } else {
            self.no_grid("invalid");
        }
    }
}

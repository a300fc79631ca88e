//! The buffer in which one job collects its output, messages and totals.
//!
//! Each job has its own `Page`, so threads need no lock while they write. Sending a page passes on
//! what it holds so far as a [`Sheet`].

use std::mem;

use satdoku::{Puzzle, Record, Stop, Symbols};

use super::{Format, Layout, Subject, Totals};
use crate::cli::{
    message::{Failure, Message},
    status::Status,
};

/// A piece of a run's output.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The results, as UTF-8.
    pub out: Vec<u8>,
    /// The messages for standard error, to be shown after the results.
    pub messages: Vec<Message>,
    /// Output that is held until the end of the run: the solutions at the back of HTML pages.
    pub(super) back: String,
}

impl Sheet {
    pub fn of_messages(messages: Vec<Message>) -> Self {
        Self { messages, ..Self::default() }
    }
}

/// Takes a sheet, with its totals, and its size in bytes.
pub type Emit<'a> = &'a mut dyn FnMut((Sheet, Totals), usize);

pub struct Page<'a> {
    pub layout: &'a Layout,
    pub out: Vec<u8>,
    pub(super) back: String,
    pub totals: Totals,
    messages: Vec<Message>,
    emit: Emit<'a>,
    /// The current entry's position among all inputs, from 1.
    pub index: u64,
    pub source: &'a str,
    /// The current entry's record. It is `None` if the result was not read from one, as for a
    /// generated puzzle.
    pub record: Option<&'a Record>,
    pub symbols: &'a Symbols,
    /// The current entry's warnings, which JSON and CSV repeat.
    pub warnings: Vec<String>,
}

impl<'a> Page<'a> {
    pub fn new(layout: &'a Layout, source: &'a str, emit: Emit<'a>) -> Self {
        const STANDARD: &Symbols = &Symbols::STANDARD;
        Self {
            layout,
            out: Vec::new(),
            back: String::new(),
            totals: Totals::default(),
            messages: Vec::new(),
            emit,
            index: 0,
            source,
            record: None,
            symbols: STANDARD,
            warnings: Vec::new(),
        }
    }

    #[inline]
    pub fn format(&self) -> Format {
        self.layout.format
    }

    /// Passes on what has been written so far.
    pub fn send(&mut self) {
        const USUAL_MESSAGE: usize = 200;
        let sheet = Sheet {
            out: mem::take(&mut self.out),
            messages: mem::take(&mut self.messages),
            back: mem::take(&mut self.back),
        };
        let bytes = sheet.out.capacity() + USUAL_MESSAGE * sheet.messages.len();
        (self.emit)((sheet, mem::take(&mut self.totals)), bytes);
    }

    /// Starts an entry, with an empty line before it in the formats that take several lines.
    #[inline]
    pub fn begin(&mut self, index: u64, record: Option<&'a Record>, symbols: &'a Symbols) {
        self.index = index;
        self.record = record;
        self.symbols = symbols;
        self.totals.records += 1;
        self.warnings.clear();
        let is_block = matches!(self.format(), Format::Grid | Format::Candidates | Format::Rules);
        if is_block && index > 1 && self.layout.subject != Subject::Word {
            self.out.push(b'\n');
        }
    }

    #[inline]
    pub fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub fn line(&mut self, text: &str) {
        self.write(text);
        self.out.push(b'\n');
    }

    #[inline]
    pub fn raise(&mut self, status: Status) {
        self.totals.status = self.totals.status.max(status);
    }

    pub fn warn(&mut self, text: &str) {
        self.messages.push(Message::Warning(self.about(text)));
        self.warnings.push(text.to_owned());
    }

    pub fn note(&mut self, text: &str) {
        self.messages.push(Message::Note(self.about(text)));
    }

    pub fn fail(&mut self, failure: Failure) {
        self.messages.push(Message::Error(failure));
        self.raise(Status::Failed);
    }

    /// Says that there is no solution, and names the givens if they clash.
    pub fn note_no_solution(&mut self, puzzle: &Puzzle) {
        let clash = puzzle.clash().map(|clash| clash.describe(self.symbols));
        // For a puzzle that was read in part, the sentence on what was not applied has the verdict.
        let is_partial = self.is_partial();
        match clash {
            Some(clash) if is_partial => self.note(&clash),
            Some(clash) => self.note(&format!("no solution: {clash}")),
            None if is_partial || self.layout.several => {}
            None => self.note("no solution; `satdoku diagnose` tells why"),
        }
    }

    /// Warns that the result is incomplete, and of the `consequence`. A fault, as opposed to a
    /// limit that ran out, is reported as an error instead.
    pub fn stopped(&mut self, stop: &Stop, consequence: &str) {
        if let Stop::SolverFailed(_) | Stop::TooLarge = stop {
            self.warnings.push(stop.to_string());
            self.fail(Failure::new(stop.to_string()));
            return;
        }
        self.raise(Status::Incomplete);
        self.warn(&format!("incomplete: {stop}, {consequence}"));
    }

    /// The text, with the current record's place in front if there are several records.
    pub(super) fn about(&self, text: &str) -> String {
        match self.record {
            Some(record) if self.layout.several => {
                format!("{}: line {}: {text}", self.source, record.line())
            }
            _ => text.to_owned(),
        }
    }
}

//! The buffer in which one job collects its output, messages and totals.
//!
//! Each job has its own `Page`, so threads need no lock while they write. Sending a page passes on
//! what it holds so far as a [`Sheet`].

use std::mem;

use super::{
    Failure, Format, Message, Status, Totals,
    layout::{Layout, Subject},
};
use crate::{
    format::Record,
    puzzle::{Puzzle, Symbols},
    sat::Stop,
};

/// A piece of a run's output.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sheet {
    /// The results, as UTF-8.
    pub out: Vec<u8>,
    /// The messages for standard error, to be shown after the results.
    pub messages: Vec<Message>,
    /// Output that is held until the end of the run: the solutions at the back of HTML pages.
    pub(super) back: Vec<u8>,
}

/// Takes a sheet, with its totals, and its size in bytes.
pub type Emit<'a> = &'a mut dyn FnMut((Sheet, Totals), usize);

pub struct Page<'a> {
    pub layout: &'a Layout,
    pub out: Vec<u8>,
    pub back: Vec<u8>,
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
        let (out, back, totals, messages, warnings) = Default::default();
        Self {
            layout,
            out,
            back,
            totals,
            messages,
            emit,
            index: 0,
            source,
            record: None,
            symbols: STANDARD,
            warnings,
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
    pub fn line(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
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
        match puzzle.clash() {
            Some(clash) if self.is_partial() => self.note(&clash.describe(self.symbols)),
            None if self.is_partial() => {}
            Some(clash) => self.note(&format!("no solution: {}", clash.describe(self.symbols))),
            None if self.layout.several => {}
            None => self.note("no solution; `satdoku diagnose` tells why"),
        }
    }

    /// Warns that the result is incomplete, and of the `consequence`. A fault, as opposed to a
    /// limit that ran out, is reported as an error instead.
    pub fn stopped(&mut self, stop: &Stop, consequence: &str) {
        if let Stop::SolverFailed(_) | Stop::TooLarge = stop {
            self.warnings.push(stop.to_string());
            return self.fail(Failure::new(stop.to_string()));
        }
        self.raise(Status::Incomplete);
        self.warn(&format!("incomplete: {stop}, {consequence}"));
    }

    fn about(&self, text: &str) -> String {
        match self.record.filter(|_| self.layout.several) {
            Some(record) => format!("{}: line {}: {text}", self.source, record.line()),
            None => text.to_owned(),
        }
    }
}

/// For a variant, a note such as `rules applied: anti-knight, cage (12)`.
pub fn rules_applied(puzzle: &Puzzle) -> Option<String> {
    let frame = puzzle.frame_lines();
    let regions = puzzle.irregular_regions().map(|_| "irregular regions");
    let mut kinds =
        Vec::from_iter(frame.iter().map(String::as_str).chain(regions).map(|name| (name, 1)));
    for keyword in puzzle.rules().iter().map(|rule| rule.kind().keyword()) {
        match kinds.iter_mut().find(|(known, _)| *known == keyword) {
            Some((_, count)) => *count += 1,
            None => kinds.push((keyword, 1)),
        }
    }
    let name = |&(keyword, count): &(&str, usize)| {
        if count == 1 { keyword.to_owned() } else { format!("{keyword} ({count})") }
    };
    puzzle.is_variant().then(|| {
        format!("rules applied: {}", kinds.iter().map(name).collect::<Vec<_>>().join(", "))
    })
}

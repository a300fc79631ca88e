//! The main loop of reading: decides what each line of the input is, and hands it to its reader.
//!
//! Bytes go in, and batches of [`Record`]s come out as soon as they are certain, so the input may
//! be an endless stream. The [`Scanner`] only says which part gets a line, and in what order they
//! are asked. Each part has one job, and keeps its own state:
//!
//! | Part | Job |
//! |---|---|
//! | [`fast`] | Reads lines that are like the one before, without classifying them |
//! | [`tables`] | Finds a table's header and rows |
//! | [`links`] | Decides whether a link without a puzzle is a remark or a bad record |
//! | [`run`] | Collects rows until they can be cut into grids |
//! | [`boards`] | Collects grids that are written one by one, until their board is complete |
//! | [`output`] | Holds records back until no later line can change them, and concludes them |
//!
//! The parts share the [`Work`] in hand: the lines still to read, and the records so far.

mod boards;
mod fast;
mod iss_lines;
mod links;
mod lockstep;
mod output;
mod remarks;
mod rule_text;
mod run;
mod strays;
mod tables;
mod work;

use super::{
    cells::Context,
    classify::{Kind, classify},
    decode::Source,
    documents::Rest,
    grid::Entry,
    options::{InputFormat, ReadOptions},
    sdk::Section,
    structured,
    words::{is_number, without_comment},
};
use crate::format::{
    Passage, ReadError, Record, Remedy, beside, iss,
    table::{self, Extent},
};
use fast::JsonLines;
use links::Links;
use tables::Tables;
use work::Work;

pub struct Scanner<'a> {
    work: Work<'a>,
    tables: Tables,
    json_lines: JsonLines,
    links: Links,
    section: Section,
    /// Whether a line of words had bytes that could not be decoded.
    is_garbled: bool,
    /// Set once no more lines will be read: `Ok` at the end of the input, or the error to report
    /// after the records so far.
    end: Option<Result<(), ReadError>>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Source<'a>, options: ReadOptions) -> Self {
        let settings = options.settings();
        let mut context = Context::new(options);
        let stated = settings.and_then(|settings| context.state(settings));
        Self {
            work: Work::new(source, context),
            tables: Tables::default(),
            json_lines: JsonLines::default(),
            links: Links::default(),
            section: Section::None,
            is_garbled: false,
            end: stated.err().map(|error| Err(ReadError::new(error))),
        }
    }

    /// The next batch of records, which is empty at the end of the input. It waits for one record
    /// that no later line can withdraw, and adds more only from input that has already arrived.
    pub fn next_batch(&mut self) -> Result<Vec<Record>, ReadError> {
        while self.end.is_none() || self.work.output.holds_any() {
            self.read_until_ready();
            let has_ended = self.end.is_some();
            let batch = self.work.output.release(&self.work.context, has_ended);
            // The records so far may all be grids that wait for the rest of their board.
            if !batch.is_empty() {
                return Ok(batch);
            }
        }
        let Work { output, context, .. } = &mut self.work;
        // An error is reported once, and after that the input has simply ended.
        if let Some(Err(error)) = self.end.replace(Ok(())) {
            return Err(error);
        }
        if let Some(error) = output.remarks.stray()
            && output.has_records()
            && !context.options.ignore_unknown
        {
            return Err(error);
        }
        Ok(Vec::new())
    }

    fn read_until_ready(&mut self) {
        while self.end.is_none() && (!self.work.output.is_ready() || self.work.can_add_at_once()) {
            if let Err(error) = self.step() {
                self.end = Some(Err(error));
            }
        }
        if let Some(error) = strays::region_map(&self.work) {
            self.work.output.pending.clear();
            self.end = Some(Err(error));
        }
    }

    pub fn has_skipped_text(&self) -> bool {
        self.work.context.has_skipped_text || self.tables.heading.is_some()
    }

    /// Reads at least one line, or notices the end of the input.
    fn step(&mut self) -> Result<(), ReadError> {
        if self.read_fast()? {
            return Ok(());
        }
        let Some(line) = self.work.lines.next()? else { return self.end_input() };
        if self.work.lines.was_open() {
            self.work.context.open_line = Some(line.line);
        }
        if self.work.context.options.is_in_lockstep() {
            return lockstep::read(&line, &mut self.tables, &mut self.work);
        }
        let plain = line.plain();
        strays::refuse_sat_file(&plain, &mut self.work.lines)?;

        let kind = classify(&plain, self.work.context.options.symbols.as_ref());
        if kind == Kind::Prose && line.contains(char::REPLACEMENT_CHARACTER) {
            self.is_garbled = true;
        }
        self.section = self.section.after(&plain, kind);
        if self.section != Section::None {
            self.work.context.has_skipped_text = true;
        }

        // These lines get their meaning from the lines around them.
        if self.section == Section::SavedState
            || self.tables.read_row(&line, kind, &mut self.work)?
            || self.links.read(&plain, kind, &mut self.work)?
            || strays::read_moves(&plain, &mut self.work)?
        {
            return Ok(());
        }
        if kind == Kind::Prose {
            self.work.output.gather_rule_text(&plain);
        }
        tables::expect_field(&plain, kind, &mut self.work.context)?;
        if self.read_document(&line, &plain)? {
            return Ok(());
        }
        self.read_by_kind(&line, &plain, kind)
    }

    /// Tries the fast paths, and returns whether they read anything.
    fn read_fast(&mut self) -> Result<bool, ReadError> {
        let is_among_lines = self.work.run.follows_lines
            && self.work.run.is_empty()
            && self.tables.heading.is_none()
            && self.section != Section::SavedState;
        let table = self.tables.current.as_ref();
        if is_among_lines && fast::read_classic_lines(table, &mut self.work)? {
            self.links.end_list();
            return Ok(true);
        }
        self.json_lines.read(&mut self.work)
    }

    fn end_input(&mut self) -> Result<(), ReadError> {
        self.work.end_run();
        self.end = Some(Ok(()));
        if self.work.output.has_records() {
            return Ok(());
        }
        if let Some(error) = self.links.first_unreadable.take() {
            return Err(error);
        }
        let error = ReadError::new("no puzzle found: expected a grid, or one puzzle per line");
        Err(if self.is_garbled { error.with(Remedy::NameTheEncoding) } else { error })
    }

    /// Reads the document that this line opens, if the table of formats knows it. Returns whether
    /// it did.
    fn read_document(&mut self, line: &Passage, plain: &Passage) -> Result<bool, ReadError> {
        let Some(format) = table::document_opened_by(plain) else { return Ok(false) };
        let work = &mut self.work;
        match format.extent {
            Extent::OnePuzzle => {
                work.end_run();
                // The document states all its rules, so a comment above it is only a comment.
                let last_line = work.output.pending.last().map_or(0, |record| record.line());
                work.output.remarks.withdraw_after(last_line);
            }
            Extent::WholeInput => {
                let named = work.context.options.format;
                if matches!(named, Some(InputFormat::Rules | InputFormat::Json)) {
                    return Ok(false);
                }
                work.end_run();
                if work.output.has_records() {
                    return Ok(false);
                }
                work.context.has_skipped_text = true;
            }
        }
        let mut rest = Rest { lines: &mut work.lines, context: &mut work.context };
        (format.read)(line, &mut rest, &mut work.output.pending)?;
        Ok(true)
    }

    /// Reads a line by what it looks like. This is the last resort.
    fn read_by_kind(
        &mut self,
        line: &Passage,
        plain: &Passage,
        kind: Kind,
    ) -> Result<(), ReadError> {
        if kind == Kind::Comment {
            self.work.context.has_skipped_text = true;
            self.work.output.remarks.add(line.line, plain);
            return Ok(());
        }
        let kind = self.in_named_format(plain, kind)?;
        if let Some(entry) = Entry::new(kind, plain) {
            self.work.context.has_skipped_text |= without_comment(plain).len() < plain.len();
            if kind != Kind::Empty || !self.work.run.is_empty() {
                self.work.add_to_run(entry);
            }
            return Ok(());
        }
        let before = self.work.output.pending.len();
        self.work.end_run();
        match kind {
            Kind::Rule => {
                // A puzzle read without its rules would get a wrong verdict, so it is withdrawn.
                // This is done only if it cannot have been returned yet: it ends at this line, or
                // it is the first. The outcome then does not depend on how the input was split into
                // reads.
                let output = &mut self.work.output;
                if output.pending.len() > before || output.holds_first() {
                    output.pending.pop();
                }
                return Err(strays::rule(plain));
            }
            Kind::Structure(start) => self.read_structure(line, plain, start)?,
            Kind::Puzzle => self.read_puzzle(line, plain)?,
            _ => {
                self.work.context.has_skipped_text |= self.tables.heading.is_some();
                self.tables.heading = Some(line.clone());
                self.work.output.remarks.add(line.line, beside::remark_in(plain));
            }
        }
        Ok(())
    }

    /// What the line must be taken for, if the caller has named the format.
    fn in_named_format(&self, line: &Passage, kind: Kind) -> Result<Kind, ReadError> {
        if kind == Kind::Empty {
            return Ok(kind);
        }
        let text = line.trim();
        match self.work.context.options.format {
            Some(InputFormat::Rules) => Err(line.error(text, "expected the line \"satdoku 1\"")),
            Some(InputFormat::Json) if text.starts_with(['[', '{', '"']) => Ok(Kind::Structure(0)),
            Some(InputFormat::Json) if text != "null" => Err(line.error(text, "expected JSON")),
            Some(InputFormat::Line) => {
                // Some lists open with the number of their puzzles.
                let is_count = !self.work.output.has_records() && text.len() < 9 && is_number(text);
                Ok(match kind {
                    Kind::Row | Kind::ListRow if !is_count => Kind::Puzzle,
                    Kind::Row | Kind::Border => Kind::Prose,
                    _ => kind,
                })
            }
            _ => Ok(kind),
        }
    }

    /// Reads the list or object that opens at the byte `start`.
    fn read_structure(
        &mut self,
        line: &Passage,
        plain: &Passage,
        start: usize,
    ) -> Result<(), ReadError> {
        let work = &mut self.work;
        // Strings in JSON must keep their characters. Elsewhere, typographic quotes must go.
        let is_json = line.trim_start().starts_with('{') && line.contains('"');
        let first = if is_json && line.is_char_boundary(start) { line } else { plain };
        let passage = structured::gather(first, start, &mut work.lines)?;
        work.context.has_skipped_text |= !first[..start].trim().is_empty();
        structured::read(&passage, start, &mut work.context, &mut work.output.pending)?;
        work.run.follows_lines = false;
        if self.tables.current.is_none() && self.section == Section::None {
            self.json_lines.learn(&passage, work);
        }
        Ok(())
    }

    /// Reads a line that holds a whole puzzle.
    fn read_puzzle(&mut self, line: &Passage, plain: &Passage) -> Result<(), ReadError> {
        if self.work.context.options.format == Some(InputFormat::Grid) {
            self.work.output.refuse(plain, "expected one row of a grid");
        } else if iss::is_string(plain.trim()) && self.tables.current.is_none() {
            iss_lines::read(plain, &mut self.work)?;
        } else {
            self.tables.read_puzzle_line(line, plain, &mut self.work);
        }
        Ok(())
    }
}

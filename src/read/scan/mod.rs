//! The main loop of reading: classifies each line of the input, and hands it to the reader for its
//! format.
//!
//! Bytes go in, and batches of [`Record`]s come out as soon as they are certain, so the input may
//! be an endless stream. Rows are collected until they can be cut into grids. Two fast paths skip
//! the classification for the commonest large files: a 9x9 puzzle on each line, and JSON Lines.

mod iss_lines;
mod lockstep;
mod remarks;
mod strays;
mod tables;

use std::{mem, sync::Arc};

use super::{
    cells::{Context, classic_line},
    classify::{Kind, classify},
    decode::Source,
    grid::{self, Entry, LOOKAHEAD, Setting},
    line,
    lines::Lines,
    options::{InputFormat, ReadOptions},
    rules_file,
    sdk::Section,
    structured,
    words::{is_number, without_comment},
};
use crate::{
    format::{
        Passage, ReadError, Record, Remedy, beside,
        csv::Table,
        iss, opensudoku,
        rules::{self, Settings},
    },
    puzzle::{Puzzle, slips},
};
use remarks::Remarks;

/// The most records in a batch, unless one document holds more.
const BATCH: usize = 1_024;
/// While no template fits the lines of JSON, making one is tried once in this many records.
const TEMPLATE_INTERVAL: usize = 16;
/// How many bytes the scanner may look ahead to decide what a line is.
const FORESIGHT: usize = 1 << 20;

pub struct Scanner<'a> {
    lines: Lines<'a>,
    context: Context,
    batch: Vec<Record>,
    /// Rows and borders that have not been cut into grids yet.
    run: Vec<Entry>,
    table: Option<Arc<Table>>,
    /// The pattern of a recent line of JSON, kept for as long as the following lines match it.
    template: Option<structured::Template>,
    /// The latest line of words, kept while it could still turn out to be a table's header.
    heading: Option<Passage>,
    /// Whether the latest record was a puzzle on one line.
    follows_lines: bool,
    /// Whether the lines here are a list of links, once that is known.
    is_among_links: Option<bool>,
    /// The text under a `rules:` key beside the first puzzle, and the key's indentation while more
    /// lines may follow.
    rule_text: (String, Option<usize>),
    /// The error for the first link that held no puzzle, in case the input has nothing else.
    unreadable_link: Option<ReadError>,
    remarks: Remarks,
    section: Section,
    /// How many records were returned in earlier batches.
    delivered: usize,
    /// Whether a line of words had bytes that could not be decoded.
    is_garbled: bool,
    end: Option<Result<(), ReadError>>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Source<'a>, mut options: ReadOptions) -> Self {
        let settings = options.settings().map(|Settings { shape, symbols, digits }| {
            options.shape = shape;
            options.symbols = symbols;
            digits
        });
        Self {
            lines: Lines::new(source, options.encoding),
            context: Context::new(options).with_digits(settings.clone().unwrap_or_default()),
            batch: Vec::new(),
            run: Vec::new(),
            table: None,
            template: None,
            heading: None,
            follows_lines: false,
            is_among_links: None,
            rule_text: Default::default(),
            unreadable_link: None,
            remarks: Remarks::default(),
            section: Section::None,
            delivered: 0,
            is_garbled: false,
            end: settings.err().map(|error| Err(ReadError::new(error.to_string()))),
        }
    }

    /// The next batch of records, which is empty at the end of the input. It waits for one record
    /// that no later line can withdraw, and adds more only from input that has already arrived.
    pub fn next_batch(&mut self) -> Result<Vec<Record>, ReadError> {
        while self.end.is_none()
            && (self.batch.is_empty()
                || self.holds_first()
                || (self.batch.len() < BATCH && !self.lines.arrived().is_empty()))
        {
            if let Err(error) = self.step() {
                self.end = Some(Err(error));
            }
        }
        if let Some(error) = self.region_map() {
            self.batch = Vec::new();
            self.end = Some(Err(error));
        }
        if self.batch.is_empty() {
            if let Some(Ok(())) = self.end
                && let Some(error) = self.remarks.stray()
                && self.delivered > 0
                && !self.context.options.ignore_unknown
            {
                return Err(error);
            }
            return self.end.replace(Ok(())).unwrap_or(Ok(())).map(|()| Vec::new());
        }
        let is_only_record = self.holds_first();
        let mut batch = mem::take(&mut self.batch);
        self.delivered = self.delivered.saturating_add(batch.len());
        batch[0].weigh_rule_text(&mem::take(&mut self.rule_text.0));
        for record in &mut batch {
            if !self.remarks.is_empty() {
                self.remarks.apply_to(record);
            }
            if is_only_record {
                self.remarks.apply_below(record);
            }
            self.finish(record);
        }
        Ok(batch)
    }

    /// Adds the caller's rules to a record, and settles what could not be applied.
    #[inline]
    fn finish(&self, record: &mut Record) {
        let options = &self.context.options;
        if !options.lines.is_empty() {
            record.amend(|puzzle| {
                options.add_rules(puzzle).map_err(|error| ReadError::new(error.to_string()))
            });
        }
        if self.context.digits.is_some() && options.shape.is_none() {
            refuse_too_few_digits(record);
        }
        if record.puzzle().is_ok_and(Puzzle::is_variant) {
            warn_of_slips(record);
        }
        if record.notes.is_some() {
            record.conclude(options.ignore_unknown);
        }
    }

    pub fn has_skipped_text(&self) -> bool {
        self.context.has_skipped_text || self.heading.is_some()
    }

    fn has_records(&self) -> bool {
        self.delivered > 0 || !self.batch.is_empty()
    }

    /// Whether the first record is still held back. If a rule follows it without a `satdoku 1`
    /// header, it is withdrawn.
    fn holds_first(&self) -> bool {
        self.delivered == 0
            && self.batch.len() == 1
            && self.context.options.format != Some(InputFormat::Line)
            && !self.context.options.is_in_lockstep()
    }

    fn step(&mut self) -> Result<(), ReadError> {
        if self.follows_lines
            && self.run.is_empty()
            && self.heading.is_none()
            && self.read_classic_lines()?
        {
            return Ok(());
        }
        if self.read_like_template()? {
            return Ok(());
        }
        let Some(line) = self.lines.next()? else {
            self.cut_run(true);
            self.end = Some(Ok(()));
            if let Some(error) = self.unreadable_link.take().filter(|_| !self.has_records()) {
                return Err(error);
            }
            if self.has_records() {
                return Ok(());
            }
            let error = ReadError::new("no puzzle found: expected a grid, or one puzzle per line");
            return Err(if self.is_garbled { error.with(Remedy::NameTheEncoding) } else { error });
        };
        if self.lines.was_open() {
            self.context.open_line = Some(line.line);
        }
        if self.context.options.is_in_lockstep() {
            return self.read_in_lockstep(&line);
        }
        let plain = line.plain();
        if let Some(problem) = self.name_sat_file(&plain)? {
            return Err(plain.error(plain.trim(), problem));
        }
        let kind = classify(&plain, self.context.options.symbols.as_ref());
        self.is_garbled |= kind == Kind::Prose && line.contains(char::REPLACEMENT_CHARACTER);
        self.section = self.section.after(&plain, kind);
        self.context.has_skipped_text |= self.section != Section::None;
        if self.section == Section::SavedState
            || self.read_table_row(&line, kind)?
            || self.read_unknown_link(&plain, kind)?
            || self.read_moves(&plain)?
        {
            return Ok(());
        }
        self.gather_rule_text(&plain, kind);
        self.expect_field(&plain, kind)?;
        self.read_line(&line, &plain, kind)
    }

    /// A fast path for further 9x9 lines or table rows like the last one. Returns whether it read
    /// any.
    fn read_classic_lines(&mut self) -> Result<bool, ReadError> {
        let before = self.batch.len();
        if !self.context.allows_classic()
            || self.context.last_size != Some(9)
            || self.section == Section::SavedState
        {
            return Ok(false);
        }
        // At the end of a block, this waits for the next.
        self.lines.peek()?;
        self.batch.reserve((self.lines.arrived().len() / 82).min(BATCH));
        while self.batch.len() < BATCH && !self.lines.arrived().is_empty() {
            let record = match &self.table {
                None => {
                    let Some([cells @ .., b'\n']) = self.lines.arrived().as_bytes().get(..82)
                    else {
                        break;
                    };
                    let Some(grid) = classic_line(cells) else { break };
                    Record::new(self.lines.skip(82), Ok(Puzzle::new(grid)))
                }
                Some(table) => {
                    let Some(line) = self.lines.peek()? else { break };
                    let Some(puzzle) = table.classic_puzzle(&line) else { break };
                    Record::new(self.lines.skip(line.len() + 1), Ok(puzzle)).in_row(line, table)
                }
            };
            self.batch.push(record);
            self.is_among_links = None;
        }
        Ok(self.batch.len() > before)
    }

    /// A fast path for lines of JSON that match the template. Returns whether it read any.
    fn read_like_template(&mut self) -> Result<bool, ReadError> {
        let (Some(template), before) = (self.template.take(), self.batch.len()) else {
            return Ok(false);
        };
        let mut next = self.lines.peek()?;
        while let Some((line, record)) =
            next.and_then(|line| template.read(&line, line.line).map(|record| (line, record)))
        {
            self.lines.skip(line.len() + 1);
            self.batch.push(record);
            next = if self.batch.len() < BATCH && !self.lines.arrived().is_empty() {
                self.lines.peek()?
            } else {
                None
            };
        }
        self.template = (self.batch.len() > before).then_some(template);
        Ok(self.template.is_some())
    }

    fn read_line(&mut self, line: &Passage, plain: &Passage, kind: Kind) -> Result<(), ReadError> {
        let format = self.context.options.format;
        if rules::is_header(plain) {
            self.cut_run(true);
            // A rules file states all its rules, so a comment above its header is only a comment.
            self.remarks.withdraw_after(self.batch.last().map_or(0, Record::line));
            self.batch.push(rules_file::read(plain, &mut self.lines, &self.context)?);
            return Ok(());
        }
        let kind = match (format, kind) {
            (_, Kind::Comment) => {
                self.context.has_skipped_text = true;
                self.remarks.add(line.line, plain);
                return Ok(());
            }
            (_, Kind::Empty) => kind,
            (Some(InputFormat::Rules), _) => {
                return Err(plain.error(plain.trim(), "expected the line \"satdoku 1\""));
            }
            (Some(InputFormat::Json), _) if plain.trim_start().starts_with(['[', '{', '"']) => {
                Kind::Structure(0)
            }
            (Some(InputFormat::Json), _) if plain.trim() != "null" => {
                return Err(plain.error(plain.trim(), "expected JSON"));
            }
            (Some(InputFormat::Line), Kind::Row | Kind::ListRow) if !self.is_count(plain) => {
                Kind::Puzzle
            }
            (Some(InputFormat::Line), Kind::Row | Kind::Border) => Kind::Prose,
            _ => kind,
        };
        if let Some(entry) = Entry::new(kind, plain) {
            self.context.has_skipped_text |= without_comment(plain).len() < plain.len();
            if kind != Kind::Empty || !self.run.is_empty() {
                self.run.push(entry);
                self.cut_run(false);
            }
            return Ok(());
        }
        let before = self.batch.len();
        self.cut_run(true);
        match kind {
            Kind::Rule => {
                // A puzzle read without its rules would get a wrong verdict, so it is withdrawn.
                // This is done only if it cannot have been returned yet: it ends at this line, or
                // it is the first. The outcome then does not depend on how the input was split into
                // reads.
                if self.batch.len() > before || self.holds_first() {
                    self.batch.pop();
                }
                return Err(stray_rule(plain));
            }
            _ if !self.has_records() && opensudoku::is_start(plain) => {
                structured::read_xml(line, &mut self.lines, &mut self.context, &mut self.batch)?
            }
            Kind::Structure(start) => {
                // Strings in JSON must keep their characters; elsewhere, typographic quotes must
                // go.
                let first = if line.trim_start().starts_with('{')
                    && line.contains('"')
                    && line.is_char_boundary(start)
                {
                    line
                } else {
                    plain
                };
                let passage = structured::gather(first, start, &mut self.lines)?;
                self.context.has_skipped_text |= !first[..start].trim().is_empty();
                structured::read(&passage, start, &mut self.context, &mut self.batch)?;
                self.follows_lines = false;
                // Making a template takes time, so it is not tried on every line of a file that
                // none fits.
                let is_due = (self.delivered + self.batch.len()) % TEMPLATE_INTERVAL == 1;
                let is_plain = self.context.allows_classic()
                    && self.context.options.field.is_none()
                    && self.table.is_none();
                if let Some(record) = self.batch.last().filter(|record| {
                    !record.has_doubts() && is_due && is_plain && self.section == Section::None
                }) {
                    self.template = structured::Template::of(&passage, record);
                }
            }
            Kind::Puzzle if format == Some(InputFormat::Grid) => {
                self.batch.push(Record::new(
                    line.line,
                    Err(plain.error(plain.trim(), "expected one row of a grid")),
                ));
            }
            Kind::Puzzle if iss::is_string(plain.trim()) && self.table.is_none() => {
                self.read_iss_lines(plain)?
            }
            Kind::Puzzle => self.read_puzzle_line(line, plain),
            _ => {
                self.context.has_skipped_text |= self.heading.replace(line.clone()).is_some();
                self.remarks.add(line.line, beside::remark_in(plain));
            }
        }
        Ok(())
    }

    /// Whether the line is the number of puzzles that opens a list.
    fn is_count(&self, line: &str) -> bool {
        !self.has_records() && line.trim().len() < 9 && is_number(line.trim())
    }

    fn read_puzzle_line(&mut self, line: &Passage, plain: &Passage) {
        self.follows_lines = true;
        if let Some(table) = self.table.as_ref().filter(|table| table.lacks_puzzle(plain)) {
            return self.batch.push(table.read(line.clone(), &mut self.context));
        }
        let (record, table) = line::read(plain, &mut self.context);
        self.batch.push(match &table {
            Some(table) => record.in_row(line.clone(), table),
            None => record,
        });
        // One odd line does not change the columns of the rest.
        let is_settled = |known: &Arc<Table>| {
            known.has_header() || self.batch.last().is_some_and(|last| last.puzzle().is_err())
        };
        if !self.table.as_ref().is_some_and(is_settled) {
            self.table = table;
        }
    }

    /// Reads grids from the collected rows. Unless the run of rows has ended, the last `LOOKAHEAD`
    /// entries stay, as they may belong to a grid that is not complete yet.
    fn cut_run(&mut self, has_ended: bool) {
        if !has_ended && self.run.len() < 2 * LOOKAHEAD {
            return;
        }
        let mut used = 0;
        while self.run.len() - used > if has_ended { 0 } else { LOOKAHEAD } {
            let setting = Setting { is_whole: has_ended, follows_lines: self.follows_lines };
            let before = self.batch.len();
            let count =
                grid::read_first(&self.run[used..], setting, &mut self.context, &mut self.batch);
            if self.batch.len() > before {
                self.follows_lines = count == 1;
            }
            used += count;
        }
        self.run.drain(..used);
    }
}

fn stray_rule(line: &Passage) -> ReadError {
    let problem = "this is a rule, but the puzzle does not start with the line \"satdoku 1\"";
    line.error(line.trim(), problem).with(Remedy::UseRulesFile)
}

/// Refuses a 16x16 or larger whose rows have more cells than the caller has named digits. It has no
/// solution, but far more likely each of its rows is a small puzzle.
fn refuse_too_few_digits(record: &mut Record) {
    let line = record.line();
    record.amend(|puzzle| {
        let size = puzzle.shape().size();
        if line::square_side(size).is_none() || puzzle.shape().digit_count() >= size || puzzle.lines_may_repeat() {
            return Ok(());
        }
        let problem = format!("this looks like one {size}x{size} grid, which needs more digits; if each row is a puzzle, write one on each line");
        Err(ReadError::of_record(line, problem))
    });
}

fn warn_of_slips(record: &mut Record) {
    let Ok(puzzle) = record.puzzle() else { return };
    let slips = slips::likely(puzzle);
    let idle =
        puzzle.rules().iter().map(|rule| rule.kind().definition()).find(|kind| kind.uses_regions);
    if let Some(kind) = idle.filter(|_| puzzle.regions().is_empty()) {
        record.warn(format!("this grid has no boxes or regions, so {} says nothing", kind.keyword));
    }
    slips.into_iter().for_each(|slip| record.warn(slip));
}

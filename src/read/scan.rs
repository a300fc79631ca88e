//! Goes through the lines, and hands each to the reader that it belongs to.

use std::{mem, sync::Arc};

use super::{
    cells::{Context, classic_line},
    classify::{Kind, classify, name_sat_file},
    decode::Source,
    grid::{self, Entry, LOOKAHEAD, Setting},
    line,
    lines::Lines,
    options::{InputFormat, ReadOptions},
    rules_file,
    sdk::Section,
    structured,
    words::is_number,
};
use crate::{
    format::{NAME_THE_ENCODING, Passage, ReadError, Record, csv::Table, limits, opensudoku, rules},
    puzzle::Puzzle,
};

/// The most records in a batch, unless one document holds more.
const BATCH: usize = 1_024;
/// How many lines a quoted field may span.
const QUOTED_LINES: usize = 200;

pub struct Scanner<'a> {
    lines: Lines<'a>,
    context: Context,
    batch: Vec<Record>,
    /// Rows and borders that have not been cut into grids yet.
    run: Vec<Entry>,
    table: Option<Arc<Table>>,
    /// The latest line of words, while it could still turn out to head a table.
    heading: Option<Passage>,
    /// Whether the latest record was a puzzle on one line.
    follows_lines: bool,
    section: Section,
    /// How many records have left in earlier batches.
    delivered: usize,
    /// Whether a line of words had bytes that could not be decoded.
    is_garbled: bool,
    end: Option<Result<(), ReadError>>,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Source<'a>, options: ReadOptions) -> Self {
        Self {
            lines: Lines::new(source, options.encoding),
            context: Context::new(options),
            batch: Vec::new(),
            run: Vec::new(),
            table: None,
            heading: None,
            follows_lines: false,
            section: Section::None,
            delivered: 0,
            is_garbled: false,
            end: None,
        }
    }

    /// Waits until there is a record that nothing can withdraw, but not for more.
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
        if self.batch.is_empty() {
            return self.end.replace(Ok(())).unwrap_or(Ok(())).map(|()| Vec::new());
        }
        let mut batch = mem::take(&mut self.batch);
        self.delivered = self.delivered.saturating_add(batch.len());
        for rule in &self.context.options.rules {
            let add =
                |puzzle: &mut Puzzle| puzzle.add_rule(rule.clone()).map_err(|error| ReadError::new(error.to_string()));
            batch.iter_mut().for_each(|record| record.amend(add));
        }
        Ok(batch)
    }

    fn has_records(&self) -> bool {
        self.delivered > 0 || !self.batch.is_empty()
    }

    /// Whether the input has one record so far, which a stray rule would withdraw.
    fn holds_first(&self) -> bool {
        self.delivered == 0 && self.batch.len() == 1 && self.context.options.format != Some(InputFormat::Line)
    }

    fn step(&mut self) -> Result<(), ReadError> {
        if self.follows_lines && self.run.is_empty() && self.heading.is_none() && self.read_classic_lines()? {
            return Ok(());
        }
        let Some(line) = self.lines.next()? else {
            self.cut_run(true);
            self.end = Some(Ok(()));
            let advice = if self.is_garbled { NAME_THE_ENCODING } else { "" };
            let problem = format!("no puzzle found: expected a grid, or one puzzle per line{advice}");
            return if self.has_records() { Ok(()) } else { Err(ReadError::new(problem)) };
        };
        let plain = line.plain();
        if let Some(problem) = name_sat_file(&plain) {
            return Err(plain.error(plain.trim(), problem));
        }
        let kind = classify(&plain, self.context.options.symbols.as_ref());
        self.is_garbled |= kind == Kind::Prose && line.contains(char::REPLACEMENT_CHARACTER);
        self.section = self.section.after(&plain, kind);
        if self.section == Section::SavedState || self.read_table_row(&line, kind)? {
            return Ok(());
        }
        self.read_line(&line, &plain, kind)
    }

    /// The fast lane: more 9x9 lines or table rows like the last, with no allocation for each.
    fn read_classic_lines(&mut self) -> Result<bool, ReadError> {
        let before = self.batch.len();
        if !self.context.allows_classic() || self.context.last_size != Some(9) || self.section == Section::SavedState {
            return Ok(false);
        }
        // At the end of a block, this waits for the next.
        self.lines.peek()?;
        self.batch.reserve((self.lines.arrived().len() / 82).min(BATCH));
        while self.batch.len() < BATCH && !self.lines.arrived().is_empty() {
            let record = match &self.table {
                None => {
                    let Some([cells @ .., b'\n']) = self.lines.arrived().as_bytes().get(..82) else { break };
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
        }
        Ok(self.batch.len() > before)
    }

    /// Whether the line belonged to a table with a header.
    fn read_table_row(&mut self, line: &Passage, kind: Kind) -> Result<bool, ReadError> {
        if !matches!(self.context.options.format, None | Some(InputFormat::Line | InputFormat::Csv)) {
            return Ok(false);
        }
        if !matches!(kind, Kind::Empty | Kind::Border | Kind::Comment)
            && let Some(table) = self.heading.take().and_then(|heading| Table::headed(&heading, &line.plain()))
            && (kind != Kind::Row || line.len() > 40 || table.has_named_solution())
        {
            self.cut_run(true);
            self.table = Some(Arc::new(table));
        }
        self.table.take_if(|table| table.is_embedded() && kind == Kind::Prose && !table.has_columns(line));
        let Some(table) = self.table.clone().filter(|table| table.has_header() && table.has_columns(line)) else {
            return Ok(false);
        };
        if !table.is_filler(line) {
            let row = self.with_continuation(line, &table)?;
            self.cut_run(true);
            self.batch.push(table.read(row, &mut self.context));
            self.follows_lines = true;
        }
        Ok(true)
    }

    /// The row, with the further lines of a quoted field that holds line breaks.
    fn with_continuation(&mut self, line: &Passage, table: &Table) -> Result<Passage, ReadError> {
        let mut text = line.to_string();
        for _ in 0..QUOTED_LINES {
            if !table.continues(&text) || text.len() > limits::LINE {
                break;
            }
            // A stray quote must not swallow the rows after it.
            let Some(next) = self.lines.peek()?.filter(|next| !table.is_whole_row(next)) else { break };
            self.lines.next()?;
            text.extend(["\n", &next]);
        }
        Ok(Passage::new(text, line.line))
    }

    fn read_line(&mut self, line: &Passage, plain: &Passage, kind: Kind) -> Result<(), ReadError> {
        let format = self.context.options.format;
        if rules::is_header(plain) {
            self.cut_run(true);
            self.batch.push(rules_file::read(plain, &mut self.lines, &self.context.options)?);
            return Ok(());
        }
        let kind = match (format, kind) {
            (_, Kind::Comment) => return Ok(()),
            (_, Kind::Empty) => kind,
            (Some(InputFormat::Rules), _) => return Err(plain.error(plain.trim(), "expected the line \"satdoku 1\"")),
            (Some(InputFormat::Json), _) if plain.trim_start().starts_with(['[', '{', '"']) => Kind::Structure(0),
            (Some(InputFormat::Json), _) if plain.trim() != "null" => {
                return Err(plain.error(plain.trim(), "expected JSON"));
            }
            (Some(InputFormat::Line), Kind::Row | Kind::ListRow) if !self.is_count(plain) => Kind::Puzzle,
            (Some(InputFormat::Line), Kind::Row | Kind::Border) => Kind::Prose,
            _ => kind,
        };
        if let Some(entry) = Entry::new(kind, plain) {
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
                // A puzzle read without its rules would get a wrong verdict. It is withdrawn if it
                // cannot have left yet, however the bytes arrived: it ends only here, or it is the first.
                if self.batch.len() > before || self.holds_first() {
                    self.batch.pop();
                }
                return Err(plain
                    .error(plain.trim(), "this is a rule, but the puzzle does not start with the line \"satdoku 1\""));
            }
            _ if !self.has_records() && opensudoku::is_start(plain) => {
                structured::read_xml(line, &mut self.lines, &mut self.context, &mut self.batch)?
            }
            Kind::Structure(start) => {
                // Strings in JSON must keep their characters; elsewhere, typographic quotes must go.
                let first = if line.trim_start().starts_with('{') && line.contains('"') && line.is_char_boundary(start)
                {
                    line
                } else {
                    plain
                };
                let passage = structured::gather(first, start, &mut self.lines)?;
                structured::read(&passage, start, &mut self.context, &mut self.batch)?;
                self.follows_lines = false;
            }
            Kind::Puzzle if format == Some(InputFormat::Grid) => {
                self.batch.push(Record::new(line.line, Err(plain.error(plain.trim(), "expected one row of a grid"))));
            }
            Kind::Puzzle => self.read_puzzle_line(line, plain),
            _ => self.heading = Some(line.clone()),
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
        let is_settled =
            |known: &Arc<Table>| known.has_header() || self.batch.last().is_some_and(|last| last.puzzle().is_err());
        if !self.table.as_ref().is_some_and(is_settled) {
            self.table = table;
        }
    }

    /// Cuts grids from the run: all of it if it has ended, or else all but the lookahead.
    fn cut_run(&mut self, has_ended: bool) {
        if !has_ended && self.run.len() < 2 * LOOKAHEAD {
            return;
        }
        let mut used = 0;
        while self.run.len() - used > if has_ended { 0 } else { LOOKAHEAD } {
            let setting = Setting { is_whole: has_ended, follows_lines: self.follows_lines };
            let before = self.batch.len();
            let count = grid::read_first(&self.run[used..], setting, &mut self.context, &mut self.batch);
            if self.batch.len() > before {
                self.follows_lines = count == 1;
            }
            used += count;
        }
        self.run.drain(..used);
    }
}

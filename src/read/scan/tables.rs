//! Finds where a table, such as a CSV file, starts, and where each of its rows ends.
//!
//! A line of words counts as a header only if the line after it fits its columns. A row is usually
//! one line, but a quoted field may contain line breaks, as when it holds a grid of nine rows. Such
//! lines are joined here, and each whole row is passed to the table to be read as a record.

use std::sync::Arc;

use super::work::{FORESIGHT, Work};
use crate::{
    format::{
        Draft, Passage, ReadError, Remedy,
        csv::{self, Fields, Table},
        limits, quoted,
    },
    puzzle::Shape,
    read::{cells::Context, classify::Kind, embedded, line, lines::Lines, options::InputFormat},
};

#[derive(Default)]
pub struct Tables {
    /// The table that the latest rows were in.
    pub current: Option<Arc<Table>>,
    /// The latest line of words, kept while it could still turn out to be a table's header.
    pub heading: Option<Passage>,
}

/// A row with a line break in a quoted field.
struct LongRow {
    text: Passage,
    delimiter: u8,
}

impl Tables {
    /// The current table, if it has a header.
    pub fn headed(&self) -> Option<&Arc<Table>> {
        self.current.as_ref().filter(|table| table.has_header())
    }

    /// Handles the line if it belongs to a table with a header or starts a row of several lines.
    /// Returns whether it did.
    pub fn read_row(
        &mut self,
        line: &Passage,
        kind: Kind,
        work: &mut Work<'_>,
    ) -> Result<bool, ReadError> {
        let format = work.context.options.format;
        if !matches!(format, None | Some(InputFormat::Line | InputFormat::Csv)) {
            return Ok(false);
        }
        let long_row = if self.headed().is_some() || kind == Kind::Comment {
            None
        } else {
            up_to_closing_quote(line, &mut work.lines)?
        };
        let has_started = self.start_table(line, kind, long_row.as_ref(), work);
        if !has_started
            && let Some(row) = long_row
            && self.read_long_row(row, work)?
        {
            return Ok(true);
        }

        let Some(table) = self.headed() else { return Ok(false) };
        if !table.has_columns(line) {
            if table.is_embedded() && kind == Kind::Prose {
                self.current = None;
            }
            return Ok(false);
        }
        if !table.is_filler(line) {
            read_whole_row(line, table, work)?;
        }
        Ok(true)
    }

    /// Starts a table if this line fits the heading above it as a first row. Returns whether it
    /// did. If not, the heading was only a title.
    fn start_table(
        &mut self,
        line: &Passage,
        kind: Kind,
        long_row: Option<&LongRow>,
        work: &mut Work<'_>,
    ) -> bool {
        if matches!(kind, Kind::Empty | Kind::Border | Kind::Comment) {
            return false;
        }
        let Some(heading) = self.heading.take() else { return false };
        let field = work.context.options.field.as_deref();
        let table_above = |row: &Passage| Table::headed(&heading, &row.plain(), field);
        let table = long_row.and_then(|row| table_above(&row.text)).or_else(|| table_above(line));

        // A short line of cells under a title is more likely the first row of a grid.
        let may_be_grid = kind == Kind::Row && line.len() <= 40 && long_row.is_none();
        let is_credible =
            |table: &Table| !may_be_grid || table.has_named_solution() || table.may_state_rules;
        let Some(table) = table.filter(is_credible) else {
            work.context.has_skipped_text = true;
            return false;
        };
        work.end_run();
        work.output.remarks.withdraw(heading.line);
        self.current = Some(Arc::new(table));
        true
    }

    /// Handles a row of several lines that belongs to no known table. It may be a row of a table
    /// without a header, or a header with a line break in it. Returns whether it was either.
    fn read_long_row(&mut self, row: LongRow, work: &mut Work<'_>) -> Result<bool, ReadError> {
        let LongRow { text, delimiter } = row;
        let is_puzzle =
            |field: &&str| line::puzzle_field(field, None) == Some(field) || line::is_matrix(field);
        if let Some(field) = Fields::new(&text, delimiter).map(csv::bare).find(is_puzzle)
            && let Some(table) = Table::around(&text, field)
            && !text.lines().skip(1).any(|line| table.is_whole_row(line))
        {
            expect_field(&text, Kind::Puzzle, &mut work.context)?;
            let first_line = text.truncated(text.find('\n').unwrap_or(0));
            read_whole_row(&first_line, &Arc::new(table), work)?;
            return Ok(true);
        }
        // Take it as a header only if it holds no puzzle, and has too few lines to be a grid.
        let line_count = text.lines().count();
        if line_count >= Shape::MIN_SIZE || line::puzzle_field(&text, None).is_some() {
            return Ok(false);
        }
        for _ in 1..line_count {
            work.lines.next()?;
        }
        work.end_run();
        self.heading = Some(text);
        Ok(true)
    }

    /// Reads a line that holds a puzzle, and is no row of a table with a header. If it has columns,
    /// they become those of the lines that follow.
    pub fn read_puzzle_line(&mut self, line: &Passage, plain: &Passage, work: &mut Work<'_>) {
        work.run.follows_lines = true;
        if let Some(table) = &self.current
            && table.lacks_puzzle(plain)
        {
            work.output.pending.push(table.read(line.clone(), &mut work.context));
            return;
        }
        let (mut record, table) = line::read(plain, &mut work.context);
        if let Some(table) = &table {
            record = record.in_row(line.clone(), table);
        }
        // One odd line does not change the columns of the rest.
        let is_odd = self.current.is_some() && record.puzzle().is_err();
        if !is_odd && self.headed().is_none() {
            self.current = table;
        }
        work.output.pending.push(record);
    }
}

fn has_odd_quotes(line: &str) -> bool {
    memchr::memchr_iter(b'"', line.as_bytes()).count() % 2 == 1
}

/// The whole row, if the line opens a quoted field that a later line closes. This only looks ahead,
/// and consumes no lines.
fn up_to_closing_quote(
    line: &Passage,
    lines: &mut Lines<'_>,
) -> Result<Option<LongRow>, ReadError> {
    const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
    let is_open = |delimiter: u8| csv::is_open(line, delimiter);
    let opens_field = has_odd_quotes(line) && DELIMITERS.into_iter().any(is_open);
    if !opens_field || line.starts_with(['{', '[']) {
        return Ok(None);
    }
    let mut text = line.to_string();
    loop {
        let Some(next) = lines.ahead(text.len() - line.len())? else { return Ok(None) };
        if text.len() >= FORESIGHT {
            return Ok(None);
        }
        text.extend(["\n", next]);
        if has_odd_quotes(next) {
            break;
        }
    }
    let parts_fields = |&delimiter: &u8| {
        is_open(delimiter)
            && Fields::new(&text, delimiter).nth(1).is_some()
            && csv::is_well_quoted(&text, delimiter)
    };
    let Some(delimiter) = DELIMITERS.into_iter().find(parts_fields) else { return Ok(None) };
    Ok(Some(LongRow { text: Passage::new(text, line.line), delimiter }))
}

/// Reads a row, with the further lines of any quoted field that holds line breaks.
fn read_whole_row(
    line: &Passage,
    table: &Arc<Table>,
    work: &mut Work<'_>,
) -> Result<(), ReadError> {
    let mut text = line.to_string();
    let mut count = 1;
    let mut is_open = table.continues(line);
    let fits = |text: &str, count| count <= limits::QUOTED_LINES && text.len() <= limits::LINE;
    while is_open && let Some(next) = work.lines.peek()? {
        // A stray quote must not swallow the rows after it.
        if table.is_whole_row(&next) {
            break;
        }
        work.lines.next()?;
        count += 1;
        if fits(&text, count) {
            text.extend(["\n", &next]);
        }
        is_open = !has_odd_quotes(&next);
    }
    work.end_run();
    let record = if fits(&text, count) {
        record_of_row(Passage::new(text, line.line), table, &mut work.context)
    } else {
        let lines = limits::QUOTED_LINES;
        let size = limits::LINE >> 20;
        let problem = format!(
            "a quoted field of this row runs past the limit of {lines} lines or {size} MiB"
        );
        Draft::new(line.line, Err(line.error(line, problem))).in_row(line.clone(), table)
    };
    work.output.pending.push(record);
    work.run.follows_lines = true;
    Ok(())
}

/// The record of a whole row. If the puzzle's field is no grid but has words, it is read as a
/// prompt.
pub fn record_of_row(row: Passage, table: &Arc<Table>, context: &mut Context) -> Draft {
    let record = table.read(row.clone(), context);
    if record.puzzle().is_ok() {
        return record;
    }
    let mut others = table.columns(&row);
    let (_, field) = others.remove(table.puzzle);
    let Some(prompt) = field.as_str().filter(|text| embedded::has_words(text)) else {
        return record;
    };
    let read = embedded::read_prompt(prompt, context).and_then(|mut record| {
        record.apply_fields(&others)?;
        Ok(record)
    });
    let read = row.place(&row, read);
    Draft::or_invalid(row.line, read).in_row(row, table)
}

/// Refuses a puzzle outside any table or object if the caller has named a field, since it may not
/// be the one meant.
pub fn expect_field(line: &Passage, kind: Kind, context: &mut Context) -> Result<(), ReadError> {
    let Some(field) = context.options.field.as_deref() else { return Ok(()) };
    if csv::bare(line.trim()).eq_ignore_ascii_case(field) {
        // The line is the header of a table that has only this column.
        context.options.field = None;
    } else if matches!(kind, Kind::Puzzle | Kind::Row | Kind::ListRow | Kind::NamedRow(_)) {
        let problem =
            format!("the column {} was asked for, but no header above has it", quoted(field));
        return Err(line.error(line, problem).with(Remedy::NameTheColumn));
    }
    Ok(())
}

//! Finds where a table, such as a CSV file, starts, and where each of its rows ends.
//!
//! A line of words counts as a header only if the line after it fits its columns. A row is usually
//! one line, but a quoted field may contain line breaks, as when it holds a grid of nine rows. The
//! methods here join such lines, and pass each whole row to the table to be read as a record.

use std::sync::Arc;

use super::{FORESIGHT, Scanner};
use crate::{
    format::{
        Passage, ReadError, Record, Remedy,
        csv::{self, Fields, Table},
        limits, quoted,
    },
    puzzle::Shape,
    read::{classify::Kind, embedded, line, options::InputFormat},
};

fn has_odd_quotes(line: &str) -> bool {
    memchr::memchr_iter(b'"', line.as_bytes()).count() % 2 == 1
}

impl Scanner<'_> {
    /// Handles the line if it belongs to a table with a header or starts a row of several lines.
    /// Returns whether it did.
    pub(super) fn read_table_row(&mut self, line: &Passage, kind: Kind) -> Result<bool, ReadError> {
        if !matches!(self.context.options.format, None | Some(InputFormat::Line | InputFormat::Csv))
        {
            return Ok(false);
        }
        let is_in_table = self.table.as_ref().is_some_and(|table| table.has_header());
        let whole = if is_in_table || kind == Kind::Comment {
            None
        } else {
            self.up_to_closing_quote(line)?
        };
        let heading =
            self.heading.take_if(|_| !matches!(kind, Kind::Empty | Kind::Border | Kind::Comment));
        if let Some(heading) = &heading
            && let field = self.context.options.field.as_deref()
            && let Some(table) = (whole.iter().map(|(row, _)| row).chain([line]))
                .find_map(|row| Table::headed(heading, &row.plain(), field))
            && (kind != Kind::Row
                || line.len() > 40
                || table.has_named_solution()
                || table.may_state_rules
                || whole.is_some())
        {
            self.cut_run(true);
            self.table = Some(Arc::new(table));
            self.remarks.withdraw(heading.line);
        } else {
            self.context.has_skipped_text |= heading.is_some();
            if let Some((row, delimiter)) = whole
                && self.read_long_row(row, delimiter)?
            {
                return Ok(true);
            }
        }
        self.table.take_if(|table| {
            table.is_embedded() && kind == Kind::Prose && !table.has_columns(line)
        });
        let Some(table) =
            self.table.clone().filter(|table| table.has_header() && table.has_columns(line))
        else {
            return Ok(false);
        };
        if !table.is_filler(line) {
            self.read_row(line, &table)?;
        }
        Ok(true)
    }

    /// If the line opens a quoted field that a later line closes, returns the whole row and its
    /// delimiter. It only looks ahead, and consumes no lines.
    fn up_to_closing_quote(&mut self, line: &Passage) -> Result<Option<(Passage, u8)>, ReadError> {
        let is_open = |&delimiter: &u8| has_odd_quotes(line) && csv::is_open(line, delimiter);
        if ![b',', b';', b'\t'].iter().any(is_open) || line.starts_with(['{', '[']) {
            return Ok(None);
        }
        let mut text = line.to_string();
        loop {
            let next =
                self.lines.ahead(text.len() - line.len())?.filter(|_| text.len() < FORESIGHT);
            let Some(next) = next else { return Ok(None) };
            text.extend(["\n", next]);
            if has_odd_quotes(next) {
                break;
            }
        }
        let parts_fields = |&delimiter: &u8| {
            is_open(&delimiter)
                && Fields::new(&text, delimiter).nth(1).is_some()
                && csv::is_well_quoted(&text, delimiter)
        };
        let delimiter = [b',', b';', b'\t'].into_iter().find(parts_fields);
        Ok(delimiter.map(|delimiter| (Passage::new(text, line.line), delimiter)))
    }

    /// Handles a row of several lines that belongs to no known table. It may be a row of a table
    /// without a header, or a header with a line break in it. Returns whether it was either.
    fn read_long_row(&mut self, row: Passage, delimiter: u8) -> Result<bool, ReadError> {
        let is_puzzle =
            |field: &&str| line::puzzle_field(field, None) == Some(field) || line::is_matrix(field);
        let table = Fields::new(&row, delimiter)
            .map(csv::bare)
            .find(is_puzzle)
            .and_then(|f| Table::around(&row, f));
        let further = row.lines().count() - 1;
        if let Some(table) =
            table.filter(|table| !row.lines().skip(1).any(|line| table.is_whole_row(line)))
        {
            self.expect_field(&row, Kind::Puzzle)?;
            self.read_row(&row.truncated(row.find('\n').unwrap_or(0)), &Arc::new(table))?;
            return Ok(true);
        }
        // Take it as a header only if it holds no puzzle, and has too few lines to be a grid.
        if further >= Shape::MIN_SIZE - 1 || line::puzzle_field(&row, None).is_some() {
            return Ok(false);
        }
        (0..further).try_for_each(|_| self.lines.next().map(drop))?;
        self.cut_run(true);
        self.heading = Some(row);
        Ok(true)
    }

    /// Reads a row, with the further lines of any quoted field that holds line breaks.
    fn read_row(&mut self, line: &Passage, table: &Arc<Table>) -> Result<(), ReadError> {
        let mut text = line.to_string();
        let mut count = 1;
        let mut is_open = table.continues(line);
        let fits = |text: &str, count| count <= limits::QUOTED_LINES && text.len() <= limits::LINE;
        // A stray quote must not swallow the rows after it.
        while is_open
            && let Some(next) = self.lines.peek()?.filter(|next| !table.is_whole_row(next))
        {
            self.lines.next()?;
            count += 1;
            if fits(&text, count) {
                text.extend(["\n", &next]);
            }
            is_open = !has_odd_quotes(&next);
        }
        self.cut_run(true);
        let record = if fits(&text, count) {
            self.record_of_row(Passage::new(text, line.line), table)
        } else {
            let lines = limits::QUOTED_LINES;
            let size = limits::LINE >> 20;
            let problem = format!(
                "a quoted field of this row runs past the limit of {lines} lines or {size} MiB"
            );
            Record::new(line.line, Err(line.error(line, problem))).in_row(line.clone(), table)
        };
        self.batch.push(record);
        self.follows_lines = true;
        Ok(())
    }

    /// The record of a whole row. If the puzzle's field is no grid but has words, it is read as a
    /// prompt.
    pub(super) fn record_of_row(&mut self, row: Passage, table: &Arc<Table>) -> Record {
        let record = table.read(row.clone(), &mut self.context);
        if record.puzzle().is_ok() {
            return record;
        }
        let mut others = table.columns(&row);
        let (_, field) = others.remove(table.puzzle);
        let Some(prompt) = field.as_str().filter(|text| embedded::has_words(text)) else {
            return record;
        };
        let read = embedded::read_prompt(prompt, &self.context).and_then(|mut record| {
            record.apply_fields(&others)?;
            Ok(record)
        });
        Record::or_invalid(row.line, row.place(&row, read)).in_row(row, table)
    }

    /// Refuses a puzzle outside any table or object if the caller has named a field, since it may
    /// not be the one meant.
    pub(super) fn expect_field(&mut self, line: &Passage, kind: Kind) -> Result<(), ReadError> {
        let Some(field) = self.context.options.field.as_deref() else { return Ok(()) };
        if csv::bare(line.trim()).eq_ignore_ascii_case(field) {
            // The line is the header of a table that has only this column.
            self.context.options.field = None;
        } else if matches!(kind, Kind::Puzzle | Kind::Row | Kind::ListRow | Kind::NamedRow(_)) {
            let problem =
                format!("the column {} was asked for, but no header above has it", quoted(field));
            return Err(line.error(line, problem).with(Remedy::NameTheColumn));
        }
        Ok(())
    }
}

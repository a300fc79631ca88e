//! The fast paths for the commonest large files: a 9x9 on each line or in each row of a table, and
//! JSON Lines.
//!
//! Once the general reader has understood one line, the next is most likely of the same form. These
//! loops check only that, and stop at the first line that differs. The general reader then takes
//! it, so both ways give the same records.

use std::sync::Arc;

use super::work::{BATCH, Work};
use crate::{
    format::{Draft, Passage, ReadError, csv::Table},
    puzzle::Puzzle,
    read::{cells::classic_line, structured::Template},
};

/// The bytes in a line of 81 cells, with its newline.
const CLASSIC_LINE: usize = 82;
/// While no template fits the lines of JSON, making one is tried once in this many records.
const TEMPLATE_INTERVAL: usize = 16;

/// Reads further 9x9 lines, or rows of the table if there is one. Returns whether it read any.
pub fn read_classic_lines(
    table: Option<&Arc<Table>>,
    work: &mut Work<'_>,
) -> Result<bool, ReadError> {
    if !work.context.allows_classic() || work.context.last_size != Some(9) {
        return Ok(false);
    }
    // At the end of a block, this waits for the next.
    work.lines.peek()?;
    let before = work.output.pending.len();
    let arrived_lines = work.lines.arrived().len() / CLASSIC_LINE;
    work.output.pending.reserve(arrived_lines.min(BATCH));
    while work.can_add_at_once() {
        let lines = &mut work.lines;
        let record = match table {
            None => {
                let line = lines.arrived().as_bytes().get(..CLASSIC_LINE);
                let Some([cells @ .., b'\n']) = line else { break };
                let Some(grid) = classic_line(cells) else { break };
                let number = lines.skip(CLASSIC_LINE);
                Draft::new(number, Ok(Puzzle::new(grid)))
            }
            Some(table) => {
                let Some(line) = lines.peek()? else { break };
                let Some(puzzle) = table.classic_puzzle(&line) else { break };
                let number = lines.skip(line.len() + 1);
                Draft::new(number, Ok(puzzle)).in_row(line, table)
            }
        };
        work.output.pending.push(record);
    }
    Ok(work.output.pending.len() > before)
}

/// Reads lines of JSON by the pattern of a recent one, for as long as they match it.
#[derive(Default)]
pub struct JsonLines {
    template: Option<Template>,
}

impl JsonLines {
    /// Perhaps makes a template from the value that the general reader has just read.
    pub fn learn(&mut self, value: &Passage, work: &Work<'_>) {
        // Making a template takes time, so it is not tried on every line of a file that none fits.
        let is_due = work.output.count() % TEMPLATE_INTERVAL == 1;
        let is_plain = work.context.allows_classic() && work.context.options.field.is_none();
        if is_due
            && is_plain
            && let Some(record) = work.output.pending.last()
            && !record.has_doubts()
        {
            self.template = Template::of(value, record);
        }
    }

    /// Reads the lines that match the template. Returns whether there were any, and drops the
    /// template if not.
    pub fn read(&mut self, work: &mut Work<'_>) -> Result<bool, ReadError> {
        let Some(template) = self.template.take() else { return Ok(false) };
        let before = work.output.pending.len();
        while let Some(line) = work.lines.peek()? {
            let Some(record) = template.read(&line, line.line) else { break };
            work.lines.skip(line.len() + 1);
            work.output.pending.push(record);
            if !work.can_add_at_once() {
                break;
            }
        }
        let has_read = work.output.pending.len() > before;
        if has_read {
            self.template = Some(template);
        }
        Ok(has_read)
    }
}

//! Holds what all parts of the scanner work on: the lines still to read, and what has been made of
//! the lines so far.

use super::{output::Output, run::Run};
use crate::read::{cells::Context, decode::Source, grid::Entry, lines::Lines};

/// The most records in a batch, unless one document holds more.
pub const BATCH: usize = 1_024;
/// How many bytes the scanner may look ahead to decide what a line is.
pub const FORESIGHT: usize = 1 << 20;

pub struct Work<'a> {
    pub lines: Lines<'a>,
    pub context: Context,
    pub run: Run,
    pub output: Output,
}

impl<'a> Work<'a> {
    pub fn new(source: Source<'a>, context: Context) -> Self {
        Self {
            lines: Lines::new(source, context.options.encoding),
            run: Run::default(),
            output: Output::new(&context.options),
            context,
        }
    }

    /// Whether the batch has room, and another line can be had without waiting for it.
    #[inline]
    pub fn can_add_at_once(&self) -> bool {
        self.output.pending.len() < BATCH && !self.lines.arrived().is_empty()
    }

    pub fn add_to_run(&mut self, entry: Entry) {
        self.run.add(entry, &mut self.context, &mut self.output.pending);
    }

    /// Reads all the rows that have been collected. This must come before any other record is
    /// added, to keep the records in order.
    pub fn end_run(&mut self) {
        self.run.end(&mut self.context, &mut self.output.pending);
    }
}

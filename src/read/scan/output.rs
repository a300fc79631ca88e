//! Holds the records that have been read, and finishes them on their way out.
//!
//! A record is not complete when its reader returns. The titles above it may name a variant, and
//! the caller may add rules. All that is settled here, once for each record.

use std::mem;

use super::{boards::Boards, remarks::Remarks, rule_text::RuleText};
use crate::{
    format::{Draft, Passage, Problem, ReadError, Record},
    puzzle::{Puzzle, slips},
    read::{
        cells::Context,
        line,
        options::{InputFormat, ReadOptions},
    },
};

pub struct Output {
    /// The records of the next batch.
    pub pending: Vec<Draft>,
    pub remarks: Remarks,
    rule_text: RuleText,
    boards: Boards,
    /// How many records have left `pending`.
    delivered: usize,
    /// How many were returned in earlier batches. The grids of a board count as one here.
    released: usize,
    /// Whether the first record may wait for a second.
    may_hold_first: bool,
}

impl Output {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            pending: Vec::new(),
            remarks: Remarks::default(),
            rule_text: RuleText::default(),
            boards: Boards::default(),
            delivered: 0,
            released: 0,
            may_hold_first: options.format != Some(InputFormat::Line) && !options.is_in_lockstep(),
        }
    }

    /// How many records the input has had so far.
    pub fn count(&self) -> usize {
        self.delivered.saturating_add(self.pending.len())
    }

    pub fn has_records(&self) -> bool {
        self.count() > 0
    }

    pub fn is_first_batch(&self) -> bool {
        self.delivered == 0
    }

    /// Whether the first record is still held back. If a rule follows it without a `satdoku 1`
    /// header, it is withdrawn.
    pub fn holds_first(&self) -> bool {
        self.may_hold_first && self.is_first_batch() && self.pending.len() == 1
    }

    /// Whether there is a record that no later line can withdraw.
    pub fn is_ready(&self) -> bool {
        !self.pending.is_empty() && !self.holds_first()
    }

    /// Whether any record has yet to be handed over.
    pub fn holds_any(&self) -> bool {
        !self.pending.is_empty() || self.boards.holds_any()
    }

    /// Adds a bad record for the line.
    pub fn refuse(&mut self, line: &Passage, problem: impl Into<Problem>) {
        let error = line.error(line.trim(), problem);
        self.pending.push(Draft::new(line.line, Err(error)));
    }

    /// Takes note of a line of words, which may be rule text if it stands beside the first puzzle.
    pub fn gather_rule_text(&mut self, line: &str) {
        if self.is_first_batch() && self.pending.len() <= 1 {
            self.rule_text.add(line);
        }
    }

    /// Finishes the pending records, and hands over all but the parts of an incomplete board.
    pub fn release(&mut self, context: &Context, has_ended: bool) -> Vec<Record> {
        let is_first = self.released == 0;
        self.delivered = self.count();
        let mut batch = mem::take(&mut self.pending);
        if !self.remarks.is_empty() || !self.boards.is_idle(context) {
            let mut complete = Vec::with_capacity(batch.len());
            for record in batch {
                let headings = self.remarks.above(record.line());
                self.boards.take(record, headings, context, &mut complete);
            }
            if has_ended {
                self.boards.flush(context, &mut complete);
            }
            batch = complete;
        }
        self.released += batch.len();
        if let Some(first) = batch.first_mut() {
            first.weigh_rule_text(&self.rule_text.take());
        }
        if let [only] = &mut batch[..]
            && is_first
            && has_ended
            && self.may_hold_first
        {
            self.remarks.apply_below(only);
        }
        for record in &mut batch {
            finish(record, context);
        }
        Draft::conclude_all(batch, context.options.ignore_unknown)
    }
}

/// Adds the caller's rules to a record, and warns of rules that look like mistakes.
#[inline]
fn finish(record: &mut Draft, context: &Context) {
    let options = &context.options;
    if !options.lines.is_empty() {
        record.amend(|puzzle| options.add_rules(puzzle).map_err(ReadError::new));
    }
    if context.digits.is_some() && options.shape.is_none() {
        refuse_too_few_digits(record);
    }
    if record.puzzle().is_ok_and(Puzzle::is_variant) {
        warn_of_slips(record);
    }
}

/// Refuses a 16x16 or larger whose rows have more cells than the caller has named digits. It has no
/// solution, but far more likely each of its rows is a small puzzle.
fn refuse_too_few_digits(record: &mut Draft) {
    let line = record.line();
    record.amend(|puzzle| {
        let size = puzzle.shape().size();
        let has_enough = puzzle.shape().digit_count() >= size || puzzle.lines_may_repeat();
        if has_enough || line::square_side(size).is_none() {
            return Ok(());
        }
        let problem = format!(
            "this looks like one {size}x{size} grid, which needs more digits; \
             if each row is a puzzle, write one on each line"
        );
        Err(ReadError::of_record(line, problem))
    });
}

fn warn_of_slips(record: &mut Draft) {
    let Ok(puzzle) = record.puzzle() else { return };
    let slips = slips::likely(puzzle);
    let mut kinds = puzzle.rules().iter().map(|rule| rule.kind().definition());
    if let Some(kind) = kinds.find(|kind| kind.uses_regions)
        && puzzle.regions().is_empty()
    {
        record.warn(format!("this grid has no boxes or regions, so {} says nothing", kind.keyword));
    }
    for slip in slips {
        record.warn(slip);
    }
}

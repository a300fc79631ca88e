//! Prints the results for a puzzle that was read only in part.
//!
//! They are worked out by the rules that were applied, and are still shown. But the verdict on the
//! whole puzzle is `unknown`, the exit status says so, and one sentence names what was not applied.

use satdoku::{Record, Verdict, internal::wrapped};
use serde_json::Value;

use super::{Gist, Page};
use crate::cli::status::Status;

impl Page<'_> {
    #[inline]
    pub fn is_partial(&self) -> bool {
        self.record.is_some_and(Record::is_partial)
    }

    /// The verdict to print, given the one by the rules that were applied.
    #[inline]
    pub fn whole_verdict(&self, applied: Verdict) -> Verdict {
        self.record.map_or(applied, |record| record.whole_verdict(applied))
    }

    #[inline]
    pub fn count_verdict(&mut self, applied: Verdict) {
        self.totals.verdicts[self.whole_verdict(applied) as usize] += 1;
    }

    /// Sets the exit status for a partial record, and says what the result is worth. That is said
    /// on standard error, unless `is_in_result`.
    pub fn qualify(&mut self, gist: Gist, is_in_result: bool) {
        let Some(record) = self.record.filter(|record| record.is_partial()) else { return };
        let is_whole =
            gist == Gist::StatedSolution || (gist == Gist::Nothing && self.format().keeps_rules());
        if !is_whole {
            self.raise(Status::Incomplete);
            self.totals.partial += 1;
        }
        let sentence = gist.sentence(record);
        if !is_in_result {
            self.note(&sentence);
        }
        if self.format().has_fields() {
            self.warnings.push(sentence);
        }
    }

    /// Writes the sentence for a partial record as a paragraph of the results.
    pub fn write_gist(&mut self, gist: Gist) {
        if let Some(record) = self.record {
            let sentence = gist.sentence(record);
            self.write(&wrapped("", &sentence));
        }
    }

    /// Fills in the CSV fields that tell of unapplied parts. `names` are the columns of the
    /// `cells`.
    pub fn qualify_cells(&self, cells: &mut [String], names: &[&str], gist: Gist) {
        let Some(record) = self.record.filter(|record| !record.unapplied().is_empty()) else {
            return;
        };
        for (cell, &name) in cells.iter_mut().zip(names) {
            match name {
                "verdict" if record.is_partial() && gist != Gist::Nothing => {
                    *cell = Verdict::Unknown.to_string()
                }
                "applied_verdict" if record.is_partial() => {
                    *cell = gist.verdict().map_or("", Verdict::name).to_owned()
                }
                "unapplied" => *cell = Value::from(record.unapplied()).to_string(),
                _ => {}
            }
        }
    }
}

//! Decides whether consecutive lines of ISS constraints are one puzzle or several.
//!
//! ISS can write one puzzle with a constraint on each line, while a collection has a whole puzzle
//! on each line. The first two lines decide which reading is taken, and a warning tells the user.
//! If they disagree, that is an error.

use super::Scanner;
use crate::{
    format::{Passage, Problem, ReadError, Record, Remedy, iss, limits},
    read::options::InputFormat,
};

const MIXED_LINES: &str =
    "this line and the next may be one puzzle or two, as only one has several constraints";

impl Scanner<'_> {
    /// Reads the puzzle that starts at `first`, and joins the following lines to it unless they
    /// form a list. They do if the first line has several constraints, or if the first two lines
    /// each hold a run of givens.
    pub(super) fn read_iss_lines(&mut self, first: &Passage) -> Result<(), ReadError> {
        let is_givens = |text: &str| text.starts_with(".~") && text.matches('~').count() >= 4;
        let has_several = |text: &str| text.matches('.').count() > 1;
        let is_plain =
            self.context.options.format != Some(InputFormat::Line) && !self.has_records();
        let mut text = first.trim().to_owned();
        let mut count = 1;
        let mut warning = None;
        while is_plain && let Some(next) = self.lines.peek()?.map(|line| line.plain()) {
            let next = next.trim();
            if !next.is_empty() && !next.starts_with('#') {
                if !iss::is_string(next) {
                    break;
                }
                let is_list =
                    count == 1 && (has_several(&text) || (is_givens(&text) && is_givens(next)));
                let is_whole = has_several(next) || is_givens(next);
                if (is_list && !is_whole) || (!is_list && has_several(next) && count == 1) {
                    return Err(first
                        .error(first.trim(), MIXED_LINES)
                        .with(Remedy::JoinLinesOrReadAlone));
                }
                if is_list {
                    warning = Some(Problem::new(
                        "each line is read as a puzzle of its own; if they are one puzzle, join them",
                    ));
                    break;
                }
                text += next;
                count += 1;
                let joined = Problem::new(format!("{count} lines are read as one puzzle"));
                warning = Some(joined.with(Remedy::ReadLinesAlone));
            }
            self.lines.next()?;
            if text.len() > limits::DOCUMENT {
                return Err(first.error(first, limits::exceeded("this puzzle", limits::DOCUMENT)));
            }
        }
        let mut record =
            Record::or_invalid(first.line, first.place(first.trim(), iss::read(&text)));
        warning.into_iter().for_each(|warning| record.warn(warning));
        self.batch.push(record);
        Ok(())
    }
}

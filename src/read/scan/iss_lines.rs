//! Decides whether consecutive lines of ISS constraints are one puzzle or several.
//!
//! ISS can write one puzzle with a constraint on each line, while a collection has a whole puzzle
//! on each line. The first two lines decide which reading is taken, and a warning tells the user.
//! If they disagree, that is an error.

use super::work::Work;
use crate::{
    format::{Draft, Passage, Problem, ReadError, Remedy, iss, limits},
    read::options::InputFormat,
};

const MIXED_LINES: &str =
    "this line and the next may be one puzzle or two, as only one has several constraints";
const SEPARATE_LINES: &str =
    "each line is read as a puzzle of its own; if they are one puzzle, join them";

/// Reads the puzzle that starts at `first`, and joins the following lines to it unless they form a
/// list.
pub fn read(first: &Passage, work: &mut Work<'_>) -> Result<(), ReadError> {
    let may_join =
        work.context.options.format != Some(InputFormat::Line) && !work.output.has_records();
    let mut text = first.trim().to_owned();
    let mut count = 1;
    let mut warning = None;
    while may_join && let Some(next) = work.lines.peek()? {
        let next = next.plain();
        let next = next.trim();
        if !next.is_empty() && !next.starts_with('#') {
            if !iss::is_string(next) {
                break;
            }
            if count == 1 && starts_list(first, next)? {
                warning = Some(Problem::new(SEPARATE_LINES));
                break;
            }
            text += next;
            count += 1;
            let joined = Problem::new(format!("{count} lines are read as one puzzle"));
            warning = Some(joined.with(Remedy::ReadLinesAlone));
        }
        work.lines.next()?;
        if text.len() > limits::DOCUMENT {
            return Err(first.error(first, limits::exceeded("this puzzle", limits::DOCUMENT)));
        }
    }
    let read = first.place(first.trim(), iss::read(&text));
    let mut record = Draft::or_invalid(first.line, read);
    if let Some(warning) = warning {
        record.warn(warning);
    }
    work.output.pending.push(record);
    Ok(())
}

/// Whether the first two lines are a puzzle each. They are if the first has several constraints, or
/// if each holds a run of givens. It is an error if the second line suggests the opposite.
fn starts_list(first: &Passage, second: &str) -> Result<bool, ReadError> {
    let text = first.trim();
    let is_list = has_several_constraints(text) || (is_givens(text) && is_givens(second));
    let agrees = if is_list {
        has_several_constraints(second) || is_givens(second)
    } else {
        !has_several_constraints(second)
    };
    if !agrees {
        return Err(first.error(text, MIXED_LINES).with(Remedy::JoinLinesOrReadAlone));
    }
    Ok(is_list)
}

fn is_givens(line: &str) -> bool {
    line.starts_with(".~") && line.matches('~').count() >= 4
}

fn has_several_constraints(line: &str) -> bool {
    line.matches('.').count() > 1
}

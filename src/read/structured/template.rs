//! A fast path for JSON Lines, where lines mostly differ only in their values.
//!
//! Once the general reader has found a classic 9x9 in an object, the text between the values
//! becomes a *template*, such as `{"id":_,"puzzle":_}`. A later line that has the same text around
//! simple values is read without being parsed. Any other line goes to the general reader. Both ways
//! are meant to give the same record.

use serde_json::Value;

use super::object::{is_column, is_own_output};
use crate::{
    format::{
        Draft, beside,
        json::{self, Node},
        prose,
    },
    puzzle::{Grid, Puzzle},
    read::{cells::classic_line, line},
};

pub struct Template {
    /// The text before each value that may change, and what that value is.
    slots: Vec<(String, Slot)>,
    /// The text after the last one.
    end: String,
}

enum Slot {
    Puzzle(String),
    Solution(String),
    Column(String),
    /// A column of free text, which the general reader must see if it could name a variant.
    Remark(String),
    /// A result in our own output, which is not read.
    Skipped,
}

impl Template {
    /// Makes a template from a line. Returns `None` unless the template reads from that line what
    /// the general reader did, which is `record`.
    pub fn of(text: &str, record: &Draft) -> Option<Self> {
        let (object, rest) = json::parse(text)?;
        if !rest.trim().is_empty() {
            return None;
        }
        let fields = object.fields()?;
        let names = fields.iter().map(|(name, _)| name.as_ref());
        let puzzle = line::find_name(line::PUZZLE_NAMES, names.clone());
        let solution = line::find_name(line::SOLUTION_NAMES, names);
        let mut slots = Vec::new();
        let mut done = 0;
        let is_own = is_own_output(fields);
        for (position, (name, Node { text: value, .. })) in fields.iter().enumerate() {
            let name = name.to_string();
            let is_solution = Some(position) == solution;
            let slot = if Some(position) == puzzle {
                Slot::Puzzle(name)
            } else if must_repeat(&name) {
                continue;
            } else if !is_column(&name, is_own) && (!is_solution || value.starts_with("[[")) {
                Slot::Skipped
            } else if is_solution {
                Slot::Solution(name)
            } else if beside::is_remark(&name) {
                Slot::Remark(name)
            } else {
                Slot::Column(name)
            };
            let start = value.as_ptr() as usize - text.as_ptr() as usize;
            slots.push((text[done..start].to_owned(), slot));
            done = start + value.len();
        }
        let template = Self { slots, end: text[done..].to_owned() };
        let own_reading = template.read(text, 0)?;
        are_alike(&own_reading, record).then_some(template)
    }

    /// The record of a line, or `None` if the line does not match the template.
    #[inline]
    pub fn read(&self, mut text: &str, line: u64) -> Option<Draft> {
        let mut givens = None;
        let mut puzzle_column = 0;
        let mut solution = None;
        let mut columns = Vec::with_capacity(self.slots.len());
        for (before, slot) in &self.slots {
            text = text.strip_prefix(before.as_str())?;
            match slot {
                Slot::Puzzle(name) => {
                    let (grid, value) = take_grid(&mut text)?;
                    givens = Some(grid);
                    puzzle_column = columns.len();
                    columns.push((name.clone(), value));
                }
                Slot::Solution(name) => {
                    let (grid, value) = take_grid(&mut text)?;
                    if value.is_null() {
                        return None;
                    }
                    solution = Some(Ok(grid));
                    columns.push((name.clone(), value));
                }
                Slot::Column(name) => columns.push((name.clone(), take_scalar(&mut text)?)),
                Slot::Remark(name) => {
                    let value = take_scalar(&mut text)?;
                    if value.as_str().is_some_and(prose::is_suspect) {
                        return None;
                    }
                    columns.push((name.clone(), value));
                }
                // A list of solutions in our own output. Only a list of exactly one is accepted
                // here.
                Slot::Skipped if text.starts_with("[[") => {
                    text = &text[1..];
                    take_grid(&mut text)?;
                    text = text.strip_prefix(']')?;
                }
                Slot::Skipped => {
                    take_scalar(&mut text)?;
                }
            }
        }
        if text != self.end {
            return None;
        }
        let mut record = Draft::new(line, Ok(Puzzle::new(givens?)));
        let notes = record.notes();
        notes.columns = columns;
        notes.puzzle_column = Some(puzzle_column);
        notes.stated_solution = solution;
        Some(record)
    }
}

/// Whether a field gets no slot, so that later lines must repeat it exactly. That is so if it could
/// change the puzzle, and for `columns`, which may hold a solution that the template does not read.
fn must_repeat(name: &str) -> bool {
    beside::may_state_rules(name)
        || ["size", "candidates", "columns"].iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// Whether two readings of one line agree.
fn are_alike(first: &Draft, second: &Draft) -> bool {
    let has_credits = |record: &Draft| record.title().is_some() || record.author().is_some();
    first.puzzle().ok() == second.puzzle().ok()
        && first.columns() == second.columns()
        && first.puzzle_column() == second.puzzle_column()
        && first.stated_solution() == second.stated_solution()
        && first.warnings().len() == second.warnings().len()
        && has_credits(first) == has_credits(second)
}

/// Takes a grid from the front of `text`, with its value as a column. For a string of 81 cells,
/// that is the string. For a list of 81 digits it is null, and `Record::columns` builds the list
/// when it is needed.
#[inline]
fn take_grid(text: &mut &str) -> Option<(Grid, Value)> {
    if let Some([b'"', cells @ .., b'"']) = text.as_bytes().get(..83) {
        let grid = classic_line(cells)?;
        let value = Value::from(&text[1..82]);
        *text = &text[83..];
        return Some((grid, value));
    }
    let (grid, length) = if text.as_bytes().get(3) == Some(&b' ') {
        digit_list::<3>(text)?
    } else {
        digit_list::<2>(text)?
    };
    *text = &text[length..];
    Some((grid, Value::Null))
}

/// The grid of `[0,1,...]` or `[0, 1, ...]`, where each cell takes `STRIDE` bytes, and the length
/// of its text.
#[inline]
fn digit_list<const STRIDE: usize>(text: &str) -> Option<(Grid, usize)> {
    let length = 80 * STRIDE + 3;
    let [b'[', most @ .., last, b']'] = text.as_bytes().get(..length)? else { return None };
    let mut numbers = [last.wrapping_sub(b'0'); 81];
    let mut is_wrong = !last.is_ascii_digit();
    for (number, cell) in numbers.iter_mut().zip(most.as_chunks::<STRIDE>().0) {
        *number = cell[0].wrapping_sub(b'0');
        // With `|` in place of `||` the loop has no branches, so the compiler can vectorise it.
        is_wrong |= (*number > 9) | (cell[1] != b',') | (STRIDE > 2 && cell[STRIDE - 1] != b' ');
    }
    (!is_wrong).then(|| (Grid::classic(numbers), length))
}

/// Takes a number, a Boolean or a string from the front of `text`. A string must have no escapes,
/// and be too short for the general reader to take it for a grid.
#[inline]
fn take_scalar(text: &mut &str) -> Option<Value> {
    const LONGEST: usize = 64;
    let is_string = text.starts_with('"');
    let ends = |&byte: &u8| {
        if is_string {
            matches!(byte, b'"' | b'\\' | ..b' ')
        } else {
            matches!(byte, b',' | b'}' | b' ')
        }
    };
    let after_first = text.as_bytes().iter().skip(1);
    let end = 1 + after_first.take(LONGEST - 2).position(ends)?;
    // The closing quote belongs to a string, while the comma after a number does not belong to it.
    let length = end + usize::from(is_string);
    let (value, rest) = text.split_at_checked(length)?;
    *text = rest;
    match value.as_bytes() {
        // This marks a bad record in our own output.
        b"\"invalid\"" => None,
        // A list may be written as a string, and its items may be clues.
        [b'"', b'[' | b'{', ..] => None,
        [b'"', .., b'"'] => Some(value[1..length - 1].into()),
        // The general reader keeps some numbers as text, such as very long ones.
        [b'0'..=b'9' | b't' | b'f', ..] if length < 19 => {
            serde_json::from_str(value).ok().filter(|value: &Value| !value.is_f64())
        }
        _ => None,
    }
}

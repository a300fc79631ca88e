//! Tells brackets that hold data from brackets in prose or in the code around the data.
//!
//! In `int grid[9][9] = {{5, 3, 0, 0, ...`, the data starts at the first `{` and not at `[9]`. A
//! title such as `Puzzle 3 (hard)` has no data at all. The tests here look at what stands before a
//! bracket, and at whether cells follow it.

use crate::{
    puzzle::Shape,
    read::words::{is_blank_mark, is_blank_word, words},
};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// The byte offset at which data in brackets starts, if any does. `[9][9]`, `[Puzzle]` and asides
/// in prose are not data.
pub fn opening(text: &str) -> Option<usize> {
    let starts_data = |&start: &usize| {
        let before = text[..start].trim();
        let after = &text[start..];
        let is_assigned = before.is_empty()
            || before.ends_with(['=', '(', '!'])
            || before.contains('=') && before.ends_with(']');
        // MiniZinc's two ways to write a matrix.
        if after.starts_with("[|") && is_assigned
            || after.starts_with('[') && before.contains("array2d(")
        {
            return true;
        }
        let inner = after.trim_start_matches(|c: char| OPENERS.contains(&c) || c.is_whitespace());
        let is_call = after.starts_with('(') && !before.is_empty() && !before.ends_with('=');
        if is_call || after.trim() == "[]" {
            return before.is_empty();
        }
        if inner.is_empty() || inner.starts_with(['"', '\'', '#']) || inner.starts_with("//") {
            return is_assigned && !(after.starts_with('(') && inner.starts_with(['"', '\'']));
        }
        let list = inner.split(CLOSERS).next().unwrap_or_default();
        let is_cell = |word: &str| {
            word.chars().all(|c| c.is_ascii_digit() || is_blank_mark(c)) || is_blank_word(word)
        };
        let cells = words(list).take_while(|word| is_cell(word)).take(16).count();
        let is_unclosed = list.len() == inner.len();
        let is_nested = after[1..].trim_start().starts_with(OPENERS);
        cells == 16
            || (is_assigned || is_nested)
                && (cells >= 4
                    || (cells > 0 && is_unclosed)
                    || inner.starts_with("np.")
                    || inner.starts_with("array("))
    };
    text.match_indices(OPENERS).map(|(start, _)| start).take(8).find(starts_data)
}

/// Whether the line is a single flat list, short enough to be a row.
pub fn is_one_row(text: &str) -> bool {
    let inner = text
        .strip_prefix(OPENERS)
        .and_then(|rest| rest.trim_end_matches(',').strip_suffix(CLOSERS));
    inner.is_some_and(|inner| {
        let is_cell =
            |word: &str| word.len() <= 4 && !word.contains(OPENERS) && !word.contains(CLOSERS);
        let count = words(inner).take(100).count();
        (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&count)
            && !inner.contains(':')
            && words(inner).all(is_cell)
    })
}

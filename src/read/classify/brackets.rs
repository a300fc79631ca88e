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
    let brackets = text.match_indices(OPENERS).map(|(start, _)| start);
    brackets.take(8).find(|&start| starts_data(text, start))
}

/// Whether the bracket at the byte `start` opens data.
fn starts_data(text: &str, start: usize) -> bool {
    let before = text[..start].trim();
    let after = &text[start..];
    let is_assigned = before.is_empty()
        || before.ends_with(['=', '(', '!'])
        || (before.contains('=') && before.ends_with(']'));
    // MiniZinc has two ways to write a matrix.
    let is_bar_matrix = after.starts_with("[|") && is_assigned;
    let is_array2d = after.starts_with('[') && before.contains("array2d(");
    if is_bar_matrix || is_array2d {
        return true;
    }
    let is_call = after.starts_with('(') && !before.is_empty() && !before.ends_with('=');
    if is_call || after.trim() == "[]" {
        return before.is_empty();
    }

    // If no cells follow on this line, only what stands before the bracket can tell.
    let inner = after.trim_start_matches(|c: char| OPENERS.contains(&c) || c.is_whitespace());
    if inner.starts_with(['"', '\'']) {
        return is_assigned && !after.starts_with('(');
    }
    if inner.is_empty() || inner.starts_with('#') || inner.starts_with("//") {
        return is_assigned;
    }

    let list = inner.split(CLOSERS).next().unwrap_or_default();
    let is_cell = |word: &str| {
        word.chars().all(|c| c.is_ascii_digit() || is_blank_mark(c)) || is_blank_word(word)
    };
    let cells = words(list).take_while(|word| is_cell(word)).take(16).count();
    // Sixteen cells are data wherever they stand. Fewer must be assigned or nested.
    if cells == 16 {
        return true;
    }
    let is_nested = after[1..].trim_start().starts_with(OPENERS);
    if !is_assigned && !is_nested {
        return false;
    }
    let is_unclosed = list.len() == inner.len();
    let is_numpy = inner.starts_with("np.") || inner.starts_with("array(");
    cells >= 4 || (cells > 0 && is_unclosed) || is_numpy
}

/// Whether the line is a single flat list, short enough to be a row.
pub fn is_one_row(text: &str) -> bool {
    let Some(rest) = text.strip_prefix(OPENERS) else { return false };
    let Some(inner) = rest.trim_end_matches(',').strip_suffix(CLOSERS) else { return false };
    let is_cell =
        |word: &str| word.len() <= 4 && !word.contains(OPENERS) && !word.contains(CLOSERS);
    let count = words(inner).take(100).count();
    let fits_row = (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&count);
    fits_row && !inner.contains(':') && words(inner).all(is_cell)
}

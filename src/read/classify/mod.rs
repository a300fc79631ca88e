//! Decides what kind of line a single line of input is, without looking at its neighbours.
//!
//! A line goes in, and a [`Kind`] comes out, from which the scanner chooses a reader. A line that
//! is mostly words is a title or a comment, and is skipped. A line that is mostly cells is taken as
//! part of a puzzle even if it is damaged, so that it causes an error and is not silently dropped.

mod brackets;
mod caption;
mod row;

pub use brackets::opening;

use super::{
    line,
    words::{has_hashes_for_gaps, is_blank_mark, is_number, without_comment, words},
};
use crate::{
    format::{beside, prose, rules, table},
    puzzle::Symbols,
};
use row::is_cells;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Comment,
    Prose,
    /// A horizontal line of a frame, or possibly a row of `-`, `_` or `*` blanks.
    Border,
    /// Cells that may be one row of a grid.
    Row,
    /// A row in brackets, as a program prints a list.
    ListRow,
    /// A row that starts at this byte, after a name such as `Row 1:` or `row1 =`, or YAML's dash.
    NamedRow(usize),
    /// A whole puzzle, perhaps among other fields.
    Puzzle,
    /// A list or object that opens at this byte.
    Structure(usize),
    /// A line of a rules file.
    Rule,
}

/// The kind of a line. `text` must already have been made [plain](crate::format::Passage::plain).
pub fn classify(text: &str, symbols: Option<&Symbols>) -> Kind {
    let trimmed = text.trim();
    if trimmed.is_empty() {
        // A line of tabs alone is an empty row of a spreadsheet.
        return if text.matches('\t').count() >= 3 { Kind::Row } else { Kind::Empty };
    }
    if line::is_whole_record(trimmed) {
        return Kind::Puzzle;
    }
    if has_hashes_for_gaps(trimmed) {
        return Kind::Row;
    }
    if trimmed.starts_with(['#', '%']) || trimmed.starts_with("//") {
        let is_puzzle =
            starts_with_number(&trimmed[1..]) && line::puzzle_field(trimmed, symbols).is_some();
        return if is_puzzle { Kind::Puzzle } else { Kind::Comment };
    }
    if let Some(start) = after_row_name(text) {
        let row = without_comment(&text[start..]).trim().trim_matches(['[', ']', ',']);
        if is_cells(row, symbols) {
            return Kind::NamedRow(start);
        }
    }
    if let Some(start) = after_dash(text) {
        return Kind::NamedRow(start);
    }
    if beside::is_rule_setting(trimmed) && line::puzzle_field(trimmed, symbols).is_none() {
        return Kind::Rule;
    }
    if let Some(start) = opening(text) {
        return if brackets::is_one_row(trimmed) { Kind::ListRow } else { Kind::Structure(start) };
    }
    // Look at the first 256 KiB only. No puzzle in plain text is longer, so that is enough to
    // decide.
    let mut end = text.len().min(1 << 18);
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    classify_unmarked(&text[..end], symbols)
}

/// The kind of a line that no comment sign, row name or bracket has given away.
fn classify_unmarked(text: &str, symbols: Option<&Symbols>) -> Kind {
    let trimmed = text.trim();
    if is_border(trimmed) {
        return Kind::Border;
    }
    if line::puzzle_field(trimmed, symbols).is_some() {
        return Kind::Puzzle;
    }
    if rules::is_rule_line(trimmed) {
        return Kind::Rule;
    }
    let cells = without_comment(text);
    if is_header_of_cells(cells) || prose::is_formula(cells) {
        Kind::Prose
    } else if !is_cells(cells, symbols) {
        if is_mostly_cells(cells) { Kind::Puzzle } else { Kind::Prose }
    } else if line::is_too_long_for_a_row(cells) {
        Kind::Puzzle
    } else {
        Kind::Row
    }
}

/// Whether the text after a `#` starts with a short number. `#12` before a puzzle numbers it, and
/// is not a comment.
fn starts_with_number(text: &str) -> bool {
    let Some(word) = words(text).next() else { return false };
    word.len() < 9 && is_number(word) && text.starts_with(word)
}

/// Where the cells start in a line such as `Row 1: ...` or `row1 = ...`.
fn after_row_name(text: &str) -> Option<usize> {
    let (name, _) = text.split_once([':', '='])?;
    let lower_case = name.trim().to_ascii_lowercase();
    let number = lower_case.strip_prefix("row")?.trim_start_matches([' ', '_']);
    is_number(number).then_some(name.len() + 1)
}

/// Where the row starts in `- [0, 0, 3]` or `- "003"`, an item of a list in YAML.
fn after_dash(text: &str) -> Option<usize> {
    let item = without_comment(text).trim().strip_prefix("- ")?;
    let row = item.trim_start_matches("- ");
    let is_string = row.starts_with(['"', '\'']) && row.len() <= 2 + 25 && is_cells(row, None);
    if !is_string && !brackets::is_one_row(row) {
        return None;
    }
    Some(row.as_ptr().addr() - text.as_ptr().addr())
}

/// Whether the line is a header such as `c0,c1,...,c80`, above a table with a column for each cell.
fn is_header_of_cells(text: &str) -> bool {
    let numbers = words(text)
        .map(|word| word.trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<usize>().ok());
    let counts_from = |first: usize| {
        numbers.clone().zip(first..).all(|(number, expected)| number == Some(expected))
    };
    words(text).nth(80).is_some() && (counts_from(0) || counts_from(1))
}

/// Whether a line with words in it is still too much like a puzzle to pass over.
fn is_mostly_cells(text: &str) -> bool {
    let figures = text.matches(|c: char| c.is_ascii_digit() || is_blank_mark(c)).count();
    let letters = text.matches(char::is_alphabetic).count();
    if figures >= 64 && figures > 3 * letters && text.contains(char::is_numeric) {
        return true;
    }
    words(text).any(|word| is_run_of_cells(word) || is_garbled_grid(word))
}

fn is_run_of_cells(word: &str) -> bool {
    word.len() >= 10
        && word.contains("..")
        && word.matches(char::is_numeric).count() >= 3
        && !word.contains(char::is_alphabetic)
}

/// Whether the word has many digits among bytes that could not be decoded, which may have been the
/// blanks.
fn is_garbled_grid(word: &str) -> bool {
    word.contains(char::REPLACEMENT_CHARACTER) && word.matches(char::is_numeric).count() > 15
}

fn is_border(text: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '_' | '*' | '~');
    let strokes = text.chars().filter(|&c| is_stroke(c)).count();
    let is_joint = |c: char| matches!(c, '+' | '|' | '!' | ':' | '.' | '\'' | ' ');
    let dots = text.matches('.').count();
    strokes >= 3 && strokes > 2 * dots && text.chars().all(|c| is_stroke(c) || is_joint(c))
}

/// Whether an argument is meant as a puzzle, and not as the name of a file.
pub fn looks_like_puzzle(text: &str) -> bool {
    let is_never_a_name = text.contains('\n')
        || text.contains("://")
        || text.trim_start().starts_with(['[', '{'])
        || table::is_word(text.trim());
    if is_never_a_name {
        return true;
    }
    if looks_like_path(text) {
        return false;
    }
    let cells = text.chars().filter(|&c| c.is_ascii_digit() || is_blank_mark(c)).count();
    let unspaced_length = text.replace([' ', ','], "").len();
    let is_half_cells = cells >= 12 && 2 * cells >= unspaced_length;
    is_half_cells || text.len() >= 100
}

fn looks_like_path(text: &str) -> bool {
    // An ending with an `x` in it may be cells, since `x` can stand for an empty one.
    let has_extension = text.rsplit_once('.').is_some_and(|(_, ending)| {
        (2..=10).contains(&ending.len())
            && ending.chars().all(|c| c.is_ascii_lowercase() && c != 'x')
    });
    let has_folder = text.contains(['/', '\\']) && text.contains(char::is_alphabetic);
    has_extension || text.ends_with(".txt") || text.ends_with(".xlsx") || has_folder
}

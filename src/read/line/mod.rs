//! Reads puzzles that are written on one line.
//!
//! The line may be the cells alone, a link, or a row of a table such as `17,003020600...,easy`. The
//! puzzle is located on the line, split into cells and returned as a record. If the line has other
//! fields, its columns are returned too, so that the following lines can be read in the same way.

mod locate;
mod marks;
mod split;
mod table;
mod text;

pub use locate::{has_blanks, is_grid_text, is_rounded_number, long_words, puzzle_field};
pub use split::{are_rows, is_matrix, is_too_long_for_a_row, square_side, tokens};
pub use table::{PROMPT_NAMES, PUZZLE_NAMES, SOLUTION_NAMES, find_name, is_header};
pub use text::{TOO_MANY_CELLS, read_text};

use std::sync::Arc;

use super::{
    cells::Context,
    words::{is_blank_word, without_comment, words},
};
use crate::format::{Draft, Passage, csv::Table, limits, link, quoted, table as formats};
use text::read_field;

/// What our own output, pandas and spreadsheets have in place of a grid.
const PLACEHOLDERS: [&str; 9] =
    ["none", "unknown", "invalid", "null", "nan", "NaN", "#NUM!", "#N/A", "#VALUE!"];
const VERDICTS: [&str; 4] = ["unique", "multiple", "none", "unknown"];

/// A line whose form alone shows it to be one record, so that its puzzle need not be looked for.
enum Whole<'a> {
    /// A word such as `none`, where a grid would be.
    Placeholder,
    /// A line that `check` printed, which has this puzzle after the verdict.
    Checked(&'a str),
    /// A line of a HoDoKu library.
    Hodoku,
    /// A grid with struck candidates, or a format such as a link that fills its line.
    Puzzle,
}

impl<'a> Whole<'a> {
    fn of(text: &'a str) -> Option<Self> {
        if PLACEHOLDERS.contains(&text) {
            Some(Self::Placeholder)
        } else if let Some((verdict, puzzle)) = text.split_once('\t')
            && VERDICTS.contains(&verdict)
        {
            Some(Self::Checked(puzzle))
        } else if marks::is_hodoku(text) {
            Some(Self::Hodoku)
        } else if marks::split_struck(text).is_some() || formats::fills_line(text) {
            Some(Self::Puzzle)
        } else {
            None
        }
    }
}

/// Whether the line's form alone shows it to be one record, as with a link, a HoDoKu line or a
/// placeholder.
pub fn is_whole_record(text: &str) -> bool {
    // A link that has been made a comment is still a link by its form.
    let is_commented_out = text.starts_with(['#', '%']) && link::is_link(text);
    Whole::of(text).is_some() && !is_commented_out
}

/// Reads a line that belongs to no known table. If it has columns, they are returned for the lines
/// that follow.
pub fn read(line: &Passage, context: &mut Context) -> (Draft, Option<Arc<Table>>) {
    let text = line.trim();
    if text.len() > limits::PUZZLE_LINE && !formats::fills_line(text) {
        return (Draft::new(line.line, Err(line.error(text, TOO_MANY_CELLS))), None);
    }
    let mut table = None;
    let read = match Whole::of(text) {
        Some(Whole::Placeholder) => {
            Err(line.error(text, format!("expected a puzzle, found {}", quoted(text))))
        }
        Some(Whole::Checked(puzzle)) => read_text(puzzle, line, context),
        Some(Whole::Hodoku) => marks::read_hodoku(line, context),
        Some(Whole::Puzzle) => read_text(text, line, context),
        None => {
            if let Some(field) = puzzle_field(text, context.options.symbols.as_ref()) {
                table = Table::around(line, field).map(Arc::new);
                read_field(field, line, context)
                    .map(|record| with_rest_of_line(record, field, line))
            } else {
                let cells = without_words(without_comment(text));
                context.has_skipped_text |= cells.len() < text.len();
                read_text(cells, line, context).map(|record| with_rest_of_line(record, cells, line))
            }
        }
    };
    let mut record = Draft::or_invalid(line.line, read);
    if let Some(table) = &table {
        record = record.in_row(line.clone(), table);
    }
    (record, table)
}

/// Reports what else on the puzzle's line could be a rule: a remark, or a map of regions.
fn with_rest_of_line(mut record: Draft, puzzle: &str, line: &Passage) -> Draft {
    let (before, rest) = line.split_at(line.offset_of(puzzle));
    let after = rest.get(puzzle.len()..).unwrap_or_default();
    for side in [before, after] {
        for field in side.split([',', '\t', '|', '#']) {
            record.weigh_unnamed_field(field);
        }
    }
    record
}

/// The cells of a spaced-out puzzle, without a `Name:` before them or a remark after.
fn without_words(text: &str) -> &str {
    let text = match text.split_once(": ") {
        Some((name, rest)) if name.starts_with(char::is_alphabetic) => rest,
        _ => text,
    };
    let is_word = |word: &&str| {
        word.len() > 2
            && word.chars().all(char::is_alphabetic)
            && word.contains(char::is_lowercase)
            && !is_blank_word(word)
            && !word.contains(['x', 'X'])
    };
    let Some(remark) = words(text).skip(1).find(is_word) else { return text };
    let letters = text.matches(char::is_alphabetic).count();
    if 2 * letters >= text.len() {
        return text;
    }
    let remark_start = remark.as_ptr().addr() - text.as_ptr().addr();
    &text[..remark_start]
}

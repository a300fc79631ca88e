//! One puzzle per line: alone, in a link, or as one field among others.

mod fields;
mod locate;
mod marks;
mod split;
mod table;

pub use locate::puzzle_field;
pub use split::{are_rows, is_too_long_for_a_row, square_side, tokens};
pub use table::{PUZZLE_NAMES, SOLUTION_NAMES, Table, find_name};

use std::sync::Arc;

use super::{
    ReadError, Record,
    cells::{Context, is_number},
    classify,
    error::quoted,
    fpuzzles, limits,
    passage::Passage,
};
use crate::puzzle::Shape;
use locate::{has_blanks, is_grid_text, is_rounded_number, long_words};

/// What our own output, pandas and spreadsheets have in place of a grid.
const PLACEHOLDERS: [&str; 9] = ["none", "unknown", "invalid", "null", "nan", "NaN", "#NUM!", "#N/A", "#VALUE!"];
pub const TOO_MANY_CELLS: &str = "too many cells: sizes run from 4x4 to 64x64";
const VERDICTS: [&str; 4] = ["unique", "multiple", "none", "unknown"];

/// Whether the line is a record by its form, whatever cells it holds.
pub fn is_whole_record(text: &str) -> bool {
    PLACEHOLDERS.contains(&text)
        || after_verdict(text).is_some()
        || marks::is_hodoku(text)
        || (fpuzzles::is_link(text) && !text.starts_with(['#', '%']))
}

/// The puzzle in a line that `check` printed.
fn after_verdict(text: &str) -> Option<&str> {
    text.split_once('\t').filter(|(verdict, _)| VERDICTS.contains(verdict)).map(|(_, puzzle)| puzzle)
}

/// Reads a line that belongs to no known table. If it has columns, they are returned for the lines that follow.
pub fn read(line: &Passage, context: &mut Context) -> (Record, Option<Arc<Table>>) {
    let text = line.trim();
    if text.len() > limits::PUZZLE_LINE && !fpuzzles::is_link(text) {
        return (Record::new(line.line, Err(line.error(text, TOO_MANY_CELLS))), None);
    }
    let field = puzzle_field(text, context.options.symbols.as_ref());
    let mut table = None;
    let read = if PLACEHOLDERS.contains(&text) {
        Err(line.error(text, format!("expected a puzzle, found {}", quoted(text))))
    } else if let Some(puzzle) = after_verdict(text) {
        read_text(puzzle, line, context)
    } else if marks::is_hodoku(text) {
        marks::read_hodoku(line, context)
    } else if let Some(field) = field.filter(|_| !fpuzzles::is_link(text)) {
        table = Table::around(line, field).map(Arc::new);
        read_field(field, line, context)
    } else if fpuzzles::is_link(text) {
        read_text(text, line, context)
    } else {
        read_text(without_words(classify::without_comment(text)), line, context)
    };
    let record = Record::or_invalid(line.line, read);
    match table {
        Some(table) => (record.in_row(line.clone(), &table), Some(table)),
        None => (record, None),
    }
}

/// The cells of a spaced-out puzzle, without a `Name:` before them or a remark after.
fn without_words(text: &str) -> &str {
    let text =
        text.split_once(": ").filter(|(name, _)| name.starts_with(char::is_alphabetic)).map_or(text, |(_, rest)| rest);
    let is_word = |word: &&str| {
        word.len() > 2
            && word.chars().all(char::is_alphabetic)
            && word.contains(char::is_lowercase)
            && !super::cells::is_blank_word(word)
            && !word.contains(['x', 'X'])
    };
    let remark = classify::words(text)
        .skip(1)
        .find(is_word)
        .filter(|_| text.len() > 2 * text.matches(char::is_alphabetic).count());
    remark.map_or(text, |word| &text[..word.as_ptr().addr() - text.as_ptr().addr()])
}

/// Reads one field of a line, with an eye on the others.
fn read_field(field: &str, line: &Passage, context: &mut Context) -> Result<Record, ReadError> {
    let mut others = long_words(line).filter(|other| other.as_ptr() != field.as_ptr() && is_grid_text(other, None));
    // A solution beside it shows how long a puzzle is that has lost its leading zeros.
    if let Some(solution) = others.clone().find(|other| other.len() > field.len() && !has_blanks(other))
        && is_number(field)
        && square_side(solution.len()).is_some()
    {
        return Err(wrong_length(field, field.len(), solution.len().isqrt(), line));
    }
    let mut record = read_text(field, line, context)?;
    if context.last_size <= Some(9) && others.any(|other| other.len() == field.len() && has_blanks(other)) {
        record.warn("the line has a second grid with empty cells, which was not read as a puzzle");
    }
    Ok(record)
}

/// Reads text that is all one puzzle. It is a slice of `passage`.
pub fn read_text(text: &str, passage: &Passage, context: &mut Context) -> Result<Record, ReadError> {
    let text = text.trim().trim_matches(['"', '\'']);
    if fpuzzles::is_link(text) {
        return fpuzzles::read_link(text).map_err(|problem| passage.error(text, problem));
    }
    if is_rounded_number(text) {
        let advice = "a spreadsheet has turned the puzzle into a number; import that column as text";
        return Err(passage.error(text, format!("{} has lost its digits: {advice}", quoted(text))));
    }
    let tokens = tokens(text, passage);
    if let Some(record) = marks::read_sukaku(&tokens, context) {
        return record;
    }
    // A puzzle cut short can have the length of a smaller one, so only common sizes may follow another.
    let (count, before) = (tokens.len(), context.last_size);
    let is_credible = |size: usize| before.is_none_or(|before| before == size) || [4, 6, 9, 12, 16, 25].contains(&size);
    let is_bare_number = is_number(text) && !text.starts_with('0') && text.contains('0');
    match square_side(count) {
        Some(size) if is_credible(size) && !(is_bare_number && Some(size) < before) => {
            let mut record = context.read(&tokens, None)?;
            if let Some(before) = before.filter(|&before| before != size) {
                record.warn(format!("this puzzle is {size}x{size}, and the one before it {before}x{before}"));
            }
            Ok(record)
        }
        _ if count > Shape::MAX_SIZE.pow(2) => Err(passage.error(text, TOO_MANY_CELLS)),
        _ => Err(wrong_length(text, count, context.expected_size(count), passage)),
    }
}

fn wrong_length(text: &str, count: usize, size: usize, passage: &Passage) -> ReadError {
    let wanted = size * size;
    let mut message = format!("found {count} cells, expected {wanted} for a {size}x{size} puzzle");
    if count < wanted && is_number(text) && !text.starts_with('0') {
        message += "; if leading zeros were dropped, import the column as text (in pandas, dtype=str)";
        return passage.error(text, message);
    }
    let surplus = tokens(text, passage).get(wanted).map(|token| token.text);
    passage.error(surplus.unwrap_or(&text[text.len()..]), message)
}

//! Text that is known to be one puzzle, from a line, a field or a string.

use super::{
    locate::{has_blanks, is_grid_text, is_rounded_number, long_words},
    marks, square_side, tokens,
};
use crate::{
    format::{Passage, ReadError, Record, fpuzzles, link, quoted},
    puzzle::Shape,
    read::{cells::Context, words::is_number},
};

pub const TOO_MANY_CELLS: &str = "too many cells: sizes run from 4x4 to 64x64";

/// Reads one field of a line, with an eye on the others.
pub fn read_field(field: &str, line: &Passage, context: &mut Context) -> Result<Record, ReadError> {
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
    if link::is_link(text) {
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

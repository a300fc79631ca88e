//! Finds the puzzle among the other things on a line, such as an id, a rating or a solution.
//!
//! A line goes in, and the slice that is most likely the puzzle comes out. A link that holds a
//! puzzle is preferred, then a long run of cells with blanks in it, and then the longest run. The
//! tests are lenient on purpose, so that a damaged puzzle is still found and gets an error.

use std::collections::HashSet;

use super::square_side;
use crate::{
    format::table,
    puzzle::{Shape, Symbols},
    read::words::{BARS, is_blank_mark, is_number, words},
};

/// The field of a line that is meant as the puzzle, even if it is damaged.
pub fn puzzle_field<'a>(text: &'a str, symbols: Option<&Symbols>) -> Option<&'a str> {
    // Beside a link that holds a puzzle, a grid of digits is its solution.
    let pieces = text.split([' ', '\t', ',', ';', '"', '<', '>', '(', ')']);
    let format_at = |piece: &'a str| {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        table::word_at(piece, &text[start..])
    };
    if let Some(link) = pieces.take(1_000).find_map(format_at) {
        return Some(link);
    }
    let fields =
        long_words(text).filter(|word| is_rounded_number(word) || is_grid_text(word, symbols));
    let longest = fields.clone().map(str::len).max()?;
    // Prefer a field with blanks to the longest one, which may be the solution beside a damaged
    // puzzle.
    let is_open = |field: &&str| {
        is_rounded_number(field) || (has_blanks(field) && 2 * field.len() >= longest)
    };
    let first_open = fields.clone().find(is_open);
    let field = first_open.or_else(|| fields.clone().find(|field| field.len() == longest))?;
    (longest > Shape::MAX_SIZE || is_small_puzzle(field, text)).then_some(field)
}

/// Whether a field of at most 64 characters is a whole puzzle. If it stands alone or within a
/// frame, it may instead be one row of a large grid.
fn is_small_puzzle(field: &str, line: &str) -> bool {
    let stays_within = |side: usize| {
        field.chars().all(|c| c.to_digit(36).is_none_or(|value| value as usize <= side))
    };
    // A `digits` line may shift the digits, as to 4-7. There are still no more of them than the
    // side.
    let has_few_digits = |side: usize| {
        let digits = ('1'..='9').filter(|&digit| field.contains(digit)).count();
        digits <= side && field.contains('.') && !field.contains(char::is_alphabetic)
    };
    let is_small_grid =
        square_side(field.len()).is_some_and(|side| stays_within(side) || has_few_digits(side));
    let is_alone =
        words(line).nth(1).is_none() && !is_rounded_number(field) && !line.contains("://");
    let is_framed = line.contains(BARS) && !is_small_grid;
    let is_meant =
        is_small_grid || field.len() >= 30 || field.contains("..") || is_rounded_number(field);
    !is_alone && !is_framed && is_meant && field.contains(|c| matches!(c, '1'..='9'))
}

/// The runs of a line that could be a grid, apart from the link or code around them.
pub fn long_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    const CODE: [char; 11] = ['=', '&', '"', '\'', '`', '(', ')', '[', ']', '<', '>'];
    let in_link = text.contains("://");
    let parts_link = move |c: char| in_link && matches!(c, '/' | '#');
    let pieces = words(text).flat_map(|word| word.split(CODE));
    let pieces = pieces.flat_map(move |piece| piece.split(parts_link));
    pieces.filter(|word| word.len() >= 6 && !word.contains("e+0"))
}

/// Whether a word is made of cells, whatever their number.
pub fn is_grid_text(word: &str, symbols: Option<&Symbols>) -> bool {
    let is_figure = |c: char| {
        c.is_ascii_digit()
            || is_blank_mark(c)
            || c.eq_ignore_ascii_case(&'x')
            || symbols.is_some_and(|s| s.digit(c).is_some())
    };
    let length = word.len();
    let figures = word.chars().filter(|&c| is_figure(c)).count();
    let least_percent = if length > Shape::MAX_SIZE { 80 } else { 90 };
    let is_mostly_figures = length >= 16 && 100 * figures >= least_percent * length;
    if is_mostly_figures || has_placed_digits(word) {
        return true;
    }
    // A large grid has letters among its digits.
    if length >= 100 && word.chars().all(|c| is_figure(c) || c.is_ascii_alphabetic()) {
        let has_run_of_blanks = word.contains("..") || word.contains("--") || word.contains("000");
        return square_side(length).is_some() || has_run_of_blanks;
    }
    // 81 characters with one unknown symbol are a puzzle with an unusual blank. That must be an
    // error, and not prose.
    if length == 81 && figures >= 17 {
        let others: HashSet<char> = word.chars().filter(|&c| !is_figure(c)).collect();
        return others.len() == 1;
    }
    false
}

/// Whether the word is a 9x9 in which a `+` marks each digit that a player has placed.
pub fn has_placed_digits(word: &str) -> bool {
    let is_placed = |rest: &str| rest.starts_with(|c| matches!(c, '1'..='9'));
    word.len() > 81
        && word.bytes().all(|byte| byte.is_ascii_digit() || b".+".contains(&byte))
        && word.len() - word.matches('+').count() == 81
        && word.split('+').skip(1).all(is_placed)
}

pub fn has_blanks(word: &str) -> bool {
    word.contains(|c: char| {
        is_blank_mark(c) || c == '0' || (word.len() <= 81 && c.eq_ignore_ascii_case(&'x'))
    })
}

/// Whether the text is like `7.09E+80`, which is what remains of a puzzle that a spreadsheet took
/// for a number.
pub fn is_rounded_number(text: &str) -> bool {
    let Some((figures, exponent)) = text.split_once(['E', 'e']) else { return false };
    let Some(power) = exponent.strip_prefix('+') else { return false };
    let is_huge = power.parse::<u32>().is_ok_and(|power| power >= 15);
    is_huge && figures.len() < 20 && figures.split(['.', ',']).all(is_number)
}

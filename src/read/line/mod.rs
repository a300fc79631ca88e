//! One puzzle per line: alone, in a link, or as one field among others.

mod fields;
mod marks;
mod table;

pub use table::{PUZZLE_NAMES, SOLUTION_NAMES, Table, find_name};

use std::{collections::HashSet, sync::Arc};

use super::{
    ReadError, Record,
    cells::{Context, Token, is_blank_mark, is_number},
    classify::{self, BARS},
    error::quoted,
    fpuzzles, limits,
    passage::Passage,
};
use crate::puzzle::{Shape, Symbols};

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

/// The cells of a puzzle on one line: a list of values, or a character each.
pub fn tokens<'a>(text: &'a str, passage: &'a Passage) -> Vec<Token<'a>> {
    const MOST: usize = Shape::MAX_SIZE.pow(2) + 1;
    let groups: Vec<&str> = groups(text).take(MOST).collect();
    if is_rows_of_characters(&groups) {
        return groups.iter().flat_map(|group| Token::characters(group, passage)).take(MOST).collect();
    }
    // In a plain list, nothing between two commas is an empty cell.
    let list = [',', ';', '\t'].into_iter().map(|separator| text.split(separator).take(MOST + 1));
    let list = list.map(Iterator::collect::<Vec<_>>).find(|list| square_side(list.len()).is_some());
    let values = list.filter(|_| !text.contains(['[', '{', '('])).unwrap_or(groups);
    values.into_iter().map(|value| Token::new(value, passage)).collect()
}

fn groups(text: &str) -> impl Iterator<Item = &str> + Clone {
    classify::words(text).flat_map(|word| word.split(['/', '[', ']', '{', '}', '(', ')'])).filter(|g| !g.is_empty())
}

/// Whether groups are runs of cells, as in `003020600 900305001 ...`, and not a cell each.
fn is_rows_of_characters(groups: &[&str]) -> bool {
    let are_floats = groups.iter().filter(|group| is_float(group)).count() * 2 > groups.len();
    let is_run = |group: &&str| group.len() > 2 && !group.starts_with(['"', '\'']) && !are_floats;
    let is_list = groups.len() >= 16 && square_side(groups.len()).is_some() && groups[0].len() != groups.len();
    groups.len() == 1 || (!is_list && groups.iter().all(|group| is_run(group) && !super::cells::is_blank_word(group)))
}

/// A whole number as a program prints a float: `7.0`, `7.00` or `7.000e+00`.
fn is_float(word: &str) -> bool {
    let is_zero = |fraction: &str| !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0');
    word.contains("e+0")
        || word
            .split_once('.')
            .is_some_and(|(whole, fraction)| whole.len() < 3 && is_number(whole) && is_zero(fraction))
}

/// Whether a line of cells has more of them than any row.
pub fn is_too_long_for_a_row(text: &str) -> bool {
    let pieces: Vec<&str> = classify::words(text).take(200).collect();
    // Label, cells and a trailing comma; in a sheet, empty fields count too.
    let fields = [',', ';'].map(|separator| text.split(separator).count()).into_iter().max().unwrap_or(0);
    if pieces.len().max(fields) > Shape::MAX_SIZE + 2 {
        return !pieces.is_empty();
    }
    // Long groups are pencil marks, unless they have blanks, or are the rows of a solution.
    let is_open = pieces
        .iter()
        .any(|piece| piece.len() > 2 && piece.contains(['.', '_', '0']) && !piece.contains(['/', 'A', 'a']));
    let is_solution = pieces.iter().all(|piece| piece.len() == pieces.len()) && pieces.windows(2).all(|w| w[0] != w[1]);
    let cells: usize = pieces.iter().map(|piece| piece.len()).sum();
    let is_marks = pieces.len() >= 10 && text.contains(BARS);
    cells > Shape::MAX_SIZE && !is_marks && is_rows_of_characters(&pieces) && (is_open || is_solution)
}

/// The field of a line that is meant as the puzzle, whether or not it is a sound one.
pub fn puzzle_field<'a>(text: &'a str, symbols: Option<&Symbols>) -> Option<&'a str> {
    let fields = long_words(text).filter(|word| is_rounded_number(word) || is_grid_text(word, symbols));
    let longest = fields.clone().map(str::len).max()?;
    // A solution has no blanks, and may well be longer than a damaged puzzle.
    let is_open = |field: &&str| is_rounded_number(field) || (has_blanks(field) && 2 * field.len() >= longest);
    let field = fields.clone().find(is_open).or_else(|| fields.clone().find(|field| field.len() == longest))?;
    if longest > Shape::MAX_SIZE {
        return Some(field);
    }
    // A short field that stands alone, or within a frame, may be one row of a large grid.
    let is_alone = classify::words(text).nth(1).is_none() && !is_rounded_number(field) && !text.contains("://");
    let is_small = |side: usize| field.chars().all(|c| c.to_digit(36).is_none_or(|value| value as usize <= side));
    let is_meant = square_side(field.len()).is_some_and(is_small) || field.len() >= 30 || field.contains("..");
    let has_digit = field.contains(|c| matches!(c, '1'..='9'));
    let is_framed = text.contains(BARS) && !square_side(field.len()).is_some_and(is_small);
    (!is_alone && !is_framed && has_digit && (is_meant || is_rounded_number(field))).then_some(field)
}

/// The runs of a line that could be a grid, apart from the link or code around them.
fn long_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let pieces =
        classify::words(text).flat_map(|word| word.split(['=', '&', '"', '\'', '`', '(', ')', '[', ']', '<', '>']));
    let in_link = text.contains("://");
    pieces
        .flat_map(move |piece| piece.split(move |c| in_link && matches!(c, '/' | '#')))
        .filter(|word| word.len() >= 6 && !word.contains("e+0"))
}

fn is_grid_text(word: &str, symbols: Option<&Symbols>) -> bool {
    let is_figure = |c: char| {
        c.is_ascii_digit()
            || is_blank_mark(c)
            || c.eq_ignore_ascii_case(&'x')
            || symbols.is_some_and(|s| s.digit(c).is_some())
    };
    let (length, figures) = (word.len(), word.chars().filter(|&c| is_figure(c)).count());
    let is_lettered = word.chars().all(|c| is_figure(c) || c.is_ascii_alphabetic())
        && (square_side(length).is_some() || word.contains("..") || word.contains("--") || word.contains("000"));
    (length >= 16 && 10 * figures >= 8 * length && (length > Shape::MAX_SIZE || 10 * figures >= 9 * length))
        || (length >= 100 && is_lettered)
        // Blanks that we do not know, which must be an error and not prose.
        || (length == 81 && figures >= 17 && word.chars().filter(|&c| !is_figure(c)).collect::<HashSet<_>>().len() == 1)
}

fn has_blanks(word: &str) -> bool {
    word.contains(|c: char| is_blank_mark(c) || c == '0' || (word.len() <= 81 && c.eq_ignore_ascii_case(&'x')))
}

/// `7.09E+80`: what is left of a puzzle that a spreadsheet took for a number.
fn is_rounded_number(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(figures, exponent)| {
        let is_huge = exponent.strip_prefix('+').and_then(|power| power.parse::<u32>().ok()) >= Some(15);
        is_huge && figures.len() < 20 && figures.split(['.', ',']).all(is_number)
    })
}

/// The size of the grid that has this many cells.
pub fn square_side(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&side)).then_some(side)
}

/// Whether lines of equally many cells are the rows of one grid, and not a small puzzle each.
///
/// Sixteen lines of sixteen may be either; the symbols decide.
pub fn are_rows(lines: &[Vec<Token<'_>>]) -> bool {
    let Some(small) = lines.first().and_then(|line| square_side(line.len())) else { return true };
    let givens = |line: &Vec<Token<'_>>| line.iter().map(Token::rough_value).filter(|&value| value > 0).collect();
    let givens: Vec<Vec<u32>> = lines.iter().map(givens).collect();
    let all = givens.iter().flatten().count();
    let large = givens.iter().flatten().filter(|&&value| value as usize > small).count();
    let has_repeat = givens.iter().any(|line| (1..line.len()).any(|k| line[..k].contains(&line[k])));
    let is_empty_square = all == 0 && lines.len() == small * small;
    small * small <= Shape::MAX_SIZE && (is_empty_square || 4 * large > all || (large > 0 && !has_repeat))
}

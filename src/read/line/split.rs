//! Splits a puzzle on one line into a token for each cell.
//!
//! The cells may be single characters (`003020600...`), rows of characters with spaces between
//! them, or a list of values (`[0, 0, 3, ...]`). The module also helps to tell a whole puzzle from
//! one row of a larger grid, since sixteen cells could be either.

use crate::{
    format::Passage,
    puzzle::Shape,
    read::{
        cells::Token,
        words::{BARS, is_blank_word, is_number, words},
    },
};

/// One more cell than the largest grid has, which is enough to tell that a line has too many.
const MOST: usize = Shape::MAX_SIZE.pow(2) + 1;

/// The cells of a puzzle on one line: a list of values, or a character each.
pub fn tokens<'a>(text: &'a str, passage: &'a Passage) -> Vec<Token<'a>> {
    let text = without_call(text);
    let groups: Vec<&str> = groups(text).take(MOST).collect();
    if is_rows_of_characters(&groups) {
        let characters = groups.iter().flat_map(|group| Token::characters(group, passage));
        return characters.take(MOST).collect();
    }
    let values = plain_list(text).unwrap_or(groups);
    values.into_iter().map(|value| Token::new(value, passage)).collect()
}

/// The values of a list without brackets, if there is a square number of them. In such a list,
/// nothing between two commas is an empty cell.
fn plain_list(text: &str) -> Option<Vec<&str>> {
    if text.contains(['[', '{', '(']) {
        return None;
    }
    for separator in [',', ';', '\t'] {
        let values: Vec<&str> = text.split(separator).take(MOST + 1).collect();
        if square_side(values.len()).is_some() {
            return Some(values);
        }
    }
    None
}

/// The list in `array([...], dtype=int8)`, as NumPy and PyTorch print it.
fn without_call(text: &str) -> &str {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphabetic() || c == '.');
    if let Some((name, arguments)) = text.split_once('(')
        && is_name(name)
        && arguments.starts_with('[')
        && let Some(end) = arguments.rfind(']')
    {
        return &arguments[..=end];
    }
    text
}

/// Whether the text is a list in brackets with a square number of values.
pub fn is_matrix(text: &str) -> bool {
    let list = without_call(text);
    list.starts_with('[') && square_side(groups(list).count()).is_some()
}

fn groups(text: &str) -> impl Iterator<Item = &str> + Clone {
    words(text)
        .flat_map(|word| word.split(['/', '[', ']', '{', '}', '(', ')']))
        .filter(|g| !g.is_empty())
}

/// Whether groups are runs of cells, as in `003020600 900305001 ...`, and not a cell each.
fn is_rows_of_characters(groups: &[&str]) -> bool {
    if groups.len() == 1 {
        return true;
    }
    let is_list = groups.len() >= 16
        && square_side(groups.len()).is_some()
        && groups[0].len() != groups.len();
    let floats = groups.iter().filter(|group| is_float(group)).count();
    if is_list || 2 * floats > groups.len() {
        return false;
    }
    let is_run =
        |group: &&str| group.len() > 2 && !group.starts_with(['"', '\'']) && !is_blank_word(group);
    groups.iter().all(is_run)
}

/// A whole number as a program prints a float: `7.0`, `7.00` or `7.000e+00`.
fn is_float(word: &str) -> bool {
    if word.contains("e+0") {
        return true;
    }
    let Some((whole, fraction)) = word.split_once('.') else { return false };
    let is_zero = !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0');
    whole.len() < 3 && is_number(whole) && is_zero
}

/// Whether a line of cells has more of them than any row.
pub fn is_too_long_for_a_row(text: &str) -> bool {
    let pieces: Vec<&str> = words(text).take(200).collect();
    // The longest row has a label, 64 cells and a trailing comma. In a sheet, empty fields count as
    // cells too.
    let fields = text.split(',').count().max(text.split(';').count());
    if pieces.len().max(fields) > Shape::MAX_SIZE + 2 {
        return !pieces.is_empty();
    }
    // Long groups are pencil marks, unless they have blanks, or are the rows of a solution.
    let is_open = pieces.iter().any(|piece| {
        piece.len() > 2 && piece.contains(['.', '_', '0']) && !piece.contains(['/', 'A', 'a'])
    });
    let is_solution = pieces.iter().all(|piece| piece.len() == pieces.len())
        && pieces.windows(2).all(|w| w[0] != w[1]);
    let cells: usize = pieces.iter().map(|piece| piece.len()).sum();
    let is_triads = pieces.len() == 27 && pieces.iter().all(|piece| piece.len() == 3);
    let is_marks = pieces.len() >= 10 && text.contains(BARS) && !is_triads;
    cells > Shape::MAX_SIZE
        && !is_marks
        && is_rows_of_characters(&pieces)
        && (is_open || is_solution)
}

/// The size of the grid that has this many cells.
pub fn square_side(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&side)).then_some(side)
}

/// Whether lines of equally many cells are the rows of one grid, and not a small puzzle each.
///
/// Sixteen lines of sixteen cells may be one 16x16 or sixteen 4x4s. Digits above 4 speak for the
/// large grid.
pub fn are_rows(lines: &[Vec<Token<'_>>]) -> bool {
    let Some(small) = lines.first().and_then(|line| square_side(line.len())) else { return true };
    if small * small > Shape::MAX_SIZE {
        return false;
    }
    let mut givens = 0;
    let mut large_givens = 0;
    let mut has_repeat = false;
    for line in lines {
        let values: Vec<u32> =
            line.iter().map(Token::rough_value).filter(|&value| value > 0).collect();
        givens += values.len();
        large_givens += values.iter().filter(|&&value| value as usize > small).count();
        has_repeat = has_repeat || (1..values.len()).any(|k| values[..k].contains(&values[k]));
    }
    let is_empty_square = givens == 0 && lines.len() == small * small;
    is_empty_square || 4 * large_givens > givens || (large_givens > 0 && !has_repeat)
}

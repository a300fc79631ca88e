//! Tells a row of cells from a line of words.
//!
//! That is easy for a 9x9, but larger grids use letters as digits. `A.3F..B1.C..9E.2` is a row of a
//! 16x16, and `Daily puzzle 12` is a title. Letters side by side count as digits only if they look
//! the part: they are all in one case, and they either fit a single row or are listed in order, as
//! pencil marks are.

use super::caption::is_caption;
use crate::{
    puzzle::{Shape, Symbols},
    read::words::{BARS, is_blank_mark, is_blank_word, words},
};

/// Whether the text is a row of cells, and not words.
pub fn is_cells(text: &str, symbols: Option<&Symbols>) -> bool {
    let is_figure = |c: char| {
        c.is_ascii_digit() || is_blank_mark(c) || symbols.is_some_and(|s| s.digit(c).is_some())
    };
    let pieces = words(text).map(|word| word.trim_matches(['"', '\'']));
    let pieces: Vec<&str> =
        pieces.map(|piece| if is_blank_word(piece) { "." } else { piece }).collect();
    let characters = || pieces.iter().flat_map(|piece| piece.chars());

    let total = characters().count();
    let is_strange = |&c: &char| !is_figure(c) && !c.is_ascii_alphabetic() && !"/∅#".contains(c);
    let is_too_short = total < Shape::MIN_SIZE && !has_frame(text);
    let is_too_strange = 3 * characters().filter(is_strange).count() > total;
    if is_too_short || is_too_strange || is_caption(text) {
        return false;
    }

    // One letter over and over is a blank, such as x, or a slip, such as o for 0.
    let mut alphabetic = characters().filter(|c| c.is_alphabetic());
    let Some(first) = alphabetic.next() else { return true };
    if alphabetic.all(|c| c.eq_ignore_ascii_case(&first)) {
        return true;
    }
    let is_letter = |c: char| c.is_alphabetic() && !is_figure(c);
    let has_word = |piece: &&str| {
        piece.chars().zip(piece.chars().skip(1)).any(|(a, b)| is_letter(a) && is_letter(b))
    };
    if !pieces.iter().any(has_word) {
        return true;
    }

    // Letters side by side are a word, unless they look like the digits of a large grid.
    let letters: Vec<char> = characters().filter(|&c| is_letter(c)).collect();
    let one_case = letters.iter().all(char::is_ascii_uppercase)
        || letters.iter().all(char::is_ascii_lowercase);
    let is_marks = has_frame(text)
        && pieces.len() >= 10
        && mostly_rise(pieces.iter().copied().filter(has_word));
    // In a frame, the first piece may be a label.
    let groups = if text.contains(BARS) { &pieces[1..] } else { &pieces[..] };
    let are_equally_long = groups.windows(2).all(|pair| pair[0].len() == pair[1].len());
    let is_row = are_equally_long && fit_one_row(&letters, total);
    total >= 10 && one_case && (is_marks || is_row)
}

/// Whether commas, semicolons, tabs or bars divide the text, in which case a cell may be empty or
/// several characters long.
fn has_frame(text: &str) -> bool {
    text.matches([',', ';', '\t']).count() >= 3
        || text.contains('|')
        || text.matches('!').count() >= 2
}

/// Whether most groups have their characters in rising order. Pencil marks do, and the names in a
/// table's header do not.
fn mostly_rise<'a>(groups: impl Iterator<Item = &'a str>) -> bool {
    let rises =
        |group: &&str| group.chars().filter(char::is_ascii_alphanumeric).is_sorted_by(|a, b| a < b);
    let (rising, others): (Vec<_>, Vec<_>) = groups.partition(rises);
    rising.len() > others.len()
}

/// Whether the letters could be digits in a row of `width` cells: early in the alphabet, and each
/// there once.
fn fit_one_row(letters: &[char], width: usize) -> bool {
    let is_too_late = |c: char| c.to_digit(36).is_none_or(|value| value as usize > width + 9);
    let mut misfits =
        letters.iter().enumerate().filter(|&(k, &c)| is_too_late(c) || letters[..k].contains(&c));
    // If the line also has numerals or blanks, allow two typos, so that a damaged row is not
    // skipped as prose.
    let slips = if letters.len() < width { 2 } else { 0 };
    misfits.nth(slips).is_none()
}

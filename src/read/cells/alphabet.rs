//! Detects which symbols stand for the digits of a grid.
//!
//! Grids above 9x9 have no single convention. A 16x16 may use the numbers 1 to 16, or the
//! characters `1-9A-G`, `0-9A-F` or `A-P`. The tokens of a grid go in, and the symbols that fit
//! them come out. If `0` could be either a digit or an empty cell, the two readings are different
//! puzzles, so the user is asked to choose.

use super::Token;
use crate::{
    format::{Problem, ReadError, Remedy},
    puzzle::{Digit, Symbols},
    read::words::is_number,
};

const FROM_ZERO: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The symbols of a grid. `named` are those that the caller has stated, and `last` those of the
/// puzzle before.
pub(super) fn detect(
    tokens: &[Token<'_>],
    size: usize,
    named: Option<&Symbols>,
    last: Option<&Symbols>,
    warnings: &mut Vec<Problem>,
) -> Result<Symbols, ReadError> {
    if let Some(symbols) = named {
        if let Some(count) = symbols.count()
            && count != size
            && *symbols != Symbols::STANDARD
        {
            let problem = format!("this grid is {size}x{size}, but {count} symbols were named");
            return Err(tokens[0].error(problem));
        }
        return Ok(symbols.clone());
    }
    if size <= 9 {
        return Ok(Symbols::STANDARD);
    }
    if size > 35 || are_numbers(tokens) {
        return Ok(Symbols::NUMBERS);
    }
    let symbols = choose_alphabet(tokens, size, last, warnings)?;
    let is_lower_case = characters(tokens).any(|c| c.is_ascii_lowercase())
        && !characters(tokens).any(|c| c.is_ascii_uppercase());
    Ok(if is_lower_case { symbols.to_lower_case() } else { symbols })
}

/// The texts of the cells that are not certainly empty.
fn filled<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter(|token| !token.is_blank()).map(|token| token.text)
}

/// The characters in those texts.
fn characters<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = char> {
    filled(tokens).flat_map(str::chars)
}

/// Whether the digits above 9 are written as numbers, and not as letters.
fn are_numbers(tokens: &[Token<'_>]) -> bool {
    let is_long_number = |text: &str| text.len() > 1 && text.split('/').all(is_number);
    if !filled(tokens).any(is_long_number) {
        return false;
    }
    // One stray letter among numbers is a typo, and does not mean that letters are digits.
    let letters = characters(tokens).filter(char::is_ascii_alphabetic).count();
    letters < 2 || tokens.iter().any(Token::is_blank)
}

/// Chooses among the alphabets that have one character for each digit.
fn choose_alphabet(
    tokens: &[Token<'_>],
    size: usize,
    last: Option<&Symbols>,
    warnings: &mut Vec<Problem>,
) -> Result<Symbols, ReadError> {
    let standard = Symbols::STANDARD;
    let from_zero = Symbols::from_static(&FROM_ZERO[..size]);
    let value = |c: char| standard.digit(c).map_or(0, |digit| digit.index() + 1);
    let highest = characters(tokens).map(value).max().unwrap_or(0);
    let has_letters = characters(tokens).any(|c| c.is_ascii_alphabetic());
    let has_figures = characters(tokens).any(|c| matches!(c, '1'..='9'));
    let zeros = characters(tokens).filter(|&c| c == '0').count();
    let is_marks = filled(tokens).any(|text| text.len() > 1);
    let has_blank_mark = tokens.iter().any(Token::is_blank);
    let spell_range = |symbols: &Symbols| {
        (0..size).map(|index| symbols.spell(Digit::from_index(index))).collect::<String>()
    };
    let was = |symbols: &Symbols| {
        last.is_some_and(|last| spell_range(last).eq_ignore_ascii_case(&spell_range(symbols)))
    };

    if has_letters && !has_figures && size <= LETTERS.len() {
        let letters = Symbols::from_static(&LETTERS[..size]);
        if highest > size || was(&letters) {
            return Ok(letters);
        }
    }
    if highest >= size || (zeros > size && !is_marks) {
        return Ok(standard);
    }
    // If the empty cells are written in another way, or there are none, 0 is a digit.
    let is_zero_a_digit = zeros > 0 && (has_blank_mark || is_marks);
    if is_zero_a_digit || was(&from_zero) {
        return Ok(from_zero);
    }
    if was(&standard) {
        return Ok(standard);
    }
    if zeros > 0 {
        let remedy = Remedy::ChooseTheSymbols {
            without_zero: spell_range(&standard),
            with_zero: spell_range(&from_zero),
        };
        let zero = tokens.iter().find(|token| token.text == "0").unwrap_or(&tokens[0]);
        return Err(zero.error("0 may be an empty cell or a digit").with(remedy));
    }
    // The other alphabets would only rename the digits, so the verdict is the same.
    if has_letters {
        let guess = format!("the digits are taken to be {}", spell_range(&standard));
        warnings.push(Problem::new(guess).with(Remedy::NameTheSymbols));
    }
    Ok(standard)
}

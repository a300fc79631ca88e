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
    [named, last]: [Option<&Symbols>; 2],
    warnings: &mut Vec<Problem>,
) -> Result<Symbols, ReadError> {
    let filled = || tokens.iter().filter(|token| !token.is_blank());
    let characters = || filled().flat_map(|token| token.text.chars());
    let has_letters = characters().any(|c| c.is_ascii_alphabetic());
    let is_long_number =
        |token: &&Token<'_>| token.text.len() > 1 && token.text.split('/').all(is_number);
    let long_numbers = filled().filter(is_long_number).count();

    if let Some(symbols) = named {
        if let Some(count) =
            symbols.count().filter(|&count| count != size && *symbols != Symbols::STANDARD)
        {
            return Err(tokens[0]
                .error(format!("this grid is {size}x{size}, but {count} symbols were named")));
        }
        return Ok(symbols.clone());
    }
    if size <= 9 {
        return Ok(Symbols::STANDARD);
    }
    // One stray letter among numbers is a typo, and does not mean that letters are digits.
    let letters = characters().filter(char::is_ascii_alphabetic).count();
    if size > 35 || (long_numbers > 0 && (letters < 2 || tokens.iter().any(Token::is_blank))) {
        return Ok(Symbols::NUMBERS);
    }

    let standard = Symbols::STANDARD;
    let from_zero = Symbols::from_static(&FROM_ZERO[..size]);
    let letters_only = LETTERS.get(..size).map(Symbols::from_static);
    let value = |c: char| standard.digit(c).map_or(0, |digit| digit.index() + 1);
    let highest = characters().map(value).max().unwrap_or(0);
    let has_figures = characters().any(|c| matches!(c, '1'..='9'));
    let zeros = characters().filter(|&c| c == '0').count();
    let is_marks = filled().any(|token| token.text.len() > 1);
    let has_blank_mark = tokens.iter().any(Token::is_blank);
    let spell_range = |symbols: &Symbols| {
        (0..size).map(|index| symbols.spell(Digit::from_index(index))).collect::<String>()
    };
    let was = |symbols: &Symbols| {
        last.is_some_and(|last| spell_range(last).eq_ignore_ascii_case(&spell_range(symbols)))
    };

    let symbols = match letters_only.filter(|_| has_letters && !has_figures) {
        Some(letters) if highest > size || was(&letters) => letters,
        _ if highest >= size || (zeros > size && !is_marks) => standard,
        _ if zeros > 0 && (has_blank_mark || is_marks) => from_zero,
        _ if was(&from_zero) => from_zero,
        _ if was(&standard) => standard,
        _ if zeros > 0 => {
            let remedy = Remedy::ChooseTheSymbols {
                without_zero: spell_range(&standard),
                with_zero: spell_range(&from_zero),
            };
            let zero = tokens.iter().find(|token| token.text == "0").unwrap_or(&tokens[0]);
            return Err(zero.error("0 may be an empty cell or a digit").with(remedy));
        }
        _ => {
            // The other alphabets would only rename the digits, so the verdict is the same.
            if has_letters {
                let guess = format!("the digits are taken to be {}", spell_range(&standard));
                warnings.push(Problem::new(guess).with(Remedy::NameTheSymbols));
            }
            standard
        }
    };
    let is_lower_case = has_letters && !characters().any(|c| c.is_ascii_uppercase());
    Ok(if is_lower_case { symbols.to_lower_case() } else { symbols })
}

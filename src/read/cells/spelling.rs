//! Reads each token of a grid, once the size and the symbols are known.
//!
//! A token is a digit (`5`), an empty cell (`.` or `0`), or a group of pencil marks (`159`), which
//! limits the cell to those digits. The result is a puzzle, or an error that points at the first
//! token that is none of these.

use super::Token;
use crate::{
    format::{ReadError, quoted},
    puzzle::{Digit, Digits, Marks, Puzzle, Shape, Symbols},
    read::words::is_number,
};

pub struct Spelling<'a> {
    pub shape: Shape,
    pub symbols: &'a Symbols,
}

impl Spelling<'_> {
    pub fn puzzle(&self, tokens: &[Token<'_>]) -> Result<Puzzle, ReadError> {
        // A grid of pencil marks lists candidates in every cell. If some cell is blank, "12" in a
        // 9x9 is a typo.
        let may_be_marks = !tokens.iter().any(|token| self.is_empty_cell(token));
        let mut cells = Vec::with_capacity(tokens.len());
        for token in tokens {
            let digits = match self.digit(token.text) {
                Some(digit) => Some(Digits::only(digit)),
                None if self.is_empty_cell(token) => Some(self.shape.all_digits()),
                None if may_be_marks => self.marks(token.text),
                None => None,
            };
            let Some(digits) = digits else { return Err(token.error(self.expectation(token))) };
            cells.push(digits);
        }
        let marks = Marks::from_fn(self.shape, |cell| cells[self.shape.index(cell)]);
        Ok(Puzzle::from_marks(&marks))
    }

    fn digit(&self, text: &str) -> Option<Digit> {
        let padded = text.len() > 1
            && text.starts_with('0')
            && !self.shape.all_digits().contains(Digit::ZERO)
            && self.symbols.digit('0').is_none();
        let digit = match text.as_bytes() {
            b"0" if self.shape.all_digits().contains(Digit::ZERO) => Some(Digit::ZERO),
            _ if is_number(text) && (padded || *self.symbols == Symbols::NUMBERS) => {
                Digit::new(text.parse().ok()?)
            }
            &[symbol] => self.symbols.digit(symbol.into()),
            _ => None,
        };
        digit.filter(|&digit| self.shape.all_digits().contains(digit))
    }

    fn is_empty_cell(&self, token: &Token<'_>) -> bool {
        let text = token.text;
        let is_zero = text.bytes().all(|byte| byte == b'0');
        let is_cross = self.shape.size() <= 9 && text.eq_ignore_ascii_case("x");
        (token.is_blank() || is_zero || is_cross) && self.digit(text).is_none()
    }

    /// Reads pencil marks: different digits, run together or separated by `/`. Flags around them,
    /// as in `*12`, are ignored.
    fn marks(&self, text: &str) -> Option<Digits> {
        if text == "∅" {
            return Some(Digits::NONE);
        }
        let text = text.trim_matches(['*', '#', '+', '^', '@', '%', '{', '}', '(', ')']);
        let parts: Vec<&str> = if *self.symbols == Symbols::NUMBERS {
            text.split('/').collect()
        } else {
            // Each character but a slash is a part of its own.
            text.matches(|c: char| c != '/').collect()
        };
        let digits: Digits = parts.iter().map(|part| self.digit(part)).collect::<Option<_>>()?;
        (!parts.is_empty() && digits.len() == parts.len()).then_some(digits)
    }

    /// The error message for a token that cannot be read.
    fn expectation(&self, token: &Token<'_>) -> String {
        let noun = self.shape.noun();
        let [lowest, highest] =
            self.shape.all_digits().ends().map(|digit| self.symbols.spell(digit));
        let found = quoted(token.text);
        format!(
            "{found} is not a digit of a {noun}: \
             expected {lowest} to {highest}, or . for an empty cell"
        )
    }
}

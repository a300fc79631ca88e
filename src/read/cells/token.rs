//! Holds the text of one cell, before the grid's size and symbols are known.
//!
//! A [`Token`] is a slice of the input together with the passage that it came from, so an error can
//! point at the cell. Its methods answer only what can be told this early, such as whether it is
//! certainly an empty cell.

use crate::{
    format::{Passage, Problem, ReadError},
    read::words::{is_blank_mark, is_blank_word, is_number},
};

/// The text of one cell.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// A slice of the passage; empty for an empty field.
    pub text: &'a str,
    pub passage: &'a Passage,
}

impl<'a> Token<'a> {
    /// Drops the quotes, spaces and `.0` that surround a value.
    pub fn new(text: &'a str, passage: &'a Passage) -> Self {
        let text = text.trim().trim_matches(['"', '\'']).trim();
        Self { text: without_zero_fraction(text), passage }
    }

    /// A token for each character.
    pub fn characters(text: &'a str, passage: &'a Passage) -> impl Iterator<Item = Self> {
        text.char_indices()
            .map(move |(start, c)| Self { text: &text[start..start + c.len_utf8()], passage })
    }

    pub fn error(&self, problem: impl Into<Problem>) -> ReadError {
        self.passage.error(self.text, problem)
    }

    /// Whether the token means an empty cell in every alphabet. `0` and `x` do not, because they
    /// can be digits.
    pub fn is_blank(&self) -> bool {
        let text = self.text;
        (text.len() <= 2 && text.chars().all(is_blank_mark)) || text == "-1" || is_blank_word(text)
    }

    /// The token's value if digits run 1-9 and then A-Z, or 0 if it has none. That is enough to
    /// tell a small grid from a large one.
    pub fn rough_value(&self) -> u32 {
        match self.text.as_bytes() {
            [b'x' | b'X'] => 0,
            &[symbol] => char::from(symbol).to_digit(36).unwrap_or(0),
            _ => self.text.parse().unwrap_or(0),
        }
    }
}

/// The whole part of a number such as `7.0` or `7.000e+00`. Any other text is returned as it is.
fn without_zero_fraction(text: &str) -> &str {
    let Some((whole, fraction)) = text.split_once('.') else { return text };
    let unsigned = whole.strip_prefix('-').unwrap_or(whole);
    let decimals = fraction.trim_end_matches("e+00").trim_end_matches("E+00");
    let is_whole = is_number(unsigned) && decimals.bytes().all(|byte| byte == b'0');
    if is_whole { whole } else { text }
}

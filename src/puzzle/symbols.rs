//! Converts between digits and the characters with which a puzzle writes them.
//!
//! Inside the program a digit is always a number. A 16x16 may write its digits as `1` to `9` and
//! `A` to `G`, as `0` to `F`, or as decimal numbers, and [`Symbols`] records that choice so that
//! output can match the input.

use std::{borrow::Cow, str::FromStr};

use super::{Cell, Clue, Digit, PuzzleError, Shape};

const FROM_ZERO: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const STANDARD: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The way a puzzle writes its digits: one character each, or as numbers.
///
/// Parse one from its digits in order, such as `"0123456789ABCDEF"`.
///
/// ```
/// use satdoku::{Grid, Symbols};
///
/// let grid = Grid::from_numbers(&[0, 1, 2, 4, 0, 4, 3, 0, 0, 3, 1, 2, 1, 0, 0, 3])?;
/// assert_eq!(grid.to_line(&"WORD".parse::<Symbols>()?), ".WOD.DR..RWOW..R");
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbols(
    /// ASCII letters and digits only, so output needs no escaping. Empty for numbers.
    Cow<'static, str>,
);

impl Symbols {
    /// `1` to `9`, then `A` to `Z`. Grids above 35x35 fall back on numbers.
    pub const STANDARD: Self = Self(Cow::Borrowed(STANDARD));
    /// Decimal numbers.
    pub const NUMBERS: Self = Self(Cow::Borrowed(""));

    /// How many digits the symbols can write; `None` for numbers, which have no end.
    pub fn count(&self) -> Option<usize> {
        if self.0.is_empty() { None } else { Some(self.0.len()) }
    }

    /// The digit as text.
    pub fn spell(&self, digit: Digit) -> String {
        if digit != Digit::ZERO
            && let Some(symbol) = self.0.get(digit.index()..=digit.index())
        {
            symbol.to_owned()
        } else {
            digit.to_string()
        }
    }

    /// The clue as text. Only givens use the symbols; rules do arithmetic, so they keep numbers.
    pub fn spell_clue(&self, clue: &Clue) -> String {
        match clue {
            Clue::Given(cell, digit) => format!("{cell}={}", self.for_cells([*cell]).spell(*digit)),
            other => other.to_string(),
        }
    }

    /// One character for each of the shape's digits, or `None` if there are too few symbols.
    #[inline]
    pub(crate) fn alphabet(&self, shape: Shape) -> Option<&[u8]> {
        if !shape.has_usual_digits() {
            let [lowest, highest] = shape.all_digits().ends().map(|digit| usize::from(digit.get()));
            let available = if self.0.is_empty() { 10 } else { 36 };
            return FROM_ZERO.as_bytes()[..available].get(lowest..=highest);
        }
        let characters = if self.0.is_empty() { &STANDARD[..9] } else { &self.0 };
        characters.as_bytes().get(..shape.size())
    }

    /// Whether the digits up to 9 are written as themselves.
    #[inline]
    pub(crate) fn are_figures(&self) -> bool {
        self.0.is_empty() || self.0.starts_with("123456789")
    }

    /// These symbols if they cover the shape, and otherwise numbers.
    pub(crate) fn covering(&self, shape: Shape) -> &Self {
        const NUMBERS: &Symbols = &Symbols::NUMBERS;
        match self.alphabet(shape) {
            None => NUMBERS,
            // An unusual range of digits, such as 0 to 8, ignores a custom alphabet.
            Some(_) if !shape.has_usual_digits() => const { &Self::STANDARD },
            Some(_) => self,
        }
    }

    /// These symbols, unless one of the cells is an extra one: those hold plain numbers.
    pub(crate) fn for_cells(&self, cells: impl IntoIterator<Item = Cell>) -> &Self {
        if cells.into_iter().any(|cell| cell.layer().is_some()) {
            const { &Self::NUMBERS }
        } else {
            self
        }
    }

    /// The digit that a character stands for, in either case.
    pub(crate) fn digit(&self, symbol: char) -> Option<Digit> {
        let symbol = u8::try_from(symbol).ok()?;
        self.0.bytes().position(|known| known.eq_ignore_ascii_case(&symbol)).map(Digit::from_index)
    }

    pub(crate) const fn from_static(alphabet: &'static str) -> Self {
        Self(Cow::Borrowed(alphabet))
    }

    pub(crate) fn to_lower_case(&self) -> Self {
        Self(Cow::Owned(self.0.to_ascii_lowercase()))
    }
}

impl FromStr for Symbols {
    type Err = PuzzleError;

    fn from_str(alphabet: &str) -> Result<Self, PuzzleError> {
        let symbols = Self(Cow::Owned(alphabet.to_owned()));
        let is_new = |(index, symbol): (usize, char)| {
            symbol.is_ascii_alphanumeric() && symbols.digit(symbol).map(Digit::index) == Some(index)
        };
        if (Shape::MIN_SIZE..=36).contains(&alphabet.len())
            && alphabet.chars().enumerate().all(is_new)
        {
            Ok(symbols)
        } else {
            Err(PuzzleError::Symbols(alphabet.to_owned()))
        }
    }
}

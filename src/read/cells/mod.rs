//! Turns the pieces of text that a reader found for the cells into a puzzle.
//!
//! Every layout ends here, with one [`Token`] for each cell. The number of tokens gives the size of
//! the grid. Then the symbols for the digits are detected, and each token becomes a digit, an empty
//! cell or a set of pencil marks. A [`Context`] carries the size and symbols from one puzzle to the
//! next, to settle cases that are ambiguous alone.

mod alphabet;
pub mod overlap;
mod spelling;
mod token;

pub use token::Token;

use std::ops::RangeInclusive;

use super::options::ReadOptions;
use crate::{
    format::{Draft, Problem, ReadError, rules},
    puzzle::{Grid, Puzzle, Shape, Symbols},
};
use spelling::Spelling;

/// The fast path for the most common input: exactly 81 bytes, each a digit or `.`. Returns `None`
/// for anything else. The loop has no early exit, so that the compiler can vectorise it.
#[inline]
pub fn classic_line(text: &[u8]) -> Option<Grid> {
    let text: &[u8; 81] = text.try_into().ok()?;
    let mut numbers = [0; 81];
    let mut highest = 0;
    for (number, &symbol) in numbers.iter_mut().zip(text) {
        *number = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
        highest = highest.max(*number);
    }
    (highest <= 9).then(|| Grid::classic(numbers))
}

/// The caller's options, and what earlier puzzles of the same input showed.
#[derive(Clone, Default)]
pub struct Context {
    pub options: ReadOptions,
    /// The range of digits, where it is not 1 to the size.
    pub digits: Option<RangeInclusive<u8>>,
    pub last_size: Option<usize>,
    last_symbols: Option<Symbols>,
    /// Whether the input declares what its grid is, as a rules file does, so that nothing is
    /// doubted.
    pub is_declared: bool,
    /// The number of the last line, if the input has ended without ending that line.
    pub open_line: Option<u64>,
    /// Whether the input has had text that no record keeps, such as a comment.
    pub has_skipped_text: bool,
}

impl Context {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    pub fn with_digits(self, digits: Option<RangeInclusive<u8>>) -> Self {
        Self { digits, ..self }
    }

    /// A context in which the shape and symbols are those of a puzzle already read.
    pub fn like(shape: Shape, symbols: &Symbols) -> Self {
        let symbols = (symbols.count() == Some(shape.size())).then(|| symbols.clone());
        Self::new(ReadOptions { shape: Some(shape), symbols, ..ReadOptions::default() })
    }

    /// The same options, for text that is no part of the sequence of puzzles.
    pub fn for_other_text(&self) -> Self {
        let options = ReadOptions { format: None, field: None, ..self.options.clone() };
        Self::new(options).with_digits(self.digits.clone())
    }

    /// Whether [`classic_line`] reads a line as the options would.
    pub fn allows_classic(&self) -> bool {
        self.digits.is_none()
            && self.options.symbols.is_none()
            && self.options.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }

    /// The size that a puzzle with a wrong number of cells was probably meant to have, for the
    /// error message.
    pub fn expected_size(&self, cell_count: usize) -> usize {
        if let Some(size) = self.options.shape.map(Shape::size).or(self.last_size) {
            return size;
        }
        let distance = |size: &usize| (size * size).abs_diff(cell_count);
        [4, 6, 9, 16, 25].into_iter().min_by_key(distance).unwrap_or(9)
    }

    /// Reads a square number of tokens. `drawn` is the box shape that the input itself shows.
    pub fn read(&mut self, tokens: &[Token<'_>], drawn: Option<Shape>) -> Result<Draft, ReadError> {
        self.refuse_overlap(tokens)?;
        let mut warnings = Vec::new();
        let has_stated_range = self.digits.is_some()
            || self.options.shape.is_some_and(|shape| !shape.has_usual_digits());
        let symbols = if has_stated_range {
            // With a stated range such as 0-8, no alphabet is detected. Digits above 9 are letters
            // or numbers.
            let is_long_number =
                |token: &Token<'_>| token.rough_value() > 9 && token.text.len() == 2;
            let are_numbers = tokens.iter().any(is_long_number) && self.has_long_digits();
            if are_numbers { Symbols::NUMBERS } else { Symbols::STANDARD }
        } else {
            let named = self.options.symbols.as_ref();
            let last = self.last_symbols.as_ref();
            alphabet::detect(tokens, tokens.len().isqrt(), named, last, &mut warnings)?
        };
        self.read_in(symbols, tokens, drawn, warnings)
    }

    fn has_long_digits(&self) -> bool {
        let shape =
            rules::with_digits(self.options.shape.unwrap_or(Shape::CLASSIC), self.digits.as_ref());
        let [_, highest] = shape.all_digits().ends();
        highest.get() > 9
    }

    /// Like [`Context::read`], for values that their format marks as numbers.
    pub fn read_numbers(
        &mut self,
        tokens: &[Token<'_>],
        drawn: Option<Shape>,
    ) -> Result<Draft, ReadError> {
        self.refuse_overlap(tokens)?;
        self.read_in(Symbols::NUMBERS, tokens, drawn, Vec::new())
    }

    fn refuse_overlap(&self, tokens: &[Token<'_>]) -> Result<(), ReadError> {
        let is_stated = self.is_declared
            || self.options.shape.is_some()
            || self.options.symbols.is_some()
            || self.digits.is_some();
        match overlap::refusal(tokens) {
            Some(problem) if !is_stated => Err(tokens[0].error(problem)),
            _ => Ok(()),
        }
    }

    fn read_in(
        &mut self,
        symbols: Symbols,
        tokens: &[Token<'_>],
        drawn: Option<Shape>,
        mut warnings: Vec<Problem>,
    ) -> Result<Draft, ReadError> {
        let first = tokens[0];
        let size = tokens.len().isqrt();
        let usual = Shape::of_size(size).map_err(|error| first.error(error.to_string()))?;
        let stated = self.options.shape.or(drawn);
        let shape = rules::with_digits(stated.unwrap_or(usual), self.digits.as_ref());
        if shape.size() != size {
            let other = shape.size();
            return Err(first.error(format!(
                "this grid is {size}x{size}, but {shape} boxes make it {other}x{other}"
            )));
        }
        let puzzle = Spelling { shape, symbols: &symbols }.puzzle(tokens)?;
        let is_assumed = stated.is_none() && shape.has_usual_digits();
        if is_assumed && !shape.has_boxes() {
            let warning = format!(
                "a {size}x{size} grid has no boxes, so only its rows and columns are checked"
            );
            warnings.push(warning.into());
        }
        let may_be_turned = is_assumed && !self.is_declared && fits_only_turned(&puzzle);
        let mut record = Draft::new(first.passage.line, Ok(puzzle));
        if may_be_turned {
            record.doubt_boxes();
        }
        for warning in warnings {
            record.warn(warning);
        }
        if symbols != Symbols::STANDARD {
            record.notes().symbols = Some(symbols.clone());
        }
        self.last_size = Some(size);
        self.last_symbols = Some(symbols);
        Ok(record)
    }
}

/// Whether the givens clash in the usual boxes, but not if those are turned, as from 2x3 to 3x2.
fn fits_only_turned(puzzle: &Puzzle) -> bool {
    let turned = puzzle.shape().turned();
    if !puzzle.shape().has_boxes() || turned == puzzle.shape() || puzzle.clash().is_none() {
        return false;
    }
    let Ok(grid) = Grid::with_shape(turned, puzzle.givens().numbers()) else { return false };
    Puzzle::new(grid).clash().is_none()
}

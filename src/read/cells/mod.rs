//! Turns the pieces of text that a reader found for the cells into a puzzle.
//!
//! Every layout ends here, with one [`Token`] for each cell. The number of tokens gives the size of
//! the grid. Then the symbols for the digits are detected, and each token becomes a digit, an empty
//! cell or a set of pencil marks. A [`Context`] carries the size and symbols from one puzzle to the
//! next, to settle cases that are ambiguous alone.

mod alphabet;
pub mod board;
mod spelling;
mod token;

pub use token::Token;

use std::ops::RangeInclusive;

use super::options::ReadOptions;
use crate::{
    format::{
        Draft, Problem, ReadError,
        rules::{self, Settings},
    },
    puzzle::{Grid, Layout, Puzzle, PuzzleError, Shape, Symbols},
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
    /// The stated board, unless it is one square.
    pub board: Option<Shape>,
    /// The stated size and layout, from which `board` comes.
    size: Option<Shape>,
    layout: Option<Layout>,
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
        let board = options.shape.filter(|shape| !shape.is_one_square());
        Self { options, board, ..Self::default() }
    }

    /// What has been stated about the puzzles so far.
    pub fn settings(&self) -> Settings {
        Settings {
            shape: self.options.shape,
            size: self.size,
            layout: self.layout.clone(),
            symbols: self.options.symbols.clone(),
            digits: self.digits.clone(),
        }
    }

    /// Reads what follows by these settings.
    pub fn state(&mut self, settings: Settings) -> Result<(), PuzzleError> {
        self.board = settings.board()?;
        self.options.shape = settings.shape;
        self.options.symbols = settings.symbols;
        self.size = settings.size;
        self.layout = settings.layout;
        self.digits = settings.digits;
        Ok(())
    }

    /// A context in which the shape and symbols are those of a puzzle already read.
    pub fn like(shape: Shape, symbols: &Symbols) -> Self {
        let symbols = (symbols.count() == Some(shape.size())).then(|| symbols.clone());
        Self::new(ReadOptions { shape: Some(shape), symbols, ..ReadOptions::default() })
    }

    /// The same options, for text that is no part of the sequence of puzzles.
    pub fn for_other_text(&self) -> Self {
        let options = ReadOptions { format: None, field: None, ..self.options.clone() };
        let Self { board, size, layout, digits, .. } = self;
        Self {
            board: *board,
            size: *size,
            layout: layout.clone(),
            digits: digits.clone(),
            ..Self::new(options)
        }
    }

    /// Whether [`classic_line`] reads a line as the options would.
    pub fn allows_classic(&self) -> bool {
        self.digits.is_none()
            && self.board.is_none()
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

    /// The board that so many tokens are the whole of, if it is not one square.
    pub fn board_for(&self, tokens: &[Token<'_>]) -> Option<Shape> {
        match self.board {
            Some(stated) => board::takes(stated, tokens.len()).then_some(stated),
            None if !self.may_be_samurai() => None,
            // A square in a rules file is one grid, as its writer could have stated a layout.
            None if self.is_declared && tokens.len().isqrt().pow(2) == tokens.len() => None,
            None => board::is_samurai(tokens).then(Shape::samurai),
        }
    }

    /// Whether nothing that has been stated rules out a samurai of classic grids.
    pub fn may_be_samurai(&self) -> bool {
        let is_open = |stated: Option<Shape>| stated.is_none_or(|shape| shape == Shape::CLASSIC);
        let names_nine_symbols = |symbols: &Symbols| symbols.count() == Some(9);
        is_open(self.options.shape)
            && is_open(self.size)
            && self.options.symbols.as_ref().is_none_or(names_nine_symbols)
    }

    /// Reads a square number of tokens, or those of a [board](Context::board_for). `drawn` is the
    /// box shape that the input itself shows.
    pub fn read(&mut self, tokens: &[Token<'_>], drawn: Option<Shape>) -> Result<Draft, ReadError> {
        if let Some(board) = self.board_for(tokens) {
            return self.read_board(board, tokens);
        }
        let shape = self.square_for(tokens, drawn)?;
        let mut warnings = Vec::new();
        let symbols = self.symbols_of(tokens, shape.size(), &mut warnings)?;
        self.read_square(shape, symbols, tokens, drawn, warnings)
    }

    /// Reads as many tokens as the board [takes](board::takes).
    pub fn read_board(&mut self, board: Shape, tokens: &[Token<'_>]) -> Result<Draft, ReadError> {
        let board = rules::with_digits(board, self.digits.as_ref());
        let cells = board::cells_of(board, tokens)?;
        let mut warnings = Vec::new();
        let symbols = self.symbols_of(&cells, board.size(), &mut warnings)?;
        self.last_size = None;
        self.spell(board, symbols, &cells, warnings)
    }

    fn symbols_of(
        &self,
        tokens: &[Token<'_>],
        size: usize,
        warnings: &mut Vec<Problem>,
    ) -> Result<Symbols, ReadError> {
        let has_stated_range = self.digits.is_some()
            || self.options.shape.is_some_and(|shape| !shape.has_usual_digits());
        if !has_stated_range {
            let named = self.options.symbols.as_ref();
            return alphabet::detect(tokens, size, named, self.last_symbols.as_ref(), warnings);
        }
        // With a stated range such as 0-8, no alphabet is detected. Digits above 9 are letters or
        // numbers.
        let is_long_number = |token: &Token<'_>| token.rough_value() > 9 && token.text.len() == 2;
        let are_numbers = tokens.iter().any(is_long_number) && self.has_long_digits();
        Ok(if are_numbers { Symbols::NUMBERS } else { Symbols::STANDARD })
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
        if let Some(board) = self.board_for(tokens) {
            let board = rules::with_digits(board, self.digits.as_ref());
            self.last_size = None;
            let cells = board::cells_of(board, tokens)?;
            return self.spell(board, Symbols::NUMBERS, &cells, Vec::new());
        }
        let shape = self.square_for(tokens, drawn)?;
        self.read_square(shape, Symbols::NUMBERS, tokens, drawn, Vec::new())
    }

    /// The shape of the one grid that a square number of tokens make.
    fn square_for(&self, tokens: &[Token<'_>], drawn: Option<Shape>) -> Result<Shape, ReadError> {
        let first = tokens[0];
        let size = tokens.len().isqrt();
        if let Some(board) = self.board {
            // The grids of a board may come one by one.
            if board.one_grid().cell_count() == tokens.len() {
                return Ok(board.one_grid());
            }
            let problem = format!("this grid is {size}x{size}, and no {}", board.noun());
            return Err(first.error(problem));
        }
        let is_stated = self.is_declared
            || self.options.shape.is_some()
            || self.options.symbols.is_some()
            || self.digits.is_some();
        if !is_stated && let Some(problem) = board::doubt(tokens) {
            return Err(first.error(problem));
        }
        let usual = Shape::of_size(size).map_err(|error| first.error(error.to_string()))?;
        let shape = self.options.shape.or(drawn).unwrap_or(usual);
        if shape.size() != size {
            let other = shape.size();
            return Err(first.error(format!(
                "this grid is {size}x{size}, but {shape} boxes make it {other}x{other}"
            )));
        }
        Ok(rules::with_digits(shape, self.digits.as_ref()))
    }

    fn read_square(
        &mut self,
        shape: Shape,
        symbols: Symbols,
        tokens: &[Token<'_>],
        drawn: Option<Shape>,
        mut warnings: Vec<Problem>,
    ) -> Result<Draft, ReadError> {
        let size = shape.size();
        let is_stated = self.options.shape.is_some() || drawn.is_some() || self.board.is_some();
        let is_assumed = !is_stated && shape.has_usual_digits();
        if is_assumed && !shape.has_boxes() {
            let warning = format!(
                "a {size}x{size} grid has no boxes, so only its rows and columns are checked"
            );
            warnings.push(warning.into());
        }
        let mut record = self.spell(shape, symbols, tokens, warnings)?;
        if is_assumed && !self.is_declared && record.puzzle().is_ok_and(fits_only_turned) {
            record.doubt_boxes();
        }
        self.last_size = Some(size);
        Ok(record)
    }

    /// Makes the record, from a token for each of the shape's cells.
    fn spell(
        &mut self,
        shape: Shape,
        symbols: Symbols,
        tokens: &[Token<'_>],
        warnings: Vec<Problem>,
    ) -> Result<Draft, ReadError> {
        let puzzle = Spelling { shape, symbols: &symbols }.puzzle(tokens)?;
        let mut record = Draft::new(tokens[0].passage.line, Ok(puzzle));
        for warning in warnings {
            record.warn(warning);
        }
        if symbols != Symbols::STANDARD {
            record.notes().symbols = Some(symbols.clone());
        }
        self.last_symbols = Some(symbols);
        Ok(record)
    }
}

/// Whether the givens clash in the usual boxes, but not if those are turned, as from 2x3 to 3x2.
pub fn fits_only_turned(puzzle: &Puzzle) -> bool {
    let turned = puzzle.shape().turned();
    if !puzzle.shape().has_boxes() || turned == puzzle.shape() || puzzle.clash().is_none() {
        return false;
    }
    let Ok(grid) = Grid::with_shape(turned, puzzle.givens().numbers()) else { return false };
    Puzzle::new(grid).clash().is_none()
}

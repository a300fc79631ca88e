//! What the pieces of text that a reader found for the cells mean.

mod alphabet;

use super::{ReadError, ReadOptions, Record, error::quoted, passage::Passage};
use crate::puzzle::{Digit, Digits, Grid, Marks, Puzzle, Shape, Symbols};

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
        let is_whole = |(whole, fraction): &(&str, &str)| {
            is_number(whole.strip_prefix('-').unwrap_or(whole))
                && fraction.trim_end_matches("e+00").trim_end_matches("E+00").bytes().all(|b| b == b'0')
        };
        Self { text: text.split_once('.').filter(is_whole).map_or(text, |(whole, _)| whole), passage }
    }

    /// A token for each character.
    pub fn characters(text: &'a str, passage: &'a Passage) -> impl Iterator<Item = Self> {
        text.char_indices().map(move |(start, c)| Self { text: &text[start..start + c.len_utf8()], passage })
    }

    pub fn error(&self, message: impl Into<String>) -> ReadError {
        self.passage.error(self.text, message)
    }

    /// Whether the cell is empty at any size. A zero or an `x` may be a digit.
    pub fn is_blank(&self) -> bool {
        let text = self.text;
        (text.len() <= 2 && text.chars().all(is_blank_mark)) || text == "-1" || is_blank_word(text)
    }

    /// The value if digits run 1-9 then A-Z: enough to tell a small grid from a large one.
    pub fn rough_value(&self) -> u32 {
        match self.text.as_bytes() {
            [b'x' | b'X'] => 0,
            &[symbol] => char::from(symbol).to_digit(36).unwrap_or(0),
            _ => self.text.parse().unwrap_or(0),
        }
    }
}

pub fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '*' | '?' | '-')
}

/// What programs print for a missing value.
pub fn is_blank_word(text: &str) -> bool {
    matches!(text, "null" | "NULL" | "None" | "nil" | "nan" | "NaN" | "NA" | "<NA>")
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The cells of a 9x9 line in its most common spelling, at the speed of a few vector instructions.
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
    pub last_size: Option<usize>,
    last_symbols: Option<Symbols>,
}

impl Context {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// A context in which the shape and symbols are those of a puzzle already read.
    pub fn like(shape: Shape, symbols: &Symbols) -> Self {
        let symbols = (symbols.count() == Some(shape.size())).then(|| symbols.clone());
        Self::new(ReadOptions { shape: Some(shape), symbols, ..ReadOptions::default() })
    }

    /// Whether [`classic_line`] reads a line as the options would.
    pub fn allows_classic(&self) -> bool {
        self.options.symbols.is_none() && self.options.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }

    /// The size that a puzzle of unknown size probably should have had.
    pub fn expected_size(&self, cell_count: usize) -> usize {
        let nearest = || [4, 6, 9, 16, 25].into_iter().min_by_key(|size: &usize| (size * size).abs_diff(cell_count));
        self.options.shape.map(Shape::size).or(self.last_size).or_else(nearest).unwrap_or(9)
    }

    /// Reads a square number of tokens. `drawn` is the box shape that the input itself shows.
    pub fn read(&mut self, tokens: &[Token<'_>], drawn: Option<Shape>) -> Result<Record, ReadError> {
        let mut warnings = Vec::new();
        let symbols = alphabet::detect(tokens, tokens.len().isqrt(), self, &mut warnings)?;
        self.read_in(symbols, tokens, drawn, warnings)
    }

    /// Like [`Context::read`], for values that their format marks as numbers.
    pub fn read_numbers(&mut self, tokens: &[Token<'_>], drawn: Option<Shape>) -> Result<Record, ReadError> {
        self.read_in(Symbols::NUMBERS, tokens, drawn, Vec::new())
    }

    fn read_in(
        &mut self,
        symbols: Symbols,
        tokens: &[Token<'_>],
        drawn: Option<Shape>,
        mut warnings: Vec<String>,
    ) -> Result<Record, ReadError> {
        let (first, size) = (tokens[0], tokens.len().isqrt());
        let usual = Shape::of_size(size).map_err(|error| first.error(error.to_string()))?;
        let stated = self.options.shape.or(drawn);
        let shape = stated.unwrap_or(usual);
        if shape.size() != size {
            let other = shape.size();
            return Err(first.error(format!("this grid is {size}x{size}, but {shape} boxes make it {other}x{other}")));
        }
        let puzzle = Spelling { shape, symbols: &symbols }.puzzle(tokens)?;
        if stated.is_none() {
            warnings.extend(doubt_about_boxes(&puzzle));
        }
        let mut record = Record::new(first.passage.line, Ok(puzzle));
        warnings.into_iter().for_each(|warning| record.warn(warning));
        if symbols != Symbols::STANDARD {
            record.notes().symbols = Some(symbols.clone());
        }
        (self.last_size, self.last_symbols) = (Some(size), Some(symbols));
        Ok(record)
    }
}

fn doubt_about_boxes(puzzle: &Puzzle) -> Option<String> {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    if !shape.has_boxes() {
        return Some(format!("a {size}x{size} grid has no boxes, so only its rows and columns are checked"));
    }
    let turned = Shape::new(shape.box_columns(), shape.box_rows()).ok().filter(|&turned| turned != shape)?;
    let fits_turned = Puzzle::new(Grid::with_shape(turned, puzzle.givens().numbers()).ok()?).clash().is_none();
    (puzzle.clash().is_some() && fits_turned)
        .then(|| format!("the givens clash in {shape} boxes but not in {turned} boxes; try --box {turned}"))
}

struct Spelling<'a> {
    shape: Shape,
    symbols: &'a Symbols,
}

impl Spelling<'_> {
    fn puzzle(&self, tokens: &[Token<'_>]) -> Result<Puzzle, ReadError> {
        // Pencil marks leave no cell blank. Beside blanks, "12" in a 9x9 is a slip.
        let may_be_marks = !tokens.iter().any(|token| self.is_empty_cell(token));
        let mut cells = Vec::with_capacity(tokens.len());
        for token in tokens {
            let digits = match self.digit(token.text) {
                Some(digit) => Some(Digits::only(digit)),
                None if self.is_empty_cell(token) => Some(self.shape.all_digits()),
                None => self.marks(token.text).filter(|_| may_be_marks),
            };
            cells.push(digits.ok_or_else(|| token.error(self.expectation(token)))?);
        }
        Ok(Puzzle::from_marks(&Marks::from_fn(self.shape, |cell| cells[self.shape.index(cell)])))
    }

    fn digit(&self, text: &str) -> Option<Digit> {
        let padded = self.symbols.digit('0').is_none() && text.starts_with('0');
        let digit = match text.as_bytes() {
            _ if is_number(text) && (padded || *self.symbols == Symbols::NUMBERS) => Digit::new(text.parse().ok()?),
            &[symbol] => self.symbols.digit(symbol.into()),
            _ => None,
        };
        digit.filter(|digit| digit.index() < self.shape.size())
    }

    fn is_empty_cell(&self, token: &Token<'_>) -> bool {
        let text = token.text;
        let is_zero = text.bytes().all(|byte| byte == b'0');
        let is_cross = self.shape.size() <= 9 && text.eq_ignore_ascii_case("x");
        (token.is_blank() || is_zero || is_cross) && self.digit(text).is_none()
    }

    /// A group of different digits, run together or parted by `/`, and perhaps flagged.
    fn marks(&self, text: &str) -> Option<Digits> {
        if text == "∅" {
            return Some(Digits::NONE);
        }
        let text = text.trim_matches(['*', '#', '+', '^', '@', '%', '{', '}', '(', ')']);
        let parts: Vec<&str> = match *self.symbols == Symbols::NUMBERS {
            true => text.split('/').collect(),
            false => text.split_inclusive(|_| true).filter(|&part| part != "/").collect(),
        };
        let digits: Digits = parts.iter().map(|part| self.digit(part)).collect::<Option<_>>()?;
        (!parts.is_empty() && digits.len() == parts.len()).then_some(digits)
    }

    fn expectation(&self, token: &Token<'_>) -> String {
        let size = self.shape.size();
        let [lowest, highest] = [0, size - 1].map(|index| self.symbols.spell(Digit::from_index(index)));
        let found = quoted(token.text);
        format!(
            "{found} is not a digit of a {size}x{size} grid: expected {lowest} to {highest}, or . for an empty cell"
        )
    }
}

//! The options with which a caller tells the reader what it would otherwise have to guess.
//!
//! [`ReadOptions`] can fix the format, the board, the symbols and the text encoding, and
//! can add rules to every puzzle. Whatever is left unset is detected from the input.

use super::decode::TextEncoding;
use crate::{
    format::rules::{self, RuleLine, Settings},
    named::named,
    puzzle::{Grid, Layout, Puzzle, PuzzleError, Shape, Symbols},
};

named! {
    /// A family of layouts, for input that detection cannot settle.
    #[non_exhaustive]
    pub enum InputFormat {
        /// One puzzle per line. Each is returned without waiting for the next.
        Line = "line",
        /// One row per line.
        Grid = "grid",
        /// Separated fields: a table of puzzles, or a sheet with a field per cell.
        Csv = "csv",
        /// JSON or JSON Lines.
        Json = "json",
        /// Text that starts with `satdoku 1`.
        Rules = "rules",
    }
}

/// What the caller knows about the input. By default everything is detected.
///
/// ```
/// use satdoku::{ReadOptions, Reader};
///
/// let mut options = ReadOptions::default();
/// options.symbols = Some("WORD".parse()?);
/// options.lines.push("diagonal".parse()?);
/// let mut reader = Reader::new("WORD............".as_bytes(), options);
/// let record = reader.next().expect("there is a record")?;
/// assert_eq!(record.into_puzzle()?.givens().numbers()[..4], [1, 2, 3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// How the text is written.
    pub format: Option<InputFormat>,
    /// The shape of the boxes, and so the size, or else a whole board.
    pub shape: Option<Shape>,
    /// Where the grids lie, if each puzzle has several. They may be written together or one by one.
    pub layout: Option<Layout>,
    /// The characters that stand for the digits.
    pub symbols: Option<Symbols>,
    /// How bytes become text, unless a byte-order mark says otherwise.
    pub encoding: TextEncoding,
    /// Lines of a rules file to add to every puzzle.
    pub lines: Vec<RuleLine>,
    /// Where the puzzle is: a dotted path in JSON, or the name of a column.
    pub field: Option<String>,
    /// Whether the caller vouches that [unapplied](crate::Record::unapplied) parts do not matter. A
    /// rule that cannot be read is then one of those, and not an error.
    pub ignore_unknown: bool,
    /// Whether the writer of the input waits for the answer to each line. Every line but a comment
    /// or a table's header then gives a record at once. It needs the format `Line` or `Json`.
    pub lockstep: bool,
}

impl ReadOptions {
    /// The puzzle without givens that the options describe, by default a 9x9, and its symbols if
    /// any are named.
    ///
    /// # Errors
    /// If the rules do not fit it.
    pub fn empty_puzzle(&self) -> Result<(Puzzle, Option<Symbols>), PuzzleError> {
        let settings = self.settings()?;
        let shape = settings.whole_shape()?.unwrap_or(Shape::CLASSIC);
        let shape = rules::with_digits(shape, settings.digits.as_ref());
        let mut puzzle = Puzzle::new(Grid::empty(shape));
        self.add_rules(&mut puzzle)?;
        Ok((puzzle, settings.symbols))
    }

    /// Whether [`ReadOptions::lockstep`] takes effect, which it does only for lines and JSON.
    pub fn is_in_lockstep(&self) -> bool {
        self.lockstep && matches!(self.format, Some(InputFormat::Line | InputFormat::Json))
    }

    /// Whether they leave everything about the text and its puzzles to be detected.
    pub(super) fn are_default(&self) -> bool {
        let Self { format, shape, layout, symbols, encoding, lines, field, .. } = self;
        format.is_none()
            && shape.is_none()
            && layout.is_none()
            && symbols.is_none()
            && *encoding == TextEncoding::default()
            && lines.is_empty()
            && field.is_none()
    }

    pub(super) fn settings(&self) -> Result<Settings, PuzzleError> {
        let mut settings = Settings {
            shape: self.shape,
            layout: self.layout.clone(),
            symbols: self.symbols.clone(),
            ..Settings::default()
        };
        settings.fill_in(&self.lines)?;
        Ok(settings)
    }

    pub(super) fn add_rules(&self, puzzle: &mut Puzzle) -> Result<(), PuzzleError> {
        rules::apply_lines(puzzle, &self.lines)
    }
}

//! What the caller may say about the input.

use super::decode::TextEncoding;
use crate::{
    named::named,
    puzzle::{Rule, Shape, Symbols},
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
/// options.rules.push("diagonal".parse()?);
/// let record = Reader::new("WORD............".as_bytes(), options).next().expect("there is a record")?;
/// assert_eq!(record.into_puzzle()?.givens().numbers()[..4], [1, 2, 3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub format: Option<InputFormat>,
    /// The shape of the boxes, and so the size.
    pub shape: Option<Shape>,
    /// The characters that stand for the digits.
    pub symbols: Option<Symbols>,
    /// Rules to add to every puzzle.
    pub rules: Vec<Rule>,
    /// How bytes become text, unless a byte-order mark says otherwise.
    pub encoding: TextEncoding,
}

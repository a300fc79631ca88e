//! Reads and writes rules files, our own text format for variant puzzles.
//!
//! A rules file has the header `satdoku 1`, then a grid, and then one rule on each line, such as
//! `cage 10 r1c1 r1c2`. Lines such as `size 6` or `box 2x3` are settings, which say how to read the
//! grid. Only text after a `#` is a comment. Any other line that is not understood is an error, so
//! a misspelt rule cannot go unnoticed.
//!
//! The same lines also come in JSON, in table columns and from the caller. Wherever a line comes
//! from, it first becomes a [`Line`], whose keyword all later steps go by.

mod apply;
mod file;
mod line;
pub mod palette;
mod rule_line;
mod settings;
mod text_line;
mod write;

pub use apply::apply;
pub use file::{is_header, read_file};
pub use line::{Line, LineError, is_rule_line};
pub use rule_line::{RuleLine, apply_lines};
pub use settings::{Settings, with_digits};
pub use text_line::TextLine;
pub use write::{LATEST_VERSION, clue_lines};

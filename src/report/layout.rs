//! The settings that stay fixed for the output of a whole run: the [`Format`], the use of colour
//! and the CSV columns.
//!
//! They are decided before the first result is written, and all threads share them.

use std::collections::HashMap;

use super::gist;
use crate::{format::Record, named::named, solve::Solver};

named! {
    /// A way to print results. `docs/commands.md` describes each.
    #[non_exhaustive]
    pub enum Format {
        /// Framed grids, or a table, to be read by a person.
        Grid = "grid",
        /// One line for each result.
        Line = "line",
        /// A JSON array of cells.
        Array = "array",
        /// A pencil-mark grid.
        Candidates = "candidates",
        /// JSON Lines.
        Json = "json",
        /// The input's own columns, and then the results.
        Csv = "csv",
        /// The rules format.
        Rules = "rules",
        /// A picture.
        Svg = "svg",
        /// f-puzzles data, one JSON document on a line.
        Fpuzzles = "fpuzzles",
        /// An address that opens the puzzle in SudokuPad.
        Link = "link",
        /// Pages to print, with the solutions at the back.
        Html = "html",
    }
}

impl Format {
    #[inline]
    pub(super) fn has_fields(self) -> bool {
        matches!(self, Self::Json | Self::Csv)
    }

    /// Whether everything about a puzzle can be read back from it.
    pub(super) fn keeps_rules(self) -> bool {
        matches!(self, Self::Json | Self::Rules | Self::Fpuzzles | Self::Link)
    }

    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Html)
    }
}

/// What a command says about each puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// A verdict or a count, which is one line in any format.
    Word,
    /// A grid, or an account with one.
    Grid,
    /// Another puzzle, which takes the place of the one that was read.
    Puzzle,
}

pub struct Layout {
    pub format: Format,
    pub subject: Subject,
    pub several: bool,
    pub names_inputs: bool,
    pub replaces_input: bool,
    pub is_terminal: bool,
    pub has_colour: bool,
    pub columns: Columns,
    /// Finds solutions for the formats that include one, and the digits of extra cells.
    pub solver: Solver,
}

/// The columns of CSV output.
pub struct Columns {
    pub inputs: Vec<String>,
    /// The index of each name's first occurrence in `inputs`, apart from the puzzle's column.
    pub positions: HashMap<String, usize>,
    /// Which of the inputs holds the puzzle.
    pub puzzle: usize,
    /// The names of the result columns. The columns `error` and `warnings` go after the first
    /// `released` of them, so that a new result column can go last without moving any that scripts
    /// rely on.
    pub results: Vec<&'static str>,
    pub released: usize,
}

impl Columns {
    /// The columns of the record `model`, and then those named in `results`. If `results` includes
    /// `error warnings`, that fixes their place. Otherwise they come last.
    pub fn new(model: Option<&Record>, results: &'static str) -> Self {
        let mut inputs: Vec<String> =
            model.into_iter().flat_map(Record::columns).map(|(name, _)| name).collect();
        let puzzle = model.and_then(Record::puzzle_column).unwrap_or_else(|| {
            inputs.push("puzzle".to_owned());
            inputs.len() - 1
        });
        let others =
            inputs.iter().cloned().zip(0..inputs.len()).filter(|&(_, column)| column != puzzle);
        let mut results: Vec<&str> = results.split_whitespace().collect();
        // Any command can meet a bad record.
        results.extend((!results.contains(&"verdict")).then_some("verdict"));
        let released = results.iter().position(|&name| name == "error").unwrap_or(results.len());
        results.retain(|name| !["error", "warnings"].contains(name));
        if model.is_some_and(Record::could_be_partial) {
            results.extend(gist::COLUMNS);
        }
        Self { positions: others.rev().collect(), inputs, puzzle, results, released }
    }

    pub fn names(&self) -> Vec<String> {
        let mut names = self.inputs.clone();
        let (released, added) = self.results.split_at(self.released);
        for mut name in
            released.iter().chain(&["error", "warnings"]).chain(added).map(ToString::to_string)
        {
            while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "satdoku_");
            }
            names.push(name);
        }
        names
    }
}

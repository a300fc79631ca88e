//! The settings that stay fixed for the output of a whole run: the [`Format`], the use of colour
//! and the CSV columns.
//!
//! They are decided before the first result is written, and all threads share them.

use std::collections::HashMap;

use satdoku::{Record, Solver};

use super::{Format, gist};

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

/// The names of a result's fields, which head its CSV columns.
#[derive(Clone, Copy)]
pub struct Heading {
    pub names: &'static [&'static str],
    /// How many of them, at the end, go after the columns `error` and `warnings`. A new column
    /// goes there, so that it moves none that scripts rely on.
    pub later: usize,
}

impl Heading {
    pub const NONE: Self = Self::of(&[]);

    pub const fn of(names: &'static [&'static str]) -> Self {
        Self { names, later: 0 }
    }
}

pub struct Layout {
    pub format: Format,
    pub subject: Subject,
    /// Whether there is more than one puzzle.
    pub several: bool,
    /// Whether there is more than one input, so that each result names its own.
    pub names_inputs: bool,
    /// Whether a table gets its header even if no row is left of its input.
    pub needs_header: bool,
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
    pub results: Vec<&'static str>,
    /// How many of the results come before the columns `error` and `warnings`.
    pub before_error: usize,
}

impl Columns {
    /// The columns of the record `model`, and then those of the result.
    pub fn new(model: Option<&Record>, heading: Heading) -> Self {
        let own = model.map(Record::columns).unwrap_or_default();
        let mut inputs: Vec<String> = own.into_iter().map(|(name, _)| name).collect();
        let puzzle = model.and_then(Record::puzzle_column).unwrap_or(inputs.len());
        if puzzle == inputs.len() {
            inputs.push("puzzle".to_owned());
        }
        let mut positions = HashMap::new();
        for (column, name) in inputs.iter().enumerate() {
            if column != puzzle {
                positions.entry(name.clone()).or_insert(column);
            }
        }

        let mut results = heading.names.to_vec();
        // Any command can meet a bad record, whose verdict is `invalid`.
        if !results.contains(&"verdict") {
            results.push("verdict");
        }
        let before_error = results.len() - heading.later;
        if model.is_some_and(Record::could_be_partial) {
            results.extend(gist::COLUMNS);
        }
        Self { inputs, positions, puzzle, results, before_error }
    }

    /// The header. A name that the input has taken already gets a prefix.
    pub fn names(&self) -> Vec<String> {
        let mut names = self.inputs.clone();
        let (before, after) = self.results.split_at(self.before_error);
        for name in [before, &["error", "warnings"], after].concat() {
            let mut name = name.to_owned();
            while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "satdoku_");
            }
            names.push(name);
        }
        names
    }
}

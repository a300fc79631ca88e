//! Describes what is wrong with some input, and what the caller could do about it.
//!
//! The text of an error or a warning says only what is wrong, because the library does not know
//! whether its user has flags, buttons or function arguments. The way out goes beside the text as a
//! [`Remedy`], and each front end puts that in its own words.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::puzzle::{LayoutName, PuzzleError, Shape};

/// What the caller could do about a [`ReadError`](crate::ReadError) or a [`Warning`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Some bytes could not be decoded. Set [`encoding`](crate::ReadOptions::encoding).
    NameTheEncoding,
    /// Set [`ignore_unknown`](crate::ReadOptions::ignore_unknown) to do without a rule that cannot
    /// be read.
    IgnoreUnknown,
    /// Set [`field`](crate::ReadOptions::field) to the field of the object that holds the puzzle.
    NameTheField,
    /// Set [`field`](crate::ReadOptions::field) to the column of the table that holds the puzzle.
    NameTheColumn,
    /// If each line is a puzzle, set the format [`Line`](crate::io::InputFormat::Line).
    ReadLinesAlone,
    /// Join the lines if they are one puzzle, and otherwise do as for [`Remedy::ReadLinesAlone`].
    JoinLinesOrReadAlone,
    /// If the input is one large grid, set [`shape`](crate::ReadOptions::shape).
    GiveBoxShape {
        /// The number of rows that the grid would have.
        size: usize,
    },
    /// If the input is several grids, set [`layout`](crate::ReadOptions::layout), perhaps to this.
    NameTheLayout(Option<LayoutName>),
    /// Set [`shape`](crate::ReadOptions::shape) to these boxes, which the givens fit.
    TurnTheBoxes(Shape),
    /// If the digits were guessed wrongly, set [`symbols`](crate::ReadOptions::symbols).
    NameTheSymbols,
    /// Set [`symbols`](crate::ReadOptions::symbols) to one of two alphabets.
    ChooseTheSymbols {
        /// The digits in order, if `0` is an empty cell.
        without_zero: String,
        /// The digits in order, if `0` is one of them.
        with_zero: String,
    },
    /// Put the rule in [`lines`](crate::ReadOptions::lines), which adds it to every puzzle.
    AddRuleToEach,
    /// Write the puzzle as a rules file, or do as for [`Remedy::AddRuleToEach`].
    UseRulesFile,
    /// Take the player's entries from [`Record::position`](crate::Record::position).
    UseThePosition,
    /// Give the formula to a SAT solver, and then do as for [`Remedy::DecodeTheModel`].
    SolveTheFormula,
    /// Turn the solver's output into a grid with [`Numbering::decode`](crate::Numbering::decode).
    DecodeTheModel,
}

/// Something that the user should know about a record, though it could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(Problem);

impl Warning {
    pub(crate) fn new(problem: impl Into<Problem>) -> Self {
        Self(problem.into())
    }

    /// What may be wrong. It may quote the input.
    pub fn message(&self) -> &str {
        &self.0.text
    }

    /// What the caller could do about it.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.0.remedies.first()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

/// A warning serialises as its message.
impl Serialize for Warning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.message())
    }
}

/// What is wrong, without the place. It is the error of the readers that know no line numbers, and
/// their caller makes a `ReadError` or a `Warning` of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub text: String,
    pub remedies: Vec<Remedy>,
}

impl Problem {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), remedies: Vec::new() }
    }

    /// Adds a remedy, unless the problem has it already.
    pub fn with(mut self, remedy: Remedy) -> Self {
        if !self.remedies.contains(&remedy) {
            self.remedies.push(remedy);
        }
        self
    }

    /// Puts words such as `in the prompt, ` before the text.
    pub fn after(mut self, opening: &str) -> Self {
        self.text.insert_str(0, opening);
        self
    }
}

impl From<String> for Problem {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}

impl From<&str> for Problem {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<PuzzleError> for Problem {
    fn from(error: PuzzleError) -> Self {
        Self::new(error.to_string())
    }
}

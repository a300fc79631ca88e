//! A puzzle as players get it, with its solution kept apart, and its form as f-puzzles data.

use std::fmt;

use serde_json::{Map, Value};

use super::{Unplayable, playable};
use crate::{
    draw::listed,
    format::{Record, fpuzzles::Document, link},
    puzzle::{Grid, Puzzle, Verdict},
    sat::Stop,
    solve::Solver,
};

/// A puzzle for players, with the solution that goes along.
///
/// ```
/// use satdoku::{Puzzle, Solver, io::Handout};
///
/// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
/// let handout = Handout::new(&puzzle, puzzle.givens(), None, &Solver::new())?;
/// assert_eq!(handout.caveat(), None);
/// assert_eq!(handout.to_fpuzzles()?.to_link().parse::<Puzzle>()?, puzzle);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Handout<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// The digits that players start with.
    pub(super) shown: &'a Grid,
    pub(super) solution: Option<Grid>,
    pub(super) record: Option<&'a Record>,
    caveat: Option<Caveat>,
}

/// What whoever hands out a puzzle should know.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caveat {
    /// No solution goes along, as there are several.
    SeveralSolutions,
    /// There is no solution.
    NoSolution,
    /// No solution goes along, as the search for it stopped.
    Stopped(Stop),
    /// f-puzzles has no place for some rules with these keywords, so they are only in words.
    InWordsOnly(Vec<String>),
}

impl fmt::Display for Caveat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SeveralSolutions => {
                f.write_str("the puzzle has several solutions, so none goes with it")
            }
            Self::NoSolution => f.write_str("the puzzle has no solution"),
            Self::Stopped(stop) => write!(f, "{stop}, so no solution goes with the puzzle"),
            Self::InWordsOnly(keywords) => write!(
                f,
                "f-puzzles cannot carry some lines that start with {}: \
                 players get them only in words, and other solvers not at all",
                listed(keywords, "or")
            ),
        }
    }
}

impl<'a> Handout<'a> {
    /// The puzzle with the digits of `filled`. If those are a solution, only the givens are shown.
    /// The `record` supplies the title, the author and any unapplied parts.
    ///
    /// # Errors
    /// If drawings and words cannot tell the whole puzzle, or `filled` has another shape.
    pub fn new(
        puzzle: &'a Puzzle,
        filled: &'a Grid,
        record: Option<&'a Record>,
        solver: &Solver,
    ) -> Result<Self, Unplayable> {
        playable::check(puzzle, filled)?;
        let is_solved = filled.is_complete() && filled.numbers() != puzzle.givens().numbers();
        let shown = if is_solved { puzzle.givens() } else { filled };
        let mut handout = Self { puzzle, shown, solution: None, record, caveat: None };
        if let Some(record) = record.filter(|record| record.is_partial()) {
            // A solution that we found may break a rule that was not applied, so only the setter's
            // goes along, unless the puzzle has since been changed against it.
            let is_unchanged = record.puzzle().is_ok_and(|read| read == puzzle);
            let stated = record.stated_solution().and_then(Result::ok);
            handout.solution = stated.filter(|grid| is_unchanged || puzzle.judge(grid).is_ok());
        } else if is_solved {
            handout.solution = Some(filled.clone());
        } else {
            let answer = solver.check(puzzle);
            match answer.verdict() {
                Verdict::Unique => handout.solution = answer.solution().cloned(),
                Verdict::Multiple => handout.caveat = Some(Caveat::SeveralSolutions),
                Verdict::None => handout.caveat = Some(Caveat::NoSolution),
                Verdict::Unknown => handout.caveat = answer.stop().cloned().map(Caveat::Stopped),
            }
        }
        Ok(handout)
    }

    /// Why the search for a solution gave none to go along, if it did not.
    pub fn caveat(&self) -> Option<&Caveat> {
        self.caveat.as_ref()
    }

    /// The puzzle in the format of f-puzzles, which SudokuPad opens too.
    ///
    /// # Errors
    /// If the board is not one square, or the result would not read back.
    pub fn to_fpuzzles(&self) -> Result<Fpuzzles, Unplayable> {
        if !self.puzzle.shape().is_one_square() {
            return Err(Unplayable::NotOneSquare(self.puzzle.shape().noun()));
        }
        let puzzle = self.puzzle.with_windows_spelt_out();
        let document = Document::new(&puzzle, self.shown, self.solution.as_ref(), self.record)
            .map_err(|problem| Unplayable::Unreadable(problem.to_string()))?;
        let lines = document.in_words_only.iter();
        let mut keywords: Vec<String> =
            lines.filter_map(|line| line.split(' ').next()).map(str::to_owned).collect();
        keywords.sort_unstable();
        keywords.dedup();
        let caveat = if keywords.is_empty() { None } else { Some(Caveat::InWordsOnly(keywords)) };
        Ok(Fpuzzles { json: document.json().clone(), caveat })
    }
}

/// A puzzle as f-puzzles data, from [`Handout::to_fpuzzles`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fpuzzles {
    /// The document.
    pub json: Map<String, Value>,
    /// What the format could not carry.
    pub caveat: Option<Caveat>,
}

impl Fpuzzles {
    /// An address that opens the puzzle in SudokuPad.
    pub fn to_link(&self) -> String {
        link::to_sudokupad(&Value::from(self.json.clone()).to_string())
    }
}

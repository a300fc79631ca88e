//! Converts a puzzle to and from satdoku's own JSON fields: `size`, `box`, `puzzle`, `candidates`
//! and `rules`.
//!
//! Only `size` and `puzzle`, a flat list of the cells, are always present. This module also defines
//! how grids, cells, rules and clues appear in JSON results.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{
    format::{
        Problem,
        rules::{self, Line, Settings},
    },
    puzzle::{Cell, Clue, Digit, Digits, Grid, Marks, Puzzle, Rule, Shape},
};

#[derive(Serialize, Deserialize)]
pub struct PuzzleFields {
    size: usize,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    sides: Option<[usize; 2]>,
    puzzle: Vec<Option<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Vec<u8>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Vec<String>>,
}

impl PuzzleFields {
    pub fn of(puzzle: &Puzzle) -> Self {
        let shape = puzzle.shape();
        let allowed = |cell| puzzle.allowed(cell).iter().map(Digit::get).collect();
        let has_usual_boxes = shape.is_usual() && shape.has_boxes();
        Self {
            size: shape.size(),
            sides: if has_usual_boxes {
                None
            } else {
                Some([shape.box_rows(), shape.box_columns()])
            },
            puzzle: puzzle.givens().values(),
            candidates: puzzle.marks().map(|_| shape.cells().map(allowed).collect()),
            rules: puzzle.is_variant().then(|| puzzle.rule_lines()),
        }
    }

    pub fn into_puzzle(self) -> Result<Puzzle, String> {
        let shape = match self.sides {
            Some([rows, columns]) => Shape::new(rows, columns),
            None => Shape::of_size(self.size),
        };
        let shape = match shape {
            Ok(shape) if shape.size() == self.size => shape,
            _ => return Err("the size and the box do not make a grid".to_owned()),
        };
        let texts = self.rules.unwrap_or_default();
        let lines = Line::list(&texts);
        let mut settings = Settings { shape: self.sides.and(Some(shape)), ..Settings::default() };
        settings.size = Some(shape);
        settings.read(&lines).map_err(|error| error.problem.text)?;
        let board = settings.board().map_err(|error| error.to_string())?;
        let shape = board.unwrap_or_else(|| rules::with_digits(shape, settings.digits.as_ref()));
        let givens = Grid::from_values(shape, &self.puzzle).map_err(|error| error.to_string())?;
        let mut puzzle = Puzzle::new(givens);
        if let Some(lists) = self.candidates {
            apply_candidates(&mut puzzle, lists).map_err(|problem| problem.text)?;
        }
        rules::apply(&mut puzzle, &lines).map_err(|error| error.problem.text)?;
        // In certificates from release 1.0, the rows of a grid without boxes serve as its regions.
        // Such a puzzle must be read in the same way here, or its clauses would not match the
        // certificate's.
        if puzzle.format_version() == 1 && !lines.iter().any(Line::is_about_regions) {
            puzzle.forget_regions();
        }
        Ok(puzzle)
    }
}

/// Adds the pencil marks that a list of digits for each cell stands for.
pub fn apply_candidates(puzzle: &mut Puzzle, lists: Vec<Vec<u8>>) -> Result<(), Problem> {
    let shape = puzzle.shape();
    if lists.len() != shape.cell_count() {
        let count = shape.cell_count();
        return Err(format!("expected {count} lists of digits, one for each cell").into());
    }
    for (cell, list) in shape.cells().zip(lists) {
        let digits: Digits =
            list.into_iter().map(|value| shape.digit(value.into())).collect::<Result<_, _>>()?;
        // A given's own digit is no pencil mark.
        if puzzle.givens().get(cell).map(Digits::only) != Some(digits) {
            puzzle.restrict(cell, digits)?;
        }
    }
    Ok(())
}

impl Puzzle {
    /// The fields `size` and `puzzle`, and `box`, `candidates` and `rules` where they are not the
    /// default.
    pub fn to_json(&self) -> Map<String, Value> {
        serde_json::to_value(self).and_then(serde_json::from_value).expect("a puzzle is an object")
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.shape().has_usual_digits() {
            self.numbers().serialize(serializer)
        } else {
            self.values().serialize(serializer)
        }
    }
}

/// The digits that each cell may hold, in reading order.
fn digit_lists(marks: &Marks) -> Vec<Vec<u8>> {
    marks.shape().cells().map(|cell| marks.get(cell).iter().map(Digit::get).collect()).collect()
}

macro_rules! serialize_as {
    ($($type:ty: |$this:ident| $value:expr;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $this = self;
                $value.serialize(serializer)
            }
        }
    )*};
}

serialize_as! {
    Puzzle: |puzzle| PuzzleFields::of(puzzle);
    Marks: |marks| digit_lists(marks);
    Cell: |cell| cell.to_string();
    Rule: |rule| rule.to_string();
    Clue: |clue| clue.to_string();
}

//! Converts a puzzle to and from satdoku's own JSON fields: `size`, `box`, `puzzle`, `candidates`
//! and `rules`.
//!
//! Only `size` and `puzzle`, a flat list of the cells, are always present. This module also defines
//! how grids, cells, rules and clues appear in JSON results.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{
    format::rules,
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
        Self {
            size: shape.size(),
            sides: (!shape.is_usual() || !shape.has_boxes())
                .then(|| [shape.box_rows(), shape.box_columns()]),
            puzzle: puzzle.givens().values(),
            candidates: puzzle.marks().map(|_| shape.cells().map(allowed).collect()),
            rules: puzzle.is_variant().then(|| puzzle.rule_lines()),
        }
    }

    pub fn into_puzzle(self) -> Result<Puzzle, String> {
        let shape = self
            .sides
            .map_or(Shape::of_size(self.size), |[rows, columns]| Shape::new(rows, columns));
        let shape = shape
            .ok()
            .filter(|shape| shape.size() == self.size)
            .ok_or("the size and the box do not make a grid")?;
        let lines = self.rules.unwrap_or_default();
        let shape = rules::with_digits(shape, rules::digits_among(&lines).as_ref());
        let mut puzzle =
            Puzzle::new(Grid::from_values(shape, &self.puzzle).map_err(|error| error.to_string())?);
        self.candidates.map_or(Ok(()), |lists| apply_candidates(&mut puzzle, lists))?;
        rules::apply(&mut puzzle, &lines).map_err(|(_, problem)| problem)?;
        // In certificates from release 1.0, the rows of a grid without boxes serve as its regions.
        // Such a puzzle must be read in the same way here, or its clauses would not match the
        // certificate's.
        if puzzle.format_version() == 1 && !lines.iter().any(|line| rules::is_about_regions(line)) {
            puzzle.forget_regions();
        }
        Ok(puzzle)
    }
}

/// Adds the pencil marks that a list of digits for each cell stands for.
pub fn apply_candidates(puzzle: &mut Puzzle, lists: Vec<Vec<u8>>) -> Result<(), String> {
    let shape = puzzle.shape();
    if lists.len() != shape.cell_count() {
        return Err(format!("expected {} lists of digits, one for each cell", shape.cell_count()));
    }
    for (cell, list) in shape.cells().zip(lists) {
        let digits: Digits = list
            .into_iter()
            .map(|value| shape.digit(value.into()))
            .collect::<Result<_, _>>()
            .map_err(|error| error.to_string())?;
        // A given's own digit is no pencil mark.
        if puzzle.givens().get(cell).map(Digits::only) != Some(digits) {
            puzzle.restrict(cell, digits).map_err(|error| error.to_string())?;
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
    Marks: |marks| Vec::from_iter(marks.shape().cells().map(|cell| Vec::from_iter(marks.get(cell).iter().map(Digit::get))));
    Cell: |cell| cell.to_string();
    Rule: |rule| rule.to_string();
    Clue: |clue| clue.to_string();
}

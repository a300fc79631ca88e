//! Defines the types that SudokuMaker's JSON is parsed into, and decodes its position numbers.
//!
//! SudokuMaker gives every cell, edge, corner and place outside the grid one number, counted from 0
//! in reading order. In a 9x9, cell 10 is r2c2. The functions here turn such numbers into our
//! cells, or into an error if they do not fit.

use serde::Deserialize;
use serde_json::Value;

use crate::puzzle::{Cell, Digit, Digits, Shape};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Data {
    #[serde(rename = "type")]
    pub kind: String,
    pub size: Option<usize>,
    pub width: Option<usize>,
    pub height: Option<usize>,
    pub min_digit: Option<u8>,
    pub max_digit: Option<u8>,
    pub name: String,
    pub author: String,
    pub comment: String,
    pub cells: Vec<Option<Square>>,
    /// The constraints as raw JSON. Each is parsed only once its type shows it to be a rule that we
    /// can read.
    pub constraints: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Square {
    pub given: bool,
    pub value: Option<u64>,
    pub candidates: Option<u128>,
    pub colors: Option<Value>,
}

/// The fields of all types of constraint together. An unknown field might change the meaning, so it
/// is refused.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Constraint {
    pub regions: Vec<i64>,
    pub cells: Vec<usize>,
    #[serde(alias = "thermometers")]
    pub lines: Vec<Vec<usize>>,
    #[serde(alias = "cages")]
    pub clues: Vec<Clue>,
    pub bulbs_with_arrows: Vec<Bulb>,
    /// Bit masks of digits, or for clones, lists of cells.
    pub groups: Value,
    /// The differences, ratios or sums that neighbours without a clue may not have.
    pub negative: Vec<u8>,
    #[serde(alias = "overrideNegativeRatios", rename = "overrideNegativeDifferences")]
    pub exempts_other_dots: bool,
    pub slow: bool,
    pub min_difference: Option<u8>,
    pub single_region_totals: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Clue {
    pub value: Value,
    pub cells: Vec<usize>,
    pub edge: Option<usize>,
    pub corner: Option<usize>,
    pub digits: Vec<u64>,
    pub outer_cell: Option<usize>,
    /// 1 for a diagonal that rises to the right, and -1 for one that falls.
    pub diagonal: isize,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Bulb {
    pub bulb_cells: Vec<usize>,
    /// The arrows that leave the bulb. The first cell of each is a cell of the bulb.
    pub arrows: Vec<Vec<usize>>,
}

impl Constraint {
    /// Whether neighbours without a clue may not have this difference, ratio or sum.
    pub fn forbids(&self, value: u64) -> bool {
        self.negative.iter().any(|&own| u64::from(own) == value)
    }
}

impl Clue {
    /// Its number, if it has one.
    pub fn number<T: std::str::FromStr>(&self) -> Result<Option<T>, String> {
        let text = self.text();
        if text.is_empty() {
            return Ok(None);
        }
        match text.parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) => Err(format!("{} is not a number that fits here", self.value)),
        }
    }

    /// Its value as text, which is empty if it has none.
    pub fn text(&self) -> String {
        match &self.value {
            Value::Null => String::new(),
            Value::String(text) => text.trim().to_owned(),
            other => other.to_string(),
        }
    }
}

/// The digits whose bits are set. The lowest bit is that of 0.
pub fn digits_of_mask(mask: u128, shape: Shape) -> Digits {
    shape.all_digits().such_that(|digit: Digit| mask >> digit.get() & 1 == 1)
}

/// The cell in this row and column, which count from 0.
fn at(shape: Shape, row: isize, column: isize) -> Option<Cell> {
    shape.step(Cell::at(1, 1), (row, column))
}

/// The row and column of a number that counts across a grid of this width.
fn split(number: Option<usize>, width: usize) -> Option<(isize, isize)> {
    let number = number?;
    let row = isize::try_from(number / width).ok()?;
    let column = (number % width) as isize;
    Some((row, column))
}

pub fn cells(shape: Shape, numbers: &[usize]) -> Result<Vec<Cell>, String> {
    let mut cells = Vec::new();
    for &number in numbers {
        if number >= shape.cell_count() {
            return Err(format!("there is no cell {number}"));
        }
        cells.push(shape.cell_at(number));
    }
    Ok(cells)
}

/// The two cells on either side of the clue's edge. For each row of cells, the numbering runs
/// through their left sides and then through their bottom sides.
pub fn edge(shape: Shape, clue: &Clue) -> Result<[Cell; 2], String> {
    const NO_EDGE: &str = "a clue is not on an edge between two cells";
    let (half_row, column) = split(clue.edge, shape.columns()).ok_or(NO_EDGE)?;
    let row = half_row / 2;
    let is_left_side = half_row % 2 == 0;
    let [first, second] = if is_left_side {
        [at(shape, row, column - 1), at(shape, row, column)]
    } else {
        [at(shape, row, column), at(shape, row + 1, column)]
    };
    Ok([first.ok_or(NO_EDGE)?, second.ok_or(NO_EDGE)?])
}

/// The cells of the grid around a corner.
pub fn corner(shape: Shape, clue: &Clue) -> Result<Vec<Cell>, String> {
    let (row, column) =
        split(clue.corner, shape.columns() + 1).ok_or("a clue is not at a corner")?;
    let around = [(row - 1, column - 1), (row - 1, column), (row, column - 1), (row, column)];
    Ok(around.into_iter().filter_map(|(row, column)| at(shape, row, column)).collect())
}

/// The cells that a clue outside the grid looks along.
pub fn ray(shape: Shape, clue: &Clue) -> Result<Vec<Cell>, String> {
    const NOT_INWARDS: &str = "a clue does not point into the grid from outside";
    let (outer_row, outer_column) =
        split(clue.outer_cell, shape.columns() + 2).ok_or("a clue has no place")?;
    // The numbering includes a ring of places around the grid.
    let row = outer_row - 1;
    let column = outer_column - 1;
    if at(shape, row, column).is_some() {
        return Err(NOT_INWARDS.to_owned());
    }
    let steps: &[(isize, isize)] = match clue.diagonal {
        0 => &[(0, 1), (0, -1), (1, 0), (-1, 0)],
        1.. => &[(-1, 1), (1, -1)],
        _ => &[(1, 1), (-1, -1)],
    };
    for &(down, right) in steps {
        if let Some(first) = at(shape, row + down, column + right) {
            let next = |&cell: &Cell| shape.step(cell, (down, right));
            return Ok(std::iter::successors(Some(first), next).collect());
        }
    }
    Err(NOT_INWARDS.to_owned())
}

//! The Rust types that SudokuMaker's JSON is parsed into, and the meaning of its position numbers.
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

impl Clue {
    /// Its number, if it has one.
    pub fn number<T: std::str::FromStr>(&self) -> Result<Option<T>, String> {
        let text = self.text();
        if text.is_empty() {
            Ok(None)
        } else {
            text.parse()
                .map(Some)
                .map_err(|_| format!("{} is not a number that fits here", self.value))
        }
    }

    pub fn text(&self) -> String {
        self.value.as_str().map_or_else(
            || if self.value.is_null() { String::new() } else { self.value.to_string() },
            |text| text.trim().to_owned(),
        )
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
    number
        .and_then(|number| Some((isize::try_from(number / width).ok()?, (number % width) as isize)))
}

pub fn cells(shape: Shape, numbers: &[usize]) -> Result<Vec<Cell>, String> {
    let cell = |&number: &usize| {
        (number < shape.cell_count())
            .then(|| shape.cell_at(number))
            .ok_or_else(|| format!("there is no cell {number}"))
    };
    numbers.iter().map(cell).collect()
}

/// The two cells on either side of the clue's edge. For each row of cells, the numbering runs
/// through their left sides and then through their bottom sides.
pub fn edge(shape: Shape, clue: &Clue) -> Result<[Cell; 2], String> {
    let cells = split(clue.edge, shape.size()).and_then(|(half_row, column)| {
        let row = half_row / 2;
        let is_below = half_row % 2;
        Some([at(shape, row, column - 1 + is_below)?, at(shape, row + is_below, column)?])
    });
    cells.ok_or_else(|| "a clue is not on an edge between two cells".to_owned())
}

/// The cells of the grid around a corner.
pub fn corner(shape: Shape, clue: &Clue) -> Result<Vec<Cell>, String> {
    let (row, column) = split(clue.corner, shape.size() + 1).ok_or("a clue is not at a corner")?;
    Ok([(1, 1), (1, 0), (0, 1), (0, 0)]
        .into_iter()
        .filter_map(|(up, left)| at(shape, row - up, column - left))
        .collect())
}

/// The cells that a clue outside the grid looks along.
pub fn ray(shape: Shape, clue: &Clue) -> Result<Vec<Cell>, String> {
    let (row, column) = split(clue.outer_cell, shape.size() + 2)
        .map(|(row, column)| (row - 1, column - 1))
        .ok_or("a clue has no place")?;
    let steps: &[(isize, isize)] = match clue.diagonal {
        0 => &[(0, 1), (0, -1), (1, 0), (-1, 0)],
        1.. => &[(-1, 1), (1, -1)],
        _ => &[(1, 1), (-1, -1)],
    };
    let inwards = steps
        .iter()
        .find_map(|&(down, right)| Some((at(shape, row + down, column + right)?, (down, right))));
    let (first, step) = inwards
        .filter(|_| at(shape, row, column).is_none())
        .ok_or("a clue does not point into the grid from outside")?;
    Ok(std::iter::successors(Some(first), |&cell| shape.step(cell, step)).collect())
}

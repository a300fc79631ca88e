//! What the board shows in its cells, and the numbers by which the page knows cells and digits.
//!
//! A cell's number is its index in reading order. A digit's is its position among the puzzle's
//! digits. Both count from 0.

use satdoku::{
    Cell, Digit, Grid, Shape,
    internal::{Emphasis, Notes, indices},
    rules::{Digits, Marks},
};
use serde::{Deserialize, Serialize};

use crate::reply::Outcome;

/// The numbers of a cell and of a digit.
pub type Candidate = (usize, usize);

#[derive(Serialize, Deserialize)]
pub struct Scene {
    /// The large digit of each cell.
    digits: Vec<Option<usize>>,
    /// The small digits of each cell.
    marks: Vec<Vec<usize>>,
    shaded: Vec<usize>,
    emphasised: Vec<(Candidate, Emphasis)>,
    arrows: Vec<[Candidate; 2]>,
    caption: String,
}

impl Scene {
    pub fn of(notes: &Notes) -> Self {
        let shape = notes.filled.shape();
        let number = |candidate| numbers_of(shape, candidate);
        let emphasised = notes.emphasised.iter();
        let arrows = notes.arrows.iter();
        Self {
            digits: digits_of(&notes.filled),
            marks: marks_of(&notes.marks),
            shaded: indices(shape, notes.shaded.iter().copied()),
            emphasised: emphasised.filter_map(|&(each, how)| Some((number(each)?, how))).collect(),
            arrows: arrows.filter_map(|&[from, to]| Some([number(from)?, number(to)?])).collect(),
            caption: notes.caption.clone(),
        }
    }

    pub fn to_notes(&self, shape: Shape) -> Outcome<Notes> {
        let candidate = |(cell, digit): Candidate| -> Outcome<_> {
            Ok((cell_at(shape, cell)?, digit_at(shape, digit)?))
        };
        let mut marks = self.marks.iter();
        let mut next_marks = || -> Digits {
            let positions = marks.next().into_iter().flatten();
            positions.filter_map(|&digit| digit_at(shape, digit).ok()).collect()
        };
        let emphasised = self.emphasised.iter().map(|&(each, how)| Ok((candidate(each)?, how)));
        let arrows = self.arrows.iter().map(|&[from, to]| Ok([candidate(from)?, candidate(to)?]));
        Ok(Notes {
            filled: grid_of(shape, &self.digits)?,
            marks: Marks::from_fn(shape, |_| next_marks()),
            shaded: self.shaded.iter().map(|&cell| cell_at(shape, cell)).collect::<Outcome<_>>()?,
            emphasised: emphasised.collect::<Outcome<_>>()?,
            arrows: arrows.collect::<Outcome<_>>()?,
            caption: self.caption.clone(),
        })
    }
}

pub fn cell_at(shape: Shape, number: usize) -> Outcome<Cell> {
    Ok(shape.cells().nth(number).ok_or("there is no such cell")?)
}

pub fn digit_at(shape: Shape, number: usize) -> Outcome<Digit> {
    Ok(shape.all_digits().iter().nth(number).ok_or("there is no such digit")?)
}

pub fn position_of(shape: Shape, digit: Digit) -> Option<usize> {
    shape.all_digits().iter().position(|own| own == digit)
}

/// The numbers of a candidate, unless it is one of an extra cell.
pub fn numbers_of(shape: Shape, (cell, digit): (Cell, Digit)) -> Option<Candidate> {
    Some((indices(shape, [cell]).pop()?, position_of(shape, digit)?))
}

pub fn digits_of(grid: &Grid) -> Vec<Option<usize>> {
    let shape = grid.shape();
    shape.cells().map(|cell| position_of(shape, grid.get(cell)?)).collect()
}

pub fn marks_of(marks: &Marks) -> Vec<Vec<usize>> {
    let shape = marks.shape();
    let positions = |cell| marks.get(cell).iter().filter_map(|digit| position_of(shape, digit));
    shape.cells().map(|cell| positions(cell).collect()).collect()
}

pub fn grid_of(shape: Shape, digits: &[Option<usize>]) -> Outcome<Grid> {
    let mut grid = Grid::empty(shape);
    for (cell, digit) in shape.cells().zip(digits) {
        grid.set(cell, digit.map(|digit| digit_at(shape, digit)).transpose()?)?;
    }
    Ok(grid)
}

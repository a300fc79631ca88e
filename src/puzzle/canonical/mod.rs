//! Computes a puzzle's canonical form, so that puzzles which differ only by a symmetry of Sudoku
//! can be recognised.
//!
//! The symmetries relabel digits, reorder *bands* (rows of boxes) and *stacks* (columns of boxes),
//! reorder the rows or columns within them, and transpose. The canonical form is the copy whose
//! cells, in reading order, come first lexicographically. It is built a row at a time, keeping only
//! the arrangements that tie for smallest so far. Columns of a stack that have been equal so far
//! are left unordered, which avoids branching on empty cells.

mod arrangement;
mod full_rows;

use std::cmp::Ordering;

use super::{Digit, Grid, Puzzle, Shape};
use arrangement::{Arrangement, MAX_SIZE, Row};

/// Without boxes, all rows and all columns may be reordered, so there are far more arrangements.
const MAX_SIZE_WITHOUT_BOXES: usize = 5;

/// Why a puzzle has no canonical form here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoCanonicalForm {
    /// The symmetries do not preserve variant rules, and the form has no room for pencil marks.
    #[error(
        "a canonical form is of givens alone, and this puzzle has variant rules or pencil marks"
    )]
    NotClassic,
    /// The symmetries are those of one square.
    #[error("a canonical form is of one square grid, and this puzzle has another board")]
    NotOneSquare,
    /// There are too many arrangements to try.
    #[error("a canonical form would take too long: the limit is 9x9, or 5x5 without boxes")]
    TooLarge,
}

impl Puzzle {
    /// The minimal lexicographic form, which two puzzles share exactly if a symmetry turns one into
    /// the other.
    ///
    /// It is the least line, an empty cell counting lowest, over all relabellings of digits, orders
    /// of bands and stacks, orders of rows and columns within them, and transposition where boxes
    /// are square.
    ///
    /// ```
    /// let puzzle: satdoku::Puzzle = "3...........4...".parse()?;
    /// assert_eq!(puzzle.canonical()?.to_string(), ".............1.2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not one square, has variant rules or pencil marks, or is larger than 9x9,
    /// or than 5x5 without boxes.
    pub fn canonical(&self) -> Result<Grid, NoCanonicalForm> {
        if !self.shape().is_one_square() {
            return Err(NoCanonicalForm::NotOneSquare);
        }
        if self.is_variant() || self.marks().is_some() {
            return Err(NoCanonicalForm::NotClassic);
        }
        let limit = if self.shape().has_boxes() { MAX_SIZE } else { MAX_SIZE_WITHOUT_BOXES };
        if self.shape().size() > limit {
            return Err(NoCanonicalForm::TooLarge);
        }
        Ok(least_line(self.givens()))
    }
}

/// The least row so far, and the arrangements that give it.
struct Least {
    size: usize,
    row: Row,
    arrangements: Vec<Arrangement>,
}

fn least_line(grid: &Grid) -> Grid {
    let shape = grid.shape();
    let size = grid.shape().size();
    let mut views = [[Row::default(); MAX_SIZE]; 2];
    for (row, numbers) in grid.numbers().chunks(size).enumerate() {
        for (column, &number) in numbers.iter().enumerate() {
            views[0][row][column] = number;
            views[1][column][row] = number;
        }
    }
    let mut line = [Row::default(); MAX_SIZE];
    let (mut tied, rows_done) = match full_rows::first_two(shape, &views) {
        Some((rows, arrangements)) => {
            line[..2].copy_from_slice(&rows);
            (arrangements, 2)
        }
        None => (starts(shape), 0),
    };
    let mut least = Least { size, row: Row::default(), arrangements: Vec::new() };
    let depth = shape.box_rows();
    let all_rows = (1u16 << size) - 1;
    for (position, result) in line[..size].iter_mut().enumerate().skip(rows_done) {
        least.row = [u8::MAX; MAX_SIZE];
        for arrangement in tied.drain(..) {
            // A band that has been begun must be finished.
            let bands = (0..size).step_by(depth).map(|first| ((1u16 << depth) - 1) << first);
            let mut begun = bands.filter(|band| ![0, *band].contains(&(arrangement.taken & band)));
            let free = begun.next().unwrap_or(all_rows) & !arrangement.taken;
            for row in (0..size).filter(|row| free >> row & 1 == 1) {
                let next = Arrangement { taken: arrangement.taken | 1 << row, ..arrangement };
                least.extend(0, next, &views[usize::from(next.is_transposed)][row]);
            }
        }
        *result = least.row;
        std::mem::swap(&mut tied, &mut least.arrangements);
        // Rows that are alike give the same arrangement in many orders.
        if position > 0 && tied.len() > 256 {
            tied.sort_unstable();
            tied.dedup();
        }
    }
    Grid::from_fn(shape, |index| Digit::new(line[index / size][index % size]))
}

/// The initial arrangements: each order of the stacks, with the columns within them unordered, and
/// also transposed if the boxes are square.
fn starts(shape: Shape) -> Vec<Arrangement> {
    let size = shape.size();
    let width = shape.box_columns();
    let ties =
        (0..size).filter(|column| column % width > 0).fold(0, |ties, column| ties | 1 << column);
    let mut all = vec![Arrangement {
        columns: std::array::from_fn(|column| column as u8),
        ties,
        ..Arrangement::default()
    }];
    for stack in (width..size).step_by(width) {
        let known = all.len();
        for index in 0..known {
            for earlier in (0..stack).step_by(width) {
                let mut swapped = all[index];
                for offset in 0..width {
                    swapped.columns.swap(earlier + offset, stack + offset);
                }
                all.push(swapped);
            }
        }
    }
    if shape.box_rows() == width {
        all.extend(
            all.clone().into_iter().map(|start| Arrangement { is_transposed: true, ..start }),
        );
    }
    all
}

impl Least {
    /// Orders the tied columns from `position` on to make the row `source` as small as possible,
    /// and records each arrangement that equals or beats the best row so far.
    fn extend(&mut self, mut position: usize, mut arrangement: Arrangement, source: &Row) {
        while position < self.size {
            let end = position + 1 + (arrangement.ties >> (position + 1)).trailing_ones() as usize;
            let digit_at = |arrangement: &Arrangement, column: usize| {
                source[usize::from(arrangement.columns[column])]
            };
            let value = |digit: u8| match arrangement.labels[usize::from(digit)] {
                0 if digit > 0 => arrangement.last_label + 1,
                label => label,
            };
            let digits = (position..end).map(|column| digit_at(&arrangement, column));
            let (lowest, digit) =
                digits.map(|digit| (value(digit), digit)).min().expect("a tie has a column");
            match lowest.cmp(&self.row[position]) {
                Ordering::Greater => return,
                Ordering::Less => {
                    self.row[position..].fill(u8::MAX);
                    self.row[position] = lowest;
                    self.arrangements.clear();
                }
                Ordering::Equal => {}
            }
            // None of the digits in these tied columns has a label yet, so try giving the next
            // label to each.
            if lowest > arrangement.last_label {
                for other in (position..end)
                    .map(|column| digit_at(&arrangement, column))
                    .filter(|&other| other != digit)
                {
                    self.extend(position, arrangement.naming(other), source);
                }
                arrangement = arrangement.naming(digit);
            }
            // The columns with that digit go to the front, and stay tied only with each other.
            let mut front = position;
            for column in position..end {
                if digit_at(&arrangement, column) == digit {
                    arrangement.columns.swap(front, column);
                    front += 1;
                }
            }
            arrangement.ties &= !(1 << front);
            position += 1;
        }
        self.arrangements.push(arrangement);
    }
}

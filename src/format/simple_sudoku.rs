//! Reads the log of moves that follows the grid in a game saved by the program Simple Sudoku.
//!
//! Each line of the log is one [`Move`], which enters a digit or removes candidates. Replaying the
//! moves on the puzzle gives the position that the player had reached.

use crate::puzzle::{Cell, Digit, Digits, Puzzle, Shape};

pub enum Move {
    /// `I328` puts 8 in cell 32, where cells count from 0 in reading order. The digit 0 empties the
    /// cell.
    Enter(Cell, Option<Digit>),
    /// `E78001` removes the candidate 1 from cell 78.
    Strike(Cell, Digits),
}

impl Move {
    pub fn parse(line: &str) -> Option<Self> {
        let (letter, figures) = line.trim().split_at_checked(1)?;
        if !figures.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let (index, digits) = figures.split_at_checked(2)?;
        let cell = Shape::CLASSIC.cells().nth(index.parse().ok()?)?;
        let mut named = digits.bytes().filter_map(|figure| Digit::new(figure - b'0'));
        match (letter, digits.len()) {
            ("I", 1) => Some(Self::Enter(cell, named.next())),
            ("E", 3) => Some(Self::Strike(cell, named.collect())),
            _ => None,
        }
    }

    /// Plays the move in a 9x9 position.
    pub fn play(self, position: &mut Puzzle) {
        match self {
            Self::Enter(cell, digit) => {
                let mut grid = position.givens().clone();
                grid.put(cell, digit);
                *position = position.with_fitting_givens(grid);
            }
            Self::Strike(cell, digits) => {
                position.narrow(cell, Shape::CLASSIC.all_digits() - digits)
            }
        }
    }
}

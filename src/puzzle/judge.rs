//! Checks whether a grid solves a puzzle, and reports the first violation if it does not.
//!
//! The check reads the digits and applies the plain meaning of each house and clue. It uses no
//! clauses, so a mistake in an encoding or a solver cannot hide here too.

use std::{collections::BTreeMap, fmt};

use super::{Cell, Clue, Digit, Grid, HouseName, Puzzle, Symbols};

/// Why a grid is not a solution of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// The grid has another board or other boxes than the puzzle.
    Shape,
    /// A cell is empty.
    Empty(Cell),
    /// Two cells of a house hold the same digit.
    #[non_exhaustive]
    Clash {
        /// The two cells.
        cells: [Cell; 2],
        /// The digit in both.
        digit: Digit,
        /// The house that they share.
        house: HouseName,
    },
    /// The grid does not obey a clue.
    Broken(Clue),
    /// The grid obeys all other rules, but no digits are known for the extra cells that satisfy the
    /// rules on them.
    ///
    /// [`Puzzle::judge`] does not look for such digits: give them to [`Puzzle::judge_with`].
    ExtraCells,
}

impl Violation {
    /// A sentence that writes digits with the given symbols.
    pub fn describe(&self, symbols: &Symbols) -> String {
        match self {
            Self::Shape => "the grid does not have the puzzle's shape".to_owned(),
            Self::Empty(cell) => format!("{cell} is empty"),
            Self::Clash { cells: [first, second], digit, house } => {
                format!("{first} and {second} both hold {} in {house}", symbols.spell(*digit))
            }
            Self::Broken(clue) => format!("the grid breaks {}", symbols.spell_clue(clue)),
            Self::ExtraCells => {
                "no digits of the extra cells were found that go with the grid".to_owned()
            }
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Symbols::NUMBERS))
    }
}

impl std::error::Error for Violation {}

impl Puzzle {
    /// Checks that a grid is complete and obeys every house and clue.
    ///
    /// ```
    /// use satdoku::{Grid, Puzzle};
    ///
    /// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
    /// let attempt = Grid::from_numbers(&[3, 1, 2, 4, 2, 4, 3, 1, 4, 3, 1, 2, 1, 4, 2, 3])?;
    /// let violation = puzzle.judge(&attempt).unwrap_err();
    /// assert_eq!(violation.to_string(), "r2c2 and r4c2 both hold 4 in column 2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first thing found wrong.
    pub fn judge(&self, grid: &Grid) -> Result<(), Violation> {
        self.judge_with(grid, &[])
    }

    /// Like [`Puzzle::judge`], given a digit for each of the [extra cells](Puzzle::extra_cells).
    ///
    /// # Errors
    /// The first thing found wrong.
    pub fn judge_with(&self, grid: &Grid, extra_digits: &[Digit]) -> Result<(), Violation> {
        let shape = self.shape();
        if !grid.shape().fits(shape) {
            return Err(Violation::Shape);
        }
        if !grid.is_complete() {
            let index = grid.numbers().iter().take_while(|&&number| number != 0).count();
            return Err(Violation::Empty(shape.cell_at(index)));
        }
        if let Some(clash) = self.clash_in(grid) {
            return Err(clash);
        }
        let pairs = self.givens.numbers().iter().zip(grid.numbers());
        let keeps_givens =
            pairs.fold(true, |kept, (&given, &number)| kept & ((given == 0) | (given == number)));
        if keeps_givens && self.extras.is_none() {
            return Ok(());
        }
        let extra_cells = self.extra_cells();
        let extra =
            BTreeMap::from_iter(extra_cells.iter().copied().zip(extra_digits.iter().copied()));
        let is_whole = extra_digits.len() == extra_cells.len()
            && extra.iter().all(|(&cell, &digit)| self.domain().digits_of(cell).contains(digit));
        let at = |cell: Cell| {
            if cell.layer().is_some() {
                extra[&cell]
            } else {
                grid.get(cell).expect("it is complete")
            }
        };
        let can_be_judged =
            |clue: &Clue| is_whole || !matches!(clue, Clue::Rule(rule) if rule.has_extra_cells());
        let broken = self.clues().into_iter().filter(can_be_judged).find(|clue| match clue {
            &Clue::Given(cell, digit) => at(cell) != digit,
            &Clue::Marks(cell, digits) => !digits.contains(at(cell)),
            Clue::Rule(rule) => !rule.holds(self, &|cell| at(cell).value()),
        });
        match broken {
            Some(clue) => Err(Violation::Broken(clue)),
            None if is_whole => Ok(()),
            None => Err(Violation::ExtraCells),
        }
    }

    /// Two givens that are equal and share a house, if there are any.
    pub fn clash(&self) -> Option<Violation> {
        self.clash_in(&self.givens)
    }

    fn clash_in(&self, grid: &Grid) -> Option<Violation> {
        if self.irregular_regions().is_none()
            && self.shape().is_plain()
            && !repeats_in_line_or_box(grid)
        {
            return None;
        }
        self.houses().into_iter().find_map(|house| {
            house.cells.iter().enumerate().find_map(|(position, &second)| {
                let digit = grid.get(second)?;
                let &first =
                    house.cells[..position].iter().find(|&&cell| grid.get(cell) == Some(digit))?;
                Some(Violation::Clash { cells: [first, second], digit, house: house.name })
            })
        })
    }
}

/// A fast test for a repeat in a row, column or box, with one bit per digit. A data set has
/// millions of grids to judge.
fn repeats_in_line_or_box(grid: &Grid) -> bool {
    let shape = grid.shape();
    let mut columns = [0u64; super::Shape::MAX_SIZE];
    let mut repeated = 0;
    for band in grid.numbers().chunks_exact(shape.size() * shape.box_rows()) {
        let mut boxes = [0u64; super::Shape::MAX_SIZE];
        for row in band.chunks_exact(shape.size()) {
            let mut in_row = 0;
            let mut cells = row.iter().zip(&mut columns);
            for in_box in &mut boxes[..shape.box_rows()] {
                for (&number, in_column) in cells.by_ref().take(shape.box_columns()) {
                    let bit = u64::from(number != 0) << (number % 64);
                    repeated |= bit & (in_row | *in_column | *in_box);
                    in_row |= bit;
                    *in_column |= bit;
                    *in_box |= bit;
                }
            }
        }
    }
    repeated != 0
}

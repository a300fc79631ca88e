//! What a Sudoku is, with no word of SAT.
//!
//! A *cell* holds a *digit*. A *house* is a row, column, box or irregular
//! region: cells that hold each digit once. A *clue* is anything a setter adds
//! to the houses: a *given* digit, a cell's pencil *marks*, or a variant *rule*.

mod canonical;
mod cell;
mod clue;
mod digit;
mod error;
mod grid;
mod house;
mod judge;
mod marks;
pub mod rule;
mod shape;
mod symbols;
mod verdict;

pub use canonical::NoCanonicalForm;
pub use cell::Cell;
pub use clue::Clue;
pub use digit::{Digit, Digits, DigitsIter};
pub use error::PuzzleError;
pub use grid::Grid;
pub use house::{House, HouseName};
pub use judge::Violation;
pub use marks::Marks;
pub use rule::{Rule, RuleKind};
pub use shape::Shape;
pub use symbols::Symbols;
pub use verdict::Verdict;

/// A grid of givens, with any pencil marks, irregular regions and variant rules.
///
/// ```
/// use satdoku::{Cell, Grid, Puzzle, Rule, RuleKind, Shape};
///
/// let mut puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC));
/// puzzle.add_rule(Rule::new(RuleKind::Cage(Some(3)), [Cell::new(1, 1), Cell::new(1, 2)]))?;
/// assert_eq!(puzzle.rules()[0].to_string(), "cage 3 r1c1 r1c2");
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    /// Boxed, so that the classic puzzles of a large file stay small.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Extras {
    marks: Option<Marks>,
    regions: Option<Vec<Vec<Cell>>>,
    rules: Vec<Rule>,
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Self {
        Self::new(givens)
    }
}

impl Puzzle {
    /// A classic puzzle with these givens.
    #[inline]
    pub fn new(givens: Grid) -> Self {
        Self { givens, extras: None }
    }

    /// The puzzle that pencil marks describe. A cell with one mark is a given.
    pub fn from_marks(marks: &Marks) -> Self {
        let mut puzzle = Self::new(marks.singles());
        for cell in marks.shape().cells() {
            if marks.get(cell).len() != 1 {
                puzzle.narrow(cell, marks.get(cell));
            }
        }
        puzzle
    }

    /// The size of the grid and of its boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The digits that are given.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The pencil marks, if any cell has some. Other cells allow every digit.
    #[inline]
    pub fn marks(&self) -> Option<&Marks> {
        self.extras.as_ref()?.marks.as_ref()
    }

    /// The regions that replace the boxes, if the puzzle has its own.
    #[inline]
    pub fn irregular_regions(&self) -> Option<&[Vec<Cell>]> {
        self.extras.as_ref()?.regions.as_deref()
    }

    /// The variant rules, in the order they were added.
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        self.extras.as_ref().map_or(&[], |extras| &extras.rules)
    }

    /// Whether the puzzle has variant rules or irregular regions.
    #[inline]
    pub fn is_variant(&self) -> bool {
        !self.rules().is_empty() || self.irregular_regions().is_some()
    }

    /// Whether a line of the puzzle's rules file would start with this keyword.
    pub(crate) fn has_rule(&self, keyword: &str) -> bool {
        self.rules().iter().any(|rule| rule.kind().keyword() == keyword)
            || (keyword == "region" && self.irregular_regions().is_some())
    }

    /// The digits that a cell's own given and pencil marks allow.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn allowed(&self, cell: Cell) -> Digits {
        let given = self.givens.get(cell).map_or(self.shape().all_digits(), Digits::only);
        self.marks().map_or(given, |marks| given & marks.get(cell))
    }

    /// Confines a cell to some digits, as pencil marks do.
    ///
    /// # Errors
    /// If the cell or a digit does not fit the grid.
    pub fn restrict(&mut self, cell: Cell, digits: Digits) -> Result<(), PuzzleError> {
        self.shape().check_cell(cell)?;
        for digit in digits {
            self.shape().digit(digit.get().into())?;
        }
        self.narrow(cell, digits);
        Ok(())
    }

    /// Adds a variant rule.
    ///
    /// A grid without boxes has no regions until it is given some, so a rule about regions says nothing there.
    ///
    /// # Errors
    /// If the rule's cells or numbers make no sense on this grid.
    pub fn add_rule(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        rule.validate(self.shape())?;
        let lacks_regions = rule.kind().definition().uses_regions && !self.shape().has_boxes();
        let extras = self.extras.get_or_insert_default();
        if lacks_regions {
            extras.regions.get_or_insert_default();
        }
        extras.rules.push(rule);
        Ok(())
    }

    /// The same marks, regions and rules with other givens.
    ///
    /// # Panics
    /// If the givens have another shape.
    #[must_use]
    pub fn with_givens(&self, givens: Grid) -> Self {
        assert_eq!(givens.shape(), self.shape(), "the givens must have the puzzle's shape");
        Self { givens, extras: self.extras.clone() }
    }

    pub(crate) fn without_marks(mut self) -> Self {
        self.extras.iter_mut().for_each(|extras| extras.marks = None);
        self
    }

    /// [`Puzzle::restrict`] for a cell and digits that are known to fit.
    pub(crate) fn narrow(&mut self, cell: Cell, digits: Digits) {
        let shape = self.shape();
        if digits != shape.all_digits() {
            let extras = self.extras.get_or_insert_default();
            let marks = extras.marks.get_or_insert_with(|| Marks::full(shape));
            marks.set(cell, marks.get(cell) & digits);
        }
    }
}

//! Describes Sudoku puzzles, independently of SAT and of how they are solved.
//!
//! A *cell* holds a *digit*. The cells make a *board*, which has a [`Shape`]. A *house* is a row,
//! column, box or irregular region: a group of cells in which no digit repeats. A *clue* is
//! anything that the puzzle's author, the *setter*, adds to the houses: a *given* digit, a cell's
//! pencil *marks*, or a variant *rule*. A [`Puzzle`] holds all of these, and is what the readers
//! produce and the encoders and solvers take in.

mod canonical;
mod cell;
mod clue;
mod digit;
mod domain;
mod error;
mod geometry;
mod grid;
mod grid_place;
mod house;
mod judge;
mod layout;
mod marks;
pub mod rule;
mod shape;
pub mod slips;
mod spelt_out;
mod symbols;
mod verdict;

use std::ops::RangeInclusive;

pub use canonical::NoCanonicalForm;
pub use cell::Cell;
pub use clue::Clue;
pub use digit::{Digit, Digits, DigitsIter};
pub use domain::{Domain, Layer};
pub use error::PuzzleError;
pub use grid::Grid;
pub use grid_place::{GridName, GridPlace};
pub use house::{House, HouseName};
pub use judge::Violation;
pub use layout::{Layout, LayoutName};
pub use marks::Marks;
pub use rule::{Amount, Counted, Counting, Pattern, Rule, RuleKind, StateMachine};
pub use shape::Shape;
pub use symbols::Symbols;
pub use verdict::Verdict;

/// How many candidates all extra cells may have together.
const MAX_EXTRA_CANDIDATES: usize = 100_000;

/// A grid of givens, with any pencil marks, irregular regions and variant rules.
///
/// ```
/// use satdoku::{Cell, Grid, Puzzle, Rule, Shape, rules::RuleKind};
///
/// let mut puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC));
/// let cells = [Cell::new(1, 1)?, Cell::new(1, 2)?];
/// puzzle.add_rule(Rule::new(RuleKind::Cage(Some(3)), cells))?;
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
    layers: Vec<Layer>,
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

    /// The shape of its board.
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

    /// Whether it is more than a square grid with the usual digits and houses: it has another
    /// board, irregular regions, extra cells or variant rules.
    #[inline]
    pub fn is_variant(&self) -> bool {
        let is_plain_board = self.givens.is_classic() || self.shape().is_plain();
        !is_plain_board
            || !self.rules().is_empty()
            || self.irregular_regions().is_some()
            || self.has_extra_cells()
    }

    /// The lines of a rules file that say which cells there are, and which digits they hold.
    pub(crate) fn frame_lines(&self) -> Vec<String> {
        let shape = self.shape();
        let mut lines = Vec::new();
        if shape.grid_rows() != shape.grid_columns() {
            lines.push(format!("size {}x{}", shape.grid_rows(), shape.grid_columns()));
        }
        if let Some(layout) = shape.layout() {
            lines.push(format!("layout {layout}"));
        }
        lines.extend(self.lines_beyond_board());
        lines
    }

    /// Those of the [frame lines](Puzzle::frame_lines) that say more than where the cells are.
    pub(crate) fn lines_beyond_board(&self) -> Vec<String> {
        let shape = self.shape();
        let mut lines = Vec::new();
        if !shape.has_usual_digits() {
            lines.push(format!("digits {}", shape.all_digits().to_ranges()));
        }
        lines.extend(self.layers().iter().map(|layer| layer.to_line()));
        if self.lines_may_repeat() {
            lines.push("no-rows-or-columns".to_owned());
        }
        lines
    }

    /// For a variant, its kinds of rules in a few words, such as `anti-knight, cage (12)`.
    pub fn rules_in_brief(&self) -> Option<String> {
        if !self.is_variant() {
            return None;
        }
        let mut names = self.frame_lines();
        if self.irregular_regions().is_some() {
            names.push("irregular regions".to_owned());
        }
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for keyword in self.rules().iter().map(|rule| rule.kind().keyword()) {
            match counts.iter_mut().find(|(known, _)| *known == keyword) {
                Some((_, count)) => *count += 1,
                None => counts.push((keyword, 1)),
            }
        }
        for (keyword, count) in counts {
            names.push(if count == 1 {
                keyword.to_owned()
            } else {
                format!("{keyword} ({count})")
            });
        }
        Some(names.join(", "))
    }

    /// Whether it has [cells outside the grid](Puzzle::extra_cells).
    #[inline]
    pub fn has_extra_cells(&self) -> bool {
        !self.layers().is_empty()
    }

    /// Whether digits may repeat in rows and columns, which are then not houses.
    #[inline]
    pub fn lines_may_repeat(&self) -> bool {
        self.shape().lines_may_repeat()
    }

    /// Lets digits repeat in rows and columns. Boxes or regions stay as they are.
    pub fn let_lines_repeat(&mut self) {
        let shape = self.shape().with_repeats_in_lines();
        self.givens = self.givens.clone().in_shape(shape);
        if let Some(marks) = self.extras.as_mut().and_then(|extras| extras.marks.as_mut()) {
            *marks = Marks::from_fn(shape, |cell| marks.get(cell));
        }
    }

    /// Adds a layer of cells outside the grid for rules to use, as for shading or an unknown total.
    ///
    /// The layer is the rectangle from its `r1c1` to `last`. Solutions that differ only there count
    /// as one.
    ///
    /// ```
    /// use satdoku::{Cell, Grid, Puzzle, Shape, Solver};
    ///
    /// let mut puzzle = Puzzle::new(Grid::empty(Shape::of_size(4)?));
    /// puzzle.add_extra_cells(Cell::new(1, 1)?.in_layer('t')?, 3..=4)?;
    /// puzzle.add_rule("sum 0 r1c1 r1c2 -t.r1c1".parse()?)?;
    /// assert_eq!(Solver::new().count(&puzzle, None).found, 96);
    /// # Ok::<(), satdoku::PuzzleError>(())
    /// ```
    ///
    /// # Errors
    /// If `last` is not an extra cell, its layer is there already, the range is empty or goes past
    /// 64, or all extra cells together would have more than 100,000 candidates.
    pub fn add_extra_cells(
        &mut self,
        last: Cell,
        digits: RangeInclusive<u8>,
    ) -> Result<(), PuzzleError> {
        let name = last
            .layer()
            .ok_or_else(|| PuzzleError::Rule(format!("{last} is not an extra cell")))?;
        if self.layers().iter().any(|layer| layer.name() == name) {
            return Err(PuzzleError::Rule(format!("there are extra cells named {name} already")));
        }
        let layer = Layer { last, digits: shape::digit_range(digits)? };
        let candidates: usize = self
            .layers()
            .iter()
            .chain([&layer])
            .map(|each| each.cell_count() * each.digits.len())
            .sum();
        if candidates > MAX_EXTRA_CANDIDATES {
            return Err(PuzzleError::Rule(format!(
                "the extra cells have more than the limit of {MAX_EXTRA_CANDIDATES} candidates"
            )));
        }
        self.extras.get_or_insert_default().layers.push(layer);
        Ok(())
    }

    /// The extra cells: layer by layer as they were added, each in reading order.
    pub fn extra_cells(&self) -> Vec<Cell> {
        self.layers().iter().flat_map(|layer| layer.cells()).collect()
    }

    #[inline]
    pub(crate) fn layers(&self) -> &[Layer] {
        self.extras.as_ref().map_or(&[], |extras| &extras.layers)
    }

    pub(crate) fn domain(&self) -> Domain<'_> {
        Domain { shape: self.shape(), layers: self.layers() }
    }

    /// Whether the puzzles differ in nothing but their givens and pencil marks.
    pub(crate) fn has_rules_of(&self, other: &Self) -> bool {
        self.shape() == other.shape()
            && self.irregular_regions() == other.irregular_regions()
            && self.rules() == other.rules()
            && self.layers() == other.layers()
    }

    /// Whether a line of the puzzle's rules file would start with this keyword.
    pub(crate) fn has_rule(&self, keyword: &str) -> bool {
        self.rules().iter().any(|rule| rule.kind().keyword() == keyword)
            || (keyword == "region" && self.irregular_regions().is_some())
    }

    /// The digits that a cell's own given and pencil marks allow. A cell outside the grid
    /// allows none.
    pub fn allowed(&self, cell: Cell) -> Digits {
        if !self.shape().contains(cell) {
            return Digits::NONE;
        }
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
    /// A grid without boxes has no regions until it is given some, so a rule about regions says
    /// nothing there.
    ///
    /// # Errors
    /// If the rule's cells or numbers make no sense on this grid.
    pub fn add_rule(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        rule.validate(self.domain())?;
        let lacks_regions = rule.with_parts().any(|part| part.kind().definition().uses_regions)
            && !self.shape().has_boxes();
        let extras = self.extras.get_or_insert_default();
        if lacks_regions {
            extras.regions.get_or_insert_default();
        }
        extras.rules.push(rule);
        Ok(())
    }

    /// The same marks, regions and rules with other givens.
    ///
    /// # Errors
    /// If the givens have another shape.
    pub fn with_givens(&self, givens: Grid) -> Result<Self, PuzzleError> {
        if !givens.shape().fits(self.shape()) {
            return Err(PuzzleError::OtherShape);
        }
        Ok(self.with_fitting_givens(givens))
    }

    /// [`Puzzle::with_givens`] for givens that are known to have the puzzle's shape.
    pub(crate) fn with_fitting_givens(&self, givens: Grid) -> Self {
        assert_eq!(givens.shape(), self.shape(), "the givens must have the puzzle's shape");
        Self { givens: givens.in_shape(self.shape()), extras: self.extras.clone() }
    }

    pub(crate) fn without_marks(mut self) -> Self {
        if let Some(extras) = &mut self.extras {
            extras.marks = None;
        }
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

//! Random disguises of a puzzle, with which a data set is augmented.
//!
//! A disguise is one of the symmetries that a [canonical form](Puzzle::canonical) undoes. Each is
//! equally likely, and none changes the number of solutions or the rating.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::{
    puzzle::{Digit, Grid, Puzzle, PuzzleError, Shape},
    shuffle::shuffle,
};

/// Why a puzzle cannot be disguised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoDisguise {
    /// The symmetries do not preserve variant rules, or other boards.
    #[error("a disguise would break this puzzle's variant rules, or its board")]
    NotClassic,
    /// The parts that were not applied may be rules.
    #[error("the puzzle was read in part, and a disguise could break the rules that were not read")]
    Partial,
    /// The prompt would go on showing the puzzle as it was.
    #[error("the puzzle stands in a prompt, which cannot be disguised")]
    InPrompt,
    /// The record is a bad one.
    #[error("the record holds no puzzle")]
    NoPuzzle,
}

/// An endless series of random disguises.
///
/// ```
/// use satdoku::{Puzzle, setting::Disguises};
///
/// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
/// for disguise in Disguises::new(&puzzle, 7, 1)?.take(3) {
///     assert_eq!(disguise.puzzle(&puzzle)?.canonical()?, puzzle.canonical()?);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Disguises {
    shape: Shape,
    random: ChaCha8Rng,
}

impl Disguises {
    /// The disguises for the puzzle with this number in a data set. Within a release, the same seed
    /// and number give the same series.
    ///
    /// # Errors
    /// If the puzzle is a variant.
    pub fn new(puzzle: &Puzzle, seed: u64, number: u64) -> Result<Self, NoDisguise> {
        if puzzle.is_variant() {
            return Err(NoDisguise::NotClassic);
        }
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(number);
        Ok(Self { shape: puzzle.shape(), random })
    }

    /// A random order of the rows or the columns, which keeps each group of so many together.
    fn lines(&mut self, group_size: usize) -> Vec<usize> {
        let mut starts = Vec::from_iter((0..self.shape.size()).step_by(group_size));
        shuffle(&mut starts, &mut self.random);
        let mut lines = Vec::from_iter(starts.iter().flat_map(|&start| start..start + group_size));
        for group in lines.chunks_mut(group_size) {
            shuffle(group, &mut self.random);
        }
        lines
    }
}

impl Iterator for Disguises {
    type Item = Disguise;

    fn next(&mut self) -> Option<Disguise> {
        let shape = self.shape;
        let size = shape.size();
        let rows = self.lines(shape.box_rows());
        let columns = self.lines(shape.box_columns());
        let may_transpose = shape.box_rows() == shape.box_columns() || !shape.has_boxes();
        let is_transposed = may_transpose && self.random.next_u32() % 2 == 1;
        let mut sources = Vec::with_capacity(shape.cell_count());
        for row in rows {
            for column in &columns {
                sources.push(if is_transposed { column * size + row } else { row * size + column });
            }
        }
        let mut digits = Vec::from_iter(shape.all_digits());
        shuffle(&mut digits, &mut self.random);
        Some(Disguise { shape, sources, digits })
    }
}

/// One way to relabel the digits and to move the cells, from [`Disguises`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disguise {
    shape: Shape,
    /// For each cell in reading order, the index of the cell whose digit it takes.
    sources: Vec<usize>,
    /// What each digit becomes.
    digits: Vec<Digit>,
}

impl Disguise {
    /// A grid that goes with the puzzle, such as its solution, in this disguise.
    ///
    /// # Errors
    /// If the grid has another shape.
    pub fn grid(&self, grid: &Grid) -> Result<Grid, PuzzleError> {
        if grid.shape() != self.shape {
            return Err(PuzzleError::OtherShape);
        }
        let numbers = grid.numbers();
        Ok(Grid::from_fn(self.shape, |index| {
            let position = numbers[self.sources[index]].checked_sub(1)?;
            Some(self.digits[usize::from(position)])
        }))
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    /// One item for each cell, moved as the cells are.
    pub(super) fn moved<T: Clone>(&self, items: &[T]) -> Vec<T> {
        self.sources.iter().map(|&source| items[source].clone()).collect()
    }

    /// The puzzle's givens and pencil marks in this disguise.
    ///
    /// # Errors
    /// If the puzzle has another shape, or is a variant.
    pub fn puzzle(&self, puzzle: &Puzzle) -> Result<Puzzle, PuzzleError> {
        if puzzle.is_variant() {
            return Err(PuzzleError::Rule(NoDisguise::NotClassic.to_string()));
        }
        let mut disguised = Puzzle::new(self.grid(puzzle.givens())?);
        if let Some(marks) = puzzle.marks() {
            for (cell, &source) in self.shape.cells().zip(&self.sources) {
                let digits = marks.in_order()[source].iter();
                disguised.narrow(cell, digits.map(|digit| self.digits[digit.index()]).collect());
            }
        }
        Ok(disguised)
    }
}

//! Tells whether a puzzle is an earlier one in disguise, in a data set of millions.
//!
//! Two puzzles are duplicates if they have the same canonical form. Each form is packed into a
//! small [`Fingerprint`], and [`Originals`] remembers where each was first seen.

use std::collections::BTreeMap;

use crate::{
    batch::Batch,
    named::named,
    puzzle::{Grid, NoCanonicalForm, Puzzle},
    solve::Improper,
};

named! {
    /// What two puzzles must share, in some disguise, to count as duplicates.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Likeness {
        /// Their givens.
        #[default]
        Puzzle = "puzzle",
        /// Their solution. This also finds a copy with a given more or less.
        Solution = "solution",
    }
}

/// Why [`Batch::canonical`] has no form for a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoForm {
    /// The grid is not of a kind that has one.
    #[error(transparent)]
    Unsuitable(#[from] NoCanonicalForm),
    /// The form of its solution was wanted.
    #[error("there is no one solution to compare: {0}")]
    Improper(#[from] Improper),
}

impl Batch {
    /// The [canonical form](Puzzle::canonical) of each puzzle, or of its solution. A variant's
    /// solution has one too, as it is only a grid.
    pub fn canonical<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        likeness: Likeness,
    ) -> Vec<Result<Grid, NoForm>> {
        match likeness {
            Likeness::Puzzle => self.spread(puzzles, |part| {
                part.iter().map(|puzzle| Ok(puzzle.canonical()?)).collect()
            }),
            Likeness::Solution => self.with_solutions(
                puzzles,
                |&puzzle| puzzle,
                |_, _, solution| Ok(Puzzle::new(solution?).canonical()?),
            ),
        }
    }
}

/// A canonical form in few bytes. Two puzzles have the same one exactly if they are duplicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint {
    /// Two cells to a byte.
    cells: [u8; 41],
    /// The rows of a box in the upper half of the byte, and its columns in the lower.
    boxes: u8,
}

impl Fingerprint {
    /// The fingerprint of a puzzle.
    ///
    /// # Errors
    /// As for [`Puzzle::canonical`].
    pub fn of(puzzle: &Puzzle) -> Result<Self, NoCanonicalForm> {
        Ok(Self::of_form(&puzzle.canonical()?))
    }

    /// The fingerprint of each puzzle, or of its solution.
    pub fn of_each<'a>(
        batch: &Batch,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        likeness: Likeness,
    ) -> Vec<Result<Self, NoForm>> {
        let forms = batch.canonical(puzzles, likeness).into_iter();
        forms.map(|form| Ok(Self::of_form(&form?))).collect()
    }

    fn of_form(form: &Grid) -> Self {
        let mut cells = [0; 41];
        for (index, number) in form.numbers().iter().enumerate() {
            cells[index / 2] |= number << (index % 2 * 4);
        }
        let shape = form.shape();
        let boxes = (shape.box_rows() << 4 | shape.box_columns()) as u8;
        Self { cells, boxes }
    }
}

/// The place of the first puzzle with each fingerprint. A place is whatever the caller wants back,
/// such as a line number.
///
/// ```
/// use satdoku::setting::{Fingerprint, Originals};
///
/// let mut originals = Originals::default();
/// let puzzle = Fingerprint::of(&".124.43..3121..3".parse()?)?;
/// let relabelled = Fingerprint::of(&".214.43..3212..3".parse()?)?;
/// assert_eq!(originals.enter(puzzle, "first"), None);
/// assert_eq!(originals.enter(relabelled, "second"), Some("first"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Originals<Place>(BTreeMap<Fingerprint, Place>);

impl<Place> Default for Originals<Place> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Place: Copy> Originals<Place> {
    /// The place of the original, if a puzzle with this fingerprint has been entered.
    pub fn find(&self, fingerprint: &Fingerprint) -> Option<Place> {
        self.0.get(fingerprint).copied()
    }

    /// Like [`Originals::find`], but if there is no original, this puzzle becomes it.
    pub fn enter(&mut self, fingerprint: Fingerprint, place: Place) -> Option<Place> {
        let original = self.find(&fingerprint);
        if original.is_none() {
            self.0.insert(fingerprint, place);
        }
        original
    }
}

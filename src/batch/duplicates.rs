//! Tells whether a puzzle is an earlier one in disguise, in a data set of millions.
//!
//! Two puzzles are duplicates if they have the same canonical form. Each form is packed into a
//! small [`Fingerprint`], and [`Originals`] remembers where each was first seen.

use std::collections::BTreeMap;

use crate::puzzle::{NoCanonicalForm, Puzzle};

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
        let form = puzzle.canonical()?;
        let mut cells = [0; 41];
        for (index, number) in form.numbers().iter().enumerate() {
            cells[index / 2] |= number << (index % 2 * 4);
        }
        let shape = form.shape();
        let boxes = (shape.box_rows() << 4 | shape.box_columns()) as u8;
        Ok(Self { cells, boxes })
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

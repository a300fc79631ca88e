//! Draws a puzzle for players, unless the picture would show them another one.

use crate::{
    draw::{Caption, Notes, check_playable},
    puzzle::{Grid, Puzzle, PuzzleError, Symbols},
};

/// Why a puzzle cannot be handed to players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unplayable {
    /// A rule can be neither drawn nor put in words.
    #[error("players would get another puzzle, as {0}")]
    Misleading(String),
    /// The digits to show are in a grid of another size, or with other boxes or digits.
    #[error("{}", PuzzleError::OtherShape)]
    OtherShape,
    /// The board, which has this [name](crate::Shape::noun), is not one square.
    #[error("the format takes one square grid, and this is a {0}")]
    NotOneSquare(String),
    /// The f-puzzles data would not be read as a puzzle again.
    #[error("it would not read back: {0}")]
    Unreadable(String),
}

/// Whether players can be shown this puzzle with these digits.
pub(super) fn check(puzzle: &Puzzle, filled: &Grid) -> Result<(), Unplayable> {
    if !filled.shape().fits(puzzle.shape()) {
        return Err(Unplayable::OtherShape);
    }
    check_playable(puzzle).map_err(Unplayable::Misleading)
}

/// A standalone SVG picture of the puzzle. Digits that `filled` adds to the givens are lighter.
///
/// # Errors
/// If the picture would not tell the whole puzzle, or `filled` has another shape.
pub fn picture(
    puzzle: &Puzzle,
    filled: &Grid,
    symbols: &Symbols,
    caption: Caption<'_>,
) -> Result<String, Unplayable> {
    check(puzzle, filled)?;
    Ok(puzzle.to_captioned_svg(Some(filled), symbols, caption))
}

/// Like [`picture`], but every empty cell shows its candidates, even where all digits are allowed.
///
/// # Errors
/// As for [`picture`].
pub fn picture_with_candidates(
    puzzle: &Puzzle,
    filled: &Grid,
    symbols: &Symbols,
    caption: Caption<'_>,
) -> Result<String, Unplayable> {
    check(puzzle, filled)?;
    Ok(puzzle.to_svg_with_candidates(filled, symbols, caption))
}

/// Like [`picture`], with the digits, candidates and highlights of the notes.
///
/// # Errors
/// As for [`picture`].
pub fn picture_with_notes(
    puzzle: &Puzzle,
    notes: &Notes,
    symbols: &Symbols,
    caption: Caption<'_>,
) -> Result<String, Unplayable> {
    check(puzzle, &notes.filled)?;
    Ok(puzzle.to_full_svg_with(notes, symbols, caption))
}

/// The sentences that tell a player the rules, beside the puzzle's picture.
pub fn rules_for_players(puzzle: &Puzzle) -> Vec<String> {
    puzzle.words_for_picture()
}

//! Recognises boards of overlapping 9x9 grids, such as a samurai, so that they are refused by name.
//!
//! Written out with its gaps as blanks, a samurai has the form of one 21x21 grid. Solved as that,
//! it would get a verdict about another puzzle.

use super::Token;
use crate::format::{Problem, Remedy};

pub const SAMURAI: &str = "this is a samurai, whose five overlapping grids cannot be read yet";

/// The error message, if the tokens of a square look like overlapping 9x9 grids.
///
/// Such a board is as wide as a whole number of boxes, and has no digit above 9. One large grid
/// with as many givens would be all but certain to have some.
pub fn refusal(tokens: &[Token<'_>]) -> Option<Problem> {
    let size = tokens.len().isqrt();
    if size <= 9 || !size.is_multiple_of(3) {
        return None;
    }
    let givens = tokens.iter().map(Token::rough_value).filter(|&value| value > 0);
    if givens.clone().count() < 2 * size || givens.max() > Some(9) {
        return None;
    }
    let board = match size {
        12 => "a butterfly",
        15 => "a twodoku or a flower",
        _ => "a samurai",
    };
    let text = format!(
        "no digit is above 9, so this looks like {board}, \
         whose overlapping grids cannot be read yet"
    );
    Some(Problem::new(text).with(Remedy::GiveBoxShape { size }))
}

/// Whether rows of these lengths are those of a samurai whose gaps are spaces, or are left out.
pub fn are_samurai_rows(lengths: &[usize]) -> bool {
    let count = |wanted: usize| lengths.iter().filter(|&&length| length == wanted).count();
    count(18) >= 6 && count(21) >= 3 && count(9) >= 1
}

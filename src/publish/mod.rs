//! Hands a puzzle to players: as a picture, as f-puzzles data, as a SudokuPad link, or on a page to
//! print.
//!
//! Players must get the puzzle that was set. So each of these refuses a puzzle with a rule that can
//! be neither drawn nor put in words.

mod book;
mod handout;
mod playable;

pub use book::{Book, Figures};
pub use handout::{Caveat, Fpuzzles, Handout};
pub use playable::{
    Unplayable, picture, picture_with_candidates, picture_with_notes, rules_for_players,
};

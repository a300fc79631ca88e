//! Keeps track of the sections of an `.sdk` file.
//!
//! Such a file has its puzzle under `[Puzzle]`, and may have the player's progress under headings
//! such as `[State]`. Those sections look like grids too. The scanner asks which section each line
//! is in, and skips the saved state so that it is not read as a second puzzle.

use super::classify::Kind;

const SAVED_STATES: [&str; 6] =
    ["state", "pencilmarks", "colours", "colors", "solution", "cellcolours"];

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    /// There has been no line `[Puzzle]`, so this is some other kind of file.
    None,
    Puzzle,
    SavedState,
}

impl Section {
    /// The section that is current once this line has been read.
    pub fn after(self, line: &str, kind: Kind) -> Self {
        let in_brackets = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let name = in_brackets.unwrap_or_default();
        let is_named = |known: &str| name.eq_ignore_ascii_case(known);
        match self {
            _ if is_named("puzzle") => Self::Puzzle,
            Self::Puzzle | Self::SavedState if SAVED_STATES.into_iter().any(is_named) => {
                Self::SavedState
            }
            // An empty line, a title or the next file's header ends a saved state.
            Self::SavedState if matches!(kind, Kind::Comment | Kind::Prose | Kind::Empty) => {
                Self::Puzzle
            }
            _ => self,
        }
    }
}

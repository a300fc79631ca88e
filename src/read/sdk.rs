//! The sections of an `.sdk` file, whose saved state is no second puzzle.

use super::classify::Kind;

const SAVED_STATES: [&str; 6] = ["state", "pencilmarks", "colours", "colors", "solution", "cellcolours"];

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    /// There has been no line `[Puzzle]`, so this is some other kind of file.
    None,
    Puzzle,
    SavedState,
}

impl Section {
    /// The section that the next line is in.
    pub fn after(self, line: &str, kind: Kind) -> Self {
        let name = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or_default();
        let is_named = |known: &str| name.eq_ignore_ascii_case(known);
        match self {
            _ if is_named("puzzle") => Self::Puzzle,
            Self::Puzzle | Self::SavedState if SAVED_STATES.into_iter().any(is_named) => Self::SavedState,
            // An empty line, a title or the next file's header ends a saved state.
            Self::SavedState if matches!(kind, Kind::Comment | Kind::Prose | Kind::Empty) => Self::Puzzle,
            _ => self,
        }
    }
}

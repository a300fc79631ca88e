//! How many solutions a puzzle has.

use crate::named::named;

named! {
    /// How many solutions a puzzle has.
    pub enum Verdict {
        /// Exactly one.
        Unique = "unique",
        /// More than one.
        Multiple = "multiple",
        /// None at all.
        None = "none",
        /// Time ran out before any of the others was proved.
        Unknown = "unknown",
    }
}

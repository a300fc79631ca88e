//! The answer to the question of how many solutions a puzzle has.
//!
//! A proper puzzle has exactly one, so a verdict tells only none, one and several apart, and does
//! not count further.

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
        /// Work stopped early, before any of the others was proved.
        Unknown = "unknown",
    }
}

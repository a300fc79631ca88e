//! What the unit tests share with those in `tests/suite`.

#[path = "../tests/suite/support/property.rs"]
mod property;

pub use property::{Trials, permutation};

//! What the builder of a data set needs besides verdicts: to disguise puzzles, to find those that
//! repeat in disguise, and to score a model's answers.

mod attempt;
mod column;
mod disguise;
mod duplicates;
mod grade;
mod record;
mod stated;

pub use attempt::{Attempt, Move};
pub use disguise::{Disguise, Disguises, NoDisguise};
pub use duplicates::{Fingerprint, Likeness, NoForm, Originals};
pub use grade::Grade;
pub use stated::Stated;

//! What each command finds out, as a value. `serde` serialises it to fields that the command
//! prints.
//!
//! | Command | Ask | Its result |
//! |---|---|---|
//! | `solve`, `check` | [`Solver::check`](crate::Solver::check) | [`Answer`](crate::Answer) |
//! | `solve --all` | [`Listed::new`] | [`Listed`] |
//! | `count` | [`Solver::count`](crate::Solver::count) | [`Count`] |
//! | `forced` | [`Solver::forced`](crate::Solver::forced) | [`Forced`] |
//! | `hint` | [`Solver::hints`](crate::Solver::hints) | a [`Step`] at a time |
//! | `rate` | [`Solver::rate`](crate::Solver::rate) | [`Rating`] |
//! | `diagnose` | [`Setter::diagnose`](crate::Setter::diagnose) | [`Diagnosis`] |
//! | `minimize` | [`Setter::minimize_clues`](crate::Setter::minimize_clues) | [`Minimized`] |
//! | `generate` | [`Setter::series`](crate::Setter::series) | a [`Puzzle`](crate::Puzzle) at a time |
//! | `canonical` | [`Puzzle::canonical`](crate::Puzzle::canonical) | [`Grid`](crate::Grid) |
//! | `shuffle` | [`Record::disguises`](crate::Record::disguises) | a [`Record`](crate::Record) at a time |
//! | `grade` | [`Batch::grade`](crate::Batch::grade) | [`Grade`] |
//! | `encode` | [`Dimacs::clauses`](crate::Dimacs::clauses) | [`Clause`](crate::cnf::Clause)s |
//! | `prove`, `verify` | [`verify`](crate::verify) | [`Claim`] |
//! | `audit` | the methods of [`Auditor`](crate::Auditor) | [`Audit`] |
//! | `explain` | [`Lesson::new`](crate::Lesson::new) | [`Lesson`](crate::Lesson) |
//! | `compare` | [`Comparison::measure`](crate::Comparison::measure) | [`Comparison`](crate::Comparison) |
//!
//! A result is about the puzzle that it was asked of. If that came from a
//! [record that was read in part](crate::Record::is_partial), the verdict on the whole is
//! [`Record::whole_verdict`](crate::Record::whole_verdict).

pub use crate::{
    audit::{Audit, Mark, Profile, Remark, Remedy, Tally},
    certificate::Claim,
    dataset::{Grade, Move},
    hint::{Difficulty, Hints, NoHint, Rating, Step, Technique, Uses},
    setter::{Diagnosis, Explanation, Finding, Minimized, Reason, Sentence, Unjudged},
    solve::{CageTotals, Count, ExtraDigits, Forced, Improper, Listed},
};

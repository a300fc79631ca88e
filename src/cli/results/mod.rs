//! How each of the library's results is printed.
//!
//! Each file implements [`Outcome`](crate::cli::print::Outcome) for the result of one command. That
//! keeps its fields, its text, its messages and its exit status in one place. Where a command adds
//! something to the library's value, a small view holds both.

mod audit;
mod canonical;
mod diagnosis;
mod extra_cells;
mod forced;
mod grade;
mod hints;
mod listing;
mod minimized;
mod rating;
mod verdicts;

pub use audit::AuditPrinter;
pub use canonical::Canonical;
pub use diagnosis::Diagnosed;
pub use grade::Graded;
pub use hints::{Path, Reach};
pub use listing::LISTING;
pub use minimized::Minimizing;
pub use rating::{Generated, Rated};
pub use verdicts::{Checked, Solved};

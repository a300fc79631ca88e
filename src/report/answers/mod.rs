//! The result types of the commands that answer a question about each puzzle.
//!
//! Most implement the `Outcome` trait, which keeps a result's text, its CSV columns and its
//! messages in one place. Its JSON comes from `Serialize`.

mod diagnosis;
mod extra_cells;
mod grids;
mod hints;
mod listing;
mod sentences;
mod verdicts;

pub use diagnosis::Diagnosed;
pub use grids::{Canonical, Inferred, Judged, Reduced};
pub use hints::{Generated, Hinted, Rated};
pub use listing::Listed;
pub use verdicts::{Checked, Solved};

/// Joins items into one string, usually a CSV field. An `Option` gives its value or an empty
/// string.
fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

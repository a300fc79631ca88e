//! Prints results in the chosen format, from several threads, in the order of the input.
//!
//! A [`Printer`] cuts the work into jobs, and gives each a [`Page`] to write on. A result that
//! implements [`Outcome`] can be printed there as text, as JSON or as CSV.

mod csv;
mod field;
mod format;
mod gist;
mod grids;
pub mod json;
mod layout;
mod outcome;
mod page;
mod partial;
mod plain;
mod players;
mod printer;
mod ration;
mod totals;

pub use csv::{plain_text, write_row};
pub use field::Field;
pub use format::Format;
pub use gist::Gist;
pub use layout::{Heading, Layout, Subject};
pub use outcome::{Outcome, Shown};
pub use page::{Page, Sheet};
pub use printer::{Deliver, Printer};
pub use totals::Totals;

//! What each command finds out, as a value that `serde` serialises to the fields that the command
//! prints.
//!
//! | Command | Its result |
//! |---|---|
//! | `solve`, `solve --all`, `check`, `count` | [`Solved`], [`Listed`], [`Checked`], [`Count`](crate::Count) |
//! | `forced`, `diagnose`, `minimize` | [`Inferred`], [`Diagnosed`], [`Reduced`] |
//! | `show`, `generate`; `canonical` | [`Puzzle`](crate::Puzzle); [`Grid`](crate::Grid) |
//! | `hint`, `rate` | a list of [`Step`](crate::Step)s, [`Rating`](crate::Rating) |
//! | `encode` | a list of [`Clause`](crate::Clause)s |
//! | `prove`, `verify` | [`Claim`](crate::Claim) |
//! | `audit` | [`Audit`](crate::Audit) |
//! | `explain`, `compare` | [`Lesson`](crate::Lesson), [`Comparison`](crate::Comparison) |

// The rest of this module prints those values. A `Printer` asks a `Question` of every puzzle in
// some `Inputs`, and renders the results as text, JSON or CSV.

pub(crate) mod advice;
pub(crate) mod answers;
mod audits;
mod csv;
mod duplicates;
mod generating;
pub(crate) mod gist;
mod grids;
pub(crate) mod inputs;
mod json;
pub(crate) mod layout;
pub(crate) mod message;
mod outcome;
pub(crate) mod page;
mod partial;
mod plain;
mod players;
pub(crate) mod printer;
pub(crate) mod question;
pub(crate) mod teaching;
pub(crate) mod totals;

use answers::{Canonical, Hinted, Judged, Rated};
pub use answers::{Checked, Diagnosed, Inferred, Listed, Reduced, Solved};
use inputs::Inputs;
use layout::Format;
use message::{Failure, Message};
use page::Sheet;
use printer::{Deliver, Printer};
use totals::{Status, Totals};

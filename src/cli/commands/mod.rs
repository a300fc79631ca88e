//! What each command does.
//!
//! Most commands ask one [`Question`] of every puzzle, and share [`ask`]. Each of the others has a
//! file with its arguments and a function `run`, which returns the exit status.

mod ask;
pub mod audit;
pub mod compare;
pub mod decode;
pub mod duplicates;
pub mod encode;
pub mod explain;
pub mod generate;
pub mod prove;
mod question;
pub mod shuffle;
pub mod verify;

pub use ask::Request;
pub use question::Question;

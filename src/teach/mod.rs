//! Lessons that show, clause by clause, how a puzzle is solved as a SAT problem.
//!
//! [`trace`] runs the encoder, the propagator and the solver on a puzzle, and records what they do
//! in a [`Lesson`]. Other modules present that record as text, JSON, a graph or a web page. An
//! [`Experiment`] lets a student switch clauses off and make the decisions, and a [`Comparison`]
//! measures an encoding over many puzzles.

mod chart;
mod compare;
mod course;
mod curves;
mod dot;
mod experiment;
mod json;
pub mod page;
mod search_text;
mod text;
mod trace;

pub use compare::Comparison;
pub use course::Move;
pub use experiment::Experiment;
pub use text::Focus;
pub use trace::Lesson;

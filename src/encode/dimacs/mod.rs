//! Exchange with outside SAT solvers: a formula out, a model back in.

mod decode;
mod export;
mod linear;
mod numbering;

pub use decode::Decoded;
pub use export::{Clause, Comments, Dimacs, DimacsError};

pub use numbering::{Indexing, Numbering, NumberingError, Numbers};

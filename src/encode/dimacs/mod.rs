//! Exchange with outside SAT solvers: a formula out, a model back in.

mod decode;
mod export;

pub use decode::Decoded;
pub use export::{Clause, Comments, Dimacs, DimacsError};

use super::Variables;
use crate::{named::named, sat::Lit};

named! {
    /// How candidates are numbered in DIMACS.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Numbering {
        /// Row r, column c and digit d are n²(r−1) + n(c−1) + d; auxiliary variables follow.
        #[default]
        Dense = "dense",
        /// Row, column and digit as three figures, 111 to 999; auxiliary variables start at 1000.
        Rcd = "rcd",
    }
}

impl Numbering {
    fn covers(self, variables: Variables) -> bool {
        self == Self::Dense || variables.shape().size() <= 9
    }

    fn number(self, variables: Variables, lit: Lit) -> i64 {
        if self == Self::Dense {
            return lit.to_dimacs();
        }
        let number = match variables.candidate(lit.var()) {
            Some((cell, digit)) => 100 * cell.row() + 10 * cell.column() + usize::from(digit.get()),
            None => 1000 + lit.var().index() - variables.count(),
        };
        number as i64 * lit.to_dimacs().signum()
    }
}

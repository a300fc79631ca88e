//! Writes formulas in DIMACS, the text format of SAT solvers.
//!
//! DIMACS numbers variables from 1, writes negation as a minus sign and ends each clause with 0, so
//! `1 -2 0` is (x₁ ∨ ¬x₂). Formulas are read by the `listing` module, and solvers' answers by
//! `answers`.

use std::io::{self, Write};

/// Writes the line `p cnf VARIABLES CLAUSES`.
pub fn write_header(out: &mut impl Write, variables: i64, clauses: usize) -> io::Result<()> {
    writeln!(out, "p cnf {variables} {clauses}")
}

/// Writes a clause on a line of its own.
pub fn write_clause(out: &mut impl Write, lits: impl IntoIterator<Item = i64>) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for lit in lits {
        out.write_all(digits.format(lit).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

/// A longer comment is cut short.
pub const MAX_COMMENT_LENGTH: usize = 76;

/// Writes a comment that no solver can take for anything else.
///
/// The text is shortened and altered where needed: some solvers read comments into a short buffer,
/// some search the whole file for `p cnf`, and model counters take `c ind` for a list of variables.
pub fn write_comment(out: &mut impl Write, text: &str) -> io::Result<()> {
    let printable = text.chars().map(|c| if c.is_ascii_graphic() { c } else { ' ' });
    let mut text = printable.collect::<String>().trim().replace("p cnf", "p_cnf");
    if text.starts_with("ind") {
        text.insert_str(0, "- ");
    }
    if text.len() > MAX_COMMENT_LENGTH {
        text.replace_range(MAX_COMMENT_LENGTH - 3.., "...");
    }
    writeln!(out, "c {text}")
}

/// Why a solver's output does not describe a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct DecodeError {
    pub(crate) line: Option<usize>,
    pub(crate) problem: String,
}

impl DecodeError {
    /// The number of the faulty line, counted from 1, or `None` if no single line is at fault.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_cannot_pass_for_anything_else() {
        let mut out = Vec::new();
        for text in ["ind 1 2", "a\np cnf 1 1", &"é1".repeat(90)] {
            write_comment(&mut out, text).unwrap();
        }
        let out = String::from_utf8(out).unwrap();
        assert_eq!(out.lines().take(2).collect::<Vec<_>>(), ["c - ind 1 2", "c a p_cnf 1 1"]);
        assert_eq!(out.lines().map(str::len).next_back(), Some(78));
    }
}

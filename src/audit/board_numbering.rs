//! Works out the numbering of a file for a samurai, a rectangle or another such board.
//!
//! The board is known, so we only try the usual numberings on it, and take the one under which the
//! file has clauses for most of the rows and columns.

use std::collections::HashSet;

use crate::{
    encode::{Numbering, Numbers},
    puzzle::{House, Shape},
    sat::listing::Written,
};

/// The least share of the rows and columns that must have clauses. A wrong numbering that keeps
/// rows together has half.
const LEAST_SHARE: f64 = 0.75;

pub fn find(clauses: &[Written], shape: Shape) -> Option<Numbers> {
    let digits = shape.size() as i64;
    let with_gaps = Numbering::from_steps(1, [shape.columns() as i64 * digits, digits, 1]);
    let stock =
        Numbering::stock(shape.size()).map(|(first, steps)| Numbering::from_steps(first, steps));
    let written: HashSet<Vec<i64>> =
        clauses.iter().map(|clause| sorted(clause.literals.iter().copied())).collect();
    let lines = shape.lines();

    let mut best = None;
    let mut needed = (LEAST_SHARE * lines.len() as f64) as usize;
    for numbering in [Numbering::Dense, with_gaps].into_iter().chain(stock) {
        let Ok(numbers) = numbering.on(shape) else { continue };
        let count = lines.iter().filter(|line| has_clause_for(line, numbers, &written)).count();
        if count >= needed {
            best = Some(numbers);
            needed = count + 1;
        }
    }
    best
}

/// Whether for some digit the file keeps the two ends of the line apart, or puts the digit in it.
fn has_clause_for(line: &House, numbers: Numbers, written: &HashSet<Vec<i64>>) -> bool {
    numbers.variables.shape().all_digits().iter().any(|digit| {
        let number = |&cell| numbers.of(numbers.variables.holds(cell, digit));
        let places = Vec::from_iter(line.cells.iter().map(number));
        let ends_differ = sorted([-places[0], -places[places.len() - 1]]);
        written.contains(&ends_differ) || written.contains(&sorted(places))
    })
}

fn sorted(literals: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let mut literals = Vec::from_iter(literals);
    literals.sort_unstable();
    literals
}

//! The clauses of the textbook encodings, which have one variable per candidate and differ in four
//! families of clauses.
//!
//! ```text
//!                                minimal  efficient  extended  exact-cell
//! each cell has a digit             x         x         x          x
//! no cell has two digits                      x         x          x
//! no digit is twice in a house      x         x         x
//! each house has each digit                             x          x
//! ```
//!
//! The minimal and extended encodings are from Lynce and Ouaknine, "Sudoku as a SAT Problem"
//! (2006). The efficient one has the clauses of Weber, "A SAT-based Sudoku Solver" (2005).
//!
//! Certificates contain these clauses and are checked by encoding again, so the clauses and their
//! order must not change.

use super::{Formula, Origin};
use crate::puzzle::House;

pub(super) fn cells(formula: &mut Formula) {
    let domain = formula.candidates().domain();
    let has_full_lines = domain.shape.has_full_lines();
    let extra_cells = Vec::from_iter(domain.layers.iter().flat_map(|layer| layer.cells()));
    for cell in formula.shape().cells().chain(extra_cells) {
        let options = Vec::from_iter(formula.candidates().of_cell(cell));
        formula.begin(Origin::CellFilled(cell)).unmetered_clause(options.iter().copied());
        // The minimal encoding can omit these clauses only because a row of n cells and n digits
        // has no digit to spare for a second one in a cell. Where that argument fails, they are
        // always written.
        if formula.style.encoding.limits_cells() || !has_full_lines || cell.layer().is_some() {
            formula.begin(Origin::CellLimit(cell)).unmetered_at_most_one(&options);
        }
    }
}

pub(super) fn houses(formula: &mut Formula, houses: &[House]) {
    for house in houses {
        let length = house.cells.len();
        let digits = formula.digits();
        for digit in digits {
            let places = formula.places(&house.cells, digit);
            if formula.style.encoding.limits_houses() || length != digits.len() {
                formula.begin(Origin::HouseLimit(house.name, digit)).unmetered_at_most_one(&places);
            }
            if formula.style.encoding.fills_houses() && length == digits.len() {
                formula.begin(Origin::HouseFilled(house.name, digit)).unmetered_clause(places);
            }
        }
        // A house with more cells than digits is the pigeonhole problem, which a solver is very
        // slow to refute, so the contradiction is stated outright.
        if length > digits.len() {
            formula.unmetered_clause([]);
        }
    }
}

//! The textbook encodings: minimal, efficient, extended and exact-cell.
//!
//! Certificates hold these clauses, so their order is frozen.

use super::{Formula, Origin};
use crate::puzzle::House;

pub(super) fn cells(formula: &mut Formula) {
    for cell in formula.shape().cells() {
        let options = formula.options(cell, formula.digits());
        formula.begin(Origin::CellFilled(cell)).clause(options.iter().copied());
        if formula.style.encoding.limits_cells() {
            formula.begin(Origin::CellLimit(cell)).at_most_one(&options);
        }
    }
}

pub(super) fn houses(formula: &mut Formula, houses: &[House]) {
    for house in houses {
        for digit in formula.digits() {
            let places = formula.places(&house.cells, digit);
            if formula.style.encoding.limits_houses() {
                formula.begin(Origin::HouseLimit(house.name, digit)).at_most_one(&places);
            }
            if formula.style.encoding.fills_houses() {
                formula.begin(Origin::HouseFilled(house.name, digit)).clause(places);
            }
        }
    }
}

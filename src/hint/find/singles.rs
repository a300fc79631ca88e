//! Finds singles, the easiest steps: a clause of candidates in which all but one are false.
//!
//! If the clause says that a cell has some digit, this is a *naked single*. If it says that a digit
//! has some place in a house, it is a *hidden single*. To a SAT solver, both are unit clauses.

use crate::{
    hint::{
        deduction::{Argument, Deduction},
        position::Position,
        rating::Rating,
        theory::{Role, Says, Theory},
    },
    puzzle::HouseName,
};

/// Every single, the easiest first.
pub fn find(theory: &Theory, position: &Position) -> Vec<Deduction> {
    let single = |id| {
        let mut left = theory.lits(id).iter().filter(|&&lit| !position.knows(!lit));
        let (Some(&last), None) = (left.next(), left.next()) else { return None };
        if !position.is_open(last) {
            return None;
        }
        let owner = theory.owner(id);
        // Players find a digit's last place in a box sooner than in a line, and both sooner than a
        // cell's last digit.
        let rating = match theory.premise(owner).says {
            Says::Has(HouseName::Box(..) | HouseName::Region(_), _) => Rating(12),
            Says::Cell(_) => Rating(23),
            _ => Rating(15),
        };
        let argument = Argument::Single(id);
        Some(Deduction {
            rating,
            conclusions: vec![last],
            main: vec![owner],
            links: Vec::new(),
            argument,
        })
    };
    let mut found: Vec<Deduction> = theory.with_role(Role::Strong).filter_map(single).collect();
    found.sort_by_key(|single| single.rating);
    found
}

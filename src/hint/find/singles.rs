//! Finds singles, the easiest steps: a clause of candidates in which all but one are false.
//!
//! If the clause says that a cell has some digit, this is a *naked single*. If it says that a digit
//! has some place in a house, it is a *hidden single*. To a SAT solver, both are unit clauses.

use crate::{
    hint::{
        deduction::{Argument, Deduction},
        position::Position,
        rating::Rating,
        theory::Theory,
    },
    sat::{ConstraintId, Lit},
};

/// Every single, the easiest first.
pub fn find(theory: &Theory, position: &Position) -> Vec<Deduction> {
    let single = |link: usize| {
        let (id, rating) = theory.strong_links()[link];
        Some(Deduction {
            rating,
            conclusions: vec![open_in(theory, position, id)?],
            main: vec![theory.owner(id)],
            links: Vec::new(),
            argument: Argument::Single(id),
        })
    };
    let mut found: Vec<Deduction> = position.single_links().filter_map(single).collect();
    found.sort_by_key(|single| single.rating);
    found
}

/// Places singles until there are none, and returns the rating of the hardest that could not be
/// avoided, or `bar` if that is higher. It makes no [`Deduction`]s, which would take far longer.
pub fn place_all(theory: &Theory, position: &mut Position, mut bar: Rating) -> Rating {
    let links = theory.strong_links();
    loop {
        let mut has_placed = false;
        let mut easiest_other = None;
        for (link, &(id, rating)) in links.iter().enumerate() {
            if position.left_in(link) != Some(1) {
                continue;
            }
            if rating > bar {
                easiest_other = Some(rating.min(easiest_other.unwrap_or(rating)));
            } else if let Some(candidate) = open_in(theory, position, id) {
                position.learn(theory, candidate);
                has_placed = true;
            }
        }
        match easiest_other {
            _ if has_placed && !position.is_solved() => {}
            Some(rating) if !has_placed => bar = rating,
            _ => return bar,
        }
    }
}

fn open_in(theory: &Theory, position: &Position, id: ConstraintId) -> Option<Lit> {
    theory.lits(id).iter().copied().find(|&lit| position.is_open(lit))
}

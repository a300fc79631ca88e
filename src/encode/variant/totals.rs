//! Tells which houses and rules a derived sum follows from, so that hints and lessons can name them.

use std::collections::BTreeMap;

use super::derived::Derived;
use crate::{
    encode::{Origin, Source},
    puzzle::{
        Puzzle,
        rule::{Equation, Primitive},
    },
};

/// Every total that a puzzle states, with the first house or rule that states it.
pub(super) struct Totals(BTreeMap<Equation, Source>);

impl Totals {
    pub fn of(puzzle: &Puzzle, primitives: &[(Origin, Primitive)]) -> Self {
        let shape = puzzle.shape();
        let whole_house = |cells: &[_]| Equation::total_of(cells, shape.house_total());
        let mut totals = BTreeMap::new();
        for house in puzzle.houses().iter() {
            totals.entry(whole_house(&house.cells)).or_insert(Source::House(house.name));
        }
        for (origin, primitive) in primitives {
            let &Origin::Rule(index) = origin else { continue };
            let total = match primitive {
                Primitive::Different(cells) if cells.len() == shape.digit_count() => {
                    Some(whole_house(cells))
                }
                _ => primitive.equation(),
            };
            if let Some(total) = total {
                totals.entry(total).or_insert(Source::Rule(index));
            }
        }
        Self(totals)
    }

    pub fn sources_of(&self, sum: &Derived) -> Vec<Source> {
        sum.sources.iter().map(|used| self.0[used]).collect()
    }
}

//! Encodes the variant rules for hints, which must be able to cite one rule without the others.
//!
//! The clauses are the direct ones, but written in self-contained groups that share no auxiliary
//! variable: one for each rule and one for each derived sum. A whole-grid rule such as anti-knight
//! gets a group for each of its primitives, so that a hint can point to just the cells involved.

use super::{derived, direct, integer::CellValues, sight::Sight, totals::Totals};
use crate::{
    encode::{DerivedSum, Formula, Origin},
    puzzle::{Puzzle, rule::Primitive},
    sat::Stop,
};

pub(super) fn write_all(
    formula: &mut Formula,
    puzzle: &Puzzle,
    primitives: &[(Origin, Primitive)],
) -> Result<(), Stop> {
    let is_local = |origin| match origin {
        Origin::Rule(index) => !puzzle.rules()[index].kind().is_whole_grid(),
        _ => false,
    };
    for group in primitives.chunk_by(|(a, _), (b, _)| a == b && is_local(*a)) {
        // Each group starts with an empty cache, so that it shares no variable with another.
        let mut values = CellValues::default();
        let (origin, _) = group[0];
        formula.begin(origin);
        for (_, primitive) in group {
            direct::write(formula, &mut values, primitive)?;
        }
    }

    // The derived sums are redundant, so it does no harm if the budget runs out among them.
    formula.attempt(|formula| write_derived_sums(formula, puzzle, primitives))?;
    Ok(())
}

fn write_derived_sums(
    formula: &mut Formula,
    puzzle: &Puzzle,
    primitives: &[(Origin, Primitive)],
) -> Result<(), Stop> {
    let sight = Sight::new(formula, puzzle, primitives)?;
    let totals = Totals::of(puzzle, primitives);
    let on_grid = primitives.iter().filter(|(_, primitive)| !primitive.has_extra_cells());
    let known = Vec::from_iter(on_grid.filter_map(|(_, primitive)| primitive.equation()));
    for sum in derived::sums(formula, &sight, &puzzle.regions(), &known)? {
        let sources = totals.sources_of(&sum);
        formula.begin_derived(DerivedSum { equation: sum.equation.clone(), sources });
        direct::write(formula, &mut CellValues::default(), &Primitive::Sum(sum.equation))?;
    }
    Ok(())
}

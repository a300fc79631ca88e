//! Encodes the variant rules for hints, which must be able to cite one rule without the others.
//!
//! The clauses are the direct ones, but written in self-contained groups that share no auxiliary
//! variable: one for each rule and one for each derived sum. A whole-grid rule such as anti-knight
//! gets a group for each of its primitives, so that a hint can point to just the cells involved.

use super::{derived, direct, integer::CellValues, sight::Sight};
use crate::{
    encode::{Formula, Origin},
    puzzle::{
        HouseName, Puzzle,
        rule::{Equation, Primitive},
    },
    sat::Stop,
};

/// One of the totals from which a derived sum follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    House(HouseName),
    /// The variant rule with this index.
    Rule(usize),
}

pub(super) fn write_all(
    formula: &mut Formula,
    puzzle: &Puzzle,
    primitives: &[(Origin, Primitive)],
    all_sources: &mut Vec<Vec<Source>>,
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
    formula.attempt(|formula| write_derived_sums(formula, puzzle, primitives, all_sources))?;
    Ok(())
}

fn write_derived_sums(
    formula: &mut Formula,
    puzzle: &Puzzle,
    primitives: &[(Origin, Primitive)],
    all_sources: &mut Vec<Vec<Source>>,
) -> Result<(), Stop> {
    let shape = puzzle.shape();
    let sight = Sight::new(formula, puzzle, primitives)?;
    let whole_house = |cells: &[_]| Equation::total_of(cells, shape.house_total());
    let mut totals = Vec::new();
    for house in puzzle.houses().iter() {
        totals.push((whole_house(&house.cells), Source::House(house.name)));
    }
    let mut known = Vec::new();
    for (origin, primitive) in primitives {
        let &Origin::Rule(index) = origin else { continue };
        if primitive.has_extra_cells() {
            continue;
        }
        if let Some(equation) = primitive.equation() {
            known.push(equation.clone());
            totals.push((equation, Source::Rule(index)));
        } else if let Primitive::Different(cells) = primitive
            && cells.len() == shape.digit_count()
        {
            totals.push((whole_house(cells), Source::Rule(index)));
        }
    }
    let source_of = |used: &Equation| {
        let found = totals.iter().find(|(total, _)| total == used);
        let (_, source) = found.expect("each source is a known total");
        *source
    };

    let sums = derived::sums(formula, &sight, &puzzle.regions(), &known)?;
    for (index, sum) in sums.into_iter().enumerate() {
        all_sources.push(sum.sources.iter().map(source_of).collect());
        formula.derived_sums.push(sum.equation.clone());
        formula.begin(Origin::DerivedSum(index));
        direct::write(formula, &mut CellValues::default(), &Primitive::Sum(sum.equation))?;
    }
    Ok(())
}

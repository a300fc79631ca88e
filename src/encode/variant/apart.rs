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
    let is_local = |origin| matches!(origin, Origin::Rule(index) if !puzzle.rules()[index].kind().is_whole_grid());
    for run in primitives.chunk_by(|a, b| a.0 == b.0 && is_local(a.0)) {
        let values = &mut CellValues::default();
        formula.begin(run[0].0);
        run.iter().try_for_each(|(_, primitive)| direct::write(formula, values, primitive))?;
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
    let mut totals = Vec::from_iter(
        puzzle.houses().iter().map(|own| (whole_house(&own.cells), Source::House(own.name))),
    );
    let mut known = Vec::new();
    for (origin, primitive) in
        primitives.iter().filter(|(_, primitive)| !primitive.has_extra_cells())
    {
        let &Origin::Rule(index) = origin else { continue };
        known.extend(primitive.equation());
        let total = match primitive {
            Primitive::Different(cells) if cells.len() == shape.digit_count() => {
                Some(whole_house(cells))
            }
            other => other.equation(),
        };
        totals.extend(total.map(|equation| (equation, Source::Rule(index))));
    }

    for (index, sum) in
        derived::sums(formula, &sight, &puzzle.regions(), &known)?.into_iter().enumerate()
    {
        let source = |used| Some(totals.iter().find(|(total, _)| total == used)?.1);
        all_sources.push(
            sum.sources
                .iter()
                .map(source)
                .collect::<Option<_>>()
                .expect("each source is a known total"),
        );
        formula.derived_sums.push(sum.equation.clone());
        formula.begin(Origin::DerivedSum(index));
        direct::write(formula, &mut CellValues::default(), &Primitive::Sum(sum.equation))?;
    }
    Ok(())
}

//! What a step rests on, as data for a program to draw or to count.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::{
    citation::Citation,
    theory::{Says, Theory},
};
use crate::{
    draw::{Emphasis, Notes},
    encode::Source,
    puzzle::{Cell, Clue, Digit, HouseName, Puzzle, Rule},
};

/// What a [`Step`](super::Step) rests on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Uses {
    /// The cells that the argument is about, and those of which it needs to know something.
    pub cells: Vec<Cell>,
    /// The houses whose rules or totals it needs.
    #[serde(serialize_with = "as_names")]
    pub houses: Vec<HouseName>,
    /// The variant rules that it needs.
    pub rules: Vec<Rule>,
    /// The digits that it needs to be in place, and the open candidates of its pattern or chain.
    #[serde(serialize_with = "as_givens")]
    pub candidates: Vec<(Cell, Digit)>,
    /// The candidates that it needs to be ruled out already.
    #[serde(serialize_with = "as_givens")]
    pub excluded: Vec<(Cell, Digit)>,
}

pub(super) fn as_givens<S: Serializer>(
    candidates: &[(Cell, Digit)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(candidates.iter().map(|&(cell, digit)| Clue::Given(cell, digit)))
}

fn as_names<S: Serializer>(houses: &[HouseName], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(houses.iter().map(HouseName::to_string))
}

impl Uses {
    pub(super) fn of(theory: &Theory, puzzle: &Puzzle, citation: &Citation, notes: &Notes) -> Self {
        let mut sources = Vec::new();
        for &id in &citation.premises {
            match theory.premise(id).says {
                Says::Cell(_) => {}
                Says::Has(house, _) | Says::NoRepeats(house) => sources.push(Source::House(house)),
                Says::Rule(index) => sources.push(Source::Rule(index)),
                Says::Sum(index) => sources.extend(&theory.formula.derived_sum(index).sources),
            }
        }
        let houses = theory.houses.iter().map(|house| house.name);
        let rules = puzzle.rules().iter().enumerate();

        let is_used = |emphasis| matches!(emphasis, Emphasis::True | Emphasis::False);
        let emphasised = notes.emphasised.iter().filter(|&&(_, emphasis)| is_used(emphasis));
        let mut candidates = BTreeSet::from_iter(emphasised.map(|&(candidate, _)| candidate));
        let mut excluded = Vec::new();
        let mut cells = notes.shaded.clone();
        for &fact in &citation.facts {
            let candidate = theory.candidate(fact);
            cells.insert(candidate.0);
            if fact.is_positive() {
                candidates.insert(candidate);
            } else {
                excluded.push(candidate);
            }
        }
        Self {
            cells: Vec::from_iter(cells),
            houses: houses.filter(|&house| sources.contains(&Source::House(house))).collect(),
            rules: rules
                .filter(|&(index, _)| sources.contains(&Source::Rule(index)))
                .map(|(_, rule)| rule.clone())
                .collect(),
            candidates: Vec::from_iter(candidates),
            excluded,
        }
    }
}

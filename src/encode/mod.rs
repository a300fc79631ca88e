//! Translates a puzzle into clauses, and a model of those clauses back into a grid.
//!
//! A *candidate* is a cell together with a digit, such as r4c7=2. Each has a variable that is true
//! when the cell holds the digit. Some encodings add *auxiliary variables*, which stand for other
//! facts, such as a partial sum. The result is a [`Formula`], in which every clause remembers its
//! [`Origin`]: the rule that it expresses. Solving, DIMACS export, proofs and lessons all work from
//! such a formula.

mod classic;
mod describe;
mod dimacs;
mod formula;
mod meter;
mod origin;
mod style;
mod triad;
mod variables;
mod variant;

use std::collections::BTreeMap;

pub use dimacs::{
    Clause, Comments, Decoded, Dimacs, DimacsError, Numbering, NumberingError, Numbers,
};
pub use formula::Formula;
pub use meter::Meter;
pub use origin::{DerivedSum, Origin, Source};
pub use style::{Encoding, Strength, Style};
pub use variables::{Candidates, Variables};

use crate::{
    puzzle::{Puzzle, rule::Primitive},
    sat::{Cnf, Stop, Var},
};

/// The clauses for the houses and variant rules, without givens or pencil marks.
///
/// If the meter reaches its size or time limit, the remaining variant rules are left out; see
/// [`Formula::whole`].
pub fn encode_rules(puzzle: &Puzzle, style: Style, meter: Meter) -> Formula {
    write_rules(Formula::new(puzzle.domain(), style), puzzle, meter)
}

/// Like [`encode`], but also records in words what each auxiliary variable means.
pub fn encode_with_meanings(puzzle: &Puzzle, style: Style, meter: Meter) -> Formula {
    let mut formula = Formula::new(puzzle.domain(), style);
    formula.meanings = Some(BTreeMap::new());
    with_facts(write_rules(formula, puzzle, meter), puzzle)
}

fn write_rules(mut formula: Formula, puzzle: &Puzzle, meter: Meter) -> Formula {
    classic::cells(&mut formula);
    let houses = puzzle.houses();
    // The triad clauses assume that every house holds every digit. Otherwise the classic clauses
    // are used.
    if formula.style.encoding == Encoding::Triad && puzzle.shape().has_full_lines() {
        triad::houses(&mut formula, &houses);
    } else {
        classic::houses(&mut formula, &houses);
    }
    formula.metered(meter, |formula| variant::rules(formula, puzzle));
    formula
}

/// Encodes the rules for hints: the extended encoding, with each variant rule as a self-contained
/// group of clauses.
pub fn encode_apart(puzzle: &Puzzle, meter: Meter) -> Formula {
    write_apart(Formula::new(puzzle.domain(), Encoding::Extended.into()), puzzle, meter)
}

/// What the auxiliary variables of [`encode_apart`] mean, as far as the meter allows.
pub fn meanings_apart(puzzle: &Puzzle, meter: Meter) -> BTreeMap<Var, String> {
    let mut formula = Formula::new(puzzle.domain(), Encoding::Extended.into());
    formula.meanings = Some(BTreeMap::new());
    write_apart(formula, puzzle, meter).meanings.unwrap_or_default()
}

fn write_apart(mut formula: Formula, puzzle: &Puzzle, meter: Meter) -> Formula {
    classic::cells(&mut formula);
    classic::houses(&mut formula, &puzzle.houses());
    formula.metered(meter, |formula| variant::apart(formula, puzzle));
    formula
}

/// For each variant rule, the primitives that it is reduced to.
pub fn primitives_by_rule(puzzle: &Puzzle, meter: Meter) -> Result<Vec<Vec<Primitive>>, Stop> {
    let mut by_rule = Vec::from_iter(puzzle.rules().iter().map(|_| Vec::new()));
    let mut formula = direct_formula(puzzle);
    formula.metered(meter, |formula| {
        for (origin, primitive) in variant::primitives(formula, puzzle)? {
            if let Origin::Rule(index) = origin {
                by_rule[index].push(primitive);
            }
        }
        Ok(())
    });
    formula.whole().map(|_| by_rule)
}

/// The clauses of one of those primitives, and no others.
pub fn encode_primitive(puzzle: &Puzzle, primitive: &Primitive, meter: Meter) -> Result<Cnf, Stop> {
    let mut formula = direct_formula(puzzle);
    formula.metered(meter, |formula| variant::primitive(formula, primitive));
    Ok(formula.whole()?.into_cnf())
}

fn direct_formula(puzzle: &Puzzle) -> Formula {
    Formula::new(puzzle.domain(), Style { strength: Strength::Direct, ..Style::default() })
}

/// Encodes the whole puzzle: its rules, then a unit clause for each given and each digit that
/// pencil marks exclude.
pub fn encode(puzzle: &Puzzle, style: Style, meter: Meter) -> Formula {
    with_facts(encode_rules(puzzle, style, meter), puzzle)
}

fn with_facts(mut formula: Formula, puzzle: &Puzzle) -> Formula {
    for (lit, origin) in Variables::of(puzzle.shape()).facts(puzzle) {
        formula.begin(origin).unmetered_clause([lit]);
    }
    formula
}

//! Tests that encoding stops with its budget, and that optional clauses never use the budget up.
//!
//! They count primitives, variables and literals, and read no clock.

use std::{
    cell::Cell,
    sync::{Arc, atomic::AtomicBool},
};

use crate::{
    encode::{Formula, Meter, Origin, Strength, Style, encode, encode_apart},
    puzzle::{
        Puzzle,
        rule::{Context, Meanings, Primitive},
    },
    sat::{Deadline, Models, Stop},
};

fn formula_within(limit: usize, puzzle: &Puzzle, strength: Strength) -> Formula {
    encode(puzzle, Style { strength, ..Style::default() }, Meter::new(limit, &Deadline::default()))
}

/// Short rules that stand for millions of literals each.
fn huge_puzzles() -> Vec<Puzzle> {
    let regions = "size 25\nextra a 25x25 1-25\nfind-regions a.r1c1:r25c25";
    let files = [
        format!("size 25\neither {}", "(anti-knight) ".repeat(500)),
        format!("size 25\nall {}", "(either (non-consecutive) (disjoint-groups)) ".repeat(500)),
        regions.to_owned(),
        "size 9\nregex .*1.{40} r1c1:r9c9".to_owned(),
        "size 9\nextra s 64x64 0-1\nconnected 1 s.r1c1:r64c64".to_owned(),
        "size 25\nanagram r1c1:r25c25 = r1c1:r25c25".to_owned(),
        "size 25\nlunchbox 200 r1c1-r1c25".to_owned(),
    ];
    files.iter().map(|file| format!("satdoku 1\n{file}").parse().unwrap()).collect()
}

#[test]
fn no_variables_are_made_long_after_the_budget_is_used_up() {
    // This is enough for `find-regions` to begin, and less than its variables for pairs of cells
    // need.
    const LIMIT: usize = 450_000;
    for puzzle in huge_puzzles() {
        for strength in [Strength::Direct, Strength::Tuned] {
            let formula = formula_within(LIMIT, &puzzle, strength);
            let auxiliary = formula.cnf().var_count() - formula.candidates().count();
            assert!(auxiliary < LIMIT / 4, "{auxiliary} for {}", puzzle.rules()[0].short_name());
            assert_eq!(formula.whole().err(), Some(Stop::TooLarge));
        }
    }
}

#[test]
fn a_deadline_is_noticed_however_little_has_been_spent() {
    let is_cancelled = Arc::new(AtomicBool::new(true));
    let mut meter = Meter::until(&Deadline::new(None, Some(is_cancelled)));
    assert_eq!((0..1000).find_map(|_| meter.spend(0).err()), Some(Stop::Cancelled));
}

fn leaves(primitives: &[Primitive]) -> usize {
    let of_one = |primitive: &Primitive| match primitive {
        Primitive::Either(ways) => ways.iter().map(|way| leaves(way)).sum(),
        _ => 1,
    };
    primitives.iter().map(of_one).sum()
}

#[test]
fn nested_rules_count_against_the_budget_as_they_are_expanded() {
    const LIMIT: usize = 100_000;
    for puzzle in huge_puzzles() {
        let spent = Cell::new(0);
        let spend = |literals: usize| {
            spent.set(spent.get() + literals);
            spent.get() <= LIMIT
        };
        let primitives =
            puzzle.rules()[0].primitives(&Context::of(&puzzle, Meanings::Current), &spend);
        assert!(leaves(&primitives) < LIMIT / 4, "{}", puzzle.rules()[0].short_name());
    }
}

fn solution_count(formula: &Formula) -> usize {
    let mut clauses: Vec<Vec<i64>> = Vec::new();
    formula
        .cnf()
        .for_each_clause(|clause| clauses.push(clause.iter().map(|lit| lit.to_dimacs()).collect()));
    Models::new(clauses, formula.variables().count()).unwrap().count()
}

/// At some of these limits the tuned clauses do not fit, and at others only some derived sums do.
#[test]
fn tuning_fits_wherever_the_direct_clauses_do_and_keeps_the_solutions() {
    let file = "satdoku 1\nsize 4\ncage 3 r1c1 r1c2\ncage 6 r1c3 r2c3 r2c4\n\
                little-killer 10 r1c1-r4c4\n\
                renban r3c1 r3c2\nsum 7 r3c1 r4c1 r4c4";
    let puzzle: Puzzle = file.parse().unwrap();
    let expected = solution_count(&formula_within(usize::MAX, &puzzle, Strength::Direct));
    assert!(expected > 0);

    let mut sizes = std::collections::BTreeSet::new();
    for limit in (0..30_000).step_by(50) {
        if formula_within(limit, &puzzle, Strength::Direct).stop().is_some() {
            continue;
        }
        let tuned = formula_within(limit, &puzzle, Strength::Tuned).whole().unwrap();
        if sizes.insert(tuned.cnf().clause_count()) {
            assert_eq!(solution_count(&tuned), expected, "{limit}");
        }
    }
    assert!(sizes.len() > 3, "{sizes:?}");
}

#[test]
fn hints_do_without_the_derived_sums_that_do_not_fit() {
    let puzzle: Puzzle = "satdoku 1\nsize 9\ncage 40 r1c1-r1c8".parse().unwrap();
    let derived_within = |limit| {
        let formula = encode_apart(&puzzle, Meter::new(limit, &Deadline::default()));
        assert_eq!(formula.stop(), None);
        formula.runs().filter(|(origin, _)| matches!(origin, Origin::DerivedSum(_))).count()
    };
    let least = (0..)
        .step_by(20)
        .find(|&limit| formula_within(limit, &puzzle, Strength::Direct).stop().is_none());
    assert_eq!(derived_within(least.unwrap()), 0);
    assert!(derived_within(1_000_000) > 0);
}

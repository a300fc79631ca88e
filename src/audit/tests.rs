//! Takes clauses from each kind of rule, and checks that the audit names cells that show it. More
//! tests of the audit are in `tests/suite`.

use std::{
    collections::BTreeSet,
    sync::{Arc, atomic::AtomicBool},
};

use proptest::{bool::weighted, collection::vec};

use super::{Auditor, Mark, Remedy};
use crate::{
    encode::{Clause, Dimacs, Numbering},
    puzzle::{Cell, Grid, Puzzle, RuleKind},
    sat::{Models, Stop},
    solve::Solver,
    tests::Trials,
};

/// A size, and a rule that has solutions at that size.
const RULES: [(usize, &str); 55] = [
    (4, "diagonal"),
    (4, "diagonal+"),
    (4, "diagonal-"),
    (4, "windoku"),
    (4, "percent"),
    (4, "anti-knight"),
    (6, "anti-king"),
    (4, "disjoint-groups"),
    (6, "non-consecutive"),
    (5, "no-ratio 3"),
    (4, "no-xv"),
    (4, "cage 7 r1c2 r1c3 r2c3"),
    (4, "extra-region r2c2 r2c3 r3c2 r3c3"),
    (4, "odd r1c1 r2c3"),
    (4, "even r1c1 r2c3"),
    (4, "minimum r2c2"),
    (4, "maximum r2c2"),
    (4, "difference r1c2 r1c3"),
    (4, "ratio r1c2 r1c3"),
    (6, "x r1c2 r1c3"),
    (4, "v r1c2 r1c3"),
    (4, "quadruple 1 1 2 r1c2 r1c3 r2c2 r2c3"),
    (4, "clone r1c1 r1c2 = r2c3 r2c4"),
    (4, "arrow r1c1 = r2c2 r3c3"),
    (4, "thermometer r1c1 r2c2 r3c3"),
    (4, "slow-thermometer r1c1 r2c2 r3c3"),
    (4, "palindrome r2c1 r2c2 r3c3"),
    (4, "between r1c1 r2c2 r3c3"),
    (4, "lockout 1 r1c1 r2c2 r3c3"),
    (4, "renban r1c1 r2c2 r3c3"),
    (4, "whispers 2 r1c1 r2c2 r3c3"),
    (4, "region-sum r1c1 r2c2 r3c3"),
    (6, "entropic r1c1 r2c2 r3c3"),
    (6, "modular r1c1 r2c2 r3c3"),
    (6, "nabner r1c1 r2c2 r3c3"),
    (4, "double-arrow r1c1 r2c2 r3c3"),
    (4, "zipper r1c1 r2c2 r3c3"),
    (4, "row-indexer r1c1"),
    (4, "column-indexer r2c1"),
    (4, "box-indexer r1c2"),
    (4, "little-killer 6 r1c3-r3c1"),
    (4, "sandwich 3 r1c1-r1c4"),
    (4, "x-sum 6 r1c1-r1c4"),
    (4, "skyscraper 2 r1c1-r1c4"),
    (4, "sum 5 2*r1c1 -r1c2 r3c3"),
    (4, "pairs 1:2 2:4 3:1 r1c1 r2c3"),
    (4, "regex [13]+2.* r1c1-r1c4"),
    (4, "automaton 0>1:1-2 1>1:3-4 accept:1 r1c1 r2c2 r3c3"),
    (4, "either (r1c1=1) (v r3c3 r3c4)"),
    (4, "all (odd r1c1) (v r3c3 r3c4)"),
    (4, "one-of 1/4 r1c1 r2c3"),
    (4, "count 2 of 1-2 in r1c1 r2c3 r3c2"),
    (4, "anagram r1c1 r1c2 = r3c1 r3c2"),
    (4, "lunchbox 2 r1c1-r1c4"),
    (4, "connected 1-2 r1c1:r2c3"),
];

fn written<'a>(clauses: impl IntoIterator<Item = &'a Clause>) -> String {
    let line = |clause: &Clause| {
        String::from_iter(clause.literals.iter().map(|literal| format!("{literal} "))) + "0\n"
    };
    clauses.into_iter().map(line).collect()
}

/// Whether the clauses accept a grid that breaks the puzzle, going by their first few hundred.
fn accepts_wrong_grid(clauses: &[&Clause], puzzle: &Puzzle) -> bool {
    let size = puzzle.shape().size();
    let literals = clauses.iter().map(|clause| clause.literals.clone());
    Models::new(literals, size.pow(3)).unwrap().take(300).any(|model| {
        let placed = model.iter().filter(|&&literal| literal > 0);
        let numbers =
            Vec::from_iter(placed.map(|&literal| ((literal - 1) % size as i64 + 1) as u8));
        puzzle.judge(&Grid::with_shape(puzzle.shape(), &numbers).unwrap()).is_err()
    })
}

fn with_only(puzzle: &Puzzle, grid: &Grid, cells: &[Cell]) -> Puzzle {
    super::test_puzzles::keeping(&puzzle.with_fitting_givens(grid.clone()), cells)
}

#[test]
fn a_rule_with_clauses_missing_is_found_and_named_by_its_cells() {
    let listed = BTreeSet::from_iter(RULES.map(|(_, line)| line.split(' ').next().unwrap()));
    // That rule needs extra cells, which cannot be audited.
    let all = BTreeSet::from_iter(RuleKind::keywords().filter(|&word| word != "find-regions"));
    assert_eq!(listed, all);

    let trials = &mut Trials::seeded(26);
    for (size, line) in RULES {
        let puzzle: Puzzle = format!("satdoku 3\nsize {size}\n{line}").parse().unwrap();
        let whole = Dimacs::default().clauses(&puzzle).unwrap();
        let auditor = Auditor {
            puzzle: Some(puzzle.clone()),
            numbering: Some(Numbering::Dense),
            ..Auditor::default()
        };
        assert_eq!(auditor.audit(&written(&whole)).verdict, Mark::Correct, "{line}");

        let mut was_found = false;
        for share in [0.1, 0.5, 0.9, 1.0] {
            trials.run(1, vec(weighted(share), whole.len()), |are_dropped| {
                let is_kept = |&(clause, is_dropped): &(&Clause, bool)| {
                    let is_of_rule = clause.rule.is_some() || clause.family.contains("derived");
                    !is_of_rule || !is_dropped
                };
                let kept = whole.iter().zip(are_dropped).filter(is_kept);
                let kept = Vec::from_iter(kept.map(|(clause, _)| clause));
                let audit = auditor.audit(&written(kept.iter().copied()));
                let Some(accepted) = &audit.accepts else {
                    assert_eq!(audit.verdict, Mark::Correct, "{line}");
                    assert!(!accepts_wrong_grid(&kept, &puzzle), "{line}");
                    return;
                };
                was_found = true;
                let [finding] = &audit.findings[..] else { panic!("{line}: {audit:?}") };
                assert_eq!(audit.verdict, Mark::TooWeak, "{line}");
                assert!(finding.message.contains(&finding.cells[0].to_string()), "{finding:?}");
                // The digits in those cells are enough to break the rule.
                let excerpt = with_only(&puzzle, &accepted.singles(), &finding.cells);
                assert_eq!(Solver::new().solve(&excerpt), Ok(None), "{line}: {finding:?}");
            });
        }
        assert!(was_found, "{line}");
    }
}

#[test]
fn a_stopped_audit_says_why() {
    let solver = Solver::new().cancel_on(Arc::new(AtomicBool::new(true)));
    let audit = Auditor { solver, ..Auditor::default() }.audit("1 2 0");
    assert_eq!(audit.verdict, Mark::Unknown);
    assert_eq!(audit.stop, Some(Stop::Cancelled));
}

#[test]
fn a_remedy_is_given_as_data() {
    for (numbering, text, remedy) in [
        (None, "1 2 0", Remedy::StateNumberingAndShape),
        (Some(Numbering::Dense), "1 2 0", Remedy::StateShape),
        (None, "s SATISFIABLE", Remedy::Decode),
    ] {
        let audit = Auditor { numbering, ..Auditor::default() }.audit(text);
        assert_eq!(audit.remedy, Some(remedy));
        let error = audit.error.unwrap();
        assert!(!error.contains("--") && !error.contains("satdoku"), "{error}");
    }
}

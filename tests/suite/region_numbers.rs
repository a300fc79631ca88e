//! `find-regions` beside rules that read the regions' numbers, against brute force on 4x4 grids.

use std::collections::BTreeSet;

use satdoku::{Puzzle, Solver};

use crate::support::{pipe, run};

/// A digit, or a region's number, for each cell in reading order.
type Filling = [usize; 16];

/// Whether the numbers and the grid, in this order, obey a rule.
type Test = fn(&Filling, &Filling) -> bool;

const GIVENS: &str = "1234..........2.";

/// The Latin squares with those givens.
fn grids() -> Vec<Filling> {
    let puzzle: Puzzle = format!("satdoku 1\n{GIVENS}\nno-regions").parse().unwrap();
    Solver::new().solutions(&puzzle).map(|grid| filling_of(&grid.unwrap())).collect()
}

fn filling_of(grid: &satdoku::Grid) -> Filling {
    std::array::from_fn(|cell| grid.numbers()[cell].into())
}

/// Every way to give the cells numbers up to `highest`, so that each number in use marks four
/// joined cells with different digits.
fn numberings(grid: &Filling, highest: usize) -> Vec<Filling> {
    let touch = |a: usize, b: usize| (a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4) == 1;
    let mut numberings = vec![[0; 16]];
    for _ in 0..4 {
        let mut longer = Vec::new();
        for numbers in numberings {
            let first = numbers.iter().position(|&number| number == 0).unwrap();
            let mut regions = BTreeSet::from([BTreeSet::from([first])]);
            for _ in 1..4 {
                let mut grown = BTreeSet::new();
                for region in &regions {
                    for cell in (0..16).filter(|&cell| numbers[cell] == 0) {
                        let is_joined = region.iter().any(|&member| touch(member, cell));
                        if is_joined && region.iter().all(|&member| grid[member] != grid[cell]) {
                            grown.insert(region | &BTreeSet::from([cell]));
                        }
                    }
                }
                regions = grown;
            }
            for region in &regions {
                for number in (1..=highest).filter(|number| !numbers.contains(number)) {
                    longer.push(std::array::from_fn(|cell| {
                        if region.contains(&cell) { number } else { numbers[cell] }
                    }));
                }
            }
        }
        numberings = longer;
    }
    numberings
}

/// Each rule, whether it can tell the numbers apart, and what it asks.
const RULES: [(&str, bool, Test); 17] = [
    ("one-of 2 a.r1c1", true, |a, _| a[0] == 2),
    ("thermometer a.r4c1 a.r2c2 a.r1c1", true, |a, _| a[12] < a[5] && a[5] < a[0]),
    ("sum 7 a.r1c1 a.r2c2", true, |a, _| a[0] + a[5] == 7),
    ("clone a.r1c1 = r2c2", true, |a, grid| a[0] == grid[5]),
    ("extra-region a.r1c1 r1c1", true, |a, grid| a[0] != grid[0]),
    ("count a.r1c1 distinct in a.r2c1-r2c4", true, |a, _| {
        a[0] == BTreeSet::from_iter(&a[4..8]).len()
    }),
    ("count 1 of r2c1 in a.r1c1", true, |a, grid| a[0] == grid[4]),
    ("count 1 of a.r1c1 in r2c1", true, |a, grid| a[0] == grid[4]),
    ("pairs 3:3 4:4 a.r1c1 a.r2c2", true, |a, _| a[0] == a[5] && (3..=4).contains(&a[0])),
    ("automaton 0>1:3 accept:1 a.r1c1", true, |a, _| a[0] == 3),
    ("either (a.r1c1=4) (r2c1=2)", true, |a, grid| a[0] == 4 || grid[4] == 2),
    ("all (a.r1c1=5) (clone a.r1c1 = a.r2c2)", true, |a, _| a[0] == 5 && a[5] == 5),
    ("clone a.r1c1 r2c1 = a.r2c2 r3c2", false, |a, grid| a[0] == a[5] && grid[4] == grid[9]),
    ("extra-region a.r1c1 a.r1c2 a.r2c2", false, |a, _| {
        a[0] != a[1] && a[1] != a[5] && a[0] != a[5]
    }),
    ("count r2c1 of a.r1c1 in a.r1c1:r2c2", false, |a, grid| {
        [0, 1, 4, 5].iter().filter(|&&cell| a[cell] == a[0]).count() == grid[4]
    }),
    ("either (pairs 1:1 2:2 3:3 4:4 5:5 a.r1c1 a.r2c2) (r2c1=2)", false, |a, grid| {
        a[0] == a[5] || grid[4] == 2
    }),
    (
        "either (r2c1=2) (automaton 0>1:1 0>2:2 0>3:3 0>4:4 0>5:5 1>6:1 2>6:2 3>6:3 4>6:4 5>6:5 \
         accept:6 a.r1c2 a.r3c1)",
        false,
        |a, grid| grid[4] == 2 || a[1] == a[8],
    ),
];

#[test]
fn regions_may_have_any_numbers() {
    for highest in [4, 5] {
        let numbered: Vec<_> =
            grids().into_iter().map(|grid| (grid, numberings(&grid, highest))).collect();
        for (rule, tells_apart, test) in RULES {
            let obeying =
                numbered.iter().filter(|(grid, all)| all.iter().any(|numbers| test(numbers, grid)));
            let expected: BTreeSet<Filling> = obeying.map(|&(grid, _)| grid).collect();
            for finder in ["find-regions a.r1c1:r4c4", "either (r1c1=2) (find-regions a.r1c1:r4c4)"]
            {
                // The `either` lets a rule name a 5 that the layer lacks.
                let file = format!(
                    "satdoku 1\n{GIVENS}\nno-regions\nextra a 4x4 1-{highest}\n{finder}\n\
                     either ({rule})"
                );
                let puzzle: Puzzle = file.parse().unwrap();
                let found = Solver::new().solutions(&puzzle).map(|grid| filling_of(&grid.unwrap()));
                assert_eq!(found.collect::<BTreeSet<_>>(), expected, "{file}");

                // Only version 3 gives up reading order, and proofs are much longer without it.
                let certificate = satdoku::Certificate::prove(&puzzle, &Solver::new()).unwrap();
                let version = &serde_json::to_value(certificate.claim()).unwrap()["version"];
                assert_eq!(version, if tells_apart { 3 } else { 2 }, "{file}");
                satdoku::verify_files(&certificate.files()).unwrap();
            }
        }
    }
}

#[test]
fn iss_gives_its_labels_no_meaning_beyond_being_equal() {
    let chaos = ".Shape~4x4.NoBoxes.ChaosConstruction";
    for reader in [".Sum~3~CC4", ".~CC1_2", ".Or.Thermo~CC1~CC2.~R1C1_1.End"] {
        run(&["count", &format!("{chaos}{reader}")]).exits(2).says("which label");
    }
    pipe(format!("{chaos}.SameValues~2~CC1~CC6.AllDifferent~CC2~CC3"), &["count"]).exits(0);
}

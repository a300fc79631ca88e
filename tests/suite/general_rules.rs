//! The general rules, other digits, extra cells and free rows, against brute force on 4x4 grids.
//!
//! Each case has a test of a complete grid that is written here, and uses nothing of the library.

use std::collections::BTreeSet;

use proptest::prelude::*;
use satdoku::{Certificate, Puzzle, Solver, Verdict};
use serde_json::json;

use crate::support::{PUZZLE, Scratch, Trials, permutation, pipe, run};

type Test = Box<dyn Fn(&[usize]) -> bool>;

/// The lowest and the highest digit, and whether rows and columns are houses.
type Frame = ([usize; 2], bool);

const FRAMES: [Frame; 4] = [([1, 4], true), ([0, 3], true), ([1, 5], true), ([1, 4], false)];

/// Every way to fill the empty cells.
fn completions(
    grid: &mut [Option<usize>],
    digits: [usize; 2],
    has_lines: bool,
    found: &mut Vec<Vec<usize>>,
) {
    let Some(cell) = grid.iter().position(Option::is_none) else {
        found.push(grid.iter().flatten().copied().collect());
        return;
    };
    let sees = |other: usize| {
        (cell / 8, cell % 4 / 2) == (other / 8, other % 4 / 2)
            || (has_lines && (cell / 4 == other / 4 || cell % 4 == other % 4))
    };
    for digit in digits[0]..=digits[1] {
        if !(0..16).any(|other| sees(other) && grid[other] == Some(digit)) {
            grid[cell] = Some(digit);
            completions(grid, digits, has_lines, found);
            grid[cell] = None;
        }
    }
}

fn names(layer: &str, cells: &[usize]) -> String {
    Vec::from_iter(cells.iter().map(|cell| format!("{layer}r{}c{}", cell / 4 + 1, cell % 4 + 1)))
        .join(" ")
}

fn is_joined(cells: &[usize]) -> bool {
    let mut reached = BTreeSet::from_iter(cells.first().copied());
    for &cell in cells.iter().cycle().take(cells.len().pow(2)) {
        if reached
            .iter()
            .any(|other| (cell / 4).abs_diff(other / 4) + (cell % 4).abs_diff(other % 4) == 1)
        {
            reached.insert(cell);
        }
    }
    !cells.is_empty() && reached.len() == cells.len()
}

/// Whether the cells can be cut into joined regions of four different digits.
fn can_be_cut(cells: &[usize], grid: &[usize]) -> bool {
    let n = cells.len();
    let mut regions = (1..n).flat_map(|a| {
        (a + 1..n).flat_map(move |b| (b + 1..n).map(move |c| [0, a, b, c].map(|k| cells[k])))
    });
    n == 0
        || regions.any(|region| {
            BTreeSet::from(region.map(|cell| grid[cell])).len() == 4
                && is_joined(&region)
                && can_be_cut(
                    &Vec::from_iter(cells.iter().copied().filter(|cell| !region.contains(cell))),
                    grid,
                )
        })
}

const KINDS: usize = 17;

/// All that is random in a case.
#[derive(Debug)]
struct Choices {
    /// Four different cells.
    cells: [usize; 4],
    /// Two digits.
    x: usize,
    y: usize,
    /// A number from 1 to 3.
    n: usize,
    /// The order of the four lowest digits among the givens.
    labels: Vec<usize>,
    /// The order in which cells become givens, until at most one solution is left.
    narrowing: Vec<usize>,
}

fn choices(([low, high], _): Frame) -> impl Strategy<Value = Choices> {
    let parts =
        (permutation(16), low..=high, low..=high, 1..=3usize, permutation(4), permutation(16));
    parts.prop_map(|(order, x, y, n, labels, narrowing)| {
        let cells = std::array::from_fn(|k| order[k]);
        Choices { cells, x, y, n, labels, narrowing }
    })
}

/// Some lines of a rules file, and what they ask.
fn rules_and_test(kind: usize, [low, high]: [usize; 2], choices: &Choices) -> (String, Test) {
    let &Choices { cells: [a, b, c, d], x, y, n, .. } = choices;
    let line = names("", &[a, b, c, d]);
    let first = names("", &[a]);
    let second = names("", &[b]);
    let third = names("", &[c]);
    let on_line =
        |test: Test| -> Test { Box::new(move |grid| test(&[a, b, c, d].map(|cell| grid[cell]))) };
    match kind {
        0 => (
            format!("regex .*{x}[^{y}].* {line}"),
            on_line(Box::new(move |v| v.windows(2).any(|w| w[0] == x && w[1] != y))),
        ),
        1 => (
            format!(
                "automaton 0>0:{low}-{high} 0>1:{x} 1>2:{low}-{y} 2>2:{low}-{high} accept:2 {line}"
            ),
            on_line(Box::new(move |v| v.windows(2).any(|w| w[0] == x && w[1] <= y))),
        ),
        2 => (
            format!(
                "either (thermometer {first} {second}) (all ({third}={x}) (sum {} {line}))",
                7 + n
            ),
            on_line(Box::new(move |v| {
                v[0] < v[1] || (v[2] == x && v.iter().sum::<usize>() == 7 + n)
            })),
        ),
        3 => (
            format!("count {n} of {low}-{x} in {line}"),
            on_line(Box::new(move |v| v.iter().filter(|&&own| own <= x).count() == n)),
        ),
        4 => (
            format!("count {first} distinct in {line}"),
            on_line(Box::new(|v| BTreeSet::from_iter(v).len() == v[0])),
        ),
        5 => (
            format!("count {first} of {second} in {line}"),
            on_line(Box::new(|v| v.iter().filter(|&&own| own == v[1]).count() == v[0])),
        ),
        6 => (
            format!("count {n} of {x}-{high} along {line}"),
            on_line(Box::new(move |v| v.iter().take_while(|&&own| own >= x).count() == n)),
        ),
        7 => (
            format!("anagram {} = {}", names("", &[a % 2, 4]), names("", &[2, 6 + b % 2])),
            Box::new(move |grid| {
                BTreeSet::from([grid[a % 2], grid[4]]) == BTreeSet::from([grid[2], grid[6 + b % 2]])
            }),
        ),
        8 => (
            format!("lunchbox {} {first} {second} {third}", n % 2 * 2),
            on_line(Box::new(move |v| {
                let is_inside = (v[0] < v[1] && v[1] < v[2]) || (v[0] > v[1] && v[1] > v[2]);
                BTreeSet::from_iter(&v[..3]).len() == 3
                    && n % 2 * 2 == if is_inside { v[1] } else { 0 }
            })),
        ),
        9 => (
            format!("connected {low}-{} r1c1:r4c4", high - 1),
            Box::new(move |grid| {
                is_joined(&Vec::from_iter((0..16).filter(|&cell| grid[cell] < high)))
            }),
        ),
        10 => (
            format!("one-of {x}/{y} {first} {second}"),
            on_line(Box::new(move |v| v[..2].iter().all(|own| [x, y].contains(own)))),
        ),
        // Two cages share a total that is not told.
        11 => (
            format!(
                "extra t 1x1 4-6\nsum 0 {first} {second} -t.r1c1\nsum 0 {} -t.r1c1",
                names("", &[c, d])
            ),
            on_line(Box::new(|v| v[0] + v[1] == v[2] + v[3] && (4..=6).contains(&(v[0] + v[1])))),
        ),
        // Some cells of the top band are shaded. They are joined, and hold only low digits.
        12 => {
            let shading = (0..8).map(|cell| {
                format!(
                    "\neither ({}=0) ({}={low}-{})",
                    names("s.", &[cell]),
                    names("", &[cell]),
                    low + 1
                )
            });
            let is_shading = move |grid: &[usize], cells: Vec<usize>| {
                cells.len() == n + 1
                    && is_joined(&cells)
                    && cells.iter().all(|&cell| grid[cell] <= low + 1)
            };
            (
                format!(
                    "extra s 2x4 0-1\nconnected 1 s.r1c1:r2c4\ncount {} of 1 in s.r1c1:r2c4{}",
                    n + 1,
                    String::from_iter(shading)
                ),
                Box::new(move |grid| {
                    (0..256).any(|bits| {
                        is_shading(grid, (0..8).filter(|cell| bits >> cell & 1 == 1).collect())
                    })
                }),
            )
        }
        // Three cells share a region, so that neither the boxes nor the rows will do.
        13 if high - low == 3 => (
            "extra a 4x4 1-4\nfind-regions a.r1c1:r4c4\nclone a.r1c2 a.r1c2 = a.r1c3 a.r2c2"
                .to_owned(),
            Box::new(|grid| {
                [0, 3, 4, 6, 9].into_iter().any(|fourth| {
                    let region = [1, 2, 5, fourth];
                    BTreeSet::from(region.map(|cell| grid[cell])).len() == 4
                        && can_be_cut(
                            &Vec::from_iter((0..16).filter(|cell| !region.contains(cell))),
                            grid,
                        )
                })
            }),
        ),
        14 => (
            format!("x-sum {} r1c4-r4c4", 3 + n),
            Box::new(move |grid| {
                grid[3] <= 4 && (0..grid[3]).map(|row| grid[4 * row + 3]).sum::<usize>() == 3 + n
            }),
        ),
        15 => (
            format!("skyscraper {} r1c1-r1c4", n + 1),
            Box::new(move |grid| {
                (0..4).filter(|&k| grid[..k].iter().all(|&before| before < grid[k])).count()
                    == n + 1
            }),
        ),
        _ => (
            format!("cage {} {first} {second}\nrenban {}", 3 + n, names("", &[c, d])),
            on_line(Box::new(move |v| {
                v[0] != v[1] && v[0] + v[1] == 3 + n && v[2].abs_diff(v[3]) == 1
            })),
        ),
    }
}

fn rules_file(givens: &[Option<usize>], ([low, high], has_lines): Frame, rules: &str) -> String {
    let symbol = |given: &Option<usize>| given.map_or(".".to_owned(), |digit| digit.to_string());
    let grid: String = givens.iter().map(symbol).collect();
    let freedom = if has_lines { "" } else { "no-rows-or-columns\n" };
    format!("satdoku 1\ndigits {low}-{high}\n{grid}\n{freedom}{rules}\n")
}

struct Case {
    file: String,
    solutions: BTreeSet<Vec<usize>>,
    /// The file with so many more givens that it has at most one solution.
    narrowed: String,
    /// Whether some grids obey the rules and some do not.
    is_telling: bool,
}

impl Case {
    fn new(kind: usize, frame: Frame, choices: &Choices) -> Self {
        let (digits @ [low, high], has_lines) = frame;
        // Givens in the lower band keep the grids few.
        let given_count = if has_lines { 3 * (high - low - 3) } else { 8 };
        let mut givens = vec![None; 16];
        for (cell, label) in (8..16).zip([0, 1, 2, 3, 2, 3, 0, 1]).take(given_count) {
            givens[cell] = Some(low + choices.labels[label]);
        }
        let mut grids = Vec::new();
        completions(&mut givens.clone(), digits, has_lines, &mut grids);
        let grid_count = grids.len();

        let (rules, test) = rules_and_test(kind, digits, choices);
        grids.retain(|grid| test(grid));
        let file = rules_file(&givens, frame, &rules);
        let solutions = BTreeSet::from_iter(grids.clone());
        let is_telling = (1..grid_count).contains(&solutions.len());

        for &cell in &choices.narrowing {
            if grids.len() > 1 {
                let digit = grids[0][cell];
                givens[cell] = Some(digit);
                grids.retain(|grid| grid[cell] == digit);
            }
        }
        let narrowed = rules_file(&givens, frame, &rules);
        Self { file, solutions, narrowed, is_telling }
    }
}

/// Each kind of case on each frame.
fn kinds_and_frames() -> impl Iterator<Item = (usize, Frame)> {
    (0..KINDS).flat_map(|kind| FRAMES.map(|frame| (kind, frame)))
}

/// Rules files with at most one solution, which together have every general rule.
pub fn provable_files() -> impl Iterator<Item = String> {
    let mut trials = Trials::seeded(2);
    kinds_and_frames()
        .map(move |(kind, frame)| Case::new(kind, frame, &trials.sample(choices(frame))).narrowed)
}

fn assert_agrees_with_brute_force(case: &Case) {
    let Case { file, solutions: expected, narrowed, .. } = case;
    let puzzle: Puzzle = file.parse().unwrap();
    let digits = |grid: satdoku::Grid| {
        Vec::from_iter(grid.filled().map(|(_, digit)| usize::from(digit.get())))
    };
    let found = Vec::from_iter(Solver::new().solutions(&puzzle).map(|grid| digits(grid.unwrap())));
    assert_eq!(
        (found.len(), &BTreeSet::from_iter(found.clone())),
        (expected.len(), expected),
        "{file}"
    );
    assert_eq!(puzzle.to_rules(&satdoku::Symbols::STANDARD).parse(), Ok(puzzle.clone()));

    let scratch = Scratch::new();
    let narrowed = narrowed.parse::<Puzzle>().unwrap();
    Certificate::prove(&narrowed, &Solver::new()).unwrap().save(scratch.path("proof")).unwrap();
    let verdict = satdoku::verify(scratch.path("proof")).unwrap().verdict;
    assert_eq!(
        verdict,
        if expected.is_empty() { Verdict::None } else { Verdict::Unique },
        "{file}"
    );
}

#[test]
fn solutions_and_certificates_agree_with_brute_force() {
    let mut trials = Trials::seeded(1);
    let mut tested = BTreeSet::new();
    for (kind, frame) in kinds_and_frames() {
        trials.run(1, choices(frame), |choices| {
            let case = Case::new(kind, frame, &choices);
            assert_agrees_with_brute_force(&case);
            if case.is_telling {
                tested.insert(kind);
            }
        });
    }
    assert_eq!(tested.len(), KINDS, "only these kinds told two grids apart: {tested:?}");
}

#[test]
fn every_command_takes_the_general_rules() {
    let scratch = Scratch::new();
    let test = |Case { solutions, narrowed: file, .. }| {
        let name = scratch.write("puzzle.txt", &file);
        let no = i32::from(solutions.is_empty());
        for command in [
            "solve",
            "check",
            "diagnose",
            "rate",
            "hint --all",
            "minimize --remove rules,givens",
            "forced --by exact",
            "explain",
        ] {
            run(&Vec::from_iter(command.split(' ').chain([name.as_str()]))).exits(no);
        }
        let puzzle = file.parse::<Puzzle>().unwrap();
        for format in ["json", "rules", "fpuzzles", "link"] {
            let read: Puzzle = run(&["show", &name, "-f", format]).exits(0).out.parse().unwrap();
            assert_eq!(
                Solver::new().check(&read),
                Solver::new().check(&puzzle),
                "{format}\n{file}"
            );
        }
    };
    let mut trials = Trials::seeded(3);
    for (kind, frame) in kinds_and_frames().step_by(3) {
        trials.run(1, choices(frame), |choices| test(Case::new(kind, frame, &choices)));
    }
}

#[test]
fn extra_cells_are_shown_and_said_to_be_open() {
    let file = |rule: &str| {
        format!("satdoku 1\n.124.43..3121..3\nextra t 1x2 1-9\nsum 0 r1c1 r1c2 -t.r1c1\n{rule}")
    };
    let fixed = pipe(file("clone t.r1c1 = t.r1c2"), &["check", "-f", "json"]).exits(0).json();
    assert_eq!(
        (&fixed["extra_cells"], &fixed["extra_cells_fixed"]),
        (&json!({ "t": [[4, 4]] }), &json!(true))
    );
    assert_eq!(
        pipe(file(""), &["check"])
            .exits(0)
            .says("does not fix the extra cells")
            .says("extra cells t: 4 ")
            .out,
        "unique\n"
    );
}

#[test]
fn an_impossible_way_of_an_either_is_false() {
    let count = |rule: &str| pipe(format!("satdoku 1\nsize 4\n{rule}\n"), &["count"]);
    for impossible in [
        "cage 9 r1c1 r1c2",
        "difference 4 r1c1 r1c2",
        "ratio 5 r1c1 r1c2",
        "quadruple 5 r1c1:r2c2",
        "whispers 9 r1c1 r1c2",
        "little-killer 99 r1c1-r4c4",
        "sandwich 4000000000 r1c1-r1c4",
        "x-sum 0 r1c1-r1c4",
        "skyscraper 0 r1c1-r1c4",
        "skyscraper 255 r1c1-r1c4",
        "sum -2000000000 r1c1 r1c2",
        "pairs 1:5 r1c1 r1c2",
        "one-of 0/5 r1c1",
        "regex 5 r1c1",
        "automaton 0>1:5 accept:1 r1c1",
        "count 1 of 5 in r1c1",
        "lunchbox 99 r1c1-r1c3",
        "connected 5 r1c1 r1c2",
        "all (odd r1c1) (cage 9 r1c1 r1c2)",
    ] {
        count(impossible).exits(2).says("expected");
        assert_eq!(
            count(&format!("either ({impossible}) (cage 3 r1c1 r1c2)")).exits(0).out,
            "48\n",
            "{impossible}"
        );
    }
}

#[test]
fn anti_king_also_parts_cells_that_share_an_edge_where_rows_may_repeat() {
    let file = "satdoku 1\n.11.............\nno-rows-or-columns\n";
    assert_eq!(
        [file, &format!("{file}anti-king")].map(|file| pipe(file, &["check"]).out),
        ["multiple\n", "none\n"]
    );
}

#[test]
fn a_title_may_start_with_a_new_keyword() {
    for title in [
        "All in a row",
        "Count to nine",
        "Extra hard",
        "Digits",
        "Either way",
        "connected",
        "count 2",
        "Anagram r1c1",
    ] {
        assert_eq!(
            pipe(format!("{title}\n{PUZZLE}\n"), &["check"]).exits(0).out,
            "unique\n",
            "{title}"
        );
    }
    pipe(format!("{PUZZLE}\ncount 2 of 5 in r1c1-r1c4\n"), &["check"]).exits(2).says("satdoku 1");
}

#[test]
fn faults_in_general_rules_are_named() {
    for (rule, fault) in [
        ("regex (1 r1c1", "regex"),
        ("regex 1{1}?. r1c1 r1c2", "ambiguous"),
        ("either (odd r1c1", "not closed"),
        ("automaton 0>1 r1c1", "transition"),
        ("count 3-1 of 5 in r1c1", "no range"),
        ("odd s.r1c1", "no line says \"extra s"),
        ("find-regions r1c1:r9c9", "expected extra cells"),
        (&format!("{}odd r1c1{}", "all (".repeat(5000), ")".repeat(5000)), "limit of 32"),
    ] {
        pipe(format!("satdoku 1\nsize 9\n{rule}\n"), &["check"])
            .exits(2)
            .says("line 3")
            .says(fault);
    }
}

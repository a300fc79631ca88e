//! Samurai, other overlapping grids, and rectangles: their solutions, and every command on them.

use std::collections::BTreeSet;

use proptest::{bool::weighted, collection::vec, prelude::*, sample::Index};
use satdoku::{
    Encoding, Grid, Layout, Level, Puzzle, Setter, Shape, Solver, Verdict,
    setting::{Recipe, Symmetry},
};

use crate::support::{
    Scratch, Trials,
    overlapping::{Overlapping, Place},
    pipe, run, sample,
};

pub const NAMES: [&str; 5] = ["twodoku", "samurai", "sohei", "butterfly", "flower"];

fn shape_of(board: &Overlapping) -> Shape {
    let name = |&(row, column): &Place| format!("r{}c{} ", row + 1, column + 1);
    let layout: Layout = String::from_iter(board.corners.iter().map(name)).parse().unwrap();
    let boxes = Shape::new(board.boxes.0, board.boxes.1).unwrap();
    boxes.with_grid_size(board.grid.0, board.grid.1).unwrap().with_layout(&layout).unwrap()
}

pub fn puzzle_of(board: &Overlapping) -> Puzzle {
    let numbers = Vec::from_iter(board.cells.values().copied());
    Puzzle::new(Grid::with_shape(shape_of(board), &numbers).unwrap())
}

/// The board with the givens of a puzzle that is generated on it.
pub fn generated(mut board: Overlapping, seed: u64) -> Overlapping {
    let recipe = Recipe::new(puzzle_of(&board), seed);
    let puzzle = Setter::new(Solver::new()).generate(&recipe, 0).unwrap();
    for (cell, &number) in board.cells.values_mut().zip(puzzle.givens().numbers()) {
        *cell = number;
    }
    board
}

/// A solution of `frame` of which some cells are emptied, and then perhaps one gets any digit. The
/// solution only supplies likely givens: the backtracker judges them afresh.
fn thinned(board: &Overlapping, frame: &Puzzle, open: f64) -> impl Strategy<Value = Overlapping> {
    let solution = Solver::new().solve(frame).unwrap().expect("the empty board has a solution");
    let count = board.cells.len();
    let slip = proptest::option::weighted(0.3, (any::<Index>(), 1..=frame.shape().size() as u8));
    let are_open = (open / 3.0..open).prop_flat_map(move |open| vec(weighted(open), count));
    (are_open, slip).prop_map(move |(are_open, slip)| {
        let mut numbers = solution.numbers().to_vec();
        for (number, _) in numbers.iter_mut().zip(are_open).filter(|(_, is_open)| *is_open) {
            *number = 0;
        }
        if let Some((index, digit)) = slip {
            numbers[index.index(count)] = digit;
        }
        let cells = board.cells.keys().copied().zip(numbers).collect();
        Overlapping { cells, ..board.clone() }
    })
}

/// Compares the solutions of random puzzles on the board with the backtracker's, and returns how
/// many each had.
fn assert_agreement(board: &Overlapping, rules: &[&str], open: f64, cases: u32) -> Vec<usize> {
    const LIMIT: usize = 200;
    let with_rules = |board: &Overlapping| {
        let mut puzzle = puzzle_of(board);
        for rule in rules {
            puzzle.add_rule(rule.parse().unwrap()).unwrap();
        }
        puzzle
    };
    let mut counts = Vec::new();
    let mut encodings = Encoding::ALL.iter().cycle();
    let frame = with_rules(board);
    Trials::seeded(25).run(cases, thinned(board, &frame, open), |board| {
        let expected = board.solutions(LIMIT);
        let puzzle = with_rules(&board);
        let solver = Solver::new().encoding(*encodings.next().unwrap());
        let found = solver.solutions(&puzzle).take(LIMIT);
        let found = BTreeSet::from_iter(found.map(|grid| grid.unwrap().numbers().to_vec()));
        assert_eq!(found.len(), expected.len());
        counts.push(found.len());
        if found.len() == LIMIT {
            return;
        }
        assert_eq!(found, expected);
        let shared = expected.first().map(|first| {
            let is_shared = |cell: usize| expected.iter().all(|other| other[cell] == first[cell]);
            Vec::from_iter((0..first.len()).map(|k| if is_shared(k) { first[k] } else { 0 }))
        });
        let forced = Solver::new().forced(&puzzle, Level::Exact).grid;
        assert_eq!(forced.map(|grid| grid.numbers().to_vec()), shared);
    });
    counts
}

fn assert_all_verdicts(counts: &[usize], name: &str) {
    let verdicts = BTreeSet::from_iter(counts.iter().map(|&count| count.min(2)));
    assert_eq!(verdicts.len(), 3, "{name}: {counts:?}");
}

#[test]
fn every_named_layout_agrees_with_the_backtracker() {
    for name in NAMES {
        let mut counts = Vec::new();
        for (boxes, open, cases) in [((2, 2), 0.8, 20), ((2, 3), 0.7, 15), ((3, 3), 0.55, 10)] {
            let board = Overlapping::named(name, boxes);
            let grid = Shape::new(boxes.0, boxes.1).unwrap();
            assert_eq!(grid.with_layout(&name.parse().unwrap()), Ok(shape_of(&board)));
            counts.extend(assert_agreement(&board, &[], open, cases));
        }
        assert_all_verdicts(&counts, name);
    }
}

#[test]
fn other_boards_agree_with_the_backtracker() {
    let boards = [
        ("4x6", Overlapping::empty((4, 6), (2, 3), &[(0, 0)])),
        ("6x8", Overlapping::empty((6, 8), (2, 4), &[(0, 0)])),
        ("5x10", Overlapping::empty((5, 10), (5, 2), &[(0, 0)])),
        ("no boxes", Overlapping::empty((5, 4), (5, 1), &[(0, 0), (3, 2)])),
        ("parts of boxes", Overlapping::empty((6, 6), (2, 3), &[(0, 4), (3, 0)])),
        ("apart", Overlapping::empty((4, 4), (2, 2), &[(0, 0), (5, 1)])),
    ];
    for (name, board) in boards {
        assert_all_verdicts(&assert_agreement(&board, &[], 0.55, 40), name);
    }
}

#[test]
fn rules_of_a_whole_grid_hold_in_each_grid() {
    let square =
        |top: usize, left: usize| Vec::from_iter((0..9).map(|k| (top + k / 3, left + k % 3)));
    let falling = Vec::from_iter((0..9).map(|k| (k, k)));
    let rising = Vec::from_iter((0..9).map(|k| (8 - k, k)));
    let positions =
        (0..9).map(|k| square(0, 0).iter().map(|&(a, b)| (3 * a + k / 3, 3 * b + k % 3)).collect());
    let rules: [(&str, Vec<Vec<Place>>); 4] = [
        ("diagonal", vec![falling, rising.clone()]),
        ("windoku", vec![square(1, 1), square(1, 5), square(5, 1), square(5, 5)]),
        ("percent", vec![square(1, 1), square(5, 5), rising]),
        ("disjoint-groups", positions.collect()),
    ];
    for (rule, groups) in rules {
        for corners in [&[(0, 0)][..], &[(0, 0), (6, 6)]] {
            let mut board = Overlapping::empty((9, 9), (3, 3), corners);
            for (top, left) in corners {
                let moved =
                    |group: &Vec<Place>| group.iter().map(|(a, b)| (top + a, left + b)).collect();
                board.groups.extend(groups.iter().map(moved));
            }
            let counts = assert_agreement(&board, &[rule], 0.8, 12);
            assert!(counts.iter().any(|&count| count > 1), "{rule}: {counts:?}");
        }
    }
}

#[test]
fn an_empty_rectangle_has_the_known_number_of_grids() {
    // The first row can be relabelled in 4! ways. Each box then has two ways to finish.
    assert_eq!(pipe("satdoku 3\nsize 2x4", &["count"]).exits(0).out, "96\n");
}

#[test]
fn a_generated_board_is_unique_minimal_and_symmetric() {
    let board = generated(Overlapping::named("samurai", (2, 2)), 3);
    assert_eq!(board.solutions(2).len(), 1);
    for (&place, _) in board.cells.iter().filter(|&(_, &digit)| digit > 0) {
        let mut fewer = board.clone();
        fewer.cells.insert(place, 0);
        assert_eq!(fewer.solutions(2).len(), 2, "{place:?}");
    }

    let mut recipe = Recipe::new(puzzle_of(&Overlapping::named("twodoku", (2, 3))), 1);
    recipe.symmetry = Symmetry::Rotate180;
    let puzzle = Setter::new(Solver::new()).generate(&recipe, 0).unwrap();
    let are_given = Vec::from_iter(puzzle.givens().numbers().iter().map(|&number| number > 0));
    assert!(are_given.iter().eq(are_given.iter().rev()));
}

#[test]
fn houses_are_named_within_their_grid() {
    let clash = |first: Place, second: Place, board: &Overlapping| {
        let mut board = board.clone();
        board.cells.extend([(first, 1), (second, 1)]);
        puzzle_of(&board).clash().map(|clash| clash.to_string())
    };
    let samurai = Overlapping::named("samurai", (3, 3));
    for (first, second, expected) in [
        ((8, 6), (8, 11), "r9c7 and r9c12 both hold 1 in row 3 of the centre grid"),
        ((12, 20), (20, 20), "r13c21 and r21c21 both hold 1 in column 9 of the bottom right grid"),
        ((6, 6), (7, 7), "r7c7 and r8c8 both hold 1 in box 9 of the top left grid"),
    ] {
        assert_eq!(clash(first, second, &samurai).as_deref(), Some(expected));
    }
    assert_eq!(clash((0, 0), (0, 12), &samurai), None);

    let chain = Overlapping::empty((4, 4), (2, 2), &[(0, 0), (2, 2), (4, 4), (6, 6)]);
    let expected = "r10c7 and r10c10 both hold 1 in row 4 of the grid at r7c7";
    assert_eq!(clash((9, 6), (9, 9), &chain).as_deref(), Some(expected));
}

#[test]
fn the_sample_samurai_goes_through_every_command() {
    const FILE: &str = "puzzles/samurai.txt";
    let puzzle = sample("samurai.txt");
    assert_eq!(puzzle.shape(), Shape::samurai());
    let solution = run(&["solve", FILE, "-f", "line"]).exits(0).out;
    let mut board = Overlapping::named("samurai", (3, 3));
    for (cell, digit) in board.cells.values_mut().zip(solution.bytes()) {
        *cell = digit - b'0';
    }
    assert_eq!(board.solutions(2).len(), 1, "the backtracker finds a clash");

    assert_eq!(run(&["count", FILE]).exits(0).out, "1\n");
    assert_eq!(run(&["forced", FILE, "--by", "exact", "-f", "line"]).exits(0).out, solution);
    assert_eq!(run(&["diagnose", FILE, "-f", "json"]).exits(0).json()["verdict"], "unique");
    let steps = run(&["hint", FILE, "--all"]).exits(0).out.replace(['\n', ' '], "");
    assert!(steps.contains("ofthecentregrid"), "{steps}");
    let lesson = run(&["explain", FILE]).exits(0).out;
    assert!(lesson.contains("3321 variables") && lesson.contains("9(k-1) + d"), "{lesson}");

    let scratch = Scratch::new();
    run(&["prove", FILE, "-o", &scratch.path("")]).exits(0);
    assert!(scratch.read("certificate.json").contains("\"version\": 3"));
    let claim = satdoku::verify(scratch.path("")).unwrap();
    assert_eq!((claim.verdict, claim.puzzle), (Verdict::Unique, puzzle));
}

#[test]
fn a_model_of_a_board_decodes_in_any_numbering() {
    let board = generated(Overlapping::named("twodoku", (2, 2)), 1);
    let solution = board.solutions(1).pop_first().unwrap();
    let scratch = Scratch::new();
    let file = scratch.write("puzzle", &puzzle_of(&board).to_rules(&satdoku::Symbols::STANDARD));
    for numbering in ["dense", "rcd"] {
        let number = |k: usize, (row, column): Place, digit: usize| match numbering {
            "dense" => 4 * k + digit,
            _ => 100 * (row + 1) + 10 * (column + 1) + digit,
        };
        let placed = board.cells.keys().zip(&solution).enumerate();
        let model = Vec::from_iter(placed.map(|(k, (&at, &digit))| number(k, at, digit.into())));
        let formula = run(&["encode", &file, "--numbering", numbering, "--comments", "none"]);
        for clause in formula.exits(0).out.lines().skip(1) {
            let mut lits = clause.split(' ').map(|lit| lit.parse::<i64>().unwrap());
            let is_true = |lit: i64| model.contains(&(lit.unsigned_abs() as usize)) == (lit > 0);
            assert!(lits.any(|lit| lit != 0 && is_true(lit)), "{numbering}: {clause}");
        }
        let lits = String::from_iter(model.iter().map(|lit| format!("{lit} ")));
        let arguments = ["decode", "--puzzle", &file, "--numbering", numbering, "-f", "line"];
        let decoded = pipe(format!("s SATISFIABLE\nv {lits}0\n"), &arguments).exits(0).out;
        assert!(decoded.trim().bytes().map(|digit| digit - b'0').eq(solution.iter().copied()));
    }
}

#[test]
fn what_cannot_take_a_board_says_so() {
    const FILE: &str = "puzzles/samurai.txt";
    for format in ["link", "fpuzzles"] {
        run(&["show", FILE, "-f", format]).exits(2).says("one square grid, and this is a samurai");
    }
    run(&["canonical", FILE]).exits(2).says("one square grid");
    run(&["duplicates", FILE]).exits(2).says("one square grid");
    run(&["encode", FILE, "--numbering", "rcd"]).exits(2).says("up to 9x9");

    let generate = |options: &[&str]| run(&[&["generate", "--seed", "1"], options].concat());
    for (options, message) in [
        (&["--layout", "twodoku", "--symmetry", "mirror"][..], "does not have the symmetry mirror"),
        (&["--rule", "size 4x6", "--symmetry", "rotate90"], "does not have the symmetry"),
        (&["--rule", "size 4x6", "--rule", "diagonal"], "it needs a square"),
        (&["--rule", "size 4x6", "--box", "3x2"], "3x2 boxes do not make size 4x6"),
        (&["--box", "2x3", "--rule", "windoku"], "it needs square boxes"),
        (&["--layout", "samurai", "--rule", "odd r1c10"], "r1c10 is not a cell of the samurai"),
        (&["--layout", "r1c1 r5c5", "--rule", "disjoint-groups"], "share parts of boxes"),
        (&["--layout", "samurai", "--box", "6x6"], "past the limit of 64x64"),
        (&["--layout", "samurai", "--box", "1x5"], "list the top left cell of each grid"),
        (&["--layout", "r1c1 r7c7 r1c1"], "two grids start at r1c1"),
        (&["--layout", "r2c2 r7c7"], "must start in row 1"),
        (&["--layout", "shogun"], "expected twodoku, samurai"),
    ] {
        generate(options).exits(2).says(message);
    }
}

//! `hint`, `rate` and `generate --difficulty`. `src/hint/tests.rs` checks the steps themselves.

use std::collections::HashSet;

use satdoku::{Cell, Digit, Grid, Puzzle, Rule, Solver, Verdict, report::Difficulty};
use serde_json::json;

use crate::support::{
    PUZZLE, SOLUTION, Trials, json_lines, line_order, permutation, pipe, run, sample, text,
};

/// The puzzle with its cells and digits moved, and its rules in reverse order.
fn moved(puzzle: &Puzzle, to: impl Fn(Cell) -> Cell, relabel: impl Fn(Digit) -> Digit) -> Puzzle {
    let mut givens = Grid::empty(puzzle.shape());
    for (cell, digit) in puzzle.givens().filled() {
        givens.set(to(cell), Some(relabel(digit))).unwrap();
    }
    let mut copy = Puzzle::new(givens);
    for rule in puzzle.rules().iter().rev() {
        copy.add_rule(Rule::new(rule.kind().clone(), rule.cells().iter().map(|&cell| to(cell))))
            .unwrap();
    }
    copy
}

#[test]
fn symmetric_copies_are_rated_alike() {
    let mut trials = Trials::seeded(15);
    let rate = |puzzle: &Puzzle| Solver::new().rate(puzzle).unwrap();
    for row in text("tests/data/techniques.tsv").lines() {
        let puzzle: Puzzle = row.split_once('\t').unwrap().1.parse().unwrap();
        let rating = rate(&puzzle);
        let symmetries = (line_order(9, 3), line_order(9, 3), permutation(9));
        trials.run(1, symmetries, |(rows, columns, digits)| {
            let to = |cell: Cell| {
                Cell::new(columns[cell.column() - 1] + 1, rows[cell.row() - 1] + 1).unwrap()
            };
            let relabel =
                |digit: Digit| Digit::new(digits[usize::from(digit.get()) - 1] as u8 + 1).unwrap();
            assert_eq!(rate(&moved(&puzzle, to, relabel)), rating, "{row}");
        });
    }
    let killer = sample("killer.txt");
    assert_eq!(
        rate(&moved(
            &killer,
            |cell| Cell::new(cell.column(), 10 - cell.row()).unwrap(),
            |digit| digit
        )),
        rate(&killer)
    );
}

#[test]
fn a_hint_goes_on_from_the_attempt() {
    let first = run(&["hint", PUZZLE, "-f", "json"]).exits(0).json();
    assert_eq!((first["steps"].as_array().unwrap().len(), &first["complete"]), (1, &json!(true)));
    let nearly = format!(".{}", &SOLUTION[1..]);
    let last = run(&["hint", PUZZLE, "--attempt", &nearly, "--all", "-f", "json"]).exits(0).json();
    assert_eq!(
        (&last["steps"][0]["places"], &last["steps"][1]),
        (&json!(["r1c1=8"]), &json!(null))
    );
    assert_eq!(
        run(&["hint", PUZZLE, "--attempt", SOLUTION]).exits(0).out,
        "Every cell is filled, and rightly.\n"
    );
}

#[test]
fn a_mistake_is_told_with_its_place() {
    let wrong = format!("7{}", &PUZZLE[1..]);
    let told = run(&["hint", PUZZLE, "--attempt", &wrong, "-f", "json"]).exits(1).json();
    assert_eq!((&told["mistakes"], &told["steps"]), (&json!(["r1c1=7"]), &json!([])));
    let marks = "satdoku 1\nsize 9\nmarks r1c2 2 5";
    assert!(
        pipe(marks, &["hint", PUZZLE, "--attempt", "-"]).exits(1).out.contains("marks r1c2 2 5")
    );
    assert!(
        run(&["hint", &format!("9{}", &PUZZLE[1..])])
            .exits(1)
            .out
            .contains("r1c1 and r1c5 both hold 9")
    );
    run(&["hint", ".....1..1.43.31."]).exits(1).says("several solutions");
    pipe(format!("{PUZZLE}\n{PUZZLE}\n"), &["hint", "--attempt", PUZZLE])
        .exits(2)
        .says("one puzzle");
}

#[test]
fn a_step_is_drawn_with_its_sentence() {
    let picture = run(&["hint", "puzzles/killer.txt", "-f", "svg"]).exits(0).out;
    let document = roxmltree::Document::parse(&picture).unwrap();
    let texts = Vec::from_iter(
        document
            .descendants()
            .filter(|node| node.has_tag_name("text"))
            .filter_map(|node| node.text()),
    );
    let step = run(&["hint", "puzzles/killer.txt", "-f", "line"]).exits(0).out;
    assert!(texts.join(" ").contains(step.trim()), "{step}");
}

#[test]
fn only_unique_puzzles_are_rated() {
    let rated =
        pipe(format!("{PUZZLE}\n{}\n11{}\n", ".".repeat(81), ".".repeat(79)), &["rate"]).exits(1);
    assert!(rated.out.ends_with("\nmultiple\nnone\n"), "{rated:?}");
    assert_eq!(run(&["rate", SOLUTION]).exits(0).out, "1.0 easy\n");
}

#[test]
fn generated_puzzles_have_the_difficulty_that_was_asked_for() {
    let sizes = Difficulty::ALL.iter().map(|word| (word.name(), "3x3")).chain([("easy", "2x5")]);
    for (word, sides) in sizes {
        let made = run(&[
            "generate",
            "--difficulty",
            word,
            "--box",
            sides,
            "--count",
            "2",
            "--seed",
            "3",
            "-f",
            "csv",
        ])
        .exits(0)
        .out;
        assert!(made.starts_with("puzzle,verdict,error,warnings,solution,rating,difficulty\n"));
        assert_eq!(made.lines().count(), 1 + 2);
        for row in made.lines().skip(1).map(|row| Vec::from_iter(row.split(','))) {
            let answer = Solver::new().check(&row[0].parse().unwrap());
            assert_eq!(
                (answer.verdict(), answer.solution().unwrap().to_string()),
                (Verdict::Unique, row[4].to_owned())
            );
            assert_eq!(run(&["rate", row[0]]).out, format!("{} {word}\n", row[5]));
        }
    }
}

#[test]
fn a_run_never_repeats_a_puzzle() {
    let generate = |rule, threads| {
        run(&[
            "generate",
            "--box",
            "2x2",
            "--rule",
            rule,
            "--count",
            "400",
            "--seed",
            "1",
            "-f",
            "json",
            "--threads",
            threads,
        ])
    };
    let made = generate("diagonal", "2").exits(0).out;
    assert_eq!(
        HashSet::<_>::from_iter(json_lines(&made).iter().map(|line| line["puzzle"].to_string()))
            .len(),
        400
    );
    assert_eq!(generate("diagonal", "1").out, made);
    generate("thermometer r1c1 r2c2 r3c3 r4c4", "2").exits(1).says("repeats of earlier ones");
}

#[test]
fn check_counts_the_givens_and_its_output_reads_back() {
    assert_eq!(
        run(&["check", PUZZLE, "-f", "json"]).json()["givens"],
        PUZZLE.matches(char::is_numeric).count()
    );
    for format in ["json", "csv"] {
        let checked = run(&["check", PUZZLE, "-f", format]).out;
        assert_eq!(pipe(checked, &["solve", "-f", "line"]).exits(0).out.trim(), SOLUTION);
    }
}

#[test]
fn an_attempt_of_another_size_is_an_error() {
    let puzzle = sample("hard.txt");
    let symbols = satdoku::Symbols::STANDARD;
    let hints = Solver::new().hints(&puzzle, Some(&sample("4x4.txt")), &symbols);
    assert!(matches!(hints, Err(satdoku::report::NoHint::WrongSize)));
}

//! `hint`, `rate` and `generate --difficulty`. `src/hint/tests.rs` checks the steps themselves.

use std::collections::HashSet;

use satdoku::{Cell, Digit, Grid, Puzzle, Rule, Solver, Symbols, Verdict, report::Difficulty};
use serde_json::{Value, json};

use crate::support::{
    PUZZLE, SOLUTION, Trials, backtracker::Board, json_lines, line_order, permutation, pipe, run,
    sample, small_puzzle, text,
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
fn a_draft_gets_the_steps_that_hold_in_all_its_solutions() {
    let mut drafts = 0;
    Trials::seeded(28).run(60, small_puzzle(6), |puzzle| {
        let solutions = Board::of(&puzzle).solutions(200);
        if !(2..200).contains(&solutions.len()) {
            return;
        }
        drafts += 1;
        let shape = puzzle.shape();
        let hints = Solver::new().hints(&puzzle, None, const { &Symbols::STANDARD }).unwrap();
        let open_cells = hints.open_cells();
        let mut filled = puzzle.givens().clone();
        let in_solutions = |(cell, digit): (Cell, Digit)| {
            let index = shape.cells().position(|own| own == cell).unwrap();
            solutions.iter().filter(|grid| grid[index] == digit.get()).count()
        };
        for step in hints.map(Result::unwrap) {
            assert!(step.removes.iter().all(|&candidate| in_solutions(candidate) == 0), "{step}");
            for &(cell, digit) in &step.places {
                assert_eq!(in_solutions((cell, digit)), solutions.len(), "{step}");
                filled.set(cell, Some(digit)).unwrap();
            }
        }
        let varies = |index: usize| solutions.iter().any(|grid| grid[index] != solutions[0][index]);
        for (index, cell) in shape.cells().enumerate() {
            assert_eq!(
                [filled.get(cell).is_none(), open_cells.contains(&cell)],
                [varies(index); 2]
            );
        }
    });
    assert!(drafts > 5, "{drafts}");
}

#[test]
fn a_draft_is_told_where_logic_ends() {
    const DRAFT: &str = ".....1..1.43.31.";
    let told = run(&["hint", DRAFT, "--all"]).exits(1).says("hold in all of them").out;
    assert!(told.starts_with("1. ") && told.contains("Logic ends here"), "{told}");
    let found = run(&["hint", DRAFT, "--all", "-f", "json"]).exits(1).json();
    assert_eq!(found["open_cells"], json!(["r1c1", "r1c3", "r2c1", "r2c3"]));
    let cell = run(&["hint", DRAFT, "--cell", "r1c1"]).exits(1).out;
    assert!(cell.ends_with("in the solutions, r1c1 is 2 or 3.\n"), "{cell}");

    // Each of these entries is in some solution, but none has both.
    let clashing = run(&["hint", DRAFT, "--attempt", "2.2.............", "-f", "json"]).exits(1);
    assert_eq!(clashing.json()["mistakes"].as_array().unwrap().len(), 1);
    let chosen = run(&["hint", DRAFT, "--attempt", "2...............", "--all", "-f", "json"]);
    assert_eq!(chosen.exits(1).json()["open_cells"], json!([]));
}

#[test]
fn a_cell_must_be_one_of_the_puzzle() {
    run(&["hint", PUZZLE, "--cell", "r10c1"]).exits(2).says("has no cell r10c1");
    assert_eq!(
        run(&["hint", SOLUTION, "--cell", "r1c1"]).exits(0).out,
        "r1c1 is filled already.\n"
    );
}

#[test]
fn a_step_says_as_data_what_it_uses() {
    let found = run(&["hint", "puzzles/hard.txt", "-f", "json"]).json();
    let uses = &found["steps"][0]["uses"];
    assert_eq!(uses["houses"], json!(["column 5", "box 2"]));
    assert_eq!(uses["candidates"], json!(["r2c5=9", "r3c5=9"]));
    assert_eq!(uses["cells"].as_array().unwrap().len(), 9);
    assert_eq!(uses["excluded"].as_array().unwrap().len(), 7);

    let found = run(&["hint", "puzzles/killer.txt", "-f", "json"]).json();
    assert_eq!(found["steps"][0]["uses"]["rules"], json!(["cage 9 r2c7"]));
}

#[test]
fn a_practice_puzzle_has_its_technique_and_nothing_harder() {
    for (asked, name) in
        [("naked-pair", "naked pair"), ("XY-Wing", "XY-wing"), ("pointing", "pointing")]
    {
        let made = run(&["generate", "--technique", asked, "--seed", "1", "--count", "2"]).exits(0);
        for path in json_lines(&pipe(made.out, &["hint", "--all", "-f", "json"]).exits(0).out) {
            let steps = path["steps"].as_array().unwrap();
            let rating = |step: &Value| step["rating"].as_f64().unwrap();
            let hardest = steps.iter().map(rating).fold(0.0, f64::max);
            assert!(steps.iter().any(|step| step["technique"] == name && rating(step) == hardest));
        }
    }
    run(&["generate", "--technique", "guessing"]).exits(2).says("x-wing, naked-triple");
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

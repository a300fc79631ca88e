//! `shuffle`, `grade` and `duplicates --by solution`.

use std::{collections::HashSet, sync::Mutex};

use proptest::{collection::vec, prelude::*};
use satdoku::{
    Batch, Grid, Puzzle, Solver,
    report::Improper,
    setting::{Attempt, Disguises},
};
use serde_json::{Value, json};

use crate::support::{
    PUZZLE, SOLUTION, Scratch, Trials, backtracker::Board, json_lines, pipe, run, small_puzzle,
};

const SMALL: &str = ".124.43..3121..3";
const SMALL_SOLUTION: &str = "3124243143121243";
/// It has two solutions.
const AMBIGUOUS: &str = ".....1..1.43.31.";

#[test]
fn a_disguise_maps_the_solutions_onto_those_of_the_new_puzzle() {
    Trials::seeded(41).run(60, (small_puzzle(9), any::<u64>()), |(puzzle, seed)| {
        let disguise = Disguises::new(&puzzle, seed, 1).unwrap().next().unwrap();
        let in_disguise = |numbers: Vec<u8>| {
            let grid = Grid::with_shape(puzzle.shape(), &numbers).unwrap();
            disguise.grid(&grid).unwrap().numbers().to_vec()
        };
        let solutions = |puzzle: &Puzzle| Board::of(puzzle).solutions(usize::MAX);
        let mut expected = Vec::from_iter(solutions(&puzzle).into_iter().map(in_disguise));
        expected.sort();
        assert_eq!(solutions(&disguise.puzzle(&puzzle).unwrap()), expected);
    });
}

#[test]
fn disguises_reach_every_copy() {
    // The 288 complete 4x4 grids are two grids in disguise, with 96 and 192 copies.
    let mut counts = Vec::new();
    for text in ["1234341221434321", "1234341223414123"] {
        let puzzle: Puzzle = text.parse().unwrap();
        let disguises = Disguises::new(&puzzle, 1, 1).unwrap().take(4_000);
        let copies = disguises.map(|disguise| disguise.puzzle(&puzzle).unwrap());
        counts.push(HashSet::<_>::from_iter(copies).len());
    }
    assert_eq!(counts, [96, 192]);
}

#[test]
fn pencil_marks_are_disguised_too() {
    let puzzle: Puzzle = format!("satdoku 1\n{AMBIGUOUS}\nmarks r1c1 2 4").parse().unwrap();
    let count = |puzzle: &Puzzle| Solver::new().count(puzzle, None).found;
    assert_eq!(count(&puzzle), 1);
    for disguise in Disguises::new(&puzzle, 5, 1).unwrap().take(20) {
        assert_eq!(count(&disguise.puzzle(&puzzle).unwrap()), 1);
    }
}

#[test]
fn shuffle_keeps_the_columns_and_disguises_each_grid_alike() {
    let zeros = PUZZLE.replace('.', "0");
    let table = format!("id,quiz,solution,copy\na,{zeros},{SOLUTION},{PUZZLE}\nb,12,34,\n");
    let arguments = ["shuffle", "--count", "3", "--seed", "9"];
    let shuffled = pipe(&table, &arguments).exits(2).says("line 3");
    let rows = Vec::from_iter(shuffled.out.lines().map(|row| Vec::from_iter(row.split(','))));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row[0])), ["id", "a", "a", "a", "b"]);
    for row in &rows[1..4] {
        assert!(row[1] != zeros && row[1].contains('0'), "{row:?}");
        assert_eq!(row[3].replace('.', "0"), row[1]);
    }
    pipe(&shuffled.out, &["check"]).says("3 unique, 1 invalid; 0 of 3 stated solutions wrong");
    pipe(&shuffled.out, &["duplicates"]).says("2 duplicates");
    assert_eq!(pipe(&table, &[&arguments[..], &["--threads", "3"]].concat()), shuffled);
    assert_ne!(pipe(&table, &["shuffle", "--count", "3", "--seed", "8"]).out, shuffled.out);
}

#[test]
fn shuffle_keeps_lists_as_lists() {
    let rows = [[3, 1, 2, 4], [2, 4, 3, 1], [4, 3, 1, 2], [1, 2, 4, 3]];
    let line = json!({ "puzzle": SMALL, "solution": rows, "trace": "r1c1=3" }).to_string();
    let shuffled = pipe(line, &["shuffle", "--seed", "2"]).exits(0);
    let entry = shuffled.says("\"trace\" may tell of the cells as they were").json();
    let solution = pipe(entry["puzzle"].to_string(), &["solve", "-f", "array"]).json();
    assert_eq!(entry["solution"], solution);
    let rows = entry["columns"]["solution"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(rows.iter().flat_map(|row| row.as_array().unwrap().clone())),
        solution
    );
}

#[test]
fn shuffle_follows_grids_and_masks_into_lists_and_objects() {
    let mask =
        |line: &str| String::from_iter(line.chars().map(|c| if c == '.' { '0' } else { '1' }));
    let record = |puzzle: &str, solution: &str| {
        json!({
            "steps": [puzzle, solution],
            "mask": mask(puzzle),
            "is_open": Vec::from_iter(puzzle.chars().map(|symbol| symbol == '.')),
            "out": { "grid": solution, "note": "kept" },
            "rows": [&puzzle[..4], &puzzle[4..8], &puzzle[8..12], &puzzle[12..]],
            "seconds": 0.5,
        })
    };
    let mut line = record(SMALL, SMALL_SOLUTION);
    line["puzzle"] = SMALL.into();
    let shuffled = pipe(line.to_string(), &["shuffle", "--seed", "1"]).exits(0);
    assert_eq!(shuffled.err, "");
    let as_line = |command| pipe(&shuffled.out, &[command, "-f", "line"]).out.trim().to_owned();
    assert_ne!(as_line("show"), SMALL);
    assert_eq!(shuffled.json()["columns"], record(&as_line("show"), &as_line("solve")));

    for stuck in [
        json!([[0, 0, 3], [1, 0, 2]]),
        json!([1, 1]),
        json!("r1c1"),
        json!({ "row": 1, "col": 1 }),
        json!(vec![[1, 2]; 16]),
        json!(format!("{SMALL} {SMALL_SOLUTION}")),
        json!(format!("{SMALL_SOLUTION} 3.5 17")),
    ] {
        line["other"] = stuck.clone();
        let shuffled = pipe(line.to_string(), &["shuffle"]).says("\"other\" may tell of the cells");
        assert_eq!(shuffled.json()["columns"]["other"], stuck);
    }
    pipe(format!("puzzle,solution\n{PUZZLE},{}\n", &SOLUTION[1..]), &["shuffle"]).says("may tell");
    let worded = json!({ "puzzle": SMALL, "answer": format!("The answer is {SMALL_SOLUTION}") });
    pipe(worded.to_string(), &["shuffle"]).says("keeps only its grid");
}

#[test]
fn the_fields_round_a_nested_puzzle_are_kept() {
    let line = json!({ "id": 7, "split": "test", "data": { "puzzle": PUZZLE, "tag": "a" } });
    for entry in json_lines(&pipe(format!("{line}\n").repeat(3), &["shuffle"]).out) {
        assert_eq!(
            (&entry["id"], &entry["columns"]),
            (&json!(7), &json!({ "tag": "a", "split": "test" }))
        );
    }
}

#[test]
fn a_table_keeps_its_header_when_every_row_is_dropped() {
    let scratch = Scratch::new();
    let table = scratch.write("set.csv", &format!("id,puzzle\n1,{SMALL}\n"));
    let rest = scratch.path("rest.csv");
    let dropped = run(&["duplicates", &table, "--against", &table, "--drop", "-o", &rest]).exits(0);
    assert_eq!(dropped.err, "1 puzzle: 1 duplicate\n");
    assert_eq!(scratch.read("rest.csv"), "id,puzzle,verdict,error,warnings\n");
}

#[test]
fn shuffle_refuses_what_a_disguise_would_falsify() {
    run(&["shuffle", SMALL, "--rule", "diagonal"]).exits(2).says("variant rules");
    pipe(format!("Killer Sudoku\n{PUZZLE}\n"), &["shuffle"]).exits(2).says("read in part");
    let prompt =
        json!({ "prompt": format!("Please solve this puzzle now:\n{PUZZLE}\nThank you.") });
    pipe(prompt.to_string(), &["shuffle"]).exits(2).says("prompt");
    let scratch = Scratch::new();
    let file = scratch.write("one.txt", SMALL);
    run(&["shuffle", &file, "-o", &file]).exits(2);
    assert_eq!(scratch.read("one.txt"), SMALL);
}

#[test]
fn grades_agree_with_the_solutions_of_the_backtracker() {
    let outcomes = Mutex::new(HashSet::new());
    let noise = vec((any::<usize>(), any::<u8>()), 0..4);
    let cases = (small_puzzle(9), any::<usize>(), noise);
    Trials::seeded(42).run(150, cases, |(puzzle, choice, noise)| {
        let solutions = Board::of(&puzzle).solutions(usize::MAX);
        let givens = puzzle.givens().numbers();
        let mut numbers =
            solutions.get(choice % solutions.len().max(1)).map_or(givens, |each| each).to_vec();
        for (index, number) in noise {
            numbers[index % givens.len()] = number % (puzzle.shape().size() as u8 + 1);
        }
        let attempt = Attempt::Grid(Grid::with_shape(puzzle.shape(), &numbers).unwrap());
        let graded = Batch::new(Solver::new()).grade([(&puzzle, &attempt)]).remove(0);
        if solutions.is_empty() {
            return assert_eq!(graded, Err(Improper::NoSolution));
        }

        let mut fitting = solutions.clone();
        let mut counts = [0; 3];
        let mut mistakes = Vec::new();
        for ((index, cell), &number) in puzzle.shape().cells().enumerate().zip(&numbers) {
            let fits = fitting.iter().any(|solution| solution[index] == number);
            if fits {
                fitting.retain(|solution| solution[index] == number);
            } else if number != 0 {
                mistakes.push(format!("{cell}={number}"));
            }
            if givens[index] == 0 {
                counts[if fits {
                    0
                } else if number != 0 {
                    1
                } else {
                    2
                }] += 1;
            }
        }
        let grade = graded.unwrap();
        assert_eq!([grade.correct, grade.wrong, grade.empty], counts);
        assert_eq!(grade.first_mistake.map(|entry| entry.to_string()).as_ref(), mistakes.first());
        assert_eq!(grade.solved, mistakes.is_empty() && counts[2] == 0);
        outcomes.lock().unwrap().insert((grade.verdict, grade.solved));
    });
    assert_eq!(outcomes.into_inner().unwrap().len(), 4);
}

/// The counts, `solved`, the first mistake and the moves before it, for an attempt at [`SMALL`].
fn graded(attempt: impl Into<Value>) -> Value {
    let line = json!({ "puzzle": SMALL, "run": { "reply": attempt.into() } }).to_string();
    let entry = pipe(line, &["grade", "--attempt-field", "run.reply", "-f", "json"]).json();
    let names = ["correct", "wrong", "empty", "solved", "first_mistake", "moves_before_mistake"];
    names.map(|name| entry[name].clone()).into()
}

#[test]
fn an_attempt_may_be_a_grid_or_moves_among_words() {
    assert_eq!(graded(SMALL_SOLUTION), json!([6, 0, 0, true, null, null]));
    assert_eq!(graded("3...2..14....24."), json!([6, 0, 0, true, null, null]));
    assert_eq!(graded("3224243143121243"), json!([6, 0, 0, false, "r1c2=2", null]));
    assert_eq!(
        graded(json!([[4, 1, 2, 4], [2, 4, 3, 0], [0, 3, 1, 2], [1, 0, 0, 3]])),
        json!([1, 1, 4, false, "r1c1=4", null])
    );
    assert_eq!(graded(json!(["r1c1=3", "R2C1 = 4"])), json!([1, 1, 4, false, "r2c1=4", 1]));
    assert_eq!(graded("r1c1=4, no: r1c1=3. r2c1=2 r2c1=0"), json!([1, 0, 5, false, "r1c1=4", 0]));
    assert_eq!(graded("r1c1=3 r5c1=2 r2c1=12 r2c4!=2"), json!([1, 1, 4, false, "r5c1=2", 1]));
    let echo = format!("The puzzle that you gave is\n{SMALL}\nand therefore r1c1=3.");
    assert_eq!(graded(echo), json!([1, 0, 5, false, null, 1]));
    let work = format!("Suppose r1c1=4, but then my answer is\n{SMALL_SOLUTION}\nwhich works.");
    assert_eq!(graded(work), json!([6, 0, 0, true, null, null]));
    for dressed in [
        format!("{SMALL_SOLUTION}\nThis solves {SMALL}"),
        format!("My answer is {SMALL_SOLUTION}\nNow check the rows:\n{}", "1, 2, 3, 4\n".repeat(4)),
        format!("r1c1=3\n#### {SMALL_SOLUTION}"),
        format!(r#"{{"answer": "{SMALL_SOLUTION}"}}"#),
        json!({ "answer": "3124\n2431\n4312\n1243" }).to_string(),
        format!("The answer is **{SMALL_SOLUTION}**."),
        "> 3 1 2 4\n> 2 4 3 1\n> 4 3 1 2\n> 1 2 4 3".to_owned(),
        "- **Row 1:** 3 1 2 4\n- **Row 2:** 2 4 3 1\n- Row 3: 4 3 1 2\n- Row 4: 1 2 4 3".to_owned(),
    ] {
        assert_eq!(graded(dressed.as_str()), json!([6, 0, 0, true, null, null]), "{dressed}");
    }
    assert_eq!(graded("**r1c1** = 3, r2c1 = **2**, r2c4=1"), json!([3, 0, 3, false, null, 3]));
    assert_eq!(graded("3124*43**3121**3"), json!([1, 0, 5, false, null, null]));
    let triples = json!({ "puzzle": PUZZLE, "moves": vec![[1, 2, 3]; 27] }).to_string();
    pipe(triples, &["grade", "--attempt-field", "moves"]).says("write moves as r1c2=6");
    for nothing in [json!("I give up."), json!(""), json!(null), json!("312424314312124")] {
        assert_eq!(graded(nothing), json!([0, 0, 6, false, null, null]));
    }
}

#[test]
fn grade_sums_up_a_table_and_names_what_it_cannot_grade() {
    let second = run(&["solve", "--all", AMBIGUOUS, "-f", "line"]).out;
    let second = second.lines().last().unwrap();
    let table = format!(
        "puzzle,answer\n{SMALL},{SMALL_SOLUTION}\n{AMBIGUOUS},{second}\n{SMALL},r1c1=3 r2c1=1\n\
         {SMALL},sorry\n11..............,{SMALL_SOLUTION}\n"
    );
    let graded = pipe(&table, &["grade"]).exits(1).says("line 5: the attempt counts as empty");
    let graded =
        graded.says("5 attempts: 2 solved, 1 not graded; cells: 17 correct, 1 wrong, 10 empty");
    let words = graded.out.lines().map(|line| line.split('\t').next().unwrap());
    assert_eq!(Vec::from_iter(words), ["solved", "solved", "unsolved", "unsolved", "none"]);

    pipe(format!("puzzle,solution\n{SMALL},{SMALL_SOLUTION}\n"), &["grade"]).exits(0);
    pipe(&table, &["grade", "--attempt-field", "reply"]).exits(2).says("no field \"reply\"");
    run(&["grade", SMALL]).exits(2).says("--attempt-field");
    // The first solution breaks the rule, so the stated one is not taken on trust.
    let variant = pipe(&table, &["grade", "--rule", "even r1c1", "-f", "json"]);
    assert_eq!(json_lines(&variant.out)[0]["solved"], false);
}

#[test]
fn a_copy_with_one_more_given_is_found_by_its_solution() {
    let open = PUZZLE.find('.').unwrap();
    let eased = format!("{}{}", &SOLUTION[..=open], &PUZZLE[open + 1..]);
    let leaked = run(&["shuffle", &eased, "--seed", "3", "-f", "line"]).out;
    let other = run(&["generate", "--seed", "1", "-f", "line"]).out;
    let scratch = Scratch::new();
    let train = scratch.write("train.txt", PUZZLE);
    let test = scratch.write("test.txt", &format!("{other}{leaked}"));
    run(&["duplicates", &test, "--against", &train]).exits(0);
    let by_solution = ["duplicates", &test, "--against", &train, "--by", "solution"];
    assert!(run(&by_solution).exits(1).out.contains("line 2: the same as"));
    assert_eq!(run(&[&by_solution[..], &["--drop"]].concat()).out, other);
    run(&["duplicates", SMALL, AMBIGUOUS, "--by", "solution"]).exits(2).says("several solutions");
}

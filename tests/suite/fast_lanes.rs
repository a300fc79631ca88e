//! The shortcuts that are there only for speed give the same bytes as the general paths.

use proptest::collection::vec;
use satdoku::{Encoding, Puzzle, Shape, Solver};
use serde_json::{Value, json};

use crate::support::{
    PUZZLE, SOLUTION, Trials, json_lines, pipe, run, small_puzzle, text, varied_puzzle,
};

fn lines() -> Vec<String> {
    let puzzle = varied_puzzle(Shape::CLASSIC, &[45, 60, 100], &[0, 0, 0, 1]);
    let puzzles = Trials::seeded(21).sample(vec(puzzle, 60));
    puzzles.iter().map(|puzzle| puzzle.givens().to_string()).collect()
}

/// A column of the input's own sends each entry down the general path.
#[test]
fn plain_entries_are_written_as_any_others() {
    let lines = lines();
    let table = String::from_iter(lines.iter().map(|line| format!("{line},z\n")));
    for command in ["solve", "check", "count"] {
        for (format, column) in [("json", r#","columns":{"column_2":"z"}"#), ("csv", ",z")] {
            let arguments = [command, "-f", format];
            let plain = pipe(lines.join("\n"), &arguments).out;
            assert_eq!(plain.lines().count(), lines.len() + usize::from(format == "csv"));
            let general = pipe(&table, &arguments).out;
            let general = general.replace(column, "").replace(",column_2", "");
            assert_eq!(plain, general, "{command} {format}");
        }
    }
}

/// Naming the field turns the template off.
#[test]
fn json_lines_read_by_template_are_read_as_any_others() {
    let odd = [
        json!("é\"\\"),
        json!(1.50),
        json!(null),
        json!([1]),
        json!("invalid"),
        json!(SOLUTION),
        json!(-3),
        json!(true),
        json!(u64::MAX),
    ];
    let digits = |line: &str| Value::from_iter(line.chars().map(|c| c.to_digit(10).unwrap_or(0)));
    let mut files = Vec::new();
    for as_list in [false, true] {
        let object = |(k, line): (usize, &String)| {
            let puzzle = if k == 50 {
                json!(PUZZLE[1..])
            } else if as_list {
                digits(line)
            } else {
                json!(line)
            };
            let note = if k % 5 == 4 { odd[k / 5 % odd.len()].clone() } else { json!("easy") };
            let variant = if k == 18 { "diagonal" } else { "classic" };
            let fields = json!({
                "id": k, "puzzle": puzzle, "note": note, "variant": variant, "solution": SOLUTION,
            });
            format!("{fields}\n")
        };
        files.push(String::from_iter(lines().iter().enumerate().map(object)));
    }
    files.push(files[1].replace(',', ", ").replace(':', ": "));
    files.extend(
        ["-0", "1.50", "1e3"].map(|id| files[0].replace("\"id\":7,", &format!("\"id\":{id},"))),
    );
    files.extend(
        ["solve", "check", "show"]
            .map(|command| pipe(lines().join("\n"), &[command, "-f", "json"]).out),
    );
    for file in files {
        let read = pipe(&file, &["check", "-f", "json"]);
        assert_eq!(json_lines(&read.out).len(), 60);
        assert_eq!(read, pipe(&file, &["check", "-f", "json", "--field", "puzzle"]));
    }
}

/// Naming an encoding sends every puzzle to varisat.
#[test]
fn answers_without_search_are_those_of_the_sat_loop() {
    let assert_same = |puzzle: Puzzle| {
        assert_eq!(
            Solver::new().check(&puzzle),
            Solver::new().encoding(Encoding::Triad).check(&puzzle)
        );
    };
    Trials::seeded(22).run(200, small_puzzle(9), assert_same);
    for line in text("puzzles/graded-probing.txt").lines() {
        if !line.starts_with('#') {
            assert_same(line.parse().unwrap());
        }
    }
}

/// Many puzzles share the kernel's lanes, in groups that depend on the threads.
#[test]
fn the_setter_makes_the_same_of_many_puzzles_as_sat_does_of_each() {
    let slow = ["--engine", "sat", "--threads", "1"];
    for request in [
        "--count 70",
        "--count 4 --symmetry rotate180 --givens 30-34",
        "--count 2 --difficulty medium",
        "--count 3 --verdict multiple",
        "--count 3 --verdict none",
    ] {
        let words =
            Vec::from_iter(["generate", "--seed", "4"].into_iter().chain(request.split(' ')));
        let made = run(&[&words[..], &["--threads", "3"]].concat()).exits(0);
        assert_eq!(made, run(&[&words[..], &slow].concat()), "{request}");
    }

    let roomy = run(&["generate", "--seed", "5", "--count", "70", "--givens", "36-50"]).out;
    let mixed = format!("{roomy}{}\n{}\n", ".".repeat(81), ".124.43..3121..3");
    for request in ["minimize", "minimize --symmetry mirror", "rate", "forced --by exact"] {
        let words = Vec::from_iter(request.split(' '));
        assert_eq!(pipe(&mixed, &words), pipe(&mixed, &[&words[..], &slow].concat()), "{request}");
    }
}

//! What we print, we can read.

use proptest::{
    bool::weighted,
    collection::vec,
    prelude::*,
    sample::{select, subsequence},
};
use satdoku::{
    Cell, Numbering, Puzzle, ReadOptions, Reader, Shape, Symbols, Verdict, cnf::Decoded,
    rules::Digits,
};
use serde_json::json;

use crate::support::{
    PUZZLE, SOLUTION, Scratch, Trials, json_lines, pipe, puzzle, run, small_puzzle, text,
};

fn read_all(text: &str) -> Vec<Option<Puzzle>> {
    Reader::new(text.as_bytes(), ReadOptions::default())
        .map(|record| record.unwrap().into_puzzle().ok())
        .collect()
}

const FORMATS: [&str; 7] = ["grid", "line", "array", "candidates", "json", "csv", "rules"];

fn assert_givens_read_back(puzzles: &[Puzzle], symbols: &Symbols) {
    let numbers = |puzzles: &[Puzzle]| {
        Vec::from_iter(puzzles.iter().map(|puzzle| puzzle.givens().numbers().to_vec()))
    };
    let shape = puzzles[0].shape();
    let input: String = puzzles.iter().map(|puzzle| puzzle.to_rules(symbols)).collect();
    for format in FORMATS {
        let shown = pipe(&input, &["show", "--format", format]).exits(0);
        let read: Vec<Puzzle> = read_all(&shown.out).into_iter().flatten().collect();
        assert!(numbers(&read) == numbers(puzzles), "{shape} as {format}:\n{}", shown.out);
        let is_shape_kept = !shown.err.contains("drops the box shape");
        assert_eq!(read == puzzles, is_shape_kept, "{shape} as {format}");
    }
}

#[test]
fn every_format_reads_back_with_the_same_givens() {
    let mut trials = Trials::seeded(11);
    for (rows, columns) in [
        (2, 2),
        (1, 5),
        (2, 3),
        (3, 2),
        (1, 7),
        (2, 4),
        (3, 3),
        (2, 5),
        (4, 3),
        (4, 4),
        (5, 5),
        (3, 9),
        (6, 6),
        (8, 8),
    ] {
        let shape = Shape::new(rows, columns).unwrap();
        let percents = if shape.size() > 16 { &[60][..] } else { &[40, 100, 70, 0] };
        let puzzles = Vec::from_iter(percents.iter().map(|&percent| puzzle(shape, percent, 0)));
        trials.run(1, puzzles, |puzzles| {
            for symbols in [Symbols::STANDARD, Symbols::NUMBERS] {
                assert_givens_read_back(&puzzles[..1], &symbols);
                if puzzles.len() > 1 {
                    assert_givens_read_back(&puzzles, &symbols);
                }
            }
        });
    }
}

/// A puzzle in which every other open cell has pencil marks. The first of those allows no digit.
fn marked_puzzle(shape: Shape) -> impl Strategy<Value = Puzzle> {
    let choices = vec(vec(weighted(1.0 / 3.0), shape.size()), shape.cell_count());
    (choices, puzzle(shape, 30, 0).no_shrink()).prop_map(move |(choices, mut puzzle)| {
        let open: Vec<Cell> =
            shape.cells().filter(|&cell| puzzle.givens().get(cell).is_none()).collect();
        puzzle.restrict(open[0], Digits::from_iter([])).unwrap();
        for (&cell, is_chosen) in open[2..].iter().step_by(2).zip(choices) {
            let all = shape.all_digits().iter();
            let kept =
                all.filter(|digit| digit.get() < 3 || is_chosen[usize::from(digit.get()) - 1]);
            puzzle.restrict(cell, kept.collect()).unwrap();
        }
        puzzle
    })
}

#[test]
fn pencil_marks_are_kept_or_their_loss_is_told() {
    let mut trials = Trials::seeded(12);
    for (rows, columns) in [(2, 2), (3, 2), (3, 3), (4, 4)] {
        let shape = Shape::new(rows, columns).unwrap();
        trials.run(1, marked_puzzle(shape), |puzzle| {
            for format in FORMATS {
                let is_kept = ["candidates", "json", "rules"].contains(&format);
                for symbols in [Symbols::STANDARD, Symbols::NUMBERS] {
                    let shown =
                        pipe(puzzle.to_rules(&symbols), &["show", "--format", format]).exits(0);
                    let is_same = read_all(&shown.out) == [Some(puzzle.clone())];
                    assert_eq!(is_same, is_kept, "{shape} as {format}:\n{}", shown.out);
                    assert_eq!(shown.err.contains("pencil marks"), !is_kept);
                }
            }
        });
    }
}

#[test]
fn variant_rules_are_kept_or_their_loss_is_told() {
    for name in ["tests/data/version-1/every-rule.txt", "puzzles/jigsaw.txt"] {
        let puzzle: Puzzle = text(name).parse().unwrap();
        for format in FORMATS {
            let shown = run(&["show", name, "--format", format]).exits(0);
            let is_kept = ["json", "rules"].contains(&format);
            assert_eq!(
                read_all(&shown.out) == [Some(puzzle.clone())],
                is_kept,
                "{name} as {format}"
            );
            assert_eq!(shown.err.contains("variant rules"), !is_kept);
        }
    }
}

#[test]
fn results_without_a_grid_hold_their_positions() {
    let input = format!("{PUZZLE}\n11{}\n{}\n{PUZZLE}\n", ".".repeat(79), &PUZZLE[1..]);
    for format in ["line", "grid", "array", "candidates"] {
        let solved = pipe(&input, &["solve", "--format", format]).exits(2).out;
        assert_eq!(
            read_all(&solved).iter().map(Option::is_some).collect::<Vec<_>>(),
            [true, false, false, true],
            "{format}"
        );
    }
    for format in ["line", "json", "csv"] {
        assert_eq!(
            read_all(&pipe(&input, &["check", "--format", format]).out),
            read_all(&input),
            "{format}"
        );
    }
}

#[test]
fn text_formats_keep_the_symbols_of_the_input() {
    for (name, start) in [
        ("0-to-f", "0FE.9"),
        ("a-to-p", "APO.J"),
        ("lower-case-zero-blanks", "1gf.a"),
        ("1-to-g", "1GF.A"),
    ] {
        assert!(
            run(&["show", &format!("tests/data/inputs/16x16-{name}.txt"), "--format", "line"])
                .out
                .starts_with(start)
        );
    }
    assert!(
        run(&["show", "tests/data/inputs/12x12-numbers.txt", "--format", "line"])
            .out
            .starts_with(".,4,.,.,2,.,5,.,10,")
    );
}

#[test]
fn ids_and_columns_survive_json_and_csv_in_turn() {
    let json = run(&["check", "tests/data/inputs/dataset-ids.csv", "--format", "json"]).out;
    let csv = pipe(json, &["show", "--format", "csv"]).out;
    let second = &json_lines(&pipe(csv, &["check", "--format", "json"]).out)[1];
    assert_eq!(
        (&second["id"], &second["columns"]["difficulty"], &second["stated_solution_ok"]),
        (&"2".into(), &"2.1".into(), &true.into())
    );
}

#[test]
fn a_header_of_many_names_is_no_row_of_pencil_marks() {
    let names = "id,puzzle,solution,rating,difficulty,source,author,created,clues,category";
    for names in [names.to_owned(), names.to_uppercase()] {
        let table = format!("{names}\n1,{PUZZLE},{SOLUTION},2,easy,a,b,c,25,d\n");
        let puzzle = [PUZZLE.parse().ok()];
        assert_eq!(read_all(&table), puzzle);
        for command in ["solve", "check", "count", "forced", "show", "diagnose"] {
            for input in [&table, PUZZLE] {
                assert_eq!(
                    read_all(&pipe(input, &[command, "--format", "csv"]).out),
                    puzzle,
                    "{command}"
                );
            }
        }
    }
}

#[test]
fn a_wrong_solution_and_a_bad_puzzle_survive_json() {
    let wrong = SOLUTION.replacen('8', "7", 1);
    let short = &PUZZLE[1..];
    let table = format!("id,puzzle,solution\na,{PUZZLE},{wrong}\nb,{short},{SOLUTION}\n");
    let json = pipe(&table, &["show", "--format", "json"]).out;
    pipe(&json, &["check"]).says("1 of 1 stated solutions wrong").says("found 80 cells");
    let csv = pipe(&json, &["show", "--format", "csv"]).out;
    assert!(csv.contains(&format!("\nb,{short},{SOLUTION},invalid,")), "{csv}");
}

#[test]
fn our_own_results_do_not_come_back_as_columns() {
    for puzzle in ["puzzles/hard.txt", "puzzles/ambiguous.txt", "puzzles/unsolvable.txt"] {
        for command in ["solve", "check", "count", "forced", "diagnose", "minimize", "hint", "rate"]
        {
            let result = run(&[command, puzzle, "--format", "json"]).out;
            let shown = pipe(result, &["show", "--format", "json"]).exits(0).json();
            assert_eq!(shown.get("columns"), None, "{command} {puzzle}");
        }
    }
}

#[test]
fn forced_cells_without_their_rules_bring_a_warning() {
    run(&["forced", "puzzles/anti-knight.txt", "--by", "naked"]).says("drops the variant rules");
}

#[test]
fn rules_in_json_are_applied_or_refused_and_their_loss_is_told() {
    let empty = ".".repeat(16);
    let object = json!({ "Puzzle": empty, "Rules": ["diagonal"] }).to_string();
    assert_eq!(pipe(&object, &["count"]).out, "48\n");
    assert_eq!(pipe(pipe(&object, &["show", "--format", "csv"]).out, &["count"]).out, "48\n");
    pipe(&object, &["show", "--format", "line"]).says("drops the variant rules");
    pipe(json!({ "rules": ["diagonal"], "puzzles": [empty] }).to_string(), &["count"])
        .exits(2)
        .says("stands beside");
    pipe(json!({ "puzzles": [PUZZLE], "solutions": [SOLUTION] }).to_string(), &["check"])
        .exits(0)
        .says("were not read");
}

#[test]
fn columns_in_json_keep_their_values() {
    let id = "12345678901234567890123";
    let input =
        format!(r#"{{"index": 5, "line": 3, "count": 7, "id": {id}, "puzzle": "{PUZZLE}"}}"#);
    let shown = pipe(input, &["show", "--format", "json"]).json();
    assert_eq!(
        (&shown["id"], &shown["columns"]),
        (&json!(id), &json!({ "index": 5, "line": 3, "count": 7 }))
    );
    let generated = run(&["generate", "--box", "2x2", "--format", "json"]).out;
    assert_eq!(pipe(generated, &["show", "--format", "json"]).json().get("columns"), None);
}

#[test]
fn random_variants_with_awkward_columns_read_back() {
    let all: Puzzle = text("tests/data/version-1/every-rule.txt").parse().unwrap();
    let pieces = ["a", " b", ",", ";", "\t", "\"", "\n", "#", "é", "[", "{", "|", "7", "\\", ":"];
    let word =
        vec(select(pieces.to_vec()), 1..=9).prop_map(|pieces| format!("z{}z", pieces.concat()));
    let rules = subsequence(all.rules().to_vec(), 0..=all.rules().len() / 6);
    let inputs = (rules, &word, &word, puzzle(all.shape(), 40, 0));
    Trials::seeded(14).run(60, inputs, |(rules, name, note, mut puzzle)| {
        for rule in rules {
            puzzle.add_rule(rule).unwrap();
        }
        let mut object = puzzle.to_json();
        object.insert(name.clone(), note.clone().into());
        for format in ["json", "csv", "rules"] {
            let written =
                pipe(json!(object).to_string(), &["show", "--format", format]).exits(0).out;
            assert_eq!(read_all(&written), [Some(puzzle.clone())], "{written}");
            let columns = &pipe(&written, &["show", "--format", "json"]).json()["columns"];
            assert!(format == "rules" || columns[&name] == note, "{written}");
        }
    });
}

#[test]
fn random_formulas_and_certificates_read_back() {
    Trials::seeded(15).run(20, small_puzzle(9), |puzzle| {
        let scratch = Scratch::new();
        let written = puzzle.to_rules(&Symbols::STANDARD);
        pipe(&written, &["prove", "-o", &scratch.path("")]);
        let claim = satdoku::verify(scratch.path("")).unwrap();
        assert_eq!(claim.puzzle, puzzle);

        let formula = pipe(&written, &["encode"]).exits(0).out;
        let mut outside = varisat::Solver::new();
        outside.add_dimacs_cnf(formula.as_bytes()).unwrap();
        let output = if outside.solve().unwrap() {
            let model = outside.model().unwrap();
            format!("{:?}", Vec::from_iter(model.iter().map(|lit| lit.to_dimacs())))
        } else {
            "UNSAT".to_owned()
        };
        match Numbering::Dense.decode(&output, puzzle.shape()).unwrap() {
            Decoded::Grid(grid) => assert_eq!(puzzle.judge(&grid), Ok(())),
            _ => assert_eq!(claim.verdict, Verdict::None),
        }
    });
}

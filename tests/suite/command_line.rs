//! Formats, messages and exit status.

use serde_json::{Value, json};

use crate::support::{PUZZLE, SOLUTION, json_lines, pipe, run, text};

const CLASH: &str = "1..1............";
const TWO_SOLUTIONS: &str = ".....1..1.43.31.";
const INSTANT: [&str; 4] = ["--timeout", "1e-9", "--engine", "sat"];

#[test]
fn show_draws_the_sample_frame_exactly() {
    assert_eq!(run(&["show", "puzzles/nested-3.txt"]).out, text("tests/data/nested-3.boxed.txt"));
}

#[test]
fn exit_status_follows_the_verdict() {
    let table = [
        ("solve", [0, 0, 1]),
        ("check", [0, 1, 1]),
        ("count", [0, 0, 0]),
        ("forced", [0, 0, 1]),
        ("show", [0, 0, 0]),
        ("diagnose", [0, 1, 1]),
        ("minimize", [0, 1, 1]),
        ("explain", [0, 0, 1]),
        ("encode", [0, 0, 0]),
        ("compare", [0, 0, 0]),
    ];
    for (command, codes) in table {
        assert_eq!(
            [PUZZLE, TWO_SOLUTIONS, CLASH].map(|puzzle| run(&[command, puzzle]).code),
            codes,
            "{command}"
        );
        run(&[command, &PUZZLE[1..]]).exits(2).says("found 80 cells");
    }
}

#[test]
fn bad_input_outranks_a_time_out_which_outranks_a_no() {
    let check = |inputs: &[&str]| run(&[&["check"], inputs, &INSTANT].concat());
    assert!(
        check(&[CLASH, "puzzles/hard.txt"]).exits(3).says("incomplete").out.contains("\nunknown\t")
    );
    check(&[CLASH, &PUZZLE[1..], "puzzles/hard.txt"]).exits(2);
}

#[test]
fn a_time_out_is_marked_in_every_command() {
    for command in [
        &["solve"][..],
        &["solve", "--all"],
        &["check"],
        &["count"],
        &["forced", "--by", "exact"],
        &["diagnose"],
        &["minimize"],
        &["explain"],
    ] {
        let found = run(&[command, &["puzzles/hard.txt", "--format", "json"], &INSTANT].concat())
            .exits(3)
            .says("incomplete")
            .json();
        assert_eq!(found["complete"], false, "{command:?}");
        assert!(found.get("verdict").is_none_or(|verdict| verdict == "unknown"), "{command:?}");
    }
    assert!(
        run(&["count", &".".repeat(81), "--limit", "0", "--timeout", "0.05"])
            .exits(3)
            .out
            .ends_with("+\n")
    );
}

#[test]
fn one_of_several_solutions_never_comes_alone() {
    run(&["solve", TWO_SOLUTIONS]).says("one of several");
    run(&["solve", TWO_SOLUTIONS, "--limit", "1"]).says("there are more");
    run(&["solve", PUZZLE, "puzzles/ambiguous.txt"])
        .says("puzzles/ambiguous.txt: line 1: this is one of several");
    assert_eq!(run(&["solve", PUZZLE]).err, "");
}

#[test]
fn clashing_givens_are_named() {
    for command in ["solve", "check", "count", "forced", "minimize"] {
        run(&[command, CLASH]).says("r1c1 and r1c4 both hold 1 in row 1");
    }
}

#[test]
fn forced_says_what_is_left_and_what_goes_further() {
    run(&["forced", "puzzles/hard.txt"])
        .exits(0)
        .says("42 cells left open; --by locked goes further");
    assert_eq!(
        run(&["forced", "puzzles/hard.txt", "--by", "exact"]),
        run(&["solve", "puzzles/hard.txt"])
    );
}

#[test]
fn a_count_at_its_limit_has_a_plus() {
    for engine in ["auto", "sat"] {
        let count = |limit| {
            run(&["count", "puzzles/ambiguous.txt", "--limit", limit, "--engine", engine]).out
        };
        assert_eq!(["0", "1", "8", "9"].map(count), ["8\n", "1+\n", "8+\n", "8\n"]);
    }
}

#[test]
fn arrays_are_json_with_a_row_to_a_line() {
    let one = run(&["solve", PUZZLE, "--format", "array"]);
    assert_eq!((one.out.lines().count(), one.json().as_array().unwrap().len()), (9, 81));
    let all = |puzzle| {
        run(&["solve", "--all", puzzle, "--format", "array"]).json().as_array().unwrap().len()
    };
    assert_eq!([all(TWO_SOLUTIONS), all(CLASH)], [2, 0]);
    assert_eq!(run(&["solve", CLASH, "--format", "array"]).json(), Value::Null);
}

#[test]
fn json_has_the_documented_fields() {
    let cases: [(&[&str], &str); 11] = [
        (&["solve", PUZZLE], "verdict solutions complete"),
        (&["solve", "--all", TWO_SOLUTIONS], "solutions verdict count complete"),
        (&["check", TWO_SOLUTIONS], "verdict solutions complete givens"),
        (&["hint", PUZZLE], "verdict steps open_cells mistakes complete"),
        (&["rate", PUZZLE], "verdict rating difficulty complete"),
        (&["count", PUZZLE], "count complete"),
        (&["forced", CLASH], "grid complete"),
        (&["show", PUZZLE, "--rule", "diagonal"], "rules"),
        (&["diagnose", CLASH], "verdict reason conflict remove suspects complete"),
        (&["diagnose", TWO_SOLUTIONS], "verdict open_cells single_fixes add complete"),
        (&["diagnose", PUZZLE], "verdict redundant level complete"),
    ];
    for (arguments, fields) in cases {
        let found = run(&[arguments, &["--format", "json"]].concat()).json();
        let names: Vec<&str> = found.as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!(names.join(" "), format!("index line size puzzle {fields}"));
    }
    assert_eq!(
        run(&["check", TWO_SOLUTIONS, "--format", "json"]).json()["solutions"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn each_command_writes_each_format_or_says_why_not() {
    for command in [
        &["solve"][..],
        &["solve", "--all"],
        &["check"],
        &["count"],
        &["forced"],
        &["show"],
        &["diagnose"],
        &["minimize"],
    ] {
        for format in ["grid", "line", "array", "candidates", "json", "csv", "rules", "svg"] {
            for puzzle in [PUZZLE, "puzzles/thermo-arrow.txt"] {
                let ran = run(&[command, &[puzzle, "--format", format]].concat());
                let is_written = ran.code == 0 && ran.out.ends_with('\n');
                let is_refused = ran.code != 0 && ran.err.contains("cannot be written as");
                assert!(is_written || is_refused, "{command:?} {format}: {ran:?}");
            }
        }
    }
    run(&["show", PUZZLE, PUZZLE, "--format", "svg"]).exits(2).says("takes one puzzle");
}

#[test]
fn check_audits_a_data_set() {
    let wrong = SOLUTION.replacen("87", "78", 1);
    let input = format!(
        "id,puzzle,solution,verdict\na,{PUZZLE},{SOLUTION},easy\nb,{PUZZLE},{wrong},\"x, y\"\n\
         c,123,,\nd,{PUZZLE},{},\n",
        &SOLUTION[1..]
    );
    let audit = pipe(&input, &["check", "--format", "csv"])
        .exits(2)
        .says("line 3: the stated solution is wrong");
    let rows: Vec<&str> = audit.out.lines().collect();
    assert_eq!(
        rows[0],
        "id,puzzle,solution,verdict,satdoku_verdict,stated_solution_ok,solutions,complete,error,\
         warnings,givens"
    );
    assert_eq!(rows[1], format!("a,{PUZZLE},{SOLUTION},easy,unique,true,{SOLUTION},true,,,26"));
    assert!(
        rows[2].starts_with(&format!("b,{PUZZLE},{wrong},\"x, y\",unique,false,"))
            && rows[3].starts_with("c,123,,,invalid,")
    );
    assert!(audit.err.ends_with(
        "4 puzzles: 3 unique, 1 invalid; 2 of 3 stated solutions wrong (engine: kernel)\n"
    ));

    let records = json_lines(&pipe(&input, &["check", "--format", "json"]).out);
    assert_eq!(
        (&records[1]["id"], &records[1]["columns"]),
        (&json!("b"), &json!({ "solution": wrong, "verdict": "x, y" }))
    );
    pipe(format!("{PUZZLE}:1:{wrong}"), &["check"]).exits(1);
    pipe(format!("{{\"quiz\": \"{PUZZLE}\", \"answer\": \"{wrong}\"}}"), &["check"]).exits(1);
}

#[test]
fn input_text_stays_text() {
    let input = format!("=a,puzzle,b,c\n=1+1,{},@x,-1.5\n", PUZZLE.replace('.', "-"));
    assert_eq!(
        pipe(input, &["show", "--format", "csv"]).out,
        format!("'=a,puzzle,b,c,verdict,error,warnings\n'=1+1,{PUZZLE},'@x,-1.5,,,\n")
    );

    let shown = pipe(
        format!("id,puzzle\n\u{9b}2J,{}\x1b[2J\n", &PUZZLE[4..]),
        &["show", "--format", "json"],
    )
    .exits(2);
    assert!(!(shown.out + &shown.err).contains(['\x1b', '\u{9b}']));
}

#[test]
fn a_mistyped_file_name_is_not_taken_for_a_puzzle() {
    for name in [
        "puzzle.txt",
        "17-clue",
        "data/2024-01-15_0001.csv",
        "0000000000000001.sdk",
        "../../../../../../x",
    ] {
        run(&["solve", name]).exits(2).says("no such file");
    }
    run(&["solve", "puzzles"]).exits(2).says("folder");
}

#[test]
fn a_file_or_puzzle_in_the_wrong_place_is_pointed_to_the_right_one() {
    run(&["puzzles/hard.txt"]).exits(2).says("put 'solve' before it");
    assert_eq!(
        pipe(run(&["encode", PUZZLE]).out, &["solve"]).exits(2).says("this is a formula").out,
        ""
    );
    pipe("s SATISFIABLE\nv 1 -2 3 -4 5 0\n", &["solve"]).exits(2).says("satdoku decode");
}

#[test]
fn the_overview_and_the_table_fit_a_terminal() {
    let help = run(&["--help"]).exits(0).out;
    let table = run(&["compare", PUZZLE]).exits(0).out;
    for line in help.split("Options:").next().unwrap().lines().chain(table.lines()) {
        assert!(line.len() <= 80, "{line}");
    }
}

#[test]
fn help_completions_and_the_man_page_cover_every_command() {
    let help = run(&["--help"]).exits(0).out;
    let completions = run(&["completions", "bash"]).exits(0).out;
    let man = run(&["man"]).exits(0).out;
    for command in [
        "solve", "check", "count", "forced", "show", "diagnose", "minimize", "generate", "prove",
        "verify", "encode", "decode", "explain", "compare",
    ] {
        assert!(help.contains(&format!("satdoku {command} ")), "{command}");
        assert!(completions.contains(command), "{command}");
        assert!(man.contains(&command.to_uppercase()), "{command}");
    }
}

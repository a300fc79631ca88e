//! Messages are few, true and useful.

use serde_json::json;

use crate::support::{PUZZLE, pipe, run};

#[test]
fn a_wrong_file_gives_a_few_errors_and_a_count() {
    let shown = pipe(format!("{}\n", &PUZZLE[1..]).repeat(2_000), &["show"])
        .exits(2)
        .says("1995 more errors");
    assert_eq!((shown.err.matches("error:").count(), shown.out.lines().count()), (5, 2_000));
}

#[test]
fn forced_cells_of_many_puzzles_bring_one_note() {
    let forced =
        pipe(format!("{}\n", ".".repeat(81)).repeat(50), &["forced", "-f", "csv"]).exits(0);
    assert_eq!(forced.err, "50 puzzles: 50 with cells left open; --by exact goes further\n");
}

#[test]
fn rule_text_is_unapplied_only_if_it_says_more() {
    let is_doubted = |text: &str| {
        let grid = vec![vec![json!({}); 4]; 4];
        let mut data = json!({ "size": 4, "grid": grid, "ruleset": text, "antiknight": true });
        data["killercage"] = json!([{ "cells": ["R1C1", "R1C2"], "value": "3" }]);
        data["difference"] = json!([{ "cells": ["R2C1", "R2C2"] }]);
        pipe(data.to_string(), &["show", "-f", "json"]).exits(0).json().get("unapplied").is_some()
    };
    for text in [
        "Normal sudoku rules apply.",
        "Place the digits 1-4 once each in every row, column and 2x2 box.",
        "Digits in a cage sum to the small number in its corner. Digits cannot repeat in a cage.",
        "Cells a knight's move apart can't contain the same digit.",
        "A white dot joins consecutive digits. Not all dots are given.",
    ] {
        assert!(!is_doubted(text), "{text}");
    }
    for text in [
        "Normal sudoku rules do not apply.",
        "Digits may repeat in a cage.",
        "Digits in a cage multiply to the small number.",
        "A white dot joins consecutive digits. All dots are given.",
        "A white dot joins digits that differ by 2.",
        "Digits along a thermometer increase from the bulb.",
        "Digits cannot repeat along a diagonal.",
    ] {
        assert!(is_doubted(text), "{text}");
    }
}

#[test]
fn grids_past_the_size_limit_are_told_so() {
    for size in [72, 81, 144] {
        let row = |start: usize| {
            Vec::from_iter((0..size).map(|k| ((start + k) % (size + 1)).to_string())).join(" ")
        };
        pipe(Vec::from_iter((0..size).map(row)).join("\n"), &["show"])
            .exits(2)
            .says("past the limit of 64x64");
    }
}

#[test]
fn suggestions_know_what_setters_type() {
    for (typed, meant) in [
        ("white r1c1 r1c2", "\"difference\"?"),
        ("kropki r1c1 r1c2", "\"difference\" or \"ratio\"?"),
        ("killer 3 r1c1 r1c2", "\"cage\"?"),
        ("antiknight", "\"anti-knight\"?"),
        ("thermo r1c1 r1c2", "\"thermometer\"?"),
        ("sandwhich 5 r1c1-r1c9", "\"sandwich\"?"),
    ] {
        run(&["count", PUZZLE, "--rule", typed]).exits(2).says(meant);
    }
}

#[test]
fn the_rule_option_takes_every_line_of_a_rules_file() {
    let empty = ".".repeat(16);
    for lines in [
        &["marks r1c1 1 2"][..],
        &["no-regions"],
        &["region r1c1-r1c4", "region r2c1 r2c2 r3c1 r3c2"],
        &["no-xv except marked", "v r1c1 r1c2 # a remark"],
        &["box 1x4", "size 4", "symbols WORD"],
    ] {
        let mut arguments = vec!["show", &empty, "-f", "rules"];
        arguments.extend(lines.iter().flat_map(|line| ["--rule", line]));
        let file = format!("satdoku 1\n{empty}\n{}\n", lines.join("\n"));
        assert_eq!(
            run(&arguments).exits(0).out,
            pipe(file, &["show", "-f", "rules"]).out,
            "{lines:?}"
        );
    }
    assert_eq!(run(&["generate", "--rule", "size 4", "-f", "line"]).out.len(), 17);
    run(&["show", &empty, "--rule", "size 4", "--box", "3x3"]).exits(2).says("do not make size 4");
}

#[test]
fn a_rule_about_regions_says_nothing_without_any() {
    run(&["show", "tests/data/inputs-2/size-5-rule-needs-boxes.txt"])
        .says("region-sum says nothing");
}

#[test]
fn a_line_of_81_cells_between_bars_is_a_puzzle() {
    let triads =
        Vec::from_iter((0..81).step_by(3).map(|start| &PUZZLE[start..start + 3])).join("|");
    assert_eq!(pipe(triads, &["show", "-f", "line"]).out, format!("{PUZZLE}\n"));
}

#[test]
fn a_command_mistaken_for_another_points_the_way() {
    run(&["verify", "puzzles/hard.txt"])
        .exits(2)
        .says("this is a file; verify takes a folder that prove wrote");
    run(&["verify", "missing"]).exits(2).says("missing: no such folder");
    run(&["encode", "puzzles/hard.txt", "hard.cnf"]).exits(2).says("use -o hard.cnf");
}

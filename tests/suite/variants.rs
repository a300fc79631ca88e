//! Reading variant puzzles, and what their rules mean.

use satdoku::{Grid, Puzzle};
use serde_json::{Value, json};

use crate::support::{PUZZLE, Run, SOLUTION, pipe, run, text};

/// Worked out from the rules' descriptions against this solution:
///
/// ```text
/// 874 591 326
/// 312 764 589
/// 965 823 714
/// 729 148 653
/// 143 675 298
/// 658 932 147
/// 587 319 462
/// 496 257 831
/// 231 486 975
/// ```
#[test]
fn rules_mean_what_they_say() {
    let pairs = [
        ("cage 15 r1c1 r1c2", "cage 16 r1c1 r3c4"),
        ("extra-region r1c1 r2c2", "extra-region r1c1 r3c4"),
        ("odd r1c2", "odd r1c1"),
        ("even r1c1", "even r1c2"),
        ("minimum r2c2 r2c3", "minimum r2c3"),
        ("maximum r1c1 r1c2", "maximum r1c2"),
        ("difference r1c1 r1c2", "difference 2 r1c1 r1c2"),
        ("ratio 3 r2c1 r3c1", "ratio r2c1 r3c1"),
        ("x r1c5 r1c6", "x r1c7 r1c8"),
        ("v r1c7 r1c8", "v r1c5 r1c6"),
        ("quadruple 7 7 r2c1 r2c4 r1c2 r1c1", "quadruple 7 7 r1c1 r1c2 r2c1 r2c2"),
        ("clone r1c1 r1c2 = r3c4 r2c4", "clone r1c1 r1c2 = r2c4 r3c4"),
        ("arrow r1c1 r1c2 r2c2", "arrow r1c2 r1c1 r2c2"),
        ("arrow r2c2 r2c3 = r1c3 r1c1", "arrow r2c3 r2c2 = r1c3 r1c1"),
        ("thermometer r2c2-r2c4", "thermometer r1c1 r3c4"),
        ("slow-thermometer r1c1 r3c4 r3c1", "slow-thermometer r1c1 r1c2"),
        ("palindrome r1c2 r1c3 r2c4", "palindrome r1c1-r1c3"),
        ("between r1c1-r1c3", "between r1c1 r3c4 r1c3"),
        ("lockout r1c1 r1c5 r1c3", "lockout 5 r1c1 r1c5 r1c3"),
        ("lockout r1c1 r1c3", "lockout r1c1-r1c3"),
        ("renban r2c1-r2c3", "renban r1c1-r1c3"),
        ("whispers 5 r1c1 r2c1 r3c1", "whispers 6 r1c1 r2c1 r3c1"),
        ("region-sum r2c2 r2c3 r1c3 r2c4", "region-sum r2c3 r1c3 r2c4"),
        ("entropic r2c2 r1c3 r1c2 r2c1", "entropic r1c1 r2c2 r1c2"),
        ("modular r2c1-r2c3", "modular r1c1-r1c3"),
        ("nabner r1c1 r2c1 r2c2", "nabner r1c1 r2c1 r1c2"),
        ("double-arrow r2c2 r1c1 r1c2", "double-arrow r1c1 r2c2 r1c2"),
        ("zipper r2c2 r1c1 r1c2", "zipper r2c2 r1c1 r2c1 r1c2"),
        ("row-indexer r3c3 r1c6", "row-indexer r1c1"),
        ("column-indexer r5c1 r5c3", "column-indexer r1c1"),
        ("box-indexer r4c4", "box-indexer r1c1"),
        ("little-killer 14 r1c3-r3c1", "little-killer 13 r1c3-r3c1"),
        ("sandwich 0 r1c1-r1c9", "sandwich 9 r1c1-r1c9"),
        ("x-sum 6 r2c1-r2c9", "x-sum 6 r2c9-r2c1"),
        ("skyscraper 2 r1c1-r1c9", "skyscraper 3 r1c1-r1c9"),
        ("sum 5 2*r1c1 -r1c2 -r1c3", "sum 5 r1c1 -r1c2 -r1c3"),
        ("pairs 8:7 7:4 r1c1-r1c3", "pairs 7:8 7:4 r1c1-r1c3"),
    ];
    let solution: Grid = SOLUTION.parse::<Puzzle>().unwrap().givens().clone();
    let holds = |rule: &str| {
        format!("satdoku 1\nsize 9\n{rule}").parse::<Puzzle>().unwrap().judge(&solution).is_ok()
    };
    let wrong: Vec<_> =
        pairs.iter().filter(|(kept, broken)| !holds(kept) || holds(broken)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn whole_grid_rules_leave_the_known_numbers_of_4x4_grids() {
    let count = |rule| {
        run(&["count", "................", "--rule", rule])
            .says(&format!("rules applied: {rule}"))
            .out
    };
    assert_eq!(
        ["diagonal", "anti-knight", "anti-king", "disjoint-groups"].map(count),
        ["48\n", "24\n", "0\n", "168\n"]
    );
}

#[test]
fn faults_in_a_rules_file_name_their_line() {
    let cases = [
        ("thermomter r1c1 r1c2", "did you mean \"thermometer\""),
        ("This is a remark", "\"This\" is not a rule"),
        ("cage 15 r1c1 r1c10", "outside the 9x9 grid"),
        ("cage 15 r1c1 c1r2", "is not a cell"),
        ("cage 150 r1c1 r1c2", "the total is 150, expected 1 to 18"),
        ("cage 99999999999 r1c1", "not a number that fits"),
        ("cage 3 r1c1 r1c1", "listed twice"),
        ("sandwich 10 r1c1-r1c8", "expected 9"),
        ("little-killer 10 r2c2-r4c4", "edge to edge"),
        ("renban r1c1-r2c3", "not along a row"),
        ("sum 5 1000*r1c1", "sum of the weights"),
        ("anti-king r1c1", "expected 0"),
        ("region r1c1-r1c3", "region 1 has 3 cells"),
        ("r1c1=5", "givens belong in the grid"),
    ];
    for (rule, fault) in cases {
        pipe(format!("satdoku 1\n{PUZZLE}\n{rule}\n"), &["check"])
            .exits(2)
            .says("line 3")
            .says(fault);
    }
    pipe("satdoku 1\nbox 2x3\nbox 3x2", &["check"]).exits(2).says("line 2 has set the box already");
    pipe("satdoku 1\nsize 4\nno-regions\nregion r1c1-r1c4", &["check"]).exits(2).says("line 4");
    pipe("satdoku 1\nsize 4\nregion r1c1-r1c4\nno-regions", &["check"]).exits(2).says("line 4");
    pipe("satdoku 2\nsize 9", &["check"]).exits(2).says("not version \"2\"");
}

#[test]
fn a_rule_without_the_first_line_gives_no_verdict() {
    for stray in ["no-regions", "non-consecutive except marked", "box 1x9"] {
        assert_eq!(
            pipe(format!("{PUZZLE}\n{stray}\n"), &["check"]).exits(2).says("satdoku 1").out,
            ""
        );
    }
    for puzzle in [format!("{PUZZLE}\n"), run(&["show", PUZZLE]).out] {
        for rule in ["cage 15 r1c1 r1c2\n", "anti-knight\n", "x r1c1 r1c2\n"] {
            for input in [format!("{puzzle}{rule}"), format!("{rule}{puzzle}")] {
                assert_eq!(pipe(input, &["check"]).exits(2).says("\"satdoku 1\"").out, "");
            }
        }
    }
}

/// A 4x4 in the f-puzzles format, with more keys and a first cell.
fn fpuzzle(mut keys: Value, first_cell: Value) -> Run {
    keys["size"] = 4.into();
    keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    keys["grid"][0][0] = first_cell;
    pipe(keys.to_string(), &["show", "--format", "json"])
}

#[test]
fn fpuzzles_keys_become_rules() {
    let line = json!([{ "lines": [["R1C1", "R1C2", "R2C3"], ["R4C4"]] }]);
    let cases = [
        (json!({ "diagonal+": true, "antiking": false, "odd": null, "arrow": [] }), "diagonal+"),
        (
            json!({
                "killercage": [
                    { "cells": ["R1C1", "R1C2"], "value": "5" },
                    { "cells": ["R2C1"], "value": "0" },
                ],
            }),
            "cage 5 r1c1 r1c2|cage r2c1",
        ),
        (
            json!({
                "minimum": [
                    { "cell": "R1C1" },
                    { "cell": "R1C3" },
                    { "cell": "R4C4" },
                    { "cell": "R1C2" },
                ],
            }),
            "minimum r4c4|minimum r1c1 r1c2 r1c3",
        ),
        (
            json!({
                "xv": [{ "cells": ["R1C1", "R1C2"], "value": "v" }, { "cells": ["R2C1", "R2C2"] }],
                "negative": ["xv"],
            }),
            "v r1c1 r1c2|no-xv except r1c1 r1c2",
        ),
        (
            json!({
                "ratio": [{ "cells": ["R1C1", "R1C2"], "value": 3 }],
                "nonconsecutive": true,
                "negative": ["ratio"],
            }),
            "ratio 3 r1c1 r1c2|non-consecutive except r1c1 r1c2|no-ratio 3 except r1c1 r1c2",
        ),
        (json!({ "negative": ["ratio", "foglight"] }), "no-ratio 2"),
        (
            json!({
                "arrow": [
                    { "cells": ["R1C1"], "lines": [["R1C1", "R1C2"], ["R1C1", "R2C1", "R3C1"]] },
                ],
            }),
            "arrow r1c1 = r1c2|arrow r1c1 = r2c1 r3c1",
        ),
        (json!({ "clone": [{ "cells": ["R1C1"], "cloneCells": ["R3C3"] }] }), "clone r1c1 = r3c3"),
        (
            json!({
                "quadruple": [{ "cells": ["R2C2", "R2C3", "R3C2", "R3C3"], "values": [1, 1] }],
            }),
            "quadruple 1 1 r2c2 r2c3 r3c2 r3c3",
        ),
        (
            json!({ "littlekillersum": [{ "cell": "R0C4", "direction": "DL", "value": "6" }] }),
            "little-killer 6 r1c3-r3c1",
        ),
        (
            json!({ "sandwichsum": [{ "cell": "R2C5", "value": "0" }, { "cell": "R3C0" }] }),
            "sandwich 0 r2c4-r2c1",
        ),
        (
            json!({
                "xsum": [{ "cell": "R5C1", "value": "3" }],
                "skyscraper": [{ "cell": "R0C2", "value": "2" }],
            }),
            "x-sum 3 r4c1-r1c1|skyscraper 2 r1c2-r4c2",
        ),
        (
            json!({ "whispers": line, "nabner": line }),
            "whispers 2 r1c1 r1c2 r2c3|nabner r1c1 r1c2 r2c3",
        ),
        (
            json!({ "modularline": line, "doublearrow": line }),
            "modular r1c1 r1c2 r2c3|double-arrow r1c1 r1c2 r2c3",
        ),
        (
            json!({ "renban": [{ "lines": [["R1C1", "R1C2", "R2C2", "R1C1"]] }] }),
            "renban r1c1 r1c2 r2c2",
        ),
        (
            json!({
                "boxindexer": [{ "cells": ["R1C1"] }],
                "extraregion": [{ "cells": ["R1C1", "R3C3"] }],
            }),
            "box-indexer r1c1|extra-region r1c1 r3c3",
        ),
    ];
    for (keys, rules) in cases {
        assert_eq!(
            fpuzzle(keys, json!({})).exits(0).json()["rules"],
            json!(rules.split('|').collect::<Vec<_>>())
        );
    }
}

#[test]
fn only_givens_and_given_marks_are_clues() {
    let first = |cell| fpuzzle(json!({}), cell).exits(0).json();
    assert_eq!(first(json!({ "value": 3, "given": true }))["puzzle"][0], 3);
    assert_eq!(first(json!({ "value": 3, "centerPencilMarks": [1] })), first(json!({})));
    assert_eq!(first(json!({ "value": 3, "given": 0 })), first(json!({})));
    assert_eq!(first(json!({ "givenPencilMarks": [1, 2] }))["candidates"][0], json!([1, 2]));
}

#[test]
fn the_ends_of_a_lockout_line_of_fpuzzles_differ_by_half_the_size() {
    let line = json!({ "lockout": [{ "lines": [["R1C1", "R1C2", "R2C3"]] }] });
    let rules = &fpuzzle(line, json!({})).exits(0).json()["rules"];
    assert_eq!(*rules, json!(["lockout 2 r1c1 r1c2 r2c3"]));
}

#[test]
fn what_could_hide_a_rule_is_refused_or_flagged() {
    let refused = [
        (json!({ "lockin": [{ "lines": [] }] }), "\"lockin\" is not supported"),
        (json!({ "antiqueen": true }), "\"antiqueen\" is not supported"),
        (json!({ "negative": ["difference"] }), "\"difference\" is not supported"),
        (json!({ "odd": [{ "cell": "R5C1" }] }), "odd 1: r5c1 is outside"),
        (json!({ "killercage": [{ "cells": ["R1C1"], "value": "-3" }] }), "not a whole number"),
        (json!({ "sandwichsum": [{ "cell": "R1C1", "value": "2" }] }), "not just outside"),
    ];
    for (keys, fault) in refused {
        fpuzzle(keys, json!({})).exits(2).says(fault);
    }
    fpuzzle(json!({}), json!({ "region": 1 })).exits(2).says("region 1 has 3 cells");

    let drawing = json!([{ "lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban" }]);
    fpuzzle(json!({ "line": drawing }), json!({ "c": "#ccc" }))
        .exits(0)
        .says("Not applied: drawings (1 line, 1 shaded cell)");
    fpuzzle(json!({ "ruleset": "Odd digits lie." }), json!({}))
        .exits(0)
        .says("Not applied: Odd digits lie");
    fpuzzle(json!({ "killercage": [{ "cells": ["R1C1"], "value": "<5" }] }), json!({}))
        .exits(0)
        .says("Not applied: the label \"<5\"");
    assert_eq!(fpuzzle(json!({ "line": drawing, "renban": drawing }), json!({})).err, "");
}

#[test]
fn links_are_unpacked_in_all_their_forms() {
    let payload = text("tests/data/killer.payload").trim().to_owned();
    assert!(payload.contains('+'));
    let expected = run(&["show", "puzzles/killer.txt", "--format", "json"]).json()["rules"].clone();
    let links = [
        payload.clone(),
        format!(
            "https://www.f-puzzles.com/?load={}",
            payload.replace('+', "%2B").replace('/', "%2F")
        ),
        format!("f-puzzles.com/?load={}", payload.replace('+', " ").replace('/', "-")),
        format!("https://sudokupad.app/fpuzzles{payload}?setting-nogrid=1"),
        format!("https://sudokupad.app/sudoku/fpuz{payload}"),
        format!("https://sudokupad.app/?puzzleid=fpuzzles{payload}&x=1"),
    ];
    for link in links {
        let checked = run(&["check", &link, "--format", "json"]).exits(0).json();
        assert_eq!((&checked["rules"], &checked["stated_solution_ok"]), (&expected, &true.into()));
    }
    let solution = run(&["solve", "puzzles/killer.txt", "--format", "line"]).out;
    for table in [
        format!("name\tlink\tsolution\nkiller\t{payload}\t{solution}"),
        format!("Try {payload} today"),
    ] {
        assert_eq!(pipe(table, &["check", "--format", "json"]).exits(0).json()["rules"], expected);
    }
    run(&["check", &payload[..payload.len() / 2]]).exits(2).says("cut short");
    run(&["check", "https://sudokupad.app/abc123"]).exits(2).says("short link").says("Export");
    run(&["check", "https://sudokupad.app/sclN4IgzglgXgpiBcBO"]).exits(2).says("only as drawings");
    run(&["check", "tests/data/bomb.payload"]).exits(2).says("larger than the limit of 4 MiB");
}

#[test]
fn diagnosis_counts_rules_as_clues() {
    let broken = "satdoku 1\nsize 6\nodd r6c6\ncage 3 r1c1 r1c2\nthermometer r2c1 r2c2 r1c2\n";
    let found = pipe(broken, &["diagnose", "--format", "json"]).exits(1).json();
    assert_eq!(found["conflict"], json!(["cage 3 r1c1 r1c2", "thermometer r2c1 r2c2 r1c2"]));
    assert_eq!(found["suspects"], found["conflict"]);
    let spare = run(&["diagnose", PUZZLE, "--rule", "arrow r1c1 r1c2 r2c2"]).exits(0).out;
    assert!(spare.contains("redundant") && spare.contains("arrow r1c1 = r1c2 r2c2"));
}

#[test]
fn two_slips_in_a_killer_take_two_removals() {
    let broken = "satdoku 1\nsize 4\ncage 4 r1c1 r1c2\ncage 5 r1c3 r1c4\ncage 7 r3c1 r3c2\n\
                  cage 6 r4c1 r4c2\nodd r2c2\n";
    let found = pipe(broken, &["diagnose", "--format", "json"]).exits(1).json();
    let remove: Vec<&str> =
        found["remove"].as_array().unwrap().iter().map(|clue| clue.as_str().unwrap()).collect();
    assert_eq!((remove.len(), &found["suspects"]), (2, &json!([])));
    let mended: Vec<&str> = broken.lines().filter(|line| !remove.contains(line)).collect();
    pipe(mended.join("\n"), &["solve"]).exits(0);
}

#[test]
fn an_impossible_rule_needs_no_empty_clause() {
    let impossible = [PUZZLE, "--rule", "cage 2 r1c1 r1c2"];
    assert!(!run(&[&["encode"], &impossible[..]].concat()).exits(0).out.contains("\n0\n"));
    assert_eq!(run(&[&["check"], &impossible[..]].concat()).out, "none\n");
}

#[test]
fn generate_honours_whole_grid_rules_and_prints_them() {
    let made =
        run(&["generate", "--rule", "anti-knight", "--box", "2x3", "--seed", "1"]).exits(0).out;
    assert_eq!(
        pipe(&made, &["diagnose", "--format", "json"]).exits(0).json()["redundant"],
        json!([])
    );
    pipe(made.replace("anti-knight", ""), &["check"]).exits(1);
}

#[test]
fn our_own_puzzles_are_unique() {
    for name in ["4x4", "6x6", "16x16", "killer", "thermo-arrow", "jigsaw", "anti-knight"] {
        assert_eq!(run(&["check", &format!("puzzles/{name}.txt")]).exits(0).out, "unique\n");
    }
}

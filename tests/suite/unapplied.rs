//! A verdict is about the whole puzzle, or it is not given.

use satdoku::{Puzzle, ReadOptions, Reader, Record};
use serde_json::{Value, json};

use crate::support::{PUZZLE, Run, Scratch, command, json_lines, path, pipe, run, text};

/// A unique 4x4, which has no solution as a Sudoku X.
const SMALL: &str = ".124.43..3121..3";
const SMALL_SOLUTION: &str = "3124243143121243";

fn example(name: &str) -> String {
    text(&format!("tests/data/inputs-3/{name}"))
}

fn records(input: &str) -> Vec<Record> {
    Reader::new(input.as_bytes(), ReadOptions::default()).map(Result::unwrap).collect()
}

fn unapplied(input: &str) -> Vec<String> {
    let records = records(input);
    assert_eq!(records.len(), 1, "{input}");
    assert!(records[0].puzzle().is_ok(), "{input}: {:?}", records[0].puzzle());
    records[0].unapplied().to_vec()
}

fn strings(list: &Value) -> Vec<String> {
    serde_json::from_value(list.clone()).unwrap_or_default()
}

#[test]
fn every_example_gives_what_is_expected() {
    let mut refused = Vec::new();
    for case in json_lines(&example("expected.jsonl")) {
        let scratch = Scratch::new();
        let mut arguments = strings(&case["args"]);
        if let Some(folder) = arguments.iter_mut().find(|argument| *argument == "proof") {
            *folder = scratch.path("proof");
        }
        let output = command(&[])
            .args(&arguments)
            .current_dir(path("tests/data/inputs-3"))
            .output()
            .unwrap();
        let Run { out, err, code } = output.into();
        let all = format!("{out}{err}");
        if code == 2 && strings(&case["either"]).iter().any(|word| all.contains(word)) {
            refused.push(arguments.join(" "));
            continue;
        }

        let context = format!("{arguments:?}: {all}");
        assert!(
            case["exit"].as_array().unwrap().contains(&code.into()),
            "exit {code} from {context}"
        );
        assert!(case.get("stdout").is_none_or(|lines| out.lines().eq(strings(lines))), "{context}");
        assert!(strings(&case["mentions"]).iter().all(|word| all.contains(word)), "{context}");
        assert!(!strings(&case["lacks"]).iter().any(|word| all.contains(word)), "{context}");
        for (name, value) in case["fields"].as_object().into_iter().flatten() {
            assert_eq!(&json_lines(&out)[0][name], value, "{context}");
        }
    }
    // An example that may be refused must not go from being read to being refused unnoticed.
    let expected =
        ["count .Shape~4x4.NoBoxes.ChaosConstruction.Sum~3~CC4.~R1C1_1~R1C2_2~R1C3_3~R2C1_2"];
    assert_eq!(refused, expected);
}

#[test]
fn no_command_gives_a_plain_answer_for_half_a_puzzle() {
    let input = example("prose-rule.json");
    let commands = [
        "solve",
        "solve --all",
        "check",
        "count",
        "forced",
        "hint",
        "hint --all",
        "rate",
        "diagnose",
        "minimize",
        "canonical",
        "duplicates",
        "show",
        "encode",
        "explain",
        "compare",
    ];
    for line in commands {
        let arguments: Vec<&str> = line.split(' ').collect();
        let ran = pipe(&input, &arguments).exits(3);
        assert!((ran.out + &ran.err).contains("Not applied: Digits may not repeat"), "{line}");
        pipe(&input, &[&arguments[..], &["--ignore-unknown"]].concat())
            .exits(0)
            .says("Digits may not repeat");
    }
}

#[test]
fn the_verdict_is_unknown_in_every_format() {
    let unique = example("prose-rule.json");
    let unsolvable = format!("Sudoku X\n11{}\n", &SMALL[2..]);
    let ambiguous = example("drawing-only.json");
    for (input, applied) in [(&unique, "unique"), (&unsolvable, "none"), (&ambiguous, "multiple")] {
        for line in
            ["solve", "solve --all", "check", "count", "hint", "rate", "diagnose", "minimize"]
        {
            let printed = |format: &str| {
                let arguments: Vec<&str> = line.split(' ').chain(["-f", format]).collect();
                pipe(input, &arguments).exits(3)
            };
            let fields = printed("json").json();
            assert_eq!(
                [&fields["verdict"], &fields["applied_verdict"]],
                ["unknown", applied],
                "{line}"
            );
            assert_eq!(strings(&fields["unapplied"]).len(), 1, "{line}");

            let table = printed("csv").out;
            let (header, row) = table.split_once('\n').unwrap();
            assert!(header.ends_with(",applied_verdict,unapplied"), "{line}: {header}");
            assert!(
                row.contains(",unknown,") && row.matches(&format!(",{applied},")).count() == 1,
                "{line}: {row}"
            );

            let word = printed("line").out;
            assert!(
                !["unique", "none", "multiple"].iter().any(|verdict| word.starts_with(verdict)),
                "{line}: {word}"
            );
        }
    }
}

#[test]
fn a_setters_link_gets_its_solution_and_one_sentence() {
    let solved = pipe(example("prose-with-solution.json"), &["solve", "-f", "line"]).exits(0);
    assert_eq!(solved.out.trim(), SMALL_SOLUTION);
    assert_eq!(solved.err.lines().count(), 1, "{}", solved.err);
    assert!(!solved.err.contains("warning"));

    let wrong = example("prose-with-solution.json").replace("[3, 1, 2, 4, 2", "[1, 3, 2, 4, 2");
    assert_eq!(pipe(wrong, &["solve", "-f", "line"]).exits(3).out.trim(), SMALL_SOLUTION);
}

#[test]
fn unapplied_parts_survive_every_format_that_holds_rules() {
    let titled = format!(
        "satdoku 1\ntitle Fog #2 — “thick”\nauthor A. N. Other\n{SMALL}\n\
         unapplied Red cells #1 lie.\n"
    );
    let names = [
        "prose-rule.json",
        "drawing-only.json",
        "field-even-cells.json",
        "titled-x.txt",
        "sudoku-bench-row.jsonl",
    ];
    for input in names.map(example).into_iter().chain([titled]) {
        let original = &records(&input)[0];
        let mut passed = input.clone();
        for format in ["rules", "json", "link", "json", "fpuzzles", "rules", "link"] {
            passed = pipe(&passed, &["show", "-f", format]).exits(0).out;
            let copy = &records(&passed)[0];
            assert_eq!(copy.puzzle(), original.puzzle(), "{format}: {passed}");
            assert_eq!(copy.unapplied(), original.unapplied(), "{format}: {passed}");
            assert!(copy.is_partial());
            assert!(
                original.title().is_none_or(|title| copy.title() == Some(title)),
                "{format}: {passed}"
            );
            assert!(
                original.author().is_none_or(|author| copy.author() == Some(author)),
                "{format}: {passed}"
            );
        }
        for format in ["svg", "html"] {
            assert!(
                pipe(&input, &["show", "-f", format]).exits(3).out.contains("Not applied"),
                "{format}: {input}"
            );
        }
    }
}

#[test]
fn vouching_for_a_part_does_not_erase_it() {
    let input = json!({ "puzzle": SMALL, "thermos": [["r1c1", "r1c2"]] }).to_string();
    pipe(&input, &["check"]).exits(2).says("--ignore-unknown");
    let kept = pipe(&input, &["show", "-f", "rules", "--ignore-unknown"]).exits(0).out;
    assert!(pipe(kept, &["check"]).exits(3).out.contains("thermos"));
}

#[test]
fn a_certificate_names_what_was_left_out() {
    let scratch = Scratch::new();
    let folder = scratch.path("proof");
    pipe(example("prose-rule.json"), &["prove", "-o", &folder]).exits(3);
    assert!(scratch.names().is_empty());

    pipe(example("prose-rule.json"), &["prove", "-o", &folder, "--ignore-unknown"]).exits(0);
    assert_eq!(
        satdoku::verify(&folder).unwrap().unapplied,
        ["Digits may not repeat along the main diagonals."]
    );
    assert!(run(&["verify", &folder]).exits(0).out.contains("main diagonals"));
    run(&["check", &scratch.path("proof/certificate.json")]).exits(3);
}

#[test]
fn formulas_and_models_of_half_a_puzzle_are_not_passed() {
    let scratch = Scratch::new();
    let puzzle = scratch.write("puzzle", &example("prose-rule.json"));
    let formula = run(&["encode", &puzzle]).exits(3).out;
    assert!(formula.starts_with("c not applied: Digits may not repeat"));
    let audit = pipe(formula, &["audit", "-", "--puzzle", &puzzle, "-f", "json"]).exits(3).json();
    assert_eq!([&audit["verdict"], &audit["applied_verdict"]], ["unknown", "correct"]);
    let decode = ["decode", "-", "--puzzle", &puzzle, "--numbering", "rcd", "-f", "line"];
    assert_eq!(
        pipe(example("units-answer.txt"), &decode).exits(3).says("Not applied").out.trim(),
        SMALL_SOLUTION
    );
}

#[test]
fn parsing_a_puzzle_cannot_drop_a_part() {
    let error = example("prose-rule.json").parse::<Puzzle>().unwrap_err();
    assert!(error.message().contains("main diagonals"));
    assert_eq!(example("prose-stock.json").parse::<Puzzle>(), SMALL.parse());
}

#[test]
fn a_puzzle_with_unapplied_parts_is_not_dropped_as_a_duplicate() {
    let table = format!("puzzle,title\n{SMALL},one\n{SMALL},Sudoku X\n{SMALL},three\n");
    let kept = pipe(table, &["duplicates", "--drop"]).exits(3).out;
    assert!(kept.contains("one") && kept.contains("Sudoku X") && !kept.contains("three"), "{kept}");
}

/// The field beside a 9x9 in JSON Lines and in CSV. It comes after plain rows, which start the fast
/// paths.
fn beside_a_grid(name: &str, value: &Value) -> [Record; 2] {
    let line = |value: &Value| json!({ "puzzle": PUZZLE, name: value }).to_string() + "\n";
    let lines = line(&json!("")).repeat(20) + &line(value);
    let cell = value.as_str().map_or_else(|| value.to_string(), str::to_owned).replace('"', "\"\"");
    let table =
        format!("puzzle,{name}\n{}{PUZZLE},\"{cell}\"\n", format!("{PUZZLE},\n").repeat(20));
    [lines, table].map(|input| records(&input).pop().unwrap())
}

#[test]
fn a_field_that_could_state_a_rule_is_unapplied() {
    let fields = json!({
        "even_cells": ["r1c1"],
        "oddCells": [[0, 1]],
        "anti_queen": true,
        "killer_cage_list": [{ "sum": 3, "cells": [0, 1] }],
        "white_dots": "r1c1-r1c2",
        "sum_clues": [[3, 0, 1]],
        "visual_elements": [{ "type": "lines", "color": "green" }],
        "extras": [{ "kind": "thermo", "path": [0, 1] }],
        "tags": ["hard", "windoku"],
        "special_rules": "Red cells lie.",
        "title": "Daily Killer Sudoku 7",
        "is_x": true,
        "task": "killer_sudoku",
        "groups": [{ "cells": [2, 3], "total": 5 }],
        "shaded": ["r1c3"],
        "description": "Digits in the corners must be prime.",
    });
    for (name, value) in fields.as_object().unwrap() {
        for record in beside_a_grid(name, value) {
            assert!(record.is_partial(), "{name}: {record:?}");
        }
    }
}

#[test]
fn ordinary_fields_stay_ordinary() {
    let fields = json!({
        "fill_ratio": 0.4,
        "moves": ["r1c1=8", "r1c2=7"],
        "steps": [{ "technique": "naked pair", "cells": ["r1c1", "r1c2"] }],
        "tags": ["easy", "x-wing"],
        "clue_positions": [[0, 4], [0, 5]],
        "max_depths": [1, 2, 3],
        "techniques": ["Skyscraper", "X-Wing"],
        "trace": [{ "technique": "Skyscraper", "cells": ["r1c3"] }],
        "name": "King of the hill",
        "constraints": "standard",
        "rules": "Fill the grid so that every row, every column, \
                  and every 3x3 box contains the digits 1 through 9.",
        "hint": "Even if it is hard, you must fill all cells. Numbers must be greater than 0.",
        "is_valid": true,
        "x_wing": true,
        "diagonal_symmetry": true,
        "anti_queen": false,
        "title": "Minimum Sudoku 7",
        "prompt": "Each row, column and 3x3 region must contain the digits between 1 and 9.",
    });
    for (name, value) in fields.as_object().unwrap() {
        for record in beside_a_grid(name, value) {
            assert!(record.puzzle().is_ok() && record.unapplied().is_empty(), "{name}: {record:?}");
        }
    }
}

#[test]
fn a_map_of_regions_under_any_name_is_unapplied() {
    let map = "0001021122312333";
    for input in [
        json!({ "puzzle": SMALL, "layout": map }).to_string(),
        json!({ "puzzle": SMALL, "type": map }).to_string(),
        json!({ "puzzle": SMALL, "layout": { "map": map } }).to_string(),
        format!("puzzle,layout\n{SMALL},{map}\n"),
        format!("{SMALL} {map}\n"),
    ] {
        assert!(unapplied(&input)[0].contains(map), "{input}");
    }
}

#[test]
fn a_title_counts_for_the_puzzles_under_it() {
    let partial =
        |input: String| -> Vec<bool> { records(&input).iter().map(Record::is_partial).collect() };
    assert_eq!(partial(format!("Sudoku X\n{PUZZLE}\n{PUZZLE}\n{PUZZLE}\n")), [true; 3]);
    assert_eq!(partial(format!("# Anti-Knight\nGrid 1\n{SMALL}\nGrid 2\n{SMALL}\n")), [true; 2]);
    assert_eq!(
        partial(format!("Easy\n{SMALL}\nWindoku\n{SMALL}\nHard\n{SMALL}\n")),
        [false, true, false]
    );
    assert_eq!(
        partial(format!("Jigsaw\n{SMALL}\n{SMALL}\nClassic\n{SMALL}\n")),
        [true, true, false]
    );
    assert_eq!(
        partial(format!("{PUZZLE} one\n{PUZZLE} two\n{PUZZLE} diagonal\n")),
        [false, false, true]
    );
    assert_eq!(partial(format!("{SMALL}\nAdjacent digits must not be consecutive.\n")), [true]);
    assert_eq!(partial(format!("Top left\n{PUZZLE}\nCentre\n{PUZZLE}\n")), [true; 2]);
    assert_eq!(partial(format!("Sudoku X-wing practice\n{SMALL}\n")), [false]);
    assert_eq!(partial(format!("# Not quite a killer\nsatdoku 1\n{SMALL}\n")), [false]);
    pipe(format!("{SMALL}\n{SMALL}\nAll are Sudoku X\n"), &["check"]).exits(2).says("line 3");
}

#[test]
fn a_rule_in_the_words_around_a_grid_is_unapplied() {
    let lines = [
        "Rules: the four corners hold the same digit.",
        "Extra rule: the centre cell is not 5.",
        "Neighbours cannot be consecutive.",
        "Touching cells never differ by one.",
        "The centre box is a magic square.",
        "R1C3 + R1C4 = 5",
        "Miracle Sudoku",
        "Odd/Even",
        "XV",
        "Diagonalsudoku",
    ];
    for line in lines {
        let prompt = json!({ "prompt": format!("Solve this.\n{line}\n{PUZZLE}") }).to_string();
        assert_eq!(unapplied(&prompt).len(), 1, "{line}");
        assert_eq!(unapplied(&format!("{line}\n{PUZZLE}\n")).len(), 1, "{line}");
    }
    for line in [
        "Posted by King on Monday",
        "Middle",
        "Stuck here, is there a skyscraper?",
        "Rules: classic",
    ] {
        assert_eq!(unapplied(&format!("{line}\n{PUZZLE}\n")), [""; 0], "{line}");
    }
}

#[test]
fn csv_output_keeps_a_part_that_only_a_later_puzzle_has() {
    let table = pipe(format!("{PUZZLE}\n{PUZZLE}\n{PUZZLE} Sudoku X\n"), &["show", "-f", "csv"])
        .exits(3)
        .out;
    assert_eq!(
        records(&table).iter().map(Record::is_partial).collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn an_empty_column_of_warnings_does_not_hide_a_full_one() {
    let table =
        pipe(format!("{PUZZLE}\n{PUZZLE}\n{PUZZLE} Sudoku X\n"), &["show", "-f", "csv"]).out;
    let (header, rows) = table.split_once('\n').unwrap();
    let wider = format!("{header},satdoku_warnings\n{}", rows.replace('\n', ",late\n"));
    assert!(records(&wider)[2].is_partial(), "{wider}");
}

#[test]
fn a_rule_from_the_caller_accounts_for_its_title_or_sentence() {
    for name in ["titled-x.txt", "prose-rule.json"] {
        assert_eq!(pipe(example(name), &["check", "--rule", "diagonal"]).exits(1).out, "none\n");
        pipe(example(name), &["check", "--rule", "anti-king"]).exits(3);
    }
}

#[test]
fn givens_that_fit_only_turned_boxes_get_no_verdict() {
    let tall = format!("1.......1{}", ".".repeat(27));
    assert!(pipe(&tall, &["check"]).exits(3).out.contains("3x2"));
    assert_eq!(pipe(&tall, &["check", "--box", "2x3"]).exits(1).out, "none\n");
    assert_eq!(pipe(&tall, &["check", "--box", "3x2"]).exits(1).out, "multiple\n");
}

/// Rule lines for an empty 9x9, each with a usual way to state them.
const STATED: [(&str, &str); 14] = [
    ("", "Each row, column and 3x3 box must contain the digits 1 to 9 exactly once."),
    ("diagonal", "Digits may not repeat along the main diagonals."),
    ("anti-knight", "Cells a knight's move apart cannot contain the same digit."),
    ("non-consecutive", "Orthogonally adjacent cells cannot contain consecutive digits."),
    ("cage 3 r1c1 r1c2", "Killer: Digits in a cage must sum to the total in its top left corner."),
    ("cage r1c1 r1c2", "Normal killer rules apply."),
    ("odd r1c1", "Cells with a grey circle must be odd."),
    ("difference r1c1 r1c2", "Not all dots are given."),
    ("ratio r1c1 r1c2", "Digits joined by a black dot are in a 1:2 ratio."),
    ("x r1c1 r1c2", "Digits separated by an X sum to 10."),
    ("arrow r1c1-r1c3", "Digits may repeat along an arrow."),
    ("thermometer r1c1-r1c3", "Digits on a thermometer strictly increase from the bulb."),
    ("whispers 5 r1c1-r1c3", "Adjacent digits along a green line differ by at least 5."),
    (
        "sandwich 7 r1c1-r1c9",
        "Clues outside the grid give the sum of the digits between 1 and 9 in that row or column.",
    ),
];

fn with_rules(lines: &str) -> Puzzle {
    format!("satdoku 1\nsize 9\n{lines}\n").parse().unwrap()
}

/// Whether the text counts as read, beside this puzzle.
pub fn is_read(puzzle: &Puzzle, text: &str) -> bool {
    let mut fields = puzzle.to_json();
    fields.insert("rule_text".to_owned(), text.into());
    unapplied(&Value::from(fields).to_string()).is_empty()
}

/// Every sentence that comes from this one by a negation, another number, or an added rule.
pub fn changed_meanings(sentence: &str) -> Vec<String> {
    let words: Vec<&str> = sentence.trim_end_matches('.').split(' ').collect();
    let with_word = |position: usize, new: &str| {
        let mut words = words.clone();
        words[position] = new;
        words.join(" ")
    };
    let mut changed = Vec::new();
    for (position, word) in words.iter().enumerate() {
        changed.push(with_word(position, &format!("not {word}")));
        match word.to_lowercase().as_str() {
            "not" | "no" => changed.push(with_word(position, "")),
            "cannot" | "can't" => changed.push(with_word(position, "can")),
            _ => {}
        }
        for (at, figure) in word.match_indices(|c: char| c.is_ascii_digit()) {
            let next = (figure.parse::<u8>().unwrap() + 1) % 10;
            changed.push(with_word(position, &format!("{}{next}{}", &word[..at], &word[at + 1..])));
        }
    }
    for joint in [". ", " and ", ", ", ": ", "\n", " ("] {
        for rule in ["anti-queen", "digits in the corners are even", "except in row 1"] {
            changed.push(format!("{}{joint}{rule}", words.join(" ")));
            changed.push(format!("{rule}{joint}{sentence}"));
        }
    }
    changed
}

#[test]
fn no_change_of_meaning_passes_for_a_known_wording() {
    for (rule, sentence) in STATED {
        let puzzle = with_rules(rule);
        assert!(is_read(&puzzle, sentence), "{sentence}");
        for changed in changed_meanings(sentence) {
            assert!(!is_read(&puzzle, &changed), "{changed}");
        }
    }
}

#[test]
fn a_wording_is_known_only_where_its_rule_was_applied() {
    for (own, sentence) in &STATED[1..] {
        let keyword = own.split(' ').next().unwrap();
        let others = STATED.iter().filter(|(other, _)| !other.starts_with(keyword));
        for (other, _) in
            others.filter(|(other, _)| !(keyword == "difference" && other.starts_with("ratio")))
        {
            assert!(!is_read(&with_rules(other), sentence), "{sentence} beside {other}");
        }
    }
    assert!(!is_read(&with_rules("whispers 4 r1c1-r1c3"), STATED[12].1));
    assert!(!is_read(&with_rules("no-regions"), "Normal sudoku rules apply."));
    assert!(!is_read(&with_rules("even r1c1\ncage r1c1 r1c2"), "Even cages."));
}

//! Files of other programs are read rightly or refused by name.

use satdoku::{Puzzle, ReadOptions, Reader, Record};
use serde_json::{Value, json};

use crate::support::{PUZZLE, Run, SOLUTION, command, json_lines, path, pipe, run, text};

const EMPTY: &str = "................";

fn only(input: &str) -> Record {
    let records: Vec<Record> =
        Reader::new(input.as_bytes(), ReadOptions::default()).map(Result::unwrap).collect();
    assert_eq!(records.len(), 1, "{input}");
    records[0].clone()
}

fn example(name: &str) -> String {
    text(&format!("tests/data/inputs-2/{name}"))
}

#[test]
fn every_example_gives_what_is_expected() {
    let strings =
        |list: &Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap_or_default();
    let mut refused = Vec::new();
    for case in json_lines(&example("expected.jsonl")) {
        let output = command(&[])
            .args(strings(&case["args"]))
            .current_dir(path("tests/data/inputs-2"))
            .output()
            .unwrap();
        let Run { out, err, code } = output.into();
        let is_printed = case.get("stdout").is_none_or(|lines| out.lines().eq(strings(lines)));
        let is_mentioned = |word: &String| out.contains(word) || err.contains(word);
        if case["exit"] == code && is_printed && strings(&case["mentions"]).iter().all(is_mentioned)
        {
            continue;
        }
        let is_named = strings(&case["either"]).iter().any(|word| err.contains(word));
        assert!(code == 2 && is_named, "{}: {out}{err}", case["file"]);
        refused.push(case["file"].as_str().unwrap().to_owned());
    }
    let expected = ["grid-then-region-map.txt", "units-4x4.txt", "units-9x9.txt", "key-cages.json"];
    assert_eq!(refused, expected);
}

#[test]
fn saved_games_keep_the_players_work_apart_from_the_givens() {
    let puzzle: Puzzle = PUZZLE.parse().unwrap();
    for name in [
        "saved-game.ss",
        "export-v2-played.opensudoku",
        "plus-for-placed.txt",
        "wiki-packed-s9b.txt",
        "wiki-packed-base-32.txt",
    ] {
        let record = only(&example(name));
        assert_eq!(record.puzzle(), Ok(&puzzle), "{name}");
        assert!(
            record.position().unwrap().givens().open_count() < puzzle.givens().open_count(),
            "{name}"
        );
        assert!(record.warnings()[0].message().contains("game in progress"), "{name}");
        pipe(example(name), &["diagnose", PUZZLE, "--attempt", "-"]).exits(0);
    }
    let mistaken = example("saved-game.ss") + "E00008\n";
    assert!(pipe(mistaken, &["diagnose", PUZZLE, "--attempt", "-"]).exits(1).out.contains("r1c1"));
    pipe(example("export-v2.opensudoku").replace("version: 3", "version: 4"), &["show"])
        .exits(2)
        .says("version \"4\"");
}

#[test]
fn solo_ids_are_read_in_links_and_tables_and_their_damage_is_named() {
    let id = example("solo-jigsaw.txt").trim().to_owned();
    let link =
        format!("https://example.org/js/solo.html#{}", id.replace(':', "%3A").replace(',', "%2C"));
    for input in [link, format!("name,puzzle\nfirst,\"{id}\"\n"), format!("Game ID: {id}")] {
        assert_eq!(only(&input).puzzle(), only(&id).puzzle(), "{input}");
    }
    assert_eq!(run(&["count", "2x2k:p,_a_a__bc__a__a__,9_6a4a3c8_5c5a"]).out, "1\n");
    assert_eq!(run(&["count", "2x3:e3a3a6_2b4c2_2c4b5_2a3a6e"]).out, "1\n");
    assert_eq!(run(&["count", "3x2x:f4a1c3b4d5b2c6a3f"]).out, "1\n");
    for damaged in [&id[..id.len() - 1], id.split(',').next().unwrap(), "3x3:d9_1"] {
        pipe(damaged, &["count"]).exits(2).says("Solo id");
    }
}

#[test]
fn links_to_other_variants_are_refused_by_name() {
    for (page, name) in
        [("KillerSudoku.aspx", "killer"), ("windoku.aspx", "windoku"), ("jigsaw.aspx", "jigsaw")]
    {
        run(&["count", &format!("https://www.sudokuwiki.org/{page}?bd={PUZZLE}")])
            .exits(2)
            .says(name);
    }
    pipe(example("wiki-packed-s9b.txt").replace("S9B", "L9B"), &["count"]).exits(2).says("L9B");
    pipe(example("wiki-packed-s9b.txt").replace("5u", ""), &["count"]).exits(2).says("81 cells");
}

#[test]
fn an_unreadable_link_holds_its_place_among_links_but_is_a_title_elsewhere() {
    let good = format!("https://example.org/?bd={PUZZLE}");
    let bad = "https://example.org/play/7";
    let shown =
        pipe(format!("{bad}\n\n{bad}\n{good}\n{bad}\n"), &["show", "-f", "line"]).exits(2).out;
    assert_eq!(shown, format!("invalid\ninvalid\n{PUZZLE}\ninvalid\n"));
    pipe(format!("{bad}\n{PUZZLE}\n{PUZZLE}\n{bad}\n"), &["show"]).exits(0);
}

#[test]
fn fields_beside_a_grid_are_applied_or_named() {
    let counts = |field: Value| {
        let (name, value) = field.as_object().unwrap().iter().next().unwrap();
        let cell =
            value.as_str().map_or_else(|| value.to_string(), str::to_owned).replace('"', "\"\"");
        let table = format!("puzzle,{name}\n{EMPTY},\"{cell}\"\n");
        let objects =
            [json!({ "puzzle": EMPTY, name: value }), json!({ "puzzle": EMPTY, "meta": field })];
        objects
            .map(|object| object.to_string())
            .into_iter()
            .chain([table])
            .map(|input| pipe(input, &["count"]))
    };
    for (field, count) in [
        (json!({ "isDiagonal": true }), "48\n"),
        (json!({ "variant": "Sudoku X" }), "48\n"),
        (json!({ "sudoku_type": "Diagonal Sudoku - Easy" }), "48\n"),
        (json!({ "meta.variant": { "name": "diagonal_4x4" } }), "48\n"),
        (json!({ "metadata": { "variant": "X" } }), "48\n"),
        (json!({ "Constraints": ["diagonal+", "diagonal-"] }), "48\n"),
        (json!({ "rule": "odd r1c1; even r1c2" }), "96\n"),
        (json!({ "regions": "AAAABBBBCCCCDDDD" }), "576\n"),
        (json!({ "anti_king": false }), "288\n"),
        (json!({ "cages": [] }), "288\n"),
        (json!({ "type": "easy" }), "288\n"),
        (json!({ "ratio": 0.3 }), "288\n"),
        (json!({ "region": "Europe" }), "288\n"),
        (json!({ "rules": "Normal sudoku rules apply." }), "288\n"),
    ] {
        for run in counts(field.clone()) {
            assert_eq!(run.out, count, "{field}");
            assert!(!run.err.contains("warning"), "{field}");
        }
    }
    for field in [
        json!({ "thermos": [["r1c1", "r1c2"]] }),
        json!({ "variant": "center dot" }),
        json!({ "type": "killer_hard" }),
        json!({ "type": "anti diagonal" }),
        json!({ "box_height": 1 }),
    ] {
        for run in counts(field) {
            run.exits(2).says("--ignore-unknown");
        }
    }
    for run in counts(json!({ "rules": "Odd digits lie." })) {
        run.exits(3).says("Odd digits lie");
    }
    let wrapped = json!({ "diagonal": true, "puzzles": [EMPTY, EMPTY] }).to_string();
    assert_eq!(pipe(wrapped, &["count"]).out, "48\n48\n");
}

#[test]
fn rules_in_yaml_are_named() {
    let counted = |more: &str| pipe(example("rows.yaml") + more, &["count"]);
    for rule in [
        "anti_knight: true\n",
        "rules:\n  - diagonal\n",
        "constraints:\n- type: diagonal\n",
        "cages:\n",
    ] {
        counted(rule).exits(2).says("this is a rule");
    }
    for prose in
        ["rules: Odd digits lie.\n", "rules: |\n  Normal rules apply.\n  Odd digits lie.\n"]
    {
        counted(prose).exits(3).says("Odd digits lie");
    }
    assert_eq!(
        counted("cages: []\ntype: easy\nrules: Normal rules apply.\nauthor: unknown\n")
            .exits(0)
            .err,
        ""
    );
}

#[test]
fn rules_in_a_column_hold_in_every_row() {
    let table = format!("puzzle,rules\n{PUZZLE},\n{PUZZLE},\n{PUZZLE},anti-king\n");
    assert_eq!(pipe(&table, &["count"]).out, "1\n1\n0\n");
    assert!(!pipe(&table, &["count", "-f", "csv"]).exits(0).err.contains("drops"));
    pipe(&table, &["count", "-f", "csv", "--rule", "odd r1c2"]).says("drops the variant rules");
}

#[test]
fn unknown_rules_can_be_left_out_with_a_warning() {
    let counted =
        pipe(example("key-cages.json"), &["count", "--ignore-unknown", "-f", "json"]).json();
    assert!(counted["warnings"][0].as_str().unwrap().contains("cages"), "{counted}");
}

#[test]
fn a_field_that_is_named_must_be_there() {
    let nested =
        json!({ "sets": [{ "a": { "b": PUZZLE } }, { "a": { "c": PUZZLE } }] }).to_string();
    let shown = pipe(nested, &["show", "--field", "sets.a.b"]).exits(2).says("no field \"b\"");
    assert_eq!(shown.out, format!("{PUZZLE}\ninvalid\n"));
    for input in [example("field-column.csv"), PUZZLE.to_owned()] {
        assert_eq!(pipe(input, &["show", "--field", "middle"]).exits(2).says("\"middle\"").out, "");
    }
    pipe(format!("Start\n{PUZZLE}\n"), &["show", "--field", "start"]).exits(0);
    pipe(json!({ "a": PUZZLE, "b": PUZZLE }).to_string(), &["show"]).exits(2).says("--field");
    pipe(format!(r#"{{"puzzle": "{PUZZLE}", "puzzle": "{EMPTY}"}}"#), &["show"])
        .exits(2)
        .says("twice");
}

#[test]
fn line_breaks_in_quotes_do_not_part_rows_and_stray_quotes_do_not_join_them() {
    let other = PUZZLE.replace('9', ".");
    let shown = |input: String| pipe(input, &["show", "-f", "line"]).exits(0).out;
    assert_eq!(
        shown(format!("1,\"draft:\n{other}\nold\",{PUZZLE}\n2,x,{PUZZLE}\n")),
        format!("{PUZZLE}\n{PUZZLE}\n")
    );
    for header in ["", "puzzle,by\n"] {
        let table = format!("{header}{PUZZLE},\"Jo\n{other},Al\n{PUZZLE},Mo\"\n");
        assert_eq!(shown(table), format!("{PUZZLE}\n{other}\n{PUZZLE}\n"));
    }
    let long = format!("note,puzzle\n\"{}\",{other}\nshort,{PUZZLE}\n", "words\n".repeat(300));
    assert_eq!(
        pipe(long, &["show"]).exits(2).says("limit of 200 lines").out,
        format!("invalid\n{PUZZLE}\n")
    );
}

#[test]
fn a_stated_solution_of_the_wrong_length_is_not_passed_over() {
    let short = Vec::from_iter(SOLUTION[1..].chars().map(String::from)).join(" ");
    pipe(format!("puzzle,solution\n{PUZZLE},[{short}]\n"), &["check"]).says("stated solution");
}

#[test]
fn matrices_of_minizinc_and_rows_of_yaml_are_grids() {
    let cells = "0, 1, 2, 4,\n0, 4, 3, 0, % second row\n0, 3, 1, 2,\n1, 0, 0, 3";
    let array = format!("N = 16;\nstart = array2d(1..4, 1..4, [\n{cells}\n]);");
    for input in [&array, "puzzle:\n- \"0124\"\n- \"0430\"\n- \"0312\"\n- \"1003\"\n"] {
        assert_eq!(only(input).into_puzzle(), ".124.43..3121..3".parse(), "{input}");
    }
}

#[test]
fn damaged_gzip_is_an_error() {
    let packed = std::fs::read(path("tests/data/inputs-2/lines.txt.gz")).unwrap();
    pipe(&packed[..packed.len() - 3], &["show"]).exits(2).says("gzip");
    assert_eq!(pipe(packed.repeat(2), &["show"]).exits(0).out.lines().count(), 6);
}

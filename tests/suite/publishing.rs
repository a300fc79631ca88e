//! The formats that setters publish in: ISS and SudokuMaker to read, f-puzzles and links to write.

use std::collections::BTreeSet;

use proptest::{collection::btree_set, prelude::*, sample::subsequence};
use satdoku::{Grid, Puzzle, Solver};
use serde_json::{Value, json};

use crate::support::{PUZZLE, SOLUTION, Trials, pipe, run, text};

fn solutions(text: &str) -> BTreeSet<String> {
    let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    Solver::new()
        .solutions(&puzzle)
        .map(|grid| grid.as_ref().map(Grid::to_string).unwrap())
        .collect()
}

/// The counts are those of ISS's own solver.
#[test]
fn iss_strings_have_the_counts_that_iss_finds() {
    for row in text("tests/data/iss-counts.tsv").lines() {
        let (count, string) = row.split_once('\t').unwrap();
        assert_eq!(solutions(string).len().to_string(), count, "{string}");
    }
}

#[test]
fn iss_is_read_from_links_tables_and_several_lines() {
    let string = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3.Cage~7~R4C1~R4C2";
    let count = format!(
        "{}\n",
        solutions("satdoku 1\nsize 4\nthermometer r1c1-r1c3\ncage 7 r4c1 r4c2").len()
    );
    let link = format!(
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q={}",
        string.replace('~', "%7E")
    );
    for input in [
        string.to_owned(),
        link,
        string.replace('.', "\n."),
        format!("name,puzzle\nmine,{string}\n"),
        format!(".{string}"),
    ] {
        assert_eq!(pipe(&input, &["count"]).exits(0).out, count, "{input}");
    }
    let unknown = format!("{string}.HalfRank~R1~3");
    run(&["count", &unknown]).exits(2).says("HalfRank");
    assert_eq!(
        run(&["count", &unknown, "--ignore-unknown"]).exits(0).says("may be fewer or none").out,
        count
    );
}

fn sudokumaker(constraints: Value) -> String {
    let boxes = json!({ "type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3] });
    let mut cells = vec![json!({}); 16];
    cells[0] = json!({ "value": 1, "given": true });
    cells[1] = json!({ "value": 4 });
    let constraints = json!([{ "type": 0 }, boxes, constraints]);
    let puzzle = json!({ "size": 4, "cells": cells, "constraints": constraints });
    json!({ "formatVersion": "1.5.0", "puzzle": puzzle }).to_string()
}

#[test]
fn sudokumaker_constraints_become_rules_and_scripts_are_refused() {
    for (constraint, rule) in [
        (json!({ "type": 300, "thermometers": [[1, 2, 7]] }), "thermometer r1c2 r1c3 r2c4"),
        (json!({ "type": 301, "cages": [{ "value": 5, "cells": [4, 8] }] }), "cage 5 r2c1 r3c1"),
        (json!({ "type": 400, "lines": [[5, 6, 10]] }), "renban r2c2 r2c3 r3c3"),
        (json!({ "type": 400, "lines": [[0, 1, 2], [1, 5]] }), "renban r1c1-r1c3 r2c2"),
        (json!({ "type": 404, "lines": [[1, 2], [1, 5]] }), "sum 0 r1c2 r2c2 -r1c3"),
        (json!({ "type": 404, "lines": [[5, 6, 10, 9, 5]] }), "clone r2c2 = r2c3"),
        (json!({ "type": 306, "cells": [0, 5, 11] }), "one-of 2 r2c2 r3c4"),
        (json!({ "type": 13 }), "anti-knight"),
        (json!({ "type": 13, "disabled": true }), ""),
    ] {
        assert_eq!(
            solutions(&sudokumaker(constraint)),
            solutions(&format!("satdoku 1\n1...............\n{rule}")),
            "{rule}"
        );
    }
    let script = sudokumaker(json!({ "type": 1000, "definition": { "name": "My Lines" } }));
    pipe(&script, &["count"]).exits(2).says("My Lines").says("script");
    assert_eq!(
        pipe(&script, &["count", "--ignore-unknown"]).exits(0).says("was left out").out,
        "72\n"
    );
}

#[test]
fn sudokumaker_dots_lift_just_the_negative_rules_that_they_override() {
    let latin = |constraints: Value| {
        let puzzle = json!({
            "type": "custom", "width": 4, "height": 4, "cells": [], "constraints": constraints,
        });
        json!({ "formatVersion": "1.5.0", "puzzle": puzzle })
    };
    let verdict = |first: Value, second: Value| {
        pipe(latin(json!([{ "type": 2003 }, first, second])).to_string(), &["check"]).out
    };
    let dot =
        |kind: u64, value: u64| json!({ "type": kind, "clues": [{ "value": value, "edge": 1 }] });
    assert_eq!(verdict(json!({ "type": 15 }), dot(200, 1)), "multiple\n");
    assert_eq!(
        verdict(json!({ "type": 201, "negative": [2], "clues": [] }), dot(201, 2)),
        "none\n"
    );
}

#[test]
fn a_link_has_the_puzzle_its_solution_and_its_rules_in_words() {
    for command in ["show", "solve"] {
        let data = run(&[command, PUZZLE, "--rule", "arrow r1c1 r1c2 r2c2", "-f", "fpuzzles"])
            .exits(0)
            .json();
        assert_eq!(
            String::from_iter(data["solution"].as_array().unwrap().iter().map(Value::to_string)),
            SOLUTION
        );
        assert_eq!(
            (&data["grid"][0][0], &data["grid"][0][4]),
            (&json!({}), &json!({ "value": 9, "given": true }))
        );
        assert_eq!(
            data["arrow"],
            json!([{ "cells": ["R1C1"], "lines": [["R1C1", "R1C2", "R2C2"]] }])
        );
        assert!(data["ruleset"].as_str().unwrap().contains("On an arrow"));
    }
    let link = run(&["show", "puzzles/killer.txt", "-f", "link"]).exits(0).out;
    assert!(link.starts_with("https://sudokupad.app/fpuzzlesN4I") && link.lines().count() == 1);
    let checked = pipe(link, &["check", "-f", "json"]).exits(0).json();
    assert_eq!((&checked["stated_solution_ok"], checked.get("warnings")), (&json!(true), None));
    let ambiguous =
        run(&["show", "puzzles/ambiguous.txt", "-f", "fpuzzles"]).says("several solutions").json();
    assert_eq!(ambiguous.get("solution"), None);
}

#[test]
fn what_a_link_cannot_carry_is_named_and_put_in_words() {
    let data = run(&["show", PUZZLE, "--rule", "sum 15 r1c1 r1c2", "-f", "fpuzzles"])
        .says("cannot carry")
        .says("sum")
        .json();
    assert!(data["ruleset"].as_str().unwrap().contains("r1c1 + r1c2 = 15"));

    // A cage that is not drawn has to be given by its cells.
    let undrawn = pipe("satdoku 1\nsize 4\ndigits 0-3\ncage 0 r1c1\n", &["show", "-f", "fpuzzles"])
        .exits(0)
        .json();
    assert!(undrawn["ruleset"].as_str().unwrap().contains("r1c1"), "{undrawn}");

    // Somebody's own rules in prose, their name and a title in any script all stay.
    let mut data = run(&["show", PUZZLE, "-f", "fpuzzles"]).json();
    data["ruleset"] = json!("Primes never touch.");
    data["title"] = json!("数独 🦀");
    data["author"] = json!("Anon");
    let again =
        pipe(pipe(data.to_string(), &["show", "-f", "link"]).out, &["show", "-f", "fpuzzles"])
            .json();
    assert!(
        again["ruleset"].as_str().unwrap().ends_with("which may be rules:\n- Primes never touch.")
    );
    assert_eq!((&again["title"], &again["author"]), (&data["title"], &data["author"]));
}

#[test]
fn random_variants_keep_their_solutions_through_a_link() {
    let rules = [
        "diagonal",
        "disjoint-groups",
        "non-consecutive except marked",
        "non-consecutive",
        "no-ratio except marked",
        "no-ratio 3",
        "no-xv except marked",
        "no-xv except r1c1 r1c2",
        "cage 5 r1c1 r2c1",
        "cage r2c2 r3c3",
        "extra-region r1c1 r3c3",
        "odd r1c1 r2c3",
        "minimum r1c1 r3c3",
        "minimum r1c2",
        "maximum r4c3 r4c4",
        "difference r1c1 r1c2",
        "difference 2 r1c1 r4c4",
        "ratio 3 r2c1 r2c2",
        "ratio r3c1 r4c1",
        "v r3c3 r3c4",
        "quadruple 1 1 r2c2 r2c3 r3c2 r3c3",
        "clone r1c1 = r3c2",
        "arrow r2c2 r3c3 r3c4",
        "arrow r1c2 r1c1 = r2c1-r2c4 r3c1",
        "slow-thermometer r1c2 r2c3 r3c4",
        "between r1c1-r1c3",
        "whispers 2 r2c1-r2c3",
        "modular r1c1 r1c2 r2c3 r1c1",
        "modular r2c2 r2c3 r3c3 r3c2 r2c2",
        "region-sum r2c1-r2c3",
        "double-arrow r4c1-r4c3",
        "zipper r3c1-r3c4",
        "row-indexer r1c1",
        "box-indexer r2c2",
        "little-killer 2 r1c1",
        "little-killer 4 r4c3-r3c4",
        "sandwich 0 r1c1-r1c4",
        "x-sum 10 r4c2-r1c2",
        "skyscraper 2 r2c4-r2c1",
        "pairs 1:2 3:1 r4c1 r4c2",
        "marks r2c2 1 2",
        "marks r4c4",
        "no-regions",
    ];
    let mut trials = Trials::seeded(5);
    let mut files = String::new();
    let mut links = String::new();
    for first in 0..rules.len() {
        // Each rule is tried alone, and then with one or two others.
        for others in [0..=0, 1..=2] {
            trials.run(1, btree_set(0..rules.len(), others), |mut chosen| {
                chosen.insert(first);
                let lines: Vec<&str> = chosen.iter().map(|&position| rules[position]).collect();
                let file = format!("satdoku 1\nsize 4\n{}\n", lines.join("\n"));
                let link = pipe(&file, &["show", "-f", "link"]).exits(0).out;
                assert_eq!(solutions(&link), solutions(&file), "{file}");
                let read = pipe(&link, &["show", "-f", "json"]).exits(0).out;
                assert!(!read.contains("rule text") && !read.contains("drawings"), "{read}");
                files += &file;
                links += &link;
            });
        }
    }
    assert_eq!(pipe(files, &["show", "-f", "link"]).exits(0).out, links);
}

/// The f-puzzles data of a 6x6 with these rules, which must read back in silence as the same
/// puzzle.
fn published(rules: &str) -> Value {
    let file = format!("satdoku 1\nsize 6\n{}\n", rules.replace("; ", "\n"));
    let data = pipe(&file, &["show", "-f", "fpuzzles"]).exits(0).json();
    let read = pipe(data.to_string(), &["show", "-f", "json"]).exits(0).out;
    assert!(!read.contains("rule text") && !read.contains("drawings"), "{read}");
    assert_eq!(clues(&data.to_string()), clues(&file));
    data
}

/// The puzzle's rules as lines, with a line for each cell where f-puzzles has an entry for each.
/// The exceptions of a negative rule are a set, in which order and repeats mean nothing.
fn clues(text: &str) -> BTreeSet<String> {
    let puzzle: Puzzle = text.parse().unwrap();
    let lines = puzzle.rules().iter().flat_map(|rule| match rule.kind().keyword() {
        word @ ("odd" | "even") => {
            Vec::from_iter(rule.cells().iter().map(|cell| format!("{word} {cell}")))
        }
        _ if rule.kind().is_whole_grid() => {
            let exceptions = BTreeSet::from_iter(rule.cells().chunks(2).map(BTreeSet::from_iter));
            vec![format!("{:?} {exceptions:?}", rule.kind())]
        }
        _ => vec![rule.to_string()],
    });
    lines.collect()
}

fn sentences(data: &Value) -> BTreeSet<&str> {
    data["ruleset"].as_str().unwrap().lines().collect()
}

fn assert_says(data: &Value, words: &str) {
    let ruleset = data["ruleset"].as_str().unwrap();
    assert!(ruleset.contains(words), "{words:?} is not in:\n{ruleset}");
}

/// How many clues SudokuPad draws in front of the grid, with the text that we add.
fn overlays(data: &Value) -> usize {
    let keys = [
        "difference",
        "ratio",
        "xv",
        "quadruple",
        "sandwichsum",
        "littlekillersum",
        "text",
        "killercage",
        "cage",
    ];
    keys.iter().filter_map(|key| data[key].as_array()).map(Vec::len).sum()
}

#[test]
fn of_two_clues_on_one_spot_a_link_draws_one_and_names_the_cells_of_the_other() {
    let spots: [&[&str]; 4] = [
        &[
            "difference r1c1 r1c2",
            "difference 2 r1c2 r1c1",
            "ratio r1c1 r1c2",
            "x r1c1 r1c2",
            "v r1c2 r1c1",
        ],
        &["quadruple 1 2 r1c1 r1c2 r2c1 r2c2", "quadruple 3 r1c1 r1c2 r2c1 r2c2"],
        &[
            "sandwich 5 r1c2-r6c2",
            "x-sum 10 r1c2-r6c2",
            "skyscraper 2 r1c2-r6c2",
            "little-killer 9 r1c3-r4c6",
        ],
        &["cage 5 r1c2 r1c3", "cage 6 r1c2 r2c2", "row-indexer r1c2", "box-indexer r1c2"],
    ];
    for rules in spots {
        for (position, first) in rules.iter().enumerate() {
            for second in &rules[position + 1..] {
                let data = published(&format!("{first}; {second}"));
                assert_eq!(overlays(&data), 1, "{first}; {second}");
                assert_says(&data, "\nIn r1c");
                assert_eq!(sentences(&data), sentences(&published(&format!("{second}; {first}"))));
            }
        }
    }
    // The dot is not drawn, so "where there is no dot" would include its cells.
    let data = published("difference r1c1 r1c2; v r1c1 r1c2; no-xv except marked");
    assert_says(&data, "add up to 5 or 10, except for r1c1 with r1c2");
}

#[test]
fn a_link_names_the_cells_of_drawings_that_run_into_each_other() {
    for (rules, words) in [
        ("renban r1c1 r1c2; renban r1c2 r2c3", "In r1c2 and r2c3, the digits are different"),
        (
            "renban r1c1 r1c2; nabner r1c1-r1c3; zipper r1c1-r1c4",
            "In r1c1, r1c2, r1c3 and r1c4, digits equally",
        ),
        ("thermometer r1c1-r1c3; thermometer r1c5-r1c3", "In r1c5, r1c4 and r1c3, the digits rise"),
        (
            "thermometer r1c1-r1c3; palindrome r1c3-r3c5",
            "In r1c3, r2c4 and r3c5, the digits read the same",
        ),
        ("palindrome r1c1-r3c3; odd r1c1 r5c5", "In r1c1, each digit is odd"),
        ("extra-region r2c2 r2c3; odd r2c2", "In r2c2, each digit is odd"),
        ("arrow r1c1 r1c2 r1c3; even r1c1", "In r1c1, each digit is even"),
        (
            "arrow r2c1 r2c2 r2c3; arrow r1c2 r2c2 r3c2",
            "The digits in r2c2 and r3c2 add up to the number in r1c2",
        ),
        ("arrow r1c1 r2c1; between r1c1-r1c3", "In r1c1, r1c2 and r1c3, the inner digits"),
        ("minimum r1c2; between r1c1-r1c3", "In r1c1, r1c2 and r1c3, the inner digits"),
        ("extra-region r1c1 r2c1; clone r2c3 = r5c5", "In r1c1 and r2c1, no digit repeats"),
        (
            "cage 5 r1c1 r1c2; cage 6 r1c2 r1c3",
            "In r1c2 and r1c3, no digit repeats, and the digits add up to 6",
        ),
        ("cage 5 r1c1 r3c3", "In r1c1 and r3c3, no digit repeats"),
        ("cage 5 r2c2 r2c3; quadruple 1 r1c1 r1c2 r2c1 r2c2", "In r2c2 and r2c3, no digit repeats"),
    ] {
        let data = published(rules);
        assert_says(&data, "go by the cells that are named");
        assert_says(&data, words);
    }
    let touching = published("renban r1c1 r1c2; renban r1c2 r2c3");
    assert_ne!(touching["line"][0]["width"], touching["line"][1]["width"]);
    assert_eq!(published("thermometer r1c1 r1c3").get("thermometer"), None);
    let rings = published("between r1c1-r1c3; double-arrow r3c1-r3c4");
    assert_says(&rings, "red circles, the inner digits have the same total");
    assert_eq!(rings["line"][0]["outlineC"], "#C01C28");
}

#[test]
fn drawings_that_meet_in_the_usual_ways_need_no_names() {
    for rules in [
        "thermometer r1c1-r1c3; thermometer r1c1 r1c2 r2c2",
        "arrow r1c1 r1c2 r1c3; arrow r1c1 r2c1 r3c1",
        "between r1c1-r1c3; between r1c3-r3c3",
        "whispers 3 r1c1-r1c3; whispers 3 r1c2 r2c2",
        "renban r2c1-r2c3; thermometer r1c2-r3c2; cage 5 r2c2 r2c3; difference r2c2 r2c3",
    ] {
        let data = published(rules);
        assert!(
            !data["ruleset"].as_str().unwrap().contains("named")
                && data.get("satdokurules").is_none(),
            "{data}"
        );
    }
}

#[test]
fn a_link_says_what_the_grid_cannot_show() {
    assert_says(&published("marks r2c2 1 2"), "holds one of those: r2c2 is 1 or 2.");
    assert_says(&published("marks r2c2"), "allow no digit in r2c2");
    assert_says(
        &published("region r1c1-r1c5 r3c3"),
        "consists of r1c1, r1c2, r1c3, r1c4, r1c5 and r3c3",
    );
    assert_says(&published("region r1c1-r1c6"), "No region includes r2c1:r6c6");
    assert_says(&published("either (diagonal+) (odd r1c1)"), "from bottom left to top right");
    assert_says(
        &published("digits 0-6; entropic r1c1-r1c3"),
        "low third is 0 and 1, and the high third is 5 and 6",
    );
}

#[test]
fn an_automaton_is_put_in_words_or_refused_in_every_format_for_players() {
    let words = |text: &str, format| {
        let out = pipe(text, &["show", "-f", format]).exits(0).out.to_lowercase();
        if format != "svg" {
            return out;
        }
        let picture = roxmltree::Document::parse(&out).unwrap();
        Vec::from_iter(
            picture
                .descendants()
                .filter(|node| node.has_tag_name("text"))
                .filter_map(|node| node.text()),
        )
        .join(" ")
    };
    let sequence = sudokumaker(json!({ "type": 405, "lines": [[1, 2, 6]] }));
    for (text, expected) in [
        (
            text("tests/data/version-2/lockout-automaton.txt").as_str(),
            "in r1c1 and r1c3 differ by at least 2, \
             and each digit in r1c2 is less than both or greater",
        ),
        (
            ".Shape~6x6.SumLine~7~R1C1~R1C2~R1C3~R1C4",
            "line through r1c1, r1c2, r1c3 and r1c4 can be cut",
        ),
        (
            ".Shape~6x6.SumLine~7~R1C1~R1C2~R2C2~R2C1~LOOP",
            "closed loop through r1c1, r1c2, r2c2 and r2c1",
        ),
        (".Shape~6x6.RellikCage~5~R1C1~R1C2~R1C3", "group of digits adds up to 5"),
        (".Shape~6x6.HiddenSkyscraper~R1~2~", "not greater than all before it is 2"),
        (".Shape~6x6.NumberedRoom~R1~2~", "counting from the first, holds 2"),
        (&sequence, "in r1c2, r1c3 and r2c3, the digits go up or down in equal steps"),
        (".DutchFlatmates", "each 5 comes just after a 1 or just before a 9"),
        (
            "satdoku 1\nsize 4\nautomaton lockout-2 0>1:1-2 1>1:3 accept:1 r1c1 r1c2",
            "from state 0 to state 1 on 1 or 2",
        ),
    ] {
        for format in ["fpuzzles", "html", "svg"] {
            assert!(words(text, format).contains(expected), "{format}: {}", words(text, format));
        }
    }

    // A name is no proof of what a table means.
    let sum_line = run(&["show", ".Shape~6x6.SumLine~7~R1C1~R1C2~R1C3~R1C4", "-f", "rules"]).out;
    let misnamed = sum_line.replace("sum-line-7", "sum-line-8");
    let long = format!("satdoku 1\nsize 4\neither {}", "(cage 3 r1c1 r1c2) ".repeat(40));
    for format in ["link", "fpuzzles", "html", "svg"] {
        for (text, cause) in [(&misnamed, "sum-line-8"), (&long, "either-or")] {
            let refused =
                pipe(text, &["show", "-f", format]).exits(2).says(cause).says("another puzzle").out;
            assert!(
                if format == "html" { !refused.contains("<figure") } else { refused.is_empty() },
                "{refused}"
            );
        }
    }
    let links =
        pipe(format!("{misnamed}satdoku 1\nsize 4\n"), &["show", "-f", "link"]).exits(2).out;
    assert!(links.starts_with("invalid\nhttps://"), "{links}");
}

#[test]
fn crowded_puzzles_read_back_from_their_links() {
    let rules = vec![
        "difference r1c1 r1c2",
        "ratio r1c1 r1c2",
        "ratio 3 r1c2 r1c1",
        "v r1c1 r1c2",
        "x r2c1 r2c2",
        "ratio r2c1 r2c2",
        "non-consecutive except marked",
        "no-xv except marked",
        "no-ratio except marked",
        "no-ratio 3 except marked",
        "odd r1c1 r2c2",
        "even r1c2",
        "minimum r1c1",
        "minimum r1c2",
        "maximum r2c2",
        "extra-region r1c1 r1c2",
        "clone r1c1 = r3c3",
        "cage 5 r1c1 r1c2",
        "cage 7 r1c1 r2c1",
        "row-indexer r1c1 r2c2",
        "column-indexer r2c2",
        "renban r1c1-r1c3",
        "renban r1c1 r2c2",
        "renban r2c2 r1c1 r2c1",
        "renban r4c4",
        "whispers 2 r1c1-r1c3",
        "whispers 3 r2c1-r2c3",
        "palindrome r1c1-r3c3",
        "thermometer r1c1-r1c3",
        "slow-thermometer r1c1 r2c1",
        "between r1c1-r1c3",
        "double-arrow r1c1-r3c1",
        "arrow r1c1 r2c2 r2c3",
        "arrow r1c1 r1c2 = r2c2 r3c2 r4c2",
        "sandwich 5 r1c1-r1c6",
        "x-sum 10 r1c1-r1c6",
        "little-killer 9 r2c1-r6c5",
        "quadruple 1 r1c1 r1c2 r2c1 r2c2",
        "quadruple 2 r1c1 r1c2 r2c1 r2c2",
        "zipper r1c1 r3c3 r5c5",
    ];
    let crowds = subsequence(rules, 1..=19).prop_shuffle();
    Trials::seeded(23).run(40, crowds, |crowd| {
        published(&crowd.join("; "));
    });
}

#[test]
fn likely_slips_bring_a_warning() {
    for (rules, warning) in [
        ("cage r1c1 r1c2\ncage r1c2 r1c3", "overlap in r1c2"),
        ("cage r1c1 r1c3", "in several pieces"),
        ("thermometer r1c1 r1c3", "jumps from r1c1 to r1c3"),
        ("difference r1c1 r1c4", "not between neighbours"),
    ] {
        pipe(format!("satdoku 1\nsize 4\n{rules}\n"), &["count"]).exits(0).says(warning);
    }
    assert!(!run(&["check", "puzzles/killer.txt"]).exits(0).err.contains("warning"));
}

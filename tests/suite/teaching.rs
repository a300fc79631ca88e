//! `explain`, `compare` and pictures.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::{
    dimacs::Cnf,
    support::{Scratch, pipe, run},
};

fn lits(value: &Value) -> Vec<i64> {
    value.as_array().unwrap().iter().map(|lit| lit.as_i64().unwrap()).collect()
}

/// Follows a trace with nothing but the exported clauses.
#[derive(Clone)]
struct Replay<'a> {
    clauses: &'a HashSet<Vec<i64>>,
    /// The step at which each true literal became so.
    known: HashMap<i64, usize>,
}

impl Replay<'_> {
    /// The literals of a cited clause that are not false.
    fn remaining(&self, cited: &Value) -> Vec<i64> {
        let clause = lits(&cited["clause"]);
        assert!(self.clauses.contains(&clause), "{cited} is not in the formula");
        clause.into_iter().filter(|lit| !self.known.contains_key(&-lit)).collect()
    }

    fn step(&mut self, step: &Value) {
        let lit = step["literal"].as_i64().unwrap();
        if let Some(chain) = step["chain"].as_array() {
            let mut trial = self.clone();
            trial.known.insert(-lit, usize::MAX);
            for link in chain {
                trial.step(link);
            }
            assert_eq!(trial.remaining(&step["conflict"]), [0; 0]);
        } else {
            assert_eq!(self.remaining(step), [lit], "{step} is not unit");
        }
        if let Some(after) = step.get("after") {
            let others = lits(&step["clause"]).into_iter().filter(|&other| other != lit);
            assert_eq!(
                lits(after),
                others.map(|other| self.known[&-other] as i64).collect::<Vec<_>>()
            );
        }
        assert_eq!(self.known.insert(lit, self.known.len()), None, "{step} is old news");
    }
}

#[test]
fn traces_replay_against_the_exported_formula() {
    let mut seen = HashSet::new();
    for name in ["simple", "hard", "unsolvable", "ambiguous", "4x4", "thermo-arrow", "jigsaw"] {
        for encoding in ["minimal", "efficient", "extended", "triad"] {
            let file = format!("puzzles/{name}.txt");
            let trace = run(&["explain", &file, "--encoding", encoding, "--format", "json"]).json();
            let cnf = Cnf::exported(&[&file, "--encoding", encoding]);
            let counted: u64 = trace["families"]
                .as_array()
                .unwrap()
                .iter()
                .map(|family| family["count"].as_u64().unwrap())
                .sum();
            assert_eq!(
                (counted, &trace["variables"]),
                (cnf.clauses.len() as u64, &cnf.variables.into())
            );

            let clauses = cnf.clauses.into_iter().collect();
            let mut replay = Replay { clauses: &clauses, known: HashMap::new() };
            for (index, step) in trace["steps"].as_array().unwrap().iter().enumerate() {
                if trace["stalled_after"] == index {
                    let is_idle = |clause: &Vec<i64>| {
                        clause.iter().any(|lit| replay.known.contains_key(lit))
                            || clause
                                .iter()
                                .filter(|&lit| !replay.known.contains_key(&-lit))
                                .count()
                                > 1
                    };
                    assert!(
                        clauses.iter().all(is_idle),
                        "{name} stalls with a unit clause under {encoding}"
                    );
                    seen.insert("stall");
                }
                replay.step(step);
            }
            if !trace["contradiction"].is_null() {
                assert_eq!(replay.remaining(&trace["contradiction"]), [0; 0]);
                seen.insert("contradiction");
            }

            // Each blocking clause is false in its own model, and true in every later one.
            let rounds = trace["rounds"].as_array().unwrap();
            let size = trace["size"].as_i64().unwrap();
            for (index, round) in rounds.iter().enumerate() {
                let is_blocked = |other: &Value| {
                    lits(&round["blocking_clause"]).iter().all(|lit| {
                        other["model"][((-lit - 1) / size) as usize] == (-lit - 1) % size + 1
                    })
                };
                assert!(is_blocked(round) && !rounds[index + 1..].iter().any(is_blocked));
            }
            assert_eq!(format!("{}\n", rounds.len()), run(&["count", &file]).out);
        }
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn the_summary_is_short_and_all_tells_every_placement() {
    for name in ["simple", "hard", "unsolvable", "ambiguous", "killer"] {
        let told = run(&["explain", &format!("puzzles/{name}.txt")]).out;
        assert!((20..125).contains(&told.lines().count()), "{told}");
        assert!(told.lines().all(|line| line.len() <= 80), "{told}");
    }
    let told = run(&["explain", "puzzles/simple.txt", "--all"]).out;
    let open = crate::support::sample("simple.txt").givens().open_count();
    assert_eq!(told.matches("        after ").count(), open);
    let one_cell = run(&["explain", "puzzles/simple.txt", "--cell", "r1c2"]).out;
    assert!((1..=9).all(|digit| one_cell.contains(&format!("r1c2={digit}, as"))), "{one_cell}");
    run(&["explain", "puzzles/4x4.txt", "--cell", "r5c1"]).exits(2).says("outside");
}

#[test]
fn clauses_of_variants_are_told_by_their_rule() {
    assert!(run(&["explain", "puzzles/thermo-arrow.txt", "--all"]).out.contains("thermometer r"));
    assert!(run(&["encode", "puzzles/killer.txt", "--comments", "full"]).out.contains("\nc cage "));
}

#[test]
fn compare_counts_what_forced_completes() {
    let files = ["naked", "singles", "locked", "probing"]
        .map(|level| format!("puzzles/graded-{level}.txt"));
    let table = run(&[
        "compare",
        &files[0],
        &files[1],
        &files[2],
        &files[3],
        "--format",
        "csv",
        "--encoding",
        "efficient,extended,triad",
    ])
    .exits(0)
    .out;
    let rows: Vec<String> = table
        .lines()
        .skip(1)
        .map(|row| row.split(',').take(6).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        rows,
        [
            "efficient pairwise 40 729 11745 10",
            "extended pairwise 40 729 11988 20",
            "triad pairwise 40 1215 7695 30"
        ]
    );
    assert!(table.contains("11988,20,40,0,"));
    let sizes = run(&[
        "compare",
        "puzzles/hard.txt",
        "--format",
        "csv",
        "--encoding",
        "extended",
        "--at-most-one",
        "sequential,binary",
    ])
    .out;
    assert!(sizes.contains("sequential,1,3321,7776,") && sizes.contains("binary,1,2025,11988,"));
}

#[test]
fn pictures_and_pages_keep_a_title_as_text() {
    let title = "</script></title><b>&@@data@@\u{1}";
    let input =
        json!({ "size": 4, "title": title, "grid": vec![vec![json!({}); 4]; 4] }).to_string();
    let picture = pipe(&input, &["solve", "--format", "svg"]).out;
    let document = roxmltree::Document::parse(&picture).unwrap();
    let texts = |tag: &'static str| {
        document
            .descendants()
            .filter(move |node| node.has_tag_name(tag))
            .filter_map(|node| node.text())
    };
    assert_eq!(
        (texts("title").collect::<String>(), texts("text").count()),
        (title.replace('\u{1}', " "), 16)
    );

    let scratch = Scratch::new();
    pipe(&input, &["explain", "--html", &scratch.path("page.html")]).exits(0);
    let page = scratch.read("page.html");
    assert!(!page.contains("<b>") && page.contains("&lt;b&gt;&amp;@@data@@"));
    assert!(!page.contains("src=") && !page.contains("https:"), "the page must work offline");
}

#[test]
fn every_rule_shows_in_the_picture() {
    let text = crate::support::text("tests/data/version-1/every-rule.txt");
    let picture = |rule: &str| {
        pipe(format!("satdoku 1\nsize 6\n{rule}"), &["show", "--format", "svg"]).exits(0).out
    };
    let rules: Vec<&str> = text.lines().skip_while(|line| !line.starts_with("diagonal")).collect();
    let pictures: HashSet<String> = rules.iter().chain(&[""]).map(|rule| picture(rule)).collect();
    assert_eq!(pictures.len(), rules.len() + 1);
    assert!(pictures.iter().all(|picture| roxmltree::Document::parse(picture).is_ok()));
}

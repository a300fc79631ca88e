//! The teaching solver's steps are replayed from its JSON, by code that shares nothing with it.

use std::collections::{HashMap, HashSet};

use proptest::sample::select;
use satdoku::{Dimacs, Encoding, Lesson, Puzzle, Solver, Symbols, Verdict, cnf::Strategy};
use serde_json::Value;

use crate::support::{Trials, json_lines, run, sample, small_puzzle};

fn numbers(list: &Value) -> Vec<i64> {
    serde_json::from_value(list.clone()).unwrap()
}

/// Whether unit propagation from the clause's negation reaches a conflict.
fn follows(clause: &[i64], known: &HashSet<Vec<i64>>) -> bool {
    let mut truths: HashSet<i64> = clause.iter().map(|literal| -literal).collect();
    loop {
        let before = truths.len();
        for clause in known {
            let mut possible = clause.iter().filter(|&literal| !truths.contains(&-literal));
            match (possible.next(), possible.next()) {
                (None, _) => return true,
                (Some(&unit), None) => _ = truths.insert(unit),
                _ => {}
            }
        }
        if truths.len() == before {
            return false;
        }
    }
}

/// Returns how many clauses were learned.
fn replay(puzzle: &Puzzle, encoding: Encoding, strategy: Strategy) -> usize {
    let lesson =
        Lesson::with_search(puzzle, &Symbols::STANDARD, encoding, Some(strategy), &Solver::new());
    let trace = lesson.to_json();
    let mut dimacs = Dimacs::default();
    dimacs.encoding = encoding;
    let sorted = |mut clause: Vec<i64>| {
        clause.sort_unstable();
        clause
    };
    let mut known: HashSet<Vec<i64>> =
        dimacs.clauses(puzzle).unwrap().into_iter().map(|clause| sorted(clause.literals)).collect();
    let mut levels = HashMap::new();
    let mut level = 0;
    let mut models = 0;
    let mut learned = 0;
    let mut cut = HashSet::new();
    for step in trace["steps"].as_array().unwrap() {
        let literal = step["literal"].as_i64();
        let clause = step.get("clause").map(numbers).unwrap_or_default();
        let is_falsified =
            || clause.iter().all(|&other| Some(other) == literal || levels.contains_key(&-other));
        match step["event"].as_str().unwrap_or("imply") {
            "imply" => assert!(is_falsified() && known.contains(&sorted(clause.clone())), "{step}"),
            "conflict" => {
                assert!(is_falsified() && known.contains(&sorted(clause.clone())), "{step}");
                let graph = step["graph"].as_array().unwrap();
                let beyond = || graph.iter().filter(|node| node["role"] == "consequence");
                cut = beyond()
                    .flat_map(|node| numbers(&node["after"]))
                    .chain(clause.iter().map(|other| -other))
                    .collect();
                cut.retain(|tail| {
                    levels[tail] > 0 && beyond().all(|node| node["literal"] != *tail)
                });
            }
            "learn" => {
                assert!(follows(&clause, &known), "{step}");
                assert_eq!(
                    clause.iter().filter(|&other| levels[&-other] == level).count(),
                    1,
                    "{step}"
                );
                assert_eq!(
                    HashSet::from_iter(clause.iter().map(|other| -other)),
                    cut,
                    "the cut that is drawn is the clause"
                );
                learned += usize::from(known.insert(sorted(clause)));
            }
            "block" => _ = known.insert(sorted(clause)),
            "decide" => level += 1,
            "backjump" => {
                level = step["level"].as_u64().unwrap();
                levels.retain(|_, own| *own <= level);
            }
            "model" => {
                assert!(
                    known
                        .iter()
                        .all(|clause| clause.iter().any(|other| levels.contains_key(other)))
                );
                models += 1;
            }
            "refuted" => {
                assert!(level == 0 && (strategy == Strategy::Dpll || follows(&[], &known)))
            }
            event => assert_eq!(event, "flip"),
        }
        if let Some(literal) = literal {
            assert!(
                !levels.contains_key(&-literal) && levels.insert(literal, level).is_none(),
                "{step}"
            );
        }
    }
    if trace["search"]["finished"] == true {
        assert_eq!([Verdict::None, Verdict::Unique, Verdict::Multiple][models], lesson.verdict());
    }
    learned
}

#[test]
fn every_step_is_justified_and_the_verdict_is_varisats() {
    let mut learned = 0;
    let mut test = |puzzle: &Puzzle, encoding| {
        assert_eq!(replay(puzzle, encoding, Strategy::Dpll), 0);
        learned += replay(puzzle, encoding, Strategy::Cdcl);
    };
    let inputs = (small_puzzle(6), select(Encoding::ALL));
    Trials::seeded(17).run(30, inputs, |(puzzle, encoding)| test(&puzzle, encoding));
    for name in ["hard.txt", "ambiguous.txt", "unsolvable.txt"] {
        for &encoding in Encoding::LADDER {
            test(&sample(name), encoding);
        }
    }
    assert!(learned > 20, "{learned}");
}

#[test]
fn a_graph_has_the_nodes_of_its_conflict() {
    let trace = run(&["explain", "puzzles/hard.txt", "--search", "cdcl", "-f", "json"]).json();
    let second = trace["steps"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|step| step["event"] == "conflict")
        .nth(1)
        .unwrap();
    let dot = run(&["explain", "puzzles/hard.txt", "-f", "dot", "--conflict", "2"]).exits(0).out;
    for node in second["graph"].as_array().unwrap() {
        assert!(
            dot.contains(&format!(
                "\"{}\" [label=\"{} @",
                node["literal"],
                node["says"].as_str().unwrap()
            )),
            "{node}"
        );
    }
    assert_eq!((dot.matches("first UIP").count(), dot.matches("-> conflict").count()), (1, 2));
    run(&["explain", "puzzles/hard.txt", "-f", "dot", "--conflict", "9"])
        .exits(2)
        .says("the search has 3 conflicts");
}

#[test]
fn a_comparison_counts_what_the_lesson_shows() {
    let arguments =
        ["compare", "puzzles/hard.txt", "--encoding", "minimal,extended", "--search", "dpll,cdcl"];
    let rows = json_lines(&run(&[&arguments[..], &["-f", "json"]].concat()).out);
    assert_eq!(rows.len(), 4);
    for row in rows {
        let encoding = row["encoding"].as_str().unwrap();
        let search = row["search"].as_str().unwrap();
        let trace = run(&[
            "explain",
            "puzzles/hard.txt",
            "--encoding",
            encoding,
            "--search",
            search,
            "-f",
            "json",
        ])
        .json();
        let to_first_model = || {
            trace["steps"].as_array().unwrap().iter().take_while(|step| step["event"] != "model")
        };
        let count = |event: &str| to_first_model().filter(|step| step["event"] == event).count();
        assert!(
            row["decisions"] == count("decide") && row["conflicts"] == count("conflict"),
            "{row}"
        );
        let is_implied = |step: &&Value| {
            step["event"] == "imply"
                || step["after"].as_array().is_some_and(|after| !after.is_empty())
        };
        assert_eq!(row["propagations"], to_first_model().filter(is_implied).count());
    }
    let chart = run(&[&arguments[..], &["-f", "svg"]].concat()).out;
    let chart = roxmltree::Document::parse(&chart).unwrap();
    assert_eq!(chart.descendants().filter(|node| node.has_tag_name("rect")).count(), 1 + 4 * 3);
}

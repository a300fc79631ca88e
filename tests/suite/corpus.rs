//! The public collections, in the folder that `SATDOKU_CORPUS` names.

use std::fs;

use satdoku::{Puzzle, ReadOptions, Reader, Record, Solver};
use serde_json::Value;

use crate::support::{Scratch, backtracker::Board, json_lines, pipe, run};
use crate::unapplied::{changed_meanings, is_read};

fn file(name: &str) -> String {
    format!("{}/{name}", std::env::var("SATDOKU_CORPUS").expect("SATDOKU_CORPUS names the folder"))
}

fn rows(name: &str) -> Vec<Vec<String>> {
    fs::read_to_string(file(name))
        .unwrap()
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(str::to_owned).collect())
        .collect()
}

#[test]
#[ignore = "needs the public collections"]
fn known_counts_hold() {
    let name = file("classic/counts.txt");
    let expected: String = fs::read_to_string(&name)
        .unwrap()
        .lines()
        .map(|line| format!("{}\n", line.split(':').nth(1).unwrap()))
        .collect();
    for engine in ["auto", "sat"] {
        assert_eq!(run(&["count", &name, "--engine", engine]).exits(0).out, expected);
    }
    run(&["check", &name]).exits(1).says("0 of 18 stated solutions wrong");
}

#[test]
#[ignore = "needs the public collections"]
fn each_level_completes_its_share_of_the_17_clue_puzzles() {
    let name = file("classic/17-clue.txt");
    for (level, complete) in
        [("naked", 0), ("singles", 21_905), ("locked", 37_375), ("probing", 49_158)]
    {
        let grids = run(&["forced", &name, "--by", level]).exits(0).out;
        assert_eq!(grids.lines().filter(|grid| !grid.contains('.')).count(), complete, "{level}");
    }
}

#[test]
#[ignore = "needs the public collections"]
fn both_engines_print_the_same_bytes() {
    let totals = [
        ("kaggle", "10000 unique"),
        ("17-clue", "49158 unique"),
        ("typical", "21375 unique"),
        ("top1465", "1465 unique"),
        ("hardest", "48766 unique"),
        ("ambiguous", "10000 multiple"),
    ];
    for (name, total) in totals {
        let name = file(&format!("classic/{name}.txt"));
        let table =
            |engine| run(&["check", &name, "--format", "csv", "--engine", engine]).says(total).out;
        assert!(table("auto") == table("sat"), "{name}");
    }
}

#[test]
#[ignore = "needs the public collections"]
fn large_grids_are_solved() {
    run(&["check", &file("large/16x16.txt")]).exits(0).says("55 unique");
    for (name, count) in [("25x25-generated", 50), ("36x36", 1), ("49x49", 1)] {
        let name = file(&format!("large/{name}.txt"));
        let puzzles = run(&["show", &name, "--format", "line"]).exits(0).out;
        let solutions = run(&["solve", &name, "--format", "line"]).exits(0).out;
        assert_eq!(solutions.lines().count(), count);
        for (puzzle, solution) in puzzles.lines().zip(solutions.lines()) {
            let puzzle = Board::of(&puzzle.parse::<Puzzle>().unwrap());
            let solution = Board::of(&solution.parse::<Puzzle>().unwrap());
            assert!(!solution.cells.contains(&0));
            assert_eq!(solution.count(), 1);
            for (&given, &digit) in puzzle.cells.iter().zip(&solution.cells) {
                assert!(given == 0 || given == digit);
            }
        }
    }
}

#[test]
#[ignore = "needs the public collections and rate"]
fn top95_is_certified() {
    let scratch = Scratch::new();
    let folder = scratch.path("proof");
    for puzzle in fs::read_to_string(file("classic/top95.txt")).unwrap().lines() {
        run(&["prove", puzzle, "-o", &folder]).exits(0);
        run(&["verify", &folder, "--expect", "unique"]).exits(0);
        assert!(crate::interop::rate_accepts(&folder), "{puzzle}");
    }
}

#[test]
#[ignore = "needs the public collections"]
fn real_links_have_their_stated_solutions() {
    for row in rows("variants/links.tsv") {
        assert_eq!(
            run(&["check", &row[5], "--ignore-unknown"]).exits(0).out,
            "unique\n",
            "{}",
            row[0]
        );
        assert_eq!(run(&["solve", &row[5], "--format", "line"]).out.trim(), row[6], "{}", row[0]);
        let converted = run(&["show", &row[5], "--format", "rules"]).out;
        let copy = only_record(&converted);
        let original = only_record(&row[5]);
        assert_eq!(
            (copy.puzzle(), copy.unapplied()),
            (original.puzzle(), original.unapplied()),
            "{}",
            row[0]
        );
    }
    for row in rows("variants/links-not-unique.tsv") {
        // These keep a rule in prose or drawings.
        let is_partial = row[0].starts_with("sp-");
        let checked = run(&["check", &row[5], "--format", "json"])
            .exits(if is_partial { 3 } else { 1 })
            .json();
        assert_eq!(checked["verdict"] == "unknown", is_partial, "{}", row[0]);
    }
}

fn only_record(text: &str) -> Record {
    let mut options = ReadOptions::default();
    options.ignore_unknown = true;
    Reader::new(text.as_bytes(), options).next().unwrap().unwrap()
}

#[test]
#[ignore = "needs the public collections"]
fn no_real_rule_text_counts_as_read_once_its_meaning_is_changed() {
    let links = ["links.tsv", "links-not-unique.tsv"].map(|name| (name, 5));
    let mut sentences_read = 0;
    for (name, column) in links.into_iter().chain([("sudokumaker.tsv", 3)]) {
        for row in rows(&format!("variants/{name}")) {
            let record = only_record(&row[column]);
            let Ok(puzzle) = record.puzzle() else { continue };
            let text = rule_text(&row[column]);
            let sentences = text.lines().flat_map(|line| line.split_inclusive(". "));
            let sentences = sentences.map(|sentence| sentence.trim_matches([' ', '-', '+', '•']));
            for sentence in
                sentences.filter(|sentence| !sentence.is_empty() && is_read(puzzle, sentence))
            {
                sentences_read += 1;
                for changed in changed_meanings(sentence) {
                    assert!(!is_read(puzzle, &changed), "{}: {changed}", row[0]);
                }
            }
        }
    }
    assert!(sentences_read > 200, "{sentences_read}");
}

/// The rule text in a link, unpacked without our own decoder.
fn rule_text(link: &str) -> String {
    let payload = percent_encoding::percent_decode_str(&link[link.find("N4I").unwrap()..])
        .decode_utf8_lossy();
    let unpacked = lz_str::decompress_from_base64(&payload.replace('-', "/")).unwrap();
    let data: Value = serde_json::from_str(&String::from_utf16_lossy(&unpacked)).unwrap();
    data["ruleset"].as_str().or(data["puzzle"]["comment"].as_str()).unwrap_or_default().to_owned()
}

/// The results of `check`, which takes some inputs and a time limit in seconds.
///
/// A verdict that is never reached cannot be wrong, so three in four must be reached. A machine
/// that is too slow for that gets more time.
fn mostly_decided(
    inputs: &[&str],
    first_limit: u32,
    check: impl Fn(&[&str], &str) -> String,
) -> Vec<Value> {
    let mut results = vec![Value::Null; inputs.len()];
    let mut undecided: Vec<usize> = (0..inputs.len()).collect();
    for factor in [1, 4, 16] {
        let asked: Vec<&str> = undecided.iter().map(|&index| inputs[index]).collect();
        let found = json_lines(&check(&asked, &(factor * first_limit).to_string()));
        assert_eq!(found.len(), asked.len());
        for (&index, result) in undecided.iter().zip(found) {
            results[index] = result;
        }
        undecided.retain(|&index| answer(&results[index]) == "unknown");
        if 4 * undecided.len() <= count_valid(&results) {
            return results;
        }
    }
    panic!("{} of {} got no verdict", undecided.len(), count_valid(&results));
}

fn count_valid(results: &[Value]) -> usize {
    results.iter().filter(|result| result["verdict"] != "invalid").count()
}

/// How many finish in time is for the benchmark to say; here, none may be wrong.
#[test]
#[ignore = "needs the public collections"]
fn no_hard_variant_gets_a_wrong_verdict() {
    let answers = rows("variants/hard/answers.tsv");
    let files: Vec<String> =
        answers.iter().map(|row| file(&format!("variants/hard/{}.json", row[0]))).collect();
    let files: Vec<&str> = files.iter().map(String::as_str).collect();
    let results = mostly_decided(&files, 10, |files, limit| {
        let options = ["check", "--format", "json", "--timeout", limit, "--ignore-unknown"];
        run(&[&options, files].concat()).out
    });
    for (row, result) in answers.iter().zip(&results) {
        if result["verdict"] != "unknown" {
            assert_eq!(answer(result), row[1], "{}", row[0]);
        }
    }
}

#[test]
#[ignore = "needs the public collections"]
fn lessons_of_the_hardest_puzzles_stay_small() {
    let scratch = Scratch::new();
    for name in ["hardest", "top95"] {
        for puzzle in
            fs::read_to_string(file(&format!("classic/{name}.txt"))).unwrap().lines().take(5)
        {
            run(&["explain", puzzle, "--html", &scratch.path("page.html")]).exits(0);
            assert!(scratch.read("page.html").len() < 2_000_000, "{puzzle}");
        }
    }
}

#[test]
#[ignore = "needs the public collections"]
fn formulas_beside_the_corpus_get_their_verdicts() {
    crate::auditing::check_examples(file("../cnf").as_ref());
}

#[test]
#[ignore = "needs the public collections"]
fn the_17_clue_puzzles_are_distinct_and_some_hard_ones_are_among_them() {
    let forms =
        |name: &str| run(&["canonical", &file(&format!("classic/{name}.txt"))]).exits(0).out;
    let listed = forms("17-clue");
    let listed: std::collections::HashSet<&str> = listed.lines().collect();
    let shared = ["top95", "top1465"]
        .map(|name| forms(name).lines().filter(|form| listed.contains(form)).count());
    assert_eq!((listed.len(), shared), (49_158, [38, 69]));
}

/// Twice each value's rank, less twice the mean rank. Equal values share the mean of their ranks.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let rank = |own: &f64| {
        let below = values.iter().filter(|&other| other < own).count();
        let above = values.iter().filter(|&other| other > own).count();
        below as f64 - above as f64
    };
    values.iter().map(rank).collect()
}

/// The ladder was set up on the puzzles at even positions, so the odd ones are the test.
#[test]
#[ignore = "needs the public collections"]
fn ratings_agree_with_sudoku_explainer() {
    let rated = |row: &Vec<String>| {
        (
            Solver::new().rate(&row[0].parse().unwrap()).unwrap().get(),
            row[1].parse::<f64>().unwrap(),
        )
    };
    let (ours, theirs): (Vec<f64>, Vec<f64>) =
        rows("classic/rated.tsv").iter().skip(1).step_by(2).map(rated).unzip();
    let ours = centred_ranks(&ours);
    let theirs = centred_ranks(&theirs);
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(x, y)| x * y).sum::<f64>();
    let spearman = dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt();
    assert!(spearman > 0.97, "{spearman}");
}

#[test]
#[ignore = "needs the public collections"]
fn real_links_keep_their_solutions_through_a_link_of_ours() {
    for row in rows("variants/links.tsv") {
        let exported = run(&["show", &row[5], "--format", "link", "--ignore-unknown"]).exits(0);
        assert!(!exported.err.contains("cannot carry"), "{}", row[0]);
        let checked = run(&["check", exported.out.trim(), "--format", "json", "--ignore-unknown"])
            .exits(0)
            .json();
        assert_eq!(
            (answer(&checked), &checked["stated_solution_ok"]),
            (row[6].clone(), &true.into()),
            "{}",
            row[0]
        );
    }
}

/// The solution if there is just one, as the collections write it, and otherwise the verdict.
fn answer(checked: &Value) -> String {
    let numbers = Vec::from_iter(
        checked["solutions"][0].as_array().into_iter().flatten().map(ToString::to_string),
    );
    match checked.get("applied_verdict").unwrap_or(&checked["verdict"]).as_str().unwrap() {
        "unique" => {
            numbers.join(if numbers.iter().any(|number| number.len() > 1) { "," } else { "" })
        }
        verdict => verdict.to_owned(),
    }
}

/// How many of the inputs are read. None may get a wrong verdict, or be refused without a name.
fn count_read(cases: Vec<(&str, &str)>) -> usize {
    let inputs: Vec<&str> = cases.iter().map(|&(input, _)| input).collect();
    let found = mostly_decided(&inputs, 1, |inputs, limit| {
        let arguments = ["check", "--input-format", "line", "--format", "json", "--timeout", limit];
        pipe(inputs.join("\n") + "\n", &arguments).out
    });
    for ((input, expected), found) in cases.iter().zip(&found) {
        match (answer(found).as_str(), expected.strip_prefix("count=")) {
            ("invalid", _) => {
                assert!(found["error"].as_str().unwrap().contains("not supported"), "{found}")
            }
            ("unknown", _) => {}
            _ if expected.is_empty() => {}
            (_, Some(count)) => {
                assert_eq!(
                    answer(found) == "multiple",
                    count.parse::<u64>().unwrap() > 1,
                    "{input}"
                )
            }
            (answer, None) => assert_eq!(answer, *expected, "{input}"),
        }
    }
    count_valid(&found)
}

#[test]
#[ignore = "needs the public collections"]
fn iss_and_sudokumaker_puzzles_get_their_verdicts() {
    let iss = rows("variants/iss.tsv");
    let maker = rows("variants/sudokumaker.tsv");
    // The collection has one solution for this puzzle, but ISS's own solver finds two, as we do.
    let cases = iss
        .iter()
        .map(|row| (&*row[2], if row[0] == "Sandwich snipe 18" { "multiple" } else { &*row[3] }));
    assert_eq!(count_read(cases.collect()), 239);
    assert_eq!(
        count_read(
            maker.iter().filter(|row| row[4] == "no").map(|row| (&*row[3], &*row[5])).collect()
        ),
        82
    );
}

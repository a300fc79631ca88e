//! Other people's formulas get the verdict that brute force gives them.

use std::{collections::HashSet, path::Path};

use proptest::{bool::weighted, collection::vec, prelude::*, sample::subsequence};
use satdoku::{
    Auditor, Dimacs, Encoding, Grid, Models, Puzzle, Shape, cnf::AtMostOne, report::Mark,
};
use serde_json::{Value, json};

use crate::support::{PUZZLE, Scratch, Trials, json_lines, path, pipe, run, sample};

type Clauses = Vec<Vec<i64>>;

fn clauses_of(puzzle: &Puzzle, encoding: Encoding, at_most_one: AtMostOne) -> Clauses {
    let mut dimacs = Dimacs::default();
    dimacs.encoding = encoding;
    dimacs.at_most_one = at_most_one;
    dimacs.clauses(puzzle).unwrap().into_iter().map(|clause| clause.literals).collect()
}

fn written(clauses: &Clauses) -> String {
    clauses
        .iter()
        .map(|clause| {
            clause.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0\n"
        })
        .collect()
}

fn empty(rows: usize, columns: usize) -> Puzzle {
    Puzzle::new(Grid::empty(Shape::new(rows, columns).unwrap()))
}

fn styles() -> impl Iterator<Item = (Encoding, AtMostOne)> {
    Encoding::ALL
        .iter()
        .flat_map(|&encoding| AtMostOne::ALL.iter().map(move |&method| (encoding, method)))
}

pub fn check_examples(folder: &Path) {
    for case in json_lines(&std::fs::read_to_string(folder.join("expected.jsonl")).unwrap()) {
        let file = folder.join(case["file"].as_str().unwrap());
        let file = file.to_str().unwrap();
        let code = match case["verdict"].as_str().unwrap() {
            "correct" => 0,
            "invalid" => 2,
            _ => 1,
        };
        let audit = run(&["audit", file, "-f", "json"]).exits(code).json();
        assert_eq!(
            (&audit["verdict"], &audit["size"]),
            (&case["verdict"], &case["size"]),
            "{file}"
        );
        let faults = audit["findings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|finding| finding["kind"] != "correct")
            .count();
        assert_eq!(
            faults,
            if case["verdict"] == "both" { 2 } else { usize::from(code == 1) },
            "one slip is one finding: {audit}"
        );
        let Some(numbering) = case["numbering"].as_str() else { continue };
        // Told the numbering, it reads the same givens that were written.
        let told = run(&["audit", file, "-f", "json", "--numbering", numbering]).exits(code).json();
        let givens =
            case["givens"].as_str().map(|line| json!(line.parse::<Puzzle>().unwrap().givens()));
        assert_eq!(
            told["puzzle"],
            givens.unwrap_or(json!(vec![0; case["size"].as_u64().unwrap().pow(2) as usize])),
            "{file}"
        );
        let detected = audit["numbering"].as_str().unwrap();
        assert_eq!(run(&["audit", file, "-f", "json", "--numbering", detected]).json(), audit);
    }
}

#[test]
fn the_examples_get_their_verdicts() {
    check_examples(&path("tests/data/cnf"));
}

#[test]
fn all_that_we_write_is_correct_and_is_known_by_name() {
    let numberings = ["dense", "rcd", "289*r+17*c+d", "81*(d-1)+9*(r-1)+c", "2*(100r+10c+d)"];
    let puzzles = [sample("4x4.txt"), empty(2, 3), PUZZLE.parse().unwrap()];
    for (round, (encoding, method)) in styles().enumerate() {
        for (offset, puzzle) in puzzles.iter().enumerate() {
            let mut dimacs = Dimacs::default();
            let mut text = Vec::new();
            let numbering = numberings[(round + round / 5 + offset) % numberings.len()];
            dimacs.encoding = encoding;
            dimacs.at_most_one = method;
            dimacs.numbering = numbering.parse().unwrap();
            dimacs.write(puzzle, &mut text).unwrap();
            let audit = Auditor::default().audit(std::str::from_utf8(&text).unwrap());
            assert_eq!(
                (audit.verdict, audit.puzzle.as_ref()),
                (Mark::Correct, Some(puzzle.givens())),
                "{dimacs:?}"
            );
            assert_eq!((audit.findings, audit.warnings), (Vec::new(), Vec::new()));
            let profile = audit.profile.unwrap();
            let own =
                profile.propagation.iter().find(|tally| tally.name == encoding.name()).unwrap();
            assert_eq!(
                (profile.encoding, profile.propagation[0].count),
                (Some(encoding), own.count),
                "{dimacs:?}"
            );
        }
    }
}

/// The verdict on a 4x4 formula, from a list of its models. More than 288 show that it is too weak.
fn by_brute_force(clauses: &Clauses, solutions: &HashSet<Vec<i64>>) -> Mark {
    let rules =
        || clauses.iter().filter(|clause| clause.len() != 1 || clause[0].abs() > 64).cloned();
    let models: HashSet<Vec<i64>> = Models::new(rules(), 64).unwrap().take(289).collect();
    let is_model = |solution: &Vec<i64>| {
        Models::new(rules().chain(solution.iter().map(|&literal| vec![literal])), 0)
            .unwrap()
            .next()
            .is_some()
    };
    let is_strong =
        solutions.difference(&models).any(|solution| models.len() < 289 || !is_model(solution));
    let is_weak = !models.is_subset(solutions);
    match (is_weak, is_strong) {
        (false, false) => Mark::Correct,
        (false, true) => Mark::TooStrong,
        (true, false) => Mark::TooWeak,
        (true, true) => Mark::Both,
    }
}

/// A slip in a formula.
#[derive(Clone, Debug)]
enum Slip {
    None,
    /// The first literal of a clause is replaced.
    Literal {
        clause: prop::sample::Index,
        literal: i64,
    },
    ExtraClause(Vec<i64>),
}

/// The formula without about `percent` of its clauses, and then with a slip.
fn mutant(
    whole: &Clauses,
    percent: u32,
    slip: BoxedStrategy<Slip>,
) -> impl Strategy<Value = Clauses> {
    let removals = vec(weighted(f64::from(percent) / 100.0), whole.len());
    (removals, slip).prop_map(move |(removals, slip)| {
        let kept = whole.iter().zip(removals).filter(|(_, is_removed)| !is_removed);
        let mut clauses: Clauses = kept.map(|(clause, _)| clause.clone()).collect();
        match slip {
            Slip::None => {}
            Slip::Literal { clause, literal } => clause.get_mut(&mut clauses)[0] = literal,
            Slip::ExtraClause(clause) => clauses.push(clause),
        }
        clauses
    })
}

/// A strategy for each kind of slip, with variables up to `highest`.
fn slips(highest: i64) -> [BoxedStrategy<Slip>; 3] {
    let literal = prop_oneof![1 => 1..=highest, 2 => -highest..=-1];
    let replacement = (any::<prop::sample::Index>(), literal.clone());
    [
        Just(Slip::None).boxed(),
        replacement.prop_map(|(clause, literal)| Slip::Literal { clause, literal }).boxed(),
        vec(literal, 2).prop_map(Slip::ExtraClause).boxed(),
    ]
}

#[test]
fn mutants_get_the_verdict_of_brute_force() {
    let as_model = |grid: &Vec<u8>| {
        (0..64)
            .map(|k| if i64::from(grid[k as usize / 4]) == k % 4 + 1 { k + 1 } else { -k - 1 })
            .collect()
    };
    let solutions: HashSet<Vec<i64>> =
        satdoku::all_solutions(&[0; 16]).unwrap().iter().map(as_model).collect();
    let mut trials = Trials::seeded(16);
    let mut auditor = Auditor::default();
    auditor.shape = Shape::new(2, 2).ok();
    auditor.numbering = "dense".parse().ok();
    for (encoding, method) in styles() {
        let whole = clauses_of(&empty(2, 2), encoding, method);
        let mut seen = HashSet::new();
        let highest = *whole.iter().flatten().max().unwrap();
        // A lone clause is seldom needed, so ever more are removed.
        for percent in [0, 1, 10, 40] {
            for slip in slips(highest) {
                trials.run(1, mutant(&whole, percent, slip), |clauses| {
                    let verdict = auditor.audit(&written(&clauses)).verdict;
                    assert_eq!(
                        verdict,
                        by_brute_force(&clauses, &solutions),
                        "{encoding} {method}"
                    );
                    seen.insert(verdict);
                });
            }
        }
        assert!(seen.len() >= 3, "{encoding} {method}: {seen:?}");
    }
}

#[test]
fn a_9x9_fails_with_a_wrong_clause_or_without_needed_ones() {
    for (encoding, method) in styles() {
        let mut clauses = clauses_of(&empty(3, 3), encoding, method);
        clauses.push(vec![-1, -721]);
        let audit = Auditor::default().audit(&written(&clauses));
        assert_eq!(
            (audit.verdict, &audit.findings[0].lines[..]),
            (Mark::TooStrong, &[clauses.len()][..])
        );
        assert_eq!(audit.rejects.map(|grid| [grid.numbers()[0], grid.numbers()[80]]), Some([1, 1]));

        clauses.retain(|clause| !clause.contains(&-721));
        assert_eq!(
            Auditor::default().audit(&written(&clauses)).verdict,
            Mark::TooWeak,
            "{encoding} {method}"
        );
    }
}

#[test]
fn a_puzzle_brings_its_givens_and_rules_into_the_verdict() {
    let verdict = |formula: &str, puzzle: &[&str]| {
        let audit = pipe(formula, &[&["audit", "-f", "json", "--puzzle"], puzzle].concat()).json();
        (
            audit["verdict"].as_str().unwrap().to_owned(),
            audit["findings"][0]["message"].as_str().unwrap_or_default().to_owned(),
        )
    };
    let formula = run(&["encode", PUZZLE]).out;
    assert_eq!(verdict(&formula, &[PUZZLE]).0, "correct");
    let without_one = verdict(&formula, &[&PUZZLE.replacen('9', ".", 1)]);
    assert!(
        without_one.0 == "too-strong" && without_one.1.contains("says r1c5=9"),
        "{without_one:?}"
    );
    let fewer = run(&["encode", &PUZZLE.replacen('9', ".", 1)]).out;
    assert_eq!(
        verdict(&fewer, &[PUZZLE]),
        ("too-weak".to_owned(), "The puzzle states r1c5=9, and the file does not.".to_owned())
    );

    let blank = ".".repeat(36);
    for rule in [
        "diagonal",
        "odd r1c1",
        "cage 7 r1c1 r2c1 r3c1",
        "arrow r1c1 = r2c2 r3c3",
        "skyscraper 3 r1c1-r1c6",
    ] {
        let plain = run(&["encode", &blank]).out;
        let ruled = run(&["encode", &blank, "--rule", rule]).out;
        assert_eq!(verdict(&ruled, &[&blank, "--rule", rule]).0, "correct", "{rule}");
        let (weak, message) = verdict(&plain, &[&blank, "--rule", rule]);
        assert_eq!(weak, "too-weak");
        let quoted = format!("\"{}\"", rule.parse::<satdoku::Rule>().unwrap());
        assert!(message.starts_with("Nothing keeps ") && message.contains(&quoted), "{message}");
        assert_eq!(verdict(&ruled, &[&blank]).0, "too-strong", "{rule}");
    }
}

#[test]
fn the_givens_settle_which_way_the_rows_run_only_if_most_agree() {
    let puzzle = "..61...4...5........3.4..1.2..2....1";
    let dense = "36*(r-1)+6*(c-1)+d";
    let audit = |arguments: &[&str]| {
        pipe(run(arguments).out, &["audit", "--puzzle", puzzle, "-f", "json"]).exits(1).json()
    };
    let turned = audit(&["encode", puzzle, "--box", "3x2"]);
    assert!(
        turned["numbering"] == dense && turned["findings"].to_string().contains("box"),
        "{turned}"
    );
    assert_eq!(audit(&["encode", ".........1....6....................."])["numbering"], dense);
}

/// Small puzzles with every kind of frame that can be audited, and rules that look like boxes.
fn puzzles_of_every_kind() -> Vec<String> {
    let jigsaw = "region r1c1 r1c2 r1c3 r2c1\nregion r1c4 r2c2 r2c3 r2c4\n\
                  region r3c1 r3c2 r4c1 r4c2\nregion r3c3 r3c4 r4c3 r4c4";
    let bodies = [
        "size 4\nno-regions",
        "...........3.1..\nno-regions\nsum 7 r3c2 2*r2c2 -r4c2",
        ".124.43..3121..3\nno-regions",
        "size 4\nregion r1c1 r1c2 r1c3 r2c1",
        &format!("size 4\n{jigsaw}"),
        "size 4\nthermometer r1c1 r1c2 r1c3\nmarks r2c1 3 4",
        "size 4\nanti-knight",
        "size 4\nclone r1c1 r1c2 = r3c2 r3c3\ndifference r1c3 r2c3",
        "size 5\nnon-consecutive",
        "size 5\nwhispers 2 r1c1-r1c5",
        "box 3x2",
        "box 3x2\ncage 7 r1c1 r1c2 r1c3\nodd r2c5",
        "size 6\nnon-consecutive",
        "box 1x6\nratio r1c1 r1c2",
    ];
    bodies.map(|body| format!("satdoku 1\n{body}\n")).into()
}

#[test]
fn our_encoding_of_any_puzzle_is_correct_or_ambiguous_and_never_failed() {
    let unusual = ["100c+10r+d", "100d+10r+c", "100r+10d+c", "100d+10c+r"];
    for (round, text) in puzzles_of_every_kind().iter().enumerate() {
        let puzzle: Puzzle = text.parse().unwrap();
        let mut dimacs = Dimacs::default();
        dimacs.encoding = Encoding::ALL[round % Encoding::ALL.len()];
        let mut auditor = Auditor::default();
        auditor.puzzle = Some(puzzle.clone());
        for numbering in ["dense", "rcd"].into_iter().chain(unusual) {
            dimacs.numbering = numbering.parse().unwrap();
            let formula = written(
                &dimacs.clauses(&puzzle).unwrap().into_iter().map(|each| each.literals).collect(),
            );
            auditor.numbering = None;
            let mut audit = auditor.audit(&formula);
            if unusual.contains(&numbering) && !audit.numberings.is_empty() {
                auditor.numbering = Some(audit.numberings[1]);
                audit = auditor.audit(&formula);
            }
            assert_eq!(audit.verdict, Mark::Correct, "{numbering} {text} {audit:?}");
        }
    }
}

#[test]
fn boxes_of_any_shape_are_found() {
    for sides in [[3, 2], [4, 2], [2, 6]] {
        let clauses =
            clauses_of(&empty(sides[0], sides[1]), Encoding::ExactCell, AtMostOne::Pairwise);
        let audit = Auditor::default().audit(&written(&clauses));
        assert_eq!((audit.verdict, audit.sides), (Mark::Correct, Some(sides)));
    }
}

#[test]
fn a_frame_that_cannot_be_audited_is_refused_by_name() {
    for line in ["digits 0-3", "digits 1-6", "extra t 1x1 3-7", "no-rows-or-columns"] {
        let puzzle = format!("satdoku 1\nsize 4\n{line}\n");
        let formula = run(&["encode", &puzzle]).exits(0).out;
        pipe(&formula, &["audit", "--puzzle", &puzzle]).exits(2).says(line);
        pipe(&formula, &["audit", "--box", "2x2", "--rule", line]).exits(2).says(line);
    }
}

#[test]
fn a_file_that_fits_only_when_transposed_is_ambiguous_until_its_numbering_is_given() {
    let usual = "100*r+10*c+d";
    let swapped = "100*c+10*r+d";
    let one_given = ".1..............";
    let thermometer = ["................", "--rule", "thermometer r1c1 r1c2 r1c3"];
    let blank = ".".repeat(36);
    for puzzle in [&[PUZZLE][..], &[one_given], &thermometer, &[&blank]] {
        let formula = run(&[&["encode", "--numbering", swapped], puzzle].concat()).out;
        let audit = |more: &[&str]| {
            pipe(&formula, &[&["audit", "-f", "json", "--puzzle"], puzzle, more].concat())
        };
        let refusal = audit(&[])
            .exits(2)
            .says(&format!("--numbering '{usual}' or --numbering '{swapped}'"))
            .json();
        assert_eq!(refusal["numberings"], json!([usual, swapped]));
        audit(&["--numbering", swapped]).exits(0);
        audit(&["--numbering", usual]).exits(1);
    }
    let tall = run(&["encode", &blank, "--box", "3x2"]).out;
    pipe(tall, &["audit", "--box", "2x3"]).exits(2).says("ambiguous");
    let upside_down = run(&["encode", PUZZLE, "--numbering", "81(9-r)+9(c-1)+d"]).out;
    pipe(upside_down, &["audit", "--puzzle", PUZZLE]).exits(2).says("ambiguous");
}

#[test]
fn a_puzzle_without_a_solution_hides_no_fault() {
    let blank = "................";
    let rule = ["--rule", "non-consecutive"];
    let whole = run(&[&["encode", blank, "--comments", "full"], &rule[..]].concat()).out;
    let lines: Vec<&str> =
        whole.lines().skip_while(|line| !line.starts_with('p')).skip(1).collect();
    let kept = lines.chunks(2).filter(|pair| !pair[0].starts_with("c box"));
    let without_boxes: String = kept.map(|pair| format!("{}\n", pair[1])).collect();
    for formula in [&whole, &without_boxes] {
        pipe(formula, &[&["audit", "--puzzle", blank], &rule[..]].concat())
            .exits(2)
            .says("no grid obeys");
        pipe(formula, &[&["audit"], &rule[..]].concat()).exits(2).says("no grid obeys");
    }
    pipe(run(&["encode", blank]).out, &[&["audit"], &rule[..]].concat()).exits(1);

    let clashing = run(&["encode", "11.............."]).out;
    pipe(&clashing, &["audit", "--puzzle", "11.............."]).exits(0);
    pipe(&clashing, &["audit", "--puzzle", "..............22"])
        .exits(2)
        .says("differ from the puzzle's at r1c1");
}

#[test]
fn a_sudoku_with_any_number_of_extra_clauses_is_too_strong() {
    let mut trials = Trials::seeded(23);
    for (sides, encoding) in
        [([2, 2], Encoding::Minimal), ([2, 2], Encoding::Triad), ([2, 3], Encoding::Extended)]
    {
        let whole = clauses_of(&empty(sides[0], sides[1]), encoding, AtMostOne::Pairwise);
        let candidates = (sides[0] * sides[1]).pow(3) as i64;
        let negations = Vec::from_iter(-candidates..=-1);
        for extra in [20, whole.len() / 2, 2 * whole.len()] {
            let mut clauses = whole.clone();
            clauses.extend(trials.sample(vec(subsequence(negations.clone(), 2), extra)));
            let audit = Auditor::default().audit(&written(&clauses));
            assert_eq!(
                (audit.verdict, audit.sides),
                (Mark::TooStrong, Some(sides)),
                "{encoding} and {extra} more"
            );
        }
    }
}

#[test]
fn rules_without_a_puzzle_apply_at_each_files_size_and_leave_its_givens_alone() {
    for puzzle in ["2.....4.........", &format!("12{}", ".".repeat(34))] {
        for rule in ["diagonal", "no-regions", "thermometer r3c1 r3c2"] {
            let ruled = run(&["encode", puzzle, "--rule", rule]).out;
            pipe(&ruled, &["audit", "--rule", rule]).exits(0);
            pipe(&ruled, &["audit"]).exits(1);
            pipe(run(&["encode", puzzle]).out, &["audit", "--rule", rule]).exits(1);
        }
    }
    let formula = run(&["encode", "puzzles/4x4.txt"]).out;
    pipe(&formula, &["audit", "--rule", "odd r9c9"]).exits(2).says("r9c9");
    pipe(&formula, &["audit", "--rule", "marks r1c1 1 2"]).exits(2).says("need a puzzle");
}

#[test]
fn missing_zeros_are_named() {
    let formula = run(&["encode", "puzzles/4x4.txt", "--comments", "none"]).out;
    let bare = formula.replace(" 0\n", "\n");
    for text in [bare.clone(), format!("{bare}0\n"), format!("{bare}1 0\n")] {
        pipe(text, &["audit"]).exits(2).says("line 2: the lines from here on do not end in 0");
    }
    pipe(formula.replacen(" 0\n", "\n", 1), &["audit"]).says("line 2: there is no 0");
    let (header, clauses) = formula.split_once('\n').unwrap();
    assert_eq!(
        pipe(format!("{header}\n{}", clauses.replace(' ', "\n")), &["audit"]).exits(0).err,
        ""
    );
}

#[test]
fn a_numbering_that_is_no_formula_gets_no_verdict() {
    let by_box = |literal: &i64| {
        let cell = (literal.abs() - 1) / 9;
        let digit = (literal.abs() - 1) % 9;
        let row = cell / 9;
        let column = cell % 9;
        literal.signum()
            * (81 * (row / 3 * 3 + column / 3) + 9 * (row % 3 * 3 + column % 3) + digit + 1)
    };
    for encoding in [Encoding::Minimal, Encoding::ExactCell] {
        let clauses = clauses_of(&empty(3, 3), encoding, AtMostOne::Pairwise);
        pipe(
            written(&clauses.iter().map(|clause| clause.iter().map(by_box).collect()).collect()),
            &["audit"],
        )
        .exits(2)
        .says("--numbering");
    }
}

#[test]
fn a_class_gives_one_table_and_one_bad_file_does_not_stop_it() {
    let scratch = Scratch::new();
    let garbage = scratch.write("=ann.cnf", "p cnf 2 1\n1 two 0\n");
    let missing = scratch.path("bo.cnf");
    let files = [
        &garbage,
        &missing,
        "tests/data/cnf/4x4-minimal-dense.cnf",
        "tests/data/cnf/4x4-minimal-rcd-no-boxes.cnf",
    ];
    let listed = |format| {
        run(&[&["audit", "-f", format], &files[..]].concat())
            .exits(2)
            .says("line 2: expected a literal")
            .out
    };
    let verdicts: Value =
        json_lines(&listed("json")).iter().map(|audit| audit["verdict"].clone()).collect();
    assert_eq!(verdicts, json!(["invalid", "invalid", "correct", "too-weak"]));
    assert_eq!([listed("csv"), listed("text")].map(|table| table.lines().count()), [5, 5]);
}

#[test]
fn running_out_of_time_is_no_verdict() {
    let audit = run(&[
        "audit",
        "tests/data/cnf/9x9-exact-cell-dense.cnf",
        "-f",
        "json",
        "--timeout",
        "0.000000001",
    ])
    .exits(3)
    .json();
    assert_eq!(audit["verdict"], "unknown");
}

#[test]
fn the_time_limit_covers_reading_the_file() {
    // The last line would make the file invalid, if it were reached.
    let mut auditor = Auditor::default();
    auditor.solver = auditor.solver.timeout(std::time::Duration::ZERO);
    assert_eq!(auditor.audit("1 2 0\nnonsense\n").verdict, Mark::Unknown);
}

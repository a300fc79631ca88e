//! What the releases promised, as the folders `tests/data/version-*` record it.
//!
//! A failure here is a broken promise. Undo the change; never regenerate the data.

use std::{fs, mem::discriminant, path::Path};

use satdoku::{Puzzle, Solver, Verdict};
use serde_json::Value;

use crate::support::{Scratch, fingerprint, json_lines, path, pipe, run, text};

#[test]
fn stored_certificates_of_version_1_still_verify() {
    for (name, verdict) in [
        ("unique", Verdict::Unique),
        ("multiple", Verdict::Multiple),
        ("none", Verdict::None),
        ("every-rule", Verdict::None),
        ("impossible-rules", Verdict::None),
        ("rows-as-regions", Verdict::None),
    ] {
        assert_eq!(
            satdoku::verify(path("tests/data/version-1").join(name)).unwrap().verdict,
            verdict,
            "{name}"
        );
    }
}

#[test]
fn stored_certificates_and_files_of_version_2_keep_their_meaning() {
    for (name, verdict) in [("general-rules", Verdict::None), ("shading", Verdict::Unique)] {
        let claim = satdoku::verify(path("tests/data/version-2").join(name)).unwrap();
        // What version 2 proved of a skyscraper clue did not count a 0.
        let file = text(&format!("tests/data/version-2/{name}.txt")).replace(
            "skyscraper 3 r1c1-r1c4",
            "either (all (count 0 of 0 in r1c1) (skyscraper 3 r1c1-r1c4)) \
                    (all (count 1 of 0 in r1c1) (skyscraper 4 r1c1-r1c4))",
        );
        assert_eq!((claim.verdict, Ok(claim.puzzle)), (verdict, file.parse()));
    }
    let linked = text("tests/data/version-2/shading.link").parse::<Puzzle>().unwrap();
    assert_eq!(Ok(linked), text("tests/data/version-2/shading.txt").parse());
}

/// Version 2 numbered regions in reading order, and saw no 0. Each of these files has another
/// verdict now.
#[test]
fn a_certificate_of_version_2_shows_the_puzzle_that_has_its_verdict() {
    for (name, certified, of_the_file) in [
        ("ordered-regions-unique", Verdict::Unique, Verdict::Multiple),
        ("ordered-regions-none", Verdict::None, Verdict::Multiple),
        ("unseen-zero-unique", Verdict::Unique, Verdict::None),
        ("unseen-zero-none", Verdict::None, Verdict::Unique),
        ("unseen-zero-multiple", Verdict::Multiple, Verdict::None),
    ] {
        let folder = format!("tests/data/version-2/{name}");
        let file: Puzzle = text(&format!("{folder}.txt")).parse().unwrap();
        assert_eq!(Solver::new().check(&file).verdict(), of_the_file, "{name}");

        let claim = satdoku::verify(path(&folder)).unwrap();
        assert_eq!(claim.verdict, certified, "{name}");
        assert_eq!(Solver::new().check(&claim.puzzle).verdict(), certified, "{name}");

        let shown = run(&["verify", &folder]).exits(0).out;
        let (printed, _) = shown.rsplit_once("verified: ").unwrap();
        assert_eq!(printed.parse(), Ok(claim.puzzle), "{shown}");
    }
}

#[test]
fn version_3_is_written_just_where_the_clauses_differ_from_those_of_version_2() {
    let regions = "satdoku 1\n.124.43..3121..3\nextra a 4x4 1-4\nfind-regions a.r1c1:r4c4";
    for (file, version) in [
        (format!("{regions}\nclone a.r1c1 = a.r1c2"), 2),
        (format!("{regions}\none-of 2 a.r1c1"), 3),
        ("satdoku 1\n1234341221434321\ndigits 1-5\nskyscraper 4 r1c1-r1c4".to_owned(), 2),
        ("satdoku 1\n0123230110323210\ndigits 0-3\nskyscraper 4 r1c1-r1c4".to_owned(), 3),
    ] {
        let scratch = Scratch::new();
        pipe(&file, &["prove", "-o", &scratch.path("")]).exits(0);
        let mut claim: Value = serde_json::from_str(&scratch.read("certificate.json")).unwrap();
        assert_eq!(claim["version"], version, "{file}");
        assert_eq!(Ok(satdoku::verify(scratch.path("")).unwrap().puzzle), file.parse());

        claim["version"] = (if version == 2 { 3 } else { 2 }).into();
        scratch.write("certificate.json", &claim.to_string());
        assert_eq!(satdoku::verify(scratch.path("")).is_ok(), version == 2, "{file}");
    }
}

#[test]
fn stored_certificates_of_version_3_still_verify() {
    for name in
        ["numbered-regions", "spare-numbers", "seen-zero", "rectangle", "twodoku", "percent"]
    {
        let folder = format!("tests/data/version-3/{name}");
        let claim = satdoku::verify(path(&folder)).unwrap();
        assert_eq!(claim.verdict, Verdict::Unique, "{name}");
        assert_eq!(Ok(claim.puzzle), text(&format!("{folder}.txt")).parse());
    }
}

/// Release 1.0 took the rows of a grid without boxes for its regions. What it proved is shown with
/// those spelt out.
#[test]
fn a_certificate_with_rows_for_regions_says_so() {
    let shown = run(&["verify", "tests/data/version-1/rows-as-regions"]).exits(0).out;
    assert!(shown.contains("\nregion r1c1 r1c2 r1c3 r1c4 r1c5\n"), "{shown}");
}

/// Some clauses appear only on large grids, whose formulas are too long to store.
#[test]
fn the_clauses_of_version_1_are_frozen() {
    let clauses_of = |name: &str| {
        let scratch = Scratch::new();
        run(&["prove", &format!("tests/data/version-1/{name}"), "-o", &scratch.path("proof")])
            .exits(1);
        let formula =
            fs::read_to_string(Path::new(&scratch.path("proof")).join("formula.cnf")).unwrap();
        fingerprint(formula.lines().filter(|line| !line.starts_with('c')).flat_map(str::bytes))
    };
    assert_eq!(
        [clauses_of("every-rule.txt"), clauses_of("large-sums.txt")],
        [15_424_158_927_272_775_426, 14_104_763_964_481_015_593]
    );
}

#[test]
fn a_stored_rules_file_keeps_its_meaning() {
    let certified = satdoku::verify(path("tests/data/version-1/every-rule")).unwrap().puzzle;
    assert_eq!(text("tests/data/version-1/every-rule.txt").parse::<Puzzle>(), Ok(certified));
}

/// Whether `now` has every field of `then`, with values of the same types.
fn has_all_fields(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then
            .iter()
            .all(|(name, then)| now.get(name).is_some_and(|now| has_all_fields(then, now))),
        (Value::Array(then), Value::Array(now)) => {
            then.first().is_none_or(|then| now.first().is_some_and(|now| has_all_fields(then, now)))
        }
        _ => discriminant(then) == discriminant(now),
    }
}

#[test]
fn commands_keep_their_exit_status_and_fields() {
    let cases = json_lines(&text("tests/data/version-1/commands.jsonl"));
    assert!(cases.len() > 50);
    for case in cases {
        let scratch = Scratch::new();
        let line = case["command"].as_str().unwrap();
        let folder = scratch.path("new");
        let arguments: Vec<&str> =
            line.split(' ').map(|word| if word == "NEW" { &folder } else { word }).collect();
        let ran = pipe(case["input"].as_str().unwrap_or_default(), &arguments);
        assert_eq!(ran.code, case["exit"], "{line}: {ran:?}");
        if let Some(then) = case.get("json") {
            assert!(has_all_fields(then, &json_lines(&ran.out)[0]), "{line}: {ran:?}");
        }
        if let Some(header) = case["header"].as_str() {
            assert!(ran.out.starts_with(header), "{line}: {ran:?}");
        }
    }
}

#[test]
fn commands_keep_their_flags_and_values() {
    for line in text("tests/data/version-1/flags.txt").lines() {
        let (command, promised) = line.split_once(": ").unwrap();
        let help = run(&[command, "--help"]).exits(0).out;
        let words: Vec<&str> = help.split([' ', '\n', ',', '[', ']']).collect();
        // Every command still accepts these, but its help leaves out those that have no effect.
        let shared = ["--timeout", "1", "--threads", "1", "--engine", "auto"];
        run(&[&[command], &shared[..], &["--help"]].concat()).exits(0);
        run(&[command, "--engine", "sat", "--help"]).exits(0);
        for word in promised.split(' ').filter(|word| !shared.contains(word) && *word != "sat") {
            assert!(words.contains(&word), "{command} has lost {word}");
        }
    }
}

//! `prove` and `verify`.

use std::fs;

use satdoku::{Certificate, Solver, Verdict};

use crate::support::{PUZZLE, SOLUTION, Scratch, Trials, backtracker::Board, run, small_puzzle};

/// Inputs that are unique or unsolvable, with the edge cases among them.
pub fn provable_puzzles() -> Vec<String> {
    let samples = [
        "simple.txt",
        "hard.txt",
        "solved.txt",
        "unsolvable.txt",
        "nested-1.txt",
        "nested-2.txt",
        "nested-3.txt",
        "nested-4.txt",
        "nested-harder-1.txt",
        "nested-harder-2.txt",
        "killer.txt",
        "thermo-arrow.txt",
        "jigsaw.txt",
    ];
    let clash = format!("11{}", ".".repeat(79));
    let sparse_and_unsolvable =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let marked_given = |marks| format!("satdoku 1\n.124.43..3121..3\nmarks r1c2 {marks}");
    let impossible_rule = "satdoku 1\nsize 4\ncage 2 r1c1 r1c2".to_owned();
    let edges = [
        clash,
        marked_given("1 2"),
        marked_given("2 3"),
        impossible_rule,
        SOLUTION.replacen('8', "7", 1),
        sparse_and_unsolvable.to_owned(),
    ];
    samples.iter().map(|name| format!("puzzles/{name}")).chain(edges).collect()
}

#[test]
fn verify_accepts_what_prove_writes() {
    let scratch = Scratch::new();
    let folder = scratch.path("proof");
    for puzzle in provable_puzzles().iter().map(String::as_str).chain(["puzzles/ambiguous.txt"]) {
        let verdict = run(&["check", puzzle]);
        assert_eq!(run(&["prove", puzzle, "-o", &folder]).exits(verdict.code).out, verdict.out);
        let vouched = run(&["verify", &folder, "--expect", verdict.out.trim()]).exits(0).out;
        assert!(
            vouched.contains(&run(&["show", puzzle]).out)
                && vouched.ends_with(&format!("verified: {}", verdict.out))
        );
    }
    assert_eq!(
        fs::read_dir(&folder).unwrap().count(),
        1,
        "two solutions need no proof, and none may linger"
    );
    run(&["verify", &folder, "--expect", "unique"]).exits(1).says("its verdict is not unique");
}

#[test]
fn certified_verdicts_match_the_backtracker() {
    let scratch = Scratch::new();
    Trials::seeded(4).run(70, small_puzzle(9), |puzzle| {
        Certificate::prove(&puzzle, &Solver::new()).unwrap().save(scratch.path("proof")).unwrap();
        let claim = satdoku::verify(scratch.path("proof")).unwrap();
        assert_eq!(
            claim.verdict,
            [Verdict::None, Verdict::Unique, Verdict::Multiple][Board::of(&puzzle).count()]
        );
        assert_eq!(claim.puzzle, puzzle);
    });
}

#[track_caller]
fn assert_rejected(puzzle: &str, file: &str, change: impl Fn(&str) -> String, fault: &str) {
    let scratch = Scratch::new();
    run(&["prove", puzzle, "-o", &scratch.path("proof")]);
    let name = format!("proof/{file}");
    let changed = change(&scratch.read(&name));
    assert_ne!(changed, scratch.read(&name), "the test changed nothing");
    scratch.write(&name, &changed);
    assert_eq!(run(&["verify", &scratch.path("proof")]).exits(1).says(fault).out, "");
}

const HARD: &str = "puzzles/hard.txt";

#[test]
fn a_changed_claim_is_rejected() {
    let edit = |from: &'static str, to: &'static str| move |text: &str| text.replacen(from, to, 1);
    assert_rejected(
        HARD,
        "certificate.json",
        edit("[0,0,0,0,7,4", "[0,0,0,0,2,4"),
        "breaks r1c5=2",
    );
    // The solution still fits these two; only the formula gives them away.
    assert_rejected(HARD, "certificate.json", edit("[0,0,0,0,7,4", "[0,0,0,0,0,4"), "formula.cnf");
    assert_rejected(HARD, "certificate.json", edit("[0,0,0,0,7,4", "[5,0,0,0,0,4"), "formula.cnf");
    assert_rejected(HARD, "certificate.json", edit("[[5,8,9", "[[8,5,9"), "solution 1 is wrong");
    assert_rejected(HARD, "certificate.json", edit("unique", "none"), "does not go with");
    assert_rejected(HARD, "certificate.json", edit("unique", "multiple"), "does not go with");
    assert_rejected(
        HARD,
        "certificate.json",
        edit("\"size\"", "\"extra\": 1, \"size\""),
        "unknown field",
    );
    assert_rejected(
        HARD,
        "certificate.json",
        edit("\"version\": 1", "\"version\": 0"),
        "not a satdoku certificate",
    );
    let twice = |text: &str| {
        let mut claim: serde_json::Value = serde_json::from_str(text).unwrap();
        claim["solutions"][1] = claim["solutions"][0].clone();
        claim.to_string()
    };
    assert_rejected("puzzles/ambiguous.txt", "certificate.json", twice, "the same");
}

#[test]
fn a_changed_formula_is_rejected() {
    // An outside checker would read these two as part of the formula.
    assert_rejected(HARD, "formula.cnf", |text| format!("-5 0\n{text}"), "header");
    assert_rejected(HARD, "formula.cnf", |text| format!("c p cnf 1 1\n{text}"), "header");
    assert_rejected(HARD, "formula.cnf", |text| format!("{text}-5 0\n"), "is more than");
    assert_rejected(
        HARD,
        "formula.cnf",
        |text| format!("{}-5 0\n", text.replace("12028", "12029")),
        "header",
    );
    assert_rejected(
        HARD,
        "formula.cnf",
        |text| text.replacen("\n-1 -2 0", "\n-1 0", 1),
        "is not the clause",
    );
    assert_rejected(
        HARD,
        "formula.cnf",
        |text| text[..text.trim_end().rfind('\n').unwrap()].to_owned(),
        "ends before",
    );
}

#[test]
fn a_damaged_proof_is_rejected() {
    let drop_a_hint = |text: &str| {
        let (before, hints) = text.split_once(" 0 ").unwrap();
        format!("{before} 0 {}", hints.split_once(' ').unwrap().1)
    };
    assert_rejected(HARD, "proof.lrat", drop_a_hint, "proof.lrat: line 1");
    assert_rejected(
        HARD,
        "proof.lrat",
        |text| text[..text.trim_end().rfind('\n').unwrap()].to_owned(),
        "does not end in the empty clause",
    );
    assert_rejected(
        HARD,
        "proof.lrat",
        |text| text[..text.len() - 9].to_owned(),
        "proof.lrat: line",
    );
    assert_rejected(HARD, "proof.lrat", |_| "12029 0 0\n".to_owned(), "at least one hint");
    assert_rejected(HARD, "proof.lrat", |_| "12029 0 12028 0\n".to_owned(), "without a conflict");
    assert_rejected(HARD, "proof.drat", |_| "0\n".to_owned(), "proof.drat");

    // The same puzzle with two digits swapped has a formula of the same length.
    let scratch = Scratch::new();
    let other = PUZZLE.replace('1', "x").replace('2', "1").replace('x', "2");
    run(&["prove", &other, "-o", &scratch.path("other")]).exits(0);
    assert_rejected(PUZZLE, "proof.lrat", |_| scratch.read("other/proof.lrat"), "proof.lrat: line");
}

#[test]
fn missing_and_later_certificates_are_told_apart() {
    let scratch = Scratch::new();
    let folder = scratch.path("proof");
    run(&["verify", &folder]).exits(2);
    run(&["prove", HARD, "-o", &folder]).exits(0);
    fs::write(scratch.path("proof/proof.lrat"), b"\xff").unwrap();
    run(&["verify", &folder]).exits(1).says("proof.lrat: the file is not text");
    fs::remove_file(scratch.path("proof/proof.lrat")).unwrap();
    run(&["verify", &folder]).exits(1).says("proof.lrat: the file is missing");
    scratch.write(
        "proof/certificate.json",
        &scratch.read("proof/certificate.json").replace("\"version\": 1", "\"version\": 4"),
    );
    run(&["verify", &folder]).exits(2).says("later release");
}

#[test]
fn prove_overwrites_only_certificates() {
    let scratch = Scratch::new();
    run(&["prove", HARD, "-o", &scratch.write("file", "mine")]).exits(2).says("left alone");
    run(&["prove", HARD, "-o", &scratch.path("proof")]).exits(0);
    scratch.write("proof/notes.txt", "mine");
    run(&["prove", PUZZLE, "-o", &scratch.path("proof")]).exits(2).says("left alone");
    fs::create_dir(scratch.path("work")).unwrap();
    scratch.write("work/formula.cnf", "mine");
    run(&["prove", HARD, "-o", &scratch.path("work")]).exits(2).says("left alone");
    run(&["prove", HARD, "-o", &scratch.path("late"), "--timeout", "1e-9"]).exits(3);
    assert_eq!(scratch.names(), ["file", "proof", "work"]);
    assert_eq!(
        ["file", "proof/notes.txt", "work/formula.cnf"].map(|name| scratch.read(name)),
        ["mine"; 3]
    );
}

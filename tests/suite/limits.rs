//! Small inputs that stand for too much work are refused, and `--timeout` covers all of the work.

use serde_json::{Value, json};

use crate::support::{PUZZLE, SOLUTION, Scratch, pipe, run};

fn many_sums() -> Vec<String> {
    let term = |sum: usize, k: usize| {
        format!("{}*r{}c{}", 20 + (sum + k) % 11, k + 1, (sum / 11 + k) % 9 + 1)
    };
    (0..500)
        .map(|sum| {
            format!("sum {} {}", 1000 + sum, Vec::from_iter((0..9).map(|k| term(sum, k))).join(" "))
        })
        .collect()
}

#[test]
fn too_large_a_formula_is_refused_and_the_next_puzzle_is_answered() {
    let sums = format!("satdoku 1\nsize 9\n{}\n", many_sums().join("\n"));
    let counted =
        pipe(format!("{sums}satdoku 1\n{PUZZLE}\n"), &["count"]).exits(2).says("million literals");
    assert_eq!(counted.out, "invalid\n1\n");
    let rows = Vec::from_iter((1..=25).map(|row| format!("r{row}c1-r{row}c25"))).join(" ");
    for name in [
        "encode", "explain", "solve", "check", "forced", "hint", "rate", "diagnose", "minimize",
        "compare",
    ] {
        pipe(format!("satdoku 1\nsize 25\nnabner {rows}\n"), &[name])
            .exits(2)
            .says("million literals");
    }
}

/// For solving, these sums share one counter. A certificate has one for each.
#[test]
fn too_large_a_certificate_is_not_mistaken_for_a_timeout() {
    let scratch = Scratch::new();
    let solved = run(&["solve", "puzzles/hard.txt", "-f", "line"]).out;
    let sums = format!("satdoku 1\n{solved}{}", "sum 45 r1c1-r1c9\n".repeat(9_000));
    pipe(sums, &["prove", "-o", &scratch.path(""), "--timeout", "600"])
        .exits(2)
        .says("clauses of a certificate");
}

/// Hints use each rule's own clauses, so their formula can be too large where the solver's is not.
#[test]
fn too_large_a_formula_for_hints_is_not_mistaken_for_a_timeout() {
    let sums = format!("satdoku 1\n{PUZZLE}\n{}", "sum 45 r1c1-r1c9\n".repeat(9_000));
    pipe(sums, &["rate"]).exits(2).says("million literals");
}

/// Looking for sums that follow from these would cost more than the limit.
#[test]
fn many_small_sums_are_not_refused() {
    let term = |cell: usize| {
        (format!("r{}c{}", cell / 9 + 1, cell % 9 + 1), SOLUTION.as_bytes()[cell] - b'0')
    };
    let mut file = format!("satdoku 1\n{PUZZLE}\n");
    for sum in 0..6_000 {
        let terms = [sum % 27, 27 + sum / 27 % 27, 54 + sum / 729].map(term);
        let total: u8 = terms.iter().map(|(_, digit)| digit).sum();
        file += &format!("sum {total} {}\n", terms.map(|(name, _)| name).join(" "));
    }
    assert_eq!(pipe(&file, &["check"]).exits(0).out, "unique\n");
    pipe(&file, &["rate"]).exits(0);
}

#[test]
fn shorthand_that_stands_for_too_much_is_refused_while_it_is_read() {
    for rule in [
        format!("either {}", "(odd r1c1:r64c64) ".repeat(100_000)),
        format!("sum 1 {}", "r1c1:r64c64 ".repeat(100_000)),
        format!("count 1 of 1 along {} r1c1", "r1c1:r64c64 | ".repeat(100_000)),
        format!("all {}", "(regex 1{9999} r1c1) ".repeat(10_000)),
    ] {
        pipe(format!("satdoku 1\nsize 64\n{rule}\n"), &["show"]).exits(2).says("million cells");
    }
    let everywhere = "_".repeat(42);
    let copies =
        format!(".Shape~16x16.Replicate~{everywhere}.Or{}.End.End", ".~R1C1_1".repeat(2_000));
    pipe(copies, &["show"]).exits(2).says("million cells");
}

/// A matcher that tries each loop afresh would take 2^60 steps.
#[test]
fn a_grid_is_judged_by_a_pattern_of_deeply_nested_loops() {
    let pattern = format!("{}.{}", "(".repeat(60), "*)".repeat(60));
    for (last, obeys) in [(5, true), (4, false)] {
        let puzzle: satdoku::Puzzle =
            format!("satdoku 1\nsize 9\nregex {pattern}{last} r1c1:r9c9").parse().unwrap();
        let solution: satdoku::Puzzle = SOLUTION.parse().unwrap();
        assert_eq!(puzzle.judge(solution.givens()).is_ok(), obeys);
    }
}

#[test]
fn a_timeout_ends_every_command_without_a_verdict() {
    let scratch = Scratch::new();
    let page = scratch.path("page.html");
    for arguments in [&["encode"][..], &["diagnose"], &["compare"], &["explain", "--html", &page]] {
        run(&[arguments, &["puzzles/killer.txt", "--timeout", "0.000000001"]].concat()).exits(3);
    }
    let checked =
        run(&["verify", "tests/data/version-1/every-rule", "--timeout", "0.000000001"]).exits(3);
    assert_eq!(checked.out, "");
}

#[test]
fn a_certificate_cannot_make_the_checker_write_more_clauses_than_it_holds() {
    let scratch = Scratch::new();
    run(&["prove", PUZZLE, "-o", &scratch.path("")]).exits(0);
    let mut claim: Value = serde_json::from_str(&scratch.read("certificate.json")).unwrap();
    claim["rules"] = json!(many_sums());
    claim["verdict"] = json!("none");
    claim["solutions"] = json!([]);
    scratch.write("certificate.json", &claim.to_string());
    run(&["verify", &scratch.path("")]).exits(1).says("formula.cnf");
}

#[test]
#[cfg(unix)]
fn a_certificate_must_consist_of_plain_files() {
    for name in ["certificate.json", "formula.cnf", "proof.lrat"] {
        let scratch = Scratch::new();
        run(&["prove", PUZZLE, "-o", &scratch.path("")]).exits(0);
        std::fs::remove_file(scratch.path(name)).unwrap();
        assert!(
            std::process::Command::new("mkfifo")
                .arg(scratch.path(name))
                .status()
                .unwrap()
                .success()
        );
        assert_ne!(run(&["verify", &scratch.path("")]).says("plain file").code, 0);
    }
}

#[test]
fn a_wide_table_keeps_every_column() {
    let names = Vec::from_iter((0..30_000).map(|column| format!("note{column}"))).join(",");
    let shown =
        pipe(format!("puzzle,{names}\n{PUZZLE},{names}\n"), &["show", "-f", "csv"]).exits(0);
    assert!(shown.out.contains(&format!("\n{PUZZLE},{names},")));
}

//! Outside solvers and proof checkers. A missing one is a failure.

use std::process::Command;

use crate::support::{Scratch, json_lines, run};

fn outside(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program)
        .args(arguments)
        .output()
        .unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    // MiniSat counts only the variables that clauses use, and the bare empty clause uses none.
    let is_bare = std::fs::read_to_string(arguments[0]).unwrap().ends_with("p cnf 729 1\n0\n");
    let is_expected = program == "minisat" && is_bare;
    let remark = if is_expected {
        "WARNING! DIMACS header mismatch: wrong number of variables.\n"
    } else {
        ""
    };
    assert_eq!(String::from_utf8_lossy(&output.stderr), remark, "{program} complains");
    String::from_utf8(output.stdout).unwrap()
}

fn answer_of(solver: &str, formula: &str, scratch: &Scratch) -> String {
    if solver == "minisat" {
        outside(solver, &[formula, &scratch.path("answer")]);
        return scratch.path("answer");
    }
    scratch.write("answer", &outside(solver, &[formula]))
}

#[test]
#[ignore = "needs cadical, minisat and picosat"]
fn solvers_accept_our_formulas_and_we_their_answers() {
    let scratch = Scratch::new();
    let puzzle = "puzzles/hard.txt";
    let formula = scratch.path("formula.cnf");
    let solution = run(&["solve", puzzle]).out;
    let variations: [&[&str]; 5] = [
        &[],
        &["--simplify"],
        &["--comments", "full"],
        &["--encoding", "triad", "--simplify"],
        &["--encoding", "minimal", "--at-most-one", "binary"],
    ];
    for solver in ["cadical", "minisat", "picosat"] {
        for numbering in ["dense", "rcd"] {
            for options in variations {
                let decode = |more: &[&str]| {
                    run(&[
                        &["encode", puzzle, "-o", &formula, "--numbering", numbering],
                        options,
                        more,
                    ]
                    .concat())
                    .exits(0);
                    run(&[
                        "decode",
                        &answer_of(solver, &formula, &scratch),
                        "--numbering",
                        numbering,
                        "--puzzle",
                        puzzle,
                    ])
                };
                assert_eq!(decode(&[]).exits(0).out, solution, "{solver} {numbering} {options:?}");
                decode(&["--exclude", &solution]).exits(1).says("unsatisfiable");
            }
        }
        run(&["encode", "puzzles/unsolvable.txt", "--simplify", "-o", &formula]).exits(0);
        run(&["decode", &answer_of(solver, &formula, &scratch)]).exits(1).says("unsatisfiable");
    }
}

#[test]
#[ignore = "needs cadical, minisat and picosat"]
fn outside_solvers_in_the_loop_give_our_answers() {
    // Behind `env`, MiniSat is known only by what it does.
    for solver in ["cadical -q", "picosat", "minisat", "env minisat -verb=0"] {
        for name in ["simple", "hard", "ambiguous", "unsolvable", "killer", "16x16"] {
            for command in ["count", "check", "forced --by exact"] {
                let path = format!("puzzles/{name}.txt");
                let words = Vec::from_iter(command.split(' ').chain([path.as_str()]));
                assert_eq!(
                    run(&[&words[..], &["--solver", solver]].concat()),
                    run(&words),
                    "{solver} {command} {name}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs cadical"]
fn a_solver_at_its_own_limit_has_given_up() {
    run(&["check", "puzzles/hard.txt", "--solver", "cadical -q -d 0"])
        .exits(3)
        .says("the solver gave up");
}

/// Whether `rate` accepts a certificate's DRAT proof.
pub fn rate_accepts(folder: &str) -> bool {
    outside("rate", &[&format!("{folder}/formula.cnf"), &format!("{folder}/proof.drat")])
        .contains("s VERIFIED")
}

#[test]
#[ignore = "needs rate"]
fn an_outside_checker_accepts_our_proofs_and_no_false_one() {
    let scratch = Scratch::new();
    let folder = scratch.path("proof");
    for puzzle in crate::certificates::provable_puzzles()
        .into_iter()
        .chain(crate::general_rules::provable_files())
    {
        run(&["prove", &puzzle, "-o", &folder]).says("certificate written");
        assert!(rate_accepts(&folder), "{puzzle}");
    }
    run(&["prove", "puzzles/hard.txt", "-o", &folder]).exits(0);
    run(&["encode", "puzzles/hard.txt", "-o", &format!("{folder}/formula.cnf")]).exits(0);
    assert!(!rate_accepts(&folder), "without its blocking clause the formula has a model");
}

#[test]
#[ignore = "needs cadical and GNU parallel"]
fn the_examples_that_need_other_programs_hold() {
    crate::docs::check_all(true);
}

#[test]
#[ignore = "needs cadical and minisat"]
fn compare_reads_the_statistics_of_real_solvers() {
    let solvers = ["--solver", "minisat", "--solver", "cadical", "--solver", "cadical -q"];
    let arguments = ["compare", "puzzles/hard.txt", "--encoding", "minimal", "-f", "json"];
    let rows = json_lines(&run(&[&arguments[..], &solvers].concat()).exits(0).out);
    for field in ["decisions", "conflicts", "propagations"] {
        assert!(rows[1..3].iter().all(|row| row[field].as_u64() > Some(0)), "{rows:?}");
        assert!(rows[3][field].is_null(), "{rows:?}");
    }
}

//! `--solver`, with shell scripts in the solver's place. `interop.rs` runs real ones.
#![cfg(unix)]

use std::{
    io::{BufRead, BufReader, Read},
    os::unix::process::{CommandExt, ExitStatusExt},
    process::Command,
};

use crate::support::{PUZZLE, Run, Scratch, command, run};

fn check_with(script: &str, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    let solver = format!("sh '{}'", scratch.write("my solver", script));
    run(&[&["check", "puzzles/hard.txt", "--solver", &solver], options].concat())
}

#[test]
fn the_solver_gets_a_formula_and_its_refutation_is_taken() {
    assert_eq!(
        check_with("grep -q '^p cnf' \"$1\" && echo s UNSATISFIABLE", &[]).exits(1).out,
        "none\n"
    );
}

#[test]
fn a_wrong_or_missing_answer_is_an_error_and_no_verdict() {
    for (script, fault) in [
        ("echo s SATISFIABLE; echo v 1 2 0", "breaks the rules"),
        ("echo s SATISFIABLE; echo v 99999 0", "variable 99999"),
        ("echo Segmentation fault", "no answer that can be read"),
        ("exit 20", "no answer that can be read"),
    ] {
        assert_eq!(check_with(script, &[]).exits(2).says(fault).out, "unknown\n");
    }
    run(&["solve", PUZZLE, "--solver", "no-such-solver"]).exits(2).says("could not be run");
    run(&["prove", PUZZLE, "-o", "unused", "--solver", "true"]).exits(2).says("--solver goes with");
}

#[test]
fn giving_up_is_no_verdict() {
    for script in ["echo s UNKNOWN", "echo c UNKNOWN", "echo restarts : 9; echo INDETERMINATE"] {
        assert_eq!(
            check_with(script, &[]).exits(3).says("incomplete: the solver gave up").out,
            "unknown\n"
        );
    }
    assert_eq!(
        check_with("exec sleep 600", &["--timeout", "0.2"]).exits(3).says("time ran out").out,
        "unknown\n"
    );
}

#[test]
fn a_solver_that_prints_no_model_is_given_a_result_file() {
    let script = "echo Statistics; echo SATISFIABLE; if [ -n \"$2\" ]; then printf 'SAT\\n\
                  99999 0\\n' > \"$2\"; fi";
    check_with(script, &[]).exits(2).says("variable 99999");
    check_with("echo SATISFIABLE", &[]).exits(2).says("gives no model");
    check_with("test $# = 1 && echo Solved by simplification && echo s UNSATISFIABLE", &[])
        .exits(1);
}

/// A solver whose child holds standard error open, and writes to it if it is left alive.
const WRAPPER: &str = "(echo started >&2; sleep 60; echo survived >&2) & wait";

#[test]
fn a_timeout_ends_the_solvers_children() {
    // On a slow machine, a short limit can run out before there is a child to end.
    for seconds in ["0.25", "1", "4", "16"] {
        let ended = check_with(WRAPPER, &["--timeout", seconds]).exits(3);
        assert!(!ended.err.contains("survived"), "{ended:?}");
        if ended.err.contains("started") {
            return;
        }
    }
    panic!("the solver was never started");
}

#[test]
fn a_signal_ends_the_solver_and_its_children() {
    for signal in ["INT", "TERM", "KILL"] {
        let scratch = Scratch::new();
        let solver = format!("sh '{}'", scratch.write("solver", WRAPPER));
        let mut satdoku = command(&["check", "puzzles/hard.txt", "--solver", &solver]);
        let mut satdoku = satdoku.env("TMPDIR", scratch.path("")).process_group(0).spawn().unwrap();
        let mut messages = BufReader::new(satdoku.stderr.take().unwrap());
        let mut said = String::new();
        messages.read_line(&mut said).unwrap();
        assert_eq!(said, "started\n");
        // A terminal sends Ctrl-C to the whole group. The second signal is for a test that is run
        // in the background, where Ctrl-C is ignored.
        let send =
            format!("kill -s {signal} -- -{0}; sleep 0.2; kill -s TERM {0} 2>&-", satdoku.id());
        Command::new("sh").args(["-c", &send]).status().unwrap();
        messages.read_to_string(&mut said).unwrap();
        assert!(
            !satdoku.wait().unwrap().success() && !said.contains("survived"),
            "{signal}: {said}"
        );
    }
}

#[test]
fn termination_leaves_no_formula_behind() {
    let script = Scratch::new();
    let temporary = Scratch::new();
    let solver = format!(
        "sh '{}'",
        script.write("solver", "test -s \"$1\" && kill -TERM $PPID; exec sleep 60")
    );
    let mut satdoku = command(&["check", "puzzles/hard.txt", "--solver", &solver]);
    let status = satdoku.env("TMPDIR", temporary.path("")).status().unwrap();
    assert_eq!((status.signal(), temporary.names()), (Some(15), Vec::new()));
}

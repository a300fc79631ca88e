//! Threads, pipes, files and interruptions.

use std::io::{BufRead, BufReader, Read, Write};

use proptest::collection::vec;

use crate::support::{PUZZLE, SOLUTION, Scratch, Trials, command, pipe, run, text, varied_puzzle};

#[test]
fn threads_and_engines_change_no_byte() {
    let puzzle = varied_puzzle(satdoku::Shape::CLASSIC, &[45, 60, 100], &[0, 0, 0, 0, 0, 0, 1]);
    let mut input = String::new();
    for (index, puzzle) in Trials::seeded(13).sample(vec(puzzle, 2_500)).iter().enumerate() {
        let mut line = puzzle.givens().to_string();
        // A few lines lack a cell, so that errors must keep their places too.
        if index % 500 == 7 {
            line.remove(0);
        }
        input += &format!("{line}\n");
    }
    for command in [
        &["check"][..],
        &["check", "--format", "json"],
        &["solve"],
        &["count", "--limit", "9", "--format", "csv"],
        &["solve", "--limit", "2"],
    ] {
        let results = |work: &[&str]| {
            let ran = pipe(&input, &[command, work].concat()).exits(2);
            (ran.out, ran.err.split("(engine").next().unwrap().to_owned())
        };
        let expected = results(&["--threads", "1"]);
        for work in [&["--threads", "2"][..], &["--threads", "5"], &["--engine", "sat"]] {
            assert!(results(work) == expected, "{command:?} {work:?}");
        }
    }
}

#[test]
fn a_program_that_writes_one_puzzle_and_waits_gets_its_answer() {
    let mut child =
        command(&["solve", "--input-format", "line", "--format", "line"]).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [
        (".124.43..3121..3", "3124243143121243"),
        (PUZZLE, SOLUTION),
        (&PUZZLE[9..], "invalid"),
        (PUZZLE, SOLUTION),
    ] {
        writeln!(questions, "{question}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(questions);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn solutions_stream_and_a_closed_pipe_ends_quietly() {
    let mut child = command(&["solve", "--all", &".".repeat(81)]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 1_000]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_closed_pipe_does_not_make_a_check_succeed() {
    let scratch = Scratch::new();
    let many = format!("{PUZZLE}\n").repeat(20_000);
    let ambiguous = format!("{}\n", ".".repeat(81));
    for (content, code) in
        [(format!("{ambiguous}{many}"), 1), (format!("{many}{ambiguous}"), 1), (many.clone(), 0)]
    {
        let mut child = command(&["check", &scratch.write("list", &content)]).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(code), Vec::new()));
    }
}

#[test]
fn a_name_that_ends_in_gz_gets_packed_results() {
    let scratch = Scratch::new();
    let file = scratch.path("list.gz");
    run(&["show", PUZZLE, "-f", "line", "-o", &file]).exits(0);
    run(&["check", &file, "-f", "csv", "-o", &file]).exits(0);
    let mut unpacked = String::new();
    flate2::read::GzDecoder::new(std::fs::File::open(&file).unwrap())
        .read_to_string(&mut unpacked)
        .unwrap();
    assert!(unpacked.contains(&format!("{PUZZLE},unique")));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for name in ["solve", "encode", "explain"] {
        run(&[name, PUZZLE, "-o", "/dev/full"]).exits(2).says("No space left");
        let ended = command(&[name, PUZZLE])
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_eq!(ended.status.code(), Some(2));
    }
}

#[test]
fn a_file_is_replaced_only_by_whole_results() {
    let scratch = Scratch::new();
    let file = scratch.write("file", &format!("{PUZZLE}\n").repeat(3_000));
    run(&["show", &file, "-f", "array", "-o", &file]).exits(0);
    assert_eq!(run(&["solve", &file]).exits(0).out, format!("{SOLUTION}\n").repeat(3_000));

    let damaged = format!("{PUZZLE}\n{}\n", &PUZZLE[1..]);
    run(&["solve", &scratch.write("file", &damaged), "-o", &file]).exits(2).says("was not written");
    run(&["solve", PUZZLE, "tests/data/inputs/bad-picture.png", "-o", &file])
        .exits(2)
        .says("was not written");
    run(&["compare", PUZZLE, "tests/data/inputs/bad-picture.png", "-o", &file]).exits(2);
    assert_eq!((scratch.read("file"), scratch.names()), (damaged, vec!["file".to_owned()]));

    run(&["solve", &file, "-o", &scratch.path("other")]).exits(2);
    assert_eq!(scratch.read("other"), format!("{SOLUTION}\ninvalid\n"));
}

#[test]
fn an_input_is_not_replaced_by_less_than_it_holds() {
    let table = format!("id,puzzle\n7,{PUZZLE}\n");
    for (content, name) in [
        (text("puzzles/unsolvable.txt"), "solve"),
        (text("puzzles/ambiguous.txt"), "minimize"),
        (text("puzzles/killer.txt"), "solve"),
        (table.clone(), "show"),
        (format!("{PUZZLE}\n{PUZZLE}\n"), "solve"),
        (PUZZLE.to_owned(), "forced"),
        (PUZZLE.to_owned(), "minimize"),
        (format!("My favourite\n{PUZZLE}\n"), "show"),
        (format!("{PUZZLE}\n{PUZZLE}\n# from Tuesday's paper\n"), "show"),
        (PUZZLE.to_owned(), "count"),
        (PUZZLE.to_owned(), "diagnose"),
        (PUZZLE.to_owned(), "encode"),
        (PUZZLE.to_owned(), "explain"),
        (PUZZLE.to_owned(), "compare"),
    ] {
        let scratch = Scratch::new();
        let file = scratch.write("file", &content);
        run(&[name, &file, "-o", &file]).exits(2).says("was not written");
        let piped = command(&[name, "-o", &file])
            .stdin(std::fs::File::open(&file).unwrap())
            .output()
            .unwrap();
        assert_eq!((piped.status.code(), scratch.read("file")), (Some(2), content), "{name}");
    }
    let scratch = Scratch::new();
    let file = scratch.write("file", &text("puzzles/unsolvable.txt"));
    run(&["solve", "--all", &file, "--format", "array", "-o", &file])
        .exits(2)
        .says("was not written");
    scratch.write("file", &table);
    run(&["check", &file, "--format", "csv", "-o", &file]).exits(0);
    assert!(scratch.read("file").contains(&format!("\n7,{PUZZLE},unique,")));
}

#[test]
fn a_file_name_that_promises_another_format_brings_a_warning() {
    let scratch = Scratch::new();
    for (command, name, advice) in [
        ("show", "a.svg", "--format svg"),
        ("compare", "a.csv", "--format csv"),
        ("explain", "a.html", "--html"),
    ] {
        run(&[command, PUZZLE, "-o", &scratch.path(name)]).exits(0).says(advice);
    }
    assert_eq!(run(&["show", PUZZLE, "--format", "line", "-o", &scratch.path("a.csv")]).err, "");
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_no_count_and_no_draft() {
    // Tests that run as a background job ignore Ctrl-C, and so would the child. A handler is not
    // inherited in that way.
    let acts_as_default = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, acts_as_default)
        .unwrap();

    let scratch = Scratch::new();
    let file = scratch.write("count", "old");
    let clash = format!("11{}", ".".repeat(79));
    let mut child =
        command(&["count", &clash, &".".repeat(81), "--limit", "0", "-o", &file]).spawn().unwrap();
    // The first puzzle's message shows that the work is under way.
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.next().unwrap().unwrap().contains("no solution"));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(
        messages.map(Result::unwrap).collect::<Vec<_>>(),
        ["interrupted: the results are incomplete"]
    );
    assert_eq!(
        (scratch.read("count"), scratch.names()),
        ("old".to_owned(), vec!["count".to_owned()])
    );
}

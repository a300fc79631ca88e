//! The `console` examples of the README and the docs, run in a shell.
//!
//! After each `$ command` comes what it prints, on either stream. A line `...`
//! stands for any lines.

use std::{fs, path::Path, process::Command};

use crate::support::{PROGRAM, Scratch, path};

const OTHER_PROGRAMS: [&str; 3] = ["cadical ", "parallel ", "rate "];

fn examples(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut examples: Vec<(String, Vec<&str>)> = Vec::new();
    for line in page
        .split("```console\n")
        .skip(1)
        .flat_map(|block| block.split("```").next().unwrap().lines())
    {
        match (line.strip_prefix("$ "), examples.last_mut()) {
            (Some(command), _) => examples.push((command.to_owned(), Vec::new())),
            (None, Some((command, _))) if command.ends_with('\\') => {
                *command += &format!("\n{line}")
            }
            (None, last) => last.expect("a block starts with a command").1.push(line),
        }
    }
    examples
}

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Each page runs in a folder of its own, which holds a copy of `puzzles`.
pub fn check_all(with_other_programs: bool) {
    let search_path = format!(
        "{}:{}",
        Path::new(PROGRAM).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let pages = fs::read_dir(path("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([path("README.md")]);
    let mut count = 0;
    let mut faults = String::new();
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let scratch = Scratch::new();
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(path("puzzles"))
                .arg(scratch.path("puzzles"))
                .status()
                .unwrap()
                .success()
        );
        for (command, expected) in examples(&fs::read_to_string(&page).unwrap()) {
            if !with_other_programs
                && OTHER_PROGRAMS.iter().any(|program| {
                    command.split(['|', '&', '\'']).any(|part| part.trim().starts_with(program))
                })
            {
                continue;
            }
            let mut shell = Command::new("sh");
            let output = shell
                .args(["-c", &format!("exec 2>&1\n{command}")])
                .env("PATH", &search_path)
                .current_dir(scratch.path(""))
                .output();
            let printed = String::from_utf8(output.unwrap().stdout).unwrap();
            if !matches(&expected, &printed.lines().collect::<Vec<_>>()) {
                faults += &format!("\n{}: $ {command}\n{printed}", page.display());
            }
            count += 1;
        }
    }
    assert!(
        faults.is_empty() && count > 20,
        "{count} examples, of which these print something else:{faults}"
    );
}

#[test]
#[cfg(unix)]
fn the_examples_print_what_they_show() {
    check_all(false);
}

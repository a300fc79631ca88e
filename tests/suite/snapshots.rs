//! What every command prints in every format, byte for byte, with its exit status.
//!
//! After an intended change, `SNAPSHOTS=overwrite cargo test snapshots` rewrites the files. Read
//! their diff.

use crate::support::{Scratch, fingerprint, path, pipe};

const FORMATS: [&str; 9] =
    ["", "grid", "line", "array", "candidates", "json", "csv", "rules", "svg"];

/// Puzzles of each verdict, variants, data sets with bad records, and several inputs at once. `@`
/// is their folder.
const INPUTS: [&str; 11] = [
    ".124.43..3121..3",
    ".....1..1.43.31.",
    "@clash.txt",
    "@variant.txt",
    "@titled.json",
    "@set.csv",
    "@set.jsonl",
    ".124.43..3121..3 @variant.txt tests/data/inputs/bad-picture.png",
    "tests/data/inputs/6x6-tall-boxes.txt",
    "tests/data/inputs/line-dots.txt",
    "puzzles/hard.txt --timeout 1e-9 --engine sat",
];

/// Each command line that takes one part from each list.
fn every(lists: &[&[&str]]) -> Vec<String> {
    let extend = |lines: Vec<String>, parts: &&[&str]| {
        lines
            .iter()
            .flat_map(|line| {
                parts.iter().map(move |part| format!("{line} {part}").trim().to_owned())
            })
            .collect()
    };
    lists.iter().fold(vec![String::new()], extend)
}

fn in_formats(lines: Vec<String>, formats: &[&str]) -> Vec<String> {
    let with = |line: &str, format: &str| {
        format!("{line}{}{format}", if format.is_empty() { "" } else { " -f " })
    };
    lines.iter().flat_map(|line| formats.iter().map(|format| with(line, format))).collect()
}

/// Pictures, pages and formulas are long, so a fingerprint stands for all but their first line.
fn abridged(out: &str) -> String {
    if out.len() < 2_500 && !out.starts_with("<svg") {
        return out.to_owned();
    }
    let start: String = out.lines().next().unwrap().chars().take(60).collect();
    format!("{start}... {} bytes, fingerprint {:016x}\n", out.len(), fingerprint(out.bytes()))
}

/// The output of `compare` without its figures in milliseconds.
fn without_times(out: &str) -> String {
    let mut columns = Vec::new();
    let row = |row: &str| {
        // An empty field at the end must count as one.
        let row = if row.ends_with(',') { &format!("{row}-") } else { row };
        let cells: Vec<&str> = row.split([' ', ',']).filter(|cell| !cell.is_empty()).collect();
        if row.starts_with("encoding") {
            // Counted from the right, as the table's heads have spaces in them.
            let is_time = |&k: &usize| {
                cells[cells.len() - 1 - k].ends_with("_ms") || (k < 2 && row.ends_with(" ms"))
            };
            columns = (0..cells.len()).filter(is_time).collect();
            return format!("{row}\n");
        }
        let is_kept = |&(k, cell): &(usize, &&str)| {
            !columns.contains(&(cells.len() - 1 - k)) && !cell.contains("_ms\":")
        };
        Vec::from_iter(cells.iter().enumerate().filter(is_kept).map(|(_, cell)| *cell)).join(" ")
            + "\n"
    };
    out.lines().map(row).collect()
}

/// Runs the lines in order. `NEW` is a path in an empty folder, and `_` a space within an argument.
fn assert_unchanged(name: &str, lines: Vec<String>) {
    let scratch = Scratch::new();
    let mut transcript = String::new();
    let new = scratch.path("new");
    for line in lines {
        let argument = |word: &str| {
            word.replace('_', " ").replace('@', "tests/data/snapshots/inputs/").replace("NEW", &new)
        };
        let arguments: Vec<String> = line.split(' ').map(argument).collect();
        let ran = pipe("", &arguments.iter().map(String::as_str).collect::<Vec<_>>());
        let out = if name == "compare" { without_times(&ran.out) } else { abridged(&ran.out) };
        let err: String =
            ran.err.replace(&new, "NEW").lines().map(|message| format!("! {message}\n")).collect();
        transcript += &format!("$ {line}\n{out}{err}exit {}\n\n", ran.code);
    }
    let recorded =
        snapbox::Data::read_from(&path(&format!("tests/data/snapshots/{name}.txt")), None);
    snapbox::assert_data_eq!(transcript, recorded.raw());
}

fn on_every_input(name: &str, commands: &[&str]) {
    assert_unchanged(name, in_formats(every(&[commands, &INPUTS]), &FORMATS));
}

#[test]
fn solve() {
    on_every_input("solve", &["solve", "solve --limit 2"]);
}

#[test]
fn check_and_count() {
    on_every_input("check", &["check"]);
    on_every_input("count", &["count --limit 3"]);
}

#[test]
fn forced_and_show() {
    on_every_input("forced", &["forced --by exact"]);
    assert_unchanged(
        "levels",
        every(&[&["forced puzzles/hard.txt -f line --by"], &["naked", "locked", "probing"]]),
    );
    on_every_input("show", &["show"]);
}

#[test]
fn diagnose_and_minimize() {
    on_every_input("diagnose", &["diagnose"]);
    on_every_input("minimize", &["minimize"]);
    let attempts =
        ["--attempt 2124.43..3121..3", "--attempt 3124243143121243", "--attempt puzzles/hard.txt"];
    let lines = every(&[&["diagnose"], &[INPUTS[0], INPUTS[2], INPUTS[5]], &attempts]);
    assert_unchanged("attempt", in_formats(lines, &["grid", "line", "json", "csv"]));
}

#[test]
fn shuffle_and_grade() {
    let shuffling = every(&[&["shuffle --count 2 --seed 1"], &INPUTS]);
    assert_unchanged("shuffle", in_formats(shuffling, &["", "grid", "json", "csv"]));
    let grading = every(&[&["grade"], &[INPUTS[0], "@set.csv", "@set.jsonl"]]);
    assert_unchanged("grade", in_formats(grading, &["", "json", "csv"]));
}

#[test]
fn generate() {
    let requests = [
        "--count 1",
        "--count 2 --symmetry mirror",
        "--rule diagonal --symbols WORD",
        "--rule anti-king",
    ];
    assert_unchanged(
        "generate",
        in_formats(every(&[&["generate --seed 1 --box 2x2"], &requests]), &FORMATS),
    );
}

#[test]
fn prove_and_verify() {
    let steps = |input| {
        [
            &format!("prove {input} -o NEW --ignore-unknown"),
            "verify NEW --expect unique",
            "show NEW/certificate.json -f json",
        ]
        .map(str::to_owned)
    };
    assert_unchanged("certificates", INPUTS.into_iter().flat_map(steps).collect());
}

#[test]
fn encode_and_decode() {
    let options = [
        "",
        "--comments full --numbering rcd --encoding triad",
        "--simplify --exclude 3124243143121243",
    ];
    assert_unchanged("encode", every(&[&["encode"], &INPUTS, &options]));
    let models =
        ["@model.txt --box 2x2", "@model.txt --puzzle @variant.txt", "@model.txt", "@set.csv"];
    assert_unchanged("decode", in_formats(every(&[&["decode"], &models]), &FORMATS));
}

#[test]
fn explain_and_compare() {
    let options = [
        "",
        "-f json",
        "--all --encoding minimal",
        "--cell r1c1",
        "--html -",
        "--search cdcl",
        "--search dpll -f json",
        "-f dot",
    ];
    assert_unchanged("explain", every(&[&["explain"], &INPUTS, &options]));
    assert_unchanged(
        "compare",
        in_formats(every(&[&["compare"], &INPUTS]), &["table", "csv", "json"]),
    );
}

#[test]
fn audit() {
    let files = [
        "4x4-minimal-dense",
        "4x4-minimal-dense-lost-newline",
        "4x4-extended-dense-diagonal-left-in",
        "eight-queens",
    ];
    let mut files = Vec::from(files.map(|name| format!("tests/data/cnf/{name}.cnf")));
    files.push(files.join(" "));
    assert_unchanged(
        "audit",
        in_formats(
            files.iter().map(|file| format!("audit {file}")).collect(),
            &["text", "csv", "json"],
        ),
    );
}

#[test]
fn every_rule() {
    let uses = [
        "show -f rules",
        "show -f json",
        "show -f svg",
        "show -f fpuzzles",
        "show -f link",
        "show -f html",
        "encode --comments full",
    ];
    let files = [
        "tests/data/version-1/every-rule.txt",
        "puzzles/thermo-arrow.txt",
        "tests/data/killer.payload",
    ];
    assert_unchanged("rules", every(&[&uses, &files]));
}

#[test]
fn help_and_bad_usage() {
    let commands = [
        "solve",
        "check",
        "count",
        "forced",
        "show",
        "diagnose",
        "minimize",
        "generate",
        "prove",
        "verify",
        "encode",
        "decode",
        "audit",
        "explain",
        "compare",
        "completions",
        "man",
    ];
    let slips = [
        "--help",
        "solve -f pdf",
        "solve --rule thermomter",
        "solve --rule skyscraper_r1c1",
        "solve missing.txt",
    ];
    let others = slips.into_iter().chain(["solve", "man", "completions bash"]).map(str::to_owned);
    assert_unchanged("usage", every(&[&commands, &["--help"]]).into_iter().chain(others).collect());
}

//! A lecturer's whole job: a test set, feedback on files and programs, and the experiment.

use std::collections::BTreeSet;

use satdoku::{Auditor, Dimacs, Puzzle, report::Mark};
use serde_json::{Value, json};

use crate::support::{PROGRAM, PUZZLE, Scratch, backtracker::Board, json_lines, pipe, run};

/// A row, a column and a digit, each from 1.
type Candidate = (i64, i64, i64);

/// The classic clauses of a grid, and those non-consecutive pairs that pass the test.
fn non_consecutive(size: i64, is_kept: impl Fn(Candidate, Candidate) -> bool) -> String {
    let mut text = run(&["encode", &format!("satdoku 1\nsize {size}")]).out;
    let variable = |(row, column, digit): Candidate| ((row - 1) * size + column - 1) * size + digit;
    let candidates: Vec<Candidate> = Vec::from_iter(
        (0..size.pow(3)).map(|k| (k / size / size + 1, k / size % size + 1, k % size + 1)),
    );
    for &a in &candidates {
        for &b in candidates.iter().filter(|&&b| a < b) {
            let are_neighbours = (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
            if are_neighbours && (a.2 - b.2).abs() == 1 && is_kept(a, b) {
                text += &format!("-{} -{} 0\n", variable(a), variable(b));
            }
        }
    }
    text
}

fn audit(formula: &str, options: &[&str]) -> Value {
    pipe(formula, &[&["audit", "-f", "json"], options].concat()).json()
}

fn message(audit: &Value) -> &str {
    audit["findings"][0]["message"].as_str().unwrap_or_default()
}

#[test]
fn the_missing_part_of_a_rule_is_named() {
    type Filter = fn(Candidate, Candidate) -> bool;
    let slips: [(Filter, &str); 6] = [
        (|_, _| false, "every pair is missing"),
        (|a, b| a.0 == b.0, "every vertical pair is missing"),
        (|_, b| b.0 < 9, "every pair that reaches row 9 is missing"),
        (|a, _| a.0 < 9 && a.1 < 9, "every pair in row 9 and every pair in column 9 are missing"),
        (|a, b| a.2 < b.2, "every pair with the higher digit first is missing"),
        (|a, b| a.2.max(b.2) < 9, "every pair with a 9 is missing"),
    ];
    for (is_kept, expected) in slips {
        let audit = audit(&non_consecutive(9, is_kept), &["--rule", "non-consecutive"]);
        assert_eq!(audit["verdict"], "too-weak", "{expected}");
        assert!(message(&audit).contains(expected), "{audit}");

        let held = |cell: &Value| -> Candidate {
            let mut accepted =
                audit["accepts"].as_array().unwrap().iter().filter_map(Value::as_str);
            let name = accepted.find(|name| name.starts_with(cell.as_str().unwrap())).unwrap();
            let figure = |at: usize| name[at..=at].parse().unwrap();
            (figure(1), figure(3), figure(5))
        };
        let [a, b] = [0, 1].map(|k| held(&audit["findings"][0]["cells"][k]));
        assert_eq!(((a.0 - b.0).abs() + (a.1 - b.1).abs(), (a.2 - b.2).abs()), (1, 1));
        assert!(!is_kept(a, b), "{audit}");
    }
    let right = audit(&non_consecutive(9, |_, _| true), &["--rule", "non-consecutive"]);
    assert_eq!((&right["verdict"], &right["findings"]), (&json!("correct"), &json!([])));

    // A 6x6 has the same 48 solutions without the pairs of its last row.
    let lucky = audit(&non_consecutive(6, |_, b| b.0 < 6), &["--rule", "non-consecutive"]);
    assert_eq!(lucky["verdict"], "correct");
    assert!(message(&lucky).contains("though every pair that reaches row 6"), "{lucky}");
}

#[test]
fn extra_clauses_of_a_known_rule_are_called_by_its_name() {
    let blank = ".".repeat(81);
    for rule in ["diagonal", "diagonal-", "anti-knight", "anti-king", "windoku", "disjoint-groups"]
    {
        for method in ["pairwise", "sequential"] {
            let formula = run(&["encode", &blank, "--rule", rule, "--at-most-one", method]).out;
            let audit = audit(&formula, &[]);
            assert_eq!(audit["verdict"], "too-strong");
            assert_eq!(audit["findings"].as_array().unwrap().len(), 1, "{audit}");
            assert_eq!(audit["findings"][0]["rule"], rule, "{method}");
        }
    }
    let half = audit(&non_consecutive(9, |a, b| a.0 == b.0), &[]);
    assert!(message(&half).contains("part of the rule \"non-consecutive\""), "{half}");
    assert!(message(&half).contains("--rule 'non-consecutive'"), "{half}");

    let stray = audit(&(run(&["encode", &blank]).out + "-1 -721 0\n"), &[]);
    assert_eq!(stray["findings"][0]["rule"], Value::Null);
    assert_eq!(stray["findings"][0]["cells"], json!(["r1c1", "r9c9"]));
}

#[test]
fn a_blocking_clause_is_known_by_its_one_solution() {
    let blocked = run(&["audit", "tests/data/cnf/one-solution-blocked-4x4.cnf", "-"]);
    assert!(blocked.out.contains("on line 242 blocks exactly one solution\n"), "{}", blocked.out);
    // This forbids a first row, which twelve solutions have.
    let row = audit(&(run(&["encode", &".".repeat(16)]).out + "-1 -6 -11 -16 0\n"), &[]);
    assert!(message(&row).contains("forbids r1c1=1, r1c2=2"), "{row}");
}

#[test]
fn families_are_split_by_the_kind_of_house() {
    let lesson = run(&["explain", PUZZLE, "--encoding", "minimal", "-f", "json"]).json();
    let formula = run(&["encode", PUZZLE, "--encoding", "minimal", "--comments", "full"]).out;
    let audit = audit(&formula, &[]);
    for (position, kind) in (1..).zip(["row", "column", "box"]) {
        let name = format!("no digit is twice in a {kind}");
        assert!(formula.contains(&format!("\nc 2916 of the clauses: {name}\n")));
        for families in [&lesson["families"], &audit["families"]] {
            let family = &families[position];
            assert_eq!((&family["name"], &family["count"]), (&json!(name), &json!(2916)));
        }
    }
    let exact = run(&["audit", "tests/data/cnf/exact-cell-4x4.cnf", "-f", "json"]).json();
    assert_eq!(exact["redundant"], 0);
}

#[test]
fn any_board_can_be_audited() {
    for board in ["size 4x6", "size 4\nlayout twodoku", "size 6\nlayout sohei"] {
        let classic = format!("satdoku 3\n{board}\n");
        let ruled = format!("{classic}thermometer r3c5 r4c5 r4c6\n");
        for numbering in ["dense", "10000r+100c+d"] {
            let encode = |puzzle: &str| {
                run(&["encode", puzzle, "--numbering", numbering, "--comments", "full"])
                    .exits(0)
                    .out
            };
            assert_eq!(audit(&encode(&ruled), &["--puzzle", &ruled])["verdict"], "correct");
            assert_eq!(audit(&encode(&ruled), &["--puzzle", &classic])["verdict"], "too-strong");
            let weak = audit(&encode(&classic), &["--puzzle", &ruled]);
            assert!(message(&weak).contains("every pair is missing"), "{weak}");
        }
    }

    let twodoku: Puzzle = "satdoku 3\nsize 4\nlayout twodoku".parse().unwrap();
    let mut formula = String::new();
    for clause in Dimacs::default().clauses(&twodoku).unwrap() {
        if !clause.says.starts_with("box") || clause.says.contains("top left") {
            formula.extend(clause.literals.iter().map(|literal| format!("{literal} ")));
            formula += "0\n";
        }
    }
    let mut auditor = Auditor::default();
    auditor.shape = Some(twodoku.shape());
    let audit = auditor.audit(&formula);
    assert_eq!(audit.verdict, Mark::Correct, "one box of a 4x4 implies the others");
    assert!(audit.findings[0].message.contains("box 4 of the bottom right grid"), "{audit:?}");
}

#[test]
fn a_map_gives_any_numbering() {
    // Multiplying by 29 modulo 67 shuffles the numbers.
    let shuffled = |literal: i64| literal.signum() * (literal.abs() * 29 % 67);
    let formula = run(&["encode", "puzzles/4x4.txt", "--comments", "none"]).out;
    let words = formula.lines().skip(1).flat_map(|line| line.split(' '));
    let formula =
        String::from_iter(words.map(|word| format!("{} ", shuffled(word.parse().unwrap()))));
    let line =
        |k: i64| format!("{} {} {} {}\n", k / 16 + 1, k / 4 % 4 + 1, k % 4 + 1, shuffled(k + 1));
    let map = String::from_iter((0..64).map(line));
    let scratch = Scratch::new();
    let with_map = |map: &str| {
        let file = scratch.write("map", map);
        pipe(&formula, &["audit", "--puzzle", "puzzles/4x4.txt", "--map", &file])
    };
    for map in [
        map.clone(),
        format!(
            "\u{feff}My map\r\nRow;Col;Digit;Var\r\n{}\r\n",
            map.replace(' ', ";").replace('\n', "\r\n")
        ),
        format!("row,column,digit,variable\n{}", map.replace(' ', ",")),
    ] {
        assert!(with_map(&map).exits(0).out.starts_with("correct\n"));
    }
    for (map, error) in [
        (map.replacen(&line(5), "", 1), "no variable for r1c2=2"),
        (map.clone() + &line(0), "line 65: line 1 has this cell and digit already"),
        (map.replacen(&line(1), "1 1 2 29\n", 1), "line 2: line 1 has this variable already"),
        (map.replacen("1 1 1", "0 1 1", 1), "line 1: rows, columns, digits and variables count"),
        (map.replacen(&line(2), "1 1 three 5\n", 1), "line 3: expected four numbers"),
        (map.clone() + "5 1 1 99\n", "line 65 of the map: a 4x4 grid has no r5c1=1"),
        (format!("col row digit var\n{map}"), "line 1: the columns must be in the order"),
    ] {
        with_map(&map).exits(2).says(error);
    }
}

/// A command that runs the shell script, in which `satdoku` is the program under test.
fn script(scratch: &Scratch, name: &str, body: &str) -> String {
    let body = body.replace("satdoku", &format!("'{PROGRAM}'"));
    format!("sh '{}'", scratch.write(name, &body))
}

#[test]
#[cfg(unix)]
fn a_class_of_programs_gets_a_verdict_each_with_the_smallest_puzzle() {
    // Each has its script, its verdict, and the number of givens that show its first fault.
    let class = [
        ("satdoku encode", "correct", 0),
        ("satdoku encode --encoding minimal --at-most-one sequential", "correct", 0),
        ("satdoku encode --simplify", "correct", 0),
        ("satdoku encode --comments full | sed '/^c box/,+1d'", "too-weak", 0),
        ("satdoku encode --rule diagonal", "too-strong", 0),
        ("sed 's/.$/./' | satdoku encode", "too-weak", 1),
        ("tr 6 . | satdoku encode", "too-weak", 1),
        ("sed 's/6$/./' | satdoku encode", "too-weak", 1),
        ("tr 123456 234561 | satdoku encode", "both", 1),
        ("sed 's/^\\./1/' | satdoku encode", "too-strong", 0),
        ("rev | satdoku encode", "both", 1),
        (
            "satdoku encode --comments full | awk '/is given/ && n++ {getline; next} 1'",
            "too-weak",
            2,
        ),
        (
            "read line; case $line in *5*) echo Oops >&2; exit 4;; esac; satdoku encode $line",
            "failed",
            1,
        ),
        ("echo Welcome; satdoku encode", "failed", 0),
        ("true", "failed", 0),
        ("yes '1 2 0'", "failed", 0),
    ];
    let scratch = Scratch::new();
    let numbered = class.iter().enumerate();
    let commands =
        Vec::from_iter(numbered.map(|(k, (body, ..))| script(&scratch, &k.to_string(), body)));
    let mut arguments =
        vec!["audit", "--box", "2x3", "--numbering", "dense", "-f", "json", "--timeout", "60"];
    arguments.extend(commands.iter().flat_map(|command| ["--run", command]));
    let audits = json_lines(&run(&arguments).exits(1).out);
    assert_eq!(audits.len(), class.len());
    for ((audit, command), (body, verdict, givens)) in audits.iter().zip(&commands).zip(class) {
        assert_eq!(
            (&audit["file"], &audit["verdict"]),
            (&json!(command), &json!(verdict)),
            "{body}"
        );
        if verdict != "correct" {
            let puzzle = audit["findings"][0]["puzzle"].as_array().unwrap();
            assert_eq!(puzzle.iter().filter(|&cell| cell != 0).count(), givens, "{body}");
        }
    }
    assert_eq!(audits[5]["findings"][0]["cells"], json!(["r6c6"]));
    assert!(message(&audits[12]).contains("exit status 4, after it wrote \"Oops\""));
    assert!(message(&audits[15]).contains("more than 256 MiB"));
}

#[test]
#[cfg(unix)]
fn a_program_that_hangs_or_is_missing_does_not_stop_the_others() {
    let right = format!("'{PROGRAM}' encode {{}}");
    let options = ["audit", "--box", "2x2", "-f", "json", "--timeout", "2"];
    let verdicts = |first: &str, code| {
        let ran = run(&[&options[..], &["--run", first, "--run", &right]].concat()).exits(code);
        Vec::from_iter(json_lines(&ran.out).iter().map(|audit| audit["verdict"].clone()))
    };
    assert_eq!(verdicts("sleep 600", 1), ["failed", "correct"]);
    assert_eq!(verdicts("./no-such-program", 2), ["invalid", "correct"]);
}

#[test]
#[cfg(unix)]
fn transposed_givens_are_a_fault_once_the_numbering_is_stated() {
    let command = format!("'{PROGRAM}' encode --numbering 100c+10r+d");
    run(&["audit", "--run", &command]).exits(2).says("transposed");
    run(&["audit", "--run", &command, "--numbering", "100c+10r+d"]).exits(0);
    let failed = run(&["audit", "--run", &command, "--numbering", "rcd", "-f", "json"]).exits(1);
    assert_eq!(failed.json()["verdict"], "both");

    let falling = "-1*d-4*c-16*r+85";
    let command = format!("'{PROGRAM}' encode --numbering {falling}");
    run(&["audit", "--box", "2x2", "--run", &command]).exits(2).says(falling);
    run(&["audit", "--box", "2x2", "--run", &command, "--numbering", falling]).exits(0);

    // This states each given by ruling out the other digits.
    let scratch = Scratch::new();
    let body = "satdoku encode --numbering 100c+10r+d | awk 'NF == 2 && $1 > 0 { \
                for (d = 1; d <= 4; d++) if (d != $1 % 10) print $1 % 10 - $1 - d, 0; next } 1'";
    let negative = script(&scratch, "negative", body);
    run(&["audit", "--box", "2x2", "--run", &negative]).exits(2).says("transposed");
    run(&["audit", "--box", "2x2", "--run", &negative, "--numbering", "100c+10r+d"]).exits(0);
}

#[test]
#[cfg(unix)]
fn no_rule_or_mark_hides_that_a_program_ignores_its_input() {
    let scratch = Scratch::new();
    let killer = run(&["generate", "--box", "2x2", "--killer", "--seed", "1"]).out;
    let formula = scratch.write("killer.cnf", &run(&["encode", &killer]).out);
    let right = format!("'{PROGRAM}' encode");
    let simplifying = format!("{right} --simplify");
    let audit = |puzzle: &str, give: &str, command: &str| {
        let options = ["--puzzle", puzzle, "--numbering", "dense", "--give", give];
        run(&[&["audit", "--run", command], &options[..]].concat())
    };
    audit(&killer, "rules", &format!("cat '{formula}'")).exits(1);
    audit(&killer, "rules", &right).exits(0);
    audit(&killer, "rules", &simplifying).exits(0);

    let marked = "satdoku 1\nsize 4\nmarks r1c1 1 2\n";
    audit(marked, "rules", &right).exits(0);
    audit(marked, "rules", &script(&scratch, "blind", "grep -v marks | satdoku encode")).exits(1);
    audit(marked, "line", &right).exits(2).says("pencil marks");
}

#[test]
#[cfg(unix)]
fn programs_run_one_at_a_time() {
    let scratch = Scratch::new();
    let lock = scratch.path("lock");
    let body = format!("mkdir '{lock}' && satdoku encode && sleep 0.02 && rmdir '{lock}'");
    let command = script(&scratch, "jealous", &body);
    run(&["audit", "--box", "2x2", "--run", &command, "--run", &command]).exits(0);
}

#[test]
#[cfg(unix)]
fn a_program_gets_every_cell_in_the_form_that_was_asked_for() {
    for (give, empty) in [
        ("line", "................\n"),
        ("zeros", "0000000000000000\n"),
        ("rows", "0 0 0 0\n0 0 0 0\n"),
        ("grid", "+-----+-----+\n"),
        ("array", "["),
        ("json", "{\"size\":4"),
        ("rules", "satdoku 1\n"),
    ] {
        let scratch = Scratch::new();
        let log = scratch.path("log");
        let command =
            script(&scratch, "run", &format!("(cat; echo) | tee -a '{log}' | satdoku encode"));
        run(&["audit", "--box", "2x2", "--give", give, "--run", &command]).exits(0);
        assert!(scratch.read("log").starts_with(empty), "{give}: {}", scratch.read("log"));
        let mut given = BTreeSet::new();
        for record in json_lines(&run(&["show", &log, "-f", "json"]).exits(0).out) {
            let cells = record["puzzle"].as_array().unwrap();
            let filled = Vec::from_iter((0..16).filter(|&cell| cells[cell] != 0));
            // The complete grid would cover every cell by itself.
            if filled.len() < 16 {
                given.extend(filled);
            }
        }
        assert_eq!(given.len(), 16, "{give}");
    }
}

fn generated(options: &[&str]) -> Vec<Puzzle> {
    let made = run(&[&["generate", "--seed", "3", "--count", "6"], options].concat()).exits(0);
    made.out.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn test_cases_have_the_givens_and_the_verdict_that_were_asked_for() {
    for (verdict, solutions) in [("unique", 1), ("multiple", 2), ("none", 0)] {
        for (givens, range) in [("21", 21..=21), ("30", 30..=30), ("25-40", 25..=40)] {
            let puzzles = generated(&["--verdict", verdict, "--givens", givens]);
            let mut counts = BTreeSet::new();
            for puzzle in &puzzles {
                counts.insert(puzzle.givens().filled().count());
                assert_eq!(Board::of(puzzle).solutions(2).len(), solutions, "{}", puzzle.givens());
                assert_eq!(puzzle.clash(), None);
            }
            assert_eq!(puzzles.len(), 6);
            assert!(counts.iter().all(|count| range.contains(count)), "{verdict}: {counts:?}");
            assert_eq!(counts.len() > 1, givens == "25-40", "{verdict}: {counts:?}");
        }
    }
    for puzzle in generated(&["--verdict", "none"]) {
        assert!(Board::of(&puzzle).singles(true).is_some(), "singles refute {}", puzzle.givens());
    }
    let few = run(&["generate", "--verdict", "multiple", "--seed", "1", "-f", "json"]).json();
    assert_eq!((&few["verdict"], &few["solution"]), (&json!("multiple"), &Value::Null));

    for (options, error) in [
        (&["--givens", "16"][..], "at least 17"),
        (&["--givens", "82"], "only 81 cells"),
        (&["--givens", "81", "--verdict", "none"], "a complete grid"),
        (&["--givens", "40-25"], "a rising range"),
        (&["--verdict", "none", "--difficulty", "hard"], "only a unique puzzle"),
    ] {
        run(&[&["generate", "--seed", "1"], options].concat()).exits(2).says(error);
    }
}

#[test]
fn a_test_set_has_a_formula_for_each_puzzle_and_an_index() {
    let scratch = Scratch::new();
    let folder = scratch.path("sets/one") + "/";
    let files = ["puzzles/4x4.txt", "puzzles/ambiguous.txt", "puzzles/unsolvable.txt"];
    run(&[&["encode", "--encoding", "minimal", "-o", &folder], &files[..]].concat()).exits(0);
    let index = scratch.read("sets/one/index.csv");
    let rows = Vec::from_iter(index.lines().skip(1).map(|row| Vec::from_iter(row.split(','))));
    let answers = ["SATISFIABLE,unique", "SATISFIABLE,multiple", "UNSATISFIABLE,none"];
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row[4..6].join(","))), answers);
    assert_eq!(rows[0][6], run(&["solve", files[0], "-f", "line"]).out.trim());
    for (row, file) in rows.iter().zip(files) {
        let alone = run(&["encode", "--encoding", "minimal", file]).out;
        assert_eq!(scratch.read(&format!("sets/one/{}", row[0])), alone);
    }

    // Bad input leaves the set as it was, and a smaller set leaves nothing of it.
    pipe(format!("{PUZZLE}\n{}\n", &PUZZLE[1..]), &["encode", "-o", &folder]).exits(2);
    assert_eq!(scratch.read("sets/one/index.csv"), index);
    run(&["encode", files[0], "-o", &folder]).exits(0);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);

    scratch.write("sets/one/2.cnf", "a student's");
    run(&["encode", files[0], files[1], "-o", &folder]).exits(2).says("2.cnf");
    assert_eq!(scratch.read("sets/one/2.cnf"), "a student's");

    let index = scratch.read("sets/one/index.csv");
    std::fs::rename(folder.clone() + "2.cnf", folder.clone() + "bonus.cnf").unwrap();
    scratch.write("sets/one/index.csv", &format!("{index}bonus.cnf,,,,,,,\n"));
    run(&["encode", files[0], "-o", &folder]).exits(2).says("bonus.cnf");

    let partial = scratch.path("partial") + "/";
    pipe(format!("Sudoku X\n{PUZZLE}\n"), &["encode", "-o", &partial]).exits(3);
    assert!(scratch.read("partial/index.csv").contains(",SATISFIABLE,unknown,,"));
}

#[test]
fn own_clauses_are_measured_as_ours_are() {
    const PUZZLES: &str = "puzzles/graded-probing.txt";
    let scratch = Scratch::new();
    let formula = run(&["encode", PUZZLE, "--encoding", "minimal", "--numbering", "100d+10r+c"]);
    let file = scratch.write("<mine>.cnf", &formula.out);
    let compare = ["compare", PUZZLES, "--encoding", "minimal", "--cnf", &file];
    let rows = json_lines(&run(&[&compare[..], &["--each", "-f", "json"]].concat()).exits(0).out);
    let puzzles = json_lines(&run(&["check", PUZZLES, "-f", "json"]).out);
    assert_eq!(rows.len(), 2 * puzzles.len());
    for (pair, puzzle) in rows.chunks(2).zip(&puzzles) {
        assert_eq!(pair[1]["encoding"], json!(file));
        for field in ["index", "givens"] {
            assert_eq!([&pair[0][field], &pair[1][field]], [&puzzle[field]; 2]);
        }
        for field in ["decisions", "conflicts", "by_propagation", "by_probing"] {
            assert_eq!(pair[0][field], pair[1][field], "{field}");
        }
    }
    let sums = json_lines(&run(&[&compare[..], &["-f", "json"]].concat()).out);
    let conflicts = rows.iter().step_by(2).map(|row| row["conflicts"].as_u64().unwrap());
    assert_eq!(sums[0]["conflicts"], conflicts.sum::<u64>());

    let chart = run(&[&compare[..], &["--each", "-f", "svg"]].concat()).exits(0).out;
    let chart = roxmltree::Document::parse(&chart).unwrap();
    let sizes = BTreeSet::from_iter(puzzles.iter().map(|puzzle| puzzle["givens"].as_u64()));
    let curves = Vec::from_iter(chart.descendants().filter_map(|node| node.attribute("points")));
    assert_eq!(
        Vec::from_iter(curves.iter().map(|points| points.split(' ').count())),
        [sizes.len(); 6]
    );
    assert!(chart.descendants().any(|node| node.text() == Some(&format!("{file}, cdcl"))));

    let wrong = scratch.write("wrong.cnf", &(run(&["encode", PUZZLE]).out + "-1 -721 0\n"));
    run(&["compare", PUZZLE, "--cnf", &wrong]).exits(1).says("is too-strong as an encoding");
    run(&["compare", PUZZLE, "puzzles/4x4.txt", "--cnf", &file]).exits(2).says("another board");
    run(&["compare", "puzzles/4x4.txt", "--cnf", &wrong]).exits(2).says("formula for a 9x9 grid");

    let ruled = "satdoku 1\nsize 4\nthermometer r1c1 r1c2\n";
    let turned =
        scratch.write("turned.cnf", &run(&["encode", ruled, "--numbering", "100c+10r+d"]).out);
    run(&["compare", ruled, "--cnf", &turned]).exits(2).says("ambiguous");
}

#[test]
#[cfg(unix)]
fn an_outside_solver_is_measured_by_what_it_prints_and_is_not_believed() {
    let scratch = Scratch::new();
    let talker = script(&scratch, "talker", "echo 'c conflicts: 7'; echo 's UNSATISFIABLE'");
    let compare = |puzzle| {
        run(&["compare", puzzle, "--encoding", "minimal", "--solver", &talker, "-f", "json"])
    };
    let rows = json_lines(&compare("puzzles/unsolvable.txt").exits(0).out);
    assert_eq!((&rows[0]["solver"], &rows[0]["search"]), (&Value::Null, &json!("cdcl")));
    assert_eq!((&rows[1]["conflicts"], &rows[1]["decisions"]), (&json!(7), &Value::Null));
    compare("puzzles/hard.txt").exits(2).says("of a formula with a model");
    run(&["check", PUZZLE, "--solver", "a", "--solver", "b"]).exits(2).says("only compare");
}

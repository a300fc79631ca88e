//! `encode` and `decode`.

use std::collections::HashSet;

use crate::support::{PUZZLE, SOLUTION, pipe, run};

/// A strictly parsed DIMACS file.
pub struct Cnf {
    pub variables: i64,
    pub clauses: Vec<Vec<i64>>,
}

impl Cnf {
    pub fn exported(arguments: &[&str]) -> Self {
        let text = run(&[&["encode"], arguments].concat()).exits(0).out;
        let mut lines = text.lines().filter(|line| !line.starts_with("c "));
        let header: Vec<i64> = lines
            .next()
            .unwrap()
            .strip_prefix("p cnf ")
            .unwrap()
            .split(' ')
            .map(|n| n.parse().unwrap())
            .collect();
        let clause = |line: &str| {
            line.strip_suffix('0')
                .unwrap()
                .split_terminator(' ')
                .map(|lit| lit.parse().unwrap())
                .collect()
        };
        let cnf = Self { variables: header[0], clauses: lines.map(clause).collect() };
        assert_eq!(cnf.clauses.len() as i64, header[1]);
        assert!(
            cnf.clauses.iter().flatten().all(|lit: &i64| (1..=cnf.variables).contains(&lit.abs()))
        );
        cnf
    }

    /// The number of models over all variables, by plain DPLL.
    fn models(&self) -> u64 {
        fn count(clauses: &[Vec<i64>], free: u32) -> u64 {
            let Some(shortest) = clauses.iter().min_by_key(|clause| {
                (clause.len() > 1, clause.iter().any(|&lit| lit < 0), clause.len())
            }) else {
                return 1 << free;
            };
            if clauses.iter().any(Vec::is_empty) {
                return 0;
            }
            let given = |lit: i64| {
                let open = clauses.iter().filter(|clause| !clause.contains(&lit));
                count(
                    &open
                        .map(|clause| {
                            clause.iter().copied().filter(|&other| other != -lit).collect()
                        })
                        .collect::<Vec<_>>(),
                    free - 1,
                )
            };
            given(shortest[0]) + if shortest.len() > 1 { given(-shortest[0]) } else { 0 }
        }
        count(&self.clauses, self.variables as u32)
    }
}

const TWO_SOLUTIONS: &str = ".....1..1.43.31.";

#[test]
fn a_9x9_has_the_textbook_counts() {
    let givens = PUZZLE.matches(char::is_numeric).count();
    for (encoding, variables, clauses) in [
        ("minimal", 729, 8_829),
        ("efficient", 729, 11_745),
        ("extended", 729, 11_988),
        ("triad", 1_215, 7_695),
    ] {
        let cnf = Cnf::exported(&[PUZZLE, "--encoding", encoding]);
        assert_eq!((cnf.variables, cnf.clauses.len()), (variables, clauses + givens), "{encoding}");
    }
}

#[test]
fn variables_are_numbered_as_documented() {
    // r1c5=9
    assert!(Cnf::exported(&[PUZZLE]).clauses.contains(&vec![9 * 4 + 9]));
    let rcd = Cnf::exported(&[PUZZLE, "--numbering", "rcd", "--encoding", "triad"]);
    assert!(rcd.clauses.contains(&vec![159]) && rcd.clauses.contains(&vec![-110]));
    assert_eq!(rcd.variables, 999 + 486);
    run(&["encode", "puzzles/16x16.txt", "--numbering", "rcd"]).exits(2).says("up to 9x9");
}

#[test]
fn every_option_keeps_one_model_per_solution() {
    for encoding in ["minimal", "efficient", "extended", "triad"] {
        for options in [
            &[][..],
            &["--simplify"],
            &["--numbering", "rcd"],
            &["--numbering", "rcd", "--simplify"],
            &["--at-most-one", "sequential"],
            &["--at-most-one", "binary"],
        ] {
            let models = |more: &[&str]| {
                Cnf::exported(&[&[TWO_SOLUTIONS, "--encoding", encoding], options, more].concat())
                    .models()
            };
            assert_eq!(models(&[]), 2, "{encoding} {options:?}");
            let first = run(&["solve", TWO_SOLUTIONS, "--format", "line"]).out;
            assert_eq!(models(&["--exclude", first.trim()]), 1, "{encoding} {options:?}");
        }
    }
}

#[test]
fn simplifying_leaves_units_and_open_clauses() {
    let cnf = Cnf::exported(&["puzzles/hard.txt", "--simplify"]);
    let (units, rest): (Vec<_>, Vec<_>) = cnf.clauses.iter().partition(|clause| clause.len() == 1);
    let fixed: HashSet<i64> = units.iter().map(|unit| unit[0].abs()).collect();
    assert_eq!(fixed.len(), units.len());
    assert!(!rest.is_empty() && rest.into_iter().flatten().all(|lit| !fixed.contains(&lit.abs())));
    assert_eq!(Cnf::exported(&["puzzles/unsolvable.txt", "--simplify"]).clauses, [[0; 0]]);
    assert_eq!(Cnf::exported(&[SOLUTION, "--exclude", SOLUTION, "--simplify"]).clauses, [[0; 0]]);
}

#[test]
fn full_comments_name_each_clause() {
    let text = run(&["encode", TWO_SOLUTIONS, "--comments", "full"]).out;
    let body: Vec<&str> = text.lines().skip_while(|line| !line.starts_with('p')).skip(1).collect();
    assert!(body.chunks(2).all(|pair| pair[0].starts_with("c ") && pair[1].ends_with(" 0")));
    assert!(text.contains("c box 1 does not have 2 in both r1c1 and r2c2\n-2 -22 0\n"));
    assert!(text.contains("c r2c2=1 is given\n21 0\n"));
    assert!(run(&["encode", TWO_SOLUTIONS, "--comments", "none"]).out.starts_with("p cnf"));
}

#[test]
fn encode_refuses_what_it_cannot_write() {
    run(&["encode", PUZZLE, PUZZLE]).exits(2).says("takes one puzzle");
    run(&["encode", PUZZLE, "--exclude", PUZZLE]).exits(2).says("must be complete");
}

fn model_of(grid: &str) -> String {
    let lits = grid
        .bytes()
        .enumerate()
        .map(|(cell, digit)| format!("{} ", 9 * cell + usize::from(digit - b'0')));
    format!("s SATISFIABLE\nv {}0\n", lits.collect::<String>())
}

#[test]
fn decode_judges_what_it_reads() {
    let decoded =
        pipe(model_of(SOLUTION), &["decode", "-", "--puzzle", PUZZLE, "--format", "line"]).exits(0);
    assert_eq!(decoded.out.trim(), SOLUTION);
    pipe(model_of(SOLUTION), &["decode", "-", "--puzzle", "puzzles/hard.txt"])
        .exits(1)
        .says("breaks r1c5=7");
    pipe(model_of(&SOLUTION.replacen('8', "7", 1)), &["decode", "-"])
        .exits(1)
        .says("r1c1 and r1c2 both hold 7");
    pipe(model_of(SOLUTION), &["decode", "-", "--numbering", "rcd"])
        .exits(2)
        .says("rcd numbering?");
    assert_eq!(pipe("UNSAT\n", &["decode", "-", "--format", "line"]).exits(1).out, "none\n");
    assert_eq!(pipe("s UNKNOWN\n", &["decode", "-", "--format", "line"]).exits(3).out, "unknown\n");
    pipe("s SATISFIABLE\nv 1 -1 0", &["decode", "-"]).exits(2).says("both true and false");
}

#[test]
fn decode_reads_unit_clauses_and_skips_a_solvers_talk() {
    let decode = |text: &str| pipe(text, &["decode", "--format", "line"]);
    let units = run(&["encode", SOLUTION, "--givens-only"]).out;
    assert_eq!(decode(&units).exits(0).out.trim(), SOLUTION);
    assert_eq!(decode(&run(&["encode", SOLUTION, "--simplify"]).out).exits(0).out.trim(), SOLUTION);
    decode(&run(&["encode", PUZZLE, "--givens-only"]).out).exits(2).says("0 digits in r1c1");
    decode(&run(&["encode", SOLUTION]).out).exits(2).says("this is a formula");

    assert_eq!(
        decode(&format!("Memory used : 9 MB\n{}", model_of(SOLUTION))).exits(0).out.trim(),
        SOLUTION
    );
    assert_eq!(decode("Solved by simplification\n\ns UNSATISFIABLE\n").exits(1).out, "none\n");
    assert_eq!(decode("c UNKNOWN\nc exit 0\n").exits(3).out, "unknown\n");
    decode("restarts : 1\n\nSATISFIABLE\n").exits(2).says("minisat FORMULA RESULT");
}

#[test]
fn any_formula_can_be_the_numbering_and_decode_names_the_likely_one() {
    for (numbering, likely) in [
        ("36(d-1) + 6(r-1) + c", "36*(d-1)+6*(r-1)+c"),
        ("49*r+7*c+d", "49*r+7*c+d"),
        ("rcd", "100*r+10*c+d"),
    ] {
        let mut solver = varisat::Solver::new();
        let blank = ".".repeat(36);
        solver
            .add_dimacs_cnf(
                run(&["encode", &blank, "--numbering", numbering, "--at-most-one", "product"])
                    .out
                    .as_bytes(),
            )
            .unwrap();
        assert!(solver.solve().unwrap());
        let model = format!(
            "{:?}",
            Vec::from_iter(solver.model().unwrap().iter().map(|lit| lit.to_dimacs()))
        );
        pipe(&model, &["decode", "--box", "2x3", "--numbering", numbering]).exits(0);
        pipe(&model, &["decode"]).exits(2).says(&format!("--box 2x3 --numbering '{likely}'"));
    }
    for (numbering, problem) in [
        ("r*c+d", "sum of multiples"),
        ("r+c+d", "two candidates"),
        ("81r+9c+d-91", "count from 1"),
        ("9999999r+9c+d", "limit"),
    ] {
        run(&["encode", "puzzles/hard.txt", "--numbering", numbering]).exits(2).says(problem);
    }
}

#[test]
fn the_exact_cell_encoding_and_the_givens_alone_have_their_sizes() {
    assert!(
        run(&["encode", &".".repeat(81), "--encoding", "exact-cell"])
            .out
            .contains("p cnf 729 3240\n")
    );
    let givens = run(&[
        "encode",
        "puzzles/4x4.txt",
        "--givens-only",
        "--numbering",
        "rcd",
        "--comments",
        "none",
    ])
    .out;
    assert_eq!(givens, "p cnf 444 5\n111 0\n214 0\n232 0\n434 0\n443 0\n");
}

//! What a Rust program gets without the command: results as values, clauses, certificates and the
//! plain loop.

use std::{
    collections::BTreeSet,
    fmt::{Debug, Display},
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use satdoku::{
    Batch, Cell, Certificate, Digit, Dimacs, Encoding, Grid, Lesson, Level, Models, Numbering,
    Puzzle, PuzzleError, ReadOptions, Reader, Setter, Shape, Solutions, Solver, Stop, Symbols,
    Verdict,
    cnf::{AtMostOne, Comments, Engine, Focus},
    io::{Handout, InputFormat, Unplayable, picture},
    report::{Listed, Unjudged},
    rules::{Marks, Violation},
    setting::Symmetry,
};
use serde_json::{Value, json};

use crate::{
    dimacs::Cnf,
    support::{PUZZLE, SOLUTION, backtracker::Board, pipe, run, sample, small_puzzles, text},
};

fn plain_solutions(puzzle: &Puzzle, encoding: Encoding) -> Vec<Vec<u8>> {
    let size = puzzle.shape().size();
    let mut dimacs = Dimacs::default();
    dimacs.encoding = encoding;
    let digits = |model: Vec<i64>| {
        model
            .into_iter()
            .filter(|&lit| lit > 0)
            .map(|lit| ((lit - 1) % size as i64) as u8 + 1)
            .collect()
    };
    Models::new(dimacs.clauses(puzzle).unwrap(), size.pow(3)).unwrap().map(digits).collect()
}

#[test]
fn the_tuned_enumeration_lists_what_the_plain_loop_does() {
    // The last two have enough solutions for the tuned search to be split.
    let more = [
        "satdoku 1\nsize 4\ncage 5 r1c1 r2c1\nskyscraper 2 r4c1-r4c4",
        "................",
        "satdoku 1\nsize 4\nno-regions",
    ];
    let puzzles = small_puzzles(21, 42).into_iter().chain(more.map(|text| text.parse().unwrap()));
    let mut counts = Vec::new();
    for (puzzle, &encoding) in puzzles.zip(Encoding::ALL.iter().cycle()) {
        let mut plain = plain_solutions(&puzzle, encoding);
        let mut tuned: Vec<Vec<u8>> =
            Solver::new().solutions(&puzzle).map(|grid| grid.unwrap().numbers().to_vec()).collect();
        plain.sort();
        tuned.sort();
        assert_eq!(tuned, plain);
        assert!(puzzle.is_variant() || Board::of(&puzzle).count() == plain.len().min(2));
        counts.push(plain.len());
    }
    assert!(counts.contains(&0) && counts.contains(&1) && counts.ends_with(&[288, 576]));
}

#[test]
fn the_plain_loop_counts_free_variables_and_not_auxiliary_ones() {
    let count = |clauses: &[&[i64]], variables| {
        Models::new(clauses, variables).unwrap().collect::<BTreeSet<_>>().len()
    };
    assert_eq!(
        [count(&[], 3), count(&[&[1, 2, 3]], 2), count(&[&[2]], 0), count(&[&[]], 2)],
        [8, 4, 1, 0]
    );
}

#[test]
fn clauses_in_memory_are_those_of_the_file_and_know_their_rules() {
    let puzzle = sample("thermo-arrow.txt");
    let mut dimacs = Dimacs::default();
    for options in [&[][..], &["--numbering", "rcd", "--simplify"]] {
        let literals = dimacs.clauses(&puzzle).unwrap().into_iter().map(|clause| clause.literals);
        assert!(
            literals.eq(Cnf::exported(&[&["puzzles/thermo-arrow.txt"], options].concat()).clauses)
        );
        dimacs.numbering = Numbering::Rcd;
        dimacs.simplify = true;
    }
    let clauses = Dimacs::default().clauses(&puzzle).unwrap();
    let first = json!({
        "literals": [1, 2, 3, 4, 5, 6, 7, 8, 9],
        "family": "each cell has a digit",
        "says": "r1c1 holds some digit",
        "rule": null,
    });
    assert_eq!(json!(clauses[0]), first);
    let cited: BTreeSet<(usize, &str)> =
        clauses.iter().filter_map(|clause| Some((clause.rule?, &*clause.says))).collect();
    assert!(
        cited.into_iter().map(|(_, says)| says).eq(puzzle.rules().iter().map(ToString::to_string))
    );
}

#[test]
fn a_certificate_in_memory_is_checked_like_a_folder() {
    let certificate = Certificate::prove(&sample("hard.txt"), &Solver::new()).unwrap();
    let files = certificate.files();
    assert_eq!(&satdoku::verify_files(&files).unwrap(), certificate.claim());
    assert_eq!(json!(certificate.claim()), serde_json::from_slice::<Value>(&files[0].1).unwrap());
    for (position, (name, content)) in files.iter().enumerate() {
        let mut damaged = files.clone();
        damaged[position].1.truncate(content.len() / 2);
        assert!(satdoku::verify_files(&damaged).unwrap_err().to_string().starts_with(name));
        damaged.remove(position);
        assert_eq!(
            satdoku::verify_files(&damaged).unwrap_err().to_string(),
            format!("{name}: the file is missing")
        );
    }
}

#[test]
fn each_result_serialises_as_its_command_prints_it() {
    let solver = Solver::new();
    let setter = Setter::new(Solver::new());
    for input in [
        format!("{PUZZLE},{SOLUTION}"),
        text("puzzles/ambiguous.txt"),
        text("puzzles/unsolvable.txt"),
    ] {
        let record = Reader::new(input.as_bytes(), ReadOptions::default()).next().unwrap().unwrap();
        let puzzle = record.puzzle().unwrap();
        let mut results = vec![
            (
                &["solve", "--limit", "3"][..],
                json!(Listed::new(solver.solutions(puzzle), Some(3), drop)),
            ),
            (&["check"], json!(solver.check(puzzle))),
            (&["count"], json!(solver.count(puzzle, None))),
            (&["forced"], json!(solver.forced(puzzle, Level::Singles))),
            (&["show"], json!(puzzle)),
            (&["diagnose"], json!(setter.diagnose(puzzle))),
        ];
        if let Ok(minimized) =
            setter.minimize_clues(puzzle, Symmetry::None, &[satdoku::setting::Removable::Givens])
        {
            results.push((&["minimize"], json!(minimized)));
        }
        for (command, result) in results {
            let [json, csv] =
                ["json", "csv"].map(|format| pipe(&input, &[command, &["-f", format]].concat()));
            let header: Vec<&str> =
                csv.out.lines().next().unwrap().split(',').chain(["size"]).collect();
            assert!(result.as_object().unwrap().len() >= 2);
            for (name, value) in result.as_object().unwrap() {
                assert_eq!(&json.json()[name], value, "{command:?} {name}");
                assert!(header.contains(&name.as_str()), "{command:?} has no column {name}");
            }
        }
    }
}

#[test]
fn every_choice_parses_from_its_name() {
    fn round_trip<
        T: FromStr<Err: Display + Debug> + Display + PartialEq + Debug + serde::Serialize,
    >(
        all: &[T],
    ) {
        for choice in all {
            assert_eq!(
                (&choice.to_string().parse::<T>().unwrap(), json!(choice)),
                (choice, json!(choice.to_string()))
            );
        }
        assert!(
            "x".parse::<T>()
                .unwrap_err()
                .to_string()
                .starts_with(&format!("\"x\" is not one of {}, ", all[0]))
        );
    }
    round_trip(AtMostOne::ALL);
    round_trip(Comments::ALL);
    round_trip(Encoding::ALL);
    round_trip(Engine::ALL);
    round_trip(InputFormat::ALL);
    round_trip(Level::ALL);
    for numbering in [Numbering::Dense, Numbering::Rcd] {
        assert_eq!(numbering.to_string().parse(), Ok(numbering));
    }
    round_trip(Symmetry::ALL);
    round_trip(Verdict::ALL);
    assert_eq!(
        ["Summary", "r4c7"].map(str::parse),
        [Ok(Focus::Summary), Ok(Focus::Cell(Cell::new(4, 7).unwrap()))]
    );
}

#[test]
fn an_iterator_can_outlive_its_puzzle() {
    fn solutions_of(name: &str) -> Solutions<'static> {
        let puzzle = sample(name);
        let mut solutions = Solver::new().solutions(&puzzle);
        solutions.next();
        solutions.into_owned()
    }
    assert_eq!(solutions_of("ambiguous.txt").count(), 7);
}

#[test]
fn cancelled_work_ends_and_claims_nothing() {
    let stop = Arc::new(AtomicBool::new(false));
    let solver = Solver::new().cancel_on(stop.clone());
    let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
    let mut solutions = solver.solutions(&empty);
    assert!(solutions.next().unwrap().is_ok());

    // Without the flag, neither count would ever end.
    let batches =
        [Engine::Auto, Engine::Sat].map(|engine| Batch::new(solver.clone()).engine(engine));
    std::thread::scope(|scope| {
        let counting =
            batches.each_ref().map(|batch| scope.spawn(|| batch.count([&empty], None).remove(0)));
        while batches.iter().any(|batch| batch.solutions_counted() == 0) {
            std::thread::yield_now();
        }
        stop.store(true, Relaxed);
        assert!(
            counting
                .map(|thread| thread.join().unwrap())
                .iter()
                .all(|count| count.stop == Some(Stop::Cancelled) && !count.complete)
        );
    });
    assert_eq!((solutions.next(), solutions.next()), (Some(Err(Stop::Cancelled)), None));
    let hard = vec![sample("hard.txt"); 50_000];
    assert_eq!(batches[0].verdicts(&hard).last(), Some(&Verdict::Unknown));
    assert!(
        Setter::new(solver.clone()).diagnose(&hard[0]).stop.is_some()
            && Certificate::prove(&hard[0], &solver).is_err()
    );

    stop.store(false, Relaxed);
    assert_eq!(
        format!("{}\n", solver.check(&hard[0]).verdict()),
        run(&["check", "puzzles/hard.txt"]).out
    );
}

#[test]
fn cells_and_digits_that_do_not_fit_are_errors() {
    for (row, column) in [(0, 1), (1, 0), (65, 1), (1, usize::MAX)] {
        let name = format!("r{row}c{column}");
        assert_eq!(Cell::new(row, column), Err(PuzzleError::CellName(name)));
    }
    let corner = Cell::new(1, 1).unwrap();
    assert_eq!(corner.in_layer('é'), Err(PuzzleError::CellName("é.r1c1".to_owned())));

    let puzzle: Puzzle = ".124.43..3121..3".parse().unwrap();
    let mut grid = puzzle.givens().clone();
    let too_high = grid.set(corner, Digit::new(5)).unwrap_err();
    assert_eq!(too_high.to_string(), "5 is not a digit of a 4x4 grid");
    let solver = Solver::new();
    let lesson = Lesson::new(&puzzle, &Symbols::STANDARD, Encoding::Extended, &solver);
    for outside in [Cell::new(5, 1).unwrap(), corner.in_layer('s').unwrap()] {
        let complaint = format!("{outside} is outside the 4x4 grid");
        assert_eq!(grid.set(outside, Digit::new(1)).unwrap_err().to_string(), complaint);
        assert_eq!(grid.get(outside), None);
        assert!(Marks::from(&grid).get(outside).is_empty());
        assert!(puzzle.allowed(outside).is_empty());
        assert!(lesson.to_text(Focus::Cell(outside)).starts_with(&complaint));
    }
    assert_eq!(&grid, puzzle.givens());
}

#[test]
fn a_grid_of_another_shape_is_refused() {
    let small: Puzzle = ".124.43..3121..3".parse().unwrap();
    let large: Puzzle = PUZZLE.parse().unwrap();
    let solver = Solver::new();
    let symbols = &Symbols::STANDARD;
    for (puzzle, other) in [(&small, &large), (&large, &small)] {
        let grid = other.givens();
        assert_eq!(puzzle.with_givens(grid.clone()), Err(PuzzleError::OtherShape));
        assert_eq!(puzzle.judge(grid), Err(Violation::Shape));
        assert_eq!(solver.extra_digits(puzzle, grid), Ok(None));
        assert_eq!(picture(puzzle, grid, symbols, None.into()), Err(Unplayable::OtherShape));
        assert_eq!(Handout::new(puzzle, grid, None, &solver).err(), Some(Unplayable::OtherShape));
        assert_eq!(puzzle.to_svg(Some(grid), symbols, None), puzzle.to_svg(None, symbols, None));
        assert!(solver.hints(puzzle, Some(other), symbols).is_err());
        let setter = Setter::new(solver.clone());
        assert_eq!(setter.mistakes(puzzle, other), Err(Unjudged::WrongSize));
    }
}

//! Solutions, counts, verdicts and forced cells.

use std::{collections::HashSet, time::Duration};

use proptest::{option, sample::select};
use satdoku::{Batch, Encoding, Grid, Level, Puzzle, PuzzleError, Shape, Solver, Stop, Verdict};

use crate::support::{
    Trials, backtracker::Board, json_lines, puzzle, run, sample, small_puzzle, text,
};

fn forced(puzzle: &Puzzle, level: Level) -> Option<Vec<u8>> {
    Solver::new().forced(puzzle, level).grid.map(|grid| grid.numbers().to_vec())
}

#[test]
fn samples_have_their_forced_cells_and_solutions() {
    let samples = json_lines(&text("tests/data/samples.jsonl"));
    assert_eq!(samples.len(), 11);
    for expected in samples {
        let name = expected["file"].as_str().unwrap();
        let puzzle = sample(name);
        assert_eq!(puzzle.givens().to_string(), expected["puzzle"], "{name}");
        for level in [Level::Naked, Level::Singles, Level::Exact] {
            let found = Solver::new().forced(&puzzle, level).grid.map(|grid| grid.to_string());
            assert_eq!(found.as_deref(), expected[level.name()].as_str(), "{name} by {level}");
        }
        let listed = run(&["solve", "--all", "--format", "line", &format!("puzzles/{name}")]).out;
        let found: Vec<&str> = listed.lines().filter(|&line| line != "none").collect();
        let wanted: HashSet<&str> =
            expected["solutions"].as_array().unwrap().iter().filter_map(|s| s.as_str()).collect();
        assert_eq!((found.len(), found.into_iter().collect()), (wanted.len(), wanted), "{name}");
    }
}

#[test]
fn reported_puzzles_have_their_counts_on_both_engines() {
    let table = text("tests/data/reported.tsv");
    let expected: String =
        table.lines().skip(1).map(|row| format!("{}\n", row.split('\t').nth(1).unwrap())).collect();
    for engine in ["auto", "sat"] {
        assert_eq!(
            run(&["count", "tests/data/reported.tsv", "--engine", engine]).exits(0).out,
            expected
        );
    }
}

#[test]
fn an_empty_4x4_has_288_solutions_under_each_encoding() {
    let empty = Puzzle::new(Grid::empty(Shape::new(2, 2).unwrap()));
    for &encoding in Encoding::ALL {
        let solutions: Vec<Grid> =
            Solver::new().encoding(encoding).solutions(&empty).flatten().collect();
        assert_eq!(
            (solutions.len(), solutions.iter().collect::<HashSet<_>>().len()),
            (288, 288),
            "{encoding:?}"
        );
    }
}

#[test]
fn solutions_counts_and_verdicts_match_the_backtracker() {
    let mut verdicts = HashSet::new();
    let encodings = option::weighted(0.8, select(Encoding::ALL));
    Trials::seeded(1).run(280, (small_puzzle(9), encodings), |(puzzle, encoding)| {
        let puzzle = &puzzle;
        let expected = Board::of(puzzle).solutions(usize::MAX);
        let solver = encoding.map_or(Solver::new(), |encoding| Solver::new().encoding(encoding));
        let mut found: Vec<Vec<u8>> =
            solver.solutions(puzzle).map(|grid| grid.unwrap().numbers().to_vec()).collect();
        found.sort();
        assert_eq!(found, expected, "{}", puzzle.givens());
        assert_eq!(
            Batch::new(solver.clone()).count([puzzle], None)[0].found,
            expected.len() as u64
        );
        let verdict = [Verdict::None, Verdict::Unique, Verdict::Multiple][expected.len().min(2)];
        assert_eq!(solver.check(puzzle).verdict(), verdict);
        verdicts.insert((verdict, puzzle.shape()));
    });
    assert_eq!(verdicts.len(), 3 * 7, "each shape should meet each verdict");
}

#[test]
fn forced_cells_match_the_backtracker() {
    Trials::seeded(2).run(210, small_puzzle(9), |puzzle| {
        let board = Board::of(&puzzle);
        assert_eq!(
            forced(&puzzle, Level::Naked),
            board.clone().singles(false),
            "{}",
            puzzle.givens()
        );
        assert_eq!(
            forced(&puzzle, Level::Singles),
            board.clone().singles(true),
            "{}",
            puzzle.givens()
        );

        let solutions = board.solutions(usize::MAX);
        let digits_in =
            |cell: usize| solutions.iter().map(|solution| solution[cell]).collect::<HashSet<u8>>();
        let shared = |first: &Vec<u8>| {
            (0..first.len())
                .map(|cell| if digits_in(cell).len() == 1 { first[cell] } else { 0 })
                .collect()
        };
        assert_eq!(forced(&puzzle, Level::Exact), solutions.first().map(shared));

        // Each level keeps a subset of the candidates before it, down to exactly those of the
        // solutions.
        let levels: Vec<_> = Level::ALL
            .iter()
            .map(|&level| Solver::new().candidates(&puzzle, level).candidates)
            .collect();
        for (index, cell) in puzzle.shape().cells().enumerate() {
            let kept = levels.iter().map(|marks| {
                marks.iter().flat_map(|marks| marks.get(cell)).map(|digit| digit.get()).collect()
            });
            let kept: Vec<HashSet<u8>> = kept.collect();
            assert!(
                kept.windows(2).all(|pair| pair[1].is_subset(&pair[0])),
                "{cell} of {}",
                puzzle.givens()
            );
            assert_eq!(kept[4], digits_in(index));
        }
    });
}

#[test]
fn graded_puzzles_need_the_level_in_their_name() {
    for (position, level) in Level::ALL[..4].iter().enumerate() {
        for line in text(&format!("puzzles/graded-{level}.txt"))
            .lines()
            .filter(|line| !line.starts_with('#'))
        {
            let completes =
                |level: &Level| !forced(&line.parse().unwrap(), *level).unwrap().contains(&0);
            assert_eq!(Level::ALL.iter().position(completes), Some(position), "{line}");
        }
    }
}

#[test]
fn running_out_of_time_is_never_a_verdict() {
    let hard = sample("hard.txt");
    let hasty = Solver::new().timeout(Duration::ZERO);
    assert_eq!(hasty.check(&hard).verdict(), Verdict::Unknown);
    assert_eq!(hasty.solutions(&hard).collect::<Vec<_>>(), [Err(Stop::TimedOut)]);
    assert_eq!(hasty.count(&hard, None).stop, Some(Stop::TimedOut));
    for level in [Level::Probing, Level::Exact] {
        assert_eq!(hasty.forced(&hard, level).stop, Some(Stop::TimedOut));
    }
}

/// Sixteen cells share fifteen digits, which takes a SAT solver hours to see in the minimal
/// encoding.
#[test]
fn a_time_limit_stops_varisat_in_mid_search() {
    let marks: String = (1..=16)
        .map(|column| format!("marks r1c{column} 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n"))
        .collect();
    let pigeons: Puzzle = format!("satdoku 1\nsize 16\n{marks}").parse().unwrap();
    let solver = Solver::new().encoding(Encoding::Minimal).timeout(Duration::from_millis(300));
    let answer = solver.check(&pigeons);
    assert_eq!((answer.verdict(), answer.stop()), (Verdict::Unknown, Some(&Stop::TimedOut)));
}

#[test]
fn the_short_calls_refuse_what_is_no_grid() {
    assert_eq!(satdoku::forced_cells(&[0; 80]), Err(PuzzleError::CellCount(80)));
    assert!(matches!(
        satdoku::all_solutions(&[5; 16]),
        Err(PuzzleError::Digit { value: 5, size: 4, .. })
    ));
}

#[test]
fn the_largest_grid_is_solved() {
    let puzzle = Trials::seeded(3).sample(puzzle(Shape::new(8, 8).unwrap(), 75, 0));
    let solution = Solver::new().solutions(&puzzle).next().unwrap().unwrap();
    assert_eq!(Board::of(&Puzzle::new(solution.clone())).count(), 1);
    assert!(puzzle.givens().filled().all(|(cell, digit)| solution.get(cell) == Some(digit)));
}

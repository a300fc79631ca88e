//! `diagnose`, `minimize` and `generate`, with each claim put to the backtracker.

use std::{collections::HashSet, time::Duration};

use proptest::{collection::vec, prelude::*, sample::Index};
use satdoku::{
    Clue, Digit, Grid, Level, Puzzle, Setter, Shape, Solver, Verdict,
    report::Finding,
    setting::{MinimizeError, Recipe, Removable, Symmetry},
};
use serde_json::json;

use crate::support::{
    PUZZLE, SOLUTION, Trials, backtracker::Board, pipe, puzzle, run, small_puzzle,
};

fn setter() -> Setter {
    Setter::new(Solver::new())
}

/// 0, 1 or 2: the solutions of just these givens.
fn count<'a>(shape: Shape, givens: impl IntoIterator<Item = &'a Clue>) -> usize {
    let mut grid = Grid::empty(shape);
    for given in givens {
        let &Clue::Given(cell, digit) = given else { panic!("{given} is no given") };
        grid.set(cell, Some(digit)).unwrap();
    }
    Board::of(&Puzzle::new(grid)).count()
}

fn without<'a>(clues: &'a [Clue], dropped: &'a [Clue]) -> impl Iterator<Item = &'a Clue> {
    clues.iter().filter(|clue| !dropped.contains(clue))
}

/// Whether removing some `size` of the clues from `start` on leaves a solution.
fn can_be_mended(shape: Shape, clues: &[Clue], start: usize, size: usize) -> bool {
    let drop = |index: usize| {
        can_be_mended(shape, &[&clues[..index], &clues[index + 1..]].concat(), index, size - 1)
    };
    if size == 0 { count(shape, clues) > 0 } else { (start..clues.len()).any(drop) }
}

#[test]
fn the_unsolvable_sample_has_a_short_reason_and_a_repair_of_four() {
    let found = run(&["diagnose", "puzzles/unsolvable.txt", "--format", "json"]).exits(1).json();
    assert_eq!(found["reason"], "2 has no place in box 9");
    assert_eq!(["conflict", "remove"].map(|list| found[list].as_array().unwrap().len()), [5, 4]);
}

#[test]
fn the_ambiguous_sample_has_five_single_fixes() {
    let found = run(&["diagnose", "puzzles/ambiguous.txt", "--format", "json"]).exits(1).json();
    assert_eq!(found["open_cells"].as_array().unwrap().len(), 32);
    assert_eq!(found["single_fixes"], json!(["r3c5=2", "r4c8=9", "r5c5=2", "r6c5=1", "r6c5=7"]));
}

#[test]
fn diagnoses_match_the_backtracker() {
    let mut seen = HashSet::new();
    Trials::seeded(5).run(240, small_puzzle(6), |puzzle| {
        let shape = puzzle.shape();
        let clues = puzzle.clues();
        let name = puzzle.givens().to_string();
        let one = std::slice::from_ref;
        let diagnosis = setter().diagnose(&puzzle);
        assert!(diagnosis.stop.is_none());
        match diagnosis.finding {
            Finding::Unsolvable { conflict, remove, suspects, .. } => {
                assert_eq!(count(shape, &conflict), 0, "{name}");
                for clue in &conflict {
                    assert!(clues.contains(clue), "{name}");
                    assert!(count(shape, without(&conflict, one(clue))) > 0, "{name}");
                }
                assert!(count(shape, without(&clues, &remove)) > 0, "{name}");
                assert!(!can_be_mended(shape, &clues, 0, remove.len() - 1), "{name}");
                let is_suspect = |clue: &&Clue| count(shape, without(&clues, one(clue))) > 0;
                assert!(suspects.iter().eq(clues.iter().filter(is_suspect)), "{name}");
                seen.insert(("remove", remove.len() > 1));
                seen.insert(("conflict", conflict.len() > 2));
            }
            Finding::Ambiguous { open_cells, single_fixes, add, .. } => {
                let solutions = Board::of(&puzzle).solutions(usize::MAX);
                let uses = |index: usize, digit: Digit| {
                    solutions.iter().filter(|solution| solution[index] == digit.get()).count()
                };
                let cells = || shape.cells().enumerate();
                let varies = |&(index, _): &(usize, _)| {
                    solutions.iter().any(|solution| solution[index] != solutions[0][index])
                };
                assert!(
                    open_cells.into_iter().eq(cells().filter(varies).map(|(_, cell)| cell)),
                    "{name}"
                );
                let fixes = cells().flat_map(|(index, cell)| {
                    shape
                        .all_digits()
                        .iter()
                        .filter(move |&d| uses(index, d) == 1)
                        .map(move |d| Clue::Given(cell, d))
                });
                assert_eq!(single_fixes, fixes.collect::<Vec<_>>(), "{name}");
                assert_eq!(count(shape, clues.iter().chain(&add)), 1, "{name}");
                for spare in &add {
                    let fewer = clues.iter().chain(without(&add, one(spare)));
                    assert_eq!(count(shape, fewer), 2, "{name}");
                }
                seen.insert(("add", add.len() > 1));
            }
            Finding::Proper { redundant, level, .. } => {
                let is_spare = |clue: &&Clue| count(shape, without(&clues, one(clue))) == 1;
                assert!(redundant.iter().eq(clues.iter().filter(is_spare)), "{name}");
                let completes = |hidden| !Board::of(&puzzle).singles(hidden).unwrap().contains(&0);
                assert_eq!(level == Some(Level::Naked), completes(false), "{name}");
                assert_eq!(level <= Some(Level::Singles), completes(true), "{name}");
                seen.insert(("redundant", true));
            }
            Finding::Unknown => panic!("there is no time limit"),
        }
    });
    assert_eq!(seen.len(), 7, "some kind of claim was never made: {seen:?}");
}

/// What a player has written in a cell.
#[derive(Clone, Debug)]
enum Entry {
    Nothing,
    /// The digit that one of the solutions has there.
    FromSolution(Index),
    AnyDigit(Index),
}

#[test]
fn wrong_entries_match_the_backtracker() {
    let entry = prop_oneof![
        4 => Just(Entry::Nothing),
        3 => any::<Index>().prop_map(Entry::FromSolution),
        1 => any::<Index>().prop_map(Entry::AnyDigit),
    ];
    Trials::seeded(6).run(40, (small_puzzle(6), vec(entry, 36)), |(puzzle, entries)| {
        let shape = puzzle.shape();
        let solutions = Board::of(&puzzle).solutions(usize::MAX);
        let number = |cell: usize| match entries[cell] {
            Entry::FromSolution(index) if !solutions.is_empty() => index.get(&solutions)[cell],
            Entry::AnyDigit(index) => index.index(shape.size()) as u8 + 1,
            _ => 0,
        };
        let numbers: Vec<u8> = (0..shape.cell_count()).map(number).collect();
        let attempt = Grid::with_shape(shape, &numbers).unwrap();
        let misses = |solution: &Vec<u8>| {
            let pairs = numbers.iter().zip(solution);
            pairs.filter(|&(&entry, &digit)| entry != 0 && entry != digit).count()
        };
        let wrong = setter().mistakes(&puzzle, &attempt.clone().into());
        let wrong = match wrong {
            Err(satdoku::report::Unjudged::NoSolution) => None,
            judged => Some(judged.unwrap()),
        };
        assert_eq!(wrong.as_ref().map(Vec::len), solutions.iter().map(misses).min());
        if let Some(wrong) = wrong {
            let entered = Puzzle::new(attempt).clues();
            assert!(count(shape, puzzle.clues().iter().chain(without(&entered, &wrong))) > 0);
        }
    });
    let attempt = SOLUTION.replacen("874", "7.4", 1);
    let found =
        run(&["diagnose", PUZZLE, "--attempt", &attempt, "--format", "json"]).exits(1).json();
    assert_eq!(found["wrong_entries"], json!(["r1c1=7"]));
    let told = run(&["diagnose", PUZZLE, "--attempt", SOLUTION]).exits(0).out;
    assert!(told.contains("No entry of the attempt is wrong"));
}

/// A 16x16 with a random digit in most of its cells.
fn random_digits() -> Puzzle {
    Trials::seeded(7).sample(puzzle(Shape::new(4, 4).unwrap(), 0, 400))
}

#[test]
fn a_diagnosis_out_of_time_says_so_and_stays_true() {
    // Givens that clash need no search, so the verdict comes even with no time at all.
    let garbage = random_digits();
    let diagnosis = Setter::new(Solver::new().timeout(Duration::ZERO)).diagnose(&garbage);
    let Finding::Unsolvable { conflict, .. } = diagnosis.finding else { panic!("{diagnosis:?}") };
    assert_eq!(diagnosis.stop, Some(satdoku::Stop::TimedOut));
    assert_eq!(count(garbage.shape(), &conflict), 0);
}

/// The search for the fewest removals takes exponential time here, and nothing else would end it.
#[test]
fn a_time_limit_ends_the_search_for_a_repair() {
    run(&["diagnose", &random_digits().givens().to_string(), "--timeout", "0.3"])
        .exits(3)
        .says("may not be the smallest");
}

fn assert_minimal(puzzle: &Puzzle) {
    let clues = puzzle.clues();
    assert_eq!(count(puzzle.shape(), &clues), 1);
    for clue in &clues {
        assert_eq!(count(puzzle.shape(), without(&clues, std::slice::from_ref(clue))), 2, "{clue}");
    }
}

#[test]
fn minimized_puzzles_are_minimal_subsets() {
    let mut counts = HashSet::new();
    Trials::seeded(8).run(60, small_puzzle(6), |puzzle| {
        let outcome = setter().minimize_clues(&puzzle, Symmetry::None, &[Removable::Givens]);
        let count = Board::of(&puzzle).count();
        match (outcome, count) {
            (Ok(minimized), 1) => {
                assert_minimal(&minimized.puzzle);
                assert!(minimized.stop.is_none());
                assert!(minimized.puzzle.clues().iter().all(|clue| puzzle.clues().contains(clue)));
            }
            (Err(MinimizeError::NotUnique(Verdict::None)), 0)
            | (Err(MinimizeError::NotUnique(Verdict::Multiple)), 2) => {}
            other => panic!("{other:?}"),
        }
        counts.insert(count);
    });
    assert_eq!(counts.len(), 3, "some verdict was never met: {counts:?}");
    run(&["minimize", "puzzles/ambiguous.txt"]).exits(1).says("several solutions");
}

#[test]
fn generated_puzzles_are_minimal_and_follow_their_symmetry() {
    let shape = Shape::new(2, 3).unwrap();
    for &symmetry in Symmetry::ALL {
        let image = |index: usize| {
            let row = index / 6;
            let column = index % 6;
            let images = [
                (row, column),
                (5 - row, 5 - column),
                (column, 5 - row),
                (row, 5 - column),
                (5 - row, column),
                (column, row),
            ];
            let (row, column) =
                images[Symmetry::ALL.iter().position(|&each| each == symmetry).unwrap()];
            6 * row + column
        };
        let mut recipe = Recipe::new(Puzzle::new(Grid::empty(shape)), 9);
        recipe.symmetry = symmetry;
        for number in 0..4 {
            let board = Board::of(&setter().generate(&recipe, number).unwrap());
            assert_eq!(board.count(), 1);
            for index in (0..36).filter(|&index| board.cells[index] > 0) {
                assert!(board.cells[image(index)] > 0, "{symmetry:?}");
                let mut fewer = board.clone();
                // No symmetry ties more than four cells together.
                let mut cell = index;
                for _ in 0..4 {
                    fewer.cells[cell] = 0;
                    cell = image(cell);
                }
                assert_eq!(fewer.count(), 2, "{symmetry:?}");
            }
        }
    }
}

#[test]
fn a_seed_fixes_the_puzzles_whatever_does_the_work() {
    let generate = |more: &[&str]| {
        run(&[&["generate", "--count", "6", "--needs", "singles"], more].concat()).exits(0)
    };
    let first = generate(&[]);
    let seed = first.err.trim().strip_prefix("seed: ").unwrap();
    assert_eq!(generate(&["--seed", seed, "--engine", "sat", "--threads", "5"]).out, first.out);
    assert_eq!(first.out.lines().collect::<HashSet<_>>().len(), 6);
    for line in first.out.lines() {
        let board = Board::of(&line.parse().unwrap());
        assert!(
            board.clone().singles(false).unwrap().contains(&0)
                && !board.singles(true).unwrap().contains(&0),
            "seed {seed}"
        );
    }
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    run(&["generate", "--box", "2x2", "--needs", "exact", "--count", "1000000"])
        .exits(1)
        .says("needed exactly the level exact");
    run(&["generate", "--box", "2x2", "--rule", "anti-king"])
        .exits(1)
        .says("no grid of this size obeys these rules");
    run(&["generate", "--box", "5x5", "--timeout", "0.2"]).exits(3).says("time ran out");
}

#[test]
fn generated_killers_are_unique_without_givens_and_cover_the_grid() {
    for shape in ["2x2", "2x3", "3x3"] {
        let made = run(&[
            "generate", "--killer", "--box", shape, "--count", "3", "--seed", "1", "-f", "json",
        ])
        .exits(0)
        .out;
        for line in made.lines() {
            let puzzle: Puzzle = line.parse().unwrap();
            let mut caged =
                Vec::from_iter(puzzle.rules().iter().flat_map(|cage| cage.cells().iter().copied()));
            caged.sort();
            assert_eq!(
                (caged, puzzle.givens().filled().count()),
                (puzzle.shape().cells().collect(), 0)
            );
        }
        assert!(
            !pipe(made, &["check", "-f", "json"]).exits(0).says("3 unique").err.contains("warning")
        );
    }
}

#[test]
fn minimize_drops_totals_and_rules_until_none_is_spare() {
    let killer = run(&["generate", "--killer", "--box", "2x3", "--seed", "2"]).exits(0).out;
    assert_eq!(pipe(&killer, &["minimize"]).exits(0).says("nothing was removed").out, killer);
    let has_total = |line: &&str| line.starts_with("cage ") && !line.starts_with("cage r");
    let solution = pipe(&killer, &["solve", "-f", "line"]).out;
    for sort in ["totals", "rules"] {
        let reduced = pipe(&killer, &["minimize", "--remove", sort]).exits(0).out;
        assert!(
            reduced.len() < killer.len()
                && (sort == "rules" || reduced.lines().count() == killer.lines().count())
        );
        pipe(&reduced, &["check"]).exits(0);
        assert_eq!(pipe(&reduced, &["solve", "-f", "line"]).out, solution);
        assert!(reduced.lines().any(|line| has_total(&line)), "{reduced}");
        for line in reduced.lines().filter(has_total) {
            let weaker = if sort == "rules" {
                String::new()
            } else {
                format!("cage {}", &line[line.find('r').unwrap()..])
            };
            assert_eq!(
                pipe(reduced.replace(line, &weaker), &["check"]).out,
                "multiple\n",
                "{line}"
            );
        }
    }
    // Where all marks are given, none can go while the negative rule stays.
    let marks = "x r1c2 r1c3\nv r2c5 r2c6\nx r3c1 r3c2\nv r3c2 r3c3\nv r3c5 r3c6\nv r4c2 r4c3\n\
                 v r4c2 r5c2\nx r4c4 r4c5\nv r4c4 r5c4\nx r6c5 r6c6\nno-xv except";
    let file = format!("satdoku 1\n164352253614641523532461426135315246\n{marks} marked");
    assert!(pipe(file, &["minimize", "--remove", "givens,rules"]).exits(0).out.contains(marks));
}

#[test]
fn forced_gives_true_candidates_beside_the_clues_and_the_totals_of_open_cages() {
    let file =
        "satdoku 1\n12..............\nthermometer r2c1 r3c1\ncage r3c3 r4c3\ncage r1c3 r1c4\n";
    let all = pipe(file, &["solve", "--all", "-f", "json"]).json();
    let seen = |value: &dyn Fn(&serde_json::Value) -> u64| {
        serde_json::json!(std::collections::BTreeSet::from_iter(
            all["solutions"].as_array().unwrap().iter().map(value)
        ))
    };
    let forced = |format| pipe(file, &["forced", "--by", "exact", "-f", format]).exits(0);
    let found = forced("json").json();
    for cell in 0..16 {
        assert_eq!(found["true_candidates"][cell], seen(&|grid| grid[cell].as_u64().unwrap()));
    }
    assert_eq!(
        found["cage_totals"][0]["totals"],
        seen(&|grid| grid[10].as_u64().unwrap() + grid[14].as_u64().unwrap())
    );
    let rules = forced("rules").says("the cage at r1c3 can total 7\n").out;
    assert!(rules.contains("marks r1c3 3 4\n") && rules.contains("thermometer"), "{rules}");
    let marks: usize = found["true_candidates"]
        .as_array()
        .unwrap()
        .iter()
        .map(|list| list.as_array().unwrap().len())
        .sum();
    assert_eq!(forced("svg").out.matches("<text").count(), marks);
}

#[test]
fn a_cage_without_a_possible_total_is_a_contradiction() {
    let file = "satdoku 1\nsize 4\ncage r1c1\nmarks r1c2 1 2\nmarks r1c3 1 2\nmarks r1c4 1 2\n";
    assert_eq!(pipe(file, &["forced", "--by", "naked", "-f", "line"]).exits(1).out, "none\n");
}

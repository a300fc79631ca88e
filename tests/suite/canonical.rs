//! Canonical forms against brute force, and under random disguises.

use proptest::{collection::vec, prelude::*};
use satdoku::{Grid, Puzzle, Shape};
use serde_json::json;

use crate::support::{
    PUZZLE, Scratch, Trials, json_lines, line_order, permutation, pipe, puzzle, run, varied_puzzle,
};

/// Every order of lines that keeps each group of so many together.
fn orders(size: usize, group: usize) -> Vec<Vec<usize>> {
    (0..size).fold(vec![Vec::new()], |starts, position| {
        let longer = |start: Vec<usize>| {
            let fits = |line: &usize| {
                !start.contains(line)
                    && (position % group == 0 || start[position - 1] / group == line / group)
            };
            Vec::from_iter((0..size).filter(fits).map(|line| [&start[..], &[line]].concat()))
        };
        starts.into_iter().flat_map(longer).collect()
    })
}

fn arranged(grid: &Grid, rows: &[usize], columns: &[usize], is_transposed: bool) -> Vec<u8> {
    let size = rows.len();
    let at = |row: usize, column: usize| {
        grid.numbers()[if is_transposed { column * size + row } else { row * size + column }]
    };
    rows.iter().flat_map(|&row| columns.iter().map(move |&column| at(row, column))).collect()
}

/// The numbers with each digit renamed by the order in which it first appears.
fn relabelled(numbers: Vec<u8>) -> Vec<u8> {
    let mut seen = vec![0];
    let label = |number| {
        if !seen.contains(&number) {
            seen.push(number);
        }
        seen.iter().position(|&each| each == number).unwrap() as u8
    };
    numbers.into_iter().map(label).collect()
}

fn by_brute_force(grid: &Grid) -> Vec<u8> {
    let shape = grid.shape();
    let column_orders = orders(shape.size(), shape.box_columns());
    let mut least = vec![u8::MAX];
    for rows in orders(shape.size(), shape.box_rows()) {
        for columns in &column_orders {
            least = least.min(relabelled(arranged(grid, &rows, columns, false)));
            if shape.box_rows() == shape.box_columns() {
                least = least.min(relabelled(arranged(grid, &rows, columns, true)));
            }
        }
    }
    least
}

#[test]
fn small_grids_get_the_form_of_brute_force() {
    let mut trials = Trials::seeded(18);
    for (rows, columns, count) in [(2, 2, 300), (2, 3, 45), (3, 2, 45), (1, 5, 10), (4, 1, 20)] {
        let shape = Shape::new(rows, columns).unwrap();
        let puzzles = varied_puzzle(shape, &[0, 12, 30, 60, 100], &[0, 2, 9]);
        trials.run(count, puzzles, |puzzle| {
            let givens = puzzle.givens();
            assert_eq!(puzzle.canonical().unwrap().numbers(), by_brute_force(givens), "{givens}");
        });
    }
}

#[test]
fn a_disguise_changes_nothing() {
    let puzzles = varied_puzzle(Shape::CLASSIC, &[3, 20, 30, 35, 45, 60, 100], &[0, 1, 2]);
    let disguises = (line_order(9, 3), line_order(9, 3), permutation(9), any::<bool>());
    Trials::seeded(19).run(200, (disguises, puzzles), |(disguise, puzzle)| {
        let (rows, columns, names, is_transposed) = disguise;
        let mut numbers = arranged(puzzle.givens(), &rows, &columns, is_transposed);
        for number in &mut numbers {
            if *number > 0 {
                *number = names[usize::from(*number) - 1] as u8 + 1;
            }
        }
        let copy = Puzzle::new(Grid::from_numbers(&numbers).unwrap());
        assert_eq!(copy.canonical(), puzzle.canonical(), "{}", puzzle.givens());
    });
}

#[test]
fn what_has_no_form_is_refused_and_holds_its_place() {
    let printed = run(&["canonical", "puzzles/killer.txt", "puzzles/16x16.txt", PUZZLE])
        .exits(2)
        .says("variant rules")
        .says("too long");
    assert_eq!(
        printed.out,
        format!("invalid\ninvalid\n{}\n", PUZZLE.parse::<Puzzle>().unwrap().canonical().unwrap())
    );
    assert_eq!(
        pipe("W...........D...", &["canonical", "--symbols", "WORD", "-f", "line"]).out,
        ".............1.2\n"
    );
}

#[test]
fn duplicates_name_the_first_copy_whatever_the_threads() {
    let shape = Shape::new(2, 2).unwrap();
    let puzzles = Trials::seeded(20).sample(vec(puzzle(shape, 50, 0), 3_000));
    let forms = Vec::from_iter(puzzles.iter().map(|puzzle| by_brute_force(puzzle.givens())));
    let first = |index: usize| {
        forms[..index]
            .iter()
            .position(|form| *form == forms[index])
            .map(|first| json!([index + 1, first + 2]))
    };
    let input = puzzles
        .iter()
        .fold("# a title\n".to_owned(), |text, puzzle| format!("{text}{}\n", puzzle.givens()));
    for threads in ["1", "4"] {
        let listed = json_lines(
            &pipe(&input, &["duplicates", "-f", "json", "--threads", threads]).exits(1).out,
        );
        let places =
            listed.iter().map(|repeat| json!([repeat["index"], repeat["same_as"]["line"]]));
        assert!(places.eq((0..forms.len()).filter_map(first)));
    }
}

#[test]
fn dropping_keeps_the_columns_of_the_rest() {
    let scratch = Scratch::new();
    let renamed = PUZZLE.replace('9', "x").replace('1', "9").replace('x', "1");
    let other = PUZZLE.replacen('9', ".", 1);
    let train = scratch.write("train", &format!("{PUZZLE}\n"));
    let test = scratch.write("test", &format!("id,puzzle\na,{renamed}\nb,{other}\nc,{other}\n"));
    let ids = |more: &[&str]| {
        let kept = run(&[&["duplicates", &test, "--drop"], more].concat()).exits(0).out;
        Vec::from_iter(kept.lines().map(|row| row.split(',').next().unwrap())).join(" ")
    };
    assert_eq!([ids(&[]), ids(&["--against", &train])], ["id a b", "id b c"]);

    let report = scratch.write("report", "stale");
    run(&["duplicates", &train, "-o", &report]).exits(0);
    run(&["duplicates", &test, "-o", &test]).exits(2).says("it is an input");
    run(&["duplicates", &test, "--against", &report]).exits(2).says("no puzzle found");
    assert_eq!(scratch.read("report"), "");
}

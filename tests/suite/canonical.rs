//! Canonical forms against brute force, and under random disguises.

use satdoku::{Grid, Puzzle, Shape};
use serde_json::json;

use crate::support::{Dice, PUZZLE, Scratch, json_lines, pipe, run};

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

fn by_brute_force(grid: &Grid) -> Vec<u8> {
    let shape = grid.shape();
    let mut least = vec![u8::MAX];
    let columns = orders(shape.size(), shape.box_columns());
    for rows in orders(shape.size(), shape.box_rows()) {
        for (columns, is_transposed) in columns
            .iter()
            .flat_map(|order| [(order, false), (order, shape.box_rows() == shape.box_columns())])
        {
            let mut seen = vec![0];
            let label = |number| {
                seen.extend((!seen.contains(&number)).then_some(number));
                seen.iter().position(|&each| each == number).unwrap() as u8
            };
            least = least.min(
                arranged(grid, &rows, columns, is_transposed).into_iter().map(label).collect(),
            );
        }
    }
    least
}

#[test]
fn small_grids_get_the_form_of_brute_force() {
    let mut dice = Dice::new(18);
    for (rows, columns, rounds) in [(2, 2, 300), (2, 3, 45), (3, 2, 45), (1, 5, 10), (4, 1, 20)] {
        for round in 0..rounds {
            let puzzle = dice.puzzle(
                Shape::new(rows, columns).unwrap(),
                [0, 12, 30, 60, 100][round % 5],
                [0, 2, 9][round % 3],
            );
            assert_eq!(
                puzzle.canonical().unwrap().numbers(),
                by_brute_force(puzzle.givens()),
                "{}",
                puzzle.givens()
            );
        }
    }
}

#[test]
fn a_disguise_changes_nothing() {
    let mut dice = Dice::new(19);
    let orders = orders(9, 3);
    for round in 0..200 {
        let puzzle =
            dice.puzzle(Shape::CLASSIC, [3, 20, 30, 35, 45, 60, 100][round % 7], round % 3);
        let [rows, columns] = [0; 2].map(|_| &orders[dice.below(orders.len())]);
        let names = dice.shuffled(9);
        let renamed = |number: u8| {
            number.checked_sub(1).map_or(0, |index| names[usize::from(index)] as u8 + 1)
        };
        let copy = Vec::from_iter(
            arranged(puzzle.givens(), rows, columns, round % 2 == 0).into_iter().map(renamed),
        );
        assert_eq!(
            Puzzle::new(Grid::from_numbers(&copy).unwrap()).canonical(),
            puzzle.canonical(),
            "{}",
            puzzle.givens()
        );
    }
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
    let mut dice = Dice::new(20);
    let puzzles = Vec::from_iter((0..3_000).map(|_| dice.puzzle(Shape::new(2, 2).unwrap(), 50, 0)));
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

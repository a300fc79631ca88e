//! Strategies for random puzzles.
//!
//! A puzzle shrinks towards a smaller shape and fewer open cells. Shrinking towards fewer givens
//! would soon leave too many solutions for a test to list.

use proptest::{bool::weighted, collection::vec, prelude::*, sample::select};
use satdoku::{Grid, Puzzle, Shape};

use super::{Trials, permutation};

/// An order of the rows or columns that keeps each group of so many together.
pub fn line_order(size: usize, group: usize) -> impl Strategy<Value = Vec<usize>> {
    let group_count = size / group;
    let orders = (permutation(group_count), vec(permutation(group), group_count));
    orders.prop_map(move |(groups, within_groups)| {
        let mut lines = Vec::new();
        for (number, within) in groups.into_iter().zip(within_groups) {
            lines.extend(within.into_iter().map(|line| number * group + line));
        }
        lines
    })
}

/// The digits of a solved grid: a regular pattern with its rows, columns and digits shuffled.
fn solution(shape: Shape) -> impl Strategy<Value = Vec<u8>> {
    let height = shape.box_rows();
    let width = shape.box_columns();
    let size = shape.size();
    let orders = (line_order(size, height), line_order(size, width), permutation(size));
    orders.prop_map(move |(rows, columns, digits)| {
        let mut numbers = Vec::new();
        for row in rows {
            let shift = row % height * width + row / height;
            for column in &columns {
                numbers.push(digits[(shift + column) % size] as u8 + 1);
            }
        }
        numbers
    })
}

/// A solved grid of which about `percent` is kept, and then `slips` cells get any digit.
pub fn puzzle(shape: Shape, percent: u32, slips: usize) -> impl Strategy<Value = Puzzle> {
    let blanks = vec(weighted(f64::from(100 - percent) / 100.0), shape.cell_count());
    let slips = vec((0..shape.cell_count(), 1..=shape.size() as u8), slips);
    (blanks, slips, solution(shape)).prop_map(move |(blanks, slips, mut numbers)| {
        for (number, is_blank) in numbers.iter_mut().zip(blanks) {
            if is_blank {
                *number = 0;
            }
        }
        for (cell, digit) in slips {
            numbers[cell] = digit;
        }
        Puzzle::new(Grid::with_shape(shape, &numbers).unwrap())
    })
}

/// A [`puzzle`] with one of these percentages and one of these numbers of slips.
pub fn varied_puzzle(
    shape: Shape,
    percents: &[u32],
    slips: &[usize],
) -> impl Strategy<Value = Puzzle> + use<> {
    (select(percents.to_vec()), select(slips.to_vec()))
        .prop_flat_map(move |(percent, slips)| puzzle(shape, percent, slips))
}

/// The rows and columns of a box, and a percentage of givens that leaves few solutions.
const SMALL_KINDS: [(usize, usize, u32); 7] =
    [(2, 2, 25), (1, 5, 45), (2, 3, 40), (3, 2, 45), (2, 4, 50), (4, 2, 55), (3, 3, 50)];

/// Puzzles of several box shapes and all verdicts, with few enough solutions to list.
pub fn small_puzzle(largest_size: usize) -> impl Strategy<Value = Puzzle> {
    let mut kinds = SMALL_KINDS.to_vec();
    kinds.retain(|(rows, columns, _)| rows * columns <= largest_size);
    select(kinds).prop_flat_map(|(rows, columns, percent)| {
        varied_puzzle(Shape::new(rows, columns).unwrap(), &[percent], &[0, 0, 0, 1, 2])
    })
}

/// A fixed list of [`small_puzzle`]s, for a test that mixes them with puzzles of its own.
pub fn small_puzzles(seed: u64, count: usize) -> Vec<Puzzle> {
    Trials::seeded(seed).sample(vec(small_puzzle(9), count))
}

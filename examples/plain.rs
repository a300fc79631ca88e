//! The whole idea of satdoku in one file, with nothing but the SAT solver varisat.
//!
//! It reads a 9x9 Sudoku from standard input, writes its rules as clauses, prints the cells that
//! unit propagation forces, and then prints every solution:
//!
//!     cargo run --example plain < puzzles/ambiguous.txt

use std::{array, error::Error, io};

use varisat::{ExtendFormula, Lit, Solver};

/// The 81 cells in reading order. Each holds a digit from 1 to 9, or 0 if it is empty.
pub type Grid = [usize; 81];

/// A clause is true if at least one of its literals is. A literal is a variable or its negation.
type Clause = Vec<Lit>;

/// The literal that says "this cell holds this digit". There are 81 × 9 such variables.
fn holds(cell: usize, digit: usize) -> Lit {
    Lit::from_index(9 * cell + digit - 1, true)
}

/// The grid in which each cell has the digit whose literal is among the true ones.
fn grid_of(true_literals: &[Lit]) -> Grid {
    let digit_in = |cell| (1..=9).find(|&digit| true_literals.contains(&holds(cell, digit)));
    array::from_fn(|cell| digit_in(cell).unwrap_or(0))
}

/// The 27 houses: the cells of each row, column and box.
fn houses() -> Vec<[usize; 9]> {
    let mut houses = Vec::new();
    for n in 0..9 {
        let box_corner = 27 * (n / 3) + 3 * (n % 3);
        houses.push(array::from_fn(|k| 9 * n + k));
        houses.push(array::from_fn(|k| 9 * k + n));
        houses.push(array::from_fn(|k| box_corner + 9 * (k / 3) + k % 3));
    }
    houses
}

/// Adds clauses that make exactly one of the literals true: one of them is, and no two are.
fn exactly_one(literals: [Lit; 9], clauses: &mut Vec<Clause>) {
    clauses.push(literals.to_vec());
    for (position, &first) in literals.iter().enumerate() {
        for &second in &literals[position + 1..] {
            clauses.push(vec![!first, !second]);
        }
    }
}

/// The clauses whose models are the puzzle's solutions.
pub fn encode(puzzle: &Grid) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for (cell, &given) in puzzle.iter().enumerate() {
        exactly_one(array::from_fn(|k| holds(cell, k + 1)), &mut clauses);
        if given != 0 {
            clauses.push(vec![holds(cell, given)]);
        }
    }
    for house in houses() {
        for digit in 1..=9 {
            exactly_one(house.map(|cell| holds(cell, digit)), &mut clauses);
        }
    }
    clauses
}

/// Unit propagation: if all the literals of a clause but one are false, that one must be true.
/// Returns the cells that this fills, or `None` if it makes a whole clause false.
pub fn propagate(clauses: &[Clause]) -> Option<Grid> {
    let mut true_literals: Vec<Lit> = Vec::new();
    loop {
        let known_before = true_literals.len();
        for clause in clauses {
            let mut possible = clause.clone();
            possible.retain(|&literal| !true_literals.contains(&!literal));
            match possible[..] {
                [] => return None,
                [only] if !true_literals.contains(&only) => true_literals.push(only),
                _ => {}
            }
        }
        if true_literals.len() == known_before {
            return Some(grid_of(&true_literals));
        }
    }
}

/// Finds a model, adds a clause that blocks it, and goes on until no model is left.
pub fn each_solution(clauses: &[Clause], mut found: impl FnMut(Grid)) {
    let mut solver = Solver::new();
    for clause in clauses {
        solver.add_clause(clause);
    }
    while solver.solve().expect("only writing a proof can fail") {
        let solution = grid_of(&solver.model().expect("it has just found one"));
        // This clause says that some cell differs from the solution.
        let blocking: Clause = (0..81).map(|cell| !holds(cell, solution[cell])).collect();
        solver.add_clause(&blocking);
        found(solution);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?.replace('.', "0");
    let digits = text.chars().filter_map(|symbol| symbol.to_digit(10));
    let digits: Vec<usize> = digits.map(|digit| digit as usize).collect();
    let puzzle: Grid = digits.try_into().map_err(|_| "expected 81 digits or dots")?;

    let line = |grid: Grid| grid.map(|digit| digit.to_string()).concat();
    let clauses = encode(&puzzle);
    match propagate(&clauses) {
        Some(forced) => println!("forced   {}", line(forced)),
        None => println!("propagation finds a contradiction"),
    }
    each_solution(&clauses, |solution| println!("solution {}", line(solution)));
    Ok(())
}

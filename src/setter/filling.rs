//! Fills a frame with a random solution.
//!
//! The solution must not depend on the engine. For a classic 9x9, random givens are added until
//! only one solution is left, which takes nothing but counts, and so suits the kernel. For any other
//! frame that would be slow, and the SAT solver always picks the solution.

use rand_chacha::ChaCha8Rng;

use super::Setter;
use crate::{
    batch::{Inquiry, Trial},
    encode::{Encoding, Variables},
    puzzle::{Cell, Digit, Grid, Puzzle, Shape},
    sat::{Lit, Stop},
    shuffle::shuffle,
    solve::{self, Improper},
};

pub fn is_empty_classic(frame: &Puzzle) -> bool {
    *frame == Puzzle::new(Grid::empty(Shape::CLASSIC))
}

impl Setter {
    /// A random solution of the frame from each generator, or `None` if it has none.
    pub(super) fn random_solutions(
        &self,
        frame: &Puzzle,
        randoms: &mut [ChaCha8Rng],
    ) -> Result<Option<Vec<Grid>>, Stop> {
        if !is_empty_classic(frame) {
            return randoms.iter_mut().map(|random| self.random_solution(frame, random)).collect();
        }
        let mut fillings = Vec::from_iter(randoms.iter_mut().map(Filling::new));
        if let Some(stop) = self.batch.pursue(&mut fillings).into_iter().flatten().next() {
            return Err(stop);
        }
        let puzzles = Vec::from_iter(fillings.into_iter().map(|filling| filling.givens.into()));
        let solved = |found| match found {
            Ok(solution) => Ok(Some(solution)),
            Err(Improper::Stopped(stop)) => Err(stop),
            Err(_) => unreachable!("a filling ends with a unique puzzle"),
        };
        self.batch.only_solutions(&puzzles).into_iter().map(solved).collect()
    }

    /// A random solution of the frame, if it has any. Some random digits that unit propagation
    /// accepts are placed, and the solver completes the grid. Whenever it cannot, a quarter of
    /// those digits are taken back.
    pub(super) fn random_solution(
        &self,
        frame: &Puzzle,
        random: &mut ChaCha8Rng,
    ) -> Result<Option<Grid>, Stop> {
        let variables = Variables::of(frame.shape());
        let Some(mut state) =
            solve::propagate(frame, Encoding::Extended.into(), &self.solver().deadline())?
        else {
            return Ok(None);
        };
        let mut candidates: Vec<Lit> = variables.all().collect();
        shuffle(&mut candidates, random);
        let wanted = 3 * frame.shape().size() * frame.shape().grid_count();
        let mut scattered = Vec::new();
        for lit in candidates {
            let before = state.trail().len();
            if scattered.len() < wanted && state.is_open(lit.var()) {
                match state.assume(lit) {
                    Ok(()) => scattered.extend(variables.candidate(lit.var())),
                    Err(_) => state.undo_to(before),
                }
            }
        }
        loop {
            let mut givens = frame.givens().clone();
            for &(cell, digit) in &scattered {
                givens.put(cell, Some(digit));
            }
            let solution = self.solver().solve(&frame.with_fitting_givens(givens))?;
            if solution.is_some() || scattered.is_empty() {
                return Ok(solution);
            }
            scattered.truncate(scattered.len() * 3 / 4);
        }
    }
}

/// Adds random givens to a classic 9x9, until it has just one solution.
struct Filling<'a> {
    random: &'a mut ChaCha8Rng,
    givens: Grid,
    /// The empty cells, in random order. The last is being tried.
    cells: Vec<Cell>,
    /// The digits that are yet to be tried there, in random order.
    digits: Vec<Digit>,
    is_unique: bool,
}

impl<'a> Filling<'a> {
    /// The three boxes on the diagonal share no line, so any digits will do there.
    fn new(random: &'a mut ChaCha8Rng) -> Self {
        let shape = Shape::CLASSIC;
        let mut filling = Self {
            random,
            givens: Grid::empty(shape),
            cells: Vec::with_capacity(shape.cell_count()),
            digits: Vec::new(),
            is_unique: false,
        };
        for cell in shape.cells() {
            if (cell.row() - 1) / 3 == (cell.column() - 1) / 3 {
                let digit = filling.next_digit();
                filling.givens.put(cell, Some(digit));
            } else {
                filling.cells.push(cell);
            }
        }
        shuffle(&mut filling.cells, filling.random);
        filling
    }

    fn next_digit(&mut self) -> Digit {
        if self.digits.is_empty() {
            self.digits.extend(Shape::CLASSIC.all_digits());
            shuffle(&mut self.digits, self.random);
        }
        self.digits.pop().expect("there are nine")
    }

    fn sees(&self, cell: Cell, digit: Digit) -> bool {
        let numbers = self.givens.numbers();
        let row = cell.row() - 1;
        let column = cell.column() - 1;
        let corner = row / 3 * 27 + column / 3 * 3;
        let peers = (0..9).flat_map(|k| [9 * row + k, 9 * k + column, corner + k / 3 * 9 + k % 3]);
        peers.fold(false, |sees, peer| sees | (numbers[peer] == digit.get()))
    }
}

impl Inquiry for Filling<'_> {
    const LIMIT: u64 = 2;

    fn next_trial(&mut self) -> Option<Trial> {
        if self.is_unique {
            return None;
        }
        let &cell = self.cells.last().expect("a grid with several solutions has an empty cell");
        let mut digit = self.next_digit();
        while self.sees(cell, digit) {
            digit = self.next_digit();
        }
        self.givens.put(cell, Some(digit));
        Some(Trial { puzzle: self.givens.clone().into(), barred: None })
    }

    fn hear(&mut self, solutions: u64) {
        if solutions > 0 {
            self.cells.pop();
            self.digits.clear();
            self.is_unique = solutions == 1;
        }
    }
}

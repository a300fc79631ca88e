//! Makes new puzzles, with their solutions.

use std::num::NonZeroUsize;

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use satdoku::{
    Batch, Setter, Solver,
    internal::NumberReader,
    report::Improper,
    setting::{GenerateError, Recipe},
};

use crate::{
    errors::{bad_input, parse, parse_optional, stopped},
    puzzle::Options,
    work::{PATIENCE, Pace, patiently},
};

/// How many puzzles are solved together.
const GROUP: usize = 1_024;

/// The keyword arguments of `generate` that say what to make.
#[derive(FromPyObject)]
pub struct Order<'py> {
    options: PyRef<'py, Options>,
    seed: u64,
    givens: Option<(usize, usize)>,
    difficulty: Option<String>,
    technique: Option<String>,
    needs: Option<String>,
    symmetry: String,
    verdict: String,
}

impl Order<'_> {
    fn recipe(&self) -> PyResult<Recipe> {
        let (frame, _) = self.options.0.empty_puzzle().map_err(bad_input)?;
        let mut recipe = Recipe::new(frame, self.seed);
        recipe.givens = self.givens.map(|(fewest, most)| fewest..=most);
        recipe.difficulty = parse_optional("difficulty", self.difficulty.as_deref())?;
        recipe.technique = parse_optional("technique", self.technique.as_deref())?;
        recipe.needs = parse_optional("needs", self.needs.as_deref())?;
        recipe.symmetry = parse("symmetry", &self.symmetry)?;
        recipe.verdict = parse("verdict", &self.verdict)?;
        Ok(recipe)
    }
}

fn of_generating(error: GenerateError) -> PyErr {
    match error {
        GenerateError::Stopped(stop) => stopped(stop),
        GenerateError::Unsolvable | GenerateError::Asymmetric(_) | GenerateError::Impossible(_) => {
            bad_input(error)
        }
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}

/// The numbers of all puzzles, and those of their solutions. A puzzle that is not unique gets zeros.
fn make(
    solver: Solver,
    recipe: &Recipe,
    count: u64,
    threads: NonZeroUsize,
) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let batch = Batch::new(solver.clone()).threads(threads);
    let setter = Setter::new(solver);
    let mut series = setter.series(recipe, count, threads);
    let mut puzzles = Vec::new();
    let mut solutions = Vec::new();
    loop {
        let group: Result<Vec<_>, _> = series.by_ref().take(GROUP).collect();
        let group = group.map_err(of_generating)?;
        if group.is_empty() {
            return Ok((puzzles, solutions));
        }
        for (puzzle, solution) in group.iter().zip(batch.only_solutions(&group)) {
            puzzles.extend(puzzle.givens().numbers());
            match solution {
                Ok(solution) => solutions.extend(solution.numbers()),
                Err(Improper::Stopped(stop)) => return Err(stopped(stop)),
                Err(_) => solutions.resize(puzzles.len(), 0),
            }
        }
    }
}

/// The number of cells in a grid, and then what [`make`] returns.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    count: u64,
    order: Order<'_>,
    pace: Pace,
) -> PyResult<(usize, Vec<u8>, Vec<u8>)> {
    let recipe = order.recipe()?;
    let shape = recipe.frame.shape();
    // The puzzles must read back from their numbers.
    NumberReader::new(shape.cell_count(), None, &order.options.0).map_err(bad_input)?;
    let make = |solver| make(solver, &recipe, count, pace.threads());
    let (puzzles, solutions) = patiently(py, pace.timeout.or(Some(PATIENCE)), make)??;
    Ok((shape.cell_count(), puzzles, solutions))
}

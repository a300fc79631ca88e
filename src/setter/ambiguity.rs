//! Explains a puzzle that has several solutions, and suggests how to make it unique.
//!
//! The puzzle and two of its solutions go in. Out come the cells in which its solutions differ,
//! every single given that would leave only one solution, and a small set of givens to add.

use super::{Setter, clues};
use crate::{
    puzzle::{Cell, Clue, Digit, Grid, Puzzle, Verdict},
    sat::Stop,
    solve::{Level, Partial},
};

/// How many rival solutions to look at when choosing the next given.
const RIVALS: usize = 32;

/// How a puzzle's solutions differ, and the givens that would leave one.
#[derive(Default)]
pub struct Ambiguity {
    pub open_cells: Vec<Cell>,
    pub single_fixes: Vec<Clue>,
    /// Variant clues that would each be enough, if the setter offers any.
    pub clue_fixes: Option<Vec<Clue>>,
    pub add: Vec<Clue>,
}

/// Explains a puzzle that has at least these two solutions.
pub fn search(puzzle: &Puzzle, solutions: [&Grid; 2], setter: &Setter) -> Partial<Ambiguity> {
    Partial::gather(Ambiguity::default(), |found| found.fill_in(puzzle, solutions, setter))
}

impl Ambiguity {
    fn fill_in(
        &mut self,
        puzzle: &Puzzle,
        [solution, other]: [&Grid; 2],
        setter: &Setter,
    ) -> Result<(), Stop> {
        let cells = puzzle.shape().cells();
        self.open_cells =
            cells.clone().filter(|&cell| solution.get(cell) != other.get(cell)).collect();
        let shared = setter.solver().cells_forced(puzzle, Level::Exact).finished()?;
        let shared = shared.expect("it has solutions");
        self.open_cells = cells.filter(|&cell| shared.get(cell).is_none()).collect();
        self.find_single_fixes(puzzle, setter)?;
        match self.single_fixes.first() {
            Some(fix) => self.add = vec![fix.clone()],
            None => self.find_set(puzzle, solution, setter)?,
        }
        if !setter.offered.is_empty() {
            let fixes = self.clue_fixes.insert(Vec::new());
            clues::single_fixes(puzzle, &self.open_cells, &setter.offered, setter.solver(), fixes)?;
        }
        Ok(())
    }

    fn find_single_fixes(&mut self, puzzle: &Puzzle, setter: &Setter) -> Result<(), Stop> {
        let shape = puzzle.shape();
        // A candidate that is true in two solutions cannot make the puzzle unique. So each pair of
        // solutions that a check finds saves many later checks.
        let mut is_shared = vec![vec![false; shape.digit_count()]; shape.cell_count()];
        for &cell in &self.open_cells {
            for digit in puzzle.allowed(cell) {
                if is_shared[shape.index(cell)][shape.position(digit)] {
                    continue;
                }
                setter.solver().deadline().check()?;
                let answer = setter.solver().check(&with(puzzle, &[(cell, digit)])).known()?;
                let solutions: Vec<&Grid> = answer.solutions().collect();
                match (answer.verdict(), &solutions[..]) {
                    (Verdict::Unique, _) => self.single_fixes.push(Clue::Given(cell, digit)),
                    (_, [first, second]) => {
                        for (cell, digit) in first.filled() {
                            if second.get(cell) == Some(digit) {
                                is_shared[shape.index(cell)][shape.position(digit)] = true;
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Finds givens that leave only `solution`. It greedily adds the one that rules out the most of
    /// a sample of other solutions, until there are none, and then drops those that have become
    /// redundant.
    fn find_set(&mut self, puzzle: &Puzzle, solution: &Grid, setter: &Setter) -> Result<(), Stop> {
        let as_clues = |givens: &[(Cell, Digit)]| {
            givens.iter().map(|&(cell, digit)| Clue::Given(cell, digit)).collect()
        };
        let choices: Vec<(Cell, Digit)> =
            solution.filled().filter(|(cell, _)| self.open_cells.contains(cell)).collect();
        self.add = as_clues(&choices);
        let mut added = Vec::new();
        loop {
            let current = with(puzzle, &added);
            let rivals: Vec<Grid> =
                setter.solver().solutions(&current).take(RIVALS).collect::<Result<_, _>>()?;
            if rivals.len() <= 1 {
                break;
            }
            let ruled_out = |&&(cell, digit): &&(Cell, Digit)| {
                rivals.iter().filter(|rival| rival.get(cell) != Some(digit)).count()
            };
            let Some(&best) = choices.iter().max_by_key(ruled_out) else { break };
            added.push(best);
        }
        added.sort();
        self.add = as_clues(&added);
        for (cell, digit) in added.clone() {
            if setter.is_spare(&with(puzzle, &added), cell)? {
                added.retain(|&given| given != (cell, digit));
                self.add = as_clues(&added);
            }
        }
        Ok(())
    }
}

fn with(puzzle: &Puzzle, added: &[(Cell, Digit)]) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    for &(cell, digit) in added {
        givens.put(cell, Some(digit));
    }
    puzzle.with_fitting_givens(givens)
}

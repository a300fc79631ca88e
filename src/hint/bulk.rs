//! Rates many puzzles at once.
//!
//! Most puzzles need only singles, which are unit propagation, so the kernel can place them. It
//! tries each kind in turn, easiest first. A puzzle that none completes goes on from where the last
//! has left it.

use super::{Rating, rate};
use crate::{
    batch::{Batch, Inference},
    puzzle::{Grid, Puzzle},
    solve::Improper,
};

const SINGLES: [(Inference, Rating); 3] = [
    (Inference::InBoxes, Rating::IN_BOX),
    (Inference::InHouses, Rating::IN_LINE),
    (Inference::Singles, Rating::IN_CELL),
];

/// How far singles take a puzzle.
enum HeadStart {
    Solved(Rating),
    Stalled(Puzzle),
    /// The kernel does not take the puzzle.
    None,
}

impl Batch {
    /// The rating that [`Solver::rate`](crate::Solver::rate) gives each puzzle.
    pub fn rate<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Result<Rating, Improper>> {
        self.in_groups(puzzles, |batch, group| {
            let solutions = batch.only_solutions(group.iter().copied());
            let starts = batch.place_singles(group);
            let deadline = batch.solver().deadline();
            let finish = |((puzzle, solution), start): ((&&Puzzle, Result<Grid, Improper>), _)| {
                let solution = solution?;
                let puzzle = match &start {
                    HeadStart::Solved(rating) => return Ok(*rating),
                    HeadStart::Stalled(rest) => rest,
                    HeadStart::None => *puzzle,
                };
                Ok(rate(puzzle, &solution, Rating::HIGHEST, &deadline)?)
            };
            group.iter().zip(solutions).zip(starts).map(finish).collect()
        })
    }

    /// It means something only for the puzzles that are unique.
    fn place_singles(&self, puzzles: &[&Puzzle]) -> Vec<HeadStart> {
        let mut starts = Vec::from_iter(puzzles.iter().map(|_| HeadStart::None));
        let is_plain = |puzzle: &Puzzle| puzzle.marks().is_none() && !puzzle.givens().is_complete();
        let mut open = Vec::from_iter((0..puzzles.len()).filter(|&index| is_plain(puzzles[index])));
        for (inference, rating) in SINGLES {
            let unsolved = Vec::from_iter(open.iter().map(|&index| puzzles[index]));
            for (&index, grid) in open.iter().zip(self.head_starts(&unsolved, inference)) {
                starts[index] = match grid {
                    Some(grid) if grid.is_complete() => HeadStart::Solved(rating),
                    Some(grid) => HeadStart::Stalled(grid.into()),
                    None => HeadStart::None,
                };
            }
            open.retain(|&index| matches!(starts[index], HeadStart::Stalled(_)));
        }
        starts
    }
}

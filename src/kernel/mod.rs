//! A fast solver for classic 9x9 puzzles. A list of puzzles goes in, and for each comes out a count
//! of its solutions ([`tally`]) or its forced cells ([`forced`](fn@forced)).
//!
//! It does the triad encoding's unit propagation on bit masks, with SIMD instructions. These apply
//! one operation to every *lane* of a vector: sixteen lanes, or thirty-two with full-width AVX-512.
//!
//! Each lane runs its own depth-first search. A search *node* is 81 masks, each holding a cell's
//! candidates. Each *step* of the search transposes the lanes' nodes, so that one vector holds the
//! same cell of all of them:
//!
//! ```text
//!    a node per lane (node.rs)            a vector per cell (board.rs)
//!          r1c1 r1c2  ..  r9c9                  lane 0  1  ..  15
//! lane  0 [ a0   a1   ..  a80 ]            r1c1 [  a0  b0  ..  p0  ]
//! lane  1 [ b0   b1   ..  b80 ]   <---->   r1c2 [  a1  b1  ..  p1  ]
//!    ..                        transpose.rs  ..
//! lane 15 [ p0   p1   ..  p80 ]            r9c9 [ a80 b80  ..  p80 ]
//! ```
//!
//! Propagation then needs no branches, and no shuffles between lanes, which a solver that spreads
//! one puzzle over a vector cannot avoid. A step makes two *sweeps*, or passes over the nine boxes.
//! After them each lane is dead (it has a contradiction), solved, ready to guess or still changing,
//! and `search.rs` acts on that.
//!
//! Everything is inlined into one function per instruction set, chosen at run time.

mod board;
mod choose;
mod forced;
mod masks;
mod node;
mod run;
mod search;
mod site;
mod task;
mod transpose;
mod vector;

pub use fearless_simd::Level as InstructionSet;
pub use forced::{Inference, forced};
pub use search::tally;
pub use task::Task;

use crate::puzzle::{Grid, Puzzle};

/// A loop over 0 to 8, unrolled. The compiler does not unroll the longer bodies by itself, and then
/// keeps their vectors in memory rather than in registers.
macro_rules! for_nine {
    ($k:ident => $body:expr) => { for_nine!($k => $body; 0 1 2 3 4 5 6 7 8) };
    ($k:ident => $body:expr; $($value:literal)*) => { $({ let $k: usize = $value; $body; })* };
}
use for_nine;

/// What the search found out about one puzzle.
#[derive(Clone)]
pub struct Tally {
    /// Solutions found; this may overshoot the limit.
    pub found: u64,
    /// Whether the search stopped before it had all solutions, or enough of them.
    pub gave_up: bool,
    /// How many rounds of its budget the puzzle has used. See `ROUND_BUDGET` in `search.rs`.
    rounds: u8,
    first: [u8; 81],
}

impl Tally {
    /// The solution, if exactly one was found.
    #[inline]
    pub fn solution(&self) -> Grid {
        Grid::classic(self.first)
    }
}

/// A callback that is told, at intervals, how many more solutions have been found. It returns
/// `true` to stop the search.
pub type Watcher<'a> = &'a dyn Fn(u64) -> bool;

/// Whether the kernel can take this puzzle.
#[inline]
pub fn accepts(puzzle: &Puzzle) -> bool {
    puzzle.givens().is_classic() && !puzzle.is_variant()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// This runs the 32-lane kernel even where the processor has to emulate its vectors.
    #[test]
    fn both_widths_find_the_same() {
        let files = [
            include_str!("../../puzzles/graded-probing.txt"),
            include_str!("../../puzzles/ambiguous.txt"),
            include_str!("../../puzzles/unsolvable.txt"),
        ];
        let records =
            files.iter().flat_map(|text| crate::Reader::new(text.as_bytes(), Default::default()));
        let puzzles = Vec::from_iter(records.map(|record| record.unwrap().into_puzzle().unwrap()));
        let puzzles = Vec::from_iter(puzzles.iter().map(Task::from).cycle().take(50));
        let set = InstructionSet::new();
        let wide = fearless_simd::dispatch!(set, simd => {
            search::search::<_, fearless_simd::u16x32<_>, 32>(simd, &puzzles, 100, &|_| false)
        });
        let found = |tallies: Vec<Tally>| {
            let summary =
                |tally: &Tally| (tally.found, (tally.found == 1).then(|| tally.solution()));
            Vec::from_iter(tallies.iter().map(summary))
        };
        assert_eq!(found(wide), found(tally(set, &puzzles, 100, &|_| false)));
    }
}

//! Checks that the kernel gives the same answers as SAT, on several of the instruction sets that
//! the processor has.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use super::*;
use crate::puzzle::{Digit, Grid, Shape};

fn instruction_sets() -> Vec<InstructionSet> {
    let best = InstructionSet::new();
    let mut sets = vec![best, InstructionSet::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    sets.extend(
        best.as_sse4_2()
            .map(InstructionSet::Sse4_2)
            .into_iter()
            .chain(best.as_avx2().map(InstructionSet::Avx2)),
    );
    sets
}

/// Thinned-out solutions, from empty to complete, some with wrong digits or pencil marks.
fn random_puzzles(count: usize) -> Vec<Puzzle> {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let shape = Shape::CLASSIC;
    let empty = Puzzle::new(Grid::empty(shape));
    let solutions: Vec<Grid> =
        Solver::new().solutions(&empty).step_by(97).take(8).flatten().collect();
    let puzzle = |index: usize| {
        let mut givens = solutions[below(solutions.len())].clone();
        let kept = [0, 10, 20, 28, 32, 36, 45, 81][index % 8];
        shape.cells().filter(|_| below(81) >= kept).for_each(|cell| givens.set(cell, None));
        for _ in 0..[0, 0, 1, 1, 3][index % 5] {
            givens.set(shape.cell_at(below(81)), Some(Digit::from_index(below(9))));
        }
        let mut puzzle = Puzzle::new(givens);
        for _ in 0..[0, 0, 12][index % 3] {
            let marks = (0..below(14)).map(|_| Digit::from_index(below(9))).collect();
            puzzle.narrow(shape.cell_at(below(81)), marks);
        }
        puzzle
    };
    (0..count).map(puzzle).collect()
}

fn assert_engines_agree(puzzles: &[Puzzle], batch_sizes: &[usize]) {
    const LIMIT: Option<u64> = Some(20);
    let sat = Batch::new(Solver::new()).engine(Engine::Sat).threads(NonZeroUsize::new(2).unwrap());
    let answers = sat.check(puzzles);
    let counts = sat.count(puzzles, LIMIT);
    assert_eq!(sat.answered_by_kernel(), 0);
    let verdicts: Vec<Verdict> = answers.iter().map(Answer::verdict).collect();
    for instructions in instruction_sets() {
        let kernel = Batch { instructions, ..Batch::new(Solver::new()) };
        for &size in batch_sizes {
            let parts = || puzzles.chunks(size);
            assert_eq!(
                parts().flat_map(|part| kernel.verdicts(part)).collect::<Vec<_>>(),
                verdicts,
                "{instructions:?}"
            );
            assert_eq!(
                parts().flat_map(|part| kernel.count(part, LIMIT)).collect::<Vec<_>>(),
                counts,
                "{instructions:?}"
            );
        }
        let asked = 2 * batch_sizes.len() * puzzles.len();
        assert!(
            kernel.answered_by_kernel() as usize >= asked * 99 / 100,
            "the kernel did not do the work"
        );
        assert_eq!(kernel.check(puzzles), answers, "{instructions:?}");
    }
}

#[test]
fn engines_agree_on_random_grids() {
    let puzzles = random_puzzles(360);
    let verdicts = Batch::new(Solver::new()).verdicts(&puzzles);
    for verdict in [Verdict::Unique, Verdict::Multiple, Verdict::None] {
        assert!(
            verdicts.iter().filter(|&&found| found == verdict).count() >= 20,
            "too few are {verdict}"
        );
    }
    assert_engines_agree(&puzzles, &[1, 5, 17, 360]);
}

#[test]
fn engines_agree_after_a_streak_of_ambiguous_grids() {
    // Such a streak makes the kernel guess twice in a step, also in the puzzle that ends it.
    let puzzles = random_puzzles(240);
    let has_many =
        |puzzle: &Puzzle| !Batch::new(Solver::new()).count([puzzle], Some(20))[0].complete;
    let (many, few): (Vec<Puzzle>, Vec<Puzzle>) = puzzles.into_iter().partition(has_many);
    let streaks = few.chunks(16).flat_map(|enders| many[..30].iter().chain(enders));
    assert_engines_agree(&streaks.cloned().collect::<Vec<_>>(), &[1_000]);
}

#[test]
#[ignore = "needs the public collections; see docs/development.md"]
fn corpus_engines_agree() {
    let corpus = std::path::PathBuf::from(
        std::env::var_os("SATDOKU_CORPUS").expect("SATDOKU_CORPUS names the folder"),
    );
    for name in ["kaggle", "17-clue", "typical", "ambiguous", "top1465", "hardest"] {
        let text = std::fs::read_to_string(corpus.join(format!("classic/{name}.txt"))).unwrap();
        let puzzles: Vec<Puzzle> =
            text.lines().take(1_500).map(|line| line.parse().unwrap()).collect();
        assert_engines_agree(&puzzles, &[1_000]);
    }
}

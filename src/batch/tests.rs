//! Checks that the kernel gives the same answers as SAT, on several of the instruction sets that
//! the processor has.

use proptest::{bool::weighted, collection::vec, prelude::*, sample::select};

use super::*;
use crate::{
    puzzle::{Digit, Grid, Shape},
    tests::Trials,
};

fn instruction_sets() -> Vec<InstructionSet> {
    let best = InstructionSet::new();
    let mut sets = vec![best, InstructionSet::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        sets.extend(best.as_sse4_2().map(InstructionSet::Sse4_2));
        sets.extend(best.as_avx2().map(InstructionSet::Avx2));
    }
    sets
}

/// Thinned-out solutions, from empty to complete, some with wrong digits or pencil marks.
fn random_puzzle() -> impl Strategy<Value = Puzzle> {
    let shape = Shape::CLASSIC;
    let empty = Puzzle::new(Grid::empty(shape));
    let solutions: Vec<Grid> =
        Solver::new().solutions(&empty).step_by(97).take(8).flatten().collect();
    let given_count = select(vec![81, 45, 36, 32, 28, 20, 10, 0]);
    let blanks = given_count.prop_flat_map(|count| vec(weighted(f64::from(81 - count) / 81.0), 81));
    let cell = select(Vec::from_iter(shape.cells()));
    let digit = select(Vec::from_iter((0..9).map(Digit::from_index)));
    let slips = prop_oneof![
        2 => Just(Vec::new()),
        3 => vec((cell.clone(), digit.clone()), 1..=2),
        1 => vec((cell.clone(), digit.clone()), 3),
    ];
    let marks = prop_oneof![2 => Just(Vec::new()), 1 => vec((cell, vec(digit, 0..14)), 1..24)];
    (marks, slips, blanks, select(solutions)).prop_map(move |(marks, slips, blanks, mut givens)| {
        for (cell, is_blank) in shape.cells().zip(blanks) {
            if is_blank {
                givens.put(cell, None);
            }
        }
        for (cell, digit) in slips {
            givens.put(cell, Some(digit));
        }
        let mut puzzle = Puzzle::new(givens);
        for (cell, digits) in marks {
            puzzle.narrow(cell, digits.into_iter().collect());
        }
        puzzle
    })
}

fn assert_engines_agree(puzzles: &[Puzzle], batch_sizes: &[usize]) {
    let share = kernel_share_if_engines_agree(puzzles, batch_sizes);
    assert!(share >= 99, "the kernel did only {share}% of the work");
}

/// Compares the engines, and returns the least percentage of answers that came from the kernel.
/// It leaves a few puzzles to SAT, so only many puzzles together can show that it ran.
fn kernel_share_if_engines_agree(puzzles: &[Puzzle], batch_sizes: &[usize]) -> usize {
    const LIMIT: Option<u64> = Some(20);
    let sat = Batch::new(Solver::new()).engine(Engine::Sat).threads(NonZeroUsize::new(2).unwrap());
    let answers = sat.check(puzzles);
    let counts = sat.count(puzzles, LIMIT);
    let levels = [Level::Naked, Level::Singles, Level::Locked];
    let forced = levels.map(|level| sat.forced(puzzles, level));
    assert_eq!(sat.answered_by_kernel(), 0);
    let verdicts: Vec<Verdict> = answers.iter().map(Answer::verdict).collect();
    let mut least_share = 100;
    for instructions in instruction_sets() {
        let kernel = Batch { instructions, ..Batch::new(Solver::new()) };
        for &size in batch_sizes {
            let found = puzzles.chunks(size).flat_map(|part| kernel.verdicts(part));
            assert_eq!(Vec::from_iter(found), verdicts, "{instructions:?}");
            let found = puzzles.chunks(size).flat_map(|part| kernel.count(part, LIMIT));
            assert_eq!(Vec::from_iter(found), counts, "{instructions:?}");
            for (level, forced) in levels.into_iter().zip(&forced) {
                let found = puzzles.chunks(size).flat_map(|part| kernel.forced(part, level));
                assert_eq!(&Vec::from_iter(found), forced, "{instructions:?}");
            }
        }
        let asked = (2 + levels.len()) * batch_sizes.len() * puzzles.len();
        least_share = least_share.min(100 * kernel.answered_by_kernel() as usize / asked);
        assert_eq!(kernel.check(puzzles), answers, "{instructions:?}");
    }
    least_share
}

#[test]
fn engines_agree_on_random_grids() {
    // Each puzzle is first tried alone, where a failure can shrink, and then in company.
    let mut puzzles = Vec::new();
    Trials::seeded(6).run(360, random_puzzle(), |puzzle| {
        kernel_share_if_engines_agree(std::slice::from_ref(&puzzle), &[1]);
        puzzles.push(puzzle);
    });
    assert_engines_agree(&puzzles, &[1, 5, 17, 360]);

    let verdicts = Batch::new(Solver::new()).verdicts(&puzzles);
    for verdict in [Verdict::Unique, Verdict::Multiple, Verdict::None] {
        let count = verdicts.iter().filter(|&&found| found == verdict).count();
        assert!(count >= 20, "only {count} are {verdict}");
    }
}

#[test]
fn engines_agree_after_a_streak_of_ambiguous_grids() {
    // Such a streak makes the kernel guess twice in a step, also in the puzzle that ends it.
    let puzzles = Trials::seeded(7).sample(vec(random_puzzle(), 240));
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

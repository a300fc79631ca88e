//! A depth-first search in each lane, all advancing together.
//!
//! Puzzles go in, and a count of solutions for each comes out. A lane that finishes its puzzle
//! takes the next, and at the end of the list it takes over a branch of another lane's search.

use fearless_simd::Simd;

use super::{
    InstructionSet, Tally, Task, Watcher, accepts,
    board::Board,
    choose::Choices,
    node::Node,
    run::{Job, run},
    transpose::{to_cells, to_nodes},
    vector::Vector,
};

/// The steps in a *round*, about half a millisecond. After each round, the search reports progress
/// and checks limits.
const STEPS_PER_ROUND: u64 = 256;
/// How many rounds, summed over its lanes, a puzzle may take without a verdict. After that it is
/// left to the SAT solver, whose clause learning is likely to do better. The hardest known puzzles
/// need only a few rounds.
const ROUND_BUDGET: u8 = 40;
/// After this many puzzles in a row have reached the limit on solutions, each lane guesses twice in
/// a step. In puzzles with many solutions most guesses are right, whereas in hard ones a second
/// guess would double the search. A third guess does not pay.
const BOLD_STREAK: u32 = 8;

/// A stack of nodes. Unlike `Vec::push`, its `push` returns a slot, so a node is written in place
/// and not copied.
#[derive(Default)]
struct Stack {
    nodes: Vec<Node>,
    depth: usize,
}

impl Stack {
    #[inline(always)]
    fn push(&mut self) -> &mut Node {
        if self.depth == self.nodes.len() {
            self.nodes.push(Node::EMPTY);
        }
        self.depth += 1;
        &mut self.nodes[self.depth - 1]
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<&Node> {
        self.depth = self.depth.checked_sub(1)?;
        Some(&self.nodes[self.depth])
    }

    fn take_oldest(&mut self) -> Node {
        self.depth -= 1;
        self.nodes.remove(0)
    }
}

struct Lanes<'a, const LANES: usize> {
    /// The node that each lane is working on.
    nodes: [Node; LANES],
    /// For each lane, the branches still to explore, in which one of its guesses is false. The
    /// oldest comes first.
    stacks: [Stack; LANES],
    /// The index of each lane's puzzle.
    owners: [usize; LANES],
    /// A bit for each lane that has a node.
    busy: u32,
    puzzles: &'a [Task<'a>],
    loaded: usize,
    tallies: Vec<Tally>,
    limit: u64,
    /// How many puzzles in a row have reached the limit.
    streak: u32,
}

/// Counts each puzzle's solutions up to `limit`.
pub fn tally(
    set: InstructionSet,
    tasks: &[Task<'_>],
    limit: u64,
    watcher: Watcher<'_>,
) -> Vec<Tally> {
    debug_assert!(tasks.iter().all(|task| accepts(task.puzzle)));
    if tasks.is_empty() {
        return Vec::new();
    }
    let is_large = tasks.len() >= 64 || limit > 1_000;
    run(set, Counting { tasks, limit, watcher }, is_large)
}

struct Counting<'a> {
    tasks: &'a [Task<'a>],
    limit: u64,
    watcher: Watcher<'a>,
}

impl Job for Counting<'_> {
    type Output = Vec<Tally>;

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>, const LANES: usize>(self, simd: S) -> Vec<Tally> {
        search::<S, V, LANES>(simd, self.tasks, self.limit, self.watcher)
    }
}

#[inline(always)]
pub(super) fn search<S: Simd, V: Vector<S>, const LANES: usize>(
    simd: S,
    puzzles: &[Task<'_>],
    limit: u64,
    watcher: Watcher<'_>,
) -> Vec<Tally> {
    let mut lanes = Lanes::<LANES>::new(puzzles, limit);
    let mut board = Board::<S, V>::new(simd);
    let mut choices = Choices::new(simd);
    let mut unreported = 0;
    for step in 1u64.. {
        lanes.refill(simd);
        if lanes.busy == 0 {
            break;
        }
        to_cells(simd, &lanes.nodes, &mut board.cells);
        let progress = board.propagate();
        to_nodes(simd, &board.cells, &mut lanes.nodes);

        let solved = progress.solved & lanes.busy;
        let stalled = progress.stalled & lanes.busy;
        let mut rectangles = 0;
        if stalled != 0 {
            choices.update(&board.cells);
            for lane in each::<LANES>(stalled & choices.nearly_solved) {
                rectangles |= u32::from(lanes.nodes[lane].is_last_rectangle::<S, V>(simd)) << lane;
            }
            for lane in each::<LANES>(stalled & !rectangles) {
                lanes.guess(simd, lane, &choices);
            }
        }
        for lane in each::<LANES>(solved) {
            lanes.record(simd, lane);
        }
        for lane in each::<LANES>(rectangles) {
            lanes.count(lane, 2);
        }
        for lane in each::<LANES>((progress.dead | solved | rectangles) & lanes.busy) {
            lanes.backtrack(lane);
        }

        unreported += u64::from(solved.count_ones() + 2 * rectangles.count_ones());
        if step.is_multiple_of(STEPS_PER_ROUND) {
            lanes.charge_round();
            if watcher(std::mem::take(&mut unreported)) {
                lanes.give_up();
            }
        }
    }
    watcher(unreported);
    lanes.tallies
}

/// The lanes whose bit is set.
#[inline(always)]
fn each<const LANES: usize>(mut lanes: u32) -> impl Iterator<Item = usize> {
    lanes &= u32::MAX >> (32 - LANES);
    std::iter::from_fn(move || {
        let lowest = (lanes != 0).then(|| lanes.trailing_zeros() as usize % LANES)?;
        lanes &= lanes - 1;
        Some(lowest)
    })
}

impl<'a, const LANES: usize> Lanes<'a, LANES> {
    fn new(puzzles: &'a [Task<'a>], limit: u64) -> Self {
        let tallies =
            vec![Tally { found: 0, gave_up: false, rounds: 0, first: [0; 81] }; puzzles.len()];
        Self {
            nodes: [Node::EMPTY; LANES],
            stacks: std::array::from_fn(|_| Stack::default()),
            owners: [0; LANES],
            busy: 0,
            puzzles,
            loaded: 0,
            tallies,
            limit,
            streak: 0,
        }
    }

    /// Gives each idle lane the next puzzle, or at the end a share of another lane's search.
    #[inline(always)]
    fn refill<S: Simd>(&mut self, simd: S) {
        for lane in each::<LANES>(!self.busy) {
            if let Some(&task) = self.puzzles.get(self.loaded) {
                self.nodes[lane].load(simd, task);
                self.owners[lane] = self.loaded;
                self.loaded += 1;
            } else if !self.take_over(lane) {
                return;
            }
            self.busy |= 1 << lane;
        }
    }

    /// Work stealing: gives an idle lane the oldest node of the deepest stack, which likely has the
    /// most work below it.
    ///
    /// This keeps the lanes busy to the end, and finishing the last puzzles with a scalar solver is
    /// no faster.
    fn take_over(&mut self, lane: usize) -> bool {
        let deepest = (0..LANES).max_by_key(|&other| self.stacks[other].depth);
        let Some(other) = deepest.filter(|&other| self.stacks[other].depth > 0) else {
            return false;
        };
        self.nodes[lane] = self.stacks[other].take_oldest();
        self.owners[lane] = self.owners[other];
        true
    }

    #[inline(always)]
    fn guess<S: Simd, V: Vector<S>>(&mut self, simd: S, lane: usize, choices: &Choices<S, V>) {
        let node = &mut self.nodes[lane];
        let stack = &mut self.stacks[lane];
        let Some(guess) = choices.guess(lane, node) else { return };
        node.split::<S, V>(simd, guess, stack.push());
        if self.streak >= BOLD_STREAK
            && let Some(guess) = choices.second_guess(lane, node)
        {
            node.split::<S, V>(simd, guess, stack.push());
        }
    }

    #[inline(always)]
    fn record<S: Simd>(&mut self, simd: S, lane: usize) {
        let tally = &mut self.tallies[self.owners[lane]];
        if tally.found == 0 {
            self.nodes[lane].store(simd, &mut tally.first);
        }
        self.count(lane, 1);
    }

    #[inline(always)]
    fn count(&mut self, lane: usize, solutions: u64) {
        let tally = &mut self.tallies[self.owners[lane]];
        tally.found += solutions;
        if tally.found >= self.limit {
            self.streak = self.streak.saturating_add(1);
            self.drop_puzzle(self.owners[lane]);
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        match self.stacks[lane].pop() {
            Some(node) => self.nodes[lane] = *node,
            None => {
                self.busy &= !(1 << lane);
                self.streak = 0;
            }
        }
    }

    /// Gives up on the puzzles that have used their budget.
    fn charge_round(&mut self) {
        for lane in each::<LANES>(self.busy) {
            let tally = &mut self.tallies[self.owners[lane]];
            tally.rounds += u8::from(tally.found < 2);
            if tally.rounds > ROUND_BUDGET {
                tally.gave_up = true;
                self.drop_puzzle(self.owners[lane]);
            }
        }
    }

    /// Frees every lane that works on this puzzle.
    fn drop_puzzle(&mut self, owner: usize) {
        let lanes = self
            .owners
            .iter()
            .enumerate()
            .fold(0, |lanes, (lane, &own)| lanes | u32::from(own == owner) << lane);
        each::<LANES>(lanes).for_each(|lane| self.stacks[lane].depth = 0);
        self.busy &= !lanes;
    }

    fn give_up(&mut self) {
        let running = each::<LANES>(self.busy).map(|lane| self.owners[lane]);
        let waiting = self.loaded..self.puzzles.len();
        for owner in running.chain(waiting) {
            self.tallies[owner].gave_up = true;
        }
        for stack in &mut self.stacks {
            stack.depth = 0;
        }
        self.busy = 0;
        self.loaded = self.puzzles.len();
    }
}

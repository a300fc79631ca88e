//! Enumerates a puzzle's solutions: find a model, add a *blocking clause* that forbids it, and
//! solve again.
//!
//! Blocking clauses pile up and slow each later call, so the plain loop of
//! [`Models`](crate::Models) takes time quadratic in the number of solutions. Two changes make it
//! linear:
//!
//! - A clause blocks only a solution's *decisions*: a few candidates from which unit propagation
//!   finds the rest.
//! - After 100 solutions, the search is split in two on the candidate that divides them most
//!   evenly, such as r1c1=5 and r1c1≠5. Each half is a *cube*, a set of assumed literals. It gets a
//!   fresh solver, with only the blocking clauses of its own solutions.

use std::{borrow::Cow, fmt, iter::FusedIterator};

use super::{
    Answer, Count,
    search::{Attempt, next_solution},
    start::{Shortcut, fastest_style, propagate, without_search},
};
use crate::{
    encode::{Style, Variables},
    puzzle::{Grid, Puzzle},
    sat::{Lit, Propagator, SatSolver, Stop},
};

/// How many solutions a cube may collect before it is split.
const SOLUTIONS_PER_SOLVER: usize = 100;

/// A lazy iterator over a puzzle's solutions, from [`Solver::solutions`](super::Solver::solutions).
///
/// Memory stays small however many there are. If work stops early, the last item
/// is an error. It holds a varisat solver, and so stays on its thread.
/// The order is the same on every run, but may change between releases.
///
/// ```
/// use satdoku::{Grid, Puzzle, Shape, Solver};
///
/// let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
/// for solution in Solver::new().solutions(&empty).take(3) {
///     assert_eq!(empty.judge(&solution?), Ok(()));
/// }
/// # Ok::<(), satdoku::Stop>(())
/// ```
pub struct Solutions<'a> {
    puzzle: Cow<'a, Puzzle>,
    attempt: Attempt,
    progress: Progress,
}

/// How far an enumeration has come.
#[expect(clippy::large_enum_variant, reason = "an iterator holds only one")]
enum Progress {
    /// The only solution was found without search, and is yet to be returned.
    Forced(Grid),
    Searching(Search),
    /// Work stopped before the search could begin, and the error is yet to be returned.
    Stopped(Stop),
    /// There is nothing more to find.
    Finished,
}

struct Search {
    variables: Variables,
    /// The state of unit propagation, with the current cube's literals assumed.
    state: Propagator,
    /// The length of the trail before any cube is assumed.
    root: usize,
    current: Option<(Cube, SatSolver)>,
    waiting: Vec<Cube>,
    /// The solution returned last. It is blocked only when the next one is asked for, which often
    /// never happens.
    latest: Option<Grid>,
}

/// The part of the search space in which all of `choices` are true, with the solutions found there
/// so far.
#[derive(Default)]
struct Cube {
    choices: Vec<Lit>,
    found: Vec<Found>,
}

struct Found {
    solution: Grid,
    blocking_clause: Vec<Lit>,
}

impl<'a> Solutions<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, style: Option<Style>, attempt: Attempt) -> Self {
        let deadline = &attempt.deadline;
        let may_skip_search =
            style.is_none() && attempt.outside.is_none() && deadline.check().is_ok();
        let shortcut = if may_skip_search { without_search(puzzle) } else { Shortcut::NeedsSearch };
        let progress = match shortcut {
            Shortcut::Unique(solution) => Progress::Forced(solution),
            Shortcut::NoSolution => Progress::Finished,
            Shortcut::NeedsSearch if deadline.is_cancelled() => Progress::Stopped(Stop::Cancelled),
            Shortcut::NeedsSearch => {
                let style = style.unwrap_or_else(|| fastest_style(puzzle));
                match propagate(puzzle, style, deadline) {
                    Ok(Some(state)) => Progress::Searching(Search::new(puzzle, state)),
                    Ok(None) => Progress::Finished,
                    Err(stop) => Progress::Stopped(stop),
                }
            }
        };
        Self { puzzle: Cow::Borrowed(puzzle), attempt, progress }
    }

    /// The same iterator with its own copy of the puzzle, so that it can be stored or returned.
    pub fn into_owned(self) -> Solutions<'static> {
        Solutions {
            puzzle: Cow::Owned(self.puzzle.into_owned()),
            attempt: self.attempt,
            progress: self.progress,
        }
    }

    /// Whether the first item will be [`Stop::TooLarge`]. Unlike asking for it, this takes no
    /// search.
    pub fn is_too_large(&self) -> bool {
        matches!(self.progress, Progress::Stopped(Stop::TooLarge))
    }

    /// The verdict that the first two solutions give.
    pub(super) fn into_answer(mut self) -> Answer {
        let first = match self.next() {
            None => return Answer::NONE,
            Some(Ok(first)) => first,
            Some(Err(stop)) => return Answer::unknown(None, stop),
        };
        match self.next() {
            None => Answer::unique(first),
            Some(Ok(second)) => Answer::multiple(first, second),
            Some(Err(stop)) => Answer::unknown(Some(first), stop),
        }
    }

    pub(crate) fn into_count(mut self, limit: Option<u64>, on_found: &dyn Fn(u64)) -> Count {
        let mut found = 0;
        while limit.is_none_or(|limit| found < limit) {
            match self.next() {
                None => break,
                Some(Err(stop)) => return Count::stopped(found, stop),
                Some(Ok(_)) => found += 1,
            }
            on_found(1);
        }
        Count::up_to(found, limit)
    }

    /// Blocks the solution just returned, and returns its blocking clause.
    pub(crate) fn block_latest(&mut self) -> Vec<Lit> {
        let Progress::Searching(search) = &mut self.progress else { return Vec::new() };
        search.block_latest();
        let found = search.current.as_ref().and_then(|(cube, _)| cube.found.last());
        found.map_or_else(Vec::new, |found| found.blocking_clause.clone())
    }
}

impl fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

impl FusedIterator for Solutions<'_> {}

impl Iterator for Solutions<'_> {
    type Item = Result<Grid, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Progress::Searching(search) = &mut self.progress {
            let next = search.next(&self.puzzle, &self.attempt).transpose();
            if !matches!(next, Some(Ok(_))) {
                self.progress = Progress::Finished;
            }
            return next;
        }
        // Without a search, there is at most one item left.
        match std::mem::replace(&mut self.progress, Progress::Finished) {
            Progress::Forced(solution) => Some(Ok(solution)),
            Progress::Stopped(stop) => Some(Err(stop)),
            Progress::Searching(_) | Progress::Finished => None,
        }
    }
}

impl Search {
    fn new(puzzle: &Puzzle, state: Propagator) -> Self {
        let variables = Variables::of(puzzle.shape());
        let root = state.trail().len();
        Self { variables, root, state, current: None, waiting: vec![Cube::default()], latest: None }
    }

    fn next(&mut self, puzzle: &Puzzle, attempt: &Attempt) -> Result<Option<Grid>, Stop> {
        self.block_latest();
        if let Some((cube, _)) =
            self.current.take_if(|(cube, _)| cube.found.len() >= SOLUTIONS_PER_SOLVER)
        {
            self.waiting.extend(cube.split(self.variables));
        }
        loop {
            if let Some((_, solver)) = &mut self.current
                && let Some(solution) = next_solution(solver, puzzle)?
            {
                self.latest = Some(solution.clone());
                return Ok(Some(solution));
            }
            self.current = None;
            let Some(cube) = self.waiting.pop() else { return Ok(None) };
            self.state.undo_to(self.root);
            self.state
                .assume_all(cube.choices.iter().copied())
                .expect("a cube's choices come from solutions");

            // Propagation alone solves most easy puzzles, and then varisat is not needed.
            let forced = self.variables.grid(|lit| self.state.is_true(lit));
            if cube.found.is_empty() && attempt.outside.is_none() && puzzle.judge(&forced).is_ok() {
                return Ok(Some(forced));
            }
            let mut solver = attempt.load(&self.state, puzzle)?;
            for found in &cube.found {
                solver.add_clause(found.blocking_clause.iter().copied());
            }
            self.current = Some((cube, solver));
        }
    }

    /// Adds a clause that forbids the latest solution's decisions. They imply the rest of that
    /// solution, so no other solution is lost.
    fn block_latest(&mut self) {
        let (Some(solution), Some((cube, solver))) = (self.latest.take(), &mut self.current) else {
            return;
        };
        let before = self.state.trail().len();
        let mut blocking_clause = Vec::new();
        for lit in self.variables.of_grid(&solution) {
            if !self.state.is_true(lit) {
                self.state.assume(lit).expect("a solution agrees with its clauses");
                blocking_clause.push(!lit);
            }
        }
        self.state.undo_to(before);
        solver.add_clause(blocking_clause.iter().copied());
        cube.found.push(Found { solution, blocking_clause });
    }
}

impl Cube {
    /// Splits the cube in two, on the candidate that divides its solutions most evenly.
    fn split(self, variables: Variables) -> [Cube; 2] {
        let mut uses = vec![0; variables.count()];
        for found in &self.found {
            for lit in variables.of_grid(&found.solution) {
                uses[lit.var().index()] += 1;
            }
        }
        let imbalance = |lit: &Lit| self.found.len().abs_diff(2 * uses[lit.var().index()]);
        let pivot = variables.all().min_by_key(imbalance).expect("a grid has candidates");
        let (with, without) = self
            .found
            .into_iter()
            .partition(|found| variables.of_grid(&found.solution).any(|lit| lit == pivot));
        let cube = |choice, found| Cube { choices: [&self.choices[..], &[choice]].concat(), found };
        [cube(!pivot, without), cube(pivot, with)]
    }
}

//! Shares the search of one hard puzzle among threads, by *cube-and-conquer* (Heule, Kullmann,
//! Wieringa and Biere, 2011).
//!
//! A few variables are chosen, and each way to give them values is a *cube*. Every solution lies in
//! some cube, so the threads can search the cubes separately. Each thread keeps one SAT solver for
//! all its cubes, and with it the clauses that it has learnt.
//!
//! A portfolio, in which each thread searches the whole puzzle with other settings, gains little
//! here. Most of the work is to prove that no second solution exists, and every thread would repeat
//! that proof.

use std::{
    convert::Infallible,
    panic::resume_unwind,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use super::{
    Solutions,
    search::{Attempt, next_solution, tuning},
    solutions::Findings,
};
use crate::{
    encode::{Style, Variables},
    puzzle::{Grid, Puzzle},
    sat::{self, Lit, Propagator, Stop, Var},
};

/// How long the plain search runs before another thread starts. Most puzzles are solved within this
/// time.
const HEAD_START: Duration = Duration::from_millis(5);
/// How much [effort](sat::Limits::effort) goes into choosing the variables: a thousand conflicts or
/// so.
const SCOUTING_EFFORT: usize = 250_000;
/// Ten variables give 1,024 cubes. With fewer, one cube may hold most of the work. With more,
/// starting them adds up.
const SPLIT_VARIABLES: usize = 10;
/// Each thread has its own copy of the clauses, and further ones gain less and less.
const MOST_THREADS: usize = 8;
/// How many clauses those copies may have together. A clause takes varisat about 50 bytes.
const MOST_CLAUSES: usize = 8_000_000;

/// Finds up to `wanted` solutions, with up to `spare_threads` threads besides this one.
///
/// The plain search starts at once. Meanwhile another thread makes a short trial search, to choose
/// the variables. If that trial does not end by itself, the puzzle is hard: the plain search is
/// stopped, and all threads turn to the cubes.
pub(super) fn search(
    puzzle: &Puzzle,
    style: Option<Style>,
    attempt: &Attempt,
    spare_threads: usize,
    wanted: usize,
) -> Findings {
    if spare_threads == 0 || attempt.outside.is_some() {
        return Solutions::new(puzzle, style, attempt.clone()).first(wanted);
    }
    let (stoppable, stop) = attempt.stoppable();
    let mut plain = Solutions::new(puzzle, style, stoppable.clone());
    let Some(state) = plain.state() else { return plain.first(wanted) };
    let spare_copies = (MOST_CLAUSES / remaining_clauses(state).max(1)).saturating_sub(1);
    let spare_threads = spare_threads.min(spare_copies);
    if spare_threads == 0 {
        return plain.first(wanted);
    }
    let state = state.clone();
    let (findings, variables) = thread::scope(|scope| {
        // Nothing is ever sent. Dropping the sender wakes the thread if it has not begun.
        let (sender, receiver) = mpsc::channel::<()>();
        let state = &state;
        let stop = &stop;
        let limits = sat::Limits { effort: Some(SCOUTING_EFFORT), ..stoppable.limits };
        let scout = thread::Builder::new().spawn_scoped(scope, move || {
            if receiver.recv_timeout(HEAD_START) != Err(mpsc::RecvTimeoutError::Timeout) {
                return None;
            }
            let variables = sat::contested(state, tuning(puzzle), limits, SPLIT_VARIABLES)?;
            stop.store(true, Relaxed);
            Some(variables)
        });
        let findings = plain.first(wanted);
        stop.store(true, Relaxed);
        drop(sender);
        let variables = match scout {
            Ok(scout) => scout.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Err(_) => None,
        };
        (findings, variables)
    });
    match variables {
        Some(variables) if findings.stop.is_some() => {
            Cubes::new(puzzle, &state, &variables, findings.solutions, wanted)
                .conquer(attempt, spare_threads)
        }
        _ => findings,
    }
}

/// How many clauses a solver is loaded with, or more if the whole formula is small.
fn remaining_clauses(state: &Propagator) -> usize {
    let mut count = state.cnf().clause_count();
    if count > MOST_CLAUSES / MOST_THREADS {
        count = 0;
        let Ok(()) = state.try_for_each_remaining::<Infallible>(|_, constraint| {
            count += constraint.clause_count();
            Ok(())
        });
    }
    count
}

/// What the threads share.
struct Cubes<'a> {
    puzzle: &'a Puzzle,
    state: &'a Propagator,
    variables: &'a [Var],
    /// The number of the next cube that no thread has taken. Its bits are the variables' values.
    next: AtomicUsize,
    /// How many cubes have not been searched to the end.
    unfinished: AtomicUsize,
    has_plain_search: AtomicBool,
    found: Mutex<Vec<Grid>>,
    wanted: usize,
}

impl<'a> Cubes<'a> {
    fn new(
        puzzle: &'a Puzzle,
        state: &'a Propagator,
        variables: &'a [Var],
        found: Vec<Grid>,
        wanted: usize,
    ) -> Self {
        let next = AtomicUsize::new(0);
        let unfinished = AtomicUsize::new(1 << variables.len());
        let has_plain_search = AtomicBool::new(false);
        let found = Mutex::new(found);
        Self { puzzle, state, variables, next, unfinished, has_plain_search, found, wanted }
    }

    fn conquer(self, attempt: &Attempt, spare_threads: usize) -> Findings {
        // The flag is raised only once the answer is known. If it is still down at the end, some
        // thread was stopped.
        let (attempt, is_answered) = attempt.stoppable();
        let first_stop = std::sync::OnceLock::new();
        let work = || {
            let searched = self.search_cubes(&attempt, &is_answered);
            if let Err(stop) = searched.and_then(|()| self.search_whole(&attempt, &is_answered)) {
                first_stop.get_or_init(|| stop);
            }
        };
        thread::scope(|scope| {
            // If the system has no more threads to give, those that we have will do.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> =
                (0..spare_threads.min(MOST_THREADS - 1)).map_while(spawn).collect();
            work();
            for other in others {
                other.join().unwrap_or_else(|panic| resume_unwind(panic));
            }
        });
        let mut solutions = self.found.into_inner().expect("no thread has panicked");
        solutions.truncate(self.wanted);
        let stop = if is_answered.load(Relaxed) { None } else { first_stop.into_inner() };
        Findings { stop, solutions, is_in_order: false }
    }

    /// Searches cubes until none is left to take, or there are enough solutions.
    fn search_cubes(&self, attempt: &Attempt, is_answered: &AtomicBool) -> Result<(), Stop> {
        let mut solver = attempt.load(self.state, self.puzzle)?;
        while let Some(cube) = self.take_cube() {
            solver.assume(&cube);
            while let Some(solution) = next_solution(&mut solver, self.puzzle)? {
                solver.block(Variables::of(self.puzzle.shape()).of_grid(&solution));
                self.record(solution, is_answered);
                if is_answered.load(Relaxed) {
                    return Ok(());
                }
            }
            if self.unfinished.fetch_sub(1, Relaxed) == 1 {
                is_answered.store(true, Relaxed);
            }
        }
        Ok(())
    }

    /// Search times have a heavy tail, so one unlucky cube can take far longer than the whole
    /// puzzle would. The first thread that runs out of cubes therefore races the others with the
    /// plain search.
    fn search_whole(&self, attempt: &Attempt, is_answered: &AtomicBool) -> Result<(), Stop> {
        if is_answered.load(Relaxed) || self.has_plain_search.swap(true, Relaxed) {
            return Ok(());
        }
        let plain = Solutions::from_state(self.puzzle, self.state.clone(), attempt.clone())
            .first(self.wanted);
        for solution in plain.solutions {
            self.record(solution, is_answered);
        }
        if let Some(stop) = plain.stop {
            return Err(stop);
        }
        is_answered.store(true, Relaxed);
        Ok(())
    }

    /// Keeps a solution unless it is known already. A grid can turn up twice: in cubes that differ
    /// only in auxiliary variables, or in the plain search.
    fn record(&self, solution: Grid, is_answered: &AtomicBool) {
        let mut found = self.found.lock().expect("no thread has panicked");
        if !found.contains(&solution) {
            found.push(solution);
        }
        if found.len() >= self.wanted {
            is_answered.store(true, Relaxed);
        }
    }

    /// The literals of the next cube, or `None` if all are taken. The first variable gets the
    /// highest bit, so that cubes in a row agree on the variables that matter most.
    fn take_cube(&self) -> Option<Vec<Lit>> {
        let number = self.next.fetch_add(1, Relaxed);
        let count = self.variables.len();
        if number >= 1 << count {
            return None;
        }
        let lit = |(var, bit): (&Var, usize)| var.positive().negated_unless(number >> bit & 1 == 0);
        Some(self.variables.iter().zip((0..count).rev()).map(lit).collect())
    }
}

impl Attempt {
    /// The same attempt, and a flag that stops it.
    fn stoppable(&self) -> (Self, Arc<AtomicBool>) {
        let mut attempt = self.clone();
        let stop = Arc::new(AtomicBool::new(false));
        attempt.limits.stop = Some(Arc::clone(&stop));
        (attempt, stop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;

    /// However the search is split, on candidates or on auxiliary variables, each solution is found
    /// exactly once.
    #[test]
    fn the_cubes_hold_the_solutions_of_the_plain_search() {
        let in_order = |mut grids: Vec<Grid>| {
            grids.sort_by_key(Grid::to_string);
            grids
        };
        for (rules, count) in [
            ("", 288),
            ("diagonal", 48),
            ("anti-king", 0),
            ("cage 5 r1c1 r2c1", 96),
            // Each of these grids goes with several digits in the extra cells.
            ("diagonal\nextra a 1x2 1-3\nsum 4 a.r1c1 a.r1c2", 48),
        ] {
            let puzzle: Puzzle = format!("satdoku 1\nsize 4\n{rules}").parse().unwrap();
            let attempt = Solver::new().attempt();
            let plain = Solver::new().solutions(&puzzle);
            let state = plain.state().unwrap().clone();
            let expected = in_order(plain.map(Result::unwrap).collect());
            assert_eq!(expected.len(), count, "{rules}");

            let open = Vec::from_iter(
                (0..state.cnf().var_count()).map(Var::new).filter(|&var| state.is_open(var)),
            );
            // A lone thread finishes every cube, so the plain search cannot make up for a solution
            // that they miss.
            for (step, spare_threads) in [(1, 0), (5, 0), (11, 0), (1, 2), (5, 2), (11, 2)] {
                let variables = Vec::from_iter(open.iter().rev().step_by(step).take(6).copied());
                let find = |known: &[Grid], wanted| {
                    let findings = Cubes::new(&puzzle, &state, &variables, known.to_vec(), wanted)
                        .conquer(&attempt, spare_threads);
                    assert_eq!(findings.stop, None);
                    in_order(findings.solutions)
                };
                assert_eq!(find(&[], usize::MAX), expected, "{rules}");
                assert_eq!(find(&expected[..count / 2], usize::MAX), expected, "{rules}");
                assert_eq!(find(&[], 2).len(), count.min(2), "{rules}");
            }
        }
    }

    /// Each further pigeon makes the plain search several times as long. However fast the machine
    /// is, one of these puzzles must therefore outlast the trial search.
    #[test]
    fn a_hard_puzzle_is_handed_to_the_cubes() {
        for holes in 7..=11 {
            let pigeons = holes + 1;
            let mut file = format!("satdoku 1\nsize 4\nextra a 1x{pigeons} 1-{holes}\n");
            for last in 1..pigeons {
                file += &format!("count 0 of a.r1c{} in a.r1c1:r1c{last}\n", last + 1);
            }
            let findings = search(&file.parse().unwrap(), None, &Solver::new().attempt(), 1, 2);
            assert_eq!((findings.solutions.len(), findings.stop), (0, None), "{file}");
            // Only the cubes give their findings in no order.
            if !findings.is_in_order {
                return;
            }
        }
        panic!("the plain search answered every time");
    }

    #[test]
    fn the_plain_search_answers_if_a_cube_never_ends() {
        for (rules, count) in [("diagonal", 48), ("anti-king", 0)] {
            let puzzle: Puzzle = format!("satdoku 1\nsize 4\n{rules}").parse().unwrap();
            let state = Solver::new().solutions(&puzzle).state().unwrap().clone();
            let variables = [Var::new(0)];
            let cubes = Cubes::new(&puzzle, &state, &variables, Vec::new(), usize::MAX);
            cubes.take_cube().expect("this one is taken and never searched");
            let findings = cubes.conquer(&Solver::new().attempt(), 1);
            assert_eq!((findings.solutions.len(), findings.stop), (count, None), "{rules}");
        }
    }

    #[test]
    fn cubes_that_run_out_of_time_give_no_verdict() {
        let puzzle: Puzzle = "satdoku 1\nsize 4\nanti-king".parse().unwrap();
        let state = Solver::new().solutions(&puzzle).state().unwrap().clone();
        let attempt = Solver::new().timeout(Duration::ZERO).attempt();
        assert!(
            Cubes::new(&puzzle, &state, &[Var::new(0)], Vec::new(), 2)
                .conquer(&attempt, 1)
                .stop
                .is_some()
        );
    }
}

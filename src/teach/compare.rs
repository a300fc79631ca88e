//! Measures an encoding over a set of puzzles, so that encodings can be compared.
//!
//! Puzzles go in one at a time, and a [`Comparison`] adds up the size of their formulas, how many
//! of them unit propagation and probing complete, the real solver's time, and the teaching solver's
//! decisions and conflicts. Somebody's own clauses can take the place of our encoding, and an
//! outside solver the place of both solvers.

use std::{sync::Arc, time::Duration};

use web_time::Instant;

use crate::{
    audit::OwnClauses,
    encode::{Encoding, Style, Variables},
    puzzle::Puzzle,
    sat::{
        AtMostOne, Deadline, OutsideSolver, Propagator, SatSolver, Stop,
        search::{Search, Strategy},
        statistics::Statistics,
    },
    solve::{self, Solver},
};

/// How long after the time limit `measure_all` may still begin another encoding.
const GRACE: Duration = Duration::from_millis(200);
/// After so many conflicts on one puzzle, the teaching solver gives up.
const MAX_CONFLICTS: u64 = 2_000;

/// Totals for one encoding over some puzzles.
///
/// ```
/// use satdoku::{Comparison, Encoding, Puzzle, Solver, cnf::AtMostOne};
///
/// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
/// let mut extended = Comparison::new(Encoding::Extended, AtMostOne::Pairwise);
/// extended.measure(&puzzle, &Solver::new());
/// assert_eq!((extended.variables, extended.clauses, extended.by_propagation), (64, 448, 1));
/// # Ok::<(), satdoku::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// The encoding that was measured.
    pub encoding: Encoding,
    /// How it said "at most one".
    pub at_most_one: AtMostOne,
    /// How many puzzles were measured.
    pub puzzles: u64,
    /// The variables of all their formulas.
    pub variables: u64,
    /// The clauses of all their formulas, without the unit clauses of givens and pencil marks.
    pub clauses: u64,
    /// How many puzzles unit propagation completes.
    pub by_propagation: u64,
    /// How many it completes together with failed literals.
    pub by_probing: u64,
    /// On how many of them work was stopped, as by the time limit.
    pub timed_out: u64,
    /// The time taken to find a first solution of each, or that there is none.
    pub total_time: Duration,
    /// The longest of those times.
    pub worst_time: Duration,
    /// How the teaching solver searched for a first solution of each.
    pub search: Strategy,
    /// Its decisions, over all puzzles.
    pub decisions: u64,
    /// Its conflicts.
    pub conflicts: u64,
    /// The literals that it found by unit propagation.
    pub propagations: u64,
    /// How many searches it gave up, at 2,000 conflicts or out of time. Their work so far is
    /// counted.
    pub unfinished: u64,
    /// The clauses that were measured in place of `encoding` and `at_most_one`, if any.
    pub own_clauses: Option<Arc<OwnClauses>>,
    /// The outside solver whose times and efforts these are, if any.
    pub solver: Option<Arc<OutsideSolver>>,
    /// For each of the three efforts, whether that solver has failed to print it.
    is_unprinted: [bool; 3],
}

impl Comparison {
    /// Totals over no puzzles yet.
    pub fn new(encoding: Encoding, at_most_one: AtMostOne) -> Self {
        Self { encoding, at_most_one, ..Self::default() }
    }

    /// The same, with this strategy for the teaching solver.
    #[must_use]
    pub fn searching(self, search: Strategy) -> Self {
        Self { search, ..self }
    }

    /// Totals for somebody's own clauses, over no puzzles yet.
    pub fn of(own_clauses: Arc<OwnClauses>) -> Self {
        Self { own_clauses: Some(own_clauses), ..Self::default() }
    }

    /// The same, with an outside solver. It gets the whole formula, and its answers are checked.
    #[must_use]
    pub fn solved_by(self, solver: Arc<OutsideSolver>) -> Self {
        Self { solver: Some(solver), ..self }
    }

    /// The name of the encoding, or of the own clauses.
    pub fn clauses_name(&self) -> &str {
        self.own_clauses.as_ref().map_or(self.encoding.name(), |own| &own.name)
    }

    /// The name of the teaching solver's strategy, or the outside solver's command.
    pub fn searcher(&self) -> String {
        self.solver.as_ref().map_or(self.search.to_string(), |solver| solver.name())
    }

    pub(super) fn label(&self) -> String {
        match &self.own_clauses {
            Some(own) => format!("{}, {}", own.name, self.searcher()),
            None => format!("{}, {}, {}", self.encoding, self.at_most_one, self.searcher()),
        }
    }

    /// The decisions, conflicts and propagations, unless an outside solver did not print them.
    pub fn efforts(&self) -> [Option<u64>; 3] {
        let totals = [self.decisions, self.conflicts, self.propagations];
        [0, 1, 2].map(|kind| (!self.is_unprinted[kind]).then_some(totals[kind]))
    }

    pub(super) fn mean_efforts(&self) -> [Option<f64>; 3] {
        self.efforts().map(|total| Some(total? as f64 / self.puzzles.max(1) as f64))
    }

    /// Measures a puzzle, and adds it to the totals. `solver` supplies the time limit. Probing may
    /// take half of it, and the real solver and then the teaching solver get what is left.
    ///
    /// # Errors
    /// If the puzzle's formula is too large, own clauses do not [suit](OwnClauses::suit) it, an
    /// outside solver fails, or the work is cancelled. Nothing is added then. Running out of time
    /// is a measurement.
    pub fn measure(&mut self, puzzle: &Puzzle, solver: &Solver) -> Result<(), Stop> {
        let probing = solver.share(2).deadline();
        let solver = solver.started();
        let rules = match self.rules(puzzle, &solver.deadline()) {
            Ok(rules) => rules,
            Err(Stop::TimedOut) => {
                self.count_as_timed_out();
                return Ok(());
            }
            Err(stop) => return Err(stop),
        };
        let mut one = Self {
            puzzles: 1,
            variables: rules.cnf().var_count() as u64,
            clauses: rules.cnf().clause_count() as u64,
            ..Self::default()
        };
        let start = solve::with_givens(rules.clone(), puzzle);
        if let Some(state) = &start {
            one.infer(state.clone(), puzzle, &probing);
        }
        match &self.solver {
            Some(outside) => one.run_outside(outside, rules, puzzle, &solver.deadline())?,
            None => {
                let began = Instant::now();
                let is_stopped = self.solve(rules, puzzle, &solver).is_err();
                one.total_time = began.elapsed();
                one.timed_out |= u64::from(is_stopped);
                one.run_search(start, puzzle, self.search, &solver.deadline());
            }
        }
        if solver.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        one.worst_time = one.total_time;
        self.merge(&one);
        Ok(())
    }

    fn style(&self) -> Style {
        Style { at_most_one: self.at_most_one, ..self.encoding.into() }
    }

    /// The clauses for the puzzle's rules, before any propagation.
    fn rules(&self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Propagator, Stop> {
        match &self.own_clauses {
            None => solve::rules(puzzle, self.style(), deadline).map(Propagator::new),
            Some(own) if own.suit(puzzle) => Ok(own.propagator()),
            Some(own) => {
                let problem = format!("{} is for another board or other rules", own.name);
                Err(Stop::SolverFailed(problem.into()))
            }
        }
    }

    /// Has varisat find a first model, or that there is none.
    fn solve(&self, rules: Propagator, puzzle: &Puzzle, solver: &Solver) -> Result<(), Stop> {
        if self.own_clauses.is_none() {
            solver.clone().style(self.style()).solve(puzzle)?;
        } else {
            is_satisfiable(rules, puzzle, &solver.deadline())?;
        }
        Ok(())
    }

    /// Notes whether propagation, and then probing, complete the grid.
    fn infer(&mut self, mut state: Propagator, puzzle: &Puzzle, deadline: &Deadline) {
        let variables = Variables::of(puzzle.shape());
        let is_complete =
            |state: &Propagator| variables.grid(|lit| state.is_true(lit)).is_complete();
        self.by_propagation = is_complete(&state).into();
        match state.probe(&Vec::from_iter(variables.all()), deadline, |_, _, _| {}) {
            Ok(Ok(())) => self.by_probing = is_complete(&state).into(),
            Ok(Err(_conflict)) => {}
            Err(_stop) => self.timed_out = 1,
        }
    }

    /// Notes the teaching solver's effort. Without a `start`, propagation has met a conflict.
    fn run_search(
        &mut self,
        start: Option<Propagator>,
        puzzle: &Puzzle,
        strategy: Strategy,
        deadline: &Deadline,
    ) {
        let Some(state) = start else {
            self.conflicts = 1;
            return;
        };
        let mut search = Search::new(state, Variables::of(puzzle.shape()).count(), strategy);
        self.unfinished = search.next_model(deadline, MAX_CONFLICTS).is_err().into();
        self.decisions = search.effort.decisions;
        self.conflicts = search.effort.conflicts;
        self.propagations = search.effort.propagations;
    }

    /// Notes an outside solver's time and effort.
    fn run_outside(
        &mut self,
        solver: &OutsideSolver,
        rules: Propagator,
        puzzle: &Puzzle,
        deadline: &Deadline,
    ) -> Result<(), Stop> {
        let mut cnf = rules.cnf().clone();
        for (lit, _) in Variables::of(puzzle.shape()).facts(puzzle) {
            cnf.add_clause([lit]);
        }
        let began = Instant::now();
        let measured = match solver.measure(&cnf, deadline) {
            Ok(measured) => measured,
            Err(stop @ Stop::SolverFailed(_)) => return Err(stop),
            Err(stop) => {
                self.total_time = began.elapsed();
                self.unfinished = 1;
                self.timed_out |= u64::from(stop != Stop::SolverGaveUp);
                return Ok(());
            }
        };
        if !measured.is_satisfiable && is_satisfiable(rules, puzzle, deadline) == Ok(true) {
            return Err(solver.fail("said \"unsatisfiable\" of a formula with a model".to_owned()));
        }
        let Statistics { decisions, conflicts, propagations } = measured.statistics;
        self.total_time = measured.time;
        self.decisions = decisions.unwrap_or(0);
        self.conflicts = conflicts.unwrap_or(0);
        self.propagations = propagations.unwrap_or(0);
        self.is_unprinted = [decisions, conflicts, propagations].map(|figure| figure.is_none());
        Ok(())
    }

    fn count_as_timed_out(&mut self) {
        self.puzzles += 1;
        self.timed_out += 1;
    }

    /// Adds a puzzle to each of the rows, which share the solver's time limit evenly.
    ///
    /// # Errors
    /// As for [`Comparison::measure`].
    pub fn measure_all(rows: &mut [Self], puzzle: &Puzzle, solver: &Solver) -> Result<(), Stop> {
        // On a large grid, an encoding takes a while even to notice that it has no time left. So
        // once the grace period is over, the remaining rows count as timed out without being begun.
        let grace = match solver.timeout {
            Some(limit) => solver.clone().timeout(limit.saturating_add(GRACE)).deadline(),
            None => solver.deadline(),
        };
        let solver = solver.started();
        let count = rows.len();
        for (done, row) in rows.iter_mut().enumerate() {
            match grace.check() {
                Ok(()) => row.measure(puzzle, &solver.share(count - done))?,
                Err(Stop::TimedOut) => row.count_as_timed_out(),
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Adds the totals of other puzzles.
    pub fn merge(&mut self, other: &Self) {
        self.puzzles += other.puzzles;
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.by_propagation += other.by_propagation;
        self.by_probing += other.by_probing;
        self.timed_out += other.timed_out;
        self.decisions += other.decisions;
        self.conflicts += other.conflicts;
        self.propagations += other.propagations;
        self.unfinished += other.unfinished;
        self.total_time += other.total_time;
        self.worst_time = self.worst_time.max(other.worst_time);
        for (own, others) in self.is_unprinted.iter_mut().zip(other.is_unprinted) {
            *own |= others;
        }
    }
}

fn is_satisfiable(rules: Propagator, puzzle: &Puzzle, deadline: &Deadline) -> Result<bool, Stop> {
    let Some(state) = solve::with_givens(rules, puzzle) else { return Ok(false) };
    Ok(SatSolver::new(&state, solve::tuning(puzzle), deadline)?.solve()?.is_some())
}

/// Variables, clauses and times are means over the puzzles, and times are milliseconds.
impl serde::Serialize for Comparison {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = self.puzzles.max(1);
        let milliseconds =
            |time: Duration, over: u64| (1e6 * time.as_secs_f64() / over as f64).round() / 1e3;
        let [decisions, conflicts, propagations] = self.efforts();
        let fields = serde_json::json!({
            "encoding": self.clauses_name(),
            "at_most_one": self.own_clauses.is_none().then_some(self.at_most_one),
            "puzzles": self.puzzles,
            "variables": self.variables / count,
            "clauses": self.clauses / count,
            "by_propagation": self.by_propagation,
            "by_probing": self.by_probing,
            "timed_out": self.timed_out,
            "mean_ms": milliseconds(self.total_time, count),
            "worst_ms": milliseconds(self.worst_time, 1),
            "search": self.solver.is_none().then_some(self.search),
            "decisions": decisions,
            "conflicts": conflicts,
            "propagations": propagations,
            "unfinished": self.unfinished,
            "solver": self.solver.as_ref().map(|solver| solver.name()),
        });
        fields.serialize(serializer)
    }
}

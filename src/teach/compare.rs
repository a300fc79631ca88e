//! Measures an encoding over a set of puzzles, so that encodings can be compared.
//!
//! Puzzles go in one at a time, and a [`Comparison`] adds up the size of their formulas, how many
//! of them unit propagation and probing complete, the real solver's time, and the teaching solver's
//! decisions and conflicts.

use std::time::Duration;

use web_time::Instant;

use crate::{
    encode::{Encoding, Style, Variables},
    puzzle::Puzzle,
    sat::{
        AtMostOne, Propagator, Stop,
        search::{Search, Strategy},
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

    /// Measures a puzzle, and adds it to the totals. `solver` supplies the time limit. Probing may
    /// take half of it, and the real solver and then the teaching solver get what is left.
    ///
    /// # Errors
    /// If the puzzle's formula is too large, in which case nothing is added. Running out of time is
    /// a measurement.
    pub fn measure(&mut self, puzzle: &Puzzle, solver: &Solver) -> Result<(), Stop> {
        let style = Style { at_most_one: self.at_most_one, ..self.encoding.into() };
        let probing = solver.share(2).deadline();
        let solver = solver.started();
        let rules = match solve::rules(puzzle, style, &solver.deadline()) {
            Ok(rules) => rules,
            Err(Stop::TooLarge) => return Err(Stop::TooLarge),
            Err(_) => {
                self.count_as_timed_out();
                return Ok(());
            }
        };
        self.puzzles += 1;
        self.variables += rules.cnf().var_count() as u64;
        self.clauses += rules.cnf().clause_count() as u64;

        let variables = Variables::of(puzzle.shape());
        let is_complete =
            |state: &Propagator| variables.grid(|lit| state.is_true(lit)).is_complete();
        let mut is_probing_stopped = false;
        let start = solve::propagate(puzzle, style, &probing);
        if let Ok(Some(mut state)) = start.clone() {
            self.by_propagation += u64::from(is_complete(&state));
            let candidates: Vec<_> = variables.all().collect();
            match state.probe(&candidates, &probing, |_, _, _| {}) {
                Ok(Ok(())) => self.by_probing += u64::from(is_complete(&state)),
                Ok(Err(_conflict)) => {}
                Err(_stop) => is_probing_stopped = true,
            }
        }

        let began = Instant::now();
        let solved = solver.clone().style(style).solve(puzzle);
        let time = began.elapsed();
        self.timed_out += u64::from(solved.is_err() || is_probing_stopped);
        self.total_time += time;
        self.worst_time = self.worst_time.max(time);

        match start {
            Ok(Some(state)) => {
                let mut search = Search::new(state, variables.count(), self.search);
                let outcome = search.next_model(&solver.deadline(), MAX_CONFLICTS);
                self.unfinished += u64::from(outcome.is_err());
                self.decisions += search.effort.decisions;
                self.conflicts += search.effort.conflicts;
                self.propagations += search.effort.propagations;
            }
            Ok(None) => self.conflicts += 1,
            Err(_) => self.unfinished += 1,
        }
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
                Err(_) => row.count_as_timed_out(),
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
    }
}

/// Variables, clauses and times are means over the puzzles, and times are milliseconds.
impl serde::Serialize for Comparison {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let count = self.puzzles.max(1);
        let milliseconds =
            |time: Duration, over: u64| (1e6 * time.as_secs_f64() / over as f64).round() / 1e3;
        let fields = serde_json::json!({
            "encoding": self.encoding,
            "at_most_one": self.at_most_one,
            "puzzles": self.puzzles,
            "variables": self.variables / count,
            "clauses": self.clauses / count,
            "by_propagation": self.by_propagation,
            "by_probing": self.by_probing,
            "timed_out": self.timed_out,
            "mean_ms": milliseconds(self.total_time, count),
            "worst_ms": milliseconds(self.worst_time, 1),
            "search": self.search,
            "decisions": self.decisions,
            "conflicts": self.conflicts,
            "propagations": self.propagations,
            "unfinished": self.unfinished,
        });
        fields.serialize(serializer)
    }
}

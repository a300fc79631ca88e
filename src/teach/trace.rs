//! Solves one puzzle and records each step, as the [`Lesson`] that all forms of output are made
//! from.
//!
//! The puzzle is encoded, and unit propagation runs as far as it can. If cells stay open, either
//! failed-literal probing or the teaching solver carries on. Last comes the *SAT loop* of the real
//! solver: find a model, add a clause that blocks it, and solve again, until no model is left.

use crate::{
    encode::{Encoding, Formula, Meter, Origin, encode_with_meanings},
    puzzle::{Cell, Digit, Grid, Puzzle, Symbols, Verdict},
    sat::{
        Conflict, Constraint, ConstraintId, Deadline, Lit, Propagator, Reason, Stop,
        search::{Antecedent, Effort, Event, Search, Source, Strategy},
    },
    solve::Solver,
};

/// The most models of the SAT loop that a lesson records.
const MAX_ROUNDS: usize = 10;
/// The most conflicts of the teaching solver that a lesson records.
const MAX_CONFLICTS: u64 = 1_000;

/// The record of how one puzzle is solved under one encoding, from its clauses to its verdict.
///
/// ```
/// use satdoku::{Encoding, Lesson, Puzzle, Solver, Symbols, cnf::Focus};
///
/// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
/// let lesson = Lesson::new(&puzzle, &Symbols::STANDARD, Encoding::Extended, &Solver::new());
/// assert!(lesson.to_text(Focus::Summary).contains("r1c1=3"));
/// # Ok::<(), satdoku::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Lesson<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) symbols: &'a Symbols,
    pub(super) encoding: Encoding,
    pub(super) solver: Solver,
    pub(super) formula: Formula,
    /// Every literal made true: by propagation, then by probing and what follows from it.
    pub(super) steps: Vec<Step>,
    /// How many steps propagation took alone, if it left cells open.
    pub(super) stalled_after: Option<usize>,
    /// The clause that the steps make false, if they end in a contradiction.
    pub(super) conflict: Option<Cited>,
    /// What the teaching solver does where propagation stops. It takes the place of probing.
    pub(super) search: Option<Searched>,
    pub(super) rounds: Vec<Round>,
    pub(super) ending: Ending,
    /// Why some part of the lesson stopped early, if one did.
    pub(super) stop: Option<Stop>,
    /// For each variable, the index in `steps` of the step that assigned it.
    step_of: Vec<Option<usize>>,
}

#[derive(Debug)]
pub(super) struct Step {
    pub lit: Lit,
    pub cause: Cause,
}

#[derive(Debug)]
pub(super) enum Cause {
    /// Every other literal of the clause was false.
    Unit(Cited),
    /// The opposite is a failed literal: assuming it leads through `chain` to a false clause.
    Failed { chain: Vec<(Lit, Cited)>, conflict: Cited },
}

/// A clause of the formula.
#[derive(Clone, Debug)]
pub(super) struct Cited {
    pub id: ConstraintId,
    pub lits: Vec<Lit>,
}

#[derive(Debug)]
pub(super) struct Searched {
    pub strategy: Strategy,
    /// The solver's log. It runs to a refutation or a second model, unless the search was stopped
    /// early.
    pub events: Vec<Event>,
    pub effort: Effort,
    pub is_finished: bool,
    /// The limit that ended the search, if one did.
    pub stop: Option<Stop>,
}

/// One round of the SAT loop: a model, and the clause that was added to forbid it.
#[derive(Debug)]
pub(super) struct Round {
    pub model: Grid,
    pub blocking_clause: Vec<Lit>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Refuted,
    /// The lesson stopped at `MAX_ROUNDS`. This model would start the next round.
    MoreModels(Grid),
    Stopped(Stop),
}

/// A family of clauses: all that state the same kind of rule, such as that each cell has a digit.
pub(super) struct Family {
    pub name: String,
    pub origin: Origin,
    pub count: usize,
    pub example: Cited,
}

impl Cause {
    /// How the `assumed` literal has led to the conflict.
    fn of_failure(state: &Propagator, assumed: Lit, conflict: Conflict) -> Self {
        let causes = state.causes(conflict).into_iter().map(|position| state.trail()[position]);
        let mut chain = Vec::new();
        for (lit, reason) in causes.skip_while(|&(lit, _)| lit != assumed) {
            if let Some(clause) = Cited::of(state, Some(lit), reason) {
                chain.push((lit, clause));
            }
        }
        Self::Failed { chain, conflict: Cited::of_conflict(state, conflict) }
    }
}

/// Why work stopped, as words that fit inside a sentence, such as "time ran out".
pub(super) fn stop_in_words(stop: &Stop) -> String {
    match stop {
        Stop::TooLarge => "the formula grew too large".to_owned(),
        Stop::SolverFailed(_) => "the solver failed".to_owned(),
        _ => stop.to_string(),
    }
}

/// Like [`stop_in_words`], for the start of a sentence.
pub(super) fn stop_as_opening(stop: &Stop) -> String {
    let mut words = stop_in_words(stop);
    words[..1].make_ascii_uppercase();
    words
}

impl Cited {
    /// The clause that forced `lit` for this reason, or `None` if the literal was assumed.
    fn of(state: &Propagator, lit: Option<Lit>, reason: Reason) -> Option<Self> {
        let (Reason::Clause(id) | Reason::Excluded(id, _)) = reason else { return None };
        Some(Self { id, lits: state.clause(lit, reason) })
    }

    fn of_conflict(state: &Propagator, conflict: Conflict) -> Self {
        Self::of(state, conflict.lit, conflict.reason).expect("only open literals are assumed")
    }
}

impl<'a> Lesson<'a> {
    /// Solves the puzzle and records how. The solver supplies the time limit.
    pub fn new(
        puzzle: &'a Puzzle,
        symbols: &'a Symbols,
        encoding: Encoding,
        solver: &Solver,
    ) -> Self {
        Self::with_search(puzzle, symbols, encoding, None, solver)
    }

    /// Like [`Lesson::new`]. With a strategy, a search carries on where propagation stops, in place
    /// of failed literals.
    pub fn with_search(
        puzzle: &'a Puzzle,
        symbols: &'a Symbols,
        encoding: Encoding,
        search: Option<Strategy>,
        solver: &Solver,
    ) -> Self {
        let running = solver.clone().encoding(encoding).started();
        let formula =
            encode_with_meanings(puzzle, encoding.into(), Meter::until(&running.deadline()));
        let mut lesson = Self::blank(puzzle, symbols, encoding, formula, solver);
        if let Some(stop) = &lesson.stop {
            lesson.ending = Ending::Stopped(stop.clone());
            lesson.stalled_after = Some(0);
            return lesson;
        }
        let deadline = running.deadline();
        match search {
            Some(strategy) => lesson.record_search(strategy, |search| {
                // A second model settles the verdict, so the search goes no further.
                if search.next_model(&deadline, MAX_CONFLICTS)?.is_some() {
                    search.next_model(&deadline, MAX_CONFLICTS)?;
                }
                Ok(true)
            }),
            None => lesson.record_probing(&deadline),
        }
        lesson.record_rounds(&running);
        lesson
    }

    /// A lesson in which nothing has happened yet.
    pub(super) fn blank(
        puzzle: &'a Puzzle,
        symbols: &'a Symbols,
        encoding: Encoding,
        formula: Formula,
        solver: &Solver,
    ) -> Self {
        Self {
            puzzle,
            symbols: symbols.covering(puzzle.shape()),
            encoding,
            solver: solver.clone(),
            step_of: vec![None; formula.cnf().var_count()],
            stop: formula.stop().cloned(),
            formula,
            steps: Vec::new(),
            stalled_after: None,
            conflict: None,
            search: None,
            rounds: Vec::new(),
            ending: Ending::Refuted,
        }
    }

    /// How many solutions the SAT loop found the puzzle to have.
    pub fn verdict(&self) -> Verdict {
        match (self.rounds.len(), &self.ending) {
            (2.., _) => Verdict::Multiple,
            (1, Ending::Refuted) => Verdict::Unique,
            (0, Ending::Refuted) => Verdict::None,
            _ => Verdict::Unknown,
        }
    }

    /// `false` if work stopped early.
    pub fn is_complete(&self) -> bool {
        self.stop.is_none()
    }

    /// Why work stopped early, if it did.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// Runs unit propagation, and notes whether it leaves cells open. Returns its state, and the
    /// conflict if it meets one.
    fn propagate(&mut self) -> (Propagator, Option<Conflict>) {
        let mut state = Propagator::of(self.formula.cnf().clone());
        let conflict = state.start([]).err();
        let forced = self.formula.variables().grid(|lit| state.is_true(lit));
        if conflict.is_none() && !forced.is_complete() {
            self.stalled_after = Some(state.trail().len());
        }
        (state, conflict)
    }

    /// Records unit propagation alone.
    pub(super) fn record_propagation(&mut self) {
        let (state, conflict) = self.propagate();
        self.record_steps(&state, conflict, Vec::new());
    }

    /// Records unit propagation, and then the teaching solver. `run` drives that solver, and
    /// returns whether the search is finished.
    pub(super) fn record_search(
        &mut self,
        strategy: Strategy,
        run: impl FnOnce(&mut Search) -> Result<bool, Stop>,
    ) {
        let (state, conflict) = self.propagate();
        let mut search = Search::new(state.clone(), self.formula.variables().count(), strategy);
        search.events = Some(Vec::new());
        search.effort = Effort::default();
        let outcome = if conflict.is_some() { Ok(true) } else { run(&mut search) };
        // The limit on conflicts is the lesson's own, so reaching it leaves the lesson complete.
        if let Err(stop) = &outcome
            && *stop != Stop::OutOfEffort
        {
            self.stop = Some(stop.clone());
        }
        self.search = Some(Searched {
            strategy,
            events: search.events.unwrap_or_default(),
            effort: search.effort,
            is_finished: outcome == Ok(true),
            stop: outcome.err(),
        });
        self.record_steps(&state, conflict, Vec::new());
    }

    /// Records unit propagation, and then failed-literal probing if cells stay open.
    fn record_probing(&mut self, deadline: &Deadline) {
        let (mut state, mut conflict) = self.propagate();
        let mut failures = Vec::new();
        if self.stalled_after.is_some() {
            let candidates: Vec<Lit> = self.formula.variables().all().collect();
            let probed = state.probe(&candidates, deadline, |state, assumed, conflict| {
                failures.push(Cause::of_failure(state, assumed, conflict));
            });
            match probed {
                Ok(outcome) => conflict = outcome.err(),
                Err(stop) => self.stop = Some(stop),
            }
        }
        self.record_steps(&state, conflict, failures);
    }

    /// Turns the trail into steps. `failures` has the cause of each assumption on it, in order.
    fn record_steps(
        &mut self,
        state: &Propagator,
        conflict: Option<Conflict>,
        failures: Vec<Cause>,
    ) {
        self.conflict = conflict.map(|conflict| Cited::of_conflict(state, conflict));
        let mut failures = failures.into_iter();
        for &(lit, reason) in state.trail() {
            let cause = match Cited::of(state, Some(lit), reason) {
                Some(clause) => Cause::Unit(clause),
                None => failures.next().expect("each assumption is a failed literal's opposite"),
            };
            self.step_of[lit.var().index()] = Some(self.steps.len());
            self.steps.push(Step { lit, cause });
        }
    }

    fn record_rounds(&mut self, solver: &Solver) {
        let mut solutions = solver.solutions(self.puzzle);
        self.ending = loop {
            match solutions.next() {
                None => break Ending::Refuted,
                Some(Err(stop)) => {
                    self.stop.get_or_insert_with(|| stop.clone());
                    break Ending::Stopped(stop);
                }
                Some(Ok(model)) if self.rounds.len() == MAX_ROUNDS => {
                    break Ending::MoreModels(model);
                }
                Some(Ok(model)) => {
                    self.rounds.push(Round { model, blocking_clause: solutions.block_latest() })
                }
            }
        };
    }

    pub(super) fn families(&self) -> Vec<Family> {
        let mut families: Vec<Family> = Vec::new();
        for (id, constraint) in self.formula.cnf().constraints() {
            let count = constraint.clause_count();
            if count == 0 {
                continue;
            }
            let origin = self.formula.origin(id);
            let name = origin.family(self.puzzle);
            if let Some(family) = families.iter_mut().find(|family| family.name == name) {
                family.count += count;
            } else {
                let lits = match constraint {
                    Constraint::Clause(lits) => lits.to_vec(),
                    Constraint::AtMostOne(lits) => vec![!lits[0], !lits[1]],
                };
                families.push(Family { name, origin, count, example: Cited { id, lits } });
            }
        }
        families
    }

    /// How many steps unit propagation took alone.
    pub(super) fn propagated(&self) -> usize {
        self.stalled_after.unwrap_or(self.steps.len())
    }

    /// The step that gave a literal's variable its value.
    pub(super) fn step_of(&self, lit: Lit) -> Option<usize> {
        self.step_of[lit.var().index()]
    }

    /// The cell and digit, if the literal puts a digit in a cell.
    pub(super) fn placement(&self, lit: Lit) -> Option<(Cell, Digit)> {
        self.formula.variables().placement(lit)
    }

    /// Whether the step only states a given or a pencil mark.
    pub(super) fn is_clue(&self, step: &Step) -> bool {
        let Cause::Unit(clause) = &step.cause else { return false };
        matches!(self.formula.origin(clause.id), Origin::Given | Origin::Marks)
    }

    /// How many cells are open after the first so many steps.
    pub(super) fn open_after(&self, steps: usize) -> usize {
        let is_placed =
            |lit| self.step_of(lit).is_some_and(|step| step < steps && self.steps[step].lit == lit);
        self.formula.variables().grid(is_placed).open_count()
    }

    /// `r4c7=2`, or `not r4c7=2`.
    pub(super) fn say(&self, lit: Lit) -> String {
        let name = self.formula.name(lit.var(), self.symbols);
        if lit.is_positive() { name } else { format!("not {name}") }
    }

    /// What a clause of the search says, or what it is called.
    pub(super) fn source_words(&self, clause: &Antecedent) -> String {
        match clause.source {
            Source::Formula(id) => {
                self.formula.describe(id, &clause.lits, self.puzzle, self.symbols)
            }
            Source::Learned(number) => format!("learned clause {number}"),
            Source::Blocking(number) => format!("blocking clause {number}"),
        }
    }

    /// Writes a clause as an implication whose conclusion is its first literal, such as
    /// `if r1c1=2 and not r2c2=3, then r4c7=2`.
    pub(super) fn as_rule(&self, clause: &[Lit]) -> String {
        let premises = |lits: &[Lit]| {
            Vec::from_iter(lits.iter().rev().map(|&lit| self.say(!lit))).join(" and ")
        };
        match clause {
            [] => "the empty clause".to_owned(),
            [only] => self.say(*only),
            [conclusion, rest @ ..] => {
                format!("if {}, then {}", premises(rest), self.say(*conclusion))
            }
        }
    }

    pub(super) fn events(&self) -> &[Event] {
        self.search.as_ref().map_or(&[], |search| &search.events)
    }

    pub(super) fn words(&self, clause: &Cited) -> String {
        self.formula.describe(clause.id, &clause.lits, self.puzzle, self.symbols)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, atomic::AtomicBool};

    use super::*;
    use crate::teach::Focus;

    #[test]
    fn a_lesson_stops_with_its_encoding_and_says_why() {
        let puzzle: Puzzle = "satdoku 1\nsize 9\nanti-knight".parse().unwrap();
        let solver = Solver::new().cancel_on(Arc::new(AtomicBool::new(true)));
        let lesson = Lesson::new(&puzzle, &Symbols::STANDARD, Encoding::Extended, &solver);
        assert_eq!(lesson.stop(), Some(&Stop::Cancelled));
        assert_eq!(lesson.stalled_after, Some(0));
        assert!(lesson.to_text(Focus::Summary).starts_with("The work was cancelled while"));
        assert_eq!(lesson.page_and_stop(None, None).1, Some(Stop::Cancelled));
    }

    #[test]
    fn a_summary_names_no_flag() {
        let puzzle: Puzzle = ".124.43..3121..3".parse().unwrap();
        let lesson = Lesson::new(&puzzle, &Symbols::STANDARD, Encoding::Extended, &Solver::new());
        assert!(lesson.to_text(Focus::Summary).contains("(left out of this summary)"));
    }
}

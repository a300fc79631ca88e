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
        Conflict, ConstraintId, Lit, Propagator, Reason, Stop,
        search::{Antecedent, Effort, Event, Search, Source, Strategy},
    },
    solve::Solver,
};

/// The most models of the SAT loop that a lesson records.
const MAX_ROUNDS: usize = 10;
/// The most conflicts of the teaching solver that a lesson records.
pub(super) const MAX_CONFLICTS: u64 = 1_000;

/// The record of how one puzzle is solved under one encoding, from its clauses to its verdict.
///
/// ```
/// use satdoku::{Encoding, Focus, Lesson, Puzzle, Solver, Symbols};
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
    Stopped,
}

/// A family of clauses: all that state the same kind of rule, such as that each cell has a digit.
pub(super) struct Family {
    pub name: String,
    pub count: usize,
    pub example: Cited,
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
        lesson.stop = lesson.formula.stop().cloned();
        if lesson.stop.is_none() {
            let until_second_model = |search: &mut Search| {
                let mut next = || search.next_model(&running.deadline(), MAX_CONFLICTS);
                next().and_then(|first| first.map_or(Ok(None), |_| next())).is_ok()
            };
            lesson
                .record_inference(&running, search.map(|strategy| (strategy, until_second_model)));
            lesson.record_rounds(&running);
        } else {
            lesson.ending = Ending::Stopped;
            lesson.stalled_after = Some(0);
        }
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
            formula,
            steps: Vec::new(),
            stalled_after: None,
            conflict: None,
            search: None,
            rounds: Vec::new(),
            ending: Ending::Refuted,
            stop: None,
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

    /// Records unit propagation, and then either probing or, if `search` is given, the teaching
    /// solver. The function in `search` drives that solver, and returns whether it finished.
    pub(super) fn record_inference(
        &mut self,
        solver: &Solver,
        search: Option<(Strategy, impl FnOnce(&mut Search) -> bool)>,
    ) {
        let variables = self.formula.variables();
        let mut state = Propagator::of(self.formula.cnf().clone());
        let mut outcome = state.start([]);
        let mut failures = Vec::new();
        let has_stalled =
            outcome.is_ok() && !variables.grid(|lit| state.is_true(lit)).is_complete();
        self.stalled_after = has_stalled.then(|| state.trail().len());
        if let Some((strategy, run)) = search {
            let mut search = Search::new(state.clone(), variables.count(), strategy);
            search.events = Some(Vec::new());
            search.effort = Effort::default();
            let is_finished = outcome.is_err() || run(&mut search);
            let events = search.events.unwrap_or_default();
            let effort = search.effort;
            self.search = Some(Searched { strategy, events, effort, is_finished });
            if outcome.is_ok() {
                self.stop = solver.deadline().check().err();
            }
        } else if has_stalled {
            let probed = state.probe(
                &variables.all().collect::<Vec<_>>(),
                &solver.deadline(),
                |state, lit, conflict| {
                    let after_assumption = state
                        .causes(conflict)
                        .into_iter()
                        .map(|k| state.trail()[k])
                        .skip_while(|step| step.0 != lit);
                    let chain = after_assumption.filter_map(|(lit, reason)| {
                        Some((lit, Cited::of(state, Some(lit), reason)?))
                    });
                    failures.push(Cause::Failed {
                        chain: chain.collect(),
                        conflict: Cited::of_conflict(state, conflict),
                    });
                },
            );
            self.stop = probed.as_ref().err().cloned();
            outcome = probed.unwrap_or(Ok(()));
        }
        self.conflict = outcome.err().map(|conflict| Cited::of_conflict(&state, conflict));
        let mut failures = failures.into_iter();
        for &(lit, reason) in state.trail() {
            let cause =
                Cited::of(&state, Some(lit), reason).map(Cause::Unit).or_else(|| failures.next());
            self.step_of[lit.var().index()] = Some(self.steps.len());
            self.steps.push(Step {
                lit,
                cause: cause.expect("each assumption on the trail is a failed literal's opposite"),
            });
        }
    }

    fn record_rounds(&mut self, solver: &Solver) {
        let mut solutions = solver.solutions(self.puzzle);
        self.ending = loop {
            match solutions.next() {
                None => break Ending::Refuted,
                Some(Err(stop)) => {
                    self.stop = Some(stop);
                    break Ending::Stopped;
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
        for (id, constraint) in
            self.formula.cnf().constraints().filter(|(_, each)| each.clause_count() > 0)
        {
            let name = self.formula.origin(id).family(self.puzzle);
            if let Some(family) = families.iter_mut().find(|family| family.name == name) {
                family.count += constraint.clause_count();
            } else if let Err(lits) = constraint.try_for_each_clause(|first| Err(first.to_vec())) {
                families.push(Family {
                    name,
                    count: constraint.clause_count(),
                    example: Cited { id, lits },
                });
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
        self.formula.variables().candidate(lit.var()).filter(|_| lit.is_positive())
    }

    pub(super) fn is_clue(&self, step: &Step) -> bool {
        matches!(&step.cause, Cause::Unit(clause) if matches!(self.formula.origin(clause.id), Origin::Given | Origin::Marks))
    }

    /// How many cells are open after the first so many steps.
    pub(super) fn open_after(&self, steps: usize) -> usize {
        let is_placed =
            |lit| self.step_of(lit).is_some_and(|step| step < steps && self.steps[step].lit == lit);
        self.formula.variables().grid(is_placed).open_count()
    }

    /// `r4c7=2`, or `not r4c7=2`.
    pub(super) fn say(&self, lit: Lit) -> String {
        format!(
            "{}{}",
            if lit.is_positive() { "" } else { "not " },
            self.formula.name(lit.var(), self.symbols)
        )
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

//! A lesson that a student steers, by switching families of clauses off and by making the solver's
//! decisions.
//!
//! The settings and the list of moves go in, and JSON for the playground comes out. Nothing is kept
//! between calls: each replays the experiment from its start, so the page only has to remember
//! those inputs.

use serde_json::{Value, json};

use super::{json::dimacs, trace::Lesson};
use crate::{
    encode::{Encoding, Formula, Meter, Origin, encode_with_meanings},
    puzzle::{Clue, Marks, Puzzle, Symbols, Violation},
    sat::{
        Deadline, Lit, Propagator, SatSolver, Stop, Tuning, Var,
        search::{Search, Strategy},
    },
    solve::Solver,
};

/// A [`Move::Run`] stops once it has met this many conflicts.
const CONFLICTS_PER_RUN: u64 = 30;
/// How many models are examined in search of a wrong one. This is enough for all 288 solutions of
/// an empty 4x4.
const MOST_MODELS: usize = 300;
/// How many of a variable's clauses are shown for each family.
const EXAMPLES: usize = 4;

/// What a student does where propagation stops.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    /// Decides the literal with this DIMACS number.
    Decide(i64),
    /// Lets the solver make one decision.
    Step,
    /// Lets the solver go on to its next model, or until it has met `CONFLICTS_PER_RUN` conflicts.
    Run,
}

impl Move {
    /// Makes the move in a formula of so many variables. Returns `false` if it shows that there are
    /// no more models.
    fn play(
        self,
        search: &mut Search,
        var_count: usize,
        deadline: &Deadline,
    ) -> Result<bool, Stop> {
        match self {
            Self::Decide(number) if (1..=var_count as u64).contains(&number.unsigned_abs()) => {
                search.step(Some(Lit::from_dimacs(number)), deadline)
            }
            Self::Decide(_) | Self::Step => search.step(None, deadline),
            Self::Run => {
                let models_before = search.models();
                let most_conflicts = search.effort.conflicts + CONFLICTS_PER_RUN;
                while search.step(None, deadline)? {
                    if search.models() > models_before || search.effort.conflicts >= most_conflicts
                    {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }
}

/// A puzzle, with the encoding and the clauses that the student has chosen.
#[derive(Debug)]
pub struct Experiment<'a> {
    /// The puzzle.
    pub puzzle: &'a Puzzle,
    /// How to write its digits.
    pub symbols: &'a Symbols,
    /// The encoding.
    pub encoding: Encoding,
    /// The names of the families of clauses that are switched off.
    pub without: Vec<String>,
    /// Supplies the time limit.
    pub solver: Solver,
}

/// The clauses of one family that contain some variable.
#[derive(serde::Serialize)]
struct Uses {
    name: String,
    count: usize,
    /// A few of them, each in words and in DIMACS.
    examples: Vec<[String; 2]>,
}

/// Why a model is no solution.
struct Fault {
    why: String,
    /// The cells that show it.
    cells: Value,
}

impl Experiment<'_> {
    /// The trace of propagation and of the moves. It has two more fields than a lesson's:
    /// `allFamilies` includes the families that are switched off, and `lastMove` is the index of
    /// the last move's first event.
    ///
    /// # Errors
    /// If the formula is too large, or work is stopped while it is written.
    pub fn trace(&self, strategy: Strategy, moves: &[Move]) -> Result<Value, Stop> {
        let reduced = self.reduced();
        let deadline = self.solver.deadline();
        let formula = self.formula(&reduced)?;
        let var_count = formula.cnf().var_count();
        let mut last_move = 0;
        let mut lesson =
            Lesson::blank(&reduced, self.symbols, self.encoding, formula, &self.solver);
        lesson.record_search(strategy, |search| {
            for &made in moves {
                last_move = search.events.as_ref().map_or(0, Vec::len);
                let goes_on = made.play(search, var_count, &deadline)?;
                if !goes_on {
                    return Ok(true);
                }
            }
            Ok(false)
        });

        let whole = self.propagated(self.encoding);
        let stronger = if self.without.is_empty() { self.encoding.stronger() } else { &[] };
        let stronger = Vec::from_iter(stronger.iter().map(|&encoding| self.propagated(encoding)));
        let mut compared = vec![&whole];
        compared.extend(&stronger);
        let mut trace = lesson.compact(usize::MAX, &compared);
        trace["allFamilies"] = whole.families_json();
        trace["lastMove"] = last_move.into();
        Ok(trace)
    }

    /// Looks for a model of the remaining clauses that is not a solution. The result has its
    /// `digits` by cell, `why` it is wrong, and the `cells` that show this.
    ///
    /// If none is found, `models` is the number of valid solutions seen, and `all` says whether
    /// those were all the models.
    ///
    /// # Errors
    /// If the formula is too large, or work is stopped.
    pub fn wrong_grid(&self) -> Result<Value, Stop> {
        let formula = self.formula(&self.reduced())?;
        let solver = self.solver.started();
        let variables = formula.variables();
        let mut state = Propagator::of(formula.into_cnf());
        if state.start([]).is_err() {
            return Ok(json!({ "models": 0, "all": true }));
        }
        let mut search = SatSolver::new(&state, Tuning::USUAL, &solver.deadline())?;
        for models in 0..MOST_MODELS {
            let Some(model) = search.solve()? else {
                return Ok(json!({ "models": models, "all": true }));
            };
            let marks = variables.marks(|lit| model.is_true(lit));
            if let Some(Fault { why, cells }) = self.fault(&marks, &solver)? {
                return Ok(json!({ "digits": marks, "why": why, "cells": cells }));
            }
            // With clauses switched off, one model's true candidates may be among another's, so the
            // false ones are blocked too.
            search.block(variables.all().map(|lit| model.agreeing(lit)));
        }
        Ok(json!({ "models": MOST_MODELS, "all": false }))
    }

    /// Lists the clauses that contain the variable with this DIMACS number. For each family it
    /// gives the `name`, the `count` of such clauses, and a few `examples`.
    ///
    /// # Errors
    /// As for [`Experiment::trace`].
    pub fn clauses_with(&self, variable: usize) -> Result<Value, Stop> {
        let reduced = self.reduced();
        let var = Var::new(variable.saturating_sub(1));
        let formula = self.formula(&reduced)?;
        let mut families: Vec<Uses> = Vec::new();
        let has_it = |lits: &[Lit]| lits.iter().any(|lit| lit.var() == var);
        for (id, constraint) in formula.cnf().constraints() {
            if !has_it(formula.cnf().lits(id)) {
                continue;
            }
            let name = formula.origin(id).family(&reduced);
            let position =
                families.iter().position(|family| family.name == name).unwrap_or(families.len());
            if position == families.len() {
                families.push(Uses { name, count: 0, examples: Vec::new() });
            }
            let family = &mut families[position];
            constraint.for_each_clause(|clause| {
                if !has_it(clause) {
                    return;
                }
                family.count += 1;
                if family.examples.len() < EXAMPLES {
                    let words = formula.describe(id, clause, &reduced, self.symbols);
                    family.examples.push([words, dimacs(clause)]);
                }
            });
        }
        Ok(json!(families))
    }

    /// The puzzle without the variant rules that are switched off. Rules share auxiliary variables,
    /// so deleting one rule's clauses after encoding could break another.
    fn reduced(&self) -> Puzzle {
        let is_off = |clue: &Clue| match clue {
            Clue::Rule(rule) => self.without.contains(&Origin::family_of(rule)),
            _ => false,
        };
        self.puzzle.with_clues(self.puzzle.clues().iter().filter(|clue| !is_off(clue)))
    }

    fn formula(&self, reduced: &Puzzle) -> Result<Formula, Stop> {
        let meter = Meter::until(&self.solver.deadline());
        let formula = encode_with_meanings(reduced, self.encoding.into(), meter).whole()?;
        Ok(formula.retain(|origin| !self.without.contains(&origin.family(reduced))))
    }

    /// What propagation finds with all the clauses of an encoding.
    fn propagated(&self, encoding: Encoding) -> Lesson<'_> {
        let meter = Meter::until(&self.solver.deadline());
        let formula = encode_with_meanings(self.puzzle, encoding.into(), meter);
        let mut lesson = Lesson::blank(self.puzzle, self.symbols, encoding, formula, &self.solver);
        lesson.record_propagation();
        lesson
    }

    /// Why the true candidates are no solution, or `None` if they are one.
    fn fault(&self, marks: &Marks, solver: &Solver) -> Result<Option<Fault>, Stop> {
        let odd = Vec::from_iter(marks.shape().cells().filter(|&cell| marks.get(cell).len() != 1));
        if let Some(&cell) = odd.first() {
            let count = if marks.get(cell).is_empty() { "no digit" } else { "more than one digit" };
            return Ok(Some(Fault { why: format!("{cell} holds {count}"), cells: json!(odd) }));
        }
        let Err(violation) = solver.judge(self.puzzle, &marks.singles())? else { return Ok(None) };
        let cells = match &violation {
            Violation::Clash { cells, .. } => json!(cells),
            Violation::Broken(clue) => json!(clue.cells()),
            _ => json!([]),
        };
        Ok(Some(Fault { why: violation.describe(self.symbols), cells }))
    }
}

//! A lesson that a student steers, by switching families of clauses off and by making the solver's
//! decisions.
//!
//! The settings and the list of moves go in, and JSON for the playground comes out. Nothing is kept
//! between calls, so the page only has to remember those inputs.

use serde_json::{Value, json};

use super::{
    course::{Course, Move},
    page::{Excerpt, indices},
    trace::Lesson,
};
use crate::{
    encode::{Encoding, Formula, Meter, Origin, encode_with_meanings},
    puzzle::{Cell, Clue, Marks, Puzzle, Symbols, Violation},
    sat::{Propagator, SatSolver, Stop, Tuning, Var, search::Strategy},
    solve::Solver,
};

/// How many models are examined in search of a wrong one. This is enough for all 288 solutions of
/// an empty 4x4.
const MOST_MODELS: usize = 300;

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

/// Why a model is no solution.
struct Fault {
    why: String,
    /// The cells that show it.
    cells: Vec<Cell>,
}

impl Experiment<'_> {
    /// Where the moves lead: how much work they take, the models that they find, and how many
    /// pages their log has. Nothing is logged, so even a long search takes little memory.
    ///
    /// # Errors
    /// If the formula is too large, or work is stopped.
    pub fn outline(&self, strategy: Strategy, moves: &[Move]) -> Result<Value, Stop> {
        let (_, course) = self.follow(&self.reduced(), strategy, moves, None)?;
        Ok(json!(course.outline))
    }

    /// The trace of propagation, and of one page of the search that the moves make. Its families
    /// include those that are switched off.
    ///
    /// # Errors
    /// As for [`Experiment::outline`].
    pub fn trace(&self, strategy: Strategy, moves: &[Move], page: usize) -> Result<Value, Stop> {
        let reduced = self.reduced();
        let (lesson, course) = self.follow(&reduced, strategy, moves, Some(page))?;
        let whole = self.propagated(self.encoding);
        let stronger = if self.without.is_empty() { self.encoding.stronger() } else { &[] };
        let stronger = Vec::from_iter(stronger.iter().map(|&encoding| self.propagated(encoding)));
        let mut compared = vec![&whole];
        compared.extend(&stronger);
        let excerpt = Excerpt { opening: &course.opening, events: lesson.events() };
        Ok(lesson.compact(excerpt, &whole, &compared))
    }

    /// Plays the moves, and logs the events of one page, or of none.
    fn follow<'a>(
        &'a self,
        reduced: &'a Puzzle,
        strategy: Strategy,
        moves: &[Move],
        page: Option<usize>,
    ) -> Result<(Lesson<'a>, Course), Stop> {
        let mut lesson = self.blank(reduced)?;
        let var_count = lesson.formula.cnf().var_count();
        let mut course = Course::new(page, var_count, self.solver.deadline());
        lesson.record_search(strategy, |search| course.play(search, moves));
        match lesson.stop.take() {
            Some(stop) => Err(stop),
            None => Ok((lesson, course)),
        }
    }

    /// Looks for a model of the remaining clauses that is not a solution. The result has its
    /// true `variables`, `why` it is wrong, and the `cells` that show this.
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
                let true_ones = variables.all().filter(|&lit| model.is_true(lit));
                let numbers = Vec::from_iter(true_ones.map(|lit| lit.to_dimacs()));
                let cells = indices(self.puzzle.shape(), cells);
                return Ok(json!({ "variables": numbers, "why": why, "cells": cells }));
            }
            // With clauses switched off, one model's true candidates may be among another's, so the
            // false ones are blocked too.
            search.block(variables.all().map(|lit| model.agreeing(lit)));
        }
        Ok(json!({ "models": MOST_MODELS, "all": false }))
    }

    /// The constraints that contain the variable with this DIMACS number.
    ///
    /// # Errors
    /// As for [`Experiment::outline`].
    pub fn constraints_with(&self, variable: usize) -> Result<Value, Stop> {
        let var = Var::new(variable.saturating_sub(1));
        Ok(self.blank(&self.reduced())?.catalogue(|own| own == var))
    }

    fn blank<'a>(&'a self, reduced: &'a Puzzle) -> Result<Lesson<'a>, Stop> {
        let formula = self.formula(reduced)?;
        Ok(Lesson::blank(reduced, self.symbols, self.encoding, formula, &self.solver))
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
            return Ok(Some(Fault { why: format!("{cell} holds {count}"), cells: odd }));
        }
        let Err(violation) = solver.judge(self.puzzle, &marks.singles())? else { return Ok(None) };
        let cells = match &violation {
            Violation::Clash { cells, .. } => cells.to_vec(),
            Violation::Broken(clue) => clue.cells().to_vec(),
            _ => Vec::new(),
        };
        Ok(Some(Fault { why: violation.describe(self.symbols), cells }))
    }
}

#[cfg(test)]
mod tests;

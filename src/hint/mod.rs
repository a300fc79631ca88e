//! Hints and ratings: solving a puzzle one small deduction at a time, as a person would.
//!
//! A puzzle and a player's position go in, and steps come out. [`theory`] sorts
//! the puzzle's clauses into rules that a person can name. [`find`] looks for the simplest
//! deduction from those, [`citation`] works out which rules and facts it needs, and [`words`] puts
//! it into sentences. All of them work on clauses and know nothing of any particular variant, so
//! every kind of rule is explained in the same way.

mod bench;
mod bulk;
mod cases;
mod citation;
mod deduction;
mod excerpt;
mod find;
mod grounds;
mod path;
mod picture;
mod position;
mod rating;
mod technique;
#[cfg(test)]
mod tests;
mod theory;
mod uses;
mod words;

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

pub(crate) use path::{Practice, practice, rate};
pub use rating::{Difficulty, Rating};
pub use technique::Technique;
pub use uses::Uses;

use crate::{
    draw::{Caption, Notes},
    encode::{Meter, meanings_apart},
    puzzle::{Cell, Clue, Digit, Digits, Marks, Puzzle, Symbols, Verdict},
    sat::{Lit, Stop, Var},
    solve::{Answer, Improper, Level, Solver},
};
use citation::Citation;
use deduction::{Argument, Deduction};
use find::Finder;
use uses::as_givens;
use words::Words;

/// One deduction, from [`Hints`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What players call an argument of this shape, such as "hidden single", if they have a name
    /// for it.
    pub technique: Option<&'static str>,
    /// What follows and why, in a sentence or two.
    pub text: String,
    /// The digits that it places. Placing a digit also removes the candidates that clash with it,
    /// and `removes` does not list those.
    #[serde(serialize_with = "as_givens")]
    pub places: Vec<(Cell, Digit)>,
    /// The candidates that it rules out.
    #[serde(serialize_with = "as_givens")]
    pub removes: Vec<(Cell, Digit)>,
    /// The rules and facts that imply this with no help from the rest of the puzzle.
    pub because: Vec<String>,
    /// The same, as data.
    pub uses: Uses,
    /// How hard the step is.
    pub rating: Rating,
}

/// Why there is no hint, or no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoHint {
    /// The puzzle has no solution, or it has several and a rating was asked for.
    #[error("only a unique puzzle can be solved by deduction, and the verdict is {0}")]
    NotUnique(Verdict),
    /// These digits of the attempt are wrong, and these pencil marks lack the right digit.
    #[error("the attempt has a mistake")]
    Mistakes(Vec<Clue>),
    /// The puzzle has several solutions. Each entry of the attempt is in one of them, but none has
    /// them all. [`Setter::mistakes`](crate::Setter::mistakes) tells which to erase.
    #[error("no solution has all the entries of the attempt")]
    Inconsistent,
    /// The attempt is a grid of another size than the puzzle.
    #[error("the attempt must have the puzzle's size")]
    WrongSize,
    /// Work stopped early.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<Improper> for NoHint {
    fn from(improper: Improper) -> Self {
        match improper {
            Improper::Stopped(stop) => stop.into(),
            other => Self::NotUnique(other.verdict()),
        }
    }
}

impl Solver {
    /// The steps from a position to the solution, each the simplest that there is.
    ///
    /// The position is the puzzle's givens and pencil marks, and those of a player's `attempt`.
    /// If there are several solutions, the steps hold in all of them, and end where those differ.
    /// The time limit covers all the steps.
    ///
    /// ```
    /// use satdoku::{Puzzle, Solver, Symbols};
    ///
    /// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
    /// let mut hints = Solver::new().hints(&puzzle, None, &Symbols::STANDARD)?;
    /// let step = hints.next().expect("cells are empty")?;
    /// assert_eq!(step.technique, Some("hidden single"));
    /// assert!(step.text.starts_with("Only one place is left for 2 in box 1, so r2c1 is 2."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle has no solution, the attempt has a mistake or another size, or work stops
    /// early.
    pub fn hints<'a>(
        &self,
        puzzle: &'a Puzzle,
        attempt: Option<&Puzzle>,
        symbols: &'a Symbols,
    ) -> Result<Hints<'a>, NoHint> {
        if attempt.is_some_and(|own| !own.shape().has_cells_of(puzzle.shape())) {
            return Err(NoHint::WrongSize);
        }
        let solver = self.started();
        let answer = solver.check(puzzle).known()?;
        let verdict = answer.verdict();
        let mut possible = match answer.solution() {
            None => return Err(NoHint::NotUnique(verdict)),
            Some(solution) if verdict == Verdict::Unique => path::marks_of(solution),
            Some(_) => solver.true_candidates(puzzle)?,
        };
        let entries = attempt.map_or_else(Vec::new, Puzzle::clues);
        let mistakes = Vec::from_iter(entries.into_iter().filter(|entry| possible.rule_out(entry)));
        if !mistakes.is_empty() {
            return Err(NoHint::Mistakes(mistakes));
        }
        if let Some(attempt) = attempt.filter(|_| verdict == Verdict::Multiple) {
            let mut narrowed = puzzle.clone();
            for cell in puzzle.shape().cells() {
                narrowed.narrow(cell, attempt.allowed(cell));
            }
            possible = solver.true_candidates(&narrowed)?;
        }
        Ok(Hints {
            finder: path::start(puzzle, attempt, &possible, &solver.deadline())?,
            puzzle,
            symbols: symbols.covering(puzzle.shape()),
            verdict,
            possible,
            meanings: None,
            latest: None,
            has_given_up: false,
        })
    }

    fn true_candidates(&self, puzzle: &Puzzle) -> Result<Marks, NoHint> {
        self.candidates_left(puzzle, Level::Exact).finished()?.ok_or(NoHint::Inconsistent)
    }

    /// The rating of the hardest step that [`Solver::hints`] would take. Symmetric copies of a
    /// puzzle are rated alike, unless it is a variant that needs a step by search.
    ///
    /// ```
    /// use satdoku::{Puzzle, Solver, report::Difficulty};
    ///
    /// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
    /// assert_eq!(Solver::new().rate(&puzzle)?.difficulty(), Difficulty::Easy);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not unique, or work stops early.
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Rating, NoHint> {
        let solver = self.started();
        solver.rate_checked(puzzle, &solver.check(puzzle))
    }

    /// Like [`Solver::rate`], for a caller that has [checked](Solver::check) the puzzle already.
    ///
    /// # Errors
    /// If the answer is not that the puzzle is unique, or work stops early.
    pub fn rate_checked(&self, puzzle: &Puzzle, answer: &Answer) -> Result<Rating, NoHint> {
        Ok(rate(puzzle, answer.only_solution()?, Rating::HIGHEST, &self.deadline())?)
    }
}

/// A lazy iterator over the steps to the solution, from [`Solver::hints`].
///
/// If work stops early, or a step takes more search than we allow, the last item is an error.
pub struct Hints<'a> {
    finder: Finder,
    puzzle: &'a Puzzle,
    symbols: &'a Symbols,
    verdict: Verdict,
    /// The candidates that are in some solution that agrees with the attempt.
    possible: Marks,
    /// What the auxiliary variables mean. It is worked out for the first step by search.
    meanings: Option<BTreeMap<Var, String>>,
    /// The step that was last returned. It is applied only when the next one is
    /// asked for, so that its picture can show the position before it.
    latest: Option<(Deduction, Citation, Notes)>,
    has_given_up: bool,
}

impl Hints<'_> {
    /// Whether the puzzle is unique, or has several solutions.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The cells in which the solutions differ. No step fills them.
    pub fn open_cells(&self) -> Vec<Cell> {
        self.puzzle.shape().cells().filter(|&cell| self.possible.get(cell).len() > 1).collect()
    }

    /// The digits that a cell has in the solutions.
    pub fn digits_of(&self, cell: Cell) -> Digits {
        if self.puzzle.shape().contains(cell) { self.possible.get(cell) } else { Digits::NONE }
    }

    /// Takes steps until all is known of a cell, and returns only those that lead there.
    ///
    /// ```
    /// use satdoku::{Puzzle, Solver, Symbols};
    ///
    /// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
    /// let mut hints = Solver::new().hints(&puzzle, None, &Symbols::STANDARD)?;
    /// let steps = hints.leading_to("r4c2".parse()?)?;
    /// assert!(steps.last().is_some_and(|step| step.text.contains("r4c2 is 2")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If work stops early.
    pub fn leading_to(&mut self, cell: Cell) -> Result<Vec<Step>, Stop> {
        let digits = self.digits_of(cell);
        let candidates = self.finder.theory.candidates();
        let goal = match Vec::from_iter(digits)[..] {
            [] => Vec::new(),
            [digit] => vec![candidates.holds(cell, digit)],
            _ => {
                let lost = self.puzzle.shape().all_digits() - digits;
                lost.iter().map(|digit| !candidates.holds(cell, digit)).collect()
            }
        };
        self.catch_up();
        let mut steps = Vec::new();
        // For each literal that a step has made known, the index of that step.
        let mut makers = HashMap::new();
        while goal.iter().any(|&lit| !self.finder.position.knows(lit)) {
            let Some(step) = self.next().transpose()? else { break };
            let facts = self.latest.iter().flat_map(|(_, citation, _)| citation.facts.clone());
            let facts = Vec::from_iter(facts);
            let before = self.finder.position.clone();
            self.catch_up();
            let known = self.finder.position.facts(self.finder.theory.candidates().all());
            makers.extend(known.filter(|&lit| !before.knows(lit)).map(|lit| (lit, steps.len())));
            steps.push((step, facts));
        }

        let mut is_needed = vec![false; steps.len()];
        let mut waiting = goal;
        while let Some(lit) = waiting.pop() {
            if let Some(&index) = makers.get(&lit)
                && !is_needed[index]
            {
                is_needed[index] = true;
                waiting.extend(&steps[index].1);
            }
        }
        let needed = steps.into_iter().zip(is_needed).filter(|&(_, is_needed)| is_needed);
        Ok(needed.map(|((step, _), _)| step).collect())
    }

    /// A standalone SVG picture of the step that was last returned, if there is one.
    ///
    /// The heading is an optional title, or a [record's caption](crate::Record::caption).
    pub fn to_svg<'a>(&self, heading: impl Into<Caption<'a>>) -> Option<String> {
        Some(self.puzzle.to_svg_with(self.notes()?, self.symbols, heading.into()))
    }

    /// What that picture highlights, for the playground to draw on its own board.
    #[doc(hidden)]
    pub fn notes(&self) -> Option<&Notes> {
        self.latest.as_ref().map(|(.., notes)| notes)
    }

    /// What the step that was last returned concludes, in a form that only [`Hints::assume`] needs
    /// to understand.
    #[doc(hidden)]
    pub fn conclusions(&self) -> Vec<i64> {
        let lits = self.latest.iter().flat_map(|(deduction, ..)| &deduction.conclusions);
        lits.map(|lit| lit.to_dimacs()).collect()
    }

    /// Goes on from the conclusions of earlier hints for the same puzzle. Unlike an attempt, they
    /// may be about extra cells.
    #[doc(hidden)]
    pub fn assume(&mut self, conclusions: &[i64]) {
        let Finder { theory, position, .. } = &mut self.finder;
        let candidates = 1..=theory.candidates().count() as u64;
        for &number in conclusions {
            if candidates.contains(&number.unsigned_abs()) {
                position.learn(theory, Lit::from_dimacs(number));
            }
        }
    }

    /// Applies the step that was last returned.
    fn catch_up(&mut self) {
        if let Some((deduction, ..)) = self.latest.take() {
            self.finder.apply(&deduction);
        }
    }

    fn step(&mut self) -> Result<Step, Stop> {
        let found = self.finder.simplest()?;
        let deduction = if found.is_empty() {
            self.finder.search()?
        } else {
            path::merged(&self.finder.theory, found)
        };
        let Finder { theory, position, deadline, .. } = &self.finder;
        let citation = Citation::of(theory, position, &deduction, deadline)?;
        assert!(
            citation.implies(theory, &deduction.conclusions, deadline)?,
            "a step does not follow from what it cites"
        );

        let words = Words { theory, position, puzzle: self.puzzle, symbols: self.symbols };
        let technique = technique::of(theory, position, &deduction);
        let mut places = Vec::new();
        let mut removes = Vec::new();
        for &lit in &deduction.conclusions {
            if lit.is_positive() {
                places.push(theory.candidate(lit));
            } else {
                removes.push(theory.candidate(lit));
            }
        }
        places.sort();
        removes.sort();
        let text = if let Argument::Search(_) = deduction.argument {
            let meter = Meter::until(deadline);
            let meanings = self.meanings.get_or_insert_with(|| meanings_apart(self.puzzle, meter));
            cases::tell(&words, &deduction, &citation, meanings, deadline)?
        } else {
            words.text(&deduction, &citation, technique)
        };
        let because = words.because(&citation);
        let mut notes = picture::notes(theory, position, &deduction, &citation);
        let step = Step {
            technique: technique.map(Technique::name),
            text,
            places,
            removes,
            because,
            uses: Uses::of(theory, self.puzzle, &citation, &notes),
            rating: deduction.rating,
        };
        notes.caption = step.to_string();
        self.latest = Some((deduction, citation, notes));
        Ok(step)
    }
}

impl Iterator for Hints<'_> {
    type Item = Result<Step, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        self.catch_up();
        if self.has_given_up || self.finder.is_finished() {
            return None;
        }
        let step = self.step();
        self.has_given_up = step.is_err();
        Some(step)
    }
}

impl fmt::Debug for Hints<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hints").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

impl fmt::Display for Step {
    /// The technique, if it has a name, and then the text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.technique.map(|name| name.split_at(1)) {
            Some((initial, rest)) => write!(f, "{}{rest}. {}", initial.to_uppercase(), self.text),
            None => f.write_str(&self.text),
        }
    }
}

//! Hints and ratings: solving a puzzle one small deduction at a time, as a person would.
//!
//! A puzzle with one solution and a player's position go in, and steps come out. [`theory`] sorts
//! the puzzle's clauses into rules that a person can name. [`find`] looks for the simplest
//! deduction from those, [`citation`] works out which rules and facts it needs, and [`words`] puts
//! it into sentences. All of them work on clauses and know nothing of any particular variant, so
//! every kind of rule is explained in the same way.

mod citation;
mod deduction;
mod excerpt;
mod find;
mod picture;
mod position;
mod rating;
mod technique;
#[cfg(test)]
mod tests;
mod theory;
mod words;

use std::fmt;

pub use rating::{Difficulty, Rating};

use crate::{
    draw::{Caption, Notes},
    puzzle::{Cell, Clue, Digit, Grid, Puzzle, Symbols, Verdict},
    sat::{Deadline, Lit, Stop},
    solve::{Answer, Solver},
};
use citation::Citation;
use deduction::{Argument, Deduction};
use find::Finder;
use position::Position;
use theory::Theory;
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
    /// How hard the step is.
    pub rating: Rating,
}

fn as_givens<S: serde::Serializer>(
    candidates: &[(Cell, Digit)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(candidates.iter().map(|&(cell, digit)| Clue::Given(cell, digit)))
}

/// Why there is no hint, or no rating.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoHint {
    /// The puzzle has several solutions, or none.
    #[error("only a unique puzzle can be solved by deduction, and the verdict is {0}")]
    NotUnique(Verdict),
    /// These digits of the attempt are wrong, and these pencil marks lack the right digit.
    #[error("the attempt has a mistake")]
    Mistakes(Vec<Clue>),
    /// The attempt is a grid of another size than the puzzle.
    #[error("the attempt must have the puzzle's size")]
    WrongSize,
    /// Work stopped early.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Solver {
    /// The steps from a position to the solution, each the simplest that there is.
    ///
    /// The position is the puzzle's givens and pencil marks, and those of a player's `attempt`.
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
    /// If the puzzle is not unique, the attempt has a mistake or another size, or work stops early.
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
        let answer = solver.check(puzzle);
        let solution = only_solution(&answer)?;
        let is_wrong = |entry: &Clue| match *entry {
            Clue::Given(cell, digit) => solution.get(cell) != Some(digit),
            Clue::Marks(cell, digits) => {
                solution.get(cell).is_some_and(|right| !digits.contains(right))
            }
            Clue::Rule(_) => false,
        };
        let mistakes = Vec::from_iter(attempt.into_iter().flat_map(Puzzle::clues).filter(is_wrong));
        if !mistakes.is_empty() {
            return Err(NoHint::Mistakes(mistakes));
        }
        let finder = start(puzzle, attempt, solution, &solver.deadline())?;
        Ok(Hints {
            finder,
            puzzle,
            symbols: symbols.covering(puzzle.shape()),
            latest: None,
            has_given_up: false,
        })
    }

    /// The rating of the hardest step that [`Solver::hints`] would take. Symmetric copies of a
    /// puzzle are rated alike.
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
        Ok(rate(puzzle, only_solution(answer)?, &self.deadline())?)
    }
}

fn only_solution(answer: &Answer) -> Result<&Grid, NoHint> {
    if let Some(stop) = answer.stop() {
        return Err(stop.clone().into());
    }
    match (answer.verdict(), answer.solution()) {
        (Verdict::Unique, Some(solution)) => Ok(solution),
        (verdict, _) => Err(NoHint::NotUnique(verdict)),
    }
}

fn start(
    puzzle: &Puzzle,
    attempt: Option<&Puzzle>,
    solution: &Grid,
    deadline: &Deadline,
) -> Result<Finder, Stop> {
    let theory = Theory::of(puzzle, deadline)?;
    let position = Position::of(&theory, [puzzle].into_iter().chain(attempt));
    Ok(Finder::new(theory, position, solution, deadline))
}

/// The rating of a puzzle whose only solution is known.
pub(crate) fn rate(puzzle: &Puzzle, solution: &Grid, deadline: &Deadline) -> Result<Rating, Stop> {
    let mut finder = start(puzzle, None, solution, deadline)?;
    let mut hardest = Rating::LOWEST;
    while !finder.position.is_solved() {
        // Steps that are no harder than one already taken cannot change the rating, so they are
        // applied in a batch.
        let found = finder.simplest(hardest)?;
        if found.is_empty() {
            // Only search is left. It is rated above every other technique, and its rating falls as
            // candidates are removed, so no later step can be harder than this one.
            return Ok(finder.search_rating());
        }
        for deduction in &found {
            hardest = hardest.max(deduction.rating);
            finder.apply(deduction);
        }
    }
    Ok(hardest)
}

/// A lazy iterator over the steps to the solution, from [`Solver::hints`].
///
/// If work stops early, or a step takes more search than we allow, the last item is an error.
pub struct Hints<'a> {
    finder: Finder,
    puzzle: &'a Puzzle,
    symbols: &'a Symbols,
    /// The step that was last returned, and its caption. It is applied only when the next one is
    /// asked for, so that its picture can show the position before it.
    latest: Option<(Deduction, Citation, String)>,
    has_given_up: bool,
}

impl Hints<'_> {
    /// A standalone SVG picture of the step that was last returned, if there is one.
    ///
    /// The heading is an optional title, or a [record's caption](crate::Record::caption).
    pub fn to_svg<'a>(&self, heading: impl Into<Caption<'a>>) -> Option<String> {
        Some(self.puzzle.to_svg_with(&self.notes()?, self.symbols, heading.into()))
    }

    /// What that picture highlights, for the playground to draw on its own board.
    #[doc(hidden)]
    pub fn notes(&self) -> Option<Notes> {
        let (deduction, citation, caption) = self.latest.as_ref()?;
        let Finder { theory, position, .. } = &self.finder;
        Some(picture::notes(theory, position, deduction, citation, caption.clone()))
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

    fn step(&mut self) -> Result<Step, Stop> {
        let found = self.finder.simplest(Rating::LOWEST)?;
        let deduction = if found.is_empty() {
            self.finder.search()?
        } else {
            merged(&self.finder.theory, found)
        };
        let Finder { theory, position, deadline, .. } = &self.finder;
        let citation = Citation::of(theory, position, &deduction, deadline)?;
        assert!(
            citation.implies(theory, &deduction.conclusions, deadline)?,
            "a step does not follow from what it cites"
        );

        let words = Words { theory, position, puzzle: self.puzzle, symbols: self.symbols };
        let technique = technique::name(theory, position, &deduction);
        let mut places = Vec::new();
        let mut removes = Vec::new();
        for &lit in &deduction.conclusions {
            if lit.is_positive() {
                places.push(theory.candidate(lit));
            } else {
                removes.push(theory.candidate(lit));
            }
        }
        let text = words.text(&deduction, &citation, technique);
        let because = words.because(&citation);
        let step = Step { technique, text, places, removes, because, rating: deduction.rating };
        self.latest = Some((deduction, citation, step.to_string()));
        Ok(step)
    }
}

/// Makes one step of the first deduction. If it is a rule or a chain, it absorbs the others that
/// have the same main premises. Removals that follow directly from a placement are dropped.
fn merged(theory: &Theory, mut found: Vec<Deduction>) -> Deduction {
    let says = |deduction: &Deduction| {
        Vec::from_iter(deduction.main.iter().map(|&id| theory.premise(id).says))
    };
    let mut first = found.remove(0);
    let own = says(&first);
    if let Argument::Rule | Argument::Chain(_) = first.argument {
        for other in found.into_iter().filter(|other| says(other) == own) {
            first.conclusions.extend(other.conclusions);
            first.main.extend(other.main);
            first.links.extend(other.links);
        }
        first.main.sort();
        first.main.dedup();
        first.links.sort();
        first.links.dedup();
    }
    let placed = first.conclusions.iter().copied().filter(|lit| lit.is_positive());
    let rubbed_out: Vec<Lit> =
        placed.flat_map(|lit| theory.rivals(lit)).map(|(_, rival)| !rival).collect();
    first.conclusions.retain(|lit| !rubbed_out.contains(lit));
    first.conclusions.sort();
    first.conclusions.dedup();
    first
}

impl Iterator for Hints<'_> {
    type Item = Result<Step, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((deduction, ..)) = self.latest.take() {
            self.finder.apply(&deduction);
        }
        if self.has_given_up || self.finder.position.is_solved() {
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

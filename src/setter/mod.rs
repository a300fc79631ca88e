//! Tools for a *setter*, a person who makes puzzles: diagnosing a puzzle, removing spare clues, and
//! generating new ones.
//!
//! Nearly everything here asks one question over and over: does the puzzle with just these clues
//! have a solution? Every engine gives the same yes or no, so the fast kernel may answer in place
//! of the SAT solver, and nothing depends on the solver's unsatisfiable cores. A *clue* is a given,
//! the pencil marks of a cell, or a variant rule.

mod ambiguity;
mod clues;
mod conflict;
mod diagnosis;
mod draft;
mod filling;
mod generate;
mod hitting_set;
mod minimize;
mod mistakes;
mod reason;
mod recipe;
mod repair;
mod series;
mod symmetry;
mod test_cases;
mod thinning;
mod words;

pub use clues::ClueKind;
pub use diagnosis::{Diagnosis, Finding};
pub use minimize::{MinimizeError, Minimized, Removable};
pub use mistakes::Unjudged;
pub use reason::Reason;
pub use recipe::{GenerateError, Recipe};
pub use symmetry::{NoSuchSymmetry, Symmetry};
pub use words::{Explanation, Sentence};

use crate::{
    batch::{Batch, Engine},
    puzzle::Puzzle,
    sat::Stop,
    solve::Solver,
};

/// Diagnoses, minimises and generates puzzles.
///
/// ```
/// use satdoku::{Grid, Puzzle, Setter, Shape, Solver, report::Finding, setting::Recipe};
///
/// let setter = Setter::new(Solver::new());
/// let recipe = Recipe::new(Puzzle::new(Grid::empty(Shape::CLASSIC)), 1);
/// let puzzle = setter.generate(&recipe, 0)?;
/// let Finding::Proper { redundant, .. } = setter.diagnose(&puzzle).finding else {
///     panic!("it is not unique");
/// };
/// assert!(redundant.is_empty());
/// # Ok::<(), satdoku::setting::GenerateError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setter {
    batch: Batch,
    /// The kinds of variant clue that a diagnosis may offer.
    offered: Vec<ClueKind>,
}

impl From<Batch> for Setter {
    /// A setter with the batch's solver and engine.
    fn from(batch: Batch) -> Self {
        Self { batch, offered: Vec::new() }
    }
}

impl Setter {
    /// A setter with the solver's encoding. Its time limit covers each call as a whole.
    pub fn new(solver: Solver) -> Self {
        Batch::new(solver).into()
    }

    /// Chooses the engine that solves the many trial puzzles.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { batch: self.batch.engine(engine), ..self }
    }

    /// Has a diagnosis also offer single clues of these kinds that make a puzzle unique.
    #[must_use]
    pub fn offering(self, kinds: Vec<ClueKind>) -> Self {
        Self { offered: kinds, ..self }
    }

    /// The solver that answers its questions.
    pub fn solver(&self) -> &Solver {
        self.batch.solver()
    }

    /// The same setter with the clock running: all questions to it share one time limit.
    #[must_use]
    pub fn started(&self) -> Self {
        Self { batch: self.batch.started(), offered: self.offered.clone() }
    }

    fn is_solvable(&self, puzzle: &Puzzle) -> Result<bool, Stop> {
        self.batch.is_solvable(puzzle)
    }
}

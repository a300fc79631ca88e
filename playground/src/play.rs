//! Checks a player's digits, and finds the next hint from them.

use satdoku::{
    Clue, Puzzle, Setter, Shape, Solver,
    internal::indices,
    report::{NoHint, Step, Unjudged},
};
use serde::Deserialize;
use serde_json::json;

use crate::{
    document::{Document, Sheet},
    reply::Reply,
    scene::{Scene, grid_of, numbers_of},
};

#[derive(Deserialize)]
pub struct Game {
    document: Document,
    digits: Vec<Option<usize>>,
    /// Players often note only some of a cell's candidates, so nothing is deduced from these.
    marks: Vec<Vec<usize>>,
    /// What the hints that the player has taken concluded.
    conclusions: Vec<i64>,
}

impl Game {
    /// The cells whose digits must go before the grid can be completed.
    pub fn mistakes(&self) -> Reply {
        let sheet = self.document.sheet()?;
        let shape = sheet.puzzle.shape();
        let attempt = Puzzle::new(grid_of(shape, &self.digits)?);
        match Setter::new(Solver::new()).mistakes(&sheet.puzzle, &attempt) {
            Err(Unjudged::NoSolution) => Err(unsolvable(&sheet).into()),
            wrong => Ok(indices(shape, wrong?.iter().flat_map(Clue::cells).copied()).into()),
        }
    }

    /// The simplest step that the player has not made yet, or else the wrong cells, or if no step
    /// is left, how many cells stay `open`.
    pub fn hint(&self) -> Reply {
        let sheet = self.document.sheet()?;
        let shape = sheet.puzzle.shape();
        let attempt = Puzzle::new(grid_of(shape, &self.digits)?);
        let mut hints = match Solver::new().hints(&sheet.puzzle, Some(&attempt), sheet.symbols()) {
            Err(NoHint::Mistakes(_) | NoHint::Inconsistent) => {
                return Ok(json!({ "wrong": self.mistakes()? }));
            }
            Err(NoHint::NotUnique(_)) => return Err(unsolvable(&sheet).into()),
            hints => hints?,
        };
        hints.assume(&self.conclusions);
        let mut conclusions = Vec::new();
        while let Some(step) = hints.next().transpose()? {
            conclusions.extend(hints.conclusions());
            if self.has_made(&step, shape) {
                continue;
            }
            return Ok(json!({
                "technique": step.technique,
                "text": step.text,
                "because": step.because,
                "scene": hints.notes().map(Scene::of),
                "conclusions": conclusions,
            }));
        }
        Ok(json!({ "open": hints.open_cells().len() }))
    }

    /// Whether the step only removes candidates that the player's pencil marks leave out already.
    fn has_made(&self, step: &Step, shape: Shape) -> bool {
        let is_left_out = |&candidate| {
            let Some((cell, digit)) = numbers_of(shape, candidate) else { return false };
            self.marks.get(cell).is_some_and(|marks| !marks.is_empty() && !marks.contains(&digit))
        };
        step.places.is_empty() && step.removes.iter().all(is_left_out)
    }
}

fn unsolvable(sheet: &Sheet) -> String {
    let proviso = if sheet.record().is_partial() { " by the rules applied" } else { "" };
    format!("the puzzle has no solution{proviso}")
}

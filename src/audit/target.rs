//! What a formula is meant to encode, as far as the caller has said.
//!
//! That may be a whole puzzle, or only some rules, or nothing but "a Sudoku". Without a puzzle the
//! size may be open, so the rules are laid on a grid only once there is a size to try.

use crate::{
    format::rules::{self, RuleLine, Settings},
    puzzle::{Grid, Puzzle, PuzzleError, Shape},
};

pub struct Target<'a> {
    /// The shape of the boxes, if it is known.
    pub shape: Option<Shape>,
    pub puzzle: Option<Puzzle>,
    lines: &'a [RuleLine],
    settings: Settings,
}

impl<'a> Target<'a> {
    /// Fails at once on what cannot be audited, if the size is known.
    pub fn new(
        shape: Option<Shape>,
        puzzle: Option<&Puzzle>,
        lines: &'a [RuleLine],
    ) -> Result<Self, String> {
        let in_words = |error: PuzzleError| error.to_string();
        let mut settings =
            Settings { shape: puzzle.map(Puzzle::shape).or(shape), ..Settings::default() };
        settings.fill_in(lines).map_err(in_words)?;
        let mut puzzle = puzzle.cloned();
        if let Some(puzzle) = &mut puzzle {
            rules::apply_lines(puzzle, lines).map_err(in_words)?;
        }
        let target =
            Self { shape: settings.whole_shape().map_err(in_words)?, puzzle, lines, settings };
        if let Some(shape) = target.shape {
            target.rules_on(shape)?;
        }
        Ok(target)
    }

    /// Just this puzzle, which is known to be one that can be audited.
    pub fn of(puzzle: &Puzzle) -> Self {
        let shape = Some(puzzle.shape());
        Self { shape, puzzle: Some(puzzle.clone()), lines: &[], settings: Settings::default() }
    }

    /// The rules on a grid of this shape, as a puzzle without givens or pencil marks.
    pub fn rules_on(&self, shape: Shape) -> Result<Puzzle, String> {
        let rules = match &self.puzzle {
            Some(puzzle) => puzzle.with_fitting_givens(Grid::empty(shape)).without_marks(),
            None => {
                let shape = rules::with_digits(shape, self.settings.digits.as_ref());
                let mut rules = Puzzle::new(Grid::empty(shape));
                rules::apply_lines(&mut rules, self.lines).map_err(|error| error.to_string())?;
                rules
            }
        };
        if rules.marks().is_some() {
            return Err(
                "pencil marks are checked with a puzzle's givens, so they need a puzzle".to_owned()
            );
        }
        match rules.lines_beyond_board().first() {
            Some(line) => Err(format!(
                "a puzzle with other digits, extra cells or repeats in its lines cannot be \
                 audited, and this has \"{line}\""
            )),
            None => Ok(rules),
        }
    }

    /// Whether there are rules or clues that may tell rows, columns and digits apart.
    pub fn has_clues(&self) -> bool {
        let has_clues = |puzzle: &Puzzle| puzzle.is_variant() || !puzzle.clues().is_empty();
        !self.lines.is_empty() || self.puzzle.as_ref().is_some_and(has_clues)
    }
}

//! Writes a puzzle's formula as DIMACS CNF, or returns its clauses as values.
//!
//! The text has a header `p cnf VARIABLES CLAUSES` and then one clause per line, ended by 0:
//! `-1 -2 0` is ¬x1 ∨ ¬x2. The options in [`Dimacs`] choose the encoding, the numbering and the
//! comments, and can exclude known solutions or simplify the formula by unit propagation.

use std::{
    collections::HashSet,
    io::{self, Write},
    time::Duration,
};

use super::{Numbering, NumberingError, Numbers};
use crate::{
    encode::{Encoding, Formula, Meter, Origin, Style, encode, with_facts},
    named::named,
    puzzle::{Grid, Layout, Puzzle, Symbols},
    sat::{AtMostOne, Constraint, ConstraintId, Deadline, Lit, Propagator, Stop, Var, dimacs},
};

named! {
    /// How much a DIMACS file explains itself.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Comments {
        /// No comments.
        None = "none",
        /// A few lines above the header.
        #[default]
        Brief = "brief",
        /// Also a line above each clause that names its rule.
        Full = "full",
    }
}

/// Why a formula was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DimacsError {
    /// The `rcd` numbering has one decimal place each for row, column and digit, and the grid is
    /// larger than 9x9.
    #[error("rcd numbering goes up to 9x9; use dense numbering")]
    TooLargeForRcd,
    /// An excluded grid has empty cells or another size.
    #[error("an excluded grid must be complete, and of the puzzle's size")]
    BadExclusion,
    /// The formula would be too large, or work was stopped, perhaps after some clauses were
    /// written.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// Writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The [`Numbering`] does not suit the grid.
    #[error(transparent)]
    Numbering(NumberingError),
}

/// Options for writing a puzzle as DIMACS CNF.
///
/// ```
/// use satdoku::{Dimacs, Encoding, Grid, Puzzle, Shape, cnf::Comments};
///
/// let mut dimacs = Dimacs::default();
/// dimacs.encoding = Encoding::Minimal;
/// dimacs.comments = Comments::None;
/// let mut text = Vec::new();
/// dimacs.write(&Puzzle::new(Grid::empty(Shape::CLASSIC)), &mut text)?;
/// assert!(text.starts_with(b"p cnf 729 8829\n1 2 3 4 5 6 7 8 9 0\n"));
/// # Ok::<(), satdoku::cnf::DimacsError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Dimacs {
    /// Which clauses state the rules.
    pub encoding: Encoding,
    /// How "at most one" becomes clauses.
    pub at_most_one: AtMostOne,
    /// How variables are numbered.
    pub numbering: Numbering,
    /// Whether to propagate first, and write the fixed variables and the remaining clauses.
    pub simplify: bool,
    /// Complete grids to rule out, each by a blocking clause.
    pub exclude: Vec<Grid>,
    /// How much to comment.
    pub comments: Comments,
    /// How long encoding and writing may take.
    pub timeout: Option<Duration>,
    /// Whether to leave out the rules, for someone who has clauses of their own for those.
    pub givens_only: bool,
}

/// A clause and the rule that it comes from, from [`Dimacs::clauses`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Clause {
    /// The literals, as DIMACS numbers.
    pub literals: Vec<i64>,
    /// What all clauses of its kind say, such as "each cell has a digit".
    pub family: String,
    /// What this one says, such as "r1c1 holds some digit".
    pub says: String,
    /// The position of its variant rule in [`Puzzle::rules`], if it comes from one.
    pub rule: Option<usize>,
}

impl AsRef<[i64]> for Clause {
    fn as_ref(&self) -> &[i64] {
        &self.literals
    }
}

/// A callback for each constraint to write. The id is `None` for a clause that simplification
/// derived.
type Visit<'a> = &'a mut dyn FnMut(Option<ConstraintId>, Constraint<'_>) -> io::Result<()>;

impl Dimacs {
    /// Writes the puzzle's formula.
    ///
    /// # Errors
    /// If the options do not fit the puzzle or the formula is too large, in which case nothing is
    /// written; or if time runs out or writing fails.
    pub fn write(&self, puzzle: &Puzzle, out: impl Write) -> Result<(), DimacsError> {
        let deadline = Deadline::new(self.timeout, None);
        let formula = self.formula(puzzle, &deadline)?;
        let written = self.write_formula(&formula, puzzle, &deadline, out);
        // A stop leaves the writing loop wrapped in an I/O error.
        written.map_err(|error| match error.downcast::<Stop>() {
            Ok(stop) => DimacsError::Stopped(stop),
            Err(error) => DimacsError::Io(error),
        })
    }

    /// The clauses that [`Dimacs::write`] would write, in the same order.
    ///
    /// # Errors
    /// If the options do not fit the puzzle, the formula is too large, or time runs out.
    pub fn clauses(&self, puzzle: &Puzzle) -> Result<Vec<Clause>, DimacsError> {
        let formula = self.formula(puzzle, &Deadline::new(self.timeout, None))?;
        let mut clauses = Vec::new();
        let numbers = self.numbers(puzzle)?;
        Contents::new(&formula, self.simplify).visit(&mut |id, constraint| {
            let origin = id.map(|id| formula.origin(id));
            let family = family_of(origin, puzzle);
            let rule = match origin {
                Some(Origin::Rule(index)) => Some(index),
                _ => None,
            };
            constraint.for_each_clause(|clause| {
                let literals = clause.iter().map(|&lit| numbers.of(lit)).collect();
                clauses.push(Clause {
                    literals,
                    family: family.clone(),
                    says: comment(&formula, puzzle, id, clause),
                    rule,
                });
            });
            Ok(())
        })?;
        for number in self.unused_numbers(&formula, numbers) {
            clauses.push(Clause {
                literals: vec![-number],
                family: "gaps".into(),
                says: gap(number),
                rule: None,
            });
        }
        Ok(clauses)
    }

    /// The literals alone of [`Dimacs::clauses`], which take far less time and memory.
    ///
    /// # Errors
    /// As for [`Dimacs::clauses`].
    pub fn literals(&self, puzzle: &Puzzle) -> Result<Vec<Vec<i64>>, DimacsError> {
        let formula = self.formula(puzzle, &Deadline::new(self.timeout, None))?;
        let numbers = self.numbers(puzzle)?;
        let mut clauses = Vec::new();
        Contents::new(&formula, self.simplify).visit(&mut |_, constraint| {
            constraint.for_each_clause(|clause| {
                clauses.push(clause.iter().map(|&lit| numbers.of(lit)).collect());
            });
            Ok(())
        })?;
        let unused = self.unused_numbers(&formula, numbers);
        clauses.extend(unused.into_iter().map(|number| vec![-number]));
        Ok(clauses)
    }

    fn numbers(&self, puzzle: &Puzzle) -> Result<Numbers, DimacsError> {
        let is_rcd = self.numbering == Numbering::Rcd && puzzle.shape().has_usual_digits();
        self.numbering.on(puzzle.shape()).map_err(|error| {
            if is_rcd { DimacsError::TooLargeForRcd } else { DimacsError::Numbering(error) }
        })
    }

    fn formula(&self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Formula, DimacsError> {
        let style = Style { at_most_one: self.at_most_one, ..self.encoding.into() };
        // A numbering that does not suit the grid is refused before any time goes into encoding.
        self.numbers(puzzle)?;
        let mut formula = if self.givens_only {
            with_facts(Formula::new(puzzle.domain(), style), puzzle)
        } else {
            encode(puzzle, style, Meter::until(deadline)).whole()?
        };
        for grid in &self.exclude {
            match Grid::with_shape(puzzle.shape(), grid.numbers()) {
                Ok(grid) if grid.is_complete() => formula.block(&grid, puzzle.givens()),
                _ => return Err(DimacsError::BadExclusion),
            }
        }
        Ok(formula)
    }

    /// Writes a formula that is already encoded, in this numbering and with these comments.
    pub(crate) fn write_formula(
        &self,
        formula: &Formula,
        puzzle: &Puzzle,
        deadline: &Deadline,
        out: impl Write,
    ) -> io::Result<()> {
        let out = &mut io::BufWriter::new(out);
        let numbers = self.numbers(puzzle).map_err(io::Error::other)?;
        let unused = self.unused_numbers(formula, numbers);
        let contents = Contents::new(formula, self.simplify);
        let mut clause_count = unused.len();
        contents.visit(&mut |_, constraint| {
            clause_count += constraint.clause_count();
            Ok(())
        })?;

        if self.comments != Comments::None {
            for line in self.preamble(formula, numbers) {
                for part in textwrap::wrap(&line, dimacs::MAX_COMMENT_LENGTH) {
                    dimacs::write_comment(out, &part)?;
                }
            }
        }
        if self.comments == Comments::Full {
            for (family, count) in contents.families(formula, puzzle)? {
                dimacs::write_comment(out, &format!("{count} of the clauses: {family}"))?;
            }
        }
        dimacs::write_header(out, last_number(formula, numbers), clause_count)?;
        let mut written = 0usize;
        contents.visit(&mut |id, constraint| {
            constraint.try_for_each_clause(|clause| {
                written += 1;
                if written.is_multiple_of(1 << 15) {
                    deadline.check().map_err(io::Error::other)?;
                }
                if self.comments == Comments::Full {
                    dimacs::write_comment(out, &comment(formula, puzzle, id, clause))?;
                }
                dimacs::write_clause(out, clause.iter().map(|&lit| numbers.of(lit)))
            })
        })?;
        for number in unused {
            if self.comments == Comments::Full {
                dimacs::write_comment(out, &gap(number))?;
            }
            dimacs::write_clause(out, [-number])?;
        }
        out.flush()
    }

    /// The variable numbers that no candidate uses. Each is fixed to false, or it would double the
    /// number of models.
    fn unused_numbers(&self, formula: &Formula, numbers: Numbers) -> Vec<i64> {
        if numbers.is_dense() || self.givens_only {
            return Vec::new();
        }
        let used: HashSet<i64> = formula.variables.all().map(|lit| numbers.of(lit)).collect();
        let last = last_number(formula, numbers).min(numbers.first_auxiliary - 1);
        (1..=last).filter(|number| !used.contains(number)).collect()
    }

    fn preamble(&self, formula: &Formula, numbers: Numbers) -> Vec<String> {
        let shape = formula.shape();
        let contents = if self.givens_only {
            "givens only".to_owned()
        } else {
            format!("{} encoding", self.encoding)
        };
        let board = match shape.layout() {
            Some(_) => format!("Sudoku on a {}", shape.noun()),
            None => format!("{}x{} Sudoku", shape.rows(), shape.columns()),
        };
        let numbering = match numbers.formula_in_words() {
            Some(rule) => format!("row r, column c, digit d is variable {rule}"),
            None => numbers.by_cells_in_words(),
        };
        let mut lines = vec![format!("{board} with {shape} boxes, {contents}"), numbering];
        if shape.grid_count() > 1 {
            lines.push(format!("the grids start at {}", Layout::Corners(shape.corners())));
        }
        let candidates = formula.candidates();
        if !shape.has_usual_digits() {
            lines.push(format!("the digits are {}", shape.all_digits().to_ranges()));
        }
        for layer in candidates.domain().layers {
            let [lowest, _] = layer.digits.ends();
            let first = numbers.of(candidates.holds(layer.last.moved_to(1, 1), lowest));
            lines.push(format!(
                "variables from {first} are the extra cells up to {}, each with digits {}",
                layer.last,
                layer.digits.to_ranges()
            ));
        }
        if formula.cnf().var_count() > candidates.count() {
            let of_extra_cells = candidates.count() - formula.variables.count();
            let first = numbers.first_auxiliary + of_extra_cells as i64;
            lines.push(format!("variables from {first} are auxiliary"));
        }
        if self.simplify {
            lines.push("simplified by unit propagation".to_owned());
        }
        lines
    }
}

/// The highest variable number in the file.
fn last_number(formula: &Formula, numbers: Numbers) -> i64 {
    let last = Var::new(formula.cnf().var_count() - 1).positive();
    formula.variables.all().chain([last]).map(|lit| numbers.of(lit)).max().unwrap_or(0)
}

fn family_of(origin: Option<Origin>, puzzle: &Puzzle) -> String {
    origin.map_or_else(|| "unit propagation".to_owned(), |origin| origin.family(puzzle))
}

fn gap(number: i64) -> String {
    format!("{number} stands for nothing")
}

fn comment(formula: &Formula, puzzle: &Puzzle, id: Option<ConstraintId>, clause: &[Lit]) -> String {
    let symbols = &Symbols::NUMBERS;
    match (id, clause) {
        (Some(id), _) => formula.describe(id, clause, puzzle, symbols),
        (None, [lit]) => {
            format!("propagation makes {} {}", formula.name(lit.var(), symbols), lit.is_positive())
        }
        (None, _) => "propagation reaches a contradiction".to_owned(),
    }
}

/// The clauses to write. They are visited twice, as the header must count them.
enum Contents<'a> {
    Whole(&'a Formula),
    Simplified(Propagator),
    Contradiction,
}

impl<'a> Contents<'a> {
    fn new(formula: &'a Formula, simplify: bool) -> Self {
        if !simplify {
            return Self::Whole(formula);
        }
        let mut state = Propagator::of(formula.cnf().clone());
        match state.start([]) {
            Ok(()) => Self::Simplified(state),
            Err(_conflict) => Self::Contradiction,
        }
    }

    /// Each family with its number of clauses, in the order of their first.
    fn families(&self, formula: &Formula, puzzle: &Puzzle) -> io::Result<Vec<(String, usize)>> {
        let mut families: Vec<(String, usize)> = Vec::new();
        self.visit(&mut |id, constraint| {
            let name = family_of(id.map(|id| formula.origin(id)), puzzle);
            match families.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += constraint.clause_count(),
                None => families.push((name, constraint.clause_count())),
            }
            Ok(())
        })?;
        Ok(families)
    }

    fn visit(&self, visit: Visit<'_>) -> io::Result<()> {
        match self {
            Self::Whole(formula) => {
                for (id, constraint) in formula.cnf().constraints() {
                    visit(Some(id), constraint)?;
                }
                Ok(())
            }
            Self::Contradiction => visit(None, Constraint::Clause(&[])),
            Self::Simplified(state) => {
                let mut fixed: Vec<Lit> = state.trail().iter().map(|&(lit, _)| lit).collect();
                fixed.sort();
                for lit in fixed {
                    visit(None, Constraint::Clause(&[lit]))?;
                }
                state.try_for_each_remaining(|id, constraint| visit(Some(id), constraint))
            }
        }
    }
}

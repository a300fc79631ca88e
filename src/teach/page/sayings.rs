//! Writes clauses for the scripts, each with what it says.
//!
//! Literals are DIMACS numbers. Many clauses say the same, so each *saying* is stored once, and a
//! clause is written as `[index of its saying, literals...]`.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::board::indices;
use crate::{
    draw::listed,
    encode::{DerivedSum, Origin, Source},
    puzzle::Cell,
    sat::{
        Constraint, ConstraintId, Lit, Var,
        search::{self, Antecedent},
    },
    teach::trace::Lesson,
};

/// The most literals that a catalogue holds.
const CATALOGUE_BUDGET: usize = 50_000;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Saying {
    words: String,
    kind: Kind,
    /// The cells of a variant rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// The words are what this one clause says.
    Clause,
    /// The words name a variant rule or a derived sum, of whose many clauses this is one.
    Rule,
    /// The words name a clause that the search has added.
    Added,
}

/// The sayings that are in use, each with its index.
pub(super) struct Sayings<'a> {
    lesson: &'a Lesson<'a>,
    indices: HashMap<Saying, usize>,
}

impl<'a> Sayings<'a> {
    pub fn new(lesson: &'a Lesson<'a>) -> Self {
        Self { lesson, indices: HashMap::new() }
    }

    /// A clause, or a whole group, of the formula.
    pub fn clause(&mut self, id: ConstraintId, lits: &[Lit]) -> Value {
        let Lesson { formula, puzzle, symbols, .. } = self.lesson;
        let described = || formula.describe(id, lits, puzzle, symbols);
        let of_rule = |words, cells: Vec<Cell>| Saying {
            words,
            kind: Kind::Rule,
            cells: indices(puzzle.shape(), cells),
        };
        let saying = match formula.origin(id) {
            Origin::Rule(index) if puzzle.rules()[index].kind().is_whole_grid() => {
                of_rule(puzzle.rules()[index].short_name(), Vec::new())
            }
            Origin::Rule(index) => {
                of_rule(described(), puzzle.rules()[index].named_cells().collect())
            }
            Origin::DerivedSum(index) => {
                let sum = formula.derived_sum(index);
                of_rule(self.derivation(sum), sum.equation.cells())
            }
            _ => Saying { words: described(), kind: Kind::Clause, cells: Vec::new() },
        };
        self.write(saying, lits)
    }

    /// A clause that the search has used.
    pub fn antecedent(&mut self, clause: &Antecedent) -> Value {
        if let search::Source::Formula(id) = clause.source {
            return self.clause(id, &clause.lits);
        }
        let words = self.lesson.source_words(clause);
        self.write(Saying { words, kind: Kind::Added, cells: Vec::new() }, &clause.lits)
    }

    fn derivation(&self, sum: &DerivedSum) -> String {
        let name = |source: &Source| match *source {
            Source::House(house) => house.to_string(),
            Source::Rule(index) => self.lesson.puzzle.rules()[index].short_name(),
        };
        let sources = listed(sum.sources.iter().map(name), "and");
        format!("{}, by the totals of {sources}", sum.equation)
    }

    fn write(&mut self, saying: Saying, lits: &[Lit]) -> Value {
        let unused = self.indices.len();
        let index = *self.indices.entry(saying).or_insert(unused);
        let numbers = lits.iter().map(|lit| lit.to_dimacs());
        [index as i64].into_iter().chain(numbers).collect()
    }

    pub fn into_json(self) -> Value {
        let mut sayings = Vec::from_iter(self.indices);
        sayings.sort_by_key(|&(_, index)| index);
        sayings.into_iter().map(|(saying, _)| json!(saying)).collect()
    }
}

impl Lesson<'_> {
    /// The constraints that contain a wanted variable: `clauses`, and `groups` of literals of which
    /// at most one is true. It says whether all of them were within the budget.
    pub(in crate::teach) fn catalogue(&self, is_wanted: impl Fn(Var) -> bool) -> Value {
        let cnf = self.formula.cnf();
        let mut chosen = Vec::from_iter(
            cnf.constraints()
                .filter(|&(id, _)| cnf.lits(id).iter().any(|lit| is_wanted(lit.var()))),
        );
        // If not all fit, it is the variant rules that are cut short.
        chosen.sort_by_key(|&(id, _)| {
            matches!(self.formula.origin(id), Origin::Rule(_) | Origin::DerivedSum(_))
        });
        let mut sayings = Sayings::new(self);
        let mut clauses = Vec::new();
        let mut groups = Vec::new();
        let mut literals = 0;
        for (id, constraint) in chosen {
            literals += cnf.lits(id).len();
            if literals > CATALOGUE_BUDGET {
                break;
            }
            match constraint {
                Constraint::Clause(lits) => clauses.push(sayings.clause(id, lits)),
                Constraint::AtMostOne(lits) => groups.push(sayings.clause(id, lits)),
            }
        }
        json!({
            "sayings": sayings.into_json(),
            "clauses": clauses,
            "groups": groups,
            "isWhole": literals <= CATALOGUE_BUDGET,
        })
    }
}

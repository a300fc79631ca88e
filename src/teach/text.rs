//! Writes a lesson as plain text for the terminal, with its prose wrapped to 80 columns.
//!
//! The text shows the families of clauses and then unit propagation. After that come either failed
//! literals and the SAT loop, or the teaching solver's search. A [`Focus`] chooses between a
//! summary, every step, and the story of one cell.

use std::{collections::BTreeSet, str::FromStr};

use super::{
    json::dimacs,
    trace::{Cause, Cited, Ending, Lesson, stop_as_opening, stop_in_words},
};
use crate::{
    draw::{counted, wrapped},
    encode::Numbering,
    named::UnknownName,
    puzzle::{Cell, Grid},
    sat::Lit,
};

/// How much of a lesson to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Focus {
    /// The first few steps of each stage.
    Summary,
    /// Every placement, failed literal and round.
    Everything,
    /// Why each candidate of one cell becomes true or false.
    Cell(Cell),
}

impl FromStr for Focus {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        if word.eq_ignore_ascii_case("summary") {
            return Ok(Self::Summary);
        }
        if word.eq_ignore_ascii_case("everything") {
            return Ok(Self::Everything);
        }
        word.parse().map(Self::Cell).map_err(|_| UnknownName {
            found: word.to_owned(),
            expected: "summary, everything, or a cell".to_owned(),
        })
    }
}

/// How many placements a summary shows.
const PLACEMENTS: usize = 4;
/// How many failed literals a summary shows.
const FAILURES: usize = 1;
/// How many links of a failed literal's chain a summary shows.
const LINKS: usize = 6;
/// How many rounds of the SAT loop a summary shows.
const ROUNDS: usize = 2;

impl Lesson<'_> {
    /// The lesson as plain text.
    pub fn to_text(&self, focus: Focus) -> String {
        self.to_text_with_advice(focus, "left out of this summary")
    }

    /// Like [`Lesson::to_text`]. Wherever a summary leaves steps out, `advice` follows their count
    /// in brackets, so that a front end can say how to see them.
    pub fn to_text_with_advice(&self, focus: Focus, advice: &str) -> String {
        let mut teller = Teller {
            lesson: self,
            numbers: self.step_numbers(),
            is_brief: focus == Focus::Summary,
            advice,
            out: String::new(),
        };
        if let Some(stop) = self.formula.stop() {
            let cause = stop_as_opening(stop);
            teller.paragraph(&format!(
                "{cause} while the rules were being encoded, so there is nothing to tell."
            ));
        } else if let Focus::Cell(cell) = focus {
            teller.cell(cell);
        } else {
            teller.clauses();
            teller.propagation();
            match &self.search {
                Some(_) if self.conflict.is_some() => {
                    teller.paragraph("That rests on no decision, so there is nothing to search.")
                }
                Some(search) => {
                    teller.heading(&format!("Search: {}", search.strategy.name().to_uppercase()));
                    teller.out += &self.tell_search(search, teller.is_brief, advice);
                }
                None => {
                    teller.probing();
                    teller.rounds();
                }
            }
        }
        teller.out
    }

    /// The number under which each step is told. Only placements and failed literals have one.
    fn step_numbers(&self) -> Vec<Option<usize>> {
        let mut numbers = Vec::with_capacity(self.steps.len());
        let mut count = 0;
        for step in &self.steps {
            let is_placement = self.placement(step.lit).is_some();
            let is_failure = matches!(step.cause, Cause::Failed { .. });
            if (is_placement || is_failure) && !self.is_clue(step) {
                count += 1;
                numbers.push(Some(count));
            } else {
                numbers.push(None);
            }
        }
        numbers
    }
}

struct Teller<'a> {
    lesson: &'a Lesson<'a>,
    /// The number under which each step is told. Clues and plain eliminations have none.
    numbers: Vec<Option<usize>>,
    is_brief: bool,
    /// What to say after the count of steps that are left out.
    advice: &'a str,
    out: String,
}

impl Teller<'_> {
    fn write(&mut self, label: &str, text: &str) {
        self.out += &wrapped(label, text);
    }

    fn paragraph(&mut self, text: &str) {
        self.write("", text);
    }

    fn heading(&mut self, title: &str) {
        self.out += &format!("\n{title}\n{}\n", "-".repeat(title.len()));
    }

    fn grid(&mut self, grid: &Grid) {
        let Lesson { puzzle, symbols, .. } = self.lesson;
        self.out += &puzzle.frame(|cell| grid.spell(cell, symbols), |_, text| text);
    }

    /// How many items to show, of a list that a summary cuts to this limit.
    fn shown(&self, limit: usize) -> usize {
        if self.is_brief { limit } else { usize::MAX }
    }

    fn clauses(&mut self) {
        let lesson = self.lesson;
        let cnf = lesson.formula.cnf();
        let candidates = lesson.formula.variables().count();
        self.grid(lesson.puzzle.givens());
        self.heading(&format!("Clauses: the {} encoding", lesson.encoding.name()));
        let auxiliary = match cnf.var_count() - candidates {
            0 => String::new(),
            more => format!(
                " Another {more} are auxiliary; their meanings stand in square brackets, \
                 or name a triad."
            ),
        };
        let dense = Numbering::Dense.on(lesson.puzzle.shape()).expect("it suits any board");
        let rule = match dense.formula_in_words() {
            Some(formula) => format!("row r, column c and digit d are variable {formula}"),
            None => dense.by_cells_in_words(),
        };
        self.paragraph(&format!(
            "{candidates} variables each say that a cell holds a digit: {rule}.{auxiliary}"
        ));
        for family in lesson.families() {
            self.write(&format!("{:>7}  ", family.count), &family.name);
            let words = lesson.words(&family.example);
            let numbers = dimacs(&family.example.lits);
            self.write("           ", &format!("such as \"{words}\": {numbers}"));
        }
        self.write(&format!("{:>7}  ", cnf.clause_count()), "clauses in all");
    }

    fn propagation(&mut self) {
        let lesson = self.lesson;
        self.heading("Unit propagation");
        let end = lesson.propagated();
        let told: Vec<usize> = (0..end).filter(|&step| self.numbers[step].is_some()).collect();
        for &step in told.iter().take(self.shown(PLACEMENTS)) {
            self.step(step);
        }
        self.omitted(told.len(), PLACEMENTS, "more placement");
        let placed = counted(told.len(), "placement");
        if lesson.stalled_after.is_some() {
            let open = counted(lesson.open_after(end), "cell");
            self.paragraph(&format!(
                "Propagation stalls after {placed}, with {open} open: no clause is unit."
            ));
        } else if let Some(conflict) = &lesson.conflict {
            self.contradiction(conflict);
        } else {
            self.paragraph(&format!("Propagation fills the grid in {placed}."));
        }
    }

    fn probing(&mut self) {
        let lesson = self.lesson;
        let Some(start) = lesson.stalled_after else { return };
        self.heading("Failed literals");
        let is_failure = |step: &usize| matches!(lesson.steps[*step].cause, Cause::Failed { .. });
        let told: Vec<usize> =
            (start..lesson.steps.len()).filter(|&step| self.numbers[step].is_some()).collect();
        for &step in told.iter().take(self.shown(FAILURES)) {
            self.step(step);
        }
        let failures = told.iter().copied().filter(is_failure).count();
        self.omitted(failures, FAILURES, "more failed literal");
        let after = format!("After {}", counted(failures, "failed literal"));
        let open = lesson.open_after(lesson.steps.len());
        if let Some(conflict) = &lesson.conflict {
            self.contradiction(conflict);
        } else if open == 0 {
            self.paragraph(&format!("{after}, propagation fills the grid."));
        } else if let Some(stop) = &lesson.stop {
            self.paragraph(&format!("{after}, {}.", stop_in_words(stop)));
        } else if failures == 0 {
            self.paragraph(
                "No candidate leads propagation to a contradiction. Only search can go on.",
            );
        } else {
            self.paragraph(&format!("{after}, no more fail, and {open} cells stay open."));
        }
    }

    fn rounds(&mut self) {
        let lesson = self.lesson;
        self.heading("The SAT loop");
        for (number, round) in (1..).zip(&lesson.rounds).take(self.shown(ROUNDS)) {
            self.paragraph(&format!("Round {number} has a model:"));
            self.grid(&round.model);
            let key: Vec<String> =
                round.blocking_clause.iter().map(|&lit| lesson.say(!lit)).collect();
            if key.is_empty() {
                self.paragraph(
                    "Propagation found all of it, so its blocking clause is the empty clause:",
                );
            } else {
                let key = key.join(" and ");
                self.paragraph(&format!(
                    "Propagation finds all of it from {key}, so a blocking clause forbids that:"
                ));
            }
            self.write("        clause   ", &dimacs(&round.blocking_clause));
        }
        self.omitted(lesson.rounds.len(), ROUNDS, "more round");
        let found = lesson.rounds.len();
        let next = lesson.rounds.len() + 1;
        let text = match &lesson.ending {
            Ending::Refuted if found == 0 => {
                "Round 1 refutes the formula: there is no solution.".to_owned()
            }
            Ending::Refuted => format!(
                "Round {next} refutes the formula: there is no other model. \
                 The puzzle has exactly {}.",
                counted(found, "solution")
            ),
            Ending::MoreModels(_) => format!(
                "Round {next} has a model too, and the loop would go on. \
                 The puzzle has more than {found} solutions."
            ),
            Ending::Stopped(stop) => {
                format!("{} in round {next}, so the lesson is incomplete.", stop_as_opening(stop))
            }
        };
        self.paragraph(&text);
    }

    fn cell(&mut self, cell: Cell) {
        let lesson = self.lesson;
        if let Err(outside) = lesson.puzzle.shape().check_cell(cell) {
            return self.paragraph(&format!("{outside}, so there is nothing to tell."));
        }
        let variables = lesson.formula.variables();
        let digits = lesson.puzzle.shape().all_digits();
        let mut lits: Vec<Lit> = digits.iter().map(|digit| variables.holds(cell, digit)).collect();
        lits.sort_by_key(|&lit| lesson.step_of(lit).unwrap_or(usize::MAX));
        self.paragraph(&format!(
            "{cell} under the {} encoding, in the order that its variables are set:",
            lesson.encoding.name()
        ));
        for lit in lits {
            match lesson.step_of(lit) {
                Some(step) => self.step(step),
                None => self.write(
                    "      ",
                    &format!("{} (variable {}) stays open", lesson.say(lit), lit.to_dimacs()),
                ),
            }
        }
        if let Some(conflict) = &lesson.conflict {
            self.contradiction(conflict);
        }
    }

    fn omitted(&mut self, total: usize, limit: usize, thing: &str) {
        if self.is_brief && total > limit {
            let more = counted(total - limit, thing);
            self.write("      ", &format!("... and {more} ({})", self.advice));
        }
    }

    fn step(&mut self, index: usize) {
        let lesson = self.lesson;
        let step = &lesson.steps[index];
        let label = self.numbers[index].map_or(" ".repeat(6), |number| format!("{number:>4}. "));
        let said = lesson.say(step.lit);
        match &step.cause {
            Cause::Unit(clause) => {
                self.write(&label, &format!("{said}, as {}", lesson.words(clause)));
                self.clause(clause, Some(step.lit));
            }
            Cause::Failed { chain, conflict } => {
                self.write(&label, &format!("{said}, for suppose {}:", lesson.say(!step.lit)));
                self.failure(chain, conflict);
            }
        }
    }

    /// Tells the placements that follow from a failed literal, and the clause that they make false.
    fn failure(&mut self, chain: &[(Lit, Cited)], conflict: &Cited) {
        let lesson = self.lesson;
        let links: Vec<_> =
            chain.iter().filter(|(lit, _)| lesson.placement(*lit).is_some()).collect();
        for (lit, clause) in links.iter().take(self.shown(LINKS)) {
            let text = format!("{}, as {}", lesson.say(*lit), lesson.words(clause));
            self.write("        then ", &text);
        }
        if links.len() > self.shown(LINKS) {
            self.write("        then ", &counted(links.len() - LINKS, "more placement"));
        }
        let words = lesson.words(conflict);
        let numbers = dimacs(&conflict.lits);
        self.write("        but  ", &format!("{words}, and that clause is now false: {numbers}"));
    }

    fn contradiction(&mut self, conflict: &Cited) {
        self.paragraph(&format!(
            "Contradiction: {}, but that clause is now false.",
            self.lesson.words(conflict)
        ));
        self.clause(conflict, None);
    }

    /// Writes the clause in DIMACS, and then the clues and numbered steps that made its other
    /// literals false. Steps without a number are traced back to their own causes.
    fn clause(&mut self, clause: &Cited, unit: Option<Lit>) {
        let lesson = self.lesson;
        self.write("        clause   ", &dimacs(&clause.lits));
        let mut pending: Vec<usize> = clause
            .lits
            .iter()
            .filter(|&&lit| Some(lit) != unit)
            .filter_map(|&lit| lesson.step_of(lit))
            .collect();
        let mut visited = BTreeSet::new();
        let mut sources = BTreeSet::new();
        while let Some(index) = pending.pop() {
            if !visited.insert(index) {
                continue;
            }
            let step = &lesson.steps[index];
            if let Cause::Unit(earlier) = &step.cause
                && self.numbers[index].is_none()
                && earlier.lits.len() > 1
            {
                pending.extend(earlier.lits.iter().filter_map(|&lit| lesson.step_of(lit)));
            } else if lesson.formula.variables().candidate(step.lit.var()).is_some() {
                // Only candidates are listed. A unit clause on an auxiliary variable is a detail of
                // the encoding.
                sources.insert(index);
            }
        }
        let name = |&index: &usize| {
            let said = lesson.say(lesson.steps[index].lit);
            match self.numbers[index] {
                Some(number) => format!("{said} (step {number})"),
                None => said,
            }
        };
        let names: Vec<String> = sources.iter().map(name).collect();
        if !names.is_empty() {
            self.write("        after    ", &names.join(", "));
        }
    }
}

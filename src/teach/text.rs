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
    named::UnknownName,
    puzzle::Cell,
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
        let named = [("summary", Self::Summary), ("everything", Self::Everything)];
        let named = named
            .into_iter()
            .find_map(|(name, focus)| name.eq_ignore_ascii_case(word).then_some(focus));
        let unknown = || UnknownName {
            found: word.to_owned(),
            expected: "summary, everything, or a cell".to_owned(),
        };
        named.or(word.parse().ok().map(Self::Cell)).ok_or_else(unknown)
    }
}

/// How many placements, failed literals, links of a chain and rounds a summary shows.
const PLACEMENTS: usize = 4;
const FAILURES: usize = 1;
const LINKS: usize = 6;
const ROUNDS: usize = 2;

impl Lesson<'_> {
    /// The lesson as plain text.
    ///
    /// # Panics
    /// If the focus is on a cell outside the grid.
    pub fn to_text(&self, focus: Focus) -> String {
        self.to_text_with_advice(focus, "left out of this summary")
    }

    /// Like [`Lesson::to_text`]. Wherever a summary leaves steps out, `advice` follows their count
    /// in brackets, so that a front end can say how to see them.
    ///
    /// # Panics
    /// If the focus is on a cell outside the grid.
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

    fn shown(&self, limit: usize) -> usize {
        if self.is_brief { limit } else { usize::MAX }
    }

    fn clauses(&mut self) {
        let lesson = self.lesson;
        let cnf = lesson.formula.cnf();
        let candidates = lesson.formula.variables().count();
        let size = lesson.puzzle.shape().size();
        self.out += &lesson
            .puzzle
            .frame(|cell| lesson.puzzle.givens().spell(cell, lesson.symbols), |_, text| text);
        self.heading(&format!("Clauses: the {} encoding", lesson.encoding.name()));
        let auxiliary = match cnf.var_count() - candidates {
            0 => String::new(),
            more => format!(
                " Another {more} are auxiliary; their meanings stand in square brackets, or name a triad."
            ),
        };
        let rule = format!(
            "row r, column c and digit d are variable {}(r-1) + {size}(c-1) + d",
            size * size
        );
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
        let end = lesson.stalled_after.unwrap_or(lesson.steps.len());
        let told: Vec<usize> = (0..end).filter(|&step| self.numbers[step].is_some()).collect();
        told.iter().take(self.shown(PLACEMENTS)).for_each(|&step| self.step(step));
        self.omitted(told.len(), PLACEMENTS, "more placement");
        match (lesson.stalled_after, &lesson.conflict) {
            (Some(_), _) => {
                let open = counted(lesson.open_after(end), "cell");
                let placed = counted(told.len(), "placement");
                self.paragraph(&format!(
                    "Propagation stalls after {placed}, with {open} open: no clause is unit."
                ));
            }
            (None, Some(conflict)) => self.contradiction(conflict),
            (None, None) => self.paragraph(&format!(
                "Propagation fills the grid in {}.",
                counted(told.len(), "placement")
            )),
        }
    }

    fn probing(&mut self) {
        let lesson = self.lesson;
        let Some(start) = lesson.stalled_after else { return };
        self.heading("Failed literals");
        let is_failure = |step: &usize| matches!(lesson.steps[*step].cause, Cause::Failed { .. });
        let told: Vec<usize> =
            (start..lesson.steps.len()).filter(|&step| self.numbers[step].is_some()).collect();
        told.iter().take(self.shown(FAILURES)).for_each(|&step| self.step(step));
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
            self.out += &lesson
                .puzzle
                .frame(|cell| round.model.spell(cell, lesson.symbols), |_, text| text);
            let key: Vec<String> =
                round.blocking_clause.iter().map(|&lit| lesson.say(!lit)).collect();
            let text = match key.len() {
                0 => "Propagation found all of it, so its blocking clause is the empty clause:"
                    .to_owned(),
                _ => format!(
                    "Propagation finds all of it from {}, so a blocking clause forbids that:",
                    key.join(" and ")
                ),
            };
            self.paragraph(&text);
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
        let variables = lesson.formula.variables();
        let lits =
            lesson.puzzle.shape().all_digits().iter().map(|digit| variables.holds(cell, digit));
        let mut lits: Vec<Lit> = lits.collect();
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
        lesson.conflict.iter().for_each(|conflict| self.contradiction(conflict));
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
        match &step.cause {
            Cause::Unit(clause) => {
                self.write(
                    &label,
                    &format!("{}, as {}", lesson.say(step.lit), lesson.words(clause)),
                );
                self.clause(clause, Some(step.lit));
            }
            Cause::Failed { chain, conflict } => {
                self.write(
                    &label,
                    &format!("{}, for suppose {}:", lesson.say(step.lit), lesson.say(!step.lit)),
                );
                let links: Vec<_> =
                    chain.iter().filter(|(lit, _)| lesson.placement(*lit).is_some()).collect();
                for (lit, clause) in links.iter().take(self.shown(LINKS)) {
                    self.write(
                        "        then ",
                        &format!("{}, as {}", lesson.say(*lit), lesson.words(clause)),
                    );
                }
                if links.len() > self.shown(LINKS) {
                    self.write("        then ", &counted(links.len() - LINKS, "more placement"));
                }
                let words = lesson.words(conflict);
                let numbers = dimacs(&conflict.lits);
                self.write(
                    "        but  ",
                    &format!("{words}, and that clause is now false: {numbers}"),
                );
            }
        }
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
            let step = &lesson.steps[index];
            match &step.cause {
                _ if !visited.insert(index) => {}
                Cause::Unit(earlier) if self.numbers[index].is_none() && earlier.lits.len() > 1 => {
                    pending.extend(earlier.lits.iter().filter_map(|&lit| lesson.step_of(lit)));
                }
                // A unit clause on an auxiliary variable is a detail of the encoding, and is not
                // listed.
                _ if lesson.formula.variables().candidate(step.lit.var()).is_none() => {}
                _ => _ = sources.insert(index),
            }
        }
        let name = |&index: &usize| {
            let said = lesson.say(lesson.steps[index].lit);
            self.numbers[index].map_or(said.clone(), |number| format!("{said} (step {number})"))
        };
        if !sources.is_empty() {
            self.write(
                "        after    ",
                &sources.iter().map(name).collect::<Vec<_>>().join(", "),
            );
        }
    }
}

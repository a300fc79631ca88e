//! The results of `solve`, `check` and `count`, and how they are printed.
//!
//! If the input states a solution of its own, as data sets often do, `solve` and `check` also
//! report whether it is right.

use serde::{Serialize, Serializer};

use super::joined;
use crate::{
    format::Record,
    puzzle::{Grid, Puzzle, Symbols, Verdict},
    report::advice,
    report::{Format, Status, gist::Gist, outcome::Outcome, page::Page, plain::Plain},
    sat::Stop,
    solve::{Answer, Count, Solver},
};

/// Checks the solution that the record states. Returns `None` if it states none, `Some(None)` if it
/// is right, and otherwise what is wrong. A grid equal to `known`, a solution already found, needs
/// no check.
///
/// With extra cells this takes a search, and the result is also `None` if time runs out.
#[inline(always)]
fn judge_stated(solver: &Solver, record: &Record, known: Option<&Grid>) -> Option<Option<String>> {
    Some(match record.stated_solution()? {
        Ok(grid) if Some(&grid) == known => None,
        Ok(grid) => (solver.judge(record.puzzle().ok()?, &grid).ok()?.err())
            .map(|why| format!("the stated solution is wrong: {}", why.describe(record.symbols()))),
        Err(error) => {
            let problem = advice::advised(error.message(), error.remedies());
            Some(format!("the stated solution cannot be read: {problem}"))
        }
    })
}

/// What `solve` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// The first that was found. It serialises as the list `solutions`.
    #[serde(rename = "solutions", serialize_with = "as_list")]
    pub solution: Option<Grid>,
    /// `false` if work stopped early.
    pub complete: bool,
    /// Why work stopped early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// What is wrong with the input's own solution.
    #[serde(skip)]
    pub stated_fault: Option<String>,
    /// Whether the input states a solution, and it is a right one.
    #[serde(skip)]
    is_stated: bool,
}

fn as_list<S: Serializer>(solution: &Option<Grid>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(solution)
}

impl Solved {
    /// The answer for a record's puzzle. If the record states a solution, that is checked too.
    #[inline]
    pub fn new(solver: &Solver, mut answer: Answer, record: &Record) -> Self {
        let solved = Self::taken_from(solver, &mut answer, record);
        Self { verdict: record.whole_verdict(solved.verdict), ..solved }
    }

    /// Like `new`, but with the verdict by the rules that were applied. It takes only the solution
    /// out of the answer, since moving whole answers is measurably slower on large files.
    #[inline]
    pub(crate) fn taken_from(solver: &Solver, answer: &mut Answer, record: &Record) -> Self {
        let verdict = answer.verdict();
        let stated = judge_stated(solver, record, answer.solution());
        Self {
            verdict,
            solution: answer.first.take(),
            complete: verdict != Verdict::Unknown,
            stop: answer.stop().cloned(),
            is_stated: stated == Some(None),
            stated_fault: stated.flatten(),
        }
    }
}

impl Outcome for Solved {
    const COLUMNS: &str = "verdict solutions complete";

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        if self.verdict == Verdict::Unique && self.is_stated {
            Gist::StatedSolution
        } else {
            Gist::Verdict(self.verdict)
        }
    }

    #[inline]
    fn write_plain(&self, page: &mut Page<'_>, puzzle: &Puzzle) -> bool {
        page.write_plain(
            puzzle,
            &[
                ("verdict", Plain::Word(self.verdict.name())),
                ("solutions", Plain::Grids(self.solution.as_slice())),
                ("complete", Plain::Flag(self.complete)),
            ],
        )
    }

    fn cells(&self, symbols: &Symbols) -> Vec<String> {
        let solution = self.solution.as_ref().map(|grid| grid.to_line(symbols));
        vec![self.verdict.to_string(), solution.unwrap_or_default(), self.complete.to_string()]
    }

    #[inline]
    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.count_verdict(self.verdict);
        page.raise(Status::unless_solvable(self.verdict));
        match self.verdict {
            Verdict::Unique => {}
            Verdict::Multiple if page.is_partial() => {}
            Verdict::Multiple => page.warn("this is one of several solutions; --all lists them"),
            Verdict::None => page.note_no_solution(puzzle),
            Verdict::Unknown => {}
        }
        match &self.stop {
            Some(stop) if self.solution.is_some() => {
                page.stopped(stop, "so there may be other solutions")
            }
            Some(stop) => page.stopped(stop, "and no solution was found so far"),
            None => {}
        }
        self.stated_fault.as_ref().inspect(|fault| page.warn(fault));
    }

    #[inline]
    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        match &self.solution {
            Some(solution) => page.grid(puzzle, solution),
            None => page.no_grid(self.verdict.name()),
        }
    }
}

/// What `check` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// Whether the input's own solution solves the puzzle, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated_solution_ok: Option<bool>,
    /// Those that were found: two if there are several.
    pub solutions: Vec<Grid>,
    /// `false` if work stopped early.
    pub complete: bool,
    /// Why work stopped early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// How many digits are given.
    pub givens: usize,
    /// What is wrong with the input's own solution.
    #[serde(skip)]
    pub stated_fault: Option<String>,
}

impl Checked {
    /// The answer for a record's puzzle. If the record states a solution, that is checked too.
    pub fn new(solver: &Solver, answer: &Answer, record: &Record) -> Self {
        Self {
            verdict: record.whole_verdict(answer.verdict()),
            ..Self::by_rules_applied(solver, answer, record)
        }
    }

    pub(crate) fn by_rules_applied(solver: &Solver, answer: &Answer, record: &Record) -> Self {
        let givens = record
            .puzzle()
            .map_or(0, |puzzle| puzzle.shape().cell_count() - puzzle.givens().open_count());
        Self {
            solutions: answer.solutions().cloned().collect(),
            givens,
            ..Self::without_solutions(
                solver,
                answer.stop().cloned().map_or(Ok(answer.verdict()), Err),
                record,
            )
        }
    }

    /// For the formats that print neither the solutions nor the number of givens.
    #[inline]
    pub(crate) fn without_solutions(
        solver: &Solver,
        found: Result<Verdict, Stop>,
        record: &Record,
    ) -> Self {
        let verdict = *found.as_ref().unwrap_or(&Verdict::Unknown);
        let complete = found.is_ok();
        let stop = found.err();
        let stated = judge_stated(solver, record, None);
        let stated_solution_ok = stated.as_ref().map(Option::is_none);
        Self {
            verdict,
            stated_solution_ok,
            solutions: Vec::new(),
            complete,
            stop,
            givens: 0,
            stated_fault: stated.flatten(),
        }
    }
}

impl Outcome for Checked {
    const COLUMNS: &str = "verdict stated_solution_ok solutions complete error warnings givens";

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict)
    }

    fn words_its_gist(&self) -> bool {
        true
    }

    #[inline]
    fn write_plain(&self, page: &mut Page<'_>, puzzle: &Puzzle) -> bool {
        page.write_plain(
            puzzle,
            &[
                ("verdict", Plain::Word(self.verdict.name())),
                ("stated_solution_ok", self.stated_solution_ok.map_or(Plain::Absent, Plain::Flag)),
                ("solutions", Plain::Grids(&self.solutions)),
                ("complete", Plain::Flag(self.complete)),
                ("givens", Plain::Number(self.givens as u64)),
            ],
        )
    }

    fn cells(&self, symbols: &Symbols) -> Vec<String> {
        let solutions = joined(self.solutions.iter().map(|grid| grid.to_line(symbols)), " ");
        vec![
            self.verdict.to_string(),
            joined(self.stated_solution_ok, ""),
            solutions,
            self.complete.to_string(),
            self.givens.to_string(),
        ]
    }

    #[inline]
    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.count_verdict(self.verdict);
        page.totals.stated_solutions += u64::from(self.stated_solution_ok.is_some());
        page.raise(Status::unless_unique(self.verdict));
        if let Some(stop) = &self.stop {
            page.stopped(stop, "so the verdict is unknown");
        } else if self.verdict == Verdict::None {
            page.note_no_solution(puzzle);
        }
        if let Some(fault) = &self.stated_fault {
            page.totals.wrong_solutions += 1;
            page.raise(Status::Negative);
            page.warn(fault);
        }
    }

    #[inline]
    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        if page.format() != Format::Line {
            return if page.is_partial() {
                page.write_gist(self.gist())
            } else {
                page.line(self.verdict.name())
            };
        }
        page.out.extend_from_slice(page.whole_verdict(self.verdict).name().as_bytes());
        page.out.push(b'\t');
        page.grid(puzzle, puzzle.givens());
        page.warn_of_losses(puzzle);
    }
}

impl Outcome for Count {
    const COLUMNS: &str = "count complete";

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(match (self.found, self.complete) {
            (2.., _) => Verdict::Multiple,
            (1, true) => Verdict::Unique,
            (0, true) => Verdict::None,
            (_, false) => Verdict::Unknown,
        })
    }

    #[inline]
    fn write_plain(&self, page: &mut Page<'_>, puzzle: &Puzzle) -> bool {
        page.write_plain(
            puzzle,
            &[("count", Plain::Number(self.found)), ("complete", Plain::Flag(self.complete))],
        )
    }

    fn cells(&self, _: &Symbols) -> Vec<String> {
        vec![self.found.to_string(), self.complete.to_string()]
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        if let Some(stop) = &self.stop {
            page.stopped(stop, "so there may be more");
        } else if self.found == 0 {
            page.note_no_solution(puzzle);
        }
    }

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        page.line(&self.to_string());
    }
}

//! Prints the results of `solve`, `check` and `count`.
//!
//! If the input states a solution of its own, as data sets often do, `solve` and `check` also
//! report whether it is right.

use satdoku::{
    Answer, Grid, Puzzle, Record, Solver, Stop, Symbols, Verdict, internal::Stated, report::Count,
};

use crate::cli::{
    advice,
    print::{Field, Format, Gist, Heading, Outcome, Page},
    status::Status,
};

/// An error comes without its place, which the page adds to each warning.
#[inline(always)]
fn judge_stated(solver: &Solver, record: &Record, known: Option<&Grid>) -> Stated {
    Stated::judge(solver, record, known, |error| advice::advised(error.message(), error.remedies()))
}

/// An answer as `solve` prints it, with only its first solution.
pub struct Solved<'a> {
    answer: &'a Answer,
    stated: Stated,
}

impl<'a> Solved<'a> {
    #[inline]
    pub fn new(answer: &'a Answer, record: &Record, solver: &Solver) -> Self {
        Self { answer, stated: judge_stated(solver, record, answer.solution()) }
    }
}

impl Outcome for Solved<'_> {
    const HEADING: Heading = Heading::of(&["verdict", "solutions", "complete"]);
    const IS_PLAIN: bool = true;

    #[inline]
    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        [
            Field::Word(self.answer.verdict().name()),
            Field::Grids([self.answer.solution(), None]),
            Field::Flag(self.answer.stop().is_none()),
        ]
    }

    #[inline]
    fn stop(&self) -> Option<&Stop> {
        self.answer.stop()
    }

    fn gist(&self) -> Gist {
        match (self.answer.verdict(), &self.stated) {
            (Verdict::Unique, Stated::Right) => Gist::StatedSolution,
            (verdict, _) => Gist::Verdict(verdict),
        }
    }

    #[inline]
    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        let verdict = self.answer.verdict();
        page.count_verdict(verdict);
        page.raise(Status::unless_solvable(verdict));
        if verdict == Verdict::Multiple && !page.is_partial() {
            page.warn("this is one of several solutions; --all lists them");
        } else if verdict == Verdict::None {
            page.note_no_solution(puzzle);
        }
        match (self.answer.stop(), self.answer.solution()) {
            (Some(stop), Some(_)) => page.stopped(stop, "so there may be other solutions"),
            (Some(stop), None) => page.stopped(stop, "and no solution was found so far"),
            (None, _) => {}
        }
        if let Some(fault) = self.stated.fault() {
            page.warn(fault);
        }
    }

    #[inline]
    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        match self.answer.solution() {
            Some(solution) => page.grid(puzzle, solution),
            None => page.no_grid(self.answer.verdict().name()),
        }
    }
}

/// An answer as `check` prints it.
pub struct Checked<'a> {
    found: Result<Verdict, &'a Stop>,
    solutions: [Option<&'a Grid>; 2],
    puzzle: &'a Puzzle,
    stated: Stated,
}

impl<'a> Checked<'a> {
    #[inline]
    pub fn new(answer: &'a Answer, puzzle: &'a Puzzle, record: &Record, solver: &Solver) -> Self {
        let found = answer.stop().map_or(Ok(answer.verdict()), Err);
        let solutions = [answer.solution(), answer.solutions().nth(1)];
        Self { solutions, ..Self::without_solutions(found, puzzle, record, solver) }
    }

    /// For the formats that print only the verdict.
    #[inline]
    pub fn without_solutions(
        found: Result<Verdict, &'a Stop>,
        puzzle: &'a Puzzle,
        record: &Record,
        solver: &Solver,
    ) -> Self {
        Self { found, solutions: [None, None], puzzle, stated: judge_stated(solver, record, None) }
    }

    #[inline]
    fn verdict(&self) -> Verdict {
        self.found.unwrap_or(Verdict::Unknown)
    }
}

impl Outcome for Checked<'_> {
    const HEADING: Heading = Heading {
        names: &["verdict", "stated_solution_ok", "solutions", "complete", "givens"],
        later: 1,
    };
    const IS_PLAIN: bool = true;
    const TELLS_OF_UNAPPLIED: bool = true;

    #[inline]
    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        let is_stated_right = self.stated.is_right().map_or(Field::Absent, Field::Flag);
        let givens = self.puzzle.givens().filled_count();
        [
            Field::Word(self.verdict().name()),
            is_stated_right,
            Field::Grids(self.solutions),
            Field::Flag(self.found.is_ok()),
            Field::Number(givens as u64),
        ]
    }

    #[inline]
    fn stop(&self) -> Option<&Stop> {
        self.found.err()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict())
    }

    #[inline]
    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.count_verdict(self.verdict());
        page.raise(Status::unless_unique(self.verdict()));
        match self.found {
            Err(stop) => page.stopped(stop, "so the verdict is unknown"),
            Ok(Verdict::None) => page.note_no_solution(puzzle),
            Ok(_) => {}
        }
        match &self.stated {
            Stated::Unjudged => {}
            Stated::Right => page.totals.stated_solutions += 1,
            Stated::Wrong(fault) => {
                page.totals.stated_solutions += 1;
                page.totals.wrong_solutions += 1;
                page.raise(Status::Negative);
                page.warn(fault);
            }
        }
    }

    #[inline]
    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        if page.format() == Format::Line {
            page.write(page.whole_verdict(self.verdict()).name());
            page.write("\t");
            page.grid(puzzle, puzzle.givens());
            page.warn_of_losses(puzzle);
        } else if page.is_partial() {
            page.write_gist(self.gist());
        } else {
            page.line(self.verdict().name());
        }
    }
}

impl Outcome for Count {
    const HEADING: Heading = Heading::of(&["count", "complete"]);
    const IS_PLAIN: bool = true;

    #[inline]
    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        [Field::Number(self.found), Field::Flag(self.complete)]
    }

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict())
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

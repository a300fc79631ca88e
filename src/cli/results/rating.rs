//! Prints the result of `rate`, and the solution and rating that `generate` adds in JSON and CSV.

use satdoku::{
    Answer, Puzzle, Solver, Stop, Symbols, Verdict,
    report::{NoHint, Rating},
};

use crate::cli::{
    print::{Field, Gist, Heading, Outcome, Page},
    status::Status,
};

const SEVERAL: &str = "the puzzle has several solutions, so no path leads to one; \
                       `satdoku diagnose` tells what to add";

/// A puzzle's rating, or why it has none.
pub type Rated = Result<Rating, NoHint>;

fn verdict(rated: &Rated) -> Verdict {
    match rated {
        Ok(_) => Verdict::Unique,
        Err(NoHint::NotUnique(verdict)) => *verdict,
        Err(_) => Verdict::Unknown,
    }
}

/// The rating and its difficulty.
fn rating_fields(rated: &Rated) -> [Field<'_>; 2] {
    match *rated {
        Ok(rating) => [Field::Rating(rating), Field::Word(rating.difficulty().name())],
        Err(_) => [Field::Null, Field::Null],
    }
}

impl Outcome for Rated {
    const HEADING: Heading = Heading::of(&["verdict", "rating", "difficulty", "complete"]);

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        let [rating, difficulty] = rating_fields(self);
        let verdict = Field::Word(verdict(self).name());
        [verdict, rating, difficulty, Field::Flag(self.is_ok())]
    }

    fn stop(&self) -> Option<&Stop> {
        match self {
            Err(NoHint::Stopped(stop)) => Some(stop),
            _ => None,
        }
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(verdict(self))
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.raise(Status::unless_unique(verdict(self)));
        match verdict(self) {
            Verdict::None => page.note_no_solution(puzzle),
            Verdict::Multiple if !page.layout.several && !page.is_partial() => page.note(SEVERAL),
            _ => {}
        }
        if let Some(stop) = self.stop() {
            page.stopped(stop, "so there is no rating");
        }
    }

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        match self {
            Ok(rating) => page.line(&format!("{rating} {}", rating.difficulty())),
            Err(NoHint::NotUnique(verdict)) => page.line(page.whole_verdict(*verdict).name()),
            Err(_) => page.line(Verdict::Unknown.name()),
        }
    }
}

/// What `generate` tells about a puzzle, in the formats that have fields.
pub struct Generated {
    answer: Answer,
    rated: Rated,
}

impl Generated {
    pub fn new(solver: &Solver, puzzle: &Puzzle) -> Self {
        let answer = solver.check(puzzle);
        let rated = solver.rate_checked(puzzle, &answer);
        Self { answer, rated }
    }
}

impl Outcome for Generated {
    const HEADING: Heading =
        Heading { names: &["verdict", "solution", "rating", "difficulty"], later: 3 };

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        let answer = &self.answer;
        let [rating, difficulty] = rating_fields(&self.rated);
        if let Verdict::Multiple | Verdict::None = answer.verdict() {
            return [Field::Word(answer.verdict().name()), Field::Null, rating, difficulty];
        }
        [Field::Absent, answer.solution().map_or(Field::Null, Field::Grid), rating, difficulty]
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        if let Some(stop) = self.rated.stop() {
            page.warn(&format!("the puzzle was not rated, as {stop}"));
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.puzzle(puzzle);
    }
}

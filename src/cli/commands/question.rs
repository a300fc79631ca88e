//! The questions that a command can ask of every puzzle in the input, and the call to the library
//! that answers each.

use satdoku::{
    Batch, Level, Puzzle, Setter,
    report::{Count, Forced, NoHint},
    setting::{Attempt, ClueKind, MinimizeError, Removable, Symmetry},
};

use crate::cli::{
    print::{Format, Heading, Outcome, Page, Shown, Subject},
    records::{Chunk, JOB, sat_effort},
    results::{
        Canonical, Checked, Diagnosed, Graded, LISTING, Minimizing, Path, Rated, Reach, Solved,
    },
};

const EACH: &str = "there is a result for each puzzle";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Solve,
    /// Every solution, up to a limit.
    SolveAll(Option<u64>),
    Check,
    /// The number of solutions, up to a limit.
    Count(Option<u64>),
    Forced(Level),
    /// Nothing: the puzzle is only shown.
    Show,
    /// A diagnosis, which may offer clues of these kinds.
    Diagnose(Vec<ClueKind>),
    Minimize(Symmetry, Vec<Removable>),
    Canonical,
    Hint(Reach),
    Rate,
    /// The score of the attempt in the field with this name, or else of the stated solution.
    Grade(Option<String>),
}

/// What answers the questions about one job's puzzles.
pub struct Answerer {
    pub batch: Batch,
    /// A player's attempt at the only puzzle, for hints and diagnoses.
    pub attempt: Option<Puzzle>,
}

impl Question {
    /// The command's name, the kind of result that it gives, and the names of its fields.
    pub fn describe(&self) -> (&'static str, Subject, Heading) {
        match self {
            Self::Solve => ("solve", Subject::Grid, Solved::HEADING),
            Self::SolveAll(_) => ("solve --all", Subject::Grid, LISTING),
            Self::Check => ("check", Subject::Word, Checked::HEADING),
            Self::Count(_) => ("count", Subject::Word, Count::HEADING),
            Self::Forced(_) => ("forced", Subject::Grid, Forced::HEADING),
            Self::Show => ("show", Subject::Grid, Shown::HEADING),
            Self::Diagnose(_) => ("diagnose", Subject::Grid, Diagnosed::HEADING),
            Self::Minimize(..) => ("minimize", Subject::Puzzle, Minimizing::HEADING),
            Self::Canonical => ("canonical", Subject::Grid, Canonical::HEADING),
            Self::Hint(Reach::Next) => ("hint", Subject::Grid, Path::HEADING),
            Self::Hint(Reach::Cell(_)) => ("hint --cell", Subject::Grid, Path::HEADING),
            Self::Hint(Reach::All) => ("hint --all", Subject::Grid, Path::HEADING),
            Self::Rate => ("rate", Subject::Word, Rated::HEADING),
            Self::Grade(_) => ("grade", Subject::Word, Graded::HEADING),
        }
    }

    /// Whether its results can be written in this format.
    pub fn suits(&self, format: Format) -> bool {
        match self {
            Self::Solve | Self::Forced(_) | Self::Show | Self::Minimize(..) | Self::Canonical => {
                true
            }
            Self::SolveAll(_) => !format.is_picture(),
            Self::Hint(Reach::Next) => format.holds_words() || format == Format::Svg,
            Self::Check
            | Self::Count(_)
            | Self::Diagnose(_)
            | Self::Hint(_)
            | Self::Rate
            | Self::Grade(_) => format.holds_words(),
        }
    }

    /// Roughly how much work one puzzle is, where a whole job is [`JOB`].
    pub fn effort(&self, batch: &Batch, puzzle: &Puzzle) -> usize {
        match self {
            Self::Show => 1,
            Self::Canonical => 4,
            Self::SolveAll(_) | Self::Diagnose(_) | Self::Hint(Reach::All | Reach::Cell(_)) => JOB,
            // With fewer than 17 givens there are always several solutions, and often millions.
            Self::Count(_) if puzzle.givens().open_count() > 64 => JOB,
            Self::Count(_) | Self::Grade(_) if batch.accelerates(puzzle) => 2,
            Self::Solve | Self::Check if batch.accelerates(puzzle) => 1,
            Self::Forced(level) if *level <= Level::Locked && batch.accelerates(puzzle) => 1,
            Self::Minimize(..) | Self::Rate if batch.accelerates(puzzle) => 4,
            _ => sat_effort(puzzle),
        }
    }
}

impl Answerer {
    /// Asks the question of each puzzle in the chunk, and prints the results.
    pub fn answer<'a>(&self, question: &Question, chunk: &'a Chunk, page: &mut Page<'a>) {
        let solver = self.batch.solver();
        let setter = &Setter::from(self.batch.clone());
        let attempt = self.attempt.as_ref();
        match *question {
            Question::Solve => self.solve(chunk, page),
            Question::Check => self.check(chunk, page),
            Question::Count(limit) => {
                let mut counts = self.batch.count(chunk.puzzles(), limit).into_iter();
                page.each(chunk, |page, _, puzzle| page.print(puzzle, &counts.next().expect(EACH)));
            }
            Question::SolveAll(limit) => page.each(chunk, |page, _, puzzle| {
                page.list(puzzle, solver.solutions(puzzle), limit);
            }),
            Question::Forced(level) if shows_candidates(page.format(), level) => {
                page.each(chunk, |page, _, puzzle| {
                    page.print(puzzle, &solver.candidates(puzzle, level))
                });
            }
            Question::Forced(level) => {
                let forced = self.batch.forced(chunk.puzzles(), level);
                let mut forced = forced.iter();
                page.each(chunk, |page, _, puzzle| page.print(puzzle, forced.next().expect(EACH)));
            }
            Question::Show => page.each(chunk, |page, _, puzzle| page.print(puzzle, &Shown)),
            Question::Canonical => page.each(chunk, |page, _, puzzle| match puzzle.canonical() {
                Ok(grid) => page.print(puzzle, &Canonical(grid)),
                Err(error) => page.refuse_record(error),
            }),
            Question::Diagnose(ref kinds) => page.each(chunk, |page, _, puzzle| {
                let setter = setter.clone().offering(kinds.clone());
                let diagnosis = match attempt {
                    Some(attempt) => setter.diagnose_attempt(puzzle, attempt),
                    None => setter.diagnose(puzzle),
                };
                page.print(puzzle, &Diagnosed { diagnosis, attempt });
            }),
            Question::Hint(reach) => page.each(chunk, |page, record, puzzle| {
                if let Reach::Cell(cell) = reach
                    && !puzzle.shape().contains(cell)
                {
                    return page.refuse_record(format!(
                        "the {} has no cell {cell}",
                        puzzle.shape().noun()
                    ));
                }
                page.print(puzzle, &Path::new(setter, record, puzzle, attempt, reach));
            }),
            Question::Rate => {
                let mut ratings = self.batch.rate(chunk.puzzles()).into_iter();
                page.each(chunk, |page, _, puzzle| {
                    let rated: Rated = ratings.next().expect(EACH).map_err(NoHint::from);
                    page.print(puzzle, &rated)
                });
            }
            Question::Grade(ref field) => self.grade(field.as_deref(), chunk, page),
            Question::Minimize(symmetry, ref sorts) => {
                let mut results =
                    setter.minimize_each(chunk.puzzles(), symmetry, sorts).into_iter();
                page.each(chunk, |page, _, puzzle| {
                    let result = results.next().expect(EACH);
                    if let Err(MinimizeError::Asymmetric(problem)) = &result {
                        return page.refuse_record(problem);
                    }
                    let shown = result.as_ref().map_or(puzzle, |minimized| &minimized.puzzle);
                    page.print(shown, &result);
                });
            }
        }
    }

    fn grade<'a>(&self, field: Option<&str>, chunk: &'a Chunk, page: &mut Page<'a>) {
        // An attempt that cannot be read scores as an empty one, or a model would gain by babbling.
        let mut attempts = Vec::new();
        for record in &chunk.records {
            let Ok(puzzle) = record.puzzle() else { continue };
            attempts.push(record.attempt(field).map(|read| match read {
                Ok(attempt) => (puzzle, attempt, None),
                Err(error) => (puzzle, Attempt::blank(puzzle), Some(error)),
            }));
        }
        let found = attempts.iter().flatten().map(|(puzzle, attempt, _)| (*puzzle, attempt));
        let mut grades = self.batch.grade(found).into_iter();
        let mut attempts = attempts.into_iter();
        page.each(chunk, |page, _, puzzle| match (attempts.next().expect(EACH), field) {
            (Some((_, _, unreadable)), _) => {
                page.print(puzzle, &Graded { grade: grades.next().expect(EACH), unreadable });
            }
            (None, Some(name)) => page.refuse_record(format!("there is no field {name:?}")),
            (None, None) => {
                page.refuse_record("there is no attempt to grade; --attempt-field names its field");
            }
        });
    }

    fn solve<'a>(&self, chunk: &'a Chunk, page: &mut Page<'a>) {
        let answers = self.batch.check(chunk.puzzles());
        let mut answers = answers.iter();
        page.each(chunk, |page, record, puzzle| {
            let answer = answers.next().expect(EACH);
            let solved = Solved::new(answer, record, self.batch.solver());
            page.print_solved(puzzle, &solved, answer.solution());
        });
    }

    fn check<'a>(&self, chunk: &'a Chunk, page: &mut Page<'a>) {
        let solver = self.batch.solver();
        // Only SAT may choose which two solutions to show, and it is slower, so ask for them only
        // if they are printed.
        if page.format().has_fields() || chunk.puzzles().any(Puzzle::has_extra_cells) {
            let answers = self.batch.check(chunk.puzzles());
            let mut answers = answers.iter();
            page.each(chunk, |page, record, puzzle| {
                let answer = answers.next().expect(EACH);
                let checked = Checked::new(answer, puzzle, record, solver);
                page.print_solved(puzzle, &checked, answer.solution());
            });
        } else {
            let verdicts = self.batch.known_verdicts(chunk.puzzles());
            let mut verdicts = verdicts.iter();
            page.each(chunk, |page, record, puzzle| {
                let found = verdicts.next().expect(EACH).as_ref().copied();
                page.print(puzzle, &Checked::without_solutions(found, puzzle, record, solver));
            });
        }
    }
}

/// Whether `forced` prints candidates, which take longer to find than the forced cells alone.
fn shows_candidates(format: Format, level: Level) -> bool {
    match format {
        Format::Candidates => true,
        Format::Json | Format::Rules | Format::Svg => level == Level::Exact,
        _ => false,
    }
}

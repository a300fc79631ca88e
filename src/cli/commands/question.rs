//! The commands that ask the same [`Question`] of every puzzle in the input, such as `solve`,
//! `count` and `hint`.
//!
//! This module checks that the question suits the input and the output format, and chooses the
//! engine and the use of threads. It then calls the solver or the setter for each job, and prints
//! the results.

use super::{
    Canonical, Checked, Deliver, Diagnosed, Failure, Format, Hinted, Inferred, Inputs, Listed,
    Printer, Rated, Reduced, Solved, Totals,
    inputs::{Chunk, JOB, sat_effort},
    layout::Subject,
    outcome::Outcome,
    page::Page,
    players::check_room,
};
use crate::{
    batch::{Batch, Engine},
    format::ReadError,
    puzzle::Puzzle,
    read::InputFormat,
    setter::{Removable, Setter, Symmetry},
    solve::{Count, Level},
};

/// What to find out about each puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// A solution: [`Solved`].
    Solve,
    /// Every solution, up to a limit: [`Listed`].
    SolveAll(Option<u64>),
    /// The verdict: [`Checked`].
    Check,
    /// The number of solutions, up to a limit: [`Count`].
    Count(Option<u64>),
    /// The cells that a level forces: [`Inferred`].
    Forced(Level),
    /// Nothing: the puzzle is only shown.
    Show,
    /// What is wrong with the puzzle, and with the digits and pencil marks of a player's attempt at
    /// it: [`Diagnosed`].
    Diagnose(Option<Puzzle>),
    /// The puzzle without redundant clues of these kinds. Givens go in groups that keep the
    /// symmetry: [`Reduced`].
    Minimize(Symmetry, Vec<Removable>),
    /// The puzzle's canonical form, which all equivalent puzzles share.
    Canonical,
    /// The next step, after a player's attempt if there is one.
    Hint(Option<Puzzle>),
    /// All the steps from there to the solution.
    HintAll(Option<Puzzle>),
    /// How hard it is.
    Rate,
}

impl Question {
    /// Whether its results can be written in this format.
    pub fn suits(&self, format: Format) -> bool {
        match self {
            Self::Hint(_) if format == Format::Svg => true,
            Self::Check
            | Self::Count(_)
            | Self::Diagnose(_)
            | Self::Hint(_)
            | Self::HintAll(_)
            | Self::Rate => format.has_fields() || matches!(format, Format::Grid | Format::Line),
            Self::SolveAll(_) => !format.is_picture(),
            _ => true,
        }
    }

    /// The player's attempt, if the question is about one.
    fn attempt(&self) -> Option<&Puzzle> {
        let (Self::Diagnose(attempt) | Self::Hint(attempt) | Self::HintAll(attempt)) = self else {
            return None;
        };
        attempt.as_ref()
    }

    /// The command's name, the kind of result that it gives, and the names of its CSV columns.
    fn describe(&self) -> (&'static str, Subject, &'static str) {
        match self {
            Self::Solve => ("solve", Subject::Grid, Solved::COLUMNS),
            Self::SolveAll(_) => ("solve --all", Subject::Grid, Listed::COLUMNS),
            Self::Check => ("check", Subject::Word, Checked::COLUMNS),
            Self::Count(_) => ("count", Subject::Word, Count::COLUMNS),
            Self::Forced(_) => ("forced", Subject::Grid, Inferred::COLUMNS),
            Self::Show => ("show", Subject::Grid, <()>::COLUMNS),
            Self::Diagnose(_) => ("diagnose", Subject::Grid, Diagnosed::COLUMNS),
            Self::Minimize(..) => ("minimize", Subject::Puzzle, Reduced::COLUMNS),
            Self::Canonical => ("canonical", Subject::Grid, Canonical::COLUMNS),
            Self::Hint(_) => ("hint", Subject::Grid, Hinted::COLUMNS),
            Self::HintAll(_) => ("hint --all", Subject::Grid, Hinted::COLUMNS),
            Self::Rate => ("rate", Subject::Word, Rated::COLUMNS),
        }
    }

    fn effort(&self, batch: &Batch, puzzle: &Puzzle) -> usize {
        match self {
            Self::Show => 1,
            Self::Canonical => 4,
            Self::SolveAll(_) | Self::Diagnose(_) | Self::HintAll(_) => JOB,
            // With fewer than 17 givens there are always several solutions, and often millions.
            Self::Count(_) if puzzle.givens().open_count() > 64 => JOB,
            Self::Count(_) if batch.accelerates(puzzle) => 2,
            Self::Solve | Self::Check if batch.accelerates(puzzle) => 1,
            _ => sat_effort(puzzle),
        }
    }

    fn ask<'a>(&self, setter: &Setter, chunk: &'a Chunk, page: &mut Page<'a>) {
        const EACH: &str = "there is a result for each puzzle";
        let batch = &setter.batch;
        let solver = setter.batch.solver();
        match *self {
            Self::Solve => {
                let mut answers = batch.check(chunk.puzzles());
                let mut answers = answers.iter_mut();
                page.each(chunk, |page, record, puzzle| {
                    let solved = Solved::taken_from(solver, answers.next().expect(EACH), record);
                    page.print_solved(puzzle, &solved, solved.solution.as_ref());
                });
            }
            // Only SAT may choose which two solutions to show, and it is slower, so ask only if
            // they are needed.
            Self::Check
                if page.format().has_fields()
                    || chunk.puzzles().any(|puzzle| !puzzle.layers().is_empty()) =>
            {
                let mut answers = batch.check(chunk.puzzles()).into_iter();
                page.each(chunk, |page, record, puzzle| {
                    let checked =
                        Checked::by_rules_applied(solver, &answers.next().expect(EACH), record);
                    page.print_solved(puzzle, &checked, checked.solutions.first());
                });
            }
            Self::Check => {
                let mut verdicts = batch.known_verdicts(chunk.puzzles()).into_iter();
                page.each(chunk, |page, record, puzzle| {
                    page.print(
                        puzzle,
                        &Checked::without_solutions(solver, verdicts.next().expect(EACH), record),
                    )
                });
            }
            Self::Count(limit) => {
                let mut counts = batch.count(chunk.puzzles(), limit).into_iter();
                page.each(chunk, |page, _, puzzle| page.print(puzzle, &counts.next().expect(EACH)));
            }
            Self::SolveAll(limit) => page
                .each(chunk, |page, _, puzzle| page.list(puzzle, solver.solutions(puzzle), limit)),
            Self::Forced(level) => {
                let shows_marks = page.format() == Format::Candidates
                    || (level == Level::Exact
                        && matches!(page.format(), Format::Json | Format::Rules | Format::Svg));
                let infer = if shows_marks { Inferred::with_candidates } else { Inferred::new };
                page.each(chunk, |page, _, puzzle| {
                    page.print(puzzle, &infer(solver, puzzle, level))
                });
            }
            Self::Show => page.each(chunk, |page, _, puzzle| page.print(puzzle, &())),
            Self::Canonical => page.each(chunk, |page, record, puzzle| match puzzle.canonical() {
                Ok(grid) => page.print(puzzle, &Canonical { grid }),
                Err(error) => page.invalid(&ReadError::of_record(record.line(), error)),
            }),
            Self::Diagnose(ref attempt) => page.each(chunk, |page, record, puzzle| {
                page.print(
                    puzzle,
                    &Diagnosed::new(setter, puzzle, record.symbols(), attempt.as_ref()),
                );
            }),
            Self::Hint(ref attempt) | Self::HintAll(ref attempt) => {
                page.each(chunk, |page, record, puzzle| {
                    page.print(
                        puzzle,
                        &Hinted::new(
                            setter,
                            record,
                            puzzle,
                            attempt.as_ref(),
                            matches!(self, Self::HintAll(_)),
                        ),
                    );
                })
            }
            Self::Rate => page.each(chunk, |page, _, puzzle| {
                let solver = solver.started();
                page.print(puzzle, &Rated::new(&solver, puzzle, &solver.check(puzzle)));
            }),
            Self::Minimize(symmetry, ref sorts) => page.each(chunk, |page, _, puzzle| {
                let mut reduced = Reduced::new(setter, puzzle, symmetry, sorts);
                page.print(reduced.puzzle.take().as_ref().unwrap_or(puzzle), &reduced);
            }),
        }
    }
}

impl Printer {
    /// Checks that the question, the format and the input go together, and returns whether there
    /// are several puzzles. To tell, it reads ahead in the input.
    ///
    /// # Errors
    /// If the format does not suit the question, or either does not suit the input.
    pub fn check(&self, question: &Question, inputs: &mut Inputs<'_>) -> Result<bool, Failure> {
        if let Some(format) = self.format.filter(|&format| !question.suits(format)) {
            let names: Vec<_> = Format::ALL
                .iter()
                .filter(|&&other| question.suits(other))
                .map(|f| f.name())
                .collect();
            let command = question.describe().0;
            let names = names.join(", ");
            return Err(Failure::new(format!(
                "the result of {command} cannot be written as {format}; choose one of {names}"
            )));
        }
        let several = self.is_dialogue(inputs) || inputs.peek(2).len() > 1;
        check_room(self.format, |most| inputs.peek(most + 1).len() > most)?;
        let size =
            inputs.peek(1).first().and_then(|record| Some(record.puzzle().ok()?.shape().size()));
        Err(Failure::new(match question.attempt() {
            Some(_) if several => "--attempt goes with one puzzle, and the input has several",
            Some(attempt) if size.is_some_and(|size| size != attempt.shape().size()) => {
                "--attempt must have the puzzle's size"
            }
            _ => return Ok(several),
        }))
    }

    /// Whether another program may be sending one puzzle at a time and waiting for each answer.
    /// Reading ahead to a second puzzle would then block forever.
    fn is_dialogue(&self, inputs: &Inputs<'_>) -> bool {
        (inputs.options.format == Some(InputFormat::Line) || inputs.options.is_in_lockstep())
            && matches!(self.format, Some(Format::Line | Format::Json | Format::Csv))
    }

    /// Asks the question of every puzzle, and prints the results in order.
    ///
    /// # Errors
    /// As for [`Printer::check`], before anything is delivered.
    pub fn answer(
        &self,
        question: &Question,
        mut inputs: Inputs<'_>,
        deliver: Deliver<'_>,
    ) -> Result<Totals, Failure> {
        use Question::{Check, Count, Solve, SolveAll};
        let several = self.check(question, &mut inputs)?;
        let (_, subject, columns) = question.describe();
        let first = inputs.peek(if self.is_dialogue(&inputs) { 1 } else { 2 });
        let model = first.iter().find(|record| record.puzzle().is_ok()).or(first.first());
        let mut layout = self.layout(subject, several, model.copied(), columns);
        // A grid without its rules would be another puzzle.
        if self.format.is_none()
            && subject == Subject::Puzzle
            && model.is_some_and(|record| {
                record.puzzle().is_ok_and(Puzzle::is_variant) || !record.unapplied().is_empty()
            })
        {
            layout.format = Format::Rules;
        }
        layout.names_inputs = inputs.source_count > 1;
        // A single puzzle's verdict comes through SAT, whatever the engine.
        let batch = self.batch.clone();
        let before = self.batch.answered_by_kernel();
        // Only a single puzzle is shared among the threads, as several keep them busy anyway.
        let shares_threads =
            !several && matches!(question, Solve | Check | Count(_) | Question::Rate);
        let batch = if shares_threads {
            batch.with_solver(batch.solver().clone().threads(self.all_threads()))
        } else {
            batch
        };
        let setter = Setter {
            batch: if !several && matches!(question, Solve | Check) {
                batch.engine(Engine::Sat)
            } else {
                batch
            },
        };

        let effort = |puzzle: &Puzzle| question.effort(&setter.batch, puzzle);
        let mut totals = self.run_over(inputs, &layout, deliver, effort, |chunk, page| {
            question.ask(&setter, chunk, page)
        });
        // The puzzle can be read back only if it is shown, or stands in a field beside its result.
        let is_shown = *question == Question::Show && !layout.format.is_picture();
        let is_beside_result = layout.format.has_fields() && subject != Subject::Puzzle;
        totals.is_lossy |= !is_shown && !is_beside_result;
        let has_summary = matches!(question, Solve | SolveAll(_) | Check | Count(_));
        totals.by_kernel = has_summary.then(|| self.batch.answered_by_kernel() - before);
        Ok(totals)
    }
}

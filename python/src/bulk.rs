//! Questions about a block of many puzzles, which the threads share.
//!
//! Each returns [`Columns`], in which every row has its entries even if it is a bad one.

use std::ops::Range;

use pyo3::{prelude::*, pybacked::PyBackedBytes};
use satdoku::{
    Batch, Grid, Record, Stop, Verdict,
    internal::{NumberReader, Stated, in_parts},
    report::{Difficulty, Improper},
    setting::{Attempt, Disguises, Likeness},
};

use crate::{
    errors::{advised, bad_input, parse},
    puzzle::{Options, Puzzle, whole},
    work::{Pace, patiently},
};

/// The code of a bad row. A verdict's code is its position in [`Verdict::ALL`].
const INVALID: u8 = Verdict::ALL.len() as u8;

#[pyclass(frozen, module = "satdoku._native")]
pub struct Rows(Source);

enum Source {
    Numbers(PyBackedBytes, NumberReader),
    Puzzles(Vec<Py<Puzzle>>),
}

#[pymethods]
impl Rows {
    #[staticmethod]
    fn of_numbers(
        numbers: PyBackedBytes,
        cells: usize,
        rows: Option<usize>,
        options: &Options,
    ) -> PyResult<Self> {
        let reader = NumberReader::new(cells, rows, &options.0).map_err(bad_input)?;
        Ok(Self(Source::Numbers(numbers, reader)))
    }

    #[staticmethod]
    fn of_puzzles(puzzles: Vec<Py<Puzzle>>) -> Self {
        Self(Source::Puzzles(puzzles))
    }

    /// The word for each code of a verdict.
    #[staticmethod]
    fn verdicts() -> Vec<&'static str> {
        Verdict::ALL.iter().map(|verdict| verdict.name()).chain(["invalid"]).collect()
    }

    /// The word for each code of a difficulty.
    #[staticmethod]
    fn difficulties() -> Vec<&'static str> {
        Difficulty::ALL.iter().map(|difficulty| difficulty.name()).collect()
    }
}

impl Rows {
    fn len(&self) -> usize {
        match &self.0 {
            Source::Numbers(numbers, reader) => numbers.len() / reader.shape().cell_count(),
            Source::Puzzles(puzzles) => puzzles.len(),
        }
    }

    fn records(&self, range: Range<usize>) -> Vec<Record> {
        match &self.0 {
            Source::Numbers(numbers, reader) => {
                let cells = reader.shape().cell_count();
                reader.records(&numbers[range.start * cells..range.end * cells])
            }
            Source::Puzzles(puzzles) => {
                puzzles[range].iter().map(|puzzle| puzzle.get().record.clone()).collect()
            }
        }
    }

    fn cell_count(&self, row: usize) -> usize {
        match &self.0 {
            Source::Numbers(_, reader) => reader.shape().cell_count(),
            Source::Puzzles(puzzles) => puzzles[row].get().applied().shape().cell_count(),
        }
    }
}

/// The results for some rows. Each question fills the columns that it needs.
#[derive(Default, IntoPyObject)]
pub struct Columns {
    verdicts: Vec<u8>,
    /// The numbers of each row's grids, or zeros where it has none.
    grids: Vec<u8>,
    /// A few floats for each row, as bytes.
    figures: Vec<u8>,
    texts: Vec<Option<String>>,
    /// The rows that have no result, each with the reason.
    errors: Vec<(usize, String)>,
    /// The rows that state a wrong solution, each with its fault.
    wrong_solutions: Vec<(usize, String)>,
}

impl Columns {
    fn append(&mut self, other: Self) {
        self.verdicts.extend_from_slice(&other.verdicts);
        self.grids.extend_from_slice(&other.grids);
        self.figures.extend_from_slice(&other.figures);
        self.texts.extend(other.texts);
        self.errors.extend(other.errors);
        self.wrong_solutions.extend(other.wrong_solutions);
    }

    fn push_grid(&mut self, grid: Option<&Grid>, cell_count: usize) {
        match grid {
            Some(grid) => self.grids.extend_from_slice(grid.numbers()),
            None => self.grids.resize(self.grids.len() + cell_count, 0),
        }
    }

    fn push_figures(&mut self, figures: impl IntoIterator<Item = f64>) {
        self.figures.extend(figures.into_iter().flat_map(f64::to_ne_bytes));
    }

    fn push_stop(&mut self, row: usize, stop: &Stop) {
        self.verdicts.push(if *stop == Stop::TooLarge { INVALID } else { Verdict::Unknown as u8 });
        self.errors.push((row, stop.to_string()));
    }

    /// Adds the verdict of a row, and returns its result if it has one. `None` stands for a record
    /// that is not [`whole`].
    fn push_verdict<T>(
        &mut self,
        (row, record): (usize, &Record),
        result: Option<Result<T, Improper>>,
        verdict_of: impl Fn(&T) -> Verdict,
    ) -> Option<T> {
        match result {
            Some(Ok(result)) => {
                self.verdicts.push(verdict_of(&result) as u8);
                return Some(result);
            }
            Some(Err(Improper::Stopped(stop))) => self.push_stop(row, &stop),
            Some(Err(improper)) => self.verdicts.push(improper.verdict() as u8),
            None => {
                self.verdicts.push(if record.is_partial() {
                    Verdict::Unknown as u8
                } else {
                    INVALID
                });
                self.errors.extend(whole(record).err().map(|problem| (row, problem)));
            }
        }
        None
    }
}

/// Some rows, for one thread.
struct Part<'a> {
    rows: &'a Rows,
    first: usize,
    records: Vec<Record>,
    batch: &'a Batch,
}

fn sound(record: &Record) -> Option<&satdoku::Puzzle> {
    record.puzzle().ok().filter(|_| !record.is_partial())
}

impl Part<'_> {
    /// The puzzles that can be asked about.
    fn puzzles(&self) -> impl Iterator<Item = &satdoku::Puzzle> {
        self.records.iter().filter_map(sound)
    }

    /// Each row's index and record, with its result if it is among the [`Part::puzzles`].
    fn beside<T>(&self, results: Vec<T>) -> impl Iterator<Item = ((usize, &Record), Option<T>)> {
        let mut results = results.into_iter();
        let rows = (self.first..).zip(&self.records);
        rows.map(move |(row, record)| ((row, record), sound(record).and_then(|_| results.next())))
    }
}

fn gather(
    py: Python<'_>,
    rows: &Rows,
    pace: &Pace,
    answer: impl Fn(&Part<'_>, &mut Columns) + Sync,
) -> PyResult<Columns> {
    patiently(py, pace.timeout, |solver| {
        let batch = &Batch::new(solver);
        let work = |range: Range<usize>| {
            let mut columns = Columns::default();
            if !batch.solver().is_cancelled() {
                let part = Part { rows, first: range.start, records: rows.records(range), batch };
                answer(&part, &mut columns);
            }
            columns
        };
        let mut all = Columns::default();
        in_parts(rows.len(), pace.threads(), work, |columns| all.append(columns));
        all
    })
}

#[pyfunction]
pub fn check_many(py: Python<'_>, rows: &Rows, pace: Pace) -> PyResult<Columns> {
    gather(py, rows, &pace, |part, columns| {
        columns.grids.reserve(part.records.len() * part.rows.cell_count(part.first));
        for ((row, record), found) in part.beside(part.batch.only_solutions(part.puzzles())) {
            let solution = columns.push_verdict((row, record), found, |_| Verdict::Unique);
            columns.push_grid(solution.as_ref(), part.rows.cell_count(row));
            let stated = Stated::judge(part.batch.solver(), record, solution.as_ref(), advised);
            if let Stated::Wrong(fault) = stated {
                columns.wrong_solutions.push((row, fault));
            }
        }
    })
}

/// The figures are the rating and the code of its difficulty.
#[pyfunction]
pub fn rate_many(py: Python<'_>, rows: &Rows, pace: Pace) -> PyResult<Columns> {
    gather(py, rows, &pace, |part, columns| {
        for (entry, rated) in part.beside(part.batch.rate(part.puzzles())) {
            match columns.push_verdict(entry, rated, |_| Verdict::Unique) {
                Some(rating) => {
                    columns.push_figures([rating.get(), (rating.difficulty() as u8).into()])
                }
                None => columns.push_figures([f64::NAN, -1.0]),
            }
        }
    })
}

#[pyfunction]
pub fn canonical_many(py: Python<'_>, rows: &Rows, by: &str, pace: Pace) -> PyResult<Columns> {
    let likeness: Likeness = parse("by", by)?;
    gather(py, rows, &pace, |part, columns| {
        for ((row, record), form) in part.beside(part.batch.canonical(part.puzzles(), likeness)) {
            let problem = match &form {
                Some(form) => form.as_ref().err().map(ToString::to_string),
                None => whole(record).err(),
            };
            columns.errors.extend(problem.map(|problem| (row, problem)));
            columns.push_grid(form.and_then(Result::ok).as_ref(), part.rows.cell_count(row));
        }
    })
}

/// A grid that goes with each row, such as an attempt or a solution.
#[derive(FromPyObject)]
pub enum Companions {
    Numbers(PyBackedBytes),
    Each(Vec<Companion>),
}

#[derive(FromPyObject)]
pub enum Companion {
    Text(String),
    Numbers(PyBackedBytes),
}

impl Companions {
    fn read(&self, row: usize, record: &Record) -> Result<Attempt, String> {
        let puzzle = whole(record)?;
        let shape = puzzle.shape();
        let numbers = match self {
            Self::Numbers(all) => all.chunks(shape.cell_count()).nth(row).unwrap_or_default(),
            Self::Each(each) => match each.get(row) {
                Some(Companion::Text(text)) => {
                    let read = Attempt::read(text, puzzle, record.symbols());
                    return read.map_err(|error| advised(&error));
                }
                Some(Companion::Numbers(numbers)) => numbers,
                None => &[][..],
            },
        };
        Grid::with_shape(shape, numbers).map(Attempt::Grid).map_err(|error| error.to_string())
    }
}

/// The figures are the fields of a grade in their order, and the texts are the first mistakes.
#[pyfunction]
pub fn grade_many(
    py: Python<'_>,
    rows: &Rows,
    attempts: Companions,
    pace: Pace,
) -> PyResult<Columns> {
    gather(py, rows, &pace, |part, columns| {
        let mut read = Vec::new();
        for (row, record) in (part.first..).zip(&part.records) {
            let Some(puzzle) = sound(record) else { continue };
            read.push(attempts.read(row, record).unwrap_or_else(|problem| {
                columns.errors.push((row, format!("the attempt counts as empty: {problem}")));
                Attempt::blank(puzzle)
            }));
        }
        for (entry, graded) in part.beside(part.batch.grade(part.puzzles().zip(&read))) {
            let grade = columns.push_verdict(entry, graded, |grade| grade.verdict);
            let figures = grade.as_ref().map_or([0; 6], |grade| {
                let moves = grade.move_count.unwrap_or(0);
                let sound = grade.moves_before_mistake.unwrap_or(0);
                [grade.correct, grade.wrong, grade.empty, grade.solved.into(), moves, sound]
            });
            columns.push_figures(figures.map(|figure| figure as f64));
            let mistake = grade.and_then(|grade| grade.first_mistake);
            columns.texts.push(mistake.map(|entry| entry.to_string()));
        }
    })
}

/// Which disguises to make.
#[derive(FromPyObject)]
pub struct Shuffling {
    copies: usize,
    seed: u64,
    /// Whether the caller has stated the shape of the boxes, which a grid of numbers does not keep.
    knows_boxes: bool,
    /// The number of each row in the whole data set, from 1.
    numbers: Vec<u64>,
}

impl Shuffling {
    /// The grids for one row: each disguise of its givens, and then of its solution if it has one.
    fn grids(
        &self,
        (row, record): (usize, &Record),
        solutions: Option<&Companions>,
    ) -> Result<Vec<u8>, String> {
        let puzzle = whole(record)?;
        if puzzle.marks().is_some() {
            return Err("a grid of numbers has no room for this puzzle's pencil marks".to_owned());
        }
        if !self.knows_boxes && !puzzle.shape().is_usual() {
            return Err(format!(
                "a disguise does not show its {} boxes; pass box=",
                puzzle.shape()
            ));
        }
        let mut originals = vec![puzzle.givens().clone()];
        match solutions.map(|solutions| solutions.read(row, record)) {
            None => {}
            Some(Ok(Attempt::Grid(solution))) if solution.filled_count() > 0 => {
                originals.push(solution)
            }
            Some(Ok(_)) => return Err("the solution is missing, or is no grid".to_owned()),
            Some(Err(problem)) => return Err(format!("the solution cannot be read: {problem}")),
        }
        let disguises = Disguises::new(puzzle, self.seed, self.numbers[row]);
        let mut grids = Vec::new();
        for disguise in disguises.map_err(|error| error.to_string())?.take(self.copies) {
            for grid in &originals {
                grids.extend(disguise.grid(grid).map_err(|error| error.to_string())?.numbers());
            }
        }
        Ok(grids)
    }
}

#[pyfunction]
pub fn shuffle_many(
    py: Python<'_>,
    rows: &Rows,
    solutions: Option<Companions>,
    shuffling: Shuffling,
    pace: Pace,
) -> PyResult<Columns> {
    let grids_per_row = shuffling.copies * if solutions.is_some() { 2 } else { 1 };
    gather(py, rows, &pace, |part, columns| {
        for (row, record) in (part.first..).zip(&part.records) {
            match shuffling.grids((row, record), solutions.as_ref()) {
                Ok(grids) => columns.grids.extend_from_slice(&grids),
                Err(problem) => {
                    columns.errors.push((row, problem));
                    columns.push_grid(None, grids_per_row * part.rows.cell_count(row));
                }
            }
        }
    })
}

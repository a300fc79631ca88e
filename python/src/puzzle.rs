//! A puzzle that has been read, and the options that it is read with.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::{prelude::*, pybacked::PyBackedStr};
use satdoku::{Cell, Grid, ReadOptions, Reader, Record, internal::NumberReader, io};

use crate::errors::{advised, bad_input, parse, parse_optional};

#[pyclass(frozen, module = "satdoku._native")]
pub struct Options(pub ReadOptions);

#[pymethods]
impl Options {
    #[new]
    fn new(
        rules: Vec<PyBackedStr>,
        boxes: Option<&str>,
        layout: Option<&str>,
        symbols: Option<&str>,
        ignore_unknown: bool,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        for (position, rule) in rules.iter().enumerate() {
            options.lines.push(parse(&format!("rules[{position}]"), rule)?);
        }
        options.shape = parse_optional("box", boxes)?;
        options.layout = parse_optional("layout", layout)?;
        options.symbols = parse_optional("symbols", symbols)?;
        options.ignore_unknown = ignore_unknown;
        Ok(Self(options))
    }
}

/// A record that is no bad one.
#[pyclass(frozen, module = "satdoku._native")]
pub struct Puzzle {
    pub record: Record,
}

/// The record's puzzle, if nothing was left out of it. A result without a verdict has no way to say
/// that it holds only by the rules that were applied.
pub fn whole(record: &Record) -> Result<&satdoku::Puzzle, String> {
    if record.is_partial() {
        return Err(format!(
            "the puzzle was read in part. Not applied: {} If that adds no rule, say so with \
             Puzzle(..., ignore_unknown=True).",
            record.unapplied_in_brief()
        ));
    }
    record.puzzle().map_err(advised)
}

pub fn numbers(grid: &Grid) -> Vec<u8> {
    grid.numbers().to_vec()
}

impl Puzzle {
    /// The puzzle by the rules that were applied.
    pub fn applied(&self) -> &satdoku::Puzzle {
        self.record.puzzle().expect("a bad record raises an exception")
    }

    pub fn whole(&self) -> PyResult<&satdoku::Puzzle> {
        whole(&self.record).map_err(bad_input)
    }

    pub fn check_cell(&self, cell: Cell) -> PyResult<()> {
        let shape = self.applied().shape();
        if shape.contains(cell) {
            Ok(())
        } else {
            Err(bad_input(format!("{cell} is outside the {}", shape.noun())))
        }
    }

    fn grid(&self, numbers: &[u8]) -> PyResult<Grid> {
        Grid::with_shape(self.applied().shape(), numbers).map_err(bad_input)
    }
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn of_text(py: Python<'_>, text: &[u8], options: &Options) -> PyResult<Self> {
        // Only a long text, such as a link, takes long enough to be worth letting other threads run.
        const SHORT: usize = 256;
        let read = || Record::only(text, &options.0);
        let record = if text.len() <= SHORT { read() } else { py.detach(read) };
        Ok(Self { record: record.map_err(|error| bad_input(advised(&error)))? })
    }

    #[staticmethod]
    fn of_numbers(numbers: &[u8], rows: Option<usize>, options: &Options) -> PyResult<Self> {
        let reader = NumberReader::new(numbers.len(), rows, &options.0).map_err(bad_input)?;
        let record = reader.records(numbers).remove(0);
        record.puzzle().map_err(bad_input)?;
        Ok(Self { record })
    }

    /// Why a line could not follow this puzzle in a file, as when it seems to have been cut off.
    fn objection_to(&self, line: &str) -> Option<String> {
        let both = format!("{}\n{line}\n", self.applied().givens());
        let second = Reader::new(both.as_bytes(), ReadOptions::default()).nth(1)?.ok()?;
        second.puzzle().err().map(|error| error.message().to_owned())
    }

    fn givens(&self) -> &[u8] {
        self.applied().givens().numbers()
    }

    fn title(&self) -> Option<&str> {
        self.record.title()
    }

    fn author(&self) -> Option<&str> {
        self.record.author()
    }

    fn unapplied(&self) -> Vec<String> {
        self.record.unapplied().to_vec()
    }

    fn is_partial(&self) -> bool {
        self.record.is_partial()
    }

    fn warnings(&self) -> Vec<&str> {
        self.record.other_warnings().iter().map(io::Warning::message).collect()
    }

    /// A grid of this puzzle as a line, written like the `model` of its text.
    fn line(&self, numbers: &[u8], model: &str) -> PyResult<String> {
        Ok(self.grid(numbers)?.to_line_like(model, self.record.symbols()))
    }

    fn framed(&self) -> String {
        let puzzle = self.applied();
        puzzle.frame(|cell| puzzle.givens().spell(cell, self.record.symbols()), |_, text| text)
    }

    fn rules_in_brief(&self) -> Option<String> {
        self.applied().rules_in_brief()
    }

    fn to_rules(&self) -> String {
        self.record.to_rules(self.applied(), self.record.symbols())
    }

    fn to_svg(&self, filled: &[u8]) -> PyResult<String> {
        let Self { record } = self;
        io::picture(self.applied(), &self.grid(filled)?, record.symbols(), record.caption())
            .map_err(bad_input)
    }

    fn is_same(&self, other: &Self) -> bool {
        self.applied() == other.applied() && self.record.unapplied() == other.record.unapplied()
    }

    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.applied().hash(&mut hasher);
        hasher.finish()
    }
}

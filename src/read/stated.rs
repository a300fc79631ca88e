//! Reads the solution that an input states beside its puzzle, as data sets do.
//!
//! The field may hold a grid, a grid among words, or only words. Words alone are a wrong answer and
//! not a missing one, or a model that gives up would pass the check.

use serde_json::Value;

use super::{
    cells::{Context, classic_line},
    embedded,
    line::{self, has_blanks, is_grid_text, is_rounded_number, long_words},
    words::is_blank_word,
};
use crate::{
    format::{
        Draft, Passage, ReadError, Record,
        csv::{self, Fields, Table},
        quoted,
    },
    puzzle::{Grid, Puzzle, Shape, Symbols, Verdict},
};

/// A stated solution, which may be unreadable. It is `None` if the input states none.
pub type Stated = Option<Result<Grid, ReadError>>;

/// The fields that hold nothing but answers. Others, such as `solutions` and `solved`, may hold a
/// count or a label.
const ANSWER_NAMES: [&str; 4] = ["solution", "answer", "answers", "ideal"];

impl Record {
    /// The solution that the input states, which may be unreadable or wrong.
    #[inline]
    pub fn stated_solution(&self) -> Option<Result<Grid, ReadError>> {
        if let Some((row, table)) = &self.row {
            let shape = self.puzzle().ok()?.shape();
            if let Some(stated) = in_row(row, table, shape, self.symbols()) {
                return Some(stated);
            }
        }
        let stated = self.notes.as_ref()?.stated_solution.clone()?;
        // A rule that was added later may have let digits repeat, which is part of the shape.
        match (stated, self.puzzle().map(Puzzle::shape)) {
            (Ok(grid), Ok(shape)) if grid.shape().fits(shape) => Some(Ok(grid.in_shape(shape))),
            (stated, _) => Some(stated),
        }
    }
}

/// The solution's column, or else any other complete grid in the row.
#[inline]
fn in_row(row: &Passage, table: &Table, shape: Shape, symbols: &Symbols) -> Stated {
    let cell = |column| Fields::new(row, table.delimiter).nth(column).map(csv::bare);
    let field = match table.solution {
        Some(column) => cell(column)?,
        None if row.len() < 2 * shape.cell_count() => return None,
        None => {
            let puzzle = cell(table.puzzle)?;
            let is_other =
                |word: &&str| word.as_ptr() != puzzle.as_ptr() && word.len() == shape.cell_count();
            long_words(row)
                .filter(is_other)
                .find(|word| is_grid_text(word, Some(symbols)) && !has_blanks(word))?
        }
    };
    match classic_line(field.as_bytes()) {
        Some(grid) if shape == Shape::CLASSIC && *symbols == Symbols::STANDARD => Some(Ok(grid)),
        _ => {
            let name = table.solution.and_then(|column| table.names.get(column));
            in_field(name.map_or("", String::as_str), field, shape, symbols)
        }
    }
}

/// The solution in the text of the field with this name.
pub fn in_field(name: &str, text: &str, shape: Shape, symbols: &Symbols) -> Stated {
    let text = text.trim();
    let is_answer = ANSWER_NAMES.iter().any(|known| name.trim().eq_ignore_ascii_case(known));
    let is_short = text.len() < shape.cell_count() / 2 && !is_rounded_number(text);
    if states_nothing(text) || (is_short && !is_answer) {
        return None;
    }
    let answer = in_answer(text, shape, symbols);
    let is_remark = answer.is_err() && !is_answer && embedded::has_words(text);
    (!is_remark).then_some(answer)
}

/// Whether the text stands for a missing value, or is a flag, a small count or a verdict.
fn states_nothing(text: &str) -> bool {
    let word = text.to_lowercase();
    is_blank_word(text)
        || ["", "-", "n/a", "[]", "true", "false"].contains(&word.as_str())
        || Verdict::ALL.iter().any(|verdict| verdict.name() == word)
        || (text.len() <= 3 && text.parse::<f64>().is_ok())
}

/// The position of the column that states a solution, going by its name.
pub fn solution_column(columns: &[(String, Value)]) -> Option<usize> {
    line::find_name(line::SOLUTION_NAMES, columns.iter().map(|(name, _)| name.as_str()))
}

/// The grids that were found in a text.
pub struct Found {
    /// The last, or why it cannot be read.
    pub last: Result<Grid, ReadError>,
    /// Those before it that can be read.
    pub earlier: Vec<Grid>,
}

/// The grids in an answer, which may show its work.
pub fn grids_in_answer(text: &str, shape: Shape, symbols: &Symbols) -> Found {
    let whole = |grid| Found { last: Ok(grid), earlier: Vec::new() };
    if let Some(grid) = classic_line(text.as_bytes())
        && shape == Shape::CLASSIC
        && *symbols == Symbols::STANDARD
    {
        return whole(grid);
    }
    let givens = |draft: Draft| Ok(draft.into_puzzle()?.givens().clone());
    let mut context = Context::like(shape, symbols);
    let passage = Passage::new(text.to_owned(), 1).plain();
    let error = match line::read_text(&passage, &passage, &mut context).and_then(givens) {
        Ok(grid) => return whole(grid),
        Err(error) => error,
    };
    // The text as a whole is no grid, so look for some among its words.
    let has_words = embedded::has_words(text);
    let mut drafts = embedded::grids_in(text, &context);
    let last = match drafts.pop() {
        Some(last) if last.puzzle().is_ok() || has_words => givens(last),
        None if text.contains(char::is_alphabetic) && !is_rounded_number(text) => {
            Err(ReadError::new(format!("{} holds no grid", quoted(text))))
        }
        _ => Err(ReadError::new(error.problem())),
    };
    Found { last, earlier: drafts.into_iter().flat_map(givens).collect() }
}

/// The grid that an answer gives. If it has several, the last one counts.
pub fn in_answer(text: &str, shape: Shape, symbols: &Symbols) -> Result<Grid, ReadError> {
    grids_in_answer(text, shape, symbols).last
}

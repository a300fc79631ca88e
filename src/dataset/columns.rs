//! Disguises a whole record: its puzzle, its stated solution, and any other column that is a grid.
//!
//! Each grid keeps the form in which the input wrote it, as far as that is a line or a list. A
//! column that tells of the cells in some other way cannot follow, and gets a warning.

use serde_json::Value;

use super::{Attempt, Disguise, Disguises, NoDisguise};
use crate::{
    format::{Record, Warning, quoted},
    puzzle::{Grid, Puzzle, Symbols},
    read::{grid_in, solution_column},
};

const FITS: &str = "the disguise is for the record's shape";

/// A record that has been taken apart once, for all its disguises.
struct Parts {
    /// The record with its columns in its notes, and all warnings that its disguises need.
    record: Record,
    /// The columns that are grids, each with its position.
    grids: Vec<(usize, Grid)>,
}

impl Record {
    /// An endless series of this record in disguise. `seed` and `number` are as for
    /// [`Disguises::new`].
    ///
    /// # Errors
    /// As [`Record::why_no_disguise`] says.
    pub fn disguises(
        &self,
        seed: u64,
        number: u64,
    ) -> Result<impl Iterator<Item = Record> + use<>, NoDisguise> {
        let puzzle = self.disguisable()?;
        let disguises = Disguises::new(puzzle, seed, number)?;
        let parts = Parts::of(self, puzzle);
        Ok(disguises.map(move |disguise| parts.in_disguise(&disguise)))
    }

    /// Why the record cannot be disguised as a whole, if it cannot.
    pub fn why_no_disguise(&self) -> Option<NoDisguise> {
        self.disguisable().err()
    }

    fn disguisable(&self) -> Result<&Puzzle, NoDisguise> {
        match self.puzzle() {
            Err(_) => Err(NoDisguise::NoPuzzle),
            Ok(puzzle) if puzzle.is_variant() => Err(NoDisguise::NotClassic),
            Ok(_) if self.is_partial() => Err(NoDisguise::Partial),
            Ok(_) if self.is_in_prompt() => Err(NoDisguise::InPrompt),
            Ok(puzzle) => Ok(puzzle),
        }
    }
}

impl Parts {
    fn of(original: &Record, puzzle: &Puzzle) -> Self {
        let mut record = original.clone();
        let mut grids = Vec::new();
        if original.is_bare() {
            return Self { record, grids };
        }
        record.row = None;
        let notes = record.notes.get_or_insert_default();
        notes.columns = original.columns();
        notes.puzzle_column = original.puzzle_column();
        notes.stated_solution = original.stated_solution();

        let solution_column = solution_column(&notes.columns);
        for (position, (name, value)) in notes.columns.iter().enumerate() {
            if Some(position) == notes.puzzle_column {
                grids.push((position, puzzle.givens().clone()));
                continue;
            }
            let text = Attempt::text_of(value);
            let is_long = text.len() >= puzzle.shape().cell_count();
            let may_have_words = Some(position) == solution_column;
            let read = || grid_in(&text, puzzle.shape(), original.symbols());
            match if is_long { read().ok() } else { None } {
                Some(found) if may_have_words || !found.is_among_words => {
                    grids.push((position, found.grid));
                }
                None if !Attempt::has_moves(&text) => {}
                _ => notes.warnings.push(Warning::new(format!(
                    "the column {} tells of the cells as they were, and was not disguised",
                    quoted(name)
                ))),
            }
        }
        Self { record, grids }
    }

    fn in_disguise(&self, disguise: &Disguise) -> Record {
        let original = self.record.puzzle().expect("a bad record has no disguises");
        let mut record = self.record.clone().with_puzzle(disguise.puzzle(original).expect(FITS));
        let Some(notes) = &mut record.notes else { return record };
        if let Some(Ok(solution)) = &mut notes.stated_solution {
            *solution = disguise.grid(solution).expect(FITS);
        }
        if let Some(position) = &mut notes.position {
            *position = disguise.puzzle(position).expect(FITS);
        }
        for (position, grid) in &self.grids {
            let (_, value) = &mut notes.columns[*position];
            *value = written_like(value, &disguise.grid(grid).expect(FITS), self.record.symbols());
        }
        record
    }
}

/// The grid as a list or a list of rows if the model is one, and otherwise as a line.
fn written_like(model: &Value, grid: &Grid, symbols: &Symbols) -> Value {
    let numbers = grid.numbers();
    match model {
        Value::Array(items) if items.len() == numbers.len() => numbers.into(),
        Value::Array(_) => numbers.chunks(grid.shape().size()).collect(),
        _ => grid.to_line_like(model.as_str().unwrap_or_default(), symbols).into(),
    }
}

//! Disguises a whole record: its puzzle, its stated solution, and its other columns.

use super::{Disguise, Disguises, NoDisguise, column::Content};
use crate::{
    format::{Record, Warning, quoted},
    puzzle::Puzzle,
    read::solution_column,
};

const FITS: &str = "the disguise is for the record's shape";

/// A record that has been taken apart once, for all its disguises.
struct Parts {
    /// The record with its columns in its notes, and all warnings that its disguises need.
    record: Record,
    /// What each column holds.
    contents: Vec<Content>,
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
        let mut contents = Vec::new();
        if original.is_bare() {
            return Self { record, contents };
        }
        record.row = None;
        let notes = record.notes.get_or_insert_default();
        notes.columns = original.columns();
        notes.puzzle_column = original.puzzle_column();
        notes.stated_solution = original.stated_solution();

        let solution_column = solution_column(&notes.columns);
        for (position, (name, value)) in notes.columns.iter().enumerate() {
            let stated =
                notes.stated_solution.as_ref().filter(|_| Some(position) == solution_column);
            let content = if Some(position) == notes.puzzle_column {
                Content::Grid(puzzle.givens().clone())
            } else {
                match (Content::of(value, puzzle.shape(), original.symbols()), stated) {
                    (Content::Stuck, Some(Ok(solution))) => {
                        let loss = format!("the column {} keeps only its grid", quoted(name));
                        notes.warnings.push(Warning::new(loss));
                        Content::Grid(solution.clone())
                    }
                    (_, Some(Err(_))) => Content::Stuck,
                    (content, _) => content,
                }
            };
            if content.is_left_behind() {
                notes.warnings.push(Warning::new(format!(
                    "the column {} may tell of the cells as they were, and cannot be disguised",
                    quoted(name)
                )));
            }
            contents.push(content);
        }
        Self { record, contents }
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
        for ((_, value), content) in notes.columns.iter_mut().zip(&self.contents) {
            content.disguise(value, disguise, self.record.symbols());
        }
        record
    }
}

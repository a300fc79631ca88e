//! Writes a result as one row of CSV.
//!
//! A row starts with the input's own columns, so a data set keeps its data. The result, any error
//! and the warnings follow in further columns.

use serde_json::Value;

use super::{
    gist::Gist,
    grids::is_only_givens,
    layout::{Layout, Subject},
    message::inert,
    page::Page,
};
use crate::{
    format::{
        Record,
        csv::{is_formula, write_field},
    },
    puzzle::Puzzle,
    read::{ReadOptions, Reader},
};

pub fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(
        || if value.is_null() { String::new() } else { value.to_string() },
        str::to_owned,
    )
}

/// Appends the fields with commas between them.
pub fn write(out: &mut Vec<u8>, fields: &[String], layout: &Layout) {
    for (position, text) in fields.iter().enumerate() {
        out.extend((position > 0).then_some(b','));
        if layout.is_terminal { write_field(&inert(text), out) } else { write_field(text, out) }
    }
}

impl Page<'_> {
    /// Writes the input's columns. A bad record has no puzzle.
    pub fn open_row(&mut self, puzzle: Option<&Puzzle>) {
        let columns = &self.layout.columns;
        let mut own = self.record.map(Record::columns).unwrap_or_default();
        let own_puzzle =
            self.record.and_then(Record::puzzle_column).map(|column| own.remove(column).1);
        let mut fields = vec![None; columns.inputs.len()];
        fields[columns.puzzle] = Some(self.puzzle_text(puzzle, own_puzzle.as_ref()));
        // Columns mostly come in the header's order, which also tells two of the same name apart.
        for (usual, (name, value)) in (0..).filter(|&column| column != columns.puzzle).zip(own) {
            let is_free = |&column: &usize| {
                columns.inputs.get(column) == Some(&name) && fields[column].is_none()
            };
            match [usual].into_iter().chain(columns.positions.get(&name).copied()).find(is_free) {
                Some(column) => fields[column] = Some(plain_text(&value)),
                None if plain_text(&value).is_empty() => {}
                // The header is written already, so a column that turns up later can only go among
                // the warnings.
                None => self.warn(&format!(
                    "the first record has no column {name:?}, which here holds {value}"
                )),
            }
        }
        write(
            &mut self.out,
            &Vec::from_iter(fields.into_iter().map(Option::unwrap_or_default)),
            self.layout,
        );
    }

    /// The input's own text if it will do, and otherwise the givens as a line.
    fn puzzle_text(&mut self, puzzle: Option<&Puzzle>, own: Option<&Value>) -> String {
        let Some(puzzle) = puzzle else { return own.map(plain_text).unwrap_or_default() };
        // Text with dashes for blanks could be taken for a spreadsheet formula. Escaping it with a
        // `'` would alter the puzzle's text, so the givens are written afresh.
        let own = own
            .and_then(Value::as_str)
            .filter(|text| !is_formula(text) && self.layout.subject != Subject::Puzzle);
        // Rules may survive in a link or in other columns, so test whether the row reads back as
        // the same puzzle.
        let reads_back = || {
            let reread = own
                .and_then(|text| Reader::new(text.as_bytes(), ReadOptions::default()).next()?.ok());
            let mut read =
                reread.unwrap_or_else(|| Record::new(0, Ok(Puzzle::from(puzzle.givens().clone()))));
            let mut columns = self.record.map(Record::columns).unwrap_or_default();
            columns.retain(|(name, _)| self.layout.columns.positions.contains_key(name));
            read.apply_fields(&columns).is_ok()
                && read.puzzle() == Ok(puzzle)
                && (own.is_some() || puzzle.shape().is_usual())
        };
        if !is_only_givens(puzzle) && !reads_back() {
            self.warn_of_losses(puzzle);
        }
        own.map_or_else(|| puzzle.givens().to_line(self.symbols), str::to_owned)
    }

    /// Ends the row with the results, the error and the warnings. The first `done` result columns
    /// are written already.
    pub fn close_row(&mut self, mut results: Vec<String>, done: usize, error: String, gist: Gist) {
        results.resize(self.layout.columns.results.len() - done, String::new());
        self.qualify_cells(&mut results, &self.layout.columns.results[done..], gist);
        let place = self.layout.columns.released - done;
        results.splice(place..place, [error, self.warnings.join("; ")]);
        self.out.push(b',');
        write(&mut self.out, &results, self.layout);
        self.out.push(b'\n');
    }
}

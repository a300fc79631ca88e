//! Writes a result as one row of CSV.
//!
//! A row starts with the input's own columns, so a data set keeps its data. The result, any error
//! and the warnings follow in further columns.

use satdoku::{
    Puzzle, Record,
    internal::{is_formula, write_field},
};
use serde_json::Value;

use super::{Gist, Page, Subject, grids::is_only_givens};
use crate::cli::message::inert;

/// A JSON value as the text of a field.
pub fn plain_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Appends the fields with commas between them.
pub fn write_row(out: &mut Vec<u8>, fields: &[String], is_terminal: bool) {
    for (position, text) in fields.iter().enumerate() {
        if position > 0 {
            out.push(b',');
        }
        if is_terminal { write_field(&inert(text), out) } else { write_field(text, out) }
    }
}

impl Page<'_> {
    /// Writes the input's columns. A bad record has no puzzle.
    pub fn open_row(&mut self, puzzle: Option<&Puzzle>) {
        let columns = &self.layout.columns;
        let mut own = self.record.map(Record::columns).unwrap_or_default();
        let own_column = self.record.and_then(Record::puzzle_column);
        let own_puzzle = own_column.map(|column| own.remove(column).1);
        let mut fields = vec![None; columns.inputs.len()];
        fields[columns.puzzle] = Some(match puzzle {
            Some(puzzle) => self.puzzle_text(puzzle, own_puzzle.as_ref()),
            None => own_puzzle.as_ref().map(plain_text).unwrap_or_default(),
        });
        // Columns mostly come in the header's order, which also tells two of the same name apart.
        let usual_places = (0..).filter(|&column| column != columns.puzzle);
        for (usual, (name, value)) in usual_places.zip(own) {
            let is_free = |&column: &usize| {
                columns.inputs.get(column) == Some(&name) && fields[column].is_none()
            };
            let by_name = columns.positions.get(&name).copied();
            let text = plain_text(&value);
            if let Some(column) = [usual].into_iter().chain(by_name).find(is_free) {
                fields[column] = Some(text);
            } else if !text.is_empty() {
                // The header is written already, so a column that turns up later can only go among
                // the warnings.
                self.warn(&format!(
                    "the first record has no column {name:?}, which here holds {value}"
                ));
            }
        }
        let fields: Vec<String> = fields.into_iter().map(Option::unwrap_or_default).collect();
        write_row(&mut self.out, &fields, self.layout.is_terminal);
    }

    /// The input's own text if it will do, and otherwise the givens as a line.
    fn puzzle_text(&mut self, puzzle: &Puzzle, own: Option<&Value>) -> String {
        // Text with dashes for blanks could be taken for a spreadsheet formula. Escaping it with a
        // `'` would alter the puzzle's text, so the givens are written afresh.
        let will_do = |text: &&str| !is_formula(text) && self.layout.subject != Subject::Puzzle;
        let own = own.and_then(Value::as_str).filter(will_do);
        let is_kept = |name: &str| self.layout.columns.positions.contains_key(name);
        let survives = |record: &Record| record.survives_as_row(puzzle, own, is_kept);
        if !is_only_givens(puzzle) && !self.record.is_some_and(survives) {
            self.warn_of_losses(puzzle);
        }
        match own {
            Some(text) => text.to_owned(),
            None => puzzle.givens().to_line(self.symbols),
        }
    }

    /// Ends the row with the results, the error and the warnings. The first `done` result columns
    /// are written already.
    pub fn close_row(&mut self, mut results: Vec<String>, done: usize, error: String, gist: Gist) {
        let names = &self.layout.columns.results[done..];
        results.resize(names.len(), String::new());
        self.qualify_cells(&mut results, names, gist);
        let place = self.layout.columns.before_error - done;
        results.splice(place..place, [error, self.warnings.join("; ")]);
        self.out.push(b',');
        write_row(&mut self.out, &results, self.layout.is_terminal);
        self.out.push(b'\n');
    }
}

//! CSV output: the input's own columns, then the results.

use satdoku::{Puzzle, Record};
use serde_json::Value;

use super::{
    Entry, Field, Page, Subject,
    fields::{Results, plain_text},
    grids::is_only_givens,
};
use crate::terminal;

pub struct Columns {
    inputs: Vec<String>,
    /// Which of the inputs holds the puzzle.
    puzzle: usize,
    results: Vec<&'static str>,
}

impl Columns {
    pub fn of(model: Option<&Record>, results: &[&'static str]) -> Self {
        let mut inputs: Vec<String> =
            model.map(Record::columns).unwrap_or_default().into_iter().map(|(name, _)| name).collect();
        let puzzle = model.and_then(Record::puzzle_column).unwrap_or_else(|| {
            inputs.push("puzzle".to_owned());
            inputs.len() - 1
        });
        let mut results = results.to_vec();
        // Any command can meet a bad record.
        results.extend((!results.contains(&"verdict")).then_some("verdict"));
        results.extend(["error", "warnings"]);
        Self { inputs, puzzle, results }
    }

    pub fn header(&self, is_terminal: bool) -> Vec<u8> {
        let mut names = self.inputs.clone();
        for result in &self.results {
            let mut name = (*result).to_owned();
            while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "satdoku_");
            }
            names.push(name);
        }
        let names: Vec<String> = names.iter().map(|name| cell(name, is_terminal)).collect();
        (names.join(",") + "\n").into_bytes()
    }
}

impl Page<'_> {
    pub(super) fn open_row(&mut self, entry: Entry<'_>, puzzle: Option<&Puzzle>) {
        let layout = self.layout;
        let mut own = entry.record.map(Record::columns).unwrap_or_default();
        let own_puzzle = entry.record.and_then(Record::puzzle_column).map(|column| own.remove(column).1);
        let mut cells = Vec::new();
        for (column, name) in layout.columns.inputs.iter().enumerate() {
            let text = if column == layout.columns.puzzle {
                self.puzzle_text(entry, puzzle, own_puzzle.as_ref())
            } else {
                let position = own.iter().position(|(other, _)| other == name);
                position.map(|position| plain_text(&own.remove(position).1)).unwrap_or_default()
            };
            cells.push(cell(&text, layout.is_terminal));
        }
        // The header is written already, so a column that turns up later can only go among the warnings.
        for (name, value) in own.iter().filter(|(_, value)| !plain_text(value).is_empty()) {
            self.warn(entry, &format!("the first record has no column {name:?}, which here holds {value}"));
        }
        self.out.extend_from_slice(cells.join(",").as_bytes());
    }

    /// The input's own text if it will do, and otherwise the givens as a line.
    fn puzzle_text(&mut self, entry: Entry<'_>, puzzle: Option<&Puzzle>, own: Option<&Value>) -> String {
        let Some(puzzle) = puzzle else { return own.map(plain_text).unwrap_or_default() };
        // Dashes for blanks would make a formula, and a quote before them no puzzle.
        let own = own.and_then(Value::as_str).filter(|text| !is_formula(text));
        let own = own.filter(|_| self.layout.report.subject != Subject::Puzzle);
        // A link holds its rules, but the input may also have had them in another field.
        if !is_only_givens(puzzle) && own.is_none_or(|text| text.parse().as_ref() != Ok(puzzle)) {
            self.warn_of_losses(entry, puzzle);
        }
        own.map_or_else(|| puzzle.givens().to_line(entry.symbols), str::to_owned)
    }

    pub(super) fn close_row(&mut self, entry: Entry<'_>, results: &Results<'_>, warnings: &Field<'_>) {
        for &name in &self.layout.columns.results {
            let field = results.iter().find(|result| result.0 == name).map(|result| &result.1);
            match field.or((name == "warnings").then_some(warnings)) {
                Some(Field::Pending) => {}
                field => {
                    let text = field.map(|field| field.to_text(entry.symbols)).unwrap_or_default();
                    self.out.push(b',');
                    self.out.extend_from_slice(cell(&text, self.layout.is_terminal).as_bytes());
                }
            }
        }
        self.out.push(b'\n');
    }
}

/// Whether a spreadsheet would run the text. A plain number such as -1.5 is harmless.
fn is_formula(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite) && text.len() < 25;
    (text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])) && !is_number()
}

fn cell(text: &str, is_terminal: bool) -> String {
    let mut text = if is_terminal { terminal::inert(text) } else { text.to_owned() };
    if is_formula(&text) {
        text.insert(0, '\'');
    }
    // Semicolons and tabs too, for spreadsheets that would split on those.
    let needs_quotes =
        text.contains([',', ';', '\t', '"', '\n', '\r']) || text.starts_with([' ', '#']) || text.ends_with(' ');
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

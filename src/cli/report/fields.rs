//! Named results, as a JSON object or a CSV row.

use satdoku::{Clue, Grid, Puzzle, Record, Symbols};
use serde_json::{Map, Value};

use super::{Entry, Format, Page};
use crate::terminal;

/// A result. Grids and clues are kept apart, as each format has its own way to write them.
pub enum Field<'a> {
    Value(Value),
    Grid(Option<&'a Grid>),
    Grids(Vec<&'a Grid>),
    Clues(&'a [Clue]),
    /// Grids that are not known yet. See [`Page::open_fields`].
    Pending,
    /// The field does not apply.
    Absent,
}

impl Field<'_> {
    pub fn of(value: impl Into<Value>) -> Self {
        Self::Value(value.into())
    }

    pub fn optional(value: Option<impl Into<Value>>) -> Self {
        value.map_or(Self::Absent, Self::of)
    }

    fn to_json(&self) -> Option<Value> {
        Some(match self {
            Self::Value(value) => value.clone(),
            Self::Grid(grid) => grid.map(Grid::numbers).into(),
            Self::Grids(grids) => grids.iter().map(|grid| Value::from(grid.numbers())).collect(),
            Self::Clues(clues) => clues.iter().map(Clue::to_string).collect(),
            Self::Pending | Self::Absent => return None,
        })
    }

    pub(super) fn to_text(&self, symbols: &Symbols) -> String {
        match self {
            Self::Value(Value::Array(items)) => items.iter().map(plain_text).collect::<Vec<_>>().join("; "),
            Self::Value(value) => plain_text(value),
            Self::Grid(grid) => grid.map_or_else(String::new, |grid| grid.to_line(symbols)),
            Self::Grids(grids) => grids.iter().map(|grid| grid.to_line(symbols)).collect::<Vec<_>>().join(" "),
            Self::Clues(clues) => clues.iter().map(|clue| symbols.spell_clue(clue)).collect::<Vec<_>>().join("; "),
            Self::Pending | Self::Absent => String::new(),
        }
    }
}

pub fn plain_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub type Results<'a> = [(&'static str, Field<'a>)];

impl Page<'_> {
    /// Writes an entry with its results. A bad record has no puzzle.
    pub fn fields(&mut self, entry: Entry<'_>, puzzle: Option<&Puzzle>, results: &Results<'_>) {
        self.open_fields(entry, puzzle);
        self.close_fields(entry, results);
    }

    /// Writes what is known before the work. A list of solutions may then be streamed, as the first result.
    pub fn open_fields(&mut self, entry: Entry<'_>, puzzle: Option<&Puzzle>) {
        if self.format() == Format::Csv {
            return self.open_row(entry, puzzle);
        }
        let mut head = Map::new();
        head.insert("index".into(), entry.index.into());
        head.extend(self.layout.names_files.then(|| ("file".into(), entry.source.into())));
        head.extend(entry.record.map(|record| ("line".into(), record.line().into())));
        let (id, columns) = entry.record.map(other_columns).unwrap_or_default();
        head.extend(id.map(|id| ("id".into(), id)));
        head.extend(puzzle.map(Puzzle::to_json).unwrap_or_default());
        head.extend((!columns.is_empty()).then(|| ("columns".into(), columns.into())));
        self.json(&head.into());
        self.out.pop();
    }

    pub fn close_fields(&mut self, entry: Entry<'_>, results: &Results<'_>) {
        let warnings = Field::optional((!self.warnings.is_empty()).then(|| self.warnings.clone()));
        if self.format() == Format::Csv {
            return self.close_row(entry, results, &warnings);
        }
        for (name, field) in results.iter().map(|(name, field)| (*name, field)).chain([("warnings", &warnings)]) {
            if let Some(value) = field.to_json() {
                self.out.extend([",\"", name, "\":"].into_iter().flat_map(str::bytes));
                self.json(&value);
            }
        }
        self.line("}");
    }

    pub fn json(&mut self, value: &Value) {
        let start = self.out.len();
        serde_json::to_writer(&mut self.out, value).expect("a value can be written to memory");
        if self.out[start..].iter().any(|&byte| byte > b'~') {
            let text = terminal::inert_json(&String::from_utf8_lossy(&self.out.split_off(start)));
            self.out.extend(text.bytes());
        }
    }
}

/// The record's id, and its columns other than that and the puzzle.
fn other_columns(record: &Record) -> (Option<Value>, Map<String, Value>) {
    let (mut id, mut others) = (None, Map::new());
    // A bad record keeps its puzzle's text, so that nothing is lost.
    let puzzle_column = record.puzzle_column().filter(|_| record.puzzle().is_ok());
    for (column, (mut name, value)) in record.columns().into_iter().enumerate() {
        if id.is_none() && name.eq_ignore_ascii_case("id") {
            id = Some(value);
        } else if Some(column) != puzzle_column {
            if others.contains_key(&name) {
                name = format!("{name}_{}", column + 1);
            }
            others.insert(name, value);
        }
    }
    (id, others)
}

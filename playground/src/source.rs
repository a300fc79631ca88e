//! The puzzle that a request is about, and what is said when it cannot be read.

use std::error::Error;

use satdoku::{Puzzle, ReadError, ReadOptions, Reader, Record, io::Remedy};
use serde::Deserialize;
use serde_json::{Value, json};

pub type Reply = Result<Value, Box<dyn Error>>;

/// Whatever the command line reads, and which of its puzzles is meant.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    text: String,
    index: usize,
    ignore_unknown: bool,
}

impl Source {
    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.ignore_unknown = self.ignore_unknown;
        options
    }

    /// The record that is meant, which may be a bad one, and how many there are.
    pub fn record(&self) -> Result<(Record, usize), Box<dyn Error>> {
        let mut records: Vec<Record> =
            Reader::new(self.text.as_bytes(), self.options()).collect::<Result<_, _>>()?;
        let count = records.len();
        records.truncate(self.index.saturating_add(1));
        Ok((records.pop().ok_or("no puzzle found")?, count))
    }

    pub fn puzzle(&self) -> Result<(Puzzle, Record), Box<dyn Error>> {
        let (record, _) = self.record()?;
        let puzzle = record.puzzle().map_err(Clone::clone)?.clone();
        Ok((puzzle, record))
    }
}

pub fn failure(error: &(dyn Error + 'static)) -> Value {
    let mut text = error.to_string();
    let Some(error) = error.downcast_ref::<ReadError>() else {
        return json!({ "error": text, "place": null });
    };
    // This is the only remedy for which the page has a control.
    if error.remedies().contains(&Remedy::IgnoreUnknown) {
        text += "; to leave it out, tick \"Give verdicts without the parts\"";
    }
    let place =
        error.place().map(|place| json!({ "excerpt": place.excerpt, "offset": place.offset }));
    json!({ "error": text, "place": place })
}

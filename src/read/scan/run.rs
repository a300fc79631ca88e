//! Collects rows, borders and empty lines until they can be cut into grids.
//!
//! A row alone does not tell where its grid ends, so rows wait until some other kind of line ends
//! the run. A very long run is cut as it goes, so that a file of grids needs little memory.

use crate::{
    format::Draft,
    read::{
        cells::Context,
        grid::{self, Entry, LOOKAHEAD, Setting},
    },
};

#[derive(Default)]
pub struct Run {
    entries: Vec<Entry>,
    /// Whether the latest record was a puzzle on one line.
    pub follows_lines: bool,
}

impl Run {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn add(&mut self, entry: Entry, context: &mut Context, records: &mut Vec<Draft>) {
        self.entries.push(entry);
        if self.entries.len() >= 2 * LOOKAHEAD {
            // The last entries stay, as they may belong to a grid that is not complete yet.
            self.cut(LOOKAHEAD, context, records);
        }
    }

    pub fn end(&mut self, context: &mut Context, records: &mut Vec<Draft>) {
        self.cut(0, context, records);
    }

    /// Reads grids from the front, until at most `kept` entries are left.
    fn cut(&mut self, kept: usize, context: &mut Context, records: &mut Vec<Draft>) {
        let mut used = 0;
        while self.entries.len() - used > kept {
            let setting = Setting { is_whole: kept == 0, follows_lines: self.follows_lines };
            let before = records.len();
            let count = grid::read_first(&self.entries[used..], setting, context, records);
            if records.len() > before {
                self.follows_lines = count == 1;
            }
            used += count;
        }
        self.entries.drain(..used);
    }
}

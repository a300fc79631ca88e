//! A fast path for JSON and CSV output of the commonest entry: a classic 9x9 with no warning and no
//! extra columns.
//!
//! Going through serde, or making a string for each field, would take longer than solving the
//! puzzle. So `solve`, `check` and `count` write such entries directly. A test checks that the
//! bytes equal those of the general path.

use super::{Format, page::Page};
use crate::puzzle::{Grid, Puzzle, Shape};

/// The value of one field of a result.
pub enum Plain<'a> {
    /// A word that needs no escape.
    Word(&'static str),
    Number(u64),
    Flag(bool),
    Grids(&'a [Grid]),
    /// In JSON the field is left out, and in CSV it is empty.
    Absent,
}

impl Page<'_> {
    /// Writes the entry with these fields, given in the order of the CSV columns. Returns `false`,
    /// having written nothing, if the entry needs the general path.
    #[inline]
    pub fn write_plain(&mut self, puzzle: &Puzzle, fields: &[(&str, Plain<'_>)]) -> bool {
        let Some(record) =
            self.record.filter(|record| record.row.is_none() && record.notes.is_none())
        else {
            return false;
        };
        let is_classic =
            puzzle.shape() == Shape::CLASSIC && puzzle.marks().is_none() && !puzzle.is_variant();
        if !is_classic
            || !self.warnings.is_empty()
            || self.layout.names_inputs
            || self.layout.columns.inputs.len() > 1
        {
            return false;
        }
        if self.format() == Format::Json {
            for (text, number) in [("{\"index\":", self.index), (",\"line\":", record.line())] {
                self.put(text);
                self.put(itoa::Buffer::new().format(number));
            }
            self.put(",\"size\":9,\"puzzle\":");
            self.put_array(puzzle.givens());
            fields.iter().for_each(|(name, value)| self.put_json(name, value));
            self.put("}\n");
        } else {
            puzzle.givens().write_line(self.symbols, &mut self.out);
            let (released, added) = fields.split_at(self.layout.columns.released.min(fields.len()));
            released.iter().for_each(|(_, value)| self.put_csv(value));
            // Empty fields for the error, the warnings, and any column that the result does not
            // fill.
            (released.len()..self.layout.columns.released + 2).for_each(|_| self.put(","));
            added.iter().for_each(|(_, value)| self.put_csv(value));
            self.put("\n");
        }
        true
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn put_array(&mut self, grid: &Grid) {
        let mut pairs = [[b','; 2]; 82];
        pairs
            .iter_mut()
            .zip(&grid.numbers()[..81])
            .for_each(|(pair, number)| *pair = [b',', b'0' + number]);
        pairs[0][0] = b'[';
        pairs[81][0] = b']';
        self.out.extend_from_slice(&pairs.as_flattened()[..163]);
    }

    #[inline]
    fn put_json(&mut self, name: &str, value: &Plain<'_>) {
        if !matches!(value, Plain::Absent) {
            [",\"", name, "\":"].into_iter().for_each(|text| self.put(text));
        }
        match *value {
            Plain::Word(word) => ["\"", word, "\""].into_iter().for_each(|text| self.put(text)),
            Plain::Grids(grids) => {
                self.put("[");
                for (position, grid) in grids.iter().enumerate() {
                    self.put(if position > 0 { "," } else { "" });
                    self.put_array(grid);
                }
                self.put("]");
            }
            _ => self.put_scalar(value),
        }
    }

    #[inline]
    fn put_csv(&mut self, value: &Plain<'_>) {
        self.put(",");
        let Plain::Grids(grids) = value else { return self.put_scalar(value) };
        for (position, grid) in grids.iter().enumerate() {
            self.put(if position > 0 { " " } else { "" });
            grid.write_line(self.symbols, &mut self.out);
        }
    }

    #[inline]
    fn put_scalar(&mut self, value: &Plain<'_>) {
        match *value {
            Plain::Word(word) => self.put(word),
            Plain::Number(number) => self.put(itoa::Buffer::new().format(number)),
            Plain::Flag(flag) => self.put(if flag { "true" } else { "false" }),
            Plain::Grids(_) | Plain::Absent => {}
        }
    }
}

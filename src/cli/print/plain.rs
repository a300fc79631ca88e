//! A fast path for JSON and CSV output of the commonest entry: a classic 9x9 with no warning and no
//! extra columns.
//!
//! Going through serde, or making a string for each field, would take longer than solving the
//! puzzle. So `solve`, `check` and `count` write such entries directly. A test checks that the
//! bytes equal those of the general path.

use satdoku::{Grid, Puzzle, Record, Shape};

use super::{Field, Format, Page, json};

impl Page<'_> {
    /// Whether the current entry can take the fast path.
    #[inline]
    pub(super) fn is_plain(&self, puzzle: &Puzzle) -> bool {
        let is_classic =
            puzzle.shape() == Shape::CLASSIC && puzzle.marks().is_none() && !puzzle.is_variant();
        is_classic
            && self.record.is_some_and(Record::is_bare)
            && self.warnings.is_empty()
            && !self.layout.names_inputs
            && self.layout.columns.inputs.len() <= 1
    }

    /// Writes an entry that [is plain](Page::is_plain).
    #[inline]
    pub(super) fn write_plain<'f>(
        &mut self,
        puzzle: &Puzzle,
        names: &[&str],
        fields: impl IntoIterator<Item = Field<'f>>,
    ) {
        if self.format() == Format::Json {
            self.put("{\"index\":");
            self.put_number(self.index);
            self.put(",\"line\":");
            self.put_number(self.record.map_or(0, Record::line));
            self.put(",\"size\":9,\"puzzle\":");
            self.put_array(puzzle.givens());
            for (name, field) in names.iter().zip(fields) {
                self.put_json(name, field);
            }
            self.put("}\n");
            return;
        }
        puzzle.givens().write_line(self.symbols, &mut self.out);
        let mut fields = fields.into_iter();
        for _ in 0..self.layout.columns.before_error {
            self.put_csv(fields.next().unwrap_or(Field::Absent));
        }
        // There is no error, and there are no warnings.
        self.put(",,");
        for field in fields {
            self.put_csv(field);
        }
        self.put("\n");
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn put_number(&mut self, number: u64) {
        self.put(itoa::Buffer::new().format(number));
    }

    #[inline]
    fn put_flag(&mut self, flag: bool) {
        self.put(if flag { "true" } else { "false" });
    }

    /// Writes a 9x9 as a JSON array. Each digit follows a comma, and the two ends are then mended.
    #[inline]
    fn put_array(&mut self, grid: &Grid) {
        let mut pairs = [[b','; 2]; 82];
        for (pair, number) in pairs.iter_mut().zip(&grid.numbers()[..81]) {
            *pair = [b',', b'0' + number];
        }
        pairs[0][0] = b'[';
        pairs[81][0] = b']';
        self.out.extend_from_slice(&pairs.as_flattened()[..163]);
    }

    #[inline]
    fn put_json(&mut self, name: &str, field: Field<'_>) {
        if let Field::Absent = field {
            return;
        }
        self.put(",\"");
        self.put(name);
        self.put("\":");
        match field {
            Field::Word(word) => {
                self.put("\"");
                self.put(word);
                self.put("\"");
            }
            Field::Number(number) => self.put_number(number),
            Field::Flag(flag) => self.put_flag(flag),
            Field::Grids([first, second]) => {
                self.put("[");
                if let Some(grid) = first {
                    self.put_array(grid);
                }
                if let Some(grid) = second {
                    self.put(",");
                    self.put_array(grid);
                }
                self.put("]");
            }
            other => json::write(&mut self.out, &other),
        }
    }

    #[inline]
    fn put_csv(&mut self, field: Field<'_>) {
        self.put(",");
        match field {
            Field::Absent => {}
            Field::Word(word) => self.put(word),
            Field::Number(number) => self.put_number(number),
            Field::Flag(flag) => self.put_flag(flag),
            Field::Grids([Some(grid), None]) => grid.write_line(self.symbols, &mut self.out),
            other => self.put(&other.into_text(self.symbols)),
        }
    }
}

//! Writes grids as text: on one line, in a frame that shows the boxes, or as a JSON array.
//!
//! The caller's [`Symbols`] say how each digit is spelt. The module also has the small functions
//! for plurals, lists and word wrapping that messages use.

use std::fmt;

use super::frame::frame;
use crate::puzzle::{Cell, Digits, Grid, Marks, Puzzle, Symbols};

impl Grid {
    /// Appends the cells in reading order, with `.` for an empty one and no line end. Holes are
    /// left out.
    ///
    /// If digits are written as numbers that may have two figures, commas separate the cells.
    #[inline]
    pub fn write_line(&self, symbols: &Symbols, out: &mut Vec<u8>) {
        if let Ok(numbers) = <&[u8; 81]>::try_from(self.numbers())
            && symbols.are_figures()
            && self.is_classic()
        {
            // A fast path for 9x9. Arithmetic, unlike a table look-up, compiles to a few vector
            // instructions.
            let mut line = [0; 81];
            for (symbol, &number) in line.iter_mut().zip(numbers) {
                *symbol = if number == 0 { b'.' } else { b'0' + number };
            }
            out.extend_from_slice(&line);
        } else if let Some(alphabet) = symbols.alphabet(self.shape()) {
            let symbol = |&number: &u8| match number.checked_sub(1) {
                Some(position) => alphabet[usize::from(position)],
                None => b'.',
            };
            out.extend(self.numbers().iter().map(symbol));
        } else {
            let cells: Vec<String> =
                self.shape().cells().map(|cell| self.spell(cell, symbols)).collect();
            out.extend(cells.join(",").bytes());
        }
    }

    /// Like [`Grid::to_line`], but an empty cell is `0` if it is in the `model` of a puzzle's text.
    #[doc(hidden)]
    pub fn to_line_like(&self, model: &str, symbols: &Symbols) -> String {
        let line = self.to_line(symbols);
        let alphabet = symbols.alphabet(self.shape());
        let is_zero_free = alphabet.is_some_and(|alphabet| !alphabet.contains(&b'0'));
        if is_zero_free && model.contains('0') && !model.contains('.') {
            line.replace('.', "0")
        } else {
            line
        }
    }

    /// What [`Grid::write_line`] writes.
    pub fn to_line(&self, symbols: &Symbols) -> String {
        let mut line = Vec::new();
        self.write_line(symbols, &mut line);
        line.into_iter().map(char::from).collect()
    }

    /// The grid in a frame that shows its boxes.
    pub fn to_framed(&self, symbols: &Symbols) -> String {
        frame(self.shape(), true, |cell| self.spell(cell, symbols), |_, text| text)
    }

    /// A JSON array of the cells, with one row of the grid per line and no final line end. An empty
    /// cell is 0, or `null` if 0 is one of the digits.
    pub fn to_array(&self) -> String {
        let spell = |value: Option<u8>| value.map_or("null".to_owned(), |value| value.to_string());
        let mut cells = self.values().into_iter().map(spell);
        let mut rows = Vec::new();
        for row in 1..=self.shape().rows() {
            let length = self.shape().cells_in_row(row).len();
            if length > 0 {
                rows.push(Vec::from_iter(cells.by_ref().take(length)).join(", "));
            }
        }
        format!("[{}]", rows.join(",\n "))
    }

    /// The cell's symbol, or `.` if it is empty.
    pub fn spell(&self, cell: Cell, symbols: &Symbols) -> String {
        match self.get(cell) {
            Some(digit) => symbols.covering(self.shape()).spell(digit),
            None => ".".to_owned(),
        }
    }
}

impl fmt::Display for Grid {
    /// The grid on one line, in the standard symbols.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_line(&Symbols::STANDARD))
    }
}

impl Marks {
    /// A pencil-mark grid. A cell without candidates shows `∅`.
    pub fn to_framed(&self, symbols: &Symbols) -> String {
        let separator = if symbols.alphabet(self.shape()).is_some() { "" } else { "/" };
        let symbols = symbols.covering(self.shape());
        let spell = |digits: Digits| {
            if digits.is_empty() {
                return "∅".to_owned();
            }
            let spelt: Vec<String> = digits.iter().map(|digit| symbols.spell(digit)).collect();
            spelt.join(separator)
        };
        frame(self.shape(), true, |cell| spell(self.get(cell)), |_, text| text)
    }
}

impl Puzzle {
    /// Draws the grid's frame around the `text` of each cell. `dress` gets each text after padding,
    /// and may add what takes no room on screen, such as colour codes.
    ///
    /// Irregular regions cannot be drawn this way, so their frame has no inner lines.
    ///
    /// ```
    /// let puzzle: satdoku::Puzzle = ".124.43..3121..3".parse()?;
    /// let names = puzzle.frame(|cell| cell.to_string(), |_, text| text);
    /// assert_eq!(names.lines().nth(1), Some("| r1c1 r1c2 | r1c3 r1c4 |"));
    /// # Ok::<(), satdoku::ReadError>(())
    /// ```
    pub fn frame(
        &self,
        text: impl Fn(Cell) -> String,
        dress: impl Fn(Cell, String) -> String,
    ) -> String {
        frame(self.shape(), self.irregular_regions().is_none(), text, dress)
    }
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        few => few.concat(),
    }
}

/// The cells as a list in a sentence. Many cells are written as a range, if they make one.
pub fn cell_names(cells: &[Cell]) -> String {
    if cells.len() > 12 { Cell::write_all(cells) } else { listed(cells, "and") }
}

/// A choice of digits in a sentence: `1, 2 or 3`.
pub fn any_of(digits: Digits) -> String {
    if digits.len() > 4 { format!("one of {}", digits.to_ranges()) } else { listed(digits, "or") }
}

/// Writes the label and then the text, wrapped to 80 columns. Later lines are indented by the
/// label's width.
pub fn wrapped(label: &str, text: &str) -> String {
    wrapped_within(80, label, text)
}

pub fn wrapped_within(columns: usize, label: &str, text: &str) -> String {
    fill(columns, label, &" ".repeat(label.len()), text)
}

/// Wraps the text to 80 columns, and indents all lines but the first.
pub fn hanging(text: &str) -> String {
    fill(80, "", "    ", text)
}

fn fill(columns: usize, label: &str, indent: &str, text: &str) -> String {
    // A line that fills the last column would wrap again in some terminals. Names such as r1c1-r1c4
    // stay whole.
    let options = textwrap::Options::new(columns.saturating_sub(1))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(label).subsequent_indent(indent)) + "\n"
}

//! Reads tables that have one puzzle in each row, such as CSV data sets.
//!
//! The puzzle's column is chosen once, from the names in the header or else from what the first row
//! looks like. In a table headed `id,quizzes,solutions`, the second column is the puzzle and the
//! third its stated solution. Each row then becomes a record that keeps its other columns.

use std::sync::Arc;

use super::{
    is_matrix,
    locate::{has_blanks, is_grid_text},
    marks::split_struck,
    puzzle_field,
    text::read_field,
};
use crate::{
    format::{
        Draft, Passage, ReadError, beside,
        csv::{self, DELIMITERS, Fields, Table},
        prose,
    },
    puzzle::Puzzle,
    read::{
        cells::{Context, classic_line},
        words::is_number,
    },
};

/// What data sets call the puzzle's column, in lower case. If a table has several of these names,
/// the earliest here wins.
pub const PUZZLE_NAMES: &str = "puzzle puzzles quiz quizzes question questions givens problem \
                                initial_board initial_grid sudoku board grid mission input data";
/// The fields that hold a prompt or a chat. They are tried last, as the grid may also stand alone.
pub const PROMPT_NAMES: &str = "messages conversations conversation prompt instruction";
pub const SOLUTION_NAMES: &str = "solution solutions answer answers solved target ideal";

/// The position in `names` of the first word of `known` that occurs there, ignoring case.
pub fn find_name<'a>(known: &str, names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    for wanted in known.split_ascii_whitespace() {
        let position = names.clone().position(|name| name.trim().eq_ignore_ascii_case(wanted));
        if position.is_some() {
            return position;
        }
    }
    None
}

/// Whether the line, taken alone, is a header: it has columns, and one is named for the puzzle.
pub fn is_header(line: &str) -> bool {
    [b',', b';', b'\t'].into_iter().any(|delimiter| {
        let names = Fields::new(line, delimiter).map(csv::bare);
        names.clone().count() > 1 && find_name(PUZZLE_NAMES, names).is_some()
    })
}

/// Whether a field of a table's first row, other than the puzzle, suggests that its column holds
/// rules.
fn suggests_rules(row: &[&str], puzzle: usize) -> bool {
    row.iter().enumerate().any(|(column, field)| column != puzzle && beside::may_hold_rules(field))
}

/// The columns that the names in a header and the looks of the first row point to.
struct Guesses {
    /// The column that is named as the puzzle or as a prompt.
    by_name: Option<usize>,
    /// The column whose field looks most like a puzzle.
    by_looks: Option<usize>,
    /// The column that is named as the solution.
    solution: Option<usize>,
}

impl Guesses {
    /// `field` is the part of the row that looks most like a puzzle.
    fn new(names: &[String], row: &[&str], field: Option<&str>) -> Self {
        let column_named = |known| find_name(known, names.iter().map(String::as_str));
        let solution = column_named(SOLUTION_NAMES);
        let by_looks = row.iter().position(|&cell| Some(cell) == field);
        let looks_open =
            by_looks.is_some() && by_looks != solution && field.is_some_and(has_blanks);
        let is_full = |column: usize| long_field(row, column).is_some_and(|cell| !has_blanks(cell));
        let by_name = match column_named(PUZZLE_NAMES) {
            // A column called "grid" or "sudoku" may hold the solution. If it is full and another
            // has blanks, take that.
            Some(column) if looks_open && is_full(column) => None,
            Some(column) => Some(column),
            None if looks_open => None,
            None => column_named(PROMPT_NAMES),
        };
        Self { by_name, by_looks, solution }
    }

    /// The puzzle's column. Its name decides, unless it holds no cells and another column does.
    fn puzzle(&self, row: &[&str]) -> Option<usize> {
        let Some(named) = self.by_name else { return self.by_looks };
        let holds_cells =
            long_field(row, named).is_some_and(|cell| cell.contains(char::is_numeric));
        if holds_cells || self.by_looks == self.solution {
            return Some(named);
        }
        Some(self.by_looks.unwrap_or(named))
    }
}

/// The field in this column, if it is long enough to be a grid.
fn long_field<'a>(row: &[&'a str], column: usize) -> Option<&'a str> {
    row.get(column).copied().filter(|cell| cell.len() >= 16)
}

impl Table {
    /// The table with this header, if `first` fits it as the first row. `wanted` names the puzzle's
    /// column.
    pub fn headed(header: &str, first: &Passage, wanted: Option<&str>) -> Option<Self> {
        let field = puzzle_field(first, None);
        DELIMITERS
            .into_iter()
            .find_map(|delimiter| Self::headed_with(delimiter, header, first, field, wanted))
    }

    /// `field` is the part of the first row that looks most like a puzzle.
    fn headed_with(
        delimiter: u8,
        header: &str,
        first: &str,
        field: Option<&str>,
        wanted: Option<&str>,
    ) -> Option<Self> {
        let names: Vec<String> =
            Fields::new(header, delimiter).map(|name| csv::unquoted(name).into()).collect();
        let row: Vec<&str> = Fields::new(first, delimiter).map(csv::bare).collect();
        let guesses = Guesses::new(&names, &row, field);
        let puzzle = match wanted {
            Some(wanted) => {
                names.iter().position(|name| name.trim().eq_ignore_ascii_case(wanted))?
            }
            None => guesses.puzzle(&row)?,
        };

        // A title may also contain a comma and the word "puzzle", so check that the row matches the
        // columns.
        let Guesses { by_name, by_looks, solution } = guesses;
        let width = names.len();
        let wordless = names.iter().filter(|name| name.is_empty() || is_number(name)).count();
        let is_wordy = wordless <= width / 2;
        let is_loose = matches!(delimiter, b' ' | b':');
        let fits = match (by_name, is_loose) {
            _ if wanted.is_some() => row.len() > 1,
            (Some(_), false) => {
                row.len() > 1 && (row.len() == width || by_looks == by_name || solution.is_some())
            }
            (None, true) => false,
            _ => row.len() == width && by_looks == Some(puzzle),
        };
        if width <= 1 || puzzle >= width || !is_wordy || !fits {
            return None;
        }

        let solution = solution.filter(|&solution| solution != puzzle);
        let may_state_rules =
            names.iter().any(|name| beside::may_state_rules(name)) || suggests_rules(&row, puzzle);
        let is_remark = |&column: &usize| column != puzzle && beside::is_remark(&names[column]);
        let remarks = (0..width).filter(is_remark).collect();
        Some(Self { delimiter, names, puzzle, solution, may_state_rules, remarks, width })
    }

    /// The table without a header in which `field` is a column of this line.
    pub fn around(line: &str, field: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| Self::around_with(delimiter, line, field))
    }

    fn around_with(delimiter: u8, line: &str, field: &str) -> Option<Self> {
        let row: Vec<&str> = Fields::new(line, delimiter).map(csv::bare).collect();
        if row.len() <= 1 {
            return None;
        }
        let is_field = |cell: &&str| cell.as_ptr() == field.as_ptr() && cell.len() == field.len();
        let puzzle = row.iter().position(is_field)?;
        let is_solution =
            |cell: &str| (cell.len() == field.len() || is_matrix(cell)) && !has_blanks(cell);
        let solution = (0..row.len()).find(|&k| k != puzzle && is_solution(row[k]));
        let mut width = row.len();
        if delimiter == b' ' {
            // After the grids, words parted by spaces are one remark.
            let last_grid = puzzle.max(solution.unwrap_or(0));
            width = width.min(last_grid + 2);
        }
        Some(Self {
            delimiter,
            names: Vec::new(),
            puzzle,
            solution,
            may_state_rules: suggests_rules(&row, puzzle),
            remarks: Vec::new(),
            width,
        })
    }

    pub fn has_header(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether the table ends at the first line without columns, as in Markdown.
    pub fn is_embedded(&self) -> bool {
        self.delimiter == b'|' && self.has_header()
    }

    pub fn has_named_solution(&self) -> bool {
        self.has_header() && self.solution.is_some()
    }

    /// Whether the line is a row with a puzzle in it, and so not part of the row before.
    pub fn is_whole_row(&self, line: &str) -> bool {
        let row: Vec<&str> = Fields::new(line, self.delimiter).map(csv::bare).collect();
        row.len() == self.width
            && line.matches('"').count().is_multiple_of(2)
            && is_grid_text(row[self.puzzle], None)
    }

    /// Whether a quoted field goes on in the next line.
    pub fn continues(&self, line: &str) -> bool {
        csv::is_open(line, self.delimiter)
    }

    /// Whether the line is a row, even one that is cut short. A remark below the table is not.
    pub fn has_columns(&self, line: &str) -> bool {
        let count = Fields::new(line, self.delimiter).count();
        let is_stump =
            (1..16).contains(&line.trim().len()) && line.trim().chars().all(char::is_alphanumeric);
        if line.starts_with('#') || self.delimiter == b' ' {
            count == self.width
        } else {
            count > 1 || is_stump || self.continues(line)
        }
    }

    /// Whether the row is empty, a Markdown rule, or the header again, as when files are joined.
    pub fn is_filler(&self, line: &str) -> bool {
        let row =
            Fields::new(line.trim_start_matches('\u{feff}'), self.delimiter).map(csv::unquoted);
        let is_rule =
            |cell: &str| self.delimiter == b'|' && cell.trim_matches([':', '-']).is_empty();
        row.clone().all(|cell| cell.is_empty() || is_rule(&cell))
            || row.eq(self.names.iter().map(String::as_str))
    }

    /// The fast path for the most common row, which has a 9x9 with blanks in the puzzle's column.
    /// `None` sends the row to the general reader.
    #[inline]
    pub fn classic_puzzle(&self, line: &str) -> Option<Puzzle> {
        let field = Fields::new(line, self.delimiter).nth(self.puzzle)?;
        let grid = classic_line(csv::bare(field).as_bytes())?;
        if grid.is_complete() {
            return None;
        }
        let is_plain =
            !self.needs_a_look(line) && !line.starts_with(['#', '%', '/']) && !self.continues(line);
        is_plain.then(|| Puzzle::new(grid))
    }

    /// Whether the row's other columns could bear on the rules.
    #[inline]
    fn needs_a_look(&self, line: &str) -> bool {
        if self.may_state_rules || (self.delimiter == b':' && split_struck(line).is_some()) {
            return true;
        }
        if prose::is_only_figures(line) {
            return false;
        }
        let is_suspect = |&column: &usize| {
            Fields::new(line, self.delimiter).nth(column).is_some_and(prose::is_suspect)
        };
        memchr::memchr2(b'[', b'{', line.as_bytes()).is_some()
            || self.remarks.iter().any(is_suspect)
            || (!self.has_header() && prose::is_suspect(line))
    }

    /// Whether the field that looks most like a puzzle is in the solution's column. The row's
    /// puzzle is then missing or damaged, and the solution must not be read in its place.
    pub fn lacks_puzzle(&self, line: &str) -> bool {
        let Some(column) = self.solution else { return false };
        let Some(field) = Fields::new(line, self.delimiter).nth(column) else { return false };
        puzzle_field(line, None) == Some(csv::bare(field))
    }

    pub fn read(self: &Arc<Self>, line: Passage, context: &mut Context) -> Draft {
        let plain = line.plain();
        Draft::or_invalid(line.line, self.read_puzzle(&plain, context)).in_row(line, self)
    }

    fn read_puzzle(&self, line: &Passage, context: &mut Context) -> Result<Draft, ReadError> {
        let row: Vec<&str> = Fields::new(line, self.delimiter).map(csv::bare).collect();
        let misshapen = || {
            line.error(line.end(), format!("found {} columns, expected {}", row.len(), self.width))
        };
        let &field = row.get(self.puzzle).ok_or_else(misshapen)?;
        if field.is_empty() {
            let problem = format!("the {} column is empty", self.name(self.puzzle));
            return Err(line.error(field, problem));
        }
        let mut record = read_field(field, line, context)?;
        if self.needs_a_look(line) {
            let mut others = self.columns(line);
            others.remove(self.puzzle);
            line.place(line, record.apply_fields(&others))?;
        }
        // With a column missing, the solution may have slid into the puzzle's place.
        let has_slid = row.len() != self.width
            && record.puzzle().is_ok_and(|puzzle| puzzle.givens().is_complete());
        if has_slid { Err(misshapen()) } else { Ok(record) }
    }
}

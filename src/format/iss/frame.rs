//! Works out the grid that an ISS string describes: its size, its digits, its boxes and its extra
//! cells.
//!
//! Items such as `Shape` and `Var` may stand anywhere in the string, so they are read first, into a
//! [`Frame`]. The frame then turns ISS's names for cells, such as `R1C2` or `VA3`, into ours. Each
//! of ISS's groups of extra cells becomes one of our layers, a rectangle of cells that is named by
//! a letter.

use std::{cell::RefCell, collections::BTreeMap};

use super::syntax::Item;
use crate::{
    format::quoted,
    puzzle::{Cell, Digit, Digits, Rule, Shape, rule::Allowance},
};

/// The name of the extra cells that number the regions of a chaos construction.
pub const REGION_LABELS: &str = "CC";

pub struct Frame {
    pub shape: Shape,
    /// Whether the grid is of ISS's type `Raw`, in which digits may repeat in rows and columns and
    /// there are no boxes.
    pub is_raw: bool,
    /// The number of cells in a box, if it is stated.
    pub region_size: Option<usize>,
    /// The groups of extra cells by their ISS names. Each has the bottom right cell of its layer,
    /// and the number of cells in the layer that belong to the group.
    pub groups: BTreeMap<String, (Cell, usize)>,
    /// The boxes in use, or else the jigsaw regions.
    pub regions: Vec<Vec<Cell>>,
    allowance: RefCell<Allowance>,
}

pub fn number<T: std::str::FromStr>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("{} is not a number that fits here", quoted(text)))
}

impl Frame {
    pub fn of(items: &[Item<'_>]) -> Result<Self, String> {
        let named = |name: &'static str| items.iter().filter(move |item| item.name == name);
        let spec = named("Shape").next().map_or(&[][..], |item| &item.arguments);
        if named("Shape").any(|other| other.arguments != spec) {
            return Err("the string has two different shapes".to_owned());
        }
        let shape = shape(spec).map_err(|problem| format!("Shape: {problem}"))?;
        let region_size = match named("RegionSize").next_back() {
            Some(item) => Some(number(&item.arguments.concat())?),
            None => None,
        };
        let mut frame = Self {
            shape,
            is_raw: spec.get(2) == Some(&"Raw"),
            region_size,
            groups: BTreeMap::new(),
            regions: Vec::new(),
            allowance: RefCell::default(),
        };
        if named("ChaosConstruction").next().is_some() {
            let size = format!("{}x{}", shape.rows(), shape.columns());
            frame.add_group(REGION_LABELS.to_owned(), &size)?;
        }
        for item in named("Var") {
            let name = item.arguments.first().unwrap_or(&"");
            let size = item.arguments.get(2).unwrap_or(&"1");
            frame.add_group(format!("V{name}"), size)?;
        }
        Ok(frame)
    }

    /// Adds a group whose size is `RxC` or a number of cells. A plain number is laid out in rows as
    /// wide as the grid.
    pub fn add_group(&mut self, name: String, size: &str) -> Result<(), String> {
        let (count, columns) = match size.split_once('x') {
            Some((rows, columns)) => {
                let rows = usize::from(number::<u8>(rows)?);
                let columns = usize::from(number::<u8>(columns)?);
                (rows * columns, columns)
            }
            None => {
                let count: usize = number(size)?;
                (count, count.min(self.shape.columns()))
            }
        };
        let rows = count.div_ceil(columns.max(1));
        let letter =
            self.free_letter(&name).ok_or("there are more than 26 groups of extra cells")?;
        let Ok(last) = format!("{letter}.r{rows}c{columns}").parse() else {
            return Err(format!("extra cells of size {} are not supported", quoted(size)));
        };
        self.groups.insert(name, (last, count));
        Ok(())
    }

    /// A letter that names no layer yet. It is taken from the group's name where possible, so `VA`
    /// becomes the layer `a`.
    fn free_letter(&self, name: &str) -> Option<char> {
        let is_taken = |letter| self.groups.values().any(|(last, _)| last.layer() == Some(letter));
        let name = name.to_ascii_lowercase();
        let mut letters = name.chars().skip(1).chain('a'..='z');
        letters.find(|&letter| letter.is_ascii_lowercase() && !is_taken(letter))
    }

    /// Counts the rules against the limit on the size of a puzzle's rules, and hands them back.
    pub fn admit(&self, rules: Vec<Rule>) -> Result<Vec<Rule>, String> {
        // Reading an item takes time even if it gives no rule.
        let size = 1 + rules.iter().map(Rule::size).sum::<usize>();
        self.allowance.borrow_mut().take(size)?;
        Ok(rules)
    }

    /// The cell with this ISS name. Rows and columns above 9 are letters, so `RaC1` is in row 10.
    pub fn cell(&self, name: &str) -> Result<Cell, String> {
        let found = match *name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => self.grid_cell(row, column),
            _ => self.numbered_cell(name),
        };
        found.ok_or_else(|| format!("{} is not a cell of this puzzle", quoted(name)))
    }

    /// The cell of the grid whose row and column are written as these characters.
    fn grid_cell(&self, row: u8, column: u8) -> Option<Cell> {
        let line = |symbol: u8| char::from(symbol).to_digit(17).map(|line| line as usize);
        let cell = Cell::new(line(row)?, line(column)?).ok()?;
        self.shape.contains(cell).then_some(cell)
    }

    /// A cell such as `VA3`, the third of the group `VA`. A group's only cell has no number.
    fn numbered_cell(&self, name: &str) -> Option<Cell> {
        let group = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let figures = &name[group.len()..];
        let cells = self.group(group)?;
        if let [only] = cells[..] {
            return figures.is_empty().then_some(only);
        }
        let position: usize = figures.parse().ok()?;
        cells.get(position.checked_sub(1)?).copied()
    }

    /// The cells of the named group, or of the grid if the name is empty.
    pub fn group(&self, name: &str) -> Option<Vec<Cell>> {
        if name.is_empty() {
            return Some(self.shape.cells().collect());
        }
        let &(last, count) = self.groups.get(name)?;
        let mut cells = last.moved_to(1, 1).block_to(last);
        cells.truncate(count);
        Some(cells)
    }

    /// The cells of the grid or the group that the cell is in.
    pub fn around(&self, cell: Cell) -> Vec<Cell> {
        let group = self.groups.iter().find(|(_, (last, _))| last.layer() == cell.layer());
        let name = group.map_or("", |(name, _)| name);
        self.group(name).unwrap_or_default()
    }

    pub fn digit(&self, text: &str) -> Result<Digit, String> {
        self.shape.digit(number(text)?).map_err(|error| error.to_string())
    }

    /// A clue's digit, which need not be one of the grid's: inside an `Or`, such a clue is just
    /// false.
    pub fn clue_digit(text: &str) -> Result<Digit, String> {
        Digit::of(number::<u8>(text)?).ok_or_else(|| format!("{} is not a digit", quoted(text)))
    }

    /// Parses a set of digits such as `1_2_5`.
    pub fn digits(&self, text: &str) -> Result<Digits, String> {
        text.split('_').filter(|part| !part.is_empty()).map(|part| self.digit(part)).collect()
    }

    /// The height and width of the squarest boxes of this size that tile the grid.
    pub fn box_sides(&self, size: usize) -> Option<(usize, usize)> {
        if size > self.shape.cell_count() {
            return None;
        }
        for short in (2..=size.isqrt()).rev().filter(|&short| size.is_multiple_of(short)) {
            for (height, width) in [(short, size / short), (size / short, short)] {
                if self.shape.rows().is_multiple_of(height)
                    && self.shape.columns().is_multiple_of(width)
                {
                    return Some((height, width));
                }
            }
        }
        None
    }

    /// The boxes that the grid has unless the string takes them away.
    pub fn boxes(&self) -> Vec<Vec<Cell>> {
        if self.is_raw {
            return Vec::new();
        }
        let box_size = self.region_size.unwrap_or(self.shape.size());
        let Some((height, width)) = self.box_sides(box_size) else { return Vec::new() };
        let mut boxes = Vec::new();
        for row in (1..=self.shape.rows()).step_by(height) {
            for column in (1..=self.shape.columns()).step_by(width) {
                let last = Cell::at(row + height - 1, column + width - 1);
                boxes.push(Cell::at(row, column).block_to(last));
            }
        }
        boxes
    }
}

/// Parses the arguments of `Shape`, such as `6x6`, `6x6~9` (with the digits 1 to 9) or
/// `9x9~0-8~Raw`.
fn shape(spec: &[&str]) -> Result<Shape, String> {
    let (rows, columns) =
        spec.first().unwrap_or(&"9x9").split_once('x').ok_or("expected a size such as 9x9")?;
    if let Some(kind) = spec.get(2).filter(|kind| !["Raw", "Sudoku"].contains(kind)) {
        return Err(format!("the type of grid {} is not supported", quoted(kind)));
    }
    let shape =
        Shape::rectangle(number(rows)?, number(columns)?).map_err(|error| error.to_string())?;
    let Some(range) = spec.get(1).filter(|range| !range.is_empty()) else { return Ok(shape) };
    let (lowest, highest) = range.split_once('-').unwrap_or(("1", range));
    shape.with_digits(number(lowest)?..=number(highest)?).map_err(|error| error.to_string())
}

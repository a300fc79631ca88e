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
        let region_size = named("RegionSize")
            .next_back()
            .map(|item| number(&item.arguments.concat()))
            .transpose()?;
        let mut frame = Self {
            shape,
            is_raw: spec.get(2) == Some(&"Raw"),
            region_size,
            groups: BTreeMap::new(),
            regions: Vec::new(),
            allowance: RefCell::default(),
        };
        if named("ChaosConstruction").next().is_some() {
            frame.add_group(REGION_LABELS.to_owned(), &format!("{0}x{0}", shape.size()))?;
        }
        for item in named("Var") {
            frame.add_group(
                format!("V{}", item.arguments.first().unwrap_or(&"")),
                item.arguments.get(2).unwrap_or(&"1"),
            )?;
        }
        Ok(frame)
    }

    /// Adds a group whose size is `RxC` or a number of cells. A plain number is laid out in rows as
    /// wide as the grid.
    fn add_group(&mut self, name: String, size: &str) -> Result<(), String> {
        let (count, columns): (usize, usize) = match size.split_once('x') {
            Some((rows, columns)) => (
                usize::from(number::<u8>(rows)?) * usize::from(number::<u8>(columns)?),
                number(columns)?,
            ),
            None => number(size).map(|count: usize| (count, count.min(self.shape.size())))?,
        };
        let is_free = |letter: &char| {
            letter.is_ascii_lowercase()
                && self.groups.values().all(|(last, _)| last.layer() != Some(*letter))
        };
        let letter = name
            .to_ascii_lowercase()
            .chars()
            .skip(1)
            .chain('a'..='z')
            .find(is_free)
            .ok_or("there are more than 26 groups of extra cells")?;
        let last = format!("{letter}.r{}c{columns}", count.div_ceil(columns.max(1))).parse();
        self.groups.insert(
            name,
            (
                last.map_err(|_| {
                    format!("extra cells of size {} are not supported", quoted(size))
                })?,
                count,
            ),
        );
        Ok(())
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
        let line = |c: u8| {
            char::from(c)
                .to_digit(17)
                .map(|line| line as usize)
                .filter(|line| (1..=self.shape.size()).contains(line))
        };
        let found = match *name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => {
                line(row).zip(line(column)).map(|(row, column)| Cell::at(row, column))
            }
            _ => {
                let group = name.trim_end_matches(|c: char| c.is_ascii_digit());
                self.group(group).and_then(|cells| match cells[..] {
                    [only] => (name == group).then_some(only),
                    _ => cells
                        .get(name[group.len()..].parse::<usize>().ok()?.checked_sub(1)?)
                        .copied(),
                })
            }
        };
        found.ok_or_else(|| format!("{} is not a cell of this puzzle", quoted(name)))
    }

    /// The cells of the named group, or of the grid if the name is empty.
    pub fn group(&self, name: &str) -> Option<Vec<Cell>> {
        let &(last, count) = if name.is_empty() {
            return Some(self.shape.cells().collect());
        } else {
            self.groups.get(name)?
        };
        Some(last.moved_to(1, 1).block_to(last).into_iter().take(count).collect())
    }

    /// The cells of the grid or the group that the cell is in.
    pub fn around(&self, cell: Cell) -> Vec<Cell> {
        let name = self
            .groups
            .iter()
            .find(|(_, (last, _))| last.layer() == cell.layer())
            .map_or("", |(name, _)| name);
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
        let tiles = |side: usize| self.shape.size().is_multiple_of(side);
        (2..=size.isqrt())
            .rev()
            .map(|height| (height, size / height))
            .find(|&(height, width)| height * width == size && tiles(height) && tiles(width))
    }

    /// The boxes that the grid has unless the string takes them away.
    pub fn boxes(&self) -> Vec<Vec<Cell>> {
        let Some((height, width)) =
            self.box_sides(self.region_size.unwrap_or(self.shape.size())).filter(|_| !self.is_raw)
        else {
            return Vec::new();
        };
        let corners = self
            .shape
            .cells()
            .filter(|cell| (cell.row() - 1) % height == 0 && (cell.column() - 1) % width == 0);
        corners
            .map(|first| {
                first.block_to(Cell::at(first.row() + height - 1, first.column() + width - 1))
            })
            .collect()
    }
}

/// Parses the arguments of `Shape`, such as `6x6`, `6x6~9` (with the digits 1 to 9) or
/// `9x9~0-8~Raw`.
fn shape(spec: &[&str]) -> Result<Shape, String> {
    let (rows, columns) =
        spec.first().unwrap_or(&"9x9").split_once('x').ok_or("expected a size such as 9x9")?;
    if rows != columns {
        return Err(format!(
            "a grid that is not square, as {} is, is not supported",
            quoted(spec[0])
        ));
    }
    if let Some(kind) = spec.get(2).filter(|kind| !["Raw", "Sudoku"].contains(kind)) {
        return Err(format!("the type of grid {} is not supported", quoted(kind)));
    }
    let shape = Shape::of_size(number(rows)?).map_err(|error| error.to_string())?;
    let Some(range) = spec.get(1).filter(|range| !range.is_empty()) else { return Ok(shape) };
    let (lowest, highest) = range.split_once('-').unwrap_or(("1", range));
    shape.with_digits(number(lowest)?..=number(highest)?).map_err(|error| error.to_string())
}

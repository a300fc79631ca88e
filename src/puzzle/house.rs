//! Lists a puzzle's houses: the groups of cells in which no digit repeats.
//!
//! The houses are the rows and the columns of each grid on the board, and either the boxes or the
//! irregular regions that replace them in a jigsaw Sudoku. A house usually has as many cells as
//! there are digits, and then holds each digit exactly once. This module also sets irregular
//! regions, and checks their sizes and that they do not overlap.

use std::{collections::HashSet, fmt};

use super::{Cell, GridName, GridPlace, Puzzle, PuzzleError, Shape};

/// Which house is meant. Each kind is numbered from 1, in reading order.
///
/// On a board of several grids, rows, columns and boxes count within the grid that is named. A box
/// that two grids share is named after the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseName {
    /// A row.
    Row(u8, Option<GridName>),
    /// A column.
    Column(u8, Option<GridName>),
    /// A rectangular box.
    Box(u8, Option<GridName>),
    /// An irregular region, numbered in the order that the puzzle lists them.
    Region(u8),
}

impl HouseName {
    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Row(..) => "row",
            Self::Column(..) => "column",
            Self::Box(..) => "box",
            Self::Region(_) => "region",
        }
    }
}

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, grid) = match *self {
            Self::Row(number, grid) | Self::Column(number, grid) | Self::Box(number, grid) => {
                (number, grid)
            }
            Self::Region(number) => (number, None),
        };
        write!(f, "{} {number}", self.kind())?;
        match grid {
            Some(grid) => write!(f, " of {grid}"),
            None => Ok(()),
        }
    }
}

/// A house and its cells, in reading order.
#[derive(Clone, Debug)]
pub struct House {
    pub name: HouseName,
    pub cells: Vec<Cell>,
}

impl Shape {
    /// For each grid its rows and then its columns, unless digits may repeat in those.
    pub(crate) fn lines(self) -> Vec<House> {
        let mut lines = Vec::new();
        if self.lines_may_repeat() {
            return lines;
        }
        for grid in self.grids() {
            lines.extend(numbered(grid.rows(), |number| HouseName::Row(number, grid.name)));
            lines.extend(numbered(grid.columns(), |number| HouseName::Column(number, grid.name)));
        }
        lines
    }

    /// How many houses at the start of [`Puzzle::houses`] are lines that hold every digit. They
    /// come in runs of [`Shape::size`], which are by turns the rows and the columns of a grid.
    pub(crate) fn full_line_count(self) -> usize {
        if self.has_full_lines() { 2 * self.size() * self.grid_count() } else { 0 }
    }

    /// The boxes of each grid in turn. One that several grids share is listed once.
    pub(crate) fn boxes(self) -> Vec<House> {
        let mut boxes = Vec::new();
        let mut seen = HashSet::new();
        for grid in self.grids() {
            let own = numbered(self.boxes_of(grid), |number| HouseName::Box(number, grid.name));
            boxes.extend(own.filter(|house| self.grid_count() == 1 || seen.insert(house.cells[0])));
        }
        boxes
    }

    fn boxes_of(self, grid: GridPlace) -> Vec<Vec<Cell>> {
        let mut boxes = Vec::new();
        for row in (1..=self.grid_rows()).step_by(self.box_rows()) {
            for column in (1..=self.grid_columns()).step_by(self.box_columns()) {
                let last = grid.cell(row + self.box_rows() - 1, column + self.box_columns() - 1);
                boxes.push(grid.cell(row, column).block_to(last));
            }
        }
        boxes
    }

    /// The index in [`Shape::boxes`] of the first box that holds the cell.
    pub(crate) fn box_index(self, cell: Cell) -> usize {
        if self.grid_count() > 1 {
            let position = self.boxes().iter().position(|house| house.cells.contains(&cell));
            return position.expect("the cell is on the board");
        }
        let band = (cell.row() - 1) / self.box_rows();
        let stack = (cell.column() - 1) / self.box_columns();
        band * (self.columns() / self.box_columns()) + stack
    }

    /// Whether some cell is in two different boxes, as where two grids share only part of one.
    pub(crate) fn has_overlapping_boxes(self) -> bool {
        self.grid_count() > 1
            && self.has_boxes()
            && self.boxes().len() * self.size() > self.cell_count()
    }
}

impl Puzzle {
    /// Replaces the boxes by irregular regions. A cell may be in no region.
    ///
    /// # Errors
    /// If regions overlap, or one has neither as many cells as a row nor one for each digit.
    pub fn set_regions(&mut self, mut regions: Vec<Vec<Cell>>) -> Result<(), PuzzleError> {
        validate_regions(self.shape(), &regions)?;
        for region in &mut regions {
            region.sort();
        }
        self.extras.get_or_insert_default().regions = Some(regions);
        Ok(())
    }

    /// Drops the irregular regions, so that the boxes apply. On a grid without boxes, those are its
    /// rows or columns.
    pub(crate) fn forget_regions(&mut self) {
        if let Some(extras) = &mut self.extras {
            extras.regions = None;
        }
    }

    /// Sets the regions from a label for each cell, unless they are just the boxes.
    pub(crate) fn set_region_map<Label: PartialEq>(
        &mut self,
        labels: &[Label],
    ) -> Result<(), PuzzleError> {
        let mut regions: Vec<(&Label, Vec<Cell>)> = Vec::new();
        for (cell, label) in self.shape().cells().zip(labels) {
            match regions.iter_mut().find(|(known, _)| *known == label) {
                Some((_, cells)) => cells.push(cell),
                None => regions.push((label, vec![cell])),
            }
        }
        let regions: Vec<Vec<Cell>> = regions.into_iter().map(|(_, cells)| cells).collect();
        if labels.len() != self.shape().cell_count() {
            return Err(PuzzleError::Rule(format!(
                "the map of regions has {} cells, expected {}",
                labels.len(),
                self.shape().cell_count()
            )));
        }
        if regions == self.regions() { Ok(()) } else { self.set_regions(regions) }
    }

    /// The [lines](Shape::lines), and then the boxes or irregular regions.
    pub(crate) fn houses(&self) -> Vec<House> {
        let shape = self.shape();
        let mut houses = shape.lines();
        if let Some(regions) = self.irregular_regions() {
            houses.extend(numbered(regions.to_vec(), HouseName::Region));
        } else if shape.has_boxes() {
            houses.extend(shape.boxes());
        }
        houses
    }

    /// The irregular regions, or else the boxes.
    pub(crate) fn regions(&self) -> Vec<Vec<Cell>> {
        match self.irregular_regions() {
            Some(regions) => regions.to_vec(),
            None => self.shape().boxes().into_iter().map(|house| house.cells).collect(),
        }
    }

    /// The index in [`Puzzle::regions`] of the region that holds the cell.
    pub(crate) fn region_of(&self, cell: Cell) -> Option<usize> {
        match self.irregular_regions() {
            Some(regions) => regions.iter().position(|region| region.binary_search(&cell).is_ok()),
            None => Some(self.shape().box_index(cell)),
        }
    }
}

/// The lists of cells as houses, named by their numbers from 1.
fn numbered(
    lists: impl IntoIterator<Item = Vec<Cell>>,
    name: impl Fn(u8) -> HouseName,
) -> impl Iterator<Item = House> {
    (1..=u8::MAX).zip(lists).map(move |(number, cells)| House { name: name(number), cells })
}

fn validate_regions(shape: Shape, regions: &[Vec<Cell>]) -> Result<(), PuzzleError> {
    if regions.len() > usize::from(u8::MAX) {
        return Err(PuzzleError::Rule(format!(
            "there are more than the limit of {} regions",
            u8::MAX
        )));
    }
    let mut taken = HashSet::new();
    for (number, region) in (1..).zip(regions) {
        for &cell in region {
            shape.check_cell(cell)?;
            if !taken.insert(cell) {
                return Err(PuzzleError::Rule(format!("{cell} is in a region twice")));
            }
        }
        let found = region.len();
        let size = shape.size();
        if found != size && found != shape.digit_count() {
            return Err(PuzzleError::Rule(format!(
                "region {number} has {found} cells, expected {size}"
            )));
        }
    }
    Ok(())
}

//! Lists a puzzle's houses: the groups of cells in which no digit repeats.
//!
//! The houses are the rows, the columns, and either the boxes or the irregular regions that replace
//! them in a jigsaw Sudoku. A house usually has as many cells as there are digits, and then holds
//! each digit exactly once. This module also sets irregular regions, and checks their sizes and
//! that they do not overlap.

use std::{collections::HashSet, fmt};

use super::{Cell, Puzzle, PuzzleError, Shape};

/// Which house is meant. Each kind is numbered from 1, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseName {
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
    /// A rectangular box.
    Box(u8),
    /// An irregular region, numbered in the order that the puzzle lists them.
    Region(u8),
}

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(number) => write!(f, "row {number}"),
            Self::Column(number) => write!(f, "column {number}"),
            Self::Box(number) => write!(f, "box {number}"),
            Self::Region(number) => write!(f, "region {number}"),
        }
    }
}

/// A house and its cells, in reading order.
#[derive(Clone, Debug)]
pub struct House {
    pub name: HouseName,
    pub cells: Vec<Cell>,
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

    /// The rows and then the columns, unless they may repeat, then the boxes or irregular regions.
    pub(crate) fn houses(&self) -> Vec<House> {
        let shape = self.shape();
        let mut houses = named(HouseName::Row, partition(shape, |cell| cell.row() - 1));
        houses.extend(named(HouseName::Column, partition(shape, |cell| cell.column() - 1)));
        if self.lines_may_repeat() {
            houses.clear();
        }
        if self.irregular_regions().is_some() {
            houses.extend(named(HouseName::Region, self.regions()));
        } else if shape.has_boxes() {
            houses.extend(named(HouseName::Box, self.regions()));
        }
        houses
    }

    /// The irregular regions, or else the boxes.
    pub(crate) fn regions(&self) -> Vec<Vec<Cell>> {
        let shape = self.shape();
        match self.irregular_regions() {
            Some(regions) => regions.to_vec(),
            None => partition(shape, |cell| shape.box_index(cell)),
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

fn partition(shape: Shape, part_of: impl Fn(Cell) -> usize) -> Vec<Vec<Cell>> {
    let mut parts = vec![Vec::new(); shape.size()];
    for cell in shape.cells() {
        parts[part_of(cell)].push(cell);
    }
    parts
}

fn named(name: fn(u8) -> HouseName, parts: Vec<Vec<Cell>>) -> Vec<House> {
    (1..=u8::MAX).zip(parts).map(|(number, cells)| House { name: name(number), cells }).collect()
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

//! The place of one grid on a board, and the name that players give it, such as "the centre grid".

use std::{collections::BTreeSet, fmt};

use super::Cell;

/// Which grid of a board is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridName {
    /// The grid in this third of the board from the top, and in this third from the left. Each is
    /// 0, 1 or 2.
    #[non_exhaustive]
    Third(u8, u8),
    /// The grid with this top left cell, on a board that has too many for words.
    At(Cell),
}

const THIRDS: [[&str; 3]; 3] = [
    ["top left", "top", "top right"],
    ["left", "centre", "right"],
    ["bottom left", "bottom", "bottom right"],
];

impl GridName {
    /// The grid that a title such as `Top left` or `Centre grid` names, given its words.
    pub(crate) fn in_title(words: &[&str]) -> Option<Self> {
        const FILLERS: [&str; 6] = ["the", "grid", "sudoku", "puzzle", "board", "samurai"];
        const OTHER_WORDS: [(&str, &str); 8] = [
            ("upper", "top"),
            ("north", "top"),
            ("lower", "bottom"),
            ("south", "bottom"),
            ("west", "left"),
            ("east", "right"),
            ("center", "centre"),
            ("middle", "centre"),
        ];
        let mut name = String::new();
        for word in words.iter().map(|word| word.to_ascii_lowercase()) {
            match word.as_str() {
                "nw" | "tl" => name += "topleft",
                "ne" | "tr" => name += "topright",
                "sw" | "bl" => name += "bottomleft",
                "se" | "br" => name += "bottomright",
                "central" => name += "centre",
                word if FILLERS.contains(&word) || word.starts_with(char::is_numeric) => {}
                word => name += word,
            }
        }
        for (other, own) in OTHER_WORDS {
            name = name.replace(other, own);
        }
        let position = THIRDS.as_flattened().iter().position(|own| own.replace(' ', "") == name)?;
        Some(Self::Third(position as u8 / 3, position as u8 % 3))
    }

    /// A name for each of the grids with these top left cells.
    pub(super) fn for_each(corners: &[Cell]) -> Vec<Self> {
        let rows = BTreeSet::from_iter(corners.iter().map(|corner| corner.row()));
        let columns = BTreeSet::from_iter(corners.iter().map(|corner| corner.column()));
        let name =
            |&corner: &Cell| match (third(corner.row(), &rows), third(corner.column(), &columns)) {
                (Some(down), Some(right)) => Self::Third(down, right),
                _ => Self::At(corner),
            };
        corners.iter().map(name).collect()
    }
}

/// Whether the line is the first, the middle or the last of those in which grids start. `None` if
/// there are more than three.
fn third(line: usize, starts: &BTreeSet<usize>) -> Option<u8> {
    let earlier = starts.range(..line).count() as u8;
    match starts.len() {
        1 => Some(1),
        2 => Some(2 * earlier),
        3 => Some(earlier),
        _ => None,
    }
}

impl fmt::Display for GridName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Third(down, right) => {
                write!(f, "the {} grid", THIRDS[usize::from(down)][usize::from(right)])
            }
            Self::At(corner) => write!(f, "the grid at {corner}"),
        }
    }
}

/// The rectangle that one grid covers on its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridPlace {
    /// The only grid of a board needs no name.
    pub name: Option<GridName>,
    /// Its top left cell.
    pub first: Cell,
    /// Its bottom right cell.
    pub last: Cell,
}

impl GridPlace {
    pub fn contains(self, cell: Cell) -> bool {
        cell.layer().is_none()
            && (self.first.row()..=self.last.row()).contains(&cell.row())
            && (self.first.column()..=self.last.column()).contains(&cell.column())
    }

    /// The board's cell that is in this row and column of the grid, each counted from 1.
    pub fn cell(self, row: usize, column: usize) -> Cell {
        Cell::at(self.first.row() + row - 1, self.first.column() + column - 1)
    }

    /// The row and the column of the grid that one of its cells is in.
    pub fn position(self, cell: Cell) -> (usize, usize) {
        (cell.row() + 1 - self.first.row(), cell.column() + 1 - self.first.column())
    }

    pub fn cells(self) -> Vec<Cell> {
        self.first.block_to(self.last)
    }

    /// The grid's cells in the board's row with this number.
    pub fn along_row(self, row: usize) -> Vec<Cell> {
        Cell::at(row, self.first.column()).block_to(Cell::at(row, self.last.column()))
    }

    /// The grid's cells in the board's column with this number.
    pub fn along_column(self, column: usize) -> Vec<Cell> {
        Cell::at(self.first.row(), column).block_to(Cell::at(self.last.row(), column))
    }

    pub fn rows(self) -> impl Iterator<Item = Vec<Cell>> {
        (self.first.row()..=self.last.row()).map(move |row| self.along_row(row))
    }

    pub fn columns(self) -> impl Iterator<Item = Vec<Cell>> {
        (self.first.column()..=self.last.column()).map(move |column| self.along_column(column))
    }
}

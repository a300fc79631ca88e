//! Draws a board as text, in a frame that shows its boxes. Holes are left as spaces.
//!
//! ```text
//! +-----+-----+
//! | 1 2 | 3 4 |
//! | 3 4 | 1 2 |
//! +-----+-----+-----+
//! | 2 1 | 4 3 | 2 1 |
//! | 4 3 | 2 1 | 4 3 |
//! +-----+-----+-----+
//!       | 1 2 | 3 4 |
//!       | 3 4 | 1 2 |
//!       +-----+-----+
//! ```

use crate::puzzle::{Cell, Shape};

/// The edges of a board that get a thick line. A row or column counts from 1, and 0 stands for the
/// margin before the first.
pub(super) struct Walls {
    /// For each row, the columns that have a wall on their right.
    right_of: Vec<Columns>,
    /// For each row, those that have one below them.
    below: Vec<Columns>,
}

/// A set of columns, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
struct Columns(u128);

impl Columns {
    fn insert(&mut self, column: usize) {
        self.0 |= 1 << column;
    }

    fn contains(self, column: usize) -> bool {
        self.0 & (1 << column) != 0
    }
}

impl Walls {
    /// The outlines of the boxes, or else only those of the grids.
    pub fn of(shape: Shape, shows_boxes: bool) -> Self {
        let mut corners = Vec::new();
        if shows_boxes && shape.has_boxes() {
            for house in shape.boxes() {
                corners.push((house.cells[0], house.cells[house.cells.len() - 1]));
            }
        } else {
            corners.extend(shape.grids().iter().map(|grid| (grid.first, grid.last)));
        }
        let none = vec![Columns::default(); shape.rows() + 1];
        let mut walls = Self { right_of: none.clone(), below: none };
        for (first, last) in corners {
            for row in first.row()..=last.row() {
                walls.right_of[row].insert(first.column() - 1);
                walls.right_of[row].insert(last.column());
            }
            for column in first.column()..=last.column() {
                walls.below[first.row() - 1].insert(column);
                walls.below[last.row()].insert(column);
            }
        }
        walls
    }

    /// Whether a wall runs between a cell and the one to its right or below it.
    pub fn are_between(&self, first: Cell, second: Cell) -> bool {
        let walls = if first.row() == second.row() { &self.right_of } else { &self.below };
        walls[first.row()].contains(first.column())
    }
}

/// The frame around the `text` of each cell. `dress` gets each text after it has been padded.
pub(super) fn frame(
    shape: Shape,
    shows_boxes: bool,
    text: impl Fn(Cell) -> String,
    dress: impl Fn(Cell, String) -> String,
) -> String {
    let texts: Vec<String> = shape.cells().map(text).collect();
    let room = texts.iter().map(|text| text.chars().count()).max().unwrap_or(1);
    let walls = Walls::of(shape, shows_boxes);
    let walled_columns = Columns(walls.right_of.iter().fold(0, |all, row| all | row.0));
    let frame = Frame { shape, walls, walled_columns, room };

    let mut texts = texts.into_iter();
    let mut lines = vec![frame.border_below(0)];
    for row in 1..=shape.rows() {
        lines.push(frame.row(row, |cell| {
            let text = texts.next().expect("each cell has a text");
            let is_full = text.chars().count() == room;
            dress(cell, if is_full { text } else { format!("{text:>room$}") })
        }));
        if frame.walls.below[row] != Columns::default() {
            lines.push(frame.border_below(row));
        }
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

struct Frame {
    shape: Shape,
    walls: Walls,
    /// The columns that have a wall on their right in some row. Every row leaves room for it.
    walled_columns: Columns,
    /// The width of a cell's text.
    room: usize,
}

impl Frame {
    fn empty_line(&self) -> String {
        String::with_capacity(self.shape.columns() * (self.room + 3) + 2)
    }

    fn row(&self, row: usize, mut text: impl FnMut(Cell) -> String) -> String {
        let mut line = self.empty_line();
        for column in 0..=self.shape.columns() {
            if column > 0 {
                let cell = Cell::at(row, column);
                line += &if self.shape.contains(cell) { text(cell) } else { " ".repeat(self.room) };
                line.push(' ');
            }
            if self.walls.right_of[row].contains(column) {
                line += "| ";
            } else if self.walled_columns.contains(column) {
                line += "  ";
            }
        }
        line
    }

    fn border_below(&self, row: usize) -> String {
        let is_drawn = |column| self.walls.below[row].contains(column);
        let stroke = |column| if is_drawn(column) { "-" } else { " " };
        let mut line = self.empty_line();
        for column in 0..=self.shape.columns() {
            if column > 0 {
                line.extend(std::iter::repeat_n(stroke(column), self.room + 1));
            }
            if !self.walled_columns.contains(column) {
                continue;
            }
            if is_drawn(column) || is_drawn(column + 1) {
                line.push('+');
            } else if self.walls.right_of[row].contains(column) {
                line.push('|');
            } else {
                line.push(' ');
            }
            line += stroke(column + 1);
        }
        line
    }
}

//! A second opinion on boards of several grids. It works from the corners alone, and shares no
//! geometry with the library.

use std::collections::{BTreeMap, BTreeSet};

/// A row and a column, each counted from 0.
pub type Place = (usize, usize);

#[derive(Clone, Debug)]
pub struct Overlapping {
    /// The rows and columns of a grid, and those of a box.
    pub grid: (usize, usize),
    pub boxes: (usize, usize),
    pub corners: Vec<Place>,
    /// The digit in each cell, or 0.
    pub cells: BTreeMap<Place, u8>,
    /// Further groups of cells that must differ.
    pub groups: Vec<Vec<Place>>,
}

impl Overlapping {
    pub fn empty(grid: (usize, usize), boxes: (usize, usize), corners: &[Place]) -> Self {
        let mut cells = BTreeMap::new();
        for (top, left) in corners {
            for row in 0..grid.0 {
                cells.extend((0..grid.1).map(|column| ((top + row, left + column), 0)));
            }
        }
        Self { grid, boxes, corners: corners.to_vec(), cells, groups: Vec::new() }
    }

    /// A board of the named layout, as the manual lists them for 9x9 grids.
    pub fn named(name: &str, boxes: (usize, usize)) -> Self {
        let size = boxes.0 * boxes.1;
        let of_classic: &[Place] = match name {
            "twodoku" => &[(0, 0), (6, 6)],
            "samurai" => &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)],
            "sohei" => &[(0, 6), (6, 0), (6, 12), (12, 6)],
            "butterfly" => &[(0, 0), (0, 3), (3, 0), (3, 3)],
            "flower" => &[(0, 3), (3, 0), (3, 3), (3, 6), (6, 3)],
            _ => panic!("no layout is called {name}"),
        };
        let scaled = |offset: usize, side: usize| match name {
            "butterfly" | "flower" => offset / 3 * side,
            _ => offset / 6 * (size - side),
        };
        let corner = |&(top, left): &Place| (scaled(top, boxes.0), scaled(left, boxes.1));
        Self::empty((size, size), boxes, &Vec::from_iter(of_classic.iter().map(corner)))
    }

    fn digit_count(&self) -> u8 {
        self.grid.0.max(self.grid.1) as u8
    }

    fn see_each_other(&self, a: Place, b: Place) -> bool {
        let within = |(row, column): Place, (top, left): Place| {
            let place = (row.checked_sub(top)?, column.checked_sub(left)?);
            (place.0 < self.grid.0 && place.1 < self.grid.1).then_some(place)
        };
        let box_of = |(row, column): Place| (row / self.boxes.0, column / self.boxes.1);
        let share_house = |&corner: &Place| match (within(a, corner), within(b, corner)) {
            (Some(a), Some(b)) => a.0 == b.0 || a.1 == b.1 || box_of(a) == box_of(b),
            _ => false,
        };
        let share_group = |group: &Vec<Place>| group.contains(&a) && group.contains(&b);
        a != b && (self.corners.iter().any(share_house) || self.groups.iter().any(share_group))
    }

    /// Up to `limit` solutions, each as its digits in reading order.
    pub fn solutions(&self, limit: usize) -> BTreeSet<Vec<u8>> {
        let places = Vec::from_iter(self.cells.keys().copied());
        let peers_of =
            |&a: &Place| (0..places.len()).filter(|&k| self.see_each_other(a, places[k])).collect();
        let mut search = Search {
            peers: places.iter().map(peers_of).collect(),
            digits: self.cells.values().copied().collect(),
            digit_count: self.digit_count(),
            limit,
            found: BTreeSet::new(),
        };
        let fits =
            |cell| search.digits[cell] == 0 || search.options(cell).contains(&search.digits[cell]);
        if (0..places.len()).all(fits) {
            search.run();
        }
        search.found
    }

    /// The rows of the whole rectangle, with these marks for a blank and for a gap.
    pub fn rows(&self, blank: &str, gap: &str) -> Vec<Vec<String>> {
        let height = self.cells.keys().map(|place| place.0).max().unwrap() + 1;
        let width = self.cells.keys().map(|place| place.1).max().unwrap() + 1;
        let text = |place| match self.cells.get(&place) {
            None => gap.to_owned(),
            Some(0) => blank.to_owned(),
            Some(digit) => digit.to_string(),
        };
        (0..height).map(|row| (0..width).map(|column| text((row, column))).collect()).collect()
    }

    /// The rows of the rectangle as lines of text, without spaces at their ends.
    pub fn text(&self, blank: &str, gap: &str, separator: &str) -> String {
        let line = |row: &Vec<String>| row.join(separator).trim_end_matches(' ').to_owned() + "\n";
        self.rows(blank, gap).iter().map(line).collect()
    }

    /// Each grid by itself, with `row_end` after each of its rows.
    pub fn grids(&self, row_end: &str) -> Vec<String> {
        let rows = self.rows(".", "");
        let grid = |&(top, left): &Place| {
            let own = &rows[top..top + self.grid.0];
            own.iter().map(|row| row[left..left + self.grid.1].concat() + row_end).collect()
        };
        self.corners.iter().map(grid).collect()
    }
}

struct Search {
    peers: Vec<Vec<usize>>,
    digits: Vec<u8>,
    digit_count: u8,
    limit: usize,
    found: BTreeSet<Vec<u8>>,
}

impl Search {
    fn options(&self, cell: usize) -> Vec<u8> {
        let is_taken = |digit| self.peers[cell].iter().any(|&peer| self.digits[peer] == digit);
        (1..=self.digit_count).filter(|&digit| !is_taken(digit)).collect()
    }

    fn run(&mut self) {
        let open = (0..self.digits.len()).filter(|&cell| self.digits[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| self.options(cell).len()) else {
            self.found.insert(self.digits.clone());
            return;
        };
        for digit in self.options(cell) {
            if self.found.len() < self.limit {
                self.digits[cell] = digit;
                self.run();
            }
        }
        self.digits[cell] = 0;
    }
}

//! The plainest Sudoku solver, as a second opinion. It shares no logic with the library.

use satdoku::{Puzzle, Shape};

#[derive(Clone)]
pub struct Board {
    shape: Shape,
    pub cells: Vec<u8>,
}

impl Board {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self { shape: puzzle.shape(), cells: puzzle.givens().numbers().to_vec() }
    }

    /// The row, column and box of a cell.
    fn houses(&self, cell: usize) -> [Vec<usize>; 3] {
        let size = self.shape.size();
        let height = self.shape.box_rows();
        let width = self.shape.box_columns();
        let row = cell / size;
        let column = cell % size;
        let corner = (row - row % height) * size + column - column % width;
        [
            (0..size).map(|k| row * size + k).collect(),
            (0..size).map(|k| k * size + column).collect(),
            (0..size).map(|k| corner + k / width * size + k % width).collect(),
        ]
    }

    /// The digits that no other cell of its houses holds.
    fn fitting(&self, cell: usize) -> Vec<u8> {
        let taken: Vec<u8> = self
            .houses(cell)
            .concat()
            .into_iter()
            .filter(|&other| other != cell)
            .map(|other| self.cells[other])
            .collect();
        (1..=self.shape.size() as u8).filter(|digit| !taken.contains(digit)).collect()
    }

    fn candidates(&self, cell: usize) -> Vec<u8> {
        self.fitting(cell)
            .into_iter()
            .filter(|&digit| [0, digit].contains(&self.cells[cell]))
            .collect()
    }

    /// Up to `limit` solutions, in rising order.
    pub fn solutions(&self, limit: usize) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        if (0..self.cells.len()).all(|cell| !self.candidates(cell).is_empty()) {
            self.clone().search(limit, &mut found);
        }
        found.sort();
        found
    }

    fn search(&mut self, limit: usize, found: &mut Vec<Vec<u8>>) {
        let open = (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0);
        let Some(cell) = open.min_by_key(|&cell| self.fitting(cell).len()) else {
            found.push(self.cells.clone());
            return;
        };
        for digit in self.fitting(cell) {
            if found.len() < limit {
                self.cells[cell] = digit;
                self.search(limit, found);
            }
        }
        self.cells[cell] = 0;
    }

    /// 0, 1, or 2 for several.
    pub fn count(&self) -> usize {
        self.solutions(2).len()
    }

    /// The grid after all naked singles, and hidden ones if asked; `None` on a contradiction.
    pub fn singles(mut self, hidden: bool) -> Option<Vec<u8>> {
        loop {
            let candidates: Vec<Vec<u8>> =
                (0..self.cells.len()).map(|cell| self.candidates(cell)).collect();
            let mut choices: Vec<Vec<(usize, u8)>> = Vec::new();
            for (cell, digits) in candidates.iter().enumerate() {
                choices.push(digits.iter().map(|&digit| (cell, digit)).collect());
                if !hidden {
                    continue;
                }
                // Each house is looked at once, from its first cell.
                for house in self.houses(cell).iter().filter(|house| house[0] == cell) {
                    let places = |digit| {
                        house
                            .iter()
                            .filter(|&&cell| candidates[cell].contains(&digit))
                            .map(|&cell| (cell, digit))
                            .collect()
                    };
                    choices.extend((1..=self.shape.size() as u8).map(places));
                }
            }
            if choices.iter().any(Vec::is_empty) {
                return None;
            }
            match choices.iter().find(|choice| choice.len() == 1 && self.cells[choice[0].0] == 0) {
                Some(single) => self.cells[single[0].0] = single[0].1,
                None => return Some(self.cells),
            }
        }
    }
}

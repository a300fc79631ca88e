//! A puzzle as a setter's list of clues, each of which can be switched off, and the edits to it.

use std::collections::BTreeMap;

use satdoku::{
    Cell, Digit, Grid, Puzzle,
    internal::{apply_lines, clue_lines, indices},
};
use serde::{Deserialize, Serialize};

use crate::{
    reply::Outcome,
    scene::{cell_at, digit_at, position_of},
};

/// What a comment starts with if it holds a clue that is switched off.
const SWITCHED_OFF: &str = "# off:";

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Given {
    /// The digit's position among the puzzle's digits.
    digit: usize,
    is_on: bool,
}

/// Any other clue, as a line of a rules file.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    pub text: String,
    pub is_on: bool,
    /// The cells to point out when the setter picks it.
    #[serde(skip_deserializing)]
    cells: Vec<usize>,
}

/// What a setter has changed, under the keys of [`Clues`]. `None` removes a clue.
#[derive(Default, Deserialize)]
pub struct Edits {
    givens: BTreeMap<usize, Option<Given>>,
    lines: BTreeMap<usize, Option<Line>>,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.givens.is_empty() && self.lines.is_empty()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Clues {
    /// By the number of the cell.
    givens: BTreeMap<usize, Given>,
    /// The lines that were read are numbered from 0, and new ones follow.
    lines: BTreeMap<usize, Line>,
    /// How many lines were read.
    lines_read: usize,
}

impl Clues {
    /// The clues of a puzzle that was read, and those that its comments hold as switched off.
    pub fn of<'a>(puzzle: &Puzzle, comments: impl Iterator<Item = &'a str>) -> Self {
        let shape = puzzle.shape();
        let mut givens = BTreeMap::new();
        let mut give = |cell, digit, is_on| {
            for (index, digit) in indices(shape, [cell]).into_iter().zip(position_of(shape, digit))
            {
                givens.entry(index).or_insert(Given { digit, is_on });
            }
        };
        for (cell, digit) in puzzle.givens().filled() {
            give(cell, digit, true);
        }
        let mut lines = Vec::new();
        for (text, cells) in clue_lines(puzzle) {
            lines.push(Line { text, is_on: true, cells: indices(shape, cells) });
        }
        for text in comments.filter_map(switched_off) {
            match parse_given(text) {
                Some((cell, digit)) => give(cell, digit, false),
                None => lines.push(Line { text: text.to_owned(), is_on: false, cells: Vec::new() }),
            }
        }
        Self { givens, lines_read: lines.len(), lines: lines.into_iter().enumerate().collect() }
    }

    pub fn edit(&mut self, edits: &Edits, frame: &Puzzle) {
        for (&cell, given) in &edits.givens {
            match given {
                Some(given) => self.givens.insert(cell, given.clone()),
                None => self.givens.remove(&cell),
            };
        }
        for (&key, line) in &edits.lines {
            let Some(line) = line else {
                self.lines.remove(&key);
                continue;
            };
            let cells = match self.lines.get(&key) {
                Some(read) if read.text == line.text => read.cells.clone(),
                _ => indices(frame.shape(), cells_in(&line.text, frame)),
            };
            self.lines.insert(key, Line { cells, ..line.clone() });
        }
    }

    /// The numbers of the lines with this keyword that are on, and have one of these cells.
    pub fn overlapping(&self, keyword: &str, cells: &[usize]) -> Vec<usize> {
        let overlaps = |line: &Line| {
            let has_keyword = line.text.split(' ').next() == Some(keyword);
            line.is_on && has_keyword && line.cells.iter().any(|cell| cells.contains(cell))
        };
        self.lines.iter().filter(|(_, line)| overlaps(line)).map(|(&key, _)| key).collect()
    }

    /// The puzzle that the clues which are on make, on the board of `frame`.
    pub fn to_puzzle(&self, frame: &Puzzle) -> Outcome<Puzzle> {
        let shape = frame.shape();
        let mut grid = Grid::empty(shape);
        for (&cell, given) in self.givens.iter().filter(|(_, given)| given.is_on) {
            grid.set(cell_at(shape, cell)?, Some(digit_at(shape, given.digit)?))?;
        }
        let lines = self.lines.values().filter(|line| line.is_on).map(|line| line.text.parse());
        let mut puzzle = Puzzle::new(grid);
        apply_lines(&mut puzzle, &lines.collect::<Result<Vec<_>, _>>()?)?;
        Ok(puzzle)
    }

    /// The comments that keep the clues which are off in a rules file.
    pub fn to_comments(&self, frame: &Puzzle) -> Outcome<Vec<String>> {
        let shape = frame.shape();
        let mut comments = Vec::new();
        for (&cell, given) in self.givens.iter().filter(|(_, given)| !given.is_on) {
            let cell = cell_at(shape, cell)?;
            comments.push(format!("{SWITCHED_OFF} {cell}={}", digit_at(shape, given.digit)?));
        }
        for line in self.lines.values().filter(|line| !line.is_on) {
            comments.push(format!("{SWITCHED_OFF} {}", line.text));
        }
        Ok(comments)
    }
}

/// The clue that a comment holds, if it holds one.
pub fn switched_off(comment: &str) -> Option<&str> {
    comment.strip_prefix(SWITCHED_OFF).map(str::trim)
}

fn parse_given(text: &str) -> Option<(Cell, Digit)> {
    let (cell, digit) = text.split_once('=')?;
    let digit = match digit.parse().ok()? {
        0 => Digit::ZERO,
        value => Digit::new(value)?,
    };
    Some((cell.parse().ok()?, digit))
}

/// The cells that a line is about, if it makes sense by itself on the board of `frame`.
fn cells_in(text: &str, frame: &Puzzle) -> Vec<Cell> {
    let mut alone = Puzzle::new(Grid::empty(frame.shape()));
    match text.parse().and_then(|line| apply_lines(&mut alone, &[line])) {
        Ok(()) => clue_lines(&alone).into_iter().flat_map(|(_, cells)| cells).collect(),
        Err(_) => Vec::new(),
    }
}

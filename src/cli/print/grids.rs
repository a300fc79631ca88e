//! Writes a grid in the chosen format: as a line, in a frame, as an array, as a rules file or as a
//! picture.
//!
//! Not every format can hold pencil marks, variant rules or an unusual box shape, so this module
//! also warns when one of those is dropped.

use satdoku::{
    Grid, Puzzle, Record, Shape,
    io::{self, Book, Caption},
    rules::Marks,
};

use super::{Format, Page};
use crate::cli::message::{CYAN, inert, styled};

/// Whether the puzzle has only givens and the usual box shape, so that a line of cells describes it
/// fully.
#[inline]
pub fn is_only_givens(puzzle: &Puzzle) -> bool {
    puzzle.shape().is_usual() && puzzle.marks().is_none() && !puzzle.is_variant()
}

impl<'a> Page<'a> {
    /// The puzzle itself, with a warning if the format cannot hold all of it.
    pub fn puzzle(&mut self, puzzle: &Puzzle) {
        if self.format() == Format::Candidates {
            self.marks(&Marks::from_fn(puzzle.shape(), |cell| puzzle.allowed(cell)));
        } else {
            self.grid(puzzle, puzzle.givens());
        }
        self.warn_of_losses(puzzle);
    }

    #[inline]
    pub fn warn_of_losses(&mut self, puzzle: &Puzzle) {
        let format = self.format();
        if is_only_givens(puzzle) || format.keeps_rules() || format.is_picture() {
            return;
        }
        let shape = puzzle.shape();
        let draws_boxes = matches!(format, Format::Grid | Format::Candidates) && shape.has_boxes();
        let mut lost = Vec::new();
        if !shape.is_usual() && !draws_boxes {
            lost.push("box shape");
        }
        if puzzle.marks().is_some() && format != Format::Candidates {
            lost.push("pencil marks");
        }
        // A samurai is the one board that is recognised without its layout.
        let is_samurai = shape == Shape::samurai();
        let has_rules = !puzzle.rules().is_empty()
            || puzzle.irregular_regions().is_some()
            || puzzle.has_extra_cells();
        if !shape.is_one_square() && !is_samurai {
            lost.push("shape of the board");
        }
        if has_rules || (shape.is_one_square() && puzzle.is_variant()) {
            lost.push("variant rules");
        }
        if !lost.is_empty() {
            self.totals.is_lossy = true;
            let lost = lost.join(" and ");
            self.warn(&format!(
                "the {format} format drops the {lost}; json and rules keep everything"
            ));
        }
    }

    /// Writes `grid`, which holds the puzzle's givens and any digits that were found.
    #[inline]
    pub fn grid(&mut self, puzzle: &Puzzle, grid: &Grid) {
        if self.format() == Format::Line {
            grid.write_line(self.symbols, &mut self.out);
            self.out.push(b'\n');
        } else {
            self.block(puzzle, grid);
        }
    }

    /// Writes a grid in a format other than `line`, which is kept apart for speed.
    fn block(&mut self, puzzle: &Puzzle, grid: &Grid) {
        match self.format() {
            Format::Array => self.line(&grid.to_array()),
            Format::Candidates => self.marks(&Marks::from(grid)),
            Format::Rules => {
                let filled = puzzle.with_givens(grid.clone()).expect("the grid is the puzzle's");
                self.rules_file(&filled);
            }
            Format::Svg => self.picture(io::picture(puzzle, grid, self.symbols, self.caption())),
            Format::Fpuzzles | Format::Link | Format::Html => self.for_player(puzzle, grid),
            Format::Grid | Format::Line | Format::Json | Format::Csv => self.framed(puzzle, grid),
        }
    }

    /// Writes the grid in a frame, with the digits that were found in colour.
    fn framed(&mut self, puzzle: &Puzzle, grid: &Grid) {
        let colour = |cell, text: String| {
            let is_found = grid.get(cell) != puzzle.givens().get(cell);
            styled(CYAN, &text, self.layout.has_colour && is_found)
        };
        let framed = puzzle.frame(|cell| grid.spell(cell, self.symbols), colour);
        self.write(&framed);
    }

    /// Writes a rules file, with the entry's warnings as comments below its first line.
    fn rules_file(&mut self, puzzle: &Puzzle) {
        let text = match self.record {
            Some(record) => record.to_rules(puzzle, self.symbols),
            None => puzzle.to_rules(self.symbols),
        };
        let comments: String =
            self.warnings.iter().map(|warning| format!("# {}\n", inert(warning))).collect();
        self.write(&text.replacen('\n', &format!("\n{comments}"), 1));
    }

    /// Like [`Page::grid`], but a picture also shows the marks of a cell that may hold any digit.
    pub fn with_all_candidates(&mut self, puzzle: &Puzzle, grid: &Grid) {
        if self.format() == Format::Svg {
            self.picture(io::picture_with_candidates(puzzle, grid, self.symbols, self.caption()));
        } else {
            self.grid(puzzle, grid);
        }
    }

    fn caption(&self) -> Caption<'a> {
        self.record.map(Record::caption).unwrap_or_default()
    }

    pub fn marks(&mut self, marks: &Marks) {
        self.write(&marks.to_framed(self.symbols));
    }

    /// Writes a placeholder, such as `none`, where there is no grid, so that results stay aligned
    /// with the inputs. For a single puzzle most formats write nothing, as the message is enough.
    pub fn no_grid(&mut self, word: &str) {
        self.totals.is_lossy = true;
        let word = if self.is_partial() { "unknown" } else { word };
        match (self.format(), self.layout.several) {
            (Format::Array | Format::Fpuzzles, _) => self.line("null"),
            (Format::Html, true) => self.write(&Book::placeholder(word, self.index, self.record)),
            (Format::Line | Format::Link, _) | (_, true) => self.line(word),
            (_, false) => {}
        }
    }
}

//! Writes a grid in the chosen format: as a line, in a frame, as an array, as a rules file or as a
//! picture.
//!
//! Not every format can hold pencil marks, variant rules or an unusual box shape, so this module
//! also warns when one of those is dropped.

use super::{
    Format,
    message::{CYAN, inert, styled},
    page::Page,
};
use crate::{
    draw::Caption,
    format::Record,
    puzzle::{Grid, Marks, Puzzle},
};

/// Whether the puzzle has only givens and the usual box shape, so that a line of cells describes it
/// fully.
#[inline]
pub fn is_only_givens(puzzle: &Puzzle) -> bool {
    puzzle.shape().is_usual() && puzzle.marks().is_none() && !puzzle.is_variant()
}

impl Page<'_> {
    /// The puzzle itself, with a warning if the format cannot hold all of it.
    pub fn puzzle(&mut self, puzzle: &Puzzle) {
        match self.format() {
            Format::Candidates => {
                self.marks(&Marks::from_fn(puzzle.shape(), |cell| puzzle.allowed(cell)))
            }
            _ => self.grid(puzzle, puzzle.givens()),
        }
        self.warn_of_losses(puzzle);
    }

    #[inline]
    pub fn warn_of_losses(&mut self, puzzle: &Puzzle) {
        use Format::{Candidates, Grid};
        let format = self.format();
        let shape = puzzle.shape();
        if is_only_givens(puzzle) || format.keeps_rules() || format.is_picture() {
            return;
        }
        let draws_boxes = matches!(format, Grid | Candidates) && shape.has_boxes();
        let losses = [
            ("box shape", !shape.is_usual() && !draws_boxes),
            ("pencil marks", puzzle.marks().is_some() && format != Candidates),
            ("variant rules", puzzle.is_variant()),
        ];
        let lost: Vec<&str> =
            losses.into_iter().filter(|&(_, is_lost)| is_lost).map(|(what, _)| what).collect();
        if !lost.is_empty() {
            self.totals.is_lossy = true;
            self.warn(&format!(
                "the {format} format drops the {}; json and rules keep everything",
                lost.join(" and ")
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

    fn block(&mut self, puzzle: &Puzzle, grid: &Grid) {
        let text = match self.format() {
            Format::Array => grid.to_array() + "\n",
            Format::Candidates => Marks::from(grid).to_framed(self.symbols),
            Format::Svg if !self.admits_picture(puzzle) => return,
            Format::Svg => {
                puzzle.to_captioned_svg(Some(grid), self.symbols, self.picture_caption())
            }
            Format::Fpuzzles | Format::Link | Format::Html => return self.for_player(puzzle, grid),
            Format::Rules => {
                let filled = puzzle.with_givens(grid.clone());
                let text = self.record.map_or_else(
                    || filled.to_rules(self.symbols),
                    |record| record.to_rules(&filled, self.symbols),
                );
                let remarks: String =
                    self.warnings.iter().map(|remark| format!("\n# {}", inert(remark))).collect();
                text.replacen('\n', &(remarks + "\n"), 1)
            }
            _ => puzzle.frame(
                |cell| grid.spell(cell, self.symbols),
                |cell, text| {
                    styled(
                        CYAN,
                        &text,
                        self.layout.has_colour && grid.get(cell) != puzzle.givens().get(cell),
                    )
                },
            ),
        };
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Like [`Page::grid`], but a picture also shows the marks of a cell that may hold any digit.
    pub fn with_all_candidates(&mut self, puzzle: &Puzzle, grid: &Grid) {
        match self.format() {
            Format::Svg if !self.admits_picture(puzzle) => {}
            Format::Svg => {
                let picture =
                    puzzle.to_svg_with_candidates(grid, self.symbols, self.picture_caption());
                self.out.extend(picture.bytes());
            }
            _ => self.grid(puzzle, grid),
        }
    }

    pub fn picture_caption(&self) -> Caption<'_> {
        self.record.map(Record::caption).unwrap_or_default()
    }

    pub fn marks(&mut self, marks: &Marks) {
        self.out.extend_from_slice(marks.to_framed(self.symbols).as_bytes());
    }

    /// Writes a placeholder, such as `none`, where there is no grid, so that results stay aligned
    /// with the inputs. For a single puzzle most formats write nothing, as the message is enough.
    pub fn no_grid(&mut self, word: &str) {
        self.totals.is_lossy = true;
        let word = if self.is_partial() { "unknown" } else { word };
        match self.format() {
            Format::Array | Format::Fpuzzles => self.line("null"),
            Format::Html if self.layout.several => {
                self.out.extend(self.figure(word, false).bytes())
            }
            format if matches!(format, Format::Line | Format::Link) || self.layout.several => {
                self.line(word)
            }
            _ => {}
        }
    }
}

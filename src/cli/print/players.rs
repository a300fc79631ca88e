//! The output formats for people who want to play the puzzle: pictures, printable HTML pages,
//! f-puzzles data and SudokuPad links.

use satdoku::{
    Grid, Puzzle,
    io::{Caveat, Handout, Unplayable},
};

use super::{Format, Page, json};
use crate::cli::message::Failure;

impl Page<'_> {
    /// Writes a picture, or reports why there is none.
    pub(super) fn picture(&mut self, drawn: Result<String, Unplayable>) {
        match drawn {
            Ok(svg) => self.write(&svg),
            Err(reason) => self.refuse_format(&reason),
        }
    }

    /// Writes the puzzle with the digits of `grid`. If `grid` is a solution, only the givens are
    /// shown, and it goes along as the answer.
    pub(super) fn for_player(&mut self, puzzle: &Puzzle, grid: &Grid) {
        if let Err(reason) = self.hand_out(puzzle, grid) {
            self.refuse_format(&reason);
        }
    }

    fn hand_out(&mut self, puzzle: &Puzzle, grid: &Grid) -> Result<(), Unplayable> {
        let handout = Handout::new(puzzle, grid, self.record, &self.layout.solver)?;
        self.heed(handout.caveat());
        if self.format() == Format::Html {
            let figures = handout.to_figures(self.index, self.symbols);
            self.write(&figures.puzzle);
            self.back += &figures.solution.unwrap_or_default();
            return Ok(());
        }
        let fpuzzles = handout.to_fpuzzles()?;
        self.heed(fpuzzles.caveat.as_ref());
        if self.format() == Format::Link {
            self.write(&fpuzzles.to_link());
        } else {
            json::write(&mut self.out, &fpuzzles.json);
        }
        self.write("\n");
        Ok(())
    }

    fn heed(&mut self, caveat: Option<&Caveat>) {
        match caveat {
            Some(Caveat::Stopped(stop)) => {
                self.stopped(stop, "so no solution goes with the puzzle")
            }
            Some(caveat) => self.warn(&caveat.to_string()),
            None => {}
        }
    }

    fn refuse_format(&mut self, reason: &Unplayable) {
        let format = self.format();
        let text = format!("no {format} output: {reason}; json and rules keep everything");
        self.fail(Failure::new(self.about(&text)));
        if self.layout.several {
            self.no_grid("invalid");
        }
    }
}

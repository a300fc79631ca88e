//! Holds back grids that are the parts of one board, until all of them have been read.
//!
//! Under a stated layout, every single grid is such a part. Otherwise five grids make a samurai
//! only if their titles say so, by that word or by naming their places, as "top left" does.

use std::mem;

use super::remarks::Headings;
use crate::{
    format::{Draft, ReadError},
    puzzle::{Layout, LayoutName, Shape},
    read::{cells::Context, joining},
};

#[derive(Default)]
pub struct Boards {
    /// The parts so far, each with what stood above it.
    parts: Vec<(Draft, Headings)>,
    /// The board that they are parts of.
    board: Option<Shape>,
}

impl Boards {
    /// Whether the next record can leave as it is, if nothing stands above it.
    #[inline]
    pub fn is_idle(&self, context: &Context) -> bool {
        self.parts.is_empty() && context.board.is_none()
    }

    pub fn holds_any(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Takes the next record, and adds to `out` whatever is complete.
    pub fn take(
        &mut self,
        mut record: Draft,
        headings: Headings,
        context: &Context,
        out: &mut Vec<Draft>,
    ) {
        let board = context.board.or_else(|| self.titled_samurai(&record, &headings));
        let is_part = |board| {
            // A damaged grid keeps its place, so that the later ones do not move up.
            let is_damaged_part = !self.parts.is_empty() && record.puzzle().is_err();
            is_damaged_part || joining::is_part_of(board, &record)
        };
        if !board.is_some_and(is_part) {
            self.flush(context, out);
            if let Some(board) = context.board {
                refuse_other_board(&mut record, board);
            }
            headings.tell(&mut record);
            out.push(record);
            return;
        }
        self.board = board;
        self.parts.push((record, headings));
        let is_complete = board.is_some_and(|board| self.parts.len() == board.grid_count());
        // A program that waits for the answer to each line would never send the next grid.
        if is_complete || context.options.is_in_lockstep() {
            self.join(out);
        }
    }

    /// Hands over the parts of a board that was left incomplete.
    pub fn flush(&mut self, context: &Context, out: &mut Vec<Draft>) {
        if context.board.is_some() {
            self.join(out);
            return;
        }
        // Only titles spoke of a samurai. They become unapplied parts of the single grids.
        for (mut record, headings) in self.parts.drain(..) {
            headings.tell(&mut record);
            out.push(record);
        }
    }

    /// The samurai that the record is a grid of, going by its titles and those before it.
    fn titled_samurai(&self, record: &Draft, headings: &Headings) -> Option<Shape> {
        if !self.parts.is_empty() {
            return self.board;
        }
        let grid = record.puzzle().ok()?.shape();
        if !headings.speak_of_samurai() || !grid.is_one_square() {
            return None;
        }
        grid.with_layout(&Layout::Named(LayoutName::Samurai)).ok()
    }

    fn join(&mut self, out: &mut Vec<Draft>) {
        let parts = mem::take(&mut self.parts);
        let Some(board) = self.board.take() else { return };
        if parts.is_empty() {
            return;
        }
        let named = Vec::from_iter(parts.iter().map(|(part, headings)| (headings.place, part)));
        let mut record = joining::join(board, &named);
        for (_, headings) in &parts {
            headings.tell(&mut record);
        }
        out.push(record);
    }
}

/// Makes the record a bad one if it has a board of its own, as a link does, and not the stated one.
fn refuse_other_board(record: &mut Draft, board: Shape) {
    let line = record.line();
    record.amend(|puzzle| {
        if puzzle.shape().has_cells_of(board) {
            return Ok(());
        }
        let problem = format!("this is a {}, and no {}", puzzle.shape().noun(), board.noun());
        Err(ReadError::of_record(line, problem))
    });
}

//! Handles lines from other programs that would otherwise be skipped as prose or misread as a grid.
//!
//! These are DIMACS formulas and SAT solver output, links that hold no puzzle, Simple Sudoku's log
//! of moves, rule text in YAML, and maps of jigsaw regions. Each method of the scanner here
//! recognises one of them, and either reads it or gives an error or warning that says what it is.

use super::{FORESIGHT, Scanner};
use crate::{
    format::{Passage, Problem, ReadError, Record, Remedy, beside, simple_sudoku::Move, sites},
    puzzle::{Grid, Puzzle, Shape},
    read::{
        classify::{Kind, classify},
        words::is_number,
    },
};

impl Scanner<'_> {
    /// An error message, if the line shows that the input is a SAT solver's input or output.
    pub(super) fn name_sat_file(&mut self, line: &str) -> Result<Option<Problem>, ReadError> {
        let is_unit = |line: &str| {
            line.trim()
                .strip_suffix(" 0")
                .is_some_and(|lit| lit.len() < 7 && is_number(lit.trim_start_matches('-')))
        };
        Ok(match line.trim() {
            header if header.starts_with("p cnf ") => {
                Some(Problem::new("this is a formula, not a puzzle").with(Remedy::SolveTheFormula))
            }
            "s SATISFIABLE" | "s UNSATISFIABLE" => Some(
                Problem::new("this is a SAT solver's output, not a puzzle")
                    .with(Remedy::DecodeTheModel),
            ),
            unit if is_unit(unit) && self.lines.ahead(0)?.is_some_and(is_unit) => {
                Some(Problem::new(
                    "these are DIMACS unit clauses, whose size and numbering are not stated; \
                 write the givens as a grid",
                ))
            }
            _ => None,
        })
    }

    /// Makes a bad record of a link without a puzzle, if it stands in a list of puzzle links.
    /// Skipping it would shift the positions of the later records. Returns whether the line was
    /// handled.
    pub(super) fn read_unknown_link(
        &mut self,
        line: &Passage,
        kind: Kind,
    ) -> Result<bool, ReadError> {
        if kind != Kind::Prose || !is_only_link(line) {
            if !matches!(kind, Kind::Empty | Kind::Comment) {
                self.is_among_links =
                    (kind == Kind::Puzzle && line.contains("://")).then_some(true);
            }
            return Ok(false);
        }
        let problem = line.split_whitespace().find_map(sites::why_unreadable).unwrap_or(
            "this link holds no puzzle that can be read, and only its server may know it; a # before it makes it a comment",
        );
        let error = line.error(line.trim(), problem);
        let mut offset = 0;
        while self.is_among_links.is_none() {
            let next = self.lines.ahead(offset)?.filter(|_| offset < FORESIGHT);
            self.is_among_links = next.map_or(Some(false), |next| match classify(next, None) {
                Kind::Empty | Kind::Comment => None,
                Kind::Prose if is_only_link(next) => None,
                kind => Some(kind == Kind::Puzzle && next.contains("://")),
            });
            offset += next.map_or(0, str::len) + 1;
        }
        if self.is_among_links == Some(true) {
            self.cut_run(true);
            self.batch.push(Record::new(line.line, Err(error)));
        } else {
            self.unreadable_link.get_or_insert(error);
        }
        Ok(self.is_among_links == Some(true))
    }

    /// Reads the log that this line starts, if it follows a grid in Simple Sudoku's frame.
    pub(super) fn read_moves(&mut self, line: &Passage) -> Result<bool, ReadError> {
        let is_framed =
            || self.run.iter().rev().take(4).any(|entry| entry.text().trim().starts_with("*---"));
        let Some(first) = Move::parse(line).filter(|_| is_framed()) else { return Ok(false) };
        self.cut_run(true);
        let Some(record) = self.batch.last_mut() else { return Ok(false) };
        let mut position =
            record.puzzle().ok().filter(|puzzle| puzzle.shape() == Shape::CLASSIC).cloned();
        let mut next = Some(first);
        while let Some(step) = next {
            if let Some(position) = &mut position {
                step.play(position);
            }
            next = self.lines.peek()?.and_then(|line| Move::parse(&line));
            if next.is_some() {
                self.lines.next()?;
            }
        }
        position.into_iter().for_each(|position| record.set_position(position));
        Ok(true)
    }

    /// Collects the prose under a YAML key such as `rules:`, so that the first puzzle can get a
    /// warning about it.
    pub(super) fn gather_rule_text(&mut self, line: &str, kind: Kind) {
        if kind != Kind::Prose
            || self.delivered > 0
            || self.batch.len() > 1
            || self.rule_text.0.len() > FORESIGHT
        {
            return;
        }
        let (text, key) = &mut self.rule_text;
        let indent = line.len() - line.trim_start_matches([' ', '-']).len();
        let more = beside::rule_text(line).inspect(|_| *key = Some(indent));
        match more.or(key.is_some_and(|key| indent > key).then_some(line)) {
            Some(more) => text.extend([more, "\n"]),
            None => *key = None,
        }
    }

    /// The error for an input that opens with a grid and a map of its regions, in either order.
    pub(super) fn region_map(&self) -> Option<ReadError> {
        let pair = self
            .batch
            .get(..2)
            .filter(|_| self.delivered == 0 && self.context.options.format.is_none())?;
        let map = pair
            .iter()
            .find(|record| record.puzzle().is_ok_and(|puzzle| is_region_map(puzzle.givens())))?;
        let advice =
            "write {\"puzzle\": \"...\", \"regions\": \"...\"}, or region lines in a rules file";
        Some(ReadError::of_record(
            map.line(),
            format!("this is a map of jigsaw regions, and no puzzle; {advice}"),
        ))
    }
}

/// Whether the line is a link, with at most a number or a bullet beside it.
fn is_only_link(line: &str) -> bool {
    let mut words = line.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    words.next().is_some_and(|word| word.contains("://")) && words.next().is_none()
}

/// Whether the grid is really a map of jigsaw regions: equal numbers form irregular regions, and
/// each cell has a neighbour with the same number.
fn is_region_map(grid: &Grid) -> bool {
    let shape = grid.shape();
    let mut puzzle = Puzzle::new(grid.clone());
    let has_mate = |cell| shape.neighbours(cell).any(|near| grid.get(near) == grid.get(cell));
    let is_striped = grid
        .numbers()
        .chunks(shape.size())
        .all(|row| row.iter().all(|&label| label == row[0]))
        || grid.numbers().chunks(shape.size()).all(|row| row == &grid.numbers()[..shape.size()]);
    shape.cells().all(has_mate)
        && !is_striped
        && puzzle.set_region_map(grid.numbers()).is_ok()
        && puzzle.is_variant()
}

//! Decides what to do with a line that is a link, and holds no puzzle.
//!
//! Above a grid, such a link only says where the puzzle came from. In a list of puzzle links it
//! stands for a puzzle, and to skip it would shift the positions of the later records. There it
//! becomes a bad record.

use super::work::{FORESIGHT, Work};
use crate::{
    format::{Draft, Passage, ReadError, table},
    read::{
        classify::{Kind, classify},
        lines::Lines,
    },
};

const NO_PUZZLE: &str = "this link holds no puzzle that can be read, and only its server may know \
                         it; a # before it makes it a comment";

#[derive(Default)]
pub struct Links {
    /// Whether the lines here are a list of links, once that is known.
    is_list: Option<bool>,
    /// The error for the first link that was skipped, in case the input has nothing else.
    pub first_unreadable: Option<ReadError>,
}

impl Links {
    /// Forgets what is known of the lines here, because a line of another kind has been read.
    pub fn end_list(&mut self) {
        self.is_list = None;
    }

    /// Looks at any line, and returns whether it was a link that has become a bad record.
    pub fn read(
        &mut self,
        line: &Passage,
        kind: Kind,
        work: &mut Work<'_>,
    ) -> Result<bool, ReadError> {
        if matches!(kind, Kind::Empty | Kind::Comment) {
            return Ok(false);
        }
        if !is_bare_link(line, kind) {
            self.is_list = if is_puzzle_link(line, kind) { Some(true) } else { None };
            return Ok(false);
        }
        let problem = line.split_whitespace().find_map(table::why_refused).unwrap_or(NO_PUZZLE);
        let error = line.error(line.trim(), problem);
        let is_list = match self.is_list {
            Some(is_list) => is_list,
            None => puzzle_link_follows(&mut work.lines)?,
        };
        self.is_list = Some(is_list);
        if is_list {
            work.end_run();
            work.output.pending.push(Draft::new(line.line, Err(error)));
        } else {
            self.first_unreadable.get_or_insert(error);
        }
        Ok(is_list)
    }
}

/// Whether the next line that tells anything is a link with a puzzle. No line is consumed.
fn puzzle_link_follows(lines: &mut Lines<'_>) -> Result<bool, ReadError> {
    let mut offset = 0;
    while let Some(line) = lines.ahead(offset)?
        && offset < FORESIGHT
    {
        let kind = classify(line, None);
        if !matches!(kind, Kind::Empty | Kind::Comment) && !is_bare_link(line, kind) {
            return Ok(is_puzzle_link(line, kind));
        }
        offset += line.len() + 1;
    }
    Ok(false)
}

fn is_puzzle_link(line: &str, kind: Kind) -> bool {
    kind == Kind::Puzzle && line.contains("://")
}

/// Whether the line is a link without a puzzle, with at most a number or a bullet beside it.
fn is_bare_link(line: &str, kind: Kind) -> bool {
    if kind != Kind::Prose {
        return false;
    }
    let mut words = line.split_whitespace().filter(|word| word.contains(char::is_alphabetic));
    let Some(first) = words.next() else { return false };
    first.contains("://") && words.next().is_none()
}

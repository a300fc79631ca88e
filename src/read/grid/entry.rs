//! Prepares a line of input for the grid reader.
//!
//! An [`Entry`] is a row, a border or an empty line. A trailing comment is cut from a row,
//! and a row's name and brackets are replaced by spaces. The cells stay in their columns, so that
//! errors point at the right place.

use crate::{
    format::Passage,
    read::{classify::Kind, words::without_comment},
};

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

/// A line of a run: a [`Kind::Row`], [`Kind::Border`] or [`Kind::Empty`].
pub struct Entry {
    pub(super) kind: Kind,
    pub(super) text: Passage,
}

impl Entry {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The entry for a line, or `None` if a line of this kind cannot be part of a grid and so ends
    /// the run.
    pub fn new(kind: Kind, line: &Passage) -> Option<Self> {
        let (kind, text) = match kind {
            Kind::Empty => (kind, line.truncated(0)),
            Kind::Border => (kind, line.truncated(line.trim_end().len())),
            Kind::Row => (kind, line.truncated(without_comment(line).len())),
            Kind::NamedRow(start) => {
                let unnamed = " ".repeat(start) + without_comment(&line[start..]);
                (Kind::Row, Passage::new(unnamed, line.line).without(&BRACKETS))
            }
            Kind::ListRow => (Kind::Row, line.without(&BRACKETS)),
            _ => return None,
        };
        Some(Self { kind, text })
    }
}

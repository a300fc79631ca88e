//! The lines that grids are cut from.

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

    /// `None` for a line that ends the run.
    pub fn new(kind: Kind, line: &Passage) -> Option<Self> {
        let (kind, text) = match kind {
            Kind::Empty => (kind, line.truncated(0)),
            Kind::Border => (kind, line.truncated(line.trim_end().len())),
            Kind::Row => (kind, line.truncated(without_comment(line).len())),
            Kind::NamedRow(start) => {
                (Kind::Row, Passage::new(" ".repeat(start) + &line[start..], line.line).without(&BRACKETS))
            }
            Kind::ListRow => (Kind::Row, line.without(&BRACKETS)),
            _ => return None,
        };
        Some(Self { kind, text })
    }
}

//! Reads and writes the lines of a rules file that hold text: `title`, `author` and `unapplied`.
//!
//! They belong to the record and not to the puzzle, so `rules::apply` never sees them.

use super::{
    Draft, Passage, ReadError, Record,
    record::Credits,
    rules::{LATEST_VERSION, TextLine},
};
use crate::puzzle::{Puzzle, Symbols};

impl Draft {
    /// Takes in the lines of text of a rules file.
    pub(crate) fn add_text_lines(&mut self, lines: &[Passage]) -> Result<(), ReadError> {
        for line in lines {
            let Some((kind, text)) = TextLine::parse(line) else { continue };
            if text.is_empty() {
                let problem = format!("expected a text after \"{}\"", kind.keyword());
                return Err(line.error(line.end(), problem));
            }
            let earlier = match kind {
                TextLine::Title => self.notes().title.replace(text.to_owned()),
                TextLine::Author => self.notes().author.replace(text.to_owned()),
                TextLine::Unapplied => {
                    self.leave_unapplied(text);
                    None
                }
            };
            if earlier.is_some() {
                let problem = format!("the puzzle has its {} already", kind.keyword());
                return Err(line.error(line.trim(), problem));
            }
        }
        Ok(())
    }
}

impl Record {
    /// The text of a rules file for a puzzle that was made from this record, such as its own with a
    /// digit changed. It keeps the record's title, author and unapplied parts.
    pub fn to_rules(&self, puzzle: &Puzzle, symbols: &Symbols) -> String {
        rules_file(puzzle, symbols, &self.credits(), self.unapplied())
    }
}

/// The text of a rules file with these lines of text.
pub(crate) fn rules_file(
    puzzle: &Puzzle,
    symbols: &Symbols,
    credits: &Credits,
    unapplied: &[String],
) -> String {
    let line = |kind: TextLine, text: &String| format!("{} {text}\n", kind.keyword());
    let title = credits.title.iter().map(|title| line(TextLine::Title, title));
    let author = credits.author.iter().map(|author| line(TextLine::Author, author));
    let above: String = title.chain(author).collect();
    let below: String = unapplied.iter().map(|part| line(TextLine::Unapplied, part)).collect();
    let has_text = !above.is_empty() || !below.is_empty();
    let version = if has_text { LATEST_VERSION } else { puzzle.rules_file_version() };
    format!("satdoku {version}\n{above}{}{below}", puzzle.rules_below_header(symbols))
}

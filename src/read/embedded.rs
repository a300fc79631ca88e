//! Finds the grids in a piece of prose, such as a prompt for a language model or its reply.
//!
//! The text is not a file, so it has no tables, rules or links to look for. Its lines are only told
//! apart into words and cells, and the cells are read as the scanner would read them.

use super::{
    cells::Context,
    classify::{Kind, classify},
    grid::{self, Entry, Setting},
    line,
};
use crate::format::{Passage, Record};

/// Whether the text has a line of words, or words beside its cells.
pub fn has_words(text: &str) -> bool {
    let is_word = |word: &str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        word.len() >= 3 && word.chars().all(char::is_alphabetic) && word.contains(|c: char| c > 'p' && c != 'x')
    };
    !text.contains("://") && text.contains(char::is_whitespace) && text.split_whitespace().any(is_word)
}

/// A record for each grid in the text. One that is damaged gives a bad record.
pub fn grids_in(text: &str, context: &Context) -> Vec<Record> {
    let context = &mut context.for_other_text();
    let text = Passage::new(text.to_owned(), 1).plain();
    let mut records = Vec::new();
    let mut run = Vec::new();
    let mut rest: &str = &text;
    while !rest.is_empty() {
        let (first, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let line = Passage::new(first.trim_end_matches('\r').to_owned(), 1);
        let kind = classify(&line, context.options.symbols.as_ref());
        if let Some(entry) = Entry::new(kind, &line) {
            run.push(entry);
            rest = after;
            continue;
        }
        read_run(&mut run, context, &mut records);
        rest = match (matrix_in(rest, first.len()), kind) {
            (Some(matrix), _) => {
                records.push(Record::or_invalid(1, line::read_text(matrix, &text, context)));
                &text[text.offset_of(matrix) + matrix.len()..]
            }
            (None, Kind::Puzzle) => {
                records.push(line::read(&line, context).0);
                after
            }
            (None, _) => after,
        };
    }
    read_run(&mut run, context, &mut records);
    records
}

/// The list of rows in brackets that opens within the first `line_length` bytes, if one does.
fn matrix_in(text: &str, line_length: usize) -> Option<&str> {
    /// The cells of a 64x64, with generous spacing.
    const LONGEST: usize = 1 << 15;
    let list = &text[text[..line_length].find('[')?..];
    let mut depth = 0;
    let end = list.bytes().take(LONGEST).position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    })?;
    Some(&list[..=end]).filter(|list| line::is_matrix(list))
}

fn read_run(run: &mut Vec<Entry>, context: &mut Context, records: &mut Vec<Record>) {
    let setting = Setting { is_whole: true, follows_lines: false };
    let mut used = 0;
    while used < run.len() {
        used += grid::read_first(&run[used..], setting, context, records);
    }
    run.clear();
}

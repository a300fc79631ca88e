//! Where a list or object starts in a line, and which lines it takes up.

use super::parse::string_length;
use crate::{
    puzzle::Shape,
    read::{
        ReadError,
        cells::{is_blank_mark, is_blank_word},
        classify::{Kind, classify, words},
        limits,
        lines::Lines,
        passage::Passage,
    },
};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// The byte at which data in brackets starts: not `[9][9]`, `[Puzzle]` or an aside in prose.
pub fn opening(text: &str) -> Option<usize> {
    let starts_data = |&start: &usize| {
        let (before, after) = (text[..start].trim(), &text[start..]);
        let is_assigned =
            before.is_empty() || before.ends_with(['=', '(', '!']) || before.contains('=') && before.ends_with(']');
        let inner = after.trim_start_matches(|c: char| OPENERS.contains(&c) || c.is_whitespace());
        let is_call = after.starts_with('(') && !before.is_empty() && !before.ends_with('=');
        if is_call || after.trim() == "[]" {
            return before.is_empty();
        }
        if inner.is_empty() || inner.starts_with(['"', '\'', '#']) || inner.starts_with("//") {
            return is_assigned && !(after.starts_with('(') && inner.starts_with(['"', '\'']));
        }
        let list = inner.split(CLOSERS).next().unwrap_or_default();
        let is_cell = |word: &str| word.chars().all(|c| c.is_ascii_digit() || is_blank_mark(c)) || is_blank_word(word);
        let cells = words(list).take_while(|word| is_cell(word)).take(16).count();
        let is_unclosed = list.len() == inner.len();
        let is_nested = after[1..].trim_start().starts_with(OPENERS);
        cells == 16
            || (is_assigned || is_nested)
                && (cells >= 4 || (cells > 0 && is_unclosed) || inner.starts_with("np.") || inner.starts_with("array("))
    };
    text.match_indices(OPENERS).map(|(start, _)| start).take(8).find(starts_data)
}

/// Whether the line is a single flat list, short enough to be a row.
pub fn is_one_row(text: &str) -> bool {
    let inner = text.strip_prefix(OPENERS).and_then(|rest| rest.trim_end_matches(',').strip_suffix(CLOSERS));
    inner.is_some_and(|inner| {
        let is_cell = |word: &str| word.len() <= 4 && !word.contains(OPENERS) && !word.contains(CLOSERS);
        let count = words(inner).take(100).count();
        (Shape::MIN_SIZE..=Shape::MAX_SIZE).contains(&count) && !inner.contains(':') && words(inner).all(is_cell)
    })
}

/// The first line and as many more as it takes to close the bracket at `start`.
///
/// A value that is cut short ends where something else begins, so it does not swallow its successors.
pub fn gather(first: &Passage, start: usize, lines: &mut Lines<'_>) -> Result<Passage, ReadError> {
    let mut depth = depth_change(&first[start..]);
    if depth <= 0 {
        return Ok(first.clone());
    }
    let is_one_liner = start == 0 && first.len() > 8;
    let mut text = first.to_string();
    while depth > 0
        && let Some(line) = lines.peek()?
    {
        let change = depth_change(&line);
        let expects_value = text.trim_end().ends_with(['[', ']', '{', '}', ',', ':']) && !first.starts_with('{');
        let starts_anew =
            is_one_liner && change == 0 && line.get(..1) == first.get(..1) && !expects_value && !line.ends_with(',');
        let is_prose = || {
            line.starts_with("```")
                || (line.starts_with(char::is_uppercase) && line.contains(' ') && classify(&line, None) == Kind::Prose)
        };
        if starts_anew || is_prose() {
            break;
        }
        lines.next()?;
        text.extend(["\n", &line]);
        depth += change;
        if text.len() > limits::DOCUMENT {
            let advice = "write one puzzle per line, which is read as a stream";
            return Err(
                first.error(&first[start..], format!("{}; {advice}", limits::exceeded("this value", limits::DOCUMENT)))
            );
        }
    }
    Ok(Passage::new(text, first.line))
}

/// How many more brackets a line opens than it closes, outside strings and comments.
fn depth_change(line: &str) -> isize {
    let bytes = line.as_bytes();
    let (mut position, mut change) = (0, 0);
    while let Some(byte) = bytes.get(position) {
        match byte {
            b'[' | b'{' | b'(' => change += 1,
            b']' | b'}' | b')' => change -= 1,
            b'"' | b'\'' => position += string_length(&line[position..]).unwrap_or(line.len()) - 1,
            b'#' => break,
            b'/' if bytes.get(position + 1) == Some(&b'/') => break,
            _ => {}
        }
        position += 1;
    }
    change
}

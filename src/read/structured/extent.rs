//! Finds where a list or object that spans several lines ends, by counting brackets.
//!
//! The input is read line by line, but the parser needs a whole value, so its lines are joined here
//! first.

use super::parse::string_length;
use crate::{
    format::{Passage, ReadError, limits},
    read::{
        classify::{Kind, classify},
        lines::Lines,
    },
};

/// Joins the first line and as many more as it takes to close the bracket at byte `start`.
///
/// If the bracket is never closed, the value ends where prose or the next one-line value begins.
/// That way one truncated record does not swallow those after it.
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
        let expects_value =
            text.trim_end().ends_with(['[', ']', '{', '}', ',', ':']) && !first.starts_with('{');
        let starts_anew = is_one_liner
            && change == 0
            && line.get(..1) == first.get(..1)
            && !expects_value
            && !line.ends_with(',');
        if starts_anew || is_prose(&line) {
            break;
        }
        lines.next()?;
        text.extend(["\n", &line]);
        depth += change;
        if text.len() > limits::DOCUMENT {
            let advice = "write one puzzle per line, which is read as a stream";
            let problem = format!("{}; {advice}", limits::exceeded("this value", limits::DOCUMENT));
            return Err(first.error(&first[start..], problem));
        }
    }
    Ok(Passage::new(text, first.line))
}

/// Whether the line is a code fence or a sentence, which cannot be part of a value.
fn is_prose(line: &str) -> bool {
    if line.starts_with("```") {
        return true;
    }
    let may_be_sentence = line.starts_with(char::is_uppercase) && line.contains(' ');
    may_be_sentence && classify(line, None) == Kind::Prose
}

/// How many more brackets a line opens than it closes, outside strings and comments.
fn depth_change(line: &str) -> isize {
    let bytes = line.as_bytes();
    let mut position = 0;
    let mut change = 0;
    while let Some(byte) = bytes.get(position) {
        match byte {
            b'[' | b'{' | b'(' => change += 1,
            b']' | b'}' | b')' => change -= 1,
            b'"' | b'\'' => position += string_length(&line[position..]).unwrap_or(line.len()) - 1,
            b'#' | b'%' => break,
            b'/' if bytes.get(position + 1) == Some(&b'/') => break,
            b'/' if bytes.get(position + 1) == Some(&b'*') => {
                position += line[position..].find("*/").map_or(line.len(), |end| end + 1);
            }
            _ => {}
        }
        position += 1;
    }
    change
}

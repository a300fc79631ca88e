//! A lenient parser for lists and objects as Python, NumPy, JavaScript, C and MiniZinc write them.
//!
//! Unlike JSON, these may have single quotes, comments, trailing commas and calls such as
//! `array([1, 2])`. The result is the same tree of [`Node`]s as for JSON, so later steps need not
//! know which language it was.

use crate::format::{
    Passage, ReadError,
    json::{self, Form, Node},
    limits, quoted,
};

/// The value at the start of `text`, a slice of `passage`, and the text after it. JSON is tried
/// first.
pub fn parse<'a>(text: &'a str, passage: &'a Passage) -> Result<(Node<'a>, &'a str), ReadError> {
    if let Some(parsed) = json::parse(text) {
        return Ok(parsed);
    }
    let mut parser = Parser { rest: text, passage };
    let node = parser.value(0)?;
    Ok((node, parser.rest))
}

/// The length of the quoted string that `text` starts with, if it is closed on its line.
pub fn string_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut position = 1;
    loop {
        position += memchr::memchr3(bytes[0], b'\\', b'\n', bytes.get(position..)?)?;
        match bytes[position] {
            b'\\' => position += 2,
            b'\n' => return None,
            _ => return Some(position + 1),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    passage: &'a Passage,
}

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn skip_space_and_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.as_bytes() {
                [b'#' | b'%', ..] | [b'/', b'/', ..] => self.rest.find('\n'),
                [b'/', b'*', ..] => self.rest[2..].find("*/").map(|end| end + 4),
                _ => return,
            };
            self.take(end.unwrap_or(self.rest.len()));
        }
    }

    /// Takes this punctuation if it comes next, and returns whether it did.
    fn eat(&mut self, punctuation: char) -> bool {
        self.skip_space_and_comments();
        let Some(rest) = self.rest.strip_prefix(punctuation) else { return false };
        self.rest = rest;
        true
    }

    /// The text that has been taken since `start` was the rest.
    fn taken_since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    fn unexpected(&self, wanted: &str) -> ReadError {
        match self.rest.split_whitespace().next() {
            Some(found) => {
                self.passage.error(found, format!("found {}, expected {wanted}", quoted(found)))
            }
            None => {
                let problem = format!("the text is cut short: expected {wanted}");
                self.passage.error(self.passage.end(), problem)
            }
        }
    }

    fn value(&mut self, depth: usize) -> Result<Node<'a>, ReadError> {
        self.skip_space_and_comments();
        if depth >= limits::NESTING {
            let problem = format!("lists are nested deeper than the limit of {}", limits::NESTING);
            return Err(self.passage.error(self.rest, problem));
        }
        match self.rest.chars().next() {
            Some('[') if self.rest.starts_with("[|") => self.matrix(depth),
            Some('[') => self.collection(']', depth),
            Some('{') => self.collection('}', depth),
            Some('(') => self.collection(')', depth),
            Some('"' | '\'') => self.string(),
            _ => self.word(depth),
        }
    }

    fn string(&mut self) -> Result<Node<'a>, ReadError> {
        let Some(length) = string_length(self.rest) else {
            let problem = "the text is cut short: this quote is never closed";
            return Err(self.passage.error(self.rest, problem));
        };
        Ok(Node::quoted(self.take(length)))
    }

    fn word(&mut self, depth: usize) -> Result<Node<'a>, ReadError> {
        let ends_word = |c: char| c.is_whitespace() || ",;:|[]{}()".contains(c);
        let length = self.rest.find(ends_word).unwrap_or(self.rest.len());
        let word = self.take(length);
        if word.is_empty() {
            return Err(self.unexpected("a value"));
        }
        // In `np.int64(7)`, `array([...])` and `vec![...]`, only the first argument counts.
        if word.ends_with('!') && self.rest.starts_with('[') {
            return self.value(depth + 1);
        }
        if !self.rest.starts_with('(') {
            return Ok(Node { text: word, form: Form::Word });
        }
        match self.value(depth + 1)?.form {
            Form::List(arguments) if !arguments.is_empty() => {
                Ok(arguments.into_vec().swap_remove(0))
            }
            _ => Ok(Node { text: word, form: Form::Word }),
        }
    }

    /// Parses a MiniZinc matrix, such as `[| 1, 2 | 3, 4 |]`, into a list of rows.
    fn matrix(&mut self, depth: usize) -> Result<Node<'a>, ReadError> {
        let start = self.rest;
        let mut rows = Vec::new();
        self.take(2);
        while !self.eat(']') {
            let row = self.rest;
            let mut cells = Vec::new();
            while !self.eat('|') {
                cells.push(self.value(depth + 2)?);
                self.eat(',');
            }
            rows.push(Node { text: self.taken_since(row), form: Form::List(cells.into()) });
        }
        Ok(Node { text: self.taken_since(start), form: Form::List(rows.into()) })
    }

    fn collection(&mut self, closer: char, depth: usize) -> Result<Node<'a>, ReadError> {
        let start = self.rest;
        self.take(1);
        let mut items = Vec::new();
        let mut fields = Vec::new();
        while !self.eat(closer) {
            if self.rest.is_empty() || self.rest.starts_with([']', '}', ')']) {
                return Err(self.unexpected(&format!("{closer:?}")));
            }
            let item = self.value(depth + 1)?;
            let may_be_key = item.scalar().is_some() && closer == '}' && items.is_empty();
            if may_be_key && self.eat(':') {
                let key = item.into_key();
                let value = self.value(depth + 1)?;
                fields.push((key, value));
            } else if fields.is_empty() {
                items.push(item);
            } else {
                return Err(self.unexpected("':'"));
            }
            if !self.eat(',') {
                self.eat(';');
            }
        }
        let is_object = closer == '}' && items.is_empty();
        let form = if is_object { Form::Object(fields.into()) } else { Form::List(items.into()) };
        Ok(Node { text: self.taken_since(start), form })
    }
}

//! A passage is a piece of input text that remembers which line it came from.
//!
//! Readers cut a [`Passage`] into ordinary `&str` slices and keep no positions. When a slice turns
//! out to be wrong, its address in memory tells how far into the passage it starts, and from that
//! the error gets its line and column.

use std::{
    ops::{Deref, Range},
    sync::Arc,
};

use super::{Place, Problem, ReadError};

/// A line of the input, or several that are parsed together.
///
/// Readers work on plain `&str` slices of it. A slice is enough to find the line and column again
/// when something turns out to be wrong.
#[derive(Clone, Debug)]
pub struct Passage {
    /// Shared by the lines that were read together, so that a line costs no allocation.
    block: Arc<String>,
    span: Range<u32>,
    /// The number of the first line.
    pub line: u64,
}

impl Deref for Passage {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.block[self.span.start as usize..self.span.end as usize]
    }
}

impl Passage {
    pub fn new(text: String, line: u64) -> Self {
        Self { span: 0..text.len() as u32, block: Arc::new(text), line }
    }

    #[inline]
    pub fn within(block: &Arc<String>, span: Range<usize>, line: u64) -> Self {
        Self { block: Arc::clone(block), span: span.start as u32..span.end as u32, line }
    }

    /// The byte offset at which `part` starts in this passage, or 0 if `part` is not a slice of it.
    pub fn offset_of(&self, part: &str) -> usize {
        let offset = part.as_ptr().addr().wrapping_sub(self.as_ptr().addr());
        if self.is_char_boundary(offset) { offset } else { 0 }
    }

    /// The empty slice just past the last visible character.
    pub fn end(&self) -> &str {
        let length = self.trim_end().len();
        &self[length..length]
    }

    /// An error at the start of `part`, which is a slice of this passage.
    pub fn error(&self, part: &str, problem: impl Into<Problem>) -> ReadError {
        const CONTEXT: usize = 90;
        let (before, after) = self.split_at(self.offset_of(part));
        let line = self.line + memchr::memchr_iter(b'\n', before.as_bytes()).count() as u64;
        let line_start = memchr::memrchr(b'\n', before.as_bytes()).map_or(0, |newline| newline + 1);
        let before = &before[line_start..];
        let shown_start = before.char_indices().nth_back(CONTEXT - 1).map_or(0, |(start, _)| start);
        let shown = &before[shown_start..];
        let offset = shown.chars().count();
        let rest = after.chars().take_while(|&c| c != '\n').take(CONTEXT + 20 - offset);
        let place = Place {
            line,
            column: before.chars().count() + 1,
            excerpt: shown.chars().chain(rest).collect(),
            offset,
        };
        ReadError::at(place, problem)
    }

    /// Places the error of a reader that knows no positions at the start of `part`.
    pub fn place<T>(
        &self,
        part: &str,
        read: Result<T, impl Into<Problem>>,
    ) -> Result<T, ReadError> {
        read.map_err(|problem| self.error(part, problem))
    }

    /// The passage with typographic characters replaced by the ASCII that they stand for.
    pub fn plain(&self) -> Self {
        if self.is_ascii() {
            return self.clone();
        }
        let is_visible = |c: &char| !matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
        let text = self.replace('…', "...");
        let plain = text.chars().filter(is_visible).map(to_ascii).collect();
        Self::new(plain, self.line)
    }

    /// The passage with some ASCII characters turned into spaces.
    pub fn without(&self, unwanted: &[char]) -> Self {
        Self::new(self.replace(unwanted, " "), self.line)
    }

    /// A copy of the first `length` bytes, which does not keep the shared block alive.
    pub fn truncated(&self, length: usize) -> Self {
        Self::new(self[..length].to_owned(), self.line)
    }
}

fn to_ascii(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        '·' | '•' | '∙' | '⋅' | '□' | '・' => '.',
        '‐'..='―' | '−' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => '=',
        '\u{2500}'..='\u{257f}' => '+',
        _ if !c.is_ascii() && c.is_whitespace() => ' ',
        _ => c,
    }
}

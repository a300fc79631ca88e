//! Splits decoded text into numbered lines.
//!
//! The input is read in blocks, so a file of any size needs little memory, and the lines of a block
//! share one allocation. Windows and old Mac line endings become `\n`. The lines come out the same
//! wherever the blocks happen to end, so a slow pipe gives the same result as a file.

use std::{io, mem, sync::Arc};

use super::decode::{self, Source, TextEncoding};
use crate::format::{Passage, ReadError, limits};

const BLOCK: usize = 64 << 10;
/// A zero byte this near the start shows the input not to be text.
const SAMPLE: usize = 512;

pub struct Lines<'a> {
    source: Source<'a>,
    /// The encoding, until the first read takes it and wraps `source` in a decoder.
    encoding: Option<TextEncoding>,
    /// Whole lines, each ending in `\n`.
    block: Arc<String>,
    position: usize,
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
    /// How many bytes the blocks so far have held.
    taken: usize,
    /// Set once no more blocks will come: `Ok` at the end of the input, or the error to report
    /// after this block.
    end: Option<Result<(), ReadError>>,
    next_number: u64,
    /// Whether the input has ended in the middle of a line.
    ends_open: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>, encoding: TextEncoding) -> Self {
        Self {
            source,
            encoding: Some(encoding),
            block: Arc::default(),
            position: 0,
            unfinished: Vec::new(),
            taken: 0,
            end: None,
            next_number: 1,
            ends_open: false,
        }
    }

    /// The lines that have been read from the source but not yet used. Getting them never blocks.
    #[inline]
    pub fn arrived(&self) -> &str {
        &self.block[self.position..]
    }

    /// Skips one line of the arrived text and returns its number. `length` is in bytes, and
    /// includes the newline.
    #[inline]
    pub fn skip(&mut self, length: usize) -> u64 {
        self.position += length;
        self.next_number += 1;
        self.next_number - 1
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<Passage>, ReadError> {
        while self.position == self.block.len() {
            match &self.end {
                Some(Ok(())) => return Ok(None),
                Some(Err(error)) => return Err(error.clone()),
                None => self.read_block()?,
            }
        }
        let length =
            memchr::memchr(b'\n', self.arrived().as_bytes()).expect("a block ends with a line");
        let range = self.position..self.position + length;
        Ok(Some(Passage::within(&self.block, range, self.next_number)))
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Passage>, ReadError> {
        let Some(line) = self.peek()? else { return Ok(None) };
        self.skip(line.len() + 1);
        Ok(Some(line))
    }

    /// Whether the line that was taken last ends the input, and has no line end of its own.
    pub fn was_open(&self) -> bool {
        self.ends_open && self.arrived().is_empty()
    }

    /// Looks ahead at the line that starts `offset` bytes into the unused text, without consuming
    /// anything.
    pub fn ahead(&mut self, offset: usize) -> Result<Option<&str>, ReadError> {
        while offset == self.arrived().len() && self.end.is_none() {
            let earlier = self.arrived().to_owned();
            let number = self.next_number;
            self.next_number += earlier.lines().count() as u64;
            self.read_block()?;
            self.block = Arc::new(earlier + &self.block);
            self.next_number = number;
        }
        Ok(self.arrived()[offset..].split_once('\n').map(|(line, _)| line))
    }

    fn read_block(&mut self) -> Result<(), ReadError> {
        if let Some(encoding) = self.encoding.take() {
            let undecoded = mem::replace(&mut self.source, Box::new(io::empty()));
            self.source = decode::open(undecoded, encoding)?;
        }
        let mut bytes = mem::take(&mut self.unfinished);
        let mut whole = self.read_to_line_end(&mut bytes)?;
        let sample_length = whole.min(SAMPLE.saturating_sub(self.taken));
        if let Some(zero) = memchr::memchr(0, &bytes[..sample_length]) {
            let problem = "this is binary data, or UTF-16 without a byte-order mark; \
                           save the puzzle as UTF-8 text";
            self.end = Some(Err(ReadError::new(problem)));
            whole = memchr::memrchr2(b'\n', b'\r', &bytes[..zero]).map_or(0, |end| end + 1);
        } else if memchr::memchr2(b'\n', b'\r', &bytes).unwrap_or(whole) > limits::LINE {
            let excerpt = String::from_utf8_lossy(&bytes[..100]).into_owned();
            let start = Passage::new(excerpt, self.next_number);
            return Err(start.error(&start, limits::exceeded("the line", limits::LINE)));
        }
        self.unfinished = bytes.split_off(whole);
        self.taken = self.taken.saturating_add(whole);
        let text = String::from_utf8(bytes).expect("the decoder writes UTF-8");
        let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
        self.block = Arc::new(if has_returns { with_plain_line_ends(&text) } else { text });
        self.position = 0;
        Ok(())
    }

    /// Adds to `bytes` until a line ends, and returns how many of them make whole lines. If a line
    /// passes the limit first, it returns the length of them all.
    fn read_to_line_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize, ReadError> {
        loop {
            let start = bytes.len();
            bytes.resize(start + BLOCK, 0);
            let count = match self.source.read(&mut bytes[start..]) {
                Ok(count) => Some(count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => None,
                Err(error) => return Err(ReadError::of_io(&error)),
            };
            bytes.truncate(start + count.unwrap_or(0));
            if count == Some(0) {
                self.end = Some(Ok(()));
                self.ends_open = start > 0 && bytes[start - 1] != b'\r';
                if start > 0 {
                    bytes.push(b'\n');
                }
                return Ok(bytes.len());
            }
            // Up to two \r at the end may be the start of a \r\n or \r\r\n, so they cannot end a
            // line yet.
            let unsettled = bytes.iter().rev().take(2).take_while(|&&byte| byte == b'\r').count();
            let settled = bytes.len() - unsettled;
            let from = start.saturating_sub(2).min(settled);
            if let Some(last) = memchr::memrchr2(b'\n', b'\r', &bytes[from..settled]) {
                return Ok(from + last + 1);
            }
            if settled > limits::LINE {
                return Ok(bytes.len());
            }
        }
    }
}

fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut start = 0;
    for end in memchr::memchr_iter(b'\r', text.as_bytes()) {
        plain.push_str(&text[start..end]);
        start = end + 1;
        // Python's csv module on Windows ends its lines with \r\r\n.
        if !text[start..].starts_with('\n') && !text[start..].starts_with("\r\n") {
            plain.push('\n');
        }
    }
    plain + &text[start..]
}

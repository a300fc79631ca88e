//! Bytes to numbered lines of text, a block at a time.

use std::{
    io::{self, Read},
    mem,
    sync::Arc,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{ReadError, limits, passage::Passage};

const BLOCK: usize = 64 << 10;

pub type Source<'a> = Box<dyn Read + Send + 'a>;

pub struct Lines<'a> {
    source: DecodeReaderBytes<Source<'a>, Vec<u8>>,
    /// Whole lines, each ending in `\n`.
    block: Arc<String>,
    position: usize,
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
    /// Whether the last block ended in `\r`, whose `\n` may open the next.
    after_return: bool,
    at_end: bool,
    next_number: u64,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self {
            source: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
            block: Arc::default(),
            position: 0,
            unfinished: Vec::new(),
            after_return: false,
            at_end: false,
            next_number: 1,
        }
    }

    /// The lines that can be had without waiting.
    #[inline]
    pub fn arrived(&self) -> &str {
        &self.block[self.position..]
    }

    /// Passes over one line of the arrived text, `length` bytes with its end, and returns its number.
    #[inline]
    pub fn skip(&mut self, length: usize) -> u64 {
        self.position += length;
        self.next_number += 1;
        self.next_number - 1
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<Passage>, ReadError> {
        while self.position == self.block.len() {
            if self.at_end {
                return Ok(None);
            }
            self.read_block()?;
        }
        let length = memchr::memchr(b'\n', self.arrived().as_bytes()).expect("a block ends with a line");
        Ok(Some(Passage::within(&self.block, self.position..self.position + length, self.next_number)))
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Passage>, ReadError> {
        Ok(self.peek()?.inspect(|line| _ = self.skip(line.len() + 1)))
    }

    fn read_block(&mut self) -> Result<(), ReadError> {
        let mut bytes = mem::take(&mut self.unfinished);
        let whole = loop {
            let start = bytes.len();
            bytes.resize(start + BLOCK, 0);
            let count = self.read(&mut bytes[start..])?;
            bytes.truncate(start + count);
            if self.next_number == 1 && start == 0 {
                name_binary(&bytes).map_or(Ok(()), |problem| Err(ReadError::new(problem)))?;
            }
            if let Some(last) = memchr::memrchr2(b'\n', b'\r', &bytes[start..]) {
                break start + last + 1;
            }
            if count == 0 {
                self.at_end = true;
                bytes.extend((start > 0).then_some(b'\n'));
                break bytes.len();
            }
            if bytes.len() > limits::LINE {
                let start = Passage::new(String::from_utf8_lossy(&bytes[..100]).into_owned(), self.next_number);
                return Err(start.error(&start, limits::exceeded("the line", limits::LINE)));
            }
        };
        self.unfinished = bytes.split_off(whole);
        let continues_return = mem::replace(&mut self.after_return, bytes.ends_with(b"\r")) && bytes.starts_with(b"\n");
        let mut text = decode(bytes);
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = with_plain_line_ends(&text);
        }
        (self.block, self.position) = (Arc::new(text), continues_return.into());
        Ok(())
    }

    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ReadError> {
        let mut filled = 0;
        loop {
            match self.source.read(&mut buffer[filled..]) {
                // The decoder first hands over only the bytes in which it looked for a byte-order mark.
                Ok(count @ 1..=3) if self.next_number == 1 && filled == 0 && !buffer[..count].contains(&b'\n') => {
                    filled = count;
                }
                Ok(count) => return Ok(filled + count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadError::of_io(&error)),
            }
        }
    }
}

/// UTF-8, and Windows-1252 for any line that is not.
fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let lines = error.as_bytes().split_inclusive(|&byte| byte == b'\n');
        let windows = |line| encoding_rs::WINDOWS_1252.decode_without_bom_handling(line).0;
        lines.map(|line| str::from_utf8(line).map_or_else(|_| windows(line), Into::into)).collect()
    })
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

/// What to say about input that is not text.
fn name_binary(start: &[u8]) -> Option<String> {
    const TYPE_IT: &str = "type the puzzle as text, with . for an empty cell";
    const SAVE_IT: &str = "save the sheet as CSV, or unpack the archive";
    const UNPACK_IT: &str = "unpack it first, or pipe it in";
    const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
        (0, b"\x89PNG", "a PNG picture", TYPE_IT),
        (0, b"\xff\xd8\xff", "a JPEG picture", TYPE_IT),
        (0, b"GIF8", "a GIF picture", TYPE_IT),
        (0, b"II*\0", "a TIFF picture", TYPE_IT),
        (8, b"WEBP", "a WebP picture", TYPE_IT),
        (4, b"ftyphei", "a HEIC picture", TYPE_IT),
        (0, b"%PDF-", "a PDF document", TYPE_IT),
        (0, b"{\\rtf", "an RTF document", "save it as plain text"),
        (0, b"PK\x03\x04", "a workbook (xlsx, ods) or zip archive", SAVE_IT),
        (0, b"\xd0\xcf\x11\xe0", "an Excel workbook or other Office file", "save the sheet as CSV"),
        (0, b"PAR1\x15", "a Parquet file", "export it as CSV"),
        (0, b"\x93NUMPY", "a NumPy array file", "write it with numpy.savetxt"),
        (0, b"\x1f\x8b", "a gzip archive", UNPACK_IT),
        (0, b"\xfd7zXZ", "an xz archive", UNPACK_IT),
        (0, b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK_IT),
    ];
    let known = SIGNATURES.iter().find(|(at, magic, ..)| start.get(*at..).is_some_and(|rest| rest.starts_with(magic)));
    match known {
        Some((.., name, advice)) => Some(format!("this is {name}, not text; {advice}")),
        None => start[..start.len().min(512)].contains(&0).then(|| {
            "this is binary data, or UTF-16 without a byte-order mark; save the puzzle as UTF-8 text".to_owned()
        }),
    }
}

//! Turns a stream of bytes into a stream of UTF-8 text, which is the first step of reading.
//!
//! Gzip data is unpacked, and other text encodings are converted. A file that is not text at all,
//! such as a picture or a workbook, is recognised by its first bytes, and the error says what to do
//! with it.

use std::{
    io::{self, Read},
    str::FromStr,
};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{
    format::{ReadError, limits},
    named::UnknownName,
};

const GZIP: &[u8] = b"\x1f\x8b";

pub type Source<'a> = Box<dyn Read + Send + 'a>;

/// A text encoding, parsed from its WHATWG label, such as `windows-1251`. The default is UTF-8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextEncoding(Option<&'static encoding_rs::Encoding>);

impl TextEncoding {
    /// All of a source as text, unpacked if it is gzip, with U+FFFD for bytes that do not fit.
    /// A byte-order mark overrules the encoding.
    ///
    /// # Errors
    /// If it cannot be read, is no text, or is larger than 256 MiB.
    pub fn read_whole(self, source: impl Read + Send) -> Result<String, ReadError> {
        let mut bytes = Vec::new();
        let text = open(Box::new(source), self)?;
        let read = text.take(limits::DIMACS as u64 + 1).read_to_end(&mut bytes);
        let length = read.map_err(|error| ReadError::of_io(&error))?;
        if length > limits::DIMACS {
            return Err(ReadError::new(limits::exceeded("the text", limits::DIMACS)));
        }
        Ok(String::from_utf8(bytes).expect("the decoder writes UTF-8"))
    }

    fn decode(self, source: impl Read + Send) -> impl Read + Send {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(self.0.or(Some(encoding_rs::UTF_8))).bom_override(true);
        builder.build_with_buffer(source, vec![0; 64 << 10]).expect("the buffer is long enough")
    }
}

impl FromStr for TextEncoding {
    type Err = UnknownName;

    fn from_str(label: &str) -> Result<Self, UnknownName> {
        let expected = "the WHATWG labels, such as utf-8, windows-1252 or shift_jis".to_owned();
        match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(known) => Ok(Self(Some(known))),
            None => Err(UnknownName { found: label.to_owned(), expected }),
        }
    }
}

/// The source as text, unpacked if it is gzip, unless its first bytes show it to be something else.
pub fn open(source: Source<'_>, encoding: TextEncoding) -> Result<Source<'_>, ReadError> {
    let (mut start, mut source) = peek(source)?;
    if start.starts_with(GZIP) {
        (start, source) = peek(unpack(source)?)?;
    }
    if let Some(problem) = name_binary(&start) {
        return Err(ReadError::new(problem));
    }
    Ok(Box::new(encoding.decode(source)))
}

/// The first bytes, and the source with those put back.
fn peek(mut source: Source<'_>) -> Result<(Vec<u8>, Source<'_>), ReadError> {
    let mut start = Vec::new();
    // A byte at a time, so as not to wait for more than the first line.
    while start.len() < 12 && !start.ends_with(b"\n") {
        let read = source.by_ref().take(1).read_to_end(&mut start);
        let count = read.map_err(|error| ReadError::of_io(&error))?;
        if count == 0 {
            source = Box::new(io::empty());
            break;
        }
    }
    Ok((start.clone(), Box::new(io::Cursor::new(start).chain(source))))
}

/// Unpacks gzip data. The errors say that this data is at fault, which flate2's own do not always
/// do.
#[cfg(feature = "gzip")]
fn unpack(source: Source<'_>) -> Result<Source<'_>, ReadError> {
    struct Unpacked<'a>(flate2::read::MultiGzDecoder<Source<'a>>);

    impl Read for Unpacked<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).map_err(|error| {
                io::Error::new(error.kind(), format!("the gzip data is damaged: {error}"))
            })
        }
    }

    Ok(Box::new(Unpacked(flate2::read::MultiGzDecoder::new(source))))
}

#[cfg(not(feature = "gzip"))]
fn unpack(_: Source<'_>) -> Result<Source<'_>, ReadError> {
    Err(ReadError::new("this is a gzip archive; unpack it, or build with the feature gzip"))
}

/// An error message, if the first bytes are the signature of a known file type that is not text.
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
        (0, GZIP, "a gzip archive inside another", UNPACK_IT),
        (0, b"\xfd7zXZ", "an xz archive", UNPACK_IT),
        (0, b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK_IT),
    ];
    for &(offset, signature, name, advice) in SIGNATURES {
        if start.get(offset..).is_some_and(|rest| rest.starts_with(signature)) {
            return Some(format!("this is {name}, not text; {advice}"));
        }
    }
    None
}

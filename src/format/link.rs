//! Unpacks and builds the links that hold a whole f-puzzles or SudokuMaker puzzle.
//!
//! The payload of such a link is JSON, compressed with lz-string and written in base64. lz-string
//! is a form of LZW compression: writer and reader build the same table of phrases seen so far, and
//! a phrase that comes again is replaced by its number in that table.
//!
//! The `lz-str` crate compresses. Its decoder is not used, because it accepts a truncated payload
//! and has no limit on its output.

use std::ops::Range;

use super::limits;

/// The sites whose links hold such a payload.
const SITES: [&str; 4] =
    ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com", "sudokumaker.app"];

/// Every payload starts with these characters, because its JSON starts with `{"`.
const PAYLOAD_START: &str = "N4I";

const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Codes 0, 1 and 2 mean a new 8-bit character, a new 16-bit character and the end. Phrases are
/// numbered from 3.
const RESERVED: usize = 3;

/// Whether the text is a payload, or a link to a site that uses them.
pub fn is_link(text: &str) -> bool {
    let address = text.split_once("://").map_or(text, |(_, address)| address);
    let host = address.split(['/', '?']).next().unwrap_or_default();
    let is_site = SITES.iter().any(|site| host.ends_with(site)) && !host.contains(' ');
    is_site || payload(text).is_some_and(|payload| payload.len() > 20)
}

/// The text from the start of the payload onwards, if it is a bare payload or a link with one, on
/// any host.
fn payload(text: &str) -> Option<&str> {
    let (before, _) = text.split_once(PAYLOAD_START)?;
    let address = ["fpuzzles", "fpuz"].iter().find_map(|prefix| before.strip_suffix(prefix));
    let is_marked = match address {
        Some(address) => address.is_empty() || address.ends_with(['/', '=', '#']),
        None => before.is_empty() || before.ends_with("load=") || before.ends_with("puzzle="),
    };
    let is_address = !before.contains([' ', '\t', ',', ';', '"', '<', '(']);
    (is_marked && is_address).then(|| &text[before.len()..])
}

/// Whether the text is a link with a payload in it, unlike a short link.
pub fn holds_puzzle(text: &str) -> bool {
    text.contains(PAYLOAD_START) && is_link(text)
}

/// The JSON text in a link.
pub fn unpack(link: &str) -> Result<String, String> {
    let Some(onwards) = payload(link).or(after_first_marker(link)) else {
        return Err(explain_other_link(link));
    };
    let payload = onwards.split(['?', '&', '#', '\t']).next().unwrap_or_default();
    let mut sextets = Vec::new();
    for symbol in percent_encoding::percent_decode_str(payload) {
        if !matches!(symbol, b'=' | b'\\') {
            sextets.push(sextet(symbol)?);
        }
    }
    Ok(String::from_utf16_lossy(&decompress(&sextets)?))
}

/// The text after the first of the markers that may stand before a payload.
fn after_first_marker(link: &str) -> Option<&str> {
    let markers = ["load=", "?puzzle=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];
    let found = markers.iter().filter_map(|marker| link.split_once(marker));
    let (_, after) = found.min_by_key(|(before, _)| before.len())?;
    Some(after)
}

/// A link that opens f-puzzles JSON in SudokuPad.
pub fn to_sudokupad(json: &str) -> String {
    let padded = lz_str::compress_to_base64(json);
    let payload = padded.trim_end_matches('=');
    // Web servers and chat programs may turn // into /, and + into a space.
    format!("https://sudokupad.app/fpuzzles{}", payload.replace('/', "%2F").replace('+', "%2B"))
}

fn explain_other_link(link: &str) -> String {
    let is_drawing =
        ["/scl", "/ctc", "/scf", "=scl", "=ctc"].iter().any(|marker| link.contains(marker));
    if link.contains("sudokumaker.app") {
        return "this SudokuMaker link has no ?puzzle= with the puzzle in it".to_owned();
    }
    let problem = if is_drawing {
        "this SudokuPad link holds its rules only as drawings"
    } else {
        "this is a short link, which only its server can resolve"
    };
    format!(
        "{problem}; open the puzzle in f-puzzles, choose Export and then Open With Link, \
         and use the long ?load= link"
    )
}

/// The six bits that a base64 character stands for.
fn sextet(symbol: u8) -> Result<u8, String> {
    // A query-string parser turns + into a space, and some sites write - for /.
    let plain = match symbol {
        b' ' => b'+',
        b'-' => b'/',
        other => other,
    };
    let Some(value) = memchr::memchr(plain, ALPHABET) else {
        let symbol = char::from(symbol);
        return Err(format!("the link is damaged: {symbol:?} cannot be in its payload"));
    };
    Ok(value as u8)
}

/// Reads a number of `width` bits, of which the lowest comes first.
fn read_number(bits: &mut impl Iterator<Item = usize>, width: u32) -> Result<usize, String> {
    let mut number = 0;
    for place in 0..width {
        let bit = bits.next().ok_or("the link is cut short")?;
        number += bit << place;
    }
    Ok(number)
}

/// Decompresses sextets into UTF-16 code units. Every phrase has already appeared in the output, so
/// the table stores ranges of the output and no copies.
fn decompress(sextets: &[u8]) -> Result<Vec<u16>, String> {
    let bits_of = |&sextet: &u8| (0..6).rev().map(move |place| usize::from(sextet >> place & 1));
    let mut bits = sextets.iter().flat_map(bits_of);
    let mut output: Vec<u16> = Vec::new();
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;
    loop {
        let start = output.len();
        let code_width = (RESERVED + phrases.len()).ilog2() + 1;
        match read_number(&mut bits, code_width)? {
            code @ (0 | 1) => {
                let character_width = if code == 0 { 8 } else { 16 };
                output.push(read_number(&mut bits, character_width)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(output),
            code => match (phrases.get(code - RESERVED), &previous) {
                (Some(phrase), _) => output.extend_from_within(phrase.clone()),
                (None, Some(previous)) if code - RESERVED == phrases.len() => {
                    output.extend_from_within(previous.clone());
                    output.push(output[start]);
                }
                _ => return Err("the link is damaged; a // in it may have become /".to_owned()),
            },
        }
        // The table gains the previous phrase followed by the first character of this one.
        if let Some(previous) = previous {
            phrases.push(previous.start..start + 1);
        }
        previous = Some(start..output.len());
        if output.len() > limits::PAYLOAD {
            return Err(limits::exceeded("the unpacked link", limits::PAYLOAD));
        }
    }
}

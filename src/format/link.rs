//! Unpacks and builds the links that hold a whole f-puzzles or SudokuMaker puzzle.
//!
//! The payload of such a link is JSON, compressed with lz-string and written in base64. lz-string
//! is a form of LZW compression: writer and reader build the same table of phrases seen so far, and
//! a phrase that comes again is replaced by its number in that table.
//!
//! The `lz-str` crate compresses. Its decoder is not used, because it accepts a truncated payload
//! and has no limit on its output.

use super::limits;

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
    let is_site = ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com", "sudokumaker.app"]
        .iter()
        .any(|site| host.ends_with(site));
    (is_site && !host.contains(' ')) || payload(text).is_some_and(|payload| payload.len() > 20)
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
    let markers = ["load=", "?puzzle=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"];
    let marked = markers
        .iter()
        .filter_map(|marker| Some((link.find(marker)?, marker.len())))
        .min_by_key(|&(at, _)| at);
    let payload = payload(link).or(marked.map(|(at, length)| &link[at + length..]));
    let payload = payload.ok_or_else(|| explain_other_link(link))?;
    let payload = payload.split(['?', '&', '#', '\t']).next().unwrap_or_default();
    let symbols: Vec<u8> = percent_encoding::percent_decode_str(payload).collect();
    let sextets: Vec<u8> = symbols
        .iter()
        .filter(|symbol| !b"=\\".contains(symbol))
        .map(|&symbol| sextet(symbol))
        .collect::<Result<_, _>>()?;
    Ok(String::from_utf16_lossy(&decompress(&sextets)?))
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
        "{problem}; open the puzzle in f-puzzles, choose Export and then Open With Link, and use the long ?load= link"
    )
}

fn sextet(symbol: u8) -> Result<u8, String> {
    // A query-string parser turns + into a space, and some sites write - for /.
    let plain = [(b' ', b'+'), (b'-', b'/')]
        .into_iter()
        .find(|pair| pair.0 == symbol)
        .map_or(symbol, |pair| pair.1);
    let value = memchr::memchr(plain, ALPHABET);
    Ok(value.ok_or_else(|| {
        format!("the link is damaged: {:?} cannot be in its payload", char::from(symbol))
    })? as u8)
}

/// Decompresses sextets into UTF-16 code units. Every phrase has already appeared in the output, so
/// the table stores ranges of the output and no copies.
fn decompress(sextets: &[u8]) -> Result<Vec<u16>, String> {
    let mut bits = sextets
        .iter()
        .flat_map(|sextet| (0..6).rev().map(move |place| usize::from(sextet >> place & 1)));
    let mut read = |width: u32| {
        (0..width)
            .map(|place| Some(bits.next()? << place))
            .sum::<Option<usize>>()
            .ok_or("the link is cut short")
    };
    let mut output: Vec<u16> = Vec::new();
    let mut phrases: Vec<std::ops::Range<usize>> = Vec::new();
    let mut previous: Option<std::ops::Range<usize>> = None;
    loop {
        let start = output.len();
        match read((RESERVED + phrases.len()).ilog2() + 1)? {
            code @ (0 | 1) => {
                output.push(read(if code == 0 { 8 } else { 16 })? as u16);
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
        phrases.extend(
            previous.replace(start..output.len()).map(|previous| previous.start..start + 1),
        );
        if output.len() > limits::PAYLOAD {
            return Err(limits::exceeded("the unpacked link", limits::PAYLOAD));
        }
    }
}

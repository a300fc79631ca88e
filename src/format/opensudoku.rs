//! OpenSudoku XML: `<game data="..."/>` elements.

use super::{Passage, ReadError, Record, limits};

/// Whether the first line of the input opens an XML document.
pub fn is_start(text: &str) -> bool {
    let text = text.trim_start().to_ascii_lowercase();
    ["<?xml", "<opensudoku", "<game", "<svg"].iter().any(|start| text.starts_with(start))
}

/// Adds a record for each game. `read_cells` reads the text of its grid.
pub fn read(
    passage: &Passage,
    records: &mut Vec<Record>,
    mut read_cells: impl FnMut(&str) -> Result<Record, ReadError>,
) -> Result<(), ReadError> {
    check_depth(passage)?;
    let document = roxmltree::Document::parse(passage).map_err(|error| {
        let line = passage.lines().nth(error.pos().row as usize - 1).unwrap_or(passage.end());
        let column = line.char_indices().nth(error.pos().col as usize - 1).map_or(line.len(), |(offset, _)| offset);
        let is_cut = matches!(error, roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream);
        passage.error(if is_cut { passage.end() } else { &line[column..] }, format!("the XML is damaged: {error}"))
    })?;
    if document.root_element().has_tag_name("svg") {
        return Err(ReadError::new("this is an SVG picture; give the puzzle as text"));
    }

    let (mut counted, mut line, mut errors) = (0, passage.line, 0);
    for game in document.descendants().filter(|node| node.tag_name().name().eq_ignore_ascii_case("game")) {
        let start = game.range().start;
        line += memchr::memchr_iter(b'\n', passage[counted..start].as_bytes()).count() as u64;
        counted = start;
        let read = match game.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case("data")) {
            Some(data) => read_cells(&passage[data.range_value()]),
            None => Err(passage.error(&passage[start..], "this game has no data attribute")),
        };
        errors += usize::from(read.is_err());
        records.push(Record::or_invalid(line, read));
        if errors == limits::ERRORS_PER_DOCUMENT {
            return Err(passage.error(&passage[start..], format!("giving up after {errors} bad games")));
        }
    }
    Ok(())
}

/// The XML parser recurses, so deep nesting must be refused before it starts.
fn check_depth(passage: &Passage) -> Result<(), ReadError> {
    let mut depth = 0usize;
    let mut rest: &str = passage;
    while let Some(start) = rest.find('<') {
        let tag = &rest[start..];
        let skipped =
            [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")].into_iter().find(|(open, _)| tag.starts_with(open));
        let length = match skipped {
            Some((open, close)) => tag[open.len()..].find(close).map_or(tag.len(), |end| open.len() + end),
            None => tag_length(tag),
        };
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if skipped.is_none() && !tag[..length].ends_with('/') {
            depth += 1;
        }
        if depth > limits::NESTING {
            return Err(passage.error(tag, format!("elements are nested deeper than the limit of {}", limits::NESTING)));
        }
        rest = &tag[length..];
    }
    Ok(())
}

/// The distance to the `>` that closes a tag, outside its quoted attributes.
fn tag_length(tag: &str) -> usize {
    let mut quote = None;
    let closes = |byte: u8| {
        match quote {
            None if byte == b'"' || byte == b'\'' => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    };
    tag.bytes().position(closes).unwrap_or(tag.len())
}

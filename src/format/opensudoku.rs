//! OpenSudoku XML: `<game data="..."/>` elements.

use std::error::Error;

use quick_xml::{Reader, events::Event};

use super::{Passage, ReadError, limits};

/// Whether the first line of the input opens an XML document.
pub fn is_start(text: &str) -> bool {
    let text = text.trim_start().to_ascii_lowercase();
    ["<?xml", "<opensudoku", "<game", "<svg"].iter().any(|start| text.starts_with(start))
}

/// Where each game starts, and the text of its grid.
pub fn games(passage: &Passage) -> Result<Vec<(&str, Option<&str>)>, ReadError> {
    let (mut reader, mut depth, mut games) = (Reader::from_str(passage), 0, Vec::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let start = passage.get(reader.buffer_position() as usize..).unwrap_or_default();
        let damaged = |error: String| passage.error(start, format!("the XML is damaged: {error}"));
        match reader.read_event().map_err(|error| damaged(error.source().unwrap_or(&error).to_string()))? {
            Event::Start(tag) if depth == 0 && tag.local_name().as_ref() == "svg" => {
                return Err(ReadError::new("this is an SVG picture; give the puzzle as text"));
            }
            Event::Start(_) if depth == limits::NESTING => {
                return Err(passage.error(start, format!("elements are nested deeper than the limit of {depth}")));
            }
            Event::Start(tag) => {
                // Damage to any tag's attributes could hide the games after it.
                let attributes =
                    tag.attributes().collect::<Result<Vec<_>, _>>().map_err(|error| damaged(error.to_string()))?;
                let data = attributes.iter().find(|attribute| attribute.key.as_ref().eq_ignore_ascii_case("data"));
                let data = data.map(|data| &passage[passage.offset_of(&data.value)..][..data.value.len()]);
                games.extend(tag.local_name().as_ref().eq_ignore_ascii_case("game").then_some((start, data)));
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            Event::Text(text) if depth == 0 && !text.trim().is_empty() => return Err(damaged("stray text".to_owned())),
            Event::Eof if depth > 0 => return Err(passage.error(passage.end(), "the XML is damaged: it is cut short")),
            Event::Eof => return Ok(games),
            _ => {}
        }
    }
}

//! Reads the XML files of the app OpenSudoku, in which each puzzle is a `<game data="..."/>`
//! element.
//!
//! The `data` attribute is either a plain line of cells, which is left to the caller, or a saved
//! game with the player's digits and pencil marks. A saved game becomes a record that has both the
//! puzzle and the player's position.

use std::error::Error;

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::{
    Draft, Passage, ReadError,
    document::{Collector, Input},
    limits, quoted,
    sites::digits_of_mask,
};
use crate::puzzle::{Digit, Grid, Puzzle, Shape};

/// Whether the first line of the input opens an XML document.
pub fn is_start(line: &str) -> bool {
    const STARTS: [&str; 5] = ["<?xml", "<!doctype opensudoku", "<opensudoku", "<game", "<svg"];
    let line = line.trim_start();
    STARTS.iter().any(|start| {
        let Some(own) = line.get(..start.len()) else { return false };
        own.eq_ignore_ascii_case(start)
    })
}

/// Reads the rest of the input as one document.
pub fn read(
    first: &Passage,
    input: &mut dyn Input,
    records: &mut Vec<Draft>,
) -> Result<(), ReadError> {
    let mut text = first.trim_start().to_owned();
    while let Some(line) = input.next()? {
        text.extend(["\n", &line]);
        if text.len() > limits::DOCUMENT {
            return Err(first.error(first, limits::exceeded("this XML document", limits::DOCUMENT)));
        }
    }
    let passage = Passage::new(text, first.line);
    let mut collector = Collector::new(&passage, records);
    for (start, data) in games(&passage)? {
        let read = match data {
            None => Err(passage.error(start, "this game has no data attribute")),
            Some(cells) => match read_saved(cells) {
                Some(saved) => passage.place(cells, saved),
                None => input.read_cells(cells, &passage),
            },
        };
        collector.push(start, read)?;
    }
    Ok(())
}

/// For each game, the text from its tag onwards (to place errors), and its `data` attribute if it
/// has one.
fn games(passage: &Passage) -> Result<Vec<(&str, Option<&str>)>, ReadError> {
    let mut reader = Reader::from_str(passage);
    let mut depth = 0;
    let mut games = Vec::new();
    reader.config_mut().expand_empty_elements = true;
    loop {
        let start = passage.get(reader.buffer_position() as usize..).unwrap_or_default();
        let damaged = |error: String| passage.error(start, format!("the XML is damaged: {error}"));
        let event = match reader.read_event() {
            Ok(event) => event,
            Err(error) => return Err(damaged(error.source().unwrap_or(&error).to_string())),
        };
        match event {
            Event::Start(tag) if depth == 0 && tag.local_name().as_ref() == "svg" => {
                return Err(ReadError::new("this is an SVG picture; give the puzzle as text"));
            }
            Event::Start(_) if depth == limits::NESTING => {
                let problem = format!("elements are nested deeper than the limit of {depth}");
                return Err(passage.error(start, problem));
            }
            Event::Start(tag) => {
                // Damage to any tag's attributes could hide the games after it.
                let data = data_attribute(&tag, passage).map_err(damaged)?;
                if tag.local_name().as_ref().eq_ignore_ascii_case("game") {
                    games.push((start, data));
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            Event::Text(text) if depth == 0 && !text.trim().is_empty() => {
                return Err(damaged("stray text".to_owned()));
            }
            Event::Eof if depth > 0 => {
                return Err(passage.error(passage.end(), "the XML is damaged: it is cut short"));
            }
            Event::Eof => return Ok(games),
            _ => {}
        }
    }
}

/// The tag's first `data` attribute, as a slice of the passage. All its attributes are checked.
fn data_attribute<'a>(
    tag: &BytesStart<'_>,
    passage: &'a Passage,
) -> Result<Option<&'a str>, String> {
    let mut data = None;
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if data.is_none() && attribute.key.as_ref().eq_ignore_ascii_case("data") {
            let start = passage.offset_of(&attribute.value);
            data = Some(&passage[start..start + attribute.value.len()]);
        }
    }
    Ok(data)
}

/// Reads a saved game: a line `version: N`, and then a value, notes and an editable flag for each
/// cell. Returns `None` if the data has no version line.
fn read_saved(data: &str) -> Option<Result<Draft, String>> {
    let escaped = data.trim_start().strip_prefix("version:")?;
    let text = quick_xml::escape::unescape(escaped).unwrap_or_default();
    let (version, cells) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    if !["1", "2", "3"].contains(&version) {
        return Some(Err(format!(
            "OpenSudoku's data of version {} cannot be read, only 1 to 3",
            quoted(version)
        )));
    }
    let damaged =
        "the game is damaged: expected a value, notes and an editable flag for each of 81 cells";
    Some(saved_game(cells, version == "1").ok_or_else(|| damaged.to_owned()))
}

/// Version 1 lists a cell's notes with commas between them, and later versions store them as a bit
/// mask.
fn saved_game(cells: &str, has_listed_notes: bool) -> Option<Draft> {
    let fields: Vec<&str> =
        cells.split('|').map(str::trim).filter(|field| !field.is_empty()).collect();
    let (cells @ [_, ..], []) = fields.as_chunks::<3>() else { return None };
    let values: Vec<u8> =
        cells.iter().map(|[value, ..]| value.parse().ok()).collect::<Option<_>>()?;
    let mut givens = Grid::with_shape(Shape::CLASSIC, &values).ok()?;
    let mut position = Puzzle::new(givens.clone());
    for (cell, &[value, notes, is_editable]) in Shape::CLASSIC.cells().zip(cells) {
        let notes = if has_listed_notes {
            notes.split(',').filter_map(|note| Digit::new(note.parse().ok()?)).collect()
        } else {
            digits_of_mask(notes.parse().ok()?)
        };
        if value == "0" && !notes.is_empty() {
            position.restrict(cell, notes).ok()?;
        }
        match is_editable {
            "0" => {}
            "1" => givens.put(cell, None),
            _ => return None,
        }
    }
    Some(Draft::played(Puzzle::new(givens), position))
}

//! Serves the readers of formats with several lines, such as rules files.
//!
//! Those readers know their own grammar, but the grids in their documents may be drawn in any text
//! layout. So they get their lines from here, and hand the grids back to be read.

use super::{
    cells::Context,
    classify::{Kind, classify},
    grid::{self, Entry, Setting},
    line,
    lines::Lines,
    options::ReadOptions,
};
use crate::format::{
    Draft, Passage, ReadError,
    document::{Drawn, Input},
    rules::Settings,
};

/// The input after the first line of a document.
pub struct Rest<'a, 'source> {
    pub lines: &'a mut Lines<'source>,
    pub context: &'a mut Context,
}

impl Input for Rest<'_, '_> {
    fn peek(&mut self) -> Result<Option<Passage>, ReadError> {
        self.lines.peek()
    }

    fn next(&mut self) -> Result<Option<Passage>, ReadError> {
        self.lines.next()
    }

    fn settings(&self) -> Settings {
        Settings {
            shape: self.context.options.shape,
            symbols: self.context.options.symbols.clone(),
            digits: self.context.digits.clone(),
        }
    }

    fn read_cells(&mut self, text: &str, passage: &Passage) -> Result<Draft, ReadError> {
        line::read_text(text, passage, self.context)
    }

    fn read_grid(
        &self,
        lines: &[&Passage],
        settings: Settings,
    ) -> Result<Option<Drawn>, ReadError> {
        let Settings { shape, symbols, digits } = settings;
        let mut drawing = Vec::new();
        for &line in lines {
            let kind = classify(line, symbols.as_ref());
            if !matches!(kind, Kind::Row | Kind::Border | Kind::Puzzle) {
                break;
            }
            drawing.push((kind, line));
        }
        let options = ReadOptions { shape, symbols, ..self.context.options.clone() };
        let mut context = Context::new(options).with_digits(digits);
        context.is_declared = true;
        let record = match drawing[..] {
            [] => return Ok(None),
            [(Kind::Puzzle, line)] => line::read_text(line, line, &mut context)?,
            _ => read_rows(&drawing, &mut context)?,
        };
        Ok(Some(Drawn { record, line_count: drawing.len() }))
    }
}

/// Reads rows and borders, of which there is at least one, as exactly one grid.
fn read_rows(drawing: &[(Kind, &Passage)], context: &mut Context) -> Result<Draft, ReadError> {
    let mut entries = Vec::new();
    for &(kind, line) in drawing {
        entries.push(Entry::new(kind, line).ok_or_else(|| surplus(line))?);
    }
    let mut records = Vec::new();
    let mut used = 0;
    while used < entries.len() {
        let (_, start) = drawing[used];
        used += grid::read_first(&entries[used..], Setting::ALONE, context, &mut records);
        if records.len() > 1 && records[0].puzzle().is_ok() {
            return Err(surplus(start));
        }
    }
    let (_, first) = drawing[0];
    records.into_iter().next().ok_or_else(|| surplus(first))
}

fn surplus(line: &Passage) -> ReadError {
    let problem = "expected one grid and then rules; another puzzle starts with \"satdoku 1\"";
    line.error(line.trim(), problem)
}

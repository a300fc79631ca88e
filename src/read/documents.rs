//! Serves the readers of formats with several lines, such as rules files.
//!
//! Those readers know their own grammar, but the grids in their documents may be drawn in any text
//! layout. So they get their lines from here, and hand the grids back to be read.

use super::{
    cells::Context,
    classify::{Kind, classify},
    grid::{self, Entry, Setting},
    joining, line,
    lines::Lines,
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
        self.context.settings()
    }

    fn read_cells(&mut self, text: &str, passage: &Passage) -> Result<Draft, ReadError> {
        line::read_text(text, passage, self.context)
    }

    fn read_grid(
        &self,
        lines: &[&Passage],
        settings: Settings,
    ) -> Result<Option<Drawn>, ReadError> {
        let mut drawing = Vec::new();
        for &line in lines {
            let kind = classify(line, settings.symbols.as_ref());
            if !matches!(kind, Kind::Row | Kind::Border | Kind::Puzzle) {
                break;
            }
            drawing.push((kind, line));
        }
        let Some(&(_, first)) = drawing.first() else { return Ok(None) };
        let mut context = Context::new(self.context.options.clone());
        context.state(settings).map_err(|error| first.error(first, error))?;
        context.is_declared = true;
        let mut grids = read_grids(&drawing, &mut context)?;
        let record = match context.board {
            Some(board) if joining::is_part_of(board, &grids[0]) => {
                joining::join(board, &Vec::from_iter(grids.iter().map(|grid| (None, grid))))
            }
            _ => grids.swap_remove(0),
        };
        Ok(Some(Drawn { record, line_count: drawing.len() }))
    }
}

/// Reads one puzzle from some rows and borders: a whole board, or else its grids one by one. The
/// list is never empty.
fn read_grids(
    drawing: &[(Kind, &Passage)],
    context: &mut Context,
) -> Result<Vec<Draft>, ReadError> {
    let board = context.board;
    let is_complete = |records: &[Draft]| match (board, records.first()) {
        (Some(board), Some(first)) if joining::is_part_of(board, first) => {
            records.len() == board.grid_count()
        }
        (_, first) => first.is_some(),
    };
    let mut records = Vec::new();
    let mut rest = drawing;
    while let Some(&(kind, line)) = rest.first() {
        let was_complete = is_complete(&records);
        let before = records.len();
        let used = if kind == Kind::Puzzle {
            records.push(line::read_text(line, line, context)?);
            1
        } else {
            let entries =
                Vec::from_iter(rest.iter().map_while(|&(kind, row)| Entry::new(kind, row)));
            grid::read_first(&entries, Setting::ALONE, context, &mut records)
        };
        if was_complete && records.len() > before {
            return Err(surplus(line));
        }
        if records.first().is_some_and(|first| first.puzzle().is_err()) {
            break;
        }
        rest = &rest[used..];
    }
    if records.is_empty() {
        return Err(surplus(drawing[0].1));
    }
    Ok(records)
}

fn surplus(line: &Passage) -> ReadError {
    let problem = "expected one grid and then rules; another puzzle starts with \"satdoku 1\"";
    line.error(line.trim(), problem)
}

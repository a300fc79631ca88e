//! Adds the digits of a puzzle's extra cells to a result that shows a solution.
//!
//! A solution holds only the grid, so the extra cells take one more call to the solver. They become
//! fields in JSON, and a note in the text formats if there is only one puzzle.

use satdoku::{Grid, Puzzle, Symbols};
use serde::Serialize;

use crate::cli::print::{Field, Gist, Heading, Outcome, Page};

/// The rows of each layer of extra cells, with its name.
type Layers = Vec<(char, Vec<Vec<u8>>)>;

struct WithExtraCells<'a, T> {
    result: &'a T,
    layers: Layers,
    are_fixed: bool,
}

#[derive(Serialize)]
struct Json<T> {
    #[serde(flatten)]
    result: T,
    extra_cells: serde_json::Map<String, serde_json::Value>,
    extra_cells_fixed: bool,
}

impl<T: Outcome> Outcome for WithExtraCells<'_, T> {
    const HEADING: Heading = T::HEADING;
    const TELLS_OF_UNAPPLIED: bool = T::TELLS_OF_UNAPPLIED;

    fn fields(&self, symbols: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        self.result.fields(symbols)
    }

    fn json(&self, symbols: &Symbols) -> impl Serialize {
        let layers = self.layers.iter().map(|(name, rows)| (name.to_string(), rows.clone().into()));
        Json {
            result: self.result.json(symbols),
            extra_cells: layers.collect(),
            extra_cells_fixed: self.are_fixed,
        }
    }

    fn gist(&self) -> Gist {
        self.result.gist()
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        self.result.remark(page, puzzle);
        if !self.are_fixed {
            page.warn(
                "the grid does not fix the extra cells; \
                 solutions that differ only in those count as one",
            );
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        self.result.text(page, puzzle);
        if page.layout.several {
            return;
        }
        let spell = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        for (name, rows) in &self.layers {
            let rows: Vec<String> = rows.iter().map(spell).collect();
            page.note(&format!("extra cells {name}: {}", rows.join(" / ")));
        }
    }
}

impl Page<'_> {
    /// Prints a result, and the digits that the puzzle's extra cells have in this solution.
    #[inline]
    pub fn print_solved(
        &mut self,
        puzzle: &Puzzle,
        result: &impl Outcome,
        solution: Option<&Grid>,
    ) {
        match solution {
            Some(grid) if puzzle.has_extra_cells() => {
                self.print_with_extra_cells(puzzle, result, grid)
            }
            _ => self.print(puzzle, result),
        }
    }

    #[cold]
    fn print_with_extra_cells(&mut self, puzzle: &Puzzle, result: &impl Outcome, solution: &Grid) {
        match self.layout.solver.extra_digits(puzzle, solution) {
            Ok(found) => {
                let found = found.expect("a solution has digits for its extra cells");
                let layers = found.layers(puzzle);
                self.print(puzzle, &WithExtraCells { result, layers, are_fixed: found.are_fixed });
            }
            Err(stop) => {
                self.stopped(&stop, "so the extra cells are not shown");
                self.print(puzzle, result);
            }
        }
    }
}

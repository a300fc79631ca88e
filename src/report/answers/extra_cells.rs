//! Adds the digits of a puzzle's extra cells to a result that shows a solution.
//!
//! A solution holds only the grid, so the extra cells take one more call to the solver. They become
//! fields in JSON, and a note in the text formats if there is only one puzzle.

use serde::Serialize;
use serde_json::{Map, Value};

use super::joined;
use crate::{
    puzzle::{Grid, Puzzle, Symbols},
    report::{gist::Gist, outcome::Outcome, page::Page},
};

#[derive(Serialize)]
struct WithExtraCells<'a, T> {
    #[serde(flatten)]
    result: &'a T,
    /// The rows of each layer, by its name.
    extra_cells: Map<String, Value>,
    extra_cells_fixed: bool,
}

impl<T: Outcome> Outcome for WithExtraCells<'_, T> {
    const COLUMNS: &'static str = T::COLUMNS;

    fn cells(&self, symbols: &Symbols) -> Vec<String> {
        self.result.cells(symbols)
    }

    fn gist(&self) -> Gist {
        self.result.gist()
    }

    fn words_its_gist(&self) -> bool {
        self.result.words_its_gist()
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        self.result.remark(page, puzzle);
        if !self.extra_cells_fixed {
            page.warn("the grid does not fix the extra cells; solutions that differ only in those count as one");
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        self.result.text(page, puzzle);
        for (name, rows) in self.extra_cells.iter().filter(|_| !page.layout.several) {
            let rows = rows.as_array().into_iter().flatten().filter_map(Value::as_array);
            page.note(&format!(
                "extra cells {name}: {}",
                joined(rows.map(|row| joined(row, " ")), " / ")
            ));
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
        match solution.filter(|_| !puzzle.layers().is_empty()) {
            None => self.print(puzzle, result),
            Some(solution) => self.print_with_extra_cells(puzzle, result, solution),
        }
    }

    #[cold]
    fn print_with_extra_cells(&mut self, puzzle: &Puzzle, result: &impl Outcome, solution: &Grid) {
        let found = match self.layout.solver.extra_digits(puzzle, solution) {
            Ok(found) => found.expect("a solution has digits for its extra cells"),
            Err(stop) => {
                self.stopped(&stop, "so the extra cells are not shown");
                return self.print(puzzle, result);
            }
        };
        let mut digits = found.digits.iter().map(|digit| digit.get());
        let layers = puzzle.layers().iter().map(|layer| {
            let rows = (0..layer.last.row())
                .map(|_| Value::from_iter(digits.by_ref().take(layer.last.column())));
            (layer.name().to_string(), rows.collect())
        });
        self.print(
            puzzle,
            &WithExtraCells {
                result,
                extra_cells: layers.collect(),
                extra_cells_fixed: found.are_fixed,
            },
        );
    }
}

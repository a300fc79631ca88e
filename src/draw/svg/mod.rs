//! A puzzle as a picture.

mod canvas;
mod rules;

use crate::puzzle::{Cell, Digits, Grid, Puzzle, Symbols, rule::definition::Look};
use canvas::{CELL, Canvas, Point};

pub(crate) use canvas::escape;

/// The grid and its rules without any digits. Ink is `currentColor`, and the class `paper` is the background.
pub(crate) struct Board {
    pub markup: String,
    /// The room around the grid, which spans 0 to `side` both ways.
    pub margin: f64,
    pub side: f64,
    /// What the picture cannot say by itself: whole-grid rules, and which line is which.
    pub legend: Vec<String>,
}

impl Board {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (mut under, mut over) = (Canvas::default(), Canvas::default());
        puzzle.rules().iter().for_each(|rule| rules::draw([&mut under, &mut over], rule, puzzle.shape()));
        draw_houses(&mut under, puzzle);
        let mut legend = Vec::new();
        for entry in puzzle.rules().iter().filter_map(rules::legend) {
            if !legend.contains(&entry) {
                legend.push(entry);
            }
        }
        let has_outside_clues =
            puzzle.rules().iter().any(|rule| matches!(rule.kind().definition().look, Look::Outside(_)));
        let margin = if has_outside_clues { CELL } else { 6.0 };
        Self { markup: under.markup + &over.markup, margin, side: CELL * puzzle.shape().size() as f64, legend }
    }
}

fn draw_houses(canvas: &mut Canvas, puzzle: &Puzzle) {
    let shape = puzzle.shape();
    let has_regions = shape.has_boxes() || puzzle.irregular_regions().is_some();
    let (mut thin, mut thick) = (Vec::new(), Vec::new());
    for cell in shape.cells() {
        for (offset, edge) in canvas::edges(cell, 0.0) {
            match shape.step(cell, offset) {
                Some(other) if other < cell => {}
                Some(other) if !has_regions || puzzle.region_of(other) == puzzle.region_of(cell) => thin.push(edge),
                _ => thick.push(edge),
            }
        }
    }
    canvas.segments(&thin, r#"stroke-width="0.7" opacity="0.5""#);
    canvas.segments(&thick, r#"stroke-width="2.4" stroke-linecap="square""#);
}

impl Puzzle {
    /// A standalone SVG picture. Digits that `filled` adds to the givens are lighter and blue.
    pub fn to_svg(&self, filled: Option<&Grid>, symbols: &Symbols, title: Option<&str>) -> String {
        const LINE: f64 = 16.0;
        let Board { markup, margin, side, legend } = Board::of(self);
        let symbols = symbols.covering(self.shape());
        let mut canvas = Canvas { markup };
        for cell in self.shape().cells() {
            let entry = filled.filter(|grid| grid.shape() == self.shape()).and_then(|grid| grid.get(cell));
            match (self.givens().get(cell), entry) {
                (Some(digit), _) => canvas.text(Point::of(cell), 24.0, r#"font-weight="bold""#, &symbols.spell(digit)),
                (None, Some(digit)) => canvas.text(Point::of(cell), 24.0, r##"fill="#1a5fb4""##, &symbols.spell(digit)),
                (None, None) => draw_marks(&mut canvas, cell, self.allowed(cell), self, symbols),
            }
        }
        for (row, entry) in (0..).zip(&legend) {
            let start = Point { x: 0.0, y: side + margin + LINE * (f64::from(row) + 0.5) };
            canvas.text(start, 11.0, r#"text-anchor="start""#, entry);
        }
        let (width, body) = (side + 2.0 * margin, canvas.markup);
        let height = width + LINE * legend.len() as f64;
        let title = escape(title.unwrap_or("Sudoku"));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"-{margin} -{margin} {width} {height}\" role=\"img\" color=\"#1c1c1c\" fill=\"currentColor\" \
             font-family=\"sans-serif\" text-anchor=\"middle\">\n<title>{title}</title>\n\
             <rect x=\"-{margin}\" y=\"-{margin}\" width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{body}</svg>\n"
        )
    }
}

fn draw_marks(canvas: &mut Canvas, cell: Cell, digits: Digits, puzzle: &Puzzle, symbols: &Symbols) {
    let shape = puzzle.shape();
    if digits == shape.all_digits() {
        return;
    }
    let per_row = (shape.size() - 1).isqrt() + 1;
    let pitch = 0.84 * CELL / per_row as f64;
    for digit in digits {
        let offset = |position: usize| pitch * (position as f64 - (per_row - 1) as f64 / 2.0);
        let at = Point::of(cell).moved(offset(digit.index() % per_row), offset(digit.index() / per_row));
        canvas.text(at, 0.9 * pitch, "", &symbols.spell(digit));
    }
}

//! Draws a puzzle as a standalone SVG picture.
//!
//! A [`Board`] has the grid lines and the drawings of the variant rules. Digits, pencil marks and
//! the highlights of a hint are added to it, and a legend goes underneath. The web pages use the
//! board alone, and add the digits themselves.

mod canvas;
mod notes;
mod rules;
mod shapes;

use super::{frame::Walls, tangles::Medium, text::wrapped_within, words::words_beside};
use crate::puzzle::{Cell, Digits, Grid, Puzzle, Symbols};
use canvas::{CELL, Canvas, MarkLayout, Point};

pub(crate) use canvas::escape;
pub use notes::{Emphasis, Notes};

/// The grid and its rules, without any digits. Lines and text use `currentColor`, and shapes in the
/// background colour have the class `paper`, so that a page can restyle both.
pub(crate) struct Board {
    pub markup: String,
    /// The room around the cells, which span 0 to `width` and 0 to `height`.
    pub margin: f64,
    pub width: f64,
    pub height: f64,
    /// What the picture cannot say by itself: whole-grid rules, and which line is which.
    pub legend: Vec<String>,
}

impl Board {
    /// The board for a page that says more about the puzzle. Its legend is cut short if it would
    /// dwarf the grid.
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut drawing = rules::Drawing::of(puzzle);
        if !drawing.overflow.is_empty() {
            drawing.legend.push(format!(
                "and {} more rules, which are not listed here",
                drawing.overflow.len()
            ));
        }
        Self::around(drawing, puzzle)
    }

    /// The board for a picture that stands alone, whose legend leaves nothing out.
    fn in_full(puzzle: &Puzzle) -> Self {
        let mut drawing = rules::Drawing::of(puzzle);
        for rule in &drawing.overflow {
            drawing.legend.push(rules::legend_entry(rule, puzzle));
        }
        Self::around(drawing, puzzle)
    }

    fn around(drawing: rules::Drawing<'_>, puzzle: &Puzzle) -> Self {
        let rules::Drawing { mut under, over, legend, rings, .. } = drawing;
        draw_houses(&mut under, puzzle);
        let margin = (CELL * rings as f64).max(6.0);
        Self {
            markup: under.markup + &over.markup,
            margin,
            width: CELL * puzzle.shape().columns() as f64,
            height: CELL * puzzle.shape().rows() as f64,
            legend,
        }
    }
}

fn draw_houses(canvas: &mut Canvas, puzzle: &Puzzle) {
    let shape = puzzle.shape();
    let walls = Walls::of(shape, puzzle.irregular_regions().is_none());
    // Among irregular regions, the outline of a grid would pass for the edge of a region.
    let is_thick = |cell, other| match puzzle.irregular_regions() {
        Some([_, ..]) => puzzle.region_of(cell) != puzzle.region_of(other),
        _ => walls.are_between(cell, other),
    };
    let mut thin = Vec::new();
    let mut thick = Vec::new();
    for cell in shape.cells() {
        for (offset, edge) in canvas::edges(cell, 0.0) {
            let Some(other) = shape.step(cell, offset) else {
                thick.push(edge);
                continue;
            };
            // An edge between two cells is drawn once, from the earlier of them.
            if other < cell {
                continue;
            }
            if is_thick(cell, other) {
                thick.push(edge);
            } else {
                thin.push(edge);
            }
        }
    }
    canvas.segments(&thin, r#"stroke-width="0.7" opacity="0.5""#);
    canvas.segments(&thick, r#"stroke-width="2.4" stroke-linecap="square""#);
}

/// What a picture says besides the puzzle's rules: its title, and what of the input was not
/// applied.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caption<'a> {
    pub(crate) title: Option<&'a str>,
    pub(crate) unapplied: &'a [String],
}

impl<'a> From<Option<&'a str>> for Caption<'a> {
    fn from(title: Option<&'a str>) -> Self {
        Self { title, unapplied: &[] }
    }
}

impl Caption<'_> {
    pub(crate) fn paragraphs(self) -> Vec<String> {
        if self.unapplied.is_empty() {
            return Vec::new();
        }
        let mut paragraphs = vec!["Not applied:".to_owned()];
        paragraphs.extend(self.unapplied.iter().map(|part| format!("- {part}")));
        paragraphs
    }
}

impl Puzzle {
    /// A standalone SVG picture. Digits that `filled` adds to the givens are lighter and blue.
    ///
    /// It always draws the puzzle, but leaves out a `filled` of another shape.
    /// [`io::picture`](crate::io::picture) refuses whatever could mislead a player.
    pub fn to_svg(&self, filled: Option<&Grid>, symbols: &Symbols, title: Option<&str>) -> String {
        self.to_captioned_svg(filled, symbols, title.into())
    }

    pub(crate) fn to_captioned_svg(
        &self,
        filled: Option<&Grid>,
        symbols: &Symbols,
        caption: Caption<'_>,
    ) -> String {
        self.picture(&Board::in_full(self), filled, symbols, caption)
    }

    /// Like `to_svg`, for a page that also has [`Self::words_for_picture`].
    pub(crate) fn to_svg_beside_words(
        &self,
        filled: &Grid,
        symbols: &Symbols,
        title: &str,
    ) -> String {
        self.picture(&Board::of(self), Some(filled), symbols, Some(title).into())
    }

    /// The rules in words, with the cells of each that the picture does not show clearly.
    pub(crate) fn words_for_picture(&self) -> Vec<String> {
        let drawing = rules::Drawing::of(self);
        words_beside(self, Medium::Picture, |rule| drawing.showing(rule))
    }

    fn picture(
        &self,
        board: &Board,
        filled: Option<&Grid>,
        symbols: &Symbols,
        caption: Caption<'_>,
    ) -> String {
        let mut canvas = Canvas { markup: board.markup.clone() };
        // A cell that allows every digit shows no marks.
        let marks = |cell| {
            let allowed = self.allowed(cell);
            if allowed == self.shape().all_digits() { Digits::NONE } else { allowed }
        };
        let filled = filled.filter(|grid| grid.shape().fits(self.shape()));
        self.draw_digits(&mut canvas, filled, marks, symbols);
        board.document(canvas, caption, &[])
    }

    /// Like `to_svg`, but every empty cell shows its candidates, even where all digits are allowed.
    pub(crate) fn to_svg_with_candidates(
        &self,
        filled: &Grid,
        symbols: &Symbols,
        caption: Caption<'_>,
    ) -> String {
        let board = Board::in_full(self);
        let mut canvas = Canvas { markup: board.markup.clone() };
        self.draw_digits(&mut canvas, Some(filled), |cell| self.allowed(cell), symbols);
        board.document(canvas, caption, &[])
    }

    /// The picture of a step: every candidate, with the notes on them.
    pub(crate) fn to_svg_with(
        &self,
        notes: &Notes,
        symbols: &Symbols,
        caption: Caption<'_>,
    ) -> String {
        self.picture_with(&Board::of(self), notes, symbols, caption)
    }

    /// Like `to_svg_with`, for a picture that must tell the whole puzzle.
    pub(crate) fn to_full_svg_with(
        &self,
        notes: &Notes,
        symbols: &Symbols,
        caption: Caption<'_>,
    ) -> String {
        self.picture_with(&Board::in_full(self), notes, symbols, caption)
    }

    fn picture_with(
        &self,
        board: &Board,
        notes: &Notes,
        symbols: &Symbols,
        caption: Caption<'_>,
    ) -> String {
        let mut canvas = Canvas::default();
        notes.shade(&mut canvas);
        canvas.markup += &board.markup;
        notes.draw(&mut canvas, MarkLayout::of(self));
        self.draw_digits(&mut canvas, Some(&notes.filled), |cell| notes.marks.get(cell), symbols);
        board.document(canvas, caption, &notes.lines())
    }

    fn draw_digits(
        &self,
        canvas: &mut Canvas,
        filled: Option<&Grid>,
        marks: impl Fn(Cell) -> Digits,
        symbols: &Symbols,
    ) {
        let shape = self.shape();
        let symbols = symbols.covering(self.shape());
        let layout = MarkLayout::of(self);
        for cell in shape.cells() {
            let middle = Point::of(cell);
            if let Some(digit) = self.givens().get(cell) {
                canvas.text(middle, 24.0, r#"font-weight="bold""#, &symbols.spell(digit));
            } else if let Some(digit) = filled.and_then(|grid| grid.get(cell)) {
                canvas.text(middle, 24.0, r##"fill="#1a5fb4""##, &symbols.spell(digit));
            } else {
                for digit in marks(cell) {
                    let at = layout.at(cell, digit);
                    canvas.text(at, 0.9 * layout.pitch, "", &symbols.spell(digit));
                }
            }
        }
    }
}

impl Board {
    /// Wraps the canvas in a complete SVG document, with the legend and then the paragraphs under
    /// the grid.
    fn document(&self, mut canvas: Canvas, caption: Caption<'_>, paragraphs: &[String]) -> String {
        const LINE: f64 = 16.0;
        /// A little more than the mean width of a letter.
        const LETTER: f64 = 5.8;
        let margin = self.margin;
        let width = self.width + 2.0 * margin;
        let columns = ((self.width + margin) / LETTER) as usize;
        let unapplied = caption.paragraphs();
        let text: String = self
            .legend
            .iter()
            .chain(paragraphs)
            .chain(&unapplied)
            .map(|entry| wrapped_within(columns, "", entry))
            .collect();
        for (row, line) in (0..).zip(text.lines()) {
            let start = Point { x: 0.0, y: self.height + margin + LINE * (f64::from(row) + 0.5) };
            canvas.text(start, 11.0, r#"text-anchor="start""#, line);
        }
        let height = self.height + 2.0 * margin + LINE * text.lines().count() as f64;
        let body = canvas.markup;
        let title = escape(caption.title.unwrap_or("Sudoku"));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"-{margin} -{margin} {width} {height}\" role=\"img\" color=\"#1c1c1c\" \
             fill=\"currentColor\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
             <title>{title}</title>\n\
             <rect x=\"-{margin}\" y=\"-{margin}\" width=\"{width}\" height=\"{height}\" \
             fill=\"white\"/>\n{body}</svg>\n"
        )
    }
}

//! The basic tools for drawing: points on the grid, and a [`Canvas`] that collects SVG elements as
//! text.
//!
//! The origin is the grid's top left corner, x runs to the right and y runs down. A cell is
//! [`CELL`] units wide, so the middle of r1c1 is at (20, 20).

use std::fmt::{self, Write};

use crate::puzzle::{Cell, Digit, Puzzle, Shape};

/// The side of a cell.
pub const CELL: f64 = 40.0;

/// Where the pencil marks stand in a cell.
#[derive(Clone, Copy)]
pub struct MarkLayout {
    shape: Shape,
    per_row: usize,
    /// The distance from one mark to the next.
    pub pitch: f64,
    /// How far all the marks are shifted down from the middle of the cell.
    drop: f64,
}

impl MarkLayout {
    /// Among variant rules the marks are smaller and lower, which leaves room for cage totals and
    /// dots.
    pub fn of(puzzle: &Puzzle) -> Self {
        let per_row = (puzzle.shape().digit_count().max(2) - 1).isqrt() + 1;
        let (share, drop) = if puzzle.rules().is_empty() { (0.84, 0.0) } else { (0.63, 3.0) };
        Self { shape: puzzle.shape(), per_row, pitch: share * CELL / per_row as f64, drop }
    }

    pub fn at(self, cell: Cell, digit: Digit) -> Point {
        let offset =
            |position: usize| self.pitch * (position as f64 - (self.per_row - 1) as f64 / 2.0);
        let position = self.shape.position(digit);
        Point::of(cell)
            .moved(offset(position % self.per_row), self.drop + offset(position / self.per_row))
    }
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// The middle of a cell.
    pub fn of(cell: Cell) -> Self {
        Self { x: CELL * (cell.column() as f64 - 0.5), y: CELL * (cell.row() as f64 - 0.5) }
    }

    /// The middle of some cells.
    pub fn among(cells: &[Cell]) -> Self {
        let mean = |part: fn(Self) -> f64| {
            cells.iter().map(|&cell| part(Self::of(cell))).sum::<f64>() / cells.len() as f64
        };
        Self { x: mean(|point| point.x), y: mean(|point| point.y) }
    }

    pub fn moved(self, x: f64, y: f64) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }

    /// The point at this distance in the direction of another.
    pub fn towards(self, other: Self, distance: f64) -> Self {
        let x = other.x - self.x;
        let y = other.y - self.y;
        let scale = distance / x.hypot(y).max(1.0);
        self.moved(x * scale, y * scale)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {:.1}", self.x, self.y)
    }
}

/// The four sides of a cell, moved inwards by `inset`. Each comes with the step, in rows and
/// columns, to the neighbour on that side.
pub fn edges(cell: Cell, inset: f64) -> [((isize, isize), [Point; 2]); 4] {
    let reach = CELL / 2.0 - inset;
    let corner = |x: f64, y: f64| Point::of(cell).moved(x * reach, y * reach);
    [
        ((-1, 0), [corner(-1.0, -1.0), corner(1.0, -1.0)]),
        ((0, 1), [corner(1.0, -1.0), corner(1.0, 1.0)]),
        ((1, 0), [corner(1.0, 1.0), corner(-1.0, 1.0)]),
        ((0, -1), [corner(-1.0, 1.0), corner(-1.0, -1.0)]),
    ]
}

/// Escapes text so that XML and HTML cannot read it as markup. Control characters become spaces.
pub fn escape(text: &str) -> String {
    let visible =
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    visible.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// SVG markup under construction. A `style` argument is a list of attributes, and is not escaped,
/// so it must never hold text from the input.
#[derive(Default)]
pub struct Canvas {
    pub markup: String,
}

impl Canvas {
    fn element(&mut self, element: fmt::Arguments<'_>) {
        let _ = writeln!(self.markup, "{element}");
    }

    pub fn segments(&mut self, segments: &[[Point; 2]], style: &str) {
        let path: String = segments.iter().map(|[from, to]| format!("M{from}L{to}")).collect();
        self.element(format_args!(
            r#"<path d="{path}" fill="none" stroke="currentColor" {style}/>"#
        ));
    }

    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        colour: &str,
        width: f64,
        style: &str,
    ) {
        let path = points.into_iter().map(|point| point.to_string()).collect::<Vec<_>>().join("L");
        let stroke = format!(r#"stroke="{colour}" stroke-width="{width}""#);
        let round = r#"stroke-linecap="round" stroke-linejoin="round""#;
        self.element(format_args!(r#"<path d="M{path}" fill="none" {stroke} {round} {style}/>"#));
    }

    pub fn circle(&mut self, Point { x, y }: Point, radius: f64, style: &str) {
        self.element(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {style}/>"#));
    }

    pub fn rectangle(&mut self, from: Point, to: Point, style: &str) {
        let Point { x, y } = from;
        let width = to.x - from.x;
        let height = to.y - from.y;
        self.element(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {style}/>"#
        ));
    }

    pub fn square(&mut self, middle: Point, side: f64, style: &str) {
        self.rectangle(
            middle.moved(-side / 2.0, -side / 2.0),
            middle.moved(side / 2.0, side / 2.0),
            style,
        );
    }

    /// Text centred on a point, unless the style anchors it otherwise.
    pub fn text(&mut self, at: Point, size: f64, style: &str, text: &str) {
        let x = at.x;
        let y = at.y + 0.36 * size;
        let text = escape(text);
        self.element(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" {style}>{text}</text>"#
        ));
    }

    /// Two strokes that meet at `tip`, coming from the direction of `tail`.
    pub fn arrowhead(&mut self, tail: Point, tip: Point, colour: &str) {
        let back = tip.towards(tail, 5.0);
        let x = 0.8 * (back.y - tip.y);
        let y = 0.8 * (tip.x - back.x);
        self.line([back.moved(x, y), tip, back.moved(-x, -y)], colour, 1.8, "");
    }
}

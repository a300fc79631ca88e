//! Draws the rule symbols that take several SVG elements: chevrons, arrows, cage outlines,
//! quadruple circles and clues outside the grid. The `rules` module decides where each goes, and
//! these functions add it to a canvas.

use super::canvas::{CELL, Canvas, Point, edges};
use crate::puzzle::{Cell, Shape, rule::definition::Border};

pub const GREY: &str = "#8d939b";
pub const BLUE: &str = "#006cba";
pub const WINDOW: &str = r##"fill="#35a7f0" opacity="0.2""##;
pub const SHADE: &str = r##"fill="#8d939b" opacity="0.35""##;
pub const PAPER: &str = r#"class="paper" fill="white""#;
pub const RING: &str = r##"class="paper" fill="white" stroke="#8d939b" stroke-width="1.8""##;

/// A thin line along the chosen diagonals of each grid.
pub fn diagonals(canvas: &mut Canvas, shape: Shape, rising: bool, falling: bool) {
    let side = CELL * shape.size() as f64;
    for corner in shape.corners() {
        let top_left = Point::of(corner).moved(-CELL / 2.0, -CELL / 2.0);
        if falling {
            canvas.line([top_left, top_left.moved(side, side)], "#35a7f0", 1.5, "");
        }
        if rising {
            canvas.line([top_left.moved(0.0, side), top_left.moved(side, 0.0)], "#35a7f0", 1.5, "");
        }
    }
}

/// The end of a lockout line.
pub fn diamond(canvas: &mut Canvas, middle: Point) {
    let turn = format!(r#"transform="rotate(45 {middle})""#);
    canvas.square(middle, 26.0, &format!(r#"{PAPER} stroke="{BLUE}" stroke-width="1.8" {turn}"#));
}

/// Chevrons that point from the greater digit to the smaller.
pub fn chevrons(canvas: &mut Canvas, cell: Cell, cells: &[Cell], outwards: bool, shape: Shape) {
    let middle = Point::of(cell);
    canvas.square(middle, CELL, SHADE);
    for other in shape.neighbours(cell).filter(|other| !cells.contains(other)).map(Point::of) {
        let (tail, reach) = if outwards { (middle, 18.0) } else { (other, 13.0) };
        canvas.arrowhead(tail, middle.towards(other, reach), GREY);
    }
}

/// An arrow: a circle or rounded box around the `pill` cells, which hold the total, and a line
/// along the `shaft`.
pub fn arrow(canvas: &mut Canvas, pill: &[Point], shaft: &[Point]) {
    const RADIUS: f64 = 16.0;
    let distance =
        |point: &&Point| ((point.x - shaft[0].x).abs() + (point.y - shaft[0].y).abs()) as u32;
    let root = pill.iter().min_by_key(distance).copied().unwrap_or(shaft[0]);
    let points = [&[root.towards(shaft[0], RADIUS)], shaft].concat();
    canvas.line(points.iter().copied(), GREY, 1.8, "");
    canvas.arrowhead(points[points.len() - 2], points[points.len() - 1], GREY);
    let first = pill[0];
    let last = pill[pill.len() - 1];
    let from = Point { x: first.x.min(last.x) - RADIUS, y: first.y.min(last.y) - RADIUS };
    let to = Point { x: first.x.max(last.x) + RADIUS, y: first.y.max(last.y) + RADIUS };
    canvas.rectangle(
        from,
        to,
        &format!(r#"rx="{RADIUS}" fill="none" stroke="{GREY}" stroke-width="1.8""#),
    );
}

pub fn outline(canvas: &mut Canvas, cells: &[Cell], inset: f64, colour: &str, shape: Shape) {
    let mut sides = Vec::new();
    for &cell in cells {
        let has = |offset| shape.step(cell, offset).is_some_and(|other| cells.contains(&other));
        for ((down, right), [from, to]) in edges(cell, inset) {
            if has((down, right)) {
                continue;
            }
            // A side is lengthened where the cage continues, so that it meets the next one: up to
            // the cell's edge on a straight stretch, and past it at a concave corner.
            let overhang = |(along_down, along_right): (isize, isize)| {
                if !has((along_down, along_right)) {
                    0.0
                } else if has((along_down + down, along_right + right)) {
                    2.0 * inset
                } else {
                    inset
                }
            };
            sides.push([
                from.towards(to, -overhang((-right, down))),
                to.towards(from, -overhang((right, -down))),
            ]);
        }
    }
    canvas.segments(&sides, &format!(r#"stroke-width="0.9" stroke-dasharray="3 2"{colour}"#));
}

pub fn badge(canvas: &mut Canvas, middle: Point, numerals: &[String]) {
    canvas.circle(middle, 11.0, RING);
    let top = -4.0 * (numerals.chunks(2).len() - 1) as f64;
    for (row, pair) in (0..).zip(numerals.chunks(2)) {
        canvas.text(middle.moved(0.0, top + 8.0 * f64::from(row)), 8.0, "", &pair.join(" "));
    }
}

pub fn outside_clue(canvas: &mut Canvas, at: Point, first: Point, border: Border, number: &str) {
    match border {
        Border::Pointing => {
            let tail = at.towards(first, 13.0);
            let tip = at.towards(first, 24.0);
            canvas.line([tail, tip], GREY, 1.8, "");
            canvas.arrowhead(tail, tip, GREY);
        }
        Border::Circled => canvas.circle(at, 14.0, RING),
        Border::Boxed => canvas.square(at, 24.0, RING),
        Border::Bare => {}
    }
    canvas.text(at, 15.0, "", number);
}

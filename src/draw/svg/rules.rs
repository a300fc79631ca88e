//! How each variant rule is drawn.

use super::canvas::{CELL, Canvas, Point, edges};
use crate::puzzle::{Cell, Puzzle, Rule, RuleKind, Shape};

const GREY: &str = "#8d939b";
const SHADE: &str = r##"fill="#8d939b" opacity="0.35""##;
const PAPER: &str = r#"class="paper" fill="white""#;
const RING: &str = r##"class="paper" fill="white" stroke="#8d939b" stroke-width="1.8""##;

/// The colour of a plain line, and its name. Its first cell carries the keyword's initials too.
fn line_colour(kind: &RuleKind) -> Option<(&'static str, &'static str, &'static str)> {
    Some(match kind {
        RuleKind::Palindrome => (GREY, "grey", "P"),
        RuleKind::Renban => ("#d36ad3", "violet", "R"),
        RuleKind::Whispers(_) => ("#3fbf5a", "green", "W"),
        RuleKind::RegionSum => ("#35a7f0", "blue", "RS"),
        RuleKind::Entropic => ("#f59b5b", "peach", "E"),
        RuleKind::Modular => ("#22b5a8", "teal", "M"),
        RuleKind::Nabner => ("#d4b419", "gold", "N"),
        RuleKind::Zipper => ("#8f7be8", "lavender", "Z"),
        RuleKind::Pairs(_) => ("#e0607e", "red", "PR"),
        _ => return None,
    })
}

/// A line of the legend, for rules that their drawing does not explain.
pub fn legend(rule: &Rule) -> Option<String> {
    let (kind, keyword) = (rule.kind(), rule.kind().keyword());
    let note = |text: &str| Some(format!("{text}: {keyword}"));
    match (kind, line_colour(kind)) {
        (RuleKind::Whispers(gap), Some((_, colour, initials))) => {
            Some(format!("{colour} line {initials}: {keyword} {gap}"))
        }
        (_, Some((_, colour, initials))) => note(&format!("{colour} line {initials}")),
        (RuleKind::NoRatio(ratio), _) => Some(format!("{keyword} {ratio}")),
        _ if kind.is_whole_grid() => Some(keyword.to_owned()),
        (RuleKind::SlowThermometer, _) => note("hollow bulb"),
        (RuleKind::DoubleArrow, _) => note("dashed line between circles"),
        (RuleKind::ExtraRegion, _) => note("shaded cells"),
        (RuleKind::Clone, _) => note("cells marked ="),
        (RuleKind::RowIndexer | RuleKind::ColumnIndexer | RuleKind::BoxIndexer, _) => {
            note(&format!("cells marked {}", &keyword[..1]))
        }
        (RuleKind::Sandwich(_), _) => note("number outside"),
        (RuleKind::XSum(_), _) => note("circled number outside"),
        (RuleKind::Skyscraper(_), _) => note("boxed number outside"),
        (RuleKind::Sum { .. }, _) => Some(rule.to_string()),
        _ => None,
    }
}

/// What lies beneath the lines of the grid.
pub fn draw_under(canvas: &mut Canvas, rule: &Rule, puzzle: &Puzzle) {
    use RuleKind::*;
    let (kind, cells, shape) = (rule.kind(), rule.cells(), puzzle.shape());
    let points: Vec<Point> = cells.iter().map(|&cell| Point::of(cell)).collect();
    let path = || points.iter().copied();
    let side = CELL * shape.size() as f64;
    if let Some((colour, _, initials)) = line_colour(kind) {
        canvas.line(path(), colour, 9.0, r#"opacity="0.5""#);
        return corner_note(canvas, cells[0], initials);
    }
    match kind {
        Diagonals | RisingDiagonal | FallingDiagonal => {
            for (_, from, to) in
                [(RisingDiagonal, 0.0, side), (FallingDiagonal, side, 0.0)].into_iter().filter(|d| d.0 != *kind)
            {
                canvas.line([Point { x: 0.0, y: from }, Point { x: side, y: to }], "#35a7f0", 1.5, "");
            }
        }
        ExtraRegion => path().for_each(|point| canvas.square(point, CELL, SHADE)),
        Odd => path().for_each(|point| canvas.circle(point, 15.0, SHADE)),
        Even => path().for_each(|point| canvas.square(point, 29.0, SHADE)),
        Clone | RowIndexer | ColumnIndexer | BoxIndexer => {
            for &cell in cells {
                canvas.square(Point::of(cell), CELL, r##"fill="#d4b419" opacity="0.2""##);
                corner_note(canvas, cell, if *kind == Clone { "=" } else { &kind.keyword()[..1] });
            }
        }
        Minimum | Maximum => cells.iter().for_each(|&cell| extreme(canvas, cell, rule, shape)),
        Thermometer | SlowThermometer => {
            canvas.markup += r#"<g opacity="0.45">"#;
            canvas.line(path(), GREY, 11.0, "");
            canvas.circle(points[0], 16.0, r##"fill="#8d939b""##);
            if *kind == SlowThermometer {
                canvas.circle(points[0], 12.0, PAPER);
            }
            canvas.markup += "</g>\n";
        }
        Between | DoubleArrow => {
            canvas.line(path(), GREY, 2.5, if *kind == DoubleArrow { r#"stroke-dasharray="4 6""# } else { "" });
            [points[0], points[points.len() - 1]].into_iter().for_each(|end| canvas.circle(end, 16.0, RING));
        }
        &Arrow(pill) => arrow(canvas, &points[..pill], &points[pill..]),
        _ => {}
    }
}

/// What lies on top of the lines of the grid, or outside it.
pub fn draw_over(canvas: &mut Canvas, rule: &Rule, puzzle: &Puzzle) {
    use RuleKind::*;
    let (kind, cells) = (rule.kind(), rule.cells());
    let dot = |canvas: &mut Canvas, fill: &str, ink: &str, label: Option<u8>| {
        let style = format!(r##"fill="{fill}" stroke="#6b7078" stroke-width="1.2""##);
        canvas.circle(Point::among(cells), if label.is_some() { 6.5 } else { 4.5 }, &style);
        label.inspect(|label| canvas.text(Point::among(cells), 9.0, &format!(r#"fill="{ink}""#), &label.to_string()));
    };
    match kind {
        Cage(total) => cage(canvas, cells, *total, puzzle.shape()),
        &Difference(gap) => dot(canvas, "white", "black", (gap != 1).then_some(gap)),
        &Ratio(ratio) => dot(canvas, "black", "white", (ratio != 2).then_some(ratio)),
        X | V => {
            canvas.circle(Point::among(cells), 6.0, PAPER);
            canvas.text(Point::among(cells), 12.0, r#"font-weight="bold""#, &kind.keyword().to_uppercase());
        }
        Quadruple(digits) => {
            canvas.circle(Point::among(cells), 11.0, RING);
            let rows = digits.chunks(2);
            let top = -4.0 * (rows.len() - 1) as f64;
            for (row, digits) in (0..).zip(rows) {
                let text: Vec<String> = digits.iter().map(ToString::to_string).collect();
                canvas.text(Point::among(cells).moved(0.0, top + 8.0 * f64::from(row)), 8.0, "", &text.join(" "));
            }
        }
        LittleKiller(total) | Sandwich(total) | XSum(total) => outside_clue(canvas, rule, *total),
        &Skyscraper(seen) => outside_clue(canvas, rule, seen.into()),
        _ => {}
    }
}

fn corner_note(canvas: &mut Canvas, cell: Cell, text: &str) {
    canvas.text(Point::of(cell).moved(17.0, 14.0), 7.0, r#"text-anchor="end""#, text);
}

/// Chevrons that point from the greater digit to the smaller.
fn extreme(canvas: &mut Canvas, cell: Cell, rule: &Rule, shape: Shape) {
    let middle = Point::of(cell);
    canvas.square(middle, CELL, SHADE);
    for other in shape.neighbours(cell).filter(|other| !rule.cells().contains(other)).map(Point::of) {
        let (tail, reach) = if *rule.kind() == RuleKind::Maximum { (middle, 18.0) } else { (other, 13.0) };
        canvas.arrowhead(tail, middle.towards(other, reach), GREY);
    }
}

fn arrow(canvas: &mut Canvas, pill: &[Point], shaft: &[Point]) {
    const RADIUS: f64 = 16.0;
    let distance = |point: &&Point| ((point.x - shaft[0].x).abs() + (point.y - shaft[0].y).abs()) as u32;
    let root = pill.iter().min_by_key(distance).copied().unwrap_or(shaft[0]);
    let points = [&[root.towards(shaft[0], RADIUS)], shaft].concat();
    canvas.line(points.iter().copied(), GREY, 1.8, "");
    canvas.arrowhead(points[points.len() - 2], points[points.len() - 1], GREY);
    let (first, last) = (pill[0], pill[pill.len() - 1]);
    let from = Point { x: first.x.min(last.x) - RADIUS, y: first.y.min(last.y) - RADIUS };
    let to = Point { x: first.x.max(last.x) + RADIUS, y: first.y.max(last.y) + RADIUS };
    canvas.rectangle(from, to, &format!(r#"rx="{RADIUS}" fill="none" stroke="{GREY}" stroke-width="1.8""#));
}

fn cage(canvas: &mut Canvas, cells: &[Cell], total: Option<u32>, shape: Shape) {
    const INSET: f64 = 3.5;
    let mut outline = Vec::new();
    for &cell in cells {
        let has = |offset| shape.step(cell, offset).is_some_and(|other| cells.contains(&other));
        for ((down, right), [from, to]) in edges(cell, INSET).into_iter().filter(|&(offset, _)| !has(offset)) {
            // Where the cage goes on, the side runs to the cell's edge, or past it into a hollow corner.
            let overhang = |(along_down, along_right): (isize, isize)| match has((along_down, along_right)) {
                true if has((along_down + down, along_right + right)) => 2.0 * INSET,
                true => INSET,
                false => 0.0,
            };
            outline.push([from.towards(to, -overhang((-right, down))), to.towards(from, -overhang((right, -down)))]);
        }
    }
    canvas.segments(&outline, r#"stroke-width="0.9" stroke-dasharray="3 2""#);
    if let (Some(total), Some(&first)) = (total.map(|total| total.to_string()), cells.iter().min()) {
        let corner = Point::of(first).moved(-18.0, -18.0);
        canvas.rectangle(corner, corner.moved(1.0 + 5.4 * total.len() as f64, 8.5), PAPER);
        canvas.text(corner.moved(0.3, 4.2), 8.5, r#"text-anchor="start""#, &total);
    }
}

fn outside_clue(canvas: &mut Canvas, rule: &Rule, number: u32) {
    let first = rule.cells()[0];
    // A diagonal of one cell cuts a corner.
    let across_corner = (if first.row() == 1 { 1 } else { -1 }, if first.column() == 1 { -1 } else { 1 });
    let (down, right) = rule.cells().get(1).map_or(across_corner, |&second| first.offset_to(second));
    let at = Point::of(first).moved(-CELL * right as f64, -CELL * down as f64);
    match rule.kind() {
        RuleKind::LittleKiller(_) => {
            let (tail, tip) = (at.towards(Point::of(first), 13.0), at.towards(Point::of(first), 24.0));
            canvas.line([tail, tip], GREY, 1.8, "");
            canvas.arrowhead(tail, tip, GREY);
        }
        RuleKind::XSum(_) => canvas.circle(at, 14.0, RING),
        RuleKind::Skyscraper(_) => canvas.square(at, 24.0, RING),
        _ => {}
    }
    canvas.text(at, 15.0, "", &number.to_string());
}

//! Draws the effort of a search against the number of givens, as an SVG line chart.
//!
//! There is a panel each for decisions, conflicts and propagations, and a curve for each row of a
//! comparison. Effort differs by orders of magnitude, so the scale is logarithmic. The constants
//! below are lengths in pixels.

use std::collections::BTreeMap;

use super::{
    chart::{PANELS, document, text},
    compare::Comparison,
};
use crate::draw::counted;

const MARGIN: f64 = 64.0;
const WIDTH: f64 = 240.0;
const HEIGHT: f64 = 220.0;
const TOP: f64 = 66.0;
const LEGEND_ROW: f64 = 20.0;

/// Okabe and Ito's colours, which the colour-blind can tell apart, without their yellow.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const DASHES: [&str; 4] = ["none", "6 3", "2 3", "8 3 2 3"];

/// For each number of givens, the totals of its puzzles. Every list has the same rows.
type ByGivens = BTreeMap<usize, Vec<Comparison>>;

impl Comparison {
    /// An SVG chart of the mean effort against the number of givens. `totals` has for each such
    /// number the same rows, measured on the puzzles that have so many.
    pub fn chart_by_givens(totals: &BTreeMap<usize, Vec<Self>>) -> String {
        let rows = totals.values().next().map_or(&[][..], Vec::as_slice);
        let count: u64 = totals.values().filter_map(|rows| Some(rows.first()?.puzzles)).sum();
        let puzzles = counted(count as usize, "puzzle");
        let title = format!("Search for a first solution: the mean by givens, over {puzzles}");
        let mut parts = Vec::new();
        for index in 0..PANELS.len() {
            Panel::new(index, totals).draw(rows.len(), &mut parts);
        }

        let mut y = TOP + HEIGHT + 64.0;
        let mut has_star = false;
        for (position, row) in rows.iter().enumerate() {
            let is_unfinished =
                |rows: &Vec<Self>| rows.get(position).is_some_and(|row| row.unfinished > 0);
            let star = if totals.values().any(is_unfinished) { " *" } else { "" };
            has_star |= !star.is_empty();
            parts.push(format!("<path d=\"M{MARGIN} {}h32\" {}/>", y - 4.0, stroke(position)));
            parts.push(text(MARGIN + 40.0, y, "", &format!("{}{star}", row.label())));
            y += LEGEND_ROW;
        }
        let width = PANELS.len() as f64 * (MARGIN + WIDTH) + 20.0;
        document(&title, [width, y], parts, has_star)
    }
}

fn colour(row: usize) -> &'static str {
    COLOURS[row % COLOURS.len()]
}

fn stroke(row: usize) -> String {
    let dashes = DASHES[row % DASHES.len()];
    format!(
        "fill=\"none\" stroke=\"{}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"",
        colour(row)
    )
}

struct Panel<'a> {
    index: usize,
    totals: &'a ByGivens,
    left: f64,
    fewest: usize,
    most: usize,
    /// The top of the scale is 10 to this power.
    decades: u32,
}

impl<'a> Panel<'a> {
    fn new(index: usize, totals: &'a ByGivens) -> Self {
        let means = totals.values().flatten().filter_map(|row| row.mean_efforts()[index]);
        let highest = means.fold(10.0, f64::max);
        Self {
            index,
            totals,
            left: MARGIN + index as f64 * (MARGIN + WIDTH),
            fewest: totals.keys().copied().min().unwrap_or(0),
            most: totals.keys().copied().max().unwrap_or(0),
            decades: highest.log10().ceil() as u32,
        }
    }

    fn x(&self, givens: usize) -> f64 {
        let places = (self.most - self.fewest + 1) as f64;
        self.left + WIDTH * ((givens - self.fewest) as f64 + 0.5) / places
    }

    /// Adding 1 gives 0 a place on the logarithmic scale.
    fn y(&self, effort: f64) -> f64 {
        let top = 10f64.powi(self.decades as i32);
        TOP + HEIGHT * (1.0 - effort.ln_1p() / top.ln_1p())
    }

    fn draw(&self, rows: usize, parts: &mut Vec<String>) {
        const MOST_TICKS: usize = 8;
        let Self { left, index, .. } = *self;
        let (name, _) = PANELS[index];
        parts.push(text(left, TOP - 14.0, " font-weight=\"bold\"", name));
        for effort in [0].into_iter().chain((0..=self.decades).map(|power| 10u64.pow(power))) {
            let y = self.y(effort as f64);
            parts.push(format!("<path d=\"M{left} {y:.1}h{WIDTH}\" stroke=\"#ddd\"/>"));
            parts.push(text(left - 6.0, y + 4.0, " text-anchor=\"end\"", &abridged(effort)));
        }
        let centred = " text-anchor=\"middle\"";
        let step = (self.most - self.fewest + 1).div_ceil(MOST_TICKS);
        for givens in (self.fewest..=self.most).step_by(step) {
            parts.push(text(self.x(givens), TOP + HEIGHT + 18.0, centred, &givens.to_string()));
        }
        parts.push(text(left + WIDTH / 2.0, TOP + HEIGHT + 36.0, centred, "givens"));

        for row in 0..rows {
            let mut points = Vec::new();
            for (&givens, totals) in self.totals {
                let Some(mean) = totals.get(row).and_then(|total| total.mean_efforts()[index])
                else {
                    continue;
                };
                let x = self.x(givens);
                let y = self.y(mean);
                points.push(format!("{x:.1},{y:.1}"));
                let colour = colour(row);
                parts.push(format!(
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"2.5\" fill=\"{colour}\"/>"
                ));
            }
            parts.push(format!("<polyline points=\"{}\" {}/>", points.join(" "), stroke(row)));
        }
    }
}

/// A power of ten, such as `100`, `10k` or `1M`.
fn abridged(number: u64) -> String {
    match number {
        1_000_000.. => format!("{}M", number / 1_000_000),
        1_000.. => format!("{}k", number / 1_000),
        _ => number.to_string(),
    }
}

//! Draws comparisons of encodings as an SVG bar chart.
//!
//! Each [`Comparison`] becomes a row of three bars, for the teaching solver's mean decisions,
//! conflicts and propagations per puzzle. Each of the three panels has its own scale. The constants
//! below are lengths in pixels.

use super::compare::Comparison;
use crate::draw::counted;

const LABELS: usize = 210;
const PANEL: usize = 210;
/// The length of the longest bar, which leaves room in the panel for its number.
const BAR: f64 = 135.0;
const ROW: usize = 26;
const TOP: usize = 62;

/// The title and the colour of each panel.
const PANELS: [(&str, &str); 3] =
    [("Decisions", "#1a5fb4"), ("Conflicts", "#b3261e"), ("Propagations", "#0b6e3a")];

impl Comparison {
    /// An SVG chart with a row for each comparison, and a panel each for decisions, conflicts and
    /// propagations per puzzle.
    pub fn chart(rows: &[Self]) -> String {
        let width = LABELS + 3 * PANEL;
        let bottom = TOP + ROW * rows.len();
        let text = |x: usize, y: usize, style: &str, text: &str| {
            format!("<text x=\"{x}\" y=\"{y}\"{style}>{text}</text>")
        };
        let puzzles = counted(rows.first().map_or(0, |row| row.puzzles as usize), "puzzle");
        let title = format!("Search for a first solution: the mean over {puzzles}");
        let mut parts = vec![text(12, 24, " font-size=\"16\" font-weight=\"bold\"", &title)];
        for (position, row) in rows.iter().enumerate() {
            let star = if row.unfinished > 0 { " *" } else { "" };
            let name = format!("{}, {}, {}{star}", row.encoding, row.at_most_one, row.search);
            parts.push(text(LABELS - 10, TOP + ROW * position + 14, " text-anchor=\"end\"", &name));
        }
        for (panel, (name, colour)) in PANELS.into_iter().enumerate() {
            let mean = |row: &Self| {
                let totals = [row.decisions, row.conflicts, row.propagations];
                totals[panel] as f64 / row.puzzles.max(1) as f64
            };
            let x = LABELS + PANEL * panel;
            let most = rows.iter().map(mean).fold(1.0, f64::max);
            parts.push(text(x, TOP - 10, " font-weight=\"bold\"", name));
            parts.push(format!("<path d=\"M{x} {}V{}\" stroke=\"#888\"/>", TOP - 3, bottom - 4));
            for (position, value) in rows.iter().map(mean).enumerate() {
                let y = TOP + ROW * position;
                let length = BAR * value / most;
                parts.push(format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{length:.1}\" height=\"19\" \
                     fill=\"{colour}\"/>"
                ));
                let decimals = if value < 100.0 { 1 } else { 0 };
                let figure = format!("{value:.decimals$}");
                parts.push(text(x + length as usize + 6, y + 14, "", &figure));
            }
        }
        if rows.iter().any(|row| row.unfinished > 0) {
            parts.push(text(
                12,
                bottom + 14,
                " fill=\"#555\"",
                "* Some searches were given up, so the true figures are higher.",
            ));
        }
        let height = bottom + 24;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
             width=\"{width}\" height=\"{height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
             <title>{title}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
            parts.join("\n")
        )
    }
}

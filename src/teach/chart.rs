//! Draws comparisons of encodings as an SVG bar chart.
//!
//! Each [`Comparison`] becomes a row of three bars, for the mean decisions, conflicts and
//! propagations per puzzle. Each of the three panels has its own scale. The constants below are
//! lengths in pixels.

use super::compare::Comparison;
use crate::draw::{counted, escape};

const LEAST_LABELS: f64 = 210.0;
/// More than most letters need.
const LETTER: f64 = 7.0;
const PANEL: f64 = 210.0;
/// The length of the longest bar, which leaves room in the panel for its number.
const BAR: f64 = 135.0;
const ROW: f64 = 26.0;
const TOP: f64 = 62.0;

/// The title and the colour of each panel.
pub(super) const PANELS: [(&str, &str); 3] =
    [("Decisions", "#1a5fb4"), ("Conflicts", "#b3261e"), ("Propagations", "#0b6e3a")];

impl Comparison {
    /// An SVG chart with a row for each comparison, and a panel each for decisions, conflicts and
    /// propagations per puzzle.
    pub fn chart(rows: &[Self]) -> String {
        let label_width = |row: &Self| LETTER * (row.label().chars().count() + 3) as f64;
        let labels = rows.iter().map(label_width).fold(LEAST_LABELS, f64::max);
        let top_of = |position: usize| TOP + ROW * position as f64;
        let bottom = top_of(rows.len());
        let mut parts = Vec::new();
        for (position, row) in rows.iter().enumerate() {
            let star = if row.unfinished > 0 { " *" } else { "" };
            let name = format!("{}{star}", row.label());
            parts.push(text(labels - 10.0, top_of(position) + 14.0, " text-anchor=\"end\"", &name));
        }
        for (panel, (name, colour)) in PANELS.into_iter().enumerate() {
            let means = Vec::from_iter(rows.iter().map(|row| row.mean_efforts()[panel]));
            let most = means.iter().flatten().copied().fold(1.0, f64::max);
            let x = labels + PANEL * panel as f64;
            parts.push(text(x, TOP - 10.0, " font-weight=\"bold\"", name));
            parts.push(format!(
                "<path d=\"M{x} {}V{}\" stroke=\"#888\"/>",
                TOP - 3.0,
                bottom - 4.0
            ));
            for (position, mean) in means.into_iter().enumerate() {
                let y = top_of(position);
                let Some(value) = mean else {
                    parts.push(text(x + 6.0, y + 14.0, " fill=\"#555\"", "not printed"));
                    continue;
                };
                let length = BAR * value / most;
                parts.push(format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{length:.1}\" height=\"19\" \
                     fill=\"{colour}\"/>"
                ));
                let decimals = if value < 100.0 { 1 } else { 0 };
                parts.push(text(x + length + 6.0, y + 14.0, "", &format!("{value:.decimals$}")));
            }
        }
        let puzzles = counted(rows.first().map_or(0, |row| row.puzzles as usize), "puzzle");
        let title = format!("Search for a first solution: the mean over {puzzles}");
        let has_star = rows.iter().any(|row| row.unfinished > 0);
        document(&title, [labels + 3.0 * PANEL, bottom], parts, has_star)
    }
}

pub(super) fn text(x: f64, y: f64, style: &str, text: &str) -> String {
    format!("<text x=\"{x:.0}\" y=\"{y:.0}\"{style}>{}</text>", escape(text))
}

/// The whole picture: the title, the parts, and below them what a star means.
pub(super) fn document(
    title: &str,
    [width, bottom]: [f64; 2],
    mut parts: Vec<String>,
    has_star: bool,
) -> String {
    parts.insert(0, text(12.0, 24.0, " font-size=\"16\" font-weight=\"bold\"", title));
    if has_star {
        let note = "* Some searches were given up, so the true figures are higher.";
        parts.push(text(12.0, bottom + 14.0, " fill=\"#555\"", note));
    }
    let height = bottom + 24.0;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" height=\"{height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <title>{title}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
        parts.join("\n")
    )
}

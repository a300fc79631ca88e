//! Writes a puzzle as a rules file.

use super::line::EXCEPT_MARKED;
use crate::{
    draw::exempts_marked,
    puzzle::{Cell, Clue, Puzzle, Rule, Shape, Symbols},
};

/// The version of a file that has a line of text, a board that is not one square, or a rule of that
/// version. Other files are written as version 1, which every release reads. No rules file has the
/// version 2, which changed only certificates.
pub const LATEST_VERSION: &str = "3";

impl Puzzle {
    /// The text of a rules file, which keeps everything about the puzzle.
    pub fn to_rules(&self, symbols: &Symbols) -> String {
        format!("satdoku {}\n{}", self.rules_file_version(), self.rules_below_header(symbols))
    }

    pub(in crate::format) fn rules_file_version(&self) -> &'static str {
        if self.format_version() >= 3 { LATEST_VERSION } else { "1" }
    }

    pub(in crate::format) fn rules_below_header(&self, symbols: &Symbols) -> String {
        let shape = self.shape();
        let mut below = self.rule_lines();
        // A reader needs to know the board before the rows make sense.
        let is_about_board =
            |line: &mut String| line.starts_with("size ") || line.starts_with("layout ");
        let mut lines = Vec::from_iter(below.extract_if(.., is_about_board));
        // Under a layout, the grids are classic ones unless the boxes are stated.
        let is_small_or_large = shape.grid_count() > 1 && shape.size() != Shape::CLASSIC.size();
        if is_small_or_large || !shape.is_usual() || !shape.has_boxes() {
            lines.push(format!("box {shape}"));
        }
        if let Some(alphabet) = symbols.alphabet(shape)
            && shape.has_usual_digits()
            && !b"123456789".starts_with(alphabet)
        {
            lines.push(format!("symbols {}", String::from_utf8_lossy(alphabet)));
        }
        let grid = self.frame(|cell| self.givens().spell(cell, symbols), |_, text| text);
        lines.push(grid.trim_end().to_owned());
        for (cell, digits) in self.marked_cells() {
            lines.push(Clue::Marks(cell, digits).to_string());
        }
        lines.extend(below);
        lines.join("\n") + "\n"
    }

    /// The lines that state the board, extra cells, the irregular regions and the variant rules.
    pub(in crate::format) fn rule_lines(&self) -> Vec<String> {
        let mut lines = self.frame_lines();
        lines.extend(self.region_lines());
        lines.extend(self.rules().iter().map(ToString::to_string));
        lines
    }

    fn region_lines(&self) -> Vec<String> {
        match self.irregular_regions() {
            None => Vec::new(),
            Some([]) => vec!["no-regions".to_owned()],
            Some(regions) => regions.iter().map(|cells| region_line(cells)).collect(),
        }
    }
}

/// The lines that make the puzzle out of its grid of givens, each with the cells that it is about.
///
/// They are meant to be edited. So a negative rule that exempts just the marked pairs says so, and
/// then follows the dots that a setter adds or removes.
pub fn clue_lines(puzzle: &Puzzle) -> Vec<(String, Vec<Cell>)> {
    let mut lines = Vec::new();
    for layer in puzzle.layers() {
        lines.push((layer.to_line(), Vec::new()));
    }
    let regions = puzzle.irregular_regions().unwrap_or_default();
    for (index, line) in puzzle.region_lines().into_iter().enumerate() {
        lines.push((line, regions.get(index).cloned().unwrap_or_default()));
    }
    for (cell, digits) in puzzle.marked_cells() {
        lines.push((Clue::Marks(cell, digits).to_string(), vec![cell]));
    }
    for rule in puzzle.rules() {
        let has_exceptions = rule.kind().is_negative() && !rule.cells().is_empty();
        if has_exceptions && exempts_marked(rule, puzzle.rules().iter()) {
            let bare = Rule::new(rule.kind().clone(), []);
            lines.push((format!("{bare} {EXCEPT_MARKED}"), Vec::new()));
        } else {
            lines.push((rule.to_string(), rule.named_cells().collect()));
        }
    }
    lines
}

fn region_line(cells: &[Cell]) -> String {
    let mut line = "region".to_owned();
    for cell in cells {
        line += &format!(" {cell}");
    }
    line
}

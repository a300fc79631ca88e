//! Writes a puzzle as a rules file.

use crate::puzzle::{Cell, Clue, Puzzle, Symbols};

impl Puzzle {
    /// The text of a rules file, which keeps everything about the puzzle.
    pub fn to_rules(&self, symbols: &Symbols) -> String {
        format!("satdoku 1\n{}", self.rules_below_header(symbols))
    }

    pub(in crate::format) fn rules_below_header(&self, symbols: &Symbols) -> String {
        let shape = self.shape();
        let mut lines = Vec::new();
        if !shape.is_usual() || !shape.has_boxes() {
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
        lines.extend(self.rule_lines());
        lines.join("\n") + "\n"
    }

    /// The lines that state other digits, extra cells, the irregular regions and the variant rules.
    pub(in crate::format) fn rule_lines(&self) -> Vec<String> {
        let mut lines = self.frame_lines();
        match self.irregular_regions() {
            None => {}
            Some([]) => lines.push("no-regions".to_owned()),
            Some(regions) => lines.extend(regions.iter().map(|cells| region_line(cells))),
        }
        lines.extend(self.rules().iter().map(ToString::to_string));
        lines
    }
}

fn region_line(cells: &[Cell]) -> String {
    let mut line = "region".to_owned();
    for cell in cells {
        line += &format!(" {cell}");
    }
    line
}

//! A whole puzzle in the rules format.

use crate::puzzle::{Cell, Clue, Puzzle, Symbols};

impl Puzzle {
    /// The text of a rules file, which keeps everything about the puzzle.
    pub fn to_rules(&self, symbols: &Symbols) -> String {
        let shape = self.shape();
        let mut lines = vec!["satdoku 1".to_owned()];
        if !shape.is_usual() || !shape.has_boxes() {
            lines.push(format!("box {shape}"));
        }
        if let Some(alphabet) = symbols.alphabet(shape).filter(|alphabet| !b"123456789".starts_with(alphabet)) {
            lines.push(format!("symbols {}", String::from_utf8_lossy(alphabet)));
        }
        lines.push(self.frame(|cell| self.givens().spell(cell, symbols), |_, text| text).trim_end().to_owned());
        lines.extend(self.marked_cells().map(|(cell, digits)| Clue::Marks(cell, digits).to_string()));
        lines.extend(self.rule_lines());
        lines.join("\n") + "\n"
    }

    /// The lines that state the irregular regions and the variant rules.
    pub(crate) fn rule_lines(&self) -> Vec<String> {
        let region = |cells: &Vec<Cell>| cells.iter().fold("region".to_owned(), |line, cell| format!("{line} {cell}"));
        let regions = match self.irregular_regions() {
            Some([]) => vec!["no-regions".to_owned()],
            regions => regions.unwrap_or_default().iter().map(region).collect(),
        };
        regions.into_iter().chain(self.rules().iter().map(ToString::to_string)).collect()
    }
}

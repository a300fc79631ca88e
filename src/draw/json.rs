//! A puzzle as JSON fields.

use serde_json::{Map, Value, json};

use crate::puzzle::{Digit, Puzzle};

impl Puzzle {
    /// The fields `size` and `puzzle`, and `box`, `candidates` and `rules` where they are not the default.
    pub fn to_json(&self) -> Map<String, Value> {
        let shape = self.shape();
        let mut fields = Map::new();
        fields.insert("size".into(), shape.size().into());
        if !shape.is_usual() || !shape.has_boxes() {
            fields.insert("box".into(), json!([shape.box_rows(), shape.box_columns()]));
        }
        fields.insert("puzzle".into(), self.givens().numbers().into());
        if self.marks().is_some() {
            let allowed = |cell| self.allowed(cell).iter().map(Digit::get).collect::<Value>();
            fields.insert("candidates".into(), shape.cells().map(allowed).collect());
        }
        if self.is_variant() {
            fields.insert("rules".into(), self.rule_lines().into());
        }
        fields
    }
}

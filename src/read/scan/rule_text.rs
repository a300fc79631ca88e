//! Collects the prose under a YAML key such as `rules:`.
//!
//! That prose may describe a variant, so it is kept for the first puzzle of the input. It runs from
//! the key to the first line of words that is indented no deeper than the key.

use std::mem;

use crate::format::beside;

/// Text beyond this many bytes is not kept. Far less is enough to withhold a verdict.
const LONGEST: usize = 1 << 20;

#[derive(Default)]
pub struct RuleText {
    text: String,
    /// The indentation of the key, for as long as more lines may stand under it.
    key_indent: Option<usize>,
}

impl RuleText {
    /// Keeps the line if it has the key, or stands under it.
    pub fn add(&mut self, line: &str) {
        if self.text.len() > LONGEST {
            return;
        }
        let indent = line.len() - line.trim_start_matches([' ', '-']).len();
        if let Some(after_key) = beside::rule_text(line) {
            self.key_indent = Some(indent);
            self.text.extend([after_key, "\n"]);
        } else if self.key_indent.is_some_and(|key_indent| indent > key_indent) {
            self.text.extend([line, "\n"]);
        } else {
            self.key_indent = None;
        }
    }

    pub fn take(&mut self) -> String {
        mem::take(&mut self.text)
    }
}

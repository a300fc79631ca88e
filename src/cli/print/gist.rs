//! What a result claims about a puzzle that was read only in part, as a sentence and as fields.

use satdoku::{Record, Verdict};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::cli::advice;

/// The CSV columns for a partial record, which come after all others.
pub const COLUMNS: [&str; 2] = ["applied_verdict", "unapplied"];

/// What a result claims, as far as an unapplied rule could overturn it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gist {
    /// This verdict, by the rules that were applied.
    Verdict(Verdict),
    /// The input's own solution is the only one by those rules. That is all that `solve` promises.
    StatedSolution,
    /// Something other than a verdict, such as the forced cells.
    Other,
    /// Nothing, since the puzzle is only shown.
    Nothing,
}

impl Gist {
    /// The verdict by the rules that were applied, if one was reached.
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Verdict(Verdict::Unknown) | Self::Other | Self::Nothing => None,
            Self::Verdict(verdict) => Some(verdict),
            Self::StatedSolution => Some(Verdict::Unique),
        }
    }

    /// A sentence such as "Unique by the rules applied. Not applied: ...".
    pub fn sentence(self, record: &Record) -> String {
        let opening = match self {
            Self::Verdict(Verdict::Unique) => "Unique by the rules applied.",
            Self::Verdict(Verdict::Multiple) => "Several solutions by the rules applied.",
            Self::Verdict(Verdict::None) => "No solution by the rules applied.",
            Self::StatedSolution => {
                "This is the stated solution, and the only one by the rules applied."
            }
            Self::Verdict(Verdict::Unknown) | Self::Other => "Worked out by the rules applied.",
            Self::Nothing => "The puzzle was read in part.",
        };
        format!("{opening} Not applied: {}", advice::unapplied(record))
    }

    /// The fields of a result, with `verdict` made `unknown` and `applied_verdict` after it.
    pub fn fields(self, result: impl Serialize) -> Map<String, Value> {
        let mut fields = Map::new();
        if self != Self::Nothing {
            fields.insert("verdict".to_owned(), Verdict::Unknown.name().into());
        }
        if let Some(applied) = self.verdict() {
            fields.insert(COLUMNS[0].to_owned(), applied.name().into());
        }
        if let Ok(Value::Object(own)) = serde_json::to_value(result) {
            fields.extend(own.into_iter().filter(|(name, _)| name != "verdict"));
        }
        fields
    }
}

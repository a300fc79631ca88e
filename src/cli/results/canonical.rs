//! Prints the result of `canonical`.

use satdoku::{Grid, Puzzle, Symbols};

use crate::cli::print::{Field, Heading, Outcome, Page};

/// A puzzle's canonical form. Copies that differ only in their symbols must print alike too, so it
/// is always written in the standard ones.
pub struct Canonical(pub Grid);

impl Outcome for Canonical {
    const HEADING: Heading = Heading::of(&["grid"]);

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        [Field::Text(self.0.to_string())]
    }

    fn json(&self, _: &Symbols) -> impl serde::Serialize {
        serde_json::json!({ "grid": self.0 })
    }

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        page.symbols = const { &Symbols::STANDARD };
        page.puzzle(&Puzzle::new(self.0.clone()));
    }
}

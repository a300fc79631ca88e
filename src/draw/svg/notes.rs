//! Draws the highlights that explain a hint: shaded cells, coloured candidates and arrows.
//!
//! The `hint` module describes them in [`Notes`]. This module adds them to the puzzle's picture,
//! and writes the caption and the legend of colours that go under it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::canvas::{CELL, Canvas, MarkLayout, Point};
use crate::puzzle::{Cell, Digit, Grid, Marks};

type Candidate = (Cell, Digit);

/// The digits and highlights that a picture adds to a puzzle.
#[derive(Debug)]
pub struct Notes {
    /// The digits that are drawn large.
    pub filled: Grid,
    /// The digits that are drawn small, in the other cells.
    pub marks: Marks,
    /// The cells that the step rests on.
    pub shaded: BTreeSet<Cell>,
    /// The candidates to highlight. A later entry is drawn over an earlier one.
    pub emphasised: Vec<(Candidate, Emphasis)>,
    /// The links of a chain.
    pub arrows: Vec<[Candidate; 2]>,
    /// What the picture shows.
    pub caption: String,
}

/// The part that a candidate plays in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Emphasis {
    /// The step places it.
    Placed,
    /// The step removes it.
    Removed,
    /// The argument needs the candidate, or makes it true along the way.
    True,
    /// The argument makes it false along the way.
    False,
}

impl Emphasis {
    /// Its SVG attributes. The four differ in shape or outline as well as in colour.
    fn style(self) -> &'static str {
        match self {
            Self::Placed => r##"fill="#8fe3a0" stroke="#157a2e""##,
            Self::Removed => r##"fill="#ffb3ab" stroke="#c01c28""##,
            Self::True => r##"fill="#a9d0ff" stroke="#1a5fb4""##,
            Self::False => r##"fill="white" stroke="#1a5fb4" stroke-dasharray="2 1.5""##,
        }
    }

    fn legend_entry(self) -> &'static str {
        match self {
            Self::Placed => "green square: placed",
            Self::Removed => "red square: removed",
            Self::True => "blue disc: one that the step relies on",
            Self::False => "dashed ring: would be false",
        }
    }
}

impl Notes {
    pub(super) fn shade(&self, canvas: &mut Canvas) {
        for &cell in &self.shaded {
            canvas.square(Point::of(cell), CELL, r##"fill="#fff4c9""##);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, layout: MarkLayout) {
        let radius = layout.pitch / 2.0;
        let at = |(cell, digit): Candidate| layout.at(cell, digit);
        for &[from, to] in &self.arrows {
            // An arrow within one cell would be too short to see.
            if from.0 == to.0 {
                continue;
            }
            let tail = at(from).towards(at(to), radius);
            let tip = at(to).towards(at(from), radius + 1.0);
            canvas.line([tail, tip], "#1a5fb4", 1.0, r#"opacity="0.7""#);
            canvas.arrowhead(tail, tip, "#1a5fb4");
        }
        for &(candidate, emphasis) in &self.emphasised {
            match emphasis {
                Emphasis::Placed | Emphasis::Removed => {
                    canvas.square(at(candidate), 2.0 * radius, emphasis.style())
                }
                Emphasis::True | Emphasis::False => {
                    canvas.circle(at(candidate), radius, emphasis.style())
                }
            }
        }
    }

    /// The caption, and a legend for the colours that are used.
    pub(super) fn lines(&self) -> Vec<String> {
        if self.emphasised.is_empty() {
            return self.caption.lines().map(str::to_owned).collect();
        }
        let used = BTreeSet::from_iter(self.emphasised.iter().map(|&(_, emphasis)| emphasis));
        let mut key = vec!["yellow: cells that the step rests on"];
        key.extend(used.into_iter().map(Emphasis::legend_entry));
        vec![self.caption.clone(), format!("({})", key.join("; "))]
    }
}

//! Tells an [`Audit`] as a report for the author of the formula.

use super::{Audit, Mark, Profile, Remark, Tally};
use crate::{
    draw::{counted, wrapped},
    encode::Numbering,
    puzzle::Symbols,
};

impl Audit {
    /// The verdict, each finding with its example, and what a correct formula is made of.
    /// `is_of_program` is whether this is the audit of a program, and not of a file.
    pub fn to_text(&self, is_of_program: bool) -> String {
        let mut text = format!("{}\n", self.verdict);
        if let Some(reading) = reading(self, is_of_program) {
            text += &wrapped("", &reading);
        }

        // Each example is shown once, below the first finding that it goes with.
        let mut accepted = self.accepts.as_ref();
        let mut rejected = self.rejects.as_ref();
        let symbols = &Symbols::NUMBERS;
        for finding in &self.findings {
            let label = match finding.kind {
                Mark::TooWeak => "Too weak",
                Mark::TooStrong => "Too strong",
                Mark::Failed => "Failed",
                _ => "Note",
            };
            text += "\n";
            text += &wrapped("", &format!("{label}: {}", finding.message));
            text += &test_case(finding);
            if finding.kind == Mark::TooWeak
                && let Some(marks) = accepted.take()
            {
                text += &format!("It accepts this:\n{}", marks.to_framed(symbols));
            }
            if finding.kind == Mark::TooStrong
                && let Some(grid) = rejected.take()
            {
                text += &format!("It rejects this solution:\n{}", grid.to_framed(symbols));
            }
        }
        if let Some(profile) = &self.profile {
            text += &describe(profile);
        }
        text
    }
}

/// What was audited, and how its variables were read.
fn reading(audit: &Audit, is_of_program: bool) -> Option<String> {
    let givens = audit.puzzle.as_ref().filter(|_| audit.size.is_some())?;
    let shape = givens.shape();
    let board = format!("a {} with {shape} boxes", shape.noun());
    let subject = if is_of_program {
        format!("Run on puzzles for {board}")
    } else {
        format!("Read as {board} and {}", counted(givens.filled_count(), "given"))
    };
    Some(match audit.numbering {
        None => format!("{subject}, numbered as in the map."),
        Some(Numbering::Dense) => format!("{subject}, numbered cell by cell without the gaps."),
        Some(formula) => {
            format!("{subject}, in which row r, column c and digit d are variable {formula}.")
        }
    })
}

/// The puzzle on which a program showed the fault.
fn test_case(finding: &Remark) -> String {
    let Some(givens) = &finding.puzzle else { return String::new() };
    if givens.filled().next().is_none() {
        return "The empty puzzle shows it.\n".to_owned();
    }
    format!("This puzzle shows it:\n{}\n", givens.to_line(&Symbols::STANDARD))
}

fn describe(profile: &Profile) -> String {
    let Profile { repeated, redundant, open_cells, .. } = profile;
    let mut text = match profile.encoding {
        Some(encoding) => format!("\nThis is the {encoding} encoding"),
        None => "\nThis is no textbook encoding".to_owned(),
    };
    if profile.auxiliary > 0 {
        text += &format!(", with {}", counted(profile.auxiliary, "auxiliary variable"));
    }
    text += &format!(". Its clauses:\n{}", table(&profile.families));
    text += &format!("Of those, {repeated} are repeats, and {redundant} more are redundant.\n");
    if !profile.propagation.is_empty() {
        text += &format!("\nOf {open_cells} open cells, unit propagation fills:\n");
        text += &table(&profile.propagation);
    }
    text
}

fn table(tallies: &[Tally]) -> String {
    tallies.iter().map(|Tally { name, count, .. }| format!("{count:>7}  {name}\n")).collect()
}

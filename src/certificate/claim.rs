//! The claim that a certificate makes: a puzzle, its verdict and its solutions.
//!
//! This module reads and writes the claim as `certificate.json`, and builds the formula that must
//! be unsatisfiable if the puzzle has no other solutions. The prover and the verifier both get
//! their formula from here.

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;

use crate::{
    encode::{Encoding, Formula, Meter, Strength, Style, encode},
    format::{json::PuzzleFields, one_line, text_lines},
    puzzle::{Digit, Grid, Puzzle, Symbols, Verdict},
    sat::{AtMostOne, Stop},
};

const FORMAT: &str = "satdoku certificate";
/// The highest format version. A certificate is written in the lowest that can express its claim.
pub(super) const VERSION: u64 = 3;

/// The encoding of a format version. The folders `tests/data/version-*` pin every clause of it.
fn style_of(version: u64) -> Style {
    let strength = if version <= 2 { Strength::DirectUpToVersion2 } else { Strength::Direct };
    Style { encoding: Encoding::Extended, at_most_one: AtMostOne::Pairwise, strength }
}

/// A puzzle, its verdict, and the solutions that go with the verdict. It serialises as
/// `certificate.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "Stored")]
#[non_exhaustive]
pub struct Claim {
    /// The puzzle. Pencil marks that allow a cell's given are left out.
    pub puzzle: Puzzle,
    /// Never [`Verdict::Unknown`].
    pub verdict: Verdict,
    /// One for a unique puzzle, two for one with several, and otherwise none.
    pub solutions: Vec<Grid>,
    /// For each solution, the digits of the [extra cells](Puzzle::extra_cells) that go with it.
    /// Empty if there are no such cells.
    pub extra_digits: Vec<Vec<Digit>>,
    /// The [parts of the input](crate::Record::unapplied) that were left out, and of which nothing
    /// is proved.
    pub unapplied: Vec<String>,
}

impl Claim {
    /// The puzzle as a rules file, with a line for each part that was left out.
    pub fn to_rules(&self) -> String {
        text_lines::rules_file(
            &self.puzzle,
            &Symbols::STANDARD,
            &Default::default(),
            &self.unapplied,
        )
    }

    /// The format version in which the claim is written.
    pub(super) fn version(&self) -> u64 {
        if self.unapplied.is_empty() { self.puzzle.format_version() } else { VERSION }
    }

    /// The puzzle's formula with the claimed solution blocked, which is unsatisfiable if there is
    /// no other. It is `None` for the verdict `multiple`, which the two solutions prove by
    /// themselves.
    pub(super) fn formula(&self, version: u64, meter: Meter) -> Result<Option<Formula>, Stop> {
        if self.verdict == Verdict::Multiple {
            return Ok(None);
        }
        let mut formula = encode(&self.puzzle, style_of(version), meter).whole()?;
        for solution in &self.solutions {
            formula.block(solution, self.puzzle.givens());
        }
        Ok(Some(formula))
    }

    /// What a stored claim of this version says, in rules with their current meanings.
    pub(super) fn spelt_out(&self, version: u64) -> Self {
        let mut claim = self.clone();
        if version <= 2 {
            claim.puzzle = self.puzzle.with_old_meanings_spelt_out();
        }
        claim.with_regions_spelt_out()
    }

    /// Makes the regions explicit on a grid without boxes. A version 1 certificate may take the
    /// rows of such a grid for its regions, and the puzzle that `verify` returns must say so.
    fn with_regions_spelt_out(mut self) -> Self {
        let uses_regions =
            self.puzzle.rules().iter().any(|rule| rule.kind().definition().uses_regions);
        if uses_regions && !self.puzzle.shape().has_boxes() {
            self.puzzle.set_regions(self.puzzle.regions()).expect("they are its own regions");
        }
        self
    }

    /// The claim after a round trip through JSON, which merges a cell's given with its marks and so
    /// changes the clauses. The proof must be of the formula that `verify` will build.
    pub(super) fn into_stored(self) -> Self {
        let Ok(text) = serde_json::to_string(&self) else { return self };
        Self::from_json(&text).unwrap_or(self)
    }

    pub(super) fn write_json(&self, out: impl io::Write) -> io::Result<()> {
        let mut serializer = serde_json::Serializer::with_formatter(out, FieldPerLine);
        self.serialize(&mut serializer)?;
        Ok(())
    }

    /// The format version, if the text is a certificate's.
    pub(super) fn version_of(text: &str) -> serde_json::Result<Option<u64>> {
        let fields: serde_json::Value = serde_json::from_str(text)?;
        if fields["format"] != FORMAT {
            return Ok(None);
        }
        Ok(fields["version"].as_u64())
    }

    /// Parses a claim strictly. Unlike the puzzle readers it guesses nothing, and refuses unknown
    /// or repeated fields.
    pub(super) fn from_json(text: &str) -> Result<Self, String> {
        let stored: Stored = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let puzzle = stored.puzzle.into_puzzle()?;
        let mut solutions = Vec::new();
        for values in &stored.solutions {
            let grid = Grid::from_values(puzzle.shape(), values);
            solutions.push(grid.map_err(|error| error.to_string())?);
        }
        let verdict = [Verdict::Unique, Verdict::Multiple, Verdict::None]
            .into_iter()
            .find(|verdict| verdict.name() == stored.verdict)
            .ok_or_else(|| format!("{:?} is not a verdict", stored.verdict))?;
        let mut extra_digits = Vec::new();
        for values in stored.extra_digits {
            let digits: Option<Vec<Digit>> = values.into_iter().map(Digit::of).collect();
            extra_digits.push(digits.ok_or("an extra digit is too high")?);
        }
        // These texts come from a stranger's file, and will be shown on a terminal.
        let unapplied = stored.unapplied.iter().map(|part| one_line(part)).collect();
        Ok(Self { puzzle, verdict, solutions, extra_digits, unapplied })
    }
}

/// The fields of `certificate.json`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: String,
    version: u64,
    verdict: String,
    #[serde(flatten)]
    puzzle: PuzzleFields,
    solutions: Vec<Vec<Option<u8>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extra_digits: Vec<Vec<u8>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unapplied: Vec<String>,
}

impl From<Claim> for Stored {
    fn from(claim: Claim) -> Self {
        let values_of = |digits: &Vec<Digit>| digits.iter().map(|digit| digit.get()).collect();
        Self {
            format: FORMAT.to_owned(),
            version: claim.version(),
            verdict: claim.verdict.to_string(),
            puzzle: PuzzleFields::of(&claim.puzzle),
            solutions: claim.solutions.iter().map(Grid::values).collect(),
            extra_digits: claim.extra_digits.iter().map(values_of).collect(),
            unapplied: claim.unapplied,
        }
    }
}

/// A layout of JSON that gives each field of an object a line, and keeps its arrays on that line.
struct FieldPerLine;

impl Formatter for FieldPerLine {
    fn begin_object_key<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(if is_first { b"\n  " } else { b",\n  " })
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b"\n}\n")
    }
}

//! The results of an audit, in the form that the library returns and that is written as JSON.
//!
//! An [`Audit`] has a verdict ([`Mark`]), counterexample grids, and a [`Remark`] for each finding.
//! For a correct formula it also has a [`Profile`], which describes the encoding.

use serde::{Serialize, Serializer};

use super::key::Key;
use crate::{
    encode::{Encoding, Numbering},
    format::Record,
    named::named,
    puzzle::{Cell, Grid, Marks, Rule},
    sat::{Stop, dimacs::DecodeError, listing::Unread},
};

named! {
    /// The verdict on a formula, or what one [`Remark`] shows.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Mark {
        /// Its models are exactly the solved grids.
        Correct = "correct",
        /// It has a model that is no solution.
        TooWeak = "too-weak",
        /// Some solution is no model of it.
        TooStrong = "too-strong",
        /// It is too weak and too strong.
        Both = "both",
        /// A program crashed, did not end, or printed no formula.
        Failed = "failed",
        /// Work stopped before any fault was found. [`Audit::stop`] says why.
        Unknown = "unknown",
        /// The text is no CNF, its numbering cannot be told, or the puzzle cannot test it.
        #[default]
        Invalid = "invalid",
    }
}

/// What the user can do about a file that is [`Mark::Invalid`]. Each front end has its own words
/// for that, such as the name of a flag or of a field in a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// If the file is a Sudoku, state its [shape](crate::Auditor::shape).
    StateShape,
    /// If the file is a Sudoku, state its [numbering](crate::Auditor::numbering) and its shape.
    StateNumberingAndShape,
    /// The file is a solver's output, so [decode](crate::Numbering::decode) it instead.
    Decode,
}

/// One finding, with the lines of the clauses that show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Remark {
    /// [`Mark::TooWeak`], [`Mark::TooStrong`], [`Mark::Failed`], or [`Mark::Correct`] for something
    /// that does no harm.
    pub kind: Mark,
    /// What is wrong, in Sudoku words.
    pub message: String,
    /// The lines of the file that it is about, in rising order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<usize>,
    /// The cells of its example, such as the two of a pair that should have been forbidden.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Cell>,
    /// The rule that extra clauses state, if they are those of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Rule>,
    /// For a program, the smallest test puzzle that shows the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Grid>,
    #[serde(skip)]
    pub(super) is_about_givens: bool,
}

impl Remark {
    /// A note. [`Audit::too_weak`] and [`Audit::too_strong`] make a fault of it.
    pub(super) fn new(message: String) -> Self {
        Self {
            kind: Mark::Correct,
            message,
            lines: Vec::new(),
            cells: Vec::new(),
            rule: None,
            puzzle: None,
            is_about_givens: false,
        }
    }

    pub(super) fn at(cells: Vec<Cell>, message: String) -> Self {
        Self { cells, ..Self::new(message) }
    }
}

/// What a correct formula is made of, and how much it infers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// The textbook encoding that states the same rules, if one does.
    pub encoding: Option<Encoding>,
    /// What kinds of clause there are, and how many of each.
    pub families: Vec<Tally>,
    /// How many auxiliary variables its rules use.
    pub auxiliary: usize,
    /// How many clauses repeat an earlier one.
    pub repeated: usize,
    /// How many clauses, repeats aside, go beyond the minimal encoding, or failing that the
    /// exact-cell one. It is 0 if the formula contains neither in full.
    pub redundant: usize,
    /// How many cells are empty in the puzzle on which propagation was tried. That is the file's
    /// own puzzle, or a sample if the file has no givens.
    pub open_cells: usize,
    /// How many of those cells unit propagation fills: first with the audited clauses, under the
    /// name `file`, and then with each of our encodings.
    pub propagation: Vec<Tally>,
}

/// A named count.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// What was counted.
    pub name: String,
    /// How many there are.
    pub count: usize,
}

/// The result of [`Auditor::audit`](crate::Auditor::audit). Its grids are in the numbering that it
/// names.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The size of the grid, unless the verdict is [`Mark::Invalid`] or work stopped first.
    pub size: Option<usize>,
    /// The rows and columns of a box.
    #[serde(rename = "box")]
    pub sides: Option<[usize; 2]>,
    /// How the candidates were taken to be numbered, unless a map said that.
    pub numbering: Option<Numbering>,
    /// The verdict.
    pub verdict: Mark,
    /// The verdict by the rules that were applied, if the puzzle was read only in part.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub applied_verdict: Option<Mark>,
    /// The [unapplied](Record::unapplied) parts of the puzzle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unapplied: Vec<String>,
    /// `false` if work stopped early, so that there may be more faults.
    pub complete: bool,
    /// Why work stopped early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// The givens in the file. For a program, the puzzle of its first fault.
    pub puzzle: Option<Grid>,
    /// The true candidates of a model that is no solution. A cell may have none, or several.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_candidates")]
    pub accepts: Option<Marks>,
    /// A solution that is no model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rejects: Option<Grid>,
    /// The faults, and omissions that do no harm. `accepts` belongs to the first finding that is
    /// too weak, and `rejects` to the first that is too strong.
    pub findings: Vec<Remark>,
    /// What a correct formula is made of.
    #[serde(flatten)]
    pub profile: Option<Profile>,
    /// Why the verdict is [`Mark::Invalid`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The line of the file at which that error lies, if it lies at one.
    #[serde(skip)]
    pub error_line: Option<usize>,
    /// What may get past that error.
    #[serde(skip)]
    pub remedy: Option<Remedy>,
    /// If the verdict depends on a numbering that the clauses leave open: the usual one, and then
    /// the one under which the file fits its puzzle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numberings: Vec<Numbering>,
    /// Mistakes in the DIMACS format, such as a wrong header.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

fn as_candidates<S: Serializer>(marks: &Option<Marks>, serializer: S) -> Result<S::Ok, S::Error> {
    let mut candidates = Vec::new();
    if let Some(marks) = marks {
        for cell in marks.shape().cells() {
            for digit in marks.get(cell) {
                candidates.push(format!("{cell}={}", digit.get()));
            }
        }
    }
    candidates.serialize(serializer)
}

impl Audit {
    /// Withholds the verdict if the puzzle's record is partial. The formula may rightly encode a
    /// rule that was not applied, or wrongly lack it.
    pub fn qualify(&mut self, record: &Record) {
        self.unapplied = record.unapplied().to_vec();
        if record.is_partial() && !matches!(self.verdict, Mark::Invalid | Mark::Unknown) {
            let parts = record.unapplied_in_brief();
            self.warnings
                .push(format!("{} by the rules applied. Not applied: {parts}", self.verdict));
            self.applied_verdict = Some(self.verdict);
            self.verdict = Mark::Unknown;
        }
    }

    /// The result for a file that could not be read, for this reason.
    pub fn invalid(error: String) -> Self {
        Self { error: Some(error), complete: true, ..Self::default() }
    }

    pub(super) fn new(key: &Key) -> Self {
        let shape = key.variables.shape();
        let sides = Some([shape.box_rows(), shape.box_columns()]);
        Self { size: Some(shape.size()), sides, numbering: key.numbering, ..Self::default() }
    }

    pub(super) fn has_fault(&self) -> bool {
        self.accepts.is_some() || self.rejects.is_some()
    }

    pub(super) fn too_weak(&mut self, accepted: Marks, remark: Remark) {
        self.accepts.get_or_insert(accepted);
        self.findings.push(Remark { kind: Mark::TooWeak, ..remark });
    }

    pub(super) fn too_strong(&mut self, rejected: Grid, mut remark: Remark) {
        self.rejects.get_or_insert(rejected);
        remark.lines.sort_unstable();
        remark.lines.dedup();
        self.findings.push(Remark { kind: Mark::TooStrong, ..remark });
    }

    /// The first finding of the same sort: as weak or as strong, and about the rules or the givens.
    pub(super) fn finding_like(&self, other: &Remark) -> Option<&Remark> {
        let sort = |remark: &Remark| (remark.kind, remark.is_about_givens);
        self.findings.iter().find(|remark| sort(remark) == sort(other))
    }

    /// Takes over another audit's finding of this sort, which it made on `puzzle`.
    pub(super) fn adopt(&mut self, other: &Self, sort: &Remark, puzzle: &Grid) {
        let Some(remark) = other.finding_like(sort) else { return };
        let remark = Remark { puzzle: Some(puzzle.clone()), ..remark.clone() };
        match (remark.kind, &other.accepts, &other.rejects) {
            (Mark::TooWeak, Some(accepted), _) => self.too_weak(accepted.clone(), remark),
            (Mark::TooStrong, _, Some(rejected)) => self.too_strong(rejected.clone(), remark),
            _ => self.findings.push(remark),
        }
    }

    /// Sets the verdict from the findings. `stop` says why the search for them ended early.
    pub(super) fn conclude(&mut self, stop: Option<Stop>) {
        self.complete = stop.is_none();
        self.stop = stop;
        let has_failed = self.findings.iter().any(|remark| remark.kind == Mark::Failed);
        self.verdict = match (&self.accepts, &self.rejects) {
            _ if has_failed => Mark::Failed,
            (Some(_), Some(_)) => Mark::Both,
            (Some(_), None) => Mark::TooWeak,
            (None, Some(_)) => Mark::TooStrong,
            (None, None) if self.complete => Mark::Correct,
            (None, None) => Mark::Unknown,
        };
    }
}

/// Why an audit ends without a verdict on the formula.
pub(super) enum Halt {
    Invalid(String),
    /// The text is no DIMACS.
    Damaged(DecodeError),
    /// The file is invalid as it was read, but the user may be able to help that.
    Remediable(String, Remedy),
    /// The `subject`, a plural noun, is right under the other numbering and wrong under the usual.
    Ambiguous {
        subject: &'static str,
        usual: Numbering,
        other: Numbering,
    },
    Stopped(Stop),
}

impl From<String> for Halt {
    fn from(problem: String) -> Self {
        Self::Invalid(problem)
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TooLarge => Self::Invalid(stop.to_string()),
            _ => Self::Stopped(stop),
        }
    }
}

impl From<Unread> for Halt {
    fn from(unread: Unread) -> Self {
        match unread {
            Unread::Damaged(error) => Self::Damaged(error),
            Unread::SolverOutput { line } => {
                let problem = "this is a solver's output, not a formula".to_owned();
                let error = DecodeError { line: Some(line), problem };
                Self::Remediable(error.to_string(), Remedy::Decode)
            }
            Unread::Stopped(stop) => stop.into(),
        }
    }
}

impl From<Halt> for Audit {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Invalid(problem) => Self::invalid(problem),
            Halt::Damaged(error) => {
                Self { error_line: error.line, ..Self::invalid(error.to_string()) }
            }
            Halt::Remediable(problem, remedy) => {
                Self { remedy: Some(remedy), ..Self::invalid(problem) }
            }
            Halt::Stopped(stop) => {
                Self { verdict: Mark::Unknown, stop: Some(stop), ..Self::default() }
            }
            Halt::Ambiguous { subject, usual, other } => {
                let problem = format!(
                    "the numbering is ambiguous: the {subject} fit under {other}, but not under \
                     the more usual {usual}; either the file is numbered that way, or it has the \
                     puzzle transposed or turned, so state the numbering that was meant"
                );
                Self { numberings: vec![usual, other], ..Self::invalid(problem) }
            }
        }
    }
}

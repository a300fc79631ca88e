//! Keeps track of the parts of a record that could be rules, and did not become any.
//!
//! Such a part may be a sentence of rule text, a drawing, a field or a title. A verdict that
//! ignored it would be about another puzzle. So every reader reports what it could not apply, and
//! every command asks the record before it gives a verdict.
//!
//! Readers only collect the parts. [`Draft::conclude_all`] settles them once the caller's own rules
//! are added, because `Sudoku X` above a grid is no doubt if the caller adds `diagonal`.

use std::collections::HashSet;

use super::{
    Draft, Problem, ReadError, Record, Remedy, Warning, beside, prose,
    record::{Doubt, Unapplied, one_line},
};
use crate::{
    draw::Caption,
    puzzle::{Puzzle, Verdict},
};

impl Doubt {
    /// The text of the unapplied part, or `None` if the puzzle's rules account for it.
    fn into_part(self, puzzle: &Puzzle) -> Option<String> {
        match self {
            Self::Sentence(sentence) if prose::is_known(&sentence, puzzle) => None,
            Self::Title(title) if prose::names_other_variant(&title, puzzle) => {
                Some(format!("the title \"{title}\""))
            }
            Self::Title(_) => None,
            // Regions of the puzzle's own replace the boxes, whichever way those lie.
            Self::Boxes if puzzle.irregular_regions().is_some() => None,
            Self::Boxes => {
                let usual = puzzle.shape();
                let turned = usual.turned();
                Some(format!("{turned} boxes, which the givens fit; they clash in {usual} boxes"))
            }
            Self::Sentence(text) | Self::Possible(text) | Self::Certain(text) => Some(text),
        }
    }
}

impl Draft {
    fn doubt(&mut self, doubt: Doubt) {
        self.notes().unapplied.doubts.push(doubt);
    }

    /// Reports something that may be a rule. The text says what it is, as in `drawings (2 lines)`.
    pub(crate) fn leave_unapplied(&mut self, part: impl Into<String>) {
        self.doubt(Doubt::Possible(part.into()));
    }

    /// Reports that the boxes may lie the other way round.
    pub(crate) fn doubt_boxes(&mut self) {
        self.doubt(Doubt::Boxes);
    }

    /// Reports a rule that could not be read. The record becomes a bad one unless the caller
    /// vouches.
    pub(super) fn leave_out(&mut self, problem: String) {
        self.doubt(Doubt::Certain(problem));
    }

    /// Reports each sentence of a rule text that is no known wording of the puzzle's rules.
    pub(crate) fn weigh_rule_text(&mut self, text: &str) {
        let Ok(puzzle) = self.puzzle() else { return };
        for sentence in prose::unread_sentences(text, puzzle) {
            self.doubt(Doubt::Sentence(sentence.to_owned()));
        }
    }

    /// Reports what could bear on the rules in free text, such as a line above the grid or a
    /// prompt.
    pub(crate) fn weigh_remark(&mut self, text: &str) {
        for line in text.lines() {
            if let Some(rule_text) = prose::after_rules_heading(line) {
                self.weigh_rule_text(rule_text);
                continue;
            }
            for sentence in prose::sentences(line) {
                if !prose::is_suspect(sentence) {
                    continue;
                }
                if prose::reads_as_rule(sentence) {
                    self.doubt(Doubt::Sentence(sentence.to_owned()));
                } else {
                    self.doubt(Doubt::Title(sentence.to_owned()));
                }
            }
        }
    }

    /// Whether a reader has reported anything that is yet to be settled.
    pub(crate) fn has_doubts(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| !notes.unapplied.doubts.is_empty())
    }

    /// Turns drafts into records. `is_vouched` is whether the caller vouches that unapplied parts
    /// do not matter.
    pub fn conclude_all(mut drafts: Vec<Self>, is_vouched: bool) -> Vec<Record> {
        for draft in &mut drafts {
            if draft.0.notes.is_some() {
                draft.settle_doubts(is_vouched);
            }
        }
        // A draft is laid out as a record is, so this reuses the list's memory.
        drafts.into_iter().map(|draft| draft.0).collect()
    }

    /// Turns what the readers reported into the list of unapplied parts.
    fn settle_doubts(&mut self, is_vouched: bool) {
        if let Some(title) = self.title()
            && prose::is_suspect(title)
        {
            self.doubt(Doubt::Title(title.to_owned()));
        }
        if !self.has_doubts() {
            return;
        }
        let doubts = std::mem::take(&mut self.notes().unapplied.doubts);
        let certain = doubts.iter().find(|doubt| matches!(doubt, Doubt::Certain(_)));
        if !is_vouched && let Some(Doubt::Certain(problem)) = certain {
            let refusal = format!("{problem}, and a verdict without it could be wrong");
            let error = ReadError::of_record(self.line(), refusal).with(Remedy::IgnoreUnknown);
            self.amend(|_| Err(error));
            return;
        }

        let Ok(puzzle) = self.puzzle() else { return };
        let mut parts = Vec::new();
        let mut remedies = Vec::new();
        let mut seen = HashSet::new();
        for doubt in doubts {
            let is_about_boxes = doubt == Doubt::Boxes;
            let Some(part) = doubt.into_part(puzzle) else { continue };
            if is_about_boxes {
                remedies.push(Remedy::TurnTheBoxes(puzzle.shape().turned()));
            }
            let part = one_line(&part);
            if !part.is_empty() && seen.insert(part.clone()) {
                parts.push(part);
            }
        }
        if parts.is_empty() {
            return;
        }
        self.notes().unapplied = Unapplied { doubts: Vec::new(), parts, is_vouched };
        let opening = if is_vouched {
            "this was left out, so the whole puzzle's solutions may be fewer or none, or others"
        } else {
            "not applied"
        };
        self.warn(Problem { text: format!("{opening}: {}", self.unapplied_in_brief()), remedies });
    }
}

impl Record {
    /// The parts of the input that could be rules and were not applied, such as a sentence of rule
    /// text or a drawing. [`Record::puzzle`] lacks them.
    #[inline]
    pub fn unapplied(&self) -> &[String] {
        self.notes.as_ref().map_or(&[], |notes| &notes.unapplied.parts)
    }

    /// Whether there are [unapplied](Record::unapplied) parts, and the caller has not vouched for
    /// them with [`ignore_unknown`](crate::ReadOptions::ignore_unknown).
    #[inline]
    pub fn is_partial(&self) -> bool {
        let Some(notes) = &self.notes else { return false };
        !notes.unapplied.parts.is_empty() && !notes.unapplied.is_vouched
    }

    /// The verdict on the whole puzzle, given the verdict by the rules that were applied.
    ///
    /// Not even "no solution" carries over, since rule text can change what a clue means.
    #[inline]
    pub fn whole_verdict(&self, applied: Verdict) -> Verdict {
        if self.is_partial() { Verdict::Unknown } else { applied }
    }

    /// Whether the record has unapplied parts, or rule text or a field in which the records after
    /// it may.
    pub fn could_be_partial(&self) -> bool {
        let notes = self.notes.as_ref();
        let has_unread_text =
            notes.is_some_and(|notes| notes.has_unread_parts && notes.position.is_none());
        !self.unapplied().is_empty()
            || has_unread_text
            || self.columns().iter().any(|(name, _)| beside::may_state_rules(name))
    }

    /// A comment line for each unapplied part, to head the puzzle's DIMACS file.
    pub fn unapplied_as_dimacs_comments(&self) -> String {
        self.unapplied().iter().map(|part| format!("c not applied: {part}\n")).collect()
    }

    /// What a picture of the puzzle says besides its rules.
    pub fn caption(&self) -> Caption<'_> {
        Caption { title: self.title(), unapplied: self.unapplied() }
    }

    /// The warnings, apart from the one that says that the record is partial.
    #[inline]
    pub fn other_warnings(&self) -> &[Warning] {
        let warnings = self.warnings();
        &warnings[..warnings.len() - usize::from(self.is_partial())]
    }

    /// The first few unapplied parts, short enough for a message, with a full stop at the end.
    pub fn unapplied_in_brief(&self) -> String {
        const MOST_PARTS: usize = 3;
        const MOST_CHARACTERS: usize = 100;
        let abridged = |part: &String| match part.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}[...]", &part[..end]),
            None => part.trim_end_matches(['.', ';', ',']).to_owned(),
        };
        let mut shown: Vec<String> =
            self.unapplied().iter().take(MOST_PARTS).map(abridged).collect();
        if self.unapplied().len() > MOST_PARTS {
            shown.push(format!("and {} more", self.unapplied().len() - MOST_PARTS));
        }
        shown.join("; ") + "."
    }
}

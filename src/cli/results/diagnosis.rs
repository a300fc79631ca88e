//! Prints the result of `diagnose`: the grid with the cells that matter in brackets, and a few
//! sentences below it.

use satdoku::{
    Clue, Grid, Puzzle, Stop, Symbols,
    internal::hanging,
    report::{Diagnosis, Explanation, Finding, Sentence},
};
use serde::Serialize;

use crate::cli::{
    advice,
    message::{RED, styled},
    print::{Field, Format, Gist, Heading, Outcome, Page},
    status::Status,
};

/// A diagnosis, with the attempt that it judges, if there was one.
pub struct Diagnosed<'a> {
    pub diagnosis: Diagnosis,
    pub attempt: Option<&'a Puzzle>,
}

impl Diagnosed<'_> {
    fn wrong_entries(&self) -> &[Clue] {
        match &self.diagnosis.mistakes {
            Some(Ok(wrong)) => wrong,
            _ => &[],
        }
    }
}

impl Outcome for Diagnosed<'_> {
    const HEADING: Heading = Heading {
        later: 1,
        names: &[
            "verdict",
            "reason",
            "conflict",
            "remove",
            "suspects",
            "open_cells",
            "single_fixes",
            "add",
            "redundant",
            "level",
            "wrong_entries",
            "complete",
            "clue_fixes",
        ],
    };
    const TELLS_OF_UNAPPLIED: bool = true;

    fn fields(&self, symbols: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        let list = |clues: &[Clue]| spelt(clues, symbols);
        // Each kind of finding has columns of its own, which stay empty for the others.
        let mut unsolvable = [const { Field::Absent }; 4];
        let mut ambiguous = [const { Field::Absent }; 3];
        let mut proper = [const { Field::Absent }; 2];
        let mut offered = Field::Absent;
        match &self.diagnosis.finding {
            Finding::Unsolvable { reason, conflict, remove, suspects, .. } => {
                let reason = reason.as_ref().map(|reason| reason.describe(symbols));
                let reason = reason.map_or(Field::Absent, Field::Text);
                unsolvable = [reason, list(conflict), list(remove), list(suspects)];
            }
            Finding::Ambiguous { open_cells, single_fixes, clue_fixes, add, .. } => {
                offered = clue_fixes.as_deref().map_or(Field::Absent, list);
                ambiguous = [Field::joined(open_cells, "; "), list(single_fixes), list(add)];
            }
            Finding::Proper { redundant, level, .. } => {
                let level = level.map_or(Field::Absent, |level| Field::Word(level.name()));
                proper = [list(redundant), level];
            }
            Finding::Unknown => {}
        }
        let mut fields = vec![Field::Word(self.diagnosis.answer.verdict().name())];
        fields.extend(unsolvable);
        fields.extend(ambiguous);
        fields.extend(proper);
        fields.push(list(self.wrong_entries()));
        fields.push(Field::Flag(self.diagnosis.stop.is_none()));
        fields.push(offered);
        fields
    }

    fn json(&self, symbols: &Symbols) -> impl Serialize {
        self.diagnosis.to_fields(symbols)
    }

    fn stop(&self) -> Option<&Stop> {
        self.diagnosis.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.diagnosis.answer.verdict())
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        page.raise(Status::unless_unique(self.diagnosis.answer.verdict()));
        if !self.wrong_entries().is_empty() {
            page.raise(Status::Negative);
        }
        if let Some(stop) = self.stop() {
            page.stopped(stop, "so a list may lack members, and a set may not be the smallest");
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.totals.is_lossy = true;
        let finding = self.diagnosis.explain(puzzle, page.symbols, page.is_partial());
        let mut parts = vec![(puzzle.givens(), finding)];
        if let (Some(attempt), Some(mistakes)) = (self.attempt, &self.diagnosis.mistakes) {
            let told = Explanation::of_mistakes(mistakes.as_deref(), page.symbols);
            parts.push((attempt.givens(), told));
        }

        if page.format() == Format::Line {
            let verdict = page.whole_verdict(self.diagnosis.answer.verdict());
            let sentences = parts.iter().flat_map(|(_, told)| &told.sentences);
            let sentences: Vec<String> = sentences.map(on_one_line).collect();
            page.line(&format!("{verdict}\t{}", sentences.join(" ")));
            return;
        }
        for (position, (grid, told)) in parts.iter().enumerate() {
            if position > 0 {
                page.write("\n");
            }
            tell(page, puzzle, grid, told);
        }
        if let Some(record) = page.record.filter(|record| record.is_partial()) {
            page.write(&hanging(&format!("Not applied: {}", advice::unapplied(record))));
        }
    }
}

/// Clues as one field of CSV.
pub fn spelt<'a>(clues: &[Clue], symbols: &Symbols) -> Field<'a> {
    Field::joined(clues.iter().map(|clue| symbols.spell_clue(clue)), "; ")
}

/// A sentence without the line breaks between its clues.
pub fn on_one_line(sentence: &Sentence) -> String {
    advised(sentence).replace("\n ", "")
}

fn advised(sentence: &Sentence) -> String {
    if !sentence.calls_for_rating {
        return sentence.text.clone();
    }
    let text = sentence.text.trim_end_matches('.');
    format!("{text}; `satdoku rate` tells how hard it is for a person.")
}

/// Writes the grid with the explanation's cells in brackets, and then its sentences.
fn tell(page: &mut Page<'_>, puzzle: &Puzzle, grid: &Grid, told: &Explanation) {
    let text = |cell| {
        let digit = grid.spell(cell, page.symbols);
        if told.cells.is_empty() {
            digit
        } else if told.cells.contains(&cell) {
            format!("[{digit}]")
        } else {
            format!("{digit} ")
        }
    };
    let colour = |cell, text: String| {
        styled(RED, &text, page.layout.has_colour && told.cells.contains(&cell))
    };
    let framed = puzzle.frame(text, colour);
    page.write(&framed);
    for sentence in &told.sentences {
        for line in advised(sentence).lines() {
            page.write(&hanging(line));
        }
    }
}

//! Puts a diagnosis into words for a person.
//!
//! A [`Finding`] goes in. Out come a few sentences, and the grid with the cells that they concern
//! in brackets.

use crate::{
    draw::{counted, hanging},
    puzzle::{Cell, Clue, Grid, Puzzle, Symbols, Verdict},
    report::advice,
    report::{
        Format,
        message::{RED, styled},
        page::Page,
    },
    setter::Finding,
    solve::Level,
};

pub fn tell(page: &mut Page<'_>, puzzle: &Puzzle, verdict: Verdict, parts: Vec<(&Grid, Told)>) {
    if page.format() == Format::Line {
        let sentences: Vec<String> =
            parts.into_iter().flat_map(|(_, told)| told.sentences).collect();
        return page.line(&format!(
            "{}\t{}",
            page.whole_verdict(verdict),
            sentences.join(" ").replace("\n ", "")
        ));
    }
    for (position, (grid, Told { marked, sentences })) in parts.iter().enumerate() {
        page.out.extend((position > 0).then_some(b'\n'));
        let text = |cell| match (grid.spell(cell, page.symbols), marked.contains(&cell)) {
            (text, _) if marked.is_empty() => text,
            (text, true) => format!("[{text}]"),
            (text, false) => format!("{text} "),
        };
        let framed = puzzle.frame(text, |cell, text| {
            styled(RED, &text, page.layout.has_colour && marked.contains(&cell))
        });
        page.out.extend(framed.bytes());
        for line in sentences.iter().flat_map(|sentence| sentence.lines()) {
            page.out.extend(hanging(line).bytes());
        }
    }
    if let Some(record) = page.record.filter(|record| record.is_partial()) {
        page.out.extend(hanging(&format!("Not applied: {}", advice::unapplied(record))).bytes());
    }
}

fn noun_for(clues: &[Clue]) -> &'static str {
    if clues.iter().all(|clue| matches!(clue, Clue::Given(..))) { "given" } else { "clue" }
}

pub struct Told {
    marked: Vec<Cell>,
    pub sentences: Vec<String>,
}

pub struct Words<'a> {
    symbols: &'a Symbols,
    complete: bool,
    noun: &'static str,
    has_rules: bool,
    /// What follows each verdict, if the puzzle was read only in part.
    proviso: &'static str,
}

impl<'a> Words<'a> {
    pub fn new(puzzle: &Puzzle, symbols: &'a Symbols, complete: bool, is_partial: bool) -> Self {
        let proviso = if is_partial { " by the rules applied" } else { "" };
        Self {
            symbols,
            complete,
            noun: noun_for(&puzzle.clues()),
            has_rules: !puzzle.rules().is_empty(),
            proviso,
        }
    }

    /// Lists clues after a colon. Givens stay on the same line. Other clues can be long, so each
    /// gets its own.
    fn list(&self, clues: &[Clue]) -> String {
        let names: Vec<String> = clues.iter().map(|clue| self.symbols.spell_clue(clue)).collect();
        if noun_for(clues) == "given" {
            format!(" {}.", names.join(", "))
        } else {
            format!("\n  {}", names.join(";\n  ")) + "."
        }
    }

    pub fn finding(&self, finding: &Finding) -> Told {
        let cells_of = |clues: &[Clue]| clues.iter().flat_map(Clue::cells).copied().collect();
        let noun = self.noun;
        let so_far = if self.complete { "" } else { " found so far" };
        let mut sentences = Vec::new();
        let mut say = |sentence: String| sentences.push(sentence);
        let marked = match finding {
            Finding::Unsolvable { conflict, reason, remove, suspects, .. } => {
                let reason =
                    reason.as_ref().map(|reason| format!(": {}", reason.describe(self.symbols)));
                say(format!("No solution{}{}.", self.proviso, reason.unwrap_or_default()));
                match conflict.len() {
                    0 => say("The regions cannot be filled, whatever the clues.".to_owned()),
                    1 => say(format!("This {noun} cannot hold:{}", self.list(conflict))),
                    count => say(format!(
                        "These {} conflict:{}",
                        counted(count, noun),
                        self.list(conflict)
                    )),
                }
                if !suspects.is_empty() {
                    say(format!(
                        "Removing one {noun} is enough. The suspects{so_far}:{}",
                        self.list(suspects)
                    ));
                } else if !remove.is_empty() {
                    let count = remove.len();
                    let such = self.list(remove);
                    say(format!(
                        "The fewest {noun}s to remove{so_far} are {count}, such as:{such}"
                    ));
                }
                cells_of(conflict)
            }
            Finding::Ambiguous { open_cells, single_fixes, add, .. } => {
                let at_least = if self.complete { "" } else { "at least " };
                say(format!(
                    "Several solutions{}. They differ in {at_least}{} cells.",
                    self.proviso,
                    open_cells.len()
                ));
                if !single_fixes.is_empty() {
                    say(format!(
                        "Each of these givens{so_far} would alone make it unique:{}",
                        self.list(single_fixes)
                    ));
                } else if !add.is_empty() {
                    say(format!(
                        "No single given makes it unique, but these {} do:{}",
                        add.len(),
                        self.list(add)
                    ));
                }
                open_cells.clone()
            }
            Finding::Proper { redundant, level, .. } => {
                say(format!("Unique{}.", self.proviso));
                level.inspect(|&level| {
                    say(format!(
                        "The weakest level that solves it is {level}: {}.",
                        meaning(level, self.has_rules)
                    ))
                });
                let list = self.list(redundant);
                match redundant.len() {
                    0 if self.complete => say(format!("It is minimal: every {noun} is needed.")),
                    0 => {}
                    1 => say(format!("This {noun} is redundant:{list}")),
                    count => say(format!(
                        "Each of these {count} {noun}s{so_far} is redundant on its own:{list}"
                    )),
                }
                cells_of(redundant)
            }
            Finding::Unknown => {
                say("Unknown: the search ended before a verdict.".to_owned());
                Vec::new()
            }
        };
        Told { marked, sentences }
    }

    pub fn attempt(&self, wrong: Option<&[Clue]>, timed_out: bool) -> Told {
        let sentence = match wrong {
            None if timed_out => "The search ended before the attempt was judged.".to_owned(),
            None => "The attempt cannot be judged, as the puzzle has no solution.".to_owned(),
            Some([]) => "No entry of the attempt is wrong.".to_owned(),
            Some(wrong) if noun_for(wrong) == "given" => {
                format!("Wrong in the attempt:{}", self.list(wrong))
            }
            Some(wrong) => {
                format!(
                    "Wrong in the attempt, where pencil marks lack the right digit:{}",
                    self.list(wrong)
                )
            }
        };
        Told {
            marked: wrong.into_iter().flatten().flat_map(Clue::cells).copied().collect(),
            sentences: vec![sentence],
        }
    }
}

fn meaning(level: Level, has_rules: bool) -> &'static str {
    match level {
        // The clauses of variant rules, and of the sums derived from them, propagate far more than
        // singles.
        Level::Naked | Level::Singles | Level::Locked if has_rules => {
            "unit propagation is enough, though on the clauses of variant rules that can be much more than singles; \
             `satdoku rate` tells how hard it is for a person"
        }
        Level::Naked => "naked singles are enough",
        Level::Singles => "it needs hidden singles",
        Level::Locked => "it needs locked candidates",
        Level::Probing => "it needs candidates to be tried",
        Level::Exact => "it needs search",
    }
}

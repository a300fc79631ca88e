//! A diagnosis as a marked grid and plain sentences.

use anstyle::{AnsiColor, Style};
use satdoku::{Cell, Clue, Diagnosis, Finding, Grid, Level, Puzzle, Symbols};

use super::Attempt;
use crate::report::{Entry, Format, Page, counted};

const MARKED: Style = AnsiColor::Red.on_default().bold();
const WIDTH: usize = 80;

pub fn tell(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, diagnosis: &Diagnosis, attempt: Option<&Attempt>) {
    let words = Words { symbols: entry.symbols, complete: diagnosis.complete, noun: noun_for(&puzzle.clues()) };
    let mut parts = vec![(puzzle.givens(), words.finding(&diagnosis.finding))];
    parts.extend(attempt.map(|attempt| (&attempt.grid, words.attempt(attempt))));
    if page.format() == Format::Line {
        let sentences: Vec<String> = parts.into_iter().flat_map(|(_, told)| told.sentences).collect();
        return page.line(&format!("{}\t{}", diagnosis.answer.verdict(), sentences.join(" ").replace("\n ", "")));
    }
    for (position, (grid, told)) in parts.iter().enumerate() {
        if position > 0 {
            page.line("");
        }
        draw(page, entry, puzzle, grid, &told.marked);
        told.sentences.iter().flat_map(|sentence| sentence.lines()).for_each(|line| wrap(page, line));
    }
}

fn draw(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, grid: &Grid, marked: &[Cell]) {
    let text = |cell| match (grid.spell(cell, entry.symbols), marked.contains(&cell)) {
        (text, _) if marked.is_empty() => text,
        (text, true) => format!("[{text}]"),
        (text, false) => format!("{text} "),
    };
    let framed = puzzle.frame(text, |cell, text| if marked.contains(&cell) { page.styled(MARKED, text) } else { text });
    page.out.extend(framed.bytes());
}

fn wrap(page: &mut Page<'_>, text: &str) {
    let mut rest = text;
    while rest.len() > WIDTH
        && let Some(space) = rest[..WIDTH - 4].rfind(' ').filter(|&space| space > 4)
    {
        page.line(&format!("{}{}", if rest.len() < text.len() { "    " } else { "" }, &rest[..space]));
        rest = &rest[space + 1..];
    }
    page.line(&format!("{}{rest}", if rest.len() < text.len() { "    " } else { "" }));
}

fn noun_for(clues: &[Clue]) -> &'static str {
    if clues.iter().all(|clue| matches!(clue, Clue::Given(..))) { "given" } else { "clue" }
}

struct Told {
    marked: Vec<Cell>,
    sentences: Vec<String>,
}

struct Words<'a> {
    symbols: &'a Symbols,
    complete: bool,
    noun: &'static str,
}

impl Words<'_> {
    /// Givens follow on the line; rules are long, and get a line each.
    fn list(&self, clues: &[Clue]) -> String {
        let names: Vec<String> = clues.iter().map(|clue| self.symbols.spell_clue(clue)).collect();
        if noun_for(clues) == "given" {
            format!(" {}.", names.join(", "))
        } else {
            format!("\n  {}", names.join(";\n  ")) + "."
        }
    }

    fn finding(&self, finding: &Finding) -> Told {
        let cells_of = |clues: &[Clue]| clues.iter().flat_map(Clue::cells).copied().collect();
        let (noun, so_far) = (self.noun, if self.complete { "" } else { " found so far" });
        let mut sentences = Vec::new();
        let mut say = |sentence: String| sentences.push(sentence);
        let marked = match finding {
            Finding::Unsolvable { conflict, reason, remove, suspects, .. } => {
                let reason = reason.as_ref().map(|reason| format!(": {}", reason.describe(self.symbols)));
                say(format!("No solution{}.", reason.unwrap_or_default()));
                match conflict.len() {
                    0 => say("The regions cannot be filled, whatever the clues.".to_owned()),
                    1 => say(format!("This {noun} cannot hold:{}", self.list(conflict))),
                    count => say(format!("These {} conflict:{}", counted(count, noun), self.list(conflict))),
                }
                if !suspects.is_empty() {
                    say(format!("Removing one {noun} is enough. The suspects{so_far}:{}", self.list(suspects)));
                } else if !remove.is_empty() {
                    say(format!(
                        "The fewest {noun}s to remove{so_far} are {}, such as:{}",
                        remove.len(),
                        self.list(remove)
                    ));
                }
                cells_of(conflict)
            }
            Finding::Ambiguous { open_cells, single_fixes, add, .. } => {
                let at_least = if self.complete { "" } else { "at least " };
                say(format!("Several solutions. They differ in {at_least}{} cells.", open_cells.len()));
                if !single_fixes.is_empty() {
                    say(format!("Each of these givens{so_far} would alone make it unique:{}", self.list(single_fixes)));
                } else if !add.is_empty() {
                    say(format!("No single given makes it unique, but these {} do:{}", add.len(), self.list(add)));
                }
                open_cells.clone()
            }
            Finding::Proper { redundant, level, .. } => {
                say("Unique.".to_owned());
                level
                    .inspect(|&level| say(format!("The weakest level that solves it is {level}: {}.", meaning(level))));
                match redundant.len() {
                    0 if self.complete => say(format!("It is minimal: every {noun} is needed.")),
                    0 => {}
                    1 => say(format!("This {noun} is redundant:{}", self.list(redundant))),
                    count => say(format!(
                        "Each of these {count} {noun}s{so_far} is redundant on its own:{}",
                        self.list(redundant)
                    )),
                }
                cells_of(redundant)
            }
            Finding::Unknown => {
                say("Unknown: time ran out before the verdict.".to_owned());
                Vec::new()
            }
        };
        Told { marked, sentences }
    }

    fn attempt(&self, attempt: &Attempt) -> Told {
        let (wrong, sentence) = match &attempt.wrong {
            Err(_) => (&[][..], "Time ran out before the attempt was judged.".to_owned()),
            Ok(None) => (&[][..], "The attempt cannot be judged, as the puzzle has no solution.".to_owned()),
            Ok(Some(wrong)) if wrong.is_empty() => (&[][..], "No entry of the attempt is wrong.".to_owned()),
            Ok(Some(wrong)) => (&wrong[..], format!("Wrong in the attempt:{}", self.list(wrong))),
        };
        Told { marked: wrong.iter().flat_map(Clue::cells).copied().collect(), sentences: vec![sentence] }
    }
}

fn meaning(level: Level) -> &'static str {
    match level {
        Level::Naked => "naked singles are enough",
        Level::Singles => "it needs hidden singles",
        Level::Locked => "it needs locked candidates",
        Level::Probing => "it needs candidates to be tried",
        _ => "it needs search",
    }
}

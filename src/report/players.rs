//! The output formats for people who want to play the puzzle: printable HTML pages, f-puzzles data
//! and SudokuPad links.
//!
//! Each carries the puzzle, its rules in words and, kept apart from the grid, its solution.

use super::{Failure, Format, json, page::Page};
use crate::{
    draw::{check_playable, escape, listed},
    format::{Record, fpuzzles::Document, link},
    puzzle::{Grid, Puzzle, Verdict},
};

/// How many puzzles one file of pages may have. Their solutions wait in memory.
pub const MOST_PRINTED: usize = 2_000;

pub const FRONT: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sudoku</title>
<style>
@page { margin: 12mm; }
body { font: 10pt/1.3 sans-serif; color: #1c1c1c; background: white; max-width: 186mm; margin: auto; }
figure { display: inline-block; vertical-align: top; box-sizing: border-box; width: 49%; margin: 0; padding: 3mm; break-inside: avoid; overflow-wrap: anywhere; }
figure:only-child, figure.large { width: 100%; }
figcaption { font-weight: bold; }
svg { width: 100%; height: auto; }
p { margin: 0 0 1mm; }
#solutions { break-before: page; }
#solutions figure { width: 32%; }
#solutions figure.large { width: 49%; }
</style>
<section>
"#;

/// The end of the HTML document that [`FRONT`] begins, with the solutions on pages of their own.
pub fn back_pages(solutions: Vec<u8>) -> Vec<u8> {
    let heading = if solutions.is_empty() {
        ""
    } else {
        "</section>\n<section id=\"solutions\">\n<h1>Solutions</h1>\n"
    };
    [heading.as_bytes(), &solutions, b"</section>\n</html>\n"].concat()
}

/// Refuses more puzzles than the format can hold. `has_more_than` may have to read them.
pub fn check_room(
    format: Option<Format>,
    has_more_than: impl FnOnce(usize) -> bool,
) -> Result<(), Failure> {
    let (most, problem) = match format {
        Some(Format::Svg) => (
            1,
            "svg output takes one puzzle, and there are several; html makes pages of them"
                .to_owned(),
        ),
        Some(Format::Html) => (
            MOST_PRINTED,
            format!("html output takes at most {MOST_PRINTED} puzzles, and there are more"),
        ),
        _ => return Ok(()),
    };
    if has_more_than(most) { Err(Failure::new(problem)) } else { Ok(()) }
}

impl Page<'_> {
    /// Writes the puzzle with the digits of `grid`. If `grid` is a solution, only the givens are
    /// shown, and it goes along as the answer.
    pub fn for_player(&mut self, puzzle: &Puzzle, grid: &Grid) {
        if !self.admits_picture(puzzle) {
            return;
        }
        let is_solved = grid.is_complete() && grid != puzzle.givens();
        let shown = if is_solved { puzzle.givens() } else { grid };
        let solution = match self.record.filter(|record| record.is_partial()) {
            // A solution that we found may break a rule that was not applied, so only the setter's
            // goes along.
            Some(record) => record.stated_solution().and_then(Result::ok),
            None if is_solved => Some(grid.clone()),
            None => self.only_solution(puzzle),
        };
        if self.format() == Format::Html {
            let is_classic = !puzzle.is_variant() && puzzle.marks().is_none();
            let words = if is_classic { Vec::new() } else { puzzle.words_for_picture() };
            let words = words.into_iter().chain(self.picture_caption().paragraphs());
            let words: String =
                words.map(|sentence| format!("<p>{}</p>\n", escape(&sentence))).collect();
            let [front, back] = [Some(shown), solution.as_ref()]
                .map(|grid| Some(puzzle.to_svg_beside_words(grid?, self.symbols, &self.caption())));
            let is_large = puzzle.shape().size() > 12;
            self.out.extend(self.figure(&(front.unwrap_or_default() + &words), is_large).bytes());
            return self.back.extend(
                back.map(|picture| self.figure(&picture, is_large)).unwrap_or_default().bytes(),
            );
        }
        let document = match Document::new(puzzle, shown, solution.as_ref(), self.record) {
            Ok(document) => document,
            Err(problem) => return self.refuse(&format!("it would not read back: {problem}")),
        };
        let mut names =
            Vec::from_iter(document.in_words_only.iter().filter_map(|line| line.split(' ').next()));
        names.sort_unstable();
        names.dedup();
        if !names.is_empty() {
            self.warn(&format!("f-puzzles cannot carry some lines that start with {}: players get them only in words, and other solvers not at all", listed(names, "or")));
        }
        let mut text = Vec::new();
        json::write(&mut text, document.json());
        let text = String::from_utf8_lossy(&text);
        self.line(&if self.format() == Format::Link {
            link::to_sudokupad(&text).into()
        } else {
            text
        });
    }

    /// Whether drawings and words can tell a player the whole puzzle. If not, it reports an error.
    pub fn admits_picture(&mut self, puzzle: &Puzzle) -> bool {
        let Err(problem) = check_playable(puzzle) else { return true };
        self.refuse(&format!("players would get another puzzle, as {problem}"));
        false
    }

    fn refuse(&mut self, reason: &str) {
        let place = match self.record {
            Some(record) if self.layout.several => {
                format!("{}: line {}: ", self.source, record.line())
            }
            _ => String::new(),
        };
        let format = self.format();
        self.fail(Failure::new(format!(
            "{place}no {format} output: {reason}; json and rules keep everything"
        )));
        if self.layout.several {
            self.no_grid("invalid");
        }
    }

    fn only_solution(&mut self, puzzle: &Puzzle) -> Option<Grid> {
        let answer = self.layout.solver.check(puzzle);
        if let Some(stop) = answer.stop() {
            self.stopped(stop, "so no solution goes with the puzzle");
        }
        match answer.verdict() {
            Verdict::Unique => return answer.solution().cloned(),
            Verdict::Multiple => {
                self.warn("the puzzle has several solutions, so none goes with it")
            }
            Verdict::None => self.warn("the puzzle has no solution"),
            Verdict::Unknown => {}
        }
        None
    }

    fn caption(&self) -> String {
        let credits = self.record.map(Record::credits).unwrap_or_default();
        let title = credits.title.map(|title| format!(": {title}"));
        let author = credits.author.map(|author| format!(", by {author}"));
        format!("Puzzle {}{}{}", self.index, title.unwrap_or_default(), author.unwrap_or_default())
    }

    pub fn figure(&self, markup: &str, is_large: bool) -> String {
        let class = if is_large { " class=\"large\"" } else { "" };
        format!(
            "<figure{class}><figcaption>{}</figcaption>\n{markup}</figure>\n",
            escape(&self.caption())
        )
    }
}

//! HTML pages to print, with the puzzles in front and their solutions at the back.

use super::Handout;
use crate::{
    draw::escape,
    format::Record,
    puzzle::{Grid, Symbols},
};

/// The parts of an HTML book around its [`Figures`]. It is written in pieces, so that only the
/// solutions wait in memory.
#[derive(Clone, Copy, Debug)]
pub struct Book;

impl Book {
    /// What comes before the first puzzle.
    pub const FRONT: &str = include_str!("book.html");

    /// What comes after the last puzzle, with the figures of the `solutions` on pages of their own.
    pub fn back(solutions: &str) -> String {
        let heading = if solutions.is_empty() {
            ""
        } else {
            "</section>\n<section id=\"solutions\">\n<h1>Solutions</h1>\n"
        };
        format!("{heading}{solutions}</section>\n</html>\n")
    }

    /// A figure with a word, such as `none`, in place of the puzzle with this number.
    pub fn placeholder(word: &str, number: u64, record: Option<&Record>) -> String {
        figure(&escape(word), &label(number, record), false)
    }
}

/// One puzzle's share of a [`Book`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The puzzle, with its rules in words.
    pub puzzle: String,
    /// Its solution, if one goes along.
    pub solution: Option<String>,
}

impl Handout<'_> {
    /// The figures of the puzzle with this number in a [`Book`].
    pub fn to_figures(&self, number: u64, symbols: &Symbols) -> Figures {
        let puzzle = self.puzzle;
        let mut paragraphs = Vec::new();
        if puzzle.is_variant() || puzzle.marks().is_some() {
            paragraphs = puzzle.words_for_picture();
        }
        if let Some(record) = self.record {
            paragraphs.extend(record.caption().paragraphs());
        }

        let label = label(number, self.record);
        let is_large = puzzle.shape().columns() > 12;
        let draw = |grid: &Grid| puzzle.to_svg_beside_words(grid, symbols, &label);
        let mut front = draw(self.shown);
        for paragraph in &paragraphs {
            front += &format!("<p>{}</p>\n", escape(paragraph));
        }
        Figures {
            puzzle: figure(&front, &label, is_large),
            solution: self.solution.as_ref().map(|grid| figure(&draw(grid), &label, is_large)),
        }
    }
}

/// A label such as `Puzzle 3: TITLE, by AUTHOR`.
fn label(number: u64, record: Option<&Record>) -> String {
    let credits = record.map(Record::credits).unwrap_or_default();
    let mut label = format!("Puzzle {number}");
    if let Some(title) = credits.title {
        label += &format!(": {title}");
    }
    if let Some(author) = credits.author {
        label += &format!(", by {author}");
    }
    label
}

fn figure(markup: &str, label: &str, is_large: bool) -> String {
    let class = if is_large { " class=\"large\"" } else { "" };
    format!("<figure{class}><figcaption>{}</figcaption>\n{markup}</figure>\n", escape(label))
}

//! Finds the grids in a piece of prose, such as a prompt for a language model or its reply.
//!
//! The text is not a file, so it has no tables, rules or links to look for. Its lines are only told
//! apart into words and cells, and the cells are read as the scanner would read them.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::{
    cells::Context,
    classify::{Kind, classify},
    grid::{self, Entry, Setting},
    line,
};
use crate::format::{Draft, Passage, Problem};

/// Whether the text has a line of words, or words beside its cells.
pub fn has_words(text: &str) -> bool {
    let is_word = |word: &str| {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        word.len() >= 3
            && word.chars().all(char::is_alphabetic)
            && word.contains(|c: char| c > 'p' && c != 'x')
    };
    !text.contains("://")
        && text.contains(char::is_whitespace)
        && text.split_whitespace().any(is_word)
}

/// A record for each grid in the text. One that is damaged gives a bad record.
pub fn grids_in(text: &str, context: &Context) -> Vec<Draft> {
    let context = &mut context.for_other_text();
    let text = Passage::new(without_markup(text), 1).plain();
    let mut records = Vec::new();
    let mut run = Vec::new();
    let mut rest: &str = &text;
    while !rest.is_empty() {
        let (first, after) = rest.split_once('\n').unwrap_or((rest, ""));
        let line = Passage::new(first.trim_end_matches('\r').to_owned(), 1);
        let kind = classify(&line, context.options.symbols.as_ref());
        if let Some(entry) = Entry::new(kind, &line) {
            run.push(entry);
            rest = after;
            continue;
        }
        read_run(&mut run, context, &mut records);
        if let Some(matrix) = matrix_in(rest, first.len()) {
            let read = line::read_text(matrix, &text, context);
            records.push(Draft::or_invalid(1, read));
            rest = &text[text.offset_of(matrix) + matrix.len()..];
            continue;
        }
        if kind == Kind::Puzzle {
            let (record, _) = line::read(&line, context);
            records.push(record);
        }
        rest = after;
    }
    read_run(&mut run, context, &mut records);
    records
}

/// The text with a line break in place of the markup that may touch a grid: tags, code fences,
/// LaTeX, a label such as `Solution:`, bold type and a full stop.
fn without_markup(text: &str) -> String {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = concat!(
            r"</?[a-z_]+>",
            r"|```[a-z]*",
            r"|\\boxed\{",
            r"|\\(begin|end)\{[a-z]+\}(\{[a-z|]+\})?",
            r"|\\\\\s*(\\hline)?",
            r"|\\hline",
            r"|[}$]",
            r"|[A-Za-z]{4}: ",
        );
        Regex::new(pattern).expect("the pattern is valid")
    });
    static RUN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9.*]{17,}").expect("the pattern is valid"));

    let text = MARKUP.replace_all(text, "\n").replace(" & ", " ");
    RUN.replace_all(&text, |found: &Captures<'_>| trim_to_grid(&found[0]).to_owned()).into_owned()
}

/// A run of cells without its full stop or bold type, if only that leaves a square number of cells.
fn trim_to_grid(run: &str) -> &str {
    let unstopped = run.strip_suffix('.').unwrap_or(run);
    let unbold = unstopped.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    for cells in [run, unstopped, unbold.unwrap_or(run)] {
        if line::square_side(cells.len()).is_some() {
            return cells;
        }
    }
    run
}

/// The list of rows in brackets that opens within the first `line_length` bytes, if one does.
fn matrix_in(text: &str, line_length: usize) -> Option<&str> {
    /// The cells of a 64x64, with generous spacing.
    const LONGEST: usize = 1 << 15;
    let start = text[..line_length].find('[')?;
    let mut depth = 0;
    for (offset, byte) in text[start..].bytes().take(LONGEST).enumerate() {
        match byte {
            b'[' => depth += 1,
            b']' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            let list = &text[start..=start + offset];
            return line::is_matrix(list).then_some(list);
        }
    }
    None
}

fn read_run(run: &mut Vec<Entry>, context: &mut Context, records: &mut Vec<Draft>) {
    let mut used = 0;
    while used < run.len() {
        used += grid::read_first(&run[used..], Setting::ALONE, context, records);
    }
    run.clear();
}

/// Reads a text that has words around its grid.
pub fn read_prompt(text: &str, context: &Context) -> Result<Draft, Problem> {
    let Some(read) = puzzle_in(text, context) else {
        return Err("expected a puzzle, and this text holds no grid".into());
    };
    let mut record = read?;
    record.weigh_remark(text);
    Ok(record)
}

/// The puzzle in a prompt, or `None` if it has no grid. A complete grid beside it is only an
/// example.
pub fn puzzle_in(text: &str, context: &Context) -> Option<Result<Draft, Problem>> {
    let mut grids = grids_in(text, context);
    if let Some(error) = grids.iter().find_map(|grid| grid.puzzle().err()) {
        return Some(Err(error.problem().after("in the prompt, ")));
    }
    let is_open = |grid: &Draft| grid.puzzle().is_ok_and(|puzzle| !puzzle.givens().is_complete());
    if grids.iter().any(is_open) {
        grids.retain(is_open);
    }
    let mut last = grids.pop()?;
    if grids.iter().any(|other| other.puzzle() != last.puzzle()) {
        let problem =
            "the prompt has several grids, and any could be the puzzle; give it a field of its own";
        return Some(Err(problem.into()));
    }
    last.set_in_prompt();
    Some(Ok(last))
}

//! Adds what rule lines state to a puzzle whose grid has been read.

use super::{
    line::{EXCEPT_MARKED, Keyword, Line, LineError, Setting},
    settings::{digit_range, grid_of_size, with_digits},
};
use crate::{
    format::{Problem, limits, quoted},
    puzzle::{Cell, Digits, Puzzle, Rule, rule::Allowance},
};

/// Adds the lines to the puzzle.
///
/// Rules are added last, because a rule may name extra cells or regions that a later line declares,
/// and `except marked` depends on the dots of all the lines.
pub fn apply<'a>(puzzle: &mut Puzzle, lines: &[Line<'a>]) -> Result<(), LineError<'a>> {
    if let Some(surplus) = lines.get(limits::RULES) {
        return Err(surplus.error(limits::too_many_rules()));
    }
    let mut reading = Reading::default();
    for line in lines {
        reading.take(line, puzzle).map_err(|problem| line.error(problem))?;
    }
    let earlier = puzzle.rules().to_vec();
    for stated in &reading.rules {
        let mut rule = stated.rule.clone();
        if stated.exempts_marked {
            if !rule.kind().is_negative() {
                let problem = "only non-consecutive, no-ratio and no-xv take \"except marked\"";
                return Err(stated.line.error(problem));
            }
            let all = reading.rules.iter().map(|other| &other.rule).chain(&earlier);
            rule = Rule::except_marked(rule.kind().clone(), all);
        }
        puzzle.add_rule(rule).map_err(|error| stated.line.error(error))?;
    }
    Ok(())
}

/// What the lines so far have stated.
#[derive(Default)]
struct Reading<'a> {
    regions: Vec<Vec<Cell>>,
    rules: Vec<StatedRule<'a>>,
    allowance: Allowance,
}

struct StatedRule<'a> {
    line: Line<'a>,
    rule: Rule,
    exempts_marked: bool,
}

impl<'a> Reading<'a> {
    /// Keeps the line for later if it is a rule, and otherwise applies it.
    fn take(&mut self, line: &Line<'a>, puzzle: &mut Puzzle) -> Result<(), Problem> {
        if line.is_about_regions() && puzzle.irregular_regions().is_some_and(<[_]>::is_empty) {
            return Err("\"no-regions\" has been said already".into());
        }
        let words: Vec<&str> = line.arguments().split_whitespace().collect();
        match line.keyword {
            Keyword::Marks => add_marks(puzzle, &words)?,
            Keyword::Extra => add_extra_cells(puzzle, &words)?,
            Keyword::FreeLines if words.is_empty() => puzzle.let_lines_repeat(),
            Keyword::Setting(Setting::Digits) => check_digits(puzzle, &words)?,
            Keyword::Setting(Setting::Size) => check_size(puzzle, line.arguments())?,
            Keyword::Setting(Setting::Layout) => check_layout(puzzle, line.arguments())?,
            Keyword::NoRegions if !self.regions.is_empty() => {
                return Err("regions have been listed already".into());
            }
            Keyword::NoRegions if words.is_empty() => puzzle.set_regions(Vec::new())?,
            Keyword::Region => {
                self.regions.push(Cell::parse_all(&words)?);
                puzzle.set_regions(self.regions.clone())?;
            }
            Keyword::Given => return Err("givens belong in the grid, above the rules".into()),
            // If this is no rule, the parser's error suggests one that is spelt alike.
            _ => {
                let before_suffix = line.text.strip_suffix(EXCEPT_MARKED);
                let rule =
                    Rule::parse_within(before_suffix.unwrap_or(line.text), &mut self.allowance)?;
                self.rules.push(StatedRule {
                    line: *line,
                    rule,
                    exempts_marked: before_suffix.is_some(),
                });
            }
        }
        Ok(())
    }
}

/// Checks a `digits` line against the grid, which had to be read with it already.
fn check_digits(puzzle: &Puzzle, words: &[&str]) -> Result<(), Problem> {
    let shape = puzzle.shape();
    let range = digit_range(&words.concat())?;
    if with_digits(shape, Some(&range)) != shape {
        let digits = shape.all_digits().to_ranges();
        return Err(format!("the grid was read with the digits {digits}").into());
    }
    Ok(())
}

fn check_size(puzzle: &Puzzle, size: &str) -> Result<(), Problem> {
    let shape = puzzle.shape();
    if !grid_of_size(size)?.has_cells_of(shape.one_grid()) {
        return Err(format!("the size does not agree with the {}", shape.noun()).into());
    }
    Ok(())
}

fn check_layout(puzzle: &Puzzle, layout: &str) -> Result<(), Problem> {
    let shape = puzzle.shape();
    if shape.with_layout(&layout.parse()?) != Ok(shape) {
        return Err(format!("the layout does not agree with the {}", shape.noun()).into());
    }
    Ok(())
}

/// Applies a line such as `extra s 9x9 1-2`, which adds a 9x9 layer of cells named `s` that hold 1
/// or 2.
fn add_extra_cells(puzzle: &mut Puzzle, words: &[&str]) -> Result<(), Problem> {
    const FORM: &str =
        "extra: expected a letter, a size up to 64x64 and digits, such as \"extra s 9x9 1-2\"";
    let [name, size, digits] = words else { return Err(FORM.into()) };
    let (rows, columns) = size.split_once(['x', 'X']).ok_or(FORM)?;
    let last = format!("{name}.r{rows}c{columns}").parse().map_err(|_| FORM)?;
    puzzle
        .add_extra_cells(last, digit_range(digits)?)
        .map_err(|error| format!("extra: {error}"))?;
    Ok(())
}

/// Applies a line such as `marks r4c7 1 2 5`, which limits a cell to those digits.
fn add_marks(puzzle: &mut Puzzle, words: &[&str]) -> Result<(), Problem> {
    restrict(puzzle, words).map_err(|problem| problem.after("marks: "))
}

fn restrict(puzzle: &mut Puzzle, words: &[&str]) -> Result<(), Problem> {
    let (cell, numbers) = words.split_first().ok_or("expected a cell, then its digits")?;
    let mut digits = Digits::NONE;
    for word in numbers {
        let value = word.parse().map_err(|_| format!("{} is not a number", quoted(word)))?;
        digits = digits | Digits::only(puzzle.shape().digit(value)?);
    }
    puzzle.restrict(cell.parse()?, digits)?;
    Ok(())
}

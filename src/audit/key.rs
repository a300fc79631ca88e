//! The table that says which variable of a file stands for each candidate.
//!
//! A numbering that is a formula makes one, and so does a [`VariableMap`], which lists the
//! variables one by one.

use std::{collections::HashMap, str::FromStr};

use crate::{
    encode::{Numbering, Numbers, Variables},
    puzzle::{Cell, Digit, Shape},
};

pub struct Key {
    pub variables: Variables,
    /// The file's number for each candidate, in our order.
    pub numbers: Vec<i64>,
    /// The formula that gives those, if one does.
    pub numbering: Option<Numbering>,
}

impl From<Numbers> for Key {
    fn from(numbers: Numbers) -> Self {
        let variables = numbers.variables;
        let listed = variables.all().map(|lit| numbers.of(lit)).collect();
        Self { variables, numbers: listed, numbering: Some(numbers.formula()) }
    }
}

/// Any numbering of the candidates, such as PySAT's `IDPool` gives.
///
/// It parses from lines of `row column digit variable`, where each number counts from 1. Commas,
/// semicolons or tabs may part the numbers, and a title or a header may stand above them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableMap {
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    line: usize,
    cell: Cell,
    digit: Digit,
    variable: i64,
}

/// Why a text is no [`VariableMap`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MapError(String);

const EXPECTED: &str = "expected four numbers: row, column, digit and variable";

impl FromStr for VariableMap {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let mut entries = Vec::new();
        let mut line_of_candidate = HashMap::new();
        let mut line_of_variable = HashMap::new();
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        for (line, content) in (1..).zip(text.split(line_end)) {
            let error = |problem: &str| MapError(format!("line {line}: {problem}"));
            let fields = fields_of(content);
            let is_number = |field: &&str| field.parse::<f64>().is_ok();
            let is_heading = entries.is_empty() && !fields.first().is_some_and(is_number);
            if fields.is_empty() || is_heading {
                check_header(&fields).map_err(error)?;
                continue;
            }
            let entry = Entry::read(line, &fields).map_err(error)?;
            if let Some(earlier) = line_of_candidate.insert((entry.cell, entry.digit), line) {
                return Err(error(&format!("line {earlier} has this cell and digit already")));
            }
            if let Some(earlier) = line_of_variable.insert(entry.variable, line) {
                return Err(error(&format!("line {earlier} has this variable already")));
            }
            entries.push(entry);
        }
        if entries.is_empty() {
            return Err(MapError(format!("there is no map: on each line, {EXPECTED}")));
        }
        Ok(Self { entries })
    }
}

/// The fields of a line, up to any comment.
fn fields_of(line: &str) -> Vec<&str> {
    let (content, _comment) = line.split_once('#').unwrap_or((line, ""));
    let is_separator = |c: char| c.is_whitespace() || ",;|\"():".contains(c);
    content.split(is_separator).filter(|field| !field.is_empty()).collect()
}

/// Refuses a header that names the columns in another order, which would be read as another map.
fn check_header(names: &[&str]) -> Result<(), &'static str> {
    const USUAL: [&[&str]; 4] = [
        &["r", "row"],
        &["c", "col", "column"],
        &["d", "digit", "value", "val"],
        &["var", "variable", "id", "literal"],
    ];
    let is_misplaced = |(position, name): (usize, &&str)| {
        let name = name.to_lowercase();
        let place = USUAL.iter().position(|known| known.contains(&name.as_str()));
        place.is_some_and(|place| place != position)
    };
    if names.len() == USUAL.len() && names.iter().enumerate().any(is_misplaced) {
        return Err("the columns must be in the order row, column, digit, variable");
    }
    Ok(())
}

impl Entry {
    fn read(line: usize, fields: &[&str]) -> Result<Self, &'static str> {
        let numbers: Result<Vec<u32>, _> = fields.iter().map(|field| field.parse()).collect();
        let Ok(&[row, column, digit, variable]) = numbers.as_deref() else { return Err(EXPECTED) };
        if [row, column, digit, variable].contains(&0) {
            return Err("rows, columns, digits and variables count from 1, and this line has a 0");
        }
        match (Cell::new(row as usize, column as usize), Digit::of(digit)) {
            (Ok(cell), Some(digit)) => Ok(Self { line, cell, digit, variable: variable.into() }),
            _ => Err("no grid has this cell and digit; the variable comes last"),
        }
    }
}

impl VariableMap {
    /// The key for a board of this shape, or else for the usual grid with the map's digits.
    pub(super) fn key(&self, shape: Option<Shape>) -> Result<Key, String> {
        let highest = self.entries.iter().map(|entry| entry.digit.get()).max().unwrap_or(0);
        let shape = match shape {
            Some(shape) => shape,
            None => Shape::of_size(highest.into()).map_err(|error| format!("the map: {error}"))?,
        };
        let variables = Variables::of(shape);
        let mut numbers = vec![None; variables.count()];
        for &Entry { line, cell, digit, variable } in &self.entries {
            if !shape.contains(cell) || !shape.all_digits().contains(digit) {
                let noun = shape.noun();
                return Err(format!("line {line} of the map: a {noun} has no {cell}={digit}"));
            }
            numbers[variables.holds(cell, digit).var().index()] = Some(variable);
        }
        if let Some(lit) = variables.all().find(|lit| numbers[lit.var().index()].is_none()) {
            let (cell, digit) = variables.candidate(lit.var()).expect("it is a candidate");
            return Err(format!("the map has no variable for {cell}={digit}"));
        }
        Ok(Key { variables, numbers: numbers.into_iter().flatten().collect(), numbering: None })
    }
}

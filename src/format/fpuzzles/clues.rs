//! Reads the f-puzzles keys whose value is a list of clues, such as cages, lines and dots.
//!
//! A key and its list go in, and rules come out. For example, the entry
//! `{"cells": ["R1C1", "R1C2"], "value": "5"}` under `killercage` becomes a cage with the total 5.
//! The definition of each kind of rule names its key and the layout of its entries.

use serde_json::Value;

use super::value::{digit, is_set, number};
use crate::{
    format::{compose, quoted},
    puzzle::{
        Cell, Rule, RuleKind, Shape,
        rule::definition::{Cells, Entries},
    },
};

/// The rules under one key, or `None` if the key is unknown.
pub fn read(
    key: &str,
    entries: &Value,
    shape: Shape,
    remarks: &mut Remarks,
) -> Result<Option<Vec<Rule>>, String> {
    // Whispers have three keys, which differ only in the default for the least difference between
    // neighbours.
    let half = shape.size().div_ceil(2) as u32;
    let (name, usual) = match key {
        "whispers" | "germanwhispers" => ("whispers", Some(half)),
        "dutchwhispers" => ("whispers", Some(half - 1)),
        "lockout" => (key, Some(shape.size() as u32 / 2)),
        _ => (key, None),
    };
    let kinds = kinds_under(name);
    if kinds.is_empty() {
        return Ok(None);
    }
    let Some(entries) = entries.as_array() else { return Ok(None) };
    let mut rules = Vec::new();
    for (position, value) in (1..).zip(entries) {
        let here = |problem: String| format!("{key} {position}: {problem}");
        let entry = Entry { value, shape, usual };
        for rule in entry.rules(&kinds, remarks).map_err(here)? {
            rule.validate(shape.into()).map_err(|error| here(error.to_string()))?;
            rules.push(rule);
        }
    }
    if matches!(key, "minimum" | "maximum") {
        rules = join_neighbours(rules, shape);
    }
    Ok(Some(rules))
}

/// The kinds of rule that have this key, each with the layout of its entries. The negative rules
/// are left out, because they are listed under `negative`.
fn kinds_under(key: &str) -> Vec<(Entries, RuleKind)> {
    let mut kinds = Vec::new();
    for kind in RuleKind::all() {
        if let Some((own_key, layout)) = kind.definition().key
            && own_key == key
            && layout != Entries::Negative
        {
            kinds.push((layout, kind));
        }
    }
    kinds
}

/// Merges adjacent minimum (or maximum) cells into one rule. Each is compared only with its
/// unmarked neighbours, so the rule has to know the whole group.
fn join_neighbours(rules: Vec<Rule>, shape: Shape) -> Vec<Rule> {
    let mut joined: Vec<Rule> = Vec::new();
    for rule in rules {
        let cell = rule.cells()[0];
        let touches = |other: &mut Rule| {
            shape.neighbours(cell).chain([cell]).any(|near| other.cells().contains(&near))
        };
        let mut cells = vec![cell];
        for other in joined.extract_if(.., touches) {
            cells.extend_from_slice(other.cells());
        }
        cells.sort();
        cells.dedup();
        joined.push(Rule::new(rule.kind().clone(), cells));
    }
    joined
}

/// The kind of rule with these numbers filled in, such as the total of a cage.
fn with_numbers(
    mut kind: RuleKind,
    numbers: impl IntoIterator<Item: ToString>,
) -> Result<RuleKind, String> {
    for numeral in numbers.into_iter().map(|number| number.to_string()) {
        kind.read_numbers(&[&numeral]).map_err(|_| format!("{numeral} is too large"))?;
    }
    Ok(kind)
}

/// One entry in a list of clues.
struct Entry<'a> {
    value: &'a Value,
    shape: Shape,
    /// The rule's number if the entry gives none.
    usual: Option<u32>,
}

type Rules = Result<Vec<Rule>, String>;

impl Entry<'_> {
    /// The rules of this entry. `kinds` are the kinds of rule that use its key, as X and V both use
    /// `xv`.
    fn rules(&self, kinds: &[(Entries, RuleKind)], remarks: &mut Remarks) -> Rules {
        let (layout, kind) = kinds[0].clone();
        match layout {
            Entries::Flag | Entries::Negative => {
                Err("expected true or false, and no list".to_owned())
            }
            Entries::OneCell => Ok(vec![Rule::new(kind, [self.cell(self.field("cell"))?])]),
            Entries::Group => self.on_cells(self.with_value(kind)?),
            Entries::Lines(shortest) => self.on_lines(self.with_value(kind)?, shortest),
            Entries::Labelled => self.labelled(kind, remarks),
            Entries::Lettered => self.lettered(kinds),
            Entries::Valued => self.valued(kind),
            Entries::Cloned => self.clones(kind),
            Entries::Arrows => self.arrows(remarks),
            Entries::Rim if self.is_undisclosed(&kind)? => Ok(Vec::new()),
            Entries::Rim => self.outside(self.with_value(kind)?),
        }
    }

    /// Whether a clue outside the grid has no number: it is empty or `?`. A diagonal cannot add up
    /// to 0, so editors also write 0 for a little killer without a total.
    fn is_undisclosed(&self, kind: &RuleKind) -> Result<bool, String> {
        let value = self.field("value");
        if value == "?" {
            return Ok(true);
        }
        Ok(match number(value)? {
            None => true,
            Some(0) => kind.definition().cells == Cells::Diagonal,
            Some(_) => false,
        })
    }

    fn field(&self, name: &str) -> &Value {
        self.value.get(name).unwrap_or(&Value::Null)
    }

    fn with_value(&self, kind: RuleKind) -> Result<RuleKind, String> {
        let value = if kind.numerals().is_empty() {
            None
        } else {
            number(self.field("value"))?.or(self.usual)
        };
        with_numbers(kind, value)
    }

    fn cell(&self, name: &Value) -> Result<Cell, String> {
        let name = name.as_str().ok_or("expected a cell name such as R4C7")?;
        let cell = name.parse::<Cell>().map_err(|error| error.to_string())?;
        self.shape.check_cell(cell).map_err(|error| error.to_string())?;
        Ok(cell)
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>, String> {
        let names = names.as_array().ok_or("expected a list of cells")?;
        names.iter().map(|name| self.cell(name)).collect()
    }

    fn lines(&self) -> Result<Vec<Vec<Cell>>, String> {
        let lines = self.field("lines").as_array().ok_or("expected a list of lines")?;
        lines.iter().map(|line| self.cells(line)).collect()
    }

    fn on_cells(&self, kind: RuleKind) -> Rules {
        let cells = self.cells(self.field("cells"))?;
        Ok(compose::line(kind, cells, 1))
    }

    /// A rule for each line; one shorter than `shortest` says nothing.
    fn on_lines(&self, kind: RuleKind, shortest: usize) -> Rules {
        let mut lines = self.lines()?;
        lines.retain(|line| line.len() >= shortest);
        // A closed loop lists its first cell again. Where that has no clear meaning, validation
        // refuses it.
        for line in lines.iter_mut().filter(|line| line.len() > 3 && line.first() == line.last()) {
            match kind {
                RuleKind::Renban | RuleKind::Nabner => line.truncate(line.len() - 1),
                RuleKind::Entropic | RuleKind::Modular => line.push(line[1]),
                _ => {}
            }
        }
        Ok(lines.into_iter().map(|line| Rule::new(kind.clone(), line)).collect())
    }

    /// A cage. Its label is the total if it is a number above 0.
    fn labelled(&self, kind: RuleKind, remarks: &mut Remarks) -> Rules {
        let value = self.field("value");
        let is_label = |text: &str| !text.is_empty() && text.parse::<f64>().is_err();
        let label = value.as_str().filter(|text| is_label(text.trim()));
        let total = if label.is_some() { None } else { number(value)? };
        let rules = self.on_cells(with_numbers(kind, total.filter(|&total| total > 0))?)?;
        // A question mark stands for a total that is not told. Any other label, such as ">5", may
        // be a rule.
        if let Some(label) = label.filter(|label| !label.trim().trim_matches('?').is_empty())
            && let Some(cell) = rules.first().and_then(|cage| cage.cells().first())
        {
            remarks.unapplied.push(format!("the label {} of the cage at {cell}", quoted(label)));
        }
        Ok(rules)
    }

    /// An X or a V, as the entry's value says.
    fn lettered(&self, kinds: &[(Entries, RuleKind)]) -> Rules {
        const EXPECTED: &str = "expected the value X or V";
        let letter = match self.field("value") {
            Value::Null => "",
            Value::String(text) => text.trim(),
            _ => return Err(EXPECTED.to_owned()),
        };
        if letter.is_empty() {
            return Ok(Vec::new());
        }
        let is_named = |kind: &RuleKind| letter.eq_ignore_ascii_case(kind.keyword());
        let (_, kind) = kinds.iter().find(|(_, kind)| is_named(kind)).ok_or(EXPECTED)?;
        self.on_cells(kind.clone())
    }

    /// A quadruple, whose digits are listed under `values`.
    fn valued(&self, kind: RuleKind) -> Rules {
        if !is_set(self.field("values")) {
            return Ok(Vec::new());
        }
        let values = self.field("values").as_array().ok_or("expected a list of values")?;
        let digits: Vec<_> =
            values.iter().map(|value| digit(value, self.shape)).collect::<Result<_, _>>()?;
        self.on_cells(with_numbers(kind, digits)?)
    }

    fn clones(&self, kind: RuleKind) -> Rules {
        let shapes = [self.cells(self.field("cells"))?, self.cells(self.field("cloneCells"))?];
        if shapes[0].len() != shapes[1].len() {
            return Err("the two shapes have different numbers of cells".to_owned());
        }
        Ok(compose::line(kind, shapes.concat(), 1))
    }

    fn arrows(&self, remarks: &mut Remarks) -> Rules {
        let mut pill = self.cells(self.field("cells"))?;
        let shafts = if is_set(self.field("lines")) { self.lines()? } else { Vec::new() };
        if !pill.is_sorted() {
            pill.sort();
            remarks.warnings.push(format!(
                "the pill at {} is stored out of order, and is read left to right, top to bottom",
                pill[0]
            ));
        }
        // A shaft's first cell belongs to the pill.
        let arrow = |shaft: &Vec<Cell>| {
            Rule::new(RuleKind::Arrow(pill.len()), [&pill[..], &shaft[1..]].concat())
        };
        Ok(shafts.iter().filter(|shaft| shaft.len() > 1).map(arrow).collect())
    }

    fn outside(&self, kind: RuleKind) -> Rules {
        let inwards = |line: usize| isize::from(line == 0) - isize::from(line > self.shape.size());
        let cells = match self.field("direction").as_str().unwrap_or_default() {
            _ if kind.definition().cells != Cells::Diagonal => {
                self.ray(|row, column| (inwards(row), inwards(column)))
            }
            "UL" => self.ray(|_, _| (-1, -1)),
            "UR" => self.ray(|_, _| (-1, 1)),
            "DL" => self.ray(|_, _| (1, -1)),
            "DR" => self.ray(|_, _| (1, 1)),
            _ => Err("expected the direction UL, UR, DL or DR".to_owned()),
        };
        Ok(vec![Rule::new(kind, cells?)])
    }

    /// The cells that a clue outside the grid looks along.
    fn ray(&self, direction: impl Fn(usize, usize) -> (isize, isize)) -> Result<Vec<Cell>, String> {
        let name = self.field("cell").as_str().unwrap_or_default();
        let size = self.shape.size();
        let inside = |line: usize| (1..=size).contains(&line);
        let not_on_rim = || format!("{} is not just outside the grid", quoted(name));
        let (mut row, mut column) = Cell::coordinates(name).ok_or_else(not_on_rim)?;
        let is_far_out = row.max(column) > size + 1;
        if is_far_out || (inside(row) && inside(column)) {
            return Err(not_on_rim());
        }
        let (down, right) = direction(row, column);
        let mut cells = Vec::new();
        loop {
            row = row.wrapping_add_signed(down);
            column = column.wrapping_add_signed(right);
            if !inside(row) || !inside(column) {
                break;
            }
            cells.push(Cell::at(row, column));
        }
        if cells.is_empty() {
            return Err(format!("the clue at {name} points away from the grid"));
        }
        Ok(cells)
    }
}

/// What a reader has to say besides the rules.
#[derive(Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    pub unapplied: Vec<String>,
    /// A message for each rule that we cannot read.
    pub unsupported: Vec<String>,
}

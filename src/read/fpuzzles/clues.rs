//! The f-puzzles keys that list clues.

use serde_json::Value;

use super::{digit, is_set, number};
use crate::{
    puzzle::{Cell, Rule, RuleKind, Shape},
    read::error::quoted,
};

/// The rules under one key.
pub fn read(key: &str, entries: &Value, shape: Shape, warnings: &mut Vec<String>) -> Result<Vec<Rule>, String> {
    let unknown = || format!("the rule {} is not supported, and a verdict without it could be wrong", quoted(key));
    let mut rules = Vec::new();
    for (position, value) in (1..).zip(entries.as_array().ok_or_else(unknown)?) {
        let found = Entry { value, shape }.rules(key, warnings);
        let checked = found.ok_or_else(unknown)?.and_then(|found| {
            found.iter().try_for_each(|rule| rule.validate(shape)).map(|()| found).map_err(|error| error.to_string())
        });
        rules.extend(checked.map_err(|problem| format!("{key} {position}: {problem}"))?);
    }
    Ok(if matches!(key, "minimum" | "maximum") { join_neighbours(rules, shape) } else { rules })
}

/// Marked cells side by side exempt each other, so they make one rule.
fn join_neighbours(rules: Vec<Rule>, shape: Shape) -> Vec<Rule> {
    let mut joined: Vec<Rule> = Vec::new();
    for rule in rules {
        let cell = rule.cells()[0];
        let touches = |other: &mut Rule| shape.neighbours(cell).chain([cell]).any(|near| other.cells().contains(&near));
        let mut cells: Vec<Cell> =
            joined.extract_if(.., touches).flat_map(|other| other.cells().to_vec()).chain([cell]).collect();
        cells.sort();
        cells.dedup();
        joined.push(Rule::new(rule.kind().clone(), cells));
    }
    joined
}

struct Entry<'a> {
    value: &'a Value,
    shape: Shape,
}

type Rules = Result<Vec<Rule>, String>;

impl Entry<'_> {
    /// `None` for an unknown key.
    fn rules(&self, key: &str, warnings: &mut Vec<String>) -> Option<Rules> {
        use RuleKind::*;
        let half = self.shape.size().div_ceil(2) as u8;
        Some(match key {
            "killercage" => self.cage(warnings),
            "extraregion" => self.on_cells(ExtraRegion),
            "odd" => self.on_cell(Odd),
            "even" => self.on_cell(Even),
            "minimum" => self.on_cell(Minimum),
            "maximum" => self.on_cell(Maximum),
            "difference" => self.small_value().and_then(|gap| self.on_cells(Difference(gap.unwrap_or(1)))),
            "ratio" => self.small_value().and_then(|ratio| self.on_cells(Ratio(ratio.unwrap_or(2)))),
            "xv" => self.x_or_v(),
            "quadruple" => self.quadruple(),
            "clone" => self.clones(),
            "arrow" => self.arrows(warnings),
            "thermometer" => self.on_lines(Thermometer, 2),
            "slowthermometer" => self.on_lines(SlowThermometer, 2),
            "palindrome" => self.on_lines(Palindrome, 2),
            "betweenline" => self.on_lines(Between, 3),
            "renban" => self.on_lines(Renban, 2),
            "whispers" | "germanwhispers" => {
                self.small_value().and_then(|gap| self.on_lines(Whispers(gap.unwrap_or(half)), 2))
            }
            "dutchwhispers" => self.small_value().and_then(|gap| self.on_lines(Whispers(gap.unwrap_or(half - 1)), 2)),
            "regionsumline" => self.on_lines(RegionSum, 2),
            "entropicline" => self.on_lines(Entropic, 2),
            "modularline" => self.on_lines(Modular, 2),
            "nabner" => self.on_lines(Nabner, 2),
            "doublearrow" => self.on_lines(DoubleArrow, 2),
            "zipperline" => self.on_lines(Zipper, 2),
            "rowindexer" => self.on_cells(RowIndexer),
            "columnindexer" => self.on_cells(ColumnIndexer),
            "boxindexer" => self.on_cells(BoxIndexer),
            "littlekillersum" => self.little_killer(),
            "sandwichsum" => self.outside(|total| Some(Sandwich(total))),
            "xsum" => self.outside(|total| Some(XSum(total))),
            "skyscraper" => self.outside(|seen| seen.try_into().ok().map(Skyscraper)),
            _ => return None,
        })
    }

    fn field(&self, name: &str) -> &Value {
        self.value.get(name).unwrap_or(&Value::Null)
    }

    fn small_value(&self) -> Result<Option<u8>, String> {
        number(self.field("value"))?
            .map(|value| value.try_into().map_err(|_| format!("{value} is too large")))
            .transpose()
    }

    fn cell(&self, name: &Value) -> Result<Cell, String> {
        let cell = name.as_str().ok_or("expected a cell name such as R4C7")?.parse();
        cell.and_then(|cell| self.shape.check_cell(cell).map(|()| cell)).map_err(|error| error.to_string())
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>, String> {
        names.as_array().ok_or("expected a list of cells")?.iter().map(|name| self.cell(name)).collect()
    }

    fn lines(&self) -> Result<Vec<Vec<Cell>>, String> {
        self.field("lines").as_array().ok_or("expected a list of lines")?.iter().map(|line| self.cells(line)).collect()
    }

    fn on_cell(&self, kind: RuleKind) -> Rules {
        Ok(vec![Rule::new(kind, [self.cell(self.field("cell"))?])])
    }

    fn on_cells(&self, kind: RuleKind) -> Rules {
        let cells = self.cells(self.field("cells"))?;
        Ok(Vec::from_iter((!cells.is_empty()).then(|| Rule::new(kind, cells))))
    }

    /// A rule for each line; one shorter than `shortest` says nothing.
    fn on_lines(&self, kind: RuleKind, shortest: usize) -> Rules {
        let mut lines = self.lines()?;
        lines.retain(|line| line.len() >= shortest);
        // A closed loop lists its first cell again. Where that has no clear meaning, validation refuses it.
        for line in lines.iter_mut().filter(|line| line.len() > 3 && line.first() == line.last()) {
            match kind {
                RuleKind::Renban | RuleKind::Nabner => line.truncate(line.len() - 1),
                RuleKind::Entropic | RuleKind::Modular => line.push(line[1]),
                _ => {}
            }
        }
        Ok(lines.into_iter().map(|line| Rule::new(kind.clone(), line)).collect())
    }

    fn cage(&self, warnings: &mut Vec<String>) -> Rules {
        let value = self.field("value");
        let label = value.as_str().filter(|text| !text.trim().is_empty() && text.trim().parse::<f64>().is_err());
        warnings.extend(label.map(|label| format!("the cage labelled {} is read as having no total", quoted(label))));
        let total = if label.is_some() { None } else { number(value)? };
        self.on_cells(RuleKind::Cage(total.filter(|&total| total > 0)))
    }

    fn x_or_v(&self) -> Rules {
        match self.field("value").as_str().map(str::trim) {
            Some("X" | "x") => self.on_cells(RuleKind::X),
            Some("V" | "v") => self.on_cells(RuleKind::V),
            Some("") => Ok(Vec::new()),
            None if self.field("value").is_null() => Ok(Vec::new()),
            _ => Err("expected the value X or V".to_owned()),
        }
    }

    fn quadruple(&self) -> Rules {
        if !is_set(self.field("values")) {
            return Ok(Vec::new());
        }
        let values = self.field("values").as_array().ok_or("expected a list of values")?;
        self.on_cells(RuleKind::Quadruple(
            values.iter().map(|value| digit(value, self.shape)).collect::<Result<_, _>>()?,
        ))
    }

    fn clones(&self) -> Rules {
        let shapes = [self.cells(self.field("cells"))?, self.cells(self.field("cloneCells"))?];
        if shapes[0].len() != shapes[1].len() {
            return Err("the two shapes have different numbers of cells".to_owned());
        }
        Ok(Vec::from_iter((!shapes[0].is_empty()).then(|| Rule::new(RuleKind::Clone, shapes.concat()))))
    }

    fn arrows(&self, warnings: &mut Vec<String>) -> Rules {
        let mut pill = self.cells(self.field("cells"))?;
        let shafts = if is_set(self.field("lines")) { self.lines()? } else { Vec::new() };
        if !pill.is_sorted() {
            pill.sort();
            warnings.push(format!(
                "the pill at {} is stored out of order, and is read left to right, top to bottom",
                pill[0]
            ));
        }
        // A shaft's first cell belongs to the pill.
        let arrow = |shaft: &Vec<Cell>| Rule::new(RuleKind::Arrow(pill.len()), [&pill[..], &shaft[1..]].concat());
        Ok(shafts.iter().filter(|shaft| shaft.len() > 1).map(arrow).collect())
    }

    fn little_killer(&self) -> Rules {
        let Some(total) = number(self.field("value"))? else { return Ok(Vec::new()) };
        let direction = match self.field("direction").as_str().unwrap_or_default() {
            "UL" => (-1, -1),
            "UR" => (-1, 1),
            "DL" => (1, -1),
            "DR" => (1, 1),
            _ => return Err("expected the direction UL, UR, DL or DR".to_owned()),
        };
        Ok(vec![Rule::new(RuleKind::LittleKiller(total), self.ray(|_, _| direction)?)])
    }

    fn outside(&self, kind: impl Fn(u32) -> Option<RuleKind>) -> Rules {
        let Some(value) = number(self.field("value"))? else { return Ok(Vec::new()) };
        let inwards = |line: usize| isize::from(line == 0) - isize::from(line > self.shape.size());
        let cells = self.ray(|row, column| (inwards(row), inwards(column)))?;
        Ok(vec![Rule::new(kind(value).ok_or_else(|| format!("{value} is too large"))?, cells)])
    }

    /// The cells that a clue outside the grid looks along.
    fn ray(&self, direction: impl Fn(usize, usize) -> (isize, isize)) -> Result<Vec<Cell>, String> {
        let (name, size) = (self.field("cell").as_str().unwrap_or_default(), self.shape.size());
        let inside = |line: usize| (1..=size).contains(&line);
        let is_on_rim =
            |&(row, column): &(usize, usize)| row.max(column) <= size + 1 && !(inside(row) && inside(column));
        let (row, column) = Cell::coordinates(name)
            .filter(is_on_rim)
            .ok_or_else(|| format!("{} is not just outside the grid", quoted(name)))?;
        let (down, right) = direction(row, column);
        let steps = (1..).map(|k| (row.wrapping_add_signed(k * down), column.wrapping_add_signed(k * right)));
        let cells: Vec<Cell> =
            steps.take_while(|&(r, c)| inside(r) && inside(c)).map(|(r, c)| Cell::new(r, c)).collect();
        if cells.is_empty() { Err(format!("the clue at {name} points away from the grid")) } else { Ok(cells) }
    }
}

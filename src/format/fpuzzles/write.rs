//! Writes a puzzle as f-puzzles JSON, which the player SudokuPad opens too.
//!
//! A rule goes under its f-puzzles key if the [`Plan`] says so. Any other rule is stored as a line
//! of a rules file under our own key, so that we can read it back. All rules are also stated in
//! words for the player.

use serde_json::{Map, Value, json};

use super::{
    OWN_RULES, OWN_UNAPPLIED,
    plan::{Plan, Width},
    read, unapplied_in_words,
};
use crate::{
    draw::{line_of_sight, shaft_from_pill},
    format::Record,
    puzzle::{
        Cell, Clue, Digit, Grid, Puzzle, Rule, RuleKind,
        rule::definition::{Border, Entries, Look},
    },
};

/// The colour of a double arrow, which in grey would look like a between line.
const RED: &str = "#C01C28";

pub struct Document {
    top: Map<String, Value>,
    /// What has no f-puzzles key or cannot use it, as lines of a rules file. A player gets these in
    /// words alone.
    pub in_words_only: Vec<String>,
}

impl Document {
    /// The digits that `filled` adds to the givens are written as a player's entries.
    pub fn new(
        puzzle: &Puzzle,
        filled: &Grid,
        solution: Option<&Grid>,
        record: Option<&Record>,
    ) -> Result<Self, String> {
        let mut document = Self::without_words(puzzle, filled, solution, record);
        // Reading splits and joins some rules, such as `odd` on several cells. The words are about
        // the puzzle as it is read back, so that the reader knows every one of them.
        let read_back = read(&document.top).map_err(|problem| problem.text)?;
        let mut words =
            Plan::of(read_back.puzzle().map_err(|error| error.to_string())?).sentences();
        if let Some(record) = record {
            words.extend(unapplied_in_words(record.unapplied()));
            document.add_unapplied(record, puzzle.shape().size());
        }
        document.top["ruleset"] = json!(words.join("\n"));
        Ok(document)
    }

    fn without_words(
        puzzle: &Puzzle,
        filled: &Grid,
        solution: Option<&Grid>,
        record: Option<&Record>,
    ) -> Self {
        let shape = puzzle.shape();
        let mut document = Self { top: Map::new(), in_words_only: puzzle.frame_lines() };
        let credits = record.map(Record::credits).unwrap_or_default();
        let cells = Vec::from_iter(shape.cells().map(|cell| document.cell(puzzle, filled, cell)));
        let fields = [
            ("size", json!(shape.size())),
            ("title", json!(credits.title)),
            ("author", json!(credits.author)),
            ("ruleset", json!("")),
            ("grid", json!(Vec::from_iter(cells.chunks(shape.size())))),
            ("solution", json!(solution)),
            ("metadata", json!(puzzle.lines_may_repeat().then(|| json!({ "norowcol": true })))),
        ];
        document.top.extend(
            fields
                .into_iter()
                .filter(|(_, value)| !value.is_null())
                .map(|(key, value)| (key.to_owned(), value)),
        );
        let plan = Plan::of(puzzle);
        for rule in puzzle.rules() {
            match rule.kind().definition().key {
                _ if !plan.is_keyed(rule) => document.in_words_only.push(rule.to_string()),
                Some((key, entries)) => {
                    document.add_rule(rule, key, entries, plan.own_drawing(rule))
                }
                None => document
                    .top
                    .extend(["diagonal+", "diagonal-"].map(|key| (key.to_owned(), json!(true)))),
            }
        }
        // SudokuPad's published loader takes its flags from cages without cells.
        if puzzle.lines_may_repeat() {
            document
                .add("cage", json!({ "cells": [], "value": "norowcol: true", "fromConstraint": "no-rows-or-columns" }));
        }
        for line in document.in_words_only.clone() {
            document.add(OWN_RULES, json!(line));
        }
        document
    }

    /// Lists the record's unapplied parts under our own key, and passes on the drawings among them.
    fn add_unapplied(&mut self, record: &Record, size: usize) {
        for part in record.unapplied() {
            self.add(OWN_UNAPPLIED, json!(part));
        }
        let Some(drawings) = record.notes.as_ref().and_then(|notes| notes.drawings.as_ref()) else {
            return;
        };
        for (key, drawing) in &drawings.shapes {
            self.add(key, drawing.clone());
        }
        for (index, key, mark) in &drawings.marks {
            self.top["grid"][index / size][index % size][key] = mark.clone();
        }
    }

    pub fn json(&self) -> &Map<String, Value> {
        &self.top
    }

    fn cell(&mut self, puzzle: &Puzzle, filled: &Grid, cell: Cell) -> Value {
        let shape = puzzle.shape();
        let mut object = json!({});
        if let Some(digit) = filled.get(cell) {
            // JavaScript treats the number 0 as false, and so as an empty cell. The string "0" is
            // true.
            object["value"] = if digit == Digit::ZERO { json!("0") } else { json!(digit.get()) };
        }
        if puzzle.givens().get(cell).is_some() {
            object["given"] = json!(true);
        }
        match puzzle
            .marks()
            .map(|marks| marks.get(cell))
            .filter(|&digits| digits != shape.all_digits())
        {
            Some(none) if none.is_empty() => {
                self.in_words_only.push(Clue::Marks(cell, none).to_string())
            }
            // SudokuPad ignores `givenPencilMarks`, so the digits are repeated as centre marks.
            Some(digits) => {
                for key in ["givenPencilMarks", "centerPencilMarks"] {
                    object[key] = digits.iter().map(Digit::get).collect();
                }
            }
            None => {}
        }
        if puzzle.irregular_regions().is_some() || !shape.is_usual() || !shape.has_boxes() {
            let has_regions = puzzle.irregular_regions().is_some() || shape.has_boxes();
            object["region"] = json!(puzzle.region_of(cell).filter(|_| has_regions));
        }
        object
    }

    fn add(&mut self, key: &str, entry: Value) {
        let list = self
            .top
            .entry(key)
            .or_insert(json!([]))
            .as_array_mut()
            .expect("only lists are added to");
        if key != "negative" || !list.contains(&entry) {
            list.push(entry);
        }
    }

    fn add_rule(&mut self, rule: &Rule, key: &str, entries: Entries, drawing: Option<Width>) {
        let cells = rule.cells();
        let numerals = rule.kind().numerals();
        let names = Vec::from_iter(cells.iter().map(|&cell| name(cell, (0, 0))));
        let mut entry = match (entries, rule.kind()) {
            (Entries::Flag, _) => return self.top.extend([(key.to_owned(), json!(true))]),
            (Entries::Negative, _) => return self.add("negative", json!(key)),
            (Entries::OneCell, _) => {
                return names.iter().for_each(|cell| self.add(key, json!({ "cell": cell })));
            }
            (Entries::Lettered, kind) => {
                json!({ "cells": names, "value": kind.keyword().to_uppercase() })
            }
            (_, RuleKind::Quadruple(digits)) => {
                json!({ "cells": names, "values": Vec::from_iter(digits.iter().map(|digit| digit.get())) })
            }
            (_, &RuleKind::Arrow(pill)) => {
                // In f-puzzles, a shaft starts with a cell of the pill.
                let shaft = Vec::from_iter(
                    shaft_from_pill(cells, pill).into_iter().map(|cell| name(cell, (0, 0))),
                );
                json!({ "cells": names[..pill], "lines": [shaft] })
            }
            (Entries::Cloned, _) => {
                json!({ "cells": names[..names.len() / 2], "cloneCells": names[names.len() / 2..] })
            }
            (Entries::Lines(_), _) => json!({ "lines": [names] }),
            (Entries::Rim, _) => match line_of_sight(cells) {
                step @ ((0, _) | (_, 0)) => json!({ "cell": name(cells[0], step) }),
                step @ (down, right) => {
                    let direction = format!(
                        "{}{}",
                        if down < 0 { 'U' } else { 'D' },
                        if right < 0 { 'L' } else { 'R' }
                    );
                    json!({ "cell": name(cells[0], step), "direction": direction, "cells": names })
                }
            },
            _ => json!({ "cells": names }),
        };
        let is_usual = |number: &String| matches!(rule.kind().definition().look, Look::Dot(.., usual) if usual == number);
        if let Some(number) =
            numerals.first().filter(|number| entries != Entries::Valued && !is_usual(number))
        {
            entry["value"] = json!(number);
        }
        if let Some(width) = drawing {
            self.add_drawing(rule, &names, &entry, width);
        }
        self.add(key, entry);
    }

    /// Adds a drawing of a rule for whose key SudokuPad would show nothing.
    fn add_drawing(&mut self, rule: &Rule, names: &[String], entry: &Value, width: Width) {
        let line = |colour: &str, width: f64| {
            ("line", json!({ "lines": [names], "outlineC": colour, "width": width }))
        };
        let shape = |key, cell: &Value, outline: &str, width: f64| {
            (
                key,
                json!({ "cells": [cell], "baseC": "#FFFFFF00", "outlineC": outline, "fontC": "#000000", "width": width, "height": width }),
            )
        };
        let clue = || {
            (
                "text",
                json!({ "cells": [entry["cell"]], "value": entry["value"], "fontC": "#000000", "size": 0.7 }),
            )
        };
        let ring = |cell: &String, colour| shape("circle", &json!(cell), colour, 0.85);
        let drawings = match rule.kind().definition().look {
            Look::Stroke(colour, ..) if width == Width::Thin => vec![line(colour, 0.1)],
            Look::Stroke(colour, ..) => vec![line(&format!("{colour}99"), 0.3)],
            Look::Bulb(true) => vec![line("#8D939B99", 0.3), ring(&names[0], "#555555")],
            Look::Rings(true) => {
                vec![line(RED, 0.06), ring(&names[0], RED), ring(&names[names.len() - 1], RED)]
            }
            Look::Tagged(tag) => names
                .iter()
                .map(|cell| {
                    ("cage", json!({ "cells": [cell], "value": tag, "outlineC": "#D4B419", "fontC": "#000000" }))
                })
                .collect(),
            Look::Outside(Border::Circled) => vec![shape("circle", &entry["cell"], "#000000", 0.75), clue()],
            Look::Outside(Border::Boxed) => vec![shape("rectangle", &entry["cell"], "#000000", 0.7), clue()],
            _ => return,
        };
        for (key, mut drawing) in drawings {
            drawing["fromConstraint"] = json!(rule.kind().keyword());
            self.add(key, drawing);
        }
    }
}

/// The name, such as `R0C3`, of the place one step before the cell. A clue outside the grid stands
/// there.
fn name(cell: Cell, (down, right): (isize, isize)) -> String {
    format!("R{}C{}", cell.row() as isize - down, cell.column() as isize - right)
}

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
const BLUE: &str = "#006CBA";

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
        let read_puzzle = read_back.puzzle().map_err(|error| error.to_string())?;
        let mut words = Plan::of(read_puzzle).sentences();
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
        let metadata =
            if puzzle.lines_may_repeat() { json!({ "norowcol": true }) } else { Value::Null };
        let fields = [
            ("size", json!(shape.size())),
            ("title", json!(credits.title)),
            ("author", json!(credits.author)),
            ("ruleset", json!("")),
            ("grid", json!(Vec::from_iter(cells.chunks(shape.size())))),
            ("solution", json!(solution)),
            ("metadata", metadata),
        ];
        for (key, value) in fields {
            if !value.is_null() {
                document.top.insert(key.to_owned(), value);
            }
        }
        let plan = Plan::of(puzzle);
        for rule in puzzle.rules() {
            if !plan.is_keyed(rule) {
                document.in_words_only.push(rule.to_string());
            } else if let Some((key, entries)) = rule.kind().definition().key {
                document.add_rule(rule, key, entries, plan.own_drawing(rule));
            } else {
                // The rule on both diagonals has no key of its own, and takes one for each.
                document.set_flag("diagonal+");
                document.set_flag("diagonal-");
            }
        }
        // SudokuPad's published loader takes its flags from cages without cells.
        if puzzle.lines_may_repeat() {
            let flag = json!({
                "cells": [],
                "value": "norowcol: true",
                "fromConstraint": "no-rows-or-columns",
            });
            document.add("cage", flag);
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
        let marks = puzzle.marks().map(|marks| marks.get(cell));
        match marks.filter(|&digits| digits != shape.all_digits()) {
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
        let is_irregular = puzzle.irregular_regions().is_some();
        if !is_irregular && !shape.has_boxes() {
            object["region"] = Value::Null;
        } else if is_irregular || !shape.is_usual() {
            object["region"] = json!(puzzle.region_of(cell));
        }
        object
    }

    fn set_flag(&mut self, key: &str) {
        self.top.insert(key.to_owned(), json!(true));
    }

    /// Appends an entry to the list under the key.
    fn add(&mut self, key: &str, entry: Value) {
        let value = self.top.entry(key).or_insert(json!([]));
        let list = value.as_array_mut().expect("only lists are added to");
        if key != "negative" || !list.contains(&entry) {
            list.push(entry);
        }
    }

    fn add_rule(&mut self, rule: &Rule, key: &str, entries: Entries, drawing: Option<Width>) {
        let names = names_of(rule.cells());
        match entries {
            Entries::Flag => self.set_flag(key),
            Entries::Negative => self.add("negative", json!(key)),
            Entries::OneCell => {
                for cell in &names {
                    self.add(key, json!({ "cell": cell }));
                }
            }
            _ => {
                let entry = clue_entry(rule, entries, &names);
                if let Some(width) = drawing {
                    self.add_drawing(rule, &names, &entry, width);
                }
                self.add(key, entry);
            }
        }
    }

    /// Adds a drawing of a rule for whose key SudokuPad would show nothing.
    fn add_drawing(&mut self, rule: &Rule, names: &[String], entry: &Value, width: Width) {
        let line = |colour: &str, width: f64| {
            ("line", json!({ "lines": [names], "outlineC": colour, "width": width }))
        };
        let ring = |cell: &String, colour| outline("circle", &json!(cell), colour, 0.85);
        let drawings = match rule.kind().definition().look {
            Look::Stroke(colour, ..) if width == Width::Thin => vec![line(colour, 0.1)],
            Look::Stroke(colour, ..) => vec![line(&format!("{colour}99"), 0.3)],
            Look::Bulb(true) => vec![line("#8D939B99", 0.3), ring(&names[0], "#555555")],
            Look::Rings(true) => {
                vec![line(RED, 0.06), ring(&names[0], RED), ring(&names[names.len() - 1], RED)]
            }
            Look::Diamonds => {
                let ends = [&names[0], &names[names.len() - 1]];
                let mut drawings = vec![line(BLUE, 0.1)];
                drawings.extend(ends.map(|end| diamond(end)));
                drawings
            }
            Look::Tagged(tag) => names.iter().map(|cell| tagged_cage(cell, tag)).collect(),
            Look::Outside(Border::Circled) => {
                vec![outline("circle", &entry["cell"], "#000000", 0.75), clue_text(entry)]
            }
            Look::Outside(Border::Boxed) => {
                vec![outline("rectangle", &entry["cell"], "#000000", 0.7), clue_text(entry)]
            }
            _ => return,
        };
        for (key, mut drawing) in drawings {
            drawing["fromConstraint"] = json!(rule.kind().keyword());
            self.add(key, drawing);
        }
    }
}

/// The entry for a rule in its key's list of clues. `names` are the names of its cells.
fn clue_entry(rule: &Rule, entries: Entries, names: &[String]) -> Value {
    let mut entry = match (entries, rule.kind()) {
        (Entries::Lettered, kind) => {
            json!({ "cells": names, "value": kind.keyword().to_uppercase() })
        }
        (_, RuleKind::Quadruple(digits)) => {
            let values: Vec<u8> = digits.iter().map(|digit| digit.get()).collect();
            json!({ "cells": names, "values": values })
        }
        (_, &RuleKind::Arrow(pill)) => {
            // In f-puzzles, a shaft starts with a cell of the pill.
            let shaft = names_of(&shaft_from_pill(rule.cells(), pill));
            json!({ "cells": names[..pill], "lines": [shaft] })
        }
        (Entries::Cloned, _) => {
            let (original, copy) = names.split_at(names.len() / 2);
            json!({ "cells": original, "cloneCells": copy })
        }
        (Entries::Lines(_), _) => json!({ "lines": [names] }),
        (Entries::Rim, _) => rim_entry(rule.cells(), names),
        _ => json!({ "cells": names }),
    };
    if let Some(number) = rule.kind().numerals().first() {
        let look = &rule.kind().definition().look;
        let is_usual = matches!(look, Look::Dot(.., usual) if usual == number);
        if entries != Entries::Valued && !is_usual {
            entry["value"] = json!(number);
        }
    }
    entry
}

/// The entry for a clue outside the grid that looks along these cells.
fn rim_entry(cells: &[Cell], names: &[String]) -> Value {
    let (down, right) = line_of_sight(cells);
    let place = name(cells[0], (down, right));
    if down == 0 || right == 0 {
        return json!({ "cell": place });
    }
    let vertical = if down < 0 { 'U' } else { 'D' };
    let horizontal = if right < 0 { 'L' } else { 'R' };
    json!({ "cell": place, "direction": format!("{vertical}{horizontal}"), "cells": names })
}

/// A drawing, with the key of the list that it goes in.
type Drawing = (&'static str, Value);

/// A circle or a rectangle that is not filled.
fn outline(key: &'static str, cell: &Value, colour: &str, width: f64) -> Drawing {
    let drawing = json!({
        "cells": [cell],
        "baseC": "#FFFFFF00",
        "outlineC": colour,
        "fontC": "#000000",
        "width": width,
        "height": width,
    });
    (key, drawing)
}

/// The end of a lockout line.
fn diamond(cell: &str) -> Drawing {
    let (key, mut drawing) = outline("rectangle", &json!(cell), BLUE, 0.62);
    drawing["angle"] = json!(45);
    (key, drawing)
}

/// The number of a clue outside the grid.
fn clue_text(entry: &Value) -> Drawing {
    let drawing = json!({
        "cells": [entry["cell"]],
        "value": entry["value"],
        "fontC": "#000000",
        "size": 0.7,
    });
    ("text", drawing)
}

/// A cage of one cell, whose label is the tag.
fn tagged_cage(cell: &str, tag: &str) -> Drawing {
    ("cage", json!({ "cells": [cell], "value": tag, "outlineC": "#D4B419", "fontC": "#000000" }))
}

fn names_of(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| name(cell, (0, 0))).collect()
}

/// The name, such as `R0C3`, of the place one step before the cell. A clue outside the grid stands
/// there.
fn name(cell: Cell, (down, right): (isize, isize)) -> String {
    format!("R{}C{}", cell.row() as isize - down, cell.column() as isize - right)
}

//! Turns cells that a setter has pointed at into a line of a rules file.
//!
//! The *palette* has a tool for each kind of line. All but a few come from the rule table, so a new
//! rule can be drawn in the playground without any code there.

use serde::Serialize;

use super::line::EXCEPT_MARKED;
use crate::puzzle::{
    Cell, Puzzle, RuleKind, Shape,
    rule::definition::{Cells, Definition, Look, Parameter, define},
};

/// A kind of line that a setter can add.
#[derive(Clone, Debug, Serialize)]
pub struct Tool {
    /// The word that starts the line.
    pub keyword: &'static str,
    /// The heading under which it is listed.
    group: &'static str,
    /// What the line demands.
    meaning: String,
    /// Which cells to select, or `None` if it takes no cells.
    pointing: Option<&'static str>,
    parameter: Option<Parameter>,
    #[serde(skip)]
    cells: Cells,
}

/// Every tool: the rules, and the lines that are about the board.
pub fn palette() -> Vec<Tool> {
    let of_rule = |kind: RuleKind| {
        let paragraph = kind.documentation().iter().take_while(|line| !line.is_empty());
        let meaning: String = paragraph.copied().collect();
        Tool::new(kind.definition(), meaning.replace(['*', '`'], "").trim())
    };
    let of_board = |keyword, cells| define(keyword, cells, Look::Numbered, None);
    let about_board = [
        Tool::new(
            of_board("region", Cells::AtLeast(1)),
            "No digit repeats in it. It takes the place of the boxes or regions that it overlaps.",
        ),
        Tool::new(of_board("no-regions", Cells::WholeGrid), "There are only rows and columns."),
        Tool::new(
            of_board("marks", Cells::Exactly(1)).needs("the digits", "1 2 5"),
            "The cell holds one of these digits.",
        ),
        Tool::new(
            of_board("extra", Cells::WholeGrid).needs("its name, size and digits", "a 9x9 1-9"),
            "A layer of cells outside the grid, which rules can use for what players work out.",
        ),
    ];
    let about_board = about_board.map(|tool| Tool { group: "The board", ..tool });
    RuleKind::all().map(of_rule).chain(about_board).collect()
}

impl Tool {
    fn new(definition: Definition, meaning: &str) -> Self {
        let group = group(definition);
        let pointing = match definition.cells {
            Cells::WholeGrid | Cells::Exceptions | Cells::Phrase(0) => None,
            Cells::House | Cells::Diagonal => Some("Select its first two cells, from the edge."),
            Cells::Halves => Some("Select the cells of one shape, and then those of the other."),
            Cells::Exactly(1) => Some("Select the cell."),
            Cells::Exactly(2) => Some("Select the two cells."),
            _ if group == LINES => Some("Select its cells in order, from its start."),
            _ => Some("Select its cells."),
        };
        let Definition { keyword, parameter, cells, .. } = definition;
        Self { keyword, group, meaning: meaning.to_owned(), pointing, parameter, cells }
    }

    /// The line for the cells, in the order in which they were selected. Whether it makes sense is
    /// found out when it is applied.
    ///
    /// # Errors
    /// If the parameter is missing, or the selection does not suit the tool.
    pub fn line(&self, parameter: &str, cells: &[Cell], shape: Shape) -> Result<String, String> {
        let keyword = self.keyword;
        let parameter = parameter.trim();
        if let Some(Parameter { name, example, is_needed: true }) = self.parameter
            && parameter.is_empty()
        {
            return Err(format!("{keyword}: give {name}, such as {example}"));
        }
        // A general rule may name its cells in its parameter.
        let needs_cells = !matches!(self.cells, Cells::Phrase(_));
        if self.pointing.is_some() && needs_cells && cells.is_empty() {
            return Err(format!("{keyword}: no cell is selected"));
        }
        if matches!(self.cells, Cells::House) && cells.len() == 1 {
            return Err(format!("{keyword}: select a second cell, to show the direction"));
        }
        let split_at = |position: usize| {
            let (first, second) = cells.split_at(position.min(cells.len()));
            format!("{} = {}", names(first), names(second))
        };
        let rest = match self.cells {
            Cells::WholeGrid | Cells::Phrase(0) => parameter.to_owned(),
            Cells::Exceptions => format!("{parameter} {EXCEPT_MARKED}"),
            Cells::Exactly(1) => format!("{} {parameter}", names(cells)),
            Cells::Halves => split_at(cells.len() / 2),
            Cells::Pill(usual) if parameter.is_empty() => split_at(usual),
            Cells::Pill(_) => split_at(
                parameter.parse().map_err(|_| format!("{keyword}: {parameter:?} is no length"))?,
            ),
            Cells::House => format!("{parameter} {}", names(&house_from(cells, shape))),
            Cells::Diagonal => format!("{parameter} {}", names(&to_edge(cells, shape))),
            _ => format!("{parameter} {}", names(cells)),
        };
        Ok(format!("{keyword} {}", rest.trim()).trim_end().to_owned())
    }
}

/// The lines that keep a puzzle's boxes once it has a region on these cells, which would otherwise
/// replace them all. Those that the region overlaps do go.
pub fn boxes_beside(region: &[Cell], puzzle: &Puzzle) -> Vec<String> {
    if puzzle.irregular_regions().is_some() || !puzzle.shape().has_boxes() {
        return Vec::new();
    }
    let mut boxes = puzzle.regions();
    boxes.retain(|cells| !cells.iter().any(|cell| region.contains(cell)));
    boxes.iter().map(|cells| format!("region {}", names(cells))).collect()
}

const LINES: &str = "Lines";

fn group(definition: Definition) -> &'static str {
    match (definition.cells, definition.look) {
        (Cells::WholeGrid | Cells::Exceptions, _) => "The whole grid",
        (_, Look::Numbered) => "General rules",
        (_, Look::Outside(_)) => "Outside the grid",
        (_, Look::Dot(..) | Look::Letter | Look::Badge) => "Between cells",
        (
            _,
            Look::Stroke(..) | Look::Bulb(_) | Look::Rings(_) | Look::Diamonds | Look::Shaft(_),
        ) => LINES,
        _ => "Cages and cells",
    }
}

fn names(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ")
}

/// The straight run that starts with two cells, as far as the board goes. Any other selection stays
/// as it is.
fn to_edge(cells: &[Cell], shape: Shape) -> Vec<Cell> {
    let &[first, second] = cells else { return cells.to_vec() };
    if first == second {
        return cells.to_vec();
    }
    let step = first.offset_to(second);
    std::iter::successors(Some(first), |&cell| shape.step(cell, step)).collect()
}

/// Like [`to_edge`], within one grid of the board.
fn house_from(cells: &[Cell], shape: Shape) -> Vec<Cell> {
    let mut run = to_edge(cells, shape);
    run.truncate(shape.size());
    run
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        format::rules::apply_lines,
        puzzle::{Grid, Puzzle},
    };

    fn line(keyword: &str, parameter: &str, cells: &str) -> Result<String, String> {
        let tool = palette().into_iter().find(|tool| tool.keyword == keyword).unwrap();
        let cells = Cell::parse_all(&Vec::from_iter(cells.split_whitespace())).unwrap();
        tool.line(parameter, &cells, Shape::CLASSIC)
    }

    #[test]
    fn each_tool_makes_a_valid_line_of_its_example_and_some_selection() {
        let selections = ["", "r1c1", "r1c1 r1c2", "r1c1 r2c2", "r1c1:r2c2", "r1c1:r3c3"];
        for tool in palette() {
            let example = tool.parameter.map_or("", |parameter| parameter.example);
            let works = |cells: &&str| {
                let Ok(Ok(line)) = line(tool.keyword, example, cells).map(|line| line.parse())
                else {
                    return false;
                };
                let mut puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC));
                let layer = "extra a 9x9 1-9".parse().unwrap();
                let lines = if tool.keyword == "extra" { vec![line] } else { vec![layer, line] };
                apply_lines(&mut puzzle, &lines).is_ok()
            };
            assert!(selections.iter().any(works), "{}", tool.keyword);
            assert!(tool.meaning.ends_with('.') && !tool.meaning.contains('['), "{tool:?}");
        }
    }

    #[test]
    fn a_selection_is_written_as_its_rule_wants_it() {
        let written = |keyword, parameter, cells| line(keyword, parameter, cells).unwrap();
        assert_eq!(written("arrow", "2", "r1c1-r1c4"), "arrow r1c1 r1c2 = r1c3 r1c4");
        assert_eq!(written("clone", "", "r1c1 r5c5"), "clone r1c1 = r5c5");
        assert_eq!(written("marks", "1 2", "r4c7"), "marks r4c7 1 2");
        assert_eq!(written("no-xv", "", "r4c7"), "no-xv except marked");
        assert_eq!(written("little-killer", "9", "r1c3 r2c2"), "little-killer 9 r1c3 r2c2 r3c1");
        assert!(written("sandwich", "0", "r9c2 r8c2").ends_with("r3c2 r2c2 r1c2"));
        assert!(line("whispers", " ", "r1c1 r1c2").unwrap_err().contains("the least difference"));
    }
}

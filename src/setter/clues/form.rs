//! The shapes in which a setter draws clues, and the room that each takes up on the board.

use crate::puzzle::{
    Cell, Rule, Shape,
    rule::definition::{Cells, Definition, Look},
};

const ORTHOGONAL: [Step; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const DIAGONAL: [Step; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// So many rows down and columns right.
type Step = (isize, isize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One cell.
    Spot,
    /// Two cells that share an edge.
    Edge,
    /// The four cells around a corner.
    Corner,
    /// A row or a column, from one of its ends.
    House,
    /// A diagonal from edge to edge.
    Diagonal,
    /// A path that never turns sharply.
    Line,
    /// A few cells that are joined by their edges.
    Cage,
    /// Like a cage, with a cell for each digit.
    Region,
    /// Two cages of one shape, which lie apart.
    Twins,
}

/// A part of the board on which only one drawing can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Room {
    Cell(Cell),
    /// The edge or the corner between cells, by the sums of the rows and of the columns of two cells
    /// on opposite sides of it.
    Between(usize, usize),
    /// A row and a column outside the board.
    Outside(isize, isize),
}

fn between(a: Cell, b: Cell) -> Room {
    Room::Between(a.row() + b.row(), a.column() + b.column())
}

impl Form {
    pub fn of(definition: Definition) -> Option<Self> {
        Some(match (definition.cells, definition.look) {
            (_, Look::Named | Look::Numbered | Look::Crossed(..) | Look::Windows(_)) => {
                return None;
            }
            (Cells::House, _) => Self::House,
            (_, Look::Outside(_)) => Self::Diagonal,
            (Cells::Halves, _) => Self::Twins,
            (_, Look::Discs | Look::Squares | Look::Chevrons(_) | Look::Tagged(_)) => Self::Spot,
            (_, Look::Dot(..) | Look::Letter) => Self::Edge,
            (_, Look::Badge) => Self::Corner,
            (_, Look::Outline) => Self::Cage,
            (_, Look::Shaded) => Self::Region,
            (
                _,
                Look::Stroke(..) | Look::Bulb(_) | Look::Rings(_) | Look::Diamonds | Look::Shaft(_),
            ) => Self::Line,
        })
    }

    /// How many cells a clue may have, in rising order. Those that are repeated look best. It is
    /// empty for the forms that do not grow.
    pub fn sizes(self, shape: Shape) -> Vec<usize> {
        match self {
            Self::Line => vec![3, 4, 4, 5, 5, 6, 7],
            Self::Cage => vec![2, 2, 2, 3, 3, 3, 4, 5],
            Self::Region => vec![shape.digit_count()],
            Self::Twins => vec![4, 6, 8, 10],
            Self::Spot | Self::Edge | Self::Corner | Self::House | Self::Diagonal => Vec::new(),
        }
    }

    /// The shapes through a cell. For a form that grows, these are its beginnings.
    pub fn seeds(self, cell: Cell, shape: Shape) -> Vec<Vec<Cell>> {
        let run = |from: Cell, step: Step| {
            Vec::from_iter(std::iter::successors(Some(from), |&own| shape.step(own, step)))
        };
        match self {
            Self::Spot | Self::Line | Self::Cage | Self::Region => vec![vec![cell]],
            Self::Edge => {
                shape.neighbours(cell).map(|other| vec![cell.min(other), cell.max(other)]).collect()
            }
            Self::Corner => {
                let square = |step| {
                    let far: Cell = shape.step(cell, step)?;
                    let first =
                        cell.moved_to(cell.row().min(far.row()), cell.column().min(far.column()));
                    let cells = first.block_to(shape.step(first, (1, 1))?);
                    cells.iter().all(|&own| shape.contains(own)).then_some(cells)
                };
                DIAGONAL.into_iter().filter_map(square).collect()
            }
            Self::House | Self::Diagonal => {
                let steps = if self == Self::House { ORTHOGONAL } else { DIAGONAL };
                let across = |(down, right): Step| {
                    let backwards = run(cell, (-down, -right));
                    let mut cells = run(backwards[backwards.len() - 1], (down, right));
                    if self == Self::House {
                        cells.truncate(shape.size());
                    }
                    cells
                };
                steps.into_iter().map(across).filter(|cells| cells.len() > 1).collect()
            }
            Self::Twins => {
                let far = shape.cells().filter(|other| other.distance_to(cell) > 2);
                far.map(|other| vec![cell, other]).collect()
            }
        }
    }

    /// The shapes that are one step larger.
    pub fn extensions(self, cells: &[Cell], shape: Shape) -> Vec<Vec<Cell>> {
        match self {
            Self::Line => {
                let reversed = Vec::from_iter(cells.iter().rev().copied());
                let mut lines = continuations(cells, shape);
                for mut line in continuations(&reversed, shape) {
                    line.reverse();
                    lines.push(line);
                }
                lines
            }
            Self::Cage | Self::Region => grown(cells, shape),
            Self::Twins => {
                let (first, second) = cells.split_at(cells.len() / 2);
                let offset = first[0].offset_to(second[0]);
                let with_twin = |own: Vec<Cell>| {
                    let twin: Option<Vec<Cell>> =
                        own.iter().map(|&cell| shape.step(cell, offset)).collect();
                    let twin = twin?;
                    let touches = |a: &Cell| twin.iter().any(|b| a.distance_to(*b) <= 1);
                    (!own.iter().any(touches)).then(|| [own, twin].concat())
                };
                grown(first, shape).into_iter().filter_map(with_twin).collect()
            }
            Self::Spot | Self::Edge | Self::Corner | Self::House | Self::Diagonal => Vec::new(),
        }
    }

    /// The room that a clue on these cells takes.
    pub fn room(self, cells: &[Cell]) -> Vec<Room> {
        let own = cells.iter().copied().map(Room::Cell);
        let steps = cells.windows(2).map(|pair| between(pair[0], pair[1]));
        match (self, cells) {
            (Self::Spot | Self::Cage, _) => own.collect(),
            // Shaded areas that touched would look like one.
            (Self::Region | Self::Twins, _) => {
                let edges = cells
                    .iter()
                    .flat_map(|&cell| cell.beside().map(move |other| between(cell, other)));
                own.chain(edges).collect()
            }
            (Self::Line, _) => own.chain(steps).collect(),
            (Self::Edge, _) => steps.collect(),
            (Self::Corner, &[a, b, c, d]) => {
                vec![between(a, d), between(a, b), between(a, c), between(b, d), between(c, d)]
            }
            (Self::House | Self::Diagonal, &[first, second, ..]) => {
                let (down, right) = first.offset_to(second);
                vec![Room::Outside(first.row() as isize - down, first.column() as isize - right)]
            }
            _ => Vec::new(),
        }
    }
}

/// The room that a rule's drawing takes.
pub fn room_of(rule: &Rule) -> Vec<Room> {
    Form::of(rule.kind().definition()).map_or_else(Vec::new, |form| form.room(rule.cells()))
}

/// The line with one more cell at its end. It turns by at most a right angle, and stays clear of its
/// earlier cells, so that it never crosses itself or curls up.
fn continuations(line: &[Cell], shape: Shape) -> Vec<Vec<Cell>> {
    let Some((&last, earlier)) = line.split_last() else { return Vec::new() };
    let heading = earlier.last().map_or((0, 0), |before| before.offset_to(last));
    let is_gentle = |&(down, right): &Step| down * heading.0 + right * heading.1 >= 0;
    let next = ORTHOGONAL.into_iter().chain(DIAGONAL).filter(is_gentle);
    let is_clear = |next: &Cell| earlier.iter().all(|own| own.distance_to(*next) > 1);
    let next = next.filter_map(|step| shape.step(last, step)).filter(is_clear);
    next.map(|next| [line, &[next]].concat()).collect()
}

/// The cells with one of their neighbours, in reading order.
fn grown(cells: &[Cell], shape: Shape) -> Vec<Vec<Cell>> {
    let beside = cells.iter().flat_map(|&cell| shape.neighbours(cell));
    let with = |cell| {
        let mut larger = [cells, &[cell]].concat();
        larger.sort();
        larger
    };
    beside.filter(|cell| !cells.contains(cell)).map(with).collect()
}

//! What a certificate asserts, and the formula that would prove it.

use serde_json::{Map, Value};

use crate::{
    encode::{Encoding, Formula, Strength, Style, encode},
    puzzle::{Grid, Puzzle, Shape, Verdict},
    read,
    sat::AtMostOne,
};

const FORMAT: &str = "satdoku certificate";
pub(super) const VERSION: u64 = 1;
/// The encoding of version 1. `tests/data/version-1` pins every clause of it.
const STYLE: Style =
    Style { encoding: Encoding::Extended, at_most_one: AtMostOne::Pairwise, strength: Strength::Direct };
const FIELDS: [&str; 9] = ["format", "version", "verdict", "size", "box", "puzzle", "candidates", "rules", "solutions"];

/// A puzzle, its verdict, and the solutions that go with the verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// The puzzle. Pencil marks that allow a cell's given are left out.
    pub puzzle: Puzzle,
    /// Never [`Verdict::Unknown`].
    pub verdict: Verdict,
    /// One for a unique puzzle, two for one with several, and otherwise none.
    pub solutions: Vec<Grid>,
}

impl Claim {
    /// The formula that has no model if there are no more solutions. Two solutions need none.
    pub(super) fn formula(&self) -> Option<Formula> {
        (self.verdict != Verdict::Multiple).then(|| {
            let mut formula = encode(&self.puzzle, STYLE);
            self.solutions.iter().for_each(|solution| formula.block(solution, self.puzzle.givens()));
            formula
        })
    }

    /// The claim as `verify` will read it back. JSON merges a cell's given with its marks, which changes the clauses.
    pub(super) fn into_stored(self) -> Self {
        let fields = serde_json::from_str(&self.to_json()).ok();
        fields.and_then(|fields| Self::from_json(&fields).ok()).unwrap_or(self)
    }

    /// An object with one field to a line.
    pub(super) fn to_json(&self) -> String {
        let head = [("format", FORMAT.into()), ("version", VERSION.into()), ("verdict", self.verdict.name().into())];
        let solutions: Value = self.solutions.iter().map(|grid| Value::from(grid.numbers())).collect();
        let fields = head.map(|(name, value): (&str, Value)| (name.to_owned(), value)).into_iter();
        let fields = fields.chain(self.puzzle.to_json()).chain([("solutions".to_owned(), solutions)]);
        let lines: Vec<String> = fields.map(|(name, value)| format!("  \"{name}\": {value}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// The format version, if the fields are a certificate's.
    pub(super) fn version_of(fields: &Map<String, Value>) -> Option<u64> {
        fields.get("version")?.as_u64().filter(|_| fields.get("format").is_some_and(|format| format == FORMAT))
    }

    /// Strict, unlike the readers of puzzles: nothing is guessed and nothing is skipped.
    pub(super) fn from_json(fields: &Map<String, Value>) -> Result<Self, String> {
        if let Some(unknown) = fields.keys().find(|name| !FIELDS.contains(&name.as_str())) {
            return Err(format!("unknown field {unknown:?}"));
        }
        macro_rules! field {
            ($name:literal, $type:ty) => {
                serde_json::from_value::<$type>(fields.get($name).cloned().unwrap_or_default())
                    .map_err(|error| format!("field {:?}: {error}", $name))?
            };
        }
        let size = field!("size", usize);
        let shape =
            field!("box", Option<[usize; 2]>).map_or(Shape::of_size(size), |[rows, columns]| Shape::new(rows, columns));
        let shape = shape.ok().filter(|shape| shape.size() == size).ok_or("the size and the box do not make a grid")?;
        let grid = |numbers: &Vec<u8>| Grid::with_shape(shape, numbers).map_err(|error| error.to_string());

        let mut puzzle = Puzzle::new(grid(&field!("puzzle", Vec<u8>))?);
        if let Some(candidates) = fields.get("candidates") {
            read::apply_candidates(&mut puzzle, &candidates.to_string())?;
        }
        let rules = field!("rules", Option<Vec<String>>).unwrap_or_default();
        read::apply_rules(&mut puzzle, &rules.iter().map(String::as_str).collect::<Vec<_>>())
            .map_err(|(_, problem)| problem)?;

        let name = field!("verdict", String);
        let verdict =
            [Verdict::Unique, Verdict::Multiple, Verdict::None].into_iter().find(|verdict| verdict.name() == name);
        let solutions = field!("solutions", Vec<Vec<u8>>).iter().map(grid).collect::<Result<_, _>>()?;
        Ok(Self { puzzle, verdict: verdict.ok_or_else(|| format!("{name:?} is not a verdict"))?, solutions })
    }
}

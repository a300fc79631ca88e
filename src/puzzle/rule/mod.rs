//! Variant rules: what kinds there are, and which cells each one covers.

mod meaning;
mod syntax;
mod validate;

use super::{Cell, Digit};

/// A variant rule: a kind, on some cells.
///
/// It parses from, and displays as, one line of a rules file.
///
/// ```
/// use satdoku::{Cell, Rule, RuleKind};
///
/// let rule: Rule = "thermometer r1c1-r1c3".parse()?;
/// let cells = [1, 2, 3].map(|column| Cell::new(1, column));
/// assert_eq!(rule, Rule::new(RuleKind::Thermometer, cells));
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    kind: RuleKind,
    cells: Vec<Cell>,
}

/// What a [`Rule`] asks of its cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleKind {
    /// No digit repeats on either long diagonal. Takes no cells.
    Diagonals,
    /// No digit repeats from bottom left to top right. Takes no cells.
    RisingDiagonal,
    /// No digit repeats from top left to bottom right. Takes no cells.
    FallingDiagonal,
    /// Cells a knight's move apart differ. Takes no cells.
    AntiKnight,
    /// Cells a king's move apart differ. Takes no cells.
    AntiKing,
    /// Cells in the same position of their regions differ. Takes no cells.
    DisjointGroups,
    /// No neighbours differ by 1. The cells, two by two, are exempt pairs.
    NonConsecutive,
    /// No neighbours are in this ratio. The cells, two by two, are exempt pairs.
    NoRatio(u8),
    /// No neighbours total 5 or 10. The cells, two by two, are exempt pairs.
    NoXv,

    /// The cells differ, and have this total if there is one.
    Cage(Option<u32>),
    /// The cells differ.
    ExtraRegion,
    /// Each cell is odd.
    Odd,
    /// Each cell is even.
    Even,
    /// Each cell is below its neighbours, except those among the cells.
    Minimum,
    /// Each cell is above its neighbours, except those among the cells.
    Maximum,
    /// Two cells differ by this much: a white dot.
    Difference(u8),
    /// One of two cells is this many times the other: a black dot.
    Ratio(u8),
    /// Two cells total 10.
    X,
    /// Two cells total 5.
    V,
    /// Each digit is among four cells at least as often as it is listed.
    Quadruple(Vec<Digit>),
    /// The first half of the cells equals the second, position by position.
    Clone,

    /// The first so many cells, read as one decimal number, are the total of the rest.
    Arrow(usize),
    /// The digits rise strictly along the line.
    Thermometer,
    /// The digits never fall along the line.
    SlowThermometer,
    /// The line reads the same both ways.
    Palindrome,
    /// The inner cells lie strictly between the two ends.
    Between,
    /// The digits are different and make an unbroken run, in any order.
    Renban,
    /// Successive cells differ by at least this much.
    Whispers(u8),
    /// The line has the same total each time it passes through a region.
    RegionSum,
    /// Cells one or two steps apart are in different thirds: low, middle, high.
    Entropic,
    /// Cells one or two steps apart differ modulo 3.
    Modular,
    /// Any two cells differ by at least 2.
    Nabner,
    /// The two ends together equal the total of the inner cells.
    DoubleArrow,
    /// Cells equally far from the middle share one total, which a middle cell equals.
    Zipper,

    /// Digit v in row r of a cell's column puts r in row v.
    RowIndexer,
    /// Digit v in column c of a cell's row puts c in column v.
    ColumnIndexer,
    /// Digit v in the i-th cell of a region puts i in its v-th cell.
    BoxIndexer,

    /// A diagonal from edge to edge has this total; digits may repeat.
    LittleKiller(u32),
    /// The digits between the lowest and the highest of a row or column have this total.
    Sandwich(u32),
    /// If a row or column starts with x, its first x digits have this total.
    XSum(u32),
    /// So many digits of a row or column exceed all before them.
    Skyscraper(u8),

    /// The cells, each times its weight, have this total; digits may repeat.
    Sum {
        /// One weight for each cell.
        weights: Vec<i32>,
        /// What the products add up to.
        total: i32,
    },
    /// Each cell and the next hold one of these pairs of digits, in this order.
    Pairs(Vec<(Digit, Digit)>),
}

impl Rule {
    /// The rule of this kind on these cells. It is checked when added to a puzzle.
    pub fn new(kind: RuleKind, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { kind, cells: cells.into_iter().collect() }
    }

    /// What the rule asks.
    pub fn kind(&self) -> &RuleKind {
        &self.kind
    }

    /// The rule's cells, in the order that its kind describes.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A negative rule that exempts the neighbours which other rules mark:
    /// with an X or V for [`RuleKind::NoXv`], and otherwise with a dot of either colour.
    pub(crate) fn except_marked<'a>(kind: RuleKind, others: impl Iterator<Item = &'a Rule>) -> Self {
        let is_mark = |other: &&Rule| match other.kind {
            RuleKind::X | RuleKind::V => kind == RuleKind::NoXv,
            RuleKind::Difference(_) | RuleKind::Ratio(_) => kind != RuleKind::NoXv,
            _ => false,
        };
        let is_between_neighbours = |other: &&Rule| match other.cells[..] {
            [a, b] => a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1,
            _ => false,
        };
        let cells = others.filter(is_mark).filter(is_between_neighbours).flat_map(|other| other.cells.clone());
        Self { cells: cells.collect(), kind }
    }

    /// Whether a negative rule lets these neighbours off.
    pub(crate) fn exempts(&self, a: Cell, b: Cell) -> bool {
        self.cells.chunks(2).any(|pair| pair == [a, b] || pair == [b, a])
    }
}

impl RuleKind {
    /// Whether the rule covers the whole grid, not cells of its own.
    pub fn is_whole_grid(&self) -> bool {
        self.is_negative()
            || matches!(
                self,
                Self::Diagonals
                    | Self::RisingDiagonal
                    | Self::FallingDiagonal
                    | Self::AntiKnight
                    | Self::AntiKing
                    | Self::DisjointGroups
            )
    }

    /// Whether the rule forbids something between all neighbours but the exempt ones.
    pub(crate) fn is_negative(&self) -> bool {
        matches!(self, Self::NonConsecutive | Self::NoRatio(_) | Self::NoXv)
    }

    /// Whether the rule is a number outside the grid that looks along its cells.
    pub(crate) fn is_outside_clue(&self) -> bool {
        matches!(self, Self::LittleKiller(_) | Self::Sandwich(_) | Self::XSum(_) | Self::Skyscraper(_))
    }
}

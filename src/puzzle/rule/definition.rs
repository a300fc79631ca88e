//! The types and the macro with which `kinds.rs` defines each kind of rule.
//!
//! A [`Definition`] says how a rule is written, which cells it takes and how it is drawn. Parsing,
//! validation, pictures and the f-puzzles reader work from it, so they need little or no code for
//! any particular rule. The words for players do: they are in `draw/statement.rs`.

use std::ops::RangeInclusive;

/// Everything about a kind of rule but its numbers and its meaning.
#[derive(Clone, Copy)]
pub struct Definition {
    /// The word that starts its line in a rules file.
    pub keyword: &'static str,
    /// What it takes besides its cells, if anything.
    pub parameter: Option<Parameter>,
    /// Whether a solution fixes its parameter, as it does a cage's total, and not a whisper's gap.
    pub is_read_off: bool,
    /// Whether its meaning depends on the boxes or regions.
    pub uses_regions: bool,
    /// Whether its meaning depends on where its cells lie in the grid, so that it cannot take extra
    /// cells.
    pub is_bound_to_grid: bool,
    /// The first version of the certificate format that has it. A keyword that came after version
    /// 1, such as `count` or `all`, may also start a title or name a column in an older file, so
    /// readers need more evidence to take it for a rule.
    pub version: u64,
    pub cells: Cells,
    pub look: Look,
    /// Its key in f-puzzles data, and how the entries under that key are laid out.
    pub key: Option<(&'static str, Entries)>,
}

/// A number, or other text, that stands between a rule's keyword and its cells.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Parameter {
    /// What it is called, such as "the total".
    pub name: &'static str,
    /// A value that suits a few cells of a 9x9.
    pub example: &'static str,
    pub is_needed: bool,
}

pub fn define(
    keyword: &'static str,
    cells: Cells,
    look: Look,
    key: Option<(&'static str, Entries)>,
) -> Definition {
    Definition {
        keyword,
        parameter: None,
        is_read_off: false,
        uses_regions: false,
        is_bound_to_grid: false,
        version: 1,
        cells,
        look,
        key,
    }
}

impl Definition {
    /// Sets [`uses_regions`](Self::uses_regions), which binds the rule to the grid as well.
    pub fn on_regions(self) -> Self {
        Self { uses_regions: true, ..self.on_grid() }
    }

    /// Sets [`is_bound_to_grid`](Self::is_bound_to_grid).
    pub fn on_grid(self) -> Self {
        Self { is_bound_to_grid: true, ..self }
    }

    /// Sets [`is_read_off`](Self::is_read_off).
    pub fn read_off(self) -> Self {
        Self { is_read_off: true, ..self }
    }

    /// Sets [`version`](Self::version).
    pub fn since(self, version: u64) -> Self {
        Self { version, ..self }
    }

    /// Gives the rule a parameter that may be left out.
    pub fn takes(self, name: &'static str, example: &'static str) -> Self {
        Self { parameter: Some(Parameter { name, example, is_needed: false }), ..self }
    }

    /// Gives the rule a compulsory parameter. A line without its number gets an error that calls it
    /// by this name.
    pub fn needs(self, name: &'static str, example: &'static str) -> Self {
        Self { parameter: Some(Parameter { name, example, is_needed: true }), ..self }
    }
}

/// Which cells a rule takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cells {
    /// None: it covers the whole grid.
    WholeGrid,
    /// The rule covers all pairs of neighbours, except those listed after `except`.
    Exceptions,
    /// At least this many cells, all different.
    AtLeast(usize),
    Exactly(usize),
    /// A line that may loop or cross itself, as the rule only relates cells that are near on it.
    Walk,
    /// A whole row or column, in order.
    House,
    /// A diagonal from edge to edge.
    Diagonal,
    /// Two lists of the same length, with `=` between.
    Halves,
    /// An arrow: the pill, which is this many cells that spell the total, then `=` and the cells
    /// that are added.
    Pill(usize),
    /// So many cells, each with a weight.
    Weighted(usize),
    /// At least this many cells, which may repeat. The rule has a syntax of its own, which
    /// `phrase.rs` reads.
    Phrase(usize),
}

/// How a rule is drawn. `draw/svg/rules.rs` has the shapes.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// Only its keyword, in the legend.
    Named,
    /// The rule's text goes in the legend with a number, and its cells are marked with that number.
    Numbered,
    /// A thin line along the rising diagonal, the falling one, or both.
    Crossed(bool, bool),
    /// The shaded windows of a Windoku, or if `true` the two and the diagonal that make a `%`.
    Windows(bool),
    /// A thick line: its colour, that colour's name, and the initials in its first cell.
    Stroke(&'static str, &'static str, &'static str),
    Outline,
    Shaded,
    Discs,
    Squares,
    /// This text in a corner of each cell.
    Tagged(&'static str),
    /// Chevrons that point out of each cell if `true`, and into it if `false`.
    Chevrons(bool),
    /// A thermometer, whose bulb is hollow if `true`.
    Bulb(bool),
    /// A line with a ring at each end, dashed if `true`.
    Rings(bool),
    /// A blue line with a diamond at each end.
    Diamonds,
    /// An arrow from a pill of so many cells.
    Shaft(usize),
    /// A dot: its fill colour, its text colour, and the default number, which is not printed.
    Dot(&'static str, &'static str, &'static str),
    /// The keyword, between two cells.
    Letter,
    /// The numbers in a ring, among the cells.
    Badge,
    /// The number outside the grid.
    Outside(Border),
}

/// The decoration that tells the kinds of clue outside the grid apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Border {
    Bare,
    Pointing,
    Circled,
    Boxed,
}

/// How f-puzzles data states a rule. `format/fpuzzles/clues.rs` reads each.
#[derive(Clone, Copy, PartialEq)]
pub enum Entries {
    /// The key is `true`.
    Flag,
    /// The key is in the list `negative`.
    Negative,
    OneCell,
    /// `cells`, with a `value` if the rule has a number.
    Group,
    /// `cells`, with a `value` that may be a label instead of a total.
    Labelled,
    /// `cells`, with the keyword as the `value`.
    Lettered,
    /// `cells`, with a list of `values`.
    Valued,
    /// `lines`, each a list of cells. A line with fewer cells than this constrains nothing.
    Lines(usize),
    Cloned,
    Arrows,
    /// A `cell` just outside the grid with a `value`, and for a diagonal a `direction`.
    Rim,
}

/// Checks that a value lies in a range. `what` names the value in the error.
pub fn within(what: &str, value: impl Into<i64>, range: RangeInclusive<i64>) -> Result<(), String> {
    let value = value.into();
    let low = *range.start();
    let high = *range.end();
    if range.contains(&value) {
        Ok(())
    } else if low == high {
        Err(format!("{what} is {value}, expected {low}"))
    } else {
        Err(format!("{what} is {value}, expected {low} to {high}"))
    }
}

/// Makes the enum `RuleKind`, and its methods, from one entry for each kind:
///
/// ```text
/// Kind(number: Type = default) => DEFINITION,
///     checks WHETHER_THE_RULE_IS_WELL_FORMED,
///     expects WHETHER_ITS_NUMBERS_ARE_PLAUSIBLE,
///     means PRIMITIVES;
/// ```
///
/// The number, its default, `checks` and `expects` are optional. `expects` catches slips, and is
/// not asked inside an `either`, so `means` must be right for any numbers that pass `checks`.
///
/// The first paragraph of an entry's doc comment is also what the playground tells a setter.
///
/// The expressions see the number by reference, and the last three see the rule's `Site` under the
/// name that comes before the entries. A kind may instead have two named fields: a list that is
/// written among the cells, and its number. Or it may have `[terms: Type]`, for an argument that is
/// not a number, such as a pattern.
macro_rules! rule_kinds {
    ($on:ident; $(
        $(#[doc = $doc:literal])* $kind:ident
        $(($number:ident: $type:ty $(= $default:expr)?))?
        $([$terms:ident: $terms_type:ty])?
        $({
            #[$list_doc:meta] $list:ident: $list_type:ty,
            #[$field_doc:meta] $field:ident: $field_type:ty,
        })?
        => $definition:expr,
        $(checks $check:expr,)?
        $(expects $expectation:expr,)?
        means $meaning:expr;
    )*) => {
        /// What a [`Rule`](crate::Rule) asks of its cells.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RuleKind {
            $(
                $(#[doc = $doc])* $kind $(($type))? $(($terms_type))?
                $({ #[$list_doc] $list: $list_type, #[$field_doc] $field: $field_type })?,
            )*
        }

        #[allow(unused_variables, reason = "an expression need not use the kind's numbers")]
        impl RuleKind {
            /// Every kind, with the numbers that it has until a line gives others.
            pub(crate) fn all() -> impl Iterator<Item = Self> {
                [$(
                    Self::$kind
                    $((None::<$type>$(.or(Some($default)))?.unwrap_or_default()))?
                    $((<$terms_type>::default()))?
                    $({ $list: Vec::new(), $field: Default::default() })?,
                )*].into_iter()
            }

            pub(crate) fn definition(&self) -> Definition {
                match self {
                    $(Self::$kind $(($number))? $(($terms))? $({ $list, $field })? => $definition,)*
                }
            }

            /// The lines of the kind's doc comment.
            pub(crate) fn documentation(&self) -> &'static [&'static str] {
                match self { $(Self::$kind { .. } => &[$($doc),*],)* }
            }

            pub(super) fn argument(&mut self) -> Option<&mut dyn Argument> {
                match self { $(Self::$kind $(($number))? $(($terms))? $({ $field, .. })? => {
                    None
                        $(.or(Some($number as &mut dyn Argument)))?
                        $(.or(Some($field as &mut dyn Argument)))?
                })* }
            }

            pub(super) fn check_numbers(&self, $on: &Site<'_>) -> Result<(), String> {
                match self { $(Self::$kind $(($number))? $(($terms))? $({ $list, $field })? => {
                    Ok(())$(.and($check))?
                })* }
            }

            pub(super) fn check_for_slips(&self, $on: &Site<'_>) -> Result<(), String> {
                match self { $(Self::$kind $(($number))? $(($terms))? $({ $list, $field })? => {
                    Ok(())$(.and($expectation))?
                })* }
            }

            pub(super) fn primitives(&self, $on: &Site<'_>) -> Vec<Primitive> {
                match self {
                    $(Self::$kind $(($number))? $(($terms))? $({ $list, $field })? => $meaning,)*
                }
            }
        }
    };
}
pub(super) use rule_kinds;

//! Turns the regular expression of a `regex` rule into a nondeterministic finite automaton (NFA)
//! over digits.
//!
//! The `regex-syntax` crate parses the pattern. Thompson's construction then builds a small piece
//! of automaton for each operator, and joins the pieces with moves that read no digit (ε-moves).
//! See Thompson, "Regular Expression Search Algorithm" (1968). The NFA is run on sets of states,
//! which makes it deterministic as it is unrolled over a line.

use std::{cell::RefCell, collections::BTreeMap, fmt, str::FromStr};

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::puzzle::{Digit, Digits, PuzzleError};

/// How many subexpressions or NFA states a pattern may have, once repetitions such as `{3}` are
/// written out.
const MAX_PARTS: usize = 20_000;
/// How many characters a pattern may have. Its syntax tree takes hundreds of bytes for each.
const MAX_LENGTH: usize = 250_000;

/// A regular expression that a whole line must match, such as `[13579]+2.{1,3}`.
///
/// The digits are `0` to `9`, then `A` to `Z` for 10 to 35. It may use `.`, `[ ]`, `[^ ]`, `( )`,
/// `|`, `*`, `+`, `?` and `{ }`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    text: String,
    /// The digits that appear as literals, as opposed to inside a class.
    literals: Digits,
    /// How many parts it has once its repetitions are written out.
    parts: usize,
}

impl FromStr for Pattern {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        if text.len() > MAX_LENGTH {
            return Err(PuzzleError::Rule(format!(
                "the pattern has more than the limit of {MAX_LENGTH} characters"
            )));
        }
        let capitals = text.to_ascii_uppercase();
        let stray =
            text.chars().find(|&c| !c.is_ascii_alphanumeric() && !".[]^-(){},|*+?".contains(c));
        let checked = match (stray, regex_syntax::Parser::new().parse(&capitals)) {
            (Some(stray), _) => Err(format!("{stray:?} has no meaning here")),
            _ if text.is_empty() || text.contains("(?") || text.contains("--") => {
                Err("expected digits, classes and groups".to_owned())
            }
            // Some programs read 1+? as 1+, and others as (1+)?.
            _ if ["*?", "+?", "??", "}?"].iter().any(|lazy| text.contains(lazy)) => {
                Err("a ? after a repetition is ambiguous; use brackets".to_owned())
            }
            (_, Err(regex_syntax::Error::Parse(error))) => {
                Err(format!("{} at character {}", error.kind(), error.span().start.column))
            }
            (_, Err(error)) => Err(error.to_string()),
            (_, Ok(tree)) => Nfa::new(&tree),
        };
        let nfa = checked
            .map_err(|problem| PuzzleError::Rule(format!("the pattern is not valid: {problem}")))?;
        Ok(Self { text: capitals, literals: nfa.literals, parts: nfa.parts.max(nfa.nodes.len()) })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Pattern {
    pub(super) fn literals(&self) -> Digits {
        self.literals
    }

    /// See [`Rule::size`](super::Rule::size).
    pub(super) fn size(&self) -> usize {
        4 * self.text.len() + self.parts
    }

    pub(super) fn tree(&self) -> Hir {
        regex_syntax::Parser::new().parse(&self.text).expect("it has been parsed before")
    }

    pub(super) fn nfa(&self) -> Nfa {
        Nfa::new(&self.tree()).expect("it has been built before")
    }
}

/// A digit's character in a pattern. Those above 35 have one that only `.` and `[^ ]` match.
pub(super) fn symbol(value: i64) -> char {
    char::from_digit(value as u32, 36).map_or('~', |symbol| symbol.to_ascii_uppercase())
}

pub(super) fn class_has(class: &Class, symbol: char) -> bool {
    match class {
        Class::Unicode(class) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&symbol))
        }
        Class::Bytes(class) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&(symbol as u8)))
        }
    }
}

enum Node {
    Accept,
    Read(Digits, usize),
    /// An ε-move to any of these nodes.
    Fork(Vec<usize>),
}

pub(super) struct Nfa {
    /// The states. Node 0 is the only accepting one.
    nodes: Vec<Node>,
    start: usize,
    /// The digits that appear as literals in the pattern, as opposed to inside a class.
    literals: Digits,
    parts: usize,
    /// The digits of each class that has been built, by its address, as a repetition builds it
    /// again and again.
    classes: BTreeMap<*const Class, Digits>,
    /// For each node, whether the current closure has reached it. All are false between closures.
    is_reached: RefCell<Vec<bool>>,
}

impl Nfa {
    fn new(tree: &Hir) -> Result<Self, String> {
        let mut nfa = Self {
            nodes: vec![Node::Accept],
            start: 0,
            literals: Digits::NONE,
            parts: 0,
            classes: BTreeMap::new(),
            is_reached: RefCell::default(),
        };
        nfa.start = nfa.build(tree, 0)?;
        nfa.is_reached.get_mut().resize(nfa.nodes.len(), false);
        Ok(nfa)
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Adds the nodes that match `tree` and then go on to `next`, and returns the first.
    fn build(&mut self, tree: &Hir, next: usize) -> Result<usize, String> {
        self.parts += 1;
        if self.parts.max(self.nodes.len()) > MAX_PARTS {
            return Err(format!(
                "with its repetitions, it has more than the limit of {MAX_PARTS} parts"
            ));
        }
        match tree.kind() {
            HirKind::Empty => Ok(next),
            HirKind::Look(_) => {
                Err("it always matches the whole line, so ^ belongs only after [".to_owned())
            }
            HirKind::Literal(literal) => literal.0.iter().rev().try_fold(next, |next, &byte| {
                let digit = char::from(byte).to_digit(36).and_then(Digit::of);
                let digit =
                    digit.ok_or_else(|| format!("{:?} is not a digit", char::from(byte)))?;
                self.literals.insert(digit);
                Ok(self.add(Node::Read(Digits::only(digit), next)))
            }),
            HirKind::Class(class) => {
                let members = || {
                    (0..=64)
                        .filter(|&value| class_has(class, symbol(value)))
                        .filter_map(Digit::of)
                        .collect()
                };
                let digits = *self.classes.entry(class).or_insert_with(members);
                Ok(self.add(Node::Read(digits, next)))
            }
            HirKind::Capture(group) => self.build(&group.sub, next),
            HirKind::Concat(parts) => {
                parts.iter().rev().try_fold(next, |next, part| self.build(part, next))
            }
            HirKind::Alternation(ways) => {
                let starts =
                    ways.iter().map(|way| self.build(way, next)).collect::<Result<_, _>>()?;
                Ok(self.add(Node::Fork(starts)))
            }
            HirKind::Repetition(repeat) => {
                let optional = match repeat.max {
                    Some(most) => (repeat.min..most).try_fold(next, |rest, _| {
                        self.build(&repeat.sub, rest)
                            .map(|body| self.add(Node::Fork(vec![body, next])))
                    })?,
                    None => {
                        let again = self.add(Node::Fork(Vec::new()));
                        self.nodes[again] = Node::Fork(vec![self.build(&repeat.sub, again)?, next]);
                        again
                    }
                };
                (0..repeat.min).try_fold(optional, |rest, _| self.build(&repeat.sub, rest))
            }
        }
    }

    /// The nodes in which the automaton starts. Every such list is in rising order.
    pub fn start(&self) -> Vec<usize> {
        self.without_forks(self.closure(vec![self.start]))
    }

    /// One step of the subset construction: the nodes reached from `nodes` by reading the digit, or
    /// `None` if none are, or if `spend` refuses the cost.
    pub fn step(
        &self,
        nodes: &[usize],
        digit: Digit,
        spend: &dyn Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let next = nodes.iter().filter_map(|&node| match self.nodes[node] {
            Node::Read(digits, next) if digits.contains(digit) => Some(next),
            _ => None,
        });
        let reached = self.closure(next.collect());
        let steps = nodes.len() + reached.len();
        let next = self.without_forks(reached);
        let is_paid = spend(next.len() / 4 + steps / 32);
        (is_paid && !next.is_empty()).then_some(next)
    }

    pub fn accepts(nodes: &[usize]) -> bool {
        nodes.first() == Some(&0)
    }

    /// The ε-closure of some nodes.
    fn closure(&self, mut waiting: Vec<usize>) -> Vec<usize> {
        let mut is_reached = self.is_reached.borrow_mut();
        let mut reached = Vec::new();
        while let Some(node) = waiting.pop() {
            if is_reached[node] {
                continue;
            }
            is_reached[node] = true;
            reached.push(node);
            if let Node::Fork(ways) = &self.nodes[node] {
                waiting.extend(ways);
            }
        }
        for &node in &reached {
            is_reached[node] = false;
        }
        reached
    }

    fn without_forks(&self, mut nodes: Vec<usize>) -> Vec<usize> {
        nodes.retain(|&node| !matches!(self.nodes[node], Node::Fork(_)));
        nodes.sort_unstable();
        nodes.shrink_to_fit();
        nodes
    }
}

//! Says whether the digits of a line match a pattern. This is the plain meaning of `regex`.
//!
//! It follows the pattern's syntax tree with the set of positions in the line that a match can have
//! reached. It builds no automaton, so it is a check on the one that the encoder uses.

use std::collections::{BTreeSet, HashMap};

use regex_syntax::hir::{Hir, HirKind, Repetition};

use super::pattern::{class_has, symbol};

type Positions = BTreeSet<usize>;

pub(super) fn matches(pattern: &Hir, line: &[i64]) -> bool {
    let mut matcher = Matcher { line, rounds: Vec::new(), visited: HashMap::new() };
    matcher.ends(pattern, Positions::from([0])).contains(&line.len())
}

struct Matcher<'a> {
    line: &'a [i64],
    /// For each repetition around the current part, which round of it is being matched.
    rounds: Vec<u32>,
    /// The positions at which each loop has been reached, in given rounds of the repetitions around
    /// it. Nothing new can follow from them, and trying again takes exponential time in nested
    /// loops.
    visited: HashMap<(*const Repetition, Vec<u32>), Positions>,
}

impl Matcher<'_> {
    /// Where a match of the pattern can end, if it begins at any of the `starts`.
    fn ends(&mut self, pattern: &Hir, starts: Positions) -> Positions {
        match pattern.kind() {
            _ if starts.is_empty() => starts,
            HirKind::Empty | HirKind::Look(_) => starts,
            HirKind::Literal(literal) => literal
                .0
                .iter()
                .fold(starts, |starts, &byte| self.step(starts, |own| own == char::from(byte))),
            HirKind::Class(class) => self.step(starts, |own| class_has(class, own)),
            HirKind::Capture(group) => self.ends(&group.sub, starts),
            HirKind::Concat(parts) => {
                parts.iter().fold(starts, |starts, part| self.ends(part, starts))
            }
            HirKind::Alternation(ways) => {
                ways.iter().flat_map(|way| self.ends(way, starts.clone())).collect()
            }
            HirKind::Repetition(repeat) => {
                let required =
                    (0..repeat.min).fold(starts, |starts, round| self.round(repeat, round, starts));
                match repeat.max {
                    Some(most) => self.optional_rounds(repeat, most, required),
                    None => self.endless_rounds(repeat, required),
                }
            }
        }
    }

    fn step(&self, starts: Positions, fits: impl Fn(char) -> bool) -> Positions {
        let fitting = starts
            .into_iter()
            .filter(|&at| self.line.get(at).is_some_and(|&digit| fits(symbol(digit))));
        fitting.map(|at| at + 1).collect()
    }

    fn round(&mut self, repeat: &Repetition, round: u32, starts: Positions) -> Positions {
        self.rounds.push(round);
        let ends = self.ends(&repeat.sub, starts);
        self.rounds.pop();
        ends
    }

    fn optional_rounds(
        &mut self,
        repeat: &Repetition,
        most: u32,
        mut latest: Positions,
    ) -> Positions {
        let mut ends = latest.clone();
        for round in repeat.min..most {
            latest = self.round(repeat, round, latest);
            latest.retain(|&end| ends.insert(end));
            if latest.is_empty() {
                break;
            }
        }
        ends
    }

    fn endless_rounds(&mut self, repeat: &Repetition, mut latest: Positions) -> Positions {
        let mut ends = Positions::new();
        while !latest.is_empty() {
            let visited = self.visited.entry((repeat, self.rounds.clone())).or_default();
            latest.retain(|&end| visited.insert(end));
            ends.extend(&latest);
            latest = self.round(repeat, repeat.min, latest);
        }
        ends
    }
}

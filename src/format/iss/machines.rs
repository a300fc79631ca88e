//! Translates the ISS constraints that are easiest to state as finite automata.
//!
//! An automaton reads the digits along a line one at a time, and remembers only a small state, such
//! as the sum so far. The line obeys the rule if the automaton ends in an accepting state. Each
//! function here gives the start state, the accepting states and the step for one constraint, and
//! returns the rule.

use super::packed::Nfa;
use crate::{
    format::compose::{Rules, automaton, impossible},
    puzzle::{Cell, Digit, Digits, Shape},
};

/// A hidden skyscraper: the first digit that is not higher than all those before it is `hidden`.
pub fn first_hidden(hidden: Digit, cells: Vec<Cell>, shape: Shape) -> Rules {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    enum State {
        Rising(Option<Digit>),
        Found,
    }
    automaton(
        &format!("hidden-skyscraper-{hidden}"),
        cells,
        shape,
        State::Rising(None),
        |&end| end == State::Found,
        |&state, digit| match state {
            State::Rising(tallest) if Some(digit) > tallest => Some(State::Rising(Some(digit))),
            State::Rising(_) => (digit == hidden).then_some(State::Found),
            State::Found => Some(State::Found),
        },
    )
}

/// Dutch flatmates, on one column: each 5 has a 1 directly above it or a 9 directly below it.
pub fn flatmates(cells: Vec<Cell>, shape: Shape) -> Rules {
    // The state is whether the last digit was a 1, and whether the next must be a 9.
    automaton(
        "dutch-flatmates",
        cells,
        shape,
        (false, false),
        |&(_, needs_nine)| !needs_nine,
        |&(was_one, needs_nine), digit| {
            (!needs_nine || digit.get() == 9)
                .then_some((digit.get() == 1, digit.get() == 5 && !was_one))
        },
    )
}

/// A sum line: it can be cut into stretches that each add up to `total`. In a loop, one stretch may
/// run from the last cell round to the first.
pub fn sum_line(total: u8, is_loop: bool, cells: Vec<Cell>, shape: Shape) -> Rules {
    let firsts = || (0..if is_loop { total } else { 1 }).map(|first| (first, first));
    // The state is a pair of sums: what the first stretch carries over from the end of the loop,
    // and the current stretch so far. The first is guessed at the start, and at the end the two
    // must be equal.
    let step = |state: &Option<(u8, u8)>, digit: Digit| {
        let states = state.map_or_else(|| firsts().collect(), |state| vec![state]);
        let grown = states.into_iter().filter_map(|(first, sum)| {
            Some((first, sum.checked_add(digit.get()).filter(|&sum| sum <= total)?))
        });
        Vec::from_iter(grown.map(|(first, sum)| Some((first, sum % total))))
    };
    automaton(
        &format!("sum-line-{total}"),
        cells,
        shape,
        None,
        |end| end.is_some_and(|(first, sum)| first == sum),
        step,
    )
}

/// A Rellik cage: its digits are all different, and no subset of them adds up to `total`.
pub fn rellik(total: u8, cells: Vec<Cell>, shape: Shape) -> Rules {
    // The empty subset adds up to 0.
    if total == 0 {
        return Ok(vec![impossible(Cell::at(1, 1), shape)]);
    }
    let most = cells.len();
    let total = usize::from(total);
    let reaches_total = |digits: Digits| {
        let mut sums = vec![false; total + 1];
        for value in
            digits.iter().map(|digit| usize::from(digit.get())).filter(|&value| value <= total)
        {
            (value..=total).rev().for_each(|sum| sums[sum] |= sum == value || sums[sum - value]);
        }
        sums[total]
    };
    // The state is the digits so far.
    automaton(
        &format!("rellik-{total}"),
        cells,
        shape,
        Vec::new(),
        |_| true,
        |held: &Vec<Digit>, digit| {
            let more: Digits = held.iter().copied().chain([digit]).collect();
            (more.len() > held.len() && more.len() <= most && !reaches_total(more))
                .then(|| more.iter().collect())
        },
    )
}

/// An automaton that the string itself defines. It reads the segments in turn, with a special break
/// symbol between one and the next. Our automata read only cells, so each break is folded into the
/// step before it.
pub fn packed(nfa: &Nfa, segments: &[Vec<Cell>], shape: Shape) -> Rules {
    let ends: Vec<usize> = segments[..segments.len() - 1]
        .iter()
        .scan(0, |read, segment| Some(*read + segment.len()).inspect(|&end| *read = end))
        .collect();
    let follow = |states: Vec<usize>, symbol| {
        Vec::from_iter(states.into_iter().flat_map(|state| nfa.targets(state, symbol)))
    };
    let past_breaks = |states, read| {
        ends.iter()
            .filter(|&&end| end == read)
            .fold(states, |states, _| follow(states, shape.digit_count()))
    };
    // The state is the packed automaton's state and the number of cells read. The count stops after
    // the last break, which keeps the number of states down.
    let step = |state: &Option<(usize, usize)>, digit: Digit| {
        let (states, read) = state.map_or_else(
            || (past_breaks((0..nfa.start_count).collect(), 0), 0),
            |(state, read)| (vec![state], read),
        );
        let counted = ends.last().map_or(0, |&last| (read + 1).min(last + 1));
        Vec::from_iter(
            past_breaks(follow(states, shape.position(digit)), read + 1)
                .into_iter()
                .map(|state| Some((state, counted))),
        )
    };
    automaton(
        "",
        segments.concat(),
        shape,
        None,
        |end| end.is_some_and(|(state, _)| nfa.accepting.contains(&state)),
        step,
    )
}

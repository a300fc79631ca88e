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
    let step = |&state: &State, digit: Digit| match state {
        State::Rising(tallest) if Some(digit) > tallest => Some(State::Rising(Some(digit))),
        State::Rising(_) => (digit == hidden).then_some(State::Found),
        State::Found => Some(State::Found),
    };
    let accepts = |&end: &State| end == State::Found;
    let name = format!("hidden-skyscraper-{hidden}");
    automaton(&name, cells, shape, State::Rising(None), accepts, step)
}

/// Dutch flatmates, on one column: each 5 has a 1 directly above it or a 9 directly below it.
pub fn flatmates(cells: Vec<Cell>, shape: Shape) -> Rules {
    // The state is whether the last digit was a 1, and whether the next must be a 9.
    let step = |&(was_one, needs_nine): &(bool, bool), digit: Digit| {
        if needs_nine && digit.get() != 9 {
            return None;
        }
        let is_one = digit.get() == 1;
        let is_five_without_mate = digit.get() == 5 && !was_one;
        Some((is_one, is_five_without_mate))
    };
    let accepts = |&(_, needs_nine): &(bool, bool)| !needs_nine;
    automaton("dutch-flatmates", cells, shape, (false, false), accepts, step)
}

/// A sum line: it can be cut into stretches that each add up to `total`. In a loop, one stretch may
/// run from the last cell round to the first.
pub fn sum_line(total: u8, is_loop: bool, cells: Vec<Cell>, shape: Shape) -> Rules {
    // The state is a pair of sums: what the first stretch carries over from the end of the loop,
    // and the current stretch so far. The first is guessed at the start, and at the end the two
    // must be equal.
    type State = Option<(u8, u8)>;
    let step = |state: &State, digit: Digit| {
        let pairs = match *state {
            Some(pair) => vec![pair],
            None if is_loop => (0..total).map(|carried| (carried, carried)).collect(),
            None => vec![(0, 0)],
        };
        let mut next = Vec::new();
        for (carried, sum) in pairs {
            if let Some(sum) = sum.checked_add(digit.get())
                && sum <= total
            {
                next.push(Some((carried, sum % total)));
            }
        }
        next
    };
    let accepts = |end: &State| end.is_some_and(|(carried, sum)| carried == sum);
    automaton(&format!("sum-line-{total}"), cells, shape, None, accepts, step)
}

/// A Rellik cage: its digits are all different, and no subset of them adds up to `total`.
pub fn rellik(total: u8, cells: Vec<Cell>, shape: Shape) -> Rules {
    // The empty subset adds up to 0.
    if total == 0 {
        return Ok(vec![impossible(Cell::at(1, 1), shape)]);
    }
    let most = cells.len();
    // The state is the digits so far.
    let step = |held: &Vec<Digit>, digit: Digit| {
        let more: Digits = held.iter().copied().chain([digit]).collect();
        let is_repeat = more.len() == held.len();
        if is_repeat || more.len() > most || has_subset_with_sum(more, total.into()) {
            return None;
        }
        Some(more.iter().collect())
    };
    automaton(&format!("rellik-{total}"), cells, shape, Vec::new(), |_| true, step)
}

/// Whether some of the digits add up to `total`.
fn has_subset_with_sum(digits: Digits, total: usize) -> bool {
    let mut is_reached = vec![false; total + 1];
    is_reached[0] = true;
    for digit in digits.iter() {
        let value = usize::from(digit.get());
        // Going downwards keeps a digit from being added twice.
        for sum in (value..=total).rev() {
            is_reached[sum] |= is_reached[sum - value];
        }
    }
    is_reached[total]
}

/// An automaton that the string itself defines. It reads the segments in turn, with a special break
/// symbol between one and the next. Our automata read only cells, so each break is folded into the
/// step before it.
pub fn packed(nfa: &Nfa, segments: &[Vec<Cell>], shape: Shape) -> Rules {
    // Each break is known by the number of cells before it.
    let mut breaks = Vec::new();
    let mut length = 0;
    for segment in &segments[..segments.len() - 1] {
        length += segment.len();
        breaks.push(length);
    }
    let follow = |states: Vec<usize>, symbol: usize| -> Vec<usize> {
        states.into_iter().flat_map(|state| nfa.targets(state, symbol)).collect()
    };
    let past_breaks = |mut states: Vec<usize>, read: usize| {
        for &position in &breaks {
            if position == read {
                states = follow(states, shape.digit_count());
            }
        }
        states
    };

    // The state is the packed automaton's state and the number of cells read. The count stops after
    // the last break, which keeps the number of states down.
    type State = Option<(usize, usize)>;
    let highest_count = breaks.last().map_or(0, |last| last + 1);
    let step = |state: &State, digit: Digit| -> Vec<State> {
        let (states, read) = match *state {
            Some((state, read)) => (vec![state], read),
            None => (past_breaks((0..nfa.start_count).collect(), 0), 0),
        };
        let states = follow(states, shape.position(digit));
        let states = past_breaks(states, read + 1);
        let counted = highest_count.min(read + 1);
        states.into_iter().map(|state| Some((state, counted))).collect()
    };
    let accepts = |end: &State| end.is_some_and(|(state, _)| nfa.accepting.contains(&state));
    automaton("", segments.concat(), shape, None, accepts, step)
}

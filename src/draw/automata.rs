//! Puts an `automaton` rule into words that a player can use.
//!
//! Other programs' lockout lines, sum lines and the like arrive as tables of transitions, with a
//! name such as `lockout-4`. Anybody can give any table that name, so it is only a guess: the table
//! gets the wording of a rule only if it accepts exactly the lines that obey that rule. Any other
//! table is read out if it is small, and otherwise has no wording.

use std::collections::{BTreeMap, BTreeSet};

use super::text::{any_of, cell_names, listed};
use crate::puzzle::{Cell, Digit, Digits, StateMachine};

/// The most transitions that a player is asked to follow.
const MOST_TRANSITIONS: usize = 12;

/// What the automaton asks of these cells, which may hold these digits.
pub fn in_words(machine: &StateMachine, cells: &[Cell], digits: Digits) -> Option<String> {
    Line { machine, cells, digits }.known_rule().or_else(|| read_out(machine, cells))
}

fn read_out(machine: &StateMachine, cells: &[Cell]) -> Option<String> {
    if machine.transitions.len() > MOST_TRANSITIONS || machine.accepting.len() > MOST_TRANSITIONS {
        return None;
    }
    if machine.transitions.is_empty() || machine.accepting.is_empty() {
        return Some(format!("no digits are allowed in {}", cell_names(cells)));
    }
    let moves = machine.transitions.iter().map(|&(from, digits, to)| {
        format!("from state {from} to state {to} on {}", any_of(digits))
    });
    Some(format!(
        "starting in state 0, and making one move for each digit in {} in turn, it is possible to \
         end in state {}, where the only moves are: {}",
        cell_names(cells),
        listed(&machine.accepting, "or"),
        Vec::from_iter(moves).join("; ")
    ))
}

struct Line<'a> {
    machine: &'a StateMachine,
    cells: &'a [Cell],
    digits: Digits,
}

impl Line<'_> {
    fn known_rule(&self) -> Option<String> {
        match self.machine.name.as_str() {
            "dutch-flatmates" => return self.flatmates(),
            // ISS has no name for a sequence line, and spells out its table.
            "sequence" | "" => return self.sequence(),
            _ => {}
        }
        let (name, number) = self.machine.name.rsplit_once('-')?;
        let number = i64::from(number.parse::<u8>().ok()?);
        match name {
            "lockout" => self.lockout(number),
            "hidden-skyscraper" => self.hidden_skyscraper(number),
            "sum-line" if number > 0 => self.sum_line(number),
            "numbered-room" => self.numbered_room(number),
            "sandwich" => self.sandwich(number),
            "rellik" => self.rellik(number),
            _ => None,
        }
    }

    /// The automaton reads the two ends of the line first.
    fn lockout(&self, gap: i64) -> Option<String> {
        let (&[first, last], inner) = self.cells.split_first_chunk()?;
        // The state is the digits at the ends that have been read, the lower first.
        let step = |ends: &Vec<i64>, digit: i64| match ends[..] {
            [] => Some(vec![digit]),
            [end] if (end - digit).abs() < gap => None,
            [end] => Some(vec![end.min(digit), end.max(digit)]),
            [low, .., high] if (low..=high).contains(&digit) => None,
            _ => Some(ends.clone()),
        };
        if !self.agrees_with([Vec::new()], step, |_| true) {
            return None;
        }
        let mut words = format!("the digits in {first} and {last} differ by at least {gap}");
        if !inner.is_empty() {
            let inner = cell_names(inner);
            words += &format!(", and each digit in {inner} is less than both or greater than both");
        }
        Some(words)
    }

    fn hidden_skyscraper(&self, hidden: i64) -> Option<String> {
        // The state is the greatest digit so far, or `None` once a digit has been hidden.
        let step = |greatest: &Option<i64>, digit: i64| match *greatest {
            Some(greatest) if digit > greatest => Some(Some(digit)),
            Some(_) if digit != hidden => None,
            _ => Some(None),
        };
        if !self.agrees_with([Some(-1)], step, Option::is_none) {
            return None;
        }
        let cells = cell_names(self.cells);
        Some(format!(
            "in {cells}, the first digit that is not greater than all before it is {hidden}"
        ))
    }

    fn numbered_room(&self, wanted: i64) -> Option<String> {
        // The state is how many cells there are still to read, up to the one that the first points
        // to.
        let step = |left: &Option<i64>, digit: i64| {
            if *left == Some(0) {
                return Some(Some(0));
            }
            let left = left.unwrap_or(digit) - 1;
            let is_allowed = left > 0 || (left == 0 && digit == wanted);
            is_allowed.then_some(Some(left))
        };
        if !self.agrees_with([None], step, |&left| left == Some(0)) {
            return None;
        }
        let cells = cell_names(self.cells);
        Some(format!(
            "in {cells}, the first digit says which of these cells, counting from the first, \
             holds {wanted}"
        ))
    }

    fn sandwich(&self, total: i64) -> Option<String> {
        let [lowest, highest] = self.digits.ends();
        let is_crust = |digit| digit == lowest.value() || digit == highest.value();
        // The state is how many crusts have been read, and the sum between the first two.
        let step = |&(crusts, sum): &(u8, i64), digit| match crusts {
            0 | 1 if is_crust(digit) => Some((crusts + 1, sum)),
            1 if sum + digit > total => None,
            1 => Some((1, sum + digit)),
            _ => Some((crusts, sum)),
        };
        if !self.agrees_with([(0, 0)], step, |&end| end == (2, total)) {
            return None;
        }
        Some(format!(
            "in {}, at least two cells hold {} or {}, and the digits between the first two add up \
             to {total}",
            cell_names(self.cells),
            lowest.value(),
            highest.value(),
        ))
    }

    fn sequence(&self) -> Option<String> {
        let step = |last_two: &Vec<i64>, digit: i64| match last_two[..] {
            [before, last] if digit - last != last - before => None,
            [_, last] => Some(vec![last, digit]),
            _ => Some([last_two, &[digit][..]].concat()),
        };
        if !self.agrees_with([Vec::new()], step, |_| true) {
            return None;
        }
        let cells = cell_names(self.cells);
        Some(format!("in {cells}, the digits go up or down in equal steps, or stay the same"))
    }

    fn flatmates(&self) -> Option<String> {
        let lacks_mate = |last_two: &[i64; 2]| last_two[0] != 1 && last_two[1] == 5;
        let step = |last_two: &[i64; 2], digit| {
            let is_allowed = digit == 9 || !lacks_mate(last_two);
            is_allowed.then_some([last_two[1], digit])
        };
        if !self.agrees_with([[0, 0]], step, |last_two| !lacks_mate(last_two)) {
            return None;
        }
        let cells = cell_names(self.cells);
        Some(format!("in {cells}, each 5 comes just after a 1 or just before a 9"))
    }

    fn sum_line(&self, total: i64) -> Option<String> {
        // The state is what a loop carries over from its last cell, and the sum of the current
        // stretch.
        let step = |&(carried, sum): &(i64, i64), digit| {
            if sum + digit > total {
                return None;
            }
            Some((carried, (sum + digit) % total))
        };
        let agrees = |most_carried: i64| {
            let starts = (0..=most_carried).map(|carried| (carried, carried));
            self.agrees_with(starts, step, |(carried, sum)| carried == sum)
        };
        let shape = if agrees(0) {
            "line"
        } else if agrees(total - 1) {
            "closed loop"
        } else {
            return None;
        };
        let cells = cell_names(self.cells);
        Some(format!(
            "the {shape} through {cells} can be cut into stretches that each add up to {total}"
        ))
    }

    fn rellik(&self, total: i64) -> Option<String> {
        // The state is the set of digits that have been read.
        let step = |held: &BTreeSet<i64>, digit: i64| {
            let mut sums = BTreeSet::from([digit]);
            for other in held {
                sums.extend(sums.clone().into_iter().map(|sum| sum + other));
            }
            if held.contains(&digit) || sums.contains(&total) {
                return None;
            }
            Some(held.iter().copied().chain([digit]).collect())
        };
        if !self.agrees_with([BTreeSet::new()], step, |_| true) {
            return None;
        }
        let cells = cell_names(self.cells);
        Some(format!(
            "in {cells}, no digit repeats, and no one digit or group of digits adds up to {total}"
        ))
    }

    /// Whether the table accepts the same lines of this length as another automaton. Both are run
    /// side by side on all lines at once, each on the set of states that it can be in.
    fn agrees_with<State: Ord + Clone>(
        &self,
        starts: impl IntoIterator<Item = State>,
        step: impl Fn(&State, i64) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> bool {
        // A small table with the name of a large rule must not cost the time of the large one.
        let most_pairs = 64 * (self.machine.transitions.len() + 1);
        let table = self.machine.stepper();
        let successors = |(own, other): &(Vec<u32>, Vec<State>)| {
            let after = |digit: Digit| {
                let own = BTreeSet::from_iter(own.iter().flat_map(|state| table(state, digit)));
                let other = other.iter().filter_map(|state| step(state, digit.value()));
                (Vec::from_iter(own), Vec::from_iter(BTreeSet::from_iter(other)))
            };
            Vec::from_iter(self.digits.iter().map(after))
        };
        // On a long line the same pairs come up at each cell. So each gets a number, and its
        // successors are worked out once.
        let mut pairs = vec![(vec![0], Vec::from_iter(BTreeSet::from_iter(starts)))];
        let mut numbers = BTreeMap::from([(pairs[0].clone(), 0)]);
        let mut edges: Vec<Vec<usize>> = Vec::new();
        let mut reached = vec![0];
        for _ in self.cells {
            for unexplored in edges.len()..pairs.len() {
                let targets = successors(&pairs[unexplored]).into_iter().map(|pair| {
                    *numbers.entry(pair).or_insert_with_key(|pair| {
                        pairs.push(pair.clone());
                        pairs.len() - 1
                    })
                });
                edges.push(targets.collect());
            }
            let mut is_reached = vec![false; pairs.len()];
            for &target in reached.iter().flat_map(|&number| &edges[number]) {
                is_reached[target] = true;
            }
            reached = Vec::from_iter((0..pairs.len()).filter(|&number| is_reached[number]));
            if reached.len() > most_pairs {
                return false;
            }
        }
        let accepting = BTreeSet::from_iter(self.machine.accepting.iter().copied());
        reached.iter().map(|&number| &pairs[number]).all(|(own, other)| {
            let table_accepts = own.iter().any(|state| accepting.contains(state));
            table_accepts == other.iter().any(&accepts)
        })
    }
}

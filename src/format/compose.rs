//! Builds the constraints of other programs out of our own rules, for the ISS and SudokuMaker
//! readers.
//!
//! Those programs have many constraints that we have no single rule for. Each function here takes
//! the cells and numbers of one, and returns general rules (sums, counts, allowed pairs or
//! automata) that mean the same. For example, a look-and-say cage with the clue `23` becomes a
//! count: exactly two of its cells hold a 3.

use std::collections::BTreeSet;

use super::{Draft, Problem, limits};
use crate::puzzle::{
    Amount, Cell, Counted, Counting, Digit, Digits, Puzzle, Rule, RuleKind, Shape, StateMachine,
    Symbols, rule::Equation,
};

/// Why a constraint did not become rules.
pub enum Fault {
    /// The constraint is valid, but our rules cannot express it. The user may choose to solve
    /// without it.
    Unsupported(String),
    /// The constraint is malformed, so the puzzle cannot be read.
    Invalid(String),
}

impl<T: Into<String>> From<T> for Fault {
    fn from(problem: T) -> Self {
        Self::Invalid(problem.into())
    }
}

pub type Rules = Result<Vec<Rule>, Fault>;

/// Adds the rules to the puzzle and makes a record of it. `left_out` has a message for each
/// unsupported constraint.
pub fn record(
    mut puzzle: Puzzle,
    rules: Vec<Rule>,
    left_out: Vec<String>,
) -> Result<Draft, Problem> {
    check_count(&rules)?;
    for rule in rules {
        puzzle.add_rule(rule)?;
    }
    let mut record = Draft::new(0, Ok(puzzle));
    record.notes().symbols = Some(Symbols::NUMBERS);
    let mut seen = BTreeSet::new();
    for problem in left_out {
        if seen.insert(problem.clone()) {
            record.leave_out(problem);
        }
    }
    Ok(record)
}

/// Adds negative rules, which hold between all the neighbours that the other rules do not mark.
pub fn add_negative(rules: &mut Vec<Rule>, kinds: Vec<RuleKind>) {
    let negative: Vec<Rule> =
        kinds.into_iter().map(|kind| Rule::except_marked(kind, rules.iter())).collect();
    rules.extend(negative);
}

pub fn check_count(rules: &[Rule]) -> Result<(), String> {
    if rules.len() > limits::RULES { Err(limits::too_many_rules()) } else { Ok(()) }
}

/// Sets the puzzle's regions. A region must have as many cells as a row or as there are digits, so
/// any of another size is returned as an all-different rule instead.
pub fn set_regions(puzzle: &mut Puzzle, regions: Vec<Vec<Cell>>) -> Result<Vec<Rule>, String> {
    let shape = puzzle.shape();
    let fits = |region: &Vec<Cell>| [shape.size(), shape.digit_count()].contains(&region.len());
    let (fitting, others): (Vec<_>, Vec<_>) = regions.into_iter().partition(fits);
    let boxes = if shape.has_boxes() { puzzle.regions() } else { Vec::new() };
    if BTreeSet::from_iter(&fitting) != BTreeSet::from_iter(&boxes) {
        puzzle.set_regions(fitting).map_err(|error| error.to_string())?;
    }
    Ok(others.into_iter().map(different).collect())
}

/// One rule on the cells, or none if there are fewer than `shortest` and the rule would say
/// nothing.
pub fn line(kind: RuleKind, cells: Vec<Cell>, shortest: usize) -> Vec<Rule> {
    if cells.len() < shortest { Vec::new() } else { vec![Rule::new(kind, cells)] }
}

pub fn different(cells: Vec<Cell>) -> Rule {
    Rule::new(RuleKind::ExtraRegion, cells)
}

pub fn one_of(digits: Digits, cell: Cell, shape: Shape) -> Rule {
    if digits.is_empty() {
        impossible(cell, shape)
    } else {
        Rule::new(RuleKind::OneOf(digits), [cell])
    }
}

/// A rule that no grid satisfies: it asks for the cell to hold none of the digits.
pub fn impossible(cell: Cell, shape: Shape) -> Rule {
    count(0, 0, shape.all_digits(), &[cell])
}

pub fn all(mut parts: Vec<Rule>) -> Rule {
    if parts.len() == 1 { parts.swap_remove(0) } else { Rule::new(RuleKind::All(parts), []) }
}

/// The rule that at least `least` and at most `most` of the cells hold one of `digits`.
pub fn count(least: usize, most: usize, digits: Digits, cells: &[Cell]) -> Rule {
    let amount = Amount::Between(least as u32, most.max(least) as u32);
    let counting = Counting::new(amount, Counted::Digits(digits));
    Rule::new(RuleKind::Count(counting), cells.iter().copied())
}

/// The rules for a linear equation over cells. If all its terms cancel, it is either always true or
/// impossible.
pub fn sum(equation: &Equation, shape: Shape) -> Vec<Rule> {
    let fit = |number: i64| number.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    let kind = RuleKind::Sum {
        weights: equation.terms().map(|(_, weight)| fit(weight)).collect(),
        total: fit(equation.total),
    };
    match (equation.len(), equation.total) {
        (0, 0) => Vec::new(),
        (0, _) => vec![impossible(Cell::at(1, 1), shape)],
        _ => vec![Rule::new(kind, equation.cells())],
    }
}

/// Rules that give all the parts the same sum. Each is compared with the shortest, which keeps the
/// equations small.
pub fn equal_totals(parts: &[Vec<Cell>], shape: Shape) -> Vec<Rule> {
    let Some(shortest) = parts.iter().min_by_key(|part| part.len()) else { return Vec::new() };
    parts.iter().flat_map(|part| sum(&Equation::balance(part, shortest), shape)).collect()
}

pub fn has_repeats(cells: &[Cell]) -> bool {
    BTreeSet::from_iter(cells).len() < cells.len()
}

/// A between line, which may pass through a cell twice.
pub fn between(cells: Vec<Cell>, shape: Shape) -> Vec<Rule> {
    let &[first, ref inner @ .., last] = &cells[..] else { return Vec::new() };
    if inner.is_empty() || !has_repeats(&cells) {
        return line(RuleKind::Between, cells, 3);
    }
    if first == last || inner.contains(&first) || inner.contains(&last) {
        // No digit lies strictly between itself and another.
        return vec![impossible(first, shape)];
    }
    vec![Rule::new(RuleKind::Between, distinct(cells))]
}

/// A palindrome, which may pass through a cell twice.
pub fn palindrome(cells: Vec<Cell>) -> Vec<Rule> {
    if !has_repeats(&cells) {
        return line(RuleKind::Palindrome, cells, 2);
    }
    let half = cells.len() / 2;
    let from_start = cells.iter().take(half);
    let from_end = cells.iter().rev().take(half);
    vec![Rule::new(RuleKind::Clone, from_start.chain(from_end).copied())]
}

/// A zipper line, which may pass through a cell twice.
pub fn zipper(cells: Vec<Cell>, shape: Shape) -> Vec<Rule> {
    if !has_repeats(&cells) {
        return line(RuleKind::Zipper, cells, 2);
    }
    let half = cells.len() / 2;
    let pair = |step: usize| vec![cells[step], cells[cells.len() - 1 - step]];
    let mut parts: Vec<Vec<Cell>> = (0..half).map(pair).collect();
    if cells.len() % 2 == 1 {
        parts.push(vec![cells[half]]);
    }
    equal_totals(&parts, shape)
}

/// A double arrow, on which a cell that is listed twice counts twice.
pub fn double_arrow(cells: Vec<Cell>, shape: Shape) -> Vec<Rule> {
    match cells[..] {
        [first, ref inner @ .., last] if inner.is_empty() || has_repeats(&cells) => {
            sum(&Equation::balance(&[first, last], inner), shape)
        }
        _ => vec![Rule::new(RuleKind::DoubleArrow, cells)],
    }
}

/// An arrow: the digits on the shaft add up to the number in the pill. The pill is read left to
/// right and top to bottom as a decimal number, so only its first cell may hold a value above 9.
pub fn arrow(mut pill: Vec<Cell>, shaft: &[Cell], shape: Shape) -> Vec<Rule> {
    pill.sort();
    let cells = [&pill, shaft].concat();
    let figures = shape.all_digits().such_that(|digit| digit.get() < 10);
    let pill_fits = pill.len() == 1 || figures == shape.all_digits();
    if pill.len() > 6 || (pill_fits && !has_repeats(&cells)) {
        return vec![Rule::new(RuleKind::Arrow(pill.len()), cells)];
    }
    // The sum of the shaft, less the number in the pill, is 0.
    let mut terms: Vec<(Cell, i64)> = shaft.iter().map(|&cell| (cell, 1)).collect();
    let mut place_value = 1;
    for &cell in pill.iter().rev() {
        terms.push((cell, -place_value));
        place_value *= 10;
    }
    let mut rules = sum(&Equation::new(terms, 0), shape);
    for &cell in &pill[1..] {
        rules.push(one_of(figures, cell, shape));
    }
    rules
}

/// The rule that every two consecutive cells of the line hold digits that pass the test.
pub fn pairs(cells: Vec<Cell>, shape: Shape, test: impl Fn(Digit, Digit) -> bool) -> Vec<Rule> {
    let mut allowed = Vec::new();
    for first in shape.all_digits().iter() {
        for second in shape.all_digits().iter() {
            if test(first, second) {
                allowed.push((first, second));
            }
        }
    }
    if allowed.is_empty() && cells.len() > 1 {
        return vec![impossible(cells[0], shape)];
    }
    line(RuleKind::Pairs(allowed), cells, 2)
}

/// With n groups of digits, any n consecutive cells of the line hold digits from different groups.
/// An entropic line is the case of the groups 1-3, 4-6 and 7-9.
pub fn rotation(cells: &[Cell], groups: &[Digits], shape: Shape) -> Vec<Rule> {
    let group = |digit| groups.iter().position(|group| group.contains(digit));
    let are_in_different_groups = |a, b| match (group(a), group(b)) {
        (Some(first), Some(second)) => first != second,
        _ => false,
    };
    let mut rules = Vec::new();
    for distance in 1..groups.len() {
        // Cells that are this far apart on the line follow each other in one of the strands.
        for start in 0..distance {
            let strand = cells.iter().copied().skip(start).step_by(distance).collect();
            rules.extend(pairs(strand, shape, are_in_different_groups));
        }
    }
    rules
}

/// Every two-by-two square has a digit of each group.
pub fn each_square_has(groups: &[Digits], shape: Shape) -> Vec<Rule> {
    let mut rules = Vec::new();
    for top_left in shape.cells() {
        let Some(bottom_right) = shape.step(top_left, (1, 1)) else { continue };
        let square = top_left.block_to(bottom_right);
        for &group in groups {
            rules.push(count(1, 4, group, &square));
        }
    }
    rules
}

/// A clue such as `1223` says that there is one 2, and that there are two 3s.
pub fn look_and_say(clue: &str, cells: &[Cell]) -> Rules {
    let figures: Option<Vec<u32>> = clue.chars().map(|c| c.to_digit(10)).collect();
    let figures = figures
        .filter(|figures| figures.len() % 2 == 0)
        .ok_or("expected pairs of a count and a digit")?;
    let rule = |pair: &[u32]| {
        let digit = Digit::of(pair[1]).expect("it is one figure");
        count(pair[0] as usize, pair[0] as usize, Digits::only(digit), cells)
    };
    Ok(figures.chunks(2).map(rule).collect())
}

/// A numbered room: if the first cell of the line holds x, then its x-th cell holds `digit`.
pub fn numbered_room(digit: Digit, cells: Vec<Cell>, shape: Shape) -> Rules {
    let length = cells.len();
    // The state counts the cells still to read, up to and including the x-th. It is `None` before
    // the first cell.
    let step = |&state: &Option<u8>, own: Digit| {
        if state == Some(0) {
            return Some(state);
        }
        let left = state.unwrap_or(own.get());
        let may_go_on = match left {
            0 => false,
            1 => own == digit,
            _ => usize::from(left) <= length,
        };
        if may_go_on { Some(Some(left - 1)) } else { None }
    };
    let accepts = |&left: &Option<u8>| left == Some(0);
    automaton(&format!("numbered-room-{digit}"), cells, shape, None, accepts, step)
}

/// A lockout line: its two ends differ by at least `gap`, and every other digit is below both or
/// above both. It may pass through a cell twice.
pub fn lockout(gap: u8, mut cells: Vec<Cell>, shape: Shape) -> Rules {
    if cells.len() < 2 {
        return Ok(Vec::new());
    }
    if !has_repeats(&cells) && usize::from(gap) < shape.digit_count() {
        return Ok(vec![Rule::new(RuleKind::Lockout(gap), cells)]);
    }
    // The last cell is read second, so that the state can be the two ends.
    cells[1..].rotate_right(1);
    let step = |&ends: &(Option<Digit>, Option<Digit>), digit: Digit| match ends {
        (None, _) => Some((Some(digit), None)),
        (Some(first), None) => {
            let low = digit.min(first);
            let high = digit.max(first);
            let are_far_apart = high.get() - low.get() >= gap;
            are_far_apart.then_some((Some(low), Some(high)))
        }
        (Some(low), Some(high)) => (digit < low || high < digit).then_some(ends),
    };
    automaton(&format!("lockout-{gap}"), cells, shape, (None, None), |_| true, step)
}

/// The rule that a finite automaton accepts the digits along the cells. `step` gives the states
/// that may follow a state on a digit, and gives none to reject the digit.
pub fn automaton<State: Ord + Clone, Next: IntoIterator<Item = State>>(
    name: &str,
    cells: Vec<Cell>,
    shape: Shape,
    start: State,
    accepts: impl Fn(&State) -> bool,
    step: impl Fn(&State, Digit) -> Next,
) -> Rules {
    let machine = StateMachine::explore(name, shape.all_digits(), start, accepts, step)?;
    Ok(line(RuleKind::Automaton(machine), cells, 1))
}

/// The cells without those that are listed again.
pub fn distinct(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = BTreeSet::new();
    cells.retain(|&cell| seen.insert(cell));
    cells
}

/// Each cell's digit says how many of the cells hold that digit.
pub fn counting_circles(cells: &[Cell]) -> Vec<Rule> {
    let counting =
        |cell| RuleKind::Count(Counting::new(Amount::DigitOf(cell), Counted::SameAs(cell)));
    cells.iter().map(|&cell| Rule::new(counting(cell), cells.to_vec())).collect()
}

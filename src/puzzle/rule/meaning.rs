//! States what each rule means, as a plain test of a complete grid.
//!
//! This is the specification against which solutions are judged. It does not use the primitives
//! from `kinds.rs` or their clauses, so a mistake on either side shows up as a disagreement. The
//! two share only basics, such as the grid's geometry and the parsing of patterns.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{Amount, Counted, Counting, Rule, RuleKind, matching};
use crate::puzzle::{Cell, Digit, Digits, GridPlace, Puzzle};

impl Rule {
    /// Whether a complete grid with valid houses obeys this rule of `puzzle`. `at` gives each
    /// cell's digit.
    pub(crate) fn holds(&self, puzzle: &Puzzle, at: &dyn Fn(Cell) -> i64) -> bool {
        use RuleKind::*;
        let shape = puzzle.shape();
        let size = shape.size();
        let digits: Vec<i64> = self.cells.iter().map(|&cell| at(cell)).collect();
        let digits = digits.as_slice();
        let last = digits.len().saturating_sub(1);

        // This tests the cells of each grid that a function picks by their row and column in it.
        let differ_in_each_grid = |is_picked: &dyn Fn(usize, usize) -> bool| {
            shape.grids().into_iter().all(|grid| {
                let picked = grid.cells().into_iter().filter(|&cell| {
                    let (row, column) = grid.position(cell);
                    is_picked(row, column)
                });
                all_differ(picked.map(at))
            })
        };
        let falling = || differ_in_each_grid(&|row, column| row == column);
        let rising = || differ_in_each_grid(&|row, column| row + column == size + 1);
        // A gap of one line and a window make a period, and the windows count from 0.
        let window = |down: usize, right: usize| {
            let period = shape.box_rows() + 1;
            let is_in = |line: usize, number| line % period != 1 && (line - 1) / period == number;
            differ_in_each_grid(&|row, column| is_in(row, down) && is_in(column, right))
        };
        let differ_at = |moves: &[(isize, isize)]| {
            shape
                .cells()
                .all(|a| moves.iter().filter_map(|&by| shape.step(a, by)).all(|b| at(a) != at(b)))
        };
        let no_neighbours = |forbidden: &dyn Fn(i64, i64) -> bool| {
            let exempt: BTreeSet<_> = self.cells.chunks(2).map(|pair| (pair[0], pair[1])).collect();
            let is_exempt = |a, b| exempt.contains(&(a, b)) || exempt.contains(&(b, a));
            shape
                .cells()
                .all(|a| shape.neighbours(a).all(|b| !forbidden(at(a), at(b)) || is_exempt(a, b)))
        };
        let beats_neighbours = |beats: fn(&i64, &i64) -> bool| {
            let marked = BTreeSet::from_iter(&self.cells);
            marked.iter().all(|&&a| {
                shape.neighbours(a).all(|b| marked.contains(&b) || beats(&at(a), &at(b)))
            })
        };
        let successive =
            |test: &dyn Fn(i64, i64) -> bool| digits.windows(2).all(|pair| test(pair[0], pair[1]));
        let classes_rotate = |class: &dyn Fn(i64) -> i64| {
            digits
                .windows(digits.len().min(3))
                .all(|run| all_differ(run.iter().map(|&digit| class(digit))))
        };
        // A marked cell's digit names a position in its line, which holds the cell's own position.
        let points_back = |line_through: &dyn Fn(GridPlace, Cell) -> Vec<Cell>| {
            self.cells.iter().all(|&cell| {
                shape.grids_with(cell).all(|grid| {
                    let numbered = || (1..).zip(line_through(grid, cell));
                    let own = numbered().find(|&(_, other)| other == cell);
                    let named = numbered().find(|&(position, _)| position == at(cell));
                    named.map(|(_, target)| at(target)) == own.map(|(position, _)| position)
                })
            })
        };

        match &self.kind {
            Diagonals => falling() && rising(),
            RisingDiagonal => rising(),
            FallingDiagonal => falling(),
            AntiKnight => differ_at(&[(1, 2), (1, -2), (2, 1), (2, -1)]),
            AntiKing => differ_at(&[(1, 1), (1, -1), (0, 1), (1, 0)]),
            Windoku => {
                let numbers = || 0..shape.box_rows() - 1;
                numbers().all(|down| numbers().all(|right| window(down, right)))
            }
            Percent => {
                let last = shape.box_rows() - 2;
                window(0, 0) && window(last, last) && rising()
            }
            DisjointGroups => shape.grids().into_iter().all(|grid| {
                let mut regions = puzzle.regions();
                regions.retain(|region| region.iter().all(|&cell| grid.contains(cell)));
                (0..size.max(shape.digit_count())).all(|k| {
                    all_differ(regions.iter().filter_map(|region| region.get(k).copied()).map(at))
                })
            }),
            NonConsecutive => no_neighbours(&|a, b| a + 1 == b),
            &NoRatio(ratio) => no_neighbours(&|a, b| a * i64::from(ratio) == b),
            NoXv => no_neighbours(&|a, b| a + b == 5 || a + b == 10),

            Cage(total) => {
                all_differ(digits.iter().copied())
                    && total.is_none_or(|total| sum(digits) == i64::from(total))
            }
            ExtraRegion => all_differ(digits.iter().copied()),
            Odd => digits.iter().all(|digit| digit % 2 == 1),
            Even => digits.iter().all(|digit| digit % 2 == 0),
            Minimum => beats_neighbours(i64::lt),
            Maximum => beats_neighbours(i64::gt),
            &Difference(gap) => successive(&|a, b| (a - b).abs() == i64::from(gap)),
            &Ratio(ratio) => successive(&|a, b| a.min(b) * i64::from(ratio) == a.max(b)),
            X => sum(digits) == 10,
            V => sum(digits) == 5,
            Quadruple(listed) => listed.iter().all(|wanted| {
                let found = digits.iter().filter(|&&digit| digit == wanted.value()).count();
                found >= listed.iter().filter(|&other| other == wanted).count()
            }),
            Clone => digits[..digits.len() / 2] == digits[digits.len() / 2..],

            &Arrow(pill) => {
                let written: String = digits[..pill].iter().map(i64::to_string).collect();
                written.parse() == Ok(sum(&digits[pill..]))
            }
            Thermometer => successive(&|a, b| a < b),
            SlowThermometer => successive(&|a, b| a <= b),
            Palindrome => digits.iter().eq(digits.iter().rev()),
            Between => {
                let low = digits[0].min(digits[last]);
                let high = digits[0].max(digits[last]);
                digits[1..last].iter().all(|&digit| low < digit && digit < high)
            }
            &Lockout(gap) => {
                let locked = digits[0].min(digits[last])..=digits[0].max(digits[last]);
                locked.end() - locked.start() >= i64::from(gap)
                    && !digits[1..last].iter().any(|digit| locked.contains(digit))
            }
            Renban => sorted(digits).windows(2).all(|pair| pair[1] == pair[0] + 1),
            &Whispers(gap) => successive(&|a, b| (a - b).abs() >= i64::from(gap)),
            RegionSum => {
                let pieces =
                    self.cells.chunk_by(|&a, &b| puzzle.region_of(a) == puzzle.region_of(b));
                let inside = pieces.filter(|piece| puzzle.region_of(piece[0]).is_some());
                all_equal(inside.map(|piece| piece.iter().map(|&cell| at(cell)).sum()))
            }
            Entropic => {
                let [lowest, highest] =
                    puzzle.domain().digits_among(&self.cells).ends().map(Digit::value);
                let outer_band = (highest - lowest + 2) / 3;
                classes_rotate(&|digit| {
                    i64::from(digit >= lowest + outer_band)
                        + i64::from(digit > highest - outer_band)
                })
            }
            Modular => classes_rotate(&|digit| digit % 3),
            Nabner => sorted(digits).windows(2).all(|pair| pair[1] >= pair[0] + 2),
            DoubleArrow => digits[0] + digits[last] == sum(&digits[1..last]),
            Zipper => all_equal(
                (0..=last / 2)
                    .map(|k| if k == last - k { digits[k] } else { digits[k] + digits[last - k] }),
            ),

            RowIndexer => points_back(&|grid, cell| grid.along_column(cell.column())),
            ColumnIndexer => points_back(&|grid, cell| grid.along_row(cell.row())),
            BoxIndexer => puzzle.regions().iter().all(|region| {
                let mut marked = (1..).zip(region).filter(|(_, cell)| self.cells.contains(cell));
                marked.all(|(position, &cell)| {
                    (1..).zip(region).any(|(k, &target)| k == at(cell) && at(target) == position)
                })
            }),

            &LittleKiller(total) => sum(digits) == i64::from(total),
            &Sandwich(total) | &Lunchbox(total) => {
                let is_crust =
                    |digit: &i64| [digits.iter().min(), digits.iter().max()].contains(&Some(digit));
                let filling = digits.split(is_crust).nth(1);
                all_differ(digits.iter().copied())
                    && filling.is_some_and(|filling| sum(filling) == i64::from(total))
            }
            &XSum(total) => {
                digits.get(..digits[0] as usize).is_some_and(|first| sum(first) == i64::from(total))
            }
            &Skyscraper(seen) => {
                let is_seen = |k: &usize| digits[..*k].iter().all(|&before| before < digits[*k]);
                (0..digits.len()).filter(is_seen).count() == usize::from(seen)
            }

            Sum { weights, total } => {
                let products =
                    digits.iter().zip(weights).map(|(digit, &weight)| digit * i64::from(weight));
                products.sum::<i64>() == i64::from(*total)
            }
            Pairs(allowed) => {
                let allowed: BTreeSet<_> =
                    allowed.iter().map(|(x, y)| (x.value(), y.value())).collect();
                successive(&|a, b| allowed.contains(&(a, b)))
            }
            &OneOf(allowed) => digits.iter().all(|&digit| is_among(allowed, digit)),
            Regex(pattern) => matching::matches(&pattern.tree(), digits),
            Automaton(machine) => {
                let mut leaving = BTreeMap::<u32, HashSet<(Digits, u32)>>::new();
                for &(from, on, to) in &machine.transitions {
                    leaving.entry(from).or_default().insert((on, to));
                }
                let last_states = digits.iter().fold(BTreeSet::from([0]), |states, &digit| {
                    let open = states.iter().filter_map(|state| leaving.get(state)).flatten();
                    open.filter(|(on, _)| is_among(*on, digit)).map(|&(_, to)| to).collect()
                });
                machine.accepting.iter().any(|state| last_states.contains(state))
            }
            Either(ways) => ways.iter().any(|way| way.holds(puzzle, at)),
            All(parts) => parts.iter().all(|part| part.holds(puzzle, at)),
            Count(counting) => has_count(counting, digits, at),
            Anagram => sorted(&digits[..digits.len() / 2]) == sorted(&digits[digits.len() / 2..]),
            &Connected(members) => is_one_piece(
                self.cells.iter().copied().filter(|&cell| is_among(members, at(cell))).collect(),
            ),
            FindRegions => {
                let mut regions = BTreeMap::<i64, BTreeSet<Cell>>::new();
                for (cell, &number) in shape.cells().zip(digits) {
                    regions.entry(number).or_default().insert(cell);
                }
                regions.into_values().all(|region| {
                    region.len() == shape.digit_count()
                        && all_differ(region.iter().map(|&cell| at(cell)))
                        && is_one_piece(region)
                })
            }
        }
    }
}

fn is_among(digits: Digits, value: i64) -> bool {
    Digit::of(value).is_some_and(|digit| digits.contains(digit))
}

fn has_count(
    Counting { amount, of, runs }: &Counting,
    mut digits: &[i64],
    at: &dyn Fn(Cell) -> i64,
) -> bool {
    let counts = |&&digit: &&i64| match *of {
        Counted::Digits(wanted) => is_among(wanted, digit),
        Counted::SameAs(cell) => digit == at(cell),
        Counted::Distinct => true,
    };
    let count = match of {
        Counted::Distinct => BTreeSet::from_iter(digits).len(),
        _ if runs.is_empty() => digits.iter().filter(counts).count(),
        _ => runs
            .iter()
            .filter_map(|&length| digits.split_off(..length))
            .map(|run| run.iter().take_while(counts).count())
            .sum(),
    };
    match *amount {
        Amount::Between(least, most) => (least..=most).contains(&(count as u32)),
        Amount::DigitOf(cell) => count as i64 == at(cell),
    }
}

/// Whether the set is not empty and is connected through shared edges, found by a flood fill.
pub(crate) fn is_one_piece(mut cells: BTreeSet<Cell>) -> bool {
    let Some(first) = cells.pop_first() else { return false };
    let mut flooded = vec![first];
    while let Some(cell) = flooded.pop() {
        flooded.extend(cell.beside().filter_map(|other| cells.take(&other)));
    }
    cells.is_empty()
}

fn sum(digits: &[i64]) -> i64 {
    digits.iter().sum()
}

fn sorted(digits: &[i64]) -> Vec<i64> {
    let mut digits = digits.to_vec();
    digits.sort_unstable();
    digits
}

fn all_differ(values: impl Iterator<Item = i64>) -> bool {
    sorted(&values.collect::<Vec<_>>()).windows(2).all(|pair| pair[0] != pair[1])
}

fn all_equal(mut values: impl Iterator<Item = i64>) -> bool {
    let first = values.next();
    values.all(|value| Some(value) == first)
}

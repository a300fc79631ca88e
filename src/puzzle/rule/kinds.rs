//! The table that defines every kind of variant rule.
//!
//! In each entry, `define` gives the keyword, which cells the rule takes, how it is drawn, and its
//! key in the f-puzzles format. `checks` refuses a rule that is not well formed, `expects` refuses
//! numbers that are likely slips, and `means` reduces it to primitive constraints. In all three,
//! `on` is the rule's [`Site`]: its cells and the grid around them. The macro in `definition.rs`
//! turns the table into `RuleKind`.
//!
//! A new entry needs `.since(N)`, where N is a version of the certificate format that has not been
//! released. `VERSION` in `certificate/claim.rs` must be at least N, and `CHANGELOG.md` tells
//! whether it has been released.
//!
//! Certificates contain the clauses of these primitives, so a released `means` must not change,
//! even in its order.

use std::{cmp::Ordering, collections::BTreeSet};

use super::{
    argument::Argument,
    counting::{Amount, Counted, Counting},
    definition::{
        Border::*, Cells::*, Definition, Entries::*, Look::*, define, rule_kinds, within,
    },
    machine::StateMachine,
    pattern::{Nfa, Pattern},
    primitive::{Equation, Primitive},
    site::{Site, equal_totals, in_ratio},
    windows::windows,
};
use crate::puzzle::{Cell, Digit, Digits};

/// How far a weighted sum may range. Its clauses grow with the square of this.
const MAX_SUM_RANGE: i64 = 2_500;
/// Each primitive counts as this many literals against the size limit, for the memory it takes.
const PRIMITIVE_COST: usize = 8;

rule_kinds! { on;
    /// No digit repeats on either long diagonal. Takes no cells.
    Diagonals => define("diagonal", WholeGrid, Crossed(true, true), None),
        checks on.has_square_grids(),
        means on.falling_diagonals().into_iter().chain(on.rising_diagonals()).collect();
    /// No digit repeats from bottom left to top right. Takes no cells.
    RisingDiagonal =>
        define("diagonal+", WholeGrid, Crossed(true, false), Some(("diagonal+", Flag))),
        checks on.has_square_grids(),
        means on.rising_diagonals();
    /// No digit repeats from top left to bottom right. Takes no cells.
    FallingDiagonal =>
        define("diagonal-", WholeGrid, Crossed(false, true), Some(("diagonal-", Flag))),
        checks on.has_square_grids(),
        means on.falling_diagonals();
    /// No digit repeats in a *window*: a square as large as a box, with a gap of one cell around
    /// it. A 9x9 has four. Takes no cells.
    Windoku => define("windoku", WholeGrid, Windows(false), None).since(3),
        checks on.has_square_boxes(),
        means windows(on.shape, false).into_iter().map(Primitive::Different).collect();
    /// No digit repeats in the top left window, in the bottom right one, or from bottom left to top
    /// right, which together look like a `%`. Takes no cells.
    Percent => define("percent", WholeGrid, Windows(true), None).since(3),
        checks on.has_square_boxes(),
        means {
            let windows = windows(on.shape, true).into_iter().map(Primitive::Different);
            windows.chain(on.rising_diagonals()).collect()
        };
    /// Cells a knight's move apart differ. Takes no cells.
    AntiKnight => define("anti-knight", WholeGrid, Named, Some(("antiknight", Flag))),
        means on.differ_at(&[(1, -2), (1, 2), (2, -1), (2, 1)]);
    /// Cells a king's move apart differ. Takes no cells.
    AntiKing => define("anti-king", WholeGrid, Named, Some(("antiking", Flag))),
        // Rows and columns usually keep the cells that share an edge apart.
        means on.differ_at(&[(1, -1), (1, 1), (0, 1), (1, 0)][..if on.is_plain() { 2 } else { 4 }]);
    /// In each grid, cells in the same position of their regions differ. Takes no cells.
    DisjointGroups =>
        define("disjoint-groups", WholeGrid, Named, Some(("disjointgroups", Flag))).on_regions(),
        means on.shape.grids().into_iter().flat_map(|grid| on.same_positions(grid)).collect();
    /// No neighbours differ by 1.
    ///
    /// The rule's cells, taken in pairs, are the neighbours that are exempt.
    NonConsecutive => define("non-consecutive", Exceptions, Named, Some(("nonconsecutive", Flag))),
        means on.other_neighbours(|a, b| a.abs_diff(b) != 1);
    /// No neighbours are in this ratio.
    ///
    /// The rule's cells, taken in pairs, are the neighbours that are exempt.
    NoRatio(ratio: u8 = 2) =>
        define("no-ratio", Exceptions, Named, Some(("ratio", Negative))).takes("the ratio", "2"),
        checks if *ratio == 0 { within("the ratio", 0, 1..=on.highest().max(1)) } else { Ok(()) },
        expects within("the ratio", *ratio, 1..=on.highest()),
        means on.other_neighbours(|a, b| !in_ratio(*ratio, a, b));
    /// No neighbours total 5 or 10.
    ///
    /// The rule's cells, taken in pairs, are the neighbours that are exempt.
    NoXv => define("no-xv", Exceptions, Named, Some(("xv", Negative))),
        means on.other_neighbours(|a, b| ![5, 10].contains(&(a + b)));

    /// The cells differ, and have this total if there is one.
    Cage(total: Option<u32>) =>
        define("cage", AtLeast(1), Outline, Some(("killercage", Labelled)))
            .takes("the total", "15")
            .read_off(),
        expects total.map_or(Ok(()), |total| within("the total", total, on.totals())),
        means match *total {
            Some(total) => vec![on.different(), Primitive::Cage(on.cells.to_vec(), total.into())],
            None => vec![on.different()],
        };
    /// The cells differ.
    ExtraRegion => define("extra-region", AtLeast(1), Shaded, Some(("extraregion", Group))),
        means vec![on.different()];
    /// Each cell is odd.
    Odd => define("odd", AtLeast(1), Discs, Some(("odd", OneCell))),
        means on.each(|digit| digit % 2 == 1);
    /// Each cell is even.
    Even => define("even", AtLeast(1), Squares, Some(("even", OneCell))),
        means on.each(|digit| digit % 2 == 0);
    /// Each cell's digit is less than those of its neighbours, except neighbours that are also in
    /// the rule.
    Minimum => define("minimum", AtLeast(1), Chevrons(false), Some(("minimum", OneCell))).on_grid(),
        means on.outer_neighbours(|marked, other| marked < other);
    /// Each cell's digit is greater than those of its neighbours, except neighbours that are also
    /// in the rule.
    Maximum => define("maximum", AtLeast(1), Chevrons(true), Some(("maximum", OneCell))).on_grid(),
        means on.outer_neighbours(|marked, other| marked > other);
    /// Two cells differ by this much: a white dot.
    Difference(gap: u8 = 1) =>
        define("difference", Exactly(2), Dot("white", "black", "1"), Some(("difference", Group)))
            .takes("the difference", "1"),
        expects within("the difference", *gap, on.gaps()),
        means on.apart([1], |a, b| a.abs_diff(b) == u64::from(*gap));
    /// One of two cells is this many times the other: a black dot.
    Ratio(ratio: u8 = 2) =>
        define("ratio", Exactly(2), Dot("black", "white", "2"), Some(("ratio", Group)))
            .takes("the ratio", "2"),
        checks if *ratio == 0 { within("the ratio", 0, 1..=on.highest().max(1)) } else { Ok(()) },
        expects within("the ratio", *ratio, 1..=on.highest()),
        means on.apart([1], |a, b| in_ratio(*ratio, a, b));
    /// Two cells total 10.
    X => define("x", Exactly(2), Letter, Some(("xv", Lettered))),
        means on.total(10);
    /// Two cells total 5.
    V => define("v", Exactly(2), Letter, Some(("xv", Lettered))),
        means on.total(5);
    /// Each digit is among four cells at least as often as it is listed.
    Quadruple(digits: Vec<Digit>) =>
        define("quadruple", Exactly(4), Badge, Some(("quadruple", Valued)))
            .takes("the digits", "1 2 5")
            .read_off(),
        checks within("the number of digits", digits.len() as i64, 1..=4),
        expects on.has_digits(digits.iter().copied()),
        // The state is the list of digits still missing.
        means on.automaton(on.cells, digits.clone(), Vec::is_empty, |missing, digit| {
            let mut missing = missing.clone();
            if let Some(position) = missing.iter().position(|&wanted| wanted == digit) {
                missing.remove(position);
            }
            Some(missing)
        });
    /// The first half of the cells equals the second, position by position.
    Clone => define("clone", Halves, Tagged("="), Some(("clone", Cloned))),
        means on.apart([on.cells.len() / 2], |a, b| a == b);

    /// The first cell, or a *pill* of this many cells that is read as one decimal number, is the
    /// total of the other cells, the *shaft*.
    Arrow(pill: usize = 1) =>
        define("arrow", Pill(*pill), Shaft(*pill), Some(("arrow", Arrows)))
            .takes("the pill's length", "1"),
        means match on.cells.split_at(*pill) {
            // Above 9x9 a cell may hold a two-figure number, so the cells before it have no fixed
            // place value.
            (pill @ [_, _, ..], shaft) if on.highest() > 9 => {
                vec![Primitive::Numeral(pill.to_vec(), shaft.to_vec())]
            }
            (pill, shaft) => {
                let places = (0..).zip(pill.iter().rev());
                let figures = places.map(|(place, &cell)| (cell, -(10i64.pow(place))));
                let terms = shaft.iter().map(|&cell| (cell, 1)).chain(figures);
                vec![Primitive::Sum(Equation::new(terms, 0))]
            }
        };
    /// The digits rise strictly along the line.
    Thermometer => define("thermometer", AtLeast(1), Bulb(false), Some(("thermometer", Lines(2)))),
        means on.apart([1], |a, b| a < b);
    /// The digits never fall along the line.
    SlowThermometer =>
        define("slow-thermometer", AtLeast(1), Bulb(true), Some(("slowthermometer", Lines(2)))),
        means on.apart([1], |a, b| a <= b);
    /// The line reads the same both ways.
    Palindrome =>
        define(
            "palindrome",
            AtLeast(1),
            Stroke("#8d939b", "grey", "P"),
            Some(("palindrome", Lines(2))),
        ),
        means on.relate(on.mirrored(), |a, b| a == b);
    /// The inner cells lie strictly between the two ends.
    Between => define("between", AtLeast(3), Rings(false), Some(("betweenline", Lines(3)))),
        // The two ends are read first. After them the state is the open interval that they span.
        means {
            let cells = [&on.ends(), on.inner()].concat();
            on.automaton(&cells, (None, None), |_| true, |&ends, digit| match ends {
                (None, _) => Some((Some(digit), None)),
                (Some(first), None) => Some((Some(digit.min(first)), Some(digit.max(first)))),
                (Some(low), Some(high)) => (low < digit && digit < high).then_some(ends),
            })
        };
    /// The two ends differ by at least this much, and each inner digit is below both or above both.
    Lockout(gap: u8 = 4) =>
        define("lockout", AtLeast(2), Diamonds, Some(("lockout", Lines(2))))
            .takes("the least difference", "4")
            .since(3),
        expects within("the difference", *gap, on.gaps()),
        // The two ends are read first. After them the state is the range that they lock out.
        means {
            let cells = [&on.ends(), on.inner()].concat();
            on.automaton(&cells, (None, None), |_| true, |&ends, digit: Digit| match ends {
                (None, _) => Some((Some(digit), None)),
                (Some(first), None) if first.get().abs_diff(digit.get()) < *gap => None,
                (Some(first), None) => Some((Some(digit.min(first)), Some(digit.max(first)))),
                (Some(low), Some(high)) => (digit < low || high < digit).then_some(ends),
            })
        };
    /// The digits are different and make an unbroken run, in any order.
    Renban =>
        define("renban", AtLeast(1), Stroke("#d36ad3", "violet", "R"), Some(("renban", Lines(2)))),
        means {
            let digits: Vec<Digit> = on.digits.iter().collect();
            let runs = digits.windows(on.cells.len()).map(|run| run.iter().copied().collect());
            vec![on.different(), Primitive::DigitSets(on.cells.to_vec(), runs.collect())]
        };
    /// Successive cells differ by at least this much.
    Whispers(gap: u8) =>
        define("whispers", Walk, Stroke("#3fbf5a", "green", "W"), Some(("whispers", Lines(2))))
            .needs("the least difference", "5"),
        expects within("the difference", *gap, on.gaps()),
        means on.apart([1], |a, b| a.abs_diff(b) >= u64::from(*gap));
    /// The line has the same total each time it passes through a region.
    RegionSum =>
        define(
            "region-sum",
            AtLeast(1),
            Stroke("#35a7f0", "blue", "RS"),
            Some(("regionsumline", Lines(2))),
        )
        .on_regions(),
        means {
            let pieces = on.cells.chunk_by(|&a, &b| on.region(a) == on.region(b));
            equal_totals(pieces.filter(|piece| !on.region(piece[0]).is_empty()))
        };
    /// Cells one or two steps apart are in different thirds: low, middle, high.
    Entropic =>
        define("entropic", Walk, Stroke("#f59b5b", "peach", "E"), Some(("entropicline", Lines(2)))),
        means {
            let count = on.digits.len() as i64;
            let outer = count / 3 + i64::from(count % 3 == 2);
            let third = |digit: i64| [outer, count - outer].map(|edge| digit - on.lowest() >= edge);
            on.apart([1, 2], |a, b| third(a) != third(b))
        };
    /// Cells one or two steps apart differ modulo 3.
    Modular =>
        define("modular", Walk, Stroke("#22b5a8", "teal", "M"), Some(("modularline", Lines(2)))),
        means on.apart([1, 2], |a, b| (a - b) % 3 != 0);
    /// Any two cells differ by at least 2.
    Nabner =>
        define("nabner", AtLeast(1), Stroke("#d4b419", "gold", "N"), Some(("nabner", Lines(2)))),
        means {
            let mut primitives = on.apart(1..on.cells.len(), |a, b| a.abs_diff(b) >= 2);
            primitives.push(on.different());
            primitives
        };
    /// The two ends together equal the total of the inner cells.
    DoubleArrow => define("double-arrow", AtLeast(3), Rings(true), Some(("doublearrow", Lines(3)))),
        means vec![Primitive::Sum(Equation::balance(&on.ends(), on.inner()))];
    /// Cells equally far from the middle share one total, which a middle cell equals.
    Zipper =>
        define(
            "zipper",
            AtLeast(1),
            Stroke("#8f7be8", "lavender", "Z"),
            Some(("zipperline", Lines(2))),
        ),
        means {
            let pairs = Vec::from_iter(on.mirrored());
            let half = on.cells.len() / 2;
            let middle = &on.cells[half..on.cells.len() - half];
            let middle = if middle.is_empty() { None } else { Some(middle) };
            equal_totals(pairs.iter().map(|pair| &pair[..]).chain(middle))
        };

    /// If one of the cells is in row r and holds v, then row v of the same column holds r.
    RowIndexer =>
        define("row-indexer", AtLeast(1), Tagged("r"), Some(("rowindexer", Group))).on_grid(),
        means on.indexers(|cell| {
            on.shape.grids_with(cell).map(|grid| grid.along_column(cell.column())).collect()
        });
    /// If one of the cells is in column c and holds v, then column v of the same row holds c.
    ColumnIndexer =>
        define("column-indexer", AtLeast(1), Tagged("c"), Some(("columnindexer", Group))).on_grid(),
        means on.indexers(|cell| {
            on.shape.grids_with(cell).map(|grid| grid.along_row(cell.row())).collect()
        });
    /// If one of the cells is the i-th of its region and holds v, then the v-th cell of that region
    /// holds i.
    BoxIndexer =>
        define("box-indexer", AtLeast(1), Tagged("b"), Some(("boxindexer", Group))).on_regions(),
        means on.indexers(|cell| vec![on.region(cell).to_vec()]);

    /// A diagonal from edge to edge has this total; digits may repeat.
    LittleKiller(total: u32) =>
        define("little-killer", Diagonal, Outside(Pointing), Some(("littlekillersum", Rim)))
            .needs("the total", "15")
            .read_off(),
        expects within("the total", *total, on.totals()),
        means on.total((*total).into());
    /// The digits of a row or column differ, and those between the lowest and the highest of them
    /// have this total.
    Sandwich(total: u32) =>
        define("sandwich", House, Outside(Bare), Some(("sandwichsum", Rim)))
            .needs("the total", "15")
            .read_off(),
        expects within("the total", *total, 0..=on.shape.house_total()),
        means if on.is_plain() {
            vec![Primitive::Sandwich(on.cells.to_vec(), (*total).into())]
        } else {
            on.lunchbox((*total).into())
        };
    /// If a row or column starts with x, its first x digits have this total.
    XSum(total: u32) =>
        define("x-sum", House, Outside(Circled), Some(("xsum", Rim)))
            .needs("the total", "15")
            .read_off(),
        expects {
            let totals = if on.is_plain() { 1..=on.shape.house_total() } else { on.totals() };
            within("the total", *total, totals)
        },
        means if on.is_plain() {
            vec![Primitive::XSum(on.cells.to_vec(), (*total).into())]
        } else {
            let total = i64::from(*total);
            // The state is how many digits are still to be added, and the sum so far.
            on.reads(None, |&end| end == Some((0, total)), |&state, digit| {
                let (left, sum) = state.unwrap_or((digit.value(), 0));
                let next = if left == 0 { (0, sum) } else { (left - 1, sum + digit.value()) };
                (next.1 <= total).then_some(Some(next))
            })
        };
    /// This many digits of a row or column are greater than all before them, like buildings seen
    /// from one end.
    Skyscraper(wanted: u8) =>
        define("skyscraper", House, Outside(Boxed), Some(("skyscraper", Rim)))
            .needs("the number seen", "3")
            .read_off(),
        expects within("the number seen", *wanted, 1..=on.cells.len() as i64),
        // The state is the tallest digit so far, and how many have been seen.
        means on.automaton(on.cells, (on.context.ground_level(), 0), |&(tallest, seen)| {
            seen == *wanted && (tallest == on.highest() || !on.is_plain())
        }, |&(tallest, seen), digit| {
            match digit.value().cmp(&tallest) {
                Ordering::Less => Some((tallest, seen)),
                Ordering::Equal => (!on.is_plain()).then_some((tallest, seen)),
                Ordering::Greater => (seen < *wanted).then_some((digit.value(), seen + 1)),
            }
        });

    /// The cells, each times its weight, have this total; digits may repeat.
    Sum {
        /// One weight for each cell.
        weights: Vec<i32>,
        /// What the products add up to.
        total: i32,
    } => define("sum", Weighted(weights.len()), Numbered, None).needs("the total", "15"),
        checks {
            within("the size times the sum of the weights", on.reach(weights), 1..=MAX_SUM_RANGE)
        },
        expects within("the total", *total, -on.reach(weights)..=on.reach(weights)),
        means {
            let terms = on.cells.iter().zip(weights).map(|(&cell, &weight)| (cell, weight.into()));
            vec![Primitive::Sum(Equation::new(terms, (*total).into()))]
        };
    /// Each cell and the next hold one of these pairs of digits, in this order.
    Pairs(allowed: Vec<(Digit, Digit)>) =>
        define("pairs", Walk, Stroke("#e0607e", "red", "PR"), None)
            .takes("the pairs", "1:2 2:4"),
        checks if allowed.is_empty() {
            Err("list at least one pair of digits, such as 1:2".to_owned())
        } else {
            Ok(())
        },
        expects on.has_digits(allowed.iter().flat_map(|&(a, b)| [a, b])),
        means {
            let allowed = BTreeSet::from_iter(allowed.iter().map(|(a, b)| (a.value(), b.value())));
            on.apart([1], |a, b| allowed.contains(&(a, b)))
        };

    /// Each cell holds one of these digits. Unlike pencil marks, this can stand inside other rules.
    OneOf[digits: Digits] =>
        define("one-of", Phrase(1), Numbered, None)
            .needs("the digits", "1-3/5")
            .since(2),
        checks within("the number of digits", digits.len() as i64, 1..=65),
        expects on.has_digits(*digits),
        means on.cells.iter().map(|&cell| Primitive::Allowed(cell, *digits)).collect();
    /// The digits along the line match the pattern.
    Regex[pattern: Pattern] =>
        define("regex", Phrase(1), Numbered, None)
            .needs("the pattern", "[13]+2.*")
            .since(2),
        expects on.has_digits(pattern.literals()),
        means {
            let nfa = pattern.nfa();
            on.reads(
                nfa.start(),
                |nodes| Nfa::accepts(nodes),
                |nodes, digit| nfa.step(nodes, digit, on.spend),
            )
        };
    /// The automaton accepts the digits along the line.
    Automaton[machine: StateMachine] =>
        define("automaton", Phrase(1), Numbered, None)
            .needs("its steps", "0>1:1-3 1>1:4-9 accept:1")
            .since(2),
        checks if machine.name.is_empty() || StateMachine::is_name(&machine.name) {
            Ok(())
        } else {
            Err("its name must be a lower-case letter, and then such letters, digits and hyphens"
                .to_owned())
        },
        expects {
            machine.transitions.iter().try_for_each(|&(_, digits, _)| on.has_digits(digits.ends()))
        },
        means {
            let accepting = BTreeSet::from_iter(&machine.accepting);
            on.reads(0, |state| accepting.contains(state), machine.stepper())
        };
    /// At least one of these rules holds. Takes no cells of its own.
    Either[ways: Vec<Rule>] =>
        define("either", Phrase(0), Numbered, None)
            .needs("the rules", "(r1c1=5) (odd r1c2)")
            .since(2),
        means vec![Primitive::Either(ways.iter().map(|way| way.primitives_in(on)).collect())];
    /// Each of these rules holds. Takes no cells of its own.
    All[parts: Vec<Rule>] =>
        define("all", Phrase(0), Numbered, None)
            .needs("the rules", "(r1c1=5) (odd r1c2)")
            .since(2),
        means parts.iter().flat_map(|part| part.primitives_in(on)).collect();
    /// So many of the cells hold certain digits, or there are so many different digits.
    ///
    /// The [`Counting`] says which.
    Count[counting: Counting] =>
        define("count", Phrase(1), Numbered, None)
            .needs("what to count", "2 of 1-3 in")
            .since(2),
        checks match (counting.amount, counting.of, &counting.runs[..]) {
            (Amount::Between(least, most), ..) if least > most => {
                Err(format!("{least}-{most} is no range"))
            }
            (_, Counted::Distinct, [_, ..]) => {
                Err("different digits cannot be counted along lines".to_owned())
            }
            (.., []) => Ok(()),
            (.., runs) => {
                let length = runs.iter().try_fold(0usize, |sum, &run| sum.checked_add(run));
                if runs.contains(&0) || length != Some(on.cells.len()) {
                    Err("its lines must each have a cell, and together all of them".to_owned())
                } else {
                    Ok(())
                }
            }
        },
        expects match counting.of {
            Counted::Digits(digits) => on.has_digits(digits.ends()),
            _ => Ok(()),
        },
        means vec![Primitive::Count(on.cells.to_vec(), counting.clone())];
    /// The two halves of the cells have the same digits, in any order.
    Anagram => define("anagram", Halves, Numbered, None).since(2),
        means {
            let (first, second) = on.cells.split_at(on.cells.len() / 2);
            vec![Primitive::Anagram(first.to_vec(), second.to_vec())]
        };
    /// The cells differ, and those between the lowest and the highest of them have this total.
    Lunchbox(total: u32) =>
        define("lunchbox", AtLeast(2), Numbered, None).needs("the total", "15").since(2),
        expects within("the total", *total, 0..=*on.totals().end()),
        means on.lunchbox((*total).into());
    /// Those of the cells that hold one of these digits make one region, joined by their edges.
    Connected[digits: Digits] =>
        define("connected", Phrase(1), Numbered, None)
            .needs("the digits", "1-4")
            .since(2),
        expects on.has_digits(digits.ends()),
        means vec![Primitive::Connected(on.cells.to_vec(), *digits)];
    /// The cells are a layer as large as the grid, and hold each grid cell's region number, for the
    /// solver to find.
    ///
    /// Each region is joined by its edges, and holds each digit once. It may have any of the
    /// layer's digits as its number.
    FindRegions =>
        define("find-regions", Phrase(1), Numbered, None)
            .needs("the extra cells", "a.r1c1:r9c9")
            .since(2),
        checks {
            let covers_grid = on.cells[0].layer().is_some_and(|name| {
                let layer = on.shape.cells().map(|cell| cell.in_layer(name));
                layer.eq(on.cells.iter().copied().map(Ok))
            });
            let cells = on.shape.cell_count();
            let digits = on.shape.digit_count();
            if !covers_grid {
                Err("expected extra cells in the shape of the grid, such as a.r1c1:r9c9".to_owned())
            } else if !cells.is_multiple_of(digits) {
                Err(format!("{cells} cells do not make regions of {digits}"))
            } else {
                within("the number of regions", (cells / digits) as i64, 1..=on.digits.len() as i64)
            }
        },
        means vec![Primitive::Regions(on.cells.to_vec(), on.context.order_of_regions(on.cells[0]))];
}

/// A variant rule: a kind, on some cells.
///
/// It parses from, and displays as, one line of a rules file.
///
/// ```
/// use satdoku::{Cell, Rule, rules::RuleKind};
///
/// let rule: Rule = "thermometer r1c1-r1c3".parse()?;
/// let cells = [Cell::new(1, 1)?, Cell::new(1, 2)?, Cell::new(1, 3)?];
/// assert_eq!(rule, Rule::new(RuleKind::Thermometer, cells));
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(super) kind: RuleKind,
    pub(super) cells: Vec<Cell>,
}

impl Rule {
    /// The primitives of a rule that stands in the site `outer`. They count against the budget as
    /// soon as they are made, as a few words can stand for thousands of them.
    pub(super) fn primitives_in<'a>(&'a self, outer: &Site<'a>) -> Vec<Primitive> {
        // Some rules compare each of their cells with the others.
        if !(outer.spend)(4 + self.cells.len().saturating_pow(2) / 32) {
            return Vec::new();
        }
        let primitives = self.kind.primitives(&outer.at(&self.cells));
        if self.kind.parts().is_empty() {
            (outer.spend)(PRIMITIVE_COST * primitives.len());
        }
        primitives
    }
}

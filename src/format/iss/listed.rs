//! Translates the ISS constraints whose arguments are all cells, as those of `Thermo~R1C1~R1C2`
//! are.

use super::{frame::Frame, place::Place};
use crate::{
    format::{
        compose::{self, Fault, Rules, count, different, line, one_of},
        limits,
    },
    puzzle::{Amount, Cell, Counted, Counting, Digits, Rule, RuleKind, Shape},
};

/// The rules of a constraint, or `None` if it is not of these kinds.
pub fn read(place: Place<'_>, name: &str, names: &[&str]) -> Result<Option<Vec<Rule>>, Fault> {
    let shape = place.frame.shape;
    // The arguments of an unknown constraint need not be cells, so they are read only on demand.
    let cells = || {
        if names.is_empty() { Err("expected cells".to_owned()) } else { place.cells(names) }
    };
    let rules = match name {
        "Thermo" if compose::has_repeats(&cells()?) => {
            vec![compose::impossible(Cell::at(1, 1), shape)]
        }
        "Thermo" => line(RuleKind::Thermometer, cells()?, 2),
        "Renban" => line(RuleKind::Renban, cells()?, 2),
        "Entropic" => line(RuleKind::Entropic, cells()?, 2),
        "Between" => compose::between(cells()?, shape),
        "Palindrome" => compose::palindrome(cells()?),
        "Zipper" => compose::zipper(cells()?, shape),
        "DoubleArrow" => compose::double_arrow(cells()?, shape),
        "AllDifferent" => vec![different(compose::distinct(cells()?))],
        "Arrow" => {
            let cells = cells()?;
            compose::arrow(vec![cells[0]], &cells[1..], shape)
        }
        "WhiteDot" => between_neighbours(&RuleKind::Difference(1), &cells()?)?,
        "BlackDot" => between_neighbours(&RuleKind::Ratio(2), &cells()?)?,
        "X" => between_neighbours(&RuleKind::X, &cells()?)?,
        "V" => between_neighbours(&RuleKind::V, &cells()?)?,
        "GreaterThan" => {
            // A cell that is listed twice counts where it first stands.
            let mut rising = compose::distinct(cells()?);
            rising.reverse();
            between_neighbours(&RuleKind::Thermometer, &rising)?
        }
        "CountingCircles" => compose::counting_circles(&cells()?),
        "CountDistinct" => {
            let cells = cells()?;
            let counting = Counting::new(Amount::DigitOf(cells[0]), Counted::Distinct);
            vec![Rule::new(RuleKind::Count(counting), cells[1..].to_vec())]
        }
        "RegionSumLine" => region_sum(cells()?, place.frame),
        "EqualityCage" => equality_cage(cells()?, shape)?,
        "ValueIndexing" => value_indexing(&cells()?, shape)?,
        _ => return Ok(None),
    };
    Ok(Some(rules))
}

/// A rule for every pair of the cells that share an edge. Each pair keeps the order of the list.
fn between_neighbours(kind: &RuleKind, cells: &[Cell]) -> Rules {
    let mut rules = Vec::new();
    for (position, &second) in cells.iter().enumerate() {
        for &first in &cells[..position] {
            if first.is_beside(second) {
                rules.push(Rule::new(kind.clone(), [first, second]));
            }
            // One rule more than the limit is enough for the puzzle to be refused.
            if rules.len() > limits::RULES {
                return Ok(rules);
            }
        }
    }
    if rules.is_empty() { Err("no two of its cells are neighbours".into()) } else { Ok(rules) }
}

/// A region sum line. In ISS, a stretch of the line that lies in no region must have the common sum
/// too. Our own rule does not ask for that, so such a line is written as equal sums.
fn region_sum(cells: Vec<Cell>, frame: &Frame) -> Vec<Rule> {
    let regions = &frame.regions;
    let region = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
    let is_in_house =
        |cell| region(cell).is_some_and(|index| regions[index].len() == frame.shape.size());
    if cells.iter().all(is_in_house) && !compose::has_repeats(&cells) {
        return line(RuleKind::RegionSum, cells, 2);
    }
    let stretches: Vec<Vec<Cell>> =
        cells.chunk_by(|a, b| region(a) == region(b)).map(<[_]>::to_vec).collect();
    compose::equal_totals(&stretches, frame.shape)
}

/// A cage in which half of the digits are even, half are low, and half are high.
fn equality_cage(cells: Vec<Cell>, shape: Shape) -> Rules {
    if !cells.len().is_multiple_of(2) {
        return Err("it needs an even number of cells".into());
    }
    let all = shape.all_digits();
    let even = all.such_that(|digit| digit.get() % 2 == 0);
    let low: Digits = all.iter().take(all.len() / 2).collect();
    let high: Digits = all.iter().skip(all.len() - all.len() / 2).collect();
    let half = cells.len() / 2;
    let mut rules: Vec<Rule> =
        [even, low, high].into_iter().map(|sort| count(half, half, sort, &cells)).collect();
    rules.push(Rule::new(RuleKind::Cage(None), cells));
    Ok(rules)
}

/// If the second cell holds n, then the n-th cell after it holds the same digit as the first cell.
fn value_indexing(cells: &[Cell], shape: Shape) -> Rules {
    let &[value, control, ref targets @ ..] = cells else {
        return Err("it needs three cells or more".into());
    };
    let mut ways = Vec::new();
    for (position, &target) in (1..).zip(targets) {
        let Ok(digit) = shape.digit(position) else { continue };
        let points_here = one_of(Digits::only(digit), control, shape);
        ways.push(compose::all(vec![points_here, Rule::new(RuleKind::Clone, [value, target])]));
    }
    if ways.is_empty() {
        return Ok(vec![compose::impossible(control, shape)]);
    }
    Ok(vec![Rule::new(RuleKind::Either(ways), [])])
}

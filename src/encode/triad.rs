//! The triad encoding, in which unit propagation finds locked candidates. It follows Tom Dillon's
//! solver tdoku.
//!
//! A *triad* is the intersection of a box with a row or column: three cells, on a 9x9. For each
//! triad and digit, an auxiliary variable says that the digit is somewhere in the triad. The usual
//! house clauses are replaced by clauses over these variables. For each digit, a row or column has
//! exactly one true triad, and a box has exactly one among its horizontal triads and one among its
//! vertical ones:
//!
//! ```text
//!          box 1   box 2   box 3
//! row 1  [  t11  |  t12  |  t13  ]  exactly one
//! row 2  [  t21  |
//! row 3  [  t31  |
//!       exactly one
//! ```
//!
//! If t21 and t31 are false, then t11 is true, and so t12 and t13 are false. In Sudoku terms, box 1
//! must have the digit in row 1, which removes it from the rest of that row. The "exactly one"
//! groups are also shorter than houses, so there are fewer pairwise clauses: a 64x64 has about a
//! third as many as in the extended encoding.

use super::{Formula, Origin, classic, origin::Triad};
use crate::{
    puzzle::{Cell, Digit, GridPlace, House, HouseName},
    sat::Lit,
};

pub(super) fn houses(formula: &mut Formula, houses: &[House]) {
    let shape = formula.shape();
    let (lines, regions) = houses.split_at(shape.full_line_count());
    let grids = shape.grids();
    let is_within =
        |region: &House, grid: GridPlace| region.cells.iter().all(|&cell| grid.contains(cell));
    for (&grid, own_lines) in grids.iter().zip(lines.chunks(2 * shape.size())) {
        let own_regions = Vec::from_iter(regions.iter().filter(|region| is_within(region, grid)));
        for direction in own_lines.chunks(shape.size()) {
            link(formula, direction, &own_regions);
        }
    }
    // An irregular region may reach from one grid into another. No grid's lines cover it then.
    for region in regions {
        if !grids.iter().any(|&grid| is_within(region, grid)) {
            classic::houses(formula, std::slice::from_ref(region));
        }
    }
}

/// Writes the triads in which a grid's rows, or its columns, meet its regions.
fn link(formula: &mut Formula, lines: &[House], regions: &[&House]) {
    let shape = formula.shape();
    // `in_region[region][digit]` collects that region's triads.
    let mut in_region = vec![vec![Vec::new(); shape.size()]; regions.len()];
    for line in lines {
        let shared: Vec<Vec<Cell>> =
            regions.iter().map(|region| intersection(line, region)).collect();
        let in_no_region = |cell: &Cell| !shared.iter().any(|cells| cells.contains(cell));
        let loose: Vec<Cell> = line.cells.iter().copied().filter(in_no_region).collect();
        for digit in formula.digits() {
            let mut in_line = formula.places(&loose, digit);
            for (index, cells) in shared.iter().enumerate() {
                if cells.is_empty() {
                    continue;
                }
                let triad = Triad { line: line.name, region: regions[index].name, digit };
                let is_here = define(formula, triad, cells);
                in_line.push(is_here);
                in_region[index][shape.position(digit)].push(is_here);
            }
            exactly_one(formula, line.name, digit, &in_line);
        }
    }
    for (region, triads) in regions.iter().zip(&in_region) {
        for digit in formula.digits() {
            exactly_one(formula, region.name, digit, &triads[shape.position(digit)]);
        }
    }
}

fn intersection(line: &House, region: &House) -> Vec<Cell> {
    line.cells.iter().copied().filter(|cell| region.cells.binary_search(cell).is_ok()).collect()
}

/// Creates a triad's variable t, and requires exactly one of ¬t and the digit's candidates in the
/// cells to be true.
fn define(formula: &mut Formula, triad: Triad, cells: &[Cell]) -> Lit {
    let is_here = formula.fresh(|_| String::new());
    formula.triads.push((is_here.var(), triad));
    let mut cases = formula.places(cells, triad.digit);
    cases.push(!is_here);
    formula.begin(Origin::TriadFilled(triad)).unmetered_clause(cases.iter().copied());
    formula.begin(Origin::TriadLimit(triad)).unmetered_at_most_one(&cases);
    is_here
}

fn exactly_one(formula: &mut Formula, house: HouseName, digit: Digit, triads: &[Lit]) {
    formula.begin(Origin::HouseFilled(house, digit)).unmetered_clause(triads.iter().copied());
    formula.begin(Origin::HouseLimit(house, digit)).unmetered_at_most_one(triads);
}

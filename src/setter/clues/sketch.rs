//! Makes a variant puzzle of a solution, by drawing clues on it.
//!
//! We draw as many clues as there is room for. Where a second solution is still left, a given pins
//! it down. Then each given is tried without, by drawing afresh where the other solution differs.
//! Last, whatever is spare is taken away.
//!
//! A puzzle that is hard for the solver is far too hard for a player, and slow to make. So a clue
//! also stays if the solver cannot tell within a fixed effort that it is spare.

use std::collections::BTreeSet;

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::{
    ClueKind,
    form::{Form, Room, room_of},
    obeys,
};
use crate::{
    puzzle::{Cell, Grid, Puzzle, Rule},
    sat::Stop,
    setter::{test_cases::Making, thinning::without},
    shuffle::shuffle,
};

/// How many shapes are grown, of which the best becomes a clue.
const TRIALS: usize = 12;
/// How often clues are drawn afresh in the hope of doing without one given.
const REDRAWINGS: usize = 8;
/// The same for a killer, which should have no given at all.
const REDRAWINGS_OF_KILLER: usize = 40;

/// The effort on one puzzle, in bytes of proof for each cell.
const EFFORT_PER_CELL: usize = 40_000;

/// Whether a puzzle has only the solution that it was made from.
enum Standing {
    Unique,
    /// It has this other one.
    Rival(Grid),
    TooHard,
}

#[derive(Clone)]
struct Sketch<'a> {
    frame: &'a Puzzle,
    solution: &'a Grid,
    kinds: &'a [ClueKind],
    /// Other grids with the same houses. A clue that all of them obey says nothing.
    strangers: &'a [Grid],
    clues: Vec<(&'a ClueKind, Rule)>,
    taken: BTreeSet<Room>,
}

/// A puzzle with the frame's rules and clues of these kinds, which has only the solution of the
/// `making`. A killer's cages cover every cell, and it has no givens.
pub fn draw(
    frame: &Puzzle,
    kinds: &[ClueKind],
    is_killer: bool,
    strangers: &[Grid],
    making: &mut Making<'_>,
) -> Result<Puzzle, Stop> {
    let Making { setter, solution, .. } = *making;
    let shape = frame.shape();
    // A killer's cages go under the frame's drawings, as they must be everywhere.
    let drawn = frame.rules().iter().filter(|_| !is_killer);
    let taken = drawn.flat_map(room_of).collect();
    let mut sketch = Sketch { frame, solution, kinds, strangers, clues: Vec::new(), taken };
    sketch.fill(shape.cells().collect(), None, making.random);

    let effort = if is_killer { None } else { Some(EFFORT_PER_CELL * shape.cell_count()) };
    let standing = |puzzle: &Puzzle| match setter.solver().rival(puzzle, solution, effort) {
        Ok(rival) => Ok(rival.map_or(Standing::Unique, Standing::Rival)),
        Err(Stop::OutOfEffort) => Ok(Standing::TooHard),
        Err(stop) => Err(stop),
    };
    let differences = |other: &Grid| {
        Vec::from_iter(shape.cells().filter(|&cell| other.get(cell) != solution.get(cell)))
    };
    let mut puzzle = sketch.to_puzzle(Grid::empty(shape));
    loop {
        let open = match standing(&puzzle)? {
            Standing::Unique => break,
            Standing::Rival(rival) => differences(&rival),
            Standing::TooHard => differences(puzzle.givens()),
        };
        let orbit = making.orbits.iter().find(|cells| cells.iter().any(|cell| open.contains(cell)));
        puzzle = making.filled(&puzzle, orbit.expect("the orbits cover the grid"));
    }

    let redrawings = if is_killer { REDRAWINGS_OF_KILLER } else { REDRAWINGS };
    for cells in making.orbits.iter() {
        if puzzle.givens().get(cells[0]).is_none() {
            continue;
        }
        let mut trial = sketch.clone();
        let mut bare = without(&puzzle, cells);
        for _ in 0..=redrawings {
            let rival = match standing(&bare)? {
                Standing::Rival(rival) => rival,
                Standing::TooHard => break,
                Standing::Unique => {
                    sketch = trial;
                    puzzle = bare;
                    break;
                }
            };
            let mut open = differences(&rival);
            shuffle(&mut open, making.random);
            trial.redraw_around(open[0], &rival, making.random);
            bare = trial.to_puzzle(bare.givens().clone());
        }
    }

    if is_killer {
        return Ok(sketch.into_killer(puzzle.givens()));
    }
    for cells in making.orbits.iter() {
        let bare = without(&puzzle, cells);
        if bare != puzzle && matches!(standing(&bare)?, Standing::Unique) {
            puzzle = bare;
        }
    }
    shuffle(&mut sketch.clues, making.random);
    for index in (0..sketch.clues.len()).rev() {
        let clue = sketch.clues.remove(index);
        if !matches!(standing(&sketch.to_puzzle(puzzle.givens().clone()))?, Standing::Unique) {
            sketch.clues.push(clue);
        }
    }
    Ok(sketch.to_puzzle(puzzle.givens().clone()))
}

impl<'a> Sketch<'a> {
    fn to_puzzle(&self, givens: Grid) -> Puzzle {
        let mut puzzle = self.frame.with_fitting_givens(givens);
        let mut rules = Vec::from_iter(self.clues.iter().map(|(_, rule)| rule));
        rules.sort_by_key(|rule| (rule.kind().keyword(), rule.cells()));
        for rule in rules {
            puzzle.add_rule(rule.clone()).expect("each clue was validated");
        }
        puzzle
    }

    /// The puzzle in which each given, and each cell without a cage, has a cage of its own.
    fn into_killer(mut self, givens: &Grid) -> Puzzle {
        let cages = &self.kinds[0];
        let mut groups = Vec::new();
        for (_, cage) in std::mem::take(&mut self.clues) {
            // If a given were cut out of its cage, the rest could fall apart, or say less.
            let is_cut = cage.cells().iter().any(|&cell| givens.get(cell).is_some());
            if is_cut {
                groups.extend(cage.cells().iter().map(|&cell| vec![cell]));
            } else {
                groups.push(cage.cells().to_vec());
            }
        }
        let bare =
            self.frame.shape().cells().filter(|&cell| !self.taken.contains(&Room::Cell(cell)));
        groups.extend(bare.map(|cell| vec![cell]));
        for cells in groups {
            let cage = cages.read_off(&cells, self.solution, self.frame);
            self.clues.push((cages, cage.expect("its digits differ")));
        }
        self.to_puzzle(Grid::empty(self.frame.shape()))
    }

    fn add(&mut self, kind: &'a ClueKind, rule: Rule) {
        self.taken.extend(room_of(&rule));
        self.clues.push((kind, rule));
    }

    fn erase(&mut self, index: usize) -> Rule {
        let (_, rule) = self.clues.swap_remove(index);
        for room in room_of(&rule) {
            self.taken.remove(&room);
        }
        rule
    }

    /// Erases the clues at and around a cell, and draws others. Those that the rival breaks are
    /// preferred.
    fn redraw_around(&mut self, cell: Cell, rival: &Grid, random: &mut ChaCha8Rng) {
        let is_near = |other: &Cell| *other == cell || other.touches(cell);
        let mut loose = BTreeSet::from_iter(self.frame.shape().cells().filter(is_near));
        for index in (0..self.clues.len()).rev() {
            if self.clues[index].1.cells().iter().any(is_near) {
                loose.extend(self.erase(index).cells());
            }
        }
        self.fill([cell].into_iter().chain(loose).collect(), Some(rival), random);
    }

    /// Draws clues through these cells, for as long as there is room.
    fn fill(&mut self, cells: Vec<Cell>, rival: Option<&Grid>, random: &mut ChaCha8Rng) {
        let mut kinds = Vec::from_iter(self.kinds);
        for &cell in &cells {
            shuffle(&mut kinds, random);
            for &kind in &kinds {
                while let Some(rule) = self.best_through(cell, kind, rival, random) {
                    self.add(kind, rule);
                }
            }
        }
        for cell in cells {
            self.take_in(cell);
        }
    }

    /// Adds a bare cell to the smallest clue that can grow into it.
    fn take_in(&mut self, cell: Cell) {
        if self.taken.contains(&Room::Cell(cell)) {
            return;
        }
        let shape = self.frame.shape();
        let mut options = Vec::new();
        for (index, (kind, rule)) in self.clues.iter().enumerate() {
            let own = room_of(rule);
            let is_free = |room: &Room| own.contains(room) || !self.taken.contains(room);
            if kind.form == Form::Region || !rule.cells().iter().any(|own| own.touches(cell)) {
                continue;
            }
            for cells in kind.form.extensions(rule.cells(), shape) {
                if cells.contains(&cell) && kind.form.room(&cells).iter().all(is_free) {
                    options.extend(self.clue_on(&cells, kind).map(|larger| (index, *kind, larger)));
                }
            }
        }
        if let Some((index, kind, larger)) =
            options.into_iter().min_by_key(|(.., rule)| rule.cells().len())
        {
            self.erase(index);
            self.add(kind, larger);
        }
    }

    fn has_room(&self, form: Form, cells: &[Cell]) -> bool {
        form.room(cells).iter().all(|room| !self.taken.contains(room))
    }

    /// The clue on these cells, if it is a valid one that says something.
    fn clue_on(&self, cells: &[Cell], kind: &ClueKind) -> Option<Rule> {
        let rule = kind.read_off(cells, self.solution, self.frame)?;
        let is_telling = self.strangers.iter().any(|grid| !obeys(grid, &rule, self.frame));
        (is_telling && rule.validate(self.frame.domain()).is_ok()).then_some(rule)
    }

    /// A clue through a cell: if possible one that the rival breaks, and near to a size that is
    /// drawn at random, with few diagonal steps.
    fn best_through(
        &self,
        cell: Cell,
        kind: &ClueKind,
        rival: Option<&Grid>,
        random: &mut ChaCha8Rng,
    ) -> Option<Rule> {
        let shape = self.frame.shape();
        let mut shapes = kind.form.seeds(cell, shape);
        shapes.retain(|cells| self.has_room(kind.form, cells));
        shuffle(&mut shapes, random);
        let sizes = kind.form.sizes(shape);
        let mut wanted = 0;
        if let Some(&least) = sizes.first() {
            wanted = sizes[random.next_u32() as usize % sizes.len()];
            let seeds = std::mem::take(&mut shapes);
            for seed in seeds.iter().cycle().take(TRIALS.max(seeds.len())) {
                shapes.extend(self.grow(seed.clone(), kind, least..=wanted, random));
            }
        }
        let score = |rule: &Rule| {
            let is_obeyed = rival.is_some_and(|rival| obeys(rival, rule, self.frame));
            let slants = rule.cells().windows(2).filter(|step| !step[0].is_beside(step[1]));
            let slants = if kind.form == Form::Line { slants.count() } else { 0 };
            (is_obeyed, 2 * wanted.saturating_sub(rule.cells().len()) + slants)
        };
        shapes.iter().filter_map(|cells| self.clue_on(cells, kind)).min_by_key(score)
    }

    /// Grows a shape at random, and returns each stage of these sizes that the solution obeys. A step
    /// that keeps it so is preferred, but an arrow or a renban line must go through stages that
    /// are not.
    fn grow(
        &self,
        mut cells: Vec<Cell>,
        kind: &ClueKind,
        sizes: std::ops::RangeInclusive<usize>,
        random: &mut ChaCha8Rng,
    ) -> Vec<Vec<Cell>> {
        let mut stages = Vec::new();
        while cells.len() < *sizes.end() {
            let mut larger = kind.form.extensions(&cells, self.frame.shape());
            larger.retain(|cells| self.has_room(kind.form, cells));
            shuffle(&mut larger, random);
            let holds =
                |cells: &Vec<Cell>| kind.read_off(cells, self.solution, self.frame).is_some();
            let obeyed = larger.iter().position(holds);
            if larger.is_empty() {
                break;
            }
            cells = larger.swap_remove(obeyed.unwrap_or(0));
            if obeyed.is_some() && sizes.contains(&cells.len()) {
                stages.push(cells.clone());
            }
        }
        stages
    }
}

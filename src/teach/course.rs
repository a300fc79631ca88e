//! Plays a student's moves on the teaching solver.
//!
//! A move takes one or more *turns* of the solver, each a decision with all that follows from it.
//! The log of a long search is far too large to hand to a web page, so it is cut into *pages* of a
//! few turns, and only the page that is asked for is logged.

use serde::{Deserialize, Serialize};

use crate::sat::{
    Deadline, Lit, Stop,
    search::{Event, Search},
};

const TURNS_PER_PAGE: usize = 40;
/// One move gives up after this many conflicts. The solver scans every clause that it has learned,
/// so each further conflict takes longer.
const CONFLICTS_PER_MOVE: u64 = 10_000;

/// What a student does where propagation stops.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Move {
    /// Lets the solver make one decision.
    Step,
    /// Lets the solver go on to its next conflict or model.
    ToConflict,
    /// Lets the solver go on to a verdict: a refutation, or a model that is not the first.
    ToEnd,
    /// Decides the literal with this DIMACS number, if it is open.
    #[serde(untagged)]
    Decide(i64),
}

/// How far a search had got at some point.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Progress {
    decisions: u64,
    conflicts: u64,
    models: usize,
}

impl Progress {
    fn of(search: &Search) -> Self {
        let effort = search.effort;
        Self { decisions: effort.decisions, conflicts: effort.conflicts, models: search.models() }
    }
}

/// A whole search in brief.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Outline {
    /// The start of each page.
    pages: Vec<Progress>,
    before_last_move: Progress,
    end: Progress,
    /// The true candidates of the first two models, as DIMACS numbers.
    models: Vec<Vec<i64>>,
    is_refuted: bool,
    /// Whether the last move ended at its limit of conflicts.
    is_paused: bool,
}

/// The state of a replay.
pub(super) struct Course {
    /// The page to log.
    page: Option<usize>,
    var_count: usize,
    deadline: Deadline,
    turns: usize,
    /// It is whole only if no page is logged, since the replay ends with that page.
    pub outline: Outline,
    /// The assignments that are in force when the logged page starts.
    pub opening: Vec<Event>,
}

impl Course {
    pub fn new(page: Option<usize>, var_count: usize, deadline: Deadline) -> Self {
        let outline = Outline { pages: vec![Progress::default()], ..Outline::default() };
        Self { page, var_count, deadline, turns: 0, outline, opening: Vec::new() }
    }

    /// Makes the moves. Returns whether they show that there are no more models.
    pub fn play(&mut self, search: &mut Search, moves: &[Move]) -> Result<bool, Stop> {
        if self.page != Some(0) {
            search.events = None;
        }
        for &made in moves {
            if self.is_over() {
                break;
            }
            self.make(search, made)?;
        }
        self.outline.end = Progress::of(search);
        Ok(self.outline.is_refuted)
    }

    fn is_over(&self) -> bool {
        let is_past_page = self.page.is_some_and(|page| self.turns / TURNS_PER_PAGE > page);
        self.outline.is_refuted || is_past_page
    }

    fn make(&mut self, search: &mut Search, made: Move) -> Result<(), Stop> {
        let wish = match made {
            Move::Decide(number)
                if (1..=self.var_count as u64).contains(&number.unsigned_abs()) =>
            {
                Some(Lit::from_dimacs(number))
            }
            Move::Decide(_) => return Ok(()),
            _ => None,
        };
        let before = Progress::of(search);
        self.outline.before_last_move = before;
        self.outline.is_paused = false;
        loop {
            self.turn(search, wish)?;
            let conflicts = search.effort.conflicts - before.conflicts;
            let has_new_model = search.models() > before.models;
            let has_arrived = match made {
                Move::Step | Move::Decide(_) => true,
                Move::ToConflict => conflicts > 0 || has_new_model,
                Move::ToEnd => has_new_model && search.models() > 1,
            };
            if has_arrived || self.is_over() {
                return Ok(());
            }
            if conflicts >= CONFLICTS_PER_MOVE {
                self.outline.is_paused = true;
                return Ok(());
            }
        }
    }

    fn turn(&mut self, search: &mut Search, wish: Option<Lit>) -> Result<(), Stop> {
        if self.turns > 0 && self.turns.is_multiple_of(TURNS_PER_PAGE) {
            self.outline.pages.push(Progress::of(search));
            if self.page == Some(self.turns / TURNS_PER_PAGE) {
                self.opening = search.retell();
                search.events = Some(Vec::new());
            }
        }
        self.turns += 1;
        self.outline.is_refuted = !search.step(wish, &self.deadline)?;
        if self.outline.models.len() < search.models().min(2) {
            let model = search.true_inputs().into_iter().map(Lit::to_dimacs);
            self.outline.models.push(model.collect());
        }
        Ok(())
    }
}

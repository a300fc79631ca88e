//! Groups a puzzle's clauses into *premises*: rules that a person can name, and that a hint can
//! cite.
//!
//! For example, all the clauses that say "no digit repeats in row 3" make one premise. A puzzle
//! goes in, and a [`Theory`] comes out, which holds the formula and knows the premise and the
//! [`Role`] of each constraint. A *candidate* is a variable that says that a cell holds a digit.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use smallvec::SmallVec;

use super::rating::Rating;
use crate::{
    encode::{Candidates, Formula, Meter, Origin, encode_apart},
    puzzle::{Cell, Digit, Digits, House, HouseName, Puzzle, Shape},
    sat::{Constraint, ConstraintId, Deadline, Lit, Stop},
};

/// What a premise says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Says {
    /// The cell holds exactly one digit.
    Cell(Cell),
    /// The house has the digit somewhere.
    Has(HouseName, Digit),
    /// No digit repeats in the house.
    NoRepeats(HouseName),
    /// The variant rule with this index holds. A whole-grid rule, such as anti-knight, is split
    /// into many premises of a few cells each.
    Rule(usize),
    /// The derived sum with this index holds. That is an equation obtained by adding and
    /// subtracting the totals of houses and rules, which players call innies and outies.
    Sum(usize),
}

/// What a premise is about, as far as that decides how hard it is to use.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Cell,
    /// That a box or a region has a digit.
    InBox,
    /// That a line has a digit.
    InLine,
    /// That no digit repeats in a box or a region.
    OnceInBox,
    Other,
}

impl Topic {
    pub const ALL: [Self; 5] =
        [Self::Cell, Self::InBox, Self::InLine, Self::OnceInBox, Self::Other];

    fn of(says: Says) -> Self {
        match says {
            Says::Cell(_) => Self::Cell,
            Says::Has(HouseName::Box(..) | HouseName::Region(_), _) => Self::InBox,
            Says::Has(..) => Self::InLine,
            Says::NoRepeats(HouseName::Box(..) | HouseName::Region(_)) => Self::OnceInBox,
            _ => Self::Other,
        }
    }

    fn rating_of_single(self) -> Rating {
        match self {
            Self::InBox => Rating::IN_BOX,
            Self::Cell => Rating::IN_CELL,
            _ => Rating::IN_LINE,
        }
    }
}

/// A premise's position in its theory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PremiseId(usize);

impl PremiseId {
    pub fn index(self) -> usize {
        self.0
    }
}

pub struct Premise {
    pub says: Says,
    pub constraints: Vec<ConstraintId>,
    /// The cells that its clauses name, in reading order.
    pub cells: Vec<Cell>,
}

impl Premise {
    pub fn is_variant(&self) -> bool {
        matches!(self.says, Says::Rule(_) | Says::Sum(_))
    }
}

/// The part that a constraint plays in a chain of reasoning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// One of these candidates is true: a strong link, to players.
    Strong,
    /// At most one of these candidates is true: a weak link.
    Weak,
    /// Any other constraint of a variant rule or derived sum. It means little without the rest of
    /// that premise.
    Inner,
}

pub struct Theory {
    pub formula: Formula,
    pub houses: Vec<House>,
    /// Whether some rule says more than links can: it has an [inner](Role::Inner) constraint.
    pub has_inner: bool,
    pub is_variant: bool,
    premises: Vec<Premise>,
    /// For each constraint, the premise that it belongs to, its role and its topic.
    parts: Vec<(PremiseId, Role, Topic)>,
    /// Finds a premise about a cell or a house from what it says.
    classic: HashMap<Says, PremiseId>,
    /// For each candidate, the at-most-one constraints (weak links) that contain it.
    rivals: Vec<SmallVec<[ConstraintId; 4]>>,
    /// The strong links, each with the rating of a single in it.
    strong: Vec<(ConstraintId, Rating)>,
    /// For each constraint that is a strong link, its position among those.
    strong_positions: Vec<u32>,
    /// For each candidate, the positions of the strong links that contain it.
    supports: Vec<SmallVec<[u32; 4]>>,
}

impl Theory {
    /// The puzzle's theory. Each thread keeps that of the last small classic shape, since it takes
    /// far longer to build than most puzzles take to rate.
    pub fn of(puzzle: &Puzzle, deadline: &Deadline) -> Result<Arc<Self>, Stop> {
        thread_local! {
            static LATEST: RefCell<Option<Arc<Theory>>> = const { RefCell::new(None) };
        }
        if puzzle.is_variant() || puzzle.shape().size() > 16 {
            return Self::new(puzzle, deadline).map(Arc::new);
        }
        deadline.check()?;
        LATEST.with_borrow_mut(|latest| match latest {
            Some(theory) if theory.shape() == puzzle.shape() => Ok(Arc::clone(theory)),
            _ => Ok(Arc::clone(latest.insert(Arc::new(Self::new(puzzle, deadline)?)))),
        })
    }

    fn new(puzzle: &Puzzle, deadline: &Deadline) -> Result<Self, Stop> {
        let formula = encode_apart(puzzle, Meter::until(deadline)).whole()?;
        let houses = puzzle.houses();
        let variables = formula.candidates();
        let cnf = formula.cnf();
        let mut premises = Vec::<Premise>::new();
        let mut parts = Vec::new();
        let mut classic = HashMap::new();
        let has_one_digit = |lits: &[Lit]| {
            let candidates = lits.iter().filter_map(|lit| variables.candidate(lit.var()));
            let digits: Digits = candidates.map(|(_, digit)| digit).collect();
            digits.len() == 1
        };
        let mut rivals = vec![SmallVec::new(); variables.count()];
        let mut supports = vec![SmallVec::new(); variables.count()];
        let mut strong = Vec::new();
        let mut strong_positions = Vec::new();
        for (origin, run) in formula.runs() {
            let says = match origin {
                Origin::CellFilled(cell) | Origin::CellLimit(cell) => Says::Cell(cell),
                Origin::HouseFilled(house, digit) => Says::Has(house, digit),
                Origin::HouseLimit(house, _) => Says::NoRepeats(house),
                Origin::Rule(index) => Says::Rule(index),
                Origin::DerivedSum(index) => Says::Sum(index),
                _ => unreachable!("the extended encoding of the rules has no other clauses"),
            };
            deadline.check()?;
            let next = PremiseId(premises.len());
            let run = run.map(ConstraintId);
            let id = if let Says::Rule(_) | Says::Sum(_) = says {
                next
            } else {
                *classic.entry(says).or_insert(next)
            };
            if id == next {
                let named = run
                    .clone()
                    .flat_map(|id| cnf.lits(id))
                    .filter_map(|lit| variables.candidate(lit.var()));
                // Collecting would first list and sort every literal, and one rule may have
                // millions.
                let mut cells = BTreeSet::new();
                cells.extend(named.map(|(cell, _)| cell));
                premises.push(Premise {
                    says,
                    constraints: Vec::new(),
                    cells: Vec::from_iter(cells),
                });
            }
            for constraint in run {
                if constraint.index().is_multiple_of(1 << 12) {
                    deadline.check()?;
                }
                let lits = cnf.lits(constraint);
                let is_candidate =
                    |lit: &Lit| lit.is_positive() && lit.var().index() < variables.count();
                let role = match cnf.get(constraint) {
                    _ if !lits.iter().all(is_candidate) => Role::Inner,
                    Constraint::Clause(_)
                        if matches!(says, Says::Cell(_)) || has_one_digit(lits) =>
                    {
                        Role::Strong
                    }
                    Constraint::Clause(_) => Role::Inner,
                    Constraint::AtMostOne(_) => Role::Weak,
                };
                if role == Role::Weak {
                    for lit in lits {
                        rivals[lit.var().index()].push(constraint);
                    }
                }
                strong_positions.push(strong.len() as u32);
                if role == Role::Strong {
                    for lit in lits {
                        supports[lit.var().index()].push(strong.len() as u32);
                    }
                    strong.push((constraint, Topic::of(says).rating_of_single()));
                }
                premises[id.0].constraints.push(constraint);
                parts.push((id, role, Topic::of(says)));
            }
        }
        let has_inner = parts.iter().any(|&(_, role, _)| role == Role::Inner);
        Ok(Self {
            formula,
            houses,
            has_inner,
            is_variant: puzzle.is_variant(),
            premises,
            parts,
            classic,
            rivals,
            strong,
            strong_positions,
            supports,
        })
    }

    pub fn candidates(&self) -> &Candidates {
        self.formula.candidates()
    }

    pub fn shape(&self) -> Shape {
        self.candidates().grid.shape()
    }

    pub fn lits(&self, id: ConstraintId) -> &[Lit] {
        self.formula.cnf().lits(id)
    }

    /// The cell and digit of a literal that is known not to be auxiliary.
    pub fn candidate(&self, lit: Lit) -> (Cell, Digit) {
        self.candidates().candidate(lit.var()).expect("the literal is about a candidate")
    }

    pub fn premise(&self, id: PremiseId) -> &Premise {
        &self.premises[id.0]
    }

    pub fn premises(&self) -> impl ExactSizeIterator<Item = (PremiseId, &Premise)> {
        self.premises.iter().enumerate().map(|(index, premise)| (PremiseId(index), premise))
    }

    /// The premise about a cell or a house that says this.
    pub fn that(&self, says: Says) -> PremiseId {
        self.classic[&says]
    }

    pub fn owner(&self, id: ConstraintId) -> PremiseId {
        self.parts[id.index()].0
    }

    pub fn role(&self, id: ConstraintId) -> Role {
        self.parts[id.index()].1
    }

    pub fn topic(&self, id: ConstraintId) -> Topic {
        self.parts[id.index()].2
    }

    /// The strong links, each with the rating of a single in it.
    pub fn strong_links(&self) -> &[(ConstraintId, Rating)] {
        &self.strong
    }

    /// The position of a strong link among the [`Theory::strong_links`].
    pub fn strong_position(&self, id: ConstraintId) -> usize {
        self.strong_positions[id.index()] as usize
    }

    /// The positions of the strong links that contain the candidate.
    #[inline]
    pub fn supports(&self, candidate: Lit) -> &[u32] {
        &self.supports[candidate.var().index()]
    }

    /// The weak links that contain the candidate.
    #[inline]
    pub fn weak_links(&self, candidate: Lit) -> &[ConstraintId] {
        &self.rivals[candidate.var().index()]
    }

    /// The candidates that cannot be true together with this one, each with the constraint that
    /// says so.
    pub fn rivals(&self, candidate: Lit) -> impl Iterator<Item = (ConstraintId, Lit)> {
        let members = |&id: &ConstraintId| self.lits(id).iter().map(move |&member| (id, member));
        self.weak_links(candidate)
            .iter()
            .flat_map(members)
            .filter(move |&(_, member)| member != candidate)
    }

    /// The given premises, plus "this cell holds exactly one digit" for every cell of the variant
    /// rules and derived sums among them.
    pub fn with_cells(&self, premises: &[PremiseId]) -> Vec<PremiseId> {
        let rules =
            premises.iter().map(|&id| self.premise(id)).filter(|premise| premise.is_variant());
        let cells = rules.flat_map(|rule| &rule.cells).map(|&cell| self.that(Says::Cell(cell)));
        let all: BTreeSet<PremiseId> = cells.chain(premises.iter().copied()).collect();
        all.into_iter().collect()
    }
}

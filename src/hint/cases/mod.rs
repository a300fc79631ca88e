//! Retells a step by search as an argument that a person can follow.
//!
//! The solver's own proof is of no use for that. So the step is argued again from what it cites, in
//! larger strides. Each *link* takes one rule or house, and narrows some cells to the digits that
//! they have in any way to fill it. If the links alone reach no contradiction, the argument is
//! [split](splits) into a few cases. Links that the contradiction does not need are left out.

mod splits;
mod words;

use std::collections::{BTreeMap, BTreeSet};

pub use words::tell;

use super::{
    citation::Citation,
    excerpt::Excerpt,
    grounds::subject_of,
    theory::{PremiseId, Says, Theory},
};
use crate::{
    puzzle::{Cell, Digits},
    sat::{Deadline, Lit, Stop, Var},
};

/// A step that cites more rules and houses than this has no short argument.
const MOST_STRIDES: usize = 16;
/// How many ways to split are tried.
const MOST_SPLITS: usize = 5;
/// The work on one link, in bytes of proof.
const EFFORT: usize = 1 << 18;

/// One cited rule or house, taken by itself.
struct Stride {
    /// A premise that names it.
    subject: PremiseId,
    cells: BTreeSet<Cell>,
    excerpt: Excerpt,
}

/// What one stride shows of one cell.
#[derive(Clone)]
struct Link {
    stride: usize,
    cell: Cell,
    lost: Vec<Lit>,
}

/// A line of argument that ends in a contradiction.
struct Line {
    /// Each with the digits that its cell then has left.
    links: Vec<(Link, Digits)>,
    ending: Ending,
}

enum Ending {
    /// There is no way to fill the stride with this index.
    Broken(usize),
    /// A line for each case.
    Cases(Split, Vec<Line>),
}

/// A way to part an argument into cases.
struct Split {
    about: About,
    /// What each case assumes.
    cases: Vec<Vec<Lit>>,
}

enum About {
    /// The cell, and its digits in each case.
    Cell(Cell, Vec<Digits>),
    /// What holds in the first case, and not in the second.
    Statement(String),
}

impl Split {
    fn cell(&self) -> Option<Cell> {
        if let About::Cell(cell, _) = self.about { Some(cell) } else { None }
    }
}

struct Arguer<'a> {
    theory: &'a Theory,
    strides: Vec<Stride>,
    /// All the strides together.
    whole: Excerpt,
    /// Every candidate of their cells.
    candidates: Vec<Lit>,
    /// What is cited of the position, and what is supposed.
    assumed: Vec<Lit>,
    /// The links so far, of this case and of what comes before the cases.
    links: Vec<Link>,
    meanings: &'a BTreeMap<Var, String>,
    deadline: &'a Deadline,
}

impl<'a> Arguer<'a> {
    fn new(
        theory: &'a Theory,
        citation: &Citation,
        meanings: &'a BTreeMap<Var, String>,
        deadline: &'a Deadline,
    ) -> Option<Self> {
        let says = |id: PremiseId| theory.premise(id).says;
        let mut groups: Vec<Vec<PremiseId>> = Vec::new();
        for &id in citation.premises.iter().filter(|&&id| subject_of(says(id)).is_some()) {
            let is_own =
                |group: &&mut Vec<PremiseId>| subject_of(says(group[0])) == subject_of(says(id));
            match groups.iter_mut().find(is_own) {
                Some(group) => group.push(id),
                None => groups.push(vec![id]),
            }
        }
        if groups.len() > MOST_STRIDES {
            return None;
        }
        let candidates_of = |cells: &BTreeSet<Cell>| {
            Vec::from_iter(cells.iter().flat_map(|&cell| theory.candidates().of_cell(cell)))
        };
        let excerpt_of = |premises: &[PremiseId], cells: &BTreeSet<Cell>| {
            let filled = cells.iter().map(|&cell| theory.that(Says::Cell(cell)));
            let all = Vec::from_iter(premises.iter().copied().chain(filled));
            Excerpt::new(theory, &all, &candidates_of(cells), deadline)
        };
        let cells_of = |premises: &[PremiseId]| {
            BTreeSet::from_iter(premises.iter().flat_map(|&id| &theory.premise(id).cells).copied())
        };
        let stride_of = |group: &Vec<PremiseId>| {
            let cells = cells_of(group);
            let mut premises = group.clone();
            // People fill a rule without repeats as a matter of course.
            if theory.premise(group[0]).is_variant() {
                premises.extend(
                    citation.premises.iter().filter(|&&id| matches!(says(id), Says::NoRepeats(_))),
                );
            }
            Stride { subject: group[0], excerpt: excerpt_of(&premises, &cells), cells }
        };
        let cells = cells_of(&groups.concat());
        Some(Self {
            theory,
            strides: groups.iter().map(stride_of).collect(),
            whole: excerpt_of(&groups.concat(), &cells),
            candidates: candidates_of(&cells),
            assumed: citation.facts.clone(),
            links: Vec::new(),
            meanings,
            deadline,
        })
    }

    /// What is assumed, and what the links with these indices show.
    fn facts(&self, links: impl IntoIterator<Item = usize>) -> Vec<Lit> {
        let lost = links.into_iter().flat_map(|index| &self.links[index].lost);
        self.assumed.iter().chain(lost).copied().collect()
    }

    fn all_facts(&self) -> Vec<Lit> {
        self.facts(0..self.links.len())
    }

    /// The candidates of a cell that the facts leave.
    fn left(&self, cell: Cell, facts: &[Lit]) -> Vec<Lit> {
        let all = Vec::from_iter(self.theory.candidates().of_cell(cell));
        match all.iter().find(|lit| facts.contains(lit)) {
            Some(&placed) => vec![placed],
            None => all.into_iter().filter(|&lit| !facts.contains(&!lit)).collect(),
        }
    }

    /// Argues from a supposition to a contradiction, with cases if `may_split`.
    fn argue(&mut self, supposed: &[Lit], may_split: bool) -> Result<Option<Line>, Stop> {
        Ok(self.argue_on(supposed, may_split)?.map(|(line, _)| line))
    }

    /// Like [`Arguer::argue`], and also returns the earlier links that the line needs.
    fn argue_on(
        &mut self,
        supposed: &[Lit],
        may_split: bool,
    ) -> Result<Option<(Line, BTreeSet<usize>)>, Stop> {
        let assumed_before = self.assumed.len();
        let links_before = self.links.len();
        self.assumed.extend(supposed);
        let ended = match self.follow_links()? {
            Some(stride) => {
                Some((Ending::Broken(stride), self.support(stride, self.links.len(), None)?))
            }
            None if may_split => self.split()?,
            None => None,
        };
        let mut argued = None;
        if let Some((ending, mut needed)) = ended {
            for index in (links_before..self.links.len()).rev() {
                if needed.contains(&index) {
                    let link = &self.links[index];
                    needed.extend(self.support(link.stride, index, Some(link))?);
                }
            }
            let told = |&index: &usize| {
                let link = &self.links[index];
                let facts = self.facts(needed.range(..=index).copied());
                let left = self.left(link.cell, &facts).into_iter();
                (link.clone(), left.map(|lit| self.theory.candidate(lit).1).collect())
            };
            let links = needed.range(links_before..).map(told).collect();
            needed.retain(|&index| index < links_before);
            argued = Some((Line { links, ending }, needed));
        }
        self.assumed.truncate(assumed_before);
        self.links.truncate(links_before);
        Ok(argued)
    }

    /// Adds links until there are no more, or a stride cannot be filled. Returns that one.
    fn follow_links(&mut self) -> Result<Option<usize>, Stop> {
        let mut is_stale = vec![true; self.strides.len()];
        while is_stale.contains(&true) {
            // All strides start from the same facts in a round, which keeps the argument short.
            let facts = self.all_facts();
            let stale = Vec::from_iter((0..self.strides.len()).filter(|&index| is_stale[index]));
            for &index in &stale {
                if !self.strides[index].excerpt.allows(&facts)? {
                    return Ok(Some(index));
                }
            }
            is_stale.fill(false);
            for index in stale {
                for cell in self.narrow(index, &facts)? {
                    for (other, stride) in self.strides.iter().enumerate() {
                        is_stale[other] |= stride.cells.contains(&cell);
                    }
                }
            }
        }
        Ok(None)
    }

    /// Adds the links of one stride, and returns their cells.
    fn narrow(&mut self, index: usize, facts: &[Lit]) -> Result<Vec<Cell>, Stop> {
        let Stride { cells, excerpt, .. } = &self.strides[index];
        let is_shared = |cell: &&Cell| {
            self.strides.iter().filter(|stride| stride.cells.contains(cell)).count() > 1
        };
        let known = self.all_facts();
        let open = cells.iter().filter(is_shared).flat_map(|&cell| self.left(cell, &known));
        let questions = Vec::from_iter(open.map(|lit| !lit));
        let lost = excerpt.implied(facts, &questions, EFFORT).unwrap_or_default();
        self.deadline.check()?;
        let cell_of = |lit: Lit| self.theory.candidate(lit).0;
        let mut links = Vec::new();
        for lost in lost.chunk_by(|&a, &b| cell_of(a) == cell_of(b)) {
            links.push(Link { stride: index, cell: cell_of(lost[0]), lost: lost.to_vec() });
        }
        let cells = links.iter().map(|link| link.cell).collect();
        self.links.extend(links);
        Ok(cells)
    }

    /// Which of the first so many links a stride needs, to show a link or else a contradiction.
    fn support(
        &self,
        stride: usize,
        links: usize,
        goal: Option<&Link>,
    ) -> Result<BTreeSet<usize>, Stop> {
        let Stride { cells, excerpt, .. } = &self.strides[stride];
        let mut needed =
            BTreeSet::from_iter((0..links).filter(|&at| cells.contains(&self.links[at].cell)));
        // The latest go first, since they rest on the most.
        for index in needed.clone().into_iter().rev() {
            needed.remove(&index);
            let mut facts = self.facts(needed.iter().copied());
            if let Some(Link { cell, lost, .. }) = goal {
                let others = self.theory.candidates().of_cell(*cell).map(|lit| !lit);
                facts.extend(others.filter(|lit| !lost.contains(lit)));
            }
            if excerpt.allows(&facts)? {
                needed.insert(index);
            }
        }
        Ok(needed)
    }

    /// The first split in which links alone refute each case, and the earlier links that it needs.
    fn split(&mut self) -> Result<Option<(Ending, BTreeSet<usize>)>, Stop> {
        'splits: for split in self.splits().into_iter().take(MOST_SPLITS) {
            let mut lines = Vec::new();
            let is_of_split = |&index: &usize| Some(self.links[index].cell) == split.cell();
            let mut needed = BTreeSet::from_iter((0..self.links.len()).filter(is_of_split));
            for case in &split.cases {
                let Some((line, earlier)) = self.argue_on(case, false)? else { continue 'splits };
                lines.push(line);
                needed.extend(earlier);
            }
            return Ok(Some((Ending::Cases(split, lines), needed)));
        }
        Ok(None)
    }
}

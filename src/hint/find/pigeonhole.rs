//! Finds subsets (pairs, triples, quads) and fish, which need counting and so are beyond unit
//! propagation.
//!
//! Both use the pigeonhole principle. A *base* is a set of candidates of which at least one is
//! true, and a *cover* is a set of which at most one is. If the candidates of n disjoint bases all
//! lie in n covers, the bases use those covers up, and the covers' other candidates are false. For
//! example, if two cells of a row (the bases) allow only 3 and 7 (the covers), then no other cell
//! of the row is 3 or 7.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use crate::{
    hint::{
        deduction::{Argument, Deduction},
        position::Position,
        rating::Rating,
        theory::{PremiseId, Says, Theory},
    },
    puzzle::House,
    sat::Lit,
};

#[derive(Clone, Copy)]
pub enum Kind {
    /// The bases are the cells of a house, and the covers its digits.
    Naked,
    /// The bases are the digits of a house, and the covers its cells.
    Hidden,
    /// The bases are one digit's rows and the covers its columns, or the other way round.
    Fish,
}

/// Candidates laid out with a row for each base and a column for each cover: the k-th literal of
/// each base's clause lies in the k-th cover.
struct Table {
    bases: Vec<PremiseId>,
    covers: Vec<PremiseId>,
    /// The position of each base among the strong links.
    links: Vec<usize>,
}

impl Table {
    /// A quick test for an argument with so many bases, given that there is no easier one.
    fn may_have(&self, count: usize, position: &Position) -> bool {
        let mut open = 0;
        let mut small = 0;
        for left in self.links.iter().filter_map(|&link| position.left_in(link)) {
            open += 1;
            small += usize::from(left <= count);
        }
        // In a square table, the other bases and covers make an argument with the same conclusions.
        // If that one is smaller, it has been looked for already.
        let is_square = self.bases.len() == self.covers.len();
        small >= count && (!is_square || open >= 2 * count)
    }
}

pub struct Tables([Vec<Table>; 3]);

impl Tables {
    /// The theory's tables. Each thread keeps the last, as the puzzles of a file share a theory.
    pub fn of(theory: &Arc<Theory>) -> Arc<Self> {
        thread_local! {
            static LATEST: RefCell<Option<(Weak<Theory>, Arc<Tables>)>> = const { RefCell::new(None) };
        }
        let owner = Arc::downgrade(theory);
        LATEST.with_borrow_mut(|latest| match latest {
            Some((known, tables)) if known.ptr_eq(&owner) => Arc::clone(tables),
            _ => Arc::clone(&latest.insert((owner, Arc::new(Self::new(theory)))).1),
        })
    }

    fn new(theory: &Theory) -> Self {
        let digits = theory.shape().all_digits();
        let size = theory.shape().size();
        let premises =
            |all: Vec<Says>| Vec::from_iter(all.into_iter().map(|says| theory.that(says)));
        let link = |&base: &PremiseId| theory.strong_position(theory.premise(base).constraints[0]);
        let table = |bases, covers| {
            let bases = premises(bases);
            Table { links: bases.iter().map(link).collect(), bases, covers: premises(covers) }
        };
        let cells = |house: &House| house.cells.iter().map(|&cell| Says::Cell(cell)).collect();
        let naked = |house| table(cells(house), vec![Says::NoRepeats(house.name); digits.len()]);
        let hidden = |house: &House| {
            table(digits.iter().map(|digit| Says::Has(house.name, digit)).collect(), cells(house))
        };
        // A hidden subset needs each digit to appear, which only a house with a cell for every
        // digit ensures.
        let full = theory.houses.iter().filter(|house| house.cells.len() == digits.len());
        // A fish lies within one grid.
        let lines = &theory.houses[..theory.shape().full_line_count()];
        let grids = lines.chunks(2 * size).map(|lines| lines.split_at(size));
        let directions = grids.flat_map(|(rows, columns)| [(rows, columns), (columns, rows)]);
        let fish = directions.flat_map(|(bases, covers)| {
            digits.iter().map(move |digit| {
                let bases = bases.iter().map(|line| Says::Has(line.name, digit)).collect();
                table(bases, covers.iter().map(|line| Says::NoRepeats(line.name)).collect())
            })
        });
        Self([
            theory.houses.iter().map(naked).collect(),
            full.map(hidden).collect(),
            fish.collect(),
        ])
    }

    /// Finds every argument of this kind that has `count` bases and removes a candidate.
    pub fn find(
        &self,
        theory: &Theory,
        position: &Position,
        kind: Kind,
        count: u32,
        rating: Rating,
    ) -> Vec<Deduction> {
        let clause = |base: PremiseId| theory.lits(theory.premise(base).constraints[0]);
        let open = |lits: &[Lit]| {
            lits.iter().rfold(0, |mask, &lit| mask << 1 | u128::from(position.is_open(lit)))
        };
        let mut found = Vec::new();
        let mut masks = Vec::new();
        for table @ Table { bases, covers, .. } in &self.0[kind as usize] {
            if !table.may_have(count as usize, position) {
                continue;
            }
            masks.clear();
            masks.extend(bases.iter().map(|&base| open(clause(base))));
            choose(&masks, count, 0, 0, 0, &mut |chosen, covered| {
                let others = bits(!chosen).take_while(|&base| base < bases.len());
                let removed = others.flat_map(|base| {
                    bits(masks[base] & covered).map(move |k| !clause(bases[base])[k])
                });
                let conclusions = Vec::from_iter(removed);
                if !conclusions.is_empty() {
                    let main = bits(chosen).map(|k| bases[k]).collect();
                    let links = bits(covered).map(|k| covers[k]).collect();
                    found.push(Deduction {
                        rating,
                        conclusions,
                        main,
                        links,
                        argument: Argument::Pigeonhole,
                    });
                }
            });
        }
        found
    }
}

/// Visits each choice of `count` non-empty masks whose union has at most `count` bits. `visit` gets
/// the set of chosen indices and the union, both as bit masks.
fn choose(
    masks: &[u128],
    count: u32,
    from: usize,
    chosen: u128,
    covered: u128,
    visit: &mut impl FnMut(u128, u128),
) {
    if chosen.count_ones() == count {
        visit(chosen, covered);
        return;
    }
    for (base, &mask) in masks.iter().enumerate().skip(from) {
        if mask != 0 && (covered | mask).count_ones() <= count {
            choose(masks, count, base + 1, chosen | 1 << base, covered | mask, visit);
        }
    }
}

/// The positions of the bits that are set, from the lowest.
fn bits(mask: u128) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

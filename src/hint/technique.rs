//! Gives a deduction the name that players know it by, such as "naked pair" or "XY-wing".
//!
//! Deductions are found by a few general methods that know no such names. The name is chosen
//! afterwards from the shape of the argument: which kinds of premise it uses, and how many. Some
//! shapes have no name.

use super::{
    deduction::{Argument, Chain, Deduction},
    position::Position,
    theory::{PremiseId, Says, Theory},
};
use crate::puzzle::{Digits, HouseName};

pub const POINTING: &str = "pointing";
pub const CLAIMING: &str = "claiming";

pub fn name(theory: &Theory, position: &Position, deduction: &Deduction) -> Option<&'static str> {
    let says =
        |premises: &[PremiseId]| Vec::from_iter(premises.iter().map(|&id| theory.premise(id).says));
    let main = says(&deduction.main);
    let links = says(&deduction.links);
    match (&deduction.argument, main[0]) {
        (Argument::Single(_), Says::Cell(_)) => Some("naked single"),
        (Argument::Single(_), _) => Some("hidden single"),
        (Argument::Pigeonhole, first) => {
            let names = match (first, links[0]) {
                (Says::Cell(_), _) => ["naked pair", "naked triple", "naked quad"],
                (_, Says::Cell(_)) => ["hidden pair", "hidden triple", "hidden quad"],
                _ => ["X-wing", "swordfish", "jellyfish"],
            };
            Some(names[main.len() - 2])
        }
        (Argument::Rule, Says::Sum(_)) => Some("innies and outies"),
        (Argument::Chain(chain), _) => {
            let widths = deduction.main.iter().map(|&id| {
                let clause = theory.lits(theory.premise(id).constraints[0]);
                clause.iter().filter(|&&lit| position.is_open(lit)).count()
            });
            chain_name(theory, chain, &main, &links, widths.sum())
        }
        (Argument::Rule | Argument::Search, _) => None,
    }
}

/// Names a chain. `candidates` is the number of open candidates in its main premises.
fn chain_name(
    theory: &Theory,
    chain: &Chain,
    main: &[Says],
    links: &[Says],
    candidates: usize,
) -> Option<&'static str> {
    use {HouseName::*, Says::*};
    let is_variant = |says: &Says| matches!(says, Rule(_) | Sum(_));
    let is_classic = !main.iter().chain(links).any(is_variant);
    let (_, digit) = theory.candidate(chain.supposed);
    let is_one_digit = main.iter().all(|says| matches!(says, &Has(_, own) if own == digit));
    let cells = main.iter().filter(|says| matches!(says, Cell(_))).count();
    let digits =
        chain.implied.iter().filter_map(|(lit, _)| theory.candidates().candidate(lit.var()));
    let digit_count = digits.map(|(_, digit)| digit).collect::<Digits>().len();
    Some(match main {
        [Has(Box(..) | Region(_), _)] if is_classic && links.len() == 1 => POINTING,
        [Has(..)] if is_classic && matches!(links, [NoRepeats(Box(..) | Region(_))]) => CLAIMING,
        [_] => return None,
        [_, _] if main.iter().any(is_variant) => return None,
        _ if main.iter().any(is_variant) => "forcing chain",
        [Cell(_), Cell(_), Cell(_)] if digit_count == 3 && candidates == 6 => "XY-wing",
        [Cell(_), Cell(_), Cell(_)] if digit_count == 3 && candidates == 7 => "XYZ-wing",
        _ if !chain.is_linear && is_one_digit => "nishio",
        _ if !chain.is_linear => "forcing chain",
        [Has(Row(..), _), Has(Row(..), _)] | [Has(Column(..), _), Has(Column(..), _)]
            if is_one_digit && is_classic =>
        {
            "skyscraper"
        }
        [Has(Row(..), _), Has(Column(..), _)] if is_one_digit && is_classic => "two-string kite",
        [_, _] if is_one_digit => "turbot fish",
        _ if is_one_digit => "X-chain",
        _ if cells == main.len() => "XY-chain",
        [Cell(_), Cell(_), Has(_, other)]
            if digit_count == 2
                && *other != digit
                && !links.iter().any(|says| matches!(says, Cell(_))) =>
        {
            "W-wing"
        }
        _ => "alternating inference chain",
    })
}

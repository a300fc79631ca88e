//! Gives a deduction the name that players know it by, such as Technique::NakedPair or Technique::XyWing.
//!
//! Deductions are found by a few general methods that know no such names. The name is chosen
//! afterwards from the shape of the argument: which kinds of premise it uses, and how many. Some
//! shapes have no name.

use super::{
    deduction::{Argument, Chain, Deduction},
    position::Position,
    theory::{PremiseId, Says, Theory},
};
use crate::{
    named::named,
    puzzle::{Digits, HouseName},
};

named! {
    /// A kind of step that players have a name for.
    #[non_exhaustive]
    pub enum Technique {
        /// A digit has one place left in a house.
        HiddenSingle = "hidden single",
        /// A cell has one digit left.
        NakedSingle = "naked single",
        /// The totals of houses and cages give another sum.
        InniesAndOuties = "innies and outies",
        /// A box has a digit in only one line.
        Pointing = "pointing",
        /// A line has a digit in only one box.
        Claiming = "claiming",
        /// Two cells of a house have two digits between them.
        NakedPair = "naked pair",
        /// Two digits have two places in a house.
        HiddenPair = "hidden pair",
        /// Two lines have a digit in only two crossing lines.
        XWing = "X-wing",
        /// As a naked pair, with three.
        NakedTriple = "naked triple",
        /// As a hidden pair, with three.
        HiddenTriple = "hidden triple",
        /// As an X-wing, with three.
        Swordfish = "swordfish",
        /// Three cells with two of three digits each.
        XyWing = "XY-wing",
        /// As an XY-wing, where one cell has all three.
        XyzWing = "XYZ-wing",
        /// As a naked pair, with four.
        NakedQuad = "naked quad",
        /// As a hidden pair, with four.
        HiddenQuad = "hidden quad",
        /// As an X-wing, with four.
        Jellyfish = "jellyfish",
        /// A chain on one digit through two parallel lines.
        Skyscraper = "skyscraper",
        /// A chain on one digit through a row and a column.
        TwoStringKite = "two-string kite",
        /// Any other chain on one digit through two houses.
        TurbotFish = "turbot fish",
        /// A longer chain on one digit.
        XChain = "X-chain",
        /// Two cells with the same two digits, linked by one of them.
        WWing = "W-wing",
        /// A chain through cells with two digits.
        XyChain = "XY-chain",
        /// Any other chain without branches.
        AlternatingInferenceChain = "alternating inference chain",
        /// A chain on one digit that branches.
        Nishio = "nishio",
        /// Any other chain that branches.
        ForcingChain = "forcing chain",
    }
}

pub fn of(theory: &Theory, position: &Position, deduction: &Deduction) -> Option<Technique> {
    let says =
        |premises: &[PremiseId]| Vec::from_iter(premises.iter().map(|&id| theory.premise(id).says));
    let main = says(&deduction.main);
    let links = says(&deduction.links);
    match (&deduction.argument, main[0]) {
        (Argument::Single(_), Says::Cell(_)) => Some(Technique::NakedSingle),
        (Argument::Single(_), _) => Some(Technique::HiddenSingle),
        (Argument::Pigeonhole, first) => {
            let names = match (first, links[0]) {
                (Says::Cell(_), _) => {
                    [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad]
                }
                (_, Says::Cell(_)) => {
                    [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad]
                }
                _ => [Technique::XWing, Technique::Swordfish, Technique::Jellyfish],
            };
            Some(names[main.len() - 2])
        }
        (Argument::Rule, Says::Sum(_)) => Some(Technique::InniesAndOuties),
        (Argument::Chain(chain), _) => {
            let widths = deduction.main.iter().map(|&id| {
                let clause = theory.lits(theory.premise(id).constraints[0]);
                clause.iter().filter(|&&lit| position.is_open(lit)).count()
            });
            chain_name(theory, chain, &main, &links, widths.sum())
        }
        (Argument::Rule | Argument::Search(_), _) => None,
    }
}

/// Names a chain. `candidates` is the number of open candidates in its main premises.
fn chain_name(
    theory: &Theory,
    chain: &Chain,
    main: &[Says],
    links: &[Says],
    candidates: usize,
) -> Option<Technique> {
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
        [Has(Box(..) | Region(_), _)] if is_classic && links.len() == 1 => Technique::Pointing,
        [Has(..)] if is_classic && matches!(links, [NoRepeats(Box(..) | Region(_))]) => {
            Technique::Claiming
        }
        [_] => return None,
        [_, _] if main.iter().any(is_variant) => return None,
        _ if main.iter().any(is_variant) => Technique::ForcingChain,
        [Cell(_), Cell(_), Cell(_)] if digit_count == 3 && candidates == 6 => Technique::XyWing,
        [Cell(_), Cell(_), Cell(_)] if digit_count == 3 && candidates == 7 => Technique::XyzWing,
        _ if !chain.is_linear && is_one_digit => Technique::Nishio,
        _ if !chain.is_linear => Technique::ForcingChain,
        [Has(Row(..), _), Has(Row(..), _)] | [Has(Column(..), _), Has(Column(..), _)]
            if is_one_digit && is_classic =>
        {
            Technique::Skyscraper
        }
        [Has(Row(..), _), Has(Column(..), _)] if is_one_digit && is_classic => {
            Technique::TwoStringKite
        }
        [_, _] if is_one_digit => Technique::TurbotFish,
        _ if is_one_digit => Technique::XChain,
        _ if cells == main.len() => Technique::XyChain,
        [Cell(_), Cell(_), Has(_, other)]
            if digit_count == 2
                && *other != digit
                && !links.iter().any(|says| matches!(says, Cell(_))) =>
        {
            Technique::WWing
        }
        _ => Technique::AlternatingInferenceChain,
    })
}

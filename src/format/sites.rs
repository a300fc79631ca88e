//! Reads the links of SudokuWiki and Sudoku Exchange that are more than a plain line of 81 cells.
//!
//! Such a link packs its cells in a code of its own, may include a player's digits and pencil
//! marks, or leads to the page of a variant. It becomes a record with the puzzle and the player's
//! position. A variant whose rules cannot be read from the link is an error, since solving it as a
//! classic puzzle would give a wrong verdict.

use super::{Draft, Problem, quoted};
use crate::puzzle::{Digit, Digits, Grid, Puzzle, Rule, RuleKind, Shape};

/// Words in a link's path that name a variant. We cannot read these, except for a jigsaw that comes
/// with its map.
const OTHER_VARIANTS: [&str; 10] = [
    "killer", "windoku", "colour", "hyper", "kenken", "kendoku", "samurai", "str8ts", "squiggly",
    "jigsaw",
];
const DIAGONAL: [&str; 5] = ["sudokux", "sudoku-x", "xsudoku", "x-sudoku", "diagonal"];

/// Parts of the addresses of sites whose links we cannot read, each with the reason.
const UNREADABLE: [(&str, &str); 5] = [
    (
        "sudokustudio",
        "this is a SudokuStudio link, whose format is not read; export the puzzle there for f-puzzles",
    ),
    (
        "penpa-edit",
        "this is a Penpa+ link, which holds its rules only as drawings; write the puzzle as a rules file",
    ),
    (
        "puzz.link/",
        "this is a puzz.link address, whose format is not read; write the puzzle as a grid",
    ),
    ("cracking-the-cryptic.web.app/", ON_A_SERVER),
    ("tinyurl.com/", ON_A_SERVER),
];
const ON_A_SERVER: &str = "this is a short link, which only its server can resolve; open it, and use a link that holds the puzzle";

/// Why the link cannot be read, if it is to one of the sites that we know and do not read.
pub fn why_unreadable(link: &str) -> Option<&'static str> {
    let address = link.trim().split('?').next()?.to_lowercase();
    let is_link = address.contains('/') && !address.contains(char::is_whitespace);
    UNREADABLE.iter().find(|(site, _)| is_link && address.contains(site)).map(|(_, reason)| *reason)
}

fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    link.split(['?', '&', '#']).skip(1).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

/// The first of `words` that occurs in the link's path.
fn page_names(link: &str, words: &[&'static str]) -> Option<&'static str> {
    let address = link.split_once("://").map_or(link, |(_, address)| address);
    let path = address.split('?').next()?.split_once('/')?.1.to_lowercase();
    words.iter().copied().find(|word| path.contains(word))
}

fn is_plain(cells: &str) -> bool {
    cells.len() == 81 && cells.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// The text of the grid, if the link needs this reader.
fn board(link: &str) -> Option<&str> {
    if !link.contains('?') || !link.contains('/') || link.contains(char::is_whitespace) {
        return None;
    }
    let is_variant = page_names(link, &OTHER_VARIANTS)
        .or(page_names(link, &DIAGONAL))
        .or(parameter(link, "jigmap"));
    let is_packed = |text: &&str| text.len() >= 162 || text.get(1..3) == Some("9B");
    let is_short =
        |text: &&str| link.contains("sudokuexchange") && text.contains(char::is_alphabetic);
    let plain = || link.split(['=', '&']).find(|value| is_plain(value)).or(parameter(link, "bd"));
    let packed = parameter(link, "bd").filter(is_packed).or(parameter(link, "s").filter(is_short));
    packed.or_else(|| is_variant.and_then(|_| plain()))
}

pub fn is_link(text: &str) -> bool {
    board(text).is_some()
}

pub fn read(link: &str) -> Result<Draft, Problem> {
    let board = board(link).unwrap_or_default();
    let prefix = board
        .get(..3)
        .filter(|prefix| prefix.ends_with("9B") && parameter(link, "bd") == Some(board));
    let map = parameter(link, "jigmap");
    let unknown =
        prefix.filter(|&prefix| !matches!((prefix, map), ("S9B" | "X9B", _) | ("J9B", Some(_))));
    let named = page_names(link, &OTHER_VARIANTS).filter(|&name| name != "jigsaw" || map.is_none());
    if let Some(variant) = named.or(unknown) {
        let advice = "write the puzzle as a rules file";
        return Err(format!(
            "this link is to a variant ({}) whose rules cannot be read from it; {advice}",
            quoted(variant)
        )
        .into());
    }
    let cells = match prefix {
        Some(_) => pairs(&board[3..], 36, from_base_36),
        None if is_plain(board) => {
            Some(board.chars().map(|c| Square::Given(c.to_digit(10).unwrap_or(0))).collect())
        }
        None if parameter(link, "bd") == Some(board) => pairs(board, 32, from_base_32),
        None => from_short(board),
    };
    let cells = cells
        .filter(|cells| cells.len() == 81)
        .ok_or("the link is damaged: it does not hold 81 cells")?;

    let build = |is_position: bool| {
        let digit = |square: &Square| match *square {
            Square::Given(digit) => digit as u8,
            Square::Entered(digit) if is_position => digit as u8,
            _ => 0,
        };
        let mut puzzle = Puzzle::new(Grid::with_shape(
            Shape::CLASSIC,
            &Vec::from_iter(cells.iter().map(digit)),
        )?);
        for (cell, square) in Shape::CLASSIC.cells().zip(&cells).filter(|_| is_position) {
            if let Square::Marks(mask @ 1..) = *square {
                puzzle.restrict(cell, digits_of_mask(mask))?;
            }
        }
        map.map_or(Ok(()), |map| puzzle.set_region_map(map.as_bytes()))?;
        if prefix == Some("X9B") || page_names(link, &DIAGONAL).is_some() {
            puzzle.add_rule(Rule::new(RuleKind::Diagonals, []))?;
        }
        Ok(puzzle)
    };
    let played = build(false).and_then(|puzzle| Ok(Draft::played(puzzle, build(true)?)));
    played
        .map_err(|error: crate::puzzle::PuzzleError| format!("the link is damaged: {error}").into())
}

/// The digits whose bits are set, with 1 as the lowest.
pub(super) fn digits_of_mask(mask: u32) -> Digits {
    (0..32).filter(|bit| mask >> bit & 1 == 1).map(Digit::from_index).collect()
}

enum Square {
    /// 0 is an empty cell.
    Given(u32),
    Entered(u32),
    Marks(u32),
}

/// Decodes text in which each cell is a two-character number in base `radix`.
fn pairs(text: &str, radix: u32, square: fn(u32) -> Option<Square>) -> Option<Vec<Square>> {
    let value = |pair: &[u8]| {
        Some(
            char::from(pair[0]).to_digit(radix)? * radix
                + char::from(*pair.get(1)?).to_digit(radix)?,
        )
    };
    text.as_bytes().chunks(2).map(|pair| square(value(pair)?)).collect()
}

/// In SudokuWiki's base-36 code, 1 to 9 are givens, 10 to 18 are a player's digits, and anything
/// higher is 18 plus a bit mask of candidates.
fn from_base_36(value: u32) -> Option<Square> {
    Some(match value {
        0..=9 => Square::Given(value),
        10..=18 => Square::Entered(value - 9),
        _ => Square::Marks(value - 18),
    })
}

/// In SudokuWiki's base-32 code, the lowest bit says whether the cell is a given, and the others
/// are its candidates.
fn from_base_32(value: u32) -> Option<Square> {
    let mask = value >> 1;
    match (value & 1 == 1, mask.is_power_of_two()) {
        (true, is_single) => is_single.then(|| Square::Given(mask.ilog2() + 1)),
        (false, true) => Some(Square::Entered(mask.ilog2() + 1)),
        (false, false) => Some(Square::Marks(mask)),
    }
}

/// Decodes Sudoku Exchange's short form. Each character is a number below 60, in the order
/// `0-9A-Za-x`. Its units are a cell's digit, and its tens count the empty cells that follow.
fn from_short(text: &str) -> Option<Vec<Square>> {
    let mut cells = Vec::new();
    for symbol in text.chars().take(82) {
        let value =
            symbol.to_digit(36).map(|value| if symbol.is_lowercase() { value + 26 } else { value });
        let value = value.filter(|&value| value < 60)?;
        cells.extend(
            (0..=value / 10).map(|step| Square::Given(if step == 0 { value % 10 } else { 0 })),
        );
    }
    Some(cells)
}

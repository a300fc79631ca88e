//! Reads the links of SudokuWiki and Sudoku Exchange that are more than a plain line of 81 cells.
//!
//! Such a link packs its cells in a code of its own, may include a player's digits and pencil
//! marks, or leads to the page of a variant. It becomes a record with the puzzle and the player's
//! position. A variant whose rules cannot be read from the link is an error, since solving it as a
//! classic puzzle would give a wrong verdict.

use super::{Draft, Problem, quoted};
use crate::puzzle::{Digit, Digits, Grid, Puzzle, PuzzleError, Rule, RuleKind, Shape};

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
        "this is a SudokuStudio link, whose format is not read; export the puzzle there for \
         f-puzzles",
    ),
    (
        "penpa-edit",
        "this is a Penpa+ link, which holds its rules only as drawings; write the puzzle as a \
         rules file",
    ),
    (
        "puzz.link/",
        "this is a puzz.link address, whose format is not read; write the puzzle as a grid",
    ),
    ("cracking-the-cryptic.web.app/", ON_A_SERVER),
    ("tinyurl.com/", ON_A_SERVER),
];
const ON_A_SERVER: &str = "this is a short link, which only its server can resolve; \
                           open it, and use a link that holds the puzzle";

/// Why the link cannot be read, if it is to one of the sites that we know and do not read.
pub fn why_unreadable(link: &str) -> Option<&'static str> {
    let address = link.trim().split('?').next()?.to_lowercase();
    if !address.contains('/') || address.contains(char::is_whitespace) {
        return None;
    }
    let (_, reason) = UNREADABLE.iter().find(|(site, _)| address.contains(site))?;
    Some(reason)
}

/// The value that follows `name=` in the link.
fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let mut pairs = link.split(['?', '&', '#']).skip(1);
    pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

/// The first of `words` that occurs in the link's path.
fn page_names(link: &str, words: &[&'static str]) -> Option<&'static str> {
    let address = link.split_once("://").map_or(link, |(_, address)| address);
    let before_query = address.split('?').next()?;
    let (_, path) = before_query.split_once('/')?;
    let path = path.to_lowercase();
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
    if let Some(packed) = parameter(link, "bd")
        && (packed.len() >= 162 || packed.get(1..3) == Some("9B"))
    {
        return Some(packed);
    }
    if let Some(short) = parameter(link, "s")
        && link.contains("sudokuexchange")
        && short.contains(char::is_alphabetic)
    {
        return Some(short);
    }
    let is_variant = page_names(link, &OTHER_VARIANTS).is_some()
        || page_names(link, &DIAGONAL).is_some()
        || parameter(link, "jigmap").is_some();
    if !is_variant {
        return None;
    }
    let plain = link.split(['=', '&']).find(|value| is_plain(value));
    plain.or(parameter(link, "bd"))
}

pub fn is_link(text: &str) -> bool {
    board(text).is_some()
}

pub fn read(link: &str) -> Result<Draft, Problem> {
    let board = board(link).unwrap_or_default();
    let is_sudokuwiki = parameter(link, "bd") == Some(board);
    // SudokuWiki's base-36 code starts with the kind of puzzle, such as `X9B` for Sudoku X.
    let prefix = board.get(..3).filter(|prefix| is_sudokuwiki && prefix.ends_with("9B"));
    if let Some(variant) = unreadable_variant(link, prefix) {
        let problem = format!(
            "this link is to a variant ({}) whose rules cannot be read from it; \
             write the puzzle as a rules file",
            quoted(variant)
        );
        return Err(problem.into());
    }
    let squares = if prefix.is_some() {
        pairs(&board[3..], 36, from_base_36)
    } else if is_plain(board) {
        Some(board.chars().map(|c| Square::Given(c.to_digit(10).unwrap_or(0))).collect())
    } else if is_sudokuwiki {
        pairs(board, 32, from_base_32)
    } else {
        from_short(board)
    };
    let Some(squares) = squares.filter(|squares| squares.len() == 81) else {
        return Err("the link is damaged: it does not hold 81 cells".into());
    };

    let game = Game {
        squares,
        region_map: parameter(link, "jigmap"),
        has_diagonals: prefix == Some("X9B") || page_names(link, &DIAGONAL).is_some(),
    };
    let damaged = |error: PuzzleError| format!("the link is damaged: {error}");
    let puzzle = game.to_puzzle(false).map_err(damaged)?;
    let position = game.to_puzzle(true).map_err(damaged)?;
    Ok(Draft::played(puzzle, position))
}

/// The word or the prefix that shows the link to be of a variant that we cannot read.
fn unreadable_variant<'a>(link: &str, prefix: Option<&'a str>) -> Option<&'a str> {
    let has_map = parameter(link, "jigmap").is_some();
    if let Some(name) = page_names(link, &OTHER_VARIANTS)
        && (name != "jigsaw" || !has_map)
    {
        return Some(name);
    }
    match prefix? {
        "S9B" | "X9B" => None,
        "J9B" if has_map => None,
        unknown => Some(unknown),
    }
}

/// What a link holds, once it is decoded.
struct Game<'a> {
    squares: Vec<Square>,
    region_map: Option<&'a str>,
    has_diagonals: bool,
}

impl Game<'_> {
    /// The puzzle. If `is_position`, it includes the player's digits and pencil marks.
    fn to_puzzle(&self, is_position: bool) -> Result<Puzzle, PuzzleError> {
        let value_of = |square: &Square| match *square {
            Square::Given(digit) => digit as u8,
            Square::Entered(digit) if is_position => digit as u8,
            _ => 0,
        };
        let values: Vec<u8> = self.squares.iter().map(value_of).collect();
        let mut puzzle = Puzzle::new(Grid::with_shape(Shape::CLASSIC, &values)?);
        for (cell, square) in Shape::CLASSIC.cells().zip(&self.squares) {
            if is_position && let Square::Marks(mask @ 1..) = *square {
                puzzle.restrict(cell, digits_of_mask(mask))?;
            }
        }
        if let Some(map) = self.region_map {
            puzzle.set_region_map(map.as_bytes())?;
        }
        if self.has_diagonals {
            puzzle.add_rule(Rule::new(RuleKind::Diagonals, []))?;
        }
        Ok(puzzle)
    }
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
    let mut squares = Vec::new();
    for pair in text.as_bytes().chunks(2) {
        let &[high, low] = pair else { return None };
        let high = char::from(high).to_digit(radix)?;
        let low = char::from(low).to_digit(radix)?;
        squares.push(square(high * radix + low)?);
    }
    Some(squares)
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
    let is_given = value & 1 == 1;
    let is_single = mask.is_power_of_two();
    match (is_given, is_single) {
        (true, true) => Some(Square::Given(mask.ilog2() + 1)),
        (true, false) => None,
        (false, true) => Some(Square::Entered(mask.ilog2() + 1)),
        (false, false) => Some(Square::Marks(mask)),
    }
}

/// Decodes Sudoku Exchange's short form. Each character is a number below 60, in the order
/// `0-9A-Za-x`. Its units are a cell's digit, and its tens count the empty cells that follow.
fn from_short(text: &str) -> Option<Vec<Square>> {
    let mut cells = Vec::new();
    for symbol in text.chars().take(82) {
        let mut value = symbol.to_digit(36)?;
        if symbol.is_lowercase() {
            value += 26;
        }
        if value >= 60 {
            return None;
        }
        cells.push(Square::Given(value % 10));
        for _ in 0..value / 10 {
            cells.push(Square::Given(0));
        }
    }
    Some(cells)
}

//! Picks the cells of a board out of the tokens that a reader found.
//!
//! A board with holes is written either without them, or as a whole rectangle with some mark in
//! each *gap*. Written like that, a samurai has the form of one 21x21 grid, and solved as that it
//! would get a verdict about another puzzle. So a samurai is recognised here, and other overlapping
//! grids are refused until their layout is stated.

use super::Token;
use crate::{
    format::{Problem, ReadError, Remedy, quoted},
    puzzle::{Cell, Layout, LayoutName, Shape},
};

/// Whether so many tokens can be the whole board: its cells alone, or its rectangle.
pub fn takes(board: Shape, count: usize) -> bool {
    count == board.cell_count() || count == board.rows() * board.columns()
}

/// The tokens of the board's cells, from as many as it [takes].
///
/// # Errors
/// If the gaps of a rectangle are not where the board has its holes.
pub fn cells_of<'a>(board: Shape, tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, ReadError> {
    if tokens.len() == board.cell_count() {
        return Ok(tokens.to_vec());
    }
    let (cells, gaps) = split(board, tokens);
    let noun = board.noun();
    // A row may end early, or a field be empty, whatever mark the other gaps have.
    let mut marked = gaps.iter().filter(|(_, gap)| !gap.text.is_empty());
    let mark = marked.clone().next().map_or("", |(_, gap)| gap.text);
    if let Some((place, gap)) = marked.find(|(_, gap)| !is_filler(gap) || gap.text != mark) {
        let found = quoted(gap.text);
        return Err(gap.error(format!("{place} is a gap in a {noun}, but {found} stands there")));
    }
    // Where blanks have a mark of their own, the mark of the gaps means nothing else.
    let is_other_blank = |token: &Token<'_>| is_filler(token) && token.text != mark;
    let blanks = cells.iter().filter(|(_, token)| is_other_blank(token)).count();
    if blanks > board.size() * board.grid_count()
        && let Some((place, token)) = cells.iter().find(|(_, token)| token.text == mark)
    {
        let problem = format!("{place} is a cell of a {noun}, but is written like the gaps");
        return Err(token.error(problem));
    }
    Ok(cells.into_iter().map(|(_, token)| token).collect())
}

type Placed<'a> = (Cell, Token<'a>);

/// The tokens of the board's rectangle: those on its cells, and those in its holes.
fn split<'a>(board: Shape, tokens: &[Token<'a>]) -> (Vec<Placed<'a>>, Vec<Placed<'a>>) {
    let rectangle = Cell::at(1, 1).block_to(Cell::at(board.rows(), board.columns()));
    rectangle.into_iter().zip(tokens.iter().copied()).partition(|&(cell, _)| board.contains(cell))
}

/// Whether the token may stand for an empty cell or for a gap.
fn is_filler(token: &Token<'_>) -> bool {
    token.is_blank() || matches!(token.text, "0" | "00" | "x" | "X" | "#")
}

/// Whether the tokens leave no doubt that they are a samurai of 9x9 grids.
pub fn is_samurai(tokens: &[Token<'_>]) -> bool {
    // Most puzzles are far smaller, and leave here.
    if tokens.len() < 300 {
        return false;
    }
    let samurai = Shape::samurai();
    if tokens.len() == samurai.cell_count() {
        return true;
    }
    if !takes(samurai, tokens.len()) || tokens.iter().any(|token| token.rough_value() > 9) {
        return false;
    }
    // A sohei fills the same rectangle, but has givens in some of these gaps.
    let (_, gaps) = split(samurai, tokens);
    let are_gaps_empty = gaps.iter().all(|(_, gap)| is_filler(gap));
    are_gaps_empty && (has_only_small_digits(tokens) || marks_gaps_of(samurai, tokens))
}

/// Why a square of tokens cannot be taken for one grid, if it looks like several.
pub fn doubt(tokens: &[Token<'_>]) -> Option<Problem> {
    let size = tokens.len().isqrt();
    if let Some(name) = marked_layout(tokens) {
        let text = format!("the empty places are written in two ways, like the gaps of a {name}");
        let remedy = Remedy::NameTheLayout(Some(name));
        return Some(Problem::new(text).with(remedy).with(Remedy::GiveBoxShape { size }));
    }
    if size <= 9 || !size.is_multiple_of(3) || !has_only_small_digits(tokens) {
        return None;
    }
    let board = match size {
        12 => "a butterfly",
        15 => "a twodoku or a flower",
        21 => "a sohei, or a samurai with a digit in a gap",
        _ => "overlapping grids",
    };
    let problem = Problem::new(format!("no digit is above 9, so this looks like {board}"));
    Some(problem.with(Remedy::NameTheLayout(None)).with(Remedy::GiveBoxShape { size }))
}

/// Whether no digit is above 9, though one large grid with so many givens would be all but certain
/// to have some.
fn has_only_small_digits(tokens: &[Token<'_>]) -> bool {
    let givens = tokens.iter().map(Token::rough_value).filter(|&value| value > 0);
    givens.clone().count() >= 2 * tokens.len().isqrt() && givens.max() <= Some(9)
}

/// The named layout, of grids with square boxes, whose holes have a mark of their own.
fn marked_layout(tokens: &[Token<'_>]) -> Option<LayoutName> {
    let mut fillers = tokens.iter().filter(|token| is_filler(token));
    let first = fillers.next()?;
    fillers.find(|other| other.text != first.text)?;
    for grid in (2..=5).flat_map(|side| Shape::new(side, side)) {
        for &name in LayoutName::ALL {
            let board = grid.with_layout(&Layout::Named(name));
            if board.is_ok_and(|board| marks_gaps_of(board, tokens)) {
                return Some(name);
            }
        }
    }
    None
}

/// Whether the tokens fill the board's rectangle, and one mark stands in all holes and in no cell.
fn marks_gaps_of(board: Shape, tokens: &[Token<'_>]) -> bool {
    if !board.has_holes() || tokens.len() != board.rows() * board.columns() {
        return false;
    }
    let (cells, gaps) = split(board, tokens);
    let (_, first) = gaps[0];
    is_filler(&first)
        && gaps.iter().all(|(_, gap)| gap.text == first.text)
        && cells.iter().all(|(_, token)| token.text != first.text)
}

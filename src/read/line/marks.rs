//! Reads the one-line formats that hold pencil marks or a player's digits as well as givens.
//!
//! There are four. Sukaku has 729 characters, one for each candidate of each cell. A played line
//! puts `+` before each digit that the player entered. A HoDoKu library line has fields between
//! colons, with the puzzle and the candidates that have been removed. A grid may also have just
//! such a list after a colon. Each is read into a record.

use super::locate::{has_placed_digits, is_grid_text};
use crate::{
    format::{Draft, Passage, ReadError, quoted},
    puzzle::{Cell, Digit, Digits, Marks, Puzzle, Shape},
    read::{
        cells::{Context, Token},
        words::is_number,
    },
};

/// Sukaku: nine characters per cell, each its own digit or a blank. `None` if the tokens are
/// something else.
pub fn read_sukaku(tokens: &[Token<'_>], context: &Context) -> Option<Result<Draft, ReadError>> {
    if tokens.len() != 729 || !context.allows_classic() {
        return None;
    }
    // A 27x27 has 729 cells too, but not only the digits 1 to 9.
    let highest = tokens.iter().map(Token::rough_value).max().unwrap_or(0);
    if !(1..=9).contains(&highest) {
        return None;
    }
    let is_off = |token: &Token<'_>| token.is_blank() || token.text == "0";
    for (position, token) in tokens.iter().enumerate() {
        let wanted = position as u32 % 9 + 1;
        if !is_off(token) && token.rough_value() != wanted {
            let found = quoted(token.text);
            let problem = format!("found {found} in 729 pencil marks, expected {wanted} or .");
            return Some(Err(token.error(problem)));
        }
    }
    let shape = Shape::CLASSIC;
    let marks = Marks::from_fn(shape, |cell| {
        let first = 9 * shape.index(cell);
        shape.all_digits().such_that(|digit| !is_off(&tokens[first + digit.index()]))
    });
    Some(Ok(Draft::new(0, Ok(Puzzle::from_marks(&marks)))))
}

/// Reads a line that [has placed digits](super::locate::has_placed_digits). The puzzle is the
/// givens alone, and the record's position has the player's digits too.
pub fn read_played(text: &str, line: &Passage, context: &mut Context) -> Result<Draft, ReadError> {
    let mut with_placed = Vec::new();
    let mut givens = Vec::new();
    let mut follows_plus = false;
    for token in Token::characters(text, line) {
        let is_plus = token.text == "+";
        if !is_plus {
            with_placed.push(token);
        }
        // Among the givens, a `+` and the digit after it make one empty cell.
        if !follows_plus {
            givens.push(if is_plus { Token { text: ".", passage: line } } else { token });
        }
        follows_plus = is_plus;
    }
    let position = context.read(&with_placed, None)?.into_puzzle()?;
    let mut record = context.read(&givens, None)?;
    record.set_position(position);
    Ok(record)
}

/// Whether the line is in HoDoKu's library format,
/// `:technique:digits:puzzle:deleted candidates:...`.
pub fn is_hodoku(text: &str) -> bool {
    let is_puzzle = |field: &str| field.len() > 40 && field.contains(|c: char| c.is_ascii_digit());
    text.starts_with(':') && text.split(':').nth(3).is_some_and(is_puzzle)
}

pub fn read_hodoku(line: &Passage, context: &mut Context) -> Result<Draft, ReadError> {
    let mut fields = line.trim().split(':').skip(3);
    let cells = fields.next().unwrap_or_default();
    let deleted = fields.next().unwrap_or_default();
    // The deleted candidates belong to the position after the player's digits, so those stay.
    let tokens: Vec<Token<'_>> =
        Token::characters(cells, line).filter(|token| token.text != "+").collect();
    if tokens.len() != 81 {
        return Err(line.error(cells, format!("found {} cells, expected 81", tokens.len())));
    }
    let mut record = context.read(&tokens, None)?;
    if cells.contains('+') {
        record.warn("the digits marked + are a player's, and are read as givens");
    }
    record.amend(|puzzle| strike_out(puzzle, deleted, line));
    Ok(record)
}

/// The two parts of `CELLS:117 425`, a 9x9 and its struck candidates, if the text has that form.
///
/// A lone number after a grid is a count of solutions, unless the grid has a player's digits.
pub fn split_struck(text: &str) -> Option<(&str, &str)> {
    let (cells, rest) = text.split_once(':')?;
    let list = rest.split(':').next().unwrap_or_default();
    let is_played = has_placed_digits(cells);
    let is_triple = |word: &str| word.len() == 3 && is_number(word);
    let triples = list.split_whitespace().take_while(|word| is_triple(word)).count();
    let is_grid = is_played || (cells.len() == 81 && is_grid_text(cells, None));
    let fewest_triples = if is_played { 1 } else { 2 };
    (is_grid && triples >= fewest_triples).then_some((cells, list))
}

/// Reads what [`split_struck`] found. In a game in progress the struck candidates are the player's,
/// and otherwise they restrict the puzzle.
pub fn read_struck(
    cells: &str,
    struck: &str,
    line: &Passage,
    context: &mut Context,
) -> Result<Draft, ReadError> {
    if has_placed_digits(cells) {
        let mut record = read_played(cells, line, context)?;
        if let Some(position) = &mut record.notes().position {
            strike_out(position, struck, line)?;
        }
        return Ok(record);
    }
    let tokens: Vec<Token<'_>> = Token::characters(cells, line).collect();
    let mut record = context.read(&tokens, None)?;
    record.amend(|puzzle| strike_out(puzzle, struck, line));
    Ok(record)
}

/// Removes the candidates in a list such as `117 425`, where each is a digit, a row and a column.
fn strike_out(puzzle: &mut Puzzle, list: &str, line: &Passage) -> Result<(), ReadError> {
    for entry in list.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = entry.as_bytes()
        else {
            let found = quoted(entry);
            let problem =
                format!("found {found}, expected a deleted candidate: digit, row, column");
            return Err(line.error(entry, problem));
        };
        let cell = Cell::at((row - b'0').into(), (column - b'0').into());
        let struck = Digit::from_index((digit - b'1').into());
        let rest = Shape::CLASSIC.all_digits() - Digits::only(struck);
        puzzle.restrict(cell, rest).map_err(|error| line.error(entry, error.to_string()))?;
    }
    Ok(())
}

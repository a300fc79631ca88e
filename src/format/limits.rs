//! Sets upper limits on the size of input, so that a damaged or hostile file cannot use up all
//! memory or stack.
//!
//! Each limit is well above what real puzzles need. `docs/input.md` lists them for users.

/// Bytes in a line. A 64x64 puzzle with all its candidates, as JSON, needs 0.8 MiB.
pub const LINE: usize = 16 << 20;
/// Bytes in a line of plain cells. A 64x64 and its solution need 25 KiB.
pub const PUZZLE_LINE: usize = 1 << 20;
/// Bytes in something that is parsed whole: a JSON value, an XML file, one puzzle's rules.
pub const DOCUMENT: usize = 32 << 20;
/// Bytes in a formula to audit, or in a solver's output.
pub const DIMACS: usize = 256 << 20;
/// Bytes that an f-puzzles payload may unpack to.
pub const PAYLOAD: usize = 4 << 20;
/// How deeply lists, objects or XML elements may be nested.
pub const NESTING: usize = 64;
/// Bad records in one document, after which it is not read further.
pub const ERRORS_PER_DOCUMENT: usize = 1_000;
/// Lines in one quoted field of a table.
pub const QUOTED_LINES: usize = 200;
/// Rules in one puzzle.
pub const RULES: usize = 10_000;

/// The error message for something that is larger than its limit of `bytes`.
pub fn exceeded(what: &str, bytes: usize) -> String {
    format!("{what} is larger than the limit of {} MiB", bytes >> 20)
}

pub fn too_many_rules() -> String {
    format!("the puzzle has more than the limit of {RULES} rules")
}

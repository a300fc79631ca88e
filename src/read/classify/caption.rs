//! Recognises titles that have no words in them.
//!
//! A line such as `2024-01-15`, `16x16` or `1/50` is made of digits and marks, so it could be
//! mistaken for a row of cells. Each test here matches one common form of such a caption.

use crate::read::words::is_number;

/// Whether the line is a date, a size, a position such as `1/50`, a code, a parameter such as
/// `n = 9`, or a heading.
pub fn is_caption(text: &str) -> bool {
    let pieces: Vec<&str> =
        text.trim().trim_end_matches([',', ';', '\t']).split(' ').take(4).collect();
    match pieces[..] {
        [name, "=", number] => name.starts_with(char::is_alphabetic) && is_number(number),
        [left, number, right] => is_heading(left, number, right),
        // A time may follow a date.
        [first] | [first, _] => {
            is_date(first) || is_size(first) || is_fraction(first) || is_code(first)
        }
        _ => false,
    }
}

/// Whether the pieces make a heading such as `=== 1 ===`. `--- 123 ---` is not one: it is a row
/// with six blanks.
fn is_heading(left: &str, number: &str, right: &str) -> bool {
    let is_rule = left.len() >= 2 && left.trim_matches(['-', '=', '*', '~']).is_empty();
    is_rule && left == right && is_number(number) && number.len() != left.len()
}

/// Whether the text is a date such as `2024-01-15` or `15.1.2024`.
fn is_date(text: &str) -> bool {
    ['-', '/', '.'].into_iter().any(|separator| is_date_with(separator, text))
}

fn is_date_with(separator: char, text: &str) -> bool {
    let parts: Vec<&str> = text.split(separator).collect();
    let [first, middle, last] = parts[..] else { return false };
    let is_year =
        |part: &str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    let has_year_first = is_year(first) && middle.len() == 2 && last.len() == 2;
    let has_year_last = first.len() <= 2 && middle.len() <= 2 && is_year(last);
    parts.into_iter().all(is_number) && (has_year_first || has_year_last)
}

/// Whether the text is a size such as `16x16`.
fn is_size(text: &str) -> bool {
    text.split_once('x').is_some_and(|(rows, columns)| is_number(rows) && rows == columns)
}

/// Whether the text is a position in a series, such as `1/50`.
fn is_fraction(text: &str) -> bool {
    text.split_once('/').is_some_and(|(position, count)| is_number(position) && is_number(count))
}

/// Whether the text is a code such as `P-001`. The letter may not be `X`, which can stand for an
/// empty cell.
fn is_code(text: &str) -> bool {
    let Some((letter, number)) = text.split_once('-') else { return false };
    let is_initial = matches!(letter.as_bytes(), [b'A'..=b'W' | b'Y' | b'Z']);
    is_initial && number.len() < 7 && is_number(number)
}

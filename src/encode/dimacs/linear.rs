//! Parses the linear expression in `r`, `c` and `d` with which a user describes a numbering of
//! variables.
//!
//! The parser works by recursive descent, and multiplies out as it goes. For example,
//! `81*(r-1) + 9(c-1) + d` is 81r + 9c + d − 90, and gives `[81, 9, 1, -90]`.

use std::{iter::Peekable, str::Chars};

/// The coefficients of r, c and d, and then the constant term.
pub type Linear = [i64; 4];

/// The longest expression that is read. This also bounds the depth of the recursion.
const MAX_LENGTH: usize = 200;

type Text<'a> = Peekable<Chars<'a>>;

/// `None` unless the text is a sum of multiples of r, c and d. A product may leave out its `*`.
pub fn parse(text: &str) -> Option<Linear> {
    let spaceless = text.replace(' ', "").to_lowercase();
    if spaceless.len() > MAX_LENGTH {
        return None;
    }
    let mut text = spaceless.chars().peekable();
    let total = sum(&mut text)?;
    if text.next().is_some() {
        return None;
    }
    Some(total)
}

fn sum(text: &mut Text<'_>) -> Option<Linear> {
    // A leading minus sign subtracts from zero.
    let mut total = if text.peek() == Some(&'-') { [0; 4] } else { product(text)? };
    while let Some(operator) = text.next_if(|&c| c == '+' || c == '-') {
        let sign = if operator == '+' { 1 } else { -1 };
        for (coefficient, added) in total.iter_mut().zip(product(text)?) {
            *coefficient += sign * added;
        }
    }
    Some(total)
}

fn product(text: &mut Text<'_>) -> Option<Linear> {
    let mut total = factor(text)?;
    while text.next_if_eq(&'*').is_some() || text.peek().is_some_and(|&c| "(rcd".contains(c)) {
        // A product is linear only if one of its two sides is a constant.
        let (scale, other) = match (total, factor(text)?) {
            ([0, 0, 0, scale], other) | (other, [0, 0, 0, scale]) => (scale, other),
            _ => return None,
        };
        total = other.map(|multiple| multiple.saturating_mul(scale));
        if total.iter().any(|&multiple| i32::try_from(multiple).is_err()) {
            return None;
        }
    }
    Some(total)
}

fn factor(text: &mut Text<'_>) -> Option<Linear> {
    let figures: String = std::iter::from_fn(|| text.next_if(char::is_ascii_digit)).collect();
    if !figures.is_empty() {
        let constant: i32 = figures.parse().ok()?;
        return Some([0, 0, 0, constant.into()]);
    }
    match text.next()? {
        'r' => Some([1, 0, 0, 0]),
        'c' => Some([0, 1, 0, 0]),
        'd' => Some([0, 0, 1, 0]),
        '(' => {
            let inner = sum(text)?;
            text.next_if_eq(&')')?;
            Some(inner)
        }
        _ => None,
    }
}

//! Parses the linear expression in `r`, `c` and `d` with which a user describes a numbering of
//! variables.
//!
//! The parser works by recursive descent, and multiplies out as it goes. For example,
//! `81*(r-1) + 9(c-1) + d` is 81r + 9c + d − 90, and gives `[81, 9, 1, -90]`.

use std::{iter::Peekable, str::Chars};

/// The coefficients of r, c and d, and then the constant term.
pub type Linear = [i64; 4];

type Text<'a> = Peekable<Chars<'a>>;

/// `None` unless the text is a sum of multiples of r, c and d. A product may leave out its `*`.
pub fn parse(text: &str) -> Option<Linear> {
    let spaceless = text.replace(' ', "").to_lowercase();
    let text = &mut spaceless.chars().peekable();
    (spaceless.len() <= 200).then(|| sum(text))?.filter(|_| text.next().is_none())
}

fn sum(text: &mut Text<'_>) -> Option<Linear> {
    let mut total = if text.peek() == Some(&'-') { [0; 4] } else { product(text)? };
    while let Some(sign) = text.next_if(|&c| c == '+' || c == '-') {
        let term = product(text)?;
        total =
            std::array::from_fn(
                |k| if sign == '+' { total[k] + term[k] } else { total[k] - term[k] },
            );
    }
    Some(total)
}

fn product(text: &mut Text<'_>) -> Option<Linear> {
    let mut total = factor(text)?;
    while text.next_if_eq(&'*').is_some() || text.peek().is_some_and(|&c| "(rcd".contains(c)) {
        let (([0, 0, 0, scale], other) | (other, [0, 0, 0, scale])) = (total, factor(text)?) else {
            return None;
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
        return Some([0, 0, 0, figures.parse::<i32>().ok()?.into()]);
    }
    match text.next()? {
        '(' => sum(text).filter(|_| text.next() == Some(')')),
        letter => "rcd".find(letter).map(|axis| std::array::from_fn(|k| i64::from(k == axis))),
    }
}

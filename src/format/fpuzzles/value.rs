//! Reads flags, numbers and digits from f-puzzles JSON.
//!
//! The data is written by several JavaScript programs that are loose about types. A number may be
//! `5` or `"5"`, and an unused key may be missing, `null`, `false` or `[]`. The functions here
//! accept all these spellings.

use serde_json::Value;

use crate::{
    format::quoted,
    puzzle::{Digit, Shape},
};

/// Whether a key is in use. It is not if its value is `null`, `false`, 0, an empty string or an
/// empty list.
pub fn is_set(value: &Value) -> bool {
    let is_false = value.is_null() || value == false || value == 0 || value == "";
    !is_false && value.as_array().is_none_or(|list| !list.is_empty())
}

/// A whole number, written as a number or as a string. Returns `None` for `null` or an empty
/// string.
pub fn number(value: &Value) -> Result<Option<u32>, String> {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    };
    if text.is_empty() {
        return Ok(None);
    }
    match text.parse() {
        Ok(number) => Ok(Some(number)),
        Err(_) => Err(format!("{} is not a whole number in range", quoted(&text))),
    }
}

pub fn digit(value: &Value, shape: Shape) -> Result<Digit, String> {
    let number = number(value)?.unwrap_or(0);
    shape.digit(number.into()).map_err(|error| error.to_string())
}

//! Flags, numbers and digits, as f-puzzles data writes them.

use serde_json::Value;

use crate::{
    format::quoted,
    puzzle::{Digit, Shape},
};

/// An empty list, and whatever JavaScript takes for false, mean that the key is absent.
pub fn is_set(value: &Value) -> bool {
    let is_false = value.is_null() || value == false || value == 0 || value == "";
    !is_false && value.as_array().is_none_or(|list| !list.is_empty())
}

/// A whole number, which real data writes as a string as often as not. `None` if there is none.
pub fn number(value: &Value) -> Result<Option<u32>, String> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    if value.is_null() || text.is_empty() {
        return Ok(None);
    }
    text.parse().map(Some).map_err(|_| format!("{} is not a whole number in range", quoted(&text)))
}

pub fn digit(value: &Value, shape: Shape) -> Result<Digit, String> {
    shape.digit(number(value)?.unwrap_or(0).into()).map_err(|error| error.to_string())
}

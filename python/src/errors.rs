//! The exceptions that the library's errors become, with advice in the words of this package.

use std::{fmt::Display, str::FromStr};

use pyo3::{
    exceptions::{PyRuntimeError, PyTimeoutError, PyValueError},
    prelude::*,
};
use satdoku::{ReadError, Stop, io::Remedy, report::NoHint};

pub fn bad_input(problem: impl Display) -> PyErr {
    PyValueError::new_err(problem.to_string())
}

pub fn stopped(stop: Stop) -> PyErr {
    match stop {
        Stop::TimedOut => PyTimeoutError::new_err(stop.to_string()),
        Stop::TooLarge => bad_input(stop),
        _ => PyRuntimeError::new_err(stop.to_string()),
    }
}

pub fn no_hint(error: NoHint) -> PyErr {
    match error {
        NoHint::Stopped(stop) => stopped(stop),
        NoHint::Mistakes(ref entries) => {
            let entries = Vec::from_iter(entries.iter().map(ToString::to_string));
            bad_input(format!("{error}: {}", entries.join(", ")))
        }
        _ => bad_input(error),
    }
}

/// Parses the value of the keyword argument with this name.
pub fn parse<T: FromStr<Err: Display>>(keyword: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| bad_input(format!("{keyword}: {error}")))
}

pub fn parse_optional<T: FromStr<Err: Display>>(
    keyword: &str,
    text: Option<&str>,
) -> PyResult<Option<T>> {
    text.map(|text| parse(keyword, text)).transpose()
}

/// The error with its place, and the arguments that may get past it.
pub fn advised(error: &ReadError) -> String {
    let mut text = error.to_string();
    for remedy in error.remedies() {
        text += match remedy {
            Remedy::IgnoreUnknown => "; Puzzle(..., ignore_unknown=True) leaves it out",
            Remedy::GiveBoxShape { .. } => "; if it is one grid, give its shape with box=",
            Remedy::NameTheLayout(_) => "; layout= says where its grids lie",
            Remedy::NameTheSymbols | Remedy::ChooseTheSymbols { .. } => {
                "; symbols= names the digits"
            }
            Remedy::NameTheEncoding => "; if the file is not UTF-8, decode it and pass the text",
            Remedy::UseRulesFile => "; pass the rule in rules=",
            _ => "",
        };
    }
    text
}

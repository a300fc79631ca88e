//! The value of one field of a result, which can be written as JSON or as CSV.

use satdoku::{Grid, Symbols, report::Rating};
use serde::{Serialize, Serializer};

pub enum Field<'a> {
    /// In JSON the field is left out, and in CSV it is empty.
    Absent,
    /// In JSON the field is `null`, and in CSV it is empty.
    Null,
    /// A word that needs no escape.
    Word(&'static str),
    Text(String),
    Number(u64),
    Flag(bool),
    Rating(Rating),
    Grid(&'a Grid),
    /// A list of up to two grids.
    Grids([Option<&'a Grid>; 2]),
}

impl Field<'_> {
    /// The items as one text, with a separator between them.
    pub fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> Self {
        let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        Self::Text(texts.join(separator))
    }

    /// Its text in CSV.
    pub fn into_text(self, symbols: &Symbols) -> String {
        match self {
            Self::Absent | Self::Null => String::new(),
            Self::Word(word) => word.to_owned(),
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
            Self::Flag(flag) => flag.to_string(),
            Self::Rating(rating) => rating.to_string(),
            Self::Grid(grid) | Self::Grids([Some(grid), None] | [None, Some(grid)]) => {
                grid.to_line(symbols)
            }
            Self::Grids([Some(first), Some(second)]) => {
                format!("{} {}", first.to_line(symbols), second.to_line(symbols))
            }
            Self::Grids([None, None]) => String::new(),
        }
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Absent | Self::Null => serializer.serialize_none(),
            Self::Word(word) => word.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Rating(rating) => rating.serialize(serializer),
            Self::Grid(grid) => grid.serialize(serializer),
            Self::Grids(grids) => serializer.collect_seq(grids.iter().flatten()),
        }
    }
}

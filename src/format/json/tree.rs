//! Parses any JSON document into a tree of [`Node`]s.
//!
//! Unlike a `serde_json::Value`, each node keeps its slice of the source text, so that an error can
//! point at it.

use std::{borrow::Cow, fmt};

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::{Deserializer, value::RawValue};

use crate::format::limits;

pub struct Node<'a> {
    /// The whole value, with its brackets or quotes.
    pub text: &'a str,
    pub form: Form<'a>,
}

pub enum Form<'a> {
    /// A number, `null`, or anything else without quotes.
    Word,
    /// A string, with its escapes resolved.
    Quoted(Cow<'a, str>),
    List(Box<[Node<'a>]>),
    /// The fields in order, even if a name repeats.
    Object(Box<Fields<'a>>),
}

/// The fields of an object, each with its name.
pub type Fields<'a> = [(Cow<'a, str>, Node<'a>)];

/// The value of the field that has this name in any letter case, unless it is `null`.
pub fn get<'a>(fields: &'a Fields<'a>, name: &str) -> Option<&'a Node<'a>> {
    let (_, value) = fields.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
    if value.text == "null" { None } else { Some(value) }
}

impl<'a> Node<'a> {
    /// A string node from `text`, which includes its quotes. If it is not valid as a JSON string,
    /// its escapes stay as they are.
    pub fn quoted(text: &'a str) -> Self {
        let inner = &text[1..text.len() - 1];
        if inner.contains('\\')
            && let Ok(resolved) = serde_json::from_str::<String>(&format!("\"{inner}\""))
        {
            return Self { text, form: Form::Quoted(Cow::Owned(resolved)) };
        }
        Self { text, form: Form::Quoted(Cow::Borrowed(inner)) }
    }

    pub fn items(&self) -> Option<&[Node<'a>]> {
        if let Form::List(items) = &self.form { Some(items) } else { None }
    }

    pub fn fields(&self) -> Option<&Fields<'a>> {
        if let Form::Object(fields) = &self.form { Some(fields) } else { None }
    }

    /// The field of an object that has this name, in any letter case.
    pub fn field(&self, name: &str) -> Option<&Node<'a>> {
        let (_, value) = self.fields()?.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    /// The text of a word or a string.
    pub fn scalar(&self) -> Option<&str> {
        match &self.form {
            Form::Word => Some(self.text),
            Form::Quoted(text) => Some(text),
            _ => None,
        }
    }

    pub fn into_key(self) -> Cow<'a, str> {
        if let Form::Quoted(text) = self.form { text } else { self.text.into() }
    }
}

/// The value at the start of `text`, and the text after it. `None` if it is not JSON, or is nested
/// too deeply.
pub fn parse(text: &str) -> Option<(Node<'_>, &str)> {
    let mut values = Deserializer::from_str(text).into_iter();
    let first = values.next()?.ok()?;
    let rest = &text[values.byte_offset()..];
    Some((node(first, 0)?, rest))
}

fn node(value: &RawValue, depth: usize) -> Option<Node<'_>> {
    if depth >= limits::NESTING {
        return None;
    }
    let text = value.get();
    let inner = |value| node(value, depth + 1);
    let form = match text.as_bytes()[0] {
        b'"' => return Some(Node::quoted(text)),
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
            Form::List(items.into_iter().map(inner).collect::<Option<_>>()?)
        }
        b'{' => {
            let fields = Deserializer::from_str(text).deserialize_map(RawFields).ok()?;
            let field = |(name, value)| Some((inner(name)?.into_key(), inner(value)?));
            Form::Object(fields.into_iter().map(field).collect::<Option<_>>()?)
        }
        _ => Form::Word,
    };
    Some(Node { text, form })
}

struct RawFields;

impl<'a> Visitor<'a> for RawFields {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<Map: MapAccess<'a>>(self, mut fields: Map) -> Result<Self::Value, Map::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose()).collect()
    }
}

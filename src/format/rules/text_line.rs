//! Recognises the lines of a rules file that hold text, such as `title Killer #3`.

/// A line that holds text, and no rule. All that follows its keyword is the text, even a `#`.
#[derive(Clone, Copy, PartialEq)]
pub enum TextLine {
    Title,
    Author,
    Unapplied,
}

impl TextLine {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Author => "author",
            Self::Unapplied => "unapplied",
        }
    }

    /// The kind of the line, and its text.
    pub fn parse(line: &str) -> Option<(Self, &str)> {
        let line = line.trim();
        let (first, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let name = first.trim_end_matches(':');
        let kinds = [Self::Title, Self::Author, Self::Unapplied];
        let kind = kinds.into_iter().find(|kind| name.eq_ignore_ascii_case(kind.keyword()))?;
        Some((kind, text.trim()))
    }
}

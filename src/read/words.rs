//! Holds the small helpers on text that the readers of all layouts share.
//!
//! They split a line into words, cut off a trailing comment, and recognise numbers and the usual
//! ways to write an empty cell. They are kept in one place so that every layout agrees on these.

/// The characters that frames use for vertical lines.
pub const BARS: [char; 2] = ['|', '!'];

/// The line without a trailing `# remark` or `// remark`. A `#` before a digit starts no remark,
/// because some programs flag pencil marks as `#12`.
pub fn without_comment(text: &str) -> &str {
    if has_hashes_for_gaps(text) {
        return text;
    }
    let text = text.split_once(" //").map_or(text, |(before, _)| before);
    for (at, _) in text.match_indices('#') {
        let follows_space = text[..at].ends_with([' ', '\t']);
        let precedes_digit = text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        if follows_space && !precedes_digit {
            return &text[..at];
        }
    }
    text
}

/// Whether the line is a row of a samurai that has a `#` in each gap.
pub fn has_hashes_for_gaps(text: &str) -> bool {
    if !text.contains('#') {
        return false;
    }
    let form: String = text
        .chars()
        .filter(|c| !c.is_whitespace())
        .map(|c| if c.is_ascii_digit() || is_blank_mark(c) { '.' } else { c })
        .take(22)
        .collect();
    [".........###.........", "######.........######"].contains(&form.as_str())
}

/// The pieces of a line between spaces, commas, semicolons, colons and bars.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '|' | '!');
    text.split(separates).filter(|word| !word.is_empty())
}

pub fn is_blank_mark(c: char) -> bool {
    matches!(c, '.' | '_' | '*' | '?' | '-')
}

/// Whether the text is a word that programs print for a missing value.
pub fn is_blank_word(text: &str) -> bool {
    matches!(text, "null" | "NULL" | "None" | "nil" | "nan" | "NaN" | "NA" | "<NA>")
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

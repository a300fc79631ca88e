//! Cuts rule text into sentences, and brings a sentence into the form in which wordings are listed.
//!
//! Only what cannot change the meaning is evened out: letter case, spacing, bullets, commas and
//! brackets. Every other character stays, so that an unexpected one makes the sentence unknown.

const BULLETS: [char; 8] = ['-', '+', '*', '•', '·', '–', '—', '>'];

/// The sentences of one line, without their bullets or numbers.
pub fn sentences(line: &str) -> Vec<&str> {
    let line = without_number(line.trim());
    let mut pieces = Vec::new();
    let mut start = 0;
    for (position, _) in line.match_indices(['.', '!', '?', ';']) {
        if ends_sentence(line, position) {
            pieces.push(&line[start..=position]);
            start = position + 1;
        }
    }
    pieces.push(&line[start..]);

    let is_decoration =
        |c: char| c.is_ascii_punctuation() || c.is_whitespace() || BULLETS.contains(&c);
    let sentences =
        pieces.into_iter().map(|piece| piece.trim().trim_start_matches(BULLETS).trim_start());
    sentences.filter(|sentence| !sentence.chars().all(is_decoration)).collect()
}

/// The line without the `1.` or `2)` of a numbered list.
fn without_number(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let item = rest.strip_prefix(". ").or(rest.strip_prefix(") "));
    if line.len() - rest.len() == 1 { item.unwrap_or(line) } else { line }
}

/// Whether the mark at this position ends a sentence. Those in `1.5` and `i. e.` do not.
fn ends_sentence(line: &str, position: usize) -> bool {
    let is_before_space = line[position + 1..].chars().next().is_none_or(char::is_whitespace);
    let last_word = line[..position].rsplit(|c: char| !c.is_alphanumeric()).next();
    is_before_space && !matches!(last_word, Some("i" | "e" | "g"))
}

/// The heading and the rest of a sentence such as `Killer: digits in a cage may not repeat`.
pub(super) fn split_heading(sentence: &str) -> Option<(&str, &str)> {
    [": ", " - ", " – "].into_iter().find_map(|mark| sentence.split_once(mark))
}

/// The sentence in lower case, with single spaces between its words.
pub(super) fn evened_out(sentence: &str) -> String {
    let sentence = sentence.trim_end_matches(['.', '!', ';', ':', ',']).to_lowercase();
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in sentence.chars() {
        match c {
            '\'' | '’' | '"' | '“' | '”' => {}
            ',' | '(' | ')' => spaced.push(' '),
            // A hyphen after a letter joins words, and one after a digit makes a range.
            '-' if previous.is_alphabetic() => spaced.push(' '),
            '–' if previous.is_numeric() => spaced.push('-'),
            '×' => spaced.push('x'),
            _ => spaced.push(c),
        }
        previous = c;
    }
    spaced.split_whitespace().collect::<Vec<_>>().join(" ")
}

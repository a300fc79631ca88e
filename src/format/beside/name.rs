//! Tells from a field's name alone what its value could mean for the rules.

use super::suspect::{may_hold_rules, rule_in_name};
use crate::puzzle::{
    Shape,
    rule::vocabulary::{Evidence, Name, look_up, plain_name, words_of},
};

/// The names of fields that hold free text.
const REMARKS: &str = "title name caption label category description comment note remark \
                       instruction prompt system task game subset dataset context text info hint \
                       extra tag style family warning";
/// A field whose name ends in one of these holds a label.
const LABEL_ENDINGS: [&str; 6] = ["variant", "variation", "type", "kind", "mode", "layout"];

/// What a field's name says about its value.
pub enum Sense {
    /// Rule lines, names of rules, or prose.
    Rules,
    /// A label, which may name a variant.
    Label,
    /// More fields, which in a table are JSON text.
    Nested,
    /// The name is that of a rule. The value is a flag or a list of clues.
    Named(&'static Name),
    /// The shape of the boxes. The function gives the value that the field should have for a given
    /// shape.
    Boxes(fn(Shape) -> String),
    /// Text about rules, under a name such as `special_rules` that does not promise rule lines.
    RuleText,
    /// The unapplied parts that our own output lists.
    Unapplied,
}

/// The last part of a dotted name, such as `variant` in `meta.variant`.
pub fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

pub fn sense(name: &str) -> Option<Sense> {
    let words = words_of(last_part(name));
    let name = plain_name(last_part(name));
    if LABEL_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        return Some(Sense::Label);
    }
    match name.as_str() {
        "rule" | "ruleset" | "constraint" | "extrarule" => Some(Sense::Rules),
        "ruletext" | "rulestext" | "ruledescription" | "rulesdescription" => Some(Sense::RuleText),
        "unapplied" | "satdokuunapplied" => Some(Sense::Unapplied),
        "meta" | "metadata" | "option" | "setting" => Some(Sense::Nested),
        "box" | "boxshape" => Some(Sense::Boxes(|shape| shape.to_string())),
        "boxrow" | "boxheight" => Some(Sense::Boxes(|shape| shape.box_rows().to_string())),
        "boxcol" | "boxcolumn" | "boxwidth" => {
            Some(Sense::Boxes(|shape| shape.box_columns().to_string()))
        }
        // These are the keywords of rules, but as names of fields they mostly mean something else.
        "x" | "v" | "isx" | "hasx" | "usex" => None,
        _ => sense_of_other(&name, &words),
    }
}

/// The sense of a name such as `is_diagonal` or `special_rules`, which is given whole and in words.
fn sense_of_other(name: &str, words: &[&str]) -> Option<Sense> {
    let unprefixed = ["is", "has", "use"].iter().find_map(|prefix| name.strip_prefix(prefix));
    if let Some(rule) = look_up(name).or_else(|| look_up(unprefixed?))
        && !rule.keywords.is_empty()
    {
        return Some(Sense::Named(rule));
    }
    let last_word = plain_name(words.last()?);
    let ends_in_rules = matches!(last_word.as_str(), "rule" | "constraint");
    if ends_in_rules && rule_in_name(&words.join(" ")).is_none() {
        return Some(Sense::RuleText);
    }
    None
}

/// Whether a field of this name could change the puzzle beside it, with some value or other.
pub fn may_state_rules(name: &str) -> bool {
    sense(name).is_some()
        || rule_in_name(last_part(name)).is_some_and(|rule| rule.evidence > Evidence::Incidental)
}

/// Whether a field of this name holds free text, which now and then names a variant.
pub fn is_remark(name: &str) -> bool {
    const PEOPLE: [&str; 5] = ["author", "setter", "user", "player", "model"];
    let words = words_of(name);
    let Some(last) = words.last().map(|last| plain_name(last)) else { return false };
    if !REMARKS.split_whitespace().any(|remark| remark == last) {
        return false;
    }
    // A person's name, as in `author_name`, says nothing about the rules.
    !words.iter().any(|word| PEOPLE.contains(&plain_name(word).as_str()))
}

/// Whether a field needs a closer look. `text` is its value, as the input wrote it.
pub fn needs_a_look(name: &str, text: &str) -> bool {
    may_hold_rules(text)
        || is_remark(name)
        || sense(name).is_some()
        || rule_in_name(last_part(name)).is_some()
}

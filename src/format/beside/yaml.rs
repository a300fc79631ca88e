//! Looks for rules in lines of YAML, such as `diagonal: true`.
//!
//! YAML is not parsed. Each line is judged alone, by its key and its value.

use super::{
    label::{mentioned_rules, named_rules},
    name::{Sense, is_remark, may_state_rules, sense},
    suspect,
    value::{flag, names_cells},
};
use crate::puzzle::rule::vocabulary::Evidence;

/// The key and value of a line of YAML. The key must be in lower case, which tells it from a title
/// such as `Note: ...`.
fn setting(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().trim_start_matches("- ").split_once(':')?;
    let is_key = name.chars().all(|c| c.is_ascii_lowercase() || c == '_' || c == '-');
    is_key.then_some((name, value.trim()))
}

/// Whether a line such as `diagonal: true` or `- diagonal` states a rule, as YAML would.
pub fn is_rule_setting(line: &str) -> bool {
    let Some((name, value)) = setting(line) else {
        let Some(item) = line.strip_prefix("- ") else { return false };
        return !item.contains(char::is_uppercase) && !named_rules(item).is_empty();
    };
    match sense(name) {
        Some(Sense::Rules) => value.split(',').any(|item| !named_rules(item).is_empty()),
        Some(Sense::Label) => !mentioned_rules(value, name).is_empty(),
        Some(Sense::Named(rule)) if rule.evidence == Evidence::Sure => {
            value.is_empty() || flag(&value.into()) != Some(false)
        }
        _ => {
            let Some(rule) = suspect::rule_in_name(name) else { return false };
            let is_sure = rule.evidence == Evidence::Sure && flag(&value.into()) == Some(true);
            let has_clues =
                value.is_empty() || names_cells(value) || (value.starts_with('[') && value != "[]");
            is_sure || (rule.evidence > Evidence::Incidental && has_clues)
        }
    }
}

/// The part of a line of words that is free text. In a line of YAML, only some keys have any.
pub fn remark_in(line: &str) -> &str {
    match setting(line) {
        Some((name, text)) if is_remark(name) => text,
        Some((name, _)) if may_state_rules(name) || name == "author" => "",
        _ => line,
    }
}

/// The text after `rules:`, in a line of YAML that is no [rule setting](is_rule_setting).
pub fn rule_text(line: &str) -> Option<&str> {
    let (name, text) = setting(line)?;
    matches!(sense(name), Some(Sense::Rules)).then_some(text)
}

//! The command line's words for what the user could do about a fault in the input.
//!
//! The library says what is wrong, and gives the way out as a [`Remedy`]. Here each remedy gets the
//! flag or the command that carries it out.

use satdoku::{
    Puzzle, ReadError, Record,
    io::{Remedy, Warning},
    report,
};

pub const HOW_TO_VOUCH: &str = "if what was not applied adds no rule, say so with --ignore-unknown";

/// For a variant, a note that lets the user see whether its rules were understood.
pub fn rules_applied(puzzle: &Puzzle) -> Option<String> {
    puzzle.rules_in_brief().map(|rules| format!("rules applied: {rules}"))
}

/// The error with its line and column, and its advice.
pub fn error(error: &ReadError) -> String {
    advised(&error.to_string(), error.remedies())
}

/// The warning with its advice.
pub fn warning(warning: &Warning) -> String {
    advised(warning.message(), warning.remedy())
}

/// The record's unapplied parts in brief, with advice if its boxes may lie the other way round.
pub fn unapplied(record: &Record) -> String {
    let remedies = record.warnings().iter().filter_map(Warning::remedy);
    let about_boxes = remedies.filter(|remedy| matches!(remedy, Remedy::TurnTheBoxes(_)));
    advised(&record.unapplied_in_brief(), about_boxes)
}

/// The message, followed by the words for each remedy.
pub fn advised<'a>(message: &str, remedies: impl IntoIterator<Item = &'a Remedy>) -> String {
    let mut text = message.to_owned();
    for remedy in remedies {
        // The list of unapplied parts ends with a full stop, which moves to the end of the advice.
        if let Remedy::TurnTheBoxes(_) = remedy
            && text.ends_with('.')
        {
            text.pop();
        }
        text += &words_for(remedy);
    }
    text
}

/// The words for a remedy, with the punctuation that joins them to the message.
fn words_for(remedy: &Remedy) -> String {
    match remedy {
        Remedy::NameTheEncoding => "; if the input is not UTF-8, name its encoding, \
             as in --input-encoding windows-1252"
            .into(),
        Remedy::IgnoreUnknown => "; --ignore-unknown leaves it out".into(),
        Remedy::NameTheField => "; --field names another".into(),
        Remedy::NameTheColumn => "; --field names the column".into(),
        Remedy::ReadLinesAlone => "; --input-format line takes each alone".into(),
        Remedy::JoinLinesOrReadAlone => {
            "; join them, or take each alone with --input-format line".into()
        }
        Remedy::GiveBoxShape { size } => {
            format!("; if it is one {size}x{size} grid, give its shape with --box")
        }
        Remedy::NameTheLayout(Some(name)) => format!("; if it is one, say --layout {name}"),
        Remedy::NameTheLayout(None) => "; --layout says where its grids lie".into(),
        Remedy::NameTheSymbols => "; --symbols names others".into(),
        Remedy::ChooseTheSymbols { without_zero, with_zero } => {
            format!(": say --symbols {without_zero} or --symbols {with_zero}")
        }
        Remedy::AddRuleToEach => "; add it to each puzzle with --rule".into(),
        Remedy::UseRulesFile => "; use a rules file, or --rule".into(),
        Remedy::UseThePosition => "; `hint` and `diagnose --attempt` use the rest".into(),
        Remedy::SolveTheFormula => {
            "; give it to a SAT solver, and the solver's output to `satdoku decode`".into()
        }
        Remedy::DecodeTheModel => "; `satdoku decode` turns it into a grid".into(),
        Remedy::TurnTheBoxes(shape) => format!(", so try --box {shape}."),
    }
}

/// The flags or the command that may get past an audit's error.
pub fn of_audit(remedy: Option<report::Remedy>) -> &'static str {
    match remedy {
        Some(report::Remedy::StateShape) => "; if it is one, give --box too",
        Some(report::Remedy::StateNumberingAndShape) => {
            "; if it is one, give --numbering and --box, or --map"
        }
        Some(report::Remedy::Decode) => "; `satdoku decode` reads it",
        _ => "",
    }
}

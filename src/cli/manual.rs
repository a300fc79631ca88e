//! The help, completions and the man page, which all come from the definition that parses the
//! arguments.

use std::io::Write;

use anyhow::Result;

const CONVENTIONS: &str = "\
Each INPUT is a file, - for standard input (the default), or the puzzle itself.
Exit status: 0 success, 1 the answer is no, 2 bad usage or input, 3 no whole answer.";

pub fn with_help(cli: clap::Command) -> clap::Command {
    let overview = overview(cli.clone());
    let mut cli = cli.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n{overview}\n{{options}}\n\n{CONVENTIONS}"
    ));
    // This hands the global options down to each command, where those without effect are hidden.
    cli.build();
    for command in cli.get_subcommands_mut() {
        let name = command.get_name().to_owned();
        *command = std::mem::take(command).mut_args(|option| {
            let is_idle = option.is_global_set() && !takes(&name, option.get_id().as_str());
            if is_idle { option.hide(true) } else { option }
        });
    }
    cli
}

/// Whether a global option has any effect on a command. The options are global so that they may
/// also stand before the command's name.
fn takes(command: &str, option: &str) -> bool {
    let is_among = |commands: &str| commands.split(' ').any(|name| name == command);
    match option {
        "timeout" => !is_among("show canonical shuffle completions man"),
        "threads" => !is_among("prove verify decode explain completions man"),
        "engine" => is_among(
            "solve check count forced rate grade duplicates diagnose minimize generate encode",
        ),
        "solver_commands" => is_among("solve check count forced diagnose minimize compare"),
        _ => true,
    }
}

/// The commands, grouped by who needs them. The first group has the four main uses.
const GROUPS: [(&str, &str); 6] = [
    ("To solve, check, export and learn", "solve check encode explain"),
    ("For players", "hint forced show"),
    ("For setters", "diagnose count minimize generate prove verify"),
    ("For data sets", "rate canonical duplicates shuffle grade"),
    ("For teachers", "decode audit compare"),
    ("To set up a shell", "completions man"),
];

/// The commands in groups, each with its summary and the example from its own help.
fn overview(cli: clap::Command) -> String {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let header = cli.get_styles().get_header();
    let literal = cli.get_styles().get_literal();
    let mut text = String::new();
    for (heading, names) in GROUPS {
        text += &format!("\n{header}{heading}:{header:#}\n");
        for command in names.split(' ').filter_map(|name| cli.find_subcommand(name)) {
            let [about, example] = [command.get_about(), command.get_after_help()]
                .map(|part| part.map(ToString::to_string).unwrap_or_default());
            let name = command.get_name();
            let example = example.trim_start_matches("Example: ");
            text += &format!("  {literal}{name:<12}{literal:#} {about}\n{:17}{example}\n", "");
        }
    }
    format!("{text}\n{header}Options:{header:#}")
}

/// One page, with a section for each command.
pub fn man_page(cli: clap::Command) -> Result<Vec<u8>> {
    let mut cli = cli.long_about(CONVENTIONS).disable_help_subcommand(true);
    cli.build();
    let mut page = Vec::new();
    let whole = clap_mangen::Man::new(cli.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    writeln!(page, ".SH SYNOPSIS\n{}", usage(&mut cli))?;
    whole.render_description_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    for command in cli.get_subcommands_mut() {
        writeln!(
            page,
            ".SH \"SATDOKU {}\"\n{}",
            command.get_name().to_uppercase(),
            usage(command)
        )?;
        // The options that all commands share stand once, above.
        let own =
            command.clone().mut_args(|arg| if arg.is_global_set() { arg.hide(true) } else { arg });
        let part = clap_mangen::Man::new(own);
        let mut text = Vec::new();
        part.render_description_section(&mut text)?;
        part.render_options_section(&mut text)?;
        part.render_extra_section(&mut text)?;
        for line in String::from_utf8(text)?.lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    Ok(page)
}

fn usage(command: &mut clap::Command) -> String {
    command.render_usage().to_string().trim_start_matches("Usage: ").replace('-', "\\-")
}

#[test]
fn each_command_is_in_one_group() {
    let cli = <crate::cli::arguments::Cli as clap::CommandFactory>::command();
    let mut all = Vec::from_iter(cli.get_subcommands().map(clap::Command::get_name));
    let mut grouped = Vec::from_iter(GROUPS.iter().flat_map(|(_, names)| names.split(' ')));
    all.sort_unstable();
    grouped.sort_unstable();
    assert_eq!(all, grouped);
}

#[test]
fn the_help_offers_only_what_a_command_takes() {
    let mut cli = with_help(<crate::cli::arguments::Cli as clap::CommandFactory>::command());
    let mut offered = |command: &str| {
        let help = cli.find_subcommand_mut(command).unwrap().render_help().to_string();
        ["--timeout <", "--threads <", "--engine <", "--solver <"].map(|flag| help.contains(flag))
    };
    assert_eq!(offered("check"), [true, true, true, true]);
    assert_eq!(offered("generate"), [true, true, true, false]);
    assert_eq!(offered("audit"), [true, true, false, false]);
    assert_eq!(offered("verify"), [true, false, false, false]);
    assert_eq!(offered("man"), [false; 4]);
}

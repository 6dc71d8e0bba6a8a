//! The help and the complaints about arguments, in a language other than clap's English.

use std::error::Error as _;

use clap::{
    Arg, ArgAction, Command,
    error::{ContextKind, ErrorKind},
};
use fluent_bundle::FluentArgs;

use crate::{
    errors,
    language::{Language, t},
};

/// `command` with the help of `language`. English is the doc comments, and needs no call.
pub(crate) fn translate(command: Command, language: Language) -> Command {
    let flag = |id, short, action| Arg::new(id).long(id).short(short).action(action);
    let command = command
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(flag("help", 'h', ArgAction::Help).global(true))
        .arg(flag("version", 'V', ArgAction::Version))
        .mut_subcommands(|command| translate_one(command, language));
    translate_one(command, language)
}

fn translate_one(command: Command, language: Language) -> Command {
    let name = command.get_name().to_owned();
    // What has no translation shows as the name that it lacks, which the test looks for.
    let word = |id: &str| {
        let id = format!("help-{}", id.replace('_', "-"));
        language.find(&id, &FluentArgs::new()).ok_or(id)
    };
    let text = |id: &str| word(id).unwrap_or_else(|id| id);

    let mut template = format!("{}\n\n{} {{usage}}\n", text(&name), text("usage"));
    if command.has_subcommands() {
        template += &format!("\n{}\n", text("commands"));
        for name in command.get_subcommands().map(Command::get_name) {
            template += &format!("  {name:8} {}\n", text(name));
        }
    } else if command.get_positionals().next().is_some() {
        template += &format!("\n{}\n{{positionals}}\n", text("arguments"));
    }
    template += &format!("\n{}\n{{options}}\n", text("options"));

    command.help_template(template).long_about(None).mut_args(|arg| {
        let id = arg.get_id().as_str();
        let mut help = word(&format!("{name}-{id}"))
            .or_else(|own| word(id).or(Err(own)))
            .unwrap_or_else(|id| id);
        if !arg.get_action().takes_values() {
            return arg.help(help).long_help(None);
        }
        let choices = arg.get_possible_values();
        let choices: Vec<_> = choices.iter().map(|choice| choice.get_name()).collect();
        if !choices.is_empty() {
            help += &format!(" [{}]", choices.join(", "));
        }
        if let [default] = arg.get_default_values() {
            help += &format!(" [{} {}]", text("default"), default.display());
        }
        arg.help(help).long_help(None).hide_default_value(true).hide_possible_values(true)
    })
}

/// What is wrong with the arguments, unless the "error" is the help or the version.
pub(crate) fn complaint(error: &clap::Error) -> Option<String> {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (arg, value) = (context(ContextKind::InvalidArg), context(ContextKind::InvalidValue));
    Some(match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        ErrorKind::InvalidValue if value.is_empty() => t!("error-no-value", arg = arg),
        ErrorKind::InvalidValue => {
            let choices = context(ContextKind::ValidValue);
            t!("error-choice", arg = arg, value = value, choices = choices)
        }
        ErrorKind::ValueValidation => {
            let cause = error.source().map(errors::cause).unwrap_or_default();
            // clap tells of a range only in words.
            let range =
                cause.split_once(" is not in ").and_then(|(_, range)| range.split_once(".."));
            let bounds = |(least, most): (&str, &str)| {
                t!("error-range", least = least, most = most.trim_start_matches('='))
            };
            let cause = range.map(bounds).unwrap_or(cause);
            t!("error-value", arg = arg, value = value, cause = cause)
        }
        ErrorKind::UnknownArgument => t!("error-unknown-argument", arg = arg),
        ErrorKind::InvalidSubcommand => {
            t!("error-unknown-command", name = context(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => t!("error-no-command"),
        ErrorKind::MissingRequiredArgument => t!("error-missing-argument", arg = arg),
        ErrorKind::ArgumentConflict => match context(ContextKind::PriorArg) {
            other if other == arg => t!("error-repeated-argument", arg = arg),
            other => t!("error-conflict", arg = arg, other = other),
        },
        _ => t!("error-arguments", arg = arg),
    })
}

//! Settings as flags, and a run as the command that repeats it.

use crate::Cli;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory};
use shiwake_library::reword;

fn flag(argument: &Arg) -> Option<String> {
    argument
        .get_short()
        .map(|short| format!("-{short}"))
        .or(argument.get_long().map(|long| format!("--{long}")))
}

/// A message of the library, with each setting that it names as the flag that sets it.
pub fn with_flags(message: &str) -> String {
    reword(message, |name, value| {
        let cli = Cli::command();
        let actions = cli.get_subcommands().flat_map(clap::Command::get_subcommands);
        let mut arguments =
            cli.get_subcommands().chain(actions).flat_map(clap::Command::get_arguments);
        let flag =
            arguments.find_map(|argument| flag(argument).filter(|_| argument.get_id() == name))?;
        Some(value.map_or(flag.clone(), |value| format!("{flag} {value}")))
    })
}

/// The command that repeats the result. Flags that only say where it goes or how fast are left
/// out, so that equal results have equal bytes and running it overwrites nothing.
pub fn repeatable_command(matches: &ArgMatches) -> String {
    const LEFT_OUT: [&str; 9] = [
        "output",
        "report",
        "report_columns",
        "full_text",
        "save",
        "save_baseline",
        "write_best",
        "points",
        "matrix",
    ];
    let Some((name, given)) = matches.subcommand() else { return String::new() };
    let (cli, mut parts) = (Cli::command(), Vec::new());
    for argument in cli.find_subcommand(name).into_iter().flat_map(clap::Command::get_arguments) {
        let id = argument.get_id().as_str();
        if given.value_source(id) != Some(ValueSource::CommandLine) || LEFT_OUT.contains(&id) {
            continue;
        }
        let values = given
            .get_raw(id)
            .into_iter()
            .flatten()
            .filter(|_| argument.get_action().takes_values());
        let mut values: Vec<Option<String>> =
            values.map(|value| Some(value.to_string_lossy().into_owned())).collect();
        values.resize(values.len().max(1), None);
        let places =
            given.indices_of(id).into_iter().flatten().chain(std::iter::repeat(usize::MAX));
        // A workbook needs the file that is left out.
        for (value, place) in values.into_iter().zip(places).filter(|(value, _)| {
            id != "format" || !value.as_ref().is_some_and(|v| v.eq_ignore_ascii_case("xlsx"))
        }) {
            let words = match (flag(argument), value) {
                (Some(flag), Some(value)) if value.starts_with('-') => {
                    vec![format!("{flag}={value}")]
                }
                (flag, value) => flag.into_iter().chain(value).collect(),
            };
            parts.push((place, words));
        }
    }
    parts.sort();
    let words = parts.iter().flat_map(|(_, words)| words).map(String::as_str);
    shlex::try_join(["shiwake", name].into_iter().chain(words)).unwrap_or_default()
}

//! shiwake's command line. This is the only crate that prints, reads flags or exits.

mod clustered;
mod commands;
mod flags;
mod interrupt;
mod labels;
mod output;
mod status;

use clap::Parser;
use output::text::printable;
use std::io::{self, Write};
use std::process::ExitCode;

/// Files at the root of the project, which the binary carries.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// Configs, as name and TOML text.
    pub presets: &'static [(&'static str, &'static str)],
    /// Licence texts.
    pub notices: &'static [&'static str],
}

/// Sorts Japanese articles into topics.
#[derive(Debug, Parser)]
#[command(name = "shiwake", version, max_term_width = 100)]
#[command(after_help = "Exit codes: 0 success, 1 a failed quality gate, 2 an error.")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// Threads to use [default: every core]
    #[arg(long, global = true, value_name = "N", help_heading = "General")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print no progress and no notes
    #[arg(long, short, global = true, help_heading = "General")]
    quiet: bool,
    /// Print the time that each stage took, on standard error
    #[arg(long, global = true, help_heading = "General")]
    timings: bool,
}

/// What every command is given.
struct Context {
    built_in: BuiltIn,
    status: status::Status,
}

/// Runs the command in the process's arguments.
pub fn main(built_in: BuiltIn) -> ExitCode {
    const ERROR: u8 = 2;
    match run(Cli::parse(), built_in) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let message: Vec<_> =
                format!("{error:#}").lines().map(|line| printable(line).into_owned()).collect();
            // With standard error closed too, the exit code is all that can be said.
            let _ = writeln!(io::stderr(), "shiwake: error: {}", message.join("\n"));
            ExitCode::from(ERROR)
        }
    }
}

fn run(cli: Cli, built_in: BuiltIn) -> anyhow::Result<ExitCode> {
    interrupt::clean_up_on_interrupt()?;
    // The main thread works too, so that small jobs wait for no hand-over.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from));
    pool.use_current_thread().build_global()?;

    let context = Context { built_in, status: status::Status::new(cli.quiet) };
    let result = cli.command.run(&context);
    context.status.finish(cli.timings);
    result
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

//! shiwake's command line. This is the only crate that prints, reads flags or exits.

mod commands;
mod flags;
mod interrupt;
mod status;
mod wording;

use clap::{CommandFactory, FromArgMatches, Parser};
use shiwake_export::printable;
use shiwake_library::{Error, Session};
use status::Status;
use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::Arc;

const SUCCESS: u8 = 0;
const GATE_FAILED: u8 = 1;
const ERROR: u8 = 2;

/// Files at the root of the project, which the binary carries.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// Configs, as name and TOML text.
    pub presets: &'static [(&'static str, &'static str)],
    /// Licence texts.
    pub notices: &'static [&'static str],
}

/// Sorts Japanese articles into topics and stories.
#[derive(Debug, Parser)]
#[command(name = "shiwake", bin_name = "shiwake", version, max_term_width = 100)]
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
    session: Session,
    status: Arc<Status>,
}

/// Runs the command in `arguments`, whose first is the program's name, and gives its exit code.
/// It takes over the process's signals and its global thread pool.
pub fn main(arguments: impl IntoIterator<Item = OsString>, built_in: BuiltIn) -> u8 {
    let matches = Cli::command().get_matches_from(arguments);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match run(cli, wording::repeatable_command(&matches), built_in) {
        Ok(code) => code,
        Err(error) if is_closed_pipe(&error) => SUCCESS,
        Err(error) => {
            let message = wording::with_flags(&format!("{error:#}"));
            let lines: Vec<_> = message.lines().map(printable).collect();
            // With standard error closed too, the exit code is all that can be said.
            let _ = writeln!(io::stderr(), "shiwake: error: {}", lines.join("\n"));
            ERROR
        }
    }
}

fn run(cli: Cli, command: String, built_in: BuiltIn) -> anyhow::Result<u8> {
    interrupt::clean_up_on_interrupt()?;
    // The main thread works too, so that small jobs wait for no hand-over.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from));
    pool.use_current_thread().build_global()?;

    let status = Arc::new(Status::new(cli.quiet));
    let session = Session::default().with_observer(status.clone()).with_command(command);
    let context = Context { built_in, session, status };
    let result = cli.command.run(&context);
    context.status.finish(cli.timings);
    result
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(Error::Output(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

//! One file per command.

mod about;
mod assign;
mod cluster;
mod compare;
mod eval;
mod explain;
mod rename;
mod search;
mod table;
mod tokenize;
mod vocab;

use crate::Context;
use clap::Subcommand;
use std::process::ExitCode;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Sort articles into topics
    Cluster(cluster::Flags),
    /// Sort new articles into the clusters of a saved model
    Assign(assign::Flags),
    /// Give a saved model's clusters new names
    Rename(rename::Flags),
    /// Score a config against labels, and fail if quality fell
    Eval(eval::Flags),
    /// Rank several configs, or a grid of settings
    Compare(compare::Flags),
    /// Show why an article is in its cluster
    Explain(explain::Flags),
    /// Show a word in its contexts, by cluster
    Search(search::Flags),
    /// Print each article's terms
    Tokenize(tokenize::Flags),
    /// Print the terms that the filters keep or drop
    Vocab(vocab::Flags),
    /// Cluster the rows of a numeric table
    Table(table::Flags),
    /// Print a built-in config, to start your own from
    Config {
        /// default, count-filter or idf-filter
        #[arg(default_value = "default")]
        name: String,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man {
        /// A command, for its own page
        command: Option<String>,
    },
    /// Print the licences of shiwake and of everything in it
    Licenses,
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<ExitCode> {
        match self {
            Self::Eval(flags) => return eval::run(&flags, context),
            Self::Cluster(flags) => cluster::run(&flags, context),
            Self::Assign(flags) => assign::run(&flags, context),
            Self::Rename(flags) => rename::run(&flags, context),
            Self::Compare(flags) => compare::run(&flags, context),
            Self::Explain(flags) => explain::run(&flags, context),
            Self::Search(flags) => search::run(&flags, context),
            Self::Tokenize(flags) => tokenize::run(&flags, context),
            Self::Vocab(flags) => vocab::run(&flags, context),
            Self::Table(flags) => table::run(&flags, context),
            Self::Config { name } => about::config(&name, context),
            Self::Completions { shell } => about::completions(shell),
            Self::Man { command } => about::man(command.as_deref()),
            Self::Licenses => about::licenses(context),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

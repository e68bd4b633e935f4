//! The commands. Each turns its flags into one call of the library.

mod about;
mod assign;
mod cluster;
mod compare;
mod desk;
mod edit;
mod eval;
mod inspect;
mod stories;
mod table;
mod terms;

use crate::Context;
use clap::Subcommand;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Sort articles into topics
    Cluster(cluster::Flags),
    /// Group articles into stories: one happening with its follow-ups
    Stories(stories::Flags),
    /// Keep every article and its story, morning after morning
    #[command(subcommand)]
    Desk(desk::Command),
    /// Sort new articles into the clusters of a saved model
    Assign(assign::Flags),
    /// Give saved clusters or stories new names
    Rename(edit::RenameFlags),
    /// Join saved clusters or stories into one
    Merge(edit::MergeFlags),
    /// Take clusters out of a saved model
    Drop(edit::DropFlags),
    /// Score a config against labels, and fail if quality fell
    Eval(eval::Flags),
    /// Rank several configs, or a grid of settings
    Compare(compare::Flags),
    /// Show why an article is in its cluster
    Explain(inspect::ExplainFlags),
    /// Show a word in its contexts, by cluster
    Search(inspect::SearchFlags),
    /// List the articles that are nearest to one, or to a text
    Similar(inspect::SimilarFlags),
    /// Print each article's terms
    Tokenize(terms::TokenizeFlags),
    /// Print the terms that the filters keep or drop
    Vocab(terms::VocabFlags),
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
    pub fn run(self, context: &Context) -> anyhow::Result<u8> {
        match self {
            Self::Eval(flags) => return eval::run(&flags, context),
            Self::Desk(command) => return desk::run(command, context),
            Self::Cluster(flags) => cluster::run(&flags, context),
            Self::Assign(flags) => assign::run(&flags, context),
            Self::Rename(flags) => edit::rename(&flags, context),
            Self::Merge(flags) => edit::merge(&flags, context),
            Self::Drop(flags) => edit::drop(&flags, context),
            Self::Stories(flags) => stories::run(&flags, context),
            Self::Similar(flags) => inspect::similar(&flags, context),
            Self::Compare(flags) => compare::run(&flags, context),
            Self::Explain(flags) => inspect::explain(&flags, context),
            Self::Search(flags) => inspect::search(&flags, context),
            Self::Tokenize(flags) => terms::tokenize(&flags, context),
            Self::Vocab(flags) => terms::vocab(&flags, context),
            Self::Table(flags) => table::run(&flags, context),
            Self::Config { name } => about::config(&name, context),
            Self::Completions { shell } => about::completions(shell),
            Self::Man { command } => about::man(command.as_deref()),
            Self::Licenses => about::licenses(context),
        }?;
        Ok(crate::SUCCESS)
    }
}

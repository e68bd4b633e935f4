//! `shiwake desk watch`

use super::number;
use crate::Context;
use crate::flags::ReadingFlags;
use anyhow::Result;
use clap::Args;
use shiwake_export::describe;
use shiwake_library::{Input, Selection, Watch, WatchEdit};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// The desk's folder
    desk: PathBuf,
    /// The watch's name. It is added if it is not there
    name: String,
    /// A query whose matches are never missed; "" for none
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    always: Option<String>,
    /// A query whose matches are never picked; "" for none
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    never: Option<String>,
    /// Words to start learning from, in place of its present ones
    #[arg(long, value_name = "A,B,…")]
    words: Option<String>,
    /// Pick every article of this story, and learn from them
    #[arg(long, value_name = "STORY", value_parser = number)]
    follow: Vec<u64>,
    /// Follow this story no longer
    #[arg(long, value_name = "STORY", value_parser = number)]
    unfollow: Vec<u64>,
    /// Past clippings to learn from: a table, a file or a folder. The desk keeps them
    #[arg(long, value_name = "PATH")]
    clippings: Vec<PathBuf>,
    /// Give it another name. Its marks stay
    #[arg(long, value_name = "NAME")]
    rename: Option<String>,
    /// Its place in the brief, from 1
    #[arg(long, value_name = "N")]
    position: Option<usize>,
    /// Take it out of desk.toml
    #[arg(long, conflicts_with_all = ["always", "never", "words", "follow", "unfollow", "clippings", "rename", "position"])]
    remove: bool,
    #[command(flatten)]
    reading: ReadingFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<String> {
    let desk = context.session.desk(&flags.desk)?;
    if flags.remove {
        desk.remove_watch(&flags.name)?;
        return Ok(format!("removed the watch {}", flags.name));
    }
    let edit = WatchEdit {
        rename: flags.rename.clone(),
        always: flags.always.clone(),
        never: flags.never.clone(),
        words: flags.words.as_deref().map(Watch::words_of),
        follow: flags.follow.clone(),
        unfollow: flags.unfollow.clone(),
        position: flags.position,
        ..WatchEdit::default()
    };
    let count_before = desk.overview()?.watches.len();
    let name = if flags.clippings.is_empty() {
        desk.set_watch(&flags.name, &edit)?.name
    } else {
        let clippings = flags.reading.apply(Input::paths(&flags.clippings), &[])?;
        let (watch, correction) = desk.set_watch_with_clippings(&flags.name, &edit, clippings)?;
        context.status.say(&describe(&correction));
        watch.name
    };
    let kind = if desk.overview()?.watches.len() > count_before { "new watch" } else { "watch" };
    let count = desk.search(&Selection::default().with_value("watch", &name), None, 0)?.total;
    Ok(format!("the {kind} {name} has {count} of the desk's articles"))
}

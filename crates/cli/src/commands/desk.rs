//! `shiwake desk`

use crate::flags::{FileFlags, OutputFlags, ReadingFlags, SelectionFlags, Written};
use crate::{Context, ERROR, SUCCESS, wording};
use anyhow::Result;
use clap::{Args, Subcommand};
use shiwake_export::{WithBodies, describe};
use shiwake_library::{Destination, Input, Selection, destination, fold};
use std::path::PathBuf;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Start a desk: a folder that keeps every article
    Init {
        /// The folder to make
        desk: PathBuf,
        /// Carry on the numbers and names of this stories file
        #[arg(long, value_name = "STORIES")]
        from: Option<PathBuf>,
    },
    /// Take in new articles, and place them in stories
    Update(Box<UpdateFlags>),
    /// List articles, oldest first
    List {
        #[command(flatten)]
        chosen: Chosen,
        /// In text, print each article's address and body too
        #[arg(long)]
        full_text: bool,
        #[command(flatten)]
        output: OutputFlags,
    },
    /// Move articles to another story, or to a new one
    Move {
        /// The desk's folder
        desk: PathBuf,
        /// The articles' numbers
        #[arg(value_name = "ARTICLE", required = true, value_parser = number)]
        articles: Vec<u64>,
        /// A story's number, or new
        #[arg(long, value_name = "STORY", value_parser = destination)]
        to: Destination,
    },
    /// Divide a story where its articles differ most
    Split {
        /// The desk's folder
        desk: PathBuf,
        /// The story's number
        #[arg(value_parser = number)]
        story: u64,
    },
    /// Move articles as a table says, by its columns article and story
    Mark {
        /// The desk's folder
        desk: PathBuf,
        /// A CSV, TSV or JSON file, or a workbook
        file: PathBuf,
        #[command(flatten)]
        reading: FileFlags,
    },
    /// Take back the last rename, merge, move, split or mark
    Undo {
        /// The desk's folder
        desk: PathBuf,
    },
    /// Delete articles for good. With the same flags, list shows which
    Remove(Chosen),
}

#[derive(Debug, Args)]
pub struct UpdateFlags {
    /// The desk's folder
    desk: PathBuf,
    /// Folders, files, globs, feeds' URLs, or - [default: the sources in desk.toml]
    #[arg(value_name = "PATH|URL")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    output: OutputFlags,
}

/// Some of a desk's articles.
#[derive(Debug, Args)]
pub struct Chosen {
    /// The desk's folder
    desk: PathBuf,
    /// Only the articles of this story
    #[arg(long, value_name = "NUMBER", value_parser = number, help_heading = "Selection")]
    story: Vec<u64>,
    /// Only the articles of these numbers
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = number, help_heading = "Selection")]
    article: Vec<u64>,
    #[command(flatten)]
    selection: SelectionFlags,
}

fn number(text: &str) -> Result<u64, std::num::ParseIntError> {
    fold(text).parse()
}

impl Chosen {
    fn selection(&self) -> Result<Selection> {
        let stories = self.story.iter().map(|number| ("story", number));
        let numbers = stories.chain(self.article.iter().map(|number| ("article", number)));
        Ok(numbers.fold(self.selection.selection()?, |selection, (column, number)| {
            selection.with_value(column, &number.to_string())
        }))
    }
}

pub fn run(command: Command, context: &Context) -> Result<u8> {
    let session = &context.session;
    let said = match command {
        Command::Update(flags) => return update(&flags, context),
        Command::List { chosen, full_text, output } => {
            let (desk, selection) = (session.desk(&chosen.desk)?, chosen.selection()?);
            let (files, list) = (Written::new(&output).open(&[], context)?, desk.list(selection)?);
            if full_text { files.write(&WithBodies(&list)) } else { files.write(&list) }?;
            return Ok(SUCCESS);
        }
        Command::Init { desk, from } => {
            let settings = session.init_desk(&desk, from.as_deref())?.path().join("desk.toml");
            format!("started the desk; list your sources in {}", settings.display())
        }
        Command::Move { desk, articles, to } => {
            // Articles that are named together stay together, whatever stories they come from.
            let to =
                if let Destination::New(_) = to { Destination::New("one".to_owned()) } else { to };
            let moves: Vec<_> = articles.into_iter().map(|article| (article, to.clone())).collect();
            describe(&session.desk(desk)?.move_articles(&moves)?)
        }
        Command::Split { desk, story } => describe(&session.desk(desk)?.split(story)?),
        Command::Mark { desk, file, reading } => {
            describe(&session.desk(desk)?.mark(&file, &reading.options(Vec::new()))?)
        }
        Command::Undo { desk } => format!("took back: {}", describe(&session.desk(desk)?.undo()?)),
        Command::Remove(chosen) => {
            let count = session.desk(&chosen.desk)?.remove(&chosen.selection()?)?;
            format!("removed {count} article{} for good", if count == 1 { "" } else { "s" })
        }
    };
    context.status.say(&said);
    Ok(SUCCESS)
}

fn update(flags: &UpdateFlags, context: &Context) -> Result<u8> {
    let desk = context.session.desk(&flags.desk)?;
    let files = Written::new(&flags.output).open(&desk.config()?.files(), context)?;
    let update = desk.update(flags.reading.apply(Input::paths(&flags.sources), &files.paths)?)?;
    let written = files.write(&update);
    for failure in &update.failed {
        context.status.warn(&format!("error: {}", wording::with_flags(&failure.message)));
    }
    if update.failed.is_empty() { written.map(|()| SUCCESS) } else { Ok(ERROR) }
}

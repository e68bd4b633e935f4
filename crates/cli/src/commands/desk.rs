//! `shiwake desk`

mod brief;
mod watch;

use crate::flags::{FileFlags, OutputFlags, ReadingFlags, SelectionFlags, Written};
use crate::{Context, ERROR, SUCCESS, wording};
use anyhow::{Context as _, Result};
use clap::{Args, Subcommand};
use shiwake_export::{Export, Format, Lang, Output, WithBodies, describe};
use shiwake_library::{Destination, Input, Mark, Selection, Session, destination, whole_number};
use shiwake_serve::Server;
use std::io::Write;
use std::path::{Path, PathBuf};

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
    /// Write what has arrived since the last brief that was sent, by watch and story
    Brief(brief::Flags),
    /// Open the desk in a browser: prints the address, and runs until it is stopped
    Serve {
        /// The desk's folder
        desk: PathBuf,
        /// The port on this machine [default: any that is free]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        /// The language of the pages [default: the browser's]
        #[arg(long, value_parser = |tag: &str| Lang::named(tag).ok_or("give ja or en"))]
        lang: Option<Lang>,
    },
    /// Add, change or remove a watch in desk.toml
    Watch(Box<watch::Flags>),
    /// Show each watch's picks and marks by week, and its precision and recall
    Watches {
        /// The desk's folder
        desk: PathBuf,
        #[command(flatten)]
        output: OutputFlags,
    },
    /// Show when each source last worked, or change the sources in desk.toml
    Sources {
        /// The desk's folder
        desk: PathBuf,
        /// A feed's URL, or a path from the desk's folder
        #[arg(long, value_name = "PATH|URL")]
        add: Vec<String>,
        /// A source as it is listed
        #[arg(long, value_name = "PATH|URL")]
        remove: Vec<String>,
    },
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
    /// Say which articles belong to a watch, or read such corrections from a table
    Mark(MarkFlags),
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

#[derive(Debug, Args)]
pub struct MarkFlags {
    /// The desk's folder
    desk: PathBuf,
    /// A brief's workbook, or a table with the columns article, watch and mark, or article and story
    #[arg(required_unless_present_any = ["watch", "marks"], conflicts_with = "watch")]
    file: Option<PathBuf>,
    /// The watch that the marks below are for
    #[arg(long, value_name = "NAME", requires = "marks")]
    watch: Option<String>,
    #[command(flatten)]
    marks: Marks,
    #[command(flatten)]
    reading: FileFlags,
}

#[derive(Debug, Args)]
#[group(id = "marks", requires = "watch")]
struct Marks {
    /// The articles that belong to it
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = number)]
    yes: Vec<u64>,
    /// The articles that do not
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = number)]
    no: Vec<u64>,
    /// The articles to take your mark off
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = number)]
    clear: Vec<u64>,
}

/// Some of a desk's articles.
#[derive(Debug, Args)]
pub struct Chosen {
    /// The desk's folder
    desk: PathBuf,
    /// Only the articles of this watch
    #[arg(long, value_name = "NAME", help_heading = "Selection")]
    watch: Vec<String>,
    /// Only the articles of this story
    #[arg(long, value_name = "NUMBER", value_parser = number, help_heading = "Selection")]
    story: Vec<u64>,
    /// Only the articles of these numbers
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', value_parser = number, help_heading = "Selection")]
    article: Vec<u64>,
    #[command(flatten)]
    selection: SelectionFlags,
}

fn number(text: &str) -> Result<u64, &'static str> {
    whole_number(text).ok_or("give a number; between several, put a comma")
}

impl Chosen {
    fn selection(&self) -> Result<Selection> {
        let stories = self.story.iter().map(|number| ("story", number));
        let numbers = stories.chain(self.article.iter().map(|number| ("article", number)));
        let watches = self
            .watch
            .iter()
            .fold(self.selection.selection()?, |all, name| all.with_value("watch", name));
        Ok(numbers.fold(watches, |selection, (column, number)| {
            selection.with_value(column, &number.to_string())
        }))
    }
}

pub fn run(command: Command, context: &Context) -> Result<u8> {
    let session = &context.session;
    let said = match command {
        Command::Update(flags) => return update(&flags, context),
        Command::Brief(flags) => return brief::run(&flags, context),
        Command::Serve { desk, port, lang } => {
            return serve(&desk, port.unwrap_or(0), lang, context);
        }
        Command::Watch(flags) => watch::run(&flags, context)?,
        Command::Watches { desk, output } => {
            let desk = session.desk(desk)?;
            Written::new(&output).open(&[], context)?.write(&desk.report_on_watches()?)?;
            return Ok(SUCCESS);
        }
        Command::Sources { desk, add, remove } => {
            let desk = session.desk(desk)?;
            if add.len() + remove.len() > 0 {
                desk.edit_sources(&add, &remove)?;
            }
            desk.overview()?.sources.write(Output::stdout(Format::Text)?)?;
            return Ok(SUCCESS);
        }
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
            describe(&session.desk(desk)?.move_together(&articles, to)?)
        }
        Command::Split { desk, story } => describe(&session.desk(desk)?.split(story)?),
        Command::Mark(flags) => mark(flags, context)?,
        Command::Undo { desk } => {
            format!("took back: {}", describe(&session.desk(desk)?.undo(None)?))
        }
        Command::Remove(chosen) => {
            let count = session.desk(&chosen.desk)?.remove(&chosen.selection()?)?;
            format!("removed {count} article{} for good", if count == 1 { "" } else { "s" })
        }
    };
    context.status.say(&said);
    Ok(SUCCESS)
}

fn mark(
    MarkFlags { desk, file, watch, marks, reading }: MarkFlags,
    context: &Context,
) -> Result<String> {
    let desk = context.session.desk(desk)?;
    let Some(watch) = watch else {
        return Ok(describe(&desk.mark(Input::paths(file).with(reading.options(Vec::new())))?));
    };
    let mut given = Vec::new();
    for (articles, belongs) in
        [(marks.yes, Some(true)), (marks.no, Some(false)), (marks.clear, None)]
    {
        given.extend(articles.into_iter().map(|article| Mark {
            article,
            watch: watch.clone(),
            belongs,
        }));
    }
    Ok(describe(&desk.correct(&[], &given)?))
}

fn serve(desk: &Path, port: u16, lang: Option<Lang>, context: &Context) -> Result<u8> {
    // A desk that cannot be used is found now, and a watch that has changed is applied.
    context.session.desk(desk)?.overview()?;
    context.status.clear();
    let desk = Session::default().with_threads(rayon::current_num_threads()).desk(desk)?;
    let server =
        Server::bind(desk, port, lang).with_context(|| format!("cannot listen on port {port}"))?;
    writeln!(std::io::stdout(), "{}", server.address())?;
    context.status.say("open that address in a browser; Ctrl-C stops the server");
    Ok(server.run().map(|()| SUCCESS)?)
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

//! `shiwake stories`

use crate::Context;
use crate::flags::{InputFlags, ListingFlags, OutputFlags, Written, key_and_value};
use anyhow::Result;
use clap::Args;
use shiwake_library::{Config, Error, Model, Settings, Stored, StoryFile, StoryOptions};
use std::io::ErrorKind;
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// Write the stories, for --continue to carry on
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Carry these stories on. If it is also the file to save and is not there yet, it is started
    #[arg(long = "continue", value_name = "FILE")]
    previous: Option<PathBuf>,
    /// A model that gives each story its category
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// From -1 to 1: higher makes smaller, stricter stories [default: 0]
    #[arg(long, value_name = "X", allow_hyphen_values = true, help_heading = "Settings")]
    tightness: Option<String>,
    /// A config file, or a preset
    #[arg(long, value_name = "FILE", help_heading = "Settings")]
    config: Option<PathBuf>,
    /// Set one config key, as in tokenizer.stop_words=[速報]
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value, help_heading = "Settings")]
    set: Vec<(String, String)>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    listing: ListingFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let config = flags
        .config
        .as_deref()
        .map(|name| Config::named(name, context.built_in.presets))
        .transpose()?;
    let tightness =
        flags.tightness.iter().map(|value| ("stories.tightness".to_owned(), value.clone()));
    let settings = Settings { config, set: flags.set.iter().cloned().chain(tightness).collect() };
    let model = flags.model.as_ref().map(Model::load).transpose()?;
    let written = Written::new(&flags.output).with_listing(&flags.listing);
    let files = written
        .storing(Stored::Stories, &flags.save, &flags.previous)
        .open(&settings.files(), context)?;
    let (input, options) =
        (flags.input.input(&files.paths)?, StoryOptions { settings, previous: None, model });
    let Some(save) = &flags.save else {
        let previous = flags.previous.as_ref().map(StoryFile::load).transpose()?;
        return files.write_with_report(
            &context.session.stories(input, StoryOptions { previous, ..options })?,
        );
    };
    let stored = (flags.previous.as_deref(), save.as_path());
    Ok(context.session.stories_saved(input, options, stored, |stories| {
        match files.deliver(stories) {
            // A reader such as `head` has had all that it wanted.
            Err(Error::Output(cause)) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
            delivered => delivered,
        }
    })?)
}

//! Where articles come from.

use crate::collection::Collection;
use crate::desk::{Shelf, folder_of};
use crate::{Article, Config, Error, Format, Note, ReadOptions, Selection, Session, Settings};
use shiwake_corpus::{Corpus, Fields, Place};
use std::path::{Path, PathBuf};

/// Files or memory, and how to read them.
#[derive(Debug)]
pub struct Input {
    origin: Origin,
    pub(crate) options: ReadOptions,
    pub(crate) selection: Selection,
}

#[derive(Debug)]
enum Origin {
    Paths(Vec<PathBuf>),
    Articles(Vec<Article>),
    Bytes(String, Vec<u8>, Format),
}

impl Input {
    fn of(origin: Origin) -> Self {
        Self { origin, options: ReadOptions::default(), selection: Selection::default() }
    }

    /// Folders, files, desks, glob patterns or pipes; `-` is standard input.
    pub fn paths(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self::of(Origin::Paths(paths.into_iter().map(Into::into).collect()))
    }

    /// Texts, whose ids count from 0.
    pub fn texts(texts: &[impl AsRef<str>]) -> Self {
        Self::articles(
            (0u64..).zip(texts).map(|(id, text)| Article::from_text(id, text.as_ref())).collect(),
        )
    }

    /// Articles that are already in memory.
    pub fn articles(articles: Vec<Article>) -> Self {
        Self::of(Origin::Articles(articles))
    }

    /// The bytes of a file. `name` stands for it in messages.
    pub fn bytes(name: &str, bytes: Vec<u8>, format: Format) -> Self {
        Self::of(Origin::Bytes(name.to_owned(), bytes, format))
    }

    /// Reads it with these options.
    pub fn with(self, options: ReadOptions) -> Self {
        Self { options, ..self }
    }

    /// Takes only the articles that `selection` matches.
    pub fn select(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// These settings, starting from the config of the desk that it is if they name none.
    ///
    /// # Errors
    /// If that desk's `desk.toml` is wrong.
    pub fn settings(&self, settings: &Settings) -> Result<Settings, Error> {
        let desk = self.desks().next().filter(|_| settings.config.is_none());
        let config = desk.map(Shelf::config).transpose()?.or_else(|| settings.config.clone());
        Ok(Settings { config, set: settings.set.clone() })
    }

    pub(crate) fn given_paths(&self) -> Option<&Vec<PathBuf>> {
        if let Origin::Paths(paths) = &self.origin { Some(paths) } else { None }
    }

    /// The folders of the desks among its paths.
    pub(crate) fn desks(&self) -> impl Iterator<Item = &Path> {
        self.given_paths().into_iter().flatten().filter_map(|path| folder_of(path))
    }

    /// Its name, and the rows of the one table that it is, under any of these `headers`.
    pub(crate) fn named_rows(
        self,
        headers: &[&[&str]],
    ) -> Result<(String, Vec<(Place, Fields)>), Error> {
        let (name, bytes) = match self.origin {
            Origin::Paths(mut paths) if paths.len() == 1 => (paths.remove(0), None),
            Origin::Bytes(name, bytes, format) => (name.into(), Some((bytes, format))),
            _ => return Err(Error::Request("a table is one file; name it".to_owned())),
        };
        Ok((
            crate::path_text(&name),
            shiwake_corpus::read_rows(&name, bytes, headers, &self.options)?,
        ))
    }

    /// `other`, read and selected as this is.
    pub(crate) fn applied_to(&self, other: Self) -> Self {
        other.with(self.options.clone()).select(self.selection.clone())
    }

    /// Whether any of it comes through a pipe, and so may never end.
    pub fn is_piped(&self) -> bool {
        let is_pipe = |path: &PathBuf| {
            path.as_os_str() == "-"
                || path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
        };
        matches!(&self.origin, Origin::Paths(paths) if paths.iter().any(is_pipe))
    }

    /// Keeps these columns from being taken for the text.
    pub(crate) fn reserving<'n>(mut self, names: impl IntoIterator<Item = &'n String>) -> Self {
        self.options.label_columns.extend(names.into_iter().cloned());
        self
    }

    /// Refuses a file that is being written. A call that hands over its rows has no result to check.
    pub(crate) fn sparing_open_outputs(mut self) -> Self {
        self.options.outputs.extend(shiwake_files::files_being_written());
        self
    }

    /// Reads it in the zone of `config`, unless its options name one.
    pub(crate) fn under(mut self, config: &Config) -> Self {
        self.options.zone.get_or_insert_with(|| config.reading.zone.clone());
        self
    }

    /// For any number of passes. No article at all is an error.
    pub(crate) fn open(self) -> Result<Collection, Error> {
        let needs_articles = !self.selection.is_all() || self.desks().next().is_some();
        Ok(Collection { needs_articles, ..self.collect(true)?.spooled()? })
    }

    /// For one pass that does not wait for the end of a pipe. It may be empty.
    pub(crate) fn stream(self) -> Result<Collection, Error> {
        self.collect(false)
    }

    fn collect(self, needs_files: bool) -> Result<Collection, Error> {
        let desks = self.desks().map(|desk| Shelf::open(desk, &self.selection));
        let desks = desks.collect::<Result<Vec<_>, _>>()?;
        let paths = self.given_paths().cloned().unwrap_or_default();
        let files = match self.origin {
            Origin::Paths(mut paths) => {
                paths.retain(|path| folder_of(path).is_none());
                let read =
                    if needs_files && desks.is_empty() { Corpus::open } else { Corpus::stream };
                read(&paths, self.options)?
            }
            Origin::Articles(mut articles) => {
                if let Some(zone) = &self.options.zone {
                    articles.iter_mut().for_each(|article| article.move_to(zone));
                }
                Corpus::from_articles(articles)
            }
            Origin::Bytes(name, bytes, format) => {
                Corpus::from_bytes(&name, bytes, format, self.options)
            }
        };
        Ok(Collection { desks, paths, selection: self.selection, is_stream: true, ..files.into() })
    }
}

impl Session {
    /// Tells how a corpus was read, once a pass has ended.
    pub(crate) fn note_reading(&self, corpus: &Collection) {
        if corpus.has_no_match() {
            self.note(Note::NothingSelected);
        }
        let (bad, other): (Vec<_>, Vec<_>) =
            corpus.skipped().into_iter().partition(|skipped| skipped.bad);
        bad.into_iter().for_each(|skipped| self.note(Note::LeftOut(skipped.reason)));
        if !other.is_empty() {
            self.note(Note::Skipped(other));
        }
        corpus.files.notes().into_iter().for_each(|note| self.note(Note::Reading(note)));
    }

    pub(crate) fn note_unmatched(&self, unmatched: &[(&'static str, String)]) {
        for entries in unmatched.chunk_by(|a, b| a.0 == b.0) {
            self.note(Note::Unmatched {
                key: entries[0].0,
                words: entries.iter().map(|(_, word)| word.clone()).collect(),
            });
        }
    }
}

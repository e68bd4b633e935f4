//! Where articles come from.

use crate::{Article, Config, Error, Format, Note, ReadOptions, Session};
use shiwake_corpus::Corpus;
use std::path::PathBuf;

/// Files or memory, and how to read them.
#[derive(Debug)]
pub struct Input {
    origin: Origin,
    pub(crate) options: ReadOptions,
}

#[derive(Debug)]
enum Origin {
    Paths(Vec<PathBuf>),
    Articles(Vec<Article>),
    Bytes(String, Vec<u8>, Format),
}

impl Input {
    /// Folders, files, glob patterns or pipes; `-` is standard input.
    pub fn paths(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            origin: Origin::Paths(paths.into_iter().map(Into::into).collect()),
            options: ReadOptions::default(),
        }
    }

    /// Texts, whose ids count from 0.
    pub fn texts(texts: &[impl AsRef<str>]) -> Self {
        Self::articles(
            (0u64..).zip(texts).map(|(id, text)| Article::from_text(id, text.as_ref())).collect(),
        )
    }

    /// Articles that are already in memory.
    pub fn articles(articles: Vec<Article>) -> Self {
        Self { origin: Origin::Articles(articles), options: ReadOptions::default() }
    }

    /// The bytes of a file. `name` stands for it in messages.
    pub fn bytes(name: &str, bytes: Vec<u8>, format: Format) -> Self {
        Self {
            origin: Origin::Bytes(name.to_owned(), bytes, format),
            options: ReadOptions::default(),
        }
    }

    /// Reads it with these options.
    pub fn with(self, options: ReadOptions) -> Self {
        Self { options, ..self }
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
    pub(crate) fn open(self) -> Result<Corpus, Error> {
        match self.origin {
            Origin::Paths(paths) => Ok(Corpus::open(&paths, self.options)?),
            _ => self.stream(),
        }
    }

    /// For one pass that does not wait for the end of a pipe. It may be empty.
    pub(crate) fn stream(self) -> Result<Corpus, Error> {
        Ok(match self.origin {
            Origin::Paths(paths) => Corpus::stream(&paths, self.options)?,
            Origin::Articles(mut articles) => {
                if let Some(zone) = &self.options.zone {
                    articles.iter_mut().for_each(|article| article.move_to(zone));
                }
                Corpus::from_articles(articles)
            }
            Origin::Bytes(name, bytes, format) => {
                Corpus::from_bytes(&name, bytes, format, self.options)
            }
        })
    }
}

impl Session {
    /// Tells how a corpus was read, once a pass has ended.
    pub(crate) fn note_reading(&self, corpus: &Corpus) {
        let (bad, other): (Vec<_>, Vec<_>) =
            corpus.skipped().into_iter().partition(|skipped| skipped.bad);
        bad.into_iter().for_each(|skipped| self.note(Note::LeftOut(skipped.reason)));
        if !other.is_empty() {
            self.note(Note::Skipped(other));
        }
        corpus.notes().into_iter().for_each(|note| self.note(Note::Reading(note)));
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

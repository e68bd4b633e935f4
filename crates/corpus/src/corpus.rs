//! The articles under a list of paths.

mod batches;
mod json;
mod reader;
mod rows;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Article, Error, ReadOptions, Skipped, input::Input, listing::Listing};
pub use batches::Batches;

/// A list of files and pipes, and the way to read them.
pub struct Corpus {
    listing: Listing,
    options: ReadOptions,
    /// What the furthest pass has left out.
    left_out: Mutex<Vec<Skipped>>,
    /// Whether holding no article is an error, as it is not for a feed.
    needs_articles: bool,
}

impl Corpus {
    /// Lists the files, for any number of passes. Pipes are copied to an anonymous temporary file.
    ///
    /// A path is a file, a folder, a pipe, `-` for standard input, or else a glob pattern.
    ///
    /// # Errors
    ///
    /// If a path is missing or unreadable, a folder has no article, or an output is also an input.
    pub fn open(paths: &[PathBuf], options: ReadOptions) -> Result<Self, Error> {
        let mut corpus = Self::stream(paths, options)?;
        corpus.listing.inputs.iter_mut().try_for_each(Input::spool)?;
        corpus.needs_articles = true;
        Ok(corpus)
    }

    /// Lists the files, for one pass that hands over a pipe's records as they arrive.
    ///
    /// Plain text on a pipe is one article per line, and an empty feed is no error.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn stream(paths: &[PathBuf], options: ReadOptions) -> Result<Self, Error> {
        let listing = Listing::new(paths, &options)?;
        Ok(Self { listing, options, left_out: Mutex::default(), needs_articles: false })
    }

    /// Starts a pass over the articles, in input order.
    pub fn batches(&self) -> Batches<'_> {
        Batches::new(self)
    }

    /// What was not read. The list is complete once a pass has ended.
    pub fn skipped(&self) -> Vec<Skipped> {
        self.listing.skipped.iter().chain(self.left_out().iter()).cloned().collect()
    }

    fn left_out(&self) -> MutexGuard<'_, Vec<Skipped>> {
        self.left_out.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Corpus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Corpus").field("inputs", &self.listing.inputs.len()).finish_non_exhaustive()
    }
}

/// What one file, line or row turned out to be.
enum Outcome {
    Article(Article),
    Bad(Error),
    /// With the reason.
    NotAnArticle(String),
}

impl From<Result<Article, Error>> for Outcome {
    fn from(result: Result<Article, Error>) -> Self {
        result.map_or_else(Self::Bad, Self::Article)
    }
}

/// What is left of a batch's size. Larger batches feed more threads and take more memory.
#[derive(Clone, Copy)]
struct Room {
    articles: usize,
    bytes: usize,
}

impl Room {
    const BATCH: Self = Self { articles: 4096, bytes: 16 << 20 };

    fn take(&mut self, bytes: usize) {
        self.articles = self.articles.saturating_sub(1);
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    fn is_left(self) -> bool {
        self.articles > 0 && self.bytes > 0
    }
}

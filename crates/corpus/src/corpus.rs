//! The articles under a list of paths, or in memory.

mod batches;
mod collection;
mod documents;
mod feed;
mod json;
mod named_rows;
mod outcome;
mod reader;
mod rows;
mod whole;

pub use collection::Separator;
pub use named_rows::read_rows;

use crate::listing::Listing;
use crate::{Article, Error, Format, Note, ReadOptions, Skipped, input::Input};
use batches::{Batches, Findings};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// Articles that can be gone through, in order.
pub struct Corpus {
    listing: Listing,
    held: Vec<Article>,
    options: ReadOptions,
    /// What the furthest pass has found.
    findings: Mutex<Findings>,
    /// Whether holding no article is an error, as it is not for a feed.
    needs_articles: bool,
}

impl Corpus {
    /// Lists the files, for any number of passes. Pipes are copied to an anonymous temporary file.
    ///
    /// A path is a file, a folder, a pipe, `-` for standard input, or else a glob pattern.
    ///
    /// # Errors
    /// If a path is missing or unreadable, a folder has no article, or an output is also an input.
    pub fn open(paths: &[PathBuf], options: ReadOptions) -> Result<Self, Error> {
        Ok(Self { needs_articles: true, ..Self::stream(paths, options)?.spooled()? })
    }

    /// Lists the files, for one pass that hands over a pipe's records as they arrive. An empty
    /// feed is no error.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn stream(paths: &[PathBuf], options: ReadOptions) -> Result<Self, Error> {
        let listing = Listing::new(paths, &options)?;
        Ok(Self { listing, options, ..Self::from_articles(Vec::new()) })
    }

    /// The same articles, for any number of passes.
    ///
    /// # Errors
    /// If a pipe cannot be copied.
    pub fn spooled(mut self) -> Result<Self, Error> {
        self.listing.inputs.iter_mut().try_for_each(Input::spool)?;
        Ok(self)
    }

    /// Articles in memory.
    pub fn from_articles(held: Vec<Article>) -> Self {
        let (listing, options, findings) = Default::default();
        Self { listing, held, options, findings, needs_articles: false }
    }

    /// The bytes of a file, in memory. `name` stands for it in messages.
    pub fn from_bytes(name: &str, bytes: Vec<u8>, format: Format, options: ReadOptions) -> Self {
        let listing = Listing::of_one(Input::memory(name, bytes, format));
        Self { listing, options, ..Self::from_articles(Vec::new()) }
    }

    /// The paths that it was given.
    pub fn paths(&self) -> &[PathBuf] {
        &self.listing.paths
    }

    /// Checks that writing to `output` would replace none of its articles.
    ///
    /// # Errors
    /// If it would.
    pub fn check_output(&self, output: &std::path::Path) -> Result<(), Error> {
        self.listing.protect(output)
    }

    /// Starts a pass over the articles, in order and in batches that are never empty. An error
    /// comes after the articles that precede it, and ends the pass.
    pub fn batches(&self) -> impl Iterator<Item = Result<Vec<Article>, Error>> + Send + '_ {
        let held = self.held.chunks(outcome::Room::BATCH.articles).map(|batch| Ok(batch.to_vec()));
        held.chain(Batches::new(
            &self.listing.inputs,
            &self.options,
            &self.findings,
            self.needs_articles,
        ))
    }

    /// What was not read. The list is complete once a pass has ended.
    pub fn skipped(&self) -> Vec<Skipped> {
        let findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
        self.listing.skipped.iter().chain(&findings.left_out).cloned().collect()
    }

    /// How the rest was read. The list is complete once a pass has ended.
    pub fn notes(&self) -> Vec<Note> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner).notes.clone()
    }
}

impl std::fmt::Debug for Corpus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Corpus").field("paths", &self.paths()).finish_non_exhaustive()
    }
}

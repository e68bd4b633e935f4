//! What the readers hand over, and how much at a time.

use crate::{Article, Error, Note};

/// Fewer records than this are not worth a thread.
pub(super) const MIN_RECORDS_PER_THREAD: usize = 32;
/// Columns are judged by this many rows.
pub(super) const PREVIEW_ROWS: usize = 200;

/// What one file, line or row turned out to be.
pub(super) enum Outcome {
    Article(Article),
    Bad(Error),
    /// With the reason.
    NotAnArticle(String),
    Note(Note),
}

impl Outcome {
    pub fn size(&self) -> usize {
        if let Self::Article(article) = self { article.size() } else { 0 }
    }
}

impl From<Result<Article, Error>> for Outcome {
    fn from(result: Result<Article, Error>) -> Self {
        result.map_or_else(Self::Bad, Self::Article)
    }
}

/// What is left of a batch's size. Larger batches feed more threads and take more memory.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub articles: usize,
    pub bytes: usize,
}

impl Room {
    pub const BATCH: Self = Self { articles: 4096, bytes: 16 << 20 };

    pub fn take(&mut self, bytes: usize) {
        self.articles = self.articles.saturating_sub(1);
        self.bytes = self.bytes.saturating_sub(bytes);
    }

    pub fn is_left(self) -> bool {
        self.articles > 0 && self.bytes > 0
    }
}

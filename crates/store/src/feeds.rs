//! What a desk remembers of its sources.

use crate::Store;
use shiwake_model::Error;

/// What a server said of the copy that it last sent, so that it need not send it again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Validators {
    /// Its `ETag`.
    pub etag: Option<String>,
    /// Its `Last-Modified`.
    pub last_modified: Option<String>,
}

impl Store {
    /// Those of a feed; none if it has never been fetched.
    pub fn validators(&self, url: &str) -> Result<Validators, Error> {
        let query = "SELECT etag, last_modified FROM feeds WHERE url = ?";
        let read =
            |row: &rusqlite::Row| Ok(Validators { etag: row.get(0)?, last_modified: row.get(1)? });
        Ok(self.one(query, [url], read)?.unwrap_or_default())
    }

    /// When a source last worked, and what went wrong if it has failed since.
    pub fn health(&self, source: &str) -> Result<(Option<String>, Option<String>), Error> {
        let query = "SELECT (SELECT last_worked FROM feeds WHERE url = ?1),
            (SELECT message FROM failures WHERE source = ?1)";
        Ok(self.one(query, [source], |row| Ok((row.get(0)?, row.get(1)?)))?.unwrap_or_default())
    }

    /// Records that a source could not be read.
    pub fn source_failed(&self, source: &str, message: &str) -> Result<(), Error> {
        self.execute("REPLACE INTO failures VALUES (?, ?)", (source, message)).map(drop)
    }

    /// Records that a source was read at the instant `at`.
    pub fn source_worked(
        &self,
        url: &str,
        validators: &Validators,
        at: jiff::Timestamp,
    ) -> Result<(), Error> {
        let values = (url, &validators.etag, &validators.last_modified, format!("{at:.0}"));
        self.execute("REPLACE INTO feeds VALUES (?, ?, ?, ?)", values)?;
        self.execute("DELETE FROM failures WHERE source = ?", [url]).map(drop)
    }
}

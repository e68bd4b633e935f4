//! What a desk remembers of the feeds that it fetches.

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

    /// Records that a feed was fetched and read at the instant `at`.
    pub fn feed_worked(
        &self,
        url: &str,
        validators: &Validators,
        at: jiff::Timestamp,
    ) -> Result<(), Error> {
        let values = (url, &validators.etag, &validators.last_modified, format!("{at:.0}"));
        self.execute("REPLACE INTO feeds VALUES (?, ?, ?, ?)", values).map(drop)
    }
}

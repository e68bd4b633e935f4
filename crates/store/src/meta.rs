//! The few values that a store has one of.

use crate::Store;
use crate::columns::hashes_from_bytes;
use rusqlite::ToSql;
use rusqlite::types::FromSql;
use shiwake_model::Error;

/// How far a store has counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counters {
    /// The lowest number that no article has had.
    pub next_article: u64,
    /// The same for stories.
    pub next_story: u64,
    /// The number of runs that changed it.
    pub runs: u32,
    /// A hash of the latest such run's articles.
    pub latest_job: u64,
}

impl Default for Counters {
    fn default() -> Self {
        Self { next_article: 1, next_story: 0, runs: 0, latest_job: 0 }
    }
}

impl Store {
    fn meta<T: FromSql>(&self, key: &str) -> Result<Option<T>, Error> {
        self.one("SELECT value FROM meta WHERE key = ?", [key], |row| row.get(0))
    }

    pub(crate) fn set_meta(&self, key: &str, value: impl ToSql) -> Result<(), Error> {
        self.execute("REPLACE INTO meta VALUES (?, ?)", (key, value)).map(drop)
    }

    /// How far it has counted.
    pub fn counters(&self) -> Result<Counters, Error> {
        let first = Counters::default();
        Ok(Counters {
            next_article: self.meta("next_article")?.unwrap_or(first.next_article),
            next_story: self.meta("next_story")?.unwrap_or(first.next_story),
            runs: self.meta("runs")?.unwrap_or(first.runs),
            latest_job: self.meta("latest_job")?.map_or(first.latest_job, i64::cast_unsigned),
        })
    }

    pub(crate) fn set_counters(&self, counters: &Counters) -> Result<(), Error> {
        self.set_meta("next_article", counters.next_article)?;
        self.set_meta("next_story", counters.next_story)?;
        self.set_meta("runs", counters.runs)?;
        self.set_meta("latest_job", counters.latest_job.cast_signed())
    }

    /// The settings of its latest run, as TOML.
    pub fn settings(&self) -> Result<String, Error> {
        Ok(self.meta("settings")?.unwrap_or_default())
    }

    /// If it began as a stories file of version 1, the hashes of the outlets that that knew, sorted.
    pub fn outlets_of_version_1(&self) -> Result<Option<Box<[u32]>>, Error> {
        Ok(self.meta::<Vec<u8>>("version_1_outlets")?.map(|bytes| hashes_from_bytes(&bytes)))
    }
}

//! Opening a store, and its transactions.

use crate::version_1;
use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, Params, Row};
use shiwake_files::{AtomicFile, Stored};
use shiwake_model::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A reader waits this long for a writer, which a first import of millions of articles can be.
const PATIENCE: Duration = Duration::from_secs(3600);
/// How often a writer that waits for another looks whether it should give up.
const POLL: Duration = Duration::from_millis(200);
/// Up to this size all of a file is checked when it is opened, and beyond it each page that is used.
const MAX_CHECKED_BYTES: u64 = 16 << 20;
const CACHE_KILOBYTES: i64 = 16 << 10;

/// What a transaction may do.
#[derive(Clone, Copy)]
pub enum Access<'a> {
    /// It sees one state throughout.
    Read,
    /// It waits for other writers, for as long as this call does not fail.
    Write(&'a dyn Fn() -> Result<(), Error>),
}

/// An open desk or stories file, on disk or in memory.
#[derive(Debug)]
pub struct Store {
    connection: Connection,
    /// What messages call it.
    path: PathBuf,
    kind: Stored,
}

fn newest_version(kind: Stored) -> u32 {
    if kind == Stored::Desk { 1 } else { 2 }
}

impl Store {
    fn connected(
        connection: rusqlite::Result<Connection>,
        path: &Path,
        kind: Stored,
    ) -> Result<Self, Error> {
        let connection = connection.map_err(|cause| worded(cause, path, kind))?;
        connection.set_prepared_statement_cache_capacity(64);
        Ok(Self { connection, path: path.to_owned(), kind })
    }

    /// An empty one in memory.
    pub fn new(kind: Stored) -> Result<Self, Error> {
        let store = Self::connected(Connection::open_in_memory(), Path::new("memory"), kind)?;
        store.configure()?;
        store.sql(|connection| connection.execute_batch(include_str!("schema.sql")))?;
        store.mark_as(kind)
    }

    /// Opens a file in place. A stories file of version 1 is brought into memory, and left as it is.
    ///
    /// On Unix, closing any handle on a file drops every lock that the process has on it, those of
    /// other threads too. So only SQLite may open a store, even just to see what kind it is.
    pub fn open(path: &Path, kind: Stored) -> Result<Self, Error> {
        if !path.is_file() {
            return Self::from_bytes(&kind.read(path)?, path);
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        // A relative path could be taken for one of SQLite's special names.
        let whole = std::path::absolute(path).map_err(shiwake_files::Error::at(path))?;
        let identified = Connection::open_with_flags(whole, flags).and_then(|connection| {
            connection.busy_timeout(PATIENCE)?;
            let id: i64 =
                connection.pragma_query_value(None, "application_id", |row| row.get(0))?;
            Ok((connection, Stored::of_application(id as u32)))
        });
        let store = match identified {
            Ok((connection, Some(found))) if found == kind => {
                Self::connected(Ok(connection), path, kind)?
            }
            Ok((_, Some(found))) => {
                return Err(Error::Model { path: path.to_owned(), cause: kind.not_a(found) });
            }
            Err(cause) if Stored::is_database(path) => return Err(worded(cause, path, kind)),
            _ => return Self::from_bytes(&kind.read(path)?, path),
        };
        store.check(path.metadata().map_or(0, |file| file.len()))?;
        store.with_own_tables()
    }

    /// A stories file in memory, from bytes of any version. `name` stands for it in messages.
    pub fn from_bytes(bytes: &[u8], name: &Path) -> Result<Self, Error> {
        let refused = |cause| Error::Model { path: name.to_owned(), cause };
        Stored::Stories.check_kind(bytes).map_err(refused)?;
        if !Stored::opens_database(bytes) {
            let store = version_1::migrate(version_1::read(bytes).map_err(refused)?)?;
            return Ok(Self { path: name.to_owned(), ..store });
        }
        let mut store = Self::connected(Connection::open_in_memory(), name, Stored::Stories)?;
        let copied = store.connection.deserialize_read_exact(MAIN_DB, bytes, bytes.len(), false);
        copied.map_err(|cause| worded(cause, name, store.kind))?;
        store.check(bytes.len() as u64)?;
        Ok(store)
    }

    /// The bytes of its file.
    pub fn to_bytes(mut self) -> Result<Vec<u8>, Error> {
        // The lock keeps writers out while the pages are copied.
        self.sql(|connection| connection.execute_batch("BEGIN; SELECT count(*) FROM meta"))?;
        let bytes = self.connection.serialize(MAIN_DB).map(|pages| pages.to_vec());
        bytes.map_err(|cause| worded(cause, &self.path, self.kind))
    }

    /// Puts the bytes of a store at `path`, whole or not at all.
    pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let file = AtomicFile::create(path)?;
        // The journal of a file that was killed and then deleted would be played into this one.
        let mut journal = path.as_os_str().to_owned();
        journal.push("-journal");
        if !path.exists() && Path::new(&journal).is_file() {
            std::fs::remove_file(&journal).map_err(shiwake_files::Error::at(path))?;
        }
        Ok(file.commit_bytes(bytes)?)
    }

    /// Makes one that is in memory into a store of this kind.
    pub fn mark_as(self, kind: Stored) -> Result<Self, Error> {
        self.sql(|connection| {
            connection.pragma_update(None, "application_id", kind.application_id())?;
            connection.pragma_update(None, "user_version", newest_version(kind))
        })?;
        Self { kind, ..self }.with_own_tables()
    }

    fn with_own_tables(self) -> Result<Self, Error> {
        if self.kind == Stored::Desk {
            self.sql(|connection| connection.execute_batch(include_str!("desk.sql")))?;
        }
        Ok(self)
    }

    /// Whether it keeps its articles' texts, as a desk does.
    pub fn keeps_texts(&self) -> bool {
        self.kind == Stored::Desk
    }

    /// The journal stays the default one, since a write-ahead log fails on a network share.
    fn configure(&self) -> Result<(), Error> {
        self.sql(|connection| {
            connection.busy_timeout(PATIENCE)?;
            connection.pragma_update(None, "cache_size", -CACHE_KILOBYTES)?;
            connection.pragma_update(None, "secure_delete", true)?;
            connection.pragma_update(None, "trusted_schema", false)?;
            connection.pragma_update(None, "cell_size_check", true)
        })
    }

    fn check(&self, bytes: u64) -> Result<(), Error> {
        self.configure()?;
        let (kind, newest) = (self.kind, newest_version(self.kind));
        let refuse = |cause| Err(Error::Model { path: self.path.clone(), cause });
        let version: u32 = self.one("PRAGMA user_version", [], |row| row.get(0))?.unwrap_or(0);
        if version != newest {
            return refuse(kind.too_new(version, newest));
        }
        if bytes <= MAX_CHECKED_BYTES {
            let verdict: Option<String> =
                self.one("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if let Some(fault) = verdict.filter(|verdict| verdict != "ok") {
                return refuse(damaged(kind, fault.lines().last().unwrap_or_default()));
            }
        }
        Ok(())
    }

    /// Runs `work` as one transaction: all of its changes are made, or none.
    pub fn transaction<T>(
        &self,
        access: Access,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        match access {
            Access::Read => self.sql(|connection| connection.execute_batch("BEGIN"))?,
            Access::Write(go_on) => self.begin_writing(go_on)?,
        }
        let done = work().and_then(|value| {
            self.sql(|connection| connection.execute_batch("COMMIT")).map(|()| value)
        });
        if done.is_err() {
            // A full disk has rolled it back already, and what is left is undone at the next opening.
            let _ = self.connection.execute_batch("ROLLBACK");
        }
        done
    }

    fn begin_writing(&self, go_on: &dyn Fn() -> Result<(), Error>) -> Result<(), Error> {
        self.sql(|connection| connection.busy_timeout(POLL))?;
        let begun = loop {
            match self.connection.execute_batch("BEGIN IMMEDIATE") {
                Err(busy) if busy.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => go_on()?,
                begun => break begun,
            }
        };
        self.sql(|connection| begun.and(connection.busy_timeout(PATIENCE)))
    }

    /// Writes the file anew, so that no page keeps a trace of what was deleted.
    pub fn compact(&self) -> Result<(), Error> {
        self.sql(|connection| connection.execute_batch("VACUUM"))
    }

    pub(crate) fn sql<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        work(&self.connection).map_err(|cause| worded(cause, &self.path, self.kind))
    }

    pub(crate) fn execute(&self, statement: &str, values: impl Params) -> Result<usize, Error> {
        self.sql(|connection| connection.prepare_cached(statement)?.execute(values))
    }

    pub(crate) fn all<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        self.sql(|connection| connection.prepare_cached(query)?.query_map(values, read)?.collect())
    }

    pub(crate) fn one<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>, Error> {
        self.sql(|connection| {
            connection.prepare_cached(query)?.query_map(values, read)?.next().transpose()
        })
    }

    /// The error for something that a sound store has.
    pub(crate) fn lacks(&self, what: String) -> Error {
        Error::Model {
            path: self.path.clone(),
            cause: damaged(self.kind, &format!("{what} is missing")),
        }
    }
}

fn damaged(kind: Stored, fault: &str) -> String {
    format!("the {kind} is damaged or cut short ({fault}); restore it from a backup")
}

/// SQLite's error in a user's words.
fn worded(error: rusqlite::Error, path: &Path, kind: Stored) -> Error {
    let (io_kind, cause) = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => (io::ErrorKind::StorageFull, "the disk is full".to_owned()),
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied | ErrorCode::CannotOpen) => (
            io::ErrorKind::PermissionDenied,
            format!("it or its folder cannot be written ({error})"),
        ),
        Some(ErrorCode::DatabaseBusy) => {
            (io::ErrorKind::TimedOut, "another program keeps it locked".to_owned())
        }
        Some(ErrorCode::SystemIoFailure | ErrorCode::OutOfMemory) => {
            (io::ErrorKind::Other, format!("{error}; the disk may be full, or the drive gone"))
        }
        _ => {
            return Error::Model {
                path: path.to_owned(),
                cause: damaged(kind, &error.to_string()),
            };
        }
    };
    Error::File { path: path.to_owned(), cause: io::Error::new(io_kind, cause) }
}

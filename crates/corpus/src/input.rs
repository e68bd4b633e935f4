//! The bytes of one file or pipe, unpacked if they are gzip.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use flate2::bufread::MultiGzDecoder;

use crate::limits::{MAX_ARTICLE_BYTES, MAX_DOCUMENT_BYTES, MAX_STREAM_BYTES};
use crate::{Error, Format, Place, ReadOptions, path_text};

pub(crate) type Bytes = Box<dyn BufRead + Send>;

const BUFFER_BYTES: usize = 256 << 10;
const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const XLS_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

enum Origin {
    File(PathBuf),
    /// Readable once. The path `-` is standard input.
    Pipe(PathBuf),
    Spool(Arc<Mutex<File>>),
    Memory(Arc<[u8]>),
}

pub(crate) struct Input {
    origin: Origin,
    pub place: Place,
    /// `None` leaves it to the first bytes.
    pub format: Option<Format>,
    /// Named by the user rather than found, and so read whatever it looks like.
    pub named: bool,
    /// Whether plain text in it is one article per line.
    pub is_line_feed: bool,
    /// Whether so many files come with it that it is unlikely to hold many articles itself.
    pub is_among_many: bool,
}

impl Input {
    pub fn file(path: PathBuf, format: Option<Format>) -> Self {
        let place = Place::file(path_text(&path));
        Self {
            origin: Origin::File(path),
            place,
            format,
            named: true,
            is_line_feed: false,
            is_among_many: false,
        }
    }

    pub fn pipe(path: &Path, format: Option<Format>, options: &ReadOptions) -> Self {
        let (origin, is_line_feed) = (Origin::Pipe(path.into()), options.lines_on_pipes);
        Self { origin, is_line_feed, ..Self::file(path.into(), format) }
    }

    pub fn memory(name: &str, bytes: Vec<u8>, format: Format) -> Self {
        Self { origin: Origin::Memory(bytes.into()), ..Self::file(name.into(), Some(format)) }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Origin::File(path) = &self.origin { Some(path) } else { None }
    }

    /// The bytes of a file as it is stored; 0 where that is not known.
    pub fn size(&self) -> u64 {
        self.path().and_then(|path| path.metadata().ok()).map_or(0, |metadata| metadata.len())
    }

    /// Whether a read may wait for a writer.
    pub fn is_live(&self) -> bool {
        matches!(self.origin, Origin::Pipe(_))
    }

    /// Copies a pipe to an anonymous file, so that it can be read again.
    pub fn spool(&mut self) -> Result<(), Error> {
        if self.is_live() {
            let mut bytes = Capped::new(self.raw().map_err(|cause| self.place.io(cause))?);
            let copy = tempfile::tempfile()
                .and_then(|mut file| io::copy(&mut bytes, &mut file).map(|_| file));
            let folder = path_text(&std::env::temp_dir());
            let file =
                copy.map_err(|cause| Error::Spool { place: self.place.clone(), folder, cause })?;
            self.origin = Origin::Spool(Arc::new(Mutex::new(file)));
        }
        Ok(())
    }

    /// The bytes, and their format if the name or a workbook's first bytes tell it.
    pub fn open_as(&self) -> Result<(Bytes, Option<Format>), Error> {
        let mut bytes = self.open()?;
        if self.format.is_some() {
            return Ok((bytes, self.format));
        }
        let opening = bytes.fill_buf().map_err(|cause| self.place.io(cause))?;
        let is_workbook = opening.starts_with(ZIP_MAGIC) || opening.starts_with(XLS_MAGIC);
        Ok((bytes, is_workbook.then_some(Format::Workbook)))
    }

    fn open(&self) -> Result<Bytes, Error> {
        let open = || -> io::Result<Bytes> {
            let mut bytes = BufReader::with_capacity(BUFFER_BYTES, self.raw()?);
            // A pipe may bring the first byte alone; no text starts with that one.
            Ok(if bytes.fill_buf()?.first() == GZIP_MAGIC.first() {
                let unpacked = Capped::new(MultiGzDecoder::new(bytes));
                Box::new(BufReader::with_capacity(BUFFER_BYTES, unpacked))
            } else {
                Box::new(bytes)
            })
        };
        open().map_err(|cause| self.place.io(cause))
    }

    /// Reads one article or one feed into a reused buffer, with no call but open, read and close.
    pub fn read_whole(&self, bytes: &mut Vec<u8>) -> Result<(), Error> {
        let raw = self.raw().map_err(|cause| self.place.io(cause))?;
        self.read_to_limit(raw, bytes)?;
        if bytes.starts_with(GZIP_MAGIC) {
            let packed = Cursor::new(std::mem::take(bytes));
            self.read_to_limit(MultiGzDecoder::new(packed), bytes)?;
        }
        Ok(())
    }

    fn read_to_limit(&self, from: impl Read, bytes: &mut Vec<u8>) -> Result<(), Error> {
        let (what, limit) = whole_limit(self.format == Some(Format::Feed));
        bytes.clear();
        from.take(limit as u64 + 1).read_to_end(bytes).map_err(|cause| self.place.io(cause))?;
        if bytes.len() > limit {
            return Err(self.place.too_large(what, limit as u64));
        }
        Ok(())
    }

    fn raw(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match &self.origin {
            Origin::Pipe(path) if path == Path::new("-") => Box::new(io::stdin()),
            Origin::File(path) | Origin::Pipe(path) => Box::new(File::open(path)?),
            Origin::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Origin::Spool(file) => Box::new(SpoolReader { file: Arc::clone(file), position: 0 }),
        })
    }
}

/// What a file that is read whole is called, and how many bytes it may have.
pub(crate) fn whole_limit(is_feed: bool) -> (&'static str, usize) {
    if is_feed { ("the feed", MAX_DOCUMENT_BYTES) } else { ("the text", MAX_ARTICLE_BYTES) }
}

/// Keeps its own position, so that passes over one spool do not disturb each other.
struct SpoolReader {
    file: Arc<Mutex<File>>,
    position: u64,
}

impl Read for SpoolReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let length = file.read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

/// Fails past [`MAX_STREAM_BYTES`], where `Read::take` would end in silence.
struct Capped<R>(io::Take<R>);

impl<R: Read> Capped<R> {
    fn new(reader: R) -> Self {
        Self(reader.take(MAX_STREAM_BYTES + 1))
    }
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            let limit = MAX_STREAM_BYTES >> 30;
            return Err(io::Error::other(format!("it is over the limit of {limit} GB; split it")));
        }
        self.0.read(buffer)
    }
}

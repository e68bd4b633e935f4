//! Where a result goes, and in what format.

use crate::{Lang, printable};
use console::Style;
use serde::Serialize;
use shiwake_library::{AtomicFile, Error, Sourced, Sources};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};

/// The form of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its file type")]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Tsv,
    Xlsx,
}

impl Format {
    /// Each format with its name.
    pub const ALL: [(&str, Self); 6] = [
        ("text", Self::Text),
        ("json", Self::Json),
        ("jsonl", Self::Jsonl),
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("xlsx", Self::Xlsx),
    ];

    /// The format of this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, format)| format)
    }

    /// The format that a file's extension names. One that names none is text.
    ///
    /// # Errors
    /// If the extension promises what cannot be written.
    pub fn of_path(path: &Path) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::Request(format!("{}: {why}", path.display())));
        match extension(path).as_str() {
            "html" | "htm" => {
                refuse("`output` writes data; for a web page use `report`".to_owned())
            }
            other if is_other_format(other) => refuse(format!(
                "`output` cannot write .{other}; use .xlsx, .csv, .tsv, .json, .jsonl or .txt"
            )),
            "ndjson" => Ok(Self::Jsonl),
            other => Ok(Self::named(other).unwrap_or(Self::Text)),
        }
    }

    /// Whether it has a header, which must name every column before the first row.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Xlsx)
    }
}

/// Whether the extension promises a picture, a document or data of a kind that is never written.
pub(crate) fn is_other_format(extension: &str) -> bool {
    const OTHERS: &str = "xls xlsm xlsb ods numbers gz bz2 xz zst zip 7z tar parquet feather arrow npy npz pkl \
        pickle db sqlite sqlite3 pdf doc docx odt rtf ppt pptx svg png jpg jpeg gif webp bmp tif tiff eps xml yaml yml";
    OTHERS.split(' ').any(|other| other == extension)
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

#[derive(Debug)]
enum Sink {
    Stdout(io::Stdout),
    File(AtomicFile),
    Memory(Sender<Vec<u8>>, Vec<u8>),
}

impl Sink {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(out) => out,
            Self::File(file) => file,
            Self::Memory(_, bytes) => bytes,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// Standard output, or a file that appears when its result is whole.
#[derive(Debug)]
pub struct Output {
    /// The form of the result.
    pub format: Format,
    /// The language of a clipping's headings, and of subjects in text.
    pub lang: Lang,
    /// Whether text lists every article, even on a terminal.
    pub lists_all: bool,
    pub(crate) is_terminal: bool,
    pub(crate) is_file: bool,
    path: Option<PathBuf>,
    writer: BufWriter<Sink>,
}

impl Output {
    fn new(sink: Sink, format: Format, is_terminal: bool) -> Self {
        let is_file = !matches!(sink, Sink::Stdout(_));
        Self {
            format,
            lang: Lang::En,
            lists_all: false,
            is_terminal,
            is_file,
            path: None,
            writer: BufWriter::with_capacity(1 << 16, sink),
        }
    }

    /// A file.
    ///
    /// # Errors
    /// If it cannot be written there, or a model or another stored file is there.
    pub fn create(path: &Path, format: Format) -> Result<Self, Error> {
        Sources::default().check_output(path)?;
        let file = Self::new(Sink::File(AtomicFile::create(path)?), format, false);
        Ok(Self { path: Some(path.to_owned()), ..file })
    }

    /// The bytes that `write` would put in a file.
    ///
    /// # Errors
    /// As `write`.
    pub fn capture(
        format: Format,
        lang: Lang,
        write: impl FnOnce(Self) -> Result<(), Error>,
    ) -> Result<Vec<u8>, Error> {
        let (sender, receiver) = channel();
        write(Self { lang, ..Self::new(Sink::Memory(sender, Vec::new()), format, false) })?;
        Ok(receiver.try_recv().unwrap_or_default())
    }

    /// Refuses to take the place of a file that `result` was made from.
    pub(crate) fn spare(&self, result: &impl Sourced) -> Result<(), Error> {
        self.path.iter().try_for_each(|path| result.sources().check_output(path))
    }

    /// Standard output.
    ///
    /// # Errors
    /// If a workbook would go to a terminal.
    pub fn stdout(format: Format) -> Result<Self, Error> {
        let is_terminal = io::stdout().is_terminal();
        if is_terminal && format == Format::Xlsx {
            return Err(Error::Request(
                "a workbook cannot be shown on a terminal; add `output=FILE.xlsx`".to_owned(),
            ));
        }
        Ok(Self::new(Sink::Stdout(io::stdout()), format, is_terminal))
    }

    /// Whether a person is watching it.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// `style`, where colour is wanted.
    pub(crate) fn style(&self, style: Style) -> Style {
        style.force_styling(!self.is_file && console::colors_enabled())
    }

    /// The first line of a text result. The readers know an earlier result by it.
    pub(crate) fn headline(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        let line = self
            .style(Style::new().bold())
            .apply_to(format!("shiwake: {}", printable(text.as_ref())));
        writeln!(self, "{line}")
    }

    /// The line that opens a cluster or a story in a text result.
    pub(crate) fn heading(
        &mut self,
        id: impl std::fmt::Display,
        name: &str,
        facts: &str,
    ) -> io::Result<()> {
        let name =
            self.style(Style::new().bold().cyan()).apply_to(format!("{id}  {}", printable(name)));
        writeln!(self, "\n{name}  ({})", printable(facts))
    }

    /// The keywords below a heading.
    pub(crate) fn keywords(&mut self, keywords: &[String]) -> io::Result<()> {
        let line =
            self.style(Style::new().dim()).apply_to(printable(&keywords.join(" ")).into_owned());
        writeln!(self, "   {line}")
    }

    /// What is new in a continuing story, unless its title says it.
    pub(crate) fn development(&mut self, headline: Option<&str>, title: &str) -> io::Result<()> {
        let other = headline.filter(|&headline| headline != title);
        other.map_or(Ok(()), |headline| writeln!(self, "   new: {}", printable(headline)))
    }

    /// On a terminal, what JSON would pass on raw and a terminal would obey is escaped too.
    pub(crate) fn json(&mut self, json: &str) -> io::Result<()> {
        let is_unsafe = |c: char| c != '\n' && crate::text::is_unsafe(c);
        if !(self.is_terminal && json.contains(is_unsafe)) {
            return self.write_all(json.as_bytes());
        }
        json.chars().try_for_each(|c| {
            if is_unsafe(c) { write!(self, "\\u{:04x}", c as u32) } else { write!(self, "{c}") }
        })
    }

    /// Writes a result that is one JSON object.
    pub(crate) fn finish_with_object(mut self, object: &impl Serialize) -> Result<(), Error> {
        self.json(&(serde_json::to_string_pretty(object).map_err(io::Error::from)? + "\n"))?;
        self.finish()
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        self.flush()?;
        match self.writer.into_parts().0 {
            Sink::Stdout(_) => Ok(()),
            Sink::File(file) => Ok(file.commit()?),
            Sink::Memory(receiver, bytes) => Ok(receiver.send(bytes).map_err(io::Error::other)?),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

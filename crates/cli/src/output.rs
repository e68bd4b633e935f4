//! Where results go, and in what format.

pub mod report;
pub mod row;
pub mod rows;
pub mod text;
mod workbook;

use anyhow::{Result, bail};
use clap::ValueEnum;
use console::Style;
use rows::RowWriter;
use serde_json::Value;
use shiwake_pipeline::AtomicFile;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Tsv,
    Xlsx,
}

impl Format {
    /// Whether it has a header, which must name every column before the first row.
    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Xlsx)
    }
}

enum Sink {
    Stdout(io::Stdout),
    File(AtomicFile),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(out) => out.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(out) => out.flush(),
            Self::File(file) => file.flush(),
        }
    }
}

/// Standard output, or a file that appears on [`Self::finish`].
pub struct Output {
    pub format: Format,
    pub is_terminal: bool,
    pub is_file: bool,
    writer: BufWriter<Sink>,
}

impl Output {
    pub fn open(path: Option<&Path>, format: Format) -> Result<Self> {
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        if is_terminal && format == Format::Xlsx {
            bail!("a workbook cannot be shown on a terminal; add -o FILE.xlsx");
        }
        let sink = path
            .map(AtomicFile::create)
            .transpose()?
            .map_or(Sink::Stdout(io::stdout()), Sink::File);
        Ok(Self {
            format,
            is_terminal,
            is_file: path.is_some(),
            writer: BufWriter::with_capacity(1 << 16, sink),
        })
    }

    /// `style`, where colour is wanted.
    pub fn style(&self, style: Style) -> Style {
        style.force_styling(!self.is_file && console::colors_enabled())
    }

    /// The first line of a text result. The readers know an earlier result by it.
    pub fn headline(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        let line = format!("shiwake: {}", text::printable(text.as_ref()));
        let bold = self.style(Style::new().bold());
        writeln!(self, "{}", bold.apply_to(line))
    }

    /// The line that opens a cluster in a text result.
    pub fn heading(
        &mut self,
        id: impl std::fmt::Display,
        name: &str,
        size: &str,
    ) -> io::Result<()> {
        let style = self.style(Style::new().bold().cyan());
        writeln!(self, "\n{}  ({size})", style.apply_to(format!("{id}  {}", text::printable(name))))
    }

    /// Writes a result that is one JSON object, or `rows` in the formats that have rows.
    pub fn write_data(
        mut self,
        mut object: Value,
        rows: impl Iterator<Item = row::Row>,
    ) -> Result<()> {
        if self.format != Format::Json {
            return self.write_rows(&[], rows);
        }
        self.make_printable(&mut object);
        serde_json::to_writer_pretty(&mut self, &object).map_err(io::Error::from)?;
        writeln!(self)?;
        self.finish()
    }

    /// Writes rows that all have the columns of the first. With no row, a table has just `header`.
    pub fn write_rows(self, header: &[&str], rows: impl Iterator<Item = row::Row>) -> Result<()> {
        let mut writer = RowWriter::new(self, None);
        writer.expect(&header.iter().map(|&name| (name.to_owned(), Value::Null)).collect());
        writer.write_all(rows)?;
        writer.finish(None)
    }

    fn make_printable(&self, value: &mut Value) {
        match value {
            _ if !self.is_terminal => {}
            Value::String(string) => *string = text::printable(string).into_owned(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.make_printable(item)),
            Value::Object(object) => object.values_mut().for_each(|item| self.make_printable(item)),
            _ => {}
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.writer.into_parts().0 {
            Sink::Stdout(_) => Ok(()),
            Sink::File(file) => Ok(file.commit()?),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

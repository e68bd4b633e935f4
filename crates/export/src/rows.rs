//! Writes rows one at a time, in any format but text.

use crate::sheet::{Sheet, workbook};
use crate::{Format, Output, printable};
use serde::Serialize;
use shiwake_library::{Cell, Error, Fields};
use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

/// Without it, Japanese Excel reads a CSV file as Shift_JIS.
pub(crate) const BOM: &str = "\u{FEFF}";

pub(crate) fn to_json(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// A struct as its named cells, so that one definition serves JSON and tables.
pub(crate) fn fields(row: &impl Serialize) -> io::Result<Fields> {
    Ok(serde_json::from_str(&to_json(row)?)?)
}

/// The columns of a table, in the order in which they were first met.
#[derive(Debug, Default)]
pub(crate) struct Header {
    pub names: Vec<Arc<str>>,
    places: HashMap<Arc<str>, usize>,
}

impl Header {
    pub fn add(&mut self, row: &Fields) {
        for name in row.names() {
            self.places.entry(name.clone()).or_insert_with(|| {
                self.names.push(name.clone());
                self.names.len() - 1
            });
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.names.iter().map(|name| Cell::from(&*printable(name))).collect()
    }

    pub fn arrange(&self, row: Fields) -> Result<Vec<Cell>, Error> {
        let mut cells = vec![Cell::Empty; self.names.len()];
        for (name, cell) in row.0 {
            let late = || {
                Error::Request(format!(
                    "the column {name} first appears after the header was written; use `format=jsonl`"
                ))
            };
            cells[*self.places.get(&name).ok_or_else(late)?] = cell;
        }
        Ok(cells)
    }
}

/// Writes cells as a record that no spreadsheet will run.
pub(crate) fn write_record<W: Write>(
    writer: &mut csv::Writer<W>,
    cells: &[Cell],
    is_terminal: bool,
) -> io::Result<()> {
    let write = |cell: &Cell| {
        writer.write_field(&*inert(if is_terminal {
            printable(cell.text())
        } else {
            cell.text().into()
        }))
    };
    cells.iter().try_for_each(write).and_then(|()| writer.write_record(None::<&[u8]>)).map_err(
        |error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        },
    )
}

/// Text that a spreadsheet would run as a formula, with an apostrophe before it.
fn inert(text: Cow<str>) -> Cow<str> {
    let opens_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_harmless = || text == "-" || text.parse::<f64>().is_ok_and(f64::is_finite);
    if opens_formula && !is_harmless() { format!("'{text}").into() } else { text }
}

enum Body {
    Json(Output),
    Delimited(Box<csv::Writer<Output>>),
    Workbook(Output, Box<Sheet>),
}

/// Rows of one kind, as JSON, JSON Lines, CSV, TSV or a workbook.
pub struct RowWriter {
    body: Body,
    /// In JSON, the rows are under this key of an object, or else a bare array.
    key: Option<&'static str>,
    header: Header,
    written: usize,
}

impl RowWriter {
    /// In JSON, the rows are a bare array.
    pub fn new(out: Output) -> Self {
        let body = match out.format {
            Format::Text | Format::Json | Format::Jsonl => Body::Json(out),
            Format::Xlsx => Body::Workbook(out, Box::default()),
            format => Body::Delimited(Box::new(
                csv::WriterBuilder::new()
                    .delimiter(if format == Format::Tsv { b'\t' } else { b',' })
                    .from_writer(out),
            )),
        };
        Self { body, key: None, header: Header::default(), written: 0 }
    }

    /// In JSON, the rows are the `documents` of an object.
    pub(crate) fn of_documents(out: Output) -> Self {
        Self { key: Some("documents"), ..Self::new(out) }
    }

    /// A table opens with these columns, even if it has no row.
    pub(crate) fn with_header(mut self, names: &[&str]) -> Self {
        self.header.add(&Fields(names.iter().map(|&name| (name.into(), Cell::Empty)).collect()));
        self
    }

    /// Writes all of `rows`. With none, a table has just `header`.
    pub(crate) fn write_all<T: Serialize>(
        out: Output,
        header: &[&str],
        rows: impl IntoIterator<Item = T>,
    ) -> Result<(), Error> {
        let mut writer = Self::new(out).with_header(header);
        rows.into_iter().try_for_each(|row| writer.write(&row))?;
        writer.finish()
    }

    /// Makes room in a table's header for the columns of `row`, if no row has been written yet.
    pub fn expect(&mut self, row: &impl Serialize) {
        if self.written == 0 && !matches!(self.body, Body::Json(_)) {
            self.header.add(&fields(row).unwrap_or_default());
        }
    }

    /// Writes one row.
    ///
    /// # Errors
    /// If writing fails, or a table's header lacks one of its columns.
    pub fn write(&mut self, row: &impl Serialize) -> Result<(), Error> {
        if self.written == 0 {
            self.expect(row);
            self.start()?;
        }
        match &mut self.body {
            Body::Json(out) if out.format == Format::Json => {
                out.write_all(if self.written == 0 { b"\n" } else { b",\n" })?;
                out.json(&to_json(row)?)?;
            }
            Body::Json(out) => out.json(&(to_json(row)? + "\n"))?,
            _ => self.write_cells(&self.header.arrange(fields(row)?)?)?,
        }
        self.written += 1;
        Ok(())
    }

    fn start(&mut self) -> Result<(), Error> {
        match (&mut self.body, self.key) {
            (Body::Json(out), _) if out.format != Format::Json => Ok(()),
            (Body::Json(out), Some(key)) => Ok(write!(out, "{{\"{key}\":[")?),
            (Body::Json(out), None) => Ok(write!(out, "[")?),
            _ if self.header.names.is_empty() => Ok(()),
            (body, _) => {
                let mut cells = self.header.cells();
                if matches!(body, Body::Delimited(writer) if writer.get_ref().is_file) {
                    cells[0] = format!("{BOM}{}", cells[0]).into();
                }
                self.write_cells(&cells)
            }
        }
    }

    fn write_cells(&mut self, cells: &[Cell]) -> Result<(), Error> {
        match &mut self.body {
            Body::Delimited(writer) => {
                let is_terminal = writer.get_ref().is_terminal;
                Ok(write_record(writer, cells, is_terminal)?)
            }
            Body::Workbook(_, sheet) => sheet.push(cells),
            Body::Json(_) => Ok(()),
        }
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        match &mut self.body {
            Body::Delimited(writer) => writer.flush(),
            Body::Json(out) | Body::Workbook(out, _) => out.flush(),
        }
    }

    /// Ends the result.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<(), Error> {
        self.finish_with(Fields::default)
    }

    /// In JSON, the fields of `summary` follow the rows.
    pub(crate) fn finish_with<T: Serialize>(
        mut self,
        summary: impl FnOnce() -> T,
    ) -> Result<(), Error> {
        if self.written == 0 {
            self.start()?;
        }
        match self.body {
            Body::Json(mut out) if out.format == Format::Json => {
                write!(out, "\n]")?;
                for (key, value) in &fields(&summary())?.0 {
                    out.json(&format!(",\n\"{key}\":{}", to_json(value)?))?;
                }
                writeln!(out, "{}", if self.key.is_some() { "}" } else { "" })?;
                out.finish()
            }
            Body::Json(out) => out.finish(),
            Body::Delimited(writer) => {
                writer.into_inner().map_err(csv::IntoInnerError::into_error)?.finish()
            }
            Body::Workbook(out, sheet) => workbook(out, [sheet.finish("result")?]),
        }
    }
}

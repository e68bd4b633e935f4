//! Writes rows one batch at a time, in any format but text.

use super::row::Row;
use super::text::{plain, printable};
use super::workbook::Sheet;
use super::{Format, Output};
use anyhow::{Result, bail};
use serde_json::Value;
use std::borrow::Cow;
use std::io::{self, Write};

/// Without it, Japanese Excel reads a CSV file as Shift_JIS.
const BOM: &str = "\u{FEFF}";

pub struct RowWriter {
    out: Output,
    /// In JSON, the rows are under this key of an object, or else a bare array.
    key: Option<&'static str>,
    /// The header of a table, once it is settled.
    columns: Vec<String>,
    written: usize,
    workbook: Option<Sheet>,
}

impl RowWriter {
    pub fn new(out: Output, key: Option<&'static str>) -> Self {
        let workbook = (out.format == Format::Xlsx).then(Sheet::default);
        Self { out, key, columns: Vec::new(), written: 0, workbook }
    }

    /// Makes room in the header for the columns of `row`, if no row has been written yet.
    pub fn expect(&mut self, row: &Row) {
        for key in row.keys().filter(|_| self.written == 0) {
            if !self.columns.contains(key) {
                self.columns.push(key.clone());
            }
        }
    }

    pub fn write_all(&mut self, mut rows: impl Iterator<Item = Row>) -> Result<()> {
        rows.try_for_each(|row| self.write(row))
    }

    pub fn write(&mut self, mut row: Row) -> Result<()> {
        row.values_mut().for_each(|value| self.out.make_printable(value));
        self.expect(&row);
        match self.out.format {
            Format::Text | Format::Jsonl => {
                serde_json::to_writer(&mut self.out, &row).map_err(io::Error::from)?;
                writeln!(self.out)?;
            }
            Format::Json => {
                if self.written == 0 { self.open_array() } else { write!(self.out, ",") }?;
                writeln!(self.out)?;
                serde_json::to_writer(&mut self.out, &row).map_err(io::Error::from)?;
            }
            Format::Csv | Format::Tsv | Format::Xlsx => self.write_cells(&row)?,
        }
        self.written += 1;
        Ok(())
    }

    fn open_array(&mut self) -> io::Result<()> {
        match self.key {
            Some(key) => write!(self.out, "{{\"{key}\":["),
            None => write!(self.out, "["),
        }
    }

    fn write_header(&mut self) -> Result<()> {
        if self.out.is_file && self.workbook.is_none() {
            write!(self.out, "{BOM}")?;
        }
        let header: Vec<Value> =
            self.columns.iter().map(|name| printable(name).as_ref().into()).collect();
        self.write_record(&header.iter().collect::<Vec<_>>())
    }

    fn write_cells(&mut self, row: &Row) -> Result<()> {
        if self.written == 0 {
            self.write_header()?;
        }
        let cells: Vec<Option<&Value>> =
            self.columns.iter().map(|column| row.get(column)).collect();
        if cells.iter().flatten().count() < row.len() {
            let late =
                row.keys().find(|key| !self.columns.contains(key)).cloned().unwrap_or_default();
            bail!(
                "the column `{late}` first appears after the header was written; use --format jsonl"
            );
        }
        self.write_record(
            &cells.into_iter().map(|cell| cell.unwrap_or(&Value::Null)).collect::<Vec<_>>(),
        )
    }

    fn write_record(&mut self, cells: &[&Value]) -> Result<()> {
        if let Some(workbook) = &mut self.workbook {
            return workbook.add_row(cells);
        }
        let delimiter = if self.out.format == Format::Tsv { b'\t' } else { b',' };
        let mut record = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .buffer_capacity(256)
            .from_writer(Vec::new());
        record.write_record(cells.iter().map(|cell| inert(plain(cell)).into_owned()))?;
        Ok(self.out.write_all(&record.into_inner()?)?)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Ends the result. In JSON, the keys of `rest` follow the rows.
    pub fn finish(mut self, rest: Option<&Row>) -> Result<()> {
        if self.out.format == Format::Json {
            if self.written == 0 {
                self.open_array()?;
            }
            write!(self.out, "\n]")?;
            for (key, value) in rest.into_iter().flatten() {
                let mut value = value.clone();
                self.out.make_printable(&mut value);
                write!(self.out, ",\n\"{key}\":{value}")?;
            }
            writeln!(self.out, "{}", if self.key.is_some() { "}" } else { "" })?;
        }
        if self.out.format.is_table() && self.written == 0 && !self.columns.is_empty() {
            self.write_header()?;
        }
        if let Some(workbook) = self.workbook {
            let clusters = rest.and_then(|rest| rest.get("clusters")?.as_array());
            self.out.write_all(&workbook.into_workbook(clusters)?)?;
        }
        self.out.finish()
    }
}

/// Text that a spreadsheet would run as a formula, with an apostrophe before it.
fn inert(text: Cow<str>) -> Cow<str> {
    let opens_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_harmless = text == "-" || text.parse::<f64>().is_ok_and(f64::is_finite);
    if opens_formula && !is_harmless { format!("'{text}").into() } else { text }
}

//! Rows as an Excel workbook.

use super::text::plain;
use anyhow::{Context, Result};
use console::measure_text_width;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Worksheet};
use serde_json::Value;

/// Excel keeps 15 digits, so a longer id goes in as text.
const MAX_NUMBER: f64 = 1e15;
/// Column widths follow this many rows, up to this many cells.
const MEASURED_ROWS: u32 = 200;
const MAX_WIDTH: usize = 60;

/// A sheet whose first row is its header.
#[derive(Default)]
pub struct Sheet {
    sheet: Worksheet,
    rows: u32,
    widths: Vec<usize>,
}

impl Sheet {
    pub fn add_row(&mut self, cells: &[&Value]) -> Result<()> {
        let row = self.rows;
        for (column, cell) in (0..=u16::MAX).zip(cells).filter(|(_, cell)| !cell.is_null()) {
            let written =
                match (cell.as_f64().filter(|number| number.abs() < MAX_NUMBER), cell.as_bool()) {
                    (Some(number), _) => self.sheet.write_number(row, column, number),
                    (_, Some(flag)) => self.sheet.write_boolean(row, column, flag),
                    _ => self.sheet.write_string(row, column, plain(cell)),
                };
            written.with_context(|| {
                format!("row {} does not fit in a workbook; write .csv or .jsonl", row + 1)
            })?;
        }
        if row < MEASURED_ROWS {
            // The library's autofit takes a kanji to be as narrow as a Latin letter.
            self.widths.resize(cells.len(), 0);
            for (width, cell) in self.widths.iter_mut().zip(cells) {
                *width = measure_text_width(&plain(cell)).clamp(*width, MAX_WIDTH);
            }
        }
        self.rows += 1;
        Ok(())
    }

    fn finish(mut self, name: &str) -> Result<Worksheet> {
        const FILTER_BUTTON: f64 = 3.0;
        for (column, &width) in (0..).zip(&self.widths) {
            self.sheet.set_column_width(column, width as f64 + FILTER_BUTTON)?;
        }
        if self.rows > 0 {
            self.sheet.set_freeze_panes(1, 0)?.autofilter(
                0,
                0,
                self.rows - 1,
                self.widths.len() as u16 - 1,
            )?;
        }
        self.sheet.set_name(name)?;
        Ok(self.sheet)
    }

    /// The workbook, with a second sheet that sums up `clusters` if there are any.
    pub fn into_workbook(self, clusters: Option<&Vec<Value>>) -> Result<Vec<u8>> {
        let mut book = rust_xlsxwriter::Workbook::new();
        // A fixed date keeps the bytes the same on every run.
        book.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        book.push_worksheet(self.finish("result")?);
        if let Some(clusters) = clusters {
            let mut summary = Self::default();
            summary
                .add_row(&["cluster", "name", "size", "keywords"].map(Value::from).each_ref())?;
            for cluster in clusters {
                let keywords: Vec<_> =
                    cluster["keywords"].as_array().into_iter().flatten().map(plain).collect();
                summary.add_row(&[
                    &cluster["id"],
                    &cluster["name"],
                    &cluster["size"],
                    &keywords.join(" ").into(),
                ])?;
            }
            book.push_worksheet(summary.finish("clusters")?);
        }
        Ok(book.save_to_buffer()?)
    }
}

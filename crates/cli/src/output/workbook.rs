//! Rows as an Excel workbook.

use super::text::plain;
use anyhow::{Context, Result};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Worksheet};
use serde_json::Value;

/// Excel keeps 15 digits, so a longer id goes in as text.
const MAX_NUMBER: f64 = 1e15;

#[derive(Default)]
pub struct Workbook {
    sheet: Worksheet,
    rows: u32,
}

impl Workbook {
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
        self.rows += 1;
        Ok(())
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        const MAX_COLUMN_PIXELS: u32 = 400;
        self.sheet
            .set_freeze_panes(1, 0)?
            .set_autofit_max_width(MAX_COLUMN_PIXELS)
            .set_autofit_max_row(200)
            .autofit();
        let mut book = rust_xlsxwriter::Workbook::new();
        // A fixed date keeps the bytes the same on every run.
        book.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        book.push_worksheet(self.sheet);
        Ok(book.save_to_buffer()?)
    }
}

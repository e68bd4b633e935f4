//! Measures an `.ods` workbook before calamine builds each sheet whole, however far apart its
//! cells lie and however often they are repeated.

use super::package::{Layout, attributes, scan};
use crate::limits::{MAX_ARTICLE_BYTES, MAX_CELLS, MAX_IMPLIED_CELLS};
use crate::{Error, Place};
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

pub(super) const CONTENT: &str = "content.xml";

/// The layout of each sheet.
pub(super) fn layouts(bytes: &[u8], place: &Place) -> Result<Vec<Layout>, Error> {
    let mut survey = Survey::default();
    scan(bytes, CONTENT, |event| match event {
        Event::Start(tag) => survey.open(&tag),
        Event::End(tag) => survey.close(tag.local_name().as_ref()),
        Event::Text(text) => survey.cell.bytes += text.trim().len() as u64,
        Event::CData(text) => survey.cell.bytes += text.len() as u64,
        Event::GeneralRef(_) => survey.cell.bytes += 1,
        _ => {}
    });
    // A sheet that is cut off is built as far as it goes.
    survey.close("table");
    if survey.spanned > MAX_CELLS as u64 {
        Err(place.too_many_cells())
    } else if survey.spanned > 2 * survey.written + MAX_IMPLIED_CELLS {
        Err(place.too_sparse())
    } else if survey.implied_bytes > MAX_ARTICLE_BYTES as u64 {
        Err(place.too_large("the text in repeated cells", MAX_ARTICLE_BYTES as u64))
    } else {
        Ok(survey.layouts)
    }
}

/// The cell or the row that is open.
#[derive(Clone, Copy, Default)]
struct Run {
    start: u64,
    repeats: u64,
    /// Of one of its repeats; 0 if it is empty.
    bytes: u64,
}

impl Run {
    fn end(self) -> u64 {
        self.start.saturating_add(self.repeats)
    }

    fn next(self, repeats: u64) -> Self {
        Self { start: self.end(), repeats, bytes: 0 }
    }
}

#[derive(Default)]
struct Survey {
    layouts: Vec<Layout>,
    row: Run,
    cell: Run,
    /// The rows and columns up to the last value of this sheet.
    extent: (u64, u64),
    /// The cells that all sheets span, and those that the file writes out.
    spanned: u64,
    written: u64,
    /// The text that repeats add.
    implied_bytes: u64,
}

impl Survey {
    fn open(&mut self, tag: &BytesStart) {
        let name = tag.local_name();
        if !matches!(
            name.as_ref(),
            "table" | "table-row" | "table-cell" | "covered-table-cell" | "s"
        ) {
            return;
        }
        let given = attributes(tag);
        let number =
            |key: &str| given.get(key).and_then(|number| number.parse::<u64>().ok()).unwrap_or(1);
        match (name.as_ref(), self.layouts.last_mut()) {
            ("table", _) => {
                self.layouts.push(Layout::default());
                self.row = Run::default();
            }
            ("table-row", Some(layout)) => {
                (self.row, self.cell) =
                    (self.row.next(number("number-rows-repeated")), Run::default());
                if given.get("visibility").is_some_and(|is| is != "visible") {
                    layout.hidden_rows.push(self.row.start + 1..=self.row.end());
                }
            }
            ("s", _) => {
                self.cell.bytes = self.cell.bytes.saturating_add(number("c"));
                self.implied_bytes = self.implied_bytes.saturating_add(number("c"));
            }
            (_, Some(layout)) => {
                self.cell = self.cell.next(number("number-columns-repeated"));
                let values = [
                    "value-type",
                    "value",
                    "string-value",
                    "date-value",
                    "time-value",
                    "boolean-value",
                    "formula",
                ];
                self.cell.bytes = values
                    .iter()
                    .filter_map(|&key| given.get(key))
                    .map(|value| value.len() as u64 + 1)
                    .sum();
                let (top, left, below) =
                    (self.row.start as u32, self.cell.start as u32, number("number-rows-spanned"));
                if below > 1 {
                    layout.merged.push(Dimensions::new(
                        (top, left),
                        (top.saturating_add(below.min(u32::MAX.into()) as u32 - 1), left),
                    ));
                }
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "table-cell" | "covered-table-cell" if self.cell.bytes > 0 => {
                self.extent = (self.row.end(), self.extent.1.max(self.cell.end()));
                self.written += 1;
                let copies = self.row.repeats.saturating_mul(self.cell.repeats).saturating_sub(1);
                self.implied_bytes =
                    self.implied_bytes.saturating_add(copies.saturating_mul(self.cell.bytes));
            }
            "table" => {
                let (rows, columns) = std::mem::take(&mut self.extent);
                self.spanned = self.spanned.saturating_add(rows.saturating_mul(columns));
            }
            _ => {}
        }
    }
}

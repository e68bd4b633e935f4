//! Rows as the sheets of an Excel workbook.

use crate::Output;
use crate::rows::{Header, fields};
use console::measure_text_width;
use rust_xlsxwriter::{
    Color, DocProperties, ExcelDateTime, Format, FormatBorder, Url, Workbook, Worksheet, XlsxError,
};
use serde::Serialize;
use shiwake_files::rewrite_parts;
use shiwake_library::{Cell, Error, Note, Session, clip};
use std::io::Write;

/// Excel keeps 15 digits, so a longer id goes in as text.
const MAX_NUMBER: f64 = 1e15;
/// Excel's limit, in UTF-16 units.
const MAX_CELL: usize = 32_767;
const CUT_MARK: &str = "…[cut]";
/// Excel refuses a sheet with more links, and a longer address.
const MAX_LINKS: usize = 65_530;
const MAX_URL_BYTES: usize = 2_000;
/// Column widths follow this many rows, up to this many cells.
const MEASURED_ROWS: u32 = 200;
const MAX_WIDTH: usize = 60;

/// rust_xlsxwriter escapes every `%` again, unless an address has one of a few escapes. So an
/// address that is escaped already gets this one, which is taken out of the finished workbook.
const ESCAPED_MARK: &str = "%5e%5eshiwake%5e%5e";

/// A link that leads to `address` as it is written.
fn link(address: &str) -> Url {
    let (page, anchor) = address.split_at(address.find('#').unwrap_or(address.len()));
    let mark = if page.contains(['%', ' ']) { ESCAPED_MARK } else { "" };
    Url::new(format!("{}{mark}{anchor}", page.replace(' ', "%20")))
}

pub(crate) fn failed(error: XlsxError) -> Error {
    Error::Request(format!("the result does not fit in a workbook ({error}); write .csv or .jsonl"))
}

/// A sheet whose first row is its header.
#[derive(Default)]
pub(crate) struct Sheet {
    pub cells: Worksheet,
    pub rows: u32,
    widths: Vec<usize>,
    cut: usize,
    links: usize,
}

impl Sheet {
    /// A sheet of rows that all have the same fields.
    pub fn of_rows<T: Serialize>(rows: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        let (mut sheet, mut header) = (Self::default(), Header::default());
        for row in rows {
            let row = fields(&row)?;
            if sheet.rows == 0 {
                header.add(&row);
                sheet.push(&header.cells())?;
            }
            sheet.push(&header.arrange(row)?)?;
        }
        Ok(sheet)
    }

    pub fn push(&mut self, cells: &[Cell]) -> Result<(), Error> {
        self.put(self.rows, cells)
    }

    pub fn put(&mut self, row: u32, cells: &[Cell]) -> Result<(), Error> {
        for (column, cell) in (0..=u16::MAX).zip(cells).filter(|(_, cell)| !cell.text().is_empty())
        {
            let written = match (cell.as_f64().filter(|number| number.abs() < MAX_NUMBER), cell) {
                (Some(number), _) => self.cells.write_number(row, column, number),
                (_, Cell::Json(raw)) if matches!(raw.get(), "true" | "false") => {
                    self.cells.write_boolean(row, column, raw.get() == "true")
                }
                _ => match cut(cell.text()) {
                    Some(text) => {
                        self.cut += 1;
                        self.cells.write_string(row, column, text)
                    }
                    None => self.cells.write_string(row, column, cell.text()),
                },
            };
            written.map_err(failed)?;
        }
        if row < MEASURED_ROWS {
            // The library's autofit takes a kanji to be as narrow as a Latin letter.
            self.widths.resize(cells.len().max(self.widths.len()), 0);
            for (width, cell) in self.widths.iter_mut().zip(cells) {
                *width = measure_text_width(&clip(cell.text(), MAX_WIDTH)).clamp(*width, MAX_WIDTH);
            }
        }
        self.rows = self.rows.max(row + 1);
        Ok(())
    }

    /// Makes a cell a link to the web. An address that Excel refuses leaves it as plain text.
    pub fn link(&mut self, row: u32, column: u16, url: &str, text: &str) {
        let is_web = url.starts_with("https://") || url.starts_with("http://");
        if is_web && url.len() < MAX_URL_BYTES && self.links < MAX_LINKS {
            self.links +=
                usize::from(self.cells.write_url(row, column, link(url).set_text(text)).is_ok());
        }
    }

    /// Shades the next row, as the first of a group.
    pub fn open_group(&mut self) -> Result<(), Error> {
        let opening = Format::new()
            .set_border_top(FormatBorder::Thin)
            .set_background_color(Color::RGB(0xF3F1EA));
        self.cells.set_row_format(self.rows, &opening).map(drop).map_err(failed)
    }

    pub fn note_cuts(&self, session: &Session) {
        if self.cut > 0 {
            session.note(Note::CutTexts(self.cut));
        }
    }

    pub fn finish(mut self, name: &str) -> Result<Worksheet, Error> {
        const FILTER_BUTTON: f64 = 3.0;
        for (column, &width) in (0..).zip(&self.widths) {
            self.cells.set_column_width(column, width as f64 + FILTER_BUTTON).map_err(failed)?;
        }
        if self.rows > 0 && !self.widths.is_empty() {
            let sheet = self
                .cells
                .set_freeze_panes(1, 0)
                .and_then(|sheet| sheet.set_row_format(0, &Format::new().set_bold()));
            sheet
                .and_then(|sheet| {
                    sheet.autofilter(0, 0, self.rows - 1, self.widths.len() as u16 - 1)
                })
                .map_err(failed)?;
        }
        self.cells.set_name(name).map_err(failed)?;
        Ok(self.cells)
    }
}

/// What fits in a cell, with a mark, if the whole does not.
fn cut(text: &str) -> Option<String> {
    if text.len() <= MAX_CELL || text.encode_utf16().count() <= MAX_CELL {
        return None;
    }
    let mut room = MAX_CELL - CUT_MARK.len();
    let fits = |c: &char| room.checked_sub(c.len_utf16()).inspect(|&left| room = left).is_some();
    Some(text.chars().take_while(fits).chain(CUT_MARK.chars()).collect())
}

/// Writes the sheets, and finishes `out`. The workbook opens on the first.
pub(crate) fn workbook(
    mut out: Output,
    sheets: impl IntoIterator<Item = Worksheet>,
) -> Result<(), Error> {
    let mut book = Workbook::new();
    // A fixed date keeps the bytes the same on every run.
    book.set_properties(
        &DocProperties::new()
            .set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1).map_err(failed)?),
    );
    sheets.into_iter().for_each(|sheet| book.push_worksheet(sheet));
    let bytes = book.save_to_buffer().map_err(failed)?;
    let has_links = |part: &str| part.starts_with("xl/worksheets/_rels/");
    let unmarked = rewrite_parts(&bytes, has_links, |links| links.replace(ESCAPED_MARK, ""));
    out.write_all(&unmarked.map_err(std::io::Error::other)?.unwrap_or(bytes))?;
    out.finish()
}

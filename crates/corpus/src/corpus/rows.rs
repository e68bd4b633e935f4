//! Articles from the rows of a CSV file or a sheet.

use rayon::prelude::*;
use serde_json::Value;

use super::{Outcome, reader::MIN_RECORDS_PER_THREAD};
use crate::columns::{Columns, named_columns, require};
use crate::grid::{Row, header, workbook::Workbook};
use crate::{Article, Error, Place, ReadOptions, limits::MAX_CELLS};

/// The rows below a header.
pub(super) struct Body {
    place: Place,
    columns: Columns,
    /// The number of the last row that was not blank and not a note.
    last_row: u64,
}

impl Body {
    /// Finds the header and returns the rows below it; `None` if there are no rows at all.
    /// `width` is a sheet's, whose header cannot show its empty last cells.
    pub fn find(
        mut rows: Vec<Row>,
        width: Option<usize>,
        place: &Place,
        options: &ReadOptions,
    ) -> Result<Option<(Self, Vec<Row>)>, Error> {
        let Some(at) = header::of_articles(&rows, options).or_else(|| header::likeliest(&rows))
        else {
            return Ok(None);
        };
        let below = rows.split_off(at + 1);
        let header = &rows[at];
        let names = header::names(&header.cells, width.unwrap_or(header.cells.len()));
        for (flag, name) in named_columns(options) {
            require(flag, name, &names, place)?;
        }
        let columns = Columns::find(names, options, place)?;
        Ok(Some((Self { place: place.clone(), columns, last_row: header.number }, below)))
    }

    pub fn read(&mut self, mut rows: Vec<Result<Row, Error>>) -> Vec<Outcome> {
        rows.retain(|row| !row.as_ref().is_ok_and(|row| row.filled().next().is_none()));
        let notes: Vec<_> =
            rows.iter().map(|row| row.as_ref().is_ok_and(|row| self.is_note(row))).collect();
        (rows.into_par_iter().zip(notes).with_min_len(MIN_RECORDS_PER_THREAD))
            .map(|(row, is_note)| match row {
                Ok(row) if is_note => {
                    Outcome::NotAnArticle(format!("a note in row {}", row.number))
                }
                row => row.and_then(|row| self.article(row)).into(),
            })
            .collect()
    }

    /// A title may open as a note does, so in its column it takes a gap above to make a note.
    fn is_note(&mut self, row: &Row) -> bool {
        let follows_gap = row.number > self.last_row + 1 && self.columns.names.len() > 1;
        let is_note =
            row.note_column().is_some_and(|at| follows_gap || !self.columns.holds_words(at));
        if !is_note {
            self.last_row = row.number;
        }
        is_note
    }

    fn article(&self, mut row: Row) -> Result<Article, Error> {
        let width = self.columns.names.len();
        row.check_width(width, &self.place)?;
        row.cells.resize(width, Value::Null);
        self.columns.article(row.cells, &self.place, row.number)
    }
}

pub(super) fn read_workbook(book: Workbook, options: &ReadOptions) -> Result<Vec<Outcome>, Error> {
    let mut outcomes = Vec::new();
    for name in book.notes.iter().filter_map(|sheet| sheet.place.sheet.as_ref()) {
        outcomes.push(Outcome::NotAnArticle(format!("sheet {name} holds no table")));
    }
    for sheet in book.sheets {
        let width = sheet.width();
        if width.saturating_mul(sheet.rows.len()) > MAX_CELLS {
            return Err(sheet.place.too_many_cells());
        }
        if let Some((mut body, rows)) = Body::find(sheet.rows, Some(width), &sheet.place, options)?
        {
            outcomes.extend(body.read(rows.into_iter().map(Ok).collect()));
        }
    }
    Ok(outcomes)
}

//! Articles from the rows of a CSV file or a sheet.

use super::outcome::{MIN_RECORDS_PER_THREAD, Outcome, PREVIEW_ROWS};
use crate::columns::RowReader;
use crate::columns::roles::{Preview, Roles};
use crate::grid::{Row, article_header, header, workbook::Workbook};
use crate::{Article, Cell, Error, Place, ReadOptions, limits::MAX_CELLS};
use rayon::prelude::*;

/// The rows below a header.
pub(super) struct Body {
    place: Place,
    columns: RowReader,
    header: Vec<Cell>,
    /// The number of the last row that was not blank and not a note.
    last_row: u64,
}

impl Body {
    /// Finds the header, and reads the rows below it; `None` if there are no rows at all.
    /// `width` is a sheet's, whose header cannot show its empty last cells.
    pub fn find(
        mut rows: Vec<Row>,
        width: Option<usize>,
        place: &Place,
        options: &ReadOptions,
    ) -> Result<Option<(Self, Vec<Outcome>)>, Error> {
        let Some(at) = article_header::find(&rows, options, place)? else { return Ok(None) };
        let below = rows.split_off(at + 1);
        let Row { cells: header, number, .. } = rows.swap_remove(at);
        let names = header::names(&header, width.unwrap_or(header.len()));
        let previewed =
            || below.iter().filter(|row| row.note_column().is_none()).take(PREVIEW_ROWS);
        let cells =
            (0..names.len()).map(|at| previewed().map(|row| row.cell(at)).collect()).collect();
        let roles =
            Roles::find(&Preview { names: &names, cells, is_partial: false }, options, place)?;
        let columns = RowReader::new(names.clone(), names.len(), &roles, options, place)?;
        let mut body = Self { place: place.clone(), columns, header, last_row: number };
        let mut outcomes: Vec<_> = roles.notes(place).map(Outcome::Note).collect();
        outcomes.extend(body.read(below.into_iter().map(Ok).collect()));
        Ok(Some((body, outcomes)))
    }

    pub fn read(&mut self, mut rows: Vec<Result<Row, Error>>) -> Vec<Outcome> {
        // Files that were joined end to end repeat their header.
        let is_header = |row: &Row| row.cells == self.header;
        rows.retain(|row| {
            !row.as_ref().is_ok_and(|row| row.filled().next().is_none() || is_header(row))
        });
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
        let is_note = row.is_remark
            || row.note_column().is_some_and(|at| follows_gap || !self.columns.holds_words(at));
        if !is_note {
            self.last_row = row.number;
        }
        is_note
    }

    fn article(&self, mut row: Row) -> Result<Article, Error> {
        let width = self.columns.names.len();
        row.check_width(width, &self.place)?;
        row.cells.resize(width, Cell::Empty);
        self.columns.article(row.cells, &self.place, row.number)
    }
}

pub(super) fn read_workbook(book: Workbook, options: &ReadOptions) -> Result<Vec<Outcome>, Error> {
    let mut outcomes: Vec<_> = book.notes.into_iter().map(Outcome::Note).collect();
    for name in book.covers.iter().filter_map(|sheet| sheet.place.sheet.as_ref()) {
        outcomes.push(Outcome::NotAnArticle(format!("sheet {name} holds no table")));
    }
    let several = book.sheets.len() > 1;
    for sheet in book.sheets {
        let width = sheet.width();
        if width.saturating_mul(sheet.rows.len()) > MAX_CELLS {
            return Err(sheet.place.too_many_cells());
        }
        let Some((body, mut read)) = Body::find(sheet.rows, Some(width), &sheet.place, options)?
        else {
            continue;
        };
        if let Some(&(row, _)) =
            sheet.uncalculated.iter().find(|&&(_, at)| body.columns.holds_words(at))
        {
            return Err(sheet.place.at(row).uncalculated());
        }
        for outcome in read.iter_mut().filter(|_| several) {
            if let Outcome::Article(article) = outcome
                && article.id.is_blank()
            {
                article.id = article.locator().into();
            }
        }
        outcomes.extend(read);
    }
    Ok(outcomes)
}

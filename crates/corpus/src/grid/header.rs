//! Finds a numeric table's header among the titles, notes and further header rows at the top of a grid.
//!
//! A numeric table has no fixed names, so its header is
//! known by its shape: the last row of labels above the numbers.

use std::{collections::HashSet, sync::Arc};

use super::Row;
use crate::table::number::{Number, is_missing, is_numeric};
use crate::{Cell, fold};
use crate::{Error, Place};

/// The header must lie within this many rows that are not blank.
pub(crate) const HEAD_ROWS: usize = 50;

/// A distinct name for each of `width` columns.
pub(crate) fn names(cells: &[Cell], width: usize) -> Vec<Arc<str>> {
    let mut taken = HashSet::new();
    let name = |column: usize| {
        let given = cells.get(column).map(Cell::text).unwrap_or_default();
        let mut name = match given.trim() {
            "" => format!("column_{}", column + 1),
            given => given.replace(['\r', '\n'], ""),
        };
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", column + 1);
        }
        name.into()
    };
    (0..width).map(name).collect()
}

/// The header of a numeric table, and the index of the first row below it.
pub(crate) fn of_table(rows: &[Row], place: &Place) -> Result<(Vec<Cell>, usize), Error> {
    let shape = Shape::of(rows);
    if shape.numeric.is_empty() {
        return Err(place.not_a_table("no column holds numbers"));
    }
    let mut found: Option<(Row, usize)> = None;
    for (at, row) in rows.iter().enumerate().take(HEAD_ROWS) {
        if !shape.is_wide(row) {
            continue;
        }
        let mut header = row.clone();
        if let Some((above, _)) =
            found.take_if(|(above, _)| shape.continues(above, row, rows.get(at + 1)))
        {
            header = if is_units(row, &shape) { above } else { merged(header, &above) };
        } else if found.is_some() {
            break;
        }
        found = Some((header, at + 1));
    }
    match found {
        Some((header, below)) if !shape.is_measurements(&header) => Ok((header.cells, below)),
        _ => Err(place.not_a_table("no header found; add a row that names the columns")),
    }
}

/// A cell merged over several header rows has its text in the top one.
fn merged(mut header: Row, above: &Row) -> Row {
    header.cells.resize(header.cells.len().max(above.cells.len()), Cell::Empty);
    for (cell, above) in header.cells.iter_mut().zip(&above.cells) {
        if cell.is_blank() {
            cell.clone_from(above);
        }
    }
    header
}

fn is_units(row: &Row, shape: &Shape) -> bool {
    let text = |column| fold(row.cell(column).text());
    ["単位", "unit", "units"].contains(&text(0).as_str())
        || shape.numeric.iter().all(|&column| {
            let unit = text(column);
            unit.is_empty() || unit.starts_with(['(', '[']) && unit.ends_with([')', ']'])
        })
}

/// What the body of a table looks like.
struct Shape {
    width: usize,
    numeric: Vec<usize>,
}

impl Shape {
    fn of(rows: &[Row]) -> Self {
        let head = &rows[..rows.len().min(4 * HEAD_ROWS)];
        let width = head.iter().map(|row| row.filled().count()).max().unwrap_or(0);
        let full: Vec<_> = head.iter().filter(|row| row.filled().count() >= width.min(2)).collect();
        let body = &full[full.len() / 2..];
        let columns = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let numeric = (0..columns).filter(|&at| is_numeric(body.iter().map(|row| row.cell(at))));
        Self { width, numeric: numeric.collect() }
    }

    fn cells<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = &'a Cell> {
        self.numeric.iter().map(|&column| row.cell(column))
    }

    /// Titles and remarks fill only a cell or two.
    fn is_wide(&self, row: &Row) -> bool {
        2 * row.filled().count() >= self.width
            && !self.cells(row).all(Cell::is_blank)
            && (self.width == 1 || row.filled().any(|column| column > 0))
    }

    fn is_labels(&self, row: &Row) -> bool {
        self.cells(row).all(|cell| Number::read(cell).is_none()) && !self.cells(row).all(is_missing)
    }

    fn repeats(&self, row: &Row) -> bool {
        self.cells(row).zip(self.cells(row).skip(1)).any(|(one, next)| one == next)
    }

    fn whole_numbers(&self, row: &Row) -> Option<Vec<u32>> {
        let filled = self.cells(row).filter(|cell| !cell.is_blank());
        filled.map(|cell| fold(cell.text()).parse().ok()).collect()
    }

    fn is_years(&self, row: &Row) -> bool {
        let years = self.whole_numbers(row);
        years.is_some_and(|years| years.iter().all(|year| (1868..=2100).contains(year)))
    }

    /// Numbers that cannot be names, as years and 1, 2, 3 can.
    fn is_measurements(&self, row: &Row) -> bool {
        let counts_up = |numbers: Vec<u32>| {
            numbers.len() > 2
                && numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
        };
        self.cells(row).all(|cell| Number::read(cell).is_some())
            && !self.is_years(row)
            && !self.whole_numbers(row).is_some_and(counts_up)
    }

    /// Whether `row` is one more header row, rather than the first row of data.
    fn continues(&self, above: &Row, row: &Row, below: Option<&Row>) -> bool {
        let above_is_partial = self.cells(above).any(Cell::is_blank) || self.repeats(above);
        let mut labels = row.filled().filter(|column| !self.numeric.contains(column));
        let is_unnamed = self.numeric.len() < self.width
            && labels.all(|column| {
                ["年", "年度", "年次", "year"].contains(&fold(row.cell(column).text()).as_str())
            });
        if self.is_labels(row) {
            // Right below a finished header, one word alone or repeated is more likely bad data.
            return is_unnamed
                || above_is_partial
                || is_units(row, self)
                || self.numeric.len() > 1
                    && self.cells(row).any(|cell| Some(cell) != self.cells(row).next())
                || !self.is_labels(above)
                || above.number + 1 < row.number
                || above.filled().count() < row.filled().count();
        }
        self.is_years(row)
            && (above_is_partial || is_unnamed || below.is_some_and(|below| self.is_labels(below)))
    }
}

//! A numeric table: named rows of numbers.

mod layout;
pub(crate) mod number;

use std::{collections::HashSet, path::Path, sync::Arc};

use crate::columns::names::{position_of, require};
use crate::grid::workbook::{self, Sheet};
use crate::grid::{Row, delimited, header};
use crate::{Error, Format, Place, ReadOptions, encoding::TextStream, input::Input};
use crate::{Fields, Note, fold, path_text};
use crate::{
    limits::{MAX_CELLS, MAX_WORKBOOK_BYTES},
    listing::Listing,
};
use layout::Layout;
use number::Number;

const TOTALS: [&str; 10] =
    ["全国", "全国計", "全国平均", "合計", "総計", "総数", "小計", "計", "total", "grandtotal"];

/// Which rows and columns of a table to take.
#[derive(Clone, Debug, Default)]
pub struct TableSelection {
    /// The features, in this order. If empty, every numeric column but the codes.
    pub columns: Vec<String>,
    /// Names of rows or of columns to leave out.
    pub exclude: Vec<String>,
    /// Keep rows such as 全国 and 合計.
    pub keep_totals: bool,
}

/// Rows of finite numbers under named columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The name of each feature.
    pub columns: Vec<String>,
    /// In the file's order.
    pub rows: Vec<TableRow>,
    /// The total rows that were dropped without the user's asking.
    pub left_out: Vec<String>,
    /// The column that names the rows.
    pub id_column: Option<String>,
    /// The columns that are no features, without the user's asking: text, codes and years.
    pub unused_columns: Vec<String>,
    /// How a workbook was read.
    pub notes: Vec<Note>,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableRow {
    /// The text that tells it from the others; else a code; else the row number.
    pub id: String,
    /// The file; `-` for standard input.
    pub source: Arc<str>,
    /// The sheet of a workbook.
    pub sheet: Option<Arc<str>>,
    /// The row as a spreadsheet numbers it, from 1.
    pub row: u64,
    /// One per feature.
    pub values: Vec<f64>,
    /// The other text and code columns, as given.
    pub fields: Fields,
}

/// Reads a numeric table from CSV, TSV or a workbook. The path `-` is standard input.
///
/// # Errors
///
/// If the file cannot be read, is one of `read.outputs`, or has no header or no numbers; if an
/// option names nothing in it; or if a feature's cell is not a number, or is an ambiguous one.
pub fn read_table(
    path: &Path,
    read: &ReadOptions,
    options: &TableSelection,
) -> Result<Table, Error> {
    let place = Place::file(path_text(path));
    let listing = Listing::new(&[path.into()], read)?;
    let ([input], false) = (&listing.inputs[..], path.is_dir()) else {
        return Err(place.not_a_table("a table is one file; name it"));
    };
    let mut reader =
        TableReader { read, options, table: Table::default(), matched: HashSet::new() };
    for sheet in read_sheets(input, read, &mut reader.table.notes)? {
        reader.add(sheet)?;
    }
    if let Some(name) = options.exclude.iter().find(|name| !reader.matched.contains(name.as_str()))
    {
        return Err(Error::UnknownExclusion { place, name: name.clone() });
    }
    if reader.table.rows.is_empty() {
        return Err(place.not_a_table("no rows are left to cluster"));
    }
    Ok(reader.table)
}

pub(crate) fn read_sheets(
    input: &Input,
    read: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Vec<Sheet>, Error> {
    let place = &input.place;
    let (bytes, format) = input.open_as()?;
    let format = match format {
        Some(Format::Workbook) => {
            let book = workbook::read(bytes, place, read)?;
            *notes = book.notes;
            return Ok(book.sheets);
        }
        Some(Format::Json | Format::Jsonl) => {
            return Err(place.not_a_table("a table must be CSV, TSV or a workbook"));
        }
        other => other.unwrap_or(Format::Csv),
    };
    let text = TextStream::new(bytes, read.encoding, place.clone());
    let mut records = delimited::open(text, format, |_| 0)?;
    let (mut rows, mut cells, mut bytes) = (Vec::new(), 0, 0);
    while let Some(record) = records.next(true)? {
        let row = Row::of(&record, place)?;
        bytes += record.size() as u64;
        if bytes > MAX_WORKBOOK_BYTES {
            return Err(place.too_large("the table", MAX_WORKBOOK_BYTES));
        }
        cells += row.cells.len();
        if cells > MAX_CELLS {
            return Err(place.too_many_cells());
        }
        if row.filled().next().is_some() {
            rows.push(row);
        }
    }
    Ok(vec![Sheet::new(place.clone(), rows)])
}

struct TableReader<'a> {
    read: &'a ReadOptions,
    options: &'a TableSelection,
    table: Table,
    /// The exclusions that have named a row or a column.
    matched: HashSet<&'a str>,
}

impl TableReader<'_> {
    fn add(&mut self, sheet: Sheet) -> Result<(), Error> {
        let place = &sheet.place;
        if let Some(&(row, _)) = sheet.uncalculated.first() {
            return Err(place.at(row).uncalculated());
        }
        let (header, below) = header::of_table(&sheet.rows, place)?;
        let width = if place.sheet.is_some() { sheet.width() } else { header.len() };
        let names = header::names(&header, width);
        let body = without_notes(&sheet.rows[below..], width);
        body.iter().try_for_each(|row| row.check_width(width, place))?;
        let layout = Layout::find(&names, body, self.read, place)?;
        let features = self.features(&names, &layout, place)?;
        let rows = self.kept_rows(body, &layout, &features);
        let others: Vec<_> = (0..width)
            .filter(|at| {
                Some(*at) != layout.id && !layout.numeric.contains(at) && !features.contains(at)
            })
            .filter(|&at| body.iter().any(|row| !row.cell(at).is_blank()))
            .collect();
        self.table.id_column = layout.id.map(|at| names[at].to_string());
        self.table.unused_columns = others.iter().map(|&at| names[at].to_string()).collect();

        let cells = || rows.iter().flat_map(|(_, row)| features.iter().map(|&at| row.cell(at)));
        let only =
            |fits: fn(Number) -> bool| cells().find(|cell| Number::read(cell).is_some_and(fits));
        let comma_example = only(|number| number.decimal_point.is_none());
        let point_example =
            comma_example.and_then(|_| only(|number| number.decimal_comma.is_none()));
        for (id, row) in &rows {
            let value = |&at: &usize| {
                let cell = row.cell(at);
                let named =
                    || (place.at(row.line), id.clone(), names[at].to_string(), cell.text().into());
                let Some(number) = Number::read(cell) else {
                    let (place, row, column, value) = named();
                    return Err(Error::NotANumber { place, row, column, value });
                };
                let doubt = match (number.decimal_point, number.decimal_comma) {
                    (Some(point), Some(comma)) if point != comma => comma_example,
                    (None, _) => point_example,
                    _ => None,
                };
                if let Some(other) = doubt {
                    let ((place, row, column, value), other) = (named(), other.text().into());
                    return Err(Error::AmbiguousNumber {
                        place: Box::new(place),
                        row,
                        column,
                        value,
                        other,
                    });
                }
                Ok(number.decimal_point.or(number.decimal_comma).unwrap_or_default())
            };
            self.table.rows.push(TableRow {
                values: features.iter().map(value).collect::<Result<_, _>>()?,
                id: id.clone(),
                source: Arc::clone(&place.source),
                sheet: place.sheet.clone(),
                row: row.number,
                fields: Fields(
                    others
                        .iter()
                        .map(|&at| (Arc::clone(&names[at]), row.cell(at).clone()))
                        .collect(),
                ),
            });
        }
        Ok(())
    }

    /// The feature columns. Later sheets must offer those of the first.
    fn features(
        &mut self,
        names: &[Arc<str>],
        layout: &Layout,
        place: &Place,
    ) -> Result<Vec<usize>, Error> {
        let mut features = Vec::new();
        for name in &self.options.columns {
            features.push(require("columns", name, names, place)?);
        }
        if features.is_empty() {
            features.clone_from(&layout.numeric);
        }
        for name in &self.options.exclude {
            if let Some(excluded) = position_of(name, names) {
                self.matched.insert(name);
                features.retain(|&column| column != excluded);
            }
        }
        if features.is_empty() {
            return Err(place.not_a_table("no numeric column is left; name some with `columns`"));
        }
        let found: Vec<_> = features.iter().map(|&column| names[column].to_string()).collect();
        if self.table.columns.is_empty() {
            self.table.columns = found;
            return Ok(features);
        }
        let aligned: Option<Vec<_>> =
            self.table.columns.iter().map(|name| position_of(name, names)).collect();
        aligned.filter(|aligned| aligned.len() == features.len()).ok_or_else(|| {
            place.not_a_table(
                "its columns differ from the first sheet's; use `sheet=NAME` or `columns`",
            )
        })
    }

    /// The rows that are neither excluded nor totals, each with its id.
    fn kept_rows<'r>(
        &mut self,
        body: &'r [Row],
        layout: &Layout,
        features: &[usize],
    ) -> Vec<(String, &'r Row)> {
        let exclusions: Vec<_> =
            self.options.exclude.iter().map(|name| (name, squeezed(name))).collect();
        let numbers: std::collections::HashSet<_> = layout.numeric.iter().chain(features).collect();
        let divides = |at: &usize| {
            !layout.has_unique_ids
                && !numbers.contains(at)
                && !layout.keys.contains(at)
                && body
                    .iter()
                    .any(|row| !row.cell(*at).is_blank() && !is_total(row.cell(*at).text()))
        };
        let subdivisions: Vec<usize> =
            (0..body.first().map_or(0, |row| row.cells.len())).filter(divides).collect();
        let mut kept = Vec::new();
        for row in body {
            let text = |column| row.cell(column).text().trim().to_owned();
            let labels = row.filled().filter(|at| !numbers.contains(at));
            let labels: Vec<_> = labels.map(text).collect();
            // A total's name often stands in the code column, beside an empty name.
            let id =
                layout.id.map(text).filter(|id| !id.is_empty()).or_else(|| labels.first().cloned());
            let id = id.unwrap_or_else(|| row.number.to_string());
            let keys: Vec<_> = labels.iter().chain([&id]).map(|label| squeezed(label)).collect();
            let mut is_excluded = false;
            for (name, _) in exclusions.iter().filter(|(_, key)| keys.contains(key)) {
                self.matched.insert(name);
                is_excluded = true;
            }
            if is_excluded {
                continue;
            }
            // Where names repeat, a second column tells the rows apart, and has its own totals.
            let is_subtotal = |&at: &usize| is_total(row.cell(at).text());
            if !self.options.keep_totals && (is_total(&id) || subdivisions.iter().any(is_subtotal))
            {
                self.table.left_out.push(id);
            } else {
                kept.push((id, row));
            }
        }
        kept
    }
}

fn is_total(name: &str) -> bool {
    TOTALS.contains(&squeezed(name).as_str())
}

/// Tables pad short names to line them up: `全　国`.
fn squeezed(name: &str) -> String {
    fold(name).replace(' ', "")
}

/// Cuts the closing lines of prose, from the first that opens like a note or follows a gap.
fn without_notes(rows: &[Row], width: usize) -> &[Row] {
    let is_prose = |row: &Row| {
        row.filled().count() <= (width / 3).max(1)
            && row.cells.iter().all(|cell| Number::read(cell).is_none())
    };
    let prose = rows.iter().rposition(|row| !is_prose(row)).map_or(0, |at| at + 1);
    let opens_notes = |&at: &usize| {
        rows[at].note_column().is_some() || at > 0 && rows[at - 1].number + 1 < rows[at].number
    };
    &rows[..(prose..rows.len()).find(opens_notes).unwrap_or(rows.len())]
}

//! The sheets of an Excel workbook, as rows.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, Xlsx};
use serde_json::Value;

use super::Row;
use crate::columns::{header_score, is_blank, position_of};
use crate::limits::{MAX_CELLS, MAX_WORKBOOK_BYTES};
use crate::{Error, Place, ReadOptions, input::Bytes};

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(crate) struct Sheet {
    pub place: Place,
    /// Without blank rows.
    pub rows: Vec<Row>,
}

impl Sheet {
    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// Whether it is more than a cover or a few lines of notes.
    fn holds_data(&self, options: &ReadOptions) -> bool {
        self.rows.iter().filter(|row| row.filled().nth(1).is_some()).nth(1).is_some()
            || self.rows.iter().any(|row| header_score(&row.cells, options) > 0)
    }
}

pub(crate) struct Workbook {
    /// The sheets to read.
    pub sheets: Vec<Sheet>,
    /// Sheets of notes, passed over although the user did not choose.
    pub notes: Vec<Sheet>,
}

pub(crate) fn read(bytes: Bytes, place: &Place, options: &ReadOptions) -> Result<Workbook, Error> {
    let mut packed = Vec::new();
    bytes.take(MAX_WORKBOOK_BYTES + 1).read_to_end(&mut packed).map_err(|cause| place.io(cause))?;
    check_size(&packed, place)?;
    let mut book: Book =
        Xlsx::new(Cursor::new(&packed[..])).map_err(|cause| damaged(place, cause))?;
    let mut names: Vec<String> = (book.sheets_metadata().iter())
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .map(|sheet| sheet.name.clone())
        .collect();
    match &options.sheet {
        Some(name) if !name.eq_ignore_ascii_case("all") => match position_of(name, &names) {
            Some(at) => names = vec![names.swap_remove(at)],
            None => {
                let (place, name) = (place.clone(), name.clone());
                return Err(Error::UnknownSheet { place, name, sheets: names });
            }
        },
        _ => {}
    }
    let mut held = Held::default();
    let mut sheets = Vec::new();
    for name in &names {
        let place = Place { sheet: Some(name.as_str().into()), ..place.clone() };
        let rows = read_rows(&mut book, name, &place, &mut held)?;
        if !rows.is_empty() {
            sheets.push(Sheet { place, rows });
        }
    }
    let (mut sheets, mut notes): (Vec<_>, Vec<_>) =
        sheets.into_iter().partition(|sheet| sheet.holds_data(options));
    if sheets.is_empty() {
        std::mem::swap(&mut sheets, &mut notes);
    }
    if sheets.len() > 1 && options.sheet.is_none() {
        let sheets = sheets.iter().filter_map(|sheet| sheet.place.sheet.as_deref());
        return Err(Error::SheetChoice {
            place: place.clone(),
            sheets: sheets.map(Into::into).collect(),
        });
    }
    Ok(Workbook { sheets, notes })
}

fn damaged(place: &Place, cause: impl std::fmt::Display) -> Error {
    place.broken(format!(
        "not a readable .xlsx workbook ({cause}); save it again without a password"
    ))
}

fn check_size(packed: &[u8], place: &Place) -> Result<(), Error> {
    let too_large = || place.too_large("the unpacked workbook", MAX_WORKBOOK_BYTES);
    let mut room = MAX_WORKBOOK_BYTES;
    if packed.len() as u64 > room {
        return Err(too_large());
    }
    let mut archive =
        zip::ZipArchive::new(Cursor::new(packed)).map_err(|cause| damaged(place, cause))?;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|cause| damaged(place, cause))?;
        if part.size() > room {
            return Err(too_large());
        }
        // The declared size refuses quickly, but may be wrong.
        let size = io::copy(&mut part.take(room + 1), &mut io::sink());
        room =
            room.checked_sub(size.map_err(|cause| damaged(place, cause))?).ok_or_else(too_large)?;
    }
    Ok(())
}

/// What the rows take in memory, which far-off cells and shared strings make larger than the file.
#[derive(Default)]
struct Held {
    cells: usize,
    text_bytes: u64,
}

fn read_rows(
    book: &mut Book,
    name: &str,
    place: &Place,
    held: &mut Held,
) -> Result<Vec<Row>, Error> {
    let mut cells = book.worksheet_cells_reader(name).map_err(|cause| damaged(place, cause))?;
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(|cause| damaged(place, cause))? {
        let value = to_value(cell.get_value());
        if is_blank(&value) {
            continue;
        }
        let (row, column) = cell.get_position();
        let (number, column) = (u64::from(row) + 1, column as usize);
        let mut row = (rows.pop_if(|row| row.number == number)).unwrap_or(Row {
            number,
            line: number,
            cells: Vec::new(),
        });
        let width = row.cells.len().max(column.saturating_add(1));
        held.cells = held.cells.saturating_add(width - row.cells.len());
        held.text_bytes += value.as_str().map_or(0, str::len) as u64;
        if held.cells > MAX_CELLS {
            return Err(place.too_many_cells());
        }
        if held.text_bytes > MAX_WORKBOOK_BYTES {
            return Err(place.too_large("the workbook's text", MAX_WORKBOOK_BYTES));
        }
        row.cells.resize(width, Value::Null);
        row.cells[column] = value;
        rows.push(row);
    }
    Ok(rows)
}

fn to_value(cell: &DataRef) -> Value {
    /// Floats hold every whole number up to this.
    const MAX_EXACT: f64 = (1u64 << 53) as f64;
    /// The serial number of 10000-01-01, where Excel's calendar ends.
    const END_OF_DAYS: f64 = 2_958_466.0;
    match cell {
        DataRef::Empty => Value::Null,
        DataRef::Int(number) => (*number).into(),
        DataRef::Float(x) if x.fract() == 0.0 && x.abs() < MAX_EXACT => (*x as i64).into(),
        DataRef::Float(x) => (*x).into(),
        DataRef::Bool(flag) => (*flag).into(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.as_str().into()
        }
        DataRef::Error(error) => error.to_string().into(),
        DataRef::DateTime(time)
            if time.is_datetime() && (1.0..END_OF_DAYS).contains(&time.as_f64()) =>
        {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            match (hour, minute, second) {
                (0, 0, 0) => date.into(),
                _ => format!("{date}T{hour:02}:{minute:02}:{second:02}").into(),
            }
        }
        DataRef::DateTime(time) => time.as_f64().into(),
    }
}

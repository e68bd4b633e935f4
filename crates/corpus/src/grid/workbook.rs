//! The sheets of a workbook, as rows.

mod ods;
mod package;
mod sheet;
mod xls;
mod xlsx;

pub(crate) use sheet::Sheet;

use super::article_header::named_roles;
use crate::columns::content::Profile;
use crate::columns::names::position_of;
use crate::limits::MAX_WORKBOOK_BYTES;
use crate::{Error, Note, Place, ReadOptions, earlier_output, input::Bytes};
use calamine::{Reader, SheetType, SheetVisible};
use std::io::{Cursor, Read};

pub(crate) struct Workbook {
    /// The sheets to read.
    pub sheets: Vec<Sheet>,
    /// Sheets of a few lines, passed over although the user did not choose.
    pub covers: Vec<Sheet>,
    pub notes: Vec<Note>,
}

pub(crate) fn read(bytes: Bytes, place: &Place, options: &ReadOptions) -> Result<Workbook, Error> {
    let mut packed = Vec::new();
    bytes.take(MAX_WORKBOOK_BYTES + 1).read_to_end(&mut packed).map_err(|cause| place.io(cause))?;
    let package = package::Package::check(packed, place)?;
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(&package.bytes[..]))
        .map_err(|cause| place.damaged_workbook(cause))?;
    let all: Vec<_> =
        book.sheets_metadata().iter().filter(|s| s.typ == SheetType::WorkSheet).cloned().collect();
    let (visible, hidden): (Vec<_>, Vec<_>) =
        all.iter().partition(|s| s.visible == SheetVisible::Visible);
    let names =
        |sheets: Vec<&calamine::Sheet>| sheets.iter().map(|s| s.name.clone()).collect::<Vec<_>>();
    let mut notes = Vec::new();
    let chosen = match &options.sheet {
        Some(name) if !name.eq_ignore_ascii_case("all") => {
            let sheets = names(all.iter().collect());
            match position_of(name, &sheets) {
                Some(at) => vec![sheets[at].clone()],
                None => {
                    return Err(Error::UnknownSheet {
                        place: place.clone(),
                        name: name.clone(),
                        sheets,
                    });
                }
            }
        }
        _ => {
            notes.extend(
                (!hidden.is_empty())
                    .then(|| Note::HiddenSheets { place: place.clone(), names: names(hidden) }),
            );
            names(visible)
        }
    };
    let mut budget = sheet::Budget::default();
    let mut sheets = Vec::new();
    for name in &chosen {
        let place = Place { sheet: Some(name.as_str().into()), ..place.clone() };
        let index = book.sheets_metadata().iter().position(|sheet| sheet.name == *name);
        let layout = package.layout(index.unwrap_or_default(), name);
        sheets.push(Sheet::read(&mut book, name, &layout, place, &mut budget)?);
    }
    sheets.retain(|sheet| !sheet.rows.is_empty() || !sheet.uncalculated.is_empty());
    // The other sheets of a result only sum it up.
    if let Some(at) = sheets.iter().position(is_result).filter(|_| options.sheet.is_none()) {
        sheets = vec![sheets.swap_remove(at)];
        notes.clear();
    }
    let (mut sheets, mut covers): (Vec<_>, Vec<_>) =
        sheets.into_iter().partition(|s| holds_data(s, options));
    if sheets.is_empty() {
        std::mem::swap(&mut sheets, &mut covers);
    }
    if sheets.len() > 1 && options.sheet.is_none() {
        let sheets = sheets.iter().filter_map(|sheet| sheet.place.sheet.as_deref());
        return Err(Error::SheetChoice {
            place: place.clone(),
            sheets: sheets.map(Into::into).collect(),
        });
    }
    for Sheet { place, rows, error_cells, hidden_rows, uncalculated } in &sheets {
        // With nothing but formulas below the header, no column can even be found.
        if let Some(&(row, _)) =
            uncalculated.first().filter(|_| uncalculated.len() > rows.len() && rows.len() <= 2)
        {
            return Err(place.at(row).uncalculated());
        }
        let count = *hidden_rows;
        notes.extend((count > 0).then(|| Note::HiddenRows { place: place.clone(), count }));
        notes.extend(
            (*error_cells > 0)
                .then(|| Note::ErrorCells { place: place.clone(), count: *error_cells }),
        );
    }
    Ok(Workbook { sheets, covers, notes })
}

fn is_result(sheet: &Sheet) -> bool {
    let header = sheet.rows.first().into_iter().flat_map(|row| &row.cells).map(|cell| cell.text());
    earlier_output::has_result_columns(&header.collect::<Vec<_>>())
}

/// Whether it is more than a cover or a few lines of notes.
fn holds_data(sheet: &Sheet, options: &ReadOptions) -> bool {
    const MAX_NOTE_LINES: usize = 12;
    let first_cells =
        || sheet.rows.iter().take(200).filter_map(|row| Some(row.cell(row.filled().next()?)));
    sheet.rows.iter().filter(|row| row.filled().nth(1).is_some()).nth(1).is_some()
        || sheet.rows.iter().any(|row| named_roles(&row.cells, options) > 0)
        || sheet.rows.len() > MAX_NOTE_LINES && Profile::of(first_cells()).is_prose()
}

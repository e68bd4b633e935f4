//! A small table of any kind, whose header is known by the columns that it must have.

use super::json;
use crate::encoding::TextStream;
use crate::grid::header::{self, HEAD_ROWS};
use crate::input::Input;
use crate::listing::Listing;
use crate::records::{Framing, Records};
use crate::table::read_sheets;
use crate::{Error, Fields, Format, Place, ReadOptions, fold, path_text};
use std::path::Path;

/// The rows of a CSV, TSV or JSON file, or of a workbook's sheets, that have all the columns of
/// one of `headers`. The file is at `path`, unless its `bytes` are given.
///
/// # Errors
/// If it cannot be read, or has no such header.
pub fn read_rows(
    path: &Path,
    bytes: Option<(Vec<u8>, Format)>,
    headers: &[&[&str]],
    options: &ReadOptions,
) -> Result<Vec<(Place, Fields)>, Error> {
    let place = Place::file(path_text(path));
    let options =
        ReadOptions { sheet: options.sheet.clone().or(Some("all".into())), ..options.clone() };
    let mut listing = match bytes {
        Some((bytes, format)) => Listing::of_one(Input::memory(&path_text(path), bytes, format)),
        None => Listing::new(&[path.into()], &options)?,
    };
    let ([input], false) = (&mut listing.inputs[..], path.is_dir()) else {
        return Err(place.broken("a table is one file; name it"));
    };
    input.spool()?;
    let lacks_columns = || {
        let each: Vec<String> = headers.iter().map(|columns| columns.join(" and ")).collect();
        place.broken(format!("no header has the columns {}", each.join(", or ")))
    };

    let (bytes, format) = input.open_as()?;
    let mut text = TextStream::new(bytes, options.encoding, place.clone());
    let may_be_json = matches!(format, None | Some(Format::Json | Format::Jsonl));
    let framing = if may_be_json {
        json::framing(&mut text, format)?.or(format.map(|_| Framing::Lines))
    } else {
        None
    };
    let mut rows = Vec::new();
    if let Some(framing) = framing {
        let mut records = Records::new(text, framing);
        while let Some(record) = records.next(true)? {
            rows.push((
                place.at(record.line),
                json::parse(&record, &place, framing == Framing::JsonArray)?,
            ));
        }
        let is_there = |name: &&str| rows.iter().any(|(_, row)| row.get(name).is_some());
        return if rows.is_empty() || headers.iter().any(|columns| columns.iter().all(is_there)) {
            Ok(rows)
        } else {
            Err(lacks_columns())
        };
    }
    let mut has_header = false;
    for sheet in read_sheets(input, &options, &mut Vec::new())? {
        let is_header = |row: &crate::grid::Row| {
            let is_there = |name: &&str| row.cells.iter().any(|cell| fold(cell.text()) == *name);
            headers.iter().any(|columns| columns.iter().all(is_there))
        };
        let Some(at) = sheet.rows.iter().take(HEAD_ROWS).position(is_header) else { continue };
        let names = header::names(&sheet.rows[at].cells, sheet.width());
        for row in sheet.rows[at + 1..].iter().filter(|row| row.note_column().is_none()) {
            let cells = names.iter().cloned().zip(row.cells.iter().cloned());
            rows.push((sheet.place.at(row.line), Fields(cells.collect())));
        }
        has_header = true;
    }
    if has_header { Ok(rows) } else { Err(lacks_columns()) }
}

//! Recognises shiwake's own results, so that one left in an input folder is not read as news.

use serde_json::{Map, Value};

use crate::columns::cell_text;
use crate::grid::{delimited::Splitter, workbook};
use crate::records::{Framing, Records};
use crate::{Format, ReadOptions, encoding::TextStream, input::Input};

pub(crate) const REASON: &str = "earlier output of shiwake";

/// Enough of each result's header to tell it from a user's own table with an id and a cluster.
const FIRST_COLUMNS: [&[&str]; 7] = [
    &["id", "cluster", "cluster_name"],
    &["id", "cluster", "label", "placed_with"],
    &["id", "terms"],
    &["index", "term", "df"],
    &["term", "df", "idf"],
    &["term", "count", "df"],
    &["rank", "config"],
];

/// Whether text opens like `shiwake: 30 articles in 3 clusters`.
pub(crate) fn is_text_result(text: &str) -> bool {
    text.starts_with("shiwake: ")
}

/// A file that cannot be read is not a result; reading it for its articles will say why.
pub(crate) fn is_result(input: &Input) -> bool {
    opens_like_result(input).unwrap_or(false)
}

fn opens_like_result(input: &Input) -> Option<bool> {
    let (bytes, format) = input.open_as().ok()?;
    if format == Some(Format::Xlsx) {
        let options = ReadOptions { sheet: Some("all".into()), ..ReadOptions::default() };
        let book = workbook::read(bytes, &input.place, &options).ok()?;
        let mut headers =
            book.sheets.iter().chain(&book.notes).filter_map(|sheet| sheet.rows.first());
        return Some(headers.any(|row| has_result_columns(row.cells.iter().map(cell_text))));
    }
    let text = TextStream::new(bytes, None, input.place.clone());
    let record = Records::new(text, Framing::Lines).next(true).ok()??;
    let line = record.text(&input.place).ok()?;
    if let Ok(object) = serde_json::from_str::<Map<String, Value>>(line) {
        return Some(has_result_columns(object.keys()));
    }
    let delimiter = if format == Some(Format::Tsv) { b'\t' } else { b',' };
    let row = Splitter::new(delimiter).row(&record, &input.place).ok()?;
    Some(is_text_result(line) || has_result_columns(row.cells.iter().map(cell_text)))
}

fn has_result_columns(names: impl Iterator<Item = impl AsRef<str>>) -> bool {
    let names: Vec<_> = names.collect();
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    FIRST_COLUMNS.iter().any(|first| names.starts_with(first))
}

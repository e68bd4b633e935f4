//! Recognises shiwake's own results, so that one left in an input folder is not read as news.

use crate::grid::{Row, workbook};
use crate::records::{Framing, Records};
use crate::result_fields::{CLUSTER, DESK, STORY};
use crate::{Fields, Format, ReadOptions, encoding::TextStream, input::Input};

pub(crate) const REASON: &str = "earlier output of shiwake";

/// Enough of each result's header to tell it from a user's own table with an id and a cluster.
const FIRST_COLUMNS: [&[&str]; 13] = [
    &["article", "watch", "mark", "reason"],
    &["watch", "Status", "mark", "move to"],
    &["ウォッチ", "区分", "判定", "移動先"],
    DESK.split_at(4).0,
    CLUSTER.split_at(3).0,
    &["id", "cluster", "label", "placed_with"],
    STORY.split_at(3).0,
    &["id", "similarity", "title"],
    &["id", "terms"],
    &["index", "term", "df"],
    &["term", "df", "idf"],
    &["term", "count", "df"],
    &["rank", "config"],
];

/// The first keys of the results that are one JSON object, without their white space.
const JSON_OPENINGS: [&str; 7] = [
    r#"{"documents":[{"id":"#,
    r#"{"accuracy":"#,
    r#"{"story_f1":"#,
    r#"{"metrics":["#,
    r#"{"format":"shiwake-"#,
    r#"{"first_day":"#,
    r#"{"id":"#,
];

/// Of a report, and of a brief.
const PAGE_MARKS: [&str; 2] =
    ["<title>shiwake</title>", r#"<meta name="generator" content="shiwake">"#];

pub(crate) fn has_result_columns(names: &[impl AsRef<str>]) -> bool {
    let names: Vec<&str> = names.iter().take(4).map(AsRef::as_ref).collect();
    FIRST_COLUMNS.iter().any(|first| names.starts_with(first))
}

/// Whether text opens like a text result, a report, or a result in JSON.
pub(crate) fn opens_like_result(text: &str) -> bool {
    let opening = &text[..text.floor_char_boundary(1000)];
    match opening.as_bytes().first() {
        Some(b'<') => PAGE_MARKS.iter().any(|mark| opening.contains(mark)),
        Some(b'{' | b'[') => {
            let json: String = opening.trim_start_matches('[').split_whitespace().collect();
            let has_keys =
                |first: &&[&str]| first.iter().all(|key| json.contains(&format!("\"{key}\":")));
            match JSON_OPENINGS.iter().position(|opening| json.starts_with(opening)) {
                Some(1..=5) => true,
                found => {
                    (found.is_some() || text.starts_with("[\n{"))
                        && FIRST_COLUMNS.iter().any(has_keys)
                }
            }
        }
        _ => ["shiwake: ", "# shiwake: ", "%%MatrixMarket"]
            .iter()
            .any(|mark| opening.starts_with(mark)),
    }
}

/// A file that cannot be read is not a result; reading it for its articles will say why.
pub(crate) fn is_result(input: &Input) -> bool {
    has_result_head(input).unwrap_or(false)
}

fn has_result_head(input: &Input) -> Option<bool> {
    let (bytes, format) = input.open_as().ok()?;
    let is_result_header =
        |row: &Row| has_result_columns(&row.cells.iter().map(|c| c.text()).collect::<Vec<_>>());
    if format == Some(Format::Workbook) {
        let options = ReadOptions { sheet: Some("all".into()), ..ReadOptions::default() };
        let book = workbook::read(bytes, &input.place, &options).ok()?;
        let mut headers =
            book.sheets.iter().chain(&book.covers).filter_map(|sheet| sheet.rows.first());
        return Some(headers.any(is_result_header));
    }
    let mut text = TextStream::new(bytes, None, input.place.clone());
    text.fill().ok()?;
    let opening = String::from_utf8_lossy(&text.buffered()[..text.buffered().len().min(2000)]);
    if opens_like_result(&opening) {
        return Some(true);
    }
    let framing = match format? {
        Format::Csv => Framing::Delimited(b','),
        Format::Tsv => Framing::Delimited(b'\t'),
        Format::Jsonl => Framing::Lines,
        _ => return None,
    };
    let record = Records::new(text, framing).next(true).ok()??;
    if framing == Framing::Lines {
        let fields: Fields = serde_json::from_str(record.text(&input.place).ok()?).ok()?;
        return Some(has_result_columns(&fields.names().collect::<Vec<_>>()));
    }
    Some(is_result_header(&Row::of(&record, &input.place).ok()?))
}

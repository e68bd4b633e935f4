//! The hidden rows and the styles of an `.xlsx` workbook.

use super::package::{GENERAL, Layout, attributes, scan};
use quick_xml::events::Event;
use std::collections::HashMap;
use zip::result::ZipResult;

/// The workbook with `General` for [`GENERAL`]; `None` if it has no such format.
pub(super) fn with_general_format(bytes: &[u8]) -> ZipResult<Option<Vec<u8>>> {
    // Some writers spell every kanji as a character reference.
    let restyle =
        |styles: &str| styles.replace(GENERAL, "General").replace("G/&#27161;&#28310;", "General");
    shiwake_files::rewrite_parts(bytes, |name| name == "xl/styles.xml", restyle)
}

pub(super) fn layout(bytes: &[u8], sheet: &str) -> Layout {
    let find = |part: &str, element: &str, (key, value): (&str, &str), wanted: &str| {
        let mut found = None;
        each(bytes, part, element, |mut tag| {
            if tag.get(key).is_some_and(|own| own == value) {
                found = tag.remove(wanted);
            }
        });
        found.unwrap_or_default()
    };
    let link = find("xl/workbook.xml", "sheet", ("name", sheet), "id");
    let target = find("xl/_rels/workbook.xml.rels", "Relationship", ("Id", &link), "Target");
    let part = target.strip_prefix('/').map_or(format!("xl/{target}"), Into::into);
    let (mut layout, mut row) = (Layout::default(), 0);
    each(bytes, &part, "row", |tag| {
        row = tag.get("r").and_then(|number| number.parse().ok()).unwrap_or(row + 1);
        if tag.get("hidden").is_some_and(|is| is == "1" || is == "true") {
            layout.hidden_rows.push(row..=row);
        }
    });
    layout
}

fn each(bytes: &[u8], part: &str, element: &str, mut visit: impl FnMut(HashMap<String, String>)) {
    scan(bytes, part, |event| match event {
        Event::Start(tag) if tag.local_name().as_ref() == element => visit(attributes(&tag)),
        _ => {}
    });
}
